"""A reader runs the recipes and the examples of values on their own cards, beside plain code."""

import doctest
import json
import random
import re
from collections import Counter
from itertools import combinations, pairwise, permutations
from math import factorial

import numpy
import pytest
from helpers import ROOT

from pycards import Card, Deck, InvalidValueError, Rank, Suit, TrickRules, Values

LOW = dict(zip("A23456789TJQK", range(1, 14), strict=True))


def copied(page, heading, *, until=None, changes=(), **names):
    """Runs a section's examples up to the one that starts so, and returns their names."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    section = re.search(rf"(?ms)^#+ {heading}.*?(?=^## |\Z)", text)[0]
    for old, new in changes:
        assert old in section
        section = section.replace(old, new)
    names |= {each.__name__: each for each in (Card, Deck, Rank, Suit, TrickRules, Values, random)}
    for example in doctest.DocTestParser().get_examples(section):
        if until and example.source.startswith(until):
            break
        exec(example.source, names)
    return names


def random_hands(pack, sizes, times=200):
    rng = random.Random(1)
    return [Deck(rng.sample(list(pack), rng.choice(sizes))) for _ in range(times)]


def letters(cards):
    return [card.abbrev[0] for card in cards]


def test_the_manuals_values_score_any_hand_and_pips_refuse_a_joker():
    names = copied("values.md", "Points")
    for hand in random_hands(Deck(), range(14)):
        ranks = letters(hand)
        suits = [card.abbrev[1] for card in hand]
        assert hand.total(names["HCP"]) == sum("JQKA".find(rank) + 1 for rank in ranks)
        assert hand.total(names["HEARTS"]) == suits.count("h") + 13 * hand.count("QS")
        assert hand.total(names["PIPS"]) == sum(min(LOW[rank], 10) for rank in ranks)
        assert hand.total(names["RED"]) == suits.count("h") + suits.count("d")
    with pytest.raises(InvalidValueError, match="Joker"):
        Deck("2H Joker").total(names["PIPS"])


def test_the_order_for_rummy_sorts_any_hand():
    order = copied("values.md", "Orders", hand=Deck([]))["RUMMY"]
    for hand in random_hands(Deck(), range(14)):
        plain = sorted(hand, key=lambda card: (card.suit.value, LOW[card.abbrev[0]]))
        assert sorted(hand, key=order) == plain


def test_blackjack_scores_any_hand():
    score = copied("recipes.md", "A blackjack", until="rng =")["score"]
    for hand in random_hands(Deck(packs=6, ranks="A 2 5 9 10 K"), range(7)):
        totals = {0}
        for rank in letters(hand):
            worths = [1, 11] if rank == "A" else [min(LOW[rank], 10)]
            totals = {total + worth for total in totals for worth in worths}
        assert score(hand) == max((total for total in totals if total <= 21), default=min(totals))
    with pytest.raises(InvalidValueError, match="Joker"):
        score(Deck("AS Joker"))


def test_any_deal_of_euchre_follows_suit_and_names_the_right_winners(capsys):
    play = copied("recipes.md", "A deal of euchre")["play_euchre"]
    for seed in range(40):
        capsys.readouterr()
        play(random.Random(seed))
        first, *lines = capsys.readouterr().out.splitlines()
        trumps = Suit.parse(first.split()[1])
        suit, height = {}, {}
        for card in Deck():
            is_bower = card.rank is Rank.JACK and card.color == trumps.color
            suit[card] = trumps if is_bower else card.suit
            height[card] = card.rank + 10 * is_bower + (card.suit is trumps)
        leader = 0
        lacking = set()
        for line in lines:
            trick = list(Deck(line.partition(":")[0]))
            led = suit[trick[0]]
            for place, card in enumerate(trick):
                seat = (leader + place) % 4
                assert (seat, suit[card]) not in lacking
                if suit[card] is not led:
                    lacking.add((seat, led))
            ranking = [(suit[card] is trumps, suit[card] is led, height[card]) for card in trick]
            leader = (leader + ranking.index(max(ranking))) % 4
            assert line.endswith(f"seat {leader} wins")
        assert len(lines) == 5


def test_any_meld_is_judged_rightly():
    can_lay_down = copied("recipes.md", "A rummy")["can_lay_down"]
    hand = Deck("AH 2H 3H 3H 4H 3S QH KH Joker")
    for size in range(5):
        for meld in combinations([*hand, Card("3S")], size):
            ranks = sorted(LOW[card.abbrev[0]] if card.suit else 99 for card in meld)
            is_set = len(set(ranks)) == 1
            steps = {high - low for low, high in pairwise(ranks)}
            is_run = steps == {1} and len({card.suit for card in meld}) == 1
            is_held = not Counter(meld) - Counter(hand)
            expected = size >= 3 and is_held and (is_set or is_run)
            assert can_lay_down(hand, str(Deck(meld))) == expected, meld


@pytest.mark.exhaustive
def test_the_plot_takes_points_that_are_negative_or_have_gaps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    changes = [('"A": 4, "K": 3, "Q": 2, "J": 1', '"A": 10, "2": -5')]
    names = copied("recipes.md", "Exact odds beside", changes=changes)
    bars = {bar.get_center()[0]: bar.get_height() for bar in names["bars"]}
    assert list(bars) == pytest.approx(list(range(-20, 41, 5)))
    assert list(bars.values()) == pytest.approx(list(names["exact"].floats().values()), abs=0.02)


@pytest.mark.parametrize("text", ["", "Joker Joker", "7S", "10S 10S AD"])
def test_any_hand_comes_back_from_json_and_sqlite(text):
    names = copied(
        "recipes.md", "Keeping", until="database.close", changes=[("AS 10H Joker", text)]
    )
    ((stored,),) = names["database"].execute("SELECT cards FROM hands")
    names["database"].close()
    assert Deck(json.loads(names["saved"])["hand"]) == Deck.from_codes(stored) == Deck(text)


def test_any_bridge_deal_is_read_back_with_its_voids(capsys):
    voids = 0
    for seed in range(40):
        copied("recipes.md", "Four bridge", changes=[("seed=1", f"seed={seed}")])
        deck = Deck()
        deck.shuffle(seed)
        lines = capsys.readouterr().out.splitlines()
        for line, hand in zip(lines, deck.deal_hands(4), strict=True):
            held = {card.abbrev for card in hand}
            suits = [[rank for rank in "AKQJT98765432" if rank + suit in held] for suit in "shdc"]
            assert line == ".".join(map("".join, suits))
            assert sorted(Deck(line)) == sorted(hand)
            voids += [] in suits
    assert voids


def test_rising_sequences_have_the_stated_chances_in_a_pack_small_enough_to_count():
    changes = [("list(Deck())", "list(Deck())[:5]"), ("53", "6"), ("52", "5")]
    names = copied("recipes.md", "Why seven", until="for times", changes=changes)
    counts = Counter(map(names["rising_sequences"], permutations(names["PACK"])))
    assert counts == {1: 1, 2: 26, 3: 66, 4: 26, 5: 1}
    for runs, count in counts.items():
        assert names["chance_if_uniform"](runs) == count / factorial(5)


def test_pydantic_keeps_every_card_and_reports_what_is_none():
    pydantic = pytest.importorskip("pydantic", exc_type=ImportError)  # as under Wine
    trick_class = copied("recipes.md", "Cards as pydantic")["Trick"]
    trick = trick_class(cards=list(Deck(jokers=1)))
    assert trick_class.model_validate_json(trick.model_dump_json()).cards == list(Deck(jokers=1))
    for wrong in 7, None, "", "AS KS", "ace", ["AS"]:
        with pytest.raises(pydantic.ValidationError):
            trick_class(cards=[wrong])


def test_the_arrays_of_a_sample_say_what_its_hands_do(capsys):
    changes = [
        ("1_000_000", "500"),
        ("100_000", "500"),
        ("Deck().sample(5", "Deck()[:20].sample(5"),
    ]
    names = copied("values.md", "Sampling", changes=changes, HCP=Values(ranks={"A": 6}))
    hands = list(names["hands"])
    flushes = numpy.mean([len({card.suit for card in hand}) == 1 for hand in hands])
    spades = numpy.mean([card.suit is Suit.SPADES for hand in hands for card in hand])
    printed = capsys.readouterr().out.splitlines()
    assert printed[1:] == [f"flushes: {flushes:.1%}", f"spades: {spades:.0%}"]
    assert [Deck.from_codes(row) for row in numpy.asarray(names["hands"])] == hands
