"""Joker in plain lines."""

from ...games import Paired, Picked, View
from ..history import deal_end, pairs_of, seat_to_pick_from, snapshot, when_emptied
from ..setup import YOU
from ..wording import as_object, counted, is_or_are, listed, score_by_seat
from .teller import Teller, say


class JokerTeller(Teller):
    def introduce(self) -> None:
        self.invite(listed(self.names))

    def invite(self, names: str) -> None:
        words = f"{names}, let's play {self.setup.kind.title}"
        say(f"\n{words}.\n" if self.is_spoken else f"\n*** {words} ***\n")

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
                sentence += f", and {is_or_are(name)} safe"
            say(f"{sentence}.")

    def _tell_pick(self, view: View[int], place: int, pick: Picked) -> None:
        card = pick.card or "a card"
        if pick.card and self.is_spoken:
            card = f"the {pick.card.name}"
        sentence = (
            f"{self.names[pick.seat]} picked {card} from {as_object(self.names[pick.target])}"
        )
        match view.history[place + 1 :]:
            case [Paired(_, pair), *_]:
                sentence += f", and paired {self.cards(pair)}"
        say(f"{sentence}.")
        for seat, emptied_at in when_emptied(view).items():
            if emptied_at == place:
                name = self.names[seat]
                has = "have" if name == YOU else "has"
                say(f"{name} {has} no cards, and {is_or_are(name)} safe.")

    def show_turn(self, view: View[int]) -> None:
        say("\n" + self.in_a_row(score_by_seat(snapshot(view), self.setup)))
        name = self.names[view.seat]
        title = "Your hand:" if name == YOU else f"{name}, your hand:"
        say(f"{title}\n{self.cards(view.hand)}")
        other = self.names[seat_to_pick_from(view)]
        if self.setup.has_menus and not self.is_spoken:
            self.show_backs(f"{other}'s cards:", view.other_hand_size)
        else:
            say(f"Pick one of {other}'s cards.")

    def show_backs(self, title: str, count: int) -> None:
        say(title)
        say(" ".join(f"[{number}]" for number in range(1, count + 1)))
