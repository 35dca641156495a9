import copy
import pickle
import random
import sys
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from helpers import (
    ROOT,
    SANITIZERS,
    compile_c,
    output_of,
    posix_only,
    python_output,
    random_rules,
    sizes,
)
from stepping import IN_PYTHON, NAME, assert_same, blind, legal_actions, lowest

from pycards import InvalidValueError
from pycards.arena import BotError
from pycards.arena._internal import extension
from pycards.bots._internal import LEVELS
from pycards.envs import _engine, _single, as_bot
from pycards.games import GoFish, Rules

OPPONENTS = [*LEVELS, "self", [*LEVELS, "easy"]]


@pytest.fixture(params=[{}, {"opponent": blind}], ids=["c", "python"])
def make_vec(request):
    return partial(gymnasium.make_vec, NAME, **request.param)


def make_sync(num_envs, autoreset_mode=AutoresetMode.NEXT_STEP, **options):
    vector_kwargs = {"autoreset_mode": autoreset_mode}
    return gymnasium.make_vec(NAME, num_envs, "sync", vector_kwargs, **options)


def flattened(result):
    """A result in which Gymnasium's array of final observations can be compared."""
    *arrays, info = result
    if "final_obs" in info:
        assert info["final_obs"].dtype == object
        info = info | {"final_obs": list(info["final_obs"])}
    return *arrays, info


def assert_they_step_alike(ours, others, rng, steps):
    """Plays mostly legal actions, and returns the rewards that were seen."""
    rewards = set()
    for step in range(steps):
        masks = ours.action_masks()
        if step == steps * 2 // 3:
            masks[:] = 1
        actions = legal_actions(masks, rng)
        result = ours.step(actions)
        for other in others:
            assert_same(flattened(result), flattened(other.step(actions)))
        observations, reward, ended, truncated, _ = result
        assert observations in ours.observation_space
        rewards.update(reward)

        is_over = ended | truncated
        if ours.metadata["autoreset_mode"] is AutoresetMode.DISABLED and is_over.any():
            observations, _ = ours.reset(options={"reset_mask": is_over})
            for other in others:
                assert_same(observations, other.reset(options={"reset_mask": is_over})[0])
    return rewards


@sizes(1, 6)
@pytest.mark.parametrize("number", range(len(OPPONENTS)), ids=list(map(str, OPPONENTS)))
def test_c_agrees_with_python_step_for_step(number, size):
    opponent = OPPONENTS[number]
    choices = random.Random(number)
    rng = np.random.default_rng(1)
    rewards = set()
    for seed in range(number, number + size):
        players = 6 - seed % 5
        mode = list(AutoresetMode)[seed % 3]
        rules = random_rules(choices, players)
        if choices.random() < 0.3 or GoFish(seed, players=players, rules=rules).over:
            rules = None
        options = {"players": players, "rules": rules, "opponent": opponent}
        in_c = gymnasium.make_vec(NAME, 2, autoreset_mode=mode, **options)
        assert not isinstance(in_c, SyncVectorEnv)
        others = [make_sync(2, mode, **options), make_sync(2, mode, **options, **IN_PYTHON)]
        for other in others:
            assert_same(in_c.reset(seed=seed), other.reset(seed=seed))
        rewards |= assert_they_step_alike(in_c, others, rng, steps=60)
        result = in_c.reset()
        for other in others:
            assert_same(result, other.reset())
    assert rewards > {0}


@pytest.mark.parametrize("mode", ["NextStep", "SameStep", "Disabled"])
@pytest.mark.parametrize("opponent", ["self", "hard", ["easy", blind]], ids=["self", "hard", "own"])
def test_short_games_with_a_limit_on_their_steps_agree_with_sync(opponent, mode):
    rules = Rules(ranks="2 3 4", hand_size=2)
    options = {"players": 3, "rules": rules, "opponent": opponent, "autoreset_mode": mode}
    options["max_episode_steps"] = 8 if opponent == "self" else 3
    ours = gymnasium.make_vec(NAME, 3, **options)
    sync = make_sync(3, **options)
    assert ours.metadata["autoreset_mode"] is AutoresetMode(mode)
    assert_same(ours.reset(seed=1), sync.reset(seed=1))
    rewards = assert_they_step_alike(ours, [sync], np.random.default_rng(1), 30)
    assert max(rewards) > 0


