"""The C fast paths are invisible, but for their speed. The deck suite also runs without them."""

import copy
import inspect
import pickle
import pydoc
import random
import re
import sys

import numpy
import pytest
from helpers import allocated_blocks, exhaustive, python_output, python_steps_in, reference_counts

from pycards import Card, CDeck, Deck, PycardsError, PyDeck, Rank, Suit, Values
from pycards._deck.fast_paths import PYTHON_METHODS
from pycards._extension import base

USUAL = [
    *("kind()", "kind(packs=2, jokers=1)", "kind([card, 'KD'])", "kind(cards=hand)", "deck.copy()"),
    *("len(deck)", "bool(deck)", "list(deck)", "card in deck", "deck[-2]", "deck[3:-3]"),
    *("deck.shuffle()", "deck.shuffle(rng)", "deck.shuffle(seed=big)", "deck.cut(3)"),
    *("deck.riffle(2)", "deck.riffle(perfect=False, seed=big)", "deck.sort(by_suit=True)"),
    *("deck.draw()", "deck.draw_at(-1)", "deck.deal(count=5)", "deck.deal_hands(4, 2)"),
    *("deck.remove(card)", "deck.remove(pair)", "deck.clear()", "deck.reverse()"),
    *("deck.take_rank(rank)", "deck.take_suit(suit)", "hand.insert_sorted('AS')"),
    *("deck.add(pair, bottom=True)", "deck.insert(2, hand)", "deck.deal_into(hand, 2)"),
    *("deck.move_to(hand)", "deck.count(card)", "deck.count_rank(7)", "deck.count_suit(suit)"),
    *("deck.sort()", "deck[3] = card", "del deck[-2]", "bytes(deck)", "points(card)"),
    *("deck.pop()", "deck.pop(3)", "deck.append(card)", "deck.extend(pair)", "deck.has(pair)"),
    *("deck.of_rank('K')", "deck.of_suit('spades')", "deck.total(points)", "deck[two]"),
    *("deck.sort(key=points, reverse=True)", "hand.insert_sorted(card, points)", "deck.deal(two)"),
    *("'ace of spades' in deck", "deck.add('Ten of Clubs')", "deck.count_suit('♠')"),
    "deck.index(card)",
]
UNUSUAL = [
    *("deck.deal(53)", "deck.deal_hands(4, 14)", "deck.add([card, big])", "deck.shuffle(-big)"),
    *("deck.add(iter(pair), bottom=big)", "deck[big]", "deck[::2]", "big in deck", "deck.deal()"),
    *("deck.deal(1, count=big)", "deck.draw(card)", "deck.move_to(deck)", "deck.sort(key=str)"),
    *("kind(pair, packs=big)", "deck.remove([card, card])", "copy.copy(iter(deck))"),
    *("deck[52] = card", "deck[0] = big", "deck[:2] = pair", "del deck[52]", "del deck[::2]"),
    *("points('QS')", "points(big)", "kind('Joker').total(points)", "deck.insert_sorted(card)"),
    *("card == 'QS'", "card == 'quit'", "suit == 2", "rank == 'K'", "deck[row]"),
    *("deck.index(card, 1)", "hand.index(card)", "card == rank", "card == 7", "suit == card"),
]


POINTS = Values(lambda card: card.suit.value)


class Hand(CDeck):
    pass


def scene(kind):
    card = Card("QS")
    pair = [Card("QS"), Card("KD")]
    things = {"card": card, "pair": pair, "rank": Rank.SIX, "suit": Suit.CLUBS, "big": 2**63}
    things |= {"two": numpy.int64(2), "row": numpy.arange(2), "points": POINTS}
    return {"kind": kind, "rng": random.Random(1), "copy": copy, **things}


def test_the_methods_marked_in_python_are_those_that_c_has():
    assert set(PYTHON_METHODS) == set(base.FAST_PATHS)


@pytest.mark.parametrize("kind", [CDeck, Hand])
@pytest.mark.parametrize("call", [call for call in USUAL if call != "deck.copy()"])
def test_a_usual_call_runs_no_python(kind, call):
    def steps():
        return python_steps_in(call, {**scene(kind), "deck": kind(), "hand": kind("2C")})

    steps()  # a spelling is parsed the first time
    assert steps() == []


