"""Plays Go Fish between any bots, in Python, and says which one is at fault."""

from collections.abc import Callable, Sequence
from functools import partial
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
from ._loading import Loaded, load_bots
from ._match import Match, dealt_match
from ._names import names_of
from ._result import Tally
from ._seating import seated
from ._tracebacks import describe_error, without_our_frames
from ._watchdog import HOW_TO_LIFT_THE_LIMIT, TooSlow, Watchdog

Value = TypeVar("Value")


class BotError(PycardsError, RuntimeError):
    """A bot raised, played an illegal move or ran out of time.

    ``game`` is the game as it stood, ``seat`` the seat at fault, ``seed`` the game's own seed and
    ``bots`` the bots in seat order. ``play(error.bots, error.seed, rules=error.game.rules)`` fails
    in the same way.

    >>> from pycards.arena import play
    >>> try:
    ...     play(["easy", lambda view, rng: "joker"], seed=1)
    ... except BotError as error:
    ...     print(error.seat, error.seed, error.game.over)
    1 1 False

    An error from ``playouts`` or an environment has only ``game`` and ``seat``. All four are
    ``None`` if the bot killed its worker process.
    """

    __module__ = "pycards.arena"  # as it prints, and as pickles name it

    game: GoFish | None = None
    seat: int | None = None
    seed: int | None = None
    bots: tuple[Bot | str, ...] | None = None

    _seating: Sequence[int] = ()  # how ``bots`` came from the list that was given


class _Fault(Exception):
    """What the bot to move did wrong, and any advice. Whoever catches it knows the bot's name."""

    def __init__(self, deed: str, advice: str = "") -> None:
        self.deed = deed
        self.advice = advice


class Referee:
    """Plays one game after another. Call ``play_on`` and ``play_out`` within ``supervise``."""

    def __init__(
        self,
        bots: Sequence[Bot | str],
        move_timeout: float | None = None,
        loaded: Loaded | None = None,
    ) -> None:
        """``loaded`` has the same bots, if they are loaded already."""
        self._given = tuple(bots)
        self._bots, self._run = loaded or load_bots(bots, move_timeout)
        self._levels = [level_of(bot) for bot in self._bots]
        self._watchdog = _watchdog_for(self._bots, move_timeout)
        self.seat(range(len(bots)))

    def seat(self, seating: Sequence[int]) -> None:
        """For the games from now on, gives each seat the bot with that place in the list."""
        self._seating = seating
        self._seated_levels = seated(self._levels, seating)

    def new_game(self, seed: int, rules: Rules, deck_class: type[Deck] = Deck) -> GoFish | Match:
        """The game that a seed deals: in the engine if it can be, and else on decks."""
        if can_deal(rules, deck_class):
            return dealt_match(self._seated_levels, rules, deck_class, seed)
        return new_game(GoFish, seed, len(self._bots), rules, deck_class)

    def deal(self, seed: int, rules: Rules, deck_class: type[Deck] = Deck) -> Chooser:
        return self.start(self.new_game(seed, rules, deck_class), seed)

    def start(self, game: GoFish | Match, seed: int) -> Chooser:
        """Returns the built-in bots' generator."""
        chooser = Chooser(~seed & MAX_SEED)  # as in csrc/engine/match.h, so that results agree
        self._take_up(game, seed, chooser)
        return chooser

    def _take_up(self, game: GoFish | Match, seed: int, chooser: Chooser | None) -> None:
        self.game = game
        self._seed = seed
        self.rngs: list[Any] = [
            bot_rng(seed, seat) if level is None else chooser
            for seat, level in enumerate(self._seated_levels)
        ]

    def play_on(self, until_seat: int | None = None) -> int:
        """Plays until the game ends or that seat is to move, and counts the moves made here."""
        game = self.game
        bots = seated(self._bots, self._seating)
        moves = 0
        while (seat := game.player) != until_seat:
            view = game.view(seat)
            if not view.legal_moves:
                break
            _move(bots[seat], view, self.rngs[seat], self._watchdog, game, game.play)
            moves += 1
        return moves

    def play_out(self, game: GoFish | Match, seed: int, tally: Tally) -> None:
        """Plays a game to its end, and adds it to a tally by bot."""
        if isinstance(game, Match):  # which plays the built-in seats, with its own generator
            self._take_up(game, seed, None)
            self.play_on()
            tally.moves += game.moves
        else:
            self.start(game, seed)
            tally.moves += self.play_on()
        tally.games += 1
        tally.share([self._seating[seat] for seat in game.winners])

    def game_on_decks(self) -> GoFish:
        return self.game.as_game() if isinstance(self.game, Match) else self.game

    def supervise(
        self, work: Callable[[], object], where: Callable[[int], str], *, can_replay: bool = True
    ) -> None:
        """Holds bots to the time limit, and turns any fault into a ``BotError``.

        ``where`` words the occasion from the game's seed.
        """
        try:
            self._run(_timed, self._watchdog, work)
        except _Fault as fault:
            seat = self.game.player
            name = names_of(self._given)[self._seating[seat]]
            error = BotError(
                f"the bot {name} {fault.deed}. "
                f"It had seat {seat} in {where(self._seed)}{fault.advice}"
            )
            error.game = self.game_on_decks()
            error.seat = seat
            if can_replay:
                error.seed = self._seed
                error.bots = seated(self._given, self._seating)
                error._seating = self._seating
            raise error from fault.__cause__


def move_of(name: str, bot: Bot, view: View[Rank], rng: Random) -> tuple[Rank, int]:
    """One legal move from a bot that plays outside the arena, or else a ``BotError``."""
    watchdog = _watchdog_for([bot], MOVE_TIMEOUT)
    check = partial(checked_ask, view)
    try:
        return _timed(watchdog, lambda: _move(bot, view, rng, watchdog, view, check))
    except _Fault as fault:
        error = BotError(f"the bot {name} {fault.deed}")
        error.seat = view.seat
        raise error from fault.__cause__


def _watchdog_for(bots: Sequence[Bot], move_timeout: float | None) -> Watchdog:
    """The built-in bots need no watching."""
    return Watchdog(None if all(map(is_built_in, bots)) else move_timeout)


def _timed(watchdog: Watchdog, work: Callable[[], Value]) -> Value:
    try:
        return watchdog.run(work)
    except TooSlow:
        deed = f"made no move in {watchdog.seconds:g} seconds"
        raise _Fault(deed, f". {HOW_TO_LIFT_THE_LIMIT}") from None


def _move(
    bot: Bot,
    view: View[Rank],
    rng: Random,
    watchdog: Watchdog,
    position: GoFish | Match | View[Rank],
    play: Callable[[Any], Value],
) -> Value:
    """Asks the bot, and plays its move. A bare rank gets a target from the bot's generator."""
    watchdog.is_timing = True
    try:
        move: Any = bot(view, rng)
    except (Exception, SystemExit) as error:
        watchdog.check()
        raise _Fault(f"raised {describe_error(error)}") from without_our_frames(error)
    watchdog.check()
    try:
        if len(view.hand_sizes) > 2 and not isinstance(move, (tuple, list)):
            targets = position.targets(move)
            if targets:
                return play((move, rng.choice(targets)))
        return play(move)
    except (InvalidValueError, TypeError) as error:
        raise _Fault(f"played the illegal move {brief(move)}: {error}") from None
