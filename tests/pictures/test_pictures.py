"""What both kinds of picture share, and the text of each. `test_pixels.py` looks at the SVG."""

import copy
import itertools
import pickle
import re
from base64 import b64decode
from xml.etree import ElementTree

import markupsafe
import pytest
from helpers import ROOT, python_output

from pycards import Card, Deck, InvalidValueError, ParseError, Suit
from pycards.pictures import svg, text

EVERY_FACE = [*Deck(jokers=1), None]

both = pytest.mark.parametrize("draw", [svg, text])


def label(picture):
    return ElementTree.fromstring(picture).get("aria-label")


def size(picture):
    root = ElementTree.fromstring(picture)
    return int(root.get("width")), int(root.get("height"))


@both
def test_cards_can_be_given_in_any_form(draw):
    forms = Deck("AS 10H"), ["ace of spades", Card("10H")], iter(["A♠", "Th"])
    assert {draw(cards) for cards in forms} == {draw("AS 10H")}
    assert draw(Card("QS")) == draw("QS") == draw(["QS"])
    assert draw(None) == draw([None])
    assert draw("") == draw(Deck([])) != draw(None)


@both
def test_too_many_cards_are_refused_at_once(draw):
    assert draw([None] * 1_000)
    for cards in [None] * 1_001, "AS " * 1_001, Deck(packs=20), itertools.repeat("AS"):
        with pytest.raises(InvalidValueError, match="at most 1,000"):
            draw(cards)


@both
@pytest.mark.parametrize("cards", [7, Suit.SPADES, [7], b"AS", [["AS"]]], ids=repr)
def test_what_is_no_card_is_refused(draw, cards):
    with pytest.raises(TypeError, match=r"cards? must be"):
        draw(cards)


@pytest.mark.parametrize(
    ("draw", "option", "value", "error", "message"),
    [
        (svg, "width", 9, InvalidValueError, "width in pixels must be from 10 to 2,000"),
        (svg, "width", 2_001, InvalidValueError, "from 10 to 2,000"),
        (svg, "width", True, InvalidValueError, "from 10 to 2,000"),
        (svg, "width", 80.5, TypeError, "width in pixels must be an int"),
        (svg, "width", '80" onload="', TypeError, "width in pixels must be an int"),
        (svg, "overlap", "no", TypeError, "overlap must be True or False"),
        (svg, "overlap", 0.5, TypeError, "overlap must be True or False"),
        (text, "overlap", "no", TypeError, "overlap must be True or False"),
        (svg, "per_row", 0, InvalidValueError, "per_row must be 1 or more"),
        (text, "columns", 6, InvalidValueError, "columns must be 7 or more"),
        (text, "columns", "80", TypeError, "columns must be an int"),
    ],
)
def test_a_bad_option_is_refused_before_any_card_is_taken(draw, option, value, error, message):
    cards = iter(["AS"])
    with pytest.raises(error, match=message):
        draw(cards, **{option: value})
    assert list(cards) == ["AS"]


def test_nothing_passed_becomes_markup():
    class Disguise:
        def __str__(self):
            return "<script>"

        def __format__(self, spec):
            return "<script>"

    class Width(Disguise, int):
        pass

    class Name(Disguise, str):
        pass

    assert svg([Name("AS")], width=Width(80)) == svg("AS")
    with pytest.raises(ParseError):
        svg("AS <script>")


def test_svg_is_plain_shapes_with_nothing_that_could_clash_on_a_page():
    picture = svg(EVERY_FACE)
    elements = list(ElementTree.fromstring(picture).iter())
    tags = {element.tag.partition("}")[2] for element in elements}
    assert tags == {"svg", "g", "path", "rect", "circle"}
    assert not any({"id", "class", "style"} & element.attrib.keys() for element in elements)
    assert picture.isascii()


def test_svg_names_its_cards_for_screen_readers():
    assert ElementTree.fromstring(svg("AS")).get("role") == "img"
    assert label(svg(["10H", "Joker", None])) == "ten of hearts, joker, face-down card"
    assert label(svg([])) == "no cards"