@pytest.mark.parametrize("how", [{}, IN_PYTHON, {"vectorization_mode": "sync"}], ids=str)
def test_a_finished_games_mask_allows_one_action_so_that_a_softmax_works(how):
    envs = gymnasium.make_vec(NAME, 4, rules=Rules(ranks="2 3 4", hand_size=2), **how)
    _, info = envs.reset(seed=1)
    last_masks = []
    for _ in range(10):
        _, _, ended, _, info = envs.step(info["action_mask"].argmax(-1))
        assert_same(info["action_mask"], np.stack(envs.call("action_masks")))
        last_masks += info["action_mask"][ended].tolist()
    assert len(last_masks) > 3
    assert all(mask == [1] + [0] * 12 for mask in last_masks)


def test_with_no_autoreset_a_finished_game_stops_the_step_and_changes_none(make_vec):
    envs = make_vec(2, autoreset_mode="Disabled")
    masks = envs.reset(seed=1)[1]["action_mask"]
    observations, *_ = envs.step([masks[0].argmax(), masks[1].argmin()])
    with pytest.raises(ResetNeeded, match="game 1 is over"):
        envs.step(envs.action_masks().argmax(-1))
    assert_same(envs.reset(options={"reset_mask": [False, False]})[0], observations)


def test_a_reset_of_some_games_leaves_the_others_their_masks(make_vec):
    ours = make_vec(3)
    sync = make_sync(3, **make_vec.keywords)
    assert_same(ours.reset(seed=[5, 2**70, 5]), sync.reset(seed=[5, 2**70, 5]))
    illegal = ours.action_masks().argmin(-1)
    assert_same(ours.step(illegal), sync.step(illegal))

    options = {"reset_mask": np.array([True, True, False])}
    observations, info = ours.reset(seed=[None, 7, 8], options=options)
    assert_same(observations, sync.reset(seed=[None, 7, 8], options=options)[0])
    assert_same(info["action_mask"], np.stack(sync.call("action_masks")))
    assert info["_action_mask"].all()
    assert_same(ours.step(illegal), sync.step(illegal))


def test_numpys_integers_are_seeds(make_vec):
    envs = make_vec(2)
    expected = envs.reset(seed=3)
    assert_same(envs.reset(seed=np.int64(3)), expected)
    assert_same(envs.reset(seed=np.array([3, 4])), expected)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"seed": [1]}, InvalidValueError),
        ({"seed": [1, -1]}, gymnasium.error.Error),
        ({"seed": 1.5}, TypeError),
        ({"options": {"reset_mask": [1, 0]}}, InvalidValueError),
        ({"options": {"reset_mask": [True]}}, InvalidValueError),
    ],
)
def test_a_bad_reset_changes_no_game(make_vec, arguments, error):
    envs = make_vec(2)
    twin = make_vec(2)
    assert_same(envs.reset(seed=5), twin.reset(seed=5))
    with pytest.raises(error, match=r"seed|reset_mask"):
        envs.reset(**arguments)
    assert_same(envs.action_masks(), twin.action_masks())
    assert_same(envs.reset(), twin.reset())


def test_call_and_get_attr_give_what_sync_does(make_vec):
    ours = make_vec(2, players=3)
    sync = make_sync(2, players=3, **make_vec.keywords)
    assert_same(ours.reset(seed=1), sync.reset(seed=1))
    assert_same(ours.call("action_masks"), sync.call("action_masks"))
    assert ours.render() == sync.render()
    for name in "players", "rules", "render_mode", "action_space", "np_random_seed":
        assert ours.get_attr(name) == sync.get_attr(name)
    assert ours.np_random_seed == sync.np_random_seed == (1, 2)
    assert ours.get_attr("spec")[1].id == "GoFish-v0"
    with pytest.raises(AttributeError, match="no_such_thing"):
        ours.get_attr("no_such_thing")


