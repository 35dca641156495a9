"""Plays a batch of a simulation's games. This is all that a worker does."""

import os
from dataclasses import dataclass, field
from functools import lru_cache

from .._deck import MAX_SEED, Deck, bot_rng
from ..bots import Bot
from ..games import Joker, Rules
from . import _engine
from ._loading import load_bot
from ._referee import Referee
from ._result import Tally
from ._seating import Seating


@dataclass(frozen=True)
class Simulation:
    """What one call of ``simulate`` plays.

    A game's deal, seats and choices depend on its number alone, not on which worker plays it.
    """

    bots: tuple[Bot | str, ...]  # none for Joker
    folder: str  # that the bots' paths start from
    players: int
    rules: Rules
    deck_class: type[Deck]
    seed: int
    first_game_seed: int
    seatings: tuple[Seating, ...]
    games_per_deal: int
    move_timeout: float | None
    key: bytes = field(default_factory=lambda: os.urandom(16))  # tells it from any other

    def functions(self) -> list[Bot]:
        """The bots, loaded. A file that is edited meanwhile is not read again."""
        return [
            _load_once(self.key, bot, self.move_timeout, self.folder)
            if isinstance(bot, str)
            else load_bot(bot)
            for bot in self.bots
        ]

    def is_all_in_c(self) -> bool:
        return bool(self.bots) and _engine.can_play(self.functions(), self.rules, self.deck_class)

    def play_batch(self, numbers: range) -> Tally:
        """Plays the games with these numbers, which must make up whole deals."""
        if not self.bots:
            return self._play_joker(numbers)
        if self.is_all_in_c():
            return self._play_in_c(numbers)
        return self._play_with_a_referee(numbers)

    def _game_seed(self, number: int) -> int:
        return (self.first_game_seed + number // self.games_per_deal) & MAX_SEED

    def _play_in_c(self, numbers: range) -> Tally:
        first = numbers.start % len(self.seatings)
        return _engine.play_deals(
            self.functions(),
            self.rules,
            seatings=self.seatings[first:] + self.seatings[:first],
            seed=self._game_seed(numbers.start),
            deals=len(numbers) // self.games_per_deal,
            games_per_deal=self.games_per_deal,
        )

    def _play_with_a_referee(self, numbers: range) -> Tally:
        referee = Referee(self.bots, self.move_timeout, self.functions())
        tally = Tally.of(self.players)

        def play_all() -> None:
            for number in numbers:
                seed = self._game_seed(number)
                referee.seat(self.seatings[number % len(self.seatings)])
                referee.play_out(referee.new_game(seed, self.rules, self.deck_class), seed, tally)
                if tally.games % self.games_per_deal == 0:
                    tally.end_deal()

        def where(seed: int) -> str:
            place = f"game {numbers[tally.games] + 1} of the run with seed {self.seed}"
            return f"the game with seed {seed} ({place})"

        referee.supervise(play_all, where)
        return tally

    def _play_joker(self, numbers: range) -> Tally:
        tally = Tally.of(self.players)
        for seed in map(self._game_seed, numbers):
            game = _engine.new_game(Joker, seed, self.players, self.rules, self.deck_class)
            rng = bot_rng(seed, 0)
            while moves := game.legal_moves:
                game.play(rng.choice(moves))
                tally.moves += 1
            tally.games += 1
            for seat in game.winners:  # each has won outright: it is no tie
                tally.share([seat])
        return tally


@lru_cache(maxsize=16)
def _load_once(key: bytes, name: str, move_timeout: float | None, folder: str) -> Bot:
    return load_bot(name, move_timeout, folder)
