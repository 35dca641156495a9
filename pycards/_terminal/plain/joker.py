"""Joker in plain lines."""

from ...games import Paired, Picked, View
from ..history import deal_end, pairs_of, seat_to_pick_from, when_emptied
from ..wording import counted, listed
from .screen import PlainScreen, in_symbols


class JokerScreen(PlainScreen):
    def introduce(self) -> None:
        self.say(f"\n*** {listed(self.names)}, let's play {self.setup.title} ***\n")

    def tell(self, view: View[int], start: int) -> None:
        moves_start, emptied = deal_end(view.history), when_emptied(view)
        if start < moves_start:
            for seat, name in enumerate(self.names):
                pairs = counted(len(pairs_of(view.history[:moves_start], seat)), "pair")
                self.say(f"{name} threw away {pairs}{', and is safe' * (emptied.get(seat) == 0)}.")
        for place in range(max(start, moves_start), len(view.history)):
            event, *later = view.history[place : place + 2]
            if isinstance(event, Picked):
                card = f"{event.card or 'a card'} from {self.names[event.target]}"
                pair = [f", and paired {in_symbols(e.cards)}" for e in later if type(e) is Paired]
                self.say(f"{self.names[event.seat]} picked {card}{''.join(pair)}.")
                for seat in (seat for seat in emptied if emptied[seat] == place):
                    self.say(f"{self.names[seat]} has no cards, and is safe.")

    def show_turn(self, view: View[int]) -> None:
        pairs = [counted(len(pairs_of(view.history, s)), "pair") for s in range(len(self.names))]
        cards = [counted(size, "card") for size in view.hand_sizes]
        self.say("\n" + " | ".join(map("{}: {}, {}".format, self.names, cards, pairs)))
        self.say(f"{self.names[view.seat]}, your hand:\n{in_symbols(view.hand)}")
        self.show_backs(f"{self.names[seat_to_pick_from(view)]}'s cards:", view.other_hand_size)

    def show_backs(self, title: str, count: int) -> None:
        self.say(title)
        self.say(" ".join(f"[{number}]" for number in range(1, count + 1)))
