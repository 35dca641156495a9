"""What happens in a game, and what each seat sees of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from .._cards import Card, Rank
from .._stored import old, pickled_by_name
from ._record import Record
from ._rules import MAX_PLAYERS


class _Event(Record):
    def __deepcopy__(self, memo: object) -> "_Event":
        return self  # as it is immutable


class _EventWithTarget(_Event):
    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(old.with_target(state))


@pickled_by_name
@dataclass(frozen=True)
class Dealt(_Event):
    """``seat`` was dealt ``count`` cards, as its opening hand or to refill an empty one.

    Other seats see ``cards`` as ``None``.
    """

    seat: int
    """The seat that got the cards."""

    count: int
    """How many it got."""

    cards: tuple[Card, ...] | None
    """The cards, or ``None`` in another seat's view."""


@pickled_by_name
@dataclass(frozen=True)
class Asked(_EventWithTarget):
    """In Go Fish, ``seat`` asked ``target`` for a ``rank``.

    The next event is the answer: ``Gave``, ``Fished`` or ``Missed``.
    """

    seat: int
    """The seat that asked."""

    rank: Rank
    """The rank that it asked for."""

    target: int
    """The seat that was asked."""


@pickled_by_name
@dataclass(frozen=True)
class Gave(_Event):
    """In Go Fish, ``seat`` handed over its ``cards`` of the rank that it was asked for."""

    seat: int
    """The seat that was asked, and lost the cards."""

    cards: tuple[Card, ...]
    """The cards, which every seat sees."""


@pickled_by_name
@dataclass(frozen=True)
class Fished(_Event):
    """In Go Fish, ``seat`` was given nothing, and drew a ``card``.

    The draw is ``lucky`` if it is the rank that was asked for. Otherwise the other seats see
    ``card`` as ``None``.
    """

    seat: int
    """The seat that asked, and drew."""

    card: Card | None
    """The card, or ``None`` in another seat's view unless it was lucky."""

    lucky: bool
    """Whether it has the rank that was asked for, which earns another go."""


@pickled_by_name
@dataclass(frozen=True)
class Missed(_Event):
    """In Go Fish, ``seat`` was given nothing, and there was nothing left to draw."""

    seat: int
    """The seat that asked."""


@pickled_by_name
@dataclass(frozen=True)
class Booked(_Event):
    """In Go Fish, ``seat`` laid down a book of a ``rank``."""

    seat: int
    """The seat that scored the book."""

    rank: Rank
    """The rank of the book's four cards, or two with ``pairs``."""


@pickled_by_name
@dataclass(frozen=True)
class Picked(_EventWithTarget):
    """In Joker, ``seat`` took the ``card`` at a ``position`` in the hand of ``target``.

    Any third seat sees ``card`` as ``None``.
    """

    seat: int
    """The seat that picked."""

    position: int
    """Where the card lay in the other hand, counted from 0."""

    card: Card | None
    """The card, or ``None`` in a third seat's view."""

    target: int
    """The seat that lost the card."""


@pickled_by_name
@dataclass(frozen=True)
class Paired(_Event):
    """In Joker, ``seat`` threw away two ``cards`` of one rank."""

    seat: int
    """The seat that had the pair."""

    cards: tuple[Card, Card]
    """The two cards, which every seat sees."""


Event = Dealt | Asked | Gave | Fished | Missed | Booked | Picked | Paired
"""Anything that happens in a game. Events are immutable and hashable, and work with ``match``."""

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
