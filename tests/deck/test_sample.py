import pickle
import random
import signal
import tracemalloc
from collections import Counter

import numpy as np
import pytest
from helpers import assert_near, assert_uniform, sizes

from pycards import Card, CDeck, DeckIndexError, InvalidValueError, PyDeck, Rank, Suit, Values


def test_a_sample_is_a_sequence_of_hands_and_leaves_the_deck(kind):
    deck = kind(jokers=1)
    hands = deck.sample(5, 10, seed=1)
    rows = list(hands)
    assert deck == kind(jokers=1)
    assert len(hands) == len(rows) == 10
    assert all(type(hand) is tuple and len(set(hand) & set(deck)) == 5 for hand in rows)
    assert (hands[0], hands[-1], hands.index(rows[3])) == (rows[0], rows[9], 3)
    for part in slice(2, 5), slice(5, 2), slice(None, None, -3):
        assert list(hands[part]) == rows[part]
    assert pickle.loads(pickle.dumps(hands)) == hands != deck.sample(5, 10, seed=2)
    with pytest.raises(DeckIndexError):
        hands[10]


def test_a_sample_equals_a_list_of_its_hands_and_is_searched_for_hands(kind):
    hands = kind("AS").sample(1, 2)
    hand = (Card("AS"),)
    assert hands == [hand, hand]
    assert hands != [hand]
    assert (hand in hands, hands.count(hand)) == (True, 2)
    for slip in "Card('AS') in hands", "hands.count('AS')":
        with pytest.raises(TypeError, match="a sample holds hands"):
            eval(slip)


def test_arithmetic_on_a_sample_does_not_wrap_round(kind):
    hands = kind().sample(2, 20_000, seed=1)
    for ranks in hands.ranks, np.asarray(hands) // 4:
        assert ranks.dtype == np.int64
        assert_near((abs(ranks[:, 0] - ranks[:, 1]) == 1).sum(), len(hands), 192 / 1326)


def test_a_samples_numbers_are_those_of_its_cards(kind):
    points = Values(ranks={"A": 10**12, "2": -3}, suits={"clubs": 1}, cards={"Joker": 7})
    hands = kind(jokers=9).sample(7, 40, seed=1)[::-2]
    assert hands.ranks.tolist() == [[card.rank for card in hand] for hand in hands]
    suits = [[card.suit.value if card.suit else 4 for card in hand] for hand in hands]
    assert hands.suits.tolist() == suits
    for name, argument in ("total", points), ("count_rank", "Joker"), ("count_suit", "hearts"):
        numbers = getattr(hands, name)(argument)
        assert numbers.dtype == np.int64
        assert numbers.tolist() == [getattr(kind(hand), name)(argument) for hand in hands]


def test_totals_go_on_past_one_call():
    hands = CDeck().sample(13, 50_000, seed=1)
    assert np.array_equal(hands.count_suit("s"), (hands.suits == Suit.SPADES).sum(axis=1))


@pytest.mark.parametrize(
    ("on_arrays", "on_a_card"),
    [
        ("hands.suits == Suit.SPADES", "card.suit is Suit.SPADES"),
        ("'spades' != hands.suits", "card.suit is not Suit.SPADES"),
        ("hands.suits < Suit.CLUBS", "card.suit < Suit.CLUBS"),
        ("Suit.CLUBS <= hands.suits", "card.suit >= Suit.CLUBS"),
        ("hands.ranks == 'K'", "card.rank == 13"),
        ("hands.ranks > Rank.TEN", "card.rank > 10"),
        ("hands.ranks <= 'nine'", "card.rank <= 9"),
        ("np.isin(hands.suits, [Suit.HEARTS, 'diamonds'])", "card.color == 'red'"),
        ("np.isin(hands.suits, np.array(['S', 'C']), invert=True)", "card.color == 'red'"),
        ("np.isin(hands.ranks, test_elements={'J', Rank.QUEEN, 13})", "10 < card.rank < 14"),
        ("np.isin(hands.ranks, range(2, 5))", "card.rank < 5"),
        ("hands.ranks.astype(str) == '4'", "card.rank == 4"),
        ("np.isin(hands.suits.astype(str), ['0', '3'])", "card.color == 'red'"),
    ],
)
def test_a_samples_ranks_and_suits_compare_as_its_cards_do(on_arrays, on_a_card):
    hands = CDeck().sample(5, 20, seed=1)
    found = eval(on_arrays, {**globals(), "hands": hands})
    test = eval(f"lambda card: {on_a_card}")
    assert found.tolist() == [list(map(test, hand)) for hand in hands]


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("np.asarray(hands) == Suit.SPADES", "write .* hands.suits == suit"),
        ("np.asarray(hands) == Card('4H')", "write card.code"),
        ("hands.ranks == Card('4H')", "a rank must be"),
        ("hands.ranks == Suit.CLUBS", "a rank must be"),
        ("hands.suits == Rank.TWO", "a suit must be"),
        ("np.isin(hands.suits, [Card('4H')])", "a suit must be"),
        ("np.isin(hands.ranks, CDeck('4H'))", "a rank must be"),
    ],
)
def test_a_samples_numbers_never_match_another_kind_of_thing(slip, message):
    with pytest.raises(TypeError, match=message):
        eval(slip, {**globals(), "hands": CDeck("AS KD").sample(2, 3)})


