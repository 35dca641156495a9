"""Views as observations, and actions as moves. envs.c has the same layout, fixed for v0."""

from collections.abc import Callable
from functools import partial, update_wrapper
from random import Random
from typing import Any, SupportsIndex

import numpy as np
from gymnasium.spaces import Box, Space
from numpy.typing import NDArray

from .._cards import Rank
from .._checks import in_range, wrong_type
from .._errors import InvalidValueError
from ..bots import Bot
from ..bots._internal import check_to_move, known_cards
from ..games import Rules, View
from ..games._internal import book_size, is_of_joker

Observation = NDArray[np.uint8]
Mask = NDArray[np.int8]
Policy = Callable[[Observation, Mask], SupportsIndex]

_RANKS = Rules().ranks


def encode(view: View[Rank]) -> tuple[Observation, Mask]:
    """The observation and the action mask that the environment gives for a view of Go Fish."""
    if not isinstance(view, View):
        raise wrong_type("view", "a View", view)
    if is_of_joker(view):
        raise InvalidValueError("only a view of Go Fish can be encoded, and this is of Joker")
    players, held, laid_down = len(view.hand_sizes), [0] * 15, [0] * 15
    for card in view.hand:
        held[card.rank] += 1
    for books in view.books:
        for rank in books:
            laid_down[rank] += book_size(view.rules)
    in_play = {rank for rank in view.ranks if laid_down[rank] < 4}

    values, known = [*held[2:], *laid_down[2:], view.pile_size], known_cards(view)
    for seat in *range(view.seat, players), *range(view.seat):
        exposed, suspects = known[seat]
        values += exposed[2:]
        values += [suspects[rank] if rank in in_play else 0 for rank in _RANKS]
        values += view.hand_sizes[seat], len(view.books[seat])

    mask = np.zeros(action_count(players), np.int8)
    for rank in view.legal_moves:
        for target in view.targets(rank):
            mask[13 * ((target - view.seat) % players - 1) + rank - 2] = 1
    return np.array(values, np.uint8), mask


def as_bot(policy: Policy) -> Bot:
    """A bot that plays the action that ``policy(observation, mask)`` returns."""
    if not callable(policy):
        raise wrong_type("policy", "a function", policy)
    bot = partial(_follow, policy)  # unlike a closure, this can go to a worker process
    return update_wrapper(bot, policy, ("__module__", "__name__"), ())


# Pickles name this function and its module: never rename or move it.
def _follow(policy: Policy, view: View[Rank], rng: Random) -> tuple[Rank, int]:
    check_to_move(view)
    players = len(view.hand_sizes)
    return move_for(checked_action(policy(*encode(view)), players), view.seat, players)


def action_count(players: int) -> int:
    return 13 * (players - 1)


def checked_action(action: Any, players: int) -> int:
    if isinstance(action, (bool, np.bool_)):
        raise wrong_type("an action", "an int", action)
    return in_range("an action", action, 0, action_count(players) - 1)


def move_for(action: int, seat: int, players: int) -> tuple[Rank, int]:
    return _RANKS[action % 13], (seat + 1 + action // 13) % players


def observation_space(players: int) -> Space[Any]:
    of_a_seat = [4] * 13 + [52] * 13 + [52, 26]
    return Box(0, np.array([4] * 26 + [52] + of_a_seat * players, np.uint8), dtype=np.uint8)
