import copy
import pickle
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from helpers import assert_uniform, python_output
from stepping import IN_PYTHON, NAME, assert_same, blind, legal_actions

from pycards import InvalidValueError
from pycards.envs import encode
from pycards.games import GoFish, Rules

each_route = pytest.mark.parametrize("route", [{}, IN_PYTHON], ids=["c", "python"])
QUICK = Rules(ranks="2 3 4", hand_size=2)


def steps_of(env, count):
    """All that some steps of legal play return, through as many games as it takes."""
    rng = np.random.default_rng(1)
    results = []
    for _ in range(count):
        observation, reward, ended, _, info = env.step(legal_actions(env.action_masks(), rng))
        results.append((observation, reward, ended, info))
        if ended:
            results.append(env.reset())
    return results


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"players": 5, "rules": Rules(pairs=True, refill=1), **IN_PYTHON},
        {"players": 3, "opponent": "self"},
        {"opponent": ["easy", blind]},
    ],
)
def test_gymnasiums_own_checks(options):
    check_env(gymnasium.make(NAME, **options))


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (13, InvalidValueError),
        (-1, InvalidValueError),
        *((each, TypeError) for each in (1.0, True, "1", [1])),
    ],
)
def test_a_bad_action_leaves_the_one_game_as_it_was(action, error):
    env = gymnasium.make(NAME)
    good = env.reset(seed=1)[1]["action_mask"].argmax()
    twin = copy.deepcopy(env)
    with pytest.raises(error, match="an action must be"):
        env.step(action)
    assert_same(env.step(good), twin.step(good))


@each_route
def test_an_action_outside_the_mask_ends_the_game_with_minus_one(route):
    env = gymnasium.make(NAME, **route)
    observation, info = env.reset(seed=1)
    assert_same(env.step(info["action_mask"].argmin()), (observation, -1.0, True, False, info))
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_a_step_needs_a_reset_first():
    env = gymnasium.make(NAME, render_mode="ansi")
    for call in lambda: env.step(0), env.action_masks, env.render:
        with pytest.raises(ResetNeeded):
            call()


def test_the_learners_seat_is_drawn_anew():
    env = gymnasium.make(NAME, players=3, rules=QUICK, render_mode="ansi")
    env.reset(seed=1)
    seats = Counter()
    for _ in range(120):
        env.reset()
        seats[env.render().partition(" (learner)")[0][-1]] += 1
    assert_uniform(seats, 3)


def test_the_reward_comes_at_the_end_and_a_tie_is_shared():
    env = gymnasium.make(NAME, players=3, rules=QUICK)
    env.reset(seed=1)
    steps = [result for result in steps_of(env, 400) if len(result) == 4]
    assert {reward for _, reward, ended, _ in steps if not ended} == {0}
    assert {reward for _, reward, ended, _ in steps if ended} == {0, 1 / 3, 1}


