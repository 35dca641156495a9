"""Trains the expert from nothing, and writes its weights. One seed gives one result."""

import argparse
import os
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from threading import Event

from rich.progress import Progress, TimeElapsedColumn

from pycards.games import Rules

from . import weights
from .courses import COURSES, Course, Observer, exploit, train, updates_in, win_rate
from .learner import decisive
from .native import Floats, Player, library

CHECKS = 10  # in a run
GAMES_A_CHECK = 2_000
EXPLOITER_GAMES = 2_000_000
GAMES_TO_JUDGE = 100_000


class Display:
    """A bar for each run, and now and then a line that says how well it plays."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self.stopping = Event()

    def observer(self, name: str, games: int, rivals: list[Player], rules: Rules) -> Observer:
        updates = updates_in(games)
        task = self._progress.add_task(name, total=updates)
        checks = {updates * check // CHECKS for check in range(1, CHECKS + 1)}
        done = 0

        def observe(network: Floats) -> None:
            nonlocal done
            if self.stopping.is_set():
                raise CancelledError
            done += 1
            self._progress.advance(task)
            if done in checks:
                rate = win_rate(network, rivals, rules, GAMES_A_CHECK)
                self._progress.console.print(
                    f"{name}: {done / updates:.0%} done, and wins {rate:.0%}", highlight=False
                )

        return observe


@contextmanager
def display() -> Iterator[Display]:
    with Progress(*Progress.get_default_columns(), TimeElapsedColumn()) as progress:
        yield Display(progress)


def train_all(seed: int, share: float) -> dict[str, Floats]:
    """The networks share nothing, so how the threads take turns makes no difference to them."""
    with display() as shown, ThreadPoolExecutor(len(COURSES)) as threads:
        try:
            runs = {}
            for whole_course in COURSES:
                course = replace(whole_course, games=round(whole_course.games * share))
                runs[course.name] = threads.submit(train, course, seed, _watch(course, shown))
            return {name: run.result() for name, run in runs.items()}
        finally:
            shown.stopping.set()  # Ctrl-C reaches this thread alone


def _watch(course: Course, shown: Display) -> Observer:
    rivals = [Player(level="hard")] * (course.seat_counts[len(course.seat_counts) // 2] - 1)
    name = f"{course.name} against {len(rivals)} hard"
    return shown.observer(name, course.games, rivals, course.rules)


def report_exploiter(seed: int, share: float) -> None:
    victim = weights.shipped("DUEL")
    games = round(EXPLOITER_GAMES * share)
    with display() as shown:
        rivals = [Player(decisive(victim))]
        learned = exploit(victim, games, seed, shown.observer("Exploiter", games, rivals, Rules()))
    rate = win_rate(learned, rivals, Rules(), GAMES_TO_JUDGE)
    print(f"After {games:,} games against the expert, it wins {rate:.1%} of {GAMES_TO_JUDGE:,}.")


def share_of_games(text: str) -> float:
    share = float(text)
    if not 0 < share <= 100:
        raise argparse.ArgumentTypeError(f"{text} is not above 0 and at most 100")
    return share


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.expert", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="(default: 1)")
    parser.add_argument(
        "--share",
        type=share_of_games,
        default=1,
        help="play this share of the usual number of games, such as 0.01",
    )
    goal = parser.add_mutually_exclusive_group()
    goal.add_argument(
        "--output",
        type=Path,
        default=weights.SHIPPED,
        metavar="FILE",
        help="(default: the package's own weights)",
    )
    goal.add_argument(
        "--exploit",
        action="store_true",
        help="write nothing, but see how often a learner that meets only the expert can beat it",
    )
    arguments = parser.parse_args()
    if arguments.output.is_dir() or not os.access(arguments.output.parent, os.W_OK):
        parser.error(f"cannot write {arguments.output}")

    library()  # compiles it, before the threads want it
    if arguments.exploit:
        report_exploiter(arguments.seed, arguments.share)
        return
    networks = train_all(arguments.seed, arguments.share)
    command = f"python -m benchmarks.expert --seed {arguments.seed} --share {arguments.share:g}"
    arguments.output.write_text(weights.as_text(networks, command), encoding="utf-8")
    print(f"Wrote {arguments.output}. C plays by the package's weights as of its last build.")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit("Stopped. Nothing was written.") from None
