"""Every built-in row of the report, and how to choose some."""

import random
import re
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..._checks import brief
from ..._deck import Deck, deck_class_for
from ..._errors import InvalidValueError
from ...arena import simulate
from ...games import GoFish, Joker
from .operations import ONE_PACK, OPERATIONS, Operation, operation_timer
from .programs import PROGRAMS, program_for
from .timing import Timer

CONTENDERS = {"c": "C deck", "python": "Python deck", "list": "list"}

# Enough games for the cost of starting a run to vanish.
SIMULATED_GAMES = {"c": 1_000, "python": 20}
_PLAYED_GAMES = 5


@dataclass(frozen=True)
class Row:
    name: str
    group: str
    about: str
    timer: Callable[[str, int], Timer]  # given a contender and a number of cards
    sizes: range = ONE_PACK
    has_list: bool = True
    operation: Operation | None = None


def _program_timer(name: str, contender: str, size: int) -> Timer:
    """Times one step, since the contenders shuffle differently and so play different games."""
    program = program_for(name, contender)
    rng = random.Random(1)

    def time_once() -> float:
        started = time.perf_counter()
        steps, _ = program(rng)
        return (time.perf_counter() - started) / steps

    return time_once


def play_out(game_class: Any, deck: Deck) -> Any:
    game = game_class(deck=deck)
    while moves := game.legal_moves:
        game.play(random.choice(moves))
    return game


def _game_timer(game_class: Any, jokers: int, backend: str, size: int) -> Timer:
    def time_once() -> float:
        decks = [deck_class_for(backend)(jokers=jokers) for _ in range(_PLAYED_GAMES)]
        for deck in decks:
            deck.shuffle()
        started = time.perf_counter()
        for deck in decks:
            play_out(game_class, deck)
        return (time.perf_counter() - started) / _PLAYED_GAMES

    return time_once


def _simulate_timer(backend: Any, size: int) -> Timer:
    games = SIMULATED_GAMES[backend]

    def time_once() -> float:
        result = simulate("gofish", games=games, backend=backend)
        return 1 / result.games_per_second

    return time_once


def _program_row(name: str) -> Row:
    about = (
        "One step of a whole program, with its share of the shuffles and deals. Every pile "
        "is a deck, or else every pile is a list of the same cards."
    )
    return Row(name, "Whole programs", about, partial(_program_timer, name))


def _operation_row(operation: Operation) -> Row:
    return Row(
        operation.name,
        "Single calls",
        operation.about,
        partial(operation_timer, operation),
        operation.sizes,
        operation=operation,
    )


def _game_row(name: str, about: str, timer: Callable[[str, int], Timer]) -> Row:
    return Row(name, "Whole games", about, timer, has_list=False)


_THROUGH_PLAY = "A game for two, by random moves through play(). The rules run in Python."
ROWS = [
    *map(_program_row, PROGRAMS),
    *map(_operation_row, OPERATIONS),
    _game_row("Go Fish game", _THROUGH_PLAY, partial(_game_timer, GoFish, 0)),
    _game_row("Joker game", _THROUGH_PLAY, partial(_game_timer, Joker, 1)),
    _game_row(
        "simulate",
        'One game of simulate("gofish"), the normal bot against the easy one. On the C backend '
        "the rules and the bots run in C too, so this compares more than the decks.",
        _simulate_timer,
    ),
]


# People also type the names of methods.
_OTHER_NAMES = {"insertsorted": "sortedinsert", "dealhands": "deal4hands", "moveto": "join"}


def _normalized(name: str) -> str:
    letters = re.sub(r"[\W_]", "", name.casefold())
    return _OTHER_NAMES.get(letters, letters)


def rows_named(names: Sequence[str]) -> list[Row]:
    """The rows that these name, whatever the case and spacing. Part of a name finds every row
    that has it, and a name with spaces needs no quotes."""
    tokens = [token for token in ",".join(names).split(",") if token.strip()]
    if not tokens:
        raise _no_row_named("")
    found: list[Row] = []
    while tokens:
        rows, tokens = _read_one_name(tokens)
        found += rows
    return [row for row in ROWS if row in found]


def _read_one_name(tokens: list[str]) -> tuple[list[Row], list[str]]:
    """The rows for the longest start of the tokens that names any, and the tokens left."""
    for length in range(len(tokens), 0, -1):
        rows = _rows_matching("".join(tokens[:length]))
        if rows:
            return rows, tokens[length:]
    raise _no_row_named(tokens[0])


def _rows_matching(name: str) -> list[Row]:
    wanted = _normalized(name)
    if not wanted:
        return []
    exact = [row for row in ROWS if wanted == _normalized(row.name)]
    partly = [row for row in ROWS if wanted in _normalized(row.name)]
    return exact or partly


def _no_row_named(name: str) -> InvalidValueError:
    choices = ", ".join(row.name for row in ROWS)
    return InvalidValueError(f"no row is named {brief(name)}. Choose from: {choices}")