@each_route
def test_in_self_play_the_caller_plays_every_seat_of_a_true_game(route):
    env = gymnasium.make(NAME, players=3, opponent="self", **route)
    observation, info = env.reset(seed=1)
    game = GoFish(int(np.random.default_rng(1).integers(2**64, dtype=np.uint64)), players=3)
    while not game.over:
        mover = game.player
        assert (info["seat"], info["rewards"].tolist()) == (mover, [0, 0, 0])
        assert_same((observation, info["action_mask"]), encode(game.view(mover)))
        action = info["action_mask"].argmax()
        game.play(2 + action % 13, (mover + 1 + action // 13) % 3)
        observation, reward, ended, _, info = env.step(action)
        assert (ended, reward) == (game.over, info["rewards"][mover])
    assert info["seat"] == mover
    assert np.flatnonzero(info["rewards"]).tolist() == list(game.winners)
    assert info["rewards"].sum() == 1


def test_in_self_play_a_forfeit_costs_only_the_seat_that_moved():
    env = gymnasium.make(NAME, players=3, opponent="self")
    _, info = env.reset(seed=1)
    while info["seat"] != 1:
        info = env.step(info["action_mask"].argmax())[-1]
    _, reward, ended, _, info = env.step(info["action_mask"].argmin())
    assert (reward, ended, info["rewards"].tolist()) == (-1, True, [0, -1, 0])


def test_one_of_a_list_of_opponents_is_drawn_evenly_and_plays_the_whole_game():
    def first_game(env, seed):
        observations = [env.reset(seed=seed)[0].tobytes()]
        ended = False
        while not ended:
            observation, _, ended, _, _ = env.step(env.action_masks().argmax())
            observations.append(observation.tobytes())
        return observations

    opponents = ["easy", "hard", blind]
    rules = Rules(ranks="2 3 4 5 6 7", hand_size=4)
    mixed = gymnasium.make(NAME, opponent=opponents, rules=rules)
    alone = [gymnasium.make(NAME, opponent=each, rules=rules) for each in opponents]
    drawn = Counter()
    for seed in range(45):
        games = [first_game(env, seed) for env in alone]
        drawn[games.index(first_game(mixed, seed))] += 1
    assert_uniform(drawn, 3)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(
    "options", [{}, IN_PYTHON, {"opponent": "self"}, {"opponent": ["easy", blind]}]
)
def test_a_copy_or_a_pickle_goes_on_as_the_original_does(options, duplicate):
    env = duplicate(gymnasium.make(NAME, players=3, rules=QUICK, **options))
    env.reset(seed=1)
    for _ in range(3):
        steps_of(env, 2)
        twin = duplicate(env)
        assert_same(steps_of(twin, 6), steps_of(env, 6))


def test_pickles_go_on_in_a_process_without_c(tmp_path):
    (tmp_path / "bot.py").write_text("def bot(view, rng): return rng.choice(view.legal_moves)")
    envs = []
    for opponent in "easy", f"{tmp_path / 'bot.py'}:bot":
        env = gymnasium.make(NAME, players=3, opponent=opponent)
        env.reset(seed=1)
        steps_of(env, 3)
        envs.append(env)
    (tmp_path / "singles").write_bytes(pickle.dumps(envs))
    script = f"""
        import pathlib, pickle
        folder = pathlib.Path({str(tmp_path)!r})
        for env in pickle.loads((folder / "singles").read_bytes()):
            print(env.step(env.action_masks().argmax())[0].tolist(), env.reset()[0].tolist())
    """
    lines = python_output(script, PYCARDS_BACKEND="python").splitlines()
    for env, line in zip(envs, lines, strict=True):
        observation = env.step(env.action_masks().argmax())[0]
        assert line == f"{observation.tolist()} {env.reset()[0].tolist()}"


def test_a_spec_with_house_rules_survives_json():
    rules = Rules(pairs=True, ranks="2 3 4 5 6", hand_size=3)
    env = gymnasium.make(NAME, rules=rules, opponent=["easy", "hard"])
    spec = EnvSpec.from_json(env.spec.to_json())
    assert gymnasium.make(spec).rules == rules
    assert gymnasium.make_vec(spec, 2).get_attr("rules") == (rules, rules)


def test_a_numpy_seed_is_a_seed():
    env = gymnasium.make(NAME)
    assert_same(env.reset(seed=np.int64(3)), env.reset(seed=3))


def test_an_unknown_render_mode_is_also_the_type_error_that_stable_baselines_expects():
    with pytest.warns(UserWarning, match="rgb_array"), pytest.raises(TypeError) as caught:
        gymnasium.make(NAME, render_mode="rgb_array")
    assert isinstance(caught.value, InvalidValueError)


def test_rendering_can_be_turned_on_in_the_middle_of_a_game():
    early = gymnasium.make(NAME, render_mode="ansi")
    late = gymnasium.make(NAME)
    for env in early, late:
        env.reset(seed=1)
        steps_of(env, 5)
    late.render_mode = "ansi"
    assert late.render() == early.render()


def test_only_this_package_needs_the_extra():
    script = """
        import sys
        sys.modules["gymnasium"] = sys.modules["numpy"] = None
        import pycards.arena, pycards._cli.commands
        try:
            import pycards.envs
        except ImportError as error:
            print(error)
    """
    assert "needs gymnasium, which comes with the extra 'rl'" in python_output(script)
