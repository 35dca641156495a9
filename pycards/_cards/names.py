"""The codes and names of cards, ranks and suits, and reading text as tokens, ranks or suits."""

import re
from collections.abc import Iterator
from typing import TypeVar

from .._checks import brief
from .._errors import ParseError

JOKER_CODE = 52
RANK_LETTERS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUIT_NAMES = "hearts", "spades", "clubs", "diamonds"
SUIT_LETTERS = "HSCD"
SUIT_SYMBOLS = "♥♠♣♦"

# These three are indexed by code.
LETTER_NAMES = (*(rank + suit for rank in RANK_LETTERS for suit in SUIT_LETTERS), "Joker")
SYMBOL_NAMES = (*(rank + suit for rank in RANK_LETTERS for suit in SUIT_SYMBOLS), "Joker")
GLYPHS = "🂲🂢🃒🃂🂳🂣🃓🃃🂴🂤🃔🃄🂵🂥🃕🃅🂶🂦🃖🃆🂷🂧🃗🃇🂸🂨🃘🃈🂹🂩🃙🃉🂺🂪🃚🃊🂻🂫🃛🃋🂽🂭🃝🃍🂾🂮🃞🃎🂱🂡🃑🃁🃏"

USUAL_NAMES = {name: code for code, name in enumerate(LETTER_NAMES)}
USUAL_NAMES |= {name: code for code, name in enumerate(SYMBOL_NAMES)}

LONGEST_TEXT = 3_000_000  # room for the largest deck, with every name in full

_RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace"
_RANK_CHARACTERS = "23456789tjqka"
_MOST_REMEMBERED = 2_000
_LONGEST_REMEMBERED = 30

Meaning = TypeVar("Meaning")


def card_code(rank: int, suit: int) -> int:
    return 4 * (rank - 2) + suit


def remember(spellings: dict[str, Meaning], text: str, meaning: Meaning) -> Meaning:
    """Keeps what the text means, so that a program's own spellings are parsed only once."""
    has_room = len(spellings) < _MOST_REMEMBERED and len(text) <= _LONGEST_REMEMBERED
    if has_room and type(text) is str:  # C relies on keys that compare without running Python
        spellings[text] = meaning
    return meaning


# From here on, each dict takes a token to the rank, suit or code that it names.
RANKS = {name: rank for rank, name in enumerate(_RANK_NAMES.split(), 2)}
RANKS |= {letter.lower(): rank for rank, letter in enumerate(RANK_LETTERS, 2)}
RANKS |= {"deuce": 2, "trey": 3, "t": 10, "1": 14}
RANKS_BEFORE_A_SUIT = RANKS | {"0": 10}

_LONE_RANKS = RANKS | {"joker": 15}
_RANKS_AND_PLURALS = {
    name + ending: rank for name, rank in _LONE_RANKS.items() for ending in ("", "s", "'s")
}
_RANKS_AND_PLURALS["sixes"] = 6

SUITS = {
    spelling: suit
    for suit, name in enumerate(SUIT_NAMES)
    for spelling in (name, name.removesuffix("s"), name[0], SUIT_SYMBOLS[suit])
}

JOKERS = dict.fromkeys(["joker", "jkr", "bj", "rj", "x1", "x2"], JOKER_CODE)
SHORT_NAMES = JOKERS | {
    name + suit: card_code(rank, SUITS[suit])
    for name, rank in RANKS_BEFORE_A_SUIT.items()
    if len(name) <= 2
    for suit in "hscd" + SUIT_SYMBOLS
}

# What to read in place of a character. Underscores set a card off, as spaces would.
_LOOK_ALIKES = {
    **dict(zip("♡♤♧♢❤", SUIT_SYMBOLS + "♥", strict=True)),
    **{glyph: f"_{name}_" for glyph, name in zip(GLYPHS, LETTER_NAMES, strict=True)},
    **dict.fromkeys("🂿🃟", "_joker_"),
    **dict.fromkeys("‘’´“”", "'"),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("\ufe0e\ufe0f", ""),  # these choose between text and emoji
}

HYPHEN = "\x1f"  # white space, so it only separates, but of a kind that nobody types

