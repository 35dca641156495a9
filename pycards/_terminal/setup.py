"""Which game is played, by whom, and with which options."""

from dataclasses import dataclass, field
from functools import cached_property

from .._errors import InvalidValueError
from ..games import Rules
from ..games._internal import check_enough
from .naming import checked_names, clean_name, folded

YOU = "You"  # a lone person who gave no name
SPEEDS = {"slow": 2.0, "normal": 1.0, "fast": 0.5}  # how long the table takes over things
_COMPUTERS = ("Bolt", "Chip", "Dot", "Gizmo", "Pixel", "Rusty")  # enough, whichever people take


@dataclass(frozen=True)
class Setup:
    game: str  # "gofish" or "joker"
    players: int = 2
    rules: Rules = field(default_factory=Rules)
    names: tuple[str, ...] = ()  # of people who share the keyboard, or else there is one person
    name: str | None = None  # that person's
    letter: str | None = None  # or, in Go Fish, their letter
    level: str = "normal"  # the name of the computers' bot
    riffles: int | None = None
    plain: bool = False

    def __post_init__(self) -> None:
        if len(self.names) > self.players:
            raise InvalidValueError(f"{len(self.names)} people do not fit {self.players} seats")
        if self.names and (self.name is not None or self.letter):
            raise InvalidValueError("--names names everyone, so leave out A, B and --name")
        check_enough(self.game, self.rules, self.players)
        object.__setattr__(self, "names", checked_names(self.names))
        if self.name:
            object.__setattr__(self, "name", clean_name(self.name))

    @property
    def title(self) -> str:
        if self.game == "gofish":
            return "Go Fish"
        return "Old Maid" if self.rules.old_maid else "Joker"

    @property
    def odd_card(self) -> str:
        return "odd queen" if self.rules.old_maid else "Joker"

    @property
    def book_noun(self) -> str:
        return "pair" if self.game == "joker" or self.rules.pairs else "book"

    @property
    def people(self) -> int:
        """They take the first seats."""
        return len(self.names) or 1

    @property
    def is_classic(self) -> bool:
        """Whether one person plays "the computer", in the words of version 1.0."""
        return self.players == 2 and not (self.names or self.rules.pairs or self.rules.old_maid)

    @cached_property
    def seat_names(self) -> tuple[str, ...]:
        if self.letter:
            people = [f"Player {self.letter}"]
        else:
            people = list(self.names) or [self.name or YOU]

        if not self.is_classic:
            taken = [folded(name) for name in people]
            computers = [name for name in _COMPUTERS if folded(name) not in taken]
        elif self.letter:
            computers = ["Player B" if self.letter == "A" else "Player A"]
        else:
            computers = ["Computer"]
        return tuple(people + computers)[: self.players]
