"""What both games do, at every number of seats and in each variant."""

import copy
import inspect
import pickle
import random
import sys
from collections import Counter
from itertools import count
from threading import RLock

import numpy as np
import pytest
from helpers import ROOT, exhaustive, new_game, random_move, sizes, state, views
from old_subclasses import Diary
from stacking import play_out, stacked

from pycards import CDeck, Deck, IllegalMoveError, InvalidValueError, ParseError, PyDeck, Rank
from pycards.arena import playouts
from pycards.games import Dealt, GoFish, Joker, Paired, from_json
from pycards.games._internal import positions, state_of

each_size = pytest.mark.parametrize("players", [2, 3, exhaustive(4), exhaustive(5), 6])
both_games = pytest.mark.parametrize("rules", [GoFish, Joker])
each_variant = pytest.mark.parametrize(
    ("rules", "options"),
    [(GoFish, {}), (GoFish, {"pairs": True}), (Joker, {}), (Joker, {"old_maid": True})],
)


@both_games
def test_a_seed_gives_one_game_on_both_backends(rules):
    for seed in range(20):
        games = rules(seed), new_game(rules, CDeck, seed), new_game(rules, PyDeck, seed)
        first, *others = [list(play_out(game, random.Random(seed))) for game in games]
        assert others == [first, first]


@both_games
def test_later_randomness_is_fixed_at_construction(rules):
    rng = random.Random(3)
    games = rules(rng), rules(random.Random(3))
    rng.random()
    first, second = (list(play_out(game, random.Random(0))) for game in games)
    assert first == second


@both_games
def test_the_pack_given_is_checked_and_not_changed(rules, kind):
    pack = kind(jokers=int(rules is Joker))
    game = rules(deck=pack)
    assert pack == kind(jokers=int(rules is Joker))
    assert type(state_of(game).pile) is kind
    for wrong in (pack[1:], pack - "AS AH", pack + "AS", pack[1:] + "AS", kind([]), kind(jokers=2)):
        with pytest.raises(ValueError, match="each of the 52 cards once"):
            rules(deck=wrong)


@pytest.mark.parametrize(
    ("rules", "move", "error"),
    [
        (GoFish, Rank.KING, IllegalMoveError),
        (GoFish, Rank.JOKER, IllegalMoveError),
        (GoFish, "kings", IllegalMoveError),
        (GoFish, "banana", ParseError),
        (GoFish, 2**70, ValueError),
        (GoFish, 2.0, TypeError),
        (GoFish, None, TypeError),
        (Joker, -1, IllegalMoveError),
        (Joker, 13, IllegalMoveError),
        (Joker, 2**70, IllegalMoveError),
        (Joker, 0.0, TypeError),
        (Joker, "0", TypeError),
    ],
)
def test_a_refused_move_changes_nothing(rules, move, error, kind):
    game = rules(deck=kind() if rules is GoFish else stacked(kind, "Joker 2H 3H 4H"))
    before = state(game)
    with pytest.raises(error):
        game.play(move)
    assert state(game) == before


@both_games
def test_a_finished_game_takes_no_move_and_there_are_two_seats(rules):
    game = rules(1)
    list(play_out(game, random.Random(1)))
    with pytest.raises(IllegalMoveError, match="over"):
        game.play(2)
    for seat in (-1, 2):
        with pytest.raises(ValueError, match="from 0 to 1"):
            game.view(seat)


def first_ask(game, rng):
    return game.legal_moves[0], game.targets(game.legal_moves[0])[0]


@each_size
@each_variant
@sizes(range(2, 4), range(8))
def test_play_keeps_every_card_and_ends(rules, options, players, kind, size):
    for seed in size:
        ranks = range(7, 15) if seed % 4 == 3 else None
        game = new_game(rules, kind, seed, ranks, players=players, **options)
        rng = random.Random(seed)
        choose = first_ask if rules is GoFish and seed % 2 else random_move
        pack = Counter(card.rank for card in state_of(game).pile)
        pack.update(card.rank for e in state_of(game).log if type(e) is Dealt for card in e.cards)
        for _ in range(1_000):
            seen = views(game)
            inside = state_of(game)
            held = [*inside.pile, *(card for view in seen for card in view.hand)]
            gone = [rank for books in inside.books for rank in books] * (2 if options else 4)
            gone += [card.rank for e in inside.log if type(e) is Paired for card in e.cards]
            assert len(set(held)) == len(held)
            assert Counter([card.rank for card in held] + gone) == pack
            assert {view.hand_sizes for view in seen} == {tuple(len(view.hand) for view in seen)}
            to_move = [] if game.over else [game.player]
            assert [view.seat for view in seen if view.legal_moves] == to_move
            assert bool(game.winners) == game.over
            assert {(view.player, view.winners) for view in seen} == {(game.player, game.winners)}
            if game.over:
                break
            mover = game.player
            events = game.play(choose(game, rng))
            assert game.view(mover).history == seen[mover].history + events
        assert len(held) == (rules is Joker)


