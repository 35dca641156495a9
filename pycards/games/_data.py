"""Values in JSON's types, and back again. Games, views and saves are all checked by this."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NewType, Union, get_args, get_origin, get_type_hints

from .._cards import CARDS, LETTER_NAMES, USUAL_NAMES, Card, Rank
from .._checks import brief
from .._errors import InvalidValueError
from .._stored.json_text import damaged
from ._events import Event
from ._record import Record, check_fields_are_known, fields_of
from ._rules import Rules, changed

SeedText = NewType("SeedText", int)  # stored as text, since it is too large for some JSON readers

_LONGEST_LIST = 20_000  # more events than fit in a saved game
_EVENTS = {cls.__name__: cls for cls in get_args(Event)}
_KIND_NAMES: dict[object, str] = {
    bool: "true or false",
    int: "a whole number",
    str: "text",
    dict: "an object",
    Card: "a card",
    Rank: "a rank's number",
    SeedText: "a seed",
}

kinds_of = cache(get_type_hints)


def as_data(value: object) -> Any:
    """The value in JSON's types: a card as its name, a rank as its number."""
    if isinstance(value, Rules):
        return as_fields(changed(value))
    if isinstance(value, Record):
        return {"type": type(value).__name__} | as_fields(fields_of(value))
    if isinstance(value, Card):
        return LETTER_NAMES[value.code]
    if isinstance(value, Rank):
        return int(value)
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [as_data(each) for each in value]
    return value


def as_fields(values: Mapping[str, object]) -> dict[str, Any]:
    return {name: as_data(value) for name, value in values.items()}


def stored_fields(kinds: Mapping[str, Any], data: Mapping[str, Any]) -> dict[str, Any]:
    """Reads some keys of a stored game or save."""
    try:
        return from_fields(kinds, data)
    except InvalidValueError as error:
        raise damaged(error) from None


def from_fields(kinds: Mapping[str, Any], data: Mapping[str, Any]) -> dict[str, Any]:
    """Reads each key of ``kinds`` as its kind, and passes over any others."""
    values = {}
    for name, kind in kinds.items():
        if name not in data:
            raise InvalidValueError(f'"{name}" is missing')
        try:
            values[name] = _from_data(kind, data[name])
        except InvalidValueError as error:
            raise InvalidValueError(f'in "{name}", {error}') from None
    return values


def check_keys(data: Mapping[str, Any], known: Sequence[str]) -> None:
    for name in data:
        if name not in known:
            raise InvalidValueError(f"{brief(name)} is not a known key")


def _from_data(kind: Any, data: Any) -> Any:
    """A kind is an event, rules, a key of ``_KIND_NAMES``, or one of the forms named here."""
    if kind in _KIND_NAMES:
        return _single_value(kind, data)
    if kind == Event:
        return _event(data)
    if kind is Rules:
        return _rules(data)

    form = get_origin(kind)
    arguments = get_args(kind)
    if form in (Union, UnionType):  # X | None
        return None if data is None else _from_data(arguments[0], data)
    if form is tuple:  # tuple[X, ...] or tuple[X, X]
        return _tuple(arguments[0], data, is_pair=arguments[1] is not ...)
    if form is Literal:  # Literal["A", "B"]
        return _one_of(arguments, data)
    assert form is Annotated  # Annotated[int, range(9)]
    return _one_of(arguments[1], _from_data(arguments[0], data))


def _single_value(kind: Any, data: Any) -> Any:
    if kind is Card:
        if type(data) is str and data in USUAL_NAMES:
            return CARDS[USUAL_NAMES[data]]
    elif kind is Rank:
        if type(data) is int and Rank.TWO <= data <= Rank.ACE:
            return Rank(data)
    elif kind is SeedText:
        if type(data) is str and re.fullmatch("[0-9]{1,20}", data) and int(data) < 2**64:
            return int(data)
    elif kind is int:
        if type(data) is int and data >= 0:
            return data
    elif type(data) is kind:
        return data
    raise InvalidValueError(f"{brief(data)} is not {_KIND_NAMES[kind]}")


def _one_of(allowed: Sequence[object], value: object) -> object:
    if value not in allowed:
        raise InvalidValueError(f"{brief(value)} is not allowed")
    return value


def _tuple(item_kind: Any, data: Any, is_pair: bool) -> tuple[Any, ...]:
    if type(data) is not list:
        raise InvalidValueError(f"{brief(data)} is not a list")
    if len(data) > _LONGEST_LIST:
        raise InvalidValueError(f"a list of {len(data):,} is longer than any game has")
    if is_pair and len(data) != 2:
        raise InvalidValueError(f"{brief(data)} is not a pair")
    return tuple([_from_data(item_kind, item) for item in data])


def _event(data: Any) -> Any:
    name = data.get("type") if type(data) is dict else None
    if type(name) is not str or name not in _EVENTS:
        raise InvalidValueError(f"{brief(data)} is not an event")
    cls = _EVENTS[name]
    kinds = kinds_of(cls)
    check_keys(data, ["type", *kinds])
    return cls(**from_fields(kinds, data))


def _rules(data: Any) -> Rules:
    if type(data) is not dict:
        raise InvalidValueError(f"{brief(data)} is not a set of rules")
    check_fields_are_known(Rules, data)
    kinds = {name: kinds_of(Rules)[name] for name in data}
    return Rules(**from_fields(kinds, data))
