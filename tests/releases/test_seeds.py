"""A seed gives the game, the result and the v0 observations that it gave in earlier releases."""

import json
import random
from itertools import product

import gymnasium
import pytest
from everything import ENVIRONMENT, HOUSE_RULES
from facts import DATA, digest, played, recorded
from helpers import views
from users_code import asks_for_twos, blind

from pycards import CDeck, PyDeck
from pycards.arena import BotError, play, playouts, simulate
from pycards.bots import easy, expert, hard, normal
from pycards.envs import encode
from pycards.games import GoFish, Joker, Rules
from pycards.games._internal import state_of
from pycards.games._replay import dealing_order

GO_FISH_RULES = {
    "usual": Rules(),
    "pairs": Rules(pairs=True),
    "small hands": Rules(hand_size=2, refill=1),
    "short": Rules(ranks="7 8 9 10 J Q K A", end_when_empty=True),
    "everything": HOUSE_RULES,
}
JOKER_RULES = {"usual": Rules(), "old maid": Rules(old_maid=True, ranks="9 10 J Q K")}
ENVIRONMENTS = {
    "usual": {},
    "four seats": {"players": 4, "opponent": "hard"},
    "house rules": {"players": 3, "opponent": "easy", "rules": HOUSE_RULES},
    "own opponent": {"players": 3, "opponent": blind, "rules": GO_FISH_RULES["short"]},
    "self-play": {"players": 3, "opponent": "self"},
}


@pytest.fixture(autouse=True)
def jokers_hands_as_dealt(monkeypatch):
    """Since 2.1.0, three or more hands are shuffled before the first pick. All else must repeat."""
    monkeypatch.setattr(
        Joker, "_pack_with_hands_shuffled", lambda game: dealing_order(state_of(game))
    )


def account(game, bots, rng):
    returned = []
    while not game.over:
        returned.append(game.play(bots[game.player](game.view(game.player), rng)))
    return returned, game.history, game.winners, game.view(1)


def games_of(game_class, rules, bots):
    """At odd tables, the deal and the moves share a generator."""
    for players in range(2, 7):
        rng = random.Random(players)
        game = game_class(rng if players % 2 else players, players=players, rules=rules)
        yield views(game), account(game, bots * players, rng)


def go_fish(name):
    return games_of(GoFish, GO_FISH_RULES[name], [hard, normal, easy, expert])


def joker(name):
    return games_of(Joker, JOKER_RULES[name], [blind])


def arena(name, backend):
    rules = GO_FISH_RULES[name]
    for bots in ["hard", "normal"], ["expert", "easy"], [blind, "hard"]:
        yield simulate("gofish", bots, games=6, seed=7, rules=rules, backend=backend)
    yield play([normal, easy, hard], 3, rules=rules).history
    pack = {"c": CDeck, "python": PyDeck}[backend](ranks=rules.ranks)
    pack.shuffle(2)
    yield playouts(played(GoFish(deck=pack, players=3, rules=rules), 3), 6, "hard", seed=3)


def joker_and_a_failure(backend):
    yield simulate("joker", games=24, seed=7, players=3, old_maid=True, backend=backend)
    with pytest.raises(BotError) as caught:
        simulate("gofish", ["normal", asks_for_twos], seed=1, backend=backend)
    yield caught.value.seat, caught.value.seed, caught.value.game.history


def episodes(name):
    options = ENVIRONMENTS[name]
    yield gymnasium.make(ENVIRONMENT, render_mode="ansi", **options)
    yield gymnasium.make_vec(ENVIRONMENT, 3, **options)


CASES = [
    *product([go_fish], GO_FISH_RULES),
    *product([joker], JOKER_RULES),
    *product([arena], GO_FISH_RULES, ["c", "python"]),
    *product([joker_and_a_failure], ["c", "python"]),
    *product([episodes], ENVIRONMENTS),
]


def name_of(case):
    run, *arguments = case
    return ", ".join([run.__name__, *arguments])


@pytest.mark.parametrize("case", CASES, ids=name_of)
def test_a_seed_gives_what_it_gave(case):
    run, *arguments = case
    assert digest(run(*arguments)) == recorded("seeds")[name_of(case)]


def test_a_v0_observation_in_full():
    game = played(GoFish(3, players=3), 25)
    stored = json.loads((DATA / "release_1.2/observation.json").read_bytes())
    assert [array.tolist() for array in encode(game.view(game.player))] == stored
