"""Measures the decks' figures for the README and docs/performance.md, in about two minutes.

It prints their tables in Markdown, and draws their pictures in build/.
"""

import argparse
import platform
import random
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from cpuinfo import get_cpu_info
from rivals import DISTRIBUTIONS, WORK, timed

from pycards._cli.bench.command import USUAL_SIZES
from pycards._cli.bench.plot import write_picture
from pycards._cli.bench.report import cells, duration, headings, noise_warning, ratio
from pycards._cli.bench.rows import CONTENDERS, ROWS, rows_named
from pycards._cli.bench.runs import Run, time_rows
from pycards._cli.bench.timing import interleaved, rounds_for
from pycards.games import GoFish

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "docs/performance.md"]
TABLE = re.compile(r"(?:^\|.*\n)+", re.MULTILINE)

ALL_THREE = list(CONTENDERS)
README_ROWS = {
    "shuffle": "Shuffle",
    "sort": "Sort",
    "deal 4 hands": "Deal four hands",
    "draw": "Draw a card",
    "Crazy Eights turn": "A turn of a whole Crazy Eights program",
}
README_BARS = [
    *("blackjack round", "War battle", "Crazy Eights turn"),
    *("shuffle", "riffle", "sort"),
    *("index", "draw", "deal 5"),
]


def lasting(seconds: float) -> Iterator[None]:
    return rounds_for(seconds, progress=lambda done: None)


def run_on(cards: int, seconds: float) -> Run:
    rows = [row for row in ROWS if cards in row.sizes]
    return time_rows(rows, ALL_THREE, cards, lasting(seconds))


def markdown(heads: Sequence[str], rows: Iterable[Sequence[str]], labels: int = 1) -> str:
    """All but the first ``labels`` columns are set to the right."""
    rule = "|" + "---|" * labels + "--:|" * (len(heads) - labels) + "\n"
    return markdown_line(heads) + rule + "".join(map(markdown_line, rows))


def markdown_line(row: Sequence[str]) -> str:
    line = " ".join(f"| {' | '.join(row)} |".split())
    return re.sub(r"(?<=\d)x\b", "×", line) + "\n"


def memory_cells(run: Run) -> list[str]:
    return [f"{size:g}" for size in run.bytes_per_card.values()]


def headline(run: Run) -> str:
    rows = []
    for name, label in README_ROWS.items():
        times = [duration(figure.nanoseconds) for figure in run.figures[name].values()]
        rows.append([label, *times])
    rows.append(["Bytes a card", *memory_cells(run)])
    return markdown(["On 52 cards", *CONTENDERS.values()], rows)


def side_by_side(run: Run) -> str:
    rows = [[name, *cells(figures, ALL_THREE)] for name, figures in run.figures.items()]
    rows.append(["bytes a card", *memory_cells(run), "", ""])
    return markdown(["Work", *headings(ALL_THREE)], rows)


def other_libraries() -> str:
    rows = []
    for work, timers in WORK.items():
        times = interleaved(timers, lasting(3))
        ours = times.pop("pycards")
        for rival, theirs in times.items():
            rows.append([work, rival, duration(ours), duration(theirs), ratio(theirs, ours)])
    return markdown(["Work", "Rival", "pycards", "Rival's time", "Rival/pycards"], rows, labels=2)


def searching() -> str:
    game = GoFish(1)
    for _ in range(30):
        game.play(game.legal_moves[0])
    view = game.view(game.player)
    rng = random.Random(1)
    timers = {
        "`game.copy()`": timed(lambda: game.copy().player),
        "`GoFish.from_view(view, rng)`": timed(lambda: GoFish.from_view(view, rng), 10),
    }
    times = interleaved(timers, lasting(3))
    return markdown(["Call", "Time"], [[name, duration(time)] for name, time in times.items()])


def set_up() -> str:
    rows = [
        ["Processor", get_cpu_info().get("brand_raw", platform.machine())],
        ["Python", f"{platform.python_implementation()} {platform.python_version()}"],
        ["Rivals", ", ".join(f"{name} {version(name)}" for name in DISTRIBUTIONS)],
    ]
    return markdown(["Measured with", ""], rows, labels=2)


def update(page: Path, tables: Sequence[str]) -> None:
    """Replaces each table of the page that has the same headings as one of these."""
    by_headings = {table.splitlines()[0]: table for table in tables}

    def newer(old: re.Match[str]) -> str:
        return by_headings.get(old[0].splitlines()[0], old[0])

    page.write_text(TABLE.sub(newer, page.read_text(encoding="utf-8")), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    help = "put the tables into the two pages, and the pictures in docs/"
    parser.add_argument("--update", action="store_true", help=help)
    args = parser.parse_args()

    one_pack = run_on(52, seconds=30)
    tables = [headline(one_pack), side_by_side(one_pack), other_libraries(), searching(), set_up()]
    print("\n".join(tables), end="", flush=True)
    # Larger decks are timed last, as they leave the C deck's spare nodes scattered in memory.
    runs = [one_pack, *(run_on(cards, seconds=15) for cards in USUAL_SIZES[1:])]

    folder = ROOT / ("docs" if args.update else "build")
    folder.mkdir(exist_ok=True)
    write_picture([replace(one_pack, rows=rows_named(README_BARS))], folder / "speed.png")
    write_picture(runs, folder / "growth.png")
    if args.update:
        for page in PAGES:
            update(page, tables)
    warning = noise_warning(runs)
    if warning:
        print(warning, file=sys.stderr)


if __name__ == "__main__":
    main()
