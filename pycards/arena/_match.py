"""Plays a batch of games. This is all that a worker runs."""

import os
import pkgutil
import traceback
from dataclasses import dataclass

from .. import InvalidValueError
from .._checks import brief, wrong_type
from .._deck import MAX_SEED, Deck, bot_rng
from ..bots import LEVELS, Bot
from ..games import GoFish, Joker
from . import BotError
from ._watchdog import TooSlow, watchdog


@dataclass
class Tally:
    games: int = 0
    first_wins: int = 0
    moves: int = 0


@dataclass(frozen=True)
class Match:
    """A game's deal, seats and choices depend on its number alone, not on who plays it."""

    bots: tuple[Bot | str, Bot | str] | None  # None for Joker
    deck_class: type[Deck]
    run_seed: int
    first_game_seed: int
    move_timeout: float | None

    def play(self, numbers: range) -> Tally:
        tally = Tally(games=len(numbers))
        if self.bots is None:
            for number in numbers:
                self._play_joker(number, tally)
        else:
            bots = [load_bot(bot) for bot in self.bots]
            with watchdog(self.move_timeout, lambda: tally.moves):
                for number in numbers:
                    self._play_go_fish(number, bots, tally)
        return tally

    def _shuffled(self, number: int, jokers: int) -> tuple[int, Deck]:
        seed, pack = (self.first_game_seed + number) & MAX_SEED, self.deck_class(jokers=jokers)
        pack.shuffle(seed)
        return seed, pack

    def _play_joker(self, number: int, tally: Tally) -> None:
        seed, pack = self._shuffled(number, jokers=1)
        game, rng = Joker(seed, deck=pack), bot_rng(seed, 0)
        while moves := game.legal_moves:
            game.play(rng.choice(moves))
            tally.moves += 1
        tally.first_wins += game.winner == 0

    def _play_go_fish(self, number: int, bots: list[Bot], tally: Tally) -> None:
        assert self.bots
        seed, pack = self._shuffled(number, jokers=0)
        game, rngs = GoFish(seed, deck=pack), (bot_rng(seed, 0), bot_rng(seed, 1))
        first_bot_seat = seat = number % 2

        def blame(fault: str) -> BotError:
            assert self.bots
            return BotError(
                f"the bot {name_of(self.bots[seat ^ first_bot_seat])} {fault}. It had seat {seat} "
                f"in the game with seed {seed} (game {number + 1} of the run with seed "
                f"{self.run_seed})"
            )

        try:
            while not game.over:
                seat = game.player
                view = game.view(seat)
                try:
                    move = bots[seat ^ first_bot_seat](view, rngs[seat])
                except (Exception, SystemExit) as error:
                    raise blame(f"raised {_describe(error)}") from error
                try:
                    game.play(move)
                except (InvalidValueError, TypeError) as error:
                    raise blame(f"played the illegal move {brief(move)}: {error}") from None
                tally.moves += 1
        except TooSlow:
            raise blame(f"made no move in {self.move_timeout:g} seconds") from None
        tally.first_wins += game.winner == first_bot_seat


def name_of(bot: Bot | str) -> str:
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def load_bot(bot: Bot | str) -> Bot:
    """A bot from itself, its level or ``module:function``."""
    if not isinstance(bot, str):
        if not callable(bot):
            raise wrong_type("a bot", "a function or its name", bot)
        return bot
    if bot.lower() in LEVELS:
        return LEVELS[bot.lower()]
    module, _, function = bot.partition(":")
    if not function or not all(part.isidentifier() for part in module.split(".")):
        raise InvalidValueError(
            f"{brief(bot)} is not a bot: use {', '.join(LEVELS)} or module:function"
        )
    try:
        found: Bot = pkgutil.resolve_name(bot)
    except (Exception, SystemExit) as error:
        advice = ". Leave out the .py" if module.endswith(".py") else ""
        message = f"cannot load the bot {brief(bot)}: {type(error).__name__}: {error}{advice}"
        raise InvalidValueError(message) from error
    if not callable(found):
        raise InvalidValueError(f"{brief(bot)} is not a function, so it cannot be a bot")
    return found


def _describe(error: BaseException) -> str:
    """The error and its place in the bot's own file, as a traceback may not leave a worker."""
    text = f"{type(error).__name__}: {error}"
    frames = traceback.extract_tb(error.__traceback__)[1:]
    if own := [frame for frame in frames if frame.filename == frames[0].filename]:
        text += f" ({os.path.basename(own[-1].filename)}, line {own[-1].lineno})"
    return text
