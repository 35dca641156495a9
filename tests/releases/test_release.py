"""Programs, scripts and pickles made with version 1.0.0 keep working.

tests/data/release_1.0 was recorded from that version. If a test here fails, mend the code.
"""

import hashlib
import json
import pickle
import random
import re

import pytest
from helpers import ROOT, assert_takes_what_it_took, exhaustive, printed

import pycards
from pycards import Card, CDeck, Deck, PyDeck, Rank, Suit
from pycards.arena import BotError, Result, simulate
from pycards.bots import easy, hard, normal
from pycards.games import GoFish, Joker

RECORDS = ROOT / "tests/data/release_1.0"


def recorded(name):
    return json.loads((RECORDS / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(("name", "script"), recorded("scripts.json").items())
def test_piped_transcripts(name, script, backend):
    typed = script["typed"].replace("|", "\n")
    transcript = (RECORDS / f"{name}.txt").read_text(encoding="utf-8")
    assert printed(f"{script['arguments']} --backend {backend}", typed) == transcript


def blind(view, rng):
    return rng.choice(view.legal_moves)


def account(rules, bot, seed):
    """All that a program can see of one game. The deal and the moves share a generator."""
    rng = random.Random(seed)
    game = rules(rng if seed % 2 else seed)
    lines = []
    while True:
        lines.append(repr((game.player, game.over, game.winner, game.view(0), game.view(1))))
        if game.over:
            return "\n".join(lines)
        lines.append(repr(game.play(bot(game.view(game.player), rng))))


PLAYERS = {"easy": easy, "normal": normal, "hard": hard, "joker": blind}


def digest(name):
    games = (account(Joker if name == "joker" else GoFish, PLAYERS[name], n) for n in range(60))
    return hashlib.sha256("".join(games).encode()).hexdigest()


@pytest.mark.parametrize("name", [exhaustive("easy"), exhaustive("normal"), "hard", "joker"])
def test_seeded_events_and_views(name):
    assert digest(name) == recorded("game_digests.json")[name]


def event_log(rules):
    game = rules(1)
    rng = random.Random(1)
    while not game.over:
        game.play(rng.choice(game.legal_moves))
    return [[repr(event) for event in game.view(seat).history] for seat in (0, 1)]


@pytest.mark.parametrize("rules", [GoFish, Joker])
def test_a_seeded_event_log_in_full(rules):
    assert event_log(rules) == recorded("event_logs.json")[rules.__name__]


@pytest.mark.parametrize(("name", "released"), recorded("signatures.json").items())
def test_public_names_take_what_they_took(name, released):
    assert_takes_what_it_took(name, released)


def c_declarations():
    header = re.sub(r"/\*.*?\*/", "", (ROOT / "csrc/card.h").read_text(), flags=re.DOTALL)
    return [line.strip() for line in header.splitlines() if line.strip()]


def test_the_c_header_keeps_every_line():
    assert set(recorded("card_h.json")) <= set(c_declarations())


class Hand(Deck):
    def __init__(self, owner):
        super().__init__("AS KD")
        self.owner = owner


class Scored(GoFish):
    score = 0


def played(game, moves):
    while moves and not game.over:
        game.play(game.legal_moves[-1])
        moves -= 1
    return game


def everything_public():
    games = [played(rules(3), moves) for rules in (GoFish, Joker) for moves in (0, 5, 40, 999)]
    scored = played(Scored(4), 7)
    scored.score = 12
    errors = [getattr(pycards, name) for name in pycards.__all__ if name.endswith("Error")]
    return {
        "values": [
            *(*Deck(jokers=1), *Rank, *Suit),
            *(Deck(packs=2, jokers=1), CDeck("AS Joker 10H"), PyDeck([])),
            *(game.view(seat) for game in games for seat in (0, 1)),
            Result(("normal", "easy"), 10, (7, 3), 55.5, 1, 0.25),
            *(Card, Rank, Suit, Deck, CDeck, PyDeck, GoFish, Joker, easy, normal, hard, simulate),
        ],
        "hand": Hand("Ada"),
        "sample": Deck("AS KD 2C").sample(3, 4, seed=1)[::-1],
        "errors": [error("why") for error in (*errors, BotError)],
        "games": [*games, played(GoFish(deck=PyDeck()), 9), scored],
    }


@pytest.mark.parametrize("protocol", [0, 2, 5])
def test_pickles_of_everything_public(protocol):
    stored = pickle.loads((RECORDS / f"protocol_{protocol}.pickle").read_bytes())
    fresh = everything_public()
    for name in fresh.keys() - {"sample"}:
        assert type(stored[name]) is type(fresh[name])
    for old, new in zip(stored["values"], fresh["values"], strict=True):
        assert (type(old), old, repr(old)) == (type(new), new, repr(new))
    assert (stored["hand"], stored["hand"].owner) == (Deck("AS KD"), "Ada")
    assert [str(Deck(hand)) for hand in stored["sample"]] == recorded("sample.json")
    assert [(type(error), error.args) for error in stored["errors"]] == [
        (type(error), ("why",)) for error in fresh["errors"]
    ]
    assert stored["games"][-1].score == 12
    for old, new in zip(stored["games"], fresh["games"], strict=True):
        assert (type(old), old.player, old.view(0)) == (type(new), new.player, new.view(0))
        assert played(old, 999).view(1) == played(new, 999).view(1)
