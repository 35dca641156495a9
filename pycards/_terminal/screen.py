"""What a dialogue may ask of a screen. `plain` and `table` each show it in their own words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from ..games import GoFish, Joker, View
from .choices import Button, FormChoices, Unfinished
from .console import is_interactive, warn
from .history import own_last_move, pairs_of
from .score import Score
from .setup import GameSetup

Answer = TypeVar("Answer")

DEALER = 1  # the seat of the computer that deals Joker to a lone person
LONGEST_LINE = 1_000
QUIET_SECONDS = 0.7  # longer than a key takes to start repeating


class Quit(Exception):
    """The person typed ``quit``, or the input ended."""


class Back(Exception):
    """The person left a question, for the one before it."""


class NoAnswer(Exception):
    """The reply to a line that is no answer, such as a bad entry. The prompt then comes again."""

    def __init__(self, reply: str, suggestion: str = "") -> None:
        """The suggestion is the line that was probably meant."""
        super().__init__(reply)
        self.suggestion = suggestion


class Choice(NamedTuple):
    """A move, or the first half of one."""

    card: int  # a rank to ask for, or the position of a card to pick
    seat: int | None = None  # whom to ask


class DealStage(Enum):
    """The steps in which the dealer starts a game of Joker."""

    DEALT = auto()
    DEALERS_PAIRS = auto()
    OWN_PAIRS = auto()

    def end_in(self, view: View[int]) -> int:
        """Its place in the history, which has two deals and then the dealer's pairs."""
        if self is DealStage.DEALT:
            return 2
        if self is DealStage.DEALERS_PAIRS:
            return 2 + len(pairs_of(view.history, DEALER))
        return len(view.history)


@dataclass(frozen=True)
class Question(Generic[Answer]):
    prompt: str
    read: Callable[[str], Answer]  # raises NoAnswer for a line that is none
    options: Mapping[str, str] = field(default_factory=dict)  # a menu, by what to type
    choices: Mapping[Choice, str] = field(default_factory=dict)  # and the line that stands for each
    so_far: Choice | None = None  # the first half of the move, if this asks for the second
    default: str = ""  # the option that Enter alone takes, on the table
    heading: str = ""  # above the menu, in plain lines
    own_words: Collection[str] = ()  # answers that would be commands at any other question
    is_a_pause: bool = False  # it only waits for Enter
    can_quit: bool = True
    can_go_back: bool = False


def pause(prompt: str) -> Question[str]:
    return Question(prompt, str, is_a_pause=True)


def numbered(*options: str) -> dict[str, str]:
    return {str(number): option for number, option in enumerate(options, 1)}


class Screen(ABC):
    """During play it is given only views, so nothing hidden can leak."""

    def __init__(self, setup: GameSetup, speed: str = "normal") -> None:
        self.setup = setup
        self.speed = speed
        self.score = Score()
        self._suggestion = ""
        self.is_interactive = is_interactive()  # asked now, as the table redirects stdout

    @property
    def names(self) -> Sequence[str]:
        return self.setup.seat_names

    # Questions

    @abstractmethod
    def show_options(self, question: Question[Any]) -> None:
        """Comes once, before the question is first asked."""

    @abstractmethod
    def read_line(self, question: Question[Any]) -> str | Choice:
        """What was typed, or the choice that was pointed at."""

    @property
    @abstractmethod
    def offers_the_form(self) -> bool:
        """Between games."""

    @abstractmethod
    def fill_in_form(
        self, choices: FormChoices, unfinished: Unfinished | None, can_go_back: bool
    ) -> tuple[FormChoices, Button]:
        """The choices as they were left, and the button that was pressed."""

    # Replies

    @abstractmethod
    def say(self, text: str) -> None:
        """Replies to the last line."""

    def warn(self, text: str) -> None:
        warn(text)

    def commands(self) -> Mapping[str, Callable[[], None]]:
        """Those that only this screen has, by what to type."""
        return {}

    def show_controls(self) -> None:
        """Adds to the help what only this screen has."""
        return

    def repeat(self, view: View[Any]) -> None:
        """Answers ``again``."""
        self.tell(view, own_last_move(view))

    def show_books(self, view: View[Any], seats: Sequence[int]) -> None:
        """Answers options 2 and 3 of Go Fish's menu."""
        for seat in seats:
            whose = "Your" if seat == view.seat else f"{self.names[seat]}'s"
            books = ", ".join(rank.plural for rank in view.books[seat])
            self.say(f"{whose} {self.setup.kind.book_noun.capitalize()}s: {books or '(none)'}")

    def suggest(self, line: str) -> None:
        """On a terminal, Enter alone then gives this line when the question comes again."""
        self._suggestion = line

    # The course of a game

    @abstractmethod
    def introduce(self) -> None:
        """Starts a game."""

    @abstractmethod
    def show_deal(self, view: View[Any], stage: DealStage) -> None:
        """In the classic dialogue of Joker."""

    @abstractmethod
    def tell(self, view: View[Any], start: int) -> None:
        """Tells the history from a place in it."""

    def show_move(self, view: View[Any], start: int) -> None:
        """Tells the move that has just been made."""
        self.tell(view, start)

    @abstractmethod
    def show_turn(self, view: View[Any]) -> None:
        """Shows a person what they need to choose a move."""

    @abstractmethod
    def hide_hand(
        self, public: View[Any], start: int, wait_for_enter: Callable[[], object]
    ) -> None:
        """Gives a person a last look, and then shows their move as everybody saw it."""

    @abstractmethod
    def handing_over(self, public: View[Any], seat: int) -> AbstractContextManager[None]:
        """Shows no hand while the keyboard passes to the person in this seat."""

    @abstractmethod
    def record_result(self, view: View[Any], footnote: str) -> None:
        """Makes sure that the result is seen, even if somebody is leaving. It never waits."""

    @abstractmethod
    def celebrate(self, view: View[Any], footnote: str) -> None:
        """Follows the result, if nobody has left."""

    @abstractmethod
    def watch(self, positions: Sequence[GoFish | Joker], footnote: str) -> None:
        """Shows a game as it stood after the deal and after each move, with every hand."""
