"""The folder in which games on a terminal save themselves, and finding a game to resume."""

import os
import re
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ..._deck import Deck
from ..._errors import InvalidValueError, PycardsError
from ...bots._internal import LEVELS
from ..console import warn
from ..history import move_places
from ..wording import counted, listed
from . import files
from .content import GameInPlay

_GAMES_KEPT = 20
_AUTOMATIC_NAME = r"(gofish|joker)-\d{8}-\d{6}-[0-9a-f]{8}\.json"


class Save(NamedTuple):
    path: Path
    content: bytes
    playing: GameInPlay


def location() -> Path:
    chosen = os.environ.get("PYCARDS_STATE_DIR")
    return Path(chosen) if chosen else platformdirs.user_state_path("pycards", appauthor=False)


def new_path(game: str) -> Path:
    location().mkdir(parents=True, exist_ok=True)
    return location() / f"{game}-{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(4)}.json"


def is_automatic(path: Path) -> bool:
    is_in_folder = os.path.realpath(path.parent) == os.path.realpath(location())
    return is_in_folder and bool(re.fullmatch(_AUTOMATIC_NAME, path.name))


def find_save(wanted: str | None, deck_class: type[Deck]) -> Save:
    """From its file, its number in the list, or else the first in the list."""
    if wanted is not None:
        is_a_number = re.fullmatch("[0-9]{1,4}", wanted)
        if os.path.lexists(wanted) or not is_a_number:
            return _load(Path(wanted), deck_class)
    saves = _unfinished(deck_class, warn)
    if not saves:
        raise PycardsError(f"there is no unfinished game in {location()}")
    number = int(wanted or 1)
    if not 1 <= number <= len(saves):
        raise PycardsError(
            f"cannot resume {wanted}: there is no such file, and `pycards resume --list` has "
            f"{counted(len(saves), 'game')}"
        )
    return saves[number - 1]


def game_to_continue(deck_class: type[Deck]) -> Save | None:
    """The newest that was begun, and that needs no bot to be loaded."""
    for save in _newest_first(deck_class):
        if save.playing.is_begun and save.playing.setup.level in LEVELS:
            return save
    return None


def list_saves(deck_class: type[Deck]) -> None:
    saves = _unfinished(deck_class, warn)
    for number, (path, _, playing) in enumerate(saves, 1):
        view = playing.game.view(0)
        moves = counted(len(move_places(view.history)), "move")
        cards = counted(view.pile_size + sum(view.hand_sizes), "card")
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        print(
            f"{number}. {playing.setup.title}: {listed(playing.setup.seat_names)}. "
            f"{moves}, {cards} left. Saved {when}."
        )
    print("To go on with one: pycards resume NUMBER" if saves else "There is no unfinished game.")


def make_newest(path: Path) -> None:
    """Keeps the game being played first in the list, even if the clock has been set back."""
    dates = _dates()
    own = dates.pop(path, 0)
    latest = max(dates.values(), default=0)
    if latest >= own:
        just_after = latest + 10**6
        os.utime(path, ns=(just_after, just_after))


def prune(in_use: Path) -> None:
    """Deletes the oldest games. A file that cannot be resumed is left for its owner to look at."""
    if len(_dates()) > _GAMES_KEPT:
        others = [save.path for save in _unfinished(Deck) if save.path != in_use]
        for path in others[_GAMES_KEPT - 1 :]:
            files.delete(path)


def _unfinished(
    deck_class: type[Deck], complain: Callable[[str], None] | None = None
) -> list[Save]:
    """The newest first, but last any deal that version 1.1 saved before a person had moved."""
    saves = _newest_first(deck_class, complain)
    return sorted(saves, key=lambda save: not save.playing.is_begun)


def _newest_first(
    deck_class: type[Deck], complain: Callable[[str], None] | None = None
) -> Iterator[Save]:
    dates = _dates()
    for path in sorted(dates, key=lambda path: (dates[path], path), reverse=True):
        try:
            yield _load(path, deck_class)
        except PycardsError as error:
            if complain:
                complain(str(error))


def _dates() -> dict[Path, int]:
    dates = {}
    for path in location().glob("*.json"):
        with suppress(FileNotFoundError):  # another game has just ended
            if re.fullmatch(_AUTOMATIC_NAME, path.name):
                dates[path] = path.stat().st_mtime_ns
    return dates


def _load(path: Path, deck_class: type[Deck]) -> Save:
    try:
        content = files.read(path)
        playing = GameInPlay.from_json(content, deck_class)
        if playing.game.over:
            raise InvalidValueError("that game is already over")
    except (OSError, InvalidValueError) as error:
        raise PycardsError(f"cannot resume {path}: {files.cause_of(error)}") from None
    return Save(path, content, playing)
