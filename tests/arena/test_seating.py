"""Each deal in each rotation of the seats."""

import pickle
import random
from functools import partial
from statistics import NormalDist, fmean, stdev

import pytest
from helpers import exhaustive, state

from pycards.arena import BotError, Result, play, simulate
from pycards.arena._referee import seated
from pycards.bots import easy, hard, normal

paired = partial(simulate, "gofish", paired=True)


def nearly_hard(view, rng):
    return normal(view, rng) if view.pile_size == 20 else hard(view, rng)


@pytest.mark.parametrize("bots", [["hard", "easy", "normal"], [partial(easy), "normal", "easy"]])
def test_the_figures_are_those_of_each_deal_in_each_rotation(bots):
    result = paired(bots, games=22, seed=1)
    assert (isinstance(result, Result), result.games) == (True, 24)

    first_seed = random.Random(1).getrandbits(64)
    rates = []  # of the first bot, in each deal
    for seed in range(first_seed, first_seed + 8):
        winners = [play(seated(bots, seat), seed).winners for seat in range(3)]
        rates.append(fmean(each.count(seat) / len(each) for seat, each in enumerate(winners)))
    assert result.win_rates[0] == pytest.approx(fmean(rates))

    rates += [0, 1]
    low, high = result.intervals[0]
    spread = NormalDist().inv_cdf(0.975) * stdev(rates) / len(rates) ** 0.5
    assert (low, high) == pytest.approx((fmean(rates) - spread, fmean(rates) + spread))
    assert pickle.loads(pickle.dumps(result)).intervals == result.intervals


@pytest.mark.parametrize("players", [2, 5])
def test_a_bot_draws_exactly_with_itself(players):
    result = paired(["normal"] * players, games=200, seed=1)
    assert result.wins == (200 / players,) * players
    low, high = result.intervals[0]
    assert low < 1 / players < high


def test_one_deal_proves_nothing():
    result = paired(["hard", "easy"], games=1, seed=1)
    assert result.games == 2
    assert all(high - low > 0.9 for low, high in result.intervals)


def test_similar_bots_are_told_apart_in_a_third_of_the_games():
    def width(result):
        low, high = result.intervals[0]
        return high - low

    bots = [nearly_hard, partial(hard)]  # as users' bots, both draw from their seat's generator
    assert width(paired(bots, games=200, seed=1)) < width(simulate("gofish", games=600, seed=1))


@pytest.mark.parametrize("jobs", [1, exhaustive(2)])
def test_a_fault_is_played_again_from_its_own_rotation(jobs):
    bots = ["sample_bots:fails_in_the_last_seat", "easy", "hard"]
    with pytest.raises(BotError, match=r"\(game 3 of the run") as first:
        paired(bots, seed=1, jobs=jobs)
    error = first.value
    assert (error.seed, error.bots) == (random.Random(1).getrandbits(64), seated(bots, 2))
    with pytest.raises(BotError) as again:
        play(error.bots, error.seed)
    assert state(again.value.game) == state(error.game)


@pytest.mark.parametrize(
    ("bots", "deals", "runs"),
    [
        (["hard", "normal"], 30, 400),
        exhaustive(["hard", "normal"], 200, 500),
        exhaustive(["hard", "easy"], 5, 2_000),
        exhaustive(["hard", "easy", "easy", "easy"], 20, 1_000),
        exhaustive(["normal", "hard", "easy", "hard", "normal", "easy"], 20, 500),
    ],
)
def test_intervals_cover_the_truth_as_often_as_they_claim(bots, deals, runs):
    games = deals * len(bots)
    truth = paired(bots, games=games * runs // 2, seed=runs).win_rates[0]
    intervals = [paired(bots, games=games, seed=seed).intervals[0] for seed in range(runs)]
    covered = fmean(low <= truth <= high for low, high in intervals)
    margin = 3 * (0.95 * 0.05 / runs) ** 0.5
    assert 0.95 - margin < covered < 1
