"""What a seat may know: the events that it saw, and its view of the game.

Pickles name these classes, their fields and this module: never rename or move them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, Generic, TypeVar

from .._cards import LETTER_NAMES, Card, Rank, rank_of

Move = TypeVar("Move", bound=int)

MIN_PLAYERS, MAX_PLAYERS = 2, 6
RANKS = tuple(Rank)[:-1]  # all but the Joker
_THE_OTHER_SEAT = -1


class _Record:
    """Fields after the last required one can be left out where two play the plain game. They
    are then missing from the ``repr`` too, and from pickles made with version 1.0."""

    def _implied(self) -> dict[str, object]:
        """What those fields hold when they are left out."""
        return {}

    def __repr__(self) -> str:
        implied = self._implied()
        given = [
            f"{name}={value!r}"
            for name, value in _fields_of(self).items()
            if name not in implied or implied[name] != value
        ]
        return f"{type(self).__qualname__}({', '.join(given)})"

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        vars(self).update(self._implied() | state)


class _Event(_Record):
    def __deepcopy__(self, memo: object) -> "_Event":
        return self


class _AimedEvent(_Event):
    seat: int
    target: int

    def __post_init__(self) -> None:
        if self.target == _THE_OTHER_SEAT:
            vars(self).update(self._implied())

    def _implied(self) -> dict[str, object]:
        return {"target": 0 if self.seat else 1}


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


@dataclass(frozen=True, repr=False)
class View(_Record, Generic[Move]):
    """All that one seat may know, and nothing else.

    ``books`` and ``hand_sizes`` have an entry for each seat, and ``ranks`` are those in the pack.
    ``other_hand_size`` is the next seat's, and in Joker that of the hand to pick from.
    """

    seat: int
    hand: tuple[Card, ...]
    legal_moves: tuple[Move, ...]
    other_hand_size: int
    pile_size: int
    books: tuple[tuple[Rank, ...], ...]
    history: tuple[Event, ...]
    hand_sizes: tuple[int, ...] = ()
    pairs: bool = False
    old_maid: bool = False
    ranks: tuple[Rank, ...] = RANKS

    def __post_init__(self) -> None:
        if not self.hand_sizes:
            vars(self)["hand_sizes"] = self._implied()["hand_sizes"]

    def targets(self, rank: Rank | int | str) -> tuple[int, ...]:
        """Go Fish: the seats that may be asked for a rank. Empty, unless it is a legal move."""
        rank = rank_of(rank)
        if rank not in self.legal_moves or not isinstance(self.legal_moves[0], Rank):
            return ()
        return open_to_ask(self.seat, rank, self.hand_sizes, self.pile_size, self.history)

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for ``json.dumps``: what a server may send to this seat."""
        return {name: as_data(value) for name, value in _fields_of(self).items()}

    def _implied(self) -> dict[str, object]:
        sizes = len(self.hand), self.other_hand_size
        hand_sizes = sizes[::-1] if self.seat else sizes
        return {"hand_sizes": hand_sizes, "pairs": False, "old_maid": False, "ranks": RANKS}


def open_to_ask(
    seat: int, rank: Rank, hand_sizes: Sequence[int], pile_size: int, history: Sequence[Event]
) -> tuple[int, ...]:
    """Any other seat, but once the pile is empty, only those that could still have the rank."""
    others = [other for other in range(len(hand_sizes)) if other != seat]
    if pile_size or len(others) == 1:
        return tuple(others)
    refused, missed = set(), False
    for event in reversed(history):
        if type(event) is Fished or type(event) is Dealt:  # the pile's last card
            break
        if missed and type(event) is Asked and event.rank is rank:
            refused.add(event.target)
        missed = type(event) is Missed
    return tuple(other for other in others if hand_sizes[other] and other not in refused)


def seen_by(seat: int, events: list[Event]) -> tuple[Event, ...]:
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


def as_data(value: object) -> Any:
    """The value in JSON's types: a card as its name, a rank as its number."""
    if isinstance(value, _Event):
        each = _fields_of(value).items()
        return {"type": type(value).__name__} | {name: as_data(field) for name, field in each}
    if isinstance(value, Card):
        return LETTER_NAMES[value.code]
    if isinstance(value, Sequence):
        return [as_data(each) for each in value]
    return int(value) if isinstance(value, Rank) else value


def _fields_of(record: Any) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in fields(record)}
