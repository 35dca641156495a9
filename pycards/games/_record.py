"""The base of events, views and rules, which are all frozen dataclasses."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from .._checks import brief
from .._errors import InvalidValueError


class Record:
    def __setstate__(self, state: dict[str, Any]) -> None:
        if type(self).__module__.startswith("pycards."):  # a subclass may have more attributes
            check_fields_are_known(type(self), state)
        vars(self).update(state)


def check_fields_are_known(cls: Any, names: Iterable[str]) -> None:
    """A stored field from a later release must not be dropped in silence."""
    for name in names:
        if name not in cls.__dataclass_fields__:
            raise InvalidValueError(
                f"the field {brief(name)} of {cls.__name__} is not known to this pycards"
            )


def fields_of(record: Any) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in fields(record)}
