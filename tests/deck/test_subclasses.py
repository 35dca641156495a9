import copy
import inspect
import pickle
from typing import Protocol
from unittest import mock

import pytest

from pycards import Card, CDeck, Deck, PyDeck


def noting(name, *bases):
    """A class whose `draw` gives its name, and then what the next `draw` gives."""

    class Noting(*bases):
        __slots__ = ()  # Python 3.10 cannot join two decks that each have a __dict__

        def draw(self):
            drawn = super().draw()
            return [name, *drawn] if isinstance(drawn, list) else [name, drawn]

    return Noting


class Counting(Deck):
    def __init__(self, cards=None):
        super().__init__(cards)
        self.draws = 0

    def draw(self):
        self.draws += 1
        return super().draw()

    def __len__(self):
        return max(super().__len__() - 51, 0)


class Named(Protocol):
    name: str


class Mixed(CDeck, Counting, Named):
    pass


@pytest.mark.parametrize("order", [1, -1])
def test_overrides_are_called_wherever_they_stand_among_the_bases(kind, order):
    deck = type("Mine", (Counting, kind)[::order], {})()
    assert (deck.draw(), deck.draws, bool(deck)) == (Card("AH"), 1, False)
    deck[0] = "KD"
    dealt = deck.deal(1)
    assert (type(dealt), dealt, len(kind())) == (kind, kind("KD"), 52)


def test_super_follows_the_usual_order_through_any_bases(kind):
    hand = noting("hand", Deck)
    pinned = noting("pinned", kind)
    other = noting("other", kind)
    mine = noting("mine", kind, hand)
    too = noting("too", kind, noting("pile", Deck))
    expected = {
        mine: "mine hand",
        noting("child", mine): "child mine hand",
        noting("both", pinned, hand): "both pinned hand",
        noting("late", mine, other): "late mine other hand",
        noting("early", other, mine): "early other mine hand",
        noting("twice", mine, too): "twice mine too hand pile",
    }
    for cls, names in expected.items():
        assert cls().draw() == [*names.split(), Card("AH")]


def test_a_subclass_changes_none_of_the_classes_that_others_use():
    def attributes():
        return [dict(vars(cls)) for cls in (Deck, CDeck, PyDeck, Counting)]

    before = attributes()
    for pinned in CDeck, PyDeck:
        type("Mine", (pinned, Counting), {})
    assert attributes() == before
    assert "draw" in vars(CDeck).keys() & vars(PyDeck).keys()


def test_a_class_with_mixed_bases_copies_pickles_and_shows_its_signature():
    deck = Mixed("AS KD")
    deck.draw()
    for twin in deck.copy(), copy.deepcopy(deck), pickle.loads(pickle.dumps(deck)):
        assert (type(twin), list(twin), twin.draws) == (Mixed, [Card("KD")], 1)
    assert inspect.signature(Mixed) == inspect.signature(Counting)


def test_a_mock_gets_self_when_it_is_modelled_on_the_python_method(kind):
    with mock.patch.object(kind, "shuffle", autospec=PyDeck.shuffle) as shuffle:
        shuffle.side_effect = lambda deck, seed=None: deck.reverse()
        deck = kind("AS KD")
        deck.shuffle(7)
    shuffle.assert_called_once_with(deck, 7)
    assert deck == kind("KD AS")


def test_a_subclass_that_skips_init_starts_empty(kind):
    class Hand(kind):
        def __init__(self, owner):
            self.owner = owner

    class Trick(Hand):
        def __new__(cls, owner):
            return super().__new__(cls)

        def __getattr__(self, name):
            return getattr(self.owner, name)

    for hand in Hand("Ada"), Trick(owner="Ada"):
        assert len(hand) == 0
        Deck().deal_into(hand, 2)
        assert (list(hand), hand.owner) == ([Card("2H"), Card("AH")], "Ada")
