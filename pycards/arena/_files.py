"""Runs a user's Python file, which may import the helper modules beside it.

Two folders may each have a ``helper.py``, but Python keeps one module of a name. So a folder's
helpers stand in ``sys.modules`` only while one of its files is importing.
"""

import builtins
import importlib.util
import os
import pkgutil
import sys
import threading
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

_lock = threading.RLock()  # or another thread could find a module half run
_came_from: dict[str, str] = {}  # each folder that a loading file moved to, and the user's before

_NEVER_HELPERS = {"__main__", "pycards"}
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}


def users_folder() -> str:
    """Where relative paths start: the working folder, unless a file moved there as it loaded."""
    try:
        here = os.getcwd()
    except FileNotFoundError:  # it was deleted, which matters only to a relative path
        return os.curdir
    return _came_from.get(here, here)


@contextmanager
def noting_any_move() -> Iterator[None]:
    """Goes round a user's module as it loads, which may call ``os.chdir``."""
    before = users_folder()
    try:
        yield
    finally:
        if users_folder() != before:
            _came_from[os.getcwd()] = before


def run_file(path: Path) -> ModuleType:
    """Imports a file once, under a name that no other file has. The path must be resolved."""
    digest = sha256(bytes(path)).hexdigest()[:8]
    name = f"{path.stem.replace('.', '_')}_{digest}"
    with _lock:
        if name in sys.modules:
            return sys.modules[name]
        folder = _folder_at(path.parent)
        loader = _Loader(name, str(path), folder)
        spec = importlib.util.spec_from_file_location(name, path, loader=loader)
        if spec is None or not path.is_file():
            raise FileNotFoundError(f"there is no Python file {path}")
        module = importlib.util.module_from_spec(spec)
        sys.modules[name] = module
        try:
            with folder.in_front():
                loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
        return module


class _Folder:
    """The helpers of one folder. Its modules import through ``builtins``, even in a function."""

    def __init__(self, path: Path) -> None:
        self.builtins = vars(builtins) | {"__import__": self._import}
        self._path = path
        self._helper_names: set[str] = set()
        self._kept_aside: dict[str, ModuleType] = {}
        self._imported: dict[tuple[object, ...], ModuleType] = {}

    @contextmanager
    def in_front(self) -> Iterator[None]:
        """Within this, importing a helper's name gives this folder's module."""
        with _lock:
            if self in sys.meta_path:
                yield
                return
            self._helper_names = set(filter(self._may_be_a_helper, self._module_names()))
            private = set(filter(self._is_private, self._helper_names))
            displaced = _take_modules(private)
            sys.modules.update(self._kept_aside)
            sys.path.insert(0, str(self._path))
            sys.meta_path.insert(0, self)
            try:
                yield
            finally:
                sys.meta_path.remove(self)
                sys.path.remove(str(self._path))
                self._kept_aside = _take_modules(private)
                sys.modules.update(displaced)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        """As a finder in ``sys.meta_path``, this gives the helpers our loader."""
        if _top_level(name) not in self._helper_names:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.origin, self)
        return spec

    def _import(
        self,
        name: str,
        globals: dict[str, Any] | None = None,
        locals: dict[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        package = globals.get("__package__") if level and globals else None
        is_statement = fromlist is None or len(fromlist) > 0  # other callers read sys.modules
        if not is_statement or _top_level(package or name) not in self._helper_names:
            return builtins.__import__(name, globals, locals, fromlist, level)
        statement = name, package, level, tuple(fromlist or ())
        if statement not in self._imported:  # a bot may import at every move
            with self.in_front():
                module = builtins.__import__(name, globals, locals, fromlist, level)
            self._imported[statement] = module
        return self._imported[statement]

    def _module_names(self) -> Iterator[str]:
        for module in pkgutil.iter_modules([str(self._path)]):
            yield module.name
        # A package needs no __init__.py, but then it gives way to any other module of its name.
        for name in {file.parent.name for file in self._path.glob("*/*.py")}:
            if name.isidentifier() and not getattr(_usual_spec(name), "origin", None):
                yield name

    def _may_be_a_helper(self, name: str) -> bool:
        """As for a script, a file named random.py does not replace a library that is in use."""
        if name in _NEVER_HELPERS or not name.isidentifier() or name in sys.builtin_module_names:
            return False
        if name in self._kept_aside or name not in sys.modules:
            return True
        file = getattr(sys.modules[name], "__file__", None) or ""
        is_installed = not _LIBRARY_FOLDERS.isdisjoint(Path(file).parts)
        return not is_installed and name not in sys.stdlib_module_names

    def _is_private(self, name: str) -> bool:
        """A helper that the program itself would import from here is shared with the program."""
        spec = _usual_spec(name)
        if spec is None or name in self._kept_aside:
            return True
        places = list(spec.submodule_search_locations or [spec.origin or ""])
        return Path(places[0]).parent.resolve() != self._path


_folder_at = cache(_Folder)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, folder: _Folder) -> None:
        super().__init__(name, path)
        self._folder = folder

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = self._folder.builtins
        super().exec_module(module)


def _top_level(name: str) -> str:
    return name.partition(".")[0]


def _usual_spec(name: str) -> ModuleSpec | None:
    """What an ordinary ``import`` would give."""
    if name in sys.modules:
        return getattr(sys.modules[name], "__spec__", None)
    return importlib.util.find_spec(name)


def _take_modules(names: Collection[str]) -> dict[str, ModuleType]:
    """Takes these modules, and any within them, out of ``sys.modules``."""
    found = [name for name in list(sys.modules) if _top_level(name) in names]
    return {name: sys.modules.pop(name) for name in found}
