"""The two backends, which of them is the default, and where a deck keeps each one's store."""

import os
from typing import TYPE_CHECKING, Any

from ..._checks import brief
from ..._errors import BackendError
from ..._extension import C_UNAVAILABLE, WHY_NO_C, base
from . import python
from .contract import Backend


class Unavailable:
    """Stands in for a backend that cannot run, and says why when a deck first needs it.

    Failing then, not at import, lets the command line report it without a traceback.
    """

    def __init__(self, message: str) -> None:
        self._message = message

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # introspection, not use
            raise AttributeError(name)
        raise BackendError(self._message)


if WHY_NO_C:
    C: Backend = Unavailable(C_UNAVAILABLE)
else:
    from . import c

    C = c
PYTHON: Backend = python


def _default() -> Backend:
    forced = os.environ.get("PYCARDS_BACKEND", "").strip().lower()
    if not forced:
        return PYTHON if WHY_NO_C else C
    if forced == "c":
        return C
    if forced == "python":
        return PYTHON
    return Unavailable(f"PYCARDS_BACKEND must be 'c' or 'python', not {brief(forced)}")


DEFAULT = _default()


if TYPE_CHECKING or WHY_NO_C:

    class DeckBase:
        """Holds a deck's store where there is no extension. csrc/python/base.h has the other."""

        __slots__ = ("_bytes",)

else:
    DeckBase = base.DeckBase


def store_for(backend: Backend) -> Any:
    """The attribute that holds this backend's store, to serve as a deck class's ``_store``."""
    if backend is C and not WHY_NO_C:
        return vars(C)["STORE"]
    return vars(DeckBase)["_bytes"]
