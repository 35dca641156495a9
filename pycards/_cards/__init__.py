"""Ranks, suits and cards: the objects, reading their names, and drawing them for notebooks."""

from .card import (
    CARDS,
    Card,
    Rank,
    Suit,
    cards_of,
    code_of,
    describe,
    draw_cards,
    rank_of,
    suit_of,
)
from .grammar import parse_cards
from .names import (
    JOKER_CODE,
    LETTER_NAMES,
    SUIT_LETTERS,
    SUIT_SYMBOLS,
    USUAL_NAMES,
    card_code,
    normalized,
    parse_ranks,
    rank_of_token,
    tokens,
)

__all__ = [
    "CARDS",
    "JOKER_CODE",
    "LETTER_NAMES",
    "SUIT_LETTERS",
    "SUIT_SYMBOLS",
    "USUAL_NAMES",
    "Card",
    "Rank",
    "Suit",
    "card_code",
    "cards_of",
    "code_of",
    "describe",
    "draw_cards",
    "normalized",
    "parse_cards",
    "parse_ranks",
    "rank_of",
    "rank_of_token",
    "suit_of",
    "tokens",
]
