"""Single calls to time, each on a deck and on a list."""

import bisect
import random
import timeit
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from ..._cards import Card
from ..._deck import MAX_CARDS, Deck, PyDeck, deck_class_for
from .timing import Timer

PACK = 52
ONE_PACK = range(PACK, PACK + 1)


@dataclass(frozen=True)
class Operation:
    """Statements about ``cards``, which may set ``result``. They are text so that a timing holds
    no call of ours, which would cost more than some of the operations do."""

    name: str
    about: str
    on_deck: str
    on_list: str
    cards: Literal["shuffled", "sorted", "five"] = "shuffled"
    sizes: range = range(1, MAX_CARDS + 1)
    grows: bool = True  # whether more cards make more work for every contender
    reusable: bool = False  # whether one use leaves the cards fit for the next
    uses: int = 100  # in one timing, on one pack
    calls: int = 1  # in one use, where it takes a second call to undo the first
    needs_real_cards: bool = False  # or else the list holds ints, which are quicker


_READ_RANKS = "for card in cards: result = card.rank"

OPERATIONS = [
    Operation(
        "new deck",
        "C needs a node for each card, where the others need one block of memory.",
        "result = Deck({arguments})",
        "result = list(range(52)){repeats}",
        reusable=True,
    ),
    Operation(
        "shuffle",
        "A uniform shuffle. C deals the nodes into random piles, and joins the piles.",
        "cards.shuffle()",
        "random.shuffle(cards)",
        reusable=True,
    ),
    Operation(
        "riffle",
        "A perfect riffle: cut in the middle, and take a card from each half in turn.",
        "cards.riffle()",
        "cards[::2], cards[1::2] = cards[:half], cards[half:]",
        reusable=True,
    ),
    Operation(
        "7 hand riffles",
        "Uneven riffles, as a person does them (the Gilbert-Shannon-Reeds model).",
        "cards.riffle(7, perfect=False)",
        "riffle_by_hand(cards, 7)",
        reusable=True,
        uses=20,
    ),
    Operation(
        "sort",
        "Sorts shuffled cards by rank. The C deck runs the merge sort in card.c.",
        "cards.sort()",
        "cards.sort()",
    ),
    Operation(
        "sort by suit",
        "Sorts shuffled cards by suit and rank. The C deck runs a bucket sort.",
        "cards.sort(by_suit=True)",
        "cards.sort(key=lambda card: SUIT_PLACES[card.code])",
        needs_real_cards=True,
    ),
    Operation(
        "shuffle and sort",
        "A uniform shuffle, and then a sort by rank.",
        "cards.shuffle(); cards.sort()",
        "random.shuffle(cards); cards.sort()",
        reusable=True,
    ),
    Operation(
        "sorted insert",
        "Adds a middling card to sorted ones. C follows links, where a list bisects.",
        "cards.insert_sorted(eight)",
        "bisect.insort(cards, 26)",
        cards="sorted",
        sizes=range(1, MAX_CARDS),
    ),
    Operation(
        "len",
        "All three keep a count, so this is the bare cost of a call.",
        "result = len(cards)",
        "result = len(cards)",
        grows=False,
        reusable=True,
        uses=1000,
    ),
    Operation(
        "index",
        "Reads the middle card. C follows links to it, where the others jump straight there.",
        "result = cards[middle]",
        "result = cards[middle]",
        grows=False,
        reusable=True,
        uses=200,
    ),
    Operation(
        "iterate over 5",
        "Reads the rank of each card in a hand of five.",
        _READ_RANKS,
        _READ_RANKS,
        cards="five",
        sizes=ONE_PACK,
        grows=False,
        reusable=True,
        uses=1000,
        needs_real_cards=True,
    ),
    Operation(
        "draw",
        "Takes the top card. A list keeps its top at the end, where it is cheap to take.",
        "result = cards.draw()",
        "result = cards.pop()",
        grows=False,
    ),
    Operation(
        "top to bottom",
        "Draws the top card and puts it at the bottom, as War does. A list must shift every "
        "other card, where a collections.deque need not.",
        "cards.add(cards.draw(), bottom=True)",
        "cards.append(cards.pop(0))",
        grows=False,
        reusable=True,
        uses=200,
    ),
    Operation(
        "join",
        "Moves every card onto another pile. C relinks the ends, where the others copy the "
        "cards. The time is half that of moving them there and back.",
        "cards.move_to(pile); pile.move_to(cards)",
        "pile.extend(cards); cards.clear(); cards.extend(pile); pile.clear()",
        grows=False,
        reusable=True,
        uses=50,
        calls=2,
    ),
    Operation(
        "deal 5",
        "Moves the top five cards into a new hand.",
        "result = cards.deal(5)",
        "result = cards[-5:]; del cards[-5:]",
        sizes=range(5, MAX_CARDS + 1),
        grows=False,
    ),
    Operation(
        "deal 4 hands",
        "Deals four hands of five, a card at a time to each seat.",
        "result = cards.deal_hands(4, 5)",
        "result = [cards[seat - 20 :: 4] for seat in range(4)]; del cards[-20:]",
        sizes=range(20, MAX_CARDS + 1),
        grows=False,
    ),
    Operation(
        "sample 200 hands",
        "Picks 200 random hands of five. A deck keeps them as bytes until they are read.",
        "result = cards.sample(5, 200)",
        "result = [random.sample(cards, 5) for _ in range(200)]",
        sizes=range(5, MAX_CARDS + 1),
        reusable=True,
        uses=5,
    ),
]

