"""Go Fish for reinforcement learning, as a Gymnasium environment. It needs the extra ``rl``.

Make one with ``gymnasium.make("pycards.envs:GoFish-v0")``, whose arguments are ``GoFishEnv``'s, or
many with ``gymnasium.make_vec``. ``as_bot`` turns a trained policy into a bot.
"""

try:
    import gymnasium
except ModuleNotFoundError as _error:
    raise ModuleNotFoundError(
        f"pycards.envs needs {_error.name}, which comes with the extra 'rl': "
        'run `pip install ".[rl]"` in the pycards source folder',
        name=_error.name,
    ) from None

from ._encoding import Mask, Observation, Policy, as_bot, encode
from ._single import GoFishEnv
from ._vector import make_vector_env

__all__ = ["GoFishEnv", "Mask", "Observation", "Policy", "as_bot", "encode", "make_vector_env"]

# The environment checks its own calls. With no wrapper, `action_masks()` is in reach.
gymnasium.register(
    "GoFish-v0",
    entry_point="pycards.envs:GoFishEnv",
    vector_entry_point="pycards.envs:make_vector_env",
    order_enforce=False,
    disable_env_checker=True,
)
