"""Times the Go Fish engine and the environments against OpenSpiel, and prints Markdown tables."""

import random
import resource
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import gymnasium
import numpy as np
import pyspiel

from pycards import Rank
from pycards.arena import simulate
from pycards.games import View

ROUNDS = 15
NUM_ENVS = 1_024

Work = Callable[[], int]  # does some, and says how many games or steps that was


def rates(works: dict[str, Work]) -> dict[str, float]:
    """The median count a second of each. They take turns, so that drift touches all alike."""
    found: dict[str, list[float]] = {name: [] for name in works}
    for _ in range(ROUNDS):
        for name, work in works.items():
            started = time.perf_counter()
            found[name].append(work() / (time.perf_counter() - started))
    return {name: median(each) for name, each in found.items()}


def open_spiel_games(players: int) -> Work:
    """Its own loop and its own random bots, all in C++."""
    game = pyspiel.load_game("go_fish", {"players": players})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(players)]

    def work() -> int:
        for seed in range(1_000):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)
        return 1_000

    return work


def users_bot(view: View[Rank], rng: random.Random) -> Rank:
    return rng.choice(view.legal_moves)


def simulated(bots: list, games: int) -> int:
    return simulate("gofish", bots, games=games, backend="c").games


def compare_games() -> None:
    columns = []
    for players in 2, 4, 6:
        works = {
            f"All `{level}`": partial(simulated, [level] * players, 10_000)
            for level in ("easy", "normal", "hard")
        }
        works["A random bot in Python, the rest `easy`"] = partial(
            simulated, [users_bot, *["easy"] * (players - 1)], 60
        )
        columns.append(rates({**works, "OpenSpiel, random bots": open_spiel_games(players)}))
    print_columns("Games a second", (2, 4, 6), columns)


def open_spiel_steps(players: int) -> Work:
    """Its raw loop: a tensor, a mask and an action for each move of any seat."""
    game = pyspiel.load_game("go_fish", {"players": players})

    def work() -> int:
        steps = 0
        while steps < 3_000:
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


def learner_steps(players: int, num_envs: int, mode: str | None, calls: int) -> Work:
    """Counts the learner's moves alone: not the opponents', nor the steps that start a game."""
    envs = gymnasium.make_vec("pycards.envs:GoFish-v0", num_envs, mode, players=players)
    rng, masks = np.random.default_rng(1), envs.reset(seed=1)[1]["action_mask"]

    def work() -> int:
        nonlocal masks
        steps = 0
        for _ in range(calls):
            actions = ((1 + rng.random(masks.shape, np.float32)) * masks).argmax(axis=1)
            *_, ended, _, info = envs.step(actions)
            masks, steps = info["action_mask"], steps + num_envs - np.count_nonzero(ended)
        return steps

    return work


def compare_steps() -> None:
    columns = [
        rates(
            {
                f"{NUM_ENVS:,} games in C": learner_steps(players, NUM_ENVS, None, 150),
                "8 games in Python": learner_steps(players, 8, "sync", 60),
                "OpenSpiel's raw loop": open_spiel_steps(players),
            }
        )
        for players in (2, 4)
    ]
    print_columns("Steps a second", (2, 4), columns)


def print_columns(title: str, seats: tuple[int, ...], columns: list[dict[str, float]]) -> None:
    """The last row is the rival, and the others show their multiple of it."""
    *ours, rival = columns[0]
    print(f"| {title} | {' | '.join(f'{each} seats' for each in seats)} |")
    print("|---|" + "--:|" * len(seats))
    for name in ours:
        cells = [f"{rounded(each[name])} ({each[name] / each[rival]:.3g}×)" for each in columns]
        print(f"| {name} | {' | '.join(cells)} |")
    print(f"| {rival} | {' | '.join(rounded(each[rival]) for each in columns)} |\n")


def rounded(rate: float) -> str:
    return f"{float(f'{rate:.3g}'):,.0f}"


def compare_memory() -> None:
    for games in 50_000, 500_000:
        simulated(["hard"] * 4, games)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"Peak memory after {games:,} games: {peak:.1f} MiB")
    print()


if __name__ == "__main__":
    compare_memory()
    compare_games()
    compare_steps()
