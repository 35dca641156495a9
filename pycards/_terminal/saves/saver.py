"""Keeps the game being played in a file."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from ..._errors import PycardsError
from ...bots._internal import LEVELS
from ..console import as_argument, command_line, is_interactive
from . import files, folder
from .content import GameInPlay


class Saver:
    """A file holds one game. On a terminal, a game with no chosen file gets one of its own."""

    def __init__(self, file: str | None = None) -> None:
        """The first game is saved to this file, which must be new."""
        if file is not None and os.path.lexists(file or "."):
            raise PycardsError(
                f"cannot save to {file}: it already exists. Choose another name, or go on with "
                f"`{resume_command(file)}`"
            )
        self._is_on_a_terminal = is_interactive()  # asked now, as the table redirects stdout
        self._has_warned = False
        self._forget_the_game()
        if file is not None:
            self.use(Path(file), None)

    def _forget_the_game(self) -> None:
        self._playing: GameInPlay | None = None
        self._path: Path | None = None
        self._content: bytes | None = None  # as we left it: a file with any other is not ours
        self._is_chosen = False  # by the person, so that it is theirs to keep
        self._is_saved = False

    def use(self, path: Path, content: bytes | None) -> None:
        """The next game is saved to this file, which holds this content now."""
        self._is_chosen = not folder.is_automatic(path)
        self._path = path if self._is_chosen else folder.location() / path.name
        self._content = content

    def save(self, playing: GameInPlay) -> str | None:
        """Returns a warning the first time that it fails."""
        self._playing = playing
        warning = None
        try:
            if self._is_chosen and self._path:
                self._write(self._path, playing)
            elif self._path or (self._is_on_a_terminal and playing.is_begun):
                self._save_automatically(playing)
        except OSError as error:
            self._is_saved = False
            if not self._has_warned:
                self._has_warned = True
                place = self._path or folder.location()
                warning = f"cannot save to {place}: {files.cause_of(error)}. Play goes on, unsaved."
        if playing.game.over:
            self._forget_the_game()
        return warning

    def leave(self) -> str | None:
        """Tries again if the last save failed, and returns how to resume the game, if one can."""
        if self._playing and not self._is_saved:
            self.save(self._playing)
        if not (self._playing and self._is_saved):
            return None
        file = self._path if self._is_chosen else None
        command = resume_command(file, self._playing.setup.level)
        return f"The game is saved. To go on with it: {command}"

    def _save_automatically(self, playing: GameInPlay) -> None:
        if self._path and not files.holds(self._path, self._content):
            self._path = None  # it was resumed twice, and is now two games
        if playing.game.over:
            if self._path:
                files.delete(self._path)
            return
        is_new = self._path is None
        path = self._path or folder.new_path(playing.setup.game)
        self._write(path, playing)
        self._path = path
        with suppress(OSError):  # the game itself is saved
            folder.make_newest(path)
            if is_new:
                folder.prune(path)

    def _write(self, path: Path, playing: GameInPlay) -> None:
        if not self._is_saved:
            files.delete_old_drafts(beside=path)
        content = playing.to_json().encode()
        files.replace(path, self._content, content)
        self._content = content
        self._is_saved = True


def resume_command(file: Path | str | None, level: str | None = None) -> str:
    """A save never loads code, so a user's bot has to be named again."""
    arguments = ["resume"]
    if file is not None:
        arguments.append(as_argument(file))
    if level is not None and level not in LEVELS:
        arguments += ["--level", level]
    return command_line(*arguments)
