"""Runs a user's Python file once, and again when it or a helper has been edited."""

import importlib.util
import os
import sys
import time
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.machinery import ModuleSpec, SourceFileLoader
from pathlib import Path
from types import ModuleType

from ._folders import Folder, lock

_COARSEST_FILE_TIME = 2  # seconds


def files_in(path: Path) -> "Files":
    """A folder's files as they are now. The path must be resolved."""
    with lock:
        files = _files_in(path)
        files.folder.make_importable()
        files.forget_if_a_helper_was_edited()
        return files


class Files:
    def __init__(self, path: Path) -> None:
        self.folder = Folder(path)
        self._modules: dict[Path, tuple[bytes, ModuleType]] = {}  # each with the source that ran
        self._helper_sources: dict[Path, bytes] = {}
        self._last_checked = time.time()

    def current_module(self, file: Path) -> ModuleType | None:
        """What ``run`` gave, unless the file or a helper has been edited since."""
        source, module = self._modules.get(file, (None, None))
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
        self.folder.bind(exec)(compile(source, file, "exec", dont_inherit=True), vars(module))
        self._modules[file] = source, module
        for helper in self._helper_files():
            self._helper_sources.setdefault(helper, helper.read_bytes())
        return module

    def forget_if_a_helper_was_edited(self) -> None:
        """Any module here may hold parts of that helper, so all are to be run again."""
        edited = list(filter(self._was_edited, self._helper_files()))
        self._last_checked = time.time()
        if not edited:
            return
        for file in edited:
            with suppress(OSError):
                os.remove(importlib.util.cache_from_source(file))
        self.folder.forget_helpers()
        self._helper_sources.clear()
        self._modules.clear()

    def _was_edited(self, file: Path) -> bool:
        try:
            source = file.read_bytes()
            if file in self._helper_sources:
                return source != self._helper_sources[file]
            self._helper_sources[file] = source  # it was first imported during some move
            return file.stat().st_mtime > self._last_checked - _COARSEST_FILE_TIME
        except OSError:
            return True

    def _helper_files(self) -> list[Path]:
        files = [getattr(helper, "__file__", None) or "" for helper in self.folder.helpers()]
        return [Path(file) for file in files if file.endswith(".py")]


_files_in = cache(Files)
