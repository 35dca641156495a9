"""What may be passed as a seed, and the bits and generators that come from one."""

import sys
from collections.abc import Sequence
from itertools import islice
from random import Random, getrandbits
from typing import Any, Protocol, TypeGuard

from .._checks import in_range, integer
from .._stored import pickled_by_name
from .backends.seeded import next_below, numbers_from

MAX_SEED = 2**64 - 1


class NumpyGenerator(Protocol):
    """numpy's ``Generator`` or ``RandomState``, described so as not to import numpy."""

    def bytes(self, length: int, /) -> bytes: ...


Generator = Random | NumpyGenerator
Seed = int | Generator | None


def is_generator(seed: object) -> TypeGuard[Generator]:
    """Whether this is a ``random.Random``, or numpy's ``Generator`` or ``RandomState``."""
    if isinstance(seed, Random):
        return True
    numpy = sys.modules.get("numpy.random")  # whoever has such a generator has imported this
    classes = getattr(numpy, "Generator", ()), getattr(numpy, "RandomState", ())
    return isinstance(seed, classes)


def int_seed(seed: object) -> int:
    """Checks a seed that is neither a generator nor ``None``."""
    allowed = "an int, a random.Random, a numpy generator or None"
    return in_range("seed", integer("seed", seed, allowed), 0, MAX_SEED)


def generator_for(seed: Seed) -> Generator | None:
    """For work that draws bits many times. ``None`` still stands for the ``random`` module."""
    return seed if seed is None or is_generator(seed) else Random(int_seed(seed))


def seed_number(seed: Seed, bits: int) -> int:
    """An int seed as it is, or else one of so many bits from the generator."""
    if seed is None or is_generator(seed):
        return random_bits(seed, bits)
    return int_seed(seed)


def seed_or_key(seed: Seed) -> int | bytes:
    """What starts the package's own generator."""
    if seed is None or is_generator(seed):
        return key_from(seed)
    return int_seed(seed)


def key_from(rng: Generator | None) -> bytes:
    """256 fresh bits, enough to reach each of the 52! orders."""
    # Not rng's own randbytes: C reads 32 bytes, whatever a subclass returns.
    return int.to_bytes(random_bits(rng, 256), 32, "little")


def random_bits(rng: Generator | None, count: int) -> int:
    """Bits from a generator, or for ``None`` from the ``random`` module. ``count`` is a multiple
    of eight."""
    if rng is None:
        return getrandbits(count)
    if type(rng) is Random:
        return rng.getrandbits(count)
    if not isinstance(rng, Random):
        return int.from_bytes(rng.bytes(count // 8), "little")
    if _has_its_own_bits(type(rng)):
        try:
            bits = rng.getrandbits(count)
        except (ValueError, OverflowError):
            bits = 0
        # An error or an empty top half marks a generator that cannot make so many at once.
        if bits >> (count // 2):
            return bits
    # randrange draws as random.shuffle does. An odd bound keeps clear of weak low bits.
    return sum((rng.randrange(257) % 256) << shift for shift in range(0, count, 8))


def _has_its_own_bits(generator_class: type[Random]) -> bool:
    """False where a subclass replaced ``random()``, which the ``getrandbits`` above it ignores."""
    for cls in generator_class.__mro__:
        if cls is Random or "getrandbits" in vars(cls):
            break
        if "random" in vars(cls) or "_randbelow" in vars(cls):
            return False
    return True


def bot_rng(game_seed: int, seat: int) -> Random:
    """A bot's own generator, seeded beyond the range of any game's."""
    return Random(((seat + 1) << 64) | game_seed)


@pickled_by_name
class Chooser:
    """``Random.choice`` by the package's own generator, which C has too."""

    def __init__(self, seed: int, skipped: int = 0) -> None:
        self._seed = seed
        self._drawn = skipped
        self._numbers = islice(numbers_from(seed), skipped, None)

    def __iter__(self) -> "Chooser":
        return self

    def __next__(self) -> int:
        self._drawn += 1
        return next(self._numbers)

    def __reduce__(self) -> tuple[type["Chooser"], tuple[int, int]]:
        # A running generator cannot be pickled, so a copy starts afresh and skips ahead.
        return Chooser, (self._seed, self._drawn)

    def choice(self, options: Sequence[Any]) -> Any:
        if len(options) <= 1:
            return options[0]
        return options[next_below(self, len(options))]
