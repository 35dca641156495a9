"""One game at one table: all that a save holds. docs/playing.md gives the format."""

from __future__ import annotations

import json
from dataclasses import dataclass
from random import Random
from typing import Any

from ..._checks import brief
from ..._deck import MAX_RIFFLES, Deck, bot_rng
from ..._errors import InvalidValueError
from ..._stored import check_version, damaged, field, read_json, seed_in
from ...bots._internal import LEVELS
from ...games import GoFish, Joker
from ...games._internal import changed, game_from, pack_for
from ..history import move_places
from ..setup import Setup

# Every release must read each earlier format. tests/data holds files of each.
_NEWEST_FORMAT = 2
_RULES_OF_FORMAT_1 = {"pairs", "old_maid"}
_MOST_WORDS = 10**6


class CountingRandom(Random):
    """A seat's generator. Its state is large, but follows from how many words it has given."""

    def __init__(self, game_seed: int, seat: int, words: int = 0) -> None:
        self.setstate(bot_rng(game_seed, seat).getstate())
        self.words = 0
        self.getrandbits(32 * words)

    def __new__(cls, *_: object) -> CountingRandom:  # Python 3.10's takes only a seed
        return super().__new__(cls)

    def getrandbits(self, count: int) -> int:
        self.words += (count + 31) // 32
        return super().getrandbits(count)


@dataclass
class Sitting:
    setup: Setup
    seed: int
    game: GoFish | Joker
    rngs: list[CountingRandom]

    @staticmethod
    def deal(setup: Setup, seed: int, deck_class: type[Deck]) -> Sitting:
        pack = deck_class(pack_for(setup.game, setup.rules))
        if setup.riffles is None:
            pack.shuffle(seed)
        else:
            pack.riffle(setup.riffles)
        game_class = Joker if setup.game == "joker" else GoFish
        game = game_class(seed, deck=pack, players=setup.players, rules=setup.rules)
        return Sitting(setup, seed, game, [CountingRandom(seed, s) for s in range(setup.players)])

    @property
    def is_begun(self) -> bool:
        """Whether any person has moved."""
        history = self.game.history
        return any(history[place].seat < self.setup.people for place in move_places(history))

    def to_json(self) -> str:
        setup = self.setup
        fits_format_1 = changed(setup.rules).keys() <= _RULES_OF_FORMAT_1 and setup.level in LEVELS
        data = {
            "save_format": 1 if fits_format_1 else 2,
            "names": setup.names,
            "name": setup.name,
            "letter": setup.letter,
            "level": setup.level,
            "riffles": setup.riffles,
            "plain": setup.plain,
            "seed": str(self.seed),
            "random_words": [rng.words for rng in self.rngs],
            "game": json.loads(self.game.to_json()),
        }
        return json.dumps(data) + "\n"

    @staticmethod
    def from_json(content: bytes, deck_class: type[Deck]) -> Sitting:
        """The level is only a name here: no bot is loaded."""
        data = read_json(content)
        check_version(data, "save_format", _NEWEST_FORMAT)
        game, seed = game_from(field(data, "game", dict), deck_class), seed_in(data)
        view, names = game.view(0), field(data, "names", list)
        words, name = field(data, "random_words", list), data.get("name")

        _require("names", all(type(each) is str for each in names), data)
        _require("name", name is None or type(name) is str, data)
        _require("letter", data.get("letter") in (None, "A", "B"), data)
        _require("level", field(data, "level", str) in LEVELS or data["save_format"] > 1, data)
        _require(
            "riffles", data.get("riffles") is None or _fits(data["riffles"], MAX_RIFFLES), data
        )
        is_counted = len(words) == len(view.hand_sizes) and all(
            _fits(w, _MOST_WORDS) for w in words
        )
        _require("random_words", is_counted, data)
        plain = field(data, "plain", bool)
        try:
            setup = Setup(
                "joker" if isinstance(game, Joker) else "gofish",
                len(view.hand_sizes),
                game.rules,
                tuple(names),
                name,
                data["letter"],
                data["level"],
                data["riffles"],
                plain,
            )
        except InvalidValueError as error:
            raise damaged(error) from None
        return Sitting(
            setup, seed, game, [CountingRandom(seed, *each) for each in enumerate(words)]
        )


def _fits(number: object, highest: int) -> bool:
    return type(number) is int and 0 <= number <= highest


def _require(name: str, is_valid: bool, data: dict[str, Any]) -> None:
    if name not in data:
        raise damaged(f'"{name}" is missing')
    if not is_valid:
        raise damaged(f'"{name}" cannot be {brief(data[name])}')
