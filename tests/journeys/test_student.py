"""A student trains with Stable-Baselines3, saves the result, loads it and plays it."""

import re
import shlex
import sys

import pytest
from helpers import INSTALLED_COMMAND, ROOT, output_of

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


def test_the_manuals_recipe_learns_on_the_c_vector_and_its_bot_plays(tmp_path):
    page = (ROOT / "docs/training.md").read_text(encoding="utf-8")
    for code, name in re.findall(r"^```python\n(# (\S+)\n.*?)^```", page, re.MULTILINE | re.DOTALL):
        (tmp_path / name).write_text(code, encoding="utf-8")
    simulate_arguments = re.search(r"^python ppo.py \d+\npycards (.*)", page, re.MULTILINE)[1]

    log = output_of([sys.executable, "ppo.py", "400000"], cwd=tmp_path, timeout=600)
    percent_won = float(re.search(r"It won ([\d.]+)%", log)[1])
    assert percent_won > 40  # random play wins 36%

    report = output_of([INSTALLED_COMMAND, *shlex.split(simulate_arguments)], cwd=tmp_path)
    assert "ppo_bot.py:bot" in report
    assert "Games: 100." in report
