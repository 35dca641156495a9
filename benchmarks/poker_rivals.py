"""Times poker on each backend beside other libraries, for figures.py."""

from collections.abc import Callable, Iterator
from functools import partial

import eval7
import pkrbot
import poker_equity
import treys

from pycards import CDeck, poker
from pycards._cli.bench import Timer, duration, each_of, measure, ratio, timer_for
from pycards._cli.bench.catalog import BENCHMARKS, poker_hands

HEADINGS = ["Poker", "Rival", "Its time", "Rival/C", "Rival/Python"]
OURS = {each.name: each.timer for each in BENCHMARKS}
DEALS = 50_000
ANY_TWO_CARDS = eval7.HandRange("22+,A2+,K2+,Q2+,J2+,T2+,92+,82+,72+,62+,52+,42+,32")


def ranking(call: str, evaluate: Callable, make_card: Callable) -> Timer:
    """On the hands that `pycards bench` ranks, already in the library's own cards."""
    hands = [[make_card(card.abbrev) for card in hand] for hand in poker_hands("c")]
    names = {"hands": hands, "evaluate": evaluate, "no_board": []}
    return each_of(len(hands), timer_for(f"for hand in hands: {call}", names))


def sampled_by_eval7() -> float:
    hand = [eval7.Card("As"), eval7.Card("Ks")]
    return eval7.py_hand_vs_range_monte_carlo(hand, ANY_TWO_CARDS, [], DEALS)


exactly_by_poker_equity = partial(poker_equity.exact_from_text, "holdem", ["AsKs", "QhQd"])

RIVALS = {
    "poker hand": {
        "pkrbot": ranking("evaluate(hand)", pkrbot.evaluate, pkrbot.Card),
        "eval7": ranking("evaluate(hand)", eval7.evaluate, eval7.Card),
        "treys": ranking("evaluate(hand, no_board)", treys.Evaluator().evaluate, treys.Card.new),
    },
    "exact equity": {"poker-equity": timer_for(exactly_by_poker_equity)},
    "sampled equity": {"eval7": each_of(DEALS, timer_for(sampled_by_eval7))},
}


def rows() -> Iterator[list[str]]:
    shares = [player["equity"] for player in exactly_by_poker_equity()["players"]]
    assert list(poker.equity(["AS KS", "QH QD"])) == shares
    assert abs(poker.equity(["AS KS", None])[0] - sampled_by_eval7()) < 0.02

    for work, rivals in RIVALS.items():
        ours = {backend: OURS[work](backend, 52) for backend in ("c", "python")}
        figures = measure(ours | rivals, seconds=5)
        for rival in rivals:
            theirs = figures[rival].nanoseconds
            ratios = [ratio(theirs, figures[backend].nanoseconds) for backend in ours]
            yield [work, rival, duration(theirs), *ratios]


def rows_in_bulk() -> Iterator[list[str]]:
    million = CDeck().sample(7, 1_000_000)
    timers = {
        "`strengths` of a million hands of seven": timer_for(partial(poker.strengths, million)),
        "`odds` of all 133,784,560 hands of seven": timer_for(partial(poker.odds, CDeck(), 7)),
    }
    for work, figure in measure(timers, seconds=3).items():
        yield [work, duration(figure.nanoseconds)]
