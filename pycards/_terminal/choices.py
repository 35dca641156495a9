"""What can be chosen on the form, which is the set-up screen of `pycards play`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from .._errors import InvalidValueError
from ..bots._internal import LEVELS
from ..games import Rules
from ..games._internal import MAX_PLAYERS, MIN_PLAYERS
from .naming import LONGEST_NAME, checked_names
from .setup import SPEEDS, YOU, GameSetup
from .wording import listed

_SHORT_PACK = "7 8 9 10 J Q K A"
_ABOUT_GAMES = {
    "Go Fish": "Ask for cards, and collect the most",
    "Joker": "Don't be left with the Joker",
    "Old Maid": "Don't be left with the odd queen",
}
_ABOUT_LEVELS = {
    "easy": "It asks for anything",
    "normal": "It remembers what you ask for",
    "hard": "It remembers, and keeps its secrets",
    "expert": "It has learned from many games",
}


class Button(Enum):
    """How the form was left."""

    PLAY = auto()
    CONTINUE = auto()
    THROW_AWAY = auto()


class Unfinished(NamedTuple):
    """The game that the form offers to continue."""

    words: str
    when: str
    is_default: bool


class Setting(NamedTuple):
    """A row of the form."""

    options: dict[str, FormChoices]  # by label: all the choices, with that one taken
    about: str  # the option that is taken now


@dataclass(frozen=True)
class FormChoices:
    """Those that belong to another game are kept, for when it is chosen again."""

    game: str = "gofish"
    people: tuple[str, ...] = ()  # or none, for one who gives no name
    players: int = 2
    level: str = "normal"
    pairs: bool = False
    old_maid: bool = False
    is_short: bool = False  # Go Fish's pack
    is_joker_short: bool = False  # chosen apart, as it makes that game last only a few moves
    speed: str = "normal"

    @staticmethod
    def nearest_to(setup: GameSetup) -> FormChoices:
        people = setup.names
        if setup.name:
            with suppress(InvalidValueError):  # a lone person may have a name that others may not
                people = checked_names([setup.name])
        choices = FormChoices(
            game=setup.game,
            people=people,
            players=setup.players,
            level=setup.level if setup.level in LEVELS else FormChoices.level,
            pairs=setup.rules.pairs,
            old_maid=setup.rules.old_maid,
        )
        return choices._with_length(is_short=setup.rules.ranks != Rules().ranks)

    @property
    def _has_short_pack(self) -> bool:
        return self.is_joker_short if self.game == "joker" else self.is_short

    def _with_length(self, is_short: bool) -> FormChoices:
        if self.game == "joker":
            return replace(self, is_joker_short=is_short)
        return replace(self, is_short=is_short)

    def setup(self) -> GameSetup:
        setup = GameSetup(self.game, self.players, self._rules(), level=self.level, has_menus=False)
        if len(self.people) > 1:
            return replace(setup, names=self.people)
        return replace(setup, name=self.people[0] if self.people else YOU)

    def _rules(self) -> Rules:
        ranks = _SHORT_PACK if self._has_short_pack else None
        if self.game == "joker":
            return Rules(old_maid=self.old_maid, ranks=ranks)
        hand_size = None
        if self.is_short:  # the usual hands would leave almost no pile
            hand_size = 5 if self.players < 4 else 4
        return Rules(pairs=self.pairs, ranks=ranks, hand_size=hand_size)

    def with_people(self, names: Sequence[str]) -> FormChoices:
        """Adds seats if they need more. Raises ``InvalidValueError`` for a name that won't do."""
        if len(names) > MAX_PLAYERS:
            raise InvalidValueError(f"at most {MAX_PLAYERS} can play")
        if any(len(name.strip()) > LONGEST_NAME for name in names):
            raise InvalidValueError(f"a name can have at most {LONGEST_NAME} characters")
        return replace(self, people=checked_names(names), players=max(self.players, len(names)))

    def games(self) -> dict[str, FormChoices]:
        """By title."""
        return {
            "Go Fish": replace(self, game="gofish"),
            "Joker": replace(self, game="joker", old_maid=False),
            "Old Maid": replace(self, game="joker", old_maid=True),
        }

    @cached_property
    def settings(self) -> dict[str, Setting]:
        """Every row but that of the people, by label."""
        setup = self.setup()
        seats = range(max(setup.people, MIN_PLAYERS), MAX_PLAYERS + 1)
        players = {str(count): replace(self, players=count) for count in seats}
        settings = {
            "Game": Setting(self.games(), _ABOUT_GAMES[setup.kind.title]),
            "Players": Setting(players, _about_computers(setup)),
        }
        if setup.kind.has_levels:
            levels = {level: replace(self, level=level) for level in LEVELS}
            settings["Computer"] = Setting(levels, _ABOUT_LEVELS[self.level])
        if setup.kind.has_asks:
            books = {
                "books of four": replace(self, pairs=False),
                "pairs": replace(self, pairs=True),
            }
            about = "Two alike: for young children" if self.pairs else "Collect four alike"
            settings["Cards"] = Setting(books, about)
        lengths = {
            "whole pack": self._with_length(is_short=False),
            "short": self._with_length(is_short=True),
        }
        about = "Only the sevens to the aces" if self._has_short_pack else "The twos to the aces"
        settings["Length"] = Setting(lengths, about)
        speeds = {speed: replace(self, speed=speed) for speed in SPEEDS}
        settings["Speed"] = Setting(speeds, "How quickly each move is shown")
        return settings

    def label_in(self, setting: Setting) -> str:
        """Of the option that is taken."""
        return next(label for label, choices in setting.options.items() if choices == self)


def _about_computers(setup: GameSetup) -> str:
    computers = setup.player_names[setup.people :]
    if not computers:
        return "No computers play"
    if len(computers) == 1:
        return "One of them is a computer"
    if len(computers) == 2:
        return f"{listed(computers)} are computers"
    return f"{len(computers)} of them are computers"
