"""Times pycards against the standard library, numpy and other card libraries, in one run.

Prints Markdown tables, and draws the chart at the path given.
"""

import argparse
import compileall
import platform
import random
import subprocess
import sys
import timeit
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any

import eval7
import numpy
import pydealer
import pyspiel
import treys
from chart import draw_chart

import pycards
from pycards import CDeck, PyDeck
from pycards._cli.bench import OPERATIONS, SIZES, Timer, interleaved, program_timer, timer
from pycards._cli.programs import PROGRAMS
from pycards.arena import playouts, simulate
from pycards.games import GoFish

ROUNDS = 200
HANDS = 20_000
GAMES = 500

generator = numpy.random.default_rng()
deck, python_deck, numbers, array = CDeck(), PyDeck(), list(range(52)), numpy.arange(52)
pydealer_deck, treys_deck, eval7_deck = pydealer.Deck(), treys.Deck(), eval7.Deck()
open_spiel_game = pyspiel.load_game("go_fish")
open_spiel_bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in (0, 1)]
choice, choices = random.choice, random.choices


def numpy_hands() -> Any:
    """Draws from 52, 51, ... 48, and steps each column past the cards drawn before it."""
    draws = (generator.integers(52 - place, size=HANDS, dtype=numpy.uint16) for place in range(5))
    columns = [draw.astype(numpy.uint8) for draw in draws]  # the quickest types that we found
    for place in range(3, -1, -1):
        for later in columns[place + 1 :]:
            later += (later >= columns[place]).view(numpy.uint8)
    return numpy.stack(columns, axis=1)


def pycards_go_fish() -> None:
    game = GoFish()
    while not game.over:
        game.play(choice(game.legal_moves))


def open_spiel_go_fish() -> None:
    state = open_spiel_game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            ranks, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(choices(ranks, chances)[0])
        else:
            state.apply_action(choice(state.legal_actions()))


def open_spiel_go_fish_unweighted() -> None:
    """Quicker, but not a fair deal: each rank left is as likely, however many of it remain."""
    state = open_spiel_game.new_initial_state()
    while not state.is_terminal():
        state.apply_action(choice(state.legal_actions()))


def open_spiel_native() -> None:
    """Its own loop and its own random bots, all in C++."""
    for seed in range(GAMES):
        pyspiel.evaluate_bots(open_spiel_game.new_initial_state(), open_spiel_bots, seed)


START_WITH_DECKS = """
pile = CDeck(); pile.shuffle(); first = CDeck([]); second = CDeck([])
pile.deal_into(first, 7); pile.deal_into(second, 7)
"""
START_WITH_LISTS = """
pile = list(range(52)); random.shuffle(pile)
first = sorted(pile[:7]); second = sorted(pile[7:14]); del pile[:14]
"""


def timed(statement: str | Callable[[], object], uses: int = 100) -> Timer:
    clock = timeit.Timer(statement, globals=globals())
    return lambda: clock.timeit(uses) / uses


def import_seconds(module: str) -> float:
    """As after an install: from bytecode, and with nothing loaded by a site hook beforehand."""
    compileall.compile_dir(pycards.__path__[0], quiet=1)
    path = [str(Path(pycards.__path__[0]).parent), *sys.path]
    script = (
        f"import os, sys, time; sys.path[:] = {path}; start = time.perf_counter()\n"
        f"import {module}; print(time.perf_counter() - start)"
    )
    return float(subprocess.check_output([sys.executable, "-S", "-c", script]))


