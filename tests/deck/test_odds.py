import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

from pycards import Card, Deck, DeckIndexError, InvalidValueError, ParseError, Rank, Suit, Values

HCP = Values(ranks={"A": 4, "K": 3, "Q": 2, "J": 1})
RANKS = list(Rank)[:13]
MEASURES = {
    HCP: HCP,
    Values(lambda card: card.code % 5 - 2): lambda card: card.code % 5 - 2,
    Rank.ACE: lambda card: card.rank == 14,
    "kings": lambda card: card.rank == 13,
    "Joker": lambda card: card.suit is None,
    12: lambda card: card.rank == 12,
    Suit.HEARTS: lambda card: card.suit == "hearts",
    "♠": lambda card: card.suit == "spades",
    Card("AS"): lambda card: card.code == 49,
    "KH": lambda card: card.code == 44,
}


def test_odds_are_those_of_counting_every_hand(kind):
    rng = random.Random(1)
    for _ in range(60):
        deck = kind.from_codes(rng.choices(range(38, 53), k=rng.randint(0, 9)))
        size = rng.randint(0, len(deck))
        measures = rng.choices(list(MEASURES), k=rng.randint(1, 3))
        counts = Counter(
            tuple(sum(map(MEASURES[measure], hand)) for measure in measures)
            for hand in combinations(deck, size)
        )
        expected = [
            (totals if len(measures) > 1 else totals[0], Fraction(count, comb(len(deck), size)))
            for totals, count in sorted(counts.items())
        ]
        assert list(deck.odds(size, *measures).items()) == expected


def test_the_published_odds_of_bridge():
    points = Deck().odds(13, HCP)
    assert [f"{float(points[n]):.4%}" for n in (0, 10, 15)] == ["0.3639%", "9.4051%", "4.4237%"]
    assert (list(points), points[37]) == (list(range(38)), Fraction(4, 635_013_559_600))
    shapes = Deck().odds(13, *Suit)
    assert (len(shapes), sum(shapes.values())) == (560, 1)
    assert f"{float(sum(shapes[shape] for shape in shapes if 0 in shape)):.2%}" == "5.11%"
    assert f"{float(shapes[4, 4, 3, 2] * 12):.2%}" == "21.55%"


def test_the_published_odds_of_poker():
    hands = Counter()
    for counts, chance in Deck().odds(5, *RANKS).items():
        hands[tuple(sorted(count for count in counts if count > 1))] += chance * 2_598_960
    pairs_and_better = {(2,): 1_098_240, (2, 2): 123_552, (3,): 54_912, (2, 3): 3_744, (4,): 624}
    assert hands == {(): 1_317_888, **pairs_and_better}


@pytest.mark.exhaustive
def test_points_and_shapes_together_are_within_the_limit():
    assert sum(Deck().odds(13, HCP, *Suit).values()) == 1


def test_a_shoe_and_nearly_a_whole_pack_are_within_the_limit():
    assert len(Deck().odds(51, *RANKS)) == 13
    assert sum(Deck(packs=8).odds(208, Rank.ACE).values()) == 1
    assert Deck(packs=1923).odds(1, "hearts")[1] == Fraction(1, 4)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        ("Deck().odds(53, HCP)", DeckIndexError, "the deck has 52"),
        ("Deck().odds(-1, HCP)", InvalidValueError, "size"),
        ("Deck().odds(5.0, HCP)", TypeError, "size"),
        ("Deck().odds(5)", TypeError, "something to measure"),
        ("Deck().odds(5, [Rank.ACE])", TypeError, "a measure"),
        ("Deck().odds(5, lambda card: 1)", TypeError, "a Values"),
        ("Deck().odds(5, 'AS')", ParseError, "a card or a rank"),
        ("Deck().odds(5, 'red')", ParseError, "not a rank, a suit or a card"),
        ("Deck().odds(13, *RANKS)", InvalidValueError, "too large"),
        ("Deck().odds(13, Values(lambda card: card.code**7))", InvalidValueError, "too large"),
        ("Deck(packs=1900).odds(50_000, Rank.ACE)", InvalidValueError, "too large"),
        ("Deck(packs=1900).odds(900, *Suit)", InvalidValueError, "too large"),
        ("Deck().odds(1, *[HCP] * 100_000)", InvalidValueError, "at most 100 measures"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        eval(call)
