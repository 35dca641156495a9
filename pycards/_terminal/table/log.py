"""The table's sentence for each move, in both games."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from ..._cards import Card
from ...games import Asked, Booked, Dealt, Fished, Gave, Missed, Paired, Picked, View
from ..history import (
    ONLOOKER,
    deal_end,
    earns_another_go,
    move_places,
    own_last_move,
    pairs_of,
    refills_start,
    when_emptied,
)
from ..setup import YOU, GameSetup
from ..wording import as_object, counted, is_or_are, listed
from .scene import Entry, Log
from .seats import colour_of
from .spans import Line, Span

_NO_MARK = [Span(" ")]
_GAIN = [Span("+", "gain")]
_LOSS = [Span("-", "loss")]


class Narrator:
    """Words a history for one seat, or for an onlooker."""

    def __init__(self, view: View[Any], setup: GameSetup) -> None:
        self._view = view
        self._setup = setup
        self._names = setup.seat_names
        self._book_noun = setup.kind.book_noun
        self._viewer = view.seat
        self._emptied = when_emptied(view)
        self._move = cache(self._word_move)  # as each beat shows all the earlier moves again

    def log(self, stop: int | None = None) -> Log:
        """For the events before ``stop``, which may be in the middle of a move."""
        history = self._view.history[:stop]
        round_start = 0 if self._viewer == ONLOOKER else own_last_move(self._view)
        entries = [
            Entry(line, _NO_MARK, is_old=round_start > 0) for line in self._deal(deal_end(history))
        ]
        news = 0
        for start, end in pairwise([*move_places(history), len(history)]):
            entries.append(self._move(start, end)._replace(is_old=start < round_start))
            news += start >= round_start
        if self._viewer == ONLOOKER:
            return Log(entries)
        return Log(entries, news, self._losses(max(round_start, deal_end(history)), len(history)))

    def _losses(self, start: int, stop: int) -> list[Line]:
        """Every card that left the viewer's hand."""
        history = self._view.history
        taken: dict[int, list[Card]] = {}  # by who took them
        books = []
        for place in range(start, stop):
            match history[place]:
                case Gave(self._viewer, cards):
                    taken.setdefault(history[place - 1].seat, []).extend(cards)
                case Picked(seat, _, Card() as card, self._viewer):
                    taken.setdefault(seat, []).append(card)
                case Booked(self._viewer, rank):
                    books.append(rank.plural)
                case Paired(self._viewer, pair):
                    books.append(pair[0].rank.plural)
        sentences = []
        for seat, lost in taken.items():
            sentences.append([self._name(seat), Span(" took", "loss"), *_inline(lost), Span(".")])
        if books:
            sentences.append([Span(f"You laid down {listed(books)}.")])
        return sentences

    def _deal(self, stop: int) -> list[Line]:
        events = self._view.history[:stop]
        lines = []
        for seat in dict.fromkeys(event.seat for event in events if isinstance(event, Paired)):
            pairs = counted(len(pairs_of(events, seat)), "pair")
            line = [self._name(seat), Span(f" threw away {pairs}.")]
            if self._emptied.get(seat) == 0:
                line += self._safe(seat)
            lines.append(line)
        for place, event in enumerate(events):
            if isinstance(event, Dealt) and place >= refills_start(self._view):
                lines.append(self._refill(event))
            elif isinstance(event, Booked):
                book = Span(f"a {self._book_noun} of {event.rank.plural}!", "news")
                lines.append([self._name(event.seat), Span(" started with "), book])
        return lines

    def _word_move(self, start: int, stop: int) -> Entry:
        move, *results = self._view.history[start:stop]
        assert isinstance(move, (Asked, Picked))
        line = [self._name(move.seat)]
        for place in range(start, stop):
            line += self._words(place, move.seat)
        if isinstance(move, Picked):
            line.append(Span("."))
            for seat, emptied_at in self._emptied.items():
                if emptied_at == start:
                    line += self._safe(seat)

        kinds = {type(event) for event in (move, *results)}
        is_own = move.seat == self._viewer
        if move.target == self._viewer and kinds & {Picked, Gave}:
            return Entry(line, _LOSS)
        if is_own and kinds & {Picked, Gave, Fished}:
            return Entry(line, _GAIN)
        return Entry(line, _NO_MARK)

    def _words(self, place: int, mover: int) -> Line:
        event = self._view.history[place]
        match event:
            case Asked(_, rank, target):
                return [Span(" asked "), self._target(target), Span(f" for {rank.plural}")]
            case Gave(seat, cards):
                verb = Span(" and took", "loss") if seat == self._viewer else Span(" and got")
                return [verb, *_inline(cards), Span(".")]
            case Fished(_, None):
                return [Span(". Go Fish!")]
            case Fished(_, Card() as card, lucky):
                drew = [Span(". Go Fish! Drew"), *_inline([card])]
                if not lucky:
                    return [*drew, Span(".")]
                if earns_another_go(self._view, place):
                    return [*drew, Span(": lucky, so another go!", "gain")]
                return [*drew, Span(": lucky!", "gain")]
            case Missed():
                return [Span(". No luck.")]
            case Booked(seat, rank):
                book = [Span(" "), Span(f"A {self._book_noun} of {rank.plural}!", "news")]
                if seat == mover:
                    return book
                return [Span(" "), self._name(seat), Span(":"), *book]
            case Dealt():
                return [Span(" "), *self._refill(event)]
            case Picked(_, _, picked, target):
                taken = _inline([picked]) if picked else [Span(" a card")]
                return [Span(" picked"), *taken, Span(" from "), self._target(target)]
            case Paired(_, pair):
                return [Span(" and "), Span("paired", "news"), *_inline(pair)]
        raise AssertionError(event)

    def _refill(self, event: Dealt) -> Line:
        drawn = _inline(event.cards) if event.cards else [Span(f" {counted(event.count, 'card')}")]
        return [self._name(event.seat), Span(" ran out, and drew"), *drawn, Span(".")]

    def _safe(self, seat: int) -> Line:
        name = self._names[seat]
        return [Span(" "), Span(f"{name} {is_or_are(name)} safe!", "news")]

    def _name(self, seat: int) -> Span:
        return Span(self._names[seat], f"{colour_of(seat, self._setup)} strong")

    def _target(self, seat: int) -> Span:
        name = self._names[seat]
        if seat == self._viewer:
            return Span("YOU" if name == YOU else name, f"{colour_of(seat, self._setup)} strong")
        return Span(as_object(name), colour_of(seat, self._setup))


def _inline(cards: Sequence[Card]) -> Line:
    """Cards within a sentence, each after a space."""
    line = []
    for card in cards:
        text = " the Joker" if card.suit is None else f" {card}"
        line.append(Span(text, "strong heart" if card.color == "red" else "strong"))
    return line
