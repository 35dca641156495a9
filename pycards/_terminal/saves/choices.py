"""What can be chosen without a flag, and the file that remembers it for `pycards play`."""

from __future__ import annotations

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Literal

from ..._errors import InvalidValueError
from ..._stored import read_json
from ...bots._internal import LEVELS
from ...games import Rules
from ...games._internal import MAX_PLAYERS, MIN_PLAYERS, stored_fields
from ..naming import checked_names
from ..setup import SPEEDS, YOU, Setup
from . import files, folder

_SHORT_PACK = "7 8 9 10 J Q K A"
_KINDS = {
    "game": Literal["gofish", "joker"],
    "people": tuple[str, ...],
    "players": Annotated[int, range(MIN_PLAYERS, MAX_PLAYERS + 1)],
    "level": str,
    "pairs": bool,
    "old_maid": bool,
    "is_short": bool,
    "speed": str,
}


@dataclass(frozen=True)
class Choices:
    """Those that belong to the other game are kept, for when it is chosen again."""

    game: str = "gofish"
    people: tuple[str, ...] = ()  # or none, for one who gives no name
    players: int = 2
    level: str = "normal"
    pairs: bool = False
    old_maid: bool = False
    is_short: bool = False
    speed: str = "normal"

    def setup(self) -> Setup:
        if len(self.people) > 1:
            return Setup(self.game, self.players, self._rules(), self.people, level=self.level)
        name = self.people[0] if self.people else YOU
        return Setup(self.game, self.players, self._rules(), name=name, level=self.level)

    def _rules(self) -> Rules:
        ranks = _SHORT_PACK if self.is_short else None
        if self.game == "joker":
            return Rules(old_maid=self.old_maid, ranks=ranks)
        hand_size = None
        if self.is_short:  # the usual hands would leave almost no pile
            hand_size = 5 if self.players < 4 else 4
        return Rules(pairs=self.pairs, ranks=ranks, hand_size=hand_size)

    @staticmethod
    def nearest_to(setup: Setup, speed: str) -> Choices:
        people = setup.names
        if setup.name:
            with suppress(InvalidValueError):  # a lone person may have a name that others may not
                people = checked_names([setup.name])
        return Choices(
            game=setup.game,
            people=people,
            players=setup.players,
            level=setup.level if setup.level in LEVELS else Choices.level,
            pairs=setup.rules.pairs,
            old_maid=setup.rules.old_maid,
            is_short=setup.rules.ranks != Rules().ranks,
            speed=speed,
        )


def last_choices() -> Choices:
    """Or the defaults, if the file is missing or damaged."""
    try:
        fields = stored_fields(_KINDS, read_json(files.read(_path())))
        fields["people"] = checked_names(fields["people"])
    except (OSError, InvalidValueError):
        return Choices()
    choices = Choices(**fields)
    has_seats = len(choices.people) <= choices.players
    if has_seats and choices.level in LEVELS and choices.speed in SPEEDS:
        return choices
    return Choices()


def remember(choices: Choices) -> None:
    """If it can. A folder that cannot be written is warned of when the game is saved."""
    with suppress(OSError):
        folder.location().mkdir(parents=True, exist_ok=True)
        old = files.read(_path()) if _path().exists() else None
        files.replace(_path(), old, json.dumps(asdict(choices)).encode())


def _path() -> Path:
    return folder.location() / "choices.json"
