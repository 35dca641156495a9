"""What happens in a game, and what each seat sees of it.

Pickles name these classes, their fields and this module: never rename or move them.
"""

from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from .._cards import Card, Rank
from .._checks import brief
from .._errors import InvalidValueError
from ._rules import MAX_PLAYERS

_THE_OTHER_SEAT = -1


class Record:
    """An event or a view. Its optional fields may be left out where two play the usual game.

    The ``repr`` then omits them, and so do pickles made with older versions."""

    def _implied(self) -> dict[str, object]:
        """What those fields hold when they are left out."""
        return {}

    def __repr__(self) -> str:
        implied = self._implied()
        given = [
            f"{name}={value!r}"
            for name, value in fields_of(self).items()
            if name not in implied or implied[name] != value
        ]
        return f"{type(self).__qualname__}({', '.join(given)})"

    def __setstate__(self, state: dict[str, object]) -> None:
        self._check_fields_are_known(state)
        vars(self).update(state)  # first, as what is implied depends on it
        vars(self).update(self._implied() | state)

    def _check_fields_are_known(self, names: Iterable[str]) -> None:
        """A pickled field from a later release must not be dropped in silence."""
        cls = type(self)
        if not cls.__module__.startswith("pycards."):  # a subclass may keep attributes of its own
            return
        for name in names:
            if name not in cls.__annotations__:
                raise InvalidValueError(
                    f"the field {brief(name)} of {cls.__name__} is not known to this pycards"
                )


class _Event(Record):
    def __deepcopy__(self, memo: object) -> "_Event":
        return self  # as it is immutable


class _AimedEvent(_Event):
    """One with a ``target``, which version 1.0 did not have."""

    seat: int
    target: int

    def __post_init__(self) -> None:
        if self.target == _THE_OTHER_SEAT:
            vars(self).update(self._implied())

    def _implied(self) -> dict[str, object]:
        return {"target": 1 if self.seat == 0 else 0}


@dataclass(frozen=True)
class Dealt(_Event):
    """``seat`` got its opening hand or a refill. Other seats see ``cards`` as ``None``."""

    seat: int
    count: int
    cards: tuple[Card, ...] | None


@dataclass(frozen=True, repr=False)
class Asked(_AimedEvent):
    """Go Fish: ``seat`` asked ``target`` for a rank. With two seats, it may be left out."""

    seat: int
    rank: Rank
    target: int = _THE_OTHER_SEAT


@dataclass(frozen=True)
class Gave(_Event):
    """Go Fish: ``seat`` handed over its cards of the rank that was asked for."""

    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Fished(_Event):
    """Go Fish: ``seat`` drew a card. Unless it was ``lucky``, other seats see ``None``."""

    seat: int
    card: Card | None
    lucky: bool


@dataclass(frozen=True)
class Missed(_Event):
    """Go Fish: ``seat`` was given nothing, and there was nothing to draw."""

    seat: int


@dataclass(frozen=True)
class Booked(_Event):
    """Go Fish: ``seat`` laid down a book of a rank."""

    seat: int
    rank: Rank


@dataclass(frozen=True, repr=False)
class Picked(_AimedEvent):
    """Joker: ``seat`` took the card at a position in ``target``'s hand. A third sees ``None``."""

    seat: int
    position: int
    card: Card | None
    target: int = _THE_OTHER_SEAT


@dataclass(frozen=True)
class Paired(_Event):
    """Joker: ``seat`` threw away two cards of one rank."""

    seat: int
    cards: tuple[Card, Card]


Event = Dealt | Asked | Gave | Fished | Missed | Booked | Picked | Paired

_HIDDEN_DRAWS = [Fished(seat, None, False) for seat in range(MAX_PLAYERS)]


def seen_by(seat: int, events: list[Event]) -> tuple[Event, ...]:
    """The events, less the cards that this seat may not see."""
    seen = []
    for event in events:
        if type(event) is Fished:
            if event.seat != seat and not event.lucky:
                event = _HIDDEN_DRAWS[event.seat]
        elif type(event) is Dealt:
            if event.seat != seat:
                event = Dealt(event.seat, event.count, None)
        elif type(event) is Picked and seat not in (event.seat, event.target):
            event = Picked(event.seat, event.position, None, event.target)
        seen.append(event)
    return tuple(seen)


def cards_drawn(log: Iterable[Event]) -> list[Card]:
    """The cards that have left the pack, in the order that deals the same game again."""
    cards: list[Card] = []
    for event in log:
        if type(event) is Fished and event.card:
            cards.append(event.card)
        elif type(event) is Dealt:
            cards += event.cards or ()
    return cards


def fields_of(record: Any) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in fields(record)}
