import copy
import itertools
import random
import sys
import tracemalloc
from collections.abc import MutableSequence

import numpy as np
import pytest

from pycards import Card, CDeck, Deck, DeckIndexError, PycardsError, PyDeck, Rank

LIMIT = 100_000


def test_a_new_pack_runs_ace_to_king_in_each_suit(kind):
    ranks = ["A", *range(2, 11), "J", "Q", "K"]
    pack = [Card(f"{rank}{suit}") for suit in "HSCD" for rank in ranks]
    assert list(kind()) == pack
    assert list(kind(packs=6, jokers=2)) == pack * 6 + [Card("Joker")] * 2
    assert list(kind(packs=0)) == list(kind([])) == list(kind("")) == []
    assert isinstance(kind(), MutableSequence)


def test_cards_can_be_given_in_any_form(kind, other_kind):
    forms = ["As, Kd", ["AS", Card("KD")], iter(["AS", "KD"]), other_kind("AS KD")]
    assert [str(kind(form)) for form in forms] == ["A♠ K♦"] * 4
    assert kind(Card("AS")) == kind("AS")


def test_repr_rebuilds_a_deck():
    for deck in (Deck(jokers=1), CDeck("10h"), PyDeck([])):
        rebuilt = eval(repr(deck))
        assert (rebuilt, type(rebuilt)) == (deck, type(deck))


def test_describe_gives_a_line_to_each_run_of_a_rank(kind):
    text = "two clubs\neight hearts, eight diamonds\ntwo spades\njoker, joker\n"
    assert kind("2C 8H 8D 2S Joker Joker").describe() == text
    assert kind([]).describe() == ""


def test_eight_riffles_restore_a_pack_and_no_fewer(kind):
    deck = kind()
    restored = []
    for _ in range(8):
        deck.riffle()
        restored.append(deck == kind())
    assert restored == [False] * 7 + [True]


def test_discard_pairs_on_a_known_hand(kind):
    ranks = "J Q 5 4 3 5 9 J 6 8 9 6 A Q 6 2 5 7 2 J Q 10 K 4 Joker 9"
    hand = kind(rank if rank == "Joker" else rank + "S" for rank in ranks.split())
    assert [first.rank for first, _ in hand.discard_pairs()] == [11, 12, 5, 4, 9, 6, 2]
    assert hand == kind("3S 8S AS 6S 5S 7S JS QS 10S KS Joker 9S")


def test_the_eleventh_deal_of_five_raises(kind):
    deck = kind()
    assert [len(deck.deal(5)) for _ in range(10)] == [5] * 10
    with pytest.raises(DeckIndexError, match="cannot deal 5 cards: the deck has 2"):
        deck.deal(5)
    assert deck == kind("QD KD")


def test_a_joker_breaks_nothing(kind):
    deck = kind("Joker AS 2H Joker")
    assert (deck.index("2H"), deck.count("Joker"), deck.count_rank(Rank.JOKER)) == (2, 2, 2)
    assert "KD" not in deck
    assert (max(deck), len(set(deck))) == (Card("Joker"), 3)
    assert deck.discard_pairs() == []
    deck.sort(ace_high=False)
    assert deck == kind("AS 2H Joker Joker")


def test_equality_is_by_cards_in_order(kind, other_kind):
    assert kind("AS KD") == other_kind("AS KD") != kind("KD AS")
    assert kind("AS") == [Card("AS")] == kind("AS") == (Card("AS"),)
    assert [] == kind([]) != [Card("AS")] != kind("KD") != [None]
    assert kind("AS") not in ("quit", "", " ", None)
    assert kind([]) not in ("", Card("AS"))
    for names in "AS", "AS KD", ["AS"]:
        with pytest.raises(TypeError, match=r"write (Deck|Card)\("):
            assert kind("AS") != names
    with pytest.raises(TypeError):
        hash(kind())


