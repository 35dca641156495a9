"""Hands games between built-in bots to the C engine. csrc/engine/batch.h is the other side."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from .._deck import MAX_SEED, Deck, backend_name
from .._errors import InvalidValueError
from ..bots import Bot
from ..bots._internal import LEVELS, is_built_in
from ..games import Asked, GoFish, Rules
from ..games._internal import cards_drawn, changed, state_of
from ._result import Tally

GAMES_PER_CALL = 2_000  # some milliseconds: between calls, Python can notice Ctrl-C


def can_play(bots: Sequence[Bot], rules: Rules, deck_class: type[Deck]) -> bool:
    is_on_c = backend_name(deck_class) == "c"
    return is_on_c and all(map(is_built_in, bots)) and _rules_in_c(rules) is not None


def lineup(bots: Sequence[Bot], rules: Rules) -> Any:
    levels = [list(LEVELS.values()).index(bot) for bot in bots]
    return extension()[0].new("struct lineup *", [_rules_in_c(rules), len(bots), levels])


def play_deals(
    bots: Sequence[Bot], rules: Rules, seed: int, numbers: range, record: Any = None
) -> Tally:
    """Plays a run's games by number, the first of them dealt by ``seed``, and counts by bot."""
    counts, rotation = _new_tally(record), numbers.start % len(bots)
    extension()[1].pycards_play_deals(lineup(bots, rules), rotation, seed, len(numbers), counts)
    return Tally(list(counts.shares)[: len(bots)], len(numbers), counts.asks)


def play_on(game: GoFish, bot: Bot, seeds: range, record: Any = None) -> Tally:
    """Plays the game on once for each of some consecutive seeds, and counts by seat.

    C gets to the position by replaying the game, which also fills the bots' memory.
    """
    table, asks = state_of(game), []
    for event in table.log:
        if type(event) is Asked:
            asks += [event.rank, event.target]
    pack = cards_drawn(table.log)
    codes, players = bytes([card.code for card in (*pack, *table.pile)]), len(table.hands)
    position = codes, len(codes), bytes(asks), len(asks) // 2
    counts, start = _new_tally(record), lineup([bot] * players, game.rules)
    if not extension()[1].pycards_play_on(
        start, *position, seeds.start & MAX_SEED, len(seeds), counts
    ):
        raise InvalidValueError("this game is damaged: its history breaks its rules")
    return Tally(list(counts.shares)[:players], len(seeds), counts.asks)


@lru_cache(maxsize=64)
def _rules_in_c(rules: Rules) -> dict[str, int] | None:
    """The fields of ``struct rules``, or ``None`` if a rule is in force that C does not know."""
    rules = replace(rules)  # checks them again, as a pickle could hold anything
    known = {name for name, _ in extension()[0].typeof("struct rules").fields}
    if not changed(rules).keys() <= known:
        return None
    values = {name: getattr(rules, name) or 0 for name in known}
    return values | {"ranks": sum(1 << rank for rank in rules.ranks)}


def _new_tally(record: Any) -> Any:
    """``record``, for tests, is a buffer with room for the rank and target of every ask."""
    ffi, _ = extension()
    counts = ffi.new("struct tally *")
    if record is not None:
        counts.record = ffi.from_buffer("uint8_t[]", record)
    return counts


@cache
def extension() -> tuple[Any, Any]:
    from .._native import ffi, lib  # here, as it may not be built

    return ffi, lib
