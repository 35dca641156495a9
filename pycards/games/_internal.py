"""What later layers may use of the games, beyond the public names."""

from ._data import SeedText, stored_fields
from ._events import cards_drawn
from ._game import game_name, state_of
from ._gofish import checked_ask
from ._json import game_from
from ._packs import check_enough, pack_for
from ._replay import positions
from ._rules import MAX_PLAYERS, MIN_PLAYERS, book_size, changed, rules_in_force
from ._turns import nearest_with_cards, turn_after
from ._view_cache import ViewCache
from ._wording import how_to_play

__all__ = [
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "SeedText",
    "ViewCache",
    "book_size",
    "cards_drawn",
    "changed",
    "check_enough",
    "checked_ask",
    "game_from",
    "game_name",
    "how_to_play",
    "nearest_with_cards",
    "pack_for",
    "positions",
    "rules_in_force",
    "state_of",
    "stored_fields",
    "turn_after",
]