@each_variant
@sizes(47, 3)
def test_an_interrupt_at_any_step_leaves_the_game_before_the_move_or_after_it(
    rules, options, kind, size, monkeypatch
):
    # A tracer can also strike as a with block ends, which would leave the real lock held.
    monkeypatch.setattr("pycards._deck.backends.python.lock", RLock())

    def play_until(game, move, step):
        steps = count()

        def trace(frame, event, _):
            # An error in the collector's callbacks, or a generator being closed, reaches nobody.
            is_ours = frame.f_globals.get("__name__", "").startswith("pycards")
            if is_ours and not frame.f_code.co_flags & inspect.CO_GENERATOR and next(steps) == step:
                raise KeyboardInterrupt
            return trace

        sys.settrace(trace)
        try:
            game.play(move)
        except KeyboardInterrupt:
            return False
        finally:
            sys.settrace(None)
        return True

    game = new_game(rules, kind, 2, "9 10 J Q K A", players=3, **options)
    rng = random.Random(1)
    while not game.over:
        move = random_move(game, rng)
        start = game.copy()
        before = views(game)
        game.play(move)
        after = views(game)
        for step in count(rng.randrange(size), size):
            twin = start.copy()
            twin.view(0)
            is_done = play_until(twin, move, step)
            if views(twin) == before and not play_until(twin, move, step // 2):
                assert views(twin) in (before, after)
            if views(twin) == before:
                twin.play(move)
            assert views(twin) == after
            if is_done:
                break
        assert state(twin) == state(game)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("GoFish(players=1)", "from 2 to 6"),
        ("Joker(players=7)", "from 2 to 6"),
        ("GoFish(deck=Deck(ranks='2 3 4'))", "2 players need 14 cards, but it has 12"),
        ("GoFish(deck=Deck(ranks=range(7, 15)) - '7H')", "lacks 7♥"),
        ("Joker(deck=Deck())", "lacks Joker"),
        ("Joker(deck=Deck(), old_maid=True)", "has a surplus of Q♣"),
        ("Joker(deck=Deck(ranks='2 3'), old_maid=True)", "lacks Q♥ Q♠ Q♦"),
    ],
)
def test_a_game_that_cannot_be_names_the_cause(call, message):
    with pytest.raises(InvalidValueError, match=message):
        eval(call, {"GoFish": GoFish, "Joker": Joker, "Deck": Deck})


@both_games
def test_history_hides_nothing(rules):
    game = rules(1, players=3)
    game.play(random_move(game, random.Random(1)))
    assert [event.cards for event in game.history[:1]] == [game.view(0).history[0].cards]
    assert ("None" in repr(game.history), "None" in repr(game.view(0).history)) == (False, True)
    assert list(map(type, game.history)) == list(map(type, game.view(0).history))


@both_games
def test_a_game_gives_each_position_that_it_passed_through(rules):
    game = rules(4, players=3)
    rng = random.Random(1)
    passed = [state(game)]
    for _ in range(8):
        game.play(random_move(game, rng))
        passed.append(state(game))
    assert [state(each) for each in list(positions(game))] == passed


def test_a_game_prints_only_what_every_seat_can_see():
    game = GoFish(1, players=3, pairs=True)
    assert repr(game) == (
        "<GoFish for 3: seat 0 to move; hand sizes 5, 5, 5; books 1, 1, 1; pile of 31; "
        "Rules(pairs=True)>"
    )
    game = Joker(1, players=3)
    list(play_out(game, random.Random(1)))
    assert repr(game) == "<Joker for 3: won by seats 0, 1; hand sizes 0, 0, 1>"


@both_games
@pytest.mark.parametrize("make", [np.random.default_rng, np.random.RandomState])
def test_numpys_generators_are_seeds(rules, make):
    assert state(rules(make(1))) == state(rules(make(1))) != state(rules(make(2)))


def test_a_stored_subclass_keeps_its_own_history_and_rules():
    diary, family = pickle.loads((ROOT / "tests/games/subclasses_1.3.pickle").read_bytes())
    assert (diary.history, diary.rules) == ([2, 2, 5], "no peeking")
    assert (family.history, family.rules) == (Joker(1).history, ["youngest first"])

    assert sum(playouts(copy.deepcopy(diary), 2)) == 2
    diary.play(Rank.FOUR)
    again = pickle.loads(pickle.dumps(diary))
    assert (again.history, again.rules) == ([2, 2, 5, 4], "no peeking")
    assert from_json(again.to_json()).view(0) == diary.view(0)


@pytest.mark.parametrize("name", ["history", "rules"])
def test_only_a_subclass_can_set_history_or_rules(name):
    assert getattr(Diary(1), name) in ([], "no peeking")
    with pytest.raises(AttributeError, match="read-only"):
        setattr(GoFish(1), name, None)
