"""Joker in plain lines, when one person plays the dealer, who speaks in the first person."""

from ..._cards import Card
from ...games import Paired, Picked, View
from ..history import deal_end, move_places, pairs_of, snapshot
from ..screen import DEALER, DealStage
from ..wording import counted, does
from .joker import JokerTeller
from .teller import say

_PERSON = 0


class DealerTeller(JokerTeller):
    def introduce(self) -> None:
        self.invite(self.names[_PERSON])

    def show_deal(self, view: View[int], stage: DealStage) -> None:
        if stage is DealStage.DEALT:
            cards = snapshot(view, stage.end_in(view)).hand
            say(f"Your {len(cards)} cards:\n{self.cards(cards)}")
        elif stage is DealStage.DEALERS_PAIRS:
            say("I throw away my pairs.")
            self._tell_pairs(view, DEALER)
            say(f"I now have {counted(view.other_hand_size, 'card')}")
        else:
            say("You throw away your pairs.")
            self._tell_pairs(view, _PERSON)
            say(f"You now have {counted(len(view.hand), 'card')}:\n{self.cards(view.hand)}")

    def _tell_pairs(self, view: View[int], seat: int) -> None:
        for pair in pairs_of(view.history, seat):
            say(f"Remove pair: {self.cards(pair)}")

    def tell(self, view: View[int], start: int) -> None:
        if not move_places(view.history):
            self._tell_who_starts(view)
            return
        for event in view.history[max(start, deal_end(view.history)) :]:
            match event:
                case Picked(seat, _, Card() as card) if seat == _PERSON:
                    say(f"\nYou picked the {card.name.capitalize()}.")
                case Picked(_, _, Card() as card):
                    say(f"I picked your {card.name.capitalize()}.")
                case Paired(_, pair):
                    names = [card.name.capitalize() for card in pair]
                    say(f"Removing a pair: {' and '.join(names)}")
        say(f"Your hand:\n{self.cards(view.hand)}\n")

    def _tell_who_starts(self, view: View[int]) -> None:
        yours, mine = view.hand_sizes
        if view.winners:
            say("Nobody starts, because every pair is already gone.")
        elif view.player == _PERSON:
            say(f"You start, because you have more cards: {yours} to {mine}.\n")
        else:
            say(f"I start, because I have more cards: {mine} to {yours}.")

    def show_turn(self, view: View[int]) -> None:
        yours = len(pairs_of(view.history, _PERSON))
        mine = len(pairs_of(view.history, DEALER))
        dealer = self.names[DEALER] if self.is_spoken else "Dealer"
        facts = [
            f"{dealer}: {counted(view.other_hand_size, 'card')}",
            f"You: {counted(len(view.hand), 'card')}",
            f"Pairs: You {yours}, {dealer} {mine}",
        ]
        say(self.in_a_row(facts))
        if not self.is_spoken:
            self.show_backs("My cards:", view.other_hand_size)

    def show_result(self, view: View[int]) -> None:
        name = self.names[_PERSON]
        if _PERSON in view.winners:
            dealer = self.names[DEALER] if self.is_spoken else "the dealer"
            say(f"I am left with the Joker, so {dealer} loses. {does(name, 'win')}!")
        else:
            say(f"You are left with the Joker, so {does(name, 'lose')}. I win!")
