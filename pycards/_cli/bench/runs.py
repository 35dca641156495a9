"""A run is some rows timed on one number of cards. Several runs show how a row grows."""

import math
import platform
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from .memory import bytes_per_card
from .rows import Row
from .timing import FEWEST_ROUNDS, Figure, is_noisy, measure


@dataclass(frozen=True)
class Run:
    machine: str
    cards: int
    contenders: Sequence[str]
    rows: Sequence[Row]
    figures: dict[str, dict[str, Figure]]  # by row, then by contender
    bytes_per_card: dict[str, float]

    @property
    def rounds(self) -> int:
        return self._all_figures()[0].rounds

    @property
    def noisy(self) -> bool:
        return self.rounds < FEWEST_ROUNDS or is_noisy(self._all_figures())

    def _all_figures(self) -> list[Figure]:
        return [figure for row in self.figures.values() for figure in row.values()]


def time_rows(
    rows: Sequence[Row], contenders: Sequence[str], cards: int, rounds: Iterable[object]
) -> Run:
    timers = {
        (row.name, contender): row.timer(contender, cards)
        for row in rows
        for contender in contenders
        if contender != "list" or row.has_list
    }
    figures: dict[str, dict[str, Figure]] = {row.name: {} for row in rows}
    for (name, contender), figure in measure(timers, rounds).items():
        figures[name][contender] = figure
    python = f"{platform.python_implementation()} {platform.python_version()}"
    machine = f"{python}, {platform.machine()}"
    return Run(machine, cards, contenders, rows, figures, bytes_per_card(contenders))


def rows_in(runs: Sequence[Run]) -> list[Row]:
    """Each row once, in the order that they were first timed."""
    return list(dict.fromkeys(row for run in runs for row in run.rows))


def runs_with(row: Row, runs: Sequence[Run]) -> list[Run]:
    return [run for run in runs if row in run.rows]


def growth(row: Row, runs: Sequence[Run]) -> dict[str, float]:
    """For each contender, the power of the size that its time follows, to one decimal place.

    It is taken between the row's last two runs, so it is empty for a row that has only one.
    """
    own_runs = runs_with(row, runs)
    if len(own_runs) < 2:
        return {}
    smaller, larger = own_runs[-2:]
    powers = {}
    for contender, figure in larger.figures[row.name].items():
        times_as_long = figure.nanoseconds / smaller.figures[row.name][contender].nanoseconds
        power = math.log(times_as_long, larger.cards / smaller.cards)
        powers[contender] = round(power, 1) or 0.0  # never -0.0
    return powers
