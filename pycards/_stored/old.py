"""Brings what earlier releases stored up to today's formats. Nothing else knows of older ones.

tests/data has files of each format. Add to them, and never remake one.
"""

from typing import Any

Data = dict[str, Any]


def current_save(data: Data) -> Data:
    """Formats 1 and 2 had no moving deal, and always had menus."""
    if data["save_format"] < 3:
        return data | {"save_format": 3, "dealer": None, "has_menus": True}
    return data
