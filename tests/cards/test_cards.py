import copy
import csv
import unicodedata

import numpy
import pytest

from pycards import Card, Deck, InvalidValueError, Rank, Suit

ALL_CARDS = [Card.from_code(code) for code in range(53)]


@pytest.mark.parametrize("card", ALL_CARDS, ids=repr)
def test_each_form_of_a_card_gives_it_back(card):
    assert card.code == 4 * (card.rank - 2) + (card.suit.value if card.suit else 0)
    assert Card(card.rank, card.suit) == Card(int(card.rank), card.suit) == Card(card) == card
    assert Card(str(card)) == eval(repr(card)) == copy.deepcopy(card) == card
    assert Card(Deck([card]).describe()) == card


def test_the_number_one_is_an_ace(kind):
    assert Card(1, "s") == Card(numpy.int8(1), "s") == Card("AS")
    assert kind(ranks=range(1, 14)) == kind()
    hand = kind("AS 2S AD")
    assert hand.count_rank(1) == 2
    assert hand.take_rank(1) == kind("AS AD")


def test_a_rank_or_a_suit_is_made_from_its_name():
    assert [Rank(name) for name in ("K", "king", "13")] == [Rank.KING] * 3
    assert [Suit(name) for name in ("hearts", "H", "♥")] == [Suit.HEARTS] * 3


def test_how_names_print():
    assert f"{Rank.QUEEN} of {Suit.SPADES}" == "queen of spades"
    assert (str(Rank.TWO), str(Suit.CLUBS)) == ("two", "clubs")
    assert f"{Rank.TEN:>4}|{Rank.ACE:d}|{Card('QS'):<3}|" == " ten|14|Q♠ |"
    assert (repr(Card("10♥")), repr(Rank.ACE)) == ("Card('10H')", "Rank.ACE")


@pytest.mark.parametrize(
    ("spec", "text"),
    [("04", "0010"), ("0>3", "010"), ("+", "+10"), (".1f", "10.0"), ("x", "a"), ("*<4", "ten*")],
)
def test_a_format_that_only_a_number_can_have_formats_the_number(spec, text):
    assert format(Rank.TEN, spec) == text


def test_a_low_ace_is_one():
    assert [card.rank.low for card in Deck("AS 2S KS Joker")] == [1, 2, 13, 15]
    assert type(Rank.TWO.low) is int


def test_the_rows_of_a_table_are_cards():
    table = "12,Spades\n 11 , h\n1,♦\n14,c\nJoker,\nJOKER,Red\njoker, black\n15,Joker"
    cards = [Card(*row) for row in csv.reader(table.splitlines())]
    assert cards == list(Deck("QS JH AD AC Joker Joker Joker Joker"))


def test_plurals_read_back():
    assert (Rank.SIX.plural, Rank.KING.plural) == ("sixes", "kings")
    assert [Rank.parse(rank.plural) for rank in Rank] == list(Rank)


def test_a_card_prints_as_its_ranks_symbol_and_its_suits():
    assert (Rank.QUEEN.symbol, Rank.TEN.symbol) == ("Q", "10")
    assert Rank.JOKER.symbol == str(Card("Joker"))
    for card in Deck():
        assert card.rank.symbol + card.suit.symbol == str(card)


def test_cards_order_by_rank_then_suit_with_the_joker_last():
    assert sorted(Deck(jokers=1)) == ALL_CARDS
    assert Card("2H") < Card("2S") <= Card("2S") < Card("AH") < Card("Joker")
    assert Card("Joker") >= Card("Joker") > Card("AD")
    assert len(set(ALL_CARDS)) == 53
    with pytest.raises(TypeError):
        sorted([Card("QS"), 3])


def test_a_card_cannot_be_changed():
    card = Card("QS")
    for name in ("rank", "code", "_code", "colour"):
        with pytest.raises(AttributeError):
            setattr(card, name, 1)
        with pytest.raises(AttributeError):
            delattr(card, name)
    assert card.code == 41


@pytest.mark.parametrize(
    ("call", "error"),
    [
        ("Card(Rank.ACE)", InvalidValueError),
        ("Card(Rank.JOKER, Suit.CLUBS)", InvalidValueError),
        ("Card('QS', '')", InvalidValueError),
        ("Card('16', 'S')", InvalidValueError),
        ("Card('Joker', 'blue')", InvalidValueError),
        ("Card(16, 'S')", InvalidValueError),
        ("Card(0, 'S')", InvalidValueError),
        ("Card(True, 'S')", InvalidValueError),
        ("Card.from_code(53)", InvalidValueError),
        ("Card.from_code(-1)", InvalidValueError),
        ("Rank(1)", InvalidValueError),
        ("Rank('hearts')", InvalidValueError),
        ("Suit('x')", InvalidValueError),
        ("Suit(4)", InvalidValueError),
        ("Card(None)", TypeError),
        ("Card(b'QS')", TypeError),
        ("Card(12.0, 'S')", TypeError),
        ("Card(12, 1)", TypeError),
        ("Card(Suit.SPADES, Rank.ACE)", TypeError),
        ("Card('QS', colour='red')", TypeError),
        ("Rank.parse(7)", TypeError),
    ],
)
def test_bad_arguments(call, error):
    with pytest.raises(error):
        eval(call)


def test_other_names_and_colours():
    cards = Deck("10S 9H AD 2C Joker")
    assert [card.abbrev for card in cards] == ["Ts", "9h", "Ad", "2c", "Joker"]
    assert [card.color for card in cards] == ["black", "red", "red", "black", None]
    assert (cards[0].name, cards[-1].name) == ("ten of spades", "joker")


def test_glyphs_and_symbols_are_those_that_unicode_names():
    for card in ALL_CARDS:
        name = card.name if card.suit else "black joker"
        assert unicodedata.name(card.glyph).lower() == f"playing card {name}"
        assert Card(card.glyph) == card
    assert [suit.symbol for suit in Suit] == ["♥", "♠", "♣", "♦"]


def test_suits_order_as_cards_of_one_rank_do():
    assert sorted(map(Suit.parse, "dshc")) == [card.suit for card in sorted(Deck(ranks="7"))]
    assert Suit.DIAMONDS >= Suit.CLUBS > Suit.SPADES
    with pytest.raises(TypeError):
        sorted([Suit.CLUBS, 1])
