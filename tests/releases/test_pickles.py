import copy
import pickle
import re

import pytest
from helpers import ROOT, python_output

from pycards import Card, CDeck, Deck, InvalidValueError, PyDeck, Rank, Suit
from pycards.arena import simulate
from pycards.games import GoFish, Joker

# What users stored must load in every later release: add files here, and never remake one.
STORED = ROOT / "tests/data/format_1.pickle"


def played(game, moves):
    for _ in range(moves):
        game.play(game.legal_moves[-1])
    return game


def test_format_1_loads():
    stored = pickle.loads(STORED.read_bytes())
    assert stored["cards"] == [*Deck(jokers=1), *Rank, *Suit]
    assert [(type(deck), deck) for deck in stored["decks"]] == [
        (Deck, Deck(packs=2, jokers=1)),
        (CDeck, Deck("AS Joker 10H")),
        (PyDeck, Deck([])),
    ]
    assert list(stored["sample"]) == [(Card("AS"),)] * 2
    assert [game.view(0) for game in stored["games"]] == stored["views"]
    assert stored["views"] == [played(GoFish(1), 30).view(0), played(Joker(2), 4).view(0)]


def test_a_pickle_loads_on_either_backend(backend):
    script = f"""
        import pickle, pycards
        deck = pickle.load(open({str(STORED)!r}, "rb"))["decks"][0]
        print(deck._backend.NAME, deck == pycards.Deck(packs=2, jokers=1))
    """
    assert python_output(script, PYCARDS_BACKEND=backend) == f"{backend} True\n"


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_protocol(kind, protocol):
    things = [kind(jokers=1), Card("QS"), Rank.ACE, Suit.CLUBS, GoFish(1).view(0)]
    assert pickle.loads(pickle.dumps(things, protocol)) == things


class Shoe(Deck):
    __slots__ = ("__dict__", "burnt", "unset")

    def __init__(self, owner):
        super().__init__(packs=2)
        self.owner = owner
        self.burnt = self.draw()


class CountedGame(GoFish):
    def __init__(self):
        super().__init__(1)
        self.count = 0

    def play(self, move):
        self.count += 1
        return super().play(move)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda thing: pickle.loads(pickle.dumps(thing))]
)
def test_a_subclass_keeps_its_class_and_attributes(duplicate):
    shoe = duplicate(Shoe("Ada"))
    assert (type(shoe), len(shoe), shoe.owner, shoe.burnt) == (Shoe, 103, "Ada", Card("AH"))
    game = duplicate(played(CountedGame(), 3))
    assert (type(game), game.count) == (CountedGame, 3)
    assert game.view(0) == played(GoFish(1), 3).view(0)


def test_a_damaged_or_newer_pickle_is_refused(kind):
    load, (version, _, codes), _ = kind().__reduce__()
    with pytest.raises(InvalidValueError, match="upgrade pycards"):
        load(version + 1, kind, codes)
    for damaged in b"\x35", bytes(100_001), "AS":
        with pytest.raises(InvalidValueError, match="damaged"):
            load(version, kind, damaged)


def test_new_pickles_name_only_the_places_that_are_kept_for_good():
    games = [played(GoFish(1), 9), played(Joker(1), 3)]
    things = [Card("AS"), Suit.CLUBS, CDeck(), Deck().sample(1, 1), *games, games[0].view(0)]
    text = pickle.dumps([*things, simulate("joker", games=1)], protocol=0).decode("latin-1")
    assert set(re.findall(r"c(pycards[\w.]*)\n", text)) == {
        *("pycards._cards.card", "pycards._deck", "pycards._deck.deck", "pycards._sample"),
        *("pycards.games._game", "pycards.games._records", "pycards.arena._result"),
        *("pycards.games._gofish", "pycards.games._joker"),
        *("pycards.games._events", "pycards.games._rules"),
    }
