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
from ..bots._internal import MOVE_TIMEOUT
from ..games import Rules
from ..games._internal import MAX_PLAYERS, MIN_PLAYERS, check_enough, rules_in_force
from ._batch import Simulation
from ._engine import GAMES_PER_CALL
from ._loading import MUST_BE_IMPORTABLE, checked_bots, working_folder
from ._names import names_of
from ._referee import BotError
from ._result import PairedResult, Result, Tally
from ._seating import seated, seatings_for
from ._watchdog import checked_seconds

Submit = Callable[[range], Future[Tally]]

MAX_JOBS = 1_024
_SMALLEST_BATCH_ALONE = 20  # each batch starts a watchdog
_LARGEST_BATCH = 250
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
    move_timeout: float | None = MOVE_TIMEOUT,
    backend: Literal["c", "python"] | None = None,
    players: int | None = None,
    pairs: bool = False,
    old_maid: bool = False,
    rules: Rules | None = None,
    paired: bool = False,
) -> Result:
    """Play many games, and return who won how often.

    >>> result = simulate("gofish", ["hard", "easy"], games=100, seed=1)
    >>> result.players, result.wins
    (('hard', 'easy'), (67, 33))

    Go Fish takes two to six ``bots``, by default ``normal`` and then ``easy`` in the other seats.
    Each is a function, a level, ``"module:function"`` or ``"file.py:function"``. Each run loads a
    file and its helpers afresh, whereas a module is imported once. The bots take every seat and
    every order round the table in turn, and a tie is shared. Joker takes only a number of
    ``players``, who pick at random, and every seat but the loser's wins. ``rules`` are any house
    rules, and ``pairs`` and ``old_maid`` are short for those two.

    One ``seed`` gives one result, however the work is split and on either ``backend``, as long as
    the bots keep no state and use only their ``rng``.

    With ``paired``, each deal is played once with each bot in each seat, which tells similar bots
    apart in fewer games. ``games`` is then rounded up to whole deals.

    ``jobs`` above one starts that many processes, of which Windows allows 61. An ``executor`` runs
    the games instead, and is given 64 batches at a time, or four for each of ``jobs`` if that is
    more. ``progress`` is called with the number of games finished so far.

    A bot that raises, plays an illegal move or takes ``move_timeout`` seconds over one stops the
    run with ``BotError``. Its file has 60 seconds to load, or ``move_timeout`` if that is longer.
    ``None`` lifts both limits, as a debugger needs.
    """
    if game not in ("gofish", "joker"):
        raise InvalidValueError(f"game must be 'gofish' or 'joker', not {brief(game)}")
    if (game == "gofish" and old_maid) or (game == "joker" and pairs):
        raise InvalidValueError("pairs is a variant of Go Fish, and old maid one of Joker")
    if paired not in (True, False):
        raise wrong_type("paired", "True or False", paired)
    if paired and game == "joker":
        raise InvalidValueError("paired deals compare bots, and Joker takes none")
    if players is not None:
        players = in_range("players", players, MIN_PLAYERS, MAX_PLAYERS)
    bots = _bots_for(game, bots, players)
    rules = rules_in_force(game, rules, pairs or old_maid)
    names = names_of(bots) or tuple(f"seat {seat}" for seat in range(players or MIN_PLAYERS))
    check_enough(game, rules, len(names))
    games = in_range("games", games, 1, MAX_SEED)
    jobs = in_range("jobs", jobs, 1, MAX_JOBS)
    seed = seed_number(seed, 40)
    if executor is not None and not hasattr(executor, "submit"):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)

    rng = random.Random(seed)
    simulation = Simulation(
        bots=bots,
        folder=working_folder(),
        players=len(names),
        rules=rules,
        deck_class=deck_class_for(backend),
        seed=seed,
        # Games take consecutive seeds, from a start that keeps runs with close seeds apart.
        first_game_seed=rng.getrandbits(64),
        seatings=seatings_for(names, rng),
        games_per_deal=len(names) if paired else 1,
        move_timeout=checked_seconds(move_timeout),
    )
    simulation.loaded()  # to fail now, not in a worker
    games = _rounded_up(games, simulation.games_per_deal)
    total = Tally.of(len(names))
    started = time.perf_counter()
    try:
        with ExitStack() as stack:
            for tally in _play(simulation, games, jobs, executor, stack):
                total.add(tally)
                if progress:
                    progress(total.games)
    except BotError as error:
        if error._seating:  # a worker sends back copies
            error.bots = seated(bots, error._seating)
        raise
    except Exception as error:
        if not _is_a_workers_death(error):
            raise
        advice = f". On your own executor, {MUST_BE_IMPORTABLE}" if executor else ""
        raise BotError(
            f"a worker died while {names[0]} played {', '.join(names[1:])} "
            f"in the run with seed {seed}{advice}"
        ) from error
    seconds = time.perf_counter() - started
    figures = names, games, total.wins(), total.moves / games, seed, seconds
    if paired:
        return PairedResult(*figures, total.squared_wins())
    return Result(*figures)


def _is_a_workers_death(error: Exception) -> bool:
    return isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker"  # Dask's


def _rounded_up(number: int, step: int) -> int:
    return number + -number % step


def _bots_for(
    game: str, bots: Sequence[Bot | str] | None, players: int | None
) -> tuple[Bot | str, ...]:
    if game == "joker":
        if bots is not None:
            raise InvalidValueError("Joker takes no bots, as every pick is blind")
        return ()
    if bots is None:
        other_seats = (players or MIN_PLAYERS) - 1
        bots = ["normal"] + ["easy"] * other_seats
    bots = checked_bots(bots)
    if players not in (None, len(bots)):
        raise InvalidValueError(f"{players} players need as many bots, not {len(bots)}")
    return bots


def _play(
    simulation: Simulation, games: int, jobs: int, executor: Executor | None, stack: ExitStack
) -> Iterable[Tally]:
    """The batches' tallies. Leaving ``stack`` stops whatever is still under way."""
    ahead = max(_BATCHES_UNDER_WAY, 4 * jobs)
    is_alone = jobs == 1 and executor is None
    if simulation.is_all_in_c():  # small batches would cost more to hand out than to play
        size = min(GAMES_PER_CALL, games // (4 * jobs))
    else:
        size = min(_LARGEST_BATCH, games // ahead)
        if is_alone:
            size = max(size, _SMALLEST_BATCH_ALONE)
    size = _rounded_up(max(size, 1), simulation.games_per_deal)
    batches = (range(start, min(start + size, games)) for start in range(0, games, size))
    if is_alone:
        return map(simulation.play_batch, batches)

    under_way: deque[Future[Tally]] = deque()
    if executor is not None:
        # Not for our own pool, which is killed: Python 3.11 cannot do both.
        stack.callback(_cancel, under_way)
        return _hand_out(
            lambda batch: executor.submit(simulation.play_batch, batch), batches, under_way, ahead
        )
    from ._workers import worker_processes  # here, as a browser's Python has no processes

    submit = stack.enter_context(worker_processes(simulation, min(jobs, games)))
    return _hand_out(submit, batches, under_way, ahead)


def _cancel(futures: Iterable[Future[Tally]]) -> None:
    for future in futures:
        future.cancel()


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
