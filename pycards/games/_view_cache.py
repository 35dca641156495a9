"""What is worked out once for all the views of one game."""

from dataclasses import dataclass
from typing import Any


@dataclass(slots=True, eq=False)
class ViewCache:
    """It holds no hidden card, and is never stored.

    A view that was loaded, copied or made by hand has one to itself.
    """

    is_checked: bool = True  # whether its views are known to follow the rules
    memory: Any = None  # what the bots have read of the history so far
