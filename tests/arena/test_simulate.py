import functools
import random
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import allocated_blocks, exhaustive, sizes

from pycards import InvalidValueError
from pycards.arena import Result, play, playouts, simulate
from pycards.bots import easy, hard
from pycards.games import Asked, GoFish, Rules


@pytest.mark.parametrize(
    "options",
    [
        {"game": "gofish"},
        {"game": "gofish", "bots": ["easy", "easy", "normal", "hard"], "pairs": True},
        {"game": "gofish", "bots": ["normal", functools.partial(easy), "easy"]},
        {
            "game": "gofish",
            "bots": ["hard", "easy", "normal"],
            "paired": True,
            "rules": Rules(refill=1),
        },
        {"game": "gofish", "bots": ["hard", functools.partial(easy)], "paired": True},
        {"game": "joker", "players": 5, "old_maid": True},
    ],
)
@sizes(11, 131)
def test_one_seed_gives_one_result_however_it_is_run(options, size):
    expected = simulate(games=size, seed=5, **options)
    with ThreadPoolExecutor(3) as threads:
        for way in {"jobs": 2}, {"executor": threads}, {"backend": "python"}:
            assert simulate(games=size, seed=5, **options, **way) == expected
    assert simulate(games=size, seed=6, **options).mean_moves != expected.mean_moves


def test_a_bare_rank_gets_any_target():
    game = play([lambda view, rng: view.legal_moves[0], "hard", "hard"], 1)
    assert {ask.target for ask in game.history if type(ask) is Asked and ask.seat == 0} == {1, 2}


def test_in_joker_all_but_one_win():
    result = simulate("joker", players=4, games=50)
    assert (result.players[-1], sum(result.wins)) == ("seat 3", 150)


def test_seats_alternate_and_wins_are_counted_by_bot():
    openings = []

    def spy(view, rng):
        if not openings or view.history[:2] != openings[-1][1]:
            openings.append((view.seat, view.history[:2]))
        return view.legal_moves[0]

    result = simulate("gofish", [spy, "hard"], games=40, seed=1)
    assert [seat for seat, _ in openings] == [0, 1] * 20
    assert (result.players, sum(result.wins)) == (("spy", "hard"), 40)
    assert result.wins[0] < 15


def test_an_unseeded_run_reports_its_seed_and_its_progress():
    steps = []
    result = simulate("joker", games=50, progress=steps.append)
    assert simulate("joker", games=50, seed=result.seed) == result
    assert steps == sorted(set(steps))
    assert steps[-1] == 50


def test_the_engines_memory_is_flat_at_ten_times_the_games():
    def peak(games):
        tracemalloc.start()
        try:
            simulate("gofish", ["easy"] * 2, games=games, seed=1, backend="c")
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(20_000) < peak(2_000) + 9_000  # half a byte for each further game


def test_wilson_intervals():
    def intervals(wins, games):
        return Result(("a", "b"), games, (wins, games - wins), 0, 0, 1).intervals

    assert intervals(81, 263)[0] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert sum(intervals(0, 20), ()) == pytest.approx((0, 0.1611, 0.8389, 1), abs=1e-4)


@pytest.mark.parametrize(
    ("game", "bots"),
    [
        exhaustive("joker", None),
        exhaustive("gofish", [functools.partial(hard), "easy"]),
    ],
)
def test_memory_does_not_grow_with_the_games(game, bots):
    blocks = {}

    def count_blocks(done):
        blocks[done] = allocated_blocks()

    simulate(game, bots, games=640, seed=1)  # fills every cache that these games use
    simulate(game, bots, games=640, seed=1, progress=count_blocks)
    # Counting takes up to two blocks a call, and the least leak would take one a game.
    assert blocks[640] - blocks[320] < 200


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"game": "poker"}, InvalidValueError),
        ({"game": "joker", "bots": ["easy", "easy"]}, InvalidValueError),
        ({"bots": ["easy"]}, InvalidValueError),
        ({"bots": ["easy"] * 7}, InvalidValueError),
        ({"bots": ["easy"] * 3, "players": 4}, InvalidValueError),
        ({"old_maid": True}, InvalidValueError),
        ({"game": "joker", "pairs": True}, InvalidValueError),
        ({"game": "joker", "paired": True}, InvalidValueError),
        ({"paired": "no"}, TypeError),
        ({"move_timeout": "1"}, TypeError),
        ({"bots": ["easy", "wizard"]}, InvalidValueError),
        ({"bots": ["easy", "math:pi"]}, InvalidValueError),
        ({"bots": ["easy", "nowhere:bot"]}, InvalidValueError),
        ({"bots": ["easy", lambda view, rng: 2], "jobs": 2}, InvalidValueError),
        ({"games": 0}, InvalidValueError),
        ({"jobs": 0}, InvalidValueError),
        ({"seed": -1}, InvalidValueError),
        ({"move_timeout": 0}, InvalidValueError),
        ({"backend": "rust"}, InvalidValueError),
        ({"bots": "ab"}, TypeError),
        ({"bots": ["easy", 7]}, TypeError),
        ({"executor": 4}, TypeError),
    ],
)
def test_bad_arguments(options, error):
    with pytest.raises(error):
        simulate(**{"game": "gofish", **options})


def test_play_gives_the_game_that_simulate_does():
    def spy(view, rng):
        seen.append(view)
        return rng.choice(view.legal_moves)

    bots = [spy, "hard"]
    rules = Rules(hand_size=4)
    seen = []
    result = simulate("gofish", bots, games=2, seed=1, rules=rules)
    first = random.Random(1).getrandbits(64)
    in_the_run = seen
    seen = []
    games = [play(bots, first, rules=rules), play(bots[::-1], first + 1, rules=rules)]
    assert (seen, [game.over for game in games]) == (in_the_run, [True, True])
    assert sum(type(e) is Asked for game in games for e in game.history) == 2 * result.mean_moves


@pytest.mark.parametrize("make", [random.Random, np.random.default_rng, np.random.RandomState])
def test_any_generator_is_a_seed(make):
    def outcomes(seed):
        return [
            simulate("gofish", games=9, seed=make(seed)),
            playouts(GoFish(1), 99, seed=make(seed)),
            play(["easy"] * 2, make(seed)).history,
        ]

    assert outcomes(1) == outcomes(1)
    assert all(one != other for one, other in zip(outcomes(1), outcomes(2), strict=True))
