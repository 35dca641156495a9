"""Prints runs, as JSON or as a report that fits 80 characters."""

import json
import textwrap
from collections.abc import Sequence
from decimal import Decimal
from itertools import groupby

from ... import __version__
from ..._deck import WHY_NO_C
from ..._terminal import printable
from ..reports import print_columns
from .operations import ONE_PACK, statement_for
from .rows import CONTENDERS, Row
from .runs import Run, growth, rows_in, runs_with
from .timing import FEWEST_ROUNDS, WIDE_SPREAD, Figure

_WIDTH = 79


def print_json(runs: Sequence[Run], is_sweep: bool) -> None:
    objects = [_as_object(run) for run in runs]
    print(json.dumps({"runs": objects} if is_sweep else objects[0]))


def _as_object(run: Run) -> dict[str, object]:
    nanoseconds = {}
    spread = {}
    for name, figures in run.figures.items():
        nanoseconds[name] = {contender: each.nanoseconds for contender, each in figures.items()}
        spread[name] = {contender: each.spread for contender, each in figures.items()}
    return {
        "machine": run.machine,
        "cards": run.cards,
        "nanoseconds": nanoseconds,
        "spread": spread,
        "rounds": run.rounds,
        "noisy": run.noisy,
        "bytes_per_card": run.bytes_per_card,
        "version": __version__,
    }


def print_report(runs: Sequence[Run], remarks: Sequence[str], explain: bool) -> None:
    """The runs go from the fewest cards to the most."""
    first = runs[0]
    if len(runs) == 1:
        rounds = counted(first.rounds, "round")
        _say(f"Median times on {counted(first.cards, 'card')}, over {rounds} ({first.machine})")
        lines = _lines_by_group(first)
    else:
        fewest = counted(min(run.rounds for run in runs), "round")
        _say(f"Median times by size, over {fewest} or more ({first.machine})")
        lines = _lines_by_size(runs)
    if first.bytes_per_card:
        lines.append(["Memory"])
        lines.append([" bytes a card", *(f"{size:g}" for size in first.bytes_per_card.values())])
    print()
    print_columns(["", *headings(first.contenders)], lines, compact=True)
    print()

    if explain:
        for row in rows_in(runs):
            _explain(row, runs_with(row, runs)[-1].cards)
    for note in _notes(runs):
        _say(note)
    if not explain:
        _say("For a row's code, and how it grows, try: pycards bench --only sort --sizes")
    for remark in remarks:
        print()
        _say(remark)
    warning = noise_warning(runs)
    if warning:
        print()
        _say(warning)


def _lines_by_group(run: Run) -> list[list[str]]:
    lines = []
    for group, rows in groupby(run.rows, lambda row: row.group):
        lines.append([group])
        for row in rows:
            lines.append([f" {printable(row.name)}", *cells(run.figures[row.name], run.contenders)])
    return lines


def _lines_by_size(runs: Sequence[Run]) -> list[list[str]]:
    lines = []
    for row in rows_in(runs):
        lines.append([printable(row.name)])
        for run in runs_with(row, runs):
            label = "its own cards" if row.sizes == ONE_PACK else counted(run.cards, "card")
            lines.append([f" {label}", *cells(run.figures[row.name], run.contenders)])
        powers = growth(row, runs)
        if powers:
            lines.append([" grows as", *(f"n^{power:.1f}" for power in powers.values())])
    return lines


def _explain(row: Row, size: int) -> None:
    _say(f"{row.name}: {row.about}")
    if row.operation:
        holding = "cards" if row.operation.needs_real_cards else "ints"
        for label, contender in ("deck:", "c"), (f"list of {holding}:", "list"):
            code = statement_for(row.operation, contender, size).replace("result = ", "")
            print(f"  {label:15}{code}")
    print()


def _notes(runs: Sequence[Run]) -> list[str]:
    notes = [
        f"A ratio above 1x means that the {CONTENDERS[runs[0].contenders[0]]} is the faster.",
        "± is the spread: about half of the timings were that close to the median.",
    ]
    if len(runs) > 1:
        notes.append(
            "Growth is between a row's two largest sizes. At n^0 the size does not matter, and "
            "at n^1 ten times the cards take ten times as long. A deck that outgrows the "
            "processor's caches shows a higher power than its algorithm has."
        )
    if WHY_NO_C:
        notes.append(f"There is no C deck to time: {WHY_NO_C}.")
    return notes


def noise_warning(runs: Sequence[Run]) -> str | None:
    fewest = min(run.rounds for run in runs)
    if fewest < FEWEST_ROUNDS:
        return (
            f"Warning: there was time for only {counted(fewest, 'round')}, which is too few to "
            "trust the spreads. Time less work at once."
        )
    if any(run.noisy for run in runs):
        return (
            f"Warning: the machine was too noisy, as many spreads are above {WIDE_SPREAD:.0%}. "
            "Close other programs and run this again."
        )
    return None


def _say(text: str) -> None:
    print(textwrap.fill(printable(text), _WIDTH, break_on_hyphens=False))


# Figures as text


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def three_digits(number: float) -> str:
    rounded = Decimal(f"{number:.2e}")  # unlike a float, it keeps its last zeros
    return f"{rounded:,f}"


def ratio(theirs: float, ours: float) -> str:
    times = theirs / ours
    if times >= 1:
        return f"{three_digits(times)}x"
    two_digits = Decimal(f"{times:.1e}")
    return f"{two_digits:f}x"


def duration(nanoseconds: float) -> str:
    for unit, size in ("ns", 1), ("µs", 1e3), ("ms", 1e6):
        if nanoseconds < 999.5 * size:
            return f"{three_digits(nanoseconds / size)} {unit}"
    return f"{three_digits(nanoseconds / 1e9)} s"


def headings(contenders: Sequence[str]) -> list[str]:
    names = [CONTENDERS[contender] for contender in contenders]
    ours, *rivals = [name.removesuffix(" deck") for name in names]
    return names + [f"{rival}/{ours}" for rival in rivals]


def cells(figures: dict[str, Figure], contenders: Sequence[str]) -> list[str]:
    """Each contender's time and spread, and then each rival's time over the first's."""
    ours = figures[contenders[0]]
    times = [_time_and_spread(ours)]
    ratios = []
    for rival in contenders[1:]:
        if rival in figures:
            times.append(_time_and_spread(figures[rival]))
            ratios.append(ratio(figures[rival].nanoseconds, ours.nanoseconds))
        else:
            times.append("-")
            ratios.append("-")
    return times + ratios


def _time_and_spread(figure: Figure) -> str:
    spread = f"±{figure.spread:.0%}" if figure.spread <= 0.99 else ">99%"
    return f"{duration(figure.nanoseconds)} {spread:>4}"
