import copy
import hashlib
import json
import pickle
import random
from collections import Counter
from itertools import pairwise
from math import comb, factorial

import numpy as np
import pytest
from helpers import ROOT, assert_near, assert_uniform, exhaustive, python_output, sizes

from pycards import CDeck, PyDeck
from pycards._deck import Chooser
from pycards._deck.backends import seeded
from pycards.games import GoFish

# Seeded orders are permanent. If these tests fail, mend the code and leave the file alone.
ORDERS = json.loads((ROOT / "tests/data/seeded_orders.json").read_text(encoding="utf-8"))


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
    numbers = seeded.numbers_from(b"".join(n.to_bytes(8, "little") for n in (1, 2, 3, 4)))
    assert [next(numbers) for _ in range(4)] == [11520, 0, 1509978240, 1215971899390074240]


def test_backends_agree_at_every_size():
    for size in range(300):
        decks = CDeck(packs=6)[:size], PyDeck(packs=6)[:size]
        for deck in decks:
            deck.shuffle(size * 2**55)
            deck.shuffle(random.Random(size))
        assert decks[0] == decks[1]


def test_a_random_supplies_256_bits_to_each_shuffle(kind):
    used = random.Random(1)
    twin = random.Random(1)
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
        twin = deck[:]
        twin.shuffle({"int": number, "Random": rng, "None": None}[seeding])
        yield twin._codes()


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


@sizes(20, 100)
def test_a_deck_large_enough_to_scatter_twice_is_uniform(size):
    deck = CDeck(packs=0, jokers=3_999) + "2H"
    places = [order.index(0) for order in shuffles(deck, 30 * size)]
    assert_uniform(Counter(place * size // 4_000 for place in places), size)


class OnlyFloats(random.Random):
    """The least that the standard library asks of a subclass, and only 31 bits of that."""

    def seed(self, number):
        self.state = number

    def random(self):
        self.state = (self.state * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.state >> 33) / 2**31


class OneWordMasked(OnlyFloats):
    def getrandbits(self, count):
        return int(self.random() * 2**31) & (1 << count) - 1


class OneWordShifted(OnlyFloats):
    def getrandbits(self, count):
        return int(self.random() * 2**31) >> 31 - count


@pytest.mark.parametrize("generator", [OnlyFloats, OneWordMasked, OneWordShifted])
@sizes(240, 1_200)
def test_any_generator_that_the_standard_library_can_use(kind, generator, size):
    def results(rng):
        shuffled = kind()
        riffled = kind()
        shuffled.shuffle(rng)
        riffled.riffle(perfect=False, seed=rng)
        hand = kind().sample(9, 1, rng)[0]
        game = GoFish(rng)
        return [tuple(shuffled), tuple(riffled), hand, game.view(0).hand]

    rng = generator(1)
    first = results(rng)
    second = results(rng)
    other = results(generator(2))
    assert results(generator(1)) == first
    assert len({*first, *second, *other}) == 12

    orders = Counter()
    for _ in range(size):
        deck = kind("2H 3H 4H 5H")
        deck.shuffle(rng)
        orders[str(deck)] += 1
    assert_uniform(orders, 24)


@pytest.mark.parametrize("generator", [np.random.default_rng, np.random.RandomState])
def test_a_numpy_generator_supplies_256_bits_as_a_random_does(kind, generator):
    class Wrapped(random.Random):
        def getrandbits(self, count):
            return int.from_bytes(twin.bytes(count // 8), "little")

    def results(kind, rng):
        shuffled = kind()
        riffled = kind()
        shuffled.shuffle(rng)
        riffled.riffle(perfect=False, seed=rng)
        return shuffled, riffled, kind().sample(9, 2, rng)

    rng = generator(1)
    twin = generator(1)
    assert results(kind, rng) == results(PyDeck, Wrapped()) != results(kind, rng)


def test_seeds_are_told_apart_without_importing_numpy():
    script = """
        import sys, pycards
        pycards.PyDeck().shuffle(1)
        print("numpy" in sys.modules)
    """
    assert python_output(script) == "False\n"


def test_a_copied_chooser_goes_on_alone_and_alike():
    def choices(chooser):
        return [chooser.choice(range(1000)) for _ in range(5)]

    chooser = Chooser(1)
    untouched = Chooser(1)
    for _ in range(3):
        copied = copy.deepcopy(chooser)
        unpickled = pickle.loads(pickle.dumps(copied))
        assert choices(copied) == choices(unpickled) == choices(chooser) == choices(untouched)


# Riffling by hand


@pytest.mark.parametrize("seed", ORDERS["seven_riffles"])
def test_seeded_riffles_never_change(kind, seed):
    deck = kind(packs=2)
    deck.riffle(7, perfect=False, seed=int(seed))
    assert deck == kind(ORDERS["seven_riffles"][seed])


def test_one_riffle_has_the_models_odds(kind):
    # Of the 16 ways to cut and drop four cards, 5 change nothing and 11 each give another order.
    orders = Counter()
    for seed in range(8_000):
        deck = kind("2H 3H 4H 5H")
        deck.riffle(perfect=False, seed=seed)
        orders[str(deck)] += 1
    assert_near(orders.pop("2♥ 3♥ 4♥ 5♥"), 8_000, 5 / 16)
    assert_uniform(orders, 11)


@pytest.mark.parametrize(("times", "distance"), [(5, 0.924), (6, 0.614), (7, 0.334), (8, 0.167)])
def test_riffles_approach_uniform_as_bayer_and_diaconis_found(times, distance):
    pack = CDeck(sorted(CDeck()))
    seen = Counter()
    for seed in range(8_000):
        deck = pack[:]
        deck.riffle(times, perfect=False, seed=seed)
        places = sorted(range(52), key=codes(deck).__getitem__)
        seen[1 + sum(a > b for a, b in pairwise(places))] += 1

    def eulerian(runs):
        return sum((-1) ** k * comb(53, k) * (runs - k) ** 52 for k in range(runs))

    gaps = (abs(seen[runs] / 8_000 - eulerian(runs) / factorial(52)) for runs in range(1, 53))
    assert sum(gaps) / 2 == pytest.approx(distance, abs=0.02)


# At 2,200 cards C hands the work to Python, and at 2,001 it does not.
LONG = [exhaustive(size) for size in (2_001, 2_200)]


def test_a_perfect_riffle_too_long_for_c_is_the_same_as_several_shorter_ones():
    at_once = CDeck(packs=50)
    in_parts = CDeck(packs=50)
    at_once.riffle(900)
    for _ in range(3):
        in_parts.riffle(300)
    assert at_once == in_parts


@pytest.mark.parametrize("size", [0, 1, 63, 64, 65, 128, *LONG])
def test_backends_riffle_alike_however_long_it_takes(kind, size):
    decks = (kind(packs=50)[:size], PyDeck(packs=50)[:size])
    times = 3 if size < 2_000 else 910
    for deck in decks:
        deck.riffle(times)
        deck.riffle(times, perfect=False, seed=random.Random(size))
    assert decks[0] == decks[1]
