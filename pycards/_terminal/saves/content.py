"""All that a save holds. docs/playing.md gives the format."""

from __future__ import annotations

import json
from dataclasses import dataclass
from random import Random
from typing import Annotated, Literal

from ..._deck import MAX_RIFFLES, Deck, bot_rng
from ..._errors import InvalidValueError
from ..._stored.json_text import check_version, damaged, read_json
from ..._stored.old import current_save
from ...games import GoFish, Joker
from ...games._internal import MAX_PLAYERS, SeedText, game_from, game_name, pack_for, stored_fields
from ..history import move_places
from ..setup import GameSetup

_FORMAT = 4

_OPTIONS = {  # fields of GameSetup, which are saved under their own names
    "names": tuple[str, ...],
    "name": str | None,
    "letter": Literal["A", "B"] | None,
    "level": str,
    "riffles": Annotated[int, range(MAX_RIFFLES + 1)] | None,
    "plain": bool,
    "dealer": Annotated[int, range(1, MAX_PLAYERS + 1)] | None,
    "has_menus": bool,
}
_PROGRESS = {
    "game": dict,
    "seed": SeedText,
    "random_words": tuple[Annotated[int, range(10**6 + 1)], ...],
    "wins": tuple[int, ...],
    "wins_running": int,
}


class CountingRandom(Random):
    """A seat's generator. Its state is large, but follows from how many numbers it has given."""

    def __init__(self, game_seed: int, seat: int, numbers_given: int = 0) -> None:
        self.setstate(bot_rng(game_seed, seat).getstate())
        self.numbers_given = 0  # of 32 bits each
        self.getrandbits(32 * numbers_given)

    def __new__(cls, *_: object) -> CountingRandom:  # Python 3.10's takes only a seed
        return super().__new__(cls)

    def getrandbits(self, count: int) -> int:
        self.numbers_given += (count + 31) // 32
        return super().getrandbits(count)


@dataclass
class GameInPlay:
    """A game, with who plays it, what makes its computers choose as they do, and the score."""

    setup: GameSetup
    seed: int
    game: GoFish | Joker
    rngs: list[CountingRandom]
    wins: tuple[int, ...] = ()  # of each player, earlier in the evening
    wins_running: int = 0  # by people, against this level

    @staticmethod
    def deal(setup: GameSetup, seed: int, deck_class: type[Deck]) -> GameInPlay:
        pack = deck_class(pack_for(setup.game, setup.rules))
        if setup.riffles is None:
            pack.shuffle(seed)
        else:
            pack.riffle(setup.riffles)
        game = setup.kind.game_class(seed, deck=pack, players=setup.players, rules=setup.rules)
        rngs = [CountingRandom(seed, seat) for seat in range(setup.players)]
        return GameInPlay(setup, seed, game, rngs)

    @property
    def is_begun(self) -> bool:
        """Whether any person has moved."""
        history = self.game.history
        movers = {history[place].seat for place in move_places(history)}
        return not movers.isdisjoint(self.setup.peoples_seats)

    def to_json(self) -> str:
        data = {
            "save_format": _FORMAT,
            **{name: getattr(self.setup, name) for name in _OPTIONS},
            "seed": str(self.seed),
            "random_words": [rng.numbers_given for rng in self.rngs],
            "wins": self.wins,
            "wins_running": self.wins_running,
            "game": json.loads(self.game.to_json()),
        }
        return json.dumps(data) + "\n"

    @staticmethod
    def from_json(content: bytes, deck_class: type[Deck]) -> GameInPlay:
        """The level is only a name here: no bot is loaded."""
        data = read_json(content)
        check_version(data, "save_format", _FORMAT)
        data = current_save(data)
        progress = stored_fields(_PROGRESS, data)
        options = stored_fields(_OPTIONS, data)
        game = game_from(progress["game"], deck_class)
        players = len(game.view(0).hand_sizes)

        if len(progress["random_words"]) != players:
            raise damaged('"random_words" must have a number for each seat')
        if len(progress["wins"]) not in (0, players):
            raise damaged('"wins" must have a number for each player')
        try:
            setup = GameSetup(game_name(game), players, game.rules, **options)
        except InvalidValueError as error:
            raise damaged(error) from None

        seed = progress["seed"]
        given = progress["random_words"]
        rngs = [CountingRandom(seed, seat, given[seat]) for seat in range(players)]
        return GameInPlay(setup, seed, game, rngs, progress["wins"], progress["wins_running"])
