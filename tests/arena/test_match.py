"""A user's bot gets the same views from the C engine as from a game on decks."""

import random
import threading
from functools import partial

import numpy as np
import pytest
from helpers import (
    allocated_blocks,
    new_game,
    random_move,
    random_rules,
    reference_counts,
    sizes,
    state,
)

from pycards import CDeck, PyDeck, Rank
from pycards.arena import BotError, _match, play, playouts, simulate
from pycards.arena._engine import lineup_of
from pycards.arena._referee import Referee
from pycards.bots import hard
from pycards.bots._internal import LEVELS
from pycards.games import GoFish, Rules

each_size = pytest.mark.parametrize("players", range(2, 7))

WAYS_TO_ANSWER = [
    lambda rank, target: rank,
    lambda rank, target: int(rank),
    lambda rank, target: str(rank),
    lambda rank, target: (rank, target),
    lambda rank, target: [rank.name, target],
    lambda rank, target: (np.int64(rank), np.int8(target)),
]


def keeper(kept, view, rng):
    """Keeps every view, and answers in every form. Half of its moves come from the history."""
    kept.append(view)
    rank = rng.choice(view.legal_moves)
    move = rank, rng.choice(view.targets(rank))
    if rng.random() < 0.5:
        move = hard(view, rng)
    if type(move) is Rank:
        move = move, 1 - view.seat
    return rng.choice(WAYS_TO_ANSWER)(*move)


def lowest(view, rng):
    return view.legal_moves[0]


def assert_alike(views, expected):
    """A rank equals its number, so `repr` tells the types apart, and `vars` the fields' order."""
    assert views == expected
    assert repr([vars(view) for view in views[-1:]]) == repr([vars(view) for view in expected[-1:]])


@sizes(4, 400)
@each_size
def test_both_backends_give_the_same_views_and_results(players, size):
    rng = random.Random(players)
    for seed in range(size):
        rules = random_rules(rng, players) if seed else Rules()
        kept = []
        user = partial(keeper, kept)
        bots = [user, *rng.choices([user, *LEVELS], k=players - 1)]
        run = partial(simulate, "gofish", bots, games=2, seed=seed, rules=rules)
        expected = run(backend="python")
        expected_views = kept.copy()
        kept.clear()
        assert run(backend="c") == expected
        assert_alike(kept, expected_views)  # long after each was made


@sizes(3, 300)
@each_size
def test_every_seat_sees_the_same_after_every_move(players, size):
    rng = random.Random(players)
    for seed in range(size):
        rules = random_rules(rng, players)
        game = GoFish(seed, players=players, rules=rules)
        match = _match.dealt_match((None,) * players, rules, CDeck, seed)
        while True:
            seats = rng.sample(range(players), players if game.over else 2)
            assert [match.view(seat) for seat in seats] == [game.view(seat) for seat in seats]
            assert (match.player, match.over) == (game.player, game.over)
            assert match.winners == game.winners
            rank = rng.choice(list(Rank))
            assert match.targets(rank) == game.targets(rank)
            if game.over:
                break
            move = random_move(game, rng)
            game.play(move)
            match.play(move)
        assert state(match.as_game()) == state(game)


@sizes(2, 60)
@each_size
def test_a_playout_gives_the_same_views_from_any_point(players, size):
    rng = random.Random(players)
    for seed in range(size):
        game = GoFish(seed, players=players, rules=random_rules(rng, players))
        for _ in range(rng.randrange(40)):
            if not game.over:
                game.play(random_move(game, rng))
        for start in game, GoFish.from_view(game.view(0), rng):
            kept = []
            expected_views = []
            referee = Referee([partial(keeper, expected_views)] * players)
            referee.start(start.copy(), 0)
            referee.play_on()
            wins = playouts(start, 1, partial(keeper, kept), seed=0)
            assert_alike(kept, expected_views)
            assert tuple(seat for seat in range(players) if wins[seat]) == referee.game.winners


def test_python_is_asked_only_for_the_users_seat(monkeypatch):
    start = GoFish(deck=CDeck())
    monkeypatch.setattr(GoFish, "view", None)
    assert sum(simulate("gofish", [lowest, "hard"], games=4, backend="c").wins) == 4
    assert sum(playouts(start, 4, lowest)) == 4
    assert play([lowest, "hard", "easy"]).over


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(
    "move",
    [None, True, 1, 15, 258, -254, 2**70, 2.0, "joker", (), (2,), (2, 0, 0), (2, 256), (2, "1")],
    ids=repr,
)
def test_an_illegal_move_gives_the_same_error_on_both_backends(players, move):
    def bot(view, rng):
        return move if Rank.TWO in view.legal_moves and view.books[0] else view.legal_moves[0]

    def fault(backend):
        with pytest.raises(BotError) as caught:
            simulate("gofish", [bot, *["hard"] * (players - 1)], seed=1, backend=backend)
        error = caught.value
        return str(error), error.seat, error.seed, error.bots, state(error.game)

    assert fault("c") == fault("python")


