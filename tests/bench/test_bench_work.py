"""Every contender does the work that its row names, and so the same work."""

import random
import struct
import tracemalloc
from collections import Counter
from inspect import isfunction
from itertools import permutations
from operator import attrgetter

import numpy
import pytest
from helpers import assert_uniform

from pycards import Card, CDeck, PyDeck
from pycards._cli.bench import arrays, linked, lists, timing, trials
from pycards._cli.bench.catalog import BENCHMARKS, LAYERED
from pycards._cli.bench.contenders import LAYERS
from pycards._cli.bench.memory import bytes_per_card
from pycards._cli.bench.programs import PROGRAMS
from pycards._cli.bench.trials import Trial

BY_NAME = {each.name: each for each in BENCHMARKS if each.operation}
BY_CODE = {card.code: card for card in PyDeck(jokers=1)}
RANK = attrgetter("rank")


@pytest.fixture(autouse=True)
def seeded():
    random.seed(1)


def as_cards(thing):
    """Any contender's pile, or list of piles, as a list of cards."""
    if isinstance(thing, linked.LinkedList):
        nodes = [thing.head]
        while nodes[-1].next:
            nodes.append(nodes[-1].next)
        assert (thing.tail, thing.size) == (nodes[-1], len(nodes))
        return [Card(node.rank, node.suit) for node in nodes]
    if isinstance(thing, Card):
        return thing
    if isinstance(thing, int):
        return BY_CODE[thing]
    return [as_cards(each) for each in thing]


def use_once(trial, pile):
    """The cards before, the cards after, and the statement's result."""
    before = as_cards(pile)
    cards = trial.cards_of(pile)
    names = trial.names | {"cards": cards, "result": None}
    exec(trial.code, names)
    after = as_cards(cards if isinstance(cards, linked.LinkedList) else pile)
    return before, after, names["result"]


def is_reordered(before, after, result):
    return after != before and Counter(after) == Counter(before)


def is_sorted(before, after, result):
    return Counter(after) == Counter(before) and after == sorted(after, key=RANK)


def is_riffled(before, after, result):
    return after[::2] + after[1::2] == before


def has_one_more_in_order(before, after, result):
    return is_sorted([*before, Card("8C")], after, result)


def is_dealt(count):
    def check(before, after, hands):
        hands = as_cards(hands)
        return len(hands) == count and before in (hands + after, after + hands)

    return check


def is_dealt_round(before, after, hands):
    in_turn = [card for cards in zip(*hands, strict=True) for card in cards]
    return len(hands) == 4 and is_dealt(20)(before, after, in_turn)


def is_sampled(before, after, hands):
    drawn = {card for hand in as_cards(hands) for card in hand}
    sizes = [len(hand) for hand in hands]
    return after == before and sizes == [5] * 200 and drawn <= set(before)


def points(cards):
    return sum(max(0, card.rank - 10) for card in cards)


