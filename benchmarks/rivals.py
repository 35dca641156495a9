"""Timers for the same work in pycards and in other libraries."""

import compileall
import subprocess
import sys
import timeit
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import choice, choices
from typing import Any

import eval7
import numpy
import pydealer
import pyspiel
import treys

import pycards
from pycards import CDeck
from pycards._cli.bench import Timer
from pycards.games import GoFish

DISTRIBUTIONS = "numpy", "pydealer", "treys", "eval7", "open_spiel"
HANDS = 20_000

generator = numpy.random.default_rng()
deck = CDeck()
pile = CDeck([])
array = numpy.arange(52)
queue = deque(range(52))
other_queue = deque()
pydealer_deck = pydealer.Deck()
treys_deck = treys.Deck()
eval7_deck = eval7.Deck()
open_spiel_game = pyspiel.load_game("go_fish")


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


WORK = {
    "shuffle": {
        "pycards": timed("deck.shuffle()"),
        "numpy": timed("generator.shuffle(array)"),
        "pydealer": timed("pydealer_deck.shuffle()"),
        "treys": timed("treys_deck.shuffle()"),
        "eval7": timed("eval7_deck.shuffle()"),
    },
    "shuffle and sort": {
        "pycards": timed("deck.shuffle(); deck.sort()"),
        "numpy": timed("generator.shuffle(array); array.sort()"),
    },
    "index": {
        "pycards": timed("deck[26]", 1_000),
        "deque": timed("queue[26]", 1_000),
    },
    "top to bottom": {
        "pycards": timed("deck.add(deck.draw(), bottom=True)", 1_000),
        "deque": timed("queue.append(queue.popleft())", 1_000),
    },
    "join, and back": {
        "pycards": timed("deck.move_to(pile); pile.move_to(deck)"),
        "deque": timed(
            "other_queue.extend(queue); queue.clear(); "
            "queue.extend(other_queue); other_queue.clear()"
        ),
    },
    f"sample {HANDS:,} hands": {
        "pycards": timed("deck.sample(5, HANDS)", 5),
        "numpy": timed("numpy_hands()", 5),
    },
    "Go Fish game": {
        "pycards": timed("pycards_go_fish()", 10),
        "OpenSpiel": timed("open_spiel_go_fish()", 10),
        "OpenSpiel, unweighted deal": timed("open_spiel_go_fish_unweighted()", 10),
    },
    "import": {
        "pycards": partial(import_seconds, "pycards"),
        "numpy": partial(import_seconds, "numpy"),
    },
}
