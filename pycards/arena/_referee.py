"""Plays Go Fish between any bots, in Python, and says which one is at fault."""

import traceback
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, TypeVar

from .._cards import Rank
from .._checks import brief
from .._deck import MAX_SEED, Chooser, Deck, bot_rng
from .._errors import InvalidValueError, PycardsError
from ..bots import Bot
from ..bots._internal import MOVE_TIMEOUT, is_built_in
from ..games import GoFish, Rules, View
from ..games._internal import checked_ask
from ._engine import can_deal, level_of, new_game
from ._loading import load_bot, names_of
from ._match import Match, dealt_match
from ._result import Tally
from ._watchdog import TooSlow, Watchdog

Value = TypeVar("Value")

_PACKAGE = Path(__file__).parent.parent


class BotError(PycardsError, RuntimeError):
    """A bot raised, played an illegal move or ran out of time.

    ``game`` is the game as it stood, and ``seat`` the seat at fault.
    ``play(error.bots, error.seed, rules=error.game.rules)`` fails in the same way.
    Each is ``None`` where it is not known, as after a worker process died.
    """

    __module__ = "pycards.arena"  # as it prints, and as pickles name it

    game: GoFish | None = None
    seat: int | None = None
    seed: int | None = None
    bots: tuple[Bot | str, ...] | None = None

    _rotation = 0  # of the line-up


class _Fault(Exception):
    """What the bot to move did wrong, and any advice. Whoever catches it knows the bot's name."""

    def __init__(self, deed: str, advice: str = "") -> None:
        self.deed = deed
        self.advice = advice


# Pickled environments name this class and its module: never rename or move it.
class Referee:
    """Plays one game after another. Call ``play_on`` and ``play_out`` within ``supervise``."""

    def __init__(
        self,
        bots: Sequence[Bot | str],
        move_timeout: float | None = None,
        folder: str | None = None,
    ) -> None:
        self._given = tuple(bots)
        self._bots = [load_bot(bot, folder) for bot in bots]
        self._levels = [level_of(bot) for bot in self._bots]
        self._watchdog = _watchdog_for(self._bots, move_timeout)

    def new_game(
        self, seed: int, rules: Rules, deck_class: type[Deck] = Deck, rotation: int = 0
    ) -> GoFish | Match:
        """The game that a seed deals: in the engine if it can be, and else on decks."""
        if can_deal(rules, deck_class):
            return dealt_match(seated(self._levels, rotation), rules, deck_class, seed)
        return new_game(GoFish, seed, len(self._bots), rules, deck_class)

    def deal(self, seed: int, rules: Rules, deck_class: type[Deck] = Deck) -> Chooser:
        return self.start(self.new_game(seed, rules, deck_class), seed)

    def start(self, game: GoFish | Match, seed: int, rotation: int = 0) -> Chooser:
        """Seats each bot ``rotation`` seats on. Returns the built-in bots' generator."""
        chooser = Chooser(~seed & MAX_SEED)  # as in csrc/engine/bots.h, so that results agree
        self._seat_bots(game, seed, rotation, chooser)
        return chooser

    def _seat_bots(
        self, game: GoFish | Match, seed: int, rotation: int, chooser: Chooser | None
    ) -> None:
        self.game = game
        self.rotation = rotation
        self._seed = seed
        self._seated = seated(self._bots, rotation)
        self.rngs: list[Any] = [
            bot_rng(seed, seat) if level is None else chooser
            for seat, level in enumerate(seated(self._levels, rotation))
        ]

    def play_on(self, until_seat: int | None = None) -> int:
        """Plays until the game ends or that seat is to move, and counts the moves made here."""
        game = self.game
        moves = 0
        while (seat := game.player) != until_seat:
            view = game.view(seat)
            if not view.legal_moves:
                break
            _move(self._seated[seat], view, self.rngs[seat], self._watchdog, game, game.play)
            moves += 1
        return moves

    def play_out(self, game: GoFish | Match, seed: int, rotation: int, tally: Tally) -> None:
        """Plays a game to its end, and adds it to a tally by bot."""
        if isinstance(game, Match):  # which plays the built-in seats, with its own generator
            self._seat_bots(game, seed, rotation, None)
            self.play_on()
            tally.moves += game.moves
        else:
            self.start(game, seed, rotation)
            tally.moves += self.play_on()
        tally.games += 1
        tally.share([(seat - rotation) % len(self._bots) for seat in game.winners])

    def game_on_decks(self) -> GoFish:
        return self.game.as_game() if isinstance(self.game, Match) else self.game

    def supervise(
        self, work: Callable[[], Value], where: Callable[[int], str], *, can_replay: bool = True
    ) -> Value:
        """Holds bots to the time limit, and turns any fault into a ``BotError``.

        ``where`` words the occasion from the game's seed.
        """
        try:
            return _timed(self._watchdog, work)
        except _Fault as fault:
            seat = self.game.player
            name = seated(names_of(self._given), self.rotation)[seat]
            error = BotError(
                f"the bot {name} {fault.deed}. "
                f"It had seat {seat} in {where(self._seed)}{fault.advice}"
            )
            error.game = self.game_on_decks()
            error.seat = seat
            if can_replay:
                error.seed = self._seed
                error.bots = seated(self._given, self.rotation)
                error._rotation = self.rotation
            raise error from fault.__cause__


def seated(bots: Sequence[Value], rotation: int) -> tuple[Value, ...]:
    """The line-up in seat order, once each bot has moved so many seats on."""
    first = -rotation % len(bots)
    return (*bots[first:], *bots[:first])


def ask_bot(
    bot: Bot | str, view: View[Rank], rng: Random, move_timeout: float | None = MOVE_TIMEOUT
) -> tuple[Rank, int]:
    """One legal move from a bot that plays outside the arena, or else a ``BotError``."""
    player = load_bot(bot)
    watchdog = _watchdog_for([player], move_timeout)
    check = partial(checked_ask, view)
    try:
        return _timed(watchdog, lambda: _move(player, view, rng, watchdog, view, check))
    except _Fault as fault:
        error = BotError(f"the bot {names_of([bot])[0]} {fault.deed}")
        error.seat = view.seat
        raise error from fault.__cause__


def _watchdog_for(bots: Sequence[Bot], move_timeout: float | None) -> Watchdog:
    """The built-in bots need no watching."""
    return Watchdog(None if all(map(is_built_in, bots)) else move_timeout)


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
    position: GoFish | Match | View[Rank],
    play: Callable[[Any], Value],
) -> Value:
    """Asks the bot, and plays its move. A bare rank gets a target from the bot's generator."""
    try:
        move: Any = bot(view, rng)
    except (Exception, SystemExit) as error:
        watchdog.check()
        raise _Fault(f"raised {describe_error(error)}") from error
    watchdog.check()
    try:
        if len(view.hand_sizes) > 2 and not isinstance(move, (tuple, list)):
            targets = position.targets(move)
            if targets:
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
