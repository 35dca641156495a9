"""The orders that ``Deck.sort`` knows without a key."""

from functools import cache

_RANKS, _SUITS, _JOKER_PLACE = 13, 4, 52


@cache
def sort_places(reverse: bool, by_suit: bool, ace_high: bool) -> list[int]:
    """Each code's place, from 0 to 52. Cards that sort as equal share one."""
    ranks = range(_RANKS) if ace_high else (*range(1, _RANKS), 0)
    suits = range(0, _SUITS * _RANKS, _RANKS) if by_suit else [0] * _SUITS
    places = [*[suit + rank for rank in ranks for suit in suits], _JOKER_PLACE]
    return [_JOKER_PLACE - place for place in places] if reverse else places
