"""Describes the extension ``pycards._native`` to cffi. setup.py runs this."""

import os
import re
import runpy
import sys
import sysconfig
from pathlib import Path

from cffi import FFI

CSRC = Path("csrc")

# What cffi reads.
HEADERS = "card.h", "operations.h", "poker.h", "engine/rules.h", "engine/batch.h", "engine/envs.h"

WEIGHTS = [path.as_posix() for path in Path("pycards/bots").glob("*.inc")]  # that C includes

# More spares would scatter later decks across memory that no cache holds.
MACROS = [("PYCARDS_SPARE_NODES", "2048")]
CHECKSUM = runpy.run_path("pycards/_sources.py")["checksum"](".")
MACROS.append(("PYCARDS_CHECKSUM", f"{CHECKSUM}u"))
HAS_GIL = not sysconfig.get_config_var("Py_GIL_DISABLED")
if HAS_GIL:
    MACROS.append(("Py_LIMITED_API", "0x030A0000"))

if sys.platform == "win32":
    FLAGS = ["/std:c11"]  # or MSVC does not know `restrict`
else:
    # With visible symbols, another library's `shuffle` or `sort` could replace ours. Unaligned,
    # the speed of sample's loops moves by a quarter with where they happen to land.
    FLAGS = ["-O3", "-fvisibility=hidden", "-falign-loops=64"]


def files(*patterns: str) -> list[str]:
    return sorted(path.as_posix() for pattern in patterns for path in CSRC.rglob(pattern))


def declarations(header: str) -> str:
    """cffi has no preprocessor, so this drops its lines, and those that only C++ reads."""
    text = (CSRC / header).read_text(encoding="utf-8")
    return re.sub(r"(?m)^#ifdef __cplusplus\n.*\n|^#.*\n", "", text)


ffi = FFI()
ffi.cdef("".join(map(declarations, HEADERS)))
# By these, pycards/_extension.py refuses a build that could crash.
ffi.cdef("#define PY_MINOR_VERSION ...\n#define PYCARDS_CHECKSUM ...")
ffi.set_source(
    "pycards._native",
    '#include "python/cffi_glue.h"',
    sources=files("*.c"),
    depends=files("*.h", "*.py") + WEIGHTS,
    include_dirs=[CSRC.as_posix()],
    define_macros=MACROS,
    # From 3.15 cffi asks for the free-threaded stable ABI, in which no object can embed a list.
    py_limited_api=HAS_GIL,
    undef_macros=["Py_TARGET_ABI3T"],
    extra_compile_args=FLAGS,
    optional=os.environ.get("PYCARDS_REQUIRE_C") != "1",
)
