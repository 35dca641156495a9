"""Keeps the game being played in a file."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from ..._errors import PycardsError
from ...bots._internal import LEVELS
from ..console import as_argument, command_line, is_interactive
from . import files, folder
from .content import Sitting


class Saver:
    """A file holds one game. On a terminal, a game with no chosen file gets one of its own."""

    def __init__(self, path: Path | None, content: bytes | None = None) -> None:
        self._is_chosen = path is not None and not folder.is_automatic(path)
        self._path = path if self._is_chosen or path is None else folder.location() / path.name
        self._content = content  # as we left it: a file that holds anything else is not ours
        self._playing: Sitting | None = None
        self._is_saved = self._has_warned = False
        self._is_on_a_terminal = is_interactive()  # asked now, as the table redirects stdout

    @staticmethod
    def for_new_games(file: str | None) -> Saver:
        if file is not None and os.path.lexists(file or "."):
            raise PycardsError(
                f"cannot save to {file}: it already exists. Choose another name, or go on with "
                f"`{command_line('resume', as_argument(file))}`"
            )
        return Saver(None if file is None else Path(file))

    def save(self, sitting: Sitting) -> str | None:
        """Returns a warning the first time that it fails."""
        self._playing, warning = sitting, None
        try:
            if self._is_chosen and self._path:
                self._write(self._path, sitting)
            elif self._path or (self._is_on_a_terminal and sitting.is_begun):
                self._save_automatically(sitting)
        except OSError as error:
            self._is_saved = False
            if not self._has_warned:
                self._has_warned, place = True, self._path or folder.location()
                warning = f"cannot save to {place}: {files.cause_of(error)}. Play goes on, unsaved."
        if sitting.game.over:
            self._path = self._content = self._playing = None
            self._is_chosen = self._is_saved = False
        return warning

    def leave(self) -> str | None:
        """Tries again if the last save failed, and returns how to resume the game, if one can."""
        if self._playing and not self._is_saved:
            self.save(self._playing)
        if not (self._playing and self._is_saved):
            return None
        file, level = [as_argument(self._path)] * self._is_chosen, self._playing.setup.level
        command = command_line("resume", *file, *["--level", level] * (level not in LEVELS))
        return f"The game is saved. To go on with it: {command}"

    def _save_automatically(self, sitting: Sitting) -> None:
        if self._path and not files.holds(self._path, self._content):
            self._path = None  # it was resumed twice, and is now two games
        if sitting.game.over:
            if self._path:
                files.delete(self._path)
            return
        is_new, path = self._path is None, self._path or folder.new_path(sitting.setup.game)
        self._write(path, sitting)
        self._path = path
        with suppress(OSError):  # the game itself is saved
            folder.make_newest(path)
            if is_new:
                folder.prune(path)

    def _write(self, path: Path, sitting: Sitting) -> None:
        if not self._is_saved:
            files.delete_old_drafts(beside=path)
        files.replace(path, self._content, content := sitting.to_json().encode())
        self._content, self._is_saved = content, True
