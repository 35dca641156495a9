"""Times the Go Fish engine and the environments against OpenSpiel, and prints Markdown tables."""

import random
import resource
import time
from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean, median

import gymnasium
import numpy as np
import pyspiel

from pycards import Rank
from pycards.arena import simulate
from pycards.bots import Bot
from pycards.bots._internal import LEVELS
from pycards.games import View

ROUNDS = 9
SECONDS_A_ROUND = 0.15  # at least, for each figure
NUM_ENVS = 1_024
ENV_ID = "pycards.envs:GoFish-v0"

Work = Callable[[], int]  # does some, and says how many games or steps that was
Rates = dict[str, float]  # by row, with the rival's last


def rates(works: dict[str, Work]) -> Rates:
    """The median count a second of each. They take turns, so that drift touches all alike."""
    found: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(ROUNDS):
        for name, work in works.items():
            found[name].append(rate_of(work))
    return {name: median(each) for name, each in found.items()}


def rate_of(work: Work) -> float:
    started = time.process_time()
    count = 0
    while time.process_time() < started + SECONDS_A_ROUND:
        count += work()
    return count / (time.process_time() - started)


# Games


def users_bot(view: View[Rank], rng: random.Random) -> Rank:
    return rng.choice(view.legal_moves)


class Arena:
    """Games in ``simulate``, with its usual time limit."""

    def __init__(self, bots: Sequence[Bot | str], games: int) -> None:
        self.simulate = partial(simulate, "gofish", bots, games=games, backend="c")

    def play(self) -> int:
        return self.simulate().games

    def asks_a_game(self) -> float:
        return self.simulate(seed=1).mean_moves


class TensorBot(pyspiel.Bot):
    """As ours does, it gets all that it may know, and then plays at random."""

    def restart_at(self, state: pyspiel.State) -> None:
        pass

    def step(self, state: pyspiel.State) -> int:
        state.observation_tensor()
        return random.choice(state.legal_actions())


class OpenSpiel:
    """Games in its own loop, between its own random bots in C++ and any that are given."""

    GAMES = 300

    def __init__(self, players: int, *given: pyspiel.Bot) -> None:
        self.game = pyspiel.load_game("go_fish", {"players": players})
        other_seats = range(len(given), players)
        self.bots = [*given, *(pyspiel.make_uniform_random_bot(seat, seat) for seat in other_seats)]

    def play(self) -> int:
        for seed in range(self.GAMES):
            pyspiel.evaluate_bots(self.game.new_initial_state(), self.bots, seed)
        return self.GAMES

    def asks_a_game(self) -> float:
        asks = []
        for seed in range(self.GAMES):
            state = self.game.new_initial_state()
            pyspiel.evaluate_bots(state, self.bots, seed)
            asks.append(sum(move.player >= 0 for move in state.full_history()))  # not chance's
        return fmean(asks)


Contenders = dict[str, Arena | OpenSpiel]


def built_in_bots(players: int) -> Contenders:
    ours = {f"All `{level}`": Arena([level] * players, 4_000) for level in LEVELS}
    return {**ours, "OpenSpiel, random bots in C++": OpenSpiel(players)}


def one_python_bot(players: int) -> Contenders:
    ours = {
        f"A Python bot against `{level}`": Arena([users_bot] + [level] * (players - 1), 3_000)
        for level in ("easy", "hard")
    }
    return {
        **ours,
        "OpenSpiel, a Python bot that reads its tensor": OpenSpiel(players, TensorBot()),
    }


def compare_games(contenders_for: Callable[[int], Contenders]) -> None:
    """By asks too, as games differ in length."""
    games: dict[int, Rates] = {}
    asks: dict[int, Rates] = {}
    for players in 2, 4, 6:
        contenders = contenders_for(players)
        games[players] = rates({name: each.play for name, each in contenders.items()})
        asks[players] = {
            name: games[players][name] * each.asks_a_game() for name, each in contenders.items()
        }
    print_rates("Games a second", games)
    print_rates("Asks a second", asks)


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


def compare_steps() -> None:
    steps = {}
    for players in 2, 4:
        works = {
            "One environment, against `normal`": single_steps(players),
            f"{NUM_ENVS:,} environments, against `normal`": vector_steps(players, "normal"),
            f"{NUM_ENVS:,} environments, self-play": vector_steps(players, "self"),
            "OpenSpiel's raw loop": open_spiel_steps(players),
        }
        steps[players] = rates(works)
    print_rates("Steps a second", steps)


# Memory


def compare_memory() -> None:
    """This must come first, as a peak never falls."""
    for games in 50_000, 500_000:
        simulate("gofish", ["hard"] * 2, games=games, backend="c")
        simulate("gofish", [users_bot] + ["hard"] * 5, games=games, backend="c")
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"Peak memory after {games:,} games, with a Python bot and without: {peak:.1f} MiB")
    print()


def print_rates(title: str, by_seats: dict[int, Rates]) -> None:
    """The last row is the rival, and the others show their multiple of it."""
    columns = list(by_seats.values())
    *ours, rival = columns[0]
    print_row(title, [f"{seats} seats" for seats in by_seats])
    print("|---|" + "--:|" * len(columns))
    for name in ours:
        cells = [f"{rounded(each[name])} ({each[name] / each[rival]:.3g}×)" for each in columns]
        print_row(name, cells)
    print_row(rival, [rounded(each[rival]) for each in columns])
    print(flush=True)


def print_row(name: str, cells: list[str]) -> None:
    print(f"| {name} | {' | '.join(cells)} |")


def rounded(rate: float) -> str:
    to_three_figures = float(f"{rate:.3g}")
    return f"{to_three_figures:,.0f}"


if __name__ == "__main__":
    compare_memory()
    compare_games(built_in_bots)
    compare_games(one_python_bot)
    compare_steps()
