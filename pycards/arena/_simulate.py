"""Splits a run into batches, hands them out and adds up the tallies."""

import pickle
import random
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from typing import Literal

from .. import InvalidValueError
from .._checks import brief, in_range, wrong_type
from .._deck import MAX_SEED, deck_class_for
from ..bots import Bot
from . import BotError
from ._match import Match, Tally, load_bot, name_of
from ._result import Result
from ._workers import worker_processes

MAX_JOBS = 1_024
_LARGEST_BATCH = 250
_BATCHES_UNDER_WAY = 64  # at least; a fixed number keeps memory flat


def simulate(
    game: Literal["gofish", "joker"],
    bots: Sequence[Bot | str] | None = None,
    *,
    games: int = 10_000,
    seed: int | None = None,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    move_timeout: float | None = 10.0,
    backend: Literal["c", "python"] | None = None,
) -> Result:
    """Play many games and count the wins. One seed gives one result, however the work is split.

    Go Fish takes two bots, which alternate seats: each a function, a level or
    ``"module:function"``. Joker takes none, picks at random and counts by seat.

    ``jobs`` above one starts that many processes, unless an ``executor`` is given to run the
    games. ``progress`` is called with the number of games finished so far. A bot that raises,
    plays an illegal move or takes ``move_timeout`` seconds over one stops the run with
    ``BotError``.
    """
    pair = _checked_bots(game, bots)
    games, jobs = in_range("games", games, 1, MAX_SEED), in_range("jobs", jobs, 1, MAX_JOBS)
    seed = random.getrandbits(40) if seed is None else in_range("seed", seed, 0, MAX_SEED)
    if move_timeout is not None and not move_timeout > 0:
        raise InvalidValueError(f"move_timeout must be above 0, not {brief(move_timeout)}")
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    # Games take consecutive seeds, from a start that keeps runs with close seeds apart.
    match = Match(
        pair, deck_class_for(backend), seed, random.Random(seed).getrandbits(64), move_timeout
    )
    players = (name_of(pair[0]), name_of(pair[1])) if pair else ("seat 0", "seat 1")

    ahead = max(_BATCHES_UNDER_WAY, 4 * jobs)
    size = max(1, min(_LARGEST_BATCH, games // ahead))
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    total, started = Tally(), time.perf_counter()
    try:
        with ExitStack() as stack:
            under_way: deque[Future[Tally]] = deque()
            if executor is not None:
                # Not for our own pool, which is killed: Python 3.11 cannot do both.
                stack.callback(lambda: [future.cancel() for future in under_way])
            elif jobs > 1:
                _check_picklable(pair or ())
                executor = stack.enter_context(worker_processes(min(jobs, games)))
            tallies: Iterable[Tally] = map(match.play, batches)
            if executor is not None:
                tallies = _hand_out(executor, match, batches, under_way, ahead)
            for tally in tallies:
                total.games += tally.games
                total.first_wins += tally.first_wins
                total.moves += tally.moves
                if progress:
                    progress(total.games)
    except BrokenExecutor as error:
        raise BotError(
            f"a worker died while {players[0]} played {players[1]} in the run with seed {seed}"
        ) from error
    wins = total.first_wins, games - total.first_wins
    return Result(players, games, wins, total.moves / games, seed, time.perf_counter() - started)


def _checked_bots(
    game: str, bots: Sequence[Bot | str] | None
) -> tuple[Bot | str, Bot | str] | None:
    if game not in ("gofish", "joker"):
        raise InvalidValueError(f"game must be 'gofish' or 'joker', not {brief(game)}")
    if game == "joker":
        if bots is not None:
            raise InvalidValueError("Joker takes no bots, as every pick is blind")
        return None
    if bots is None:
        return "normal", "easy"
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise wrong_type("bots", "a list of two bots", bots)
    if len(bots) != 2:
        raise InvalidValueError(f"Go Fish takes two bots, not {len(bots)}")
    for bot in bots:
        load_bot(bot)  # to fail now, not in a worker
    return bots[0], bots[1]


def _check_picklable(bots: Iterable[Bot | str]) -> None:
    for bot in bots:
        try:
            pickle.dumps(bot)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise InvalidValueError(
                f"the bot {name_of(bot)} cannot be sent to another process: "
                "define it at the top level of a module, or use jobs=1"
            ) from error


def _hand_out(
    executor: Executor,
    match: Match,
    batches: Iterable[range],
    under_way: deque[Future[Tally]],
    ahead: int,
) -> Iterator[Tally]:
    """The tallies in order, so that the same game is blamed for any number of jobs."""
    for batch in batches:
        under_way.append(executor.submit(match.play, batch))
        if len(under_way) >= ahead:
            yield under_way.popleft().result()
    while under_way:
        yield under_way.popleft().result()