@pytest.mark.parametrize("kind", [CDeck, exhaustive(Hand)])
@pytest.mark.parametrize("call", USUAL + UNUSUAL)
def test_a_call_leaks_no_reference_and_no_memory(kind, call):
    names = scene(kind)
    code = compile(call, "", "exec")
    watched = [*names.values(), *Deck(), CDeck, type(iter(CDeck())), *PYTHON_METHODS.values()]
    # An immortal object's count means nothing, and drifts under an extension from an older Python.
    watched = [each for each in [*watched, None, True, False] if sys.getrefcount(each) < 2**29]

    def counts_after(calls):
        for _ in range(calls):
            try:
                exec(code, {**names, "deck": kind(), "hand": kind("2C")})
            except (PycardsError, TypeError):
                assert call in UNUSUAL
        return allocated_blocks(), reference_counts(watched)

    blocks, references = counts_after(20)
    later_blocks, later_references = counts_after(200)
    assert later_blocks - blocks < 100
    assert max(abs(new - old) for old, new in zip(references, later_references, strict=True)) < 100


@pytest.mark.parametrize("name", [name for name in PYTHON_METHODS if not name.endswith("__")])
def test_a_fast_path_has_its_methods_signature_and_help(name):
    def shape(method):
        parameters = inspect.signature(method).parameters.values()
        return [(each.name, each.kind, each.default) for each in parameters]

    fast_path = getattr(CDeck(), name)
    method = getattr(PyDeck(), name)
    assert inspect.isbuiltin(fast_path)
    assert (shape(fast_path), fast_path.__doc__) == (shape(method), method.__doc__)


def test_help_shows_how_to_make_a_deck_and_use_it():
    text = pydoc.plain(pydoc.render_doc(CDeck))
    assert re.search(r"CDeck\([\s|]*cards: ", text)
    assert inspect.signature(Hand) == inspect.signature(CDeck) == inspect.signature(PyDeck)
    assert "Remove and return the top card." in text


def test_a_c_fast_path_called_on_a_python_deck_passes_it_on():
    deck = PyDeck("AS KD")
    Deck.__init__(deck, "2C")
    Deck.add(deck, "QS")
    assert (Deck.draw(deck), Deck.__len__(deck), deck) == (Card("QS"), 1, PyDeck("2C"))
    assert (Deck.__contains__(deck, "2C"), Deck.__getitem__(deck, 0)) == (True, Card("2C"))


@pytest.mark.parametrize("size", [1023, 1024, 1025, 1560, 2024, 2025, 5200])
@pytest.mark.parametrize("container", [list, tuple, CDeck])
def test_cards_on_either_side_of_the_most_that_a_fast_path_reads(container, size):
    cards = list(PyDeck(packs=100))[:size]
    given = container(cards)
    assert CDeck(given) == cards
    assert bool(python_steps_in("kind(given)", {"kind": CDeck, "given": given})) == (size > 1024)


def test_an_iterator_can_be_copied_and_pickled_part_way(kind):
    cards = iter(kind(packs=2))
    next(cards)
    assert cards.__length_hint__() == 103
    twins = copy.deepcopy(cards), pickle.loads(pickle.dumps(cards)), cards
    assert [list(twin) for twin in twins] == [list(kind(packs=2))[1:]] * 3


def test_a_finalizer_may_empty_the_deck_while_a_result_is_made():
    script = """
        import gc
        from pycards import CDeck, DeckIndexError

        deck, spare, hands = CDeck(), CDeck([]), []

        class Thief:
            def __del__(self):
                deck.move_to(spare)

        gc.set_threshold(1)
        for take in ["deck.deal(5)", "deck.take_rank(5)", "deck.deal_hands(1, 5)[0]"] * 300:
            spare.move_to(deck)
            code, thief = compile(take, "", "eval"), Thief()
            thief.cycle, thief = thief, None
            try:
                eval(code).move_to(spare)
            except DeckIndexError:
                pass
        gc.collect()
        print(sorted(spare + deck) == sorted(CDeck()))
    """
    assert python_output(script) == "True\n"


def test_a_second_import_of_the_package_leaves_the_first_whole():
    script = """
        import sys, pycards as first
        for name in [name for name in sys.modules if name.startswith("pycards")]:
            del sys.modules[name]
        import pycards as second
        print([type(each.CDeck().deal(2).draw()) is each.Card for each in (first, second)])
    """
    assert python_output(script) == "[True, True]\n"


def test_an_integer_may_change_the_deck_or_fail_while_it_is_read(kind):
    class Meddling:
        def __index__(self):
            del deck[2:]
            return 5

    class Failing:
        def __index__(self):
            raise KeyboardInterrupt

    calls = "deck[n]", "deck[n] = 'AS'", "del deck[n]", "deck.deal(n)", "deck.pop(n)", "deck.cut(n)"
    for call in calls:
        for number, error in (Meddling(), IndexError), (Failing(), KeyboardInterrupt):
            deck = kind()
            with pytest.raises(error):
                exec(call, {"deck": deck, "n": number})
