"""Plays Go Fish between any bots, in Python, and says which one is at fault."""

import traceback
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from .._cards import Rank
from .._checks import brief
from .._deck import MAX_SEED, Chooser, bot_rng
from .._errors import InvalidValueError
from ..bots import Bot
from ..bots._internal import is_built_in
from ..games import GoFish, View
from ..games._internal import checked_ask
from ._error import BotError
from ._loading import load_bot, names_of
from ._tally import Tally
from ._watchdog import TooSlow, Watchdog

Value = TypeVar("Value")

_PACKAGE = Path(__file__).parent.parent


class _Fault(Exception):
    """What the bot to move did wrong, and any advice. Whoever catches it knows the bot's name."""

    def __init__(self, deed: str, advice: str = "") -> None:
        self.deed, self.advice = deed, advice


class Referee:
    """Plays one game after another. Call ``start`` and ``play_on`` from within ``supervise``."""

    def __init__(
        self,
        bots: Sequence[Bot | str],
        move_timeout: float | None = None,
        folder: str | None = None,
    ) -> None:
        self._given = tuple(bots)
        self._bots = [load_bot(bot, folder) for bot in bots]
        self._watchdog = Watchdog(None if all(map(is_built_in, self._bots)) else move_timeout)

    def start(self, game: GoFish, seed: int, rotation: int = 0) -> Chooser:
        """Seats each bot ``rotation`` seats on. Returns the built-in bots' generator."""
        self.game, self._seed, self._rotation = game, seed, rotation
        self._seated = seated(self._bots, rotation)
        chooser = Chooser(~seed & MAX_SEED)  # as in csrc/engine/bots.h, so that results agree
        self._rngs: list[Any] = [
            chooser if is_built_in(bot) else bot_rng(seed, seat)
            for seat, bot in enumerate(self._seated)
        ]
        return chooser

    def play_on(self, until_seat: int | None = None) -> int:
        """Plays until the game ends or that seat is to move, and returns the number of moves."""
        game, moves = self.game, 0
        while (seat := game.player) != until_seat and (view := game.view(seat)).legal_moves:
            _move(self._seated[seat], view, self._rngs[seat], self._watchdog, game, game.play)
            moves += 1
        return moves

    def play_out(self, game: GoFish, seed: int, rotation: int, tally: Tally) -> None:
        """Plays a game to its end, and adds it to a tally by bot."""
        self.start(game, seed, rotation)
        tally.moves += self.play_on()
        tally.games += 1
        tally.share([(seat - rotation) % len(self._bots) for seat in game.winners])

    def supervise(
        self, work: Callable[[], Value], where: Callable[[int], str], *, can_replay: bool = True
    ) -> Value:
        """Holds bots to the time limit, and turns any fault into a ``BotError``.

        ``where`` words the occasion from the game's seed.
        """
        try:
            return _timed(self._watchdog, work)
        except _Fault as fault:
            seat, bots = self.game.player, seated(self._given, self._rotation)
            name = seated(names_of(self._given), self._rotation)[seat]
            error = BotError(
                f"the bot {name} {fault.deed}. "
                f"It had seat {seat} in {where(self._seed)}{fault.advice}"
            )
            error.game, error.seat = self.game, seat
            if can_replay:
                error.seed, error.bots = self._seed, bots
            raise error from fault.__cause__


def seated(bots: Sequence[Value], rotation: int) -> tuple[Value, ...]:
    return tuple(bots[(seat - rotation) % len(bots)] for seat in range(len(bots)))


def ask_bot(
    bot: Bot | str, view: View[Rank], rng: Random, move_timeout: float | None
) -> tuple[Rank, int]:
    """One legal move from a bot that plays outside the arena, or else a ``BotError``."""
    player = load_bot(bot)
    watchdog = Watchdog(None if is_built_in(player) else move_timeout)
    try:
        return _timed(
            watchdog, lambda: _move(player, view, rng, watchdog, view, partial(checked_ask, view))
        )
    except _Fault as fault:
        error = BotError(f"the bot {names_of([bot])[0]} {fault.deed}")
        error.seat = view.seat
        raise error from fault.__cause__


def _timed(watchdog: Watchdog, work: Callable[[], Value]) -> Value:
    try:
        with watchdog:
            return work()
    except TooSlow:
        advice = ". To debug it, lift the limit with --move-timeout 0, or move_timeout=None"
        raise _Fault(f"made no move in {watchdog.seconds:g} seconds", advice) from None


def _move(
    bot: Bot,
    view: View[Rank],
    rng: Random,
    watchdog: Watchdog,
    position: GoFish | View[Rank],
    play: Callable[[Any], Value],
) -> Value:
    try:
        move: Any = bot(view, rng)
    except (Exception, SystemExit) as error:
        watchdog.check()
        raise _Fault(f"raised {describe_error(error)}") from error
    watchdog.check()
    try:
        needs_target = len(view.hand_sizes) > 2 and not isinstance(move, (tuple, list))
        if needs_target and (targets := position.targets(move)):
            return play((move, rng.choice(targets)))
        return play(move)
    except (InvalidValueError, TypeError) as error:
        raise _Fault(f"played the illegal move {brief(move)}: {error}") from None


def describe_error(error: BaseException) -> str:
    """The error and its place in the user's own file, as a traceback may not leave a worker."""
    text = f"{type(error).__name__}: {error}"
    frames = traceback.extract_tb(error.__traceback__)
    outside = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    if not outside:
        return text
    own_file = outside[0].filename
    lines = [frame.lineno for frame in outside if frame.filename == own_file]
    return f"{text} ({Path(own_file).name}, line {lines[-1]})"