SUIT_PLACES = [code % 4 * 13 + code // 4 for code in range(PACK)]


def riffle_by_hand(cards: list[int], times: int) -> None:
    """The model of ``riffle(perfect=False)``, in the quickest way that we found for a list."""
    for _ in range(times):
        bits = f"{random.getrandbits(len(cards)):0{len(cards)}b}"
        cut = bits.count("0")  # each bit says which packet drops the next card
        packets = {"0": iter(cards[:cut]), "1": iter(cards[cut:])}
        cards[:] = map(next, map(packets.__getitem__, bits))


def statement_for(operation: Operation, contender: str, size: int) -> str:
    """The code that is timed. The contender is ``"c"``, ``"python"`` or ``"list"``."""
    packs, jokers = divmod(size, PACK)
    arguments = ""
    repeats = ""
    if size != PACK:
        arguments = f"packs={packs}"
        repeats = f" * {packs}"
    if jokers:
        arguments += f", jokers={jokers}"
        repeats += f" + [52] * {jokers}"
    if contender == "list":
        return operation.on_list.format(repeats=repeats)
    return operation.on_deck.format(arguments=arguments)


_LOOP = """
def apply(inputs):
    result = None
    for cards in inputs:
        {statement}
    return result
"""


def compiled(operation: Operation, contender: str, size: int) -> Callable[[Sequence[Any]], Any]:
    """A function that applies the operation to each of some inputs, and returns the last result."""
    names: dict[str, Any] = {
        "bisect": bisect,
        "random": random,
        "riffle_by_hand": riffle_by_hand,
        "SUIT_PLACES": SUIT_PLACES,
        "eight": Card("8C"),
        "half": (size + 1) // 2,
        "middle": size // 2,
        "pile": [],
    }
    if contender != "list":
        deck_class = deck_class_for(contender)
        names["Deck"] = deck_class
        names["pile"] = deck_class([])
    exec(_LOOP.format(statement=statement_for(operation, contender, size)), names)
    apply: Callable[[Sequence[Any]], Any] = names["apply"]
    return apply


def fresh_cards(operation: Operation, contender: str, size: int) -> Sequence[Any]:
    """An input for the operation."""
    if contender != "list":
        return _fresh_deck(operation, deck_class_for(contender), size)
    if operation.needs_real_cards:
        return list(_fresh_deck(operation, PyDeck, size))
    # Card codes. Larger ints would be objects of their own, and slow the list unfairly.
    codes = [place * PACK // size for place in range(size)]
    if operation.cards != "sorted":
        random.shuffle(codes)
    return codes


def _fresh_deck(operation: Operation, deck_class: type[Deck], size: int) -> Deck:
    packs, odd_cards = divmod(size, PACK)
    deck = deck_class(packs=packs)
    if odd_cards:
        deck.add(random.sample(list(deck_class()), odd_cards))
    deck.shuffle()
    if operation.cards == "sorted":
        deck.sort()
    if operation.cards == "five":
        return deck[:5]
    return deck


def operation_timer(operation: Operation, contender: str, size: int) -> Timer:
    apply = compiled(operation, contender, size)
    make = partial(fresh_cards, operation, contender, size)
    decks, uses_of_each = _share_out(operation, size)
    calls = decks * uses_of_each * operation.calls
    inputs: list[Sequence[Any]] = []
    clock = timeit.Timer(lambda: apply(inputs))  # made once: compiling it would flush the caches

    def time_once() -> float:
        for _ in range(decks):
            inputs.extend([make()] * uses_of_each)
        apply([inputs[0] if operation.reusable else make()])  # to warm up
        seconds = clock.timeit(number=1)
        inputs.clear()
        return seconds / calls

    return time_once


def _share_out(operation: Operation, size: int) -> tuple[int, int]:
    """How many decks one timing takes, and how many times it uses each."""
    packs = max(1, size // PACK)
    uses = max(1, operation.uses // packs) if operation.grows else operation.uses
    if operation.reusable:
        return 1, uses
    if operation.grows:
        return uses, 1
    # One quick call on each of a few large decks would time only cache misses. So such a call is
    # repeated, once for each pack that the deck holds.
    uses_of_each = min(uses, packs)
    return uses // uses_of_each, uses_of_each
