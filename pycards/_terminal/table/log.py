"""The table's words for what happens in both games."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ..._cards import Card
from ...games import Asked, Booked, Dealt, Event, Fished, Gave, Missed, Paired, Picked, View
from ..history import deal_end, earns_another_go, move_places, pairs_of, refills_start, when_emptied
from ..wording import as_object, counted
from .scene import Entry
from .spans import Line, Span

_NO_MARK, _GAIN, _LOSS = [Span(" ")], [Span("+", "gain")], [Span("-", "loss")]


class Narrator:
    """Words a history for one seat, or for an onlooker."""

    def __init__(self, view: View[Any], names: Sequence[str], viewer: int | None) -> None:
        self._view, self._names, self._viewer = view, names, viewer
        self._emptied = when_emptied(view)

    def deal(self) -> list[Entry]:
        events = self._view.history[: deal_end(self._view.history)]
        lines = []
        for seat in dict.fromkeys(event.seat for event in events if type(event) is Paired):
            pairs = counted(len(pairs_of(events, seat)), "pair")
            safe = self._safe(seat) if self._emptied.get(seat) == 0 else []
            lines.append([self._name(seat), Span(f" threw away {pairs}."), *safe])
        for place, event in enumerate(events):
            if isinstance(event, Dealt) and place >= refills_start(self._view):
                lines.append(self._refill(event))
            elif isinstance(event, Booked):
                book = Span(f"a {self._book} of {event.rank.plural}!", "news")
                lines.append([self._name(event.seat), Span(" started with "), book])
        return [Entry(line, _NO_MARK) for line in lines]

    def moves(self) -> Iterator[tuple[int, Entry]]:
        """Each move's place in the history, and its entry."""
        history = self._view.history
        for start, stop in pairwise([*move_places(history), len(history)]):
            move, *results = history[start:stop]
            assert isinstance(move, (Asked, Picked))
            line = [self._name(move.seat)]
            for event in move, *results:
                line += self._words(event, move)
            if isinstance(move, Picked):
                line += [Span(".")]
                for seat in (seat for seat, place in self._emptied.items() if place == start):
                    line += self._safe(seat)
            is_own = move.seat == self._viewer
            has_taken = isinstance(move, Picked) or isinstance(results[0], Gave)
            if has_taken and move.target == self._viewer:
                yield start, Entry(line, _LOSS, is_personal=True)
            elif is_own and not any(type(event) is Missed for event in results):
                yield start, Entry(line, _GAIN, is_personal=True)
            else:
                yield start, Entry(line, _NO_MARK, is_personal=is_own)

    def _words(self, event: Event, move: Asked | Picked) -> Line:
        match event:
            case Asked(_, rank, target):
                return [Span(" asked "), self._target(target), Span(f" for {rank.plural}")]
            case Gave(seat, cards):
                verb = Span(" and took", "loss") if seat == self._viewer else Span(" and got")
                return [verb, *inline(cards), Span(".")]
            case Fished(_, None):
                return [Span(". Go Fish!")]
            case Fished(_, Card() as card, lucky):
                drew = [Span(". Go Fish! Drew"), *inline([card])]
                return [*drew, Span(self._after_draw(event), "gain" * lucky)]
            case Missed():
                return [Span(". No luck.")]
            case Booked(seat, rank):
                whose = [Span(" "), self._name(seat), Span(":")] * (seat != move.seat)
                return [*whose, Span(" "), Span(f"A {self._book} of {rank.plural}!", "news")]
            case Dealt():
                return [Span(" "), *self._refill(event)]
            case Picked(_, _, picked, target):
                taken = inline([picked]) if picked else [Span(" a card")]
                return [Span(" picked"), *taken, Span(" from "), self._target(target)]
            case Paired(_, pair):
                return [Span(" and "), Span("paired", "news"), *inline(pair)]
        raise AssertionError(event)

    def _after_draw(self, draw: Fished) -> str:
        if draw.lucky and earns_another_go(self._view, self._view.history.index(draw)):
            return ": lucky, so another go!"
        return "."

    def _refill(self, event: Dealt) -> Line:
        drawn = inline(event.cards) if event.cards else [Span(f" {counted(event.count, 'card')}")]
        return [self._name(event.seat), Span(" ran out, and drew"), *drawn, Span(".")]

    @property
    def _book(self) -> str:
        return "pair" if self._view.rules.pairs else "book"

    def _safe(self, seat: int) -> Line:
        return [Span(" "), Span(f"{self._names[seat]} is safe!", "news")]

    def _name(self, seat: int) -> Span:
        return Span(self._names[seat], f"seat{seat} strong")

    def _target(self, seat: int) -> Span:
        if seat == self._viewer:
            name = self._names[seat]
            return Span("YOU" if name == "You" else name, f"seat{seat} strong")
        return Span(as_object(self._names[seat]), f"seat{seat}")


def inline(cards: Sequence[Card]) -> Line:
    """Cards within a sentence, each after a space."""
    return [
        Span(f" {card}" if card.suit else " the Joker", "strong" + " heart" * (card.color == "red"))
        for card in cards
    ]
