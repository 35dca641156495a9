import dataclasses
import json
import random

import pytest
from helpers import new_game, random_move, random_rules, sizes

from pycards import Card, CDeck, Deck, IllegalMoveError, InvalidValueError, Rank
from pycards.games import (
    Asked,
    Booked,
    Dealt,
    Fished,
    GoFish,
    Joker,
    Picked,
    Rules,
    View,
)
from pycards.games._internal import state_of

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
        rng, seat = random.Random(seed), seed % players
        game = new_game(rules, CDeck, seed, players=players, **options)
        pack = [c for e in state_of(game).log if type(e) is Dealt for c in e.cards]
        pack += state_of(game).pile
        moves = []
        while len(moves) < 3 and not game.over:
            moves.append((move := random_move(game, rng), game.player, game.play(move)))
        shown = repr([event for event in state_of(game).log if is_face_up(event, seat)])
        hidden = [card for card in pack if repr(card) not in shown]
        for _ in range(10 * (len(hidden) > 1)):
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
        ('data["hand"].pop()', '"hand" does not agree'),
        ('data["hand"] = "AS"', "is not a list"),
        ('data["legal_moves"] = [13]', '"legal_moves" does not follow'),
        ('data["legal_moves"] = [99]', "99 is not a rank"),
        ('data["pile_size"] += 2', "history does not lead"),
        ('data["books"].pop()', "two to six seats"),
        ('data["history"][0] = {"type": "Cheated"}', "is not an event"),
        ('data["history"][2]["target"] = 9', "there is no seat 9"),
        ('data["history"].pop()', "history does not lead"),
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
    with pytest.raises(InvalidValueError, match=f"not a view: .*{cause}"):
        View.from_dict(names["data"])


def test_a_view_made_by_hand_has_its_rules():
    view = GoFish(1, deck=Deck(ranks=range(5, 15)), players=3, pairs=True).view(1)
    released = [getattr(view, field.name) for field in dataclasses.fields(View)[:11]]
    assert (View(*released), View(*released).rules) == (view, Rules(pairs=True, ranks=range(5, 15)))
    assert View(*released[:8], rules=view.rules) == view
    house = GoFish(1, rules=Rules(refill=1)).view(0)
    assert eval(repr(house), {**globals(), "Rank": Rank}) == house != GoFish(1).view(0)
