"""Hands games between built-in bots to the C engine. csrc/engine/batch.h is the other side."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from .._deck import MAX_SEED, Deck, backend_name
from .._errors import InvalidValueError
from ..bots import Bot
from ..bots._internal import LEVELS, is_built_in
from ..games import Asked, GoFish, Joker, Rules
from ..games._internal import cards_drawn, changed, pack_for, state_of
from ._result import Tally
from ._seating import Seating

AnyGame = TypeVar("AnyGame", GoFish, Joker)

GAMES_PER_CALL = 2_000  # some milliseconds: between calls, Python can notice Ctrl-C
DAMAGED = "this game is damaged: its history breaks its rules"


class Replay(NamedTuple):
    """How C gets to a point in a game: by replaying it, which also fills the bots' memory."""

    pack: bytes  # the cards' codes
    asks: bytes  # a rank and a target for each


def replay_of(game: GoFish) -> Replay:
    state = state_of(game)
    pack = [*cards_drawn(state.log), *state.pile]
    asks: list[int] = []
    for event in state.log:
        if type(event) is Asked:
            asks += [event.rank, event.target]
    return Replay(bytes([card.code for card in pack]), bytes(asks))


def new_game(
    cls: type[AnyGame], seed: int, players: int, rules: Rules, deck_class: type[Deck]
) -> AnyGame:
    """The game that a seed deals, on decks of this class. The engine deals the same."""
    pack = deck_class(pack_for("gofish" if cls is GoFish else "joker", rules))
    pack.shuffle(seed)
    return cls(seed, deck=pack, players=players, rules=rules)


def can_deal(rules: Rules, deck_class: type[Deck]) -> bool:
    """Whether the engine can play the game, whoever chooses the moves."""
    return backend_name(deck_class) == "c" and _rules_in_c(rules) is not None


def can_play(bots: Sequence[Bot], rules: Rules, deck_class: type[Deck]) -> bool:
    """Whether it can choose every move too."""
    return all(map(is_built_in, bots)) and can_deal(rules, deck_class)


def level_of(bot: Bot) -> int | None:
    """Its ``enum level``, or ``None`` for a user's bot."""
    if not is_built_in(bot):
        return None
    return list(LEVELS.values()).index(bot)


def lineup(bots: Sequence[Bot], rules: Rules) -> Any:
    return lineup_of([level_of(bot) for bot in bots], rules)


def lineup_of(levels: Sequence[int | None], rules: Rules) -> Any:
    """A ``struct lineup``. The engine never reads the level of a user's seat."""
    ffi, _ = extension()
    numbers = [level or 0 for level in levels]
    return ffi.new("struct lineup *", [_rules_in_c(rules), len(numbers), numbers])


def play_deals(
    bots: Sequence[Bot],
    rules: Rules,
    seatings: Sequence[Seating],
    seed: int,
    deals: int,
    games_per_deal: int,
) -> Tally:
    """Plays the deals from ``seed`` on, with the seatings in turn, and counts by bot."""
    ffi, lib = extension()
    counts = ffi.new("struct tally *")
    lib.pycards_play_deals(
        lineup(bots, rules), b"".join(seatings), len(seatings), seed, deals, games_per_deal, counts
    )
    return _tally_from(counts, len(bots), deals * games_per_deal)


def play_on(game: GoFish, bot: Bot, seeds: range) -> Tally:
    """Plays the game on once for each of some consecutive seeds, and counts by seat."""
    ffi, lib = extension()
    counts = ffi.new("struct tally *")
    players = len(state_of(game).hands)
    seats = lineup([bot] * players, game.rules)
    pack, asks = replay_of(game)
    seed = seeds.start & MAX_SEED
    if not lib.pycards_play_on(
        seats, pack, len(pack), asks, len(asks) // 2, seed, len(seeds), counts
    ):
        raise InvalidValueError(DAMAGED)
    return _tally_from(counts, players, len(seeds))


def _tally_from(counts: Any, players: int, games: int) -> Tally:
    shares = list(counts.shares[0:players])
    squares = list(counts.squares[0:players])
    return Tally(shares, squares, games, counts.asks)


@lru_cache(maxsize=64)
def _rules_in_c(rules: Rules) -> dict[str, int] | None:
    """The fields of ``struct rules``, or ``None`` if a rule is in force that C does not know."""
    rules = replace(rules)  # checks them again, as C trusts them
    ffi, _ = extension()
    known = {name for name, _ in ffi.typeof("struct rules").fields}
    if not changed(rules).keys() <= known:
        return None
    values = {name: getattr(rules, name) or 0 for name in known}
    return values | {"ranks": sum(1 << rank for rank in rules.ranks)}


@cache
def extension() -> tuple[Any, Any]:
    from .._native import ffi, lib  # here, as it may not be built

    return ffi, lib
