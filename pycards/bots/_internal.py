"""What later layers may use of the bots, beyond the public names."""

from ._levels import LEVELS, MOVE_TIMEOUT, best_asks, is_built_in
from ._memory import check_to_move
from ._reasons import Reason

__all__ = [
    "LEVELS",
    "MOVE_TIMEOUT",
    "Reason",
    "best_asks",
    "check_to_move",
    "is_built_in",
]
