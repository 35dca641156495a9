import random
from collections import Counter
from itertools import count
from statistics import fmean, stdev

import pytest
from helpers import assert_near, assert_uniform, random_move, sizes, views
from stacking import cards, play_out, stacked

from pycards import Card, Deck, Rank
from pycards.games import Dealt, Joker, Paired, Picked

each_size = pytest.mark.parametrize("players", range(2, 7))


def test_joker_can_end_at_the_deal(kind):
    game = Joker(deck=kind(sorted(kind(jokers=1))))
    assert (game.over, game.winner, game.view(1).hand) == (True, 0, cards("Joker"))


def test_the_larger_hand_picks_first_and_a_match_is_thrown_away(kind):
    game = Joker(deck=stacked(kind, "Joker AH"))
    assert (game.player, game.view(0).hand, game.legal_moves) == (0, cards("Joker AH"), (0,))
    assert game.play(0) == (Picked(0, 0, Card("AD"), 1), Paired(0, cards("AH AD")))
    assert game.winner == 1


def test_a_picked_joker_is_shuffled_into_the_hand(kind):
    places = Counter()
    for seed in range(400):
        game = Joker(seed, deck=stacked(kind, "Joker AH KH 2H"))
        game.play(0)
        places[game.view(0).hand.index(Card("Joker"))] += 1
    for place in range(3):
        assert_near(places[place], 400, 1 / 3)


def test_a_hand_is_shuffled_before_the_first_pick(kind):
    pack = kind("2H 2S 2C 3H  2D 3S 3C 4H  Joker 3D 4S 4C 4D")
    orders = Counter(Joker(seed, deck=pack, players=3).view(2).hand for seed in range(90))
    assert_uniform(orders, 6)


@pytest.mark.exhaustive
def test_the_first_pick_finds_the_joker_first_as_often_as_last():
    places = Counter()
    for seed in range(20_000):
        game = Joker(seed, players=3)
        hand = game.view((game.player - 1) % 3).hand
        if Card("Joker") in hand:
            places.update(end for end in (0, -1) if hand[end] == Card("Joker"))
    assert_near(places[0], places.total(), 1 / 2)


@each_size
def test_shuffling_the_hands_changes_no_seats_cards_or_pairs(players):
    for seed in range(5):
        game = Joker(seed, players=players)
        pack = Deck(jokers=1)
        pack.shuffle(seed)
        for dealt in game.history[:players]:
            hand = pack.deal(dealt.count)
            assert set(dealt.cards) == set(hand)
            assert players > 2 or dealt.cards == tuple(hand)
            pairs = [e.cards for e in game.history[players:] if e.seat == dealt.seat]
            assert pairs == hand.discard_pairs()
            assert set(game.view(dealt.seat).hand) == set(hand)
        as_dealt = [card for dealt in game.history[:players] for card in dealt.cards]
        assert views(Joker(seed, deck=as_dealt, players=players)) == views(game)


@sizes(1_000, 6_000)
def test_joker_matches_the_known_answers(size):
    rng = random.Random(1)
    picks = []
    larger = 0
    losses = 0
    games = size
    for seed in range(games):
        game = Joker(seed)
        view = game.view(0)
        assert abs(view.other_hand_size - len(view.hand)) == 1
        larger += view.other_hand_size > len(view.hand)
        movers = [mover for mover, _ in play_out(game, rng)]
        assert movers[1:] == [1 - mover for mover in movers[:-1]]
        assert game.view(1 - game.winner).hand == cards("Joker")
        picks.append(len(movers))
        losses += game.winner == 0
    assert_near(larger, games, 27 / 53)
    assert_near(losses, games, 0.466288)
    assert fmean(picks) == pytest.approx(7.703759, abs=4 * stdev(picks) / games**0.5)


@each_size
def test_jokers_deal_and_who_picks_from_whom(players):
    blocks = {2: [26, 27], 3: [17, 18, 18], 4: [13, 13, 13, 14], 5: [10, 10, 11, 11, 11]}
    for seed in range(20):
        game = Joker(seed, players=players)
        rng = random.Random(seed)
        view = game.view(0)
        counts = [event.count for event in view.history if type(event) is Dealt]
        assert counts == blocks.get(players, [8, 9, 9, 9, 9, 9])
        assert game.player == view.hand_sizes.index(max(view.hand_sizes))
        while not game.over:
            seat = game.player
            view = game.view(game.player)
            target = next(s % players for s in count(seat - 1, -1) if view.hand_sizes[s % players])
            assert (game.loser, view.other_hand_size) == (None, view.hand_sizes[target])
            picked = game.play(random_move(game, rng))[0]
            assert (picked.target, len(view.legal_moves)) == (target, view.other_hand_size)
            for each in views(game):
                card = picked.card if each.seat in (seat, target) else None
                assert each.history[len(view.history)] == Picked(
                    seat, picked.position, card, target
                )
            later = (s % players for s in count(seat + 1) if each.hand_sizes[s % players])
            assert game.over or game.player == next(later)
        assert game.view(game.loser).hand == cards("Joker")
        assert sorted([*game.winners, game.loser]) == list(range(players))
        assert (game.winner is None) == (players > 2)


def test_in_old_maid_the_odd_queen_loses():
    game = Joker(1, players=3, old_maid=True)
    while not game.over:
        game.play(0)
    (last,) = game.view(game.loser).hand
    assert (last.rank, game.view(0).old_maid) == (Rank.QUEEN, True)
    assert not {Card("QC"), Card("Joker")} & {
        c for v in views(game) for c in v.history[v.seat].cards
    }