def test_new_decks_keep_the_backend(kind):
    deck = kind()
    made = [deck[:2], deck.deal(1), deck.take_rank("2"), deck + Deck(), deck.copy()]
    made += [deck.of_rank(3), deck.of_suit("h"), kind.from_codes(b"")]
    made += [deck.take_suit("s"), deck - "KD", *deck.deal_hands(2, 1), *deck.deal_hands(99)]
    assert {type(each) for each in made} == {kind}


@pytest.mark.parametrize("duplicate", [lambda deck: deck.copy(), copy.copy, copy.deepcopy])
def test_copies_are_independent(kind, duplicate):
    deck = kind("AS KD")
    twin = duplicate(deck)
    deck.draw()
    del deck
    assert twin == kind("AS KD")


def test_plus_equals_changes_the_deck_itself(kind):
    deck = alias = kind("AS")
    deck += "KD"
    deck += deck
    assert alias == kind("AS KD AS KD")


def test_every_small_slice_is_assigned_and_deleted_as_in_a_list(kind):
    def after(pile, part, cards):
        try:
            pile.__delitem__(part) if cards is None else pile.__setitem__(part, cards)
        except ValueError:
            return "raised", list(pile)
        return len(pile), list(pile), list(pile and [pile[-1]])

    ends = [None, -(2**70), -4, -3, -1, 0, 1, 2, 3, 2**70]
    steps = [None, -3, -2, -1, 0, 2, 2**70]
    new = [None, *(list(Deck("AS KS QS JS")[:count]) for count in range(5))]
    for size, start, stop, step, cards in itertools.product([0, 3], ends, ends, steps, new):
        deck = kind()[:size]
        part = slice(start, stop, step)
        assert after(list(deck), part, cards) == after(deck, part, cards)


def test_index_searches_any_part_as_in_a_list(kind):
    def found(pile, *arguments):
        try:
            return pile.index(*arguments)
        except ValueError:
            return None

    ends = [-(2**70), -5, -4, -1, 0, 1, 3, 4, 2**70]
    for deck, card in itertools.product([kind([]), kind("AS KD AS 2H")], Deck("AS 2H 3H")):
        for part in [(), *zip(ends), *itertools.product(ends, ends)]:
            assert found(deck, card, *part) == found(list(deck), card, *part)


@pytest.mark.parametrize("call", ["deck.index(deck[0])", "deck == empty", "empty != deck"])
def test_what_needs_only_the_top_card_or_the_size_copies_no_deck(kind, call):
    names = {"deck": kind(packs=1000), "empty": kind([])}
    code = compile(call, "", "eval")
    tracemalloc.start()
    eval(code, names)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(names["deck"])


def test_names_and_decks_can_be_assigned(kind, other_kind):
    deck = kind("2H 3H 4H")
    deck[0], deck[-1] = "ace of spades", deck[0]
    deck[1:2] = "KD QD"
    deck[:0] = other_kind("Joker")
    deck[::-1] = deck
    assert deck == kind("2H QD KD AS Joker")


def test_numpy_can_shuffle_a_deck_as_it_does_a_list(kind):
    deck = kind()
    cards = list(kind())
    for pile in deck, cards:
        np.random.default_rng(1).shuffle(pile)
    assert list(deck) == cards != list(kind())


def test_numpy_integers_serve_as_ints(kind):
    deck = kind(packs=np.int64(2))
    deck.shuffle(np.uint64(3))
    assert len(deck.deal(np.int8(4))) == 4
    assert deck[np.int32(-1)] == deck.draw_at(np.int32(-1))


