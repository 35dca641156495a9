"""Programs, scripts and files made with version 1.2.0 keep working.

tests/data/release_1.2 was recorded from that version. If a test here fails, mend the code.
"""

import hashlib
import json
import pickle
import random

import gymnasium
import numpy as np
import pytest
from helpers import ROOT, assert_takes_what_it_took, random_move, views

from pycards import Card, Deck, Rank, c
from pycards.arena import BotError, Result, play, playouts, simulate
from pycards.bots import easy, hard, normal
from pycards.envs import as_bot, encode
from pycards.games import GoFish, Joker, Rules, View, from_json

RECORDS = ROOT / "tests/data/release_1.2"
ENVIRONMENT = "pycards.envs:GoFish-v0"

GO_FISH_RULES = {
    "usual": Rules(),
    "small hands": Rules(hand_size=2, refill=1),
    "short": Rules(ranks="7 8 9 10 J Q K A", end_when_empty=True),
    "everything": Rules(pairs=True, hand_size=3, refill=2, end_when_empty=True, ranks=range(4, 15)),
}
JOKER_RULES = Rules(old_maid=True, ranks="9 10 J Q K")


def recorded(name):
    return json.loads((RECORDS / name).read_text(encoding="utf-8"))


def digest(facts):
    return hashlib.sha256(repr(facts).encode()).hexdigest()


@pytest.mark.parametrize(("name", "released"), recorded("signatures.json").items())
def test_public_names_take_what_they_took(name, released):
    assert_takes_what_it_took(name, released)


def c_interface():
    """Each function's C type, and each constant's value."""
    found = {}
    for name, value in vars(c).items():
        if type(value) is int:
            found[name] = value
        elif callable(value) and not name.startswith("_"):
            found[name] = c.ffi.getctype(c.ffi.typeof(value))
    return found


def test_the_c_module_offers_what_it_did():
    assert recorded("c_interface.json").items() <= c_interface().items()


def hand_dealt_in_c():
    deck = c.createFullDeck()
    hand = c.createEmptyDeck()
    c.ShuffleCard(deck, 5)
    c.shuffle(deck, 2)
    cards = []
    for _ in range(5):
        card = c.draw(deck)
        cards.append([c.getRank(card), c.getSuit(card)])
        c.insertIntoHand(hand, card)
    sizes = [c.deckSize(deck), c.deckSize(hand)]
    c.freeDeck(hand)
    c.freeDeck(deck)
    return [cards, sizes]


def test_a_program_on_the_c_functions():
    assert hand_dealt_in_c() == recorded("c_hand.json")


@pytest.mark.parametrize(("name", "script"), recorded("scripts.json").items())
def test_piped_transcripts(play, name, script):
    transcript = (RECORDS / f"{name}.txt").read_text(encoding="utf-8")
    assert play(script["arguments"], *script["typed"]) == transcript


@pytest.mark.parametrize(("name", "script"), recorded("saves.json").items())
def test_a_save_can_be_watched_and_ends_as_it_did(play, name, script, tmp_path):
    path = tmp_path / "game.json"
    path.write_bytes((RECORDS / f"{name}_save.json").read_bytes())
    assert digest(play(["watch", str(path)])) == script["watched"]
    assert digest(play(["resume", str(path)], *script["typed"])) == script["ending"]


def played(game, moves):
    rng = random.Random(moves)
    for _ in range(moves):
        if not game.over:
            game.play(random_move(game, rng))
    return game


def seeded_games(rules):
    """All that a program can see of some games between the built-in bots."""
    facts = []
    for bots in [hard, normal], [normal, easy, hard], [hard, hard, easy, normal, hard]:
        game = play(bots, len(bots), rules=rules)
        facts += [game.winners, game.to_json(), views(game), game.view(1).to_dict()]
    return digest(facts)


@pytest.mark.parametrize("name", GO_FISH_RULES)
def test_seeded_games_under_house_rules(name):
    assert seeded_games(GO_FISH_RULES[name]) == recorded("game_digests.json")[name]


BOT_FILE = """
from tactics import pick

def bot(view, rng):
    return pick(view, rng)

def careless(view, rng):
    return view.hand[3].rank
"""
TACTICS_FILE = """
def pick(view, rng):
    return rng.choice(view.legal_moves[: 1 + len(view.history) % 3])
"""


def write_bots(folder):
    (folder / "tactics.py").write_text(TACTICS_FILE)
    (folder / "mine.py").write_text(BOT_FILE)
    return folder / "mine.py"


def arena_results(file, backend):
    found = []
    for rules in GO_FISH_RULES.values():
        for bots in ["hard", "normal"], [f"{file}:bot", "hard", "pycards.bots:easy"]:
            result = simulate("gofish", bots, games=6, seed=7, rules=rules, backend=backend)
            found.append([result.wins, result.mean_moves])
        found.append(playouts(played(GoFish(2, players=3, rules=rules), 3), 6, "hard", seed=3))
    found.append(simulate("joker", games=6, seed=7, rules=JOKER_RULES, backend=backend).wins)
    return json.loads(json.dumps(found))


def test_seeded_arena_results_with_a_bot_from_a_file(backend, tmp_path):
    assert arena_results(write_bots(tmp_path), backend) == recorded("arena.json")


