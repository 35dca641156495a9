import copy
import itertools
import pickle
import random

import numpy
import pytest
from helpers import python_output

from pycards import Card, Deck, InvalidValueError, ParseError, Rank, Suit, Values

CARDS = [Card.from_code(code) for code in range(53)]
HCP = Values(ranks={"A": 4, "K": 3, "Q": 2, "J": 1})
NO_JOKER = Values(lambda card: card.suit.value)
EXAMPLES = [
    Values(),
    HCP,
    NO_JOKER,
    Values(suits={"hearts": 1}, cards={"QS": 13}),
    Values.order(ranks="A 2 3 4 5 6 7 8 9 10 J Q K", by_suit=True),
    Values(lambda card: random.Random(card.code).randint(-(10**13), 10**13)),
]


def test_a_card_is_worth_its_entry_or_else_its_ranks_plus_its_suits():
    values = Values(
        ranks={Rank.KING: 10, 1: 20, "Joker": 50},
        suits={"♥": 1, Suit.CLUBS: -2},
        cards={Card("KC"): 0, "two of spades": numpy.int8(7)},
    )
    hand = Deck("KH KC KD AC 2S 3S Joker")
    assert [values(card) for card in hand] == [11, 0, 10, 18, 7, 0, 50]
    assert values("KH") == values(card="kh") == 11


def test_small_numpy_numbers_do_not_wrap_round():
    assert Values(ranks={2: numpy.int8(100)}, suits={"h": numpy.int8(100)})("2H") == 200


def test_a_function_is_called_once_for_each_card():
    seen = []
    is_red = Values(lambda card: seen.append(card) or card.color == "red")
    assert Deck(jokers=1).total(is_red) == 26
    assert seen == CARDS


@pytest.mark.parametrize(
    "call",
    [
        "values(joker)",
        "hand.total(values)",
        "hand.sort(key=values)",
        "hand.insert_sorted('2S', values)",
        "plain.insert_sorted(joker, values)",
        "hand.odds(1, values)",
        "hand.sample(2, 1).total(values)",
    ],
)
@pytest.mark.parametrize("values", [NO_JOKER, Values(dict.fromkeys(Deck(), 1).get)])
def test_a_function_that_fails_for_the_joker_raises_when_one_is_counted(kind, values, call):
    hand = kind("2H Joker")
    plain = kind("2H")
    with pytest.raises(InvalidValueError, match="a Joker has no value"):
        eval(call, {"values": values, "hand": hand, "plain": plain, "joker": Card("Joker")})
    assert (hand, plain) == (kind("2H Joker"), kind("2H"))
    assert kind().total(values) == kind().sample(52, 1).total(values)[0] > 0


@pytest.mark.parametrize(
    ("options", "lowest_first"),
    [
        ({}, "2H 2S 2C 2D 3H AH AD Joker"),
        ({"suits": "C D H S"}, "2C 2D 2H 2S 3C AS Joker"),
        ({"suits": "cdhs", "by_suit": True}, "2C AC 2D AH 2S AS Joker"),
        ({"suits": [Suit.HEARTS], "by_suit": True}, "2S AS 2C AD 2H AH Joker"),
        ({"ranks": range(1, 14)}, "AH AD 2H KD Joker"),
        ({"ranks": "9 J Q K 10 A", "suits": "♦, spades"}, "2H 8S 9H 9C 9D 9S KS 10H AS Joker"),
    ],
)
def test_an_order_gives_each_card_its_own_number(kind, options, lowest_first):
    order = Values.order(**options)
    assert sorted(map(order, CARDS)) == list(range(53))
    hand = kind(lowest_first)
    hand.shuffle(1)
    hand.sort(key=order)
    assert hand == kind(lowest_first)


@pytest.mark.parametrize("values", EXAMPLES, ids=range(len(EXAMPLES)))
def test_values_can_be_rebuilt(values):
    twins = [eval(repr(values)), copy.deepcopy(values), Values(values)]
    twins += [pickle.loads(pickle.dumps(values, protocol)) for protocol in range(6)]
    assert {values, *twins} == {values}
    assert EXAMPLES.count(values) == 1


def test_a_joker_with_no_value_is_not_a_joker_worth_nothing():
    assert Values(cards={"Joker": None}) != Values(cards={"Joker": 0}) == Values()


def test_repr_is_as_short_as_what_was_written():
    assert repr(HCP) == "Values(ranks={'J': 1, 'Q': 2, 'K': 3, 'A': 4})"
    assert repr(EXAMPLES[3]) == "Values(suits={'hearts': 1}, cards={'QS': 13})"


def test_values_cannot_be_changed():
    table = {"A": 1}
    values = Values(ranks=table)
    table["A"] = 2
    values.__init__(ranks=table)
    with pytest.raises(AttributeError):
        values._numbers = ()
    assert values("AS") == 1


def test_the_largest_total_is_exact(kind):
    deck = kind(packs=0, jokers=100_000)
    values = Values(cards={"Joker": -(10**13)})
    assert deck.total(values) == deck.sample(100_000, 1).total(values)[0] == -(10**18)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        ("Values(ranks={'A': 0.5})", TypeError, "Rank.ACE must be an int, not float"),
        ("Values(suits={'h': '1'})", TypeError, "Suit.HEARTS must be an int"),
        ("Values(cards={'QS': None})", TypeError, "queen of spades must be an int"),
        ("Values(lambda card: card.rank / 2)", TypeError, "two of hearts must be an int"),
        ("Values(lambda card: {}[card])", KeyError, "2H"),
        ("Values(ranks={'A': 1, 14: 11})", InvalidValueError, "Rank.ACE twice"),
        ("Values(suits={'h': 1, '♥': 1})", InvalidValueError, "Suit.HEARTS twice"),
        ("Values(cards={'QS': 1, 'qs': 1})", InvalidValueError, "twice"),
        ("Values(ranks={'A': 10**13}, suits={'h': 1})", InvalidValueError, "overflow"),
        ("Values(lambda card: -10**5000)", InvalidValueError, "overflow"),
        ("Values(ranks={'hearts': 1})", ParseError, "not a rank"),
        ("Values(cards={'Q': 1})", ParseError, "not a card"),
        ("Values({'A': 4})", TypeError, r"as in Values\(ranks="),
        ("Values(ranks='A K')", TypeError, "a dict"),
        ("Values(hash, ranks={})", TypeError, "not both"),
        ("Values.order(ranks='A 2 A')", InvalidValueError, "twice"),
        ("Values.order(ranks=itertools.repeat(2))", InvalidValueError, "twice"),
        ("Values.order(ranks='Joker 2')", InvalidValueError, "comes last"),
        ("Values.order(ranks='2-A')", ParseError, "range"),
        ("Values.order(suits={'h', 's'})", TypeError, "lowest first"),
        ("Values.order(by_suit='SHDC')", TypeError, "True or False"),
        ("HCP(Deck('AS'))", TypeError, "a card must be"),
        ("HCP()", TypeError, "card"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        eval(call, {**globals(), "itertools": itertools})


def test_values_need_neither_the_extension_nor_numpy():
    script = """
        import sys
        sys.modules["pycards._native"] = sys.modules["numpy"] = None
        from pycards import Deck, Values
        hand = Deck("AS 2H KD")
        points = Values(ranks={"A": 4, "K": 3})
        hand.sort(key=points)
        print(hand.total(points), points("KS"), hand[0].name, len(hand.odds(2, points)))
    """
    assert python_output(script, PYCARDS_BACKEND="") == "7 3 two of hearts 3\n"
