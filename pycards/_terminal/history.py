"""Facts that are read from a game's history, as one seat saw it. A place is an index into it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from .._cards import Card, Rank
from ..games import Asked, Booked, Dealt, Event, Fished, Gave, GoFish, Joker, Paired, Picked, View
from ..games._internal import book_size, nearest_with_cards, pack_for, turn_after

ONLOOKER = -1  # the seat of a view that is no player's


def for_onlookers(view: View[Any]) -> View[Any]:
    """Only what everybody has seen."""
    history = tuple(map(_without_secrets, view.history))
    return replace(view, seat=ONLOOKER, hand=(), legal_moves=(), history=history)


def _without_secrets(event: Event) -> Event:
    match event:
        case Dealt():
            return replace(event, cards=None)
        case Fished(lucky=False) | Picked():
            return replace(event, card=None)
    return event


def with_nothing_hidden(game: GoFish | Joker) -> View[Any]:
    """For watching a game."""
    return replace(game.view(0), seat=ONLOOKER, hand=(), legal_moves=(), history=game.history)


class Snapshot(NamedTuple):
    """Where the cards were at some place in the history, as one seat knew."""

    hand: list[Card]
    hand_sizes: list[int]
    books: list[list[Rank]]  # in Joker, the ranks of the pairs
    pile_size: int


def snapshot(view: View[Any], stop: int | None = None) -> Snapshot:
    """As things stood before the event at ``stop``, or else as they stand now."""
    hand: list[Card] = []
    sizes = [0 for _ in view.hand_sizes]
    books: list[list[Rank]] = [[] for _ in view.hand_sizes]
    pile_size = view.pile_size + sum(map(_cards_drawn, view.history))

    def gain(seat: int, count: int, cards: Sequence[Card]) -> None:
        sizes[seat] += count
        if seat == view.seat:
            hand.extend(cards)

    def lose(seat: int, count: int, cards: Sequence[Card]) -> None:
        sizes[seat] -= count
        if seat == view.seat:
            for card in cards:
                hand.remove(card)

    for place, event in enumerate(view.history[:stop]):
        pile_size -= _cards_drawn(event)
        match event:
            case Dealt(seat, count, dealt):
                gain(seat, count, dealt or [])
            case Fished(seat, card):
                gain(seat, 1, [card] if card else [])
            case Gave(seat, cards):
                asker = view.history[place - 1].seat
                lose(seat, len(cards), cards)
                gain(asker, len(cards), cards)
            case Picked(seat, _, card, target):
                seen = [card] if card else []
                lose(target, 1, seen)
                gain(seat, 1, seen)
            case Booked(seat, rank):
                size = book_size(view.rules)
                of_the_rank = [card for card in hand if card.rank == rank]
                lose(seat, size, of_the_rank[:size])
                books[seat].append(rank)
            case Paired(seat, pair):
                lose(seat, 2, pair)
                books[seat].append(pair[0].rank)
    return Snapshot(hand, sizes, books, pile_size)


def _cards_drawn(event: Event) -> int:
    if isinstance(event, Dealt):
        return event.count
    return 1 if isinstance(event, Fished) else 0


def move_places(history: Sequence[Event]) -> list[int]:
    """Where each move starts."""
    return [place for place, event in enumerate(history) if isinstance(event, (Asked, Picked))]


def deal_end(history: Sequence[Event]) -> int:
    return min(move_places(history), default=len(history))


def refills_start(view: View[Any]) -> int:
    """From this place on, cards are dealt only to a hand that has run out."""
    deals = [place for place, event in enumerate(view.history) if isinstance(event, Dealt)]
    return deals[len(view.hand_sizes) - 1] + 1


def own_last_move(view: View[Any]) -> int:
    """Where this seat's last move starts, or 0 if it has made none. For onlookers, anybody's."""
    for place in reversed(move_places(view.history)):
        if view.seat in (view.history[place].seat, ONLOOKER):
            return place
    return 0


def earns_another_go(view: View[Any], place: int) -> bool:
    """Whether the rules leave the turn with the asker, after the answer at this place."""
    ask = view.history[place - 1]
    assert isinstance(ask, Asked)
    return turn_after(view.rules, len(view.hand_sizes), ask, view.history[place]) == ask.seat


def newest_cards(history: Sequence[Event], seat: int) -> tuple[Card, ...]:
    """The cards that came to the seat last, since the deal."""
    for place in reversed(range(deal_end(history), len(history))):
        event = history[place]
        if isinstance(event, Gave) and history[place - 1].seat == seat:
            return event.cards
        if isinstance(event, (Fished, Picked)) and event.seat == seat and event.card:
            return (event.card,)
        if isinstance(event, Dealt) and event.seat == seat and event.cards:
            return event.cards
    return ()


def pairs_of(history: Sequence[Event], seat: int) -> list[tuple[Card, Card]]:
    return [event.cards for event in history if isinstance(event, Paired) and event.seat == seat]


def seat_to_pick_from(view: View[Any]) -> int:
    return nearest_with_cards(view.hand_sizes, view.seat, -1)


def odd_card_left(view: View[Any]) -> Card:
    """Once Joker is over, everybody has seen every other card paired."""
    paired = {card for event in view.history if isinstance(event, Paired) for card in event.cards}
    (card,) = set(pack_for(view.game, view.rules)) - paired
    return card


def when_emptied(view: View[Any]) -> dict[int, int]:
    """For each empty hand in Joker, the place of the pick that emptied it, or 0 for the deal."""
    emptied = {seat: 0 for seat, size in enumerate(view.hand_sizes) if size == 0}
    for place, event in enumerate(view.history):
        if isinstance(event, Picked):
            for seat in emptied.keys() & {event.seat, event.target}:
                emptied[seat] = place
    return emptied
