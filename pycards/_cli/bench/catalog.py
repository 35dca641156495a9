"""Every built-in benchmark, each of which is a row of the report, and how to choose some."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from random import Random
from typing import Any

from ..._cards import Card
from ..._checks import brief
from ..._deck import deck_class_for
from ..._errors import InvalidValueError
from ...arena import simulate
from ...games import GoFish, Joker
from ...poker._internal import STRENGTH_ON, equity_on
from .contenders import DECKS, LAYERS
from .operations import HCP, ONE_PACK, PACK, POINTS_AND_ODDS, SINGLE_CALLS, Operation
from .programs import PROGRAMS, program_for, shuffle_for
from .timing import Timer, each_of, step_timer, timer_for
from .trials import code_for, operation_timer

# Enough of each to hide the cost of starting.
_PLAYED_GAMES = 4
_SIMULATED_GAMES = {"c": 1_000, "python": 5}
_SAMPLED_HANDS = {"c": 100_000, "numpy": 100_000, "python": 300}
_POKER_HANDS = 10_000  # as a processor learns the branches that rank a few hundred
_POKER_DEALS = {"c": 50_000, "python": 200}


@dataclass(frozen=True)
class Benchmark:
    name: str
    group: str
    about: str
    timer: Callable[[str, int], Timer]  # given a contender and a number of cards
    contenders: tuple[str, ...] = DECKS
    sizes: range = ONE_PACK
    operation: Operation | None = None

    def suits_any(self, sizes: Sequence[int]) -> bool:
        return any(size in self.sizes for size in sizes)


def _program_timer(name: str, contender: str, size: int) -> Timer:
    """Times one step, since the contenders shuffle differently and so play different games."""
    program = program_for(name, contender)
    shuffle = shuffle_for(contender)
    return step_timer(lambda: program(shuffle)[0])


def _game_timer(game_class: Any, jokers: int, backend: str, size: int) -> Timer:
    """Every batch plays the same games, as their lengths vary too much for a few to be fair."""
    deck_class = deck_class_for(backend)

    def play_games() -> int:
        rng = Random(1)
        for _ in range(_PLAYED_GAMES):
            deck = deck_class(jokers=jokers)
            deck.shuffle(rng)
            game = game_class(rng, deck=deck)
            while moves := game.legal_moves:
                game.play(rng.choice(moves))
        return _PLAYED_GAMES

    return step_timer(play_games)


def _simulate_timer(backend: Any, size: int) -> Timer:
    games = _SIMULATED_GAMES[backend]
    return step_timer(lambda: simulate("gofish", games=games, backend=backend).games)


def _sampled_points_timer(contender: str, size: int) -> Timer:
    hands = _SAMPLED_HANDS[contender]
    if contender == "numpy":
        from .arrays import bridge_points  # here, as numpy is slow to import

        return step_timer(lambda: len(bridge_points(hands)))
    deck = deck_class_for(contender)()
    return step_timer(lambda: len(deck.sample(13, hands).total(HCP)))


def poker_hands(backend: str) -> list[list[Card]]:
    """The same on either backend."""
    return [list(hand) for hand in deck_class_for(backend)().sample(7, _POKER_HANDS, seed=1)]


def _poker_hand_timer(backend: str, size: int) -> Timer:
    names = {"hands": poker_hands(backend), "strength": STRENGTH_ON[backend]}
    return each_of(_POKER_HANDS, timer_for("for hand in hands: strength(hand)", names))


def _exact_equity_timer(backend: str, size: int) -> Timer:
    return timer_for(partial(equity_on, backend, ["AS KS", "QH QD"], (), (), 1, None))


def _sampled_equity_timer(backend: str, size: int) -> Timer:
    deals = _POKER_DEALS[backend]
    work = partial(equity_on, backend, ["AS KS", None], (), (), deals, None)
    return each_of(deals, timer_for(work))


def _of_program(name: str) -> Benchmark:
    about = (
        "One step of a whole program, with its share of the shuffles and deals. Every pile "
        "is a deck, or else every pile is a list."
    )
    timer = partial(_program_timer, name)
    return Benchmark(name, "Whole programs", about, timer, (*DECKS, "list"))


def _of_operation(group: str, operation: Operation) -> Benchmark:
    return Benchmark(
        operation.name,
        group,
        operation.about,
        partial(operation_timer, operation),
        tuple(contender for contender in LAYERS if code_for(operation, contender, PACK)),
        operation.sizes,
        operation,
    )


_SAMPLED_POINTS = Benchmark(
    "sampled points",
    "Points and odds",
    "One hand's share of deck.sample(13, 100_000).total(HCP), beside the quickest code that we "
    "found for numpy alone. The Python deck samples fewer hands at a time.",
    _sampled_points_timer,
    (*DECKS, "numpy"),
)
_POKER = [
    Benchmark("poker hand", "Poker", "poker.strength of a list of seven cards.", _poker_hand_timer),
    Benchmark(
        "exact equity",
        "Poker",
        'poker.equity(["AS KS", "QH QD"]), which covers all 1,712,304 boards.',
        _exact_equity_timer,
    ),
    Benchmark(
        "sampled equity",
        "Poker",
        'One deal\'s share of poker.equity(["AS KS", None]). Python samples fewer deals at a time.',
        _sampled_equity_timer,
    ),
]
_THROUGH_PLAY = "A game for two, by random moves through play(). The rules run in Python."
BENCHMARKS = [
    *map(_of_program, PROGRAMS),
    *(_of_operation("Single calls", operation) for operation in SINGLE_CALLS),
    *(_of_operation("Points and odds", operation) for operation in POINTS_AND_ODDS),
    *([_SAMPLED_POINTS] if find_spec("numpy") else []),
    *_POKER,
    Benchmark("Go Fish game", "Whole games", _THROUGH_PLAY, partial(_game_timer, GoFish, 0)),
    Benchmark("Joker game", "Whole games", _THROUGH_PLAY, partial(_game_timer, Joker, 1)),
    Benchmark(
        "simulate",
        "Whole games",
        'One game of simulate("gofish"), the normal bot against the easy one. On the C backend '
        "the rules and the bots run in C too, so this compares more than the decks.",
        _simulate_timer,
    ),
]

# Those that every layer can do.
_BY_NAME = {each.name: each for each in BENCHMARKS}
LAYERED = [_BY_NAME[name] for name in ("len", "top to bottom", "sorted insert", "riffle", "sort")]


# People also type the names of methods.
_OTHER_NAMES = {"insertsorted": "sortedinsert", "dealhands": "deal4hands", "moveto": "join"}


def _normalized(name: str) -> str:
    letters = re.sub(r"[\W_]", "", name.casefold())
    return _OTHER_NAMES.get(letters, letters)


def benchmarks_named(names: Sequence[str]) -> list[Benchmark]:
    """The rows that these name, whatever the case and spacing. Part of a name finds every row
    that has it, a group's name finds its rows, and a name with spaces needs no quotes."""
    tokens = [token for token in ",".join(names).split(",") if token.strip()]
    if not tokens:
        raise _no_row_named("")
    found: list[Benchmark] = []
    while tokens:
        named, tokens = _read_one_name(tokens)
        found += named
    return [each for each in BENCHMARKS if each in found]


def _read_one_name(tokens: list[str]) -> tuple[list[Benchmark], list[str]]:
    """The rows for the longest start of the tokens that names any, and the tokens left."""
    for length in range(len(tokens), 0, -1):
        named = _matching("".join(tokens[:length]))
        if named:
            return named, tokens[length:]
    raise _no_row_named(tokens[0])


def _matching(name: str) -> list[Benchmark]:
    wanted = _normalized(name)
    if not wanted:
        return []
    exact = [each for each in BENCHMARKS if wanted in map(_normalized, (each.name, each.group))]
    partly = [each for each in BENCHMARKS if wanted in _normalized(each.name)]
    return exact or partly


def _no_row_named(name: str) -> InvalidValueError:
    choices = ", ".join(each.name for each in BENCHMARKS)
    return InvalidValueError(f"no row is named {brief(name)}. Choose from: {choices}")
