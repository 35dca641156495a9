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
from ..bots import Bot, known_cards
from ..bots._internal import check_to_move
from ..games import Rules, View
from ..games._internal import book_size

Observation = NDArray[np.uint8]
"""What a seat knows, as 27 + 28 * seats numbers. ``encode`` gives the layout."""

Mask = NDArray[np.int8]
"""For each action, 1 if it is legal and else 0. An environment's is never all zeros: once its
game is over, it allows action 0, so that a policy can still be run on it."""

Policy = Callable[[Observation, Mask], SupportsIndex]
"""A function that chooses an action from an observation and its mask."""

_RANKS = Rules().ranks  # "by rank" means a value for each of these
_BY_RANK = slice(Rank.TWO, Rank.ACE + 1)  # their places in a list that is indexed by rank

# The highest value at each place of an observation
_HIGHEST_SHARED = [
    *[4] * len(_RANKS),  # in the learner's hand
    *[4] * len(_RANKS),  # laid down
    52,  # the pile
]
_HIGHEST_OF_A_SEAT = [
    *[4] * len(_RANKS),  # held
    *[52] * len(_RANKS),  # possible
    52,  # the hand's size
    26,  # books, when a book is a pair
]


def encode(view: View[Rank]) -> tuple[Observation, Mask]:
    """The observation and the action mask that the environment gives for a view of Go Fish.

    The observation has 13 values, from twos to aces, for the cards in the seat's hand, and 13 for
    those laid down, and then the size of the pile. Each seat follows, starting from this one, with
    13 values for the cards that it is known to hold, 13 for how many others could have each rank,
    the size of its hand and its number of books. Unlike the environment's, this mask is all zeros
    when the seat has no move.

    >>> from pycards.envs import encode
    >>> from pycards.games import GoFish
    >>> observation, mask = encode(GoFish(seed=1).view(0))
    >>> observation[:13].tolist()
    [1, 0, 3, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0]
    >>> mask.nonzero()[0].tolist()
    [0, 2, 4, 5, 9]
    """
    if not isinstance(view, View):
        raise wrong_type("view", "a View", view)
    if view.game == "joker":
        raise InvalidValueError("only a view of Go Fish can be encoded, and this is of Joker")
    return _observation(view), _mask(view)


def _observation(view: View[Rank]) -> Observation:
    in_hand = [0] * (Rank.ACE + 1)
    for card in view.hand:
        in_hand[card.rank] += 1
    laid_down = [0] * (Rank.ACE + 1)
    for books in view.books:
        for rank in books:
            laid_down[rank] += book_size(view.rules)

    values = [*in_hand[_BY_RANK], *laid_down[_BY_RANK], view.pile_size]
    known = known_cards(view)
    players = len(view.hand_sizes)
    for distance in range(players):
        seat = (view.seat + distance) % players
        values += known[seat].held[_BY_RANK]
        values += known[seat].possible[_BY_RANK]
        values += [view.hand_sizes[seat], len(view.books[seat])]
    return np.array(values, np.uint8)


def _mask(view: View[Rank]) -> Mask:
    players = len(view.hand_sizes)
    mask = np.zeros(action_count(players), np.int8)
    for rank in view.legal_moves:
        for target in view.targets(rank):
            seats_between = (target - view.seat - 1) % players
            mask[seats_between * len(_RANKS) + _RANKS.index(rank)] = 1
    return mask


def move_for(action: int, seat: int, players: int) -> tuple[Rank, int]:
    seats_between, place = divmod(action, len(_RANKS))
    return _RANKS[place], (seat + 1 + seats_between) % players


def action_count(players: int) -> int:
    return len(_RANKS) * (players - 1)


def checked_action(action: Any, players: int) -> int:
    if isinstance(action, (bool, np.bool_)):
        raise wrong_type("an action", "an int", action)
    return in_range("an action", action, 0, action_count(players) - 1)


def observation_size(players: int) -> int:
    return len(_HIGHEST_SHARED) + len(_HIGHEST_OF_A_SEAT) * players


def observation_space(players: int) -> Space[Any]:
    highest = np.array(_HIGHEST_SHARED + _HIGHEST_OF_A_SEAT * players, np.uint8)
    return Box(0, highest, dtype=np.uint8)


def as_bot(policy: Policy) -> Bot:
    """A bot that plays the action that ``policy(observation, mask)`` returns.

    The bot can play in the arena, at the terminal, or as an environment's opponent.

    >>> from pycards.arena import simulate
    >>> from pycards.envs import as_bot
    >>> def lowest(observation, mask):
    ...     return mask.argmax()
    >>> simulate("gofish", [as_bot(lowest), "easy"], games=10, seed=1).players
    ('lowest', 'easy')
    """
    if not callable(policy):
        raise wrong_type("policy", "a function", policy)
    bot = partial(_follow, policy)  # unlike a closure, this can go to a worker process
    # The arena names the bot after the policy, which this also keeps as `__wrapped__`.
    return update_wrapper(bot, policy, assigned=("__module__", "__name__"), updated=())


def _follow(policy: Policy, view: View[Rank], rng: Random) -> tuple[Rank, int]:
    check_to_move(view)
    players = len(view.hand_sizes)
    observation, mask = encode(view)
    action = checked_action(policy(observation, mask), players)
    return move_for(action, view.seat, players)