# The re module compiles these on first use. A mark within a token, as in "7's", is part of it.
_JOINING_HYPHEN = r"(?<=[\w♥♠♣♦])-(?=[\w♥♠♣♦])"
_TOKEN = r"""[^\s♥♠♣♦,;/|.!?"\[\](){}']+(?:(?<=\w)'\w[\w']*(?<!'))?|[♥♠♣♦]"""
_SPADE = r"(?<![^\W_])(?:10|[1-9TJQKAtjqka])S(?![^\W_])"  # "7S", where "7s" is a plural


def _normalized_character(character: str) -> str:
    import unicodedata  # here, as most text is ASCII

    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if unicodedata.category(character) == "Cf":
        return ""  # invisible marks that come with pasted text
    usual = unicodedata.normalize("NFKC", character)
    if len(usual) > 4:
        return character  # a few stand for a whole phrase
    return usual


def _with_usual_characters(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise ParseError(
            f"the text has {len(text):,} characters, but at most {LONGEST_TEXT:,} can be read"
        )
    if not text.isascii():
        # One character at a time, as normalizing a run of accents takes quadratic time.
        odd = [each for each in set(text) if each > "\x7f" and each not in SUIT_SYMBOLS]
        if odd:
            text = text.translate({ord(each): _normalized_character(each) for each in odd})
    return text


def normalized(text: str) -> str:
    """The text trimmed and in lower case, with odd forms made usual."""
    return _with_usual_characters(text).lower().strip()


def unjoined(typed: str) -> str:
    """The text with a space for each underscore, and ``HYPHEN`` for one that joins two tokens."""
    typed = re.sub(_JOINING_HYPHEN, HYPHEN, typed) if "-" in typed else typed
    return typed.replace("_", " ")


def tokens(text: str) -> list[str]:
    """The normalized text's names, numbers and suit symbols, without punctuation."""
    typed = unjoined(normalized(text))
    if typed.replace(" ", "").isalnum():
        return typed.split()  # the usual case, which is much quicker
    return re.findall(_TOKEN, typed)


def rank_of_token(token: str) -> int | None:
    """A token has no capitals, so whoever reads tokens takes a typed "7S" for sevens."""
    return _RANKS_AND_PLURALS.get(token)


def ranks_in(token: str) -> list[int]:
    """The ranks in a token such as "kq104", or none if it is anything else."""
    # These have no "1", or the "12" that some write for a queen would be two ranks.
    letters = token.replace("10", "t")
    if letters.strip(_RANK_CHARACTERS):
        return []
    return [RANKS[letter] for letter in letters]


def _check_no_spade(text: str) -> None:
    spade = re.search(_SPADE, _with_usual_characters(text))
    if spade:
        raise ParseError(
            f"{spade[0]!r} is a card, as a capital S means spades: "
            f"for the rank, write {spade[0][:-1]!r}"
        )


def parse_rank(text: str) -> int:
    _check_no_spade(text)
    rank = rank_of_token(" ".join(tokens(text)))
    if rank is None:
        raise ParseError(f"{brief(text)} is not a rank: use 2 to 10, jack, queen, king or ace")
    return rank


def parse_ranks(text: str) -> Iterator[int]:
    if re.search(r"-|\.\.", normalized(text)):
        raise ParseError(f"{brief(text)} could be a range: list each rank, as in '9 10 J Q K A'")
    _check_no_spade(text)
    return (rank for token in tokens(text) for rank in ranks_in(token) or [parse_rank(token)])


def parse_suit(text: str) -> int:
    suit = SUITS.get(" ".join(tokens(text)))
    if suit is None:
        raise ParseError(f"{brief(text)} is not a suit: use hearts, spades, clubs or diamonds")
    return suit


def parse_suits(text: str) -> Iterator[int]:
    for token in tokens(text):
        is_run_together = not token.strip("hscd")  # as in "SHDC"
        yield from map(parse_suit, token if is_run_together else [token])


def not_a_card(text: str) -> ParseError:
    return ParseError(
        f"{brief(text)} is not a card: use a rank and a suit, "
        "such as 'QS', '10h' or 'queen of spades', or 'Joker'"
    )
