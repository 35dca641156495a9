"""Plays a batch of games. This is all that a worker runs."""

from dataclasses import dataclass
from typing import TypeVar

from .._deck import MAX_SEED, Deck, bot_rng
from ..bots import Bot
from ..games import GoFish, Joker, Rules
from ..games._internal import pack_for
from . import _engine
from ._loading import load_bot
from ._referee import Referee
from ._tally import Tally

AnyGame = TypeVar("AnyGame", GoFish, Joker)


@dataclass(frozen=True)
class Match:
    """A game's deal, seats and choices depend on its number alone, not on who plays it."""

    bots: tuple[Bot | str, ...]  # none for Joker
    folder: str  # that the bots' paths start from
    players: int
    rules: Rules
    deck_class: type[Deck]
    run_seed: int
    first_game_seed: int
    move_timeout: float | None

    def runs_in_c(self) -> bool:
        bots = [load_bot(bot, self.folder) for bot in self.bots]
        return bool(bots) and _engine.can_play(bots, self.rules, self.deck_class)

    def play(self, numbers: range) -> Tally:
        if self.runs_in_c():
            bots = [load_bot(bot, self.folder) for bot in self.bots]
            return _engine.play_deals(bots, self.rules, self._seed(numbers.start), numbers)
        tally = Tally([0] * self.players)
        if self.bots:
            referee = Referee(self.bots, self.move_timeout, self.folder)
            referee.supervise(lambda: self._play_go_fish(numbers, referee, tally), self._where)
        else:
            self._play_joker(numbers, tally)
        return tally

    def number_of(self, game_seed: int) -> int:
        return (game_seed - self.first_game_seed) & MAX_SEED

    def _seed(self, number: int) -> int:
        return (self.first_game_seed + number) & MAX_SEED

    def _deal(self, cls: type[AnyGame], name: str, seed: int) -> AnyGame:
        pack = self.deck_class(pack_for(name, self.rules))
        pack.shuffle(seed)
        return cls(seed, deck=pack, players=self.players, rules=self.rules)

    def _play_go_fish(self, numbers: range, referee: Referee, tally: Tally) -> None:
        for number in numbers:  # everyone moves one seat on for each game
            seed = self._seed(number)
            referee.play_out(self._deal(GoFish, "gofish", seed), seed, number, tally)

    def _play_joker(self, numbers: range, tally: Tally) -> None:
        for seed in map(self._seed, numbers):
            game, rng = self._deal(Joker, "joker", seed), bot_rng(seed, 0)
            while moves := game.legal_moves:
                game.play(rng.choice(moves))
                tally.moves += 1
            tally.games += 1
            for seat in game.winners:  # each has won outright: it is no tie
                tally.share([seat])

    def _where(self, seed: int) -> str:
        number = self.number_of(seed) + 1
        return f"the game with seed {seed} (game {number} of the run with seed {self.run_seed})"
