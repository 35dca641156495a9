"""The rules that any seat can apply from what it sees: whose turn it is, and who has won.

Games, views and the screens all use these. A hand or a pile may be given as its cards or as its
size.
"""

from collections.abc import Sequence, Sized

from .._cards import Rank
from ._events import Asked, Dealt, Event, Fished, Gave, Missed, Picked
from ._rules import Rules

Pile = Sized | int

# Go Fish


def turn_after(rules: Rules, players: int, ask: Asked, answer: Event) -> int:
    """The seat that an ask gives the turn to. A catch or a lucky draw earns another go."""
    if type(answer) is Gave:
        return ask.seat
    if type(answer) is Fished and answer.lucky:
        return ask.seat
    return (ask.seat + 1) % players


def fishing_is_over(rules: Rules, hands: Sequence[Pile], pile: Pile) -> bool:
    if rules.end_when_empty:
        return not pile or not all(hands)
    return not pile and not any(hands)


def open_to_ask(
    seat: int, rank: Rank, hands: Sequence[Pile], pile: Pile, history: Sequence[Event]
) -> tuple[int, ...]:
    """Any other seat, but once the pile is empty, only those that could still have the rank."""
    others = (*range(seat), *range(seat + 1, len(hands)))
    if pile or len(others) == 1:
        return others
    had_none = set()
    was_missed = False  # going backwards, an answer comes before its ask
    for event in reversed(history):
        if type(event) is Fished or type(event) is Dealt:  # the pile's last card
            break
        if was_missed and type(event) is Asked and event.rank is rank:
            had_none.add(event.target)
        was_missed = type(event) is Missed
    return tuple(other for other in others if hands[other] and other not in had_none)


def most_books(books: Sequence[Sized]) -> tuple[int, ...]:
    most = max(map(len, books))
    return tuple(seat for seat, own in enumerate(books) if len(own) == most)


def fishing_turn(rules: Rules, hands: Sequence[int], pile: int, history: Sequence[Event]) -> int:
    """The seat to move, worked out from the last ask."""
    turn = 0
    for place in reversed(range(len(history) - 1)):
        event = history[place]
        if type(event) is Asked:
            turn = turn_after(rules, len(hands), event, history[place + 1])
            break
    if hands[turn] or fishing_is_over(rules, hands, pile):
        return turn
    return nearest_with_cards(hands, turn, +1)


# Joker


def shares_of(cards: int, players: int) -> list[int]:
    """The size of each seat's deal. The last seats take the extra cards."""
    share, extra = divmod(cards, players)
    return [share] * (players - extra) + [share + 1] * extra


def largest_hand(hand_sizes: Sequence[int]) -> int:
    return hand_sizes.index(max(hand_sizes))


def nearest_with_cards(hands: Sequence[Pile], seat: int, step: int) -> int:
    """The nearest other seat, one way round, that has cards; or if none has, just the nearest."""
    players = len(hands)
    for distance in range(1, players):
        other = (seat + step * distance) % players
        if hands[other]:
            return other
    return (seat + step) % players


def picking_is_over(hand_sizes: Sequence[int]) -> bool:
    return sum(hand_sizes) == 1


def empty_hands(hands: Sequence[Pile]) -> tuple[int, ...]:
    return tuple(seat for seat, hand in enumerate(hands) if not hand)


def picking_turn(hand_sizes: Sequence[int], history: Sequence[Event]) -> int:
    """The seat to move, worked out from the last pick."""
    for event in reversed(history):
        if type(event) is Picked:
            return nearest_with_cards(hand_sizes, event.seat, +1)
    return largest_hand(hand_sizes)
