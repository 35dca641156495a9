"""Plays one game on many times, for a bot that searches."""

from .._checks import in_range, wrong_type
from .._deck import MAX_SEED, Seed, int_seed, is_generator, random_bits
from ..bots import Bot
from ..bots._internal import is_built_in
from ..games import GoFish
from ..games._internal import state_of
from . import _engine
from ._loading import Loaded, load_bots
from ._match import match_maker
from ._referee import Referee
from ._result import Tally

_SPREAD = 0xD1342543DE82EF95  # odd and large, to keep the playouts of close seeds apart


def playouts(
    game: GoFish, times: int, bot: Bot | str = "easy", seed: Seed = None
) -> tuple[float, ...]:
    """Play copies of a game of Go Fish to the end, and return each seat's wins, a tie shared.

    The cards stay as they lie, and one bot takes every seat. The game is not changed. A bot that
    searches gets a game to play on from with ``GoFish.from_view``. It should pass ``bot`` as a
    function or a level, since a file is loaded afresh at every call.

    >>> playouts(GoFish(seed=1), 100, "normal", seed=1)
    (0, 100)
    """
    if not isinstance(game, GoFish):
        raise wrong_type("game", "a GoFish", game)
    times = in_range("times", times, 0, MAX_SEED)
    (player,), run = load_bots([bot])
    if seed is None or is_generator(seed):
        first_seed = random_bits(seed, 64)
    else:
        first_seed = int_seed(seed) * _SPREAD
    seeds = range(first_seed, first_seed + times)
    state = state_of(game)
    players = len(state.hands)
    tally = Tally.of(players)

    # A subclass may play by other rules.
    is_in_c = type(game) is GoFish and _engine.can_deal(game.rules, type(state.pile))
    if is_in_c and is_built_in(player):
        for start in range(0, times, _engine.GAMES_PER_CALL):
            tally.add(_engine.play_on(game, player, seeds[start : start + _engine.GAMES_PER_CALL]))
        return tally.wins()

    new_copy = match_maker(game) if is_in_c else game.copy

    def play_all() -> None:
        for each in seeds:
            referee.play_out(new_copy(), each & MAX_SEED, tally)

    referee = Referee([bot] * players, loaded=Loaded([player] * players, run))
    referee.supervise(play_all, lambda seed: "a playout", can_replay=False)
    return tally.wins()
