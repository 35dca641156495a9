"""Reads the JSON text of stored games and saves, which may be damaged or hostile."""

import json
from typing import Any

from .._checks import brief
from .._errors import InvalidValueError

LARGEST_JSON = 2**20  # bytes


def read_json(text: str | bytes) -> Any:
    raw = text[: LARGEST_JSON + 1]
    if isinstance(raw, str):
        raw = raw.encode(errors="replace")
    if len(raw) > LARGEST_JSON:
        raise InvalidValueError("it is larger than 1 MiB, which no saved game is")
    try:
        return json.loads(raw)
    except RecursionError:
        raise InvalidValueError("it is nested too deeply to be a saved game") from None
    except ValueError as error:
        raise InvalidValueError(f"it is damaged, or not JSON: {error}") from None


def damaged(cause: object) -> InvalidValueError:
    return InvalidValueError(f"the saved game is damaged: {cause}")


def check_version(data: object, name: str, newest: int) -> None:
    """Checks that this is an object, in a format that this release reads."""
    if not isinstance(data, dict) or name not in data:
        raise InvalidValueError(f'it is not a saved game: it has no "{name}"')
    version = data[name]
    if type(version) is not int or version < 1:
        raise damaged(f"there is no format {brief(version)}")
    if version > newest:
        raise InvalidValueError(
            f"the saved game has format {brief(version)}, but this pycards reads none after "
            f"format {newest}: upgrade pycards to load it"
        )
