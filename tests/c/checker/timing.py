"""Times two files by turns, each linked to stopwatch.c, so that a slow spell hits both."""

import re
import subprocess
from collections import defaultdict
from statistics import median

from .cases import OPTIONAL
from .compiler import CardFile

TURNS = 5


def table(yours: CardFile, ours: CardFile) -> str:
    programs = [yours.link_stopwatch(), ours.link_stopwatch()]
    rows: dict[tuple[str, int], list[list[float]]] = defaultdict(lambda: [[], []])
    for _ in range(TURNS):
        for column, program in enumerate(programs):
            done = subprocess.run(
                [program], stdin=subprocess.DEVNULL, capture_output=True, check=True
            )
            said = done.stderr.decode(errors="replace")
            for work, size, nanoseconds in re.findall(r"TIME\t(.*)\t(.*)\t(.*)", said):
                rows[work, int(size)][column].append(float(nanoseconds))

    lines = [f"{'':30}{'Cards':>7}{'Yours':>10}{'Ours':>10}{'Yours / ours':>14}"]
    for (work, size), columns in rows.items():
        if work == OPTIONAL and OPTIONAL not in yours.functions:
            continue
        your_time, our_time = map(median, columns)
        times = f"{_duration(your_time):>10}{_duration(our_time):>10}"
        lines.append(f"{work:30}{size:7,}{times}{_rounded(your_time / our_time):14g}")
    return "\n".join(lines)


def _rounded(number: float) -> float:
    """To two digits, as a third would not repeat."""
    return float(f"{number:.2g}")


def _duration(nanoseconds: float) -> str:
    rounded = _rounded(nanoseconds)
    if rounded < 1e3:
        return f"{rounded:g} ns"
    if rounded < 1e6:
        return f"{rounded / 1e3:g} µs"
    return f"{rounded / 1e6:g} ms"