def test_the_rows_of_actions_are_as_long_as_c_takes_them_to_be():
    assert extension()[1].MOST_STEPS == _engine.MOST_STEPS


def test_games_in_c_cannot_be_stepped_one_by_one():
    with pytest.raises(InvalidValueError, match="vectorization_mode='sync'"):
        gymnasium.make_vec(NAME, 2).call("reset")


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))]
)
@pytest.mark.parametrize("opponent", ["self", ["easy", "hard"], blind])
def test_a_copy_or_a_pickle_goes_on_as_the_original_does(opponent, duplicate):
    options = {"rules": Rules(ranks="2 3 4 5", hand_size=4), "max_episode_steps": 6}
    envs = duplicate(gymnasium.make_vec(NAME, 3, opponent=opponent, **options))
    envs.reset(seed=1)
    rng = np.random.default_rng(1)
    for _ in range(4):
        assert_they_step_alike(envs, [duplicate(envs)], rng, 5)


def test_games_that_were_stored_in_c_go_on_where_there_is_no_c(tmp_path):
    script = f"""
        import pickle, pathlib
        file = pathlib.Path({str(tmp_path / "games")!r})
        results = []
        for envs, steps in pickle.loads(file.read_bytes()):
            seen = [envs.step(actions) for actions in steps], envs.reset()
            results.append((seen, envs))
        file.write_bytes(pickle.dumps(results))
    """
    rng = np.random.default_rng(1)
    stored = []
    expected = []
    for opponent, mode in ("self", "NextStep"), (["easy", "hard"], "SameStep"):
        options = {"players": 3, "rules": Rules(ranks="2 3 4", hand_size=2), "opponent": opponent}
        envs = gymnasium.make_vec(NAME, 4, autoreset_mode=mode, max_episode_steps=9, **options)
        envs.reset(seed=1)
        assert_they_step_alike(envs, [], rng, 5)
        steps = []
        stored.append((copy.deepcopy(envs), steps))
        results = []
        for _ in range(20):
            steps.append(legal_actions(envs.action_masks(), rng))
            results.append(flattened(envs.step(steps[-1])))
        expected.append((results, envs.reset(), envs))
    (tmp_path / "games").write_bytes(pickle.dumps(stored))
    python_output(script, PYCARDS_BACKEND="python")

    loaded = pickle.loads((tmp_path / "games").read_bytes())
    for ((steps, reset), back_in_c), (results, last, envs) in zip(loaded, expected, strict=True):
        assert_same((list(map(flattened, steps)), reset), (results, last))
        assert_they_step_alike(envs, [back_in_c], rng, 5)


def test_without_a_seed_games_differ(make_vec):
    first, second = (make_vec(8).reset()[0] for _ in range(2))
    assert len({row.tobytes() for row in (*first, *second)}) > 14


def test_any_bot_can_be_the_opponent():
    envs = gymnasium.make_vec(NAME, 2, players=3, opponent=as_bot(lowest), render_mode="ansi")
    envs.reset(seed=1)
    while not envs.step(envs.action_masks().argmax(-1))[2][0]:
        assert "(learner): " in envs.render()[0]
    with pytest.raises(BotError, match=r"raised ZeroDivisionError.* in an environment"):
        gymnasium.make_vec(NAME, 9, opponent=lambda view, rng: 1 / 0).reset(seed=1)


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([0, 1], InvalidValueError, r"shape \(3,\), not \(2,\)"),
        (np.zeros((3, 1), int), InvalidValueError, "shape"),
        (0, InvalidValueError, "shape"),
        ([0.0, 1.0, 2.0], TypeError, "integers, not float64"),
        ([True] * 3, TypeError, "integers"),
        (None, TypeError, "integers"),
        ([0, 1, 13], InvalidValueError, "0 to 12, but game 2 was given 13"),
        ([0, -1, 0], InvalidValueError, "game 1 was given -1"),
        (np.array([0, 0, 256], np.uint64), InvalidValueError, "given 256"),
    ],
)
def test_bad_actions_change_no_game(make_vec, actions, error, message):
    envs = make_vec(3)
    twin = make_vec(3)
    assert_same(envs.reset(seed=1), twin.reset(seed=1))
    with pytest.raises(error, match=message):
        envs.step(actions)
    good = envs.action_masks().argmax(-1).astype(np.uint8)
    assert_same(envs.step(good), twin.step(good))


