"""The checks on arguments that every layer shares, and their wording."""

import operator
import reprlib
from typing import Any

from ._errors import InvalidValueError

_LONGEST = 50


def brief(value: object) -> str:
    """A short form of any value, safe to print in a message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return f"a {value.bit_length()}-bit number"  # repr refuses huge ints
    if isinstance(value, str):
        value = value[: _LONGEST + 10]  # to spare repr a huge text
    is_nested = type(value) in (list, dict)  # perhaps too deeply for repr
    text = reprlib.repr(value) if is_nested else repr(value)
    if len(text) <= _LONGEST:
        return text
    return text[: _LONGEST - 3] + "..."


def wrong_type(name: str, allowed: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {allowed}, not {type(value).__name__} ({brief(value)})")


def integer(name: str, value: Any, allowed: str = "an int") -> int:
    """The value as exactly an int. numpy's integers count, and floats do not."""
    try:
        return operator.index(value)
    except TypeError:
        raise wrong_type(name, allowed, value) from None


def in_range(name: str, value: object, lowest: int, highest: int | None = None) -> int:
    number = integer(name, value)
    if lowest <= number and (highest is None or number <= highest):
        return number
    allowed = f"{lowest:,} or more" if highest is None else f"from {lowest:,} to {highest:,}"
    raise InvalidValueError(f"{name} must be {allowed}, not {brief(number)}")


def flag(name: str, value: object) -> bool:
    """The value as a bool. Text is refused, as ``by_suit="SHDC"`` would pass for ``True``."""
    if value not in (False, True):
        raise wrong_type(name, "True or False", value)
    return bool(value)
