"""How pickles name the package's classes, so that its private files are free to move.

Python would name a class by its file. A class marked ``@pickled_by_name`` is named as users import
it, as in "pycards.games.View", and is found again by ``load``.
"""

import copyreg
import sys
from collections.abc import Sequence
from functools import cache, partial
from types import FunctionType, ModuleType
from typing import Any, TypeVar

from .._errors import InvalidValueError

Class = TypeVar("Class", bound=type)

# The names in pickles that users cannot import, and where each is today.
_PRIVATE_NAMES = {
    "pycards.Chooser": "pycards._deck.Chooser",
    "pycards._load_deck": "pycards._deck._load_deck",
    "pycards.games._load_game": "pycards.games._game._load_game",
    "pycards.envs.CVectorEnv": "pycards.envs._vector.CVectorEnv",
    "pycards.envs.Config": "pycards.envs._config.Config",
    "pycards.envs.Position": "pycards.envs._episode.TimeStep",
    "pycards.envs.PythonEpisode": "pycards.envs._episode.PythonEpisode",
    "pycards.envs.PythonVectorEnv": "pycards.envs._vector.PythonVectorEnv",
    "pycards.envs.Setup": "pycards.envs._config.Config",
    "pycards.envs.TimeStep": "pycards.envs._episode.TimeStep",
    "pycards.envs._load_episode": "pycards.envs._episode._load_episode",
    "pycards.envs._load_games": "pycards.envs._engine._load_games",
    "pycards.envs._load_opponent": "pycards.envs._config._load_opponent",
}

# Files that are gone, and what pickles look for in each. Older pickles name everything by its file,
# and so does any pickle of a class or function itself. Add a row when such a file moves.
_OLD_PATHS = {
    "pycards._sample": ["Hands"],
    "pycards.games._records": [
        *("View", "Asked", "Booked", "Dealt", "Fished"),
        *("Gave", "Missed", "Paired", "Picked"),
    ],
    "pycards.envs._episodes": ["Position", "PythonEpisode", "_load_episode"],
    "pycards.envs._setup": ["Setup"],
}


def pickled_by_name(cls: Class) -> Class:
    """The class pickles as it otherwise would, but without naming a private file."""
    copyreg.pickle(cls, _reduce)
    return cls


def _reduce(instance: Any) -> tuple[Any, ...]:
    maker, arguments, *state = instance.__reduce_ex__(2)
    call = [maker, *arguments]
    named = []
    for place, part in enumerate(call):
        if isinstance(part, (type, FunctionType)) and part.__module__.startswith("pycards."):
            call[place] = _public_name(part.__module__, part.__name__)
            named.append(place)
    return load, (call, named), *state


def load(call: Sequence[Any], named: Sequence[int]) -> Any:
    """Makes a call, in which the parts at these places are names. This must never move."""
    parts = list(call)
    for place in named:
        parts[place] = find(parts[place])
    maker, *arguments = parts
    return maker(*arguments)


@cache  # so that a pickle holds each name once
def _public_name(module: str, name: str) -> str:
    package, _, _ = module.partition("._")
    return f"{package}.{name}"


@cache
def find(public_name: str) -> Any:
    """Imports it only now, so a layer can name what a later one has."""
    module, _, name = _PRIVATE_NAMES.get(public_name, public_name).rpartition(".")
    __import__(module)
    if not hasattr(sys.modules[module], name):
        raise InvalidValueError(f"this pycards has no {public_name}: upgrade it to load the pickle")
    return getattr(sys.modules[module], name)


def _find_at_old_path(path: str, name: str) -> Any:
    if name not in _OLD_PATHS[path]:
        raise AttributeError(f"module {path!r} has no attribute {name!r}")
    return find(_public_name(path, name))


for _path in _OLD_PATHS:
    sys.modules[_path] = ModuleType(_path)
    vars(sys.modules[_path])["__getattr__"] = partial(_find_at_old_path, _path)
