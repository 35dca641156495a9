"""Runs users' files as each would run alone: afresh, with its own ``sys.path`` and helpers."""

import importlib.util
import os
import sys
import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

imports_lock = threading.RLock()  # a process has one sys.path, so its threads take turns

NEVER_HELPERS = {"__main__", "__mp_main__", "pycards", *sys.builtin_module_names}

_PYTHONS_OWN = str(Path(os.__file__).parents[1])  # which on Windows has both Lib and DLLs


@dataclass
class _Imports:
    """What one file, or the program itself, does not share."""

    path: list[str]
    modules: dict[str, ModuleType]


class Files:
    """The files of one run, given the places of all its bots. Use them within ``run``."""

    def __init__(self, places: Iterable[str], working_folder: str) -> None:
        def resolved(path: str) -> str:
            return os.path.realpath(os.path.join(working_folder, os.path.expanduser(path)))

        self._paths = {place: resolved(place) for place in places}
        folders = {os.path.dirname(f) for f in self._paths.values() if not _is_installed(f)}
        entries = {entry: resolved(entry) for entry in sys.path}
        self._inherited = [entry for entry in entries if entries[entry] not in folders]
        self._last_resort = [entry for entry in self._inherited if entries[entry] == working_folder]
        self._program = self._in_place = _Imports(sys.path, {})
        self._nobody = _Imports([], {})
        self._loaded: dict[str, tuple[ModuleType, _Imports]] = {}
        self._shared = dict.fromkeys(NEVER_HELPERS, True)  # by package
        self._module_count = 0  # in sys.modules, after the last switch

    def run(self, work: Callable[..., Any], *arguments: object) -> Any:
        """Afterwards the program has its own imports back."""
        with imports_lock:
            try:
                try:
                    # A bot may start a run of its own, whose hook must come first.
                    index = [f is PathFinder or type(f) is Files for f in sys.meta_path].index(True)
                    sys.meta_path = [*sys.meta_path[:index], self, *sys.meta_path[index:]]
                    return work(*arguments)
                finally:
                    self._leave()
            finally:
                self._leave()  # again, in case Ctrl-C broke into the first

    def load(self, place: str) -> ModuleType:
        """Runs a file once, as a module whose name no other file has."""
        file = self._paths[place]
        if not os.path.isfile(file):
            raise FileNotFoundError(f"there is no Python file {file}")
        if file not in self._loaded:
            importlib.invalidate_caches()  # which may not know of a new helper
            folder = os.path.dirname(file)
            self._shared |= dict.fromkeys(_helpers_in(folder), False)  # even with a library's name
            self._module_count = 0
            digest = sha256(os.fsencode(file)).hexdigest()[:8]
            name = f"{Path(file).stem.replace('.', '_')}_{digest}"
            spec: Any = importlib.util.spec_from_loader(name, _SourceOnly(name, file))
            module = importlib.util.module_from_spec(spec)
            self._loaded[file] = module, _Imports([folder, *self._inherited], {name: module})
            self.bind(spec.loader.exec_module, place)(module)
        return self._loaded[file][0]

    def bind(self, function: Callable[..., Any], place: str | None) -> Callable[..., Any]:
        """With that file's imports, or the program's. For speed, they stay until others are due."""
        imports = self._loaded[self._paths[place]][1] if place else self._program

        def call(*arguments: object) -> Any:
            if self._in_place is not imports:
                self._switch_to(imports)
            return function(*arguments)

        return call

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        """Python's hook for imports. The program's folders may hold another version of a helper.

        So a file's own folders come first, and the working folder is only a last resort.
        """
        if self._in_place is self._program:
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or self._is_shared(name, spec):
            return spec
        folders = sorted(sys.path, key=self._inherited.__contains__)
        folders = [entry for entry in folders if entry not in self._last_resort]
        spec = PathFinder.find_spec(name, path or folders) or spec
        if type(spec.loader) is SourceFileLoader:
            spec.loader = _SourceOnly(name, spec.loader.path)
        return spec

    def _leave(self) -> None:
        if self._in_place is not self._program:
            self._switch_to(self._program)
        sys.meta_path = [finder for finder in sys.meta_path if finder is not self]

    def _switch_to(self, imports: _Imports) -> None:
        leaving = self._in_place
        leaving.path = sys.path
        if len(sys.modules) != self._module_count:
            present = sys.modules.copy()
            leaving.modules = {name: present[name] for name in present if not self._is_shared(name)}

        self._module_count = 0  # if Ctrl-C strikes now, what is left in place belongs to nobody
        self._in_place = self._nobody
        for name, module in leaving.modules.items():
            leaving.modules[name] = sys.modules.pop(name, module)
        sys.modules.update(imports.modules)
        sys.path = imports.path
        self._in_place = imports
        self._module_count = len(sys.modules)

    def _is_shared(self, name: str, spec: ModuleSpec | None = None) -> bool:
        """A whole package is shared or is not, as is settled when it is first seen."""
        package = name.partition(".")[0]
        if package not in self._shared:
            module = sys.modules.get(package) or sys.modules.get(name)
            self._shared[package] = _is_library(package, getattr(module, "__spec__", spec))
        return self._shared[package]


def _is_library(name: str, spec: ModuleSpec | None) -> bool:
    """Whether it came with Python or was installed. Any other file may have been edited."""
    if spec is None or not (spec.has_location or spec.submodule_search_locations):
        return True
    location, *_ = spec.submodule_search_locations or [str(spec.origin)]
    if name in sys.stdlib_module_names and location.startswith(_PYTHONS_OWN):
        return True
    return _is_installed(location) or _is_pips_target(os.path.dirname(location))


def _is_installed(location: str) -> bool:
    return "site-packages" in location or "dist-packages" in location


@cache
def _is_pips_target(folder: str) -> bool:
    return any(Path(folder).glob("*.dist-info"))


def _helpers_in(folder: str) -> set[str]:
    names = {
        entry.removesuffix(".py")
        for entry in os.listdir(folder)
        if entry.endswith(".py") or os.path.isfile(os.path.join(folder, entry, "__init__.py"))
    }
    return names - NEVER_HELPERS - sys.stdlib_module_names


class _SourceOnly(SourceFileLoader):
    """Bytecode can miss an edit that keeps the length, and comes within a second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)
