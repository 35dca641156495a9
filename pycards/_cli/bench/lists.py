"""The quickest code that we found for a list of card codes, where that is more than a line."""

from math import floor
from random import getrandbits, random
from typing import Any

PACK = list(range(52))
SUIT_PLACES = [code % 4 * 13 + code // 4 for code in PACK]
# Bridge's high-card points, as a table for translate. A ten's codes are the last below 36.
POINTS = bytes(max(0, code // 4 - 8) for code in PACK).ljust(256)


def shuffle(cards: list[Any]) -> None:
    """Fisher and Yates's shuffle. ``random.shuffle`` adds a Python call for each card."""
    for place in range(1, len(cards)):
        other = floor(random() * (place + 1))
        cards[place], cards[other] = cards[other], cards[place]


def riffle_by_hand(cards: list[int], times: int) -> None:
    """The model of ``riffle(perfect=False)``."""
    for _ in range(times):
        bits = f"{getrandbits(len(cards)):0{len(cards)}b}"
        cut = bits.count("0")  # each bit says which packet drops the next card
        packets = {"0": iter(cards[:cut]), "1": iter(cards[cut:])}
        cards[:] = map(next, map(packets.__getitem__, bits))


def sample(cards: list[int], size: int, times: int) -> list[list[int]]:
    """Each hand is the first few steps of a shuffle."""
    pool = cards[:]
    steps = [(place, len(pool) - place) for place in range(size)]
    hands = []
    for _ in range(times):
        for place, left in steps:
            other = place + floor(random() * left)
            pool[place], pool[other] = pool[other], pool[place]
        hands.append(pool[:size])
    return hands
