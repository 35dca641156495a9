"""Splits a run into batches, hands them out and adds up the tallies."""

import random
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack
from typing import Literal

from .._checks import brief, in_range, wrong_type
from .._deck import MAX_SEED, Seed, deck_class_for, seed_number
from .._errors import InvalidValueError
from ..bots import Bot
from ..games import Rules
from ..games._internal import MAX_PLAYERS, MIN_PLAYERS, check_enough, rules_in_force
from ._engine import GAMES_PER_CALL
from ._error import BotError
from ._files import users_folder
from ._loading import MUST_BE_IMPORTABLE, checked_bots, names_of
from ._batch import Match
from ._referee import seated
from ._result import Result
from ._tally import Tally
from ._watchdog import checked_seconds

Submit = Callable[[range], Future[Tally]]

MAX_JOBS = 1_024
_SMALLEST_BATCH_ALONE, _LARGEST_BATCH = 20, 250
_BATCHES_UNDER_WAY = 64  # at least; a fixed number keeps memory flat


def simulate(
    game: Literal["gofish", "joker"],
    bots: Sequence[Bot | str] | None = None,
    *,
    games: int = 10_000,
    seed: Seed = None,
    jobs: int = 1,
    executor: Executor | None = None,
    progress: Callable[[int], object] | None = None,
    move_timeout: float | None = 10.0,
    backend: Literal["c", "python"] | None = None,
    players: int | None = None,
    pairs: bool = False,
    old_maid: bool = False,
    rules: Rules | None = None,
) -> Result:
    """Play many games and count the wins. One seed gives one result, however the work is split.

    Go Fish takes two to six bots, whose seats rotate: each a function, a level,
    ``"module:function"`` or ``"file.py:function"``. Joker takes a number of ``players``, who pick
    at random.

    ``jobs`` above one starts that many processes, unless an ``executor`` is given to run the
    games. ``progress`` is called with the number of games finished so far. A bot that raises,
    plays an illegal move or takes ``move_timeout`` seconds over one stops the run with
    ``BotError``.
    """
    if game not in ("gofish", "joker"):
        raise InvalidValueError(f"game must be 'gofish' or 'joker', not {brief(game)}")
    if old_maid if game == "gofish" else pairs:
        raise InvalidValueError("pairs is a variant of Go Fish, and old maid one of Joker")
    if players is not None:
        players = in_range("players", players, MIN_PLAYERS, MAX_PLAYERS)
    bots, rules = _bots_for(game, bots, players), rules_in_force(game, rules, pairs or old_maid)
    names = names_of(bots) or tuple(f"seat {seat}" for seat in range(players or 2))
    check_enough(game, rules, len(names))
    games, jobs = in_range("games", games, 1, MAX_SEED), in_range("jobs", jobs, 1, MAX_JOBS)
    seed = seed_number(seed, 40)
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)

    match = Match(
        bots,
        users_folder(),
        len(names),
        rules,
        deck_class_for(backend),
        seed,
        # Games take consecutive seeds, from a start that keeps runs with close seeds apart.
        random.Random(seed).getrandbits(64),
        checked_seconds(move_timeout),
    )
    total, started = Tally([0] * len(names)), time.perf_counter()
    try:
        with ExitStack() as stack:
            for tally in _play(match, games, jobs, executor, stack):
                total.add(tally)
                if progress:
                    progress(total.games)
    except BotError as error:
        if bots and error.seed is not None:  # a worker sends back copies
            error.bots = seated(bots, match.number_of(error.seed))
        raise
    except BrokenExecutor as error:
        advice = f". On your own executor, {MUST_BE_IMPORTABLE}" if executor else ""
        raise BotError(
            f"a worker died while {names[0]} played {', '.join(names[1:])} "
            f"in the run with seed {seed}{advice}"
        ) from error
    seconds = time.perf_counter() - started
    return Result(names, games, total.wins(), total.moves / games, seed, seconds)


def _bots_for(
    game: str, bots: Sequence[Bot | str] | None, players: int | None
) -> tuple[Bot | str, ...]:
    if game == "joker":
        if bots is not None:
            raise InvalidValueError("Joker takes no bots, as every pick is blind")
        return ()
    bots = checked_bots(["normal", *["easy"] * ((players or 2) - 1)] if bots is None else bots)
    if players not in (None, len(bots)):
        raise InvalidValueError(f"{players} players need as many bots, not {len(bots)}")
    return bots


def _play(
    match: Match, games: int, jobs: int, executor: Executor | None, stack: ExitStack
) -> Iterable[Tally]:
    ahead = max(_BATCHES_UNDER_WAY, 4 * jobs)
    if match.runs_in_c():  # small batches would cost more to hand out than to play
        size = max(1, min(GAMES_PER_CALL, games // (4 * jobs)))
    else:  # and each starts a watchdog
        smallest = _SMALLEST_BATCH_ALONE if jobs == 1 and executor is None else 1
        size = max(smallest, min(_LARGEST_BATCH, games // ahead))
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))

    under_way: deque[Future[Tally]] = deque()
    if executor is not None:
        # Not for our own pool, which is killed: Python 3.11 cannot do both.
        stack.callback(lambda: [future.cancel() for future in under_way])
        return _hand_out(
            lambda batch: executor.submit(match.play, batch), batches, under_way, ahead
        )
    if jobs > 1:
        from ._workers import worker_processes  # here, as a browser's Python has no processes

        submit = stack.enter_context(worker_processes(match, min(jobs, games)))
        return _hand_out(submit, batches, under_way, ahead)
    return map(match.play, batches)


def _hand_out(
    submit: Submit, batches: Iterable[range], under_way: deque[Future[Tally]], ahead: int
) -> Iterator[Tally]:
    """The tallies in order, so that the same game is blamed for any number of jobs."""
    for batch in batches:
        under_way.append(submit(batch))
        if len(under_way) >= ahead:
            yield under_way.popleft().result()
    while under_way:
        yield under_way.popleft().result()
