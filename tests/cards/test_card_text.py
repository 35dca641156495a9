"""Card text reads rightly or raises ParseError. Random cases run more often when exhaustive."""

import contextlib
import random
import tracemalloc

import pytest
from helpers import ROOT, exhaustive
from hypothesis import given
from hypothesis import strategies as st

from pycards import Card, CDeck, Deck, ParseError, Rank, Suit, Values

READERS = {
    "card": lambda text: str(Card(text)),
    "rank": lambda text: Rank.parse(text).name,
    "suit": lambda text: Suit.parse(text).name,
    "deck": lambda text: str(Deck(text)),
}

# In typed.tsv, `\n` is a line break, and what follows "error: " must match the message.
TYPED = [
    pytest.param(*line.replace("\\n", "\n").split("\t"), id=f"line{number}")
    for number, line in enumerate(
        (ROOT / "tests/data/typed.tsv").read_text(encoding="utf-8").splitlines()[1:], 2
    )
]

PASTED = [
    lambda text: text,
    lambda text: f"\ufeff{text}\n".replace("\n", "\r\n"),
    lambda text: f"\u200e\t{text}\u200b\u2060 ",
    lambda text: text.replace(" ", "\u00a0"),
    lambda text: text.replace(" ", " \u2009\u3000"),
]


@pytest.mark.parametrize(("what", "typed", "means"), TYPED)
def test_typed_and_pasted_text(what, typed, means):
    for paste in PASTED:
        if means.startswith("error"):
            with pytest.raises(ParseError, match=means.partition(": ")[2] or None):
                READERS[what](paste(typed))
        else:
            assert READERS[what](paste(typed)) == means


@pytest.mark.parametrize("text", ["AH-KH", "AD-3D", "ace of clubs - 10c"])
def test_a_run_may_start_with_a_low_ace(text):
    with pytest.raises(ParseError, match="could be a run"):
        Deck(text)


@pytest.mark.parametrize("text", ["AH-KS", "AH-2H", "AH-AH", "AH-Joker", "♠A-5", "♠K-2 ♥A-K"])
def test_a_dash_that_can_stand_for_no_card_only_separates(text):
    assert Deck(text) == Deck(text.replace("-", " "))


@pytest.mark.parametrize("text", ["7S", "QS", "qS", "10S", "AS", " 7\u200bS?", "７Ｓ", "🂧"])
@pytest.mark.parametrize(
    "call",
    [
        "Deck().take_rank(text)",
        "Values(ranks={text: 13})",
        "Rank(text)",
        "Deck(ranks=f'2 {text}')",
        "Values.order(ranks=f'{text},2')",
    ],
)
def test_a_capital_s_after_a_rank_is_a_spade(call, text):
    with pytest.raises(ParseError, match="capital S means spades"):
        eval(call, {"Deck": Deck, "Rank": Rank, "Values": Values, "text": text})


@pytest.mark.parametrize("text", ["7s", "7'S", "SEVENS"])
def test_any_other_s_makes_a_plural(text):
    assert Deck().take_rank(text) == Deck(ranks=text) == Deck("7H 7S 7C 7D")


def test_ranks_may_run_together():
    assert Deck(ranks="9TJQKA") == Deck(ranks="910 jqka") == Deck(ranks=range(9, 15))
    assert Values.order(ranks="JQK10A") == Values.order(ranks="J Q K 10 A")
    with pytest.raises(ParseError, match="'12' is not a rank"):
        Deck(ranks="12")


@pytest.fixture(params=[400, exhaustive(20_000)])
def trials(request):
    """One seeded generator, once for each trial."""
    return [random.Random(request.param)] * request.param


def pile(rng, most=12, *, jokers=True):
    return [Card.from_code(rng.randrange(52 + jokers)) for _ in range(rng.randint(0, most))]


def in_full(card):
    rank = {Rank.TWO: "deuce", Rank.THREE: "trey"}.get(card.rank, card.rank)
    return f"{rank} of {card.suit}".upper() + f" ({card.abbrev})"


CARD_STYLES = [
    str,
    repr,
    lambda card: card.name,
    lambda card: card.name.replace(" ", "_"),
    lambda card: card.abbrev,
    lambda card: card.glyph,
    lambda card: card.abbrev.upper().replace("T", "0") if card.suit else "X1",
    lambda card: card.abbrev[::-1] if card.suit else "red joker",
    lambda card: str(card)[-1] + str(card)[:-1] if card.suit else "joker_black",
    lambda card: in_full(card) if card.suit else "JKR",
]


def test_cards_one_after_another(trials):
    for rng in trials:
        cards = pile(rng)
        style = rng.choice(CARD_STYLES)
        text = rng.choice([" ", ", ", "\r\n", "/", "; "]).join(map(style, cards))
        assert list(Deck(text)) == cards, text


def test_cards_run_together_or_with_dashes(trials):
    for rng in trials:
        cards = pile(rng, jokers=False)
        style = rng.choice([str, lambda card: card.abbrev])
        could_be_a_run = len(cards) == 2
        text = rng.choice([""] if could_be_a_run else ["", "-", " - "]).join(map(style, cards))
        assert list(Deck(text)) == cards, text


def test_styles_mixed_in_one_list(trials):
    for rng in trials:
        cards = pile(rng, 8, jokers=False)
        text = ", ".join(rng.choice(CARD_STYLES)(card) for card in cards)
        assert list(Deck(text)) == cards, text


class Stack(Deck):
    """Its name would read as a bridge hand: ♠TA ♣K."""


