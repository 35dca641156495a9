"""Keeps the game being played in a file, and says how to go on with it."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from ..._errors import PycardsError
from ...bots._internal import LEVELS
from ..console import as_argument, command_line, is_interactive, warn
from . import files
from .content import GameInPlay
from .folder import Save, StateFolder

_COPIED = "this game has also gone on in another window, so from here it is saved as a copy"


class Saver:
    """A file holds one game. On a terminal, a game with no chosen file gets one in the folder."""

    def __init__(self, folder: StateFolder, file: str | None = None) -> None:
        """The first game is saved to this file, which must be new."""
        if file is not None:
            _check_it_is_new(file)
        self.folder = folder
        self._is_on_a_terminal = is_interactive()  # asked now, as the table redirects stdout
        self._playing: GameInPlay | None = None
        self._file = file  # as the person named it, if it is theirs to keep
        self._path = None if file is None else Path(file).absolute()
        self._content: bytes | None = None  # as we left it: a file with any other is not ours
        self._is_failing = False

    def _forget_the_game(self) -> None:
        self._playing = None
        self._file = None
        self._path = None
        self._content = None
        self._is_failing = False

    def go_on_with(self, save: Save) -> None:
        self._file = save.file
        self._path = save.path
        self._content = save.content

    def save(self, playing: GameInPlay) -> str | None:
        """Returns any warning. While it fails, only the first failure gives one."""
        is_first_save = self._playing is None
        self._playing = playing
        warning = None
        try:
            if is_first_save:
                files.delete_old_drafts(self._path or self.folder.choices_path)
            try:
                self._write(playing)
            except files.TakenOver:
                if self._file and not self._is_on_a_terminal:
                    raise
                warning = self._move_to_a_copy(playing)
                self._write(playing)
            self._is_failing = False
        except OSError as error:
            if not self._is_failing:
                place = self._file or self.folder.path
                warning = f"cannot save to {place}: {files.cause_of(error)}. Play goes on, unsaved."
            self._is_failing = True
        if playing.game.over:
            self._forget_the_game()
        return warning

    def leave(self) -> str | None:
        """Saves once more, and if the game is then saved, returns how to go on with it."""
        playing = self._playing
        if playing is None:
            return None
        with suppress(OSError):
            has_nothing_new = playing.to_json().encode() == self._content
            if has_nothing_new and not self._file and self._is_taken_over():
                return "This game has gone on in another window."
        warning = self.save(playing)
        if warning:
            warn(warning)
        if self._path is None or self._is_failing:
            return None
        wanted = self._file
        # By the time that the command is typed, another window's game may be the newest.
        if not wanted and (self._is_on_a_terminal or len(self.folder.games()) > 1):
            wanted = str(self.folder.numbers().get(self._path, self._path))
        command = resume_command(wanted, playing.setup.level)
        return f"The game is saved. To go on with it: {command}"

    def _is_taken_over(self) -> bool:
        return self._path is not None and not files.holds(self._path, self._content)

    def _move_to_a_copy(self, playing: GameInPlay) -> str:
        warning = _COPIED
        if self._file:
            warning = f"another program has changed {self._file}, so this game is saved as a copy"
        self._file = None
        self._path = self.folder.new_path(playing.setup.game, is_a_copy=True)
        return warning

    def _write(self, playing: GameInPlay) -> None:
        if self._path is None:
            if not (self._is_on_a_terminal and playing.is_begun):
                return
            self._path = self.folder.new_path(playing.setup.game, is_a_copy=False)
        if self._file:
            self._replace(self._path, playing)
            return
        self.folder.path.mkdir(parents=True, exist_ok=True)
        if playing.game.over:
            files.delete_if_it_holds(self._path, self._content)
        else:
            self._replace(self._path, playing)
            with suppress(OSError):  # the game itself is saved
                self.folder.make_newest(self._path)

    def _replace(self, path: Path, playing: GameInPlay) -> None:
        content = playing.to_json().encode()
        files.replace(path, self._content, content)
        self._content = content


def _check_it_is_new(file: str) -> None:
    folder, name = os.path.split(file)
    if not name or os.path.isdir(file):
        example = os.path.join(file, "game.json")
        cause = f"that names a folder. Name a file, such as {example}"
    elif os.path.lexists(file):
        cause = f"it already exists. Choose another name, or go on with `{resume_command(file)}`"
    elif not os.path.isdir(folder or os.curdir):
        cause = f"there is no folder {folder}"
    else:
        return
    raise PycardsError(f"cannot save to {file}: {cause}")


def resume_command(wanted: str | None, level: str | None = None) -> str:
    """A save never loads code, so a user's bot has to be named again."""
    arguments = ["resume"]
    if wanted is not None:
        arguments.append(as_argument(wanted))
    if level is not None and level not in LEVELS:
        arguments += ["--level", level]
    return command_line(*arguments)
