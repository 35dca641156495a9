"""Runs a user's Python file, which may import the helper modules beside it.

These are ordinary imports: the folder goes at the end of ``sys.path``, and its helpers stay in
``sys.modules``. But Python keeps one module of a name, and two folders may each have a
``helper.py``. Folders that clash so are put in front, one at a time, while their code runs.
"""

import importlib.util
import os
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

_NEVER_HELPERS = {"__main__", "pycards", *sys.builtin_module_names}
_LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
_COARSEST_FILE_TIME = 2  # seconds

_lock = threading.RLock()  # for changes to sys.path and sys.modules
_folders: dict[Path, "Folder"] = {}


def folder_at(path: Path) -> "Folder":
    """The folder as it is now. The path must be resolved."""
    with _lock:
        if path not in _folders:
            _folders[path] = Folder(path)
        _folders[path].refresh()
        return _folders[path]


class Folder:
    def __init__(self, path: Path) -> None:
        self._path = str(path)
        self._files: dict[Path, tuple[bytes, ModuleType]] = {}  # each with the source that was run
        self._names: set[str] = set()  # of the modules in it
        self._search_path: list[str] = []  # sys.path, when they were listed
        self._shadowed: set[str] = set()  # the names that an import would find elsewhere
        self._set_aside: dict[str, ModuleType] = {}  # its own modules of those names
        self._clashes = False
        self._is_in_front = False
        self._programs_own = set(sys.modules)  # which are never forgotten
        self._helper_sources: dict[Path, bytes] = {}
        self._last_refreshed = time.time()

    def bind(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """The same function, whose imports always find this folder's helpers."""

        def call(*arguments: object) -> Any:
            if self._clashes:
                return self._call_in_front(function, arguments)
            return function(*arguments)

        return call

    def current_module(self, file: Path) -> ModuleType | None:
        """What ``run`` gave, unless the file or a helper has been edited since."""
        source, module = self._files.get(file, (None, None))
        return module if source == file.read_bytes() else None

    def run(self, file: Path) -> ModuleType:
        """Runs a file as a module, under a name that no other file has."""
        digest = sha256(bytes(file)).hexdigest()[:8]
        name = f"{file.stem.replace('.', '_')}_{digest}"
        spec = ModuleSpec(name, SourceFileLoader(name, str(file)), origin=str(file))
        spec.has_location = True
        module = importlib.util.module_from_spec(spec)
        sys.modules[name] = module
        source = file.read_bytes()  # not its bytecode, which may miss an edit within the second
        self.bind(exec)(compile(source, file, "exec", dont_inherit=True), vars(module))
        self._files[file] = source, module
        for helper in self._helper_files():
            self._helper_sources.setdefault(helper, helper.read_bytes())
        return module

    def refresh(self) -> None:
        if self._path not in sys.path:
            sys.path.append(self._path)
        self._find_clashes()
        self._forget_if_edited()

    # Clashes

    def _find_clashes(self) -> None:
        names = {entry.partition(".")[0] for entry in os.listdir(self._path)}
        unchecked = names - self._names if sys.path == self._search_path else names
        self._names = names
        self._search_path = sys.path.copy()
        if not unchecked:
            return
        sys.path_importer_cache.pop(self._path, None)  # which may not know of a new file
        self._shadowed.update(filter(self._is_shadowed, unchecked))
        contested = set().union(*[folder._shadowed for folder in _folders.values()])
        for folder in _folders.values():
            folder._clashes = not contested.isdisjoint(folder._names)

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
        with _lock:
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

    # Edits

    def _forget_if_edited(self) -> None:
        """Any module here may hold parts of an edited helper, so all are to be run again."""
        edited = list(filter(self._was_edited, self._helper_files()))
        self._last_refreshed = time.time()
        if not edited:
            return
        for file in edited:
            with suppress(OSError):
                os.remove(importlib.util.cache_from_source(file))
        _take_modules(self._helpers_in_place())
        self._set_aside.clear()
        self._helper_sources.clear()
        self._files.clear()

    def _was_edited(self, file: Path) -> bool:
        try:
            source = file.read_bytes()
            if file in self._helper_sources:
                return source != self._helper_sources[file]
            self._helper_sources[file] = source  # it was first imported during some move
            return file.stat().st_mtime > self._last_refreshed - _COARSEST_FILE_TIME
        except OSError:
            return True

    def _helpers_in_place(self) -> list[str]:
        imported = (self._names & sys.modules.keys()) - self._programs_own
        return [name for name in imported if self._holds(_usual_spec(name))]

    def _helper_files(self) -> list[Path]:
        helpers = [*_modules_named(self._helpers_in_place()).values(), *self._set_aside.values()]
        files = [getattr(helper, "__file__", None) or "" for helper in helpers]
        return [Path(file) for file in files if file.endswith(".py")]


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


def _modules_named(names: Iterable[str]) -> dict[str, ModuleType]:
    """Those of these modules that have been imported, and any within them."""
    found = {name: sys.modules[name] for name in names if name in sys.modules}
    for package, module in list(found.items()):
        if hasattr(module, "__path__"):
            prefix = f"{package}."
            found |= {
                name: each for name, each in sys.modules.copy().items() if name.startswith(prefix)
            }
    return found


def _take_modules(names: Iterable[str]) -> dict[str, ModuleType]:
    taken = _modules_named(names)
    for name in taken:
        del sys.modules[name]
    return taken
