"""One hand, or each of many: against the rules, the published counts and treys."""

import pickle
import random
from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy
import pytest
import treys
from helpers import exhaustive, sizes

from pycards import CDeck, Deck, Hands, PycardsError, PyDeck, poker
from pycards.poker import Kind

# How many hands there are of each kind, from a high card up.
FIVE_CARDS = [1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40]
SEVEN_CARDS = [
    *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
    *(4_047_644, 3_473_184, 224_848, 41_584),
]

# From the best down. Each has its name, and its best five cards.
HANDS = {
    "10S JS QS KS AS AH AD": ("royal flush", "AS KS QS JS 10S"),
    "AH 2H 3H 4H 5H 6H 7S": ("straight flush, six high", "6H 5H 4H 3H 2H"),
    "AS 6S AH 2H 3H 4H 5H": ("straight flush, five high", "5H 4H 3H 2H AH"),
    "6S 6H 6C 6D 2S 2H 9C": ("four of a kind, sixes", "6S 6H 6C 6D 9C"),
    "9S 9H 9C QD QS QH 2C": ("full house, queens over nines", "QD QS QH 9S 9H"),
    "2S 2H 2C 5D 5S KH KC": ("full house, twos over kings", "2S 2H 2C KH KC"),
    "KS KD 2D 4D 7D 8D 9D": ("flush, king high", "KD 9D 8D 7D 4D"),
    "10C JD QS KH AS AD AH": ("straight, ace high", "AS KH QS JD 10C"),
    "AS 2D 3C 4H 5S": ("straight, five high", "5S 4H 3C 2D AS"),
    "7S 7H 7C 2D KS 9H": ("three of a kind, sevens", "7S 7H 7C KS 9H"),
    "3S 3H 9C 9D KS KH 2C": ("two pair, kings and nines", "KS KH 9C 9D 3S"),
    "AS AH 3C 9D KS 7H 2C": ("pair of aces", "AS AH KS 9D 7H"),
    "QS KH AC 2D 3S": ("ace high", "AC KH QS 3S 2D"),
    "7S 5H 4C 3D 2S": ("seven high", "7S 5H 4C 3D 2S"),
}


@pytest.mark.parametrize("cards", HANDS)
def test_a_hand_has_its_name_and_its_best_five(cards):
    name, best = HANDS[cards]
    hand = poker.best_hand(cards)
    assert (str(hand), hand.cards) == (name, tuple(Deck(best)))
    assert hand.strength == poker.strength(cards) == poker.strength(best)
    assert eval(repr(hand), vars(poker)).cards == hand.cards
    assert pickle.loads(pickle.dumps(hand)).cards == hand.cards


def test_hands_compare_and_hash_by_strength_alone():
    hands = list(map(poker.best_hand, HANDS))
    assert sorted(hands, reverse=True) == hands
    assert len(set(hands)) == len(hands)
    spades, hearts = poker.best_hand("AS KS 2S 3S 9S"), poker.best_hand("AH KH 2H 3H 9H 9C")
    assert spades == hearts <= spades >= hearts
    assert len({spades, hearts}) == 1


def test_a_strength_is_the_kind_and_the_five_ranks_for_good():
    assert poker.strength("10S JS QS KS AS") == 0x8EDCBA
    assert poker.strength("AS 2D 3C 4H 5S") == 0x454321
    assert poker.strength("3S 3H 9C 9D KS KH 2C") == 0x2DD993
    assert poker.strength("7S 5H 4C 3D 2S") == 0x075432


def test_a_kind_prints_in_words_and_refuses_its_name():
    assert f"{Kind.TWO_PAIR:>9}|{Kind.FLUSH}|{Kind.PAIR!r}" == " two pair|flush|Kind.PAIR"
    hand = poker.best_hand("AS KS 2S 3S 9S")
    assert hand.kind is Kind.FLUSH
    assert hand.kind == 5
    assert hand.kind not in ("", None, "nobody")
    for name in "flush", "Full House", "TWO_PAIR", "royal flush", str(hand):
        for compare in hand.kind.__eq__, hand.kind.__ne__, hand.__eq__:
            with pytest.raises(TypeError, match=r"Kind\.FLUSH"):
                compare(name)
    with pytest.raises(TypeError, match=r"hand\.kind"):
        hand == Kind.FLUSH  # noqa: B015


