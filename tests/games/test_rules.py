import copy
import dataclasses
import json
import pickle
import random
from collections import Counter

import pytest
from helpers import assert_near, random_move, random_rules, sizes, state, views
from stacking import cards, dealt

from pycards import Deck, InvalidValueError, ParseError, Rank
from pycards.arena import _engine, play, simulate
from pycards.bots import easy
from pycards.games import Booked, Dealt, GoFish, Joker, Rules, from_json
from pycards.games._internal import state_of


def test_rules_are_frozen_values():
    rules = Rules(refill=1, ranks="K, 9 ace 9 10 J Q")
    assert rules.ranks == (9, 10, 11, 12, 13, Rank.ACE)
    assert len({rules, Rules(ranks=range(9, 15), refill=1), Rules(), Rules(ranks=None)}) == 2
    assert (repr(Rules()), eval(repr(rules))) == ("Rules()", rules)
    assert pickle.loads(pickle.dumps(rules)) == copy.deepcopy(rules) == rules
    with pytest.raises(dataclasses.FrozenInstanceError):
        rules.refill = 2


@pytest.mark.parametrize(
    ("value", "field"),
    [
        (Rules(refill=1), b"refill"),
        (GoFish(1, rules=Rules(refill=1)), b"refill"),
        (GoFish(1).view(0), b"pile_size"),
        (Dealt(0, 7, None), b"count"),
    ],
    ids=["rules", "game", "view", "event"],
)
def test_a_pickle_with_a_field_from_a_later_release_is_refused(value, field):
    later = pickle.dumps(value).replace(field, field.upper())
    with pytest.raises(InvalidValueError, match=f"'{field.upper().decode()}' .*is not known"):
        pickle.loads(later)


def test_pickled_rules_are_checked_again():
    stored = pickle.dumps(Rules(refill=12, ranks="2 3"), protocol=0)
    with pytest.raises(InvalidValueError, match="refill must be from 1 to 13"):
        pickle.loads(stored.replace(b"I12", b"I99"))


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        ("Rules(True)", TypeError, "positional"),
        ("Rules(pairs='no')", TypeError, "pairs must be True or False"),
        ("Rules(hand_size=2.0)", TypeError, "hand_size must be an int"),
        ("Rules(hand_size=0)", InvalidValueError, "hand_size must be from 1 to 13"),
        ("Rules(refill=14)", InvalidValueError, "refill must be from 1 to 13"),
        ("Rules(ranks=[])", InvalidValueError, "no cards"),
        ("Rules(ranks='2 joker')", InvalidValueError, "Joker"),
        ("Rules(ranks='9-A')", ParseError, "could be a range"),
        ("Rules(old_maid=True, ranks='2 3')", InvalidValueError, "must include Q"),
        ("Rules(old_maid=True, pairs=True)", InvalidValueError, "pairs is a rule of Go Fish"),
        ("GoFish(rules={})", TypeError, "rules must be a Rules"),
        ("GoFish(rules=Rules(old_maid=True))", InvalidValueError, "of Joker, not of Go Fish"),
        ("Joker(rules=Rules(refill=1))", InvalidValueError, "of Go Fish, not of Joker"),
        ("Joker(rules=Rules(pairs=True))", InvalidValueError, "of Go Fish, not of Joker"),
        ("Joker(rules=Rules(hand_size=3))", InvalidValueError, "of Go Fish, not of Joker"),
        ("Joker(rules=Rules(end_when_empty=True))", InvalidValueError, "of Go Fish, not of Joker"),
        ("GoFish(pairs=True, rules=Rules())", InvalidValueError, "pairs=True disagrees"),
        ("Joker(old_maid=True, rules=Rules())", InvalidValueError, "old_maid=True disagrees"),
        ("GoFish(deck=Deck(ranks='2 3 4 5'), rules=Rules())", InvalidValueError, "disagrees"),
        ("GoFish(deck=Deck(), rules=Rules(ranks='2 3 4 5'))", InvalidValueError, "surplus"),
        ("GoFish(players=5, rules=Rules(hand_size=11))", InvalidValueError, "need 55 cards"),
        ("Joker(players=6, rules=Rules(ranks='2'))", InvalidValueError, "need 6 cards"),
        ("simulate('gofish', rules=Rules(ranks='2 3'))", InvalidValueError, "need 14 cards"),
        ("simulate('joker', rules=Rules(pairs=True))", InvalidValueError, "not of Joker"),
        ("simulate('gofish', pairs=True, rules=Rules())", InvalidValueError, "disagrees"),
        ("play(['easy'] * 6, rules=Rules(hand_size=9))", InvalidValueError, "need 54 cards"),
    ],
)
def test_impossible_rules_name_the_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        eval(call, {**globals(), "Joker": Joker, "simulate": simulate, "play": play})


