"""Finds bots and other functions by name."""

import importlib
import io
import os
import sys
import threading
from collections.abc import Callable, Sequence
from functools import partial, reduce
from types import ModuleType
from typing import Any, NamedTuple

from .._checks import brief, wrong_type
from .._errors import InvalidValueError
from ..bots import Bot
from ..bots._internal import LEVELS, is_built_in
from ..games._internal import MAX_PLAYERS, MIN_PLAYERS
from ._files import NEVER_HELPERS, Files
from ._watchdog import HOW_TO_LIFT_THE_LIMIT, TooSlow, Watchdog

MUST_BE_IMPORTABLE = "a bot must be importable: define it at the top level of a module's file"
LOAD_TIMEOUT = 60  # seconds, at least, since a model may be slow to load

_FORMS = "module:function or file.py:function"


class Loaded(NamedTuple):
    """The functions of one run. Any work that calls them goes through ``run(work, *arguments)``."""

    functions: list[Callable[..., Any]]
    run: Callable[..., Any]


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
        return os.devnull


def load_bot(bot: Bot | str, move_timeout: float | None = None) -> Bot:
    """A bot that is a run of its own, and so can be called at any time."""
    (function,), run = load_bots([bot], move_timeout)
    return function if is_built_in(function) else partial(run, function)


def load_bots(
    bots: Sequence[Bot | str], move_timeout: float | None = None, folder: str = ""
) -> Loaded:
    """Each bot is a function, a level, ``module:function`` or ``file.py:function``."""
    given = [LEVELS.get(bot.lower(), bot) if isinstance(bot, str) else bot for bot in bots]
    for bot in given:
        if not isinstance(bot, str) and not callable(bot):
            raise wrong_type("a bot", "a function or its name", bot)
        if isinstance(bot, str) and not _names_a_function(bot):
            raise InvalidValueError(f"{brief(bot)} is not a bot: use {', '.join(LEVELS)}, {_FORMS}")
    return load_functions(given, "bot", move_timeout and max(move_timeout, LOAD_TIMEOUT), folder)


def load_functions(
    given: Sequence[Any], what: str, seconds: float | None = None, folder: str = ""
) -> Loaded:
    """Loads those that are names, with paths from ``folder``. ``what`` is the noun for messages."""
    has_files = any(map(names_a_file, given))
    if has_files and not os.path.isdir(folder):  # a worker may be on another machine
        folder = working_folder()
    functions = list(given)
    for index, each in enumerate(given):
        if isinstance(each, str) and not names_a_file(each):
            functions[index] = _load(each, importlib.import_module, what, seconds)
    if not has_files:
        return Loaded(functions, lambda work, *arguments: work(*arguments))

    files = Files(filter(None, map(_place_of, functions)), folder)
    for index, each in enumerate(functions):
        place = _place_of(each) if names_a_file(each) else None
        function = files.run(_load, each, files.load, what, seconds) if place else each
        functions[index] = function if is_built_in(function) else files.bind(function, place)
    return Loaded(functions, files.run)


def names_a_file(bot: object) -> bool:
    return isinstance(bot, str) and bot.rpartition(":")[0].lower().endswith(".py")


def _names_a_function(name: str) -> bool:
    place, _, function = name.rpartition(":")
    is_module = all(part.isidentifier() for part in place.split("."))
    return bool(function) and (is_module or names_a_file(name))


def _place_of(bot: object) -> str | None:
    """The file that it is in, unless that is Python's, ours or the program's script."""
    if isinstance(bot, str):
        return bot.rpartition(":")[0]
    module = str(getattr(bot, "__module__", ""))
    package = module.partition(".")[0]
    if package in NEVER_HELPERS or package in sys.stdlib_module_names:
        return None
    return getattr(sys.modules.get(module), "__file__", None)


def _load(
    name: str, load_module: Callable[[str], ModuleType], what: str, seconds: float | None
) -> Callable[..., Any]:
    if not _names_a_function(name):
        raise InvalidValueError(f"{brief(name)} is not a {what}: use {_FORMS}")
    place, _, function = name.rpartition(":")
    failure = f"cannot load the {what} {name[:300]!r}"
    try:
        module = _unattended(partial(load_module, place), seconds)
        found: object = reduce(getattr, function.split("."), module)
    except TooSlow:
        cause = f"it was still loading after {seconds:g} seconds"
        raise InvalidValueError(f"{failure}: {cause}. {HOW_TO_LIFT_THE_LIMIT}") from None
    except (Exception, SystemExit) as error:
        raise InvalidValueError(f"{failure}: {type(error).__name__}: {error}") from error
    if not callable(found):
        raise InvalidValueError(f"{brief(name)} is not a function, so it cannot be a {what}")
    return found


def _unattended(load: Callable[[], ModuleType], seconds: float | None) -> ModuleType:
    """With a time limit, nobody is there to answer ``input()`` either."""
    watchdog = Watchdog(seconds, is_timing=True)
    stdin = sys.stdin
    if seconds is None or threading.current_thread() is not threading.main_thread():
        return watchdog.run(load)
    try:
        with open(os.devnull, "rb") as nothing:
            sys.stdin = _NoInput(nothing, encoding="utf-8")
            return watchdog.run(load)
    finally:
        sys.stdin = stdin


class _NoInput(io.TextIOWrapper):
    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        raise EOFError("it asks for input as it loads")
