"""Who sits where, and paired deals."""

import random
from collections import Counter
from functools import partial
from itertools import permutations
from math import factorial
from statistics import NormalDist, fmean, stdev

import pytest
from helpers import assert_near, assert_uniform, exhaustive, state

from pycards.arena import BotError, Result, play, simulate
from pycards.bots import easy, hard, normal

paired = partial(simulate, "gofish", paired=True)
paired_or_not = pytest.mark.parametrize("is_paired", [False, True])


def nearly_hard(view, rng):
    return normal(view, rng) if view.pile_size == 20 else hard(view, rng)


def seatings_of(players, **options):
    """Each game's bots in seat order, as the bots themselves see it."""
    seen = []

    def spy(name, view, rng):
        if view.seat == 0 and len(view.history) == players:
            seen.append({})
        seen[-1][view.seat] = name
        return view.legal_moves[0]

    simulate("gofish", [partial(spy, name) for name in range(players)], **options)
    return [tuple(names[seat] for seat in range(players)) for names in seen]


@paired_or_not
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_bots_take_every_seating_in_turn(players, is_paired):
    seatings = seatings_of(players, games=factorial(players), seed=1, paired=is_paired)
    assert sorted(seatings) == list(permutations(range(players)))
    for seat in zip(*seatings[:players], strict=True):  # one deal's games, if they are paired
        assert sorted(seat) == list(range(players))


def test_even_a_single_game_is_seated_fairly():
    assert_uniform(Counter(seatings_of(3, games=1, seed=seed)[0] for seed in range(60)), 6)


@paired_or_not
@pytest.mark.parametrize("players", [3, exhaustive(4), exhaustive(5), 6])
def test_the_order_of_the_bots_makes_no_difference(players, is_paired, backend):
    def figures(bots):
        result = simulate("gofish", bots, games=7, seed=1, paired=is_paired, backend=backend)
        return sorted(zip(result.players, result.wins, result.intervals, strict=True))

    bots = ["normal", "easy", partial(easy), "hard", "easy", "normal"][:players]
    assert figures(bots) == figures([bots[1], bots[0], *bots[2:]])


@pytest.mark.parametrize("is_paired", [False, exhaustive(True)])
def test_twins_win_alike_whoever_sits_before_the_weak_bot(is_paired):
    result = simulate("gofish", ["hard", "hard", "easy"], games=40_001, seed=1, paired=is_paired)
    for wins in result.wins[:2]:
        assert_near(wins, result.games, 0.468)


@pytest.mark.parametrize("bots", [["hard", "normal"], [partial(easy), "normal"]])
def test_paired_figures_are_those_of_each_deal_from_each_seat(bots):
    result = paired(bots, games=15, seed=1)
    assert (isinstance(result, Result), result.games) == (True, 16)

    first_seed = random.Random(1).getrandbits(64)
    rates = []  # of the first bot, in each deal
    for seed in range(first_seed, first_seed + 8):
        winners = play(bots, seed).winners, play(bots[::-1], seed).winners
        rates.append(fmean(each.count(seat) / len(each) for seat, each in enumerate(winners)))
    assert result.win_rates[0] == pytest.approx(fmean(rates))

    rates += [0, 1]
    spread = NormalDist().inv_cdf(0.975) * stdev(rates) / len(rates) ** 0.5
    assert result.intervals[0] == pytest.approx((fmean(rates) - spread, fmean(rates) + spread))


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
@paired_or_not
def test_a_fault_is_played_again_from_its_own_seating(jobs, is_paired):
    bots = ["sample_bots:slips", "easy", "hard", "normal"]
    with pytest.raises(BotError) as first:
        simulate("gofish", bots, seed=1, jobs=jobs, paired=is_paired)
    error = first.value
    assert (error.bots[error.seat], sorted(error.bots)) == (bots[0], sorted(bots))
    with pytest.raises(BotError) as again:
        play(error.bots, error.seed)
    assert state(again.value.game) == state(error.game)


@paired_or_not
@pytest.mark.parametrize(
    ("bots", "games", "runs"),
    [
        ("hard normal easy", 40, 300),
        exhaustive("hard normal", 400, 500),
        exhaustive("hard easy", 10, 2_000),
        exhaustive("hard normal easy", 1_001, 500),
        exhaustive("hard easy easy easy", 50, 1_000),
        exhaustive("hard normal easy easy normal", 333, 500),
        exhaustive("normal hard easy hard normal easy", 500, 500),
    ],
)
def test_intervals_cover_the_truth_as_often_as_they_claim(bots, games, runs, is_paired):
    run = partial(simulate, "gofish", bots.split(), paired=is_paired)
    truth = run(games=games * runs // 2, seed=runs).win_rates[0]
    intervals = [run(games=games, seed=seed).intervals[0] for seed in range(runs)]
    covered = fmean(low <= truth <= high for low, high in intervals)
    margin = 3 * (0.95 * 0.05 / runs) ** 0.5
    assert 0.95 - margin < covered < 1
