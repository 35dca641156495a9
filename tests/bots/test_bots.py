import random
from collections import Counter
from dataclasses import replace

import pytest
from helpers import assert_near, assert_uniform, sizes

from pycards import Deck, Rank
from pycards.arena import play, simulate
from pycards.bots import easy, expert, hard, known_cards, normal
from pycards.bots._memory import recall
from pycards.games import Asked, Booked, Dealt, Fished, Gave, GoFish


def view_of(hand, *history, pile=30):
    cards = tuple(Deck(hand))
    ranks = tuple(sorted({card.rank for card in cards}))
    return replace(
        GoFish(1).view(0),
        hand=cards,
        legal_moves=ranks,
        hand_sizes=(len(cards), 7),
        pile_size=pile,
        history=(Dealt(1, 7, None), *history),
    )


def miss(seat, rank):
    return Asked(seat, Rank(rank), 1 - seat), Fished(seat, None, False)


def choices(bot, view):
    return {bot(view, random.Random(seed)) for seed in range(30)}


def test_easy_is_uniform_among_ranks():
    rng = random.Random(1)
    view = view_of("2H 2S 2C 5H 9H")
    assert_uniform(Counter(easy(view, rng) for _ in range(900)), 3)


def test_normal_follows_its_three_rules():
    assert choices(normal, view_of("2H 2S 2C 5H 9H", *miss(1, 9))) == {9}
    assert choices(normal, view_of("2H 2S 2C 5H 9H", *miss(0, 2))) == {2}
    assert choices(normal, view_of("2H 5H 9H", *miss(0, 5), *miss(0, 2), *miss(0, 9))) == {5}
    assert choices(normal, view_of("2H 5H 9H", *miss(0, 5))) == {2, 9}


def test_hard_holds_back_a_one_for_one_catch_until_late():
    assert choices(hard, view_of("5H 9H 9S", *miss(1, 9))) == {9}
    assert choices(hard, view_of("5H 9H", *miss(1, 9))) == {5}
    assert choices(hard, view_of("5H 9H", *miss(1, 9), pile=10)) == {9}


def test_hard_drops_a_hopeless_triple_in_the_sprint():
    history = *miss(0, 2), *miss(1, 9)
    assert choices(hard, view_of("2H 2S 2C 5H", *history, pile=10)) == {2}
    assert choices(hard, view_of("2H 2S 2C 5H", *history, pile=2)) == {5}


@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.parametrize("players", range(2, 7))
@sizes(2, 20)
def test_what_bots_recall_is_true_and_their_moves_are_legal(players, pairs, size):
    rng = random.Random(1)
    sure_catches = 0
    for seed in range(size):
        game = GoFish(seed, players=players, pairs=pairs)
        while not game.over:
            view = game.view(game.player)
            every = recall(view)
            asks = {(rank, target) for rank in game.legal_moves for target in game.targets(rank)}
            assert {(facts.rank, facts.target) for facts in every} == asks
            for facts in every:
                in_hand = sum(card.rank is facts.rank for card in game.view(facts.target).hand)
                assert facts.held <= in_hand <= facts.held + facts.possible
                held, possible = known_cards(view)[facts.target]
                assert (facts.held, facts.possible) == (held[facts.rank], possible[facts.rank])
                sure_catches += facts.held > 0
            game.play(rng.choice([easy, normal, hard, expert])(view, rng))
    assert sure_catches > size


@pytest.mark.parametrize("seat", [0, 1])
def test_views_and_moves_stay_the_same_when_hidden_cards_change_places(kind, seat):
    compared = 0
    for seed in range(40):
        pack = kind()
        rng = random.Random(seed)
        moves = []
        pack.shuffle(seed)
        game = GoFish(deck=pack)
        while len(moves) < 6 or game.player != seat:
            moves.append(rng.choice(game.legal_moves))
            game.play(moves[-1])
        view = game.view(seat)
        seen = {*view.hand, *(card for e in view.history if type(e) is Gave for card in e.cards)}
        named = {event.rank for event in view.history if type(event) in (Asked, Booked)}
        hidden = [card for card in pack if card not in seen and card.rank not in named]
        swaps = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
        twin = GoFish(deck=kind(swaps.get(card, card) for card in pack))
        for move in moves:
            twin.play(move)
        if twin.view(seat).books == view.books:  # a book that the swaps made would be seen
            assert twin.view(seat) == view
            for bot in easy, normal, hard, expert:
                assert bot(twin.view(seat), random.Random(seed)) == bot(view, random.Random(seed))
            compared += twin.view(1 - seat).hand != game.view(1 - seat).hand
    assert compared > 30


@pytest.mark.parametrize("bot", [easy, normal, hard, expert])
def test_a_bot_with_no_move_says_why(bot):
    with pytest.raises(ValueError, match="not its turn"):
        bot(GoFish(1).view(1), random.Random())
    with pytest.raises(ValueError, match="the game is over"):
        bot(play([bot, bot], 1).view(0), random.Random())


@pytest.mark.parametrize(
    ("bot", "rival", "rate"), [(normal, easy, 0.645), (hard, easy, 0.653), (hard, normal, 0.555)]
)
def test_win_rates(bot, rival, rate):
    result = simulate("gofish", [bot, rival], games=10_000, seed=1, backend="c")
    assert_near(result.wins[0], result.games, rate)


@pytest.mark.parametrize(
    ("bot", "rival", "rate"), [(normal, easy, 0.812), (hard, easy, 0.862), (hard, normal, 0.396)]
)
def test_win_rates_against_three(bot, rival, rate):
    result = simulate("gofish", [bot, rival, rival, rival], games=10_000, seed=1, backend="c")
    assert_near(result.wins[0], result.games, rate)
