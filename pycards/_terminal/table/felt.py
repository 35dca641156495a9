"""The felt during a game: the seats, a stage and the viewer's hand, or else every hand."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from ..._cards import Rank
from ..screen import Choice
from ..wording import counted
from . import lettering
from .cards import LARGE, MINI, SMALL, Face, Fan, back, chips, picture, row_of, with_raised
from .scene import DrawContext, Felt
from .seats import Seat, hand_title, plate
from .spans import Canvas, Click, Line, Span, centred, cut, gap, packed, styled, width_of, wrapped

_PILE_COLUMNS = 9
_LEAST_SEAT_COLUMNS = 8


class Spot(Enum):
    """Where cards can be, other than at a seat."""

    PILE = auto()
    STAGE = auto()


class Speech(NamedTuple):
    seat: int
    text: str
    caption: str = ""
    is_loud: bool = False


class Flight(NamedTuple):
    faces: Sequence[Face]
    source: int | Spot
    target: int | Spot


class Spread(NamedTuple):
    """Cards laid out on the stage."""

    title: Line
    fans: Sequence[Fan]
    once_chosen: str = ""  # is said in place of the title


class Hand(NamedTuple):
    title: str
    fans: Sequence[Fan]
    news: str = ""
    words: Sequence[str] | None = None  # the cards' names by rank, or None to leave no rows for any


class _Point(NamedTuple):
    x: int
    y: int


@dataclass(frozen=True)
class GameFelt(Felt):
    seats: Sequence[Seat]
    at_the_top: Sequence[int]  # those seats, from left to right
    viewer: int
    hand: Hand
    pile_size: int | None  # Joker has no pile
    speech: Speech | None = None
    spread: Spread | None = None
    flight: Flight | None = None
    is_asking: bool = False  # the viewer is choosing what to ask for

    @property
    def is_moving(self) -> bool:
        return self.flight is not None

    def draw(self, context: DrawContext) -> Canvas:
        return _Drawing(self, context).finished()


class _Drawing:
    """Draws from the top down, and notes the middle of each thing for bubbles and flights."""

    def __init__(self, felt: GameFelt, context: DrawContext) -> None:
        self._felt = felt
        self._context = context
        plan = context.plan
        self._stage_top = plan.seat_rows + 2 * plan.margin
        self._stage_rows = plan.stage_rows
        if felt.pile_size is None:  # Joker is played on the stage, so that needs room for cards
            self._stage_rows = max(plan.stage_rows, SMALL.height + 1)
        rows = plan.felt_rows - plan.stage_rows + self._stage_rows
        if felt.hand.words is None:
            rows -= plan.word_rows - plan.margin
        self._canvas = Canvas(context.width, rows)
        stage = _Point(context.width // 2, self._stage_top + self._stage_rows // 2)
        self._middles: dict[int | Spot, _Point] = {Spot.STAGE: stage, Spot.PILE: stage}
        self._own_card = stage  # which is raised or away, if the viewer has any such

    def finished(self) -> Canvas:
        felt = self._felt
        self._draw_top_row()
        self._draw_hand()
        if felt.pile_size is not None:
            self._draw_pile(felt.pile_size)
        if felt.spread:
            self._draw_spread(felt.spread)
        elif felt.is_asking:
            self._draw_bubble(self._rehearsal(self._context.choice))
        elif felt.speech:
            self._draw_bubble(felt.speech)
        if felt.flight:
            self._draw_flight(felt.flight)
        return self._canvas

    def _draw_top_row(self) -> None:
        plan, width, _, choice, _ = self._context
        seats = [self._felt.seats[number] for number in self._felt.at_the_top]
        if len(seats) * _LEAST_SEAT_COLUMNS > width:  # the viewer's is at the bottom too
            seats.remove(self._felt.seats[self._felt.viewer])
        spacing = 1 if width < 100 else 2
        widest = 46 if len(seats) == 1 else 30
        step = min((width + spacing - 1) // len(seats), widest)
        left = (width - step * len(seats) + spacing) // 2
        for seat in seats:
            is_chosen = choice is not None and choice.seat == seat.number
            lines = plate(seat, step - spacing, plan.seat_rows, is_chosen)
            self._canvas.draw(left, plan.margin, *lines)
            if plan.seat_rows > 3:
                self._draw_backs(seat, left + 1, plan.margin + 1, step - spacing - 2)
            middle = _Point(left + (step - spacing) // 2, plan.margin + plan.seat_rows // 2)
            self._middles[seat.number] = middle
            left += step

    def _draw_backs(self, seat: Seat, left: int, top: int, width: int) -> None:
        spare = width - MINI.width
        step = 2 if 2 * (seat.cards - 1) <= spare else 1
        offsets = range(0, spare + 1, step)[: seat.cards]
        card = picture([back("", Click("seat", seat.number))], MINI)
        for offset in offsets:
            self._canvas.draw(left + (spare - offsets[-1]) // 2 + offset, top, *card)

    def _draw_hand(self) -> None:
        canvas = self._canvas
        hand = self._felt.hand
        height = self._context.plan.card.height
        top = self._stage_top + self._stage_rows
        seat = self._felt.seats[self._felt.viewer]
        canvas.draw(0, top, hand_title(seat, hand.title, hand.news, canvas.width))
        x = self._draw_cards(self._with_choice(hand.fans), top + 2, height)
        self._own_card = _Point(x, top + 2 + height // 2)
        self._middles[seat.number] = self._own_card._replace(x=canvas.width // 2)

        names = [[Span(name, "pale")] for name in hand.words or ()]
        lines = packed(names, canvas.width - 2, Span(" · ", "pale"))
        if len(lines) <= self._context.plan.word_rows:
            canvas.draw_centred(top + 2 + height, *lines)

    def _with_choice(self, fans: Sequence[Fan]) -> Sequence[Fan]:
        choice = self._context.choice
        return with_raised(fans, Click("card", choice.card)) if choice else fans

    def _draw_cards(self, fans: Sequence[Fan], top: int, height: int) -> int:
        """Returns the column of the card that is raised or away, or else of the middle."""
        canvas = self._canvas
        row = row_of(fans, canvas.width, height)
        if row is None:
            lines = chips(fans, canvas.width - 2)
            canvas.draw_centred(top + (height - len(lines)) // 2, *lines)
            return canvas.width // 2
        left = (canvas.width - row.width) // 2
        row.draw(canvas, left, top + (height - row.size.height) // 2)
        for offset, stack in row.stacks:
            if any(face.is_away or face.is_raised for face in stack):
                return left + offset + row.size.width // 2
        return canvas.width // 2

    def _draw_pile(self, size: int) -> None:
        card = LARGE if self._stage_rows > LARGE.height else SMALL
        lines: list[Line] = []
        if size and self._stage_rows > card.height:
            lines = picture([back()], card)
        elif size:
            lines = [[Span("░" * SMALL.width, "back")]]
        lines.append([Span(f"Pile {size}", "gold" if size else "pale")])
        top = self._stage_top + (self._stage_rows - len(lines) + 1) // 2
        for y, line in enumerate(lines, top):
            self._canvas.draw(0, y, centred(line, _PILE_COLUMNS))
        self._middles[Spot.PILE] = _Point(_PILE_COLUMNS // 2, top + len(lines) // 2 - 1)

    def _draw_spread(self, spread: Spread) -> None:
        height = min(self._stage_rows - 1, LARGE.height)
        top = self._stage_top + self._stage_rows - height
        fans = self._with_choice(spread.fans)
        chosen_column = self._draw_cards(fans, top, height)
        if not any(fan[0].is_raised for fan in fans):
            self._canvas.draw_centred(self._stage_top, spread.title)
            return
        # Beside the chosen card, which may have risen into the title's row.
        title = [Span(spread.once_chosen, "gold")]
        left = chosen_column + LARGE.width // 2 + 2
        if left + width_of(title) > self._canvas.width:
            left = chosen_column - LARGE.width // 2 - 1 - width_of(title)
        self._canvas.draw(left, self._stage_top, title)

    def _rehearsal(self, choice: Choice | None) -> Speech:
        """What the viewer is about to say, or else how to choose it."""
        viewer = self._felt.viewer
        if choice is None:
            return Speech(viewer, "Choose a card with ← →", "Your turn!")
        text = f"Any {Rank(choice.card).plural}?"
        if choice.seat is not None:
            return Speech(viewer, text, f"Enter asks {self._felt.seats[choice.seat].name}")
        if len(self._felt.seats) > 2:
            return Speech(viewer, text, "Choose a player with ↑ ↓")
        return Speech(viewer, text, "Hit Enter to ask")

    def _draw_bubble(self, speech: Speech) -> None:
        """Beside the speaker, with a tail that points at them, and clear of the pile."""
        first_column = 1 if self._felt.pile_size is None else _PILE_COLUMNS
        widest = self._canvas.width - first_column - 1
        inside = self._bubble_lines(speech, widest - 4)
        caption = [Span(f" {cut(speech.caption, widest - 4)} ", "caption")]
        if not speech.caption:
            caption = []
        inner = max(width_of(caption), *(width_of(line) + 2 for line in inside))
        inner = min(inner + 2, widest - 2)
        # Only while choosing does it follow the card. During a move it would jump about.
        speaker = (self._own_card if self._felt.is_asking else self._middles[speech.seat]).x
        left = min(speaker - inner // 2 - 1, self._canvas.width - inner - 3)
        left = max(left, first_column)

        is_own = speech.seat == self._felt.viewer
        before_tail = min(max(speaker - left - 1, 1), inner - 2)
        tail = [Span("▼" if is_own else "▲")]
        colour = self._felt.seats[speech.seat].colour
        near = _rule(tail, before_tail, inner)
        far = _rule(caption, (inner - width_of(caption)) // 2, inner)
        upper, lower = (far, near) if is_own else (near, far)
        lines = [
            [Span("╭"), *upper, Span("╮")],
            *([Span("│"), *centred(line, inner), Span("│")] for line in inside),
            [Span("╰"), *lower, Span("╯")],
        ]
        top = self._stage_top
        if is_own:
            top += self._stage_rows - len(lines)
        self._canvas.draw(left, top, *(styled(line, f"bubble {colour}") for line in lines))

    def _bubble_lines(self, speech: Speech, width: int) -> list[Line]:
        if speech.is_loud and self._stage_rows >= lettering.ROWS + 2:
            rows = lettering.lettered(speech.text, width)
            if rows:
                return [[Span(row)] for row in rows]
        return wrapped([Span(speech.text, "bubble strong")], width)[: self._stage_rows - 2]

    def _draw_flight(self, flight: Flight) -> None:
        row = row_of([flight.faces], self._canvas.width, SMALL.height)
        assert row
        ends = self._middles | {self._felt.viewer: self._own_card}
        source = ends[flight.source]
        target = ends[flight.target]
        progress = self._context.progress
        eased = progress * progress * (3 - 2 * progress)  # slow at both ends
        x = round(source.x + (target.x - source.x) * eased)
        y = round(source.y + (target.y - source.y) * eased)
        left = min(max(x - row.width // 2, 0), self._canvas.width - row.width)
        row.draw(self._canvas, left, max(y - SMALL.height // 2, 0))


def _rule(label: Line, before: int, width: int) -> Line:
    after = width - before - width_of(label)
    return [Span("─" * before), *label, Span("─" * after)]


@dataclass(frozen=True)
class FaceUpFelt(Felt):
    """A game that is watched: every seat's hand, one below another."""

    seats: Sequence[Seat]
    hands: Sequence[Sequence[Fan]]
    speeches: Sequence[Speech] = ()

    def draw(self, context: DrawContext) -> Canvas:
        more_for_the_log = 2
        height = (context.most_rows - more_for_the_log) // len(self.seats) - 1
        height = min(height, context.plan.card.height)
        if height < SMALL.height:
            height = 1
        said = {speech.seat: speech.text for speech in self.speeches}
        lines: list[Line] = []
        rows = []
        for seat, fans in zip(self.seats, self.hands, strict=True):
            news = said.get(seat.number) or counted(seat.cards, "card")
            is_speech = seat.number in said
            lines.append(hand_title(seat, f"{seat.name}:", news, context.width, is_speech))
            row = row_of(fans, context.width - 2, height)
            if row:
                rows.append((len(lines), row))
            hand = [] if row else chips(fans, context.width - 2)
            hand += [[] for _ in range(height - len(hand))]
            lines += [[gap(1), *line] for line in hand]
        canvas = Canvas(context.width, len(lines))
        canvas.draw(0, 0, *lines)
        for top, row in rows:
            row.draw(canvas, (context.width - row.width) // 2, top)
        return canvas
