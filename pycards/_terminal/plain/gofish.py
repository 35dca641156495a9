"""Go Fish in plain lines."""

from collections.abc import Sequence

from ..._cards import CARDS, Card, Rank, describe
from ...games import Asked, Booked, Dealt, Fished, Gave, Missed, View
from ..history import earns_another_go, refills_start, snapshot
from ..wording import as_object, counted, ending_of, listed, score_by_seat
from .teller import Teller, say


class GoFishTeller(Teller):
    def introduce(self) -> None:
        if self.setup.letter:
            own, *others = self.setup.player_names
            say(f"You are {own}, against {listed(others)}.")
        else:
            say(f"At the table: {listed(self.names)}.")

    def tell(self, view: View[Rank], start: int) -> None:
        first_refill = refills_start(view)
        for place, event in enumerate(view.history[start:], start):
            if not isinstance(event, Dealt) or place >= first_refill:
                say(self._sentence(view, place))

    def _sentence(self, view: View[Rank], place: int) -> str:
        event = view.history[place]
        name = self.names[event.seat]
        match event:
            case Asked(_, rank, target):
                whom = f" {as_object(self.names[target])}" if self.setup.players > 2 else ""
                return f"\n{name} asked{whom} for {rank.plural}."
            case Gave(_, cards):
                return f"{name} handed over {_in_words(cards)}."
            case Fished(_, card, lucky):
                drawn = _in_words([card]) if card else "a card"
                if lucky:
                    drawn += ": a lucky draw"
                if earns_another_go(view, place):
                    drawn += ", and another go"
                return f"Go Fish! {name} drew {drawn}."
            case Missed():
                return "Go Fish! But the pile is empty."
            case Booked(_, rank):
                return f"{name} laid down a {self.setup.kind.book_noun} of {rank.plural}."
            case Dealt(_, count, refill):
                drawn = _in_words(refill) if refill else counted(count, "card")
                return f"{name} had no cards, and drew {drawn}."
        raise AssertionError(event)

    def show_turn(self, view: View[Rank]) -> None:
        say("\n" + self.in_a_row([f"Pile: {view.pile_size}", *self.scores(view)]))
        title = "Your Hand:"
        if self.setup.names:
            title = f"{self.names[view.seat]}, {title}"
        self.show_ranks(title, view.hand)

    def scores(self, view: View[Rank]) -> list[str]:
        return score_by_seat(snapshot(view), self.setup)

    def show_ranks(self, title: str, cards: Sequence[Card]) -> None:
        """Shows sorted cards, one rank to a line."""
        say(f"{title}\n{describe(cards).rstrip() or '(none)'}")


class ClassicGoFishTeller(GoFishTeller):
    """One person against the computer."""

    def introduce(self) -> None:
        if self.setup.letter:
            super().introduce()

    def scores(self, view: View[Rank]) -> list[str]:
        tally = [f"{name} {len(books)}" for name, books in zip(self.names, view.books, strict=True)]
        cards = counted(view.other_hand_size, "card")
        return [f"{self.names[1]}: {cards}", f"Books: {', '.join(tally)}"]

    def show_books(self, view: View[Rank], seats: Sequence[int]) -> None:
        (seat,) = seats
        title = "Your Books:" if seat == view.seat else "Computer's Books:"
        self.show_ranks(title, [card for card in CARDS if card.rank in view.books[seat]])

    def show_result(self, view: View[Rank]) -> None:
        say("\nGame over.")
        for name, books in zip(self.names, view.books, strict=True):
            say(f"{name}: {counted(len(books), 'book')}")
        say(ending_of(view, self.setup).verdict)


def _in_words(cards: Sequence[Card]) -> str:
    return listed([f"the {card.name}" for card in cards])
