"""People's names: which are allowed, and finding them in a typed line."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from .._cards import tokens
from .._checks import brief
from .._errors import InvalidValueError
from .console import printable

LONGEST_NAME = 60
_COMMANDS = ("help", "hint", "quit")


class Mention(NamedTuple):
    """A seat's name among the tokens of a line."""

    seat: int
    start: int
    length: int


def folded(text: str) -> list[str]:
    """The tokens, in the form in which names are compared."""
    return [token.casefold() for token in tokens(unicodedata.normalize("NFC", text))]


def find_names(typed: list[str], names: Sequence[str]) -> tuple[list[Mention], list[int]]:
    """The names among the tokens, and the places of the others. Accents may be left out."""
    keys = [folded(name) for name in names]
    unused = dict(enumerate(typed))
    mentions = []
    # "Mary Ann" comes before "Ann", and a name as it is spelt before one that is only like it.
    lengths = sorted({len(key) for key in keys if key}, reverse=True)
    for length in lengths:
        for spelling in list, _without_accents:
            for start in range(len(typed)):
                places = range(start, start + length)
                found = spelling([unused.get(place, "") for place in places])
                seats = [seat for seat, key in enumerate(keys) if spelling(key) == found]
                if seats:
                    mentions += [Mention(seat, start, length) for seat in seats]
                    for place in places:
                        del unused[place]
    mentions.sort(key=lambda mention: mention.start)
    return mentions, list(unused)


def _without_accents(typed: list[str]) -> list[str]:
    bare_tokens = []
    for token in typed:
        bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", token))
        bare_tokens.append(bare or token)
    return bare_tokens


def clean_name(name: str) -> str:
    return printable(" ".join(name.split()))[:LONGEST_NAME].strip()


def split_names(arguments: Sequence[str]) -> tuple[str, ...]:
    """Commas separate names too, except in one such as "Smith, J" that is given among others."""
    comma = "," if len(arguments) == 1 else r",(?! +\S)"
    names = []
    for argument in arguments:
        if argument != ",":
            names += re.split(comma, argument.strip(", "))
    return tuple(names)


def names_in(line: str) -> list[str]:
    """Of the people in a line such as "Mum, Dad and Tom", which may be empty."""
    parts = re.split(r"(?i),|(?<!\S)(?:and|&)(?!\S)", line)
    return [part for part in parts if part.strip()]


def checked_names(names: Sequence[str]) -> tuple[str, ...]:
    checked: list[str] = []
    for name in map(clean_name, names):
        fault = _fault_in(name, checked)
        if fault:
            raise InvalidValueError(f"the name {brief(name)} {fault}")
        checked.append(name)
    return tuple(checked)


def _fault_in(name: str, others: Sequence[str]) -> str | None:
    key = " ".join(folded(name))
    if not key:
        return "is empty, or only punctuation"
    if re.fullmatch(r"[-+\d\s]+|one", key):
        return "reads as a number"
    if key in _COMMANDS:
        return "reads as a command"
    if key == "you":
        return 'would be taken from "do you have any kings?"'
    if folded(name) in map(folded, others):
        return "is given twice"
    return None