def failure(bots):
    with pytest.raises(BotError) as caught:
        simulate("gofish", bots, seed=1, rules=GO_FISH_RULES["small hands"])
    return caught.value


def facts_of(error):
    return [error.seat, error.seed, error.game.to_json()]


def test_a_failure_is_reported_and_replayed(tmp_path):
    error = failure(["normal", f"{write_bots(tmp_path)}:careless", "easy"])
    assert facts_of(error) == recorded("failure.json")
    with pytest.raises(BotError, match="IndexError") as again:
        play(error.bots, error.seed, rules=error.game.rules)
    assert facts_of(again.value) == facts_of(error)


def last_legal(observation, mask):
    return np.flatnonzero(mask)[-1]


def legal_action(mask, rng):
    return rng.choice(np.flatnonzero(mask).tolist() or [0])


def blind(view, rng):
    return rng.choice(view.legal_moves)


ENVIRONMENTS = {
    "usual": {},
    "four seats": {"players": 4, "opponent": "hard"},
    "house rules": {"players": 3, "opponent": "easy", "rules": GO_FISH_RULES["everything"]},
    "own opponent": {"players": 3, "opponent": blind, "rules": GO_FISH_RULES["short"]},
}


def single_steps(options):
    env = gymnasium.make(ENVIRONMENT, render_mode="ansi", **options)
    rng = random.Random(1)
    observation, info = env.reset(seed=4)
    facts = [env.observation_space.high.tolist(), int(env.action_space.n)]
    for _ in range(80):
        facts += [observation.tolist(), info["action_mask"].tolist(), env.render()]
        observation, reward, ended, _, info = env.step(legal_action(env.action_masks(), rng))
        facts += [float(reward), bool(ended)]
        if ended:
            facts.append(observation.tolist())
            observation, info = env.reset()
    return digest(facts)


def vector_steps(options):
    envs = gymnasium.make_vec(ENVIRONMENT, 3, **options)
    rng = random.Random(1)
    observations, info = envs.reset(seed=4)
    facts = [observations.tolist()]
    for _ in range(50):
        actions = [legal_action(mask, rng) for mask in info["action_mask"]]
        *arrays, info = envs.step(actions)
        for array in *arrays, info["action_mask"], envs.action_masks():
            facts += [array.dtype.name, array.tolist()]
    return digest(facts)


@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_seeded_episodes_and_their_v0_observations(name):
    options = ENVIRONMENTS[name]
    assert [single_steps(options), vector_steps(options)] == recorded("episodes.json")[name]


def encoded_view():
    game = played(GoFish(3, players=3), 25)
    return [array.tolist() for array in encode(game.view(game.player))]


def test_a_v0_observation_in_full():
    assert encoded_view() == recorded("observation.json")


def asks_for_twos(view, rng):
    return Rank.TWO


def stored_games():
    games = [played(Joker(2, players=3, rules=JOKER_RULES), 2)]
    for rules in GO_FISH_RULES.values():
        for seats, moves in (2, 0), (3, 5), (4, 999):
            games.append(played(GoFish(moves, players=seats, rules=rules), moves))
    return games


def everything_public():
    games = stored_games()
    return {
        "values": [
            *(*GO_FISH_RULES.values(), JOKER_RULES),
            *(game.view(1) for game in games),
            *(Card("QS"), Rank.SIX, Deck(ranks="9 10 J")),
            Result(("normal", "easy"), 10, (6.5, 3.5), 55.5, 1, 0.25),
            *(Rules, play, as_bot, encode),
        ],
        "games": games,
        "bot": as_bot(last_legal),
        "error": failure([asks_for_twos, "normal"]),
    }


@pytest.mark.parametrize("protocol", [2, 5])
def test_pickles_of_everything_public(protocol):
    stored = pickle.loads((RECORDS / f"protocol_{protocol}.pickle").read_bytes())
    fresh = everything_public()
    for old, new in zip(stored["values"], fresh["values"], strict=True):
        assert (type(old), old, repr(old)) == (type(new), new, repr(new))
    for old, new in zip(stored["games"], fresh["games"], strict=True):
        assert (type(old), old.rules, old.to_json()) == (type(new), new.rules, new.to_json())
        assert views(played(old, 999)) == views(played(new, 999))
    assert facts_of(stored["error"]) == facts_of(fresh["error"])
    old_game = play([stored["bot"], "easy"], 1)
    assert old_game.to_json() == play([fresh["bot"], "easy"], 1).to_json()


def test_json_games_and_views_load_and_play_on():
    for stored, new in zip(recorded("games.json"), stored_games(), strict=True):
        assert View.from_dict(stored["view"]) == new.view(1)
        assert new.view(1).to_dict() == stored["view"]
        old = from_json(stored["game"])
        assert old.to_json() == stored["game"]
        assert views(played(old, 999)) == views(played(new, 999))


def test_a_new_environment_that_was_pickled_plays_as_it_did():
    stored = pickle.loads((RECORDS / "environment.pickle").read_bytes())
    fresh = gymnasium.make(ENVIRONMENT, **ENVIRONMENTS["house rules"])
    assert stored.reset(seed=2)[0].tolist() == fresh.reset(seed=2)[0].tolist()
    action = last_legal(None, fresh.action_masks())
    assert stored.step(action)[0].tolist() == fresh.step(action)[0].tolist()