BAD_CALLS = {
    IndexError: [
        "kind([]).draw()",
        "kind([]).pop()",
        "deck.pop(3)",
        "deck.odds(4, 'hearts')",
        "deck[3]",
        "deck[-4]",
        "deck[3] = 'QS'",
        "deck[-2**70] = 'QS'",
        "del deck[3]",
        "del deck[-4]",
        "deck[2**32]",
        "deck[-10**5000]",
        "deck.draw_at(3)",
        "deck.draw_at(-2**63)",
        "deck.deal(4)",
        "deck.deal(2**32 + 1)",
        "deck.cut(4)",
        "deck.cut(10**5000)",
        "deck.deal_hands(2, 2)",
        "deck.deal_hands(70_000, 70_000)",
        "deck.deal_into(hand, 4)",
        "deck.deal_into(hand, 2**64)",
    ],
    ValueError: [
        "deck[0] = 'QS KS'",
        "deck[:2] = 'QS KX'",
        "deck[::2] = 'QS'",
        "deck[::2] = []",
        "deck[::0]",
        "deck.append('QS KS')",
        "deck.insert_sorted('QS')",
        "deck.insert_sorted('QS', key=lambda card: card.suit)",
        "deck.has('K')",
        "deck.of_suit('cups')",
        "kind.from_codes(b'AS')",
        "kind.from_codes([-1])",
        "kind.from_codes(np.array([256]))",
        "kind.from_codes(bytes(100_001))",
        "kind.from_codes(itertools.repeat(0))",
        "del deck[::0]",
        "deck.sample(1, 1)[::0]",
        "deck.deal(-1)",
        "deck.cut(-1)",
        "deck.deal_into(hand, -1)",
        "deck.deal_into(deck, 1)",
        "hand.deal_into(deck, 1)",
        "deck.move_to(deck)",
        "deck.riffle(-1)",
        "deck.riffle(1001)",
        "deck.riffle(2**32)",
        "deck.shuffle(-1)",
        "deck.shuffle(2**64)",
        "deck.remove('QS')",
        "deck.remove('AS QS')",
        "deck.remove('AS AS')",
        "deck - ['KD', 'QS']",
        "deck.insert(0, 'QS KX')",
        "deck.deal_hands(0)",
        "deck.deal_hands(10**9)",
        "deck.deal_hands(2, -1)",
        "deck.riffle(seed=1)",
        "deck.riffle(perfect=False, seed=-1)",
        "deck.sort(key=str, by_suit=True)",
        "deck.sort(key=str, ace_high=False)",
        "deck.take_suit('cups')",
        "kind(ranks=Rank)",
        "kind(ranks='7-A')",
        "kind(ranks=[0])",
        "kind(ranks=itertools.repeat(7))",
        "deck * 33_334",
        "deck *= 33_334",
        "10**5000 * deck",
        "deck.index('QS')",
        "deck.index('AS', 1)",
        "deck.count('banana')",
        "'banana' in deck",
        "deck.add(['QS', 'banana'])",
        "deck.add(itertools.repeat('QS'))",
        "deck.insert_sorted('QS KS')",
        "deck.take_rank('eleven')",
        "deck.count_rank(2**40)",
        "deck.count_rank(0)",
        "deck.count_rank(16)",
        "deck.take_rank(16)",
        "deck.__init__('QS KX')",
        "kind(packs=-1)",
        "kind(jokers=-1)",
        "kind(packs=10**5000)",
        "kind(packs=1923, jokers=5)",
        "kind(itertools.repeat('AS'))",
        "kind('AS ' * 100_001)",
    ],
    TypeError: [
        "deck['AS']",
        "deck[1.0]",
        "deck[0] = None",
        "deck[0] = ['QS']",
        "deck[:1] = 7",
        "deck['AS'] = 'QS'",
        "del deck[1.0:]",
        "deck.deal(1.0)",
        "deck.deal('2')",
        "deck.deal_into([], 1)",
        "deck.move_to(None)",
        "deck.riffle(None)",
        "deck.shuffle('seed')",
        "deck.shuffle(1.5)",
        "deck.add(None)",
        "deck.add(['QS', 7])",
        "deck.sort(ace_low=True)",
        "deck.count_rank(Card('AS'))",
        "Rank.ACE in deck",
        "deck + 1",
        "deck * 2.0",
        "deck *= '2'",
        "deck.index('AS', 1.0)",
        "deck.sort(key=1)",
        "deck.sort(key=lambda card: None)",
        "deck.insert('0', 'QS')",
        "deck.deal_hands(2.0)",
        "deck.count_suit(0)",
        "kind(ranks=7)",
        "kind('AS', ranks='A')",
        "kind(None)",
        "kind(None, packs=2)",
        "kind.from_codes(5)",
        "kind.from_codes('AS')",
        "kind.from_codes([1.0])",
        "kind.from_codes(np.zeros((2, 2), int))",
        "deck.append(['QS'])",
        "deck.extend(None)",
        "deck.pop('AS')",
        "deck - 1",
        "deck.sort(by_suit='SHDC')",
        "deck.sort(ace_high='low')",
        "deck.sort(reverse='no')",
        "deck.riffle(perfect='no')",
        "deck.add('QS', bottom='top')",
        "deck.move_to(hand, bottom='no')",
        "deck.insert_sorted('QS', key='suit')",
        "deck.of_suit(None)",
        "deck.total({'A': 1})",
        "deck.total(len)",
        "kind(52)",
        "kind(b'AS')",
        "kind(packs=1.0)",
        "kind('AS', jokers=1)",
        "kind(joker=1)",
    ],
}


