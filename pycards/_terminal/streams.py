"""What the standard streams can do."""

import os
import sys
from typing import TextIO

from .text import printable


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def can_redraw(stream: TextIO) -> bool:
    """Whether the stream is a terminal that can do more than print lines."""
    return stream.isatty() and os.environ.get("TERM", "").lower() not in ("dumb", "unknown")


def can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return False
    return True


def warn(text: str) -> None:
    print(f"pycards: warning: {printable(text)}", file=sys.stderr)
