"""The felt at the end of a game: Joker's odd card, the standings, and the confetti."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from ...games import View
from ..history import odd_card_left, snapshot
from ..setup import GameSetup
from ..wording import Ending, counted, does, ending_of, is_or_are
from .cards import HUGE, Face, back, front, picture
from .lettering import lettered
from .scene import DrawContext, Felt
from .seats import TILE_WIDTHS, Seat, seats_at, tiles
from .spans import Canvas, Line, Span, centred, cut, gap, padded, styled, width_of, wrapped
from .styles import CONFETTI

_TURNING = 0.35, 0.5  # when the odd card starts and ends its turn, in the time that it is shown
_ROOM_FOR_RESULTS = 44  # columns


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
class OddCard(Felt):
    """The card that loses Joker, in the hand of whoever is left with it."""

    loser: Seat
    face: Face
    title: str

    is_moving = True

    def draw(self, context: DrawContext) -> Canvas:
        """Face down, then narrowing as it is turned over, and then face up."""
        start, end = _TURNING
        lines = self.face_up()
        words = f"the {self.title}!"
        if context.progress < end:
            turned = max(context.progress - start, 0) / (end - start)
            width = HUGE.width - 2 * int(turned * (HUGE.width // 2))
            lines[:-1] = picture([back()], HUGE._replace(width=width))
            words = "…"
        name = cut(self.loser.name, 12)
        caption = [Span(f" {name} {is_or_are(name)} left with {words} ", "news")]
        canvas = Canvas(context.width, context.plan.felt_rows)
        canvas.draw_centred((canvas.height - len(lines) - 1) // 2, caption, [], *lines)
        return canvas

    def face_up(self) -> list[Line]:
        name = centred([Span(cut(self.loser.name, HUGE.width))], HUGE.width)
        return [*picture([self.face], HUGE), styled(name, f"{self.loser.colour} badge")]


@dataclass(frozen=True)
class EndingFelt(Felt):
    seats: Sequence[Seat]
    ending: Ending
    reaction: Reaction
    odd_card: OddCard | None  # or else the books decide it
    is_celebrating: bool = False

    @property
    def is_moving(self) -> bool:
        return self.is_celebrating

    def draw(self, context: DrawContext) -> Canvas:
        card = self.odd_card.face_up() if self.odd_card else []
        beside = HUGE.width + 2 if card else 0
        lines = self._lines(context._replace(width=context.width - beside))
        rows = min(max(context.plan.felt_rows, len(lines)), context.most_rows)
        canvas = Canvas(context.width, rows)
        if self.is_celebrating:
            _scatter_confetti(canvas, context.progress)
        widest = max(map(width_of, lines))
        left = (context.width - beside - widest) // 2
        canvas.draw(left, (rows - len(card) + 1) // 2, *card)
        for y, line in enumerate(lines, (rows - len(lines) + 1) // 2):
            canvas.draw(left + beside + (widest - width_of(line)) // 2, y, line)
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
        remark = wrapped([Span(self.reaction.remark, "strong")], context.width - 2)
        ways: list[list[Line]] = [
            [*banner, [], *verdict, [], *standings, [], *remark],
            [*banner, *verdict, *standings, *remark],
            [*verdict, *standings, *remark],
        ]
        rows_allowed = min(context.most_rows, context.plan.felt_rows)
        return next((way for way in ways if len(way) <= rows_allowed), [*standings, *verdict])

    def _standings(self, width: int) -> list[Line]:
        standings = self.ending.standings
        if self.odd_card and width < _ROOM_FOR_RESULTS:  # the card beside them says it
            standings = [standing._replace(result="") for standing in standings]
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
        tile_widths = () if self.odd_card else TILE_WIDTHS  # pairs would read as cards still held
        for tile_width in tile_widths:  # the first at which everybody's books fit
            books = [tiles(self.seats[standing.seat], tile_width) for standing in standings]
            if width_of(lines[0]) + max(map(width_of, books)) < width:
                lines = [line + own for line, own in zip(lines, books, strict=True)]
                break
        widest = max(map(width_of, lines))
        return [styled(padded(line, widest + 1), "plate") for line in lines]


def ending_felt(view: View[Any], setup: GameSetup, reaction: Reaction) -> EndingFelt:
    seats = seats_at(snapshot(view), setup, to_move=None)
    ending = ending_of(view, setup)
    odd_card = None
    if setup.kind.odd_card:
        loser = seats[ending.standings[-1].seat]
        odd_card = OddCard(loser, front(odd_card_left(view)), setup.kind.odd_card)
    return EndingFelt(seats, ending, reaction, odd_card)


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
