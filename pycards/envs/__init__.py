"""Go Fish for reinforcement learning: ``gymnasium.make("pycards.envs:GoFish-v0")``."""

try:
    import gymnasium
except ModuleNotFoundError as _error:
    raise ModuleNotFoundError(
        f"pycards.envs needs {_error.name}, which comes with the extra 'rl': "
        'run `pip install ".[rl]"` in the pycards source folder',
        name=_error.name,
    ) from None

from ._encoding import as_bot, encode

__all__ = ["as_bot", "encode"]

# The environment checks its own calls. With no wrapper, `action_masks()` is in reach.
gymnasium.register(
    "GoFish-v0",
    entry_point="pycards.envs._single:GoFishEnv",
    vector_entry_point="pycards.envs._vector:make_vector_env",
    order_enforce=False,
    disable_env_checker=True,
)