def test_the_games_own_arguments_are_rules_too():
    assert state(GoFish(1, pairs=True)) == state(GoFish(1, pairs=True, rules=Rules(pairs=True)))
    pack = Deck(ranks="J Q K") - "QC"
    rules = Rules(ranks="J Q K", old_maid=True)
    pack.shuffle(1)
    assert state(Joker(1, deck=pack, old_maid=True)) == state(Joker(1, rules=rules))
    assert Joker(deck=pack, old_maid=True).rules == rules


def test_an_empty_hand_draws_again_if_books_empty_it():
    game = dealt("2H 2S  3H 4H  5H 5S  6H 7H", rules=Rules(pairs=True, hand_size=2, refill=2))
    assert game.history[3:] == (
        *(Dealt(0, 2, cards("5H 5S")), Booked(0, Rank.FIVE)),
        Dealt(0, 2, cards("6H 7H")),
    )
    assert game.legal_moves == (6, 7)


def test_the_game_can_end_with_the_first_empty_hand_or_the_pile():
    rules = Rules(hand_size=3, end_when_empty=True, ranks="2 3")
    game = dealt("2H 2S 2C  2D 3H 3S", "2 3", rules=rules)
    assert (game.play(2)[-1], game.winners) == (Booked(0, Rank.TWO), (0,))
    rules = Rules(hand_size=5, end_when_empty=True, ranks="2 3 4")
    game = dealt("2H 2S 3H 3S 4H  3C 3D 4S 4C 4D  2C 2D", "2 3 4", rules=rules)
    game.play(2)
    game.play(2)
    assert (game.view(0).hand_sizes, game.view(0).pile_size, game.winners) == ((3, 5), 0, (0,))
    assert GoFish(1, players=4, rules=Rules(hand_size=13, end_when_empty=True)).over


@sizes(1, 120)
@pytest.mark.parametrize("players", range(2, 7))
def test_under_any_rules_a_game_ends_whole_is_stored_and_can_be_guessed(players, size):
    rng = random.Random(players)
    for seed in range(size):
        rules = random_rules(rng, players)
        game = GoFish(seed, players=players, rules=rules)
        for _ in range(150):
            seen = views(game)
            inside = state_of(game)
            held = [card for pile in (inside.pile, *inside.hands) for card in pile]
            gone = [rank for books in inside.books for rank in books] * (2 if rules.pairs else 4)
            assert Counter([card.rank for card in set(held)] + gone) == Counter(rules.ranks * 4)
            assert {(v.rules, v.player, v.winners) for v in seen} == {
                (rules, game.player, game.winners)
            }
            view = rng.choice(seen)
            guess = GoFish.from_view(view, rng)
            assert (guess.view(view.seat), guess.rules) == (view, rules)
            if game.over or rng.random() < 0.15:
                for each in game, guess:
                    assert state(from_json(each.to_json())) == state(each)
                    assert state(pickle.loads(pickle.dumps(each))) == state(each)
            if game.over:
                break
            game.play(random_move(game, rng))
        assert game.over
        assert rules.end_when_empty or not held


def test_json_always_has_the_rules_that_differ():
    for rules in {}, {"pairs": True}, {"hand_size": 7, "ranks": [2, 3, 4, 5]}:
        game = GoFish(1, rules=Rules(**rules))
        data = json.loads(game.to_json())
        assert (data["format"], data["rules"], game.view(0).to_dict()["rules"]) == (2, rules, rules)


@pytest.mark.parametrize(
    ("rules", "players", "asks", "tied"),
    [
        (Rules(), 2, 55.24, 0),
        (Rules(), 3, 55.35, 0.150),
        (Rules(), 4, 65.10, 0.244),
        (Rules(), 5, 69.74, 0.281),
        (Rules(), 6, 74.91, 0.362),
        (Rules(refill=1), 2, 55.46, 0),
        (Rules(refill=1), 4, 65.17, 0.246),
        (Rules(end_when_empty=True), 2, 53.58, 0.141),
        (Rules(end_when_empty=True), 4, 47.31, 0.316),
        (Rules(hand_size=10), 2, 48.83, 0),
        (Rules(hand_size=10), 4, 45.39, 0.236),
        (Rules(pairs=True, hand_size=2, refill=2), 2, 57.76, 0.116),
        (Rules(pairs=True, hand_size=2, refill=2), 4, 62.66, 0.190),
        (Rules(ranks=range(2, 9)), 2, 22.32, 0),
        (Rules(ranks=range(2, 9)), 4, 25.65, 0.248),
    ],
)
@sizes(200, 20_000)
def test_random_play_gives_the_known_answers(rules, players, asks, tied, size):
    bots = [easy] * players
    result = simulate("gofish", bots, games=20 * size, seed=1, rules=rules, backend="c")
    assert result.mean_moves == pytest.approx(asks, abs=0.05 + 4 * 7 / result.games**0.5)
    seating = [bytes(range(players))]
    deals = (_engine.play_deals(bots, rules, seating, seed, 1, 1) for seed in range(size))
    ties = sum(60 not in deal.shares for deal in deals)
    assert_near(ties, size, tied or 1e-9)
