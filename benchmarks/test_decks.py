"""The C deck, the Python deck and a list on the same work, timed by pytest-benchmark.

To add a benchmark, copy one. pytest-benchmark calls the work many times, so it must not use up its
cards. A test that takes `Deck` runs on both decks, and one that takes `packs` runs at both sizes.
Name a list's test after the decks', with `_list` at the end, and they share a table.
"""

import random

import pytest

from pycards import CDeck, PyDeck, Rank, Values
from pycards._cli.bench import lists, programs
from pycards.arena import simulate
from pycards.games import GoFish, Joker
from pycards.poker._internal import STRENGTH_ON

CALLS = 520  # in a round, where one call is too quick to time
PILES = 500  # in a round, as a processor learns the steps that sort a few dozen


@pytest.fixture(params=[CDeck, PyDeck], ids=["c", "python"])
def Deck(request):
    return request.param


@pytest.fixture(params=[1, 10], ids=["52", "520"])
def packs(request):
    return request.param


@pytest.fixture(autouse=True)
def group(benchmark, request):
    benchmark.group = request.node.originalname.removeprefix("test_").removesuffix("_list")
    if "packs" in request.fixturenames:
        benchmark.group += f", {52 * request.getfixturevalue('packs')} cards"


def codes(packs):
    """A list's cards are ints, which are quickest. A card's code goes up with its rank."""
    return list(range(52)) * packs


def shuffled_codes(packs):
    return [random.Random(seed).sample(codes(packs), 52 * packs) for seed in range(PILES)]


def sort_copies(piles):
    """Returns the last. Sorting would use up a shuffled pile, so the time includes a copy."""
    for pile in piles:
        copy = pile.copy()
        copy.sort()
    return copy


# Single calls


def test_new_deck(benchmark, Deck, packs):
    deck = benchmark(Deck, packs=packs)
    assert sorted(bytes(deck)) == sorted(codes(packs))


def test_new_deck_list(benchmark, packs):
    assert benchmark(codes(packs).copy) == codes(packs)


def test_shuffle(benchmark, Deck, packs):
    deck = Deck(packs=packs)
    benchmark(deck.shuffle)
    assert deck != Deck(packs=packs)
    assert sorted(deck) == sorted(Deck(packs=packs))


def test_shuffle_list(benchmark, packs):
    cards = codes(packs)
    benchmark(lists.shuffle, cards)
    assert cards != codes(packs)
    assert sorted(cards) == sorted(codes(packs))


def test_riffle(benchmark, Deck, packs):
    deck = Deck(packs=packs)
    benchmark(deck.riffle)
    before = list(deck)
    deck.riffle()
    assert deck[::2] + deck[1::2] == before


def test_riffle_list(benchmark, packs):
    def riffle():
        cards[::2], cards[1::2] = cards[:half], cards[half:]

    cards = codes(packs)
    half = len(cards) // 2
    benchmark(riffle)
    before = list(cards)
    riffle()
    assert cards[::2] + cards[1::2] == before


def test_sort(benchmark, Deck, packs):
    decks = [Deck.from_codes(pile) for pile in shuffled_codes(packs)]
    deck = benchmark(sort_copies, decks)
    assert [card.rank for card in deck] == sorted(card.rank for card in Deck(packs=packs))


def test_sort_list(benchmark, packs):
    assert benchmark(sort_copies, shuffled_codes(packs)) == sorted(codes(packs))


def test_top_to_bottom(benchmark, Deck, packs):
    def go_round():
        for _ in range(CALLS):
            deck.add(deck.draw(), bottom=True)

    deck = Deck(packs=packs)
    deck.shuffle(seed=1)
    before = list(deck)
    benchmark(go_round)
    assert deck == before


def test_top_to_bottom_list(benchmark, packs):
    def go_round():
        for _ in range(CALLS):
            cards.append(cards.pop(0))

    cards = codes(packs)
    before = list(cards)
    benchmark(go_round)
    assert cards == before


def test_bridge_deal(benchmark, Deck):
    def deal_and_count():
        deck = Deck()
        deck.shuffle()
        return [hand.total(points) for hand in deck.deal_hands(4)]

    points = Values(ranks={"A": 4, "K": 3, "Q": 2, "J": 1})
    assert sum(benchmark(deal_and_count)) == 40


def test_bridge_deal_list(benchmark):
    def deal_and_count():
        cards = codes(1)
        lists.shuffle(cards)
        return [sum(bytearray(cards[seat::4]).translate(lists.POINTS)) for seat in range(4)]

    assert sum(benchmark(deal_and_count)) == 40


@pytest.mark.parametrize("backend", ["c", "python"])
def test_poker_hand(benchmark, backend):
    hands = [list(hand) for hand in PyDeck().sample(7, CALLS, seed=1)]
    strengths = benchmark(lambda: list(map(STRENGTH_ON[backend], hands)))
    assert strengths == list(map(STRENGTH_ON["python"], hands))


# Whole programs


def test_blackjack(benchmark, Deck):
    rounds, wins = benchmark(programs.blackjack, Deck, Deck.shuffle)
    assert 0 < wins < rounds == 120


def test_blackjack_list(benchmark):
    rounds, wins = benchmark(programs.blackjack_on_lists, lists.shuffle)
    assert 0 < wins < rounds == 120


def play_at_random(game_class, deck):
    """Every call plays the same game, on either deck."""
    rng = random.Random(1)
    pack = deck.copy()
    pack.shuffle(rng)
    game = game_class(rng, deck=pack)
    while moves := game.legal_moves:
        game.play(rng.choice(moves))
    return game


def test_go_fish(benchmark, Deck):
    game = benchmark(play_at_random, GoFish, Deck())
    assert sum(map(len, game.view(0).books)) == 13


def test_joker(benchmark, Deck):
    game = benchmark(play_at_random, Joker, Deck(jokers=1))
    assert [card.rank for card in game.view(game.loser).hand] == [Rank.JOKER]


@pytest.mark.parametrize("backend", ["c", "python"])
def test_simulate(benchmark, backend):
    result = benchmark(simulate, "gofish", games=20, seed=1, backend=backend)
    assert result.wins == simulate("gofish", games=20, seed=1, backend="python").wins
