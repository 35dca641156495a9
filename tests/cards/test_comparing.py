"""A comparison is right, or raises a TypeError that says what to write."""

import itertools
import operator
import re
import sys
from collections import Counter
from http import HTTPStatus

import numpy
import pytest
from helpers import ROOT, output_of, python_output, python_steps_in, run

from pycards import Card, Deck, Rank, Suit

CARDS = [Card.from_code(code) for code in range(53)]
NAMES = {
    "Card": Card,
    "Counter": Counter,
    "Deck": Deck,
    "HTTPStatus": HTTPStatus,
    "Rank": Rank,
    "Suit": Suit,
    "numpy": numpy,
    "card": Card("KS"),
    "hand": Deck("KS 2H"),
}


@pytest.mark.parametrize(
    "truth",
    [
        "card.suit == 'spades' == card.suit",
        "card.suit != 'hearts' != card.suit",
        "not card.suit != 'spades'",
        "card.suit == 'SPADES'.lower()",
        "card.suit == numpy.str_('spades')",
        "card.suit in {'clubs', 'spades'} and card.suit not in {'hearts', 'diamonds'}",
        "Counter(each.suit for each in Deck())['spades'] == 13",
        "{'spades': 1}[card.suit] == 1",
        "card.rank == 13 == card.rank and card.rank != 12 and not card.rank != 13",
        "card.rank == 13.0 and {13: 1}[card.rank] == 1",
        "card != 'quit' and card != None and card != '' and card != 'KS KD'",
        "card != 53 and card != -1 and card != True and card != 1.5 and card != HTTPStatus.OK",
        "card != hand and card != [card]",
        "card != 'KS ' * 2_000_000",
        "Rank.ACE != 1 and card.rank != 'spades' and card.rank != 'KS KD'",
        "card.suit != 'black' and card.suit != 53 and card.suit != True and card.suit != None",
        "Suit.CLUBS != Rank.TWO != Suit.CLUBS != 'two'",
        "all(each in (card.rank, card.suit) for each in (Rank.KING, Suit.SPADES, 'spades', 13))",
        "not any(each in (card.rank, card.suit) for each in (Rank.TWO, Suit.CLUBS, 'clubs'))",
        "(numpy.array([card, None]) == card).tolist() == [True, False]",
        "(numpy.array(hand) < card).tolist() == [False, True]",
        "(numpy.array([Suit.CLUBS, 'spades'], object) == card.suit).tolist() == [False, True]",
    ],
)
def test_what_is_true(truth):
    assert eval(truth, NAMES)


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("card.suit == 'Spades'", "Suit.SPADES"),
        ("card.suit != 'H'", "Suit.HEARTS"),
        ("'♠' == card.suit", "Suit.SPADES"),
        ("card.suit == 'spade'", "Suit.SPADES"),
        ("card.suit == 1", "suit.value"),
        ("0 != card.suit", "suit.value"),
        ("card.rank == 'K'", "Rank.KING"),
        ("card.rank != 'king'", "Rank.KING"),
        ("card.rank == '13'", "Rank.KING"),
        ("'7' == card.rank", "Rank.SEVEN"),
        ("card.rank in ('J', 'Q', 'K')", "Rank.JACK"),
        ("card == 'KS'", "Card('KS')"),
        ("card != 'ace of spades'", "Card('AS')"),
        ("'AS' in list(hand)", "Card('AS')"),
        ("Rank.FOUR in tuple(hand)", "card.rank == Rank.FOUR, or to search a hand, any("),
        ("'4' in tuple(hand)", "card.rank == Rank.FOUR"),
        ("card == Suit.SPADES", "card.suit == Suit.SPADES"),
        ("card.rank == '7S'", "Card('7S').rank"),
        ("card.suit == '7H'", "Card('7H').suit"),
        ("card == 49", "card.code"),
        ("numpy.int64(49) == card", "card.code"),
        ("hand[:1] == card", "deck[0]"),
        ("card != hand[:1]", "deck[0]"),
        ("'Joker' in Deck().sample(5, 1)[0]", "Card('Joker')"),
    ],
)
def test_another_spelling_raises_and_says_what_to_write(slip, advice):
    with pytest.raises(TypeError, match=f"write {re.escape(advice)}"):
        eval(slip, NAMES)


