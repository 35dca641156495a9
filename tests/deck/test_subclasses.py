import copy
import inspect
import pickle
from typing import Protocol
from unittest import mock

import pytest

from pycards import Card, CDeck, Deck, PyDeck


class Counting(Deck):
    def __init__(self, cards="AH 2H"):
        super().__init__(cards)
        self.draws = 0

    def draw(self):
        self.draws += 1
        return super().draw()

    def __len__(self):
        return max(super().__len__() - 1, 0)


class Named(Protocol):
    name: str


class Mixed(Counting, CDeck, Named):
    pass


def test_a_subclass_keeps_its_overrides_on_a_pinned_backend(kind):
    deck = type("Mine", (Counting, kind), {})()
    assert (deck.draw(), deck.draws, bool(deck)) == (Card("AH"), 1, False)
    deck[0] = "KD"
    dealt = deck.deal(1)
    assert (type(dealt), dealt, len(kind())) == (kind, kind("KD"), 52)


def test_a_pinned_class_that_would_hide_overrides_is_refused(kind):
    with pytest.raises(TypeError, match=rf"write class Mine\(Counting, {kind.__name__}\)"):
        type("Mine", (kind, Counting), {})


@pytest.mark.parametrize("deck_class", [Deck, CDeck, PyDeck])
def test_a_method_can_be_sent_to_another_process(deck_class):
    draw = pickle.loads(pickle.dumps(deck_class.draw))
    assert draw(deck_class("AS")) == Card("AS")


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
