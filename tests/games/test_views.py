import copy
import dataclasses
import json
import pickle
import random

import pytest
from helpers import new_game, random_move, random_rules, sizes
from stacking import damage

from pycards import Card, CDeck, Deck, IllegalMoveError, InvalidValueError, Rank
from pycards.arena import playouts
from pycards.games import (
    Asked,
    Booked,
    Dealt,
    Fished,
    Gave,
    GoFish,
    Joker,
    Picked,
    Rules,
    View,
    from_json,
)
from pycards.games._internal import game_name, state_of

each_size = pytest.mark.parametrize("players", range(2, 7))
each_variant = pytest.mark.parametrize(
    ("rules", "options"),
    [(GoFish, {}), (GoFish, {"pairs": True}), (Joker, {}), (Joker, {"old_maid": True})],
)


def test_views_and_events_are_immutable_values():
    view = GoFish(1).view(0)
    assert len({view, GoFish(1).view(0), GoFish(2).view(0)}) == 2
    assert Asked(0, Rank.ACE) != Booked(0, Rank.ACE)
    for record in (view, view.history[0]):
        with pytest.raises(dataclasses.FrozenInstanceError):
            record.seat = 1


def test_with_two_seats_the_new_fields_can_be_left_out():
    assert (Asked(0, Rank.ACE).target, Picked(1, 0, Card("AS")).target) == (1, 0)
    assert repr(Asked(0, Rank.ACE, 2)) == "Asked(seat=0, rank=Rank.ACE, target=2)"
    view = GoFish(1).view(1)
    assert View(1, view.hand, (), 7, 38, ((), ()), view.history) == view
    wide = GoFish(1, players=3, pairs=True).view(2)
    assert eval(repr(wide), {**globals(), "Rank": Rank}) == wide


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
    assert (data["seat"], data["hand_sizes"], data["pairs"]) == (1, [8, 7], False)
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
            if game.over or rng.random() < 0.3:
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
        ('data["pairs"] = True', "event . cannot happen|event . does not follow"),
        ('data["rules"] = {"pairs": True, "refill": 1}', '"pairs" does not agree'),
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
        ('data["ranks"] = []', "ranks is empty"),
        ("data = None", "None is not a dictionary"),
    ],
)
def test_data_that_is_no_view_names_the_cause(change, cause):
    game = GoFish(1)
    game.play("four")
    names = {"data": game.view(1).to_dict()}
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
    del without_rules["rules"]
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
        'data["old_maid"] = True',
        'data["pairs"] = True',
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
    data = mid_game(Joker(1, players=3), 4).view(0).to_dict()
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


@pytest.mark.parametrize(
    ("game", "rules", "name"),
    [
        (GoFish, Rules(pairs=True), "pairs"),
        (GoFish, Rules(ranks=range(2, 9)), "ranks"),
        (Joker, Rules(old_maid=True), "old_maid"),
    ],
)
def test_replace_changes_a_rule_either_way_by_its_own_name_or_by_rules(game, rules, name):
    for old, new in (rules, Rules()), (Rules(), rules):
        view = game(1, rules=old).view(0)
        by_name = dataclasses.replace(view, **{name: getattr(new, name)})
        assert (getattr(by_name, name), by_name.rules) == (getattr(new, name), new)
        assert dataclasses.replace(view, rules=new) == by_name
        assert dataclasses.replace(view, seat=0) == view


def test_replace_keeps_the_other_rules():
    view = GoFish(1, rules=Rules(pairs=True, refill=1)).view(0)
    assert dataclasses.replace(view, pairs=False).rules == Rules(refill=1)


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
    assert {game_name(each) for each in (game(1), view, *others)} == {name}


def test_a_view_made_by_hand_has_its_rules():
    view = GoFish(1, deck=Deck(ranks=range(5, 15)), players=3, pairs=True).view(1)
    released = [getattr(view, field.name) for field in dataclasses.fields(View)[:11]]
    assert (View(*released), View(*released).rules) == (view, Rules(pairs=True, ranks=range(5, 15)))
    assert View(*released[:8], rules=view.rules) == view
    house = GoFish(1, rules=Rules(refill=1)).view(0)
    assert eval(repr(house), {**globals(), "Rank": Rank}) == house != GoFish(1).view(0)