def test_what_repr_prints(trials):
    for rng in trials:
        cards = pile(rng)
        text = repr(rng.choice([list, tuple, Deck, CDeck, Stack])(cards))
        assert list(Deck(text)) == cards, text


def test_an_unknown_card_is_an_error_wherever_it_stands(trials):
    for rng in trials:
        names = [card.abbrev for card in pile(rng, 5, jokers=False)]
        names.insert(rng.randint(0, len(names)), rng.choice(["??", "A?"]))
        with pytest.raises(ParseError):
            Deck(rng.choice(["", " "]).join(names))


BRIDGE_ORDER = [Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS]
PACK = list(Deck())
HONOURS = {"English": "JQKA", "German": "BDKA", "French": "VDRA", "Dutch": "BVHA"}


def bridge_hand(rng, size, *, tidy=True):
    cards = rng.sample(PACK, size)
    return sorted(cards, key=lambda card: (BRIDGE_ORDER.index(card.suit), -card.rank * tidy))


def holdings(rng, cards, gap="", language="English"):
    letters = [*"23456789", rng.choice(["T", "10"]), *HONOURS[language]]
    void = rng.choice(["", "-", "—"])
    return [
        gap.join(letters[card.rank - 2] for card in cards if card.suit is suit) or void
        for suit in BRIDGE_ORDER
    ]


def diagram(rng, cards, language="English", styles=("♠♥♦♣", "SHDC")):
    after_suit = rng.choice(["", " ", ": "])
    gap = rng.choice(["", " "])
    tightest = " " if after_suit or gap else ""
    between = rng.choice([tightest, " ", "\n", ","])
    parts = zip(rng.choice(styles), holdings(rng, cards, gap, language), strict=True)
    return between.join(mark + after_suit + held for mark, held in parts)


def test_bridge_diagrams_and_lin(trials):
    for rng in trials:
        cards = bridge_hand(rng, rng.randint(0, 13), tidy=rng.random() < 0.5)
        text = diagram(rng, cards)
        assert list(Deck(text)) == cards, text


def test_pbn(trials):
    for rng in trials:
        cards = bridge_hand(rng, rng.randint(0, 13), tidy=False)
        text = ".".join(holdings(rng, cards))
        assert list(Deck(text)) == cards, text
        assert list(Deck(f'"{text} {text}"')) == cards * 2, text


@pytest.mark.parametrize("language", ["German", "French", "Dutch"])
def test_foreign_rank_letters_are_read_rightly_or_rejected(trials, language):
    outcomes = set()
    for rng in trials:
        # A few cards with suit letters can be good English too: "SA D5 H2 D3 C4".
        size = rng.choice([13, rng.randint(1, 12)])
        cards = bridge_hand(rng, size, tidy=rng.random() < 0.8)
        text = diagram(rng, cards, language, ["♠♥♦♣", "SHDC"][: 1 + (size == 13)])
        try:
            assert list(Deck(text)) == cards, text
            outcomes.add("read")
        except ParseError:
            outcomes.add("rejected")
    assert outcomes == {"read", "rejected"}


def test_a_point_count_under_a_hand_is_never_a_card(trials):
    for rng in trials:
        with pytest.raises(ParseError):
            Deck(f"{diagram(rng, bridge_hand(rng, 13))}\n{rng.randint(2, 37)}")


def test_bare_suits_among_cards_never_take_a_cards_rank(trials):
    for rng in trials:
        foundations = rng.sample(list(Suit), 4)
        tops = [Card(rng.randint(2, 14), suit) for suit in foundations if rng.random() < 0.5]
        shown = {top.suit: str(top) for top in tops}
        gap = rng.choice([" ", "  ", "\t", "\n"])
        text = gap.join(shown.get(suit, suit.symbol) for suit in foundations)
        with contextlib.suppress(ParseError):
            assert list(Deck(text)) == tops, text


NEARLY_CARDS = st.lists(st.sampled_from([*"AQT1027shd♠🂭 ,'-_:.()\n\u200b", "of", "ace", "joker"]))


@given(st.text(st.characters()) | NEARLY_CARDS.map("".join))
def test_any_text_gives_a_value_or_a_short_printable_error(text):
    for read in READERS.values():
        try:
            answer = read(text)
        except ParseError as error:
            answer = str(error)
        else:
            assert read(answer) == answer
        assert answer.isprintable()
        assert len(answer) < 200 + len(text) * 6


PIECES = ["a", "1", " ", "'", "-", ",", "as", "\u0301\u0316", "♠", ". ", "n:", "\n:", "♠a 2 "]


@pytest.mark.parametrize("times", [3000, exhaustive(300_000)])
@pytest.mark.parametrize("piece", PIECES, ids=range(len(PIECES)))
def test_long_text_gets_a_short_error(piece, times):
    # Quadratic work on the longer text would not finish.
    with pytest.raises(ParseError) as error:
        Card(piece * times + "x")
    assert len(str(error.value)) < 200


@pytest.mark.parametrize("read", [Deck, Card, Rank.parse, Suit.parse, lambda t: Deck(ranks=t)])
def test_vast_text_is_an_error_at_once(read):
    text = "AS " * 10_000_000
    tracemalloc.start()
    with pytest.raises(ParseError, match="at most 3,000,000"):
        read(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


@pytest.mark.parametrize("size", [1000, exhaustive(100_000)])
def test_the_largest_deck_fits_the_limit_in_the_longest_names(size):
    assert Deck("QUEEN OF DIAMONDS (Qd), " * size).count("QD") == size
