"""Joker in plain lines, when one person plays the dealer, who speaks in the first person."""

from ..._cards import Card
from ...games import Paired, Picked, View
from ..history import deal_end, dealt_cards, move_places, pairs_of
from ..wording import counted
from .joker import JokerScreen
from .screen import in_symbols

_PERSON, _DEALER = 0, 1


class DealerScreen(JokerScreen):
    def introduce(self) -> None:
        self.say(f"\n*** {self.names[_PERSON]}, let's play Joker ***\n")

    def show_deal(self, view: View[int], stage: int) -> None:
        if stage == 0:
            cards = dealt_cards(view)
            self.say(f"Your {len(cards)} cards:\n{in_symbols(cards)}")
        elif stage == 1:
            self.say("I throw away my pairs.")
            self._tell_pairs(view, _DEALER)
            self.say(f"I now have {counted(view.other_hand_size, 'card')}")
        else:
            self.say("You throw away your pairs.")
            self._tell_pairs(view, _PERSON)
            self.say(f"You now have {counted(len(view.hand), 'card')}:\n{in_symbols(view.hand)}")

    def _tell_pairs(self, view: View[int], seat: int) -> None:
        for pair in pairs_of(view.history, seat):
            self.say(f"Remove pair: {in_symbols(pair)}")

    def tell(self, view: View[int], start: int) -> None:
        if not move_places(view.history):
            self._tell_who_starts(len(view.hand), view.other_hand_size)
            return
        for event in view.history[max(start, deal_end(view.history)) :]:
            match event:
                case Picked(seat, _, Card() as card) if seat == _PERSON:
                    self.say(f"\nYou picked the {card.name.capitalize()}.")
                case Picked(_, _, Card() as card):
                    self.say(f"I picked your {card.name.capitalize()}.")
                case Paired(_, pair):
                    one, other = (card.name.capitalize() for card in pair)
                    self.say(f"Removing a pair: {one} and {other}")
        self.say(f"Your hand:\n{in_symbols(view.hand)}\n")

    def _tell_who_starts(self, own: int, other: int) -> None:
        if own + other == 1:
            self.say("Nobody starts, because every pair is already gone.")
        elif own > other:
            self.say(f"You start, because you have more cards: {own} to {other}.\n")
        else:
            self.say(f"I start, because I have more cards: {other} to {own}.")

    def show_turn(self, view: View[int]) -> None:
        own, other = (len(pairs_of(view.history, seat)) for seat in (_PERSON, _DEALER))
        self.say(
            f"Dealer: {counted(view.other_hand_size, 'card')} | "
            f"You: {counted(len(view.hand), 'card')} | Pairs: You {own}, Dealer {other}"
        )
        self.show_backs("My cards:", view.other_hand_size)

    def show_result(self, view: View[int]) -> None:
        name = self.names[_PERSON]
        if _PERSON in view.winners:
            self.say(f"I am left with the Joker, so the dealer loses. {name} wins!")
        else:
            self.say(f"You are left with the Joker, so {name} loses. I win!")
