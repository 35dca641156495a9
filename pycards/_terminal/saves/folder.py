"""The folder in which games on a terminal save themselves, and how one of them is found."""

import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ..._deck import Deck
from ..._errors import InvalidValueError, PycardsError
from ...bots._internal import LEVELS
from ..console import warn
from . import files
from .content import GameInPlay

RECENT_GAMES = 20  # reading a save plays it again, so only these are read unless more are wanted
_COPY = "-copy"
_AUTOMATIC_NAME = re.compile(rf"(gofish|joker)-\d{{8}}-\d{{6}}-[0-9a-f]{{8}}({_COPY})?\.json")


class Save(NamedTuple):
    path: Path
    file: str | None  # as the person named it, unless it is one of the folder's own
    content: bytes
    playing: GameInPlay
    time: float  # of its last move

    @property
    def is_a_copy(self) -> bool:
        return self.path.stem.endswith(_COPY)


class StateFolder:
    """Make it before loading any bot, which might change the working folder."""

    def __init__(self, deck_class: type[Deck]) -> None:
        usual = platformdirs.user_state_path("pycards", appauthor=False)
        self.path = Path(os.environ.get("PYCARDS_STATE_DIR") or usual).absolute()
        self.choices_path = self.path / "choices.json"
        self.deck_class = deck_class
        self._numbers_path = self.path / "numbers.txt"

    def new_path(self, game: str, is_a_copy: bool) -> Path:
        name = f"{game}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}"
        if is_a_copy:
            name += _COPY
        return self.path / f"{name}.json"

    def games(self) -> list[Path]:
        """The newest first."""
        dates = self._dates()
        names = sorted(dates, key=lambda name: (dates[name], name), reverse=True)
        return [self.path / name for name in names]

    def numbers(self) -> dict[Path, int]:
        """A game's number is its place in a file that only grows, so it never means another."""
        games = self.games()
        numbers = self._numbers_given()
        new = [path.name for path in games if path.name not in numbers]
        if new:
            with suppress(OSError), self._numbers_path.open("a", encoding="ascii") as file:
                file.write("".join(f"\n{name}" for name in new))
            numbers = self._numbers_given()  # as another window may have got in first
        return {path: numbers[path.name] for path in games if path.name in numbers}

    def _numbers_given(self) -> dict[str, int]:
        numbers: dict[str, int] = {}
        with suppress(OSError):
            names = self._numbers_path.read_text(encoding="ascii", errors="replace").split()
            for number, name in enumerate(names, 1):
                numbers.setdefault(name, number)
        return numbers

    def numbered(self, number: int) -> Path:
        for path, its_number in self.numbers().items():
            if its_number == number:
                return path
        raise PycardsError(f"there is no game {number}: `pycards resume --list` gives the numbers")

    def path_of(self, wanted: str) -> Path:
        """Of a file, or else of the game with that number."""
        if re.fullmatch("[0-9]{1,9}", wanted) and not os.path.lexists(wanted):
            return self.numbered(int(wanted))
        return Path(wanted)

    def find(self, wanted: str | None) -> Save:
        """From its file, its number, or else the newest."""
        if wanted is None:
            return self._newest()
        path = self.path_of(wanted)
        is_here = os.path.realpath(path.parent) == os.path.realpath(self.path)
        if is_here and _AUTOMATIC_NAME.fullmatch(path.name):
            return self.load(self.path / path.name)
        return self.load(path.absolute(), wanted)

    def _newest(self) -> Save:
        """A deal in which nobody has moved does not hide a game that was begun."""
        not_begun = None
        for path in self.games():
            try:
                save = self.load(path)
            except PycardsError as error:
                warn(str(error))
                continue
            if save.playing.is_begun:
                return save
            not_begun = not_begun or save
        if not_begun:
            return not_begun
        raise PycardsError(f"there is no unfinished game in {self.path}")

    def game_to_continue(self) -> Save | None:
        """The newest that was begun, and that needs no bot to be loaded."""
        for save in self._recent():
            if save.playing.is_begun and save.playing.setup.level in LEVELS:
                return save
        return None

    def _recent(self) -> Iterator[Save]:
        for path in self.games()[:RECENT_GAMES]:
            with suppress(PycardsError):
                yield self.load(path)

    def load(self, path: Path, file: str | None = None) -> Save:
        try:
            content = files.read(path)
            playing = GameInPlay.from_json(content, self.deck_class)
            if playing.game.over:
                raise InvalidValueError("that game is already over")
            return Save(path, file, content, playing, path.stat().st_mtime)
        except (OSError, InvalidValueError) as error:
            raise PycardsError(f"cannot resume {file or path}: {files.cause_of(error)}") from None

    def make_newest(self, path: Path) -> None:
        """Keeps the game being played first in the list, even if the clock has been set back."""
        dates = self._dates()
        own = dates.pop(path.name, 0)
        latest = max(dates.values(), default=0)
        if latest >= own:
            just_after = latest + 10**6
            os.utime(path, ns=(just_after, just_after))

    def _dates(self) -> dict[str, int]:
        dates = {}
        for path in self.path.glob("*.json"):
            with suppress(FileNotFoundError):  # another game has just ended
                if _AUTOMATIC_NAME.fullmatch(path.name):
                    dates[path.name] = path.stat().st_mtime_ns
        return dates
