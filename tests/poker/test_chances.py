"""Odds and equity: against dealing every card in turn, and against two other libraries."""

import random
import tracemalloc
from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy
import pytest
import treys
from helpers import sizes

from pycards import Deck, Odds, poker
from pycards.poker import Kind
from pycards.poker._internal import equity_on


def shuffled(rng):
    """Two of the packs make flushes and ties common."""
    two_suits = [card for card in Deck() if card.color == "red"]
    cards = rng.choice([list(Deck()), list(Deck(ranks="A 2 3 4 5 6")), two_suits])
    return Deck(rng.sample(cards, len(cards)))


@sizes(25, 500)
def test_the_odds_are_those_of_drawing_every_hand(size):
    rng = random.Random(1)
    for _ in range(size):
        deck = shuffled(rng)
        held = deck.deal(rng.randint(0, 7))
        drawn = rng.randint(max(0, 5 - len(held)), 7 - len(held))
        del deck[rng.randint(max(drawn, 1), 10) :]
        kinds = Counter(poker.kinds(combinations(deck, drawn), held).tolist())
        odds = poker.odds(deck, drawn, held)
        assert odds == {kind: Fraction(count, kinds.total()) for kind, count in kinds.items()}


def test_the_odds_answer_questions():
    odds = poker.odds(Deck() - "2H 5H 9H KH 3C", 1, held="2H 5H 9H KH")
    assert isinstance(odds, Odds)
    assert list(odds) == [Kind.HIGH_CARD, Kind.PAIR, Kind.FLUSH]
    assert (odds[Kind.FULL_HOUSE], odds.at_least(Kind.PAIR)) == (0, Fraction(21, 47))
    assert str(odds).split()[:2] == ["high", "card"]


@sizes(15, 300)
def test_exact_equity_is_that_of_dealing_every_board_to_treys(size):
    def for_treys(cards):
        return [treys.Card.new(card.abbrev) for card in cards]

    evaluate = treys.Evaluator().evaluate
    rng = random.Random(2)
    for _ in range(size):
        deck = shuffled(rng)
        hands = deck.deal_hands(rng.randint(2, 5), 2)
        board = deck.deal(rng.choice([0, 3, 4, 5]))
        left = deck.deal(8)
        dead = Deck() - board - left - [card for hand in hands for card in hand]
        pots = []
        for rest in combinations(left, 5 - len(board)):
            scores = [evaluate(for_treys(hand), for_treys([*board, *rest])) for hand in hands]
            winners = scores.count(min(scores))
            pots.append([Fraction(score == min(scores), winners) for score in scores])
        shares = tuple(float(sum(won) / len(pots)) for won in zip(*pots, strict=True))
        assert poker.equity(hands, board, dead) == shares


@sizes(5, 60)
def test_exact_equity_is_that_of_poker_equity(size):
    def as_text(cards):
        return "".join(card.abbrev for card in cards)

    poker_equity = pytest.importorskip("poker_equity", exc_type=ImportError)  # as under Wine
    rng = random.Random(3)
    for _ in range(size):
        deck = shuffled(rng)
        hands = deck.deal_hands(rng.randint(2, 6), 2)
        board = deck.deal(rng.choice([3, 4, 5] if size < 10 else [0, 3, 3, 4, 5]))
        dead = deck.deal(rng.randint(0, 3))
        pot = poker_equity.exact_from_text(
            "holdem", [*map(as_text, hands)], *map(as_text, [board, dead])
        )
        shares = [player["equity"] for player in pot["players"]]
        assert poker.equity(hands, board, dead) == pytest.approx(shares, abs=1e-9)


def test_twenty_three_players_can_split_a_pot():
    board = "10S JS QS KS AS"
    hands = (Deck() - board).deal_hands(23, 2)
    assert poker.equity(hands, board) == (1 / 23,) * 23
    assert poker.equity([None] * 23, board, times=3) == (1 / 23,) * 23