def test_a_kind_is_made_from_its_name_and_formats_as_a_number_too():
    for kind in Kind:
        assert Kind(str(kind)) is Kind(kind.name) is Kind(str(kind).title()) is kind
        assert f"{kind:d} {kind:02}" == f"{kind.value} 0{kind.value}"
    for slip in "royal flush", "", 9, None:
        with pytest.raises(PycardsError, match=r"is not a Kind: use 0 to 8, or .* 'full house'"):
            Kind(slip)


def test_a_samples_kinds_compare_with_names():
    kinds = poker.kinds(["AS KS 2S 3S 9S", "AS AH 2S 3S 9S", "AS AH 2S 2H 9S"])
    assert (kinds == "flush").tolist() == [True, False, False]
    assert (kinds[1:] >= "two pair").tolist() == [False, True]
    for wanted in ["pair", "flush"], {Kind.PAIR, Kind.FLUSH}:
        assert numpy.isin(kinds, wanted).tolist() == [True, True, False]
    assert "pair" in kinds
    with pytest.raises(ValueError, match="not a Kind"):
        kinds == "royal flush"  # noqa: B015


def test_a_hand_refuses_to_be_compared_with_its_cards_or_its_strength():
    text = "AS KS QS JS 10S"
    hand = poker.best_hand(text)
    for slip in text, text.split(), Deck(text), hand.cards, hand.strength, poker.strengths([text]):
        with pytest.raises(TypeError, match=r"hand\.cards or hand\.strength"):
            slip != hand  # noqa: B015
    assert hand not in (None, "", "nobody", [], (), {}, False, -1, [hand])


def test_codes_are_refused_with_the_way_to_read_them():
    with pytest.raises(TypeError, match=r"Deck\.from_codes"):
        poker.strengths(numpy.asarray(Deck().sample(7, 2)))


def test_cards_come_in_any_form_that_a_deck_takes():
    text = "9S 9H 9C QD QS QH 2C"
    cards = list(Deck(text))
    forms = cards, tuple(cards), set(cards), iter(cards), text.split(), CDeck(text), PyDeck(text)
    assert {poker.strength(form) for form in (*forms, "9s9h9cQdQsQh2c")} == {0x6CCC99}
    assert poker.strength(cards=cards) == poker.best_hand(iter(cards)).strength == 0x6CCC99
    for arguments, keywords in ([], {}), ([cards, cards], {}), ([], {"hand": cards}), ([7], {}):
        with pytest.raises(TypeError):
            poker.strength(*arguments, **keywords)


IMPOSSIBLE = {
    "AS KS QS JS": "five to seven cards, not 4",
    "": "not 0",
    "2S 3S 4S 5S 6S 7S 8S 9S": "five to seven cards, not 8",
    "AS KS QS JS Joker": "without Jokers",
    "AS KS QS JS 10S Joker": "without Jokers",
    "AS KS QS JS 10S AS": "A♠ appears twice",
    "2H 2H 2H 2H 2H 2H 2H": "2♥ appears twice",
    "AD AD AD AD AD AD AD": "A♦ appears twice",
}


@pytest.mark.parametrize("text", IMPOSSIBLE)
def test_nothing_impossible_is_ranked(text):
    cards = list(Deck(text))
    sample = Hands(bytes(Deck(cards)) * 2, len(cards), 2)
    calls = [
        *((poker.strength, form) for form in (text, cards, CDeck(cards))),
        (poker.best_hand, text),
        (poker.strengths, [text]),
        (poker.kinds, sample),
    ]
    for call, given in calls:
        with pytest.raises(ValueError, match=IMPOSSIBLE[text]):
            call(given)


def test_a_sample_is_checked_to_its_last_hand():
    with pytest.raises(ValueError, match="A♠ appears twice"):
        poker.strengths(Deck().sample(5, 500, seed=1), held="AS")
    with pytest.raises(ValueError, match="without Jokers"):
        poker.strengths(Hands(bytes([0, 1, 2, 3, 4] * 9 + [0, 1, 2, 3, 255]), 5, 10))


