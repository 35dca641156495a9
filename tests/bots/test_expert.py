"""The expert. tests/arena/test_engine.py compares its moves in C and in Python."""

import random
import re

import pytest
from helpers import ROOT, exhaustive, python_output, random_move, random_rules

from pycards.arena import simulate
from pycards.bots import _expert, known_cards
from pycards.bots._memory import recall
from pycards.games import GoFish

NETWORKS = "DUEL", "PARTY", "PAIRS"

# The rivals, and the share of games that the expert must win.
TARGETS = [
    (["easy"], 0.655),
    (["normal"], 0.58),
    (["hard"], 0.58),
    (["easy"] * 3, 0.853),
    (["normal"] * 3, 0.44),
    (["hard"] * 3, 0.46),
    (["normal"] * 5, 0.35),
]


def listed_rows():
    header = (ROOT / "csrc/engine/expert_inputs.h").read_text(encoding="utf-8")
    return re.findall(r"(?m)^    ([A-Z][A-Z_0-9]+)", header)


def inputs_of_each_ask(view):
    known = known_cards(view)
    for facts in recall(view):
        of_rank, chance = _expert._rank_inputs(view, known, facts.rank, facts.in_hand)
        yield (
            _expert._game_inputs(view, known)
            | _expert._target_inputs(view, known, facts.target)
            | of_rank
            | _expert._ask_inputs(facts, chance, len(view.history))
        )


def random_views(games):
    rng = random.Random(1)
    for seed in range(games):
        players = rng.randint(2, 6)
        game = GoFish(seed, players=players, rules=random_rules(rng, players))
        while not game.over:
            yield game.view(game.player)
            game.play(random_move(game, rng))


@pytest.mark.parametrize("network", NETWORKS)
def test_python_and_the_weights_have_the_inputs_that_are_listed(network):
    inputs = next(inputs_of_each_ask(GoFish(1).view(0)))
    assert [*inputs, "OUTPUT"] == list(_expert.shipped_rows(network)) == listed_rows()


def test_no_sum_of_16_bit_weights_can_overflow_32_bits():
    largest = max(
        sum(map(abs, inputs.values()))
        for view in random_views(8)
        for inputs in inputs_of_each_ask(view)
    )
    assert 100 < largest < 2**12
    for network in NETWORKS:
        weights = [weight for row in _expert.shipped_rows(network).values() for weight in row]
        assert max(map(abs, weights)) == 2**15 - 1


def test_packed_sums_give_the_score_of_a_plain_network():
    rows = _expert.shipped_rows("PARTY")
    network = _expert.Network(rows)
    for inputs in inputs_of_each_ask(GoFish(1, players=4).view(0)):
        score = 0
        for unit, weight in enumerate(rows["OUTPUT"]):
            level = sum(value * rows[name][unit] for name, value in inputs.items())
            score += max(level, 0) * weight
        assert network.score(network.weigh(inputs)) == score


def test_it_plays_without_numpy_or_c():
    script = """
        import sys
        sys.modules["numpy"] = sys.modules["pycards._native"] = None
        from pycards.arena import simulate
        print(simulate("gofish", ["expert", "hard", "easy"], games=6, seed=1).mean_moves)
    """
    in_c = simulate("gofish", ["expert", "hard", "easy"], games=6, seed=1, backend="c")
    assert python_output(script, PYCARDS_BACKEND="") == f"{in_c.mean_moves}\n"


@pytest.mark.parametrize(("rivals", "target"), TARGETS)
@pytest.mark.parametrize(("games", "allowance"), [(1_000, 0.04), exhaustive(100_000, 0)])
def test_win_rates(rivals, target, games, allowance):
    result = simulate("gofish", ["expert", *rivals], games=games, seed=1, backend="c")
    assert result.win_rates[0] > target - allowance


@pytest.mark.exhaustive
@pytest.mark.parametrize("players", [2, 4])
def test_it_beats_hard_at_pairs(players):
    bots = ["expert"] + ["hard"] * (players - 1)
    result = simulate("gofish", bots, games=200_000, seed=1, pairs=True, backend="c")
    low, _ = result.intervals[0]
    assert low > 1 / players
