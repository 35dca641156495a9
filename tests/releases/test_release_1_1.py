"""Programs, scripts and files made with version 1.1.0 keep working.

tests/data/release_1.1 was recorded from that version. If a test here fails, mend the code.
"""

import hashlib
import json
import pickle
import random
from itertools import product

import pytest
from helpers import ROOT, assert_takes_what_it_took, exhaustive, random_move, views

import pycards
from pycards import Card, CDeck, Deck, PyDeck, Rank, Suit
from pycards.arena import BotError, Result, playouts, simulate
from pycards.bots import easy, hard, normal
from pycards.games import GoFish, Joker, View, from_json

RECORDS = ROOT / "tests/data/release_1.1"
VIEW_KEYS = [
    *("seat", "hand", "legal_moves", "other_hand_size", "pile_size", "books", "history"),
    *("hand_sizes", "pairs", "old_maid", "ranks"),
]


def recorded(name):
    return json.loads((RECORDS / name).read_text(encoding="utf-8"))


@pytest.mark.parametrize(("name", "released"), recorded("signatures.json").items())
def test_public_names_take_what_they_took(name, released):
    assert_takes_what_it_took(name, released)


@pytest.mark.parametrize(("name", "script"), recorded("scripts.json").items())
def test_piped_transcripts(play, name, script, backend):
    transcript = (RECORDS / f"{name}.txt").read_text(encoding="utf-8")
    assert play(f"{script['arguments']} --backend {backend}", *script["typed"]) == transcript


@pytest.mark.parametrize(("name", "script"), recorded("saves.json").items())
def test_a_save_is_written_as_it_was_and_ends_as_it_did(play, name, script, tmp_path):
    path = tmp_path / "game.json"
    typed = script["typed"]
    play([*script["arguments"].split(), "--save", str(path)], *typed[: script["saved_after"]])
    assert json.loads(path.read_bytes()) == script["save"]
    path.write_text(json.dumps(script["save"]))
    ending = play(["resume", str(path)], *typed[script["saved_after"] :])
    assert hashlib.sha256(ending.encode()).hexdigest() == script["ending"]


def blind(view, rng):
    return rng.choice(view.legal_moves)


def dealt(player, seats, variant, seed):
    """Every third game has a short pack."""
    ranks = range(7, 15) if seed % 3 == 2 else None
    if player is blind:
        pack = Deck(ranks=ranks, jokers=int(not variant)) - (["QC"] if variant else [])
        game = Joker
        options = {"players": seats, "old_maid": variant}
    else:
        pack = Deck(ranks=ranks)
        game = GoFish
        options = {"players": seats, "pairs": variant}
    pack.shuffle(seed)
    return game(seed, deck=pack, **options) if ranks else game(seed, **options)


def account(player, seats, variant, seed):
    """All that a program can see of one game."""
    game = dealt(player, seats, variant, seed)
    rng = random.Random(seed)
    lines = []
    while True:
        view = game.view(game.player)
        targets = [view.targets(move) for move in view.legal_moves if player is not blind]
        lines += [game.player, game.winners, view.hand, view.other_hand_size, targets]
        if game.over or len(lines) % 120 == 5:
            data = [[each.to_dict()[key] for key in VIEW_KEYS] for each in views(game)]
            lines += [views(game), data, game.to_json()]
        if game.over:
            return repr(lines)
        lines.append(game.play(player(view, rng)))


PLAYERS = {"easy": easy, "normal": normal, "hard": hard, "joker": blind}
TABLES = {
    f"{name}, {seats} seats{', variant' * variant}": (player, seats, variant)
    for (name, player), seats, variant in product(PLAYERS.items(), range(2, 7), (False, True))
}


def digest(table):
    games = "".join(account(*TABLES[table], seed) for seed in range(3))
    return hashlib.sha256(games.encode()).hexdigest()


@pytest.mark.parametrize("table", [t if TABLES[t][1] in (2, 4) else exhaustive(t) for t in TABLES])
def test_seeded_events_views_and_json(table):
    assert digest(table) == recorded("game_digests.json")[table]


