"""A comparison is right, or raises a TypeError that says what to write."""

import itertools
import operator
import re
import sys
from collections import Counter

import numpy
import pytest
from helpers import ROOT, output_of, python_output, python_steps_in, run

from pycards import Card, Deck, Rank, Suit

CARDS = [Card.from_code(code) for code in range(53)]
NAMES = {
    "Card": Card,
    "Counter": Counter,
    "Deck": Deck,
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
        "card != 'quit' and card != None and card != card.code and card != 'K' and card != ''",
        "card != 'KS ' * 2_000_000",
        "Rank.ACE != 1 and card.rank != 'spades' and card.rank != 'KS KD'",
        "card.suit != 'black' and card.suit != 7 and card.suit != True and card.suit != None",
        "card not in [Rank.TWO, Card('JD'), Suit.SPADES]",
        "Suit.CLUBS != Rank.TWO != Suit.CLUBS",
        "all(each in (card.rank, card.suit) for each in (Rank.KING, Suit.SPADES, 'spades', 13))",
        "not any(each in (card.rank, card.suit) for each in (Rank.TWO, Suit.CLUBS, 'clubs', 9))",
        "(numpy.array([1, 2]) == Suit.SPADES).tolist() == [True, False]",
        "(Suit.SPADES != numpy.array([[1, 2]], numpy.uint8)).tolist() == [[False, True]]",
        "(numpy.array([0, card.code]) == card).tolist() == [False, True]",
        "card in numpy.array([0, card.code])",
        "(numpy.array([card, None, card.code]) == card).tolist() == [True, False, False]",
        "(numpy.array(hand) < card).tolist() == [False, True]",
        "(numpy.array([Suit.CLUBS, 'spades'], object) == card.suit).tolist() == [False, True]",
        "numpy.int64(card.code) != card",
    ],
)
def test_what_is_true(truth):
    assert eval(truth, NAMES)


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        ("card.suit == 'Spades'", "Suit.SPADES or 'spades'"),
        ("card.suit != 'H'", "Suit.HEARTS or 'hearts'"),
        ("'♠' == card.suit", "Suit.SPADES"),
        ("card.suit == 'spade'", "Suit.SPADES"),
        ("card.suit == 1", "Suit.SPADES"),
        ("0 != card.suit", "Suit.HEARTS"),
        ("card.rank == 'K'", "Rank.KING"),
        ("card.rank != 'king'", "Rank.KING"),
        ("card.rank == '13'", "Rank.KING"),
        ("'7' == card.rank", "Rank.SEVEN"),
        ("card.rank in ('J', 'Q', 'K')", "Rank.JACK"),
        ("card == 'KS'", "Card('KS')"),
        ("card != 'ace of spades'", "Card('AS')"),
        ("'AS' in list(hand)", "Card('AS')"),
        ("'Joker' in Deck().sample(5, 1)[0]", "Card('Joker')"),
    ],
)
def test_another_spelling_raises_and_says_what_to_write(slip, advice):
    with pytest.raises(TypeError, match=f"write {re.escape(advice)}"):
        eval(slip, NAMES)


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
    assert [hash(card) for card in CARDS] == list(range(53))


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


@pytest.mark.exhaustive
def test_the_rule_holds_with_no_extension():
    start = "import sys, pytest; sys.modules['pycards._native'] = None; sys.exit(pytest.main())"
    options = ["-q", "-p", "no:cacheprovider", "-k", "not (extension or remembered or checker)"]
    assert " passed" in output_of([sys.executable, "-c", start, __file__, *options], cwd=ROOT)


@pytest.mark.exhaustive
def test_a_type_checker_catches_what_a_set_hides(tmp_path):
    lines = [
        "from pycards import Card",
        "card = Card('KS')",
        "card.rank in {'J', 'Q'}",
        "card in {'KS'}",
        "Card('KS').suit in {'spades'} or max(card, card) <= card",
        "from pycards import Suit; Suit.parse('s') == 'spades'",
    ]
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent"]
    report = run([*command, "-c", "\n".join(lines)], cwd=tmp_path, env={"MYPYPATH": str(ROOT)})
    assert re.findall(r":(\d): error", report.stdout) == ["3", "4"], report.stdout
