import hashlib
import json
import random
from collections import Counter
from itertools import pairwise

import pytest
from helpers import ROOT, assert_uniform

from pycards import CDeck, PyDeck
from pycards._deck.backends import seeded

# Seeded orders are permanent. If these tests fail, mend the code and leave the file alone.
ORDERS = json.loads((ROOT / "tests/data/seeded_orders.json").read_text())


def codes(deck):
    return bytes(card.code for card in deck)


@pytest.mark.parametrize("seed", ORDERS["packs"])
def test_seeded_packs_never_change(kind, seed):
    deck = kind()
    deck.shuffle(int(seed))
    assert deck == kind(ORDERS["packs"][seed])


@pytest.mark.parametrize("size", ORDERS["sha256_of_codes_by_size"])
def test_seeded_orders_never_change_at_other_sizes(kind, size):
    deck = kind(packs=1923, jokers=4)[: int(size)]
    deck.shuffle(2026)
    assert hashlib.sha256(codes(deck)).hexdigest() == ORDERS["sha256_of_codes_by_size"][size]


def test_the_order_from_a_seeded_random_never_changes(kind):
    deck = kind()
    deck.shuffle(random.Random(7))
    assert deck == kind(ORDERS["random_7"])


def test_the_generator_gives_the_published_xoshiro256_starstar_numbers():
    words = seeded.words_from_key(b"".join(n.to_bytes(8, "little") for n in (1, 2, 3, 4)))
    assert [next(words) for _ in range(4)] == [11520, 0, 1509978240, 1215971899390074240]


def test_backends_agree_at_every_size():
    for size in range(300):
        decks = CDeck(packs=6)[:size], PyDeck(packs=6)[:size]
        for deck in decks:
            deck.shuffle(size * 2**55)
            deck.shuffle(random.Random(size))
        assert decks[0] == decks[1]


def test_a_random_supplies_256_bits_to_each_shuffle(kind):
    used, twin = random.Random(1), random.Random(1)
    kind().shuffle(used)
    twin.getrandbits(256)
    assert used.getstate() == twin.getstate()


def test_any_random_will_do(kind):
    class Stuck(random.Random):
        def getrandbits(self, bits):
            return 0

    for rng in Stuck(), random.SystemRandom():
        deck = kind()
        deck.shuffle(rng)
        assert deck != kind()
        assert sorted(deck) == sorted(kind())


def test_no_seed_follows_the_random_module(kind):
    decks = kind(), kind(), kind()
    for deck, seed in zip(decks, (1, 1, 2), strict=True):
        random.seed(seed)
        deck.shuffle()
    assert decks[0] == decks[1] != decks[2]


def shuffles(deck, times, seeding="int"):
    """Each starts from the same order, as shuffling again would hide a bias."""
    rng = random.Random(5)
    random.seed(5)
    for number in range(times):
        copy = deck[:]
        copy.shuffle({"int": number, "Random": rng, "None": None}[seeding])
        yield copy._codes()


@pytest.mark.parametrize("seeding", ["int", "Random", "None"])
def test_every_order_of_five_cards_is_equally_likely(kind, seeding):
    assert_uniform(Counter(shuffles(kind()[:5], 6_000, seeding)), 120)


@pytest.mark.parametrize("size", [8, 9, 52])
def test_every_card_is_equally_likely_in_every_place(kind, size):
    orders = list(shuffles(kind()[:size], 4_000))
    for place in range(size):
        assert_uniform(Counter(order[place] for order in orders), size)


def test_cards_that_share_a_pile_keep_no_order():
    # Had shared piles gone unshuffled, neighbours would mostly be in descending order.
    pack = CDeck(sorted(CDeck()))
    rises = sum(a < b for order in shuffles(pack, 20_000) for a, b in pairwise(order))
    assert abs(rises / 20_000 - 25.5) < 4 * (53 / 12 / 20_000) ** 0.5


def test_a_deck_large_enough_to_scatter_twice_is_uniform():
    deck = CDeck(packs=0, jokers=3_999) + "2H"
    assert_uniform(Counter(order.index(0) // 40 for order in shuffles(deck, 3_000)), 100)
