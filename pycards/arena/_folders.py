"""Lets a user's file import the helper modules beside it.

These are ordinary imports: the folder goes at the end of ``sys.path``, and its helpers stay in
``sys.modules``. But Python keeps one module of a name, and two folders may each have a
``helper.py``. Folders that clash so are put in front, one at a time, while their code runs.
"""

import importlib.util
import os
import sys
import threading
from collections.abc import Callable, Iterable
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

_NEVER_HELPERS = {"__main__", "pycards", *sys.builtin_module_names}
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}

lock = threading.RLock()  # for changes to sys.path and sys.modules
_contested: set[str] = set()  # the names that are shadowed in any folder
_folders: list["Folder"] = []


class Folder:
    """The path must be resolved. A name is shadowed if an import would find it elsewhere."""

    def __init__(self, path: Path) -> None:
        self._path = str(path)
        self._names: set[str] = set()  # of the modules in it
        self._search_path: list[str] = []  # sys.path, when they were listed
        self._shadowed: set[str] = set()
        self._set_aside: dict[str, ModuleType] = {}  # its own modules of those names
        self._programs_own = set(sys.modules)  # which are no bot's helpers
        self._clashes = False
        self._is_in_front = False
        _folders.append(self)

    def bind(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The same function, whose imports always find this folder's helpers."""

        def call(*arguments: object) -> Any:
            if self._clashes:
                return self._call_in_front(function, arguments)
            return function(*arguments)

        return call

    def make_importable(self) -> None:
        """Puts it on the path, and looks for clashes. Hold the lock."""
        if self._path not in sys.path:
            sys.path.append(self._path)
        names = {entry.partition(".")[0] for entry in os.listdir(self._path)}
        checked = self._names - _contested if sys.path == self._search_path else set()
        if names != self._names:
            sys.path_importer_cache.pop(self._path, None)  # which may not know of a new file
        self._names = names
        self._search_path = sys.path.copy()
        self._shadowed.update(filter(self._is_shadowed, names - checked))
        _contested.update(self._shadowed)
        for folder in _folders:
            folder._clashes = not _contested.isdisjoint(folder._names)

    def helpers(self) -> list[ModuleType]:
        """The modules that have been imported from here."""
        names = self._helpers_in_place()
        names += [inner for name in names for inner in _modules_within(name)]
        return [*[sys.modules[name] for name in names], *self._set_aside.values()]

    def forget_helpers(self) -> None:
        """The next import of each will run it again. Hold the lock."""
        _take_modules(self._helpers_in_place())
        self._set_aside.clear()

    def _helpers_in_place(self) -> list[str]:
        imported = (self._names & sys.modules.keys()) - self._programs_own
        return [name for name in imported if self._holds(_usual_spec(name))]

    def _is_shadowed(self, name: str) -> bool:
        if not name.isidentifier() or _is_library_in_use(name):
            return False
        own = PathFinder.find_spec(name, [self._path])
        usual = _usual_spec(name)
        if own is None or usual is None or self._holds(usual):
            return False
        if own.origin:
            return True
        # A package needs no __init__.py, but then it gives way to any module that has a file.
        return not usual.origin and any(Path(self._path, name).glob("*.py"))

    def _holds(self, spec: ModuleSpec | None) -> bool:
        """Whether a top-level module comes from here."""
        if spec is None:
            return False
        place, *_ = spec.submodule_search_locations or [spec.origin or ""]
        return os.path.realpath(os.path.dirname(place)) == self._path

    def _call_in_front(self, function: Callable[..., Any], arguments: tuple[object, ...]) -> Any:
        with lock:
            if self._is_in_front:
                return function(*arguments)
            displaced = _take_modules(self._shadowed)
            try:
                self._is_in_front = True
                sys.modules.update(self._set_aside)
                sys.path.insert(0, self._path)
                return function(*arguments)
            finally:
                self._is_in_front = False
                sys.path.remove(self._path)
                self._set_aside = _take_modules(self._shadowed)
                sys.modules.update(displaced)


def _is_library_in_use(name: str) -> bool:
    """As beside a script, a file named random.py does not replace such a one."""
    if name not in sys.modules:
        return name in _NEVER_HELPERS
    file = getattr(sys.modules[name], "__file__", None) or ""
    is_installed = not _LIBRARY_FOLDERS.isdisjoint(Path(file).parts)
    return is_installed or name in sys.stdlib_module_names or name in _NEVER_HELPERS


def _usual_spec(name: str) -> ModuleSpec | None:
    """What an ordinary ``import`` would give."""
    if name in sys.modules:
        return getattr(sys.modules[name], "__spec__", None)
    return importlib.util.find_spec(name)


def _modules_within(package: str) -> tuple[str, ...]:
    if "__path__" not in getattr(sys.modules[package], "__dict__", ()):
        return ()
    return _starting_with(f"{package}.", tuple(sys.modules))


@lru_cache(maxsize=32)  # a bot whose package clashes needs this twice a move
def _starting_with(prefix: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in names if name.startswith(prefix))


def _take_modules(names: Iterable[str]) -> dict[str, ModuleType]:
    """Takes these modules, and any within them, out of ``sys.modules``."""
    taken = {}
    for name in names:
        if name in sys.modules:
            for inner in _modules_within(name):
                taken[inner] = sys.modules.pop(inner)
            taken[name] = sys.modules.pop(name)
    return taken
