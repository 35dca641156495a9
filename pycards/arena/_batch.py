"""Plays a batch of a simulation's games. This is all that a worker does."""

import os
import threading
from dataclasses import dataclass, field
from functools import lru_cache

from .._deck import MAX_SEED, Deck, bot_rng
from ..bots import Bot
from ..games import Joker, Rules
from . import _engine
from ._loading import Loaded, load_bots
from ._referee import Referee
from ._result import Tally
from ._seating import Seating


class _Once:
    """Holds a run's loaded bots. All the copies that are sent to one process are one object."""

    def __init__(self, key: bytes) -> None:
        self._key = key
        self.lock = threading.Lock()
        self.loaded: Loaded | None = None

    def __reduce__(self) -> tuple[object, ...]:
        return _once_in_this_process, (self._key,)


@lru_cache(maxsize=8)  # as a worker may serve several runs at a time
def _once_in_this_process(key: bytes) -> _Once:
    return _Once(key)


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
    once: _Once = field(default_factory=lambda: _Once(os.urandom(16)))

    def loaded(self) -> Loaded:
        """The bots. A file that is edited meanwhile is not read again."""
        with self.once.lock:
            if self.once.loaded is None:
                self.once.loaded = load_bots(self.bots, self.move_timeout, self.folder)
            return self.once.loaded

    def is_all_in_c(self) -> bool:
        functions = self.loaded().functions
        return bool(functions) and _engine.can_play(functions, self.rules, self.deck_class)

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
            self.loaded().functions,
            self.rules,
            seatings=self.seatings[first:] + self.seatings[:first],
            seed=self._game_seed(numbers.start),
            deals=len(numbers) // self.games_per_deal,
            games_per_deal=self.games_per_deal,
        )

    def _play_with_a_referee(self, numbers: range) -> Tally:
        referee = Referee(self.bots, self.move_timeout, self.loaded())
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
