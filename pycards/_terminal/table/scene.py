"""What is on the table at one moment, whatever the terminal's size."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..screen import Choice
from .cards import HUGE, LARGE, SMALL, CardSize
from .spans import Canvas, Line


class Plan(NamedTuple):
    """How a window of at least some size is shared out. The rest of it is for the log."""

    columns: int
    rows: int
    seat_rows: int  # for the other players, at the top
    stage_rows: int  # for the pile and what is said, in the middle
    card: CardSize  # in the hand, at the bottom
    word_rows: int  # for the names of those cards, in the classic dialogues
    margin: int  # above and below the seats, and below a hand that has no words

    @property
    def felt_rows(self) -> int:
        hand_rows = 2 + self.card.height  # with a title, and a row for a card to rise into
        return self.seat_rows + 2 * self.margin + self.stage_rows + hand_rows + self.word_rows


# The first that fits is used, so nothing moves unless the window changes.
PLANS = (
    Plan(100, 38, seat_rows=6, stage_rows=7, card=HUGE, word_rows=2, margin=1),
    Plan(70, 30, seat_rows=6, stage_rows=5, card=LARGE, word_rows=2, margin=1),
    Plan(60, 24, seat_rows=3, stage_rows=5, card=LARGE, word_rows=2, margin=0),
    Plan(40, 23, seat_rows=3, stage_rows=5, card=LARGE, word_rows=0, margin=0),
    Plan(40, 20, seat_rows=3, stage_rows=3, card=SMALL, word_rows=0, margin=0),
)


class DrawContext(NamedTuple):
    """What a felt is drawn for."""

    plan: Plan
    width: int
    most_rows: int  # which would leave only one for the log or a note
    choice: Choice | None  # that Enter would make
    progress: float  # through a beat, from 0 to 1


class Felt(ABC):
    """The green part of the table."""

    @property
    def is_moving(self) -> bool:
        """Whether its drawing depends on the progress."""
        return False

    @abstractmethod
    def draw(self, context: DrawContext) -> Canvas: ...


class Entry(NamedTuple):
    """One move in the log."""

    line: Line
    mark: Line  # one column, beside it
    is_old: bool = False  # it came before the viewer's last move


class Log(NamedTuple):
    entries: Sequence[Entry] = ()
    news: int = 0  # how many of the last entries the viewer would want to see
    losses: Sequence[Line] = ()  # short sentences on the cards that left their hand in those


NO_LOG = Log()


class Key(NamedTuple):
    """On the bottom row."""

    label: str
    verb: str = ""  # what it does; with none, the label is a word to type


@dataclass(frozen=True)
class Scene:
    title: str
    felt: Felt
    statuses: Sequence[str] = ()  # ways to say one thing at the top right, the longest first
    log: Log = NO_LOG
    note: str = ""  # the reply to the last line
    footnote: str = ""
    keys: Sequence[Key] = ()
    reminder: str = ""  # in place of the note, until anything is chosen or typed
    is_a_button: bool = False  # a click anywhere is Enter