def spellings_of(thing):
    if isinstance(thing, Card):
        return [thing, thing.code, thing.name, str(thing), Deck([thing])]
    return [thing, thing.value, str(thing), thing.symbol]


def test_each_is_equal_to_each_spelling_of_itself_or_of_its_parts_or_raises():
    def is_equal_or_raises(one, other):
        try:
            return one == other
        except TypeError as error:
            return "write" in str(error)

    for card in Deck("2H 3S 10C AD"):
        for part in card.rank, card.suit:
            for thing, spelled in (card, card), (part, part), (card, part), (part, card):
                for other in spellings_of(spelled):
                    if isinstance(thing, Rank) and type(other) is int and spelled is card:
                        continue  # a rank is an int, so to it a code is only a number
                    assert is_equal_or_raises(thing, other), (thing, other)
                    assert is_equal_or_raises(other, thing), (thing, other)


def test_a_suit_matches_its_name():
    match Card("KS"):
        case Card(_, "hearts"):
            matched = "hearts"
        case Card(Rank.KING, "spades"):
            matched = "spades"
    assert matched == "spades"


@pytest.mark.parametrize("things", [CARDS, list(Suit), list(Rank)], ids=["card", "suit", "rank"])
@pytest.mark.parametrize("name", ["lt", "le", "eq", "ne", "ge", "gt"])
def test_each_pair_compares_by_its_order(things, name):
    compare = getattr(operator, name)
    for (one, first), (other, second) in itertools.product(enumerate(things), repeat=2):
        assert compare(first, second) is compare(one, other)


@pytest.mark.parametrize(
    "slip", ["card < 'AS'", "card >= card.rank", "card.suit <= 'spades'", "card.rank > 'Q'"]
)
def test_different_kinds_have_no_order(slip):
    with pytest.raises(TypeError):
        eval(slip, NAMES)


def test_a_set_of_mixed_keys_never_raises():
    things = [*CARDS, *Rank, *Suit]
    spellings = ["", *map(str, things), *map(str, range(53)), *"SHCDJQKA♠", *range(-1, 60)]
    equal_to_a_spelling = len(Rank) + len(Suit)
    assert len({*things, *spellings}) == len(things) + len(set(spellings)) - equal_to_a_spelling


def test_a_cards_hash_is_the_same_in_every_process():
    assert [hash(card) - 2**29 for card in CARDS] == list(range(53))


def test_what_is_remembered_of_spellings_has_a_limit():
    script = """
        import tracemalloc
        from pycards import Card
        def spell(numbers):
            for number in numbers:
                assert Card(f"{number:b}".replace("0", " ").replace("1", "\\t") + "KS").code == 45
        spell(range(2_500))
        tracemalloc.start()
        spell(range(2_500, 5_000))
        print(tracemalloc.get_traced_memory()[0] < 50_000)
    """
    assert python_output(script) == "True\n"


def test_the_extension_compares_and_hashes_with_no_python():
    usual = "sorted(cards), {*cards, card.suit, card.rank}, card.suit == 'clubs', card.rank == 2"
    assert python_steps_in(usual, {**NAMES, "cards": CARDS}) == []


def test_the_rule_holds_with_no_extension():
    start = "import sys, pytest; sys.modules['pycards._native'] = None; sys.exit(pytest.main())"
    options = ["-q", "--noconftest", "-p", "no:cacheprovider"]
    chosen = ["-k", "not (extension or remembered or checker)"]
    command = [sys.executable, "-c", start, __file__, *options, *chosen]
    assert " passed" in output_of(command, cwd=ROOT, env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})


@pytest.mark.exhaustive
def test_a_type_checker_catches_what_a_set_hides(tmp_path):
    lines = [
        "from pycards import Card",
        "card = Card('KS')",
        "card.rank in {'J', 'Q'}",
        "card in {'KS'}",
        "Card('KS').suit in {'spades'} or max(card, card) <= card",
        "from pycards import Suit; Suit.parse('s') == 'spades'",
        "from pycards import Rank, poker; Rank('K'), Suit('hearts'), poker.Kind('flush')",
    ]
    command = [sys.executable, "-m", "mypy", "--strict-equality", "--follow-imports=silent"]
    report = run([*command, "-c", "\n".join(lines)], cwd=tmp_path, env={"MYPYPATH": str(ROOT)})
    assert re.findall(r":(\d): error", report.stdout) == ["3", "4"], report.stdout