@pytest.mark.parametrize(
    ("call", "error"), [(call, error) for error in BAD_CALLS for call in BAD_CALLS[error]]
)
def test_an_error_is_the_same_on_both_backends_and_changes_nothing(call, error):
    messages = set()
    for kind, other_kind in itertools.product([CDeck, PyDeck], repeat=2):
        deck = kind("AS 2H KD")
        hand = other_kind("3C")
        with pytest.raises(error) as raised:
            exec(call, {**globals(), "kind": kind, "deck": deck, "hand": hand})
        assert isinstance(raised.value, PycardsError) == (error is not TypeError)
        assert (str(deck), str(hand)) == ("A♠ 2♥ K♦", "3♣")
        messages.add(str(raised.value).replace("PyDeck", "Deck").replace("CDeck", "Deck"))
    assert len(messages) == 1


def test_a_full_deck_takes_no_more(kind, other_kind):
    full = kind(packs=1923, jokers=4)
    in_order = kind(packs=0, jokers=LIMIT)
    hand = other_kind("AS KD")
    for call in (
        lambda: full.add("QS"),
        lambda: full.append("QS"),
        lambda: in_order.insert_sorted("QS"),
        lambda: in_order.insert_sorted("QS", key=lambda card: card.rank),
        lambda: full.insert(5, "QS"),
        lambda: full + hand,
        lambda: full.__setitem__(slice(1), hand),
        lambda: hand.deal_into(full, 1),
        lambda: hand.move_to(full),
        lambda: full.move_to(hand),
        lambda: full.deal_into(hand, LIMIT),
    ):
        with pytest.raises(ValueError, match="at most 100,000 cards"):
            call()
    assert (full, hand) == (kind(packs=1923, jokers=4), kind("AS KD"))


