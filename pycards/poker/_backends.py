"""Picks C or Python, as ``Deck`` does. The two modules have the same functions."""

from typing import Any

from .._deck import Deck, backend_name
from .._extension import WHY_NO_C
from . import _python

BACKENDS: dict[str, Any] = {"python": _python}
if not WHY_NO_C:
    from . import _c

    BACKENDS["c"] = _c
DEFAULT = backend_name(Deck)
