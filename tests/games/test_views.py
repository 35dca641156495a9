import copy
import dataclasses
import json
import pickle
import random

import pytest
from helpers import exhaustive, new_game, random_move, random_rules, sizes
from stacking import damage

import pycards
from pycards import CDeck, IllegalMoveError, InvalidValueError, Rank
from pycards.arena import playouts
from pycards.games import (
    Dealt,
    Fished,
    Gave,
    GoFish,
    Joker,
    Paired,
    Picked,
    Rules,
    View,
    from_json,
)
from pycards.games._internal import state_of

each_size = pytest.mark.parametrize("players", [2, 3, exhaustive(4), exhaustive(5), 6])
each_variant = pytest.mark.parametrize(
    ("rules", "options"),
    [(GoFish, {}), (GoFish, {"pairs": True}), (Joker, {}), (Joker, {"old_maid": True})],
)


def test_views_and_events_are_immutable_values():
    view = GoFish(1).view(0)
    assert len({view, GoFish(1).view(0), GoFish(2).view(0)}) == 2
    assert Gave(0, ()) != Paired(0, ())
    for record in (view, view.history[0]):
        with pytest.raises(dataclasses.FrozenInstanceError):
            record.seat = 1


def test_a_view_prints_as_the_call_that_makes_it():
    view = GoFish(1, players=3, pairs=True).view(2)
    assert eval(repr(view), {**vars(pycards), **vars(pycards.games)}) == view


