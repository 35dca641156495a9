"""The felt before a game: its title, above the welcome or the form."""

from collections.abc import Sequence
from dataclasses import dataclass

from .cards import row_of, spelt
from .lettering import lettered
from .scene import DrawContext, Felt
from .spans import Canvas, Line, Span


def titled_sheet(title: str, lines: Sequence[Line], context: DrawContext, rows: int) -> Canvas:
    """Some lines in the middle of the felt, below as large a title as there is room for."""
    rows = min(max(rows, len(lines)), context.most_rows)
    heading = _heading(title, context.width - 2, rows - len(lines))
    if len(heading) + len(lines) < rows:
        heading.append([])
    canvas = Canvas(context.width, rows)
    canvas.draw_centred((rows - len(heading) - len(lines) + 1) // 2, *heading, *lines)
    return canvas


def _heading(title: str, width: int, height: int) -> list[Line]:
    """In cards, or else in large letters."""
    cards = row_of(spelt(title), width, height)
    if cards:
        canvas = Canvas(cards.width, cards.size.height)
        cards.draw(canvas, 0, 0)
        return canvas.lines()
    rows = lettered(title, width)
    return [[Span(row, "gold")] for row in rows] if len(rows) <= height else []


@dataclass(frozen=True)
class WelcomeFelt(Felt):
    title: str

    def draw(self, context: DrawContext) -> Canvas:
        welcome = [Span(f" Welcome to {self.title}! ", "news")]
        return titled_sheet(self.title, [welcome], context, context.plan.felt_rows)
