"""Finds bots and other functions by name, and names bots."""

import os
import pkgutil
from collections.abc import Callable, Sequence
from functools import partial, reduce
from pathlib import Path
from types import ModuleType
from typing import Any

from .._checks import brief, wrong_type
from .._errors import InvalidValueError
from ..bots import Bot
from ..bots._internal import LEVELS
from ..games._internal import MAX_PLAYERS, MIN_PLAYERS
from ._files import noting_any_move, run_file, users_folder

MUST_BE_IMPORTABLE = "a bot must be importable: define it at the top level of a module's file"

_FORMS = "module:function or file.py:function"


def load_function(name: str, what: str, folder: str | None = None) -> Callable[..., Any]:
    """The function that ``module:function`` or ``file.py:function`` names.

    ``what`` is the noun for messages. A relative path starts from ``folder``, or else the user's.
    """
    if not _names_a_function(name):
        raise InvalidValueError(f"{brief(name)} is not a {what}: use {_FORMS}")
    place, _, function = name.rpartition(":")
    try:
        with noting_any_move():
            module = _load_module(place, folder)
        found: object = reduce(getattr, function.split("."), module)
    except (Exception, SystemExit) as error:
        message = f"cannot load the {what} {name[:300]!r}: {type(error).__name__}: {error}"
        raise InvalidValueError(message) from error
    if not callable(found):
        raise InvalidValueError(f"{brief(name)} is not a function, so it cannot be a {what}")
    return found


def load_bot(bot: Bot | str, folder: str | None = None) -> Bot:
    """A bot from itself, its level, ``module:function`` or ``file.py:function``."""
    if not isinstance(bot, str):
        if not callable(bot):
            raise wrong_type("a bot", "a function or its name", bot)
        return bot
    if bot.lower() in LEVELS:
        return LEVELS[bot.lower()]
    if not _names_a_function(bot):
        raise InvalidValueError(f"{brief(bot)} is not a bot: use {', '.join(LEVELS)}, {_FORMS}")
    return load_function(bot, "bot", folder)


def checked_bots(bots: Sequence[Bot | str]) -> tuple[Bot | str, ...]:
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise wrong_type("bots", "a list of bots", bots)
    if not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
        raise InvalidValueError(f"Go Fish takes two to six bots, not {len(bots)}")
    for bot in bots:
        load_bot(bot)  # to fail now, not in a worker
    return tuple(bots)


def _names_a_function(name: str) -> bool:
    place, _, function = name.rpartition(":")
    is_module = all(part.isidentifier() for part in place.split("."))
    return bool(function) and (is_module or _is_file(place))


def _is_file(place: str) -> bool:
    return place.lower().endswith(".py")


def _load_module(place: str, folder: str | None) -> ModuleType:
    if not _is_file(place):
        module: ModuleType = pkgutil.resolve_name(f"{place}:")
        return module
    if folder is None or not os.path.isdir(folder):  # a worker may be on another machine
        folder = users_folder()
    return run_file(Path(folder, Path(place).expanduser()).resolve())


# Names


def names_of(bots: Sequence[Bot | str]) -> tuple[str, ...]:
    """Different functions of one name are told apart by their modules, or else by numbers."""
    different = list({id(bot): bot for bot in bots}.values())
    return tuple(_name_among(bot, different) for bot in bots)


def _name_among(bot: Bot | str, bots: Sequence[Bot | str]) -> str:
    if isinstance(bot, str):
        return bot
    name = _name_of(bot)
    namesakes = [other for other in bots if _name_of(other) == name]
    in_its_module = [id(other) for other in namesakes if _module_of(other) == _module_of(bot)]
    if len(in_its_module) < len(namesakes):
        name = f"{_module_of(bot)}.{name}"
    if len(in_its_module) > 1:
        name = f"{name} #{in_its_module.index(id(bot)) + 1}"
    return name


def _module_of(bot: object) -> str | None:
    return getattr(bot, "__module__", None)


def _name_of(bot: object) -> str:
    if isinstance(bot, str):
        return bot
    if hasattr(bot, "__name__"):
        return str(bot.__name__)
    if hasattr(bot, "__wrapped__"):
        return _name_of(bot.__wrapped__)
    if isinstance(bot, partial):
        arguments = [_shown(value) for value in bot.args]
        arguments += [f"{key}={_shown(value)}" for key, value in bot.keywords.items()]
        return f"{_name_of(bot.func)}({', '.join(arguments)})"
    return type(bot).__name__


def _shown(argument: object) -> str:
    """Any other value's ``repr`` may be long, or differ from run to run."""
    if argument is None or isinstance(argument, (int, float, str)):
        return brief(argument)
    return "..."
