"""A student trains with Stable-Baselines3, saves the result, loads it and plays it."""

import pytest

from pycards.arena import simulate
from pycards.envs import as_bot

NAME = "pycards.envs:GoFish-v0"
SMALL = {"n_steps": 64, "n_epochs": 2, "seed": 1}

pytestmark = [
    pytest.mark.sb3,
    # Gymnasium says this when Stable-Baselines3 offers a render mode that an environment lacks.
    pytest.mark.filterwarnings("ignore:.*render_mode='rgb_array'"),
]


def test_ppo_trains_on_the_librarys_own_vector(tmp_path):
    from stable_baselines3 import PPO
    from stable_baselines3.common.env_util import make_vec_env

    envs = make_vec_env(NAME, 2, env_kwargs={"players": 3})
    model = PPO("MlpPolicy", envs, **SMALL).learn(256)
    model.save(tmp_path / "model")
    loaded = PPO.load(tmp_path / "model", envs)

    observations = envs.reset()
    actions, _ = loaded.predict(observations, deterministic=True)
    assert actions.tolist() == model.predict(observations, deterministic=True)[0].tolist()
    assert envs.step(actions)[0].shape == (2, 111)
    # It knows nothing of the mask, so its games end in a forfeit.
    assert {game["r"] for game in model.ep_info_buffer} == {-1}


def test_maskable_ppo_trains_by_name_and_its_policy_plays_in_the_arena(tmp_path):
    from sb3_contrib import MaskablePPO

    model = MaskablePPO("MlpPolicy", NAME, **SMALL).learn(384)
    assert {game["r"] for game in model.ep_info_buffer} == {0, 1}
    model.save(tmp_path / "model")
    loaded = MaskablePPO.load(tmp_path / "model")

    def student(observation, mask):
        action, _ = loaded.predict(observation, action_masks=mask)
        return action

    result = simulate("gofish", [as_bot(student), "easy"], games=10, seed=1)
    assert result.players == ("student", "easy")
    assert sum(result.wins) == 10
