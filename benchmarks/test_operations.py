"""The work of `pycards bench` under pytest-benchmark, with each result checked."""

import random
from collections import Counter

import pytest

from pycards import CDeck, Deck, PyDeck, Rank
from pycards._cli.bench.operations import OPERATIONS, compiled, fresh_cards
from pycards._cli.bench.programs import PROGRAMS, program_for
from pycards._cli.bench.rows import CONTENDERS, play_out
from pycards.games import GoFish, Joker

SIZES = 52, 416, 5_200, 52_000

CASES = [
    pytest.param(operation, size, contender, id=f"{operation.name}-{size}-{contender}")
    for operation in OPERATIONS
    for size in (SIZES if operation.grows else [52])
    for contender in CONTENDERS
]


def rank(card):
    return getattr(card, "rank", card)


def is_reordered(before, after, result):
    return after != before and Counter(after) == Counter(before)


def is_riffled(before, after, result):
    return after[::2] + after[1::2] == before


def has_one_more_in_order(before, after, result):
    return len(after) == len(before) + 1 and after == sorted(after, key=rank)


def is_dealt(count):
    def check(before, after, hands):
        return len(hands) == count and before in (hands + after, after + hands)

    return check


def is_dealt_round(before, after, hands):
    in_turn = [card for cards in zip(*hands, strict=True) for card in cards]
    return len(hands) == 4 and is_dealt(20)(before, after, in_turn)


def is_sampled(before, after, hands):
    drawn = {card for hand in hands for card in hand}
    sizes = [len(hand) for hand in hands]
    return after == before and sizes == [5] * 200 and drawn <= set(before)


# Each takes the cards before, the cards after, and the statement's result.
CHECKS = {
    "new deck": lambda before, after, made: Counter(made) == Counter(before),
    "shuffle": is_reordered,
    "riffle": is_riffled,
    "7 hand riffles": is_reordered,
    "sort": lambda before, after, _: after == sorted(before, key=rank),
    "sort by suit": lambda before, after, _: after == sorted(sorted(before), key=lambda c: c.suit),
    "shuffle and sort": lambda before, after, _: (
        Counter(after) == Counter(before) and after == sorted(after, key=rank)
    ),
    "sorted insert": has_one_more_in_order,
    "len": lambda before, after, size: size == len(before),
    "index": lambda before, after, card: card == before[len(before) // 2],
    "iterate over 5": lambda before, after, last: len(before) == 5 and last is before[-1].rank,
    "draw": lambda before, after, card: is_dealt(1)(before, after, [card]),
    "top to bottom": lambda before, after, _: after == before[1:] + before[:1],
    "join": lambda before, after, _: after == before,
    "deal 5": lambda before, after, hand: is_dealt(5)(before, after, list(hand)),
    "deal 4 hands": is_dealt_round,
    "sample 200 hands": is_sampled,
}


@pytest.mark.parametrize(("operation", "size", "contender"), CASES)
def test_operation(benchmark, operation, size, contender):
    apply = compiled(operation, contender, size)
    inputs = []
    before = []

    def fresh_input():
        inputs[:] = [fresh_cards(operation, contender, size)]  # frees the old one, untimed
        before[:] = inputs[0]
        return (inputs,), {}

    benchmark.group = f"{operation.name}, {size:,} cards"
    rounds = max(5, 15_000 // size)
    result = benchmark.pedantic(apply, setup=fresh_input, rounds=rounds, warmup_rounds=2)
    assert CHECKS[operation.name](before, list(inputs[0]), result)


@pytest.mark.parametrize("contender", CONTENDERS)
@pytest.mark.parametrize("name", PROGRAMS)
def test_program(benchmark, name, contender):
    program = program_for(name, contender)
    benchmark.group = name.rpartition(" ")[0]
    steps, score = benchmark.pedantic(lambda: program(random.Random(1)), rounds=20)
    benchmark.extra_info["steps"] = steps
    assert 0 < score < steps


@pytest.mark.parametrize("deck_class", [CDeck, PyDeck])
@pytest.mark.parametrize("game_class", [GoFish, Joker])
def test_game(benchmark, game_class, deck_class):
    def fresh_deck():
        deck = deck_class(jokers=1 if game_class is Joker else 0)
        deck.shuffle()
        return (game_class, deck), {}

    benchmark.group = game_class.__name__
    game = benchmark.pedantic(play_out, setup=fresh_deck, rounds=200)
    if game_class is GoFish:
        assert sorted(sum(game.view(0).books, ())) == list(Rank)[:13]
    else:
        assert Deck(game.view(1 - game.winner).hand) == Deck("Joker")
