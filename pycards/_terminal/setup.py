"""Which game is played, by whom, and with which options."""

from dataclasses import dataclass, field
from functools import cached_property

from .._errors import InvalidValueError
from ..games import Rules
from ..games._internal import check_enough
from .kinds import GameKind, kind_of
from .naming import checked_names, clean_name, folded

YOU = "You"  # a lone person who gave no name
SPEEDS = {"slow": 2.0, "normal": 1.0, "fast": 0.5}  # how long the table takes over things
_COMPUTERS = ("Bolt", "Chip", "Dot", "Gizmo", "Pixel", "Rusty")  # enough, whichever people take


@dataclass(frozen=True)
class GameSetup:
    """A player is a person or a computer, and the people come first.

    Players keep their order all evening. Seats are the game's, and seat 0 follows the dealer.
    """

    game: str  # "gofish" or "joker"
    players: int = 2
    rules: Rules = field(default_factory=Rules)
    names: tuple[str, ...] = ()  # of people who share the keyboard, or else there is one person
    name: str | None = None  # that person's
    letter: str | None = None  # or, in Go Fish, their letter
    level: str = "normal"  # the name of the computers' bot
    riffles: int | None = None
    plain: bool = False
    dealer: int | None = None  # a player's number, from 1, or None for the last
    has_menus: bool = True  # and pauses, as under `gofish` and `joker` but not under `play`

    def __post_init__(self) -> None:
        if len(self.names) > self.players:
            raise InvalidValueError(f"{len(self.names)} people do not fit {self.players} seats")
        if self.names and (self.name is not None or self.letter):
            raise InvalidValueError("--names names everyone, so leave out A, B and --name")
        if self.dealer and self.dealer > self.players:
            raise InvalidValueError(f"player {self.dealer} cannot deal, as {self.players} play")
        check_enough(self.game, self.rules, self.players)
        object.__setattr__(self, "names", checked_names(self.names))
        if self.name:
            object.__setattr__(self, "name", clean_name(self.name))
        if self.dealer == self.players:
            object.__setattr__(self, "dealer", None)

    @property
    def kind(self) -> GameKind:
        return kind_of(self.game, self.rules)

    @property
    def people(self) -> int:
        return len(self.names) or 1

    @property
    def has_a_level(self) -> bool:
        return self.kind.has_levels and self.people < self.players

    @property
    def is_classic(self) -> bool:
        """Whether this is a classic dialogue: one person against "the computer", who deals."""
        return self._faces_the_computer and self.has_menus and self.dealer is None

    @property
    def _faces_the_computer(self) -> bool:
        """Under `play` it keeps that name whatever the rules."""
        is_a_variant = self.rules.pairs or self.rules.old_maid
        return self.players == 2 and not self.names and not (is_a_variant and self.has_menus)

    def player_at(self, seat: int) -> int:
        """From 0."""
        return (seat + (self.dealer or 0)) % self.players

    @property
    def seats_by_player(self) -> list[int]:
        return sorted(range(self.players), key=self.player_at)

    @property
    def peoples_seats(self) -> list[int]:
        return [seat for seat in range(self.players) if self.player_at(seat) < self.people]

    @cached_property
    def player_names(self) -> tuple[str, ...]:
        computers = list(_COMPUTERS)
        if self.letter:
            people = [f"Player {self.letter}"]
            the_computer = "Player B" if self.letter == "A" else "Player A"
        else:
            people = list(self.names) or [self.name or YOU]
            the_computer = "Computer"
        if self._faces_the_computer:
            computers.insert(0, the_computer)
        taken = [folded(name) for name in people]
        free = [name for name in computers if folded(name) not in taken]
        return tuple(people + free)[: self.players]

    @cached_property
    def seat_names(self) -> tuple[str, ...]:
        return tuple(self.player_names[self.player_at(seat)] for seat in range(self.players))
