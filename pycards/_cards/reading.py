"""Reads the names that people type or paste, in time linear in the text.

Ranks, suits and cards come out as their numbers; ``card`` makes them objects.
"""

import re
import unicodedata
from collections.abc import Iterator

from .. import ParseError
from .._checks import brief

JOKER_CODE = 52
RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace", "joker"),
)
RANK_LETTERS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUIT_NAMES = ("hearts", "spades", "clubs", "diamonds")
SUIT_LETTERS = "HSCD"
SUIT_SYMBOLS = "♥♠♣♦"


def card_code(rank: int, suit: int) -> int:
    return 4 * (rank - 2) + suit


_RANKS = {
    **{name: rank for rank, name in enumerate(RANK_NAMES, 2)},
    **{letter.lower(): rank for rank, letter in enumerate(RANK_LETTERS, 2)},
    **{"deuce": 2, "trey": 3, "t": 10, "1": 14},
}
_RANKS_AND_PLURALS = {
    **{name + ending: rank for name, rank in _RANKS.items() for ending in ("", "s", "'s")},
    "sixes": 6,
}
_SUITS = {
    spelling: suit
    for suit, name in enumerate(SUIT_NAMES)
    for spelling in (name, name[:-1], name[0])
}

# Each kind is a way to run cards together, as in "AsKd10h". One word keeps to one kind.
_RANK_FIRST = {
    r + s: card_code(_RANKS[r], _SUITS[s]) for r in [*"123456789tjqka", "10"] for s in "hscd"
}
_SUIT_FIRST = {name[-1] + name[:-1]: code for name, code in _RANK_FIRST.items()}
_RUN_TOGETHER = (
    (r"joker|(?:10|.).", {**_RANK_FIRST, "joker": JOKER_CODE}),
    (r"joker|.(?:10|.)", {**_SUIT_FIRST, "joker": JOKER_CODE}),
)

_SYMBOLS = {
    **dict(zip(SUIT_SYMBOLS + "♡♤♧♢", SUIT_NAMES * 2, strict=True)),
    "❤": "hearts",
    **dict.fromkeys("🂿🃏🃟", "joker"),
    **{
        chr(row + column): f"{rank} {suit}"
        for row, suit in zip(range(0x1F0A1, 0x1F0E1, 16), "shdc", strict=True)
        for column, rank in enumerate("a23456789tj-qk")
        if rank != "-"  # Unicode has a knight between the jack and the queen
    },
}

# The re module compiles these on first use, which keeps them out of the import.
_BETWEEN_CARDS = r"""[,;/|.!?"\[\](){}]|(?<!\w)'|'(?!\w)"""
_BETWEEN_WORDS = r"_|(?<=\w)-(?=\w)"


def _plain_character(character: str) -> str:
    if character in _SYMBOLS:
        return f" {_SYMBOLS[character]} "
    if character in "‘’´“”":
        return "'"
    if character in "‐‑–—":
        return "-"
    if character in "\ufe0e\ufe0f" or unicodedata.category(character) == "Cf":
        return ""  # invisible marks that come with pasted text
    return unicodedata.normalize("NFKC", character)


def plain(text: str) -> str:
    """The text trimmed and in lower case, with symbols spelled out and odd forms made usual."""
    if not text.isascii():
        # One character at a time, as normalizing a run of accents takes quadratic time.
        text = text.translate({ord(each): _plain_character(each) for each in set(text)})
    return text.lower().strip()


def _phrases(text: str) -> Iterator[list[str]]:
    """The words between one punctuation mark and the next. No card spans two phrases."""
    for phrase in re.split(_BETWEEN_CARDS, re.sub(_BETWEEN_WORDS, " ", plain(text))):
        yield phrase.split()


def words(text: str) -> list[str]:
    return [word for phrase in _phrases(text) for word in phrase]


def rank_of_word(word: str) -> int | None:
    return _RANKS_AND_PLURALS.get(word)


def parse_rank(text: str) -> int:
    rank = rank_of_word(" ".join(words(text)))
    if rank is None:
        raise ParseError(f"{brief(text)} is not a rank: use 2 to 10, jack, queen, king or ace")
    return rank


def parse_suit(text: str) -> int:
    suit = _SUITS.get(" ".join(words(text)))
    if suit is None:
        raise ParseError(f"{brief(text)} is not a suit: use hearts, spades, clubs or diamonds")
    return suit


def parse_cards(text: str) -> Iterator[int]:
    """The code of each card in the text. Every word must belong to a card."""
    for phrase in _phrases(text):
        place = 0
        while place < len(phrase):
            codes, length = _leading_cards(phrase[place : place + 3])
            yield from codes
            place += length


def parse_card(text: str) -> int:
    codes = parse_cards(text)
    code = next(codes, None)
    if code is None:
        raise _not_a_card(text)
    if next(codes, None) is not None:
        raise ParseError(f"{brief(text)} names several cards, but one is needed here")
    return code


def _leading_cards(phrase: list[str]) -> tuple[list[int], int]:
    """The cards that the phrase starts with, and how many words they take."""
    first = phrase[0]
    if first in _RANKS and first != "joker":
        length = 3 if phrase[1:2] == ["of"] else 2
        rank, suit = first, "".join(phrase[length - 1 : length])
    elif first in _SUITS:
        length = 2
        rank, suit = "".join(phrase[1:2]), first
    else:
        return _cards_in_word(first), 1
    if rank not in _RANKS or rank == "joker" or suit not in _SUITS:
        raise _not_a_card(" ".join(phrase[:length]))
    return [card_code(_RANKS[rank], _SUITS[suit])], length


def _cards_in_word(word: str) -> list[int]:
    if word in _RANK_FIRST:
        return [_RANK_FIRST[word]]
    for pattern, codes in _RUN_TOGETHER:
        names = re.findall(pattern, word)
        if "".join(names) == word and all(name in codes for name in names):
            return [codes[name] for name in names]
    raise _not_a_card(word)


def _not_a_card(text: str) -> ParseError:
    return ParseError(
        f"{brief(text)} is not a card: use a rank and a suit, "
        "such as 'QS', '10h' or 'queen of spades', or 'Joker'"
    )
