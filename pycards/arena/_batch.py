"""Plays a batch of a run's games. This is all that a worker does."""

from dataclasses import dataclass

from .._deck import MAX_SEED, Deck, bot_rng
from ..bots import Bot
from ..games import Joker, Rules
from . import _engine
from ._loading import load_bot
from ._referee import Referee
from ._result import Tally


@dataclass(frozen=True)
class Run:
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
    move_timeout: float | None
    is_paired: bool

    @property
    def games_per_deal(self) -> int:
        return self.players if self.is_paired else 1

    def is_all_in_c(self) -> bool:
        return bool(self.bots) and _engine.can_play(self._loaded(), self.rules, self.deck_class)

    def play_batch(self, numbers: range) -> Tally:
        """Plays the games with these numbers, which must make up whole deals."""
        if not self.bots:
            return self._play_joker(numbers)
        if self.is_all_in_c():
            return self._play_in_c(numbers)

        def where(seed: int) -> str:
            place = f"game {referee.rotation + 1} of the run with seed {self.seed}"
            return f"the game with seed {seed} ({place})"

        play = self._play_paired if self.is_paired else self._play_go_fish
        referee = Referee(self.bots, self.move_timeout, self.folder)
        return referee.supervise(lambda: play(numbers, referee), where)

    def _loaded(self) -> list[Bot]:
        return [load_bot(bot, self.folder) for bot in self.bots]

    def _game_seed(self, number: int) -> int:
        return (self.first_game_seed + number // self.games_per_deal) & MAX_SEED

    def _play_in_c(self, numbers: range) -> Tally:
        seed = self._game_seed(numbers.start)
        if self.is_paired:
            deals = len(numbers) // self.players
            return _engine.play_paired_deals(self._loaded(), self.rules, seed, deals)
        return _engine.play_deals(self._loaded(), self.rules, seed, numbers)

    def _play_paired(self, numbers: range, referee: Referee) -> Tally:
        tally = Tally.of(self.players)
        for first in numbers[:: self.players]:
            deal = self._play_go_fish(range(first, first + self.players), referee)
            tally.add_paired_deal(deal)
        return tally

    def _play_go_fish(self, numbers: range, referee: Referee) -> Tally:
        tally = Tally.of(self.players)
        for number in numbers:  # everyone moves one seat on for each game
            seed = self._game_seed(number)
            game = referee.new_game(seed, self.rules, self.deck_class, rotation=number)
            referee.play_out(game, seed, number, tally)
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
