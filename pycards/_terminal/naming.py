"""People's names: which are allowed, and finding them in a typed line."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from .._cards import words
from .._checks import brief
from .._errors import InvalidValueError
from .console import printable

_LONGEST_NAME = 60
_COMMANDS = "help", "hint", "quit"


class Mention(NamedTuple):
    """A seat's name among the words of a line."""

    seat: int
    start: int
    length: int


def spoken(text: str) -> list[str]:
    """The words, in the form in which names are compared."""
    return [word.casefold() for word in words(unicodedata.normalize("NFC", text))]


def find_names(typed: list[str], names: Sequence[str]) -> tuple[list[Mention], list[int]]:
    """The names among the words, and the places of the others. Accents may be left out."""
    keys, mentions = [*map(spoken, names)], []
    free = dict(enumerate(typed))
    # "Mary Ann" comes before "Ann", and a name as it is spelt before one that is only like it.
    for length in sorted({len(key) for key in keys if key}, reverse=True):
        for form in list, _without_accents:
            for start in range(len(typed)):
                places = range(start, start + length)
                found = form([free.get(place, "") for place in places])
                if seats := [seat for seat, key in enumerate(keys) if form(key) == found]:
                    mentions += [Mention(seat, start, length) for seat in seats]
                    free = {place: word for place, word in free.items() if place not in places}
    return sorted(mentions, key=lambda mention: mention.start), [*free]


def _without_accents(typed: list[str]) -> list[str]:
    return [re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", w)) or w for w in typed]


def clean_name(name: str) -> str:
    return printable(" ".join(name.split()))[:_LONGEST_NAME].strip()


def split_names(arguments: Sequence[str]) -> tuple[str, ...]:
    """Commas separate names too, except in one such as "Smith, J" that is given among others."""
    comma = "," if len(arguments) == 1 else r",(?! +\S)"
    parts = (re.split(comma, argument.strip(", ")) for argument in arguments if argument != ",")
    return tuple(name for part in parts for name in part)


def checked_names(names: Sequence[str]) -> tuple[str, ...]:
    cleaned = tuple(map(clean_name, names))
    for place, name in enumerate(cleaned):
        key = " ".join(spoken(name))
        if not key:
            fault = "is empty, or only punctuation"
        elif re.fullmatch(r"[-+\d\s]+|one", key):
            fault = "reads as a number"
        elif key in _COMMANDS:
            fault = "reads as a command"
        elif key == "you":
            fault = 'would be taken from "do you have any kings?"'
        elif spoken(name) in map(spoken, cleaned[:place]):
            fault = "is given twice"
        else:
            continue
        raise InvalidValueError(f"the name {brief(name)} {fault}")
    return cleaned
