"""Plays one game on many times, for a bot that searches."""

from random import Random

from .._checks import in_range, wrong_type
from .._deck import MAX_SEED, Seed, int_seed, random_bits
from ..bots import Bot
from ..games import GoFish
from ..games._internal import table_of
from . import BotError, _kernel
from ._referee import Fault, load_bot, name_of, play_out
from ._tally import Tally
from ._watchdog import Watchdog

_SPREAD = 0xD1342543DE82EF95  # odd and large, to keep the playouts of close seeds apart


def playouts(
    game: GoFish, times: int, bot: Bot | str = "easy", seed: Seed = None
) -> tuple[float, ...]:
    """Play copies of a game of Go Fish to the end, and return each seat's wins, a tie shared.

    The cards stay as they lie, and one bot takes every seat. The game is not changed.
    """
    if not isinstance(game, GoFish):
        raise wrong_type("game", "a GoFish", game)
    times, player, table = in_range("times", times, 0, MAX_SEED), load_bot(bot), table_of(game)
    if seed is None or isinstance(seed, Random):
        first = random_bits(seed, 64)
    else:
        first = int_seed(seed) * _SPREAD
    seeds, bots = range(first, first + times), [player] * len(table.hands)

    tally = Tally([0] * len(bots))
    if type(game) is GoFish and _kernel.can_play(bots, type(table.pile)):
        for start in range(0, times, _kernel.GAMES_PER_CALL):
            tally.add(_kernel.play_on(game, player, seeds[start : start + _kernel.GAMES_PER_CALL]))
        return tally.wins()
    try:
        for each in seeds:
            tally.add(play_out(game.copy(), bots, each & MAX_SEED, Watchdog(None)))
    except Fault as fault:
        message = f"the bot {name_of(bot)} {fault.deed}. It had seat {fault.seat} in a playout"
        raise BotError(message) from fault.__cause__
    return tally.wins()
