import copy
import pickle
import random
import re
from collections import Counter
from enum import IntEnum
from fractions import Fraction
from itertools import combinations
from math import comb

import numpy
import pytest
from helpers import python_output

from pycards import (
    Card,
    Deck,
    DeckIndexError,
    InvalidValueError,
    Odds,
    ParseError,
    Rank,
    Suit,
    Values,
)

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
    "AS": lambda card: card.code == 49,
    "QS KS": lambda card: card.code in (41, 45),
    "AK": lambda card: card.rank in (13, 14),
    "13": lambda card: card.rank == 13,
    "Red": lambda card: card.suit in (Suit.HEARTS, Suit.DIAMONDS),
    "black": lambda card: card.suit in (Suit.SPADES, Suit.CLUBS),
    "J Q K": lambda card: 11 <= card.rank <= 13,
    ("J", Rank.QUEEN, 12): lambda card: 11 <= card.rank <= 12,
    "AH KS": lambda card: card.code in (48, 45),
    "hearts, clubs": lambda card: card.suit in (Suit.HEARTS, Suit.CLUBS),
    ("hearts", "queens"): lambda card: card.suit is Suit.HEARTS or card.rank == 12,
    (lambda card: card.rank > 12): lambda card: card.rank > 12,
    (lambda card: card.code // 3): lambda card: card.code // 3,
}


def test_odds_are_those_of_counting_every_hand(kind):
    rng = random.Random(1)
    for _ in range(100):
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


def test_a_deck_or_a_generator_counts_its_cards(kind):
    outs = kind("AS KS KS 2H")
    expected = Deck().odds(5, "AS KS 2H")
    assert Deck().odds(5, outs) == Deck().odds(5, iter(outs)) == expected
    assert list(expected) == [0, 1, 2, 3]
    assert Deck().odds(5, kind([])) == {0: 1}


def test_each_question_is_answered_as_by_counting_every_hand():
    deck = Deck("AS AH KD QC JH 9S 5D 2C")
    odds = deck.odds(3, HCP)
    totals = [sum(map(HCP, hand)) for hand in combinations(deck, 3)]
    assert odds.mean() == Fraction(sum(totals), len(totals))
    for n in range(-1, 14):
        assert odds[n] == Fraction(totals.count(n), len(totals))
        assert odds.at_least(n) == Fraction(sum(total >= n for total in totals), len(totals))
        assert odds.at_most(n) == Fraction(sum(total <= n for total in totals), len(totals))
        assert {type(odds[n]), type(odds.at_least(n)), type(odds.at_most(n))} == {Fraction}
    odd = [total for total in totals if total % 2]
    assert odds.chance(lambda total: total % 2) == Fraction(len(odd), len(totals))
    given = odds.given(lambda total: total % 2)
    assert given == {total: Fraction(odd.count(total), len(odd)) for total in odd}
    assert given[2] == 0
    assert odds.floats() == {total: totals.count(total) / len(totals) for total in totals}


def test_what_cannot_happen_has_no_chance_and_is_not_added():
    aces = (Deck() - "AS AH AD").odds(2, "aces")
    assert (aces[2], aces[numpy.int64(2)], list(aces)) == (0, 0, [0, 1])
    assert Deck().odds(2, "hearts", "spades")[2, 2] == 0
    assert repr(aces) == "{0: Fraction(47, 49), 1: Fraction(2, 49)}"


@pytest.mark.parametrize("key", ["2", 2.5, None, Rank.ACE, (1,), (1, 1, 0), (1, "1")])
def test_a_key_of_the_wrong_shape_or_type_is_an_error(key):
    for odds in Deck().odds(2, "aces"), Deck().odds(2, "aces", "kings"), Odds():
        with pytest.raises(KeyError):
            odds[key]


def test_the_number_of_measures_is_part_of_a_keys_shape():
    with pytest.raises(KeyError):
        Deck().odds(2, "aces", "kings")[1]
    with pytest.raises(KeyError):
        Deck().odds(2, "aces")[1, 1]