@pytest.mark.parametrize(
    ("count", "options", "expected"),
    [
        (0, {}, (60, 84)),
        (1, {}, (60, 84)),
        (13, {}, (840, 84)),
        (14, {}, (840, 173)),
        (5, {"per_row": 2}, (125, 262)),
        (21, {"overlap": True}, (660, 84)),
        (4, {"overlap": True, "per_row": 3}, (120, 173)),
    ],
)
def test_svg_is_as_large_as_its_rows(count, options, expected):
    assert size(svg(Deck()[:count], width=60, **options)) == expected


def shown_in_a_notebook(thing):
    """The picture, its alternative text, and the HTML that follows it."""
    image = r'<img alt="(.*?)" src="data:image/svg\+xml;base64,(.*?)">(.*)'
    alt, data, rest = re.fullmatch(image, thing._repr_html_()).groups()
    return b64decode(data).decode(), alt, rest


def test_svg_shows_itself_in_a_notebook():
    picture = svg(["AS", None])
    assert shown_in_a_notebook(picture) == (picture, "ace of spades, face-down card", "")


def test_a_card_and_a_deck_show_themselves_in_a_notebook():
    assert shown_in_a_notebook(Card("QS")) == (svg("QS", width=50), "queen of spades", "")
    assert shown_in_a_notebook(Deck("10H Joker"))[1:] == ("ten of hearts, joker", "")
    assert shown_in_a_notebook(Deck([]))[1:] == ("no cards", "")


@pytest.mark.parametrize(
    ("count", "note"), [(60, ""), (52_000, "<div>&hellip; 52,000 cards in all</div>")]
)
def test_a_notebook_draws_only_the_first_sixty_cards_of_a_deck(count, note):
    shoe = Deck(packs=1_000)[:count]
    _, alt, rest = shown_in_a_notebook(shoe)
    assert alt.split(", ") == [card.name for card in shoe[:60]]
    assert rest == note


def test_a_template_escapes_what_is_added_to_a_picture_but_not_the_picture():
    picture = svg("AS")
    for same in picture, copy.copy(picture), copy.deepcopy(picture):
        assert markupsafe.escape(same) == picture
    assert "<" not in markupsafe.escape(picture + "<script>")


def test_svg_is_pickled_as_plain_text():
    stored = pickle.dumps(svg("AS"))
    assert pickle.loads(stored) == svg("AS")
    assert b"pycards" not in stored


def test_the_manual_shows_the_pack_as_it_is_drawn():
    """After a change to the drawings, write this picture to the file."""
    ranks = ["A", *map(str, range(2, 11)), "J", "Q", "K"]
    suits = {suit: [rank + suit for rank in ranks] for suit in "SHCD"}
    cards = [*suits["S"], "Joker", *suits["H"], "Joker", *suits["C"], None, *suits["D"], None]
    is_current = (ROOT / "docs/pack.svg").read_text() == svg(cards, width=70, per_row=14)
    assert is_current  # with no diff, which would take minutes


def test_text_overlaps_to_each_cards_corner():
    assert text(["10H", "Joker", None, "AS"], overlap=True).splitlines() == [
        "┌──┌──┌──┌─────┐",
        "│10│Jo│░░│A    │",
        "│♥ │★ │░░│  ♠  │",
        "│  │  │░░│    A│",
        "└──└──└──└─────┘",
    ]


@pytest.mark.parametrize(("overlap", "step"), [(False, 8), (True, 3)])
def test_text_fills_its_columns_and_keeps_every_card(overlap, step):
    for columns in range(7, 42):
        lines = text(EVERY_FACE, columns=columns, overlap=overlap).splitlines()
        assert columns - step < max(map(len, lines)) <= columns
        ranks = re.findall(r"[^│ ]+", "".join(lines[1::5]))
        suits = re.findall("[♥♠♣♦]", "".join(lines[2::5]))
        assert [Card(*name) for name in zip(ranks[:52], suits, strict=True)] == EVERY_FACE[:52]


@pytest.mark.parametrize(("terminal", "rows"), [(31, 1), (30, 2), (3, 4)])
def test_text_wraps_to_the_terminal(terminal, rows, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(terminal))
    assert len(text("AS KS QS JS").splitlines()) == 5 * rows


def test_importing_pycards_does_not_import_pictures():
    assert (
        python_output("import sys, pycards; print('pycards.pictures' in sys.modules)") == "False\n"
    )
