"""What the standard streams can do."""

import os
import re
import shlex
import sys
from typing import TextIO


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


def printable(text: str) -> str:
    """The text on one line, without anything that a terminal would take as a command."""
    joiners = "\u200c\u200d"  # some scripts and emoji need them
    spaced = (" " if each.isspace() else each for each in text.strip())
    return "".join(each for each in spaced if each.isprintable() or each in joiners)


def command_line(*arguments: object) -> str:
    quote = _quoted_for_cmd if sys.platform == "win32" else _quoted_for_sh
    return " ".join(["pycards", *(quote(str(each)) for each in arguments)])


def as_argument(path: object) -> str:
    """A path that cannot be taken for an option."""
    return os.path.join(os.curdir, str(path)) if str(path).startswith("-") else str(path)


def _quoted_for_sh(text: str) -> str:
    if text.isprintable():
        return shlex.quote(text)
    escaped = (
        chr(byte) if bytes([byte]).isalnum() else f"\\{byte:03o}" for byte in os.fsencode(text)
    )
    return f"$'{''.join(escaped)}'"


def _quoted_for_cmd(text: str) -> str:
    return text if re.fullmatch(r"[-\w.:/\\]+", text) else f'"{text}"'
