"""What the tests of the environments share."""

from gymnasium.utils.env_checker import data_equivalence

NAME = "pycards.envs:GoFish-v0"

# With this, a built-in opponent or self-play runs on GoFish and the Python bots: the reference.
IN_PYTHON = {"render_mode": "ansi"}


def legal_actions(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(-1)


def lowest(observation, mask):
    return mask.argmax()


def blind(view, rng):
    return rng.choice(view.legal_moves)


def assert_same(one, other):
    assert data_equivalence(one, other, exact=True), (one, other)
