"""Cards, ranks, rules and events in JSON's types, and back again."""

from collections.abc import Sequence
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from .._cards import CARDS, LETTER_NAMES, USUAL_NAMES, Card, Rank
from .._checks import brief
from .._errors import InvalidValueError
from ._events import Event, Record, fields_of
from ._rules import Rules, changed, check_rules_are_known

_EVENTS = {cls.__name__: cls for cls in get_args(Event)}
_KINDS = {int: "a whole number", bool: "true or false", Card: "a card", Rank: "a rank's number"}
_hints = cache(get_type_hints)


def as_data(value: object) -> Any:
    """The value in JSON's types: a card as its name, a rank as its number."""
    if isinstance(value, Record):
        each = fields_of(value).items()
        return {"type": type(value).__name__} | {name: as_data(field) for name, field in each}
    if isinstance(value, Card):
        return LETTER_NAMES[value.code]
    if isinstance(value, Sequence):
        return [as_data(each) for each in value]
    if isinstance(value, Rules):
        return {name: as_data(rule) for name, rule in changed(value).items()}
    return int(value) if isinstance(value, Rank) else value


def from_data(kind: Any, data: Any) -> Any:
    """The value of this type that ``as_data`` wrote, or else an ``InvalidValueError``."""
    if kind == Event:
        if type(data) is not dict or str(data.get("type")) not in _EVENTS:
            raise InvalidValueError(f"{brief(data)} is not an event")
        cls = _EVENTS[data["type"]]
        return cls(**from_fields(_hints(cls), {n: v for n, v in data.items() if n != "type"}))
    if kind is Rules:
        return rules_from(data)
    if isinstance(kind, UnionType):  # the others are all optional values
        return None if data is None else from_data(get_args(kind)[0], data)
    if get_origin(kind) is tuple:
        item, second = get_args(kind)
        if type(data) is not list or (second is item and len(data) != 2):
            raise InvalidValueError(
                f"{brief(data)} is not a {'pair' if second is item else 'list'}"
            )
        return tuple(from_data(item, each) for each in data)
    if kind is Card and type(data) is str and data in USUAL_NAMES:
        return CARDS[USUAL_NAMES[data]]
    if kind is Rank and type(data) is int and Rank.TWO <= data <= Rank.ACE:
        return Rank(data)
    if type(data) is kind and kind in (int, bool) and data >= 0:
        return data
    raise InvalidValueError(f"{brief(data)} is not {_KINDS[kind]}")


def from_fields(kinds: dict[str, Any], data: dict[Any, Any]) -> dict[str, Any]:
    """Reads an object that must have just these keys."""
    if missing := [name for name in kinds if name not in data]:
        raise InvalidValueError(f'"{missing[0]}" is missing')
    if unknown := [name for name in data if name not in kinds]:
        raise InvalidValueError(f"{brief(unknown[0])} is not a known key")
    values = {}
    for name, kind in kinds.items():
        try:
            values[name] = from_data(kind, data[name])
        except InvalidValueError as error:
            raise InvalidValueError(f'in "{name}", {error}') from None
    return values


def rules_from(data: object) -> Rules:
    if type(data) is not dict:
        raise InvalidValueError(f"{brief(data)} is not a set of rules")
    check_rules_are_known(data)
    return Rules(**from_fields({name: _hints(Rules)[name] for name in data}, data))
