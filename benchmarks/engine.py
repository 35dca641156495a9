"""Times the Go Fish engine and the environments beside OpenSpiel, for figures.py."""

import random
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

import gymnasium
import numpy as np
import pyspiel

from pycards import Rank
from pycards._cli.bench.timing import measure, step_timer
from pycards.arena import simulate
from pycards.bots import Bot
from pycards.bots._internal import LEVELS
from pycards.games import View

SEATS = 2, 4, 6
SECONDS = 5  # for each comparison at each number of seats
NUM_ENVS = 1_024
ENV_ID = "pycards.envs:GoFish-v0"

Work = Callable[[], int]  # makes some moves, and says how many


# Whole games


def users_bot(view: View[Rank], rng: random.Random) -> Rank:
    return rng.choice(view.legal_moves)


def arena_games(bots: Sequence[Bot | str], games: int) -> Work:
    """With the usual time limit."""
    return lambda: round(games * simulate("gofish", bots, games=games, backend="c").mean_moves)


class TensorBot(pyspiel.Bot):
    """As ours does, it gets all that it may know, and then plays at random."""

    def restart_at(self, state: pyspiel.State) -> None:
        pass

    def step(self, state: pyspiel.State) -> int:
        state.observation_tensor()
        return random.choice(state.legal_actions())


def open_spiel_games(players: int, *given: pyspiel.Bot) -> Work:
    """Games in its own loop, between its own random bots in C++ and any that are given."""
    games = 100
    game = pyspiel.load_game("go_fish", {"players": players})
    other_seats = range(len(given), players)
    bots = [*given, *(pyspiel.make_uniform_random_bot(seat, seat) for seat in other_seats)]

    def play(seed: int) -> pyspiel.State:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        return state

    # Counted beforehand, as reading a history would slow it. Chance's moves are not asks.
    histories = (play(seed).full_history() for seed in range(5 * games))
    asks_a_game = fmean(sum(move.player >= 0 for move in history) for history in histories)

    def work() -> int:
        for seed in range(games):
            play(seed)
        return round(games * asks_a_game)

    return work


def built_in_bots(players: int) -> dict[str, Work]:
    ours = {f"All `{level}`": arena_games([level] * players, 3_000) for level in LEVELS}
    return {**ours, "OpenSpiel, all random in C++": open_spiel_games(players)}


def one_python_bot(players: int) -> dict[str, Work]:
    return {
        "One Python bot": arena_games([users_bot] + ["easy"] * (players - 1), 2_000),
        "OpenSpiel, one Python bot": open_spiel_games(players, TensorBot()),
    }


# Environments


def open_spiel_steps(players: int) -> Work:
    """Its raw loop: a tensor, a mask and an action for each move of any seat."""
    game = pyspiel.load_game("go_fish", {"players": players})

    def work() -> int:
        steps = 0
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                cards, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(random.choices(cards, chances)[0])
            else:
                state.observation_tensor()
                state.legal_actions_mask()
                state.apply_action(random.choice(state.legal_actions()))
                steps += 1
        return steps

    return work


def single_steps(players: int) -> Work:
    """Counts the learner's moves alone, not those of its opponents."""
    env = gymnasium.make(ENV_ID, players=players)
    env.reset(seed=1)

    def work() -> int:
        steps = 0
        has_ended = False
        _, info = env.reset()
        while not has_ended:
            legal_actions = info["action_mask"].nonzero()[0].tolist()
            _, _, has_ended, _, info = env.step(random.choice(legal_actions))
            steps += 1
        return steps

    return work


def vector_steps(players: int, opponent: str) -> Work:
    """Counts the caller's moves alone: not the opponents', nor the steps that start a game."""
    envs = gymnasium.make_vec(ENV_ID, NUM_ENVS, players=players, opponent=opponent)
    rng = np.random.default_rng(1)
    _, info = envs.reset(seed=1)

    def work() -> int:
        nonlocal info
        masks = info["action_mask"]
        actions = ((1 + rng.random(masks.shape, np.float32)) * masks).argmax(axis=1)
        _, _, ended, _, info = envs.step(actions)
        return NUM_ENVS - np.count_nonzero(ended)

    return work


def environments(players: int) -> dict[str, Work]:
    works = {
        "One environment": single_steps(players),
        f"{NUM_ENVS:,} environments": vector_steps(players, "normal"),
        f"{NUM_ENVS:,}, in self-play": vector_steps(players, "self"),
        "OpenSpiel, stepped from Python": open_spiel_steps(players),
    }
    return {name: ten_times(work) for name, work in works.items()}


def ten_times(work: Work) -> Work:
    """So that a batch has its share of short games, long ones and fresh deals."""
    return lambda: sum(work() for _ in range(10))


# The table

HEADINGS = ["Moves a second", *(f"{seats} seats" for seats in SEATS)]


def rows() -> Iterator[list[str]]:
    """Each group ends with OpenSpiel doing the same kind of work."""
    for works_for in built_in_bots, one_python_bot, environments:
        by_seats = [moves_a_second(works_for(seats)) for seats in SEATS]
        for name in by_seats[0]:
            yield [name, *(roughly(rates[name]) for rates in by_seats)]


def moves_a_second(works: dict[str, Work]) -> dict[str, float]:
    timers = {name: step_timer(work) for name, work in works.items()}
    return {name: 1e9 / figure.nanoseconds for name, figure in measure(timers, SECONDS).items()}


def roughly(number: float) -> str:
    """To one digit, or two if the first is 1, as these move by a third between machines."""
    digits = 2 if f"{number:e}".startswith("1") else 1
    return f"{float(f'{number:.{digits}g}'):,.10g}"
