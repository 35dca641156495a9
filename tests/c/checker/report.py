"""Lays out the report for the file's author, with what matters most first."""

import shutil
import textwrap
from collections.abc import Sequence
from pathlib import Path

from .faults import Fault, Kind

MOST_COMPILER_LINES = 40


def fault_sections(faults: Sequence[Fault]) -> list[str]:
    # A call that fails for a cause already named only adds its name to that entry.
    entries: dict[str, list[Fault]] = {}
    for kind in Kind:
        for fault in faults:
            if fault.kind is kind:
                entries.setdefault(fault.cause or fault.text, []).append(fault)

    sections = []
    for kind in Kind:
        groups = [group for group in entries.values() if group[0].kind is kind]
        if kind is Kind.NULL and len(groups) > 1:
            calls = ", ".join(fault.call for group in groups for fault in group)
            texts = [f"A call with NULL must do nothing, but these crash or go wrong: {calls}."]
        else:
            texts = [_with_others_spoiled(*group) for group in groups]
        if texts:
            sections.append("\n".join([kind.value, *map(_bullet, texts)]))
    return sections


def other_header_section(path: Path, differences: Sequence[str]) -> str:
    heading = f"{path} was written for another card.h. Change it to fit ours, csrc/card.h:"
    return "\n".join([heading, *map(_bullet, differences)])


def compiler_section(heading: str, said: str) -> str:
    """A long message is cut, as the first errors cause most of the others."""
    lines = said.splitlines()
    if len(lines) > MOST_COMPILER_LINES:
        lines[MOST_COMPILER_LINES:] = [f"... and {len(lines) - MOST_COMPILER_LINES} more lines"]
    return "\n".join([heading, *(f"  {line}" for line in lines)])


def printable(text: str) -> str:
    """The compiler quotes the file, which must not be able to send escape codes to a terminal."""
    return "".join(each if each.isprintable() or each in "\n\t" else "?" for each in text)


def _with_others_spoiled(first: Fault, *others: Fault) -> str:
    functions = dict.fromkeys(fault.call.partition("(")[0] for fault in (first, *others))
    _, *also = functions
    return f"{first.text} The same goes for {', '.join(also)}." if also else first.text


def _bullet(text: str) -> str:
    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(text, width, initial_indent="- ", subsequent_indent="  ")
