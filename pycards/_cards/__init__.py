"""Ranks, suits and cards, and their names."""

from .card import CARDS, LETTER_NAMES, Card, Rank, Suit, cards_of, code_of, describe, rank_of
from .reading import (
    JOKER_CODE,
    SUIT_LETTERS,
    SUIT_SYMBOLS,
    card_code,
    parse_cards,
    plain,
    rank_of_word,
    words,
)

__all__ = [
    "CARDS",
    "JOKER_CODE",
    "LETTER_NAMES",
    "SUIT_LETTERS",
    "SUIT_SYMBOLS",
    "Card",
    "Rank",
    "Suit",
    "card_code",
    "cards_of",
    "code_of",
    "describe",
    "parse_cards",
    "plain",
    "rank_of",
    "rank_of_word",
    "words",
]
