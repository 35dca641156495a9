"""``Deck``, over either backend, and what other layers need to know of decks and seeds."""

from .backends.contract import MAX_CARDS
from .checks import check_format
from .codes import Cards, codes_of
from .deck import MAX_RIFFLES, CDeck, Deck, PyDeck, _load_deck, backend_name, deck_class_for
from .fast_paths import PYTHON_METHODS
from .packs import Ranks
from .sampling import Hands, standing_for
from .seeds import (
    MAX_SEED,
    Chooser,
    Seed,
    bot_rng,
    generator_for,
    int_seed,
    is_generator,
    random_bits,
    seed_number,
)
from .subclassing import subclass_attributes

__all__ = [
    "MAX_CARDS",
    "MAX_RIFFLES",
    "MAX_SEED",
    "PYTHON_METHODS",
    "CDeck",
    "Cards",
    "Chooser",
    "Deck",
    "Hands",
    "PyDeck",
    "Ranks",
    "Seed",
    "_load_deck",
    "backend_name",
    "bot_rng",
    "check_format",
    "codes_of",
    "deck_class_for",
    "generator_for",
    "int_seed",
    "is_generator",
    "random_bits",
    "seed_number",
    "standing_for",
    "subclass_attributes",
]
