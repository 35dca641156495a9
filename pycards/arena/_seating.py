"""Decides who sits where in each game, so that no bot gains by its place in the list."""

from collections.abc import Sequence
from itertools import permutations
from random import Random
from typing import TypeVar

Value = TypeVar("Value")

Seating = bytes  # for each seat, the place of its bot in the list


def seatings_for(names: Sequence[str], rng: Random) -> tuple[Seating, ...]:
    """Every seating of the bots once, for the games to take in turn.

    A bot's neighbours matter as well as its seat. So the bots keep one order round the table while
    each moves through every seat, which makes one paired deal, and then they take another order.
    The orders and the first seats are drawn at random, so that a run which stops short of the last
    seating is still a fair sample.
    """
    seats = len(names)
    if seats == 2:  # not drawn, so that a seed gives the result that earlier releases gave
        return bytes([0, 1]), bytes([1, 0])
    first, *others = sorted(range(seats), key=lambda bot: names[bot].lower())
    orders = [bytes([first, *rest]) for rest in permutations(others)]
    rng.shuffle(orders)
    starts = rng.sample(range(seats), seats)
    return tuple(order[start:] + order[:start] for order in orders for start in starts)


def seated(bots: Sequence[Value], seating: Sequence[int]) -> tuple[Value, ...]:
    return tuple([bots[bot] for bot in seating])
