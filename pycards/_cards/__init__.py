"""Ranks, suits and cards: the objects, their values, comparing them, and reading their names."""

from .card import CARD_SPELLINGS, CARDS, Card, cards_of, code_of, describe, draw_cards, wrong_cards
from .enums import RANK_SPELLINGS, SUIT_SPELLINGS, Named, Rank, Suit, rank_of, suit_of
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
    remember,
    tokens,
)
from .spelling import cannot_compare
from .values import Values, numbers_of, places_of

__all__ = [
    "CARDS",
    "CARD_SPELLINGS",
    "JOKER_CODE",
    "LETTER_NAMES",
    "RANK_SPELLINGS",
    "SUIT_LETTERS",
    "SUIT_SPELLINGS",
    "SUIT_SYMBOLS",
    "USUAL_NAMES",
    "Card",
    "Named",
    "Rank",
    "Suit",
    "Values",
    "cannot_compare",
    "card_code",
    "cards_of",
    "code_of",
    "describe",
    "draw_cards",
    "normalized",
    "numbers_of",
    "parse_cards",
    "parse_ranks",
    "places_of",
    "rank_of",
    "rank_of_token",
    "remember",
    "suit_of",
    "tokens",
    "wrong_cards",
]
