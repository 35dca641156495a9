"""What may be passed as a seed."""

from random import Random

from .._checks import in_range, integer

MAX_SEED = 2**64 - 1

Seed = int | Random | None


def int_seed(seed: object) -> int:
    """Checks a seed that is neither a ``Random`` nor ``None``."""
    return in_range("seed", integer("seed", seed, "an int, a random.Random or None"), 0, MAX_SEED)


def key_from(rng: Random) -> bytes:
    """256 fresh bits, enough to reach each of the 52! orders."""
    # Not rng's own randbytes: C reads 32 bytes, whatever a subclass returns.
    return int.to_bytes(rng.getrandbits(256), 32, "little")


def bot_rng(game_seed: int, seat: int) -> Random:
    """A bot's own generator, seeded beyond the range of any game's."""
    return Random((seat + 1) << 64 | game_seed)
