"""Plays a batch of games. This is all that a worker runs."""

from dataclasses import dataclass

from .._deck import MAX_SEED, Deck, bot_rng
from ..bots import Bot
from ..bots._internal import LEVELS
from ..games import GoFish, Joker
from ..games._internal import joker_pack
from . import BotError, _kernel
from ._referee import Fault, load_bot, name_of, play_out
from ._tally import Tally
from ._watchdog import TooSlow, Watchdog


@dataclass(frozen=True)
class Match:
    """A game's deal, seats and choices depend on its number alone, not on who plays it."""

    bots: tuple[Bot | str, ...]  # none for Joker
    players: int
    variant: bool
    deck_class: type[Deck]
    run_seed: int
    first_game_seed: int
    move_timeout: float | None

    def is_quick(self) -> bool:
        return _kernel.can_play([load_bot(bot) for bot in self.bots], self.deck_class)

    def play(self, numbers: range) -> Tally:
        tally, bots = Tally([0] * self.players), [load_bot(bot) for bot in self.bots]
        if not bots:
            for number in numbers:
                self._play_joker(number, tally)
        elif self.is_quick():
            for alike in numbers[0::2], numbers[1::2]:
                number, seed = alike.start, self._seed(alike.start)
                seeds = range(seed, seed + 2 * len(alike), 2)
                tally.add(_kernel.play_deals(_seated(bots, number), self.variant, seeds), number)
        else:
            self._play_go_fish(numbers, bots, tally)
        return tally

    def _seed(self, number: int) -> int:
        return (self.first_game_seed + number) & MAX_SEED

    def _play_joker(self, number: int, tally: Tally) -> None:
        seed, pack = self._seed(number), self.deck_class(joker_pack(self.variant))
        pack.shuffle(seed)
        game = Joker(seed, deck=pack, players=self.players, old_maid=self.variant)
        rng = bot_rng(seed, 0)
        while moves := game.legal_moves:
            game.play(rng.choice(moves))
            tally.moves += 1
        tally.games += 1
        for seat in game.winners:  # each has won outright: it is no tie
            tally.share([seat])

    def _play_go_fish(self, numbers: range, bots: list[Bot], tally: Tally) -> None:
        is_trusted = all(bot in LEVELS.values() for bot in bots)
        watchdog, number = Watchdog(None if is_trusted else self.move_timeout), numbers.start
        try:
            with watchdog:
                for number in numbers:
                    seed, pack = self._seed(number), self.deck_class()
                    pack.shuffle(seed)
                    game = GoFish(seed, deck=pack, players=self.players, pairs=self.variant)
                    tally.add(play_out(game, _seated(bots, number), seed, watchdog), number)
        except Fault as fault:
            raise self._blame(number, fault.seat, fault.deed) from fault.__cause__
        except TooSlow:
            deed = f"made no move in {self.move_timeout:g} seconds"
            advice = ". To debug it, lift the limit with --move-timeout 0, or move_timeout=None"
            raise self._blame(number, watchdog.seat, deed, advice) from None

    def _blame(self, number: int, seat: int, deed: str, advice: str = "") -> BotError:
        name = name_of(self.bots[(seat - number) % self.players])
        return BotError(
            f"the bot {name} {deed}. It had seat {seat} in the game with seed {self._seed(number)} "
            f"(game {number + 1} of the run with seed {self.run_seed}){advice}"
        )


def _seated(bots: list[Bot], number: int) -> list[Bot]:
    """Everyone moves one seat on for each game."""
    return [bots[(seat - number) % len(bots)] for seat in range(len(bots))]
