"""What users pickled opens in every later release. Add files to tests/data, and remake none."""

import copy
import pickle
import sys

import pytest
import users_code
from facts import DATA, digest, played, recorded
from helpers import python_output

from pycards import Card, Deck, InvalidValueError, Rank, Suit
from pycards.games import GoFish

PICKLES = sorted(path.relative_to(DATA).as_posix() for path in DATA.rglob("*.pickle"))
STORED = DATA / "format_1.pickle"


@pytest.fixture(autouse=True)
def modules_that_older_pickles_name(monkeypatch):
    for name in "test_release", "test_release_1_1", "test_release_1_2":
        monkeypatch.setitem(sys.modules, name, users_code)


def digests_of(file):
    stored = pickle.loads((DATA / file).read_bytes())
    parts = stored if isinstance(stored, dict) else {"all": stored}
    return {name: digest(part) for name, part in parts.items()}


@pytest.mark.parametrize("file", PICKLES)
def test_each_pickle_opens_to_the_same_position_and_goes_on_as_it_did(file):
    assert digests_of(file) == recorded("pickles")[file]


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
