"""Prints a run's figures, as JSON or as a report that fits 80 characters."""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from ..._deck import WHY_NO_C
from ..reports import print_columns
from .operations import ONE_PACK, statement_for
from .rows import CONTENDERS, Figures, Row
from .timing import WIDE_SPREAD, Figure, is_noisy

_WIDTH = 79
NOISE_WARNING = (
    f"Warning: the machine was too noisy, as many spreads are above {WIDE_SPREAD:.0%}. "
    "Close other programs and run this again."
)


@dataclass(frozen=True)
class Run:
    machine: str
    cards: int
    contenders: Sequence[str]
    rows: Sequence[Row]
    figures: Figures
    bytes_per_card: dict[str, float]

    @property
    def rounds(self) -> int:
        return self.figures[self.rows[0].name][self.contenders[0]].rounds

    @property
    def noisy(self) -> bool:
        return is_noisy([figure for row in self.figures.values() for figure in row.values()])


def print_json(run: Run) -> None:
    def each(field: str) -> dict[str, dict[str, float]]:
        return {
            name: {contender: getattr(figure, field) for contender, figure in row.items()}
            for name, row in run.figures.items()
        }

    report = {
        "machine": run.machine,
        "cards": run.cards,
        "nanoseconds": each("nanoseconds"),
        "spread": each("spread"),
        "rounds": run.rounds,
        "noisy": run.noisy,
        "bytes_per_card": run.bytes_per_card,
    }
    print(json.dumps(report))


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


def why_left_out(row: Row) -> str:
    if row.sizes == ONE_PACK:
        return f"{row.name} has its own cards, so leave out --cards"
    return f"{row.name} needs from {row.sizes[0]:,} to {row.sizes[-1]:,} cards"


def print_report(run: Run, left_out: Sequence[Row], explain: bool) -> None:
    cards = "1 card" if run.cards == 1 else f"{run.cards:,} cards"
    _say(f"Median times on {cards}, over {run.rounds:,} rounds ({run.machine})")
    print()
    print_columns(["", *headings(run.contenders)], _lines(run), compact=True)
    print()
    if explain:
        for row in run.rows:
            _explain(row, run.cards)
    _say(f"A ratio above 1x means that the {CONTENDERS[run.contenders[0]]} is the faster.")
    _say("± is the spread: about half of the timings were that close to the median.")
    if left_out:
        _say(f"Not timed on {cards}: {', '.join(row.name for row in left_out)}.")
    if WHY_NO_C:
        _say(f"There is no C deck to time: {WHY_NO_C}.")
    if not explain:
        _say("For a row's code, on more cards, try: pycards bench --only sort --cards 5200")
    if run.noisy:
        print()
        _say(NOISE_WARNING)


def _lines(run: Run) -> list[list[str]]:
    lines = []
    for group, rows in groupby(run.rows, lambda row: row.group):
        lines.append([group])
        lines += [[f" {row.name}", *cells(run.figures[row.name], run.contenders)] for row in rows]
    if run.bytes_per_card:
        lines.append(["Memory"])
        lines.append([" bytes a card", *(f"{size:g}" for size in run.bytes_per_card.values())])
    return lines


def _explain(row: Row, size: int) -> None:
    _say(f"{row.name}: {row.about}")
    if operation := row.operation:
        holding = "cards" if operation.needs_real_cards else "ints"
        for label, contender in ("deck", "c"), (f"list of {holding}", "list"):
            code = statement_for(operation, contender, size).replace("result = ", "")
            print(f"  {label + ':':15}{code}")
    print()


def _say(text: str) -> None:
    print(textwrap.fill(text, _WIDTH, break_on_hyphens=False))