# Each work's first timer is ours, and the others are its rivals.
WORK = {
    **{
        name[0].upper() + name[1:]: {
            "pycards": program_timer(name, "c"),
            "list": program_timer(name, "list"),
        }
        for name in PROGRAMS
    },
    "Shuffle": {
        "pycards": timed("deck.shuffle()"),
        "list": timed("random.shuffle(numbers)"),
        "numpy": timed("generator.shuffle(array)"),
        "pydealer": timed("pydealer_deck.shuffle()"),
        "treys": timed("treys_deck.shuffle()"),
        "eval7": timed("eval7_deck.shuffle()"),
    },
    "Shuffle, then sort": {
        "pycards": timed("deck.shuffle(); deck.sort()"),
        "list": timed("random.shuffle(numbers); numbers.sort()"),
        "numpy": timed("generator.shuffle(array); array.sort()"),
    },
    "Start a game": {"pycards": timed(START_WITH_DECKS), "list": timed(START_WITH_LISTS)},
    "Sample 20,000 hands": {
        "pycards": timed("deck.sample(5, HANDS)", 5),
        "numpy": timed("numpy_hands()", 5),
    },
    "Go Fish from Python": {
        "pycards": timed("pycards_go_fish()", 10),
        "OpenSpiel": timed("open_spiel_go_fish()", 10),
        "OpenSpiel, unweighted deal": timed("open_spiel_go_fish_unweighted()", 10),
    },
    "500 random playouts": {
        "pycards": timed(lambda: playouts(GoFish(), GAMES), 1),
        "OpenSpiel": timed("open_spiel_native()", 1),
    },
    "Simulate 500 games": {
        "pycards": timed(lambda: simulate("gofish", games=GAMES), 1),
        "OpenSpiel": timed("open_spiel_native()", 1),
    },
    "Shuffle the Python deck": {
        "pycards": timed("python_deck.shuffle()"),
        "list": timed("random.shuffle(numbers)"),
    },
    "Import": {name: partial(import_seconds, name) for name in ("pycards", "numpy")},
}


def microseconds(nanoseconds: float) -> str:
    value = nanoseconds / 1000
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 10 else f"{value:.2f}"


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |")


def compare_rivals() -> dict[str, float]:
    ratios = {}
    print("| Work | Against | pycards (µs) | Rival (µs) | Ratio |\n|---|---|--:|--:|--:|")
    for work, timers in WORK.items():
        times = interleaved(timers, range(21 if work == "Import" else ROUNDS))
        ours = times.pop("pycards")
        for rival, theirs in times.items():
            ratios[f"{work} vs {rival}"] = theirs / ours
            print_row(
                work, rival, microseconds(ours), microseconds(theirs), f"{theirs / ours:.2f}×"
            )
    return ratios


def compare_sizes() -> None:
    print_row("C deck (µs)", *(f"{size:,}" for size in SIZES), "Worst growth per 10× cards")
    print("|---|" + "--:|" * (len(SIZES) + 1))
    for operation in (each for each in OPERATIONS if each.grows):
        times = interleaved({size: timer(operation, "c", size) for size in SIZES}, range(25))
        growth = max(times[b] / times[a] * 10 * a / b for a, b in pairwise(SIZES))
        print_row(operation.name, *map(microseconds, times.values()), f"{growth:.0f}×")


def time_games() -> None:
    """What a bot that searches pays, in the middle of a game for two."""
    game = GoFish(1)
    for _ in range(30):
        game.play(game.legal_moves[0])
    view, rng = game.view(game.player), random.Random(1)
    timers = {
        "`game.copy()`": timed(lambda: game.copy().player),
        "`GoFish.from_view(view, rng)`": timed(lambda: GoFish.from_view(view, rng), 10),
        "A whole random game, through `play`": timed("pycards_go_fish()", 10),
    }
    print("| Go Fish | µs |\n|---|--:|")
    for name, nanoseconds in interleaved(timers, range(ROUNDS)).items():
        print_row(name, microseconds(nanoseconds))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("chart", type=Path)
    chart = parser.parse_args().chart
    rivals = ("numpy", "pydealer", "treys", "eval7", "open_spiel")
    print(f"Python {platform.python_version()},", ", ".join(f"{n} {version(n)}" for n in rivals))
    print()
    draw_chart(compare_rivals(), chart)
    print()
    compare_sizes()
    print()
    time_games()


if __name__ == "__main__":
    main()