@each_size
@each_variant
@sizes(7, 25)
def test_nothing_that_a_seat_gets_changes_when_hidden_cards_change_places(
    rules, options, players, size
):
    compared = 0
    for seed in range(size):
        rng = random.Random(seed)
        seat = seed % players
        game = new_game(rules, CDeck, seed, players=players, **options)
        pack = [c for e in state_of(game).log if type(e) is Dealt for c in e.cards]
        pack += state_of(game).pile
        moves = []
        while len(moves) < 3 and not game.over:
            move = random_move(game, rng)
            moves.append((move, game.player, game.play(move)))
        shown = repr([event for event in state_of(game).log if is_face_up(event, seat)])
        hidden = [card for card in pack if repr(card) not in shown]
        if len(hidden) < 2:
            continue
        for _ in range(10):
            one, other = rng.sample(hidden, 2)
            swapped = [{one: other, other: one}.get(card, card) for card in pack]
            twin = rules(seed, deck=swapped, players=players, **options)
            twin._begin_at(twin._deal(CDeck(swapped), players))  # Joker shuffled the hands again
            try:
                returned = [twin.play(move) for move, _, _ in moves]
            except IllegalMoveError:
                continue
            if in_the_open(twin) == in_the_open(game):  # or the swap changed what happened
                assert twin.view(seat) == game.view(seat)
                assert twin.view(seat).to_dict() == game.view(seat).to_dict()
                for (_, mover, events), twins in zip(moves, returned, strict=True):
                    assert mover != seat or events == twins
                compared += twin.to_json() != game.to_json()
    # Two who play Joker can see or infer nearly everything.
    assert compared > (0 if rules is Joker else 40 * size // 25)


def is_face_up(event, seat):
    is_party = seat in (event.seat, getattr(event, "target", None))
    return is_party or type(event) not in (Dealt, Fished, Picked) or getattr(event, "lucky", False)


def in_the_open(game):
    """What happened, less the cards that change hands face down."""
    return [
        (type(event), event.seat, getattr(event, "lucky", None))
        if type(event) in (Dealt, Fished, Picked)
        else event
        for event in state_of(game).log
    ]


def test_a_view_as_a_dictionary():
    game = GoFish(1)
    game.play("four")
    data = game.view(1).to_dict()
    assert repr(json.loads(json.dumps(data))) == repr(data)
    assert (data["seat"], data["hand_sizes"], data["game"]) == (1, [8, 7], "gofish")
    assert data["history"][0] == {"type": "Dealt", "seat": 0, "count": 7, "cards": None}
    assert data["history"][2:] == [
        {"type": "Asked", "seat": 0, "rank": 4, "target": 1},
        {"type": "Fished", "seat": 0, "card": None, "lucky": False},
    ]


@each_size
def test_a_view_comes_back_from_its_dictionary(players):
    rng = random.Random(players)
    for game in (
        GoFish(1, players=players, rules=random_rules(rng, players)),
        GoFish(1, players=players, pairs=True),
        Joker(1, players=players, old_maid=players % 2),
    ):
        while True:
            view = game.view(rng.choice([0, game.player]))
            if game.over or rng.random() < 0.1:
                loaded = View.from_dict(json.loads(json.dumps(view.to_dict())))
                assert (loaded, repr(loaded)) == (view, repr(view))
                assert view.to_dict().keys() <= {field.name for field in dataclasses.fields(View)}
            if game.over:
                break
            game.play(random_move(game, rng))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ('del data["hand"]', '"hand" is missing'),
        ('data["extra"] = 1', "'extra' is not a known key"),
        ('data["seat"] = 2', "there is no seat 2"),
        ('data["seat"] = -1', 'in "seat", -1 is not a whole number'),
        ('data["seat"] = True', "True is not a whole number"),
        ('data["hand"][0] = "ZZ"', "'ZZ' is not a card"),
        ('data["hand"].pop()', '"hand" does not follow'),
        ('data["hand"][1] = data["hand"][0]', '"hand" does not follow'),
        ('data["hand"].append(data["hand"][-1])', '"hand" does not follow'),
        ('data["hand"][-1] = "Joker"', '"hand" does not follow'),
        ('data["hand"].reverse()', '"hand" is not in order'),
        ('data["books"][0] = [2] * 70', '"books" does not follow'),
        ('data["other_hand_size"] = 3', '"other_hand_size" does not follow'),
        ('data["rules"]["pairs"] = True', "event . cannot happen|event . does not follow"),
        ('data["pairs"] = True', "'pairs' is not a known key"),
        ('data["game"] = "poker"', "'poker' is not allowed"),
        ('data["game"] = "joker"', "event 1 does not follow"),
        ('del data["game"]; data["hand_sizes"] = "7"', "'7' is not a list"),
        ('data["history"] += [gave] * 2', "event 5 has more cards than a pack"),
        ('data["history"] *= 200', '"history" is longer than any game'),
        ('data["history"] *= 10**4', "a list of 40,000 is longer"),
        ('data["history"][0]["count"] = 10**12', "more than a pack"),
        ('data["history"][2]["rank"] = data["legal_moves"][0]', "event . does not follow"),
        ('data["hand"] = "AS"', "is not a list"),
        ('data["legal_moves"] = [13]', '"legal_moves" does not follow'),
        ('data["legal_moves"] = [99]', "99 is not a rank"),
        ('data["pile_size"] += 2', '"pile_size" does not follow'),
        ('data["books"].pop()', "two to six seats"),
        ('data["history"][0] = {"type": "Cheated"}', "is not an event"),
        ('data["history"][2]["target"] = 9', "there is no seat 9"),
        ('data["history"].pop()', "event 4 does not follow"),
        ('data["rules"] = {"refill": 99}', "refill must be from 1 to 13"),
        ('data["rules"]["ranks"] = []', "ranks is empty"),
        ("data = None", "None is not a dictionary"),
    ],
)
def test_data_that_is_no_view_names_the_cause(change, cause):
    game = GoFish(1)
    game.play("four")
    gave = {"type": "Gave", "seat": 1, "cards": ["4H"] * 4_000}
    names = {"data": game.view(1).to_dict(), "gave": gave}
    exec(change, names)
    with pytest.raises(InvalidValueError, match=f"not a view: .*({cause})"):
        View.from_dict(names["data"])


def mid_game(game, moves):
    rng = random.Random(1)
    for _ in range(moves):
        game.play(random_move(game, rng))
    return game


def test_a_view_without_its_rules_or_with_another_past_is_refused():
    view = mid_game(GoFish(1, rules=Rules(hand_size=5)), 20).view(0)
    without_rules = view.to_dict()
    without_rules["rules"] = {}
    with pytest.raises(InvalidValueError, match="not a view"):
        View.from_dict(without_rules)

    history = list(view.history)
    place = next(place for place, event in enumerate(history) if type(event) is Gave) - 1
    history[place] = dataclasses.replace(history[place], rank=Rank(history[place].rank ^ 1))
    changed = dataclasses.replace(view, history=tuple(history))
    with pytest.raises(InvalidValueError, match="not a view"):
        View.from_dict(changed.to_dict())
    with pytest.raises(InvalidValueError, match="no game of Go Fish"):
        GoFish.from_view(changed, random.Random(1))


