"""Turns each measure that ``Deck.odds`` is given into ``Values``."""

from collections.abc import Iterable, Mapping
from itertools import islice

from .._cards import CARDS, Card, Suit, Values, normalized, parse_ranks, rank_of, suit_of, tokens
from .._checks import brief, wrong_type
from .._errors import ParseError
from .backends.contract import MAX_CARDS
from .checks import too_many
from .codes import codes_of

_ALLOWED = "a Values, a function of a card, or the cards, ranks, suits or colour to count"


def values_for(measure: object) -> Values:
    if isinstance(measure, Values):
        return measure
    if callable(measure):
        return Values(measure)
    counted = _cards_in_any(_parts_of(measure))
    return Values(lambda card: card in counted)


def _parts_of(measure: object) -> list[object]:
    # A dict's keys and a deck's bytes would pass for ranks.
    if isinstance(measure, (str, Mapping, bytes)) or not isinstance(measure, Iterable):
        return [measure]
    parts = list(islice(measure, MAX_CARDS + 1))
    if len(parts) > MAX_CARDS:
        raise too_many("count so many cards")
    return parts


def _cards_in_any(parts: Iterable[object]) -> set[Card]:
    return {card for part in parts for card in _cards_in(part)}


def _cards_in(part: object) -> set[Card]:
    if isinstance(part, Card):
        return {part}
    if isinstance(part, Suit):
        return {card for card in CARDS if card.suit is part}
    if isinstance(part, str):
        return _cards_in_text(part)
    if hasattr(part, "__index__"):
        rank = rank_of(part)
        return {card for card in CARDS if card.rank is rank}
    raise wrong_type("a measure", _ALLOWED, part)


def _cards_in_text(text: str) -> set[Card]:
    """The text is read in every way, so that one with two meanings is refused."""
    meanings: list[set[Card]] = []
    for read in _as_cards, _as_one_rank, _as_ranks, _as_suits, _as_a_colour:
        try:
            cards = _cards_in_any(set(read(text)))
        except ParseError:
            continue
        if cards and cards not in meanings:
            meanings.append(cards)
    if not meanings:
        raise ParseError(
            f"{brief(text)} does not name cards, ranks, suits or a colour: "
            "write a measure such as 'AS KS', 'J Q K', 'hearts' or 'red'"
        )
    if len(meanings) > 1:
        raise ParseError(
            f"{brief(text)} could be cards or ranks: "
            "write a spade with a capital S, as in '7S', and a rank with no s, as in '7'"
        )
    return meanings[0]


def _as_cards(text: str) -> Iterable[object]:
    return [CARDS[code] for code in codes_of(text)]


def _as_one_rank(text: str) -> Iterable[object]:
    return [rank_of(text)]


def _as_ranks(text: str) -> Iterable[object]:
    return parse_ranks(text)


def _as_suits(text: str) -> Iterable[object]:
    return map(suit_of, tokens(text))


def _as_a_colour(text: str) -> Iterable[object]:
    colour = normalized(text)
    return [card for card in CARDS if card.color == colour]
