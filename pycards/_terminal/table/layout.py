"""Fits a scene to the terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from ..screen import Question
from ..wording import counted
from .cards import chips, drawing
from .pointing import chosen
from .scene import Entry, Scene, Seat, Spread
from .spans import Click, Line, Span, centred, cut, gap, packed, padded, styled, width_of, wrapped

_ROOM_TO_ANSWER = 20  # columns; with fewer, the answer goes below its prompt


class Frame(NamedTuple):
    lines: list[Line]
    prompt: Line  # on the next row, before what is typed
    keys: Line  # on the last row
    scroll: int  # as far as there was anything to see
    page: int  # how far one Page Up goes
    is_covered: bool  # by a long note


class _Fit(NamedTuple):
    cards: str
    has_words: bool
    has_menu: bool
    least_log: int


# The first of these that leaves the log its rows is used.
_FITS = [
    _Fit("large", True, True, 6),
    _Fit("small", True, True, 4),
    _Fit("small", False, True, 3),
    _Fit("small", False, False, 3),
    _Fit("spaced chips", False, True, 4),
    _Fit("chips", False, True, 3),
    _Fit("chips", False, False, 0),
]


@dataclass
class Layout:
    scene: Scene
    question: Question[Any] | None
    typed: str
    width: int
    height: int
    scroll: int = 0  # lines back through the log, or if negative, on through a long note

    def __post_init__(self) -> None:
        question = self.question
        self._choice = (chosen(question, self.typed) or question.so_far) if question else None

    def frame(self) -> Frame:
        *lead_in, prompt = self._prompt()
        top, note = [self._header(), *self._seats()], self._note()
        rows = max(self.height - 2 - len(lead_in), 0)
        for fit in _FITS:
            has_menu = fit.has_menu or not (self.question and self.question.choices)
            felt, below = self._felt(fit), note + self._menu() * has_menu
            room = rows - len(top) - len(felt) - len(below) - 1
            if room >= max(fit.least_log - len(note), 1) * bool(self.scene.log):
                break
        if is_covered := room < 0 and bool(note):
            page = max(rows - 2, 1)
            scroll = max(min(self.scroll, 0), min(page - len(note), 0))
            more = "PgDn: more" * (len(note) > page - scroll)
            lines = [top[0], *note[-scroll:][:page], self._rule(more)]
        else:
            page = max(room, 1)
            log, scroll = self._log(max(room, 0))
            if self.scene.headline and not self.scene.log:  # the felt takes the log's place
                spare = [self._on_felt([])] * (room + 1)
                felt = spare[: len(spare) // 2] + felt + spare[len(spare) // 2 :]
                log = []
            lines = top + log + felt + below
        lines = (lines + [[]] * (rows - len(lines)))[-rows:] if rows else []
        return Frame(lines + lead_in, prompt, self._keys(), scroll, page, is_covered)

    def _header(self) -> Line:
        title, status = Span(f" {self.scene.title}", "strong"), Span(f"{self.scene.status} ")
        return styled([*padded([title], self.width - width_of([status])), status], "felt")

    def _seats(self) -> list[Line]:
        seats = self.scene.seats
        longest = max((width_of([Span(seat.name)]) for seat in seats), default=0)
        name_width = min(longest, self.width // 4)
        starts = [self._seat(number, seat, name_width) for number, seat in enumerate(seats)]
        lines = starts
        for show_books in _as_letters, _as_tiles:  # the last that fits every seat
            longer = [line + show_books(seats[n], f"seat{n}") for n, line in enumerate(starts)]
            if all(width_of(line) <= self.width for line in longer):
                lines = longer
        return [[s._replace(click=Click("seat", n)) for s in line] for n, line in enumerate(lines)]

    def _seat(self, number: int, seat: Seat, name_width: int) -> Line:
        colour, most_backs = f"seat{number}", 14 if self.width >= 60 else 0
        is_chosen = self._choice is not None and self._choice.seat == number
        name = Span(cut(seat.name, name_width), f"{colour} strong" + " chosen" * is_chosen)
        books = counted(len(seat.books), self.scene.book_noun)
        return [
            *padded([Span(f"{seat.mark:>2} ", f"{colour} strong"), name], 3 + name_width),
            Span("◂ " if is_chosen else "  ", colour),
            Span(f"{seat.cards:2} {'card ' if seat.cards == 1 else 'cards'} "),
            Span(f"{'▌' * min(seat.cards, most_backs):{most_backs}} ", colour),
            Span(f"{books:8} ", "" if seat.books else "faint"),
        ]

    def _rule(self, label: str = "") -> Line:
        ending = f" {label} ─" if label else ""
        return [Span(" " + ending.rjust(self.width - 2, "─"), "faint")]

    def _log(self, room: int) -> tuple[list[Line], int]:
        """A rule and that many rows, and how far they are scrolled."""
        scroll, log = 0, self.scene.log
        if self.scroll > 0:
            lines = [line for place in range(len(log)) for line in self._entry(place)]
            scroll = max(min(self.scroll, len(lines) - room), 0)
        if scroll:
            lines, label = lines[: len(lines) - scroll][-room:], "PgDn: later moves"
        else:
            shown = self._latest(room)
            lines = [line for place in sorted(shown) for line in shown[place]][-room:]
            label = "PgUp: more moves" * (len(shown) < len(log))
        return [self._rule(label), *(lines + [[]] * room)[:room]], scroll

    def _latest(self, room: int) -> dict[int, list[Line]]:
        """The last move, then those that touched the viewer's hand this round, then the rest."""
        log, shown = self.scene.log, dict[int, list[Line]]()
        newest_first = [*reversed(range(len(log)))]
        personal = [p for p in newest_first if p >= self.scene.seen and log[p].is_personal]
        for place in dict.fromkeys(newest_first[:1] + personal[-1:] + personal + newest_first):
            lines = self._entry(place)
            if shown and len(lines) > room:
                break
            shown[place], room = lines, room - len(lines)
        return shown

    def _entry(self, place: int) -> list[Line]:
        entry: Entry = self.scene.log[place]
        line, mark = entry.line, entry.mark
        if place < self.scene.seen:
            line, mark = [Span(span.text, "faint") for span in line], [gap(1)]
        margin = [gap(1), *mark, gap(1)] if self.width >= 60 else mark
        first, *rest = wrapped(line, self.width - width_of(margin))
        return [margin + first, *([gap(width_of(margin)), *line] for line in rest)]

    def _felt(self, fit: _Fit) -> list[Line]:
        lines = [line for spread in self.scene.spreads for line in self._spread(spread, fit)]
        if self.scene.headline:
            banner = wrapped([Span(self.scene.headline)], self.width - 4)
            banner = [centred(styled([gap(1), *b, gap(1)], "news"), self.width) for b in banner]
            lines += banner if fit.cards == "chips" else [[], *banner, []]
        return [*map(self._on_felt, lines)]

    def _on_felt(self, line: Line) -> Line:
        return styled(padded(line, self.width), "felt")

    def _spread(self, spread: Spread, fit: _Fit) -> Iterator[Line]:
        raised, width = self._choice and Click("card", self._choice.card), self.width - 2
        title = wrapped(spread.title, width) if spread.title else []
        if fit.cards.endswith("chips"):
            if not title:  # these cards are only for show
                return
            is_spaced = fit.cards != "chips"
            indent = max(width_of(each.title[:1]) for each in self.scene.spreads)
            parts = [padded(line, min(indent, width // 4)) for line in title]
            lines = packed([*parts, *chips(spread.fans, raised, is_spaced)], width, gap(1))
            yield from [[]] * (is_spaced and spread is not self.scene.spreads[0])
            yield from ([gap(1), *line] for line in lines)
            return
        yield from ([gap(1), *line] for line in title)
        yield from drawing(spread.fans, self.width, raised, fit.cards == "large")
        if fit.has_words:
            names = (part for name in spread.words for part in wrapped([Span(name)], width))
            lines = packed(names, width, Span(" · "))
            yield from (centred(styled(line, "faint"), self.width) for line in lines)

    def _note(self) -> list[Line]:
        paragraphs = ([Span(text, "strong")] for text in self.scene.note.splitlines())
        return [[gap(1), *line] for each in paragraphs for line in wrapped(each, self.width - 2)]

    def _menu(self) -> list[Line]:
        options = []
        for number, option in self.question.options.items() if self.question else ():
            text = f"{number}. {option}"
            style = "chosen" * (self.typed == str(number))
            options.append([Span(cut(text, self.width - 2), style, Click("line", str(number)))])
        return [[gap(1), *line] for line in packed(options, self.width - 1, gap(3))]

    def _prompt(self) -> list[Line]:
        if self.question is None:
            return [[]] * (1 + (self.width < 58))  # so that the cards stay where they were
        prompt = Span(f" {self.question.prompt} ", "prompt")
        if width_of([prompt]) + _ROOM_TO_ANSWER <= self.width:
            return [[prompt]]
        lines = wrapped([prompt._replace(text=prompt.text[1:])], self.width - 1)
        return [*([gap(1), *line] for line in lines), [Span(" > ", "prompt")]]

    def _keys(self) -> Line:
        keys = _keys_for(self.question, self.scene) if self.question else self.scene.keys
        parts = [
            [Span(key, "", click), Span(f" {verb}" * bool(verb), "faint", click)]
            for key, verb in keys
            for click in [Click("key" if verb else "line", key)]
        ]
        spacing = gap(3 if self.width >= 70 else 2)
        return [gap(1), *chain(*packed(parts, self.width - 1, spacing)[:1])]  # as many as fit


def _as_letters(seat: Seat, colour: str) -> Line:
    return [Span(" ".join(seat.books), f"{colour} strong")]


def _as_tiles(seat: Seat, colour: str) -> Line:
    return [span for rank in seat.books for span in (Span(f"{rank:^3}", f"{colour} book"), gap(1))]


def _keys_for(question: Question[Any], scene: Scene) -> Sequence[tuple[str, str]]:
    """Keys with what they do, and words to type."""
    seats = [choice.seat for choice in question.choices]
    is_ask = bool(seats) and scene.title == "Go Fish"
    return [
        *[("←→", "card")] * (None in seats),
        *[("↑↓", "player")] * any(seat is not None for seat in seats),
        *[("↑↓", "option")] * bool(question.options and not seats),
        ("Enter", "ask" if is_ask else "pick" if seats or question.options else "go on"),
        *[("Esc", "back")] * question.can_go_back,
        ("help", ""),
        *[("hint", "")] * is_ask,
        *[("quit", "")] * question.can_quit,
    ]
