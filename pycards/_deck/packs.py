"""The codes of a new pack, of each rank and suit in it, and of the orders that it sorts to."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice
from typing import Any

from .._cards import CARDS, JOKER_CODE, Card, Rank, Suit, card_code, parse_ranks, places_of, rank_of
from .._checks import brief, in_range, wrong_type
from .._errors import InvalidValueError
from .backends.contract import MAX_CARDS, NO_PLACE, OUT_OF_REACH
from .checks import too_many

_TWO_TO_KING = range(Rank.TWO, Rank.ACE)
_ACE_LOW = (Rank.ACE, *_TWO_TO_KING)
_ACE_HIGH = (*_TWO_TO_KING, Rank.ACE)

PACK = bytes(card_code(rank, suit.value) for suit in Suit for rank in _ACE_LOW)
_JOKER = bytes([JOKER_CODE])
CODES_OF_RANK = {rank: bytes(range(card_code(rank, 0), card_code(rank + 1, 0))) for rank in Rank}
CODES_OF_SUIT = {suit: bytes(range(suit.value, JOKER_CODE, 4)) for suit in Suit}

Ranks = str | Iterable[Rank | int | str]


def new_packs(packs: int, jokers: int, ranks: Ranks | None) -> bytes:
    packs = in_range("packs", packs, 0)
    jokers = in_range("jokers", jokers, 0)
    pack = PACK if ranks is None else _stripped_pack(ranks)
    size = len(pack) * packs + jokers
    if size > MAX_CARDS:
        raise too_many(f"make a deck of {brief(size)} cards")
    if not pack:  # then `packs` may be too large to multiply by
        return _JOKER * jokers
    return pack * packs + _JOKER * jokers


def _stripped_pack(ranks: Ranks) -> bytes:
    try:
        each = parse_ranks(ranks) if isinstance(ranks, str) else map(rank_of, ranks)
    except TypeError:
        raise wrong_type("ranks", "text or an iterable of ranks", ranks) from None
    given = list(islice(each, OUT_OF_REACH))
    if len(given) > MAX_CARDS:
        raise too_many("take in so many ranks")
    if Rank.JOKER in given:
        raise InvalidValueError("ranks cannot include the Joker: use jokers= for those")
    unwanted = [CODES_OF_RANK[rank] for rank in set(Rank).difference(given)]
    return PACK.translate(None, b"".join(unwanted))


@cache
def sort_places(reverse: bool, by_suit: bool, ace_high: bool) -> list[int]:
    """Each code's place in a sort with no key, from 0 to 52. Cards that sort as equal share one."""
    ranks = _ACE_HIGH if ace_high else _ACE_LOW
    places = [JOKER_CODE] * (JOKER_CODE + 1)  # a Joker keeps the last place
    for suit in range(4):
        first_place = suit * len(ranks) if by_suit else 0
        for place, rank in enumerate(ranks, first_place):
            places[card_code(rank, suit)] = place
    if reverse:
        return [JOKER_CODE - place for place in places]
    return places


def key_places(key: Callable[[Card], Any], codes: bytes) -> bytes:
    """Each code's place in a sort by the key, which is asked only about these codes."""
    places = places_of({code: key(CARDS[code]) for code in set(codes)})
    return bytes([places.get(code, NO_PLACE) for code in range(len(CARDS))])
