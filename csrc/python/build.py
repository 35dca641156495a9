"""Describes the extension ``pycards._native`` to cffi. setup.py runs this."""

import os
import sys
from pathlib import Path

from cffi import FFI

CSRC = Path("csrc")

FROM_OTHER_HEADERS = """
    typedef struct deck *Deck;
    Deck createEmptyDeck(void);
    void freeDeck(Deck cards);
    int deckSize(Deck cards);
    void shuffle(Deck cards, int times);
    void ShuffleCard(Deck cards, uint64_t seed);
    void sort(Deck cards);
    void hideFromCollector(uintptr_t id);
"""

backend_header = (CSRC / "operations.h").read_text(encoding="utf-8").splitlines()

ffi = FFI()
ffi.cdef(FROM_OTHER_HEADERS)
ffi.cdef("\n".join(line for line in backend_header if not line.startswith("#")))
ffi.set_source(
    "pycards._native",
    '#include "python/cffi_glue.h"',
    sources=sorted(path.as_posix() for path in CSRC.glob("*.c")),
    depends=sorted(path.as_posix() for path in [*CSRC.glob("*.h"), *CSRC.glob("python/*.*")]),
    include_dirs=[CSRC.as_posix()],
    # More spares would scatter later decks across memory that no cache holds.
    define_macros=[("PYCARDS_SPARE_NODES", "2048")],
    # With visible symbols, another library's `shuffle` or `sort` can replace ours.
    extra_compile_args=[] if sys.platform == "win32" else ["-O3", "-fvisibility=hidden"],
    optional=os.environ.get("PYCARDS_REQUIRE_C") != "1",
)
