"""What Joker says when one person plays the dealer, who speaks in the first person."""

from collections.abc import Callable, Collection, Sequence
from random import Random

from .._cards import Card
from ..games import Dealt, Paired, Picked, View
from .dialogue import moves_start
from .joker import JokerDialogue, pairs_of
from .screen import counted

_PERSON, _DEALER = 0, 1


class DealerDialogue(JokerDialogue):
    def rules(self) -> str:
        return (
            "We each throw away our pairs, then take turns to pick an unseen card from the other's "
            "hand. A pick that makes a pair is thrown away. Whoever is left with the Joker loses.\n"
            "Type quit to leave."
        )

    def introduce(self) -> None:
        self.screen.announce(f"\n*** {self.names[_PERSON]}, let's play Joker ***\n")

    def tell(self, view: View[int], start: int, is_live: bool) -> None:
        if moves_start(view) == len(view.history):
            self._tell_deal(view, self._wait if is_live else self.screen.say)
            return
        newest: Collection[Card] = ()
        for event in view.history[max(start, moves_start(view)) :]:
            match event:
                case Picked(seat, _, Card() as card) if seat == _PERSON:
                    self.screen.say(f"\nYou picked the {card.name.capitalize()}.")
                    newest = [card]
                case Picked(_, _, Card() as card):
                    self.screen.say(f"I picked your {card.name.capitalize()}.")
                    self.screen.pause()
                case Paired(_, pair):
                    one, other = (card.name.capitalize() for card in pair)
                    self.screen.say(f"Removing a pair: {one} and {other}")
        self.screen.show_cards("Your hand:", view.hand, newest)
        self.screen.say()

    def _tell_deal(self, view: View[int], wait: Callable[[], None]) -> None:
        say, own, other = self.screen.say, len(view.hand), view.other_hand_size
        for event in view.history:
            if isinstance(event, Dealt) and event.cards:
                self.screen.show_cards(f"Your {event.count} cards:", event.cards)
        wait()
        say("I throw away my pairs.")
        self._tell_pairs(view, _DEALER)
        say(f"I now have {counted(other, 'card')}")
        wait()
        say("You throw away your pairs.")
        self._tell_pairs(view, _PERSON)
        self.screen.show_cards(f"You now have {counted(own, 'card')}:", view.hand)
        wait()
        if own + other == 1:
            say("Nobody starts, because every pair is already gone.")
        elif own > other:
            say(f"You start, because you have more cards: {own} to {other}.\n")
        else:
            say(f"I start, because I have more cards: {other} to {own}.")

    def _tell_pairs(self, view: View[int], seat: int) -> None:
        for event in view.history:
            if isinstance(event, Paired) and event.seat == seat:
                self.screen.say(f"Remove pair: {event.cards[0]} {event.cards[1]}")

    def person_move(self, view: View[int]) -> int:
        self.screen.show_status(
            [
                f"Dealer: {counted(view.other_hand_size, 'card')}",
                f"You: {counted(len(view.hand), 'card')}",
                f"Pairs: You {pairs_of(view, _PERSON)}, Dealer {pairs_of(view, _DEALER)}",
            ]
        )
        self.screen.show_backs("My cards:", view.other_hand_size)
        return self.ask_position(view, "my cards")

    def computer_move(self, view: View[int], rng: Random) -> int:
        self._wait()
        return super().computer_move(view, rng)

    def finish(self, view: View[int], winners: Sequence[int]) -> None:
        name = self.names[_PERSON]
        if _PERSON in winners:
            self.screen.announce(f"I am left with the Joker, so the dealer loses. {name} wins!")
        else:
            self.screen.announce(f"You are left with the Joker, so {name} loses. I win!")

    def _wait(self) -> None:
        self.screen.ask("Hit Enter key to continue", str)
        self.screen.say()
