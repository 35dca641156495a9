"""What a seat may know: the events that it saw, and its view of the game."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from .._cards import Card, Rank

Move = TypeVar("Move", bound=int)


@dataclass(frozen=True)
class Dealt:
    """``seat`` got its opening hand or a refill. The other seat sees ``cards`` as ``None``."""

    seat: int
    count: int
    cards: tuple[Card, ...] | None


@dataclass(frozen=True)
class Asked:
    """Go Fish: ``seat`` asked for a rank."""

    seat: int
    rank: Rank


@dataclass(frozen=True)
class Gave:
    """Go Fish: ``seat`` handed over its cards of the rank that was asked for."""

    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Fished:
    """Go Fish: ``seat`` drew a card. Unless it was ``lucky``, the other seat sees ``None``."""

    seat: int
    card: Card | None
    lucky: bool


@dataclass(frozen=True)
class Booked:
    """Go Fish: ``seat`` laid down all four cards of a rank."""

    seat: int
    rank: Rank


@dataclass(frozen=True)
class Picked:
    """Joker: ``seat`` took the card at a position in the other hand."""

    seat: int
    position: int
    card: Card


@dataclass(frozen=True)
class Paired:
    """Joker: ``seat`` threw away two cards of one rank."""

    seat: int
    cards: tuple[Card, Card]


Event = Dealt | Asked | Gave | Fished | Booked | Picked | Paired


@dataclass(frozen=True)
class View(Generic[Move]):
    """All that one seat may know, and nothing else. ``books`` holds each seat's ranks."""

    seat: int
    hand: tuple[Card, ...]
    legal_moves: tuple[Move, ...]
    other_hand_size: int
    pile_size: int
    books: tuple[tuple[Rank, ...], tuple[Rank, ...]]
    history: tuple[Event, ...]
