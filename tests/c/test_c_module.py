"""`pycards.c`, which between these tests runs every function of card.h inside the extension."""

import re

import pytest
from helpers import ROOT, python_output

from pycards import Card, CDeck, PyDeck, Rank, Suit, c


def cards_in(deck):
    cards = []
    node = deck.head
    while node != c.ffi.NULL:
        suit = None if c.getSuit(node) == c.NO_SUIT else Suit(c.getSuit(node))
        cards.append(Card(Rank(c.getRank(node)), suit))
        node = node.next
    assert c.deckSize(deck) == len(cards)
    return PyDeck(cards)


@pytest.fixture
def deck():
    deck = c.createFullDeck()
    yield deck
    c.freeDeck(deck)


@pytest.fixture
def hand():
    hand = c.createEmptyDeck()
    yield hand
    c.freeDeck(hand)


def test_it_offers_all_of_card_h_and_nothing_else():
    from pycards._native import lib

    header = re.sub(r"(?s)/\*.*?\*/", "", (ROOT / "csrc/card.h").read_text(encoding="utf-8"))
    constants = re.findall(r"[A-Z_]+", " ".join(re.findall(r"enum \w+ \{([^}]*)", header)))
    declared = [*re.findall(r"(\w+)\(.*\);", header), *constants]
    offered = {name: value for name, value in vars(c).items() if not name.startswith("__")}
    assert offered == {"ffi": c.ffi, **{name: getattr(lib, name) for name in declared}}


def test_the_constants_are_those_of_rank_and_suit():
    for member in *Rank, *Suit:
        assert getattr(c, member.name) == member.value


def test_new_decks(deck, hand):
    with_joker = c.ffi.gc(c.CreateDeck(), c.freeDeck)
    assert [*map(cards_in, (deck, hand, with_joker))] == [CDeck(), CDeck([]), CDeck(jokers=1)]


def test_one_card():
    card = c.createCard(c.QUEEN, c.SPADES)
    assert (c.getRank(card), c.getSuit(card)) == (c.QUEEN, c.SPADES)
    c.freeCard(card)
    assert c.createCard(c.JOKER, c.SPADES) == c.ffi.NULL


def test_shuffling_and_sorting_agree_with_the_python_deck(deck):
    twin = PyDeck()
    c.ShuffleCard(deck, 2**64 - 1)
    twin.shuffle(2**64 - 1)
    assert cards_in(deck) == twin
    c.shuffle(deck, 3)
    twin.riffle(3)
    assert cards_in(deck) == twin
    c.sort(deck)
    twin.sort()
    assert cards_in(deck) == twin


def test_cards_pass_from_deck_to_hand(deck, hand):
    c.addToBottom(hand, c.createCard(c.FIVE, c.CLUBS))
    c.dealCards(deck, hand, 2)
    c.insertIntoHand(hand, c.draw(deck))
    c.addToBottom(hand, c.draw(deck))
    assert (cards_in(hand), cards_in(deck)) == (PyDeck("2H 3H 5C AH 4H"), PyDeck()[4:])


def test_a_printed_deck_appears_at_once():
    script = """
        from pycards import c
        c.printDeck(c.CreateDeck())
        print("end", flush=True)
    """
    # Python makes C's stdout unbuffered too, if it is asked to be so itself.
    assert python_output(script, PYTHONUNBUFFERED="") == PyDeck(jokers=1).describe() + "end\n"
