"""Reads the cards that a picture is to show, and parts them into rows."""

from collections.abc import Iterable, Sequence
from itertools import islice

from .._cards import CARDS, Card, code_of, parse_cards
from .._checks import wrong_type
from .._errors import InvalidValueError

MOST_CARDS = 1_000


def cards_to_draw(cards: object) -> list[Card | None]:
    """The cards in order, with ``None`` for each that is face down."""
    if cards is None or isinstance(cards, Card):
        return [cards]
    if isinstance(cards, str):
        cards = (CARDS[code] for code in parse_cards(cards))
    if not isinstance(cards, Iterable):
        raise wrong_type("cards", "a card, text that names cards, or an iterable of cards", cards)
    given = list(islice(cards, MOST_CARDS + 1))  # an iterable may have no end
    if len(given) > MOST_CARDS:
        raise InvalidValueError(f"too many cards: a picture shows at most {MOST_CARDS:,}")
    return [None if card is None else CARDS[code_of(card)] for card in given]


def in_rows(cards: Sequence[Card | None], per_row: int) -> list[Sequence[Card | None]]:
    return [cards[start : start + per_row] for start in range(0, len(cards), per_row)]
