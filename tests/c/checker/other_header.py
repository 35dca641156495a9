"""Tells from the compiler's errors whether a file was written for another card.h, and how."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

# An error and its notes, as both gcc and clang print them.
_ERROR = r"(?m)^(.+):(\d+):\d+: error: (.*)\n((?:(?!.*: (?:error|warning): ).*\n)*)"
_DECLARATION = r"(?m)^(?!extern)\w[^;{]*(?:\{[^}]*\}[^;]*)?;"


class _Difference(NamedTuple):
    subject: str
    text: str
    is_proof: bool = False  # as the others could be mere slips


def differences(errors: str, card_h: Path, beside: Path) -> list[str]:
    """A sentence for each, or none if nothing shows that the file had another header.

    ``beside`` is where the file's own header would be.
    """
    found: dict[str, _Difference] = {}
    for difference in _differences(errors, card_h):
        found.setdefault(difference.subject, difference)
    has_its_own = beside.is_file() and beside.read_bytes() != card_h.read_bytes()
    if not (has_its_own or any(difference.is_proof for difference in found.values())):
        return []
    return [difference.text for difference in found.values()]


def _differences(errors: str, card_h: Path) -> Iterator[_Difference]:
    for path, line, error, notes in re.findall(_ERROR, errors):
        place = f"Line {line} of {Path(path).name}"
        if field := re.search(r"no member named '(\w+)'", error):
            yield _Difference(field[1], f"{place} uses a field {field[1]}, which ours lacks.")
        elif note := re.search(rf"(?m)^{re.escape(str(card_h))}:(\d+):\d+: note: ", notes):
            ours = _declaration_at(card_h, int(note[1]))
            if re.match("too (many|few) arguments", error):
                yield _Difference(ours, f"{place} passes other arguments than: {ours}")
            elif error.startswith("conflicting types"):
                yield _Difference(ours, f"{place} has other types than: {ours}", is_proof=True)
            elif re.search("redefinition|redeclar", error):
                text = f"{place} defines its own, but must use ours: {ours}"
                yield _Difference(ours, text, is_proof=True)


def _declaration_at(card_h: Path, line: int) -> str:
    """The whole of the one in card.h that has this line, on one line and with no comments."""
    header = card_h.read_text(encoding="utf-8")
    code = re.sub(r"(?s)/\*.*?\*/", lambda comment: "\n" * comment[0].count("\n"), header)
    for declaration in re.finditer(_DECLARATION, code):
        if code.count("\n", 0, declaration.end()) + 1 >= line:
            break
    return " ".join(declaration[0].split())
