"""Compiles the engine with the trainer's C, and plays games on it. practice.h is the other side."""

import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from cffi import FFI
from numpy.typing import NDArray

from pycards.bots._internal import LEVELS
from pycards.games import Rules

ROOT = Path(__file__).resolve().parents[2]

HEADERS = "csrc/engine/rules.h", "csrc/engine/expert_inputs.h", "benchmarks/expert/practice.h"
SOURCES = "csrc/*.c", "csrc/engine/*.c", "benchmarks/expert/*.c"
# With no fused multiplying and adding, the sums are the same whatever vectors the processor has.
FLAGS = "-std=c11 -O3 -march=native -ffp-contract=off -shared -fPIC -DPYCARDS_UNTRAINED -Icsrc"

Floats = NDArray[np.float32]

ffi = FFI()
for header in HEADERS:
    ffi.cdef(re.sub(r"(?m)^#.*\n", "", (ROOT / header).read_text(encoding="utf-8")))

# The name of each row of the expert's network, in order.
ROWS = [name for _, name in sorted(ffi.typeof("enum input").elements.items())]


@cache
def library() -> Any:
    compiler = shlex.split(os.environ.get("CC", "cc"))
    sources = sorted(path for pattern in SOURCES for path in ROOT.glob(pattern))
    with TemporaryDirectory() as folder:
        built = os.path.join(folder, "practice.so")
        command = [*compiler, *FLAGS.split(), *map(str, sources), "-lm", "-o", built]
        subprocess.run(command, cwd=ROOT, check=True)
        return ffi.dlopen(built)


@dataclass(frozen=True)
class Player:
    """As ``struct player``."""

    network: Floats | None = None
    level: str = "easy"
    carelessness: float = 0
    is_learning: bool = False
    kind: int = 0


@dataclass(frozen=True)
class Lesson:
    """As ``struct lesson``, whose actor is the network of the players that are learning."""

    critic: Floats
    actor_gradient: Floats
    critic_gradient: Floats
    curiosity: float


def play_games(
    players: Sequence[Player], rules: Rules, seeds: range, lesson: Lesson | None = None
) -> float:
    """Returns the first player's wins."""
    in_c = [_player_in_c(player) for player in players]
    lesson_in_c = ffi.NULL
    if lesson:
        arrays = lesson.critic, lesson.actor_gradient, lesson.critic_gradient
        lesson_in_c = ffi.new("struct lesson *", [*map(_pointer, arrays), lesson.curiosity])
    lineup = _lineup(len(players), rules)
    wins: float = library().play_games(lineup, in_c, seeds.start, len(seeds), lesson_in_c)
    return wins


def typical_sizes(seat_counts: Sequence[int], rules: Rules) -> Floats:
    """For each of ``ROWS``, the root mean square of its input when that is not zero."""
    squares = np.ones(len(ROWS), np.float32)
    counts = np.ones(len(ROWS), np.float32)
    for seats in seat_counts:
        library().measure_inputs(_lineup(seats, rules), _pointer(squares), _pointer(counts))
    sizes: Floats = np.sqrt(squares / counts)
    return sizes


def _player_in_c(player: Player) -> dict[str, object]:
    return {
        "network": ffi.NULL if player.network is None else _pointer(player.network),
        "level": list(LEVELS).index(player.level),
        "carelessness": player.carelessness,
        "isLearning": player.is_learning,
        "kind": player.kind,
    }


def _lineup(seats: int, rules: Rules) -> Any:
    rules_in_c = {
        "pairs": rules.pairs,
        "hand_size": rules.hand_size or 0,
        "refill": rules.refill,
        "end_when_empty": rules.end_when_empty,
        "ranks": sum(1 << rank for rank in rules.ranks),
    }
    return ffi.new("struct lineup *", {"rules": rules_in_c, "players": seats})


def _pointer(array: Floats) -> Any:
    """It is good for as long as the array is."""
    return ffi.cast("float *", array.ctypes.data)
