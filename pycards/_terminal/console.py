"""What the standard streams can do, and text that is safe to give a terminal or its shell."""

import os
import re
import shlex
import sys
from typing import TextIO

_JOINERS = "\u200c\u200d"  # unprintable, but some scripts and emoji need them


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
    one_line = re.sub(r"\s", " ", text.strip())
    return "".join(each for each in one_line if each.isprintable() or each in _JOINERS)


def command_line(*arguments: object) -> str:
    """A pycards command that a person can paste into their shell."""
    quote = _quoted_for_cmd if sys.platform == "win32" else _quoted_for_sh
    quoted = [quote(str(each)) for each in arguments]
    return " ".join(["pycards", *quoted])


def as_argument(path: object) -> str:
    """A path that cannot be taken for an option."""
    if str(path).startswith("-"):
        return os.path.join(os.curdir, str(path))
    return str(path)


def _quoted_for_sh(text: str) -> str:
    if text.isprintable():
        return shlex.quote(text)
    escaped = ""
    for byte in os.fsencode(text):
        escaped += chr(byte) if bytes([byte]).isalnum() else f"\\{byte:03o}"
    return f"$'{escaped}'"


def _quoted_for_cmd(text: str) -> str:
    if re.fullmatch(r"[-\w.:/\\]+", text):
        return text
    return f'"{text}"'
