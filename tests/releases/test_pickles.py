"""What users pickled opens in every later release. Add files to tests/data, and remake none."""

import copy
import pickle
import pickletools
import re
import sys

import pytest
import users_code
from everything import everything_public
from facts import DATA, digest, played, recorded
from helpers import exhaustive, python_output

from pycards import Card, Deck, InvalidValueError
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


@pytest.mark.parametrize(
    "file", [exhaustive(file) if "protocol_2" in file else file for file in PICKLES]
)
def test_each_pickle_opens_to_the_same_position_and_goes_on_as_it_did(file):
    if b"numpy" in (DATA / file).read_bytes():
        pytest.importorskip("numpy", "2", reason="numpy 1 cannot read what numpy 2 pickled")
    assert digests_of(file) == recorded("pickles")[file]


@pytest.mark.parametrize(
    ("path", "name"), [("pycards._sample", "Hands"), ("pycards.games._records", "View")]
)
def test_a_file_that_is_gone_is_found_in_a_process_that_has_imported_nothing(path, name):
    stored = f"c{path}\n{name}\n.".encode()
    assert "pycards." in python_output(f"import pickle; print(pickle.loads({stored!r}))")


def test_a_pickle_loads_on_either_backend(backend):
    script = f"""
        import pickle
        deck = pickle.load(open({str(STORED)!r}, "rb"))["decks"][0]
        import pycards
        print(deck._backend.NAME, deck == pycards.Deck(packs=2, jokers=1))
    """
    assert python_output(script, PYCARDS_BACKEND=backend) == f"{backend} True\n"


@pytest.mark.parametrize("protocol", [exhaustive(0), pickle.HIGHEST_PROTOCOL])
def test_everything_public_comes_back_from_a_new_pickle(protocol):
    things = everything_public()
    assert digest(pickle.loads(pickle.dumps(things, protocol))) == digest(things)


def test_new_pickles_name_no_private_file_but_that_of_a_class_or_function_itself():
    things = everything_public()
    del things["names"]
    opcodes = pickletools.genops(pickle.dumps(things, protocol=2))
    named = {name for opcode, name, _ in opcodes if opcode.name == "GLOBAL"}
    assert {name for name in named if re.match(r"pycards\S*\._", name)} == {
        "pycards._stored load",
        "pycards.bots._levels expert",  # given as an opponent, as the next is
        "pycards.bots._levels hard",
        "pycards.envs._encoding _follow",  # in what as_bot returns
        "pycards._deck.deck _load_deck",  # for a user's subclass, as the next is
        "pycards.games._game _load_game",
    }


def test_a_class_from_a_later_release_is_refused():
    later = pickle.dumps(GoFish(1).view(0)).replace(b"games.View", b"games.Peek")
    with pytest.raises(InvalidValueError, match=r"has no pycards\.games\.Peek: upgrade"):
        pickle.loads(later)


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
    assert game.copy().count == 3


def test_a_damaged_or_newer_pickle_is_refused(kind):
    load, (version, _, codes), _ = kind().__reduce__()
    with pytest.raises(InvalidValueError, match="upgrade pycards"):
        load(version + 1, kind, codes)
    for damaged in b"\x35", bytes(100_001), "AS":
        with pytest.raises(InvalidValueError, match="damaged"):
            load(version, kind, damaged)
