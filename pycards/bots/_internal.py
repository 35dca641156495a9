"""What later layers may use, beyond the public names."""

from ._levels import LEVELS, best_asks
from ._memory import Memory

__all__ = ["LEVELS", "Memory", "best_asks"]
