"""Ranks, suits and cards: the objects, reading their names, and drawing them for notebooks."""

from .card import CARD_SPELLINGS, CARDS, Card, cards_of, code_of, describe, draw_cards
from .comparing import cannot_compare
from .enums import RANK_SPELLINGS, SUIT_SPELLINGS, Rank, Suit, rank_of, suit_of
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
    "Rank",
    "Suit",
    "cannot_compare",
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
    "remember",
    "suit_of",
    "tokens",
]
