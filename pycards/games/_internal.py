"""What later layers may use, beyond the public names."""

from ._game import table_of
from ._gofish import Ask, has_pairs, plural
from ._json import LARGEST_JSON, check_version, damaged, field, game_from, read_json, seed_in
from ._packs import joker_pack
from ._records import MAX_PLAYERS, MIN_PLAYERS

__all__ = [
    "LARGEST_JSON",
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "Ask",
    "check_version",
    "damaged",
    "field",
    "game_from",
    "has_pairs",
    "joker_pack",
    "plural",
    "read_json",
    "seed_in",
    "table_of",
]
