"""The manual's adapter for Stable-Baselines3, with the real library."""

import re

import pytest
from helpers import ROOT

pytestmark = pytest.mark.sb3


@pytest.fixture
def vector_class():
    page = (ROOT / "docs/training.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"# adapter\.py\n(.*?)```", page, re.DOTALL)[1], names)
    return names["GoFishVecEnv"]


def test_a_model_is_evaluated_on_games_that_were_never_reset(vector_class):
    from sb3_contrib import MaskablePPO
    from sb3_contrib.common.maskable.callbacks import MaskableEvalCallback
    from sb3_contrib.common.maskable.evaluation import evaluate_policy
    from stable_baselines3.common.vec_env import VecMonitor

    def fresh():
        return VecMonitor(vector_class(4))

    callback = MaskableEvalCallback(fresh(), eval_freq=16, n_eval_episodes=8, verbose=0)
    model = MaskablePPO("MlpPolicy", fresh(), n_steps=16, n_epochs=1, seed=1)
    model.learn(64, callback)
    rewards, _ = evaluate_policy(model, fresh(), n_eval_episodes=8, return_episode_rewards=True)
    assert 0 <= callback.last_mean_reward <= 1
    assert set(rewards) <= {0, 1}  # so none was forfeited


def test_an_attribute_is_read_without_being_called(vector_class):
    envs = vector_class(2, players=3)
    assert (envs.has_attr("action_masks"), envs.has_attr("no_such_thing")) == (True, False)
    assert envs.get_attr("players") == [3, 3]