def test_what_is_worked_out_from_a_samples_numbers_is_plain():
    hands = CDeck().sample(5, 3)
    for plain in hands.ranks + 1, hands.ranks == Rank.TWO, pickle.loads(pickle.dumps(hands.ranks)):
        assert type(plain) is np.ndarray
    assert isinstance(hands.ranks.mean(), float)
    assert isinstance(hands.ranks.max(), np.int64)


def test_numpy_sees_the_codes_without_a_copy(kind):
    hands = kind().sample(5, 7)
    codes = np.asarray(hands, np.uint8)
    assert (codes.shape, codes.dtype, codes.flags.writeable) == ((7, 5), np.uint8, False)
    assert np.shares_memory(codes, np.asarray(hands, np.uint8))
    assert np.array(hands, np.uint8).flags.writeable
    rows = list(hands)
    del hands
    assert [tuple(map(Card.from_code, row)) for row in codes] == rows


def test_a_row_of_codes_makes_a_deck(kind):
    hands = kind(jokers=9).sample(30, 2, seed=1)
    assert kind.from_codes(np.asarray(hands)[1]) == hands[1]


@pytest.mark.parametrize(("size", "times"), [(0, 3), (5, 0), (1, 1), (52, 2)])
def test_edge_shapes(kind, size, times):
    hands = kind().sample(size, times)
    assert np.asarray(hands).shape == hands.ranks.shape == (times, size)
    assert hands.total(Values(lambda card: 1)).tolist() == [size] * times
    assert [len(set(hand)) for hand in hands] == [size] * times


@pytest.mark.parametrize(
    ("packs", "size", "times"), [(1, 5, 60_000), (1, 52, 20), (6, 9, 50), (1923, 99_996, 1)]
)
def test_backends_agree(packs, size, times):
    in_c, in_python = (kind(packs=packs).sample(size, times, 9) for kind in (CDeck, PyDeck))
    assert in_c == in_python


def test_each_kind_of_seed_repeats(kind):
    assert kind().sample(5, 3, random.Random(1)) == kind().sample(5, 3, random.Random(1))
    random.seed(1)
    first = kind().sample(5, 3)
    second = kind().sample(5, 3)
    random.seed(1)
    assert kind().sample(5, 3) == first != second


@pytest.mark.parametrize("count", [255, 256, 257])
def test_each_card_is_as_likely_on_either_side_of_the_change_of_method(count):
    deck = CDeck(packs=0, jokers=count - 52) + CDeck()
    assert deck.sample(count, 3, seed=1) == PyDeck(deck).sample(count, 3, seed=1)
    assert [sorted(hand) for hand in deck.sample(count, 3)] == [sorted(deck)] * 3
    last = np.asarray(deck.sample(5, 100_000, seed=1))[:, -1]
    assert_near((last == 52).sum(), len(last), 1 - 52 / count)
    assert_uniform(Counter(last[last < 52].tolist()), 52)


def test_hands_are_uniform_and_independent(kind):
    hands = list(kind()[:4].sample(2, 20_000, seed=1))
    assert_uniform(Counter(zip(hands[::2], hands[1::2], strict=True)), 12 * 12)


def test_each_place_in_a_long_hand_is_uniform():
    for column in np.asarray(CDeck().sample(52, 20_000, seed=1)).T:
        assert_uniform(Counter(column.tolist()), 52)


@sizes(400_000, 2_000_000)
def test_poker_odds(size):
    hands = CDeck().sample(5, size, seed=1)
    ranks = np.sort(hands.ranks)
    suits = hands.suits
    assert_near((ranks[:, 1:] == ranks[:, :-1]).any(axis=1).sum(), size, 0.492917)
    assert_near((suits == suits[:, :1]).all(axis=1).sum(), size, 0.001981)


@pytest.mark.parametrize(
    ("args", "error"),
    [
        ((53, 1), DeckIndexError),
        ((2**70, 0), DeckIndexError),
        ((-1, 1), InvalidValueError),
        ((5, -1), InvalidValueError),
        ((4, 2**28 + 1), InvalidValueError),
        ((0, 2**70), InvalidValueError),
        ((5, 1, -1), InvalidValueError),
        ((5, 1e3), TypeError),
        ((5, 1, "seed"), TypeError),
    ],
)
def test_bad_arguments(kind, args, error):
    with pytest.raises(error):
        kind().sample(*args)


def test_ctrl_c_stops_a_long_sample(kind):
    class Interrupting(random.Random):
        calls = 0

        def getrandbits(self, bits):
            self.calls += 1
            if self.calls == 2:
                signal.default_int_handler(signal.SIGINT, None)
            return super().getrandbits(bits)

    rng = Interrupting(1)
    with pytest.raises(KeyboardInterrupt):
        kind().sample(5, 2_000_000, rng)
    assert rng.calls == 2


@pytest.mark.parametrize("step", [2, -3])
def test_a_stepped_slice_takes_little_more_memory_than_its_result(step):
    hands = CDeck().sample(5, 300_000, seed=1)
    tracemalloc.start()
    some = hands[::step]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal(some, np.asarray(hands)[::step])
    assert peak < 2 * 5 * len(some)