def test_sampled_equity_is_near_the_exact_one():
    hand, board, dead = Deck("AS 9S"), Deck("2S 7S KD 9H"), Deck(ranks="3 4 5 6 8 10 J Q")
    pockets = list(combinations(Deck() - hand - board - dead, 2))
    exact = sum(poker.equity([pocket, hand], board, dead)[1] for pocket in pockets) / len(pockets)
    theirs, ours = poker.equity([None, hand], board, dead, times=4_000, seed=1)
    assert ours == pytest.approx(exact, abs=4 * 0.5 / 4_000**0.5)
    assert theirs + ours == pytest.approx(1)


@pytest.mark.parametrize("seed", [int, random.Random, numpy.random.default_rng])
def test_a_seed_gives_the_same_shares_on_either_backend(seed, monkeypatch):
    monkeypatch.setattr("pycards.poker._chances._DEALS_PER_CALL", 64)
    hands = [None, "AS AH", None]
    shares = poker.equity(hands, times=200, seed=seed(1))
    assert shares == equity_on("c", hands, (), (), 200, seed(1))
    assert shares != poker.equity(hands, times=200, seed=seed(2))
    assert shares != poker.equity(hands, times=64, seed=seed(1))


def test_times_is_the_number_of_deals(monkeypatch):
    monkeypatch.setattr("pycards.poker._chances._DEALS_PER_CALL", 4)
    for times in 1, 7:
        shares = [poker.equity([None, None], times=times, seed=seed)[0] for seed in range(10)]
        half_pots = [share * 2 * times for share in shares]
        assert half_pots == pytest.approx(list(map(round, half_pots)))


def test_memory_does_not_grow_with_times(monkeypatch):
    def peak(times):
        tracemalloc.start()
        poker.equity(["AS AH", None], "2C 7D KS 9H 3H", times=times, seed=1)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    monkeypatch.setattr("pycards.poker._chances._DEALS_PER_CALL", 64)
    peak(3_000)  # which fills the caches
    assert peak(3_000) < peak(128) + 3_000


BAD_CALLS = {
    "equity(['AS KS', 'AS QD'])": "A♠ appears twice",
    "equity(['AS KS', None], '2H 3H KS')": "K♠ appears twice",
    "equity(['AS KS', None], '2H 3H 4H', dead='4H')": "4♥ appears twice",
    "equity(['AS Joker', None])": "without Jokers",
    "equity(['AS KS', None], dead='Joker')": "without Jokers",
    "equity(['AS KS QS', None])": "two cards, not 3",
    "equity(['AS KS', ''])": "two cards, not 0",
    "equity(['AS KS'])": "2 to 23 hands, with None",
    "equity(iter(lambda: None, 0))": "2 to 23 hands",
    "equity(['AS KS', None], '2H 3H')": "three to five, not 2",
    "equity(['AS KS', None], '2H 3H 4H 5H 6H 7H')": "three to five, not 6",
    "equity([None] * 23, dead='2H 3H')": "51 cards to deal, but the deck has 50",
    "equity(['AS KS', None], times=0)": "times must be 1 or more",
    "equity(['AS KS', 'QH QD'], seed=-1)": "seed must be",
    "odds(Deck(), 1, held='2H 5H 9H KH')": "2♥ appears twice",
    "odds(Deck(packs=2), 5)": "appears twice",
    "odds(Deck(jokers=1), 5)": "without Jokers",
    "odds(Deck(), 4)": "five to seven cards, not 4",
    "odds(Deck(), 10**5000)": "size must be",
    "odds(Deck(), -1, held='2H 3H 4H 5H 6H 7H')": "size must be",
    "odds('AS KS', 5)": "5 cards to deal, but the deck has 2",
}


@pytest.mark.parametrize("call", BAD_CALLS)
def test_bad_input_names_its_cause(call):
    with pytest.raises(ValueError, match=BAD_CALLS[call]):
        eval(call, {"Deck": Deck, **vars(poker)})


@pytest.mark.parametrize("hands", ["AS KS", {"AS KS", "QH QD"}, {"Ann": "AS KS", "Bob": None}, 2])
def test_hands_that_are_not_listed_in_order_are_refused(hands):
    for call in poker.equity, poker.strengths:
        with pytest.raises(TypeError, match="a list of hands"):
            call(hands, "2C 3C 9D")