def test_the_first_call_must_reset_every_game(make_vec):
    envs = make_vec(2)
    with pytest.raises(ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(ResetNeeded):
        envs.action_masks()
    with pytest.raises(ResetNeeded):
        envs.reset(options={"reset_mask": [True, False]})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"num_envs": 0}, "from 1 to 65,536"),
        ({"num_envs": 65_537}, "from 1 to 65,536"),
        ({"players": 7}, "from 2 to 6"),
        ({"rules": Rules(old_maid=True)}, "a rule of Joker"),
        ({"rules": Rules(hand_size=13), "players": 5}, "need 65 cards"),
        ({"rules": Rules(hand_size=13, end_when_empty=True), "players": 4}, "before the learner"),
        ({"rules": {"refill": 0}}, "refill must be from 1"),
        ({"opponent": "nobody"}, "not a bot"),
        ({"opponent": ["easy", "nobody"]}, "not a bot"),
        ({"opponent": []}, "is empty"),
        ({"opponent": ["easy", "self"]}, "'self' cannot be in a list"),
        ({"max_episode_steps": 0}, "1 or more"),
        ({"autoreset_mode": "same"}, "'NextStep', 'SameStep', 'Disabled'"),
        ({"render_mode": "human"}, "'ansi' or None"),
    ],
)
def test_arguments_that_cannot_be_name_the_cause(make_vec, options, message, monkeypatch):
    monkeypatch.setattr(_single, "MOST_DEALS", 10)
    with pytest.raises(InvalidValueError, match=message):
        make_vec(**options).reset(seed=1)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
@pytest.mark.parametrize("route", [{}, IN_PYTHON], ids=["c", "python"])
def test_returned_arrays_are_the_callers_own(route, mode):
    def arrays_in(value):
        if isinstance(value, dict):
            value = list(value.values())
        if isinstance(value, np.ndarray) and value.dtype != object:
            yield value
        elif value is not None:
            for each in value:
                yield from arrays_in(each)

    options = {"opponent": "self", "rules": Rules(ranks="2 3", hand_size=2), **route}
    envs = gymnasium.make_vec(NAME, 2, autoreset_mode=mode, **options)
    twin = gymnasium.make_vec(NAME, 2, autoreset_mode=mode, **options)
    result = envs.reset(seed=1)
    twin.reset(seed=1)
    kept = []
    for _ in range(12):
        for array in arrays_in((result, envs.action_masks())):
            array[...] = 1
            kept.append(array)
        assert_same(envs.action_masks(), twin.action_masks())
        actions = twin.action_masks().argmax(-1)
        result = envs.step(actions)
        assert_same(flattened(result), flattened(twin.step(actions)))
    assert all((array == 1).all() for array in kept)


@pytest.mark.exhaustive
@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_running_out_of_memory_is_a_memory_error_and_the_engine_needs_none():
    script = """
        import resource, gymnasium, pycards.envs
        from pycards.arena import simulate
        gymnasium.make_vec("GoFish-v0", 1), simulate("gofish", games=1)
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 100 * 2**20, resource.RLIM_INFINITY))
        try:
            gymnasium.make_vec("GoFish-v0", 65_536)
        except MemoryError as error:
            print(error, simulate("gofish", ["hard"] * 6, games=100).games)
    """
    assert python_output(script, PYCARDS_BACKEND="c") == "no memory for 65,536 games 100\n"


@pytest.mark.exhaustive
@posix_only("needs the sanitizers")
def test_the_c_code_under_the_sanitizers(tmp_path):
    program = compile_c(ROOT / "tests/envs/test_envs.c", tmp_path, *SANITIZERS)
    assert output_of([program]) == "checked 600 setups\n"