def arena_results(backend):
    """Those with `hard` are left out: how it breaks ties in the arena is not promised."""
    runs = [
        ("gofish", ["normal", "easy"], {}),
        ("gofish", ["normal", "easy", "easy"], {"pairs": True}),
        ("gofish", [blind, "normal", "easy", "easy"], {}),
        ("gofish", ["normal", "easy"] * 3, {}),
        ("joker", None, {"players": 3, "old_maid": True}),
    ]
    results = [
        simulate(game, bots, games=24, seed=7, backend=backend, **options)
        for game, bots, options in runs
    ]
    found = [[result.players, result.wins, result.mean_moves] for result in results]
    for seats, bot in product((2, 4), ("easy", "normal")):
        pack = CDeck() if backend == "c" else PyDeck()
        pack.shuffle(seats)
        found.append(playouts(played(GoFish(deck=pack, players=seats), 20), 12, bot, seed=3))
    return json.loads(json.dumps(found))


def test_seeded_arena_results(backend):
    assert arena_results(backend) == recorded("arena.json")


class Hand(Deck):
    def __init__(self, owner):
        super().__init__("AS KD")
        self.owner = owner


class Scored(GoFish):
    score = 0


def played(game, moves):
    rng = random.Random(moves)
    while moves and not game.over:
        game.play(random_move(game, rng))
        moves -= 1
    return game


def everything_public():
    games = [
        played(dealt(player, seats, variant, seed), moves)
        for player in (easy, blind)
        for seats, variant, seed, moves in [
            *((2, False, 0, 0), (2, True, 1, 9), (3, False, 2, 15)),
            *((4, False, 3, 60), (6, True, 5, 4), (5, False, 4, 999)),
        ]
    ]
    scored = played(Scored(4, players=3, pairs=True), 7)
    scored.score = 12
    errors = [getattr(pycards, name) for name in recorded("errors.json")]
    return {
        "values": [
            *(*Deck(jokers=1), *Rank, *Suit, Deck(ranks="9 10 J"), CDeck("AS Joker"), PyDeck([])),
            *(game.view(seat) for game in games for seat in (0, 1)),
            Result(("normal", "easy", "hard"), 10, (6.5, 3, 0.5), 55.5, 1, 0.25),
            *(Deck, GoFish, Joker, View, easy, normal, hard, simulate, playouts, from_json),
        ],
        "hand": Hand("Ada"),
        "iterator": iter(Deck("AS KD")),
        "sample": Deck("AS KD 2C").sample(3, 4, seed=1),
        "errors": [error("why") for error in (*errors, BotError)],
        "games": [*games, scored],
    }


@pytest.mark.parametrize("protocol", [2, 5])
def test_pickles_of_everything_public(protocol):
    stored = pickle.loads((RECORDS / f"protocol_{protocol}.pickle").read_bytes())
    fresh = everything_public()
    for old, new in zip(stored["values"], fresh["values"], strict=True):
        assert (type(old), old, repr(old)) == (type(new), new, repr(new))
    assert (type(stored["hand"]), stored["hand"], stored["hand"].owner) == (
        Hand,
        Deck("AS KD"),
        "Ada",
    )
    assert list(stored["iterator"]) == [Card("AS"), Card("KD")]
    assert stored["sample"] == fresh["sample"]
    assert [(type(error), error.args) for error in stored["errors"]] == [
        (type(error), ("why",)) for error in fresh["errors"]
    ]
    assert stored["games"][-1].score == 12
    for old, new in zip(stored["games"], fresh["games"], strict=True):
        assert (type(old), old.to_json(), views(old)) == (type(new), new.to_json(), views(new))
        assert views(played(old, 999)) == views(played(new, 999))


def test_pickled_views_still_serve_for_guessing():
    stored = pickle.loads((RECORDS / "protocol_5.pickle").read_bytes())
    of_go_fish = [each for each in stored["values"] if type(each) is View][:12]
    for view in of_go_fish:
        guess = GoFish.from_view(view, random.Random(1)).view(view.seat)
        assert (guess, hash(guess)) == (view, hash(view))


def test_json_games_load_and_play_on():
    for text, new in zip(recorded("games.json"), everything_public()["games"], strict=True):
        old = from_json(text)
        assert old.to_json() == text
        assert views(played(old, 999)) == views(played(new, 999))
