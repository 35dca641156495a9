"""The quickest code that we found for sampling hands with numpy alone."""

import numpy
from numpy.typing import NDArray

_generator = numpy.random.default_rng()


def sample(size: int, times: int) -> NDArray[numpy.uint8]:
    """The codes of hands from one pack, with a column for each hand.

    It draws from 52, then from 51 and so on, and steps each card past those drawn before it. That
    is several times as fast as shuffling or partly sorting a pack for each hand.
    """
    codes = numpy.empty((size, times), numpy.uint8)
    for place in range(size):
        codes[place] = _generator.integers(52 - place, size=times, dtype=numpy.uint16)
    for place in reversed(range(size)):
        later = codes[place + 1 :]
        later += (later >= codes[place]).view(numpy.uint8)
    return codes


def bridge_points(times: int) -> NDArray[numpy.uint8]:
    """Codes go by rank. A card gets a point for each of jack to ace that it reaches."""
    codes = sample(13, times)
    points = numpy.zeros(times, numpy.uint8)
    for lowest in 36, 40, 44, 48:
        points += (codes >= lowest).view(numpy.uint8).sum(axis=0, dtype=numpy.uint8)
    return points
