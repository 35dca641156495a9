"""Describes anything public by what a program can learn from it, in a form that no release alters.

The records in tests/data/release_digests hold digests of these facts. Release 2.0.0 made those of
its own files, and release 1.3.0 the rest.
"""

import copy
import dataclasses
import hashlib
import json
import random
from collections.abc import Iterable, Mapping, Set
from fractions import Fraction
from functools import partial

import gymnasium
import numpy as np
from helpers import ROOT, random_move, views

from pycards import Card, Deck, Rank, Suit, TrickRules, Values
from pycards.arena import BotError, Result, play
from pycards.games import Event, Game, Rules, View
from pycards.poker import Kind, PokerHand

DATA = ROOT / "tests/data"

ATTRIBUTES = {
    Card: "code",
    Rank: "name",
    Suit: "name",
    Kind: "name",
    PokerHand: "cards strength",
    Rules: "pairs hand_size refill end_when_empty ranks old_maid",
    View: "seat hand legal_moves other_hand_size pile_size books history hand_sizes "
    "pairs old_maid ranks rules player winners",
    Result: "players games wins mean_moves seed intervals",
    BotError: "args game seat seed bots",
    Exception: "args",
}


def recorded(name):
    return json.loads((DATA / "release_digests" / f"{name}.json").read_bytes())


def digest(thing):
    return hashlib.sha256(json.dumps(facts(thing)).encode()).hexdigest()[:16]


def facts(thing):
    if thing is None or type(thing) in (bool, int, str):
        return thing
    if isinstance(thing, float):
        return round(thing, 9)
    if isinstance(thing, Fraction):
        return str(thing)
    if isinstance(thing, Event):
        return [type(thing).__name__, *map(facts, vars_of(thing))]
    for cls, names in ATTRIBUTES.items():
        if isinstance(thing, cls):
            return [type(thing).__name__, *(facts(getattr(thing, name)) for name in names.split())]
    if isinstance(thing, (np.ndarray, np.generic)):
        # On Windows, numpy 1 takes Python's int for int32.
        dtype = "int64" if thing.dtype == int else thing.dtype.name
        return [dtype, facts(thing.tolist())]
    if isinstance(thing, Deck):
        return [type(thing).__name__, facts(list(thing)), getattr(thing, "owner", None)]
    if isinstance(thing, Values):
        return [thing(card) for card in Deck()]
    if isinstance(thing, TrickRules):
        return [thing.winner(trick) for trick in Deck(ranks="7 8 9 10 J Q K A").sample(3, 50, 1)]
    if isinstance(thing, Game):
        return [type(thing).__name__, facts(now_and_at_the_end(thing)), getattr(thing, "score", 0)]
    if isinstance(thing, gymnasium.Env):
        return facts(single_steps(thing))
    if isinstance(thing, gymnasium.vector.VectorEnv):
        return facts(vector_steps(thing))
    if isinstance(thing, gymnasium.envs.registration.EnvSpec):
        return facts([gymnasium.make(thing), gymnasium.make_vec(thing, 2)])
    if isinstance(thing, partial):  # what as_bot returns
        return facts(play([thing, "easy"], 1).history)
    if callable(thing):
        return thing.__name__
    if isinstance(thing, Mapping) and all(isinstance(key, (str, int)) for key in thing):
        return {key: facts(thing[key]) for key in sorted(thing)}
    if isinstance(thing, Mapping):
        return [facts([key, thing[key]]) for key in thing]
    if isinstance(thing, Set):
        return [facts([each, each in thing]) for each in sorted(thing, key=repr)]
    assert isinstance(thing, Iterable), thing
    return [facts(each) for each in thing]


def vars_of(event):
    return [getattr(event, field.name) for field in dataclasses.fields(event)]


def played(game, moves):
    rng = random.Random(moves)
    for _ in range(moves):
        if not game.over:
            game.play(random_move(game, rng))
    return game


def now_and_at_the_end(game):
    ended = played(copy.copy(game), 999)
    hands = [view.hand for view in views(game)]
    return game.rules, game.player, hands, game.view(1), ended.history, ended.winners


def legal_action(mask, rng):
    return rng.choice(np.flatnonzero(mask).tolist() or [0])


def with_last_masks_empty(step):
    """Until 2.1.0, which allows action 0, a finished game's mask was all zeros."""
    _, _, ended, _, info = step
    info.get("final_info", info)["action_mask"][ended, ..., 0] = 0
    return step


def single_steps(env, steps=60):
    """Goes on from where it is, into its next games."""
    rng = random.Random(1)
    seen = [env.observation_space.high, int(env.action_space.n)]
    try:
        env.unwrapped.action_masks()
    except gymnasium.error.ResetNeeded:
        seen.append(env.reset(seed=4))
    for _ in range(steps):
        step = env.step(legal_action(env.unwrapped.action_masks(), rng))
        seen += [with_last_masks_empty(step), env.render()]
        if step[2] or step[3]:
            seen.append(env.reset())
    return seen


def vector_steps(envs, steps=40):
    rng = random.Random(1)
    seen = []
    try:
        envs.call("action_masks")
    except gymnasium.error.ResetNeeded:
        seen.append(envs.reset(seed=4))
    for _ in range(steps):
        actions = [legal_action(mask, rng) for mask in envs.call("action_masks")]
        seen.append(with_last_masks_empty(envs.step(actions)))
    return seen
