"""The felt between games: the welcome, and the ending."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from ...games import View
from ..history import snapshot
from ..setup import GameSetup
from ..wording import Ending, counted, does, ending_of
from .cards import row_of, spelt
from .lettering import lettered
from .scene import DrawContext, Felt
from .seats import TILE_WIDTHS, Seat, seats_at, tiles
from .spans import Canvas, Line, Span, cut, gap, padded, styled, width_of, wrapped
from .styles import CONFETTI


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


class Reaction(NamedTuple):
    """What the table makes of a game, from the people's side."""

    banner: str
    remark: str
    is_a_win: bool


def reaction_to(view: View[Any], setup: GameSetup) -> Reaction:
    if set(view.winners).isdisjoint(setup.peoples_seats):
        return Reaction("Good game", _kind_word(view, setup), is_a_win=False)
    if len(view.winners) == 1:
        banner = f"{does(setup.seat_names[view.winners[0]], 'win')}!"
    else:
        banner = "Safe!" if setup.kind.odd_card else "A tie!"
    remark = "Well played!" if setup.people == 1 else "Well played, everyone!"
    return Reaction(banner, remark, is_a_win=True)


def _kind_word(view: View[Any], setup: GameSetup) -> str:
    if setup.kind.odd_card:
        return "That was only bad luck. Next time!"
    scores = [len(books) for books in view.books]
    best = max(scores[seat] for seat in setup.peoples_seats)
    book_noun = setup.kind.book_noun
    if best == max(scores) - 1:
        return f"So close! Just one {book_noun} behind."
    if best > 0 and setup.people == 1:
        return f"Good try! You made {counted(best, book_noun)}."
    return "Good try! The next deal may be kinder."


@dataclass(frozen=True)
class EndingFelt(Felt):
    seats: Sequence[Seat]
    ending: Ending
    reaction: Reaction
    shows_books: bool  # only where they decide it, or they would read as cards still held
    is_celebrating: bool = False

    @property
    def is_moving(self) -> bool:
        return self.is_celebrating

    def draw(self, context: DrawContext) -> Canvas:
        lines = self._lines(context)
        rows = min(max(context.plan.felt_rows, len(lines)), context.most_rows)
        canvas = Canvas(context.width, rows)
        if self.is_celebrating:
            _scatter_confetti(canvas, context.progress)
        canvas.draw_centred((rows - len(lines) + 1) // 2, *lines)
        return canvas

    def _lines(self, context: DrawContext) -> list[Line]:
        """As many of the parts as fit, with blank rows between them if those fit too."""
        ink = "gold" if self.reaction.is_a_win else "pale"
        rows = lettered(self.reaction.banner, context.width - 2)
        if not rows and self.reaction.is_a_win:
            rows = lettered("Hooray!", context.width - 2)
        banner = [[Span(row, ink)] for row in rows]
        verdict = wrapped([Span(f"Game over. {self.ending.verdict}")], context.width - 4)
        verdict = [styled([gap(1), *line, gap(1)], "news") for line in verdict]
        standings = self._standings(context.width - 2)
        remark = [[Span(self.reaction.remark, "strong")]]
        ways: list[list[Line]] = [
            [*banner, [], *verdict, [], *standings, [], *remark],
            [*banner, *verdict, *standings, *remark],
            [*verdict, *standings, *remark],
        ]
        rows_allowed = min(context.most_rows, context.plan.felt_rows)
        return next((way for way in ways if len(way) <= rows_allowed), [*standings, *verdict])

    def _standings(self, width: int) -> list[Line]:
        standings = self.ending.standings
        result_width = max(len(standing.result) for standing in standings)
        longest = max(width_of([Span(seat.name)]) for seat in self.seats)
        name_width = min(longest, width - result_width - 9)
        lines = []
        for place, number, result in standings:
            seat = self.seats[number]
            name = padded([Span(f" {cut(seat.name, name_width)}")], name_width + 2)
            line = [
                Span(f" {place}. ", "gold" if place == 1 else ""),
                *styled(name, f"{seat.colour} badge"),
                Span(f" {result:{result_width}} "),
            ]
            lines.append(line)
        tile_widths = TILE_WIDTHS if self.shows_books else ()
        for tile_width in tile_widths:  # the first at which everybody's books fit
            books = [tiles(self.seats[standing.seat], tile_width) for standing in standings]
            if width_of(lines[0]) + max(map(width_of, books)) < width:
                lines = [line + own for line, own in zip(lines, books, strict=True)]
                break
        widest = max(map(width_of, lines))
        return [styled(padded(line, widest + 1), "plate") for line in lines]


def ending_felt(view: View[Any], setup: GameSetup, reaction: Reaction) -> EndingFelt:
    seats = seats_at(snapshot(view), setup, to_move=None)
    return EndingFelt(seats, ending_of(view, setup), reaction, shows_books=not setup.kind.odd_card)


def _scatter_confetti(canvas: Canvas, progress: float) -> None:
    """It starts above the felt, and has all fallen off it by the end."""
    rng = Random(0)  # the same pieces in every frame
    for _ in range(canvas.width * 3):
        start = rng.uniform(-2, 0)
        end = rng.uniform(1, 3)
        y = (start + (end - start) * progress) * canvas.height
        x = rng.randrange(canvas.width) + rng.uniform(-6, 6) * progress
        piece = Span(rng.choice("★♥♦♠♣•"), f"confetti{rng.randrange(len(CONFETTI))}")
        canvas.draw(round(x), round(y), [piece])
