"""Timers for the same work in pycards and in its rivals, for figures.py."""

import compileall
import random
import subprocess
import sys
from collections import deque
from functools import partial
from pathlib import Path
from random import choice, choices

import eval7
import numpy
import pydealer
import pyspiel
import treys

import pycards
from pycards import CDeck
from pycards._cli.bench import Timer, arrays, lists, timer_for
from pycards._cli.bench.operations import HCP
from pycards.games import GoFish

DISTRIBUTIONS = "numpy", "pydealer", "treys", "eval7", "pkrbot", "poker-equity", "open_spiel"
HANDS = 100_000

generator = numpy.random.default_rng()
deck = CDeck()
pile = CDeck([])
codes = list(range(52))
array = numpy.arange(52)
points = numpy.array(list(lists.POINTS[:52]))
queue = deque(range(52))
other_queue = deque()
pydealer_deck = pydealer.Deck()
treys_deck = treys.Deck()
eval7_deck = eval7.Deck()
open_spiel_game = pyspiel.load_game("go_fish")


def points_by_argpartition() -> object:
    """As numpy's users usually sample hands."""
    hands = generator.random((HANDS, 52), numpy.float32).argpartition(13)[:, :13]
    return points[hands].sum(axis=1)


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


def timed(statement: str) -> Timer:
    return timer_for(statement, globals())


def import_seconds(module: str) -> float:
    """As after an install: from bytecode, and with nothing loaded by a site hook beforehand."""
    compileall.compile_dir(pycards.__path__[0], quiet=1)
    path = [str(Path(pycards.__path__[0]).parent), *sys.path]
    script = (
        f"import os, sys, time; sys.path[:] = {path}; start = time.thread_time()\n"
        f"import {module}; print(time.thread_time() - start)"
    )
    return float(subprocess.check_output([sys.executable, "-S", "-c", script]))


# The first timer of each is pycards's.
WORK = {
    "shuffle": {
        "pycards": timed("deck.shuffle()"),
        "`random.shuffle`": timer_for(partial(random.shuffle, codes)),
        "numpy": timed("generator.shuffle(array)"),
        "pydealer": timed("pydealer_deck.shuffle()"),
        "treys": timed("treys_deck.shuffle()"),
        "eval7": timed("eval7_deck.shuffle()"),
    },
    "shuffle and sort": {
        "pycards": timed("deck.shuffle(); deck.sort()"),
        "numpy": timed("generator.shuffle(array); array.sort()"),
    },
    "top to bottom": {
        "pycards": timed("deck.add(deck.draw(), bottom=True)"),
        "deque": timed("queue.append(queue.popleft())"),
    },
    "join": {
        "pycards": timed("deck.move_to(pile); pile.move_to(deck)"),
        "deque": timed(
            "other_queue.extend(queue); queue.clear(); "
            "queue.extend(other_queue); other_queue.clear()"
        ),
    },
    "sample, as an array": {
        "pycards": timed("numpy.asarray(deck.sample(5, HANDS), numpy.uint8)"),
        "numpy": timer_for(partial(arrays.sample, 5, HANDS)),
    },
    "sampled points": {
        "pycards": timer_for(lambda: deck.sample(13, HANDS).total(HCP)),
        "numpy's `argpartition`": timer_for(points_by_argpartition),
    },
    "Go Fish game": {
        "pycards": timer_for(pycards_go_fish),
        "OpenSpiel": timer_for(open_spiel_go_fish),
        "OpenSpiel, unweighted": timer_for(open_spiel_go_fish_unweighted),
    },
    "import": {
        "pycards": partial(import_seconds, "pycards"),
        "numpy": partial(import_seconds, "numpy"),
    },
}
