"""Follows a seat's history of Joker by the rules, to check a view that came from elsewhere.

Go Fish has no need of the like: it guesses the hidden cards, and plays the game itself again.
"""

from dataclasses import replace

from .._cards import Card
from .._errors import InvalidValueError
from ._events import Dealt, Event, Paired, Picked
from ._packs import check_enough, pack_for
from ._rules import rules_in_force
from ._turns import nearest_with_cards, picking_is_over, picking_turn, shares_of
from ._view import View


def joker_view_by_the_rules(view: View[int]) -> View[int]:
    players = len(view.hand_sizes)
    check_enough("joker", rules_in_force("joker", view.rules), players)
    follower = _Follower(view)
    for number, event in enumerate(view.history, 1):
        if not follower.allows(event):
            raise InvalidValueError(f"event {number} does not follow from those before it")
        follower.take_in(event)
    if len(view.history) < players or follower.has_a_pair():
        raise InvalidValueError("its history stops short")

    sizes = follower.hand_sizes
    other_hand_size = sizes[nearest_with_cards(sizes, view.seat, -1)]
    is_to_move = follower.seat_to_move() == view.seat
    return replace(
        view,
        hand=tuple(follower.hand),
        legal_moves=tuple(range(other_hand_size)) if is_to_move else (),
        other_hand_size=other_hand_size,
        pile_size=0,
        books=((),) * players,
        hand_sizes=tuple(sizes),
    )


class _Follower:
    """What one seat knows of the cards after each event."""

    def __init__(self, view: View[int]) -> None:
        self.seat = view.seat
        self.hand: set[Card] = set()
        self.in_other_hands = set(pack_for("joker", view.rules))
        self.hand_sizes = shares_of(len(self.in_other_hands), len(view.hand_sizes))
        self.history: list[Event] = []

    def seat_to_move(self) -> int | None:
        if picking_is_over(self.hand_sizes):
            return None
        return picking_turn(self.hand_sizes, self.history)

    def has_a_pair(self) -> bool:
        return len({card.rank for card in self.hand}) < len(self.hand)

    def allows(self, event: Event) -> bool:
        if len(self.history) < len(self.hand_sizes):
            return type(event) is Dealt and self._allows_deal(event)
        if type(event) is Picked:
            return self._allows_pick(event)
        return type(event) is Paired and self._allows_pair(event)

    def _allows_deal(self, deal: Dealt) -> bool:
        if deal.seat != len(self.history) or deal.count != self.hand_sizes[deal.seat]:
            return False
        if deal.seat != self.seat:
            return deal.cards is None
        cards = deal.cards or ()
        return len(cards) == len(self.in_other_hands.intersection(cards)) == deal.count

    def _allows_pick(self, pick: Picked) -> bool:
        if pick.seat != self.seat_to_move() or self.has_a_pair():
            return False
        if pick.target != nearest_with_cards(self.hand_sizes, pick.seat, -1):
            return False
        if pick.position >= self.hand_sizes[pick.target]:
            return False
        if self.seat not in (pick.seat, pick.target):
            return pick.card is None
        return pick.card in self._cards_open_to(pick.target)

    def _allows_pair(self, paired: Paired) -> bool:
        first, second = paired.cards
        if first == second or first.rank is not second.rank or self.hand_sizes[paired.seat] < 2:
            return False
        is_of_the_deal = not any(type(event) is Picked for event in self.history)
        last = self.history[-1]
        is_of_a_pick = type(last) is Picked and last.seat == paired.seat
        if not is_of_the_deal and not is_of_a_pick:
            return False
        return self._cards_open_to(paired.seat).issuperset(paired.cards)

    def take_in(self, event: Event) -> None:
        self.history.append(event)
        if type(event) is Dealt and event.cards:
            self.hand.update(event.cards)
            self.in_other_hands -= self.hand
        elif type(event) is Picked:
            self.hand_sizes[event.target] -= 1
            self.hand_sizes[event.seat] += 1
            if event.card:
                self._cards_open_to(event.target).remove(event.card)
                self._cards_open_to(event.seat).add(event.card)
        elif type(event) is Paired:
            self.hand_sizes[event.seat] -= 2
            self._cards_open_to(event.seat).difference_update(event.cards)

    def _cards_open_to(self, seat: int) -> set[Card]:
        """Those that the seat could be holding."""
        return self.hand if seat == self.seat else self.in_other_hands
