"""The seeds of one run's games."""

import secrets
from collections.abc import Iterator
from random import Random


def game_seeds(first: int | None) -> Iterator[int]:
    """Each seed follows from the one before, so any of them restarts the run from there."""
    seed = secrets.randbits(40) if first is None else first  # short enough to type
    while True:
        yield seed
        seed = Random(seed).getrandbits(40)
