"""What a dialogue may ask of a screen. `plain` and `table` each show it in their own words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar, cast

from .._cards import plain, plural
from ..games import GoFish, Joker, View
from .console import warn
from .setup import Setup

Answer = TypeVar("Answer")

LONGEST_LINE = 1_000
QUIET_SECONDS = 0.7  # longer than a key takes to start repeating


class Quit(Exception):
    """The person typed ``quit``, or the input ended."""


class Back(Exception):
    """The person left a question, for the one before it."""


class Again(Exception):
    """The reply to a line that is no answer, such as a bad entry. The prompt then comes again."""


class Choice(NamedTuple):
    """A move, or the first half of one."""

    card: int  # a rank to ask for, or the position of a card to pick
    seat: int | None = None  # whom to ask


@dataclass(frozen=True)
class Question(Generic[Answer]):
    prompt: str
    read: Callable[[str], Answer]  # raises Again for a line that is no answer
    options: Sequence[str] = ()  # a numbered menu
    choices: Mapping[Choice, str] = field(default_factory=dict)  # and a line that gives each
    so_far: Choice | None = None  # the first half of the move, if this asks for the second
    can_quit: bool = True
    can_go_back: bool = False
    default: str = ""  # the option that Enter alone takes, on the table


class Screen(ABC):
    """During play it is given only views, so nothing hidden can leak."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.help = ""

    @property
    def names(self) -> Sequence[str]:
        return self.setup.seat_names

    @property
    def book_noun(self) -> str:
        return "book"

    def ask(self, question: Question[Answer]) -> Answer:
        while True:
            line = self.read_line(question)
            if isinstance(line, Choice):
                return cast(Answer, line)
            if len(line) > LONGEST_LINE:
                self.say(f"That line is too long: use at most {LONGEST_LINE:,} characters.")
            elif plain(line) in ("help", "?"):
                self.say(self.help)
            elif plain(line) == "quit" and question.can_quit:
                raise Quit
            else:
                try:
                    return question.read(line)
                except Again as reply:
                    self.say(str(reply))

    @abstractmethod
    def read_line(self, question: Question[Any]) -> str | Choice:
        """What was typed, or the choice that was pointed at."""

    @abstractmethod
    def say(self, text: str) -> None:
        """Replies to the last line."""

    def warn(self, text: str) -> None:
        warn(text)

    @abstractmethod
    def pause(self, beats: int = 1) -> None:
        """Gives a person time to follow."""

    @abstractmethod
    def introduce(self) -> None:
        """Starts a game."""

    @abstractmethod
    def hand_over(self, view: View[Any], question: Question[Any]) -> None:
        """Shows no hand until the person with this view has answered."""

    @abstractmethod
    def tell(self, view: View[Any], start: int) -> None:
        """Tells the history from a place in it."""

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
            books = f"{self.book_noun.capitalize()}s"
            self.say(f"{whose} {books}: {', '.join(map(plural, view.books[seat])) or '(none)'}")

    def show_deal(self, view: View[Any], stage: int) -> None:
        """Joker against the dealer: the cards dealt, the dealer's pairs, then the person's."""
        raise NotImplementedError