def test_the_largest_deck_works(kind):
    deck = kind(packs=1923, jokers=4)
    hand = kind([])
    deck.shuffle(1)
    deck.deal_into(hand, LIMIT // 2)
    deck.deal_into(hand, LIMIT // 2)
    hand.shuffle(2)
    hand.riffle()
    hand.sort()
    assert hand[-LIMIT].rank == Rank.TWO
    assert (len(hand.discard_pairs()), hand) == (1923 * 26, kind(packs=0, jokers=4))


def test_a_stripped_pack_keeps_a_new_packs_order(kind):
    euchre = [card for card in Deck() if card.rank >= 9]
    assert list(kind(ranks=range(9, 15))) == list(kind(ranks="a, kings Q J 10 9")) == euchre
    assert list(kind(ranks="9 10 J Q K A", packs=2, jokers=1)) == [*euchre * 2, Card("Joker")]
    assert kind(ranks=[], packs=10**30) == kind([])


def test_names_serve_for_suits_and_for_several_cards(kind):
    deck = kind("AS KD 2S 2S")
    deck.insert(-1, "Joker 9c")
    deck.remove("2s, king of diamonds")
    assert (deck.count_suit("♠"), deck.take_suit("spades")) == (2, kind("AS 2S"))
    assert deck == kind("Joker 9C")
    with pytest.raises(ValueError, match="9C is not among these cards 2 times"):
        deck.remove("Joker 9C 9C")


def test_a_key_sees_each_card_once_as_in_a_list(kind):
    deck = kind(packs=2)
    cards = list(kind(packs=2))
    for pile in deck, cards:
        rng = random.Random(1)
        pile.sort(key=lambda card, rng=rng: rng.random())
    assert list(deck) == cards


def test_a_key_that_keeps_changing_the_deck_raises(kind):
    deck = kind("KD")
    with pytest.raises(ValueError, match="kept changing"):
        deck.sort(key=lambda card: len(deck) < 500 and card.rank == 13 and bool(deck.add("2H")))
    assert deck == kind(["2H"] * 100 + ["KD"])


def test_iteration_is_over_a_snapshot(kind):
    deck = kind()
    forward = iter(deck)
    backward = reversed(deck)
    for card in deck:
        deck.remove(card)
    assert (list(forward), list(backward), len(deck)) == (list(kind()), list(kind())[::-1], 0)


def test_an_argument_may_change_the_deck_while_it_is_read(kind):
    deck = kind()
    deck.add((deck.draw() for _ in range(52)), bottom=True)
    assert deck == kind()


def test_a_deck_added_to_itself_doubles(kind):
    deck = kind()
    deck.add(deck)
    assert deck == kind(packs=2)


def test_init_twice_starts_afresh(kind):
    deck = kind()
    deck.__init__(deck[:2])
    deck.__init__(deck)
    assert deck == kind("AH 2H")


@pytest.mark.parametrize("call", ["deck.count(ACE)", "ACE in deck", "deck.remove(ACE)"])
def test_a_rank_in_place_of_a_card_is_told_what_to_call(kind, call):
    with pytest.raises(TypeError, match="count_rank"):
        eval(call, {"deck": kind(), "ACE": Rank.ACE})


def test_another_type_may_say_what_it_adds_to(kind):
    class Other:
        def __radd__(self, deck):
            return "added"

        def __rsub__(self, deck):
            return "taken"

    assert (kind() + Other(), kind() - Other()) == ("added", "taken")


def test_codes_come_back_from_any_row_of_numbers(kind):
    deck = kind("2H AS Joker")
    assert bytes(deck) == bytes([0, 49, 52])
    rows = bytearray(bytes(deck)), [0, 49, 52], np.array([0, 49, 52]), np.uint8([0, 49, 52])
    assert [kind.from_codes(row) for row in rows] == [deck] * 4


def test_a_decks_size_counts_its_cards(kind):
    assert 5_200 <= sys.getsizeof(kind(packs=100)) - sys.getsizeof(kind([])) <= 32 * 5_200


def test_an_insert_starts_again_if_its_key_adds_a_card(kind):
    def key(card):
        if len(hand) == 1:
            hand.append("KD")
        return card.rank

    hand = kind("2H")
    hand.insert_sorted("7C", key)
    assert hand == kind("2H 7C KD")


def test_the_random_modules_seed_gives_one_deal_on_each_backend(kind):
    deck = kind()
    random.seed(42)
    deck.shuffle()
    in_c = CDeck()
    in_c.shuffle(random.Random(42))
    assert deck == in_c