def test_held_cards_are_checked_whatever_the_sample_has():
    with pytest.raises(ValueError, match="A♠ appears twice"):
        poker.strengths(Deck("2H 3H 4H 9C").sample(4, 1), held="AS AS")
    with pytest.raises(ValueError, match="five to seven cards, not 8"):
        poker.strengths(Deck().sample(7, 0), held="AS")


@pytest.mark.parametrize(("size", "held"), [(5, ""), (7, ""), (4, "AS KS"), (0, "2S 3S 4S 5S 7H")])
def test_a_sample_gives_what_each_of_its_hands_does(size, held, monkeypatch):
    monkeypatch.setattr("pycards.poker._strengths._HANDS_PER_CALL", 64)
    sample = (Deck() - held).sample(size, 150, seed=1)
    hands = [poker.best_hand([*Deck(held), *hand]) for hand in sample]
    for given in sample, list(sample):
        assert poker.strengths(given, held).tolist() == [hand.strength for hand in hands]
        assert poker.kinds(given, held=held).tolist() == [hand.kind for hand in hands]
    assert poker.kinds(sample[:0], held).shape == poker.kinds([]).shape == (0,)


def one_hand_of_each_strength(size):
    """Every way to hold ranks with no flush, and every flush."""
    for ranks in combinations_with_replacement(range(13), size):
        if max(Counter(ranks).values()) <= 4:
            yield [4 * rank + place % 4 for place, rank in enumerate(ranks)]
    for suited in range(5, size + 1):
        for ranks in combinations(range(13), suited):
            yield [4 * rank for rank in ranks] + [1, 2][: size - suited]


def for_treys(cards):
    return [treys.Card.new(card.abbrev) for card in cards]


@pytest.fixture(scope="module")
def treys_score():
    evaluate = treys.Evaluator().evaluate
    return lambda cards: evaluate(for_treys(cards), [])


def assert_same_order(strengths, scores):
    """Of the other library's scores, the lower wins."""
    pairs = sorted(set(zip(strengths, scores, strict=True)))
    assert len(pairs) == len(set(strengths))
    assert [score for _, score in pairs] == sorted(set(scores), reverse=True)


@pytest.mark.parametrize(
    ("size", "count"), [(5, 7_462), exhaustive(6, 6_075), exhaustive(7, 4_824)]
)
def test_every_strength_is_there_in_the_order_of_treys(size, count, treys_score):
    hands = [list(Deck.from_codes(bytes(codes))) for codes in one_hand_of_each_strength(size)]
    strengths = list(map(poker.strength, hands))
    assert len(set(strengths)) == count
    assert_same_order(strengths, list(map(treys_score, hands)))


@sizes(500, 100_000)
def test_random_hands_rank_as_in_treys(size, treys_score):
    rng = random.Random(1)
    packs = list(Deck()), list(Deck(ranks="A 2 3 4 5 6")), list(Deck().of_suit("s") + "AH AD 2H 2D")
    hands = [rng.sample(rng.choice(packs), rng.randint(5, 7)) for _ in range(size)]
    assert_same_order(list(map(poker.strength, hands)), list(map(treys_score, hands)))
    for cards in hands[:2_000]:
        best = poker.best_hand(cards)
        assert set(best.cards) <= set(cards)
        assert treys_score(best.cards) == treys_score(cards)


@pytest.mark.exhaustive
def test_ranking_each_hand_of_seven_gives_the_published_counts(backend):
    """`odds` counts hands that play alike together. This ranks every one, or in Python, five."""
    size, counts = {"c": (7, SEVEN_CARDS), "python": (5, FIVE_CARDS)}[backend]
    lows = sorted(combinations(range(52), 4), key=max)
    rows = numpy.array(lows, numpy.uint8)
    found = numpy.zeros(9, numpy.int64)
    for highs in combinations(range(4, 52), size - 4):
        below = rows[: comb(highs[0], 4)]
        kinds = poker.kinds(Hands(below.tobytes(), 4, len(below)), Deck.from_codes(highs))
        found += numpy.bincount(kinds, minlength=9)
    assert found.tolist() == counts


@pytest.mark.parametrize("size", [5, exhaustive(7)])
def test_the_odds_are_the_published_counts(size):
    odds = poker.odds(Deck(), size)
    counts = FIVE_CARDS if size == 5 else SEVEN_CARDS
    assert [odds[kind] * comb(52, size) for kind in Kind] == counts
