"""The C engine plays just as the rules and bots in Python do."""

import random
from dataclasses import dataclass
from functools import partial
from itertools import product

import pytest
from helpers import (
    ROOT,
    SANITIZERS,
    compile_c,
    new_game,
    output_of,
    posix_only,
    python_output,
    random_move,
    random_rules,
    sizes,
    state,
)

from pycards import CDeck, InvalidValueError, PyDeck
from pycards.arena import BotError, _engine, play, playouts, simulate
from pycards.arena._referee import Referee
from pycards.arena._result import Tally
from pycards.arena._seating import seated
from pycards.bots import easy, hard
from pycards.bots._internal import LEVELS
from pycards.games import GoFish, Joker, Rules
from pycards.games._internal import state_of

BUILT_IN = list(LEVELS.values())
each_size = pytest.mark.parametrize("players", range(2, 7))


def in_python(game, bots, seed, seating=range(6)):
    game = game.copy()
    tally = Tally.of(len(bots))
    referee = Referee(bots)
    referee.seat(seating[: len(bots)])
    referee.play_out(game, seed, tally)
    return tally, game


@sizes(20, 1_500)
@each_size
def test_move_for_move_from_the_deal(players, size):
    rng = random.Random(players)
    for number, seed in enumerate([2**64 - 1, *range(size)]):
        rules = random_rules(rng, players) if number % 3 else Rules(pairs=number % 2)
        bots = rng.choices(BUILT_IN, k=players)
        seating = bytes(rng.sample(range(players), players))
        tally, game = in_python(GoFish(seed, players=players, rules=rules), bots, seed, seating)
        tally.end_deal()
        assert _engine.play_deals(bots, rules, [seating], seed, 1, 1) == tally
        assert play(seated(bots, seating), seed, rules=rules).history == game.history


@sizes(2, 24)
@each_size
def test_the_same_ending_from_any_point(players, size):
    rng = random.Random(players)
    for seed in range(size):
        game = GoFish(seed, players=players, rules=random_rules(rng, players) if seed else None)
        while not game.over:
            game.play(random_move(game, rng))
            if rng.random() > size / 16:  # a quick run tries only some of the points
                continue
            start = GoFish.from_view(game.view(0), rng)
            bot = rng.choice(BUILT_IN)
            tally, _ = in_python(start, [bot] * players, seed)
            assert _engine.play_on(start, bot, range(seed, seed + 1)) == tally


@pytest.mark.parametrize("four", ["2H 2S 2C 2D 3H 4H 5H", "3H 2H 4H 2S 2C 5H 2D"])
def test_four_of_a_rank_in_the_deal_are_two_pairs(four):
    game = GoFish(deck=CDeck(four) + (CDeck() - four), pairs=True)
    assert game.view(0).books[0] == (2, 2)
    for seed in range(20):
        tally, _ = in_python(game, [easy, easy], seed)
        assert _engine.play_on(game, easy, range(seed, seed + 1)) == tally
    views = []
    playouts(game, 1, lambda view, rng: views.append(view) or view.legal_moves[0])
    assert views[0] == game.view(0)


@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.parametrize("bot", LEVELS)
def test_one_seed_gives_one_result_on_either_backend(bot, pairs, monkeypatch):
    monkeypatch.setattr("pycards.arena._engine.GAMES_PER_CALL", 2)
    games = [new_game(GoFish, kind, 3, pairs=pairs) for kind in (CDeck, PyDeck)]
    before = state(games[0])
    for seed in lambda: 2**64 - 1, lambda: random.Random(1):
        first, second = (playouts(game, 5, bot, seed()) for game in games)
        assert (first, sum(first)) == (second, 5)
    assert state(games[0]) == before


def test_the_engine_is_used_whenever_every_bot_is_built_in(monkeypatch):
    monkeypatch.setattr(Referee, "play_on", None)
    rules = Rules(pairs=True, hand_size=3, refill=2, end_when_empty=True, ranks=range(2, 12))
    for players, level in product(range(2, 7), [easy, "Normal", "pycards.bots:hard"]):
        game = GoFish(deck=CDeck(ranks=rules.ranks), players=players, rules=rules)
        assert sum(playouts(game, 5, level)) == pytest.approx(5)
        result = simulate("gofish", [level] * players, games=5, rules=rules, backend="c")
        assert sum(result.wins) == pytest.approx(5)


@dataclass(frozen=True, kw_only=True)
class TrialRules(Rules):
    open_hands: bool = False


def test_the_engine_takes_only_rules_that_it_knows(monkeypatch):
    monkeypatch.setattr("pycards.games._rules._check_they_belong", lambda rules, game: None)
    assert _engine.can_play([easy], TrialRules(refill=1), CDeck)
    game = GoFish(deck=CDeck(), rules=TrialRules(open_hands=True))
    assert not _engine.can_deal(game.rules, CDeck)
    monkeypatch.setattr(_engine, "extension", None)
    assert sum(playouts(game, 2)) == 2
    assert sum(simulate("gofish", games=2, rules=game.rules, backend="c").wins) == 2


@pytest.mark.parametrize("damage", [{"refill": 0}, {"hand_size": -1}, {"ranks": (1, 40)}])
def test_damaged_rules_never_reach_the_engine(damage):
    rules = Rules()
    vars(rules).update(damage)  # as a pickle could
    with pytest.raises(InvalidValueError):
        _engine.lineup([easy, easy], rules)


@pytest.mark.parametrize("bot", [easy, partial(easy)])
@pytest.mark.parametrize("damage", ["state.pile.draw()", "state.pile.add('AS')", "state.log *= 2"])
def test_a_damaged_game_never_reaches_the_bots(damage, bot):
    game = new_game(GoFish, CDeck, 1)
    game.play("four")
    exec(damage, {"state": state_of(game)})
    with pytest.raises(InvalidValueError, match="damaged"):
        playouts(game, 1, bot)


def test_any_bot_at_any_table_and_a_tie_is_shared():
    game = GoFish(1, players=5)
    wins = playouts(game, 30, seed=1)
    assert (len(wins), sum(wins)) == (5, pytest.approx(30))
    assert any(each % 1 for each in wins)
    assert sum(playouts(game, 3, lambda view, rng: view.legal_moves[0])) == pytest.approx(3)
    assert playouts(game, 0, hard) == (0,) * 5


def test_bad_arguments():
    with pytest.raises(TypeError):
        playouts(Joker(1), 1)
    for arguments in (-1,), (1, "wizard"), (1, "easy", -1):
        with pytest.raises(InvalidValueError):
            playouts(GoFish(1), *arguments)
    with pytest.raises(BotError, match="illegal move 'joker'"):
        playouts(GoFish(1), 1, lambda view, rng: "joker")


@posix_only("needs an interval timer")
def test_ctrl_c_stops_a_run_that_would_never_end():
    script = """
        import signal
        from pycards.arena import playouts, simulate
        from pycards.games import GoFish
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        for run in lambda: playouts(GoFish(1), 10**15), lambda: simulate("gofish", games=10**15):
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.03)
                run()
            except KeyboardInterrupt:
                print("stopped")
    """
    assert python_output(script) == "stopped\nstopped\n"


@pytest.mark.exhaustive
@posix_only("needs the sanitizers")
def test_the_engine_under_the_sanitizers_and_with_no_memory(tmp_path):
    allocator = ["-include", ROOT / "tests/c/allocator.h"]
    program = compile_c(ROOT / "tests/arena/test_engine.c", tmp_path, *SANITIZERS, *allocator)
    assert output_of([program]) == "checked 1500 lineups\n"
