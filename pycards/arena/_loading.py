"""Finds bots and other functions by name."""

import importlib
import io
import os
import sys
import threading
from collections.abc import Callable, Sequence
from functools import partial, reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from .._checks import brief, wrong_type
from .._errors import InvalidValueError
from ..bots import Bot
from ..bots._internal import LEVELS, is_built_in
from ..games._internal import MAX_PLAYERS, MIN_PLAYERS
from ._files import files_in
from ._watchdog import HOW_TO_LIFT_THE_LIMIT, TooSlow, Watchdog

MUST_BE_IMPORTABLE = "a bot must be importable: define it at the top level of a module's file"
LOAD_TIMEOUT = 60  # seconds, at least, since a model may be slow to load

_FORMS = "module:function or file.py:function"


def checked_bots(bots: Sequence[Bot | str]) -> tuple[Bot | str, ...]:
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise wrong_type("bots", "a list of bots", bots)
    if not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
        raise InvalidValueError(f"Go Fish takes two to six bots, not {len(bots)}")
    return tuple(bots)


def working_folder() -> str:
    """Take it before loading several files, as one of them may call ``os.chdir``."""
    try:
        return os.getcwd()
    except FileNotFoundError:  # it was deleted, which matters only to a relative path
        return os.curdir


def load_bot(bot: Bot | str, move_timeout: float | None = None, folder: str = os.curdir) -> Bot:
    """A bot from itself, its level, ``module:function`` or ``file.py:function``."""
    if not isinstance(bot, str):
        if not callable(bot):
            raise wrong_type("a bot", "a function or its name", bot)
        return bot
    if bot.lower() in LEVELS:
        return LEVELS[bot.lower()]
    if not _names_a_function(bot):
        raise InvalidValueError(f"{brief(bot)} is not a bot: use {', '.join(LEVELS)}, {_FORMS}")
    seconds = move_timeout and max(move_timeout, LOAD_TIMEOUT)
    return load_function(bot, "bot", seconds, folder)


def load_function(
    name: str, what: str, seconds: float | None = None, folder: str = os.curdir
) -> Callable[..., Any]:
    """The function that ``module:function`` or ``file.py:function`` names.

    ``what`` is the noun for messages. A relative path starts from ``folder``.
    """
    if not _names_a_function(name):
        raise InvalidValueError(f"{brief(name)} is not a {what}: use {_FORMS}")
    place, _, function = name.rpartition(":")
    failure = f"cannot load the {what} {name[:300]!r}"
    try:
        if _is_file(place):
            found = _from_file(_resolved(place, folder), function, seconds)
        else:
            found = _from_module(place, function, seconds)
    except TooSlow:
        cause = f"it was still loading after {seconds:g} seconds"
        raise InvalidValueError(f"{failure}: {cause}. {HOW_TO_LIFT_THE_LIMIT}") from None
    except (Exception, SystemExit) as error:
        raise InvalidValueError(f"{failure}: {type(error).__name__}: {error}") from error
    if not callable(found):
        raise InvalidValueError(f"{brief(name)} is not a function, so it cannot be a {what}")
    return found


def _names_a_function(name: str) -> bool:
    place, _, function = name.rpartition(":")
    is_module = all(part.isidentifier() for part in place.split("."))
    return bool(function) and (is_module or _is_file(place))


def _is_file(place: str) -> bool:
    return place.lower().endswith(".py")


def _resolved(place: str, folder: str) -> Path:
    if not os.path.isdir(folder):  # a worker may be on another machine
        folder = os.curdir
    file = Path(folder, Path(place).expanduser()).resolve()
    if not file.is_file():
        raise FileNotFoundError(f"there is no Python file {file}")
    return file


def _from_file(file: Path, function: str, seconds: float | None) -> object:
    files = files_in(file.parent)
    module = files.current_module(file) or _unattended(partial(files.run, file), seconds)
    found: object = reduce(getattr, function.split("."), module)
    if is_built_in(found) or not callable(found):
        return found
    return files.folder.bind(found)


def _from_module(name: str, function: str, seconds: float | None) -> object:
    module = _unattended(partial(importlib.import_module, name), seconds)
    return reduce(getattr, function.split("."), module)


def _unattended(load: Callable[[], ModuleType], seconds: float | None) -> ModuleType:
    """With a time limit, nobody is there to answer ``input()`` either."""
    watchdog = Watchdog(seconds, is_timing=True)
    stdin = sys.stdin
    if seconds is None or threading.current_thread() is not threading.main_thread():
        return watchdog.run(load)
    try:
        sys.stdin = _NoInput()
        return watchdog.run(load)
    finally:
        sys.stdin = stdin


class _NoInput(io.StringIO):
    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        raise EOFError("it asks for input as it loads")
