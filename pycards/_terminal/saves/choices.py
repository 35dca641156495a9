"""The file that remembers the form's choices for the next `pycards play`."""

import json
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from ..._errors import InvalidValueError
from ..._stored.json_text import read_json
from ..._stored.old import current_choices
from ...bots._internal import LEVELS
from ...games._internal import MAX_PLAYERS, MIN_PLAYERS, stored_fields
from ..choices import FormChoices
from ..setup import SPEEDS
from ..wording import listed
from . import files

_KINDS = {
    "game": Literal["gofish", "joker"],
    "players": Annotated[int, range(MIN_PLAYERS, MAX_PLAYERS + 1)],
    "people": tuple[str, ...],  # after the players, as they may need more seats
    "level": Annotated[str, tuple(LEVELS)],
    "pairs": bool,
    "old_maid": bool,
    "is_short": bool,
    "is_joker_short": bool,
    "speed": Annotated[str, tuple(SPEEDS)],
}


def last_choices(path: Path) -> tuple[FormChoices, str | None]:
    """With a warning if any cannot be read. Only those give way to the defaults."""
    choices = FormChoices()
    try:
        data = read_json(files.read(path))
    except (FileNotFoundError, NotADirectoryError):
        return choices, None
    except (OSError, InvalidValueError):
        data = None
    if not isinstance(data, dict):
        return choices, f"cannot read the last choices in {path.name}"

    data = current_choices(data)
    unread = []
    for name in _KINDS:
        try:
            choices = _with_stored(choices, name, data)
        except InvalidValueError:
            unread.append(f'"{name}"')
    return choices, f"cannot read {listed(unread)} in {path.name}" if unread else None


def _with_stored(choices: FormChoices, name: str, data: dict[str, Any]) -> FormChoices:
    field = stored_fields({name: _KINDS[name]}, data)
    if name == "people":
        return choices.with_people(field[name])
    return replace(choices, **field)


def remember(choices: FormChoices, path: Path) -> None:
    """If it can. A folder that cannot be written is warned of when the game is saved."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        old = files.read(path) if path.exists() else None
        files.replace(path, old, json.dumps(asdict(choices)).encode())
