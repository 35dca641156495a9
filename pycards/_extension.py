"""Loads the C extension, or says why there is none and what to do about it."""

import os
import sys
from typing import Any

_HOW_TO_BUILD = (
    "To build it, install a C compiler and Python's headers, set the environment variable "
    "PYCARDS_REQUIRE_C to 1, and in the pycards source folder run "
    "`pip install --force-reinstall --no-cache-dir .` or `uv pip install --reinstall --no-cache .`"
)
_HOW_TO_BUILD_IN_PLACE = (
    "This is the source folder, which hides any installed copy of pycards. Start Python in "
    "another folder, or build the extension here with `pip install -e .`, which needs a C "
    "compiler and Python's headers."
)
_HOW_TO_FREEZE = "Freeze this program again, from a Python where pycards has its C extension."
_FOLDER = os.path.dirname(__file__)
_ROOT = os.path.dirname(_FOLDER)
_IS_SOURCE_FOLDER = os.path.exists(os.path.join(_ROOT, "csrc", "card.c"))


def _import_base() -> Any:
    """The module of C base types, which is in the same file as the module that cffi makes."""
    # From Python 3.13, an import in a subinterpreter leaves a half-made module in the main one.
    if getattr(sys.modules.get("pycards._native"), "__spec__", True) is None:
        del sys.modules["pycards._native"]

    from ._native import lib

    _check_build(lib)

    # The extension imports this from C, where PyInstaller and its like cannot see it.
    import _cffi_backend  # noqa: F401

    spec: Any = sys.modules["pycards._native"].__spec__
    module_spec = type(spec)  # importlib's ModuleSpec, which is slow to import by name
    return spec.loader.create_module(module_spec("pycards._base", spec.loader, origin=spec.origin))


def _check_build(lib: Any) -> None:
    """A build stays in the source folder while the sources and the Python change."""
    built_from = getattr(lib, "PYCARDS_CHECKSUM", None)
    if built_from is None or (_IS_SOURCE_FOLDER and built_from != _checksum_now()):
        raise ImportError("it was built from other sources")
    # Even in the stable ABI, newer headers can count references so as to abort an older Python.
    if sys.version_info[1] < lib.PY_MINOR_VERSION:
        raise ImportError(f"it was built for Python 3.{lib.PY_MINOR_VERSION} or newer")


def _checksum_now() -> int:
    from ._sources import checksum  # here, as an installed copy has no sources

    return checksum(_ROOT)


def _advice() -> str:
    if getattr(sys, "frozen", False):
        return _HOW_TO_FREEZE
    if _IS_SOURCE_FOLDER:
        return _HOW_TO_BUILD_IN_PLACE
    return _HOW_TO_BUILD


def _load() -> tuple[Any, str | None, str]:
    """The module of base types; or else why there is none, and what the user can do about it."""
    if sys.implementation.name != "cpython":
        return None, "the C extension runs only on CPython", "Use the Python deck, or CPython."
    try:
        return _import_base(), None, ""
    except ImportError as error:
        if error.name == "pycards._native" and isinstance(error, ModuleNotFoundError):
            return None, f"the C extension is not built in {_FOLDER}", _advice()
        reason = f"the C extension did not load: {error}"
        if "subinterpreter" in str(error):
            return None, reason, "Use the Python deck, or the main interpreter."
        return None, reason, _advice()


base, WHY_NO_C, _what_to_do = _load()
C_UNAVAILABLE = f"{WHY_NO_C}. {_what_to_do}" if WHY_NO_C else ""
