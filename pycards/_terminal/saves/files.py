"""Reads, replaces and deletes files, so that each is always whole and no write is lost."""

import errno
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from ..._stored.json_text import LARGEST_JSON

Value = TypeVar("Value")

_DRAFT_PREFIX = ".pycards-"
_DRAFT_SUFFIX = ".tmp"
_DRAFT_LIFE = 60  # seconds, after which its writer must have been killed
_LOCK = ".pycards-checking.tmp"
_LOCK_WAITS = (0.01,) * 200  # seconds, after which its holder must have been killed
# On Windows, a virus scanner or a backup that has a file open briefly locks it.
_WAITS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4) if sys.platform == "win32" else ()


class TakenOver(OSError):
    """The file no longer holds what this program left in it."""


def read(path: Path) -> bytes:
    if path.exists() and not path.is_file():  # a pipe could keep us waiting for ever
        raise OSError(errno.EINVAL, "it is not an ordinary file")
    with path.open("rb") as file:
        return file.read(LARGEST_JSON + 1)


def holds(path: Path, content: bytes | None) -> bool:
    """Whether the file has this content, or is not there."""
    try:
        return _patiently(lambda: read(path)) == content
    except FileNotFoundError:
        return True


def replace(path: Path, old: bytes | None, new: bytes) -> None:
    """Keeps the file's permissions and any link to it. It must still hold ``old``."""
    path = Path(os.path.realpath(path))
    descriptor, draft = tempfile.mkstemp(_DRAFT_SUFFIX, _DRAFT_PREFIX, path.parent)
    try:
        with open(descriptor, "wb") as file:
            file.write(new)
            file.flush()
            os.fsync(descriptor)
        with suppress(OSError):  # it is new, or its file system has no permissions
            shutil.copymode(path, draft)
        with _locked(path.parent):
            if not holds(path, old):
                raise TakenOver("another program has written to it")
            _patiently(lambda: os.replace(draft, path))
    finally:
        with suppress(OSError):
            os.unlink(draft)


def delete(path: Path) -> None:
    _patiently(lambda: path.unlink(missing_ok=True))


def delete_if_it_holds(path: Path, content: bytes | None) -> None:
    with _locked(path.parent):
        if holds(path, content):
            delete(path)


def delete_old_drafts(beside: Path) -> None:
    pattern = f"{_DRAFT_PREFIX}????????{_DRAFT_SUFFIX}"
    for draft in Path(os.path.realpath(beside)).parent.glob(pattern):
        with suppress(OSError):
            if abs(time.time() - draft.stat().st_mtime) > _DRAFT_LIFE:
                draft.unlink()


def cause_of(error: Exception) -> str:
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keeps other windows from writing between the check of a file and its change."""
    lock = folder / _LOCK
    for seconds in _LOCK_WAITS:
        try:
            lock.touch(exist_ok=False)
            break
        except (FileExistsError, PermissionError):  # Windows gives that while it is being deleted
            time.sleep(seconds)
    try:
        yield
    finally:
        with suppress(OSError):
            lock.unlink()


def _patiently(action: Callable[[], Value]) -> Value:
    for seconds in _WAITS:
        with suppress(PermissionError):
            return action()
        time.sleep(seconds)
    return action()
