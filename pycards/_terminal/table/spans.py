"""Styled text, measured and wrapped in terminal columns, and a canvas to draw it on."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, Literal, NamedTuple

from prompt_toolkit.utils import get_cwidth


class Click(NamedTuple):
    """What the mouse can point at: a "line" is typed, a "key" pressed, and an "action" called."""

    kind: Literal["card", "seat", "line", "key", "action"]
    value: Any


class Span(NamedTuple):
    text: str
    style: str = ""  # names from styles.py, of which the later win
    click: Click | None = None


Line = list[Span]


def width_of(line: Iterable[Span]) -> int:
    return sum(get_cwidth(span.text) for span in line)


def cut(text: str, width: int) -> str:
    if get_cwidth(text) <= width:
        return text
    return _start_of(text, width - 1) + "…"


def _start_of(text: str, width: int) -> str:
    text = text[: max(width, 1)]
    while len(text) > 1 and get_cwidth(text) > width:
        text = text[:-1]
    return text


def gap(width: int) -> Span:
    return Span(" " * width)


def padded(line: Line, width: int) -> Line:
    return [*line, gap(width - width_of(line))]


def centred(line: Line, width: int) -> Line:
    return padded([gap((width - width_of(line)) // 2), *line], width)


def styled(line: Line, style: str, click: Click | None = None) -> Line:
    """The line with a style, and a click, beneath those that it has."""
    return [Span(span.text, f"{style} {span.style}", span.click or click) for span in line]


def first_that_fits(lines: Iterable[Line], width: int) -> Line:
    return next((line for line in lines if width_of(line) <= width), [])


def packed(parts: Iterable[Line], width: int, between: Span) -> list[Line]:
    """The parts, as many to a line as fit."""
    lines: list[Line] = []
    for part in parts:
        if lines and width_of([*lines[-1], between, *part]) <= width:
            lines[-1] += [between, *part]
        else:
            lines.append(list(part))
    return lines


def wrapped(line: Sequence[Span], width: int) -> list[Line]:
    """Breaks between words, and within one only if it is wider than a whole line."""
    if width_of(line) <= width:
        return [list(line)]
    lines: list[Line] = [[]]
    for word in _words(line, width):
        letters = [span for span in word if not span.text.isspace()]
        if lines[-1] and width_of(lines[-1] + letters) > width:
            lines.append([])
        lines[-1] += word
    return lines


def _words(line: Sequence[Span], widest: int) -> list[Line]:
    """Each with the spaces that follow it."""
    words: list[Line] = [[]]
    for span in line:
        for piece in re.findall(r" +|[^ ]+", span.text):
            while get_cwidth(piece) > widest:
                start = _start_of(piece, widest)
                words += [[span._replace(text=start)], []]
                piece = piece[len(start) :]
            words[-1].append(span._replace(text=piece))
            if piece.isspace():
                words.append([])
    return words


class Canvas:
    """A rectangle of felt. What is drawn later covers what was there, and the edges cut it."""

    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        # A wide character is followed by a cell with no text.
        self._rows = [[Span(" ", "felt")] * width for _ in range(height)]

    def draw(self, left: int, top: int, *lines: Line) -> None:
        for y, line in enumerate(lines, top):
            if 0 <= y < self.height:
                self._draw_line(self._rows[y], left, line)

    def draw_centred(self, top: int, *lines: Line) -> None:
        for y, line in enumerate(lines, top):
            self.draw((self.width - width_of(line)) // 2, y, line)

    def _draw_line(self, row: Line, left: int, line: Line) -> None:
        cells = _cells(line)
        start = max(left, 0)
        stop = min(left + len(cells), self.width)
        if start >= stop:
            return
        # No half of a wide character may be left behind.
        if not row[start].text:
            row[start - 1] = row[start - 1]._replace(text=" ")
        if stop < self.width and not row[stop].text:
            row[stop] = row[stop]._replace(text=" ")
        row[start:stop] = cells[start - left : stop - left]

    def lines(self) -> list[Line]:
        lines = []
        for row in self._rows:
            line = []
            for (style, click), run in groupby(row, attrgetter("style", "click")):
                line.append(Span("".join(cell.text for cell in run), style, click))
            lines.append(line)
        return lines


def _cells(line: Line) -> Line:
    cells: Line = []
    for text, style, click in styled(line, "felt"):
        for character in text:
            width = get_cwidth(character)
            if width == 0 and cells:  # an accent, or a joiner
                base = -1 if cells[-1].text else -2
                cells[base] = cells[base]._replace(text=cells[base].text + character)
            elif width > 0:
                cells.append(Span(character, style, click))
            if width == 2:
                cells.append(Span("", style, click))
    return cells
