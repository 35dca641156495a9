"""One of everything public that can be pickled. Each release adds a pickle of it to tests/data."""

from collections import Counter

import gymnasium
import pytest
from facts import played, single_steps, vector_steps
from users_code import Hand, Scored, asks_for_twos, blind, last_legal

import pycards
from pycards import (
    CDeck,
    Deck,
    PyDeck,
    Rank,
    Suit,
    TrickRules,
    Values,
    arena,
    bots,
    envs,
    games,
    poker,
)
from pycards.games import GoFish, Joker, Rules

ENVIRONMENT = "pycards.envs:GoFish-v0"
POINTS = Values(ranks={"A": 4}, cards={"QS": 13})
HOUSE_RULES = Rules(pairs=True, hand_size=3, refill=2, end_when_empty=True, ranks=range(4, 15))


def everything_public():
    some_games = games_of_each_kind()
    sample = Deck("AS KD 2C").sample(3, 4, seed=1)
    return {
        "names": public_classes_and_functions(),
        "cards": [*Deck(jokers=1), *Rank, *Suit],
        "decks": [Deck(packs=2, jokers=1), CDeck("AS Joker 10H"), PyDeck([]), Hand("Ada")],
        "iterators": [iter(CDeck("AS KD")), iter(PyDeck("AS KD"))],
        "sample": sample,
        "columns": [sample.ranks, sample.suits],
        "values": POINTS,
        "order": Values.order(ranks="2 3 4 5 6 7 8 9 J Q K 10 A", suits="CDHS", by_suit=True),
        "odds": [Deck().odds(5, POINTS), Deck().odds(3, "aces", Suit.SPADES)],
        "poker": [poker.best_hand("AS 2D 3C 4H 5S KD"), poker.odds(Deck(), 5), *poker.Kind],
        "tricks": TrickRules("clubs", ranks="7 8 9 Q K 10 A", top="JD JH JS JC"),
        **keyed_by_cards(),
        "errors": errors(),
        "rules": [game.rules for game in some_games],
        "games": some_games,
        "views": [game.view(1) for game in some_games],
        "events": [game.history for game in some_games],
        "known cards": bots.known_cards(some_games[1].view(0)),
        "policy": envs.as_bot(last_legal),
        "result": arena.simulate("gofish", ["expert", "hard"], games=20, seed=1),
        "paired result": arena.simulate(
            "gofish", ["expert", "easy"], games=20, seed=1, paired=True
        ),
        "paired result of three": arena.simulate(
            "gofish", ["hard", "normal", "easy"], games=24, seed=1, paired=True
        ),
        **single_environments(),
        **vector_environments(),
    }


def keyed_by_cards():
    """Where cards share a set with ranks, suits or numbers, none may take another's place."""
    mixed = [*Deck(jokers=1), *Rank, *Suit, 0, 1, *range(16, 60)]
    return {
        "set of cards": set(Deck(jokers=1)),
        "set of hands": {frozenset(Deck("AS")), tuple(Deck("2H 3H"))},
        "dict of cards": {card: card.abbrev for card in Deck(jokers=1)},
        "counts": Counter(Deck("AS AS 2H")),
        "mixed set": set(mixed),
        "mixed dict": {key: place for place, key in enumerate(mixed)},
    }


def public_classes_and_functions():
    modules = pycards, poker, games, bots, arena, envs
    found = [getattr(module, name) for module in modules for name in module.__all__]
    return [each for each in found if getattr(each, "__module__", "").startswith("pycards")]


def errors():
    with pytest.raises(arena.BotError) as caught:
        arena.play([asks_for_twos, bots.expert], 2)
    classes = [getattr(pycards, name) for name in pycards.__all__ if name.endswith("Error")]
    return [caught.value, *(cls("why") for cls in classes)]


def games_of_each_kind():
    scored = played(Scored(4, players=3, pairs=True), 7)
    scored.score = 12
    return [
        GoFish(1),
        played(GoFish(2, players=4), 70),
        played(GoFish(3, players=3, rules=HOUSE_RULES), 6),
        played(GoFish(deck=PyDeck(ranks="9 10 J Q K")), 999),
        played(Joker(5), 4),
        played(Joker(6, players=4, rules=Rules(old_maid=True, ranks="9 10 J Q K")), 2),
        scored,
    ]


def single_environments():
    made = {"new environment": gymnasium.make(ENVIRONMENT, opponent="expert")}
    for name, options in {
        "against expert": {"opponent": "expert"},
        "against a list": {"players": 4, "opponent": ["easy", "normal", bots.hard, "expert"]},
        "against a user's bot": {"players": 3, "opponent": [blind, "hard"]},
        "against a policy": {"opponent": envs.as_bot(last_legal)},
        "in self-play": {"players": 3, "opponent": "self", "rules": HOUSE_RULES},
        "rendered": {"opponent": "easy", "render_mode": "ansi", "max_episode_steps": 20},
    }.items():
        env = gymnasium.make(ENVIRONMENT, **options)
        single_steps(env, 9)
        made[f"environment {name}"] = env
    made["spec"] = made["environment against expert"].spec
    return made


def vector_environments():
    made = {"new vector": gymnasium.make_vec(ENVIRONMENT, 2)}
    for name, options in {
        "against expert": {"opponent": "expert"},
        "against a list": {"players": 4, "opponent": ["easy", "hard"], "max_episode_steps": 20},
        "against a user's bot": {"opponent": blind},
        "in self-play": {"opponent": "self", "rules": HOUSE_RULES, "autoreset_mode": "SameStep"},
    }.items():
        vector = gymnasium.make_vec(ENVIRONMENT, 3, **options)
        vector_steps(vector, 25)
        made[f"vector {name}"] = vector
    return made
