"""Measures every figure of docs/performance.md and docs/layers.md, in about four minutes.

It prints their tables, and draws their pictures in build/.
"""

import argparse
import platform
import re
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from random import Random

import engine
import poker_rivals
import rivals
from cpuinfo import get_cpu_info

from pycards._cli.bench import Timer, duration, measure, ratio, timer_for
from pycards._cli.bench.catalog import BENCHMARKS, LAYERED
from pycards._cli.bench.command import USUAL_SIZES
from pycards._cli.bench.contenders import CONTENDERS, LAYERS
from pycards._cli.bench.operations import ONE_PACK, PACK
from pycards._cli.bench.plot import write_picture
from pycards._cli.bench.programs import PROGRAMS, program_for, shuffle_for
from pycards._cli.bench.report import layer_costs, noise_warnings
from pycards._cli.bench.results import Results, time_benchmarks
from pycards.games import GoFish

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "docs/performance.md", ROOT / "docs/layers.md"]
TABLE = re.compile(r"(?:^\|.*\n)+", re.MULTILINE)

THREE = "c", "python", "list"
README_ROWS = {
    "shuffle": "Shuffle",
    "sort": "Sort",
    "deal 4 hands": "Deal four hands",
    "draw": "Draw a card",
    "Crazy Eights turn": "A turn of a whole Crazy Eights program",
}


def markdown(headings: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> str:
    """All but the first ``labels`` columns are set to the right."""
    rule = "|" + "---|" * labels + "--:|" * (len(headings) - labels) + "\n"
    return markdown_line(headings) + rule + "".join(map(markdown_line, rows))


def markdown_line(row: Sequence[str]) -> str:
    return " ".join(f"| {' | '.join(row)} |".split()) + "\n"


def headline(results: Results) -> str:
    rows = [
        [label, *(duration(results.figures[name][each].nanoseconds) for each in THREE)]
        for name, label in README_ROWS.items()
    ]
    rows.append(["Bytes a card", *(f"{size:g}" for size in results.bytes_per_card.values())])
    return markdown(["On 52 cards", *(CONTENDERS[each] for each in THREE)], rows)


def side_by_side(results: Results) -> str:
    rows = []
    for name, figures in results.figures.items():
        ours = figures["c"].nanoseconds
        rival = figures.get("list") or figures.get("numpy")
        against_python = ratio(figures["python"].nanoseconds, ours)
        against_rival = ratio(rival.nanoseconds, ours) if rival else ""
        rows.append([name, duration(ours), against_python, against_rival])
    return markdown(["Work", "C deck", "Python/C", "list/C"], rows)


def without_shuffles(name: str, contender: str) -> Timer:
    """Times one step of a whole program, with the clock stopped while it shuffles."""
    program = program_for(name, contender)
    shuffle = shuffle_for(contender)

    def shuffle_off_the_clock(cards: object) -> None:
        nonlocal started
        stopped = time.perf_counter()
        shuffle(cards)
        started += time.perf_counter() - stopped

    def time_a_step() -> float:
        nonlocal started
        started = time.perf_counter()
        steps, _ = program(shuffle_off_the_clock)
        return (time.perf_counter() - started) / steps

    started = 0.0
    return time_a_step


def programs_without_shuffles() -> str:
    rows = []
    for name in PROGRAMS:
        timers = {contender: without_shuffles(name, contender) for contender in ("c", "list")}
        ours, theirs = measure(timers, seconds=3).values()
        rows.append([name, ratio(theirs.nanoseconds, ours.nanoseconds)])
    return markdown(["Without its shuffles", "list/C"], rows)


def other_libraries() -> str:
    rows = []
    for work, timers in rivals.WORK.items():
        figures = measure(timers, seconds=4)
        ours = figures.pop("pycards").nanoseconds
        cells = [f"{rival} {ratio(each.nanoseconds, ours)}" for rival, each in figures.items()]
        rows.append([work, "; ".join(cells)])
    return markdown(["Work", "Rival/pycards"], rows, labels=2)


def cards_against_tuples() -> str:
    script = ROOT / "benchmarks/cards.py"
    return subprocess.check_output([sys.executable, "-X", "utf8", script], encoding="utf-8")


def searching() -> str:
    game = GoFish(1)
    for _ in range(30):
        game.play(game.legal_moves[0])
    names = {"GoFish": GoFish, "game": game, "view": game.view(game.player), "rng": Random(1)}
    timers = {
        "`game.copy()`": timer_for("game.copy().player", names),
        "`GoFish.from_view(view, rng)`": timer_for("GoFish.from_view(view, rng)", names),
    }
    rows = [[call, duration(each.nanoseconds)] for call, each in measure(timers, 3).items()]
    return markdown(["Call", "Time"], rows)


def machine() -> str:
    rows = [
        ["Processor", get_cpu_info().get("brand_raw", platform.machine())],
        ["Python", f"{platform.python_implementation()} {platform.python_version()}"],
        ["Rivals", ", ".join(f"{name} {version(name)}" for name in rivals.DISTRIBUTIONS)],
    ]
    return markdown(["Measured with", ""], rows, labels=2)


def measure_everything(pictures: Path) -> Iterator[str]:
    """Yields each table, and draws the pictures in that folder."""
    [one_pack] = time_benchmarks(BENCHMARKS, list(LAYERS | CONTENDERS), [PACK], seconds=45)
    yield headline(one_pack)
    yield side_by_side(one_pack)

    layers = replace(one_pack, benchmarks=LAYERED)
    names = [benchmark.name for benchmark in LAYERED]
    yield markdown(["The cost of", *names], layer_costs(layers))
    write_picture([layers], pictures / "layers.png")

    yield programs_without_shuffles()
    yield other_libraries()
    yield markdown(poker_rivals.HEADINGS, poker_rivals.rows(), labels=2)
    yield markdown(["In bulk, on C", "Time"], poker_rivals.rows_in_bulk())
    yield cards_against_tuples()
    yield searching()
    yield markdown(engine.HEADINGS, engine.rows())
    yield machine()

    # Last, as large decks leave the C deck's spare nodes scattered in memory.
    growing = [each for each in BENCHMARKS if each.sizes != ONE_PACK]
    sweep = time_benchmarks(growing, THREE, USUAL_SIZES, seconds=75)
    write_picture(sweep, pictures / "growth.png")
    for warning in noise_warnings([one_pack]):
        print(warning, file=sys.stderr)


def update(page: Path, tables: Sequence[str]) -> None:
    """Replaces each table of the page that has the same headings as one of these."""
    by_headings = {table.splitlines()[0]: table for table in tables}

    def newer(old: re.Match[str]) -> str:
        return by_headings.get(old[0].splitlines()[0], old[0])

    page.write_text(TABLE.sub(newer, page.read_text(encoding="utf-8")), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    help = "put the tables into the pages and the README, and the pictures in docs/"
    parser.add_argument("--update", action="store_true", help=help)
    args = parser.parse_args()

    pictures = ROOT / ("docs" if args.update else "build")
    pictures.mkdir(exist_ok=True)
    tables = []
    for table in measure_everything(pictures):
        tables.append(re.sub(r"(?<=\d)x\b", "×", table))
        print(tables[-1], flush=True)
    if args.update:
        for page in PAGES:
            update(page, tables)
        manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
        homeless = [table.splitlines()[0] for table in tables if table not in manual]
        if homeless:
            sys.exit(f"No page has a table with these headings: {homeless}")


if __name__ == "__main__":
    main()
