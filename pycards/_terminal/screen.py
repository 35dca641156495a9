"""What a dialogue may ask of a screen. `plain` and `table` each show it in their own words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Generic, NamedTuple, TypeVar

from .._cards import Rank
from ..games import GoFish, Joker, View
from .console import is_interactive, warn
from .history import own_last_move, pairs_of
from .saves.choices import Choices
from .setup import Setup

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
    can_quit: bool = True
    can_go_back: bool = False


def numbered(*options: str) -> dict[str, str]:
    return {str(number): option for number, option in enumerate(options, 1)}


class Screen(ABC):
    """During play it is given only views, so nothing hidden can leak."""

    has_form = False  # on which to set up a game

    def __init__(self, setup: Setup, speed: str = "normal") -> None:
        self.setup = setup
        self.speed = speed
        self.is_interactive = is_interactive()  # asked now, as the table redirects stdout

    @property
    def names(self) -> Sequence[str]:
        return self.setup.seat_names

    @property
    def book_noun(self) -> str:
        """Plain lines have always called a pair a book."""
        return "book"

    # Questions

    @abstractmethod
    def show_options(self, question: Question[Any]) -> None:
        """Comes once, before the question is first asked."""

    @abstractmethod
    def read_line(self, question: Question[Any]) -> str | Choice:
        """What was typed, or the choice that was pointed at."""

    @abstractmethod
    def say(self, text: str) -> None:
        """Replies to the last line."""

    def warn(self, text: str) -> None:
        warn(text)

    def repeat(self, view: View[Any]) -> None:
        """Answers ``again``."""
        self.tell(view, own_last_move(view))

    def fill_in_form(
        self, choices: Choices, unfinished: str | None, can_go_back: bool
    ) -> tuple[Choices, bool]:
        """The choices as they were left, and whether to continue the unfinished game instead."""
        raise NotImplementedError

    # The course of a game

    @abstractmethod
    def introduce(self) -> None:
        """Starts a game."""

    @abstractmethod
    def hands_hidden(self, view: View[Any]) -> AbstractContextManager[None]:
        """Shows no hand while the keyboard passes to the person with this view."""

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
    def finish(self, view: View[Any], footnote: str) -> None: ...

    @abstractmethod
    def watch(self, positions: Sequence[GoFish | Joker], footnote: str) -> None:
        """Shows a game as it stood after the deal and after each move, with every hand."""

    # Only one of the games needs each of these.

    def welcome(self) -> None:
        """Go Fish: heads the opening menu."""
        raise NotImplementedError

    def show_books(self, view: View[Any], seats: Sequence[int]) -> None:
        """Go Fish: answers options 2 and 3."""
        for seat in seats:
            whose = "Your" if seat == view.seat else f"{self.names[seat]}'s"
            books = ", ".join(rank.plural for rank in view.books[seat])
            self.say(f"{whose} {self.book_noun.capitalize()}s: {books or '(none)'}")

    def show_hint(self, view: View[Rank], rank: Rank, target: int, reason: str) -> None:
        """Go Fish: answers ``hint``."""
        whom = f" {self.names[target]}" if self.setup.players > 2 else ""
        self.say(f"Hint: ask{whom} for {rank.plural}. {reason}")

    def show_deal(self, view: View[Any], stage: DealStage) -> None:
        """Joker against the dealer."""
        raise NotImplementedError
