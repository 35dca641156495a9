import copy
import json
import pickle
import random
from typing import Annotated, Literal

import pytest
from helpers import new_game, random_move, random_rules, state
from hypothesis import given, settings
from hypothesis import strategies as st
from stacking import damage

from pycards import CDeck, InvalidValueError, PycardsError, PyDeck
from pycards.games import GoFish, Joker, from_json
from pycards.games._internal import SeedText, stored_fields

VARIANTS = [(GoFish, {}), (GoFish, {"pairs": True}), (Joker, {}), (Joker, {"old_maid": True})]


def played(game, moves, rng):
    for _ in range(moves):
        if not game.over:
            game.play(random_move(game, rng))
    return game


@st.composite
def games(draw):
    rules, options = draw(st.sampled_from(VARIANTS))
    seed = draw(st.integers(0, 2**64 - 1))
    kind = draw(st.sampled_from([CDeck, PyDeck]))
    ranks = draw(st.sampled_from([None, range(7, 15)]))
    game = new_game(rules, kind, seed, ranks, players=draw(st.integers(2, 6)), **options)
    if rules is GoFish and draw(st.booleans()):
        players = len(game.view(0).books)
        game = GoFish(seed, players=players, rules=random_rules(random.Random(seed), players))
    return played(game, draw(st.integers(0, 70 if rules is GoFish else 20)), random.Random(seed))


@settings(max_examples=12)
@given(games())
def test_a_copy_a_pickle_and_json_play_on_alone_and_alike(game):
    before = state(game)
    twins = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    twins.append(from_json(game.to_json()))
    assert [state(twin) for twin in twins] == [before] * 5
    endings = [state(played(twin, 10_000, random.Random(1))) for twin in twins]
    assert state(game) == before
    assert endings == [state(played(game, 10_000, random.Random(1)))] * 5


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ('data["format"] = 3', "upgrade pycards"),
        ('data["format"] = 0', "there is no format 0"),
        ('del data["rules"]', '"rules" is missing'),
        ('data["format"] = 1', 'in "pairs", None is not true or false'),
        ('data.update(rules={"wild": 1})', "'wild' of Rules is not known"),
        ('data.update(rules={"refill": 0})', "refill must be from 1 to 13"),
        ('data.update(rules={"refill": "1"})', "is not a whole number"),
        ('data.update(rules={"hand_size": 6})', "event .* cannot happen"),
        ('data.update(rules={"old_maid": True})', "a rule of Joker"),
        ('data.update(rules={"refill": 5})', '"rules" does not agree'),
        ('del data["format"]', "not a saved game"),
        ('data["game"] = "poker"', "no game called 'poker'"),
        ('del data["pile"]', '"pile" is missing'),
        ('data["turn"] = 1 - data["turn"]', '"turn" does not agree'),
        ('data["turn"] = 0.0', 'in "turn", 0.0 is not a whole number'),
        ('data["pile"].pop()', "lacks"),
        ('data["pile"][0] = "ZZ"', "'ZZ' is not a card"),
        ('data["hands"].reverse()', '"hands" does not agree'),
        ('data["books"][0].append(5)', '"books" does not agree'),
        ('data["hands"] *= 4', "from 2 to 6"),
        ('data["log"][2]["rank"] = 13', "event 3 cannot happen: cannot ask for kings"),
        ('data["log"][3]["seat"] = 5', "event 4 does not follow"),
        ('data["extra"] = 1', "'extra' is not a known key"),
    ],
)
def test_a_damaged_game_is_refused_with_the_cause(change, cause):
    data = json.loads(played(GoFish(1), 9, random.Random(1)).to_json())
    exec(change)
    with pytest.raises(InvalidValueError, match=cause):
        from_json(json.dumps(data))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not JSON"),
        (GoFish(1).to_json()[:-9], "not JSON"),
        ("[]", "not a saved game"),
        (b"\x80\x04\x95", "not JSON"),
        ("[" * 500_000, "nested too deeply"),
        ('"\\' * 400_000, "not JSON"),
        ('{"format": 1' + "0" * 9_000 + "}", "damaged"),
        (GoFish(1).to_json() + " " * 2**20, "larger than 1 MiB"),
    ],
    ids=range(8),
)
def test_text_that_is_no_game_is_refused_with_the_cause(text, cause):
    with pytest.raises(InvalidValueError, match=cause):
        from_json(text)


def test_nesting_of_any_depth_is_refused():
    text = GoFish(1).to_json()
    for depth in [*range(800, 1_000), *range(1_000, 100_000, 3_000)]:
        nested = "[" * depth + "]" * depth
        with pytest.raises(InvalidValueError):
            from_json(text.replace('"Dealt"', nested, 1))


SAVED_KINDS = {
    "name": str | None,
    "letter": Literal["A", "B"] | None,
    "counts": tuple[Annotated[int, range(9)], ...],
    "seed": SeedText,
}
SAVED = {"name": None, "letter": "B", "counts": [0, 8], "seed": "12", "other": 1}


def test_saves_are_read_by_the_same_kinds():
    expected = {"name": None, "letter": "B", "counts": (0, 8), "seed": 12}
    assert stored_fields(SAVED_KINDS, SAVED) == expected
    wrong = [("name", 1), ("letter", "C"), ("counts", [9]), ("counts", [True]), ("seed", 12)]
    for name, value in wrong:
        with pytest.raises(InvalidValueError, match=f'damaged: in "{name}"'):
            stored_fields(SAVED_KINDS, SAVED | {name: value})


def test_a_seed_must_fit_64_bits():
    text = Joker(2**64 - 1).to_json()
    assert from_json(text).to_json() == text
    with pytest.raises(InvalidValueError, match="is not a seed"):
        from_json(text.replace(str(2**64 - 1), str(2**64)))


@settings(max_examples=10)
@given(games(), st.integers())
def test_whatever_loads_can_be_played_to_its_end(game, seed):
    rng = random.Random(seed)
    text = game.to_json()
    for _ in range(25):
        data = json.loads(text)
        damage(data, rng)
        try:
            loaded = from_json(json.dumps(data))
        except PycardsError:
            continue
        assert json.loads(loaded.to_json()) == data
        assert played(loaded, 10_000, rng).winners


@pytest.mark.exhaustive
@settings(max_examples=150)
@given(games(), st.integers())
def test_many_more_games_are_copied_and_damaged(game, seed):
    test_whatever_loads_can_be_played_to_its_end.hypothesis.inner_test(game, seed)
    test_a_copy_a_pickle_and_json_play_on_alone_and_alike.hypothesis.inner_test(game)
