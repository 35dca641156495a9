"""Picks the backend."""

import os
import sys
from typing import TYPE_CHECKING, Any

from ..._checks import brief
from ..._errors import BackendError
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


_HOW_TO_BUILD = (
    "To build it, install a C compiler and Python's headers, set the environment variable "
    "PYCARDS_REQUIRE_C to 1, and in the pycards source folder run "
    "`pip install --force-reinstall --no-cache-dir .` or `uv pip install --reinstall --no-cache .`"
)
_HOW_TO_FREEZE = "Freeze this program again, from a Python where pycards has its C extension."


def _load_c() -> tuple[Backend | None, str | None, str]:
    """The C backend; or else why there is none, and what the user can do about it."""
    if sys.implementation.name != "cpython":
        return None, "the C extension runs only on CPython", "Use the Python deck, or CPython."
    try:
        from . import c
    except ImportError as error:
        advice = _HOW_TO_FREEZE if getattr(sys, "frozen", False) else _HOW_TO_BUILD
        if error.name == "pycards._native" and isinstance(error, ModuleNotFoundError):
            folder = sys.modules["pycards"].__path__[0]
            return None, f"the C extension is not built in {folder}", advice
        if "subinterpreter" in str(error):
            advice = "Use the Python deck, or the main interpreter."
        return None, f"the C extension did not load: {error}", advice
    return c, None, ""


_c, WHY_NO_C, _advice = _load_c()
C_UNAVAILABLE = f"{WHY_NO_C}. {_advice}" if WHY_NO_C else ""
C: Backend = _c or Unavailable(C_UNAVAILABLE)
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
    DeckBase = C.base.DeckBase


def store_for(backend: Backend) -> Any:
    """The attribute that holds this backend's store, to serve as a deck class's ``_store``."""
    if backend is C and not WHY_NO_C:
        return vars(C)["STORE"]
    return vars(DeckBase)["_bytes"]