@pytest.mark.parametrize(
    "change",
    [
        'data["hand"][0] = data["hand"][1]',
        'data["hand"][0] = data["history"][3]["cards"][0]',  # which was thrown away
        'data["books"][0] = [2]',
        'data["rules"]["old_maid"] = True',
        'data["rules"]["pairs"] = True',
        'data["pile_size"] = 2',
        'data["other_hand_size"] += 1',
        'data["history"][1]["cards"] = data["history"][0]["cards"]',
        'data["history"][3]["cards"][1] = "Joker"',
        'data["history"][4]["cards"] = data["history"][3]["cards"]',
        'picks[-1]["position"] = 40',
        'picks[-1]["seat"], picks[-1]["target"] = picks[-1]["target"], picks[-1]["seat"]',
        'next(pick for pick in picks if not pick["card"])["card"] = "Joker"',
        'data["history"].append({"type": "Missed", "seat": 0})',
    ],
)
def test_a_view_of_joker_must_follow_its_rules(change):
    data = mid_game(Joker(2, players=3), 4).view(0).to_dict()
    picks = [event for event in data["history"] if event["type"] == "Picked"]
    exec(change, {"data": data, "picks": picks})
    with pytest.raises(InvalidValueError, match="not a view"):
        View.from_dict(data)


@sizes(6, 150)
def test_whatever_view_loads_serves_a_bot_and_a_game_that_ends(size):
    rng = random.Random(1)
    loaded = 0
    for seed in range(size):
        players = rng.randint(2, 6)
        game = GoFish(seed, players=players, rules=random_rules(rng, players))
        for _ in range(rng.randrange(30)):
            if not game.over:
                game.play(random_move(game, rng))
        for _ in range(30):
            data = game.view(game.player).to_dict()
            damage(data, rng)
            try:
                view = View.from_dict(data)
            except InvalidValueError:
                continue
            loaded += 1
            guess = GoFish.from_view(view, rng)
            assert guess.view(view.seat) == view
            assert sum(playouts(from_json(guess.to_json()), 1, "hard")) == pytest.approx(1)
    assert loaded


def test_derived_data_spares_a_browser_the_rules():
    game = GoFish(1, players=3)
    view = game.view(0)
    data = view.to_dict(derived=True)
    targets = {str(rank): [1, 2] for rank in (2, 4, 6, 7, 11)}
    assert data == view.to_dict() | {"player": 0, "winners": [], "targets": targets}
    assert json.loads(json.dumps(data)) == data
    assert View.from_dict(data) == view
    assert game.view(1).to_dict(derived=True)["targets"] == {}
    with pytest.raises(InvalidValueError, match='"player" does not agree'):
        View.from_dict(data | {"player": 1})

    joker = Joker(1, players=3)
    assert joker.view(joker.player).to_dict(derived=True)["targets"] == {}
    while not joker.over:
        joker.play(0)
    data = joker.view(0).to_dict(derived=True)
    assert data["winners"] == list(joker.winners)
    assert View.from_dict(data) == joker.view(0)


def test_a_views_rules_can_be_read_by_their_own_names():
    view = dataclasses.replace(GoFish(1).view(0), rules=Rules(pairs=True, ranks="2 3"))
    assert (view.pairs, view.old_maid, view.ranks) == (True, False, (2, 3))
    assert Joker(1, old_maid=True).view(0).old_maid


@pytest.mark.parametrize(("game", "name"), [(GoFish, "gofish"), (Joker, "joker")])
def test_a_view_knows_its_game_however_it_was_made(game, name):
    view = game(1).view(0)
    others = [
        copy.copy(view),
        pickle.loads(pickle.dumps(view)),
        View(**vars(view)),
        dataclasses.replace(view, hand_sizes=(1, 1), pile_size=0),
        dataclasses.replace(view, hand_sizes=(1, 2), pile_size=0),
    ]
    assert {each.game for each in (view, *others)} == {name}