# Each takes the cards before, the cards after, and the statement's result.
CHECKS = {
    "new deck": lambda before, after, made: (
        len(made) == len(before) and set(as_cards(made)) >= set(PyDeck())
    ),
    "shuffle": is_reordered,
    "riffle": is_riffled,
    "7 hand riffles": is_reordered,
    "sort": is_sorted,
    "sort by suit": lambda before, after, _: (
        after == sorted(sorted(before), key=lambda card: card.code % 4)
    ),
    "shuffle and sort": is_sorted,
    "sorted insert": has_one_more_in_order,
    "len": lambda before, after, size: size == len(before),
    "index": lambda before, after, card: as_cards(card) == before[len(before) // 2],
    "iterate over 5": lambda before, after, last: len(before) == 5 and last is before[-1].rank,
    "draw": lambda before, after, card: is_dealt(1)(before, after, [card]),
    "top to bottom": lambda before, after, _: after == before[1:] + before[:1],
    "join": lambda before, after, _: after == before,
    "deal 5": lambda before, after, hand: is_dealt(5)(before, after, hand),
    "deal 4 hands": is_dealt_round,
    "sample 200 hands": is_sampled,
    "total of 13": lambda before, after, total: total == points(before),
    "of_suit": lambda before, after, spades: (
        after == before and spades == [card for card in before if card.suit == "spades"]
    ),
    "bridge deal": lambda before, after, totals: (len(totals), sum(totals)) == (4, 40),
    "odds of points": lambda before, after, odds: round(odds[10] * 10_000) == 941,
    "odds of shapes": lambda before, after, odds: round(4 * odds[4, 3, 3, 3] * 10_000) == 1_054,
}


@pytest.mark.parametrize("name", BY_NAME)
def test_each_contender_does_what_the_row_says(name):
    benchmark = BY_NAME[name]
    size = 105 if 105 in benchmark.sizes else 52
    for contender in benchmark.contenders:
        trial = Trial(benchmark.operation, contender, size)
        before, after, result = use_once(trial, trial.new_pile())
        assert len(before) == (benchmark.operation.hand or size)
        assert CHECKS[name](before, after, result), contender


@pytest.mark.parametrize("size", [1, 2, 3, 52, 105])
def test_every_layer_gives_the_same_cards(size):
    for benchmark in LAYERED:
        outcomes = {}
        start = Trial(benchmark.operation, "c", size).new_pile()
        for layer in LAYERS:
            trial = Trial(benchmark.operation, layer, size)
            pile = trial.new_pile()
            pile[:] = [card.code for card in start] if layer == "list" else start
            outcomes[layer] = use_once(trial, pile)
        _, after, result = outcomes["c"]
        _, on_list, lists_result = outcomes.pop("list")  # its ints order a rank's cards by suit
        assert (list(map(RANK, on_list)), lists_result) == (list(map(RANK, after)), result)
        assert all(outcome == outcomes["c"] for outcome in outcomes.values())


def test_the_method_layer_is_cs_deck_without_its_fast_paths():
    pile = Trial(BY_NAME["sort"].operation, "method", 52).new_pile()
    assert isinstance(pile, CDeck)
    for name in "__len__", "draw", "add", "insert_sorted", "riffle", "sort":
        assert isfunction(getattr(type(pile), name))
        assert not isfunction(getattr(CDeck, name))


@pytest.mark.parametrize("name", [name for name in BY_NAME if BY_NAME[name].operation.mend])
@pytest.mark.parametrize("contender", ["c", "list"])
def test_every_batch_starts_from_mended_piles(monkeypatch, name, contender):
    def seconds_running(stopwatch):
        piles = {id(pile): pile for pile in stopwatch.inner.__globals__["batch"]}.values()
        for pile in piles:
            ranks = list(map(RANK, as_cards(pile)))
            assert (len(ranks), ranks == sorted(ranks)) == (104, name == "sorted insert")
        return stopwatch.timeit(1)

    monkeypatch.setattr(trials, "seconds_running", seconds_running)
    time_a_use = BY_NAME[name].timer(contender, 104)
    assert min(time_a_use(), time_a_use()) > 0


@pytest.mark.parametrize("contender", ["c", "list"])
def test_every_operation_runs_on_the_fewest_cards(contender):
    for benchmark in BY_NAME.values():
        if contender in benchmark.contenders:
            assert benchmark.timer(contender, benchmark.sizes[0])() > 0


def test_inserting_never_overfills_a_deck():
    assert BY_NAME["sorted insert"].timer("c", 99_999)() > 0


@pytest.mark.parametrize(("name", "method"), [("join", "move_to"), ("draw", "draw")])
def test_the_time_is_that_of_one_call(monkeypatch, name, method):
    def a_second_a_call(stopwatch, repeats=1):
        calls.clear()
        stopwatch.timeit(repeats)
        return len(calls)

    calls = []
    monkeypatch.setattr(PyDeck, method, lambda *arguments: calls.append(arguments))
    for module in timing, trials:
        monkeypatch.setattr(module, "seconds_running", a_second_a_call)
    assert BY_NAME[name].timer("python", 104)() == 1


def test_the_lists_shuffle_and_sample_are_uniform():
    orders = Counter()
    for _ in range(2_400):
        cards = [0, 1, 2, 3]
        lists.shuffle(cards)
        orders[tuple(cards)] += 1
    assert_uniform(orders, 24)
    hands = Counter(map(tuple, lists.sample([0, 1, 2, 3], 2, 1_200)))
    assert hands.keys() == set(permutations(range(4), 2))
    assert_uniform(hands, 12)


def test_numpy_samples_uniform_hands_and_counts_their_points(monkeypatch):
    monkeypatch.setattr(arrays, "_generator", numpy.random.default_rng(1))
    hands = arrays.sample(13, 1_000)
    assert all(len(set(hand)) == 13 for hand in hands.T.tolist())
    for place in 0, 12:
        assert_uniform(Counter(hands[place].tolist()), 52)
    monkeypatch.setattr(arrays, "sample", lambda size, times: hands[:, :times])
    assert arrays.bridge_points(50).tolist() == list(map(points, as_cards(hands.T[:50].tolist())))


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_plays_the_same_game_on_decks_as_on_lists(kind, name):
    def shuffle_a_deck(deck):
        deck.sort(key=lambda card: card.code)
        deck.shuffle(random.getrandbits(64))

    def shuffle_a_list(cards):
        deck = PyDeck(as_cards(cards))
        shuffle_a_deck(deck)
        order = [card.code for card in deck] if isinstance(cards[0], int) else list(deck)
        cards[:] = order if name == "War battle" else order[::-1]  # the others pop from the end

    on_decks, on_lists = PROGRAMS[name]
    random.seed(2)
    steps, score = on_decks(kind, shuffle_a_deck)
    random.seed(2)
    assert (steps, score) == on_lists(shuffle_a_list)
    assert 0 < score < steps


def test_a_card_takes_a_node_a_byte_or_a_pointer():
    sizes = bytes_per_card(["c", "python", "list"])
    node = struct.calcsize("iiP")
    assert node <= sizes["c"] <= 4 * node
    assert (round(sizes["python"]), round(sizes["list"])) == (1, struct.calcsize("P"))
    assert not tracemalloc.is_tracing()