def test_a_playouts_error_has_the_game_as_it_stood():
    def bot(view, rng):
        return view.legal_moves[0] if view.pile_size > 20 else None

    def game_at_fault(kind):
        game = new_game(GoFish, kind, 1)
        game.play("four")
        with pytest.raises(BotError) as caught:
            playouts(game, 1, bot)
        return state(caught.value.game)

    assert game_at_fault(CDeck) == game_at_fault(PyDeck)


@sizes(100, 400)
def test_no_game_leaks_however_it_ends(size):
    def quitter(view, rng):
        if rng.random() < 0.02:
            raise rng.choice([ValueError, KeyboardInterrupt])
        return "joker" if rng.random() < 0.01 else view.legal_moves[0]

    def count_after_games():
        for seed in range(size):
            try:
                play([quitter, "hard", quitter], seed, move_timeout=None)
            except (BotError, KeyboardInterrupt):
                continue
        blocks = allocated_blocks()
        parts = _match._parts()
        shared = [parts, *parts, *parts.cards, *parts.ranks, *parts.hidden_draws]
        return blocks, reference_counts(shared)

    count_after_games()  # fills every cache that these games use
    blocks, references = count_after_games()
    later_blocks, later_references = count_after_games()
    assert later_references == references
    assert later_blocks - blocks < size / 2  # a leak would take at least one a game


# The C type, given what the package would never give it


def raw_match(**changes):
    ffi, _ = _match.extension()
    lineup = lineup_of([None, None], Rules())
    lineup.players = changes.pop("players", 2)
    for rule in changes.keys() & {"refill", "hand_size", "ranks"}:
        setattr(lineup.rules, rule, changes.pop(rule))
    arguments = {
        "lineup": bytes(ffi.buffer(lineup)),
        "users_seats": 0b11,
        "seed": 1,
        "pack": None,
        "parts": _match._parts(),
        "template": {},
        "cache": None,
    }
    return _match._match_type()(*(arguments | changes).values())


@pytest.mark.parametrize(
    "changes",
    [
        {"players": 1},
        {"players": 7},
        {"refill": 0},
        {"hand_size": -1},
        {"ranks": 1 << 15},
        {"lineup": b""},
        {"pack": bytes(52)},
        {"pack": bytes(range(53))},
        {"pack": "cards"},
        {"parts": ()},
        {"template": None},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_the_type_refuses_what_is_no_game(changes):
    with pytest.raises((TypeError, ValueError)):
        raw_match(**changes)


@pytest.mark.parametrize("junk", [None, (), int])
@pytest.mark.parametrize("part", _match._Parts._fields)
def test_a_view_from_wrong_parts_is_an_error(part, junk):
    def look_throughout(parts):
        match = raw_match(players=3, users_seats=0, parts=parts)
        return [match.view(seat) for seat in range(3)]

    parts = _match._parts()
    assert look_throughout(parts)
    with pytest.raises((AttributeError, IndexError, SystemError, TypeError)):
        look_throughout(parts._replace(**{part: junk}))


@pytest.mark.parametrize("seat", [-1, 2, 2**70, None])
def test_a_seat_must_be_in_the_game(seat):
    with pytest.raises(ValueError, match="no such seat"):
        raw_match().view(seat)


def test_arranging_never_changes_whose_a_card_is():
    match = raw_match()
    hand = set(match.view(0).hand)
    for codes in b"", bytes(52), bytes(range(204, 256)), bytes(range(52)):
        match.arrange(codes)
        assert set(match.view(0).hand) == hand
    for codes in bytes(53), "cards":
        with pytest.raises(ValueError, match="not the codes"):
            match.arrange(codes)


def test_no_call_comes_in_while_a_view_is_being_made():
    refusals = []

    def interfere():
        try:
            match.play(Rank.FOUR)
        except RuntimeError as error:
            refusals.append(error)

    def dealt(*fields):  # as a finalizer could
        interfere()
        thread = threading.Thread(target=interfere)
        thread.start()
        thread.join()

    match = raw_match(parts=_match._parts()._replace(dealt_class=dealt))
    match.view(0)
    assert (len(refusals), match.asks(), match.play(Rank.FOUR)) == (2, b"", True)
