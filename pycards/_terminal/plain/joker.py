"""Joker in plain lines."""

from ...games import Paired, Picked, View
from ..history import deal_end, pairs_of, seat_to_pick_from, snapshot, when_emptied
from ..wording import counted, listed, score_by_seat
from .screen import PlainScreen, in_symbols


class JokerScreen(PlainScreen):
    def introduce(self) -> None:
        self.say(f"\n*** {listed(self.names)}, let's play {self.setup.title} ***\n")

    def tell(self, view: View[int], start: int) -> None:
        if start < deal_end(view.history):
            self._tell_deal(view)
        for place, event in enumerate(view.history[start:], start):
            if isinstance(event, Picked):
                self._tell_pick(view, place, event)

    def _tell_deal(self, view: View[int]) -> None:
        deal = view.history[: deal_end(view.history)]
        emptied = when_emptied(view)
        for seat, name in enumerate(self.names):
            sentence = f"{name} threw away {counted(len(pairs_of(deal, seat)), 'pair')}"
            if emptied.get(seat) == 0:
                sentence += ", and is safe"
            self.say(f"{sentence}.")

    def _tell_pick(self, view: View[int], place: int, pick: Picked) -> None:
        card = pick.card or "a card"
        sentence = f"{self.names[pick.seat]} picked {card} from {self.names[pick.target]}"
        match view.history[place + 1 :]:
            case [Paired(_, pair), *_]:
                sentence += f", and paired {in_symbols(pair)}"
        self.say(f"{sentence}.")
        for seat, emptied_at in when_emptied(view).items():
            if emptied_at == place:
                self.say(f"{self.names[seat]} has no cards, and is safe.")

    def show_turn(self, view: View[int]) -> None:
        self.say("\n" + " | ".join(score_by_seat(snapshot(view), self.names, "pair")))
        self.say(f"{self.names[view.seat]}, your hand:\n{in_symbols(view.hand)}")
        self.show_backs(f"{self.names[seat_to_pick_from(view)]}'s cards:", view.other_hand_size)

    def show_backs(self, title: str, count: int) -> None:
        self.say(title)
        self.say(" ".join(f"[{number}]" for number in range(1, count + 1)))
