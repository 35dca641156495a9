"""Fits a scene to the terminal: a header, the felt, the log, and the question."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

from ..screen import Question
from ..wording import counted
from .pointing import chosen
from .scene import PLANS, DrawContext, Entry, Scene
from .spans import (
    Click,
    Line,
    Span,
    cut,
    first_that_fits,
    gap,
    packed,
    padded,
    styled,
    width_of,
    wrapped,
)

_WIDEST = 140
_MOST_BELOW_THE_FELT = 11  # rows
_SHORT_NOTE = 3  # rows, for which a felt shrinks if it can
_ROOM_TO_ANSWER = 20  # columns; with fewer, the answer goes below its prompt


class Frame(NamedTuple):
    lines: list[Line]
    prompt: Line  # on the next row, before what is typed
    keys: Line  # on the row after that
    scroll: int  # as far as there was anything to see
    page: int  # how far one Page Up goes
    is_covered: bool  # by a long note


@dataclass
class Layout:
    scene: Scene
    question: Question[Any] | None
    typed: str
    columns: int
    rows: int
    scroll: int = 0  # lines back through the log, or if negative, on through a long note
    progress: float = 1

    def __post_init__(self) -> None:
        """A window that has been made too small shows a part of the smallest table."""
        smallest = PLANS[-1]
        columns = max(self.columns, smallest.columns)
        rows = max(self.rows, smallest.rows)
        self._plan = next(plan for plan in PLANS if plan.columns <= columns and plan.rows <= rows)
        self._width = min(columns, _WIDEST)
        self._height = min(rows, 1 + self._plan.felt_rows + _MOST_BELOW_THE_FELT)

    def frame(self) -> Frame:
        *lead_in, prompt = self._prompt()
        menu = self._menu()
        footnote = self._paragraphs(self.scene.footnote, "faint")
        reminder = "" if self.typed else self.scene.reminder
        note = self._paragraphs(self.scene.note or reminder, "strong")
        page = self._height - 3 - len(lead_in)  # all but the header, the prompt and the keys

        note_rows = len(note) if 0 < len(note) <= _SHORT_NOTE else 1
        felt = self._felt(page - len(menu) - len(footnote) - note_rows)
        spare = page - len(felt) - len(footnote)
        can_do_without_menu = self.question is not None and bool(self.question.choices)
        if can_do_without_menu and spare - len(menu) < max(len(note), 1):
            menu = []
        spare -= len(menu)

        is_covered = len(note) > max(spare, 0)
        if is_covered:
            body = felt + self._log(spare) + footnote + menu
            cover, scroll = self._cover(page)
            body[: len(cover)] = cover
        elif self.scroll > 0 and self.scene.log.entries:
            body, scroll = self._earlier_moves(page)
        else:
            body = felt + self._log(spare - len(note)) + note + footnote + menu
            scroll = 0

        lines = [self._header(), *_filled(body, page), *lead_in]
        if self.scene.is_a_button:
            lines = [_as_button(padded(line, self._width)) for line in lines]
            prompt = _as_button(prompt)
        return self._centred(Frame(lines, prompt, self._keys(), scroll, page - 2, is_covered))

    def _centred(self, frame: Frame) -> Frame:
        margin = gap((self.columns - self._width) // 2)
        lines: list[Line] = [[] for _ in range((self.rows - self._height) // 2)]
        lines += [[margin, *line] for line in frame.lines]
        too_many = max(len(lines) + 2 - self.rows, 0)
        return frame._replace(
            lines=lines[too_many:], prompt=[margin, *frame.prompt], keys=[margin, *frame.keys]
        )

    def _header(self) -> Line:
        title = [Span(f" {cut(self.scene.title, self._width - 2)}", "strong")]
        ways = ([Span(f" {status} ")] for status in self.scene.statuses)
        status = first_that_fits(ways, self._width - width_of(title))
        return styled(padded(title, self._width - width_of(status)) + status, "rim")

    def _felt(self, most_rows: int) -> list[Line]:
        choice = None
        if self.question:
            choice = chosen(self.question, self.typed) or self.question.so_far
        context = DrawContext(self._plan, self._width, most_rows, choice, self.progress)
        return self.scene.felt.draw(context).lines()

    # The log

    def _log(self, rows: int) -> list[Line]:
        """The last moves. If some news does not fit: what the viewer lost, a gap, and the rest."""
        if rows <= 0:
            return []
        _, news, losses = self.scene.log
        latest = self._latest(rows)
        if not news and latest and len(latest[-1]) > rows:  # half of a move would only puzzle
            return _filled([], rows)
        if len(latest) >= news or (len(latest[-1]) >= rows and not losses):
            return _filled(list(chain(*latest)), rows)
        rows_left = rows - len(self._summary(left_out=news))
        latest = self._latest(rows_left)
        if len(latest[-1]) > rows_left:
            latest = []
        summary = self._summary(left_out=news - len(latest))
        return _filled([*summary[:rows], *chain(*latest)], rows)

    def _summary(self, left_out: int) -> list[Line]:
        mark = Span(f"… {counted(left_out, 'more move')}: PgUp", "faint", Click("key", "PgUp"))
        lines = packed([*self.scene.log.losses, [mark]], self._width - 3, gap(1))
        return [row for line in lines for row in self._entry(Entry(line, [gap(1)]))]

    def _latest(self, rows: int) -> list[list[Line]]:
        """The lines of as many of the last entries as fit, and of at least one."""
        latest: list[list[Line]] = []
        for entry in reversed(self.scene.log.entries):
            lines = self._entry(entry)
            rows -= len(lines)
            if latest and rows < 0:
                break
            latest.insert(0, lines)
        return latest

    def _earlier_moves(self, rows: int) -> tuple[list[Line], int]:
        """A page of the log in place of the felt, and how far back it is, from 1."""
        lines = [line for entry in self.scene.log.entries for line in self._entry(entry)]
        room = rows - 1
        later = min(self.scroll - 1, max(len(lines) - room, 0))
        shown = lines[: len(lines) - later][-room:]
        return [*_filled(shown, room), self._rule("PgDn: later moves")], later + 1

    def _entry(self, entry: Entry) -> list[Line]:
        line = entry.line
        margin = entry.mark
        if entry.is_old:
            line = [Span(span.text, "faint") for span in line]
            margin = [gap(1)]
        if self._width >= 60:
            margin = [gap(1), *margin, gap(1)]
        indent = width_of(margin)
        first, *rest = wrapped(line, self._width - indent)
        return [margin + first, *([gap(indent), *line] for line in rest)]

    # Replies and questions

    def _paragraphs(self, text: str, style: str) -> list[Line]:
        lines = []
        for paragraph in text.splitlines():
            lines += [
                [gap(1), *line] for line in wrapped([Span(paragraph, style)], self._width - 2)
            ]
        return lines

    def _cover(self, rows: int) -> tuple[list[Line], int]:
        """A note that is too long to go below the felt, and how far it is scrolled."""
        note = self._paragraphs(self.scene.note, "strong")
        room = rows - 1
        skipped = min(max(-self.scroll, 0), max(len(note) - room, 0))
        label = "PgDn: more" if len(note) > skipped + room else "Esc: close"
        return [*note[skipped:][:room], self._rule(label)], -skipped

    def _rule(self, label: str) -> Line:
        return [Span(" " + f" {label} ─".rjust(self._width - 2, "─"), "faint")]

    def _menu(self) -> list[Line]:
        if self.question is None:
            return []
        options = []
        for key, option in self.question.options.items():
            style = "chosen" if key == (self.typed or self.question.default) else ""
            text = cut(f"{key}. {option}", self._width - 2)
            options.append([Span(text, style, Click("line", key))])
        return [[gap(1), *line] for line in packed(options, self._width - 1, gap(3))]

    def _prompt(self) -> list[Line]:
        """What is typed follows the last of these."""
        if self.question is None:
            return [[]]
        lines = wrapped([Span(f"{self.question.prompt} ", "prompt")], self._width - 1)
        if width_of(lines[-1]) + _ROOM_TO_ANSWER >= self._width:
            lines.append([Span("> ", "prompt")])
        return [[gap(1), *line] for line in lines]

    def _keys(self) -> Line:
        """As many as fit."""
        parts = []
        for label, verb in self.scene.keys:
            if verb:
                click = Click("key", label)
                parts.append([Span(label, "", click), Span(f" {verb}", "faint", click)])
            else:
                parts.append([Span(label, "", Click("line", label))])
        spacing = gap(3 if self._width >= 100 else 2)
        lines = packed(parts, self._width - 1, spacing)
        return [gap(1), *lines[0]] if lines else []


def _as_button(line: Line) -> Line:
    return [span._replace(click=Click("line", "")) for span in line]


def _filled(lines: Sequence[Line], rows: int) -> list[Line]:
    """Just so many rows: the last of the lines, and then blank ones."""
    return [*lines[-rows:], *([] for _ in range(rows - len(lines)))]