class Size(IntEnum):
    SMALL = 0
    MIDDLING = 1
    LARGE = 2

    def __str__(self):
        return f"<{self.name.lower()}>"


def test_outcomes_may_be_named_numbers():
    odds = Odds({Size.SMALL: Fraction(3, 4), Size.LARGE: Fraction(1, 4)})
    assert (odds[Size.MIDDLING], odds.at_least(Size.MIDDLING)) == (0, Fraction(1, 4))
    assert str(odds) == f"<small>  75.00%  {'█' * 30}\n<large>  25.00%  {'█' * 10}"
    assert "<td>&lt;small&gt;</td><td>75.00%</td>" in odds._repr_html_()
    assert re.findall(r"width: ([\d.]+)", odds._repr_html_()) == ["20.00", "6.67"]


def test_a_table_rounds_nothing_to_impossible_or_certain():
    assert str(Deck(packs=999, jokers=1).odds(1, "Joker")).split()[1::3] == [">99.99%", "<0.01%"]
    assert str(Deck().odds(0, "aces")).split()[:2] == ["0", "100.00%"]


def test_a_long_table_has_the_likeliest_outcomes_in_order_and_sums_the_rest():
    shapes = Deck().odds(13, *Suit)
    *rows, last = str(shapes).splitlines()
    shown = [eval(row.split("  ")[0]) for row in rows]
    rest = [chance for shape, chance in shapes.items() if shape not in shown]
    assert (len(shown), shown) == (40, sorted(shown))
    assert max(rest) <= min(shapes[shape] for shape in shown)
    assert last.split() == ["520", "more", f"{float(sum(rest)):.2%}"]


def test_copies_and_pickles_are_odds_too():
    odds = Deck().odds(2, "aces", "red")
    pickles = [pickle.dumps(odds, protocol) for protocol in range(6)]
    for twin in odds.copy(), copy.copy(odds), copy.deepcopy(odds), *map(pickle.loads, pickles):
        assert (type(twin), list(twin.items())) == (Odds, list(odds.items()))
    assert not any(b"_odds" in each for each in pickles)


def test_odds_load_only_when_asked_for():
    program = "import pycards, sys; print('Odds' in dir(pycards), 'fractions' in sys.modules)"
    assert python_output(program) == "True False\n"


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
        ("Deck().odds(5, None)", TypeError, "a measure"),
        ("Deck().odds(5, {'A': 4})", TypeError, "a Values"),
        ("Deck().odds(5, bytes(Deck('3H')))", TypeError, "a measure"),
        ("Deck().odds(5, [HCP])", TypeError, "a measure"),
        ("Deck().odds(5, lambda card: 0.5)", TypeError, "must be an int"),
        ("Deck().odds(5, iter(lambda: 2, 0))", InvalidValueError, "so many cards"),
        ("Deck().odds(5, 'As')", ParseError, "cards or ranks"),
        ("Deck().odds(5, 'As Ks')", ParseError, "cards or ranks"),
        ("Deck().odds(5, 'green')", ParseError, "does not name"),
        ("Deck().odds(5, 'red queens')", ParseError, "does not name"),
        ("Deck().odds(5, '2-5')", ParseError, "does not name"),
        ("Deck().odds(5, '')", ParseError, "does not name"),
        ("Deck().odds(5, *Suit).at_least((1, 1, 1, 1))", TypeError, "one measure"),
        ("Deck().odds(5, *Suit).at_most(1)", TypeError, "one measure"),
        ("Deck().odds(5, *Suit).mean()", TypeError, "one measure"),
        ("Deck().odds(5, 'red').chance(2)", TypeError, "a function of an outcome"),
        ("Deck().odds(5, 'red').given(lambda n: n > 5)", InvalidValueError, "no possible outcome"),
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
