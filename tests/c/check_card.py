"""Checks the card.c that the extension was built from against the Python deck.

`make check-card` runs this. Name some functions of card.h to check only those. Each is checked in
a process of its own, so that a crash or an endless loop is reported like any other mistake.
"""

import multiprocessing
import os
import random
import signal
import sys
import tempfile
from collections import Counter
from itertools import permutations, product

from pycards import Card, CDeck, PyDeck, Rank, Suit

try:
    from pycards import c
    from pycards._native import lib
except ImportError as error:
    reason = str(error).partition(". To build it")[0]
    sys.exit(f"{reason}\nIf that names a function of card.h, then card.c does not define it.")

SECONDS = 20  # for each function
NULL = c.ffi.NULL
CHECKS = {}

doing = None  # the call in hand, in memory that outlives a crash


class Mistake(Exception):
    pass


def checks(name):
    def register(check):
        CHECKS[name] = check
        return check

    return register


def start(call):
    doing.value = call.encode()


def expect(what, actual, wanted):
    if actual != wanted:
        raise Mistake(f"{what} is {actual}, but should be {wanted}")


def names(cards):
    return "[" + " ".join(card.abbrev for card in cards) + "]"


def piles():
    """Python decks of each small size, shortest first, so that a report is of an easy case."""
    rng = random.Random(1)
    few_cards = list(PyDeck(ranks="2 7 A", jokers=1))  # so that ranks often tie
    for size in [*range(10), 25, 26]:
        for _ in range(min(3**size, 20)):
            yield PyDeck(rng.choices(few_cards, k=size))
    yield PyDeck(jokers=1)


def linked(cards):
    """A C deck, made as a `Deck` makes its own: without card.c."""
    deck = c.ffi.new("Deck")
    lib.pycards_fill(deck, bytes(card.code for card in cards), len(cards))
    return deck


def largest():
    return linked(PyDeck(packs=1923))


def card_in(node):
    if node == NULL:
        return None
    try:
        return Card(Rank(node.rank), None if node.suit == c.NO_SUIT else Suit(node.suit))
    except ValueError:
        raise Mistake(f"a card has rank {node.rank} and suit {node.suit}") from None


def nodes_of(deck):
    nodes = []
    node = deck.head
    while node != NULL:
        if node in nodes:
            raise Mistake(f"the links go round in a circle after {names(map(card_in, nodes))}")
        nodes.append(node)
        node = node.next
    return nodes


def expect_deck(deck, wanted, name="the deck"):
    if deck == NULL:
        raise Mistake(f"{name} is NULL")
    nodes = nodes_of(deck)
    expect(name, names(map(card_in, nodes)), names(wanted))
    expect(f"{name}'s size", deck.size, len(wanted))
    if not nodes and deck.tail != NULL:
        raise Mistake(f"{name} is empty, but its tail is not NULL")
    if nodes and deck.tail != nodes[-1]:
        raise Mistake(f"{name}'s tail is not its bottom card")


def expect_relinked(deck, before):
    """`before` has the card that each node had."""
    if any(before.get(node) != card_in(node) for node in nodes_of(deck)):
        raise Mistake("cards were copied or rewritten, but should be relinked")


def cards_by_node(deck):
    return {node: card_in(node) for node in nodes_of(deck)}


def expect_memory_back(use_once):
    """`use_once` allocates, frees, and returns what it freed, which malloc should reuse."""
    times = 10_000
    for each_time in zip(*[use_once() for _ in range(times)], strict=True):
        if len(set(each_time)) > times // 2:
            raise Mistake("its memory is never used again, so it seems not to be freed")


@checks("createCard")
def check_create_card():
    for rank, suit in product(range(17), range(6)):
        start(f"createCard({rank}, {suit})")
        node = c.createCard(rank, suit)
        if c.TWO <= rank <= c.ACE and suit < c.NO_SUIT:
            expect("the card", repr(card_in(node)), repr(Card(rank, Suit(suit))))
        elif (rank, suit) == (c.JOKER, c.NO_SUIT):
            expect("the card", repr(card_in(node)), repr(Card("Joker")))
        elif node != NULL:
            raise Mistake("there is no such card, so the result should be NULL")


@checks("freeCard")
def check_free_card():
    def use_once():
        node = linked([Card("AS")]).head
        c.freeCard(node)
        return [node]

    start("freeCard(NULL)")
    c.freeCard(NULL)
    start("freeCard(a card from malloc)")
    expect_memory_back(use_once)


@checks("getRank")
def check_get_rank():
    start("getRank(NULL)")
    expect("the rank", c.getRank(NULL), 0)
    for card in PyDeck(jokers=1):
        start(f"getRank({card.abbrev})")
        expect("the rank", c.getRank(linked([card]).head), card.rank.value)


@checks("getSuit")
def check_get_suit():
    start("getSuit(NULL)")
    expect("the suit", c.getSuit(NULL), c.NO_SUIT)
    for card in PyDeck(jokers=1):
        start(f"getSuit({card.abbrev})")
        node = linked([card]).head
        expect("the suit", c.getSuit(node), node.suit)


@checks("createEmptyDeck")
def check_create_empty_deck():
    start("createEmptyDeck()")
    expect_deck(c.createEmptyDeck(), [])


@checks("createFullDeck")
def check_create_full_deck():
    start("createFullDeck()")
    expect_deck(c.createFullDeck(), PyDeck())


@checks("CreateDeck")
def check_create_deck():
    start("CreateDeck()")
    expect_deck(c.CreateDeck(), PyDeck(jokers=1))


@checks("freeDeck")
def check_free_deck():
    def use_once():
        deck = c.createEmptyDeck()
        lib.pycards_fill(deck, bytes(3), 3)
        parts = [deck, *nodes_of(deck)]
        c.freeDeck(deck)
        return parts

    start("freeDeck(NULL)")
    c.freeDeck(NULL)
    start("freeDeck(an empty deck)")
    c.freeDeck(c.createEmptyDeck())
    start("freeDeck(a deck of three cards)")
    expect_memory_back(use_once)


@checks("deckSize")
def check_deck_size():
    start("deckSize(NULL)")
    expect("the size", c.deckSize(NULL), 0)
    for pile in piles():
        start(f"deckSize({names(pile)})")
        expect("the size", c.deckSize(linked(pile)), len(pile))


@checks("shuffle")
def check_shuffle():
    start("shuffle(NULL, 1)")
    c.shuffle(NULL, 1)
    for pile, times in product(piles(), [1, 3, 0, -1]):
        start(f"shuffle({names(pile)}, {times})")
        deck = linked(pile)
        before = cards_by_node(deck)
        c.shuffle(deck, times)
        riffled = pile.copy()
        riffled.riffle(max(times, 0))
        expect_deck(deck, riffled)
        expect_relinked(deck, before)
    start("shuffle(nearly 100,000 cards, 1)")
    c.shuffle(largest(), 1)


@checks("ShuffleCard")
def check_shuffle_card():
    def shuffled(pile, seed):
        deck = linked(pile)
        c.ShuffleCard(deck, seed)
        return deck

    start("ShuffleCard(NULL, 1)")
    c.ShuffleCard(NULL, 1)
    for pile in piles():
        start(f"ShuffleCard({names(pile)}, 1)")
        order = list(map(card_in, nodes_of(shuffled(pile, 1))))
        expect("the deck, once sorted,", names(sorted(order)), names(sorted(pile)))
        expect_deck(shuffled(pile, 1), order, "a second such deck")

    pile = list(PyDeck("2H 3H 4H"))
    start(f"ShuffleCard({names(pile)}, each of 12,000 seeds)")
    seen = Counter()
    for seed in range(12_000):
        seen[tuple(node.rank for node in nodes_of(shuffled(pile, seed)))] += 1
    for order in permutations(pile):
        times = seen[tuple(card.rank for card in order)]
        if abs(times - 2_000) > 165:  # four standard deviations
            raise Mistake(f"{names(order)} comes {times:,} times, but should come about 2,000")


@checks("sort")
def check_sort():
    start("sort(NULL)")
    c.sort(NULL)
    for pile in piles():
        start(f"sort({names(pile)})")
        deck = linked(pile)
        before = cards_by_node(deck)
        c.sort(deck)
        pile.sort()
        expect_deck(deck, pile)
        expect_relinked(deck, before)
    start("sort(nearly 100,000 cards)")
    c.sort(largest())


@checks("draw")
def check_draw():
    start("draw(NULL)")
    expect("the card", card_in(c.draw(NULL)), None)
    for pile in piles():
        start(f"draw({names(pile)})")
        deck = linked(pile)
        node = c.draw(deck)
        expect("the card", repr(card_in(node)), repr(pile.draw() if pile else None))
        if node != NULL and node.next != NULL:
            raise Mistake("the card's next should be NULL")
        expect_deck(deck, pile)


def check_giving(name, give_in_python):
    give = getattr(c, name)
    start(f"{name}(NULL, a card)")
    give(NULL, linked([Card("AS")]).head)
    for pile in piles():
        start(f"{name}({names(pile)}, NULL)")
        deck = linked(pile)
        give(deck, NULL)
        expect_deck(deck, pile)
        for card in PyDeck("7D 2S Joker"):
            start(f"{name}({names(pile)}, {card.abbrev})")
            deck = linked(pile)
            give(deck, linked([card]).head)
            wanted = pile.copy()
            give_in_python(wanted, card)
            expect_deck(deck, wanted)


@checks("insertIntoHand")
def check_insert_into_hand():
    check_giving("insertIntoHand", PyDeck.insert_sorted)


@checks("addToBottom")
def check_add_to_bottom():
    check_giving("addToBottom", lambda deck, card: deck.add(card, bottom=True))


@checks("dealCards")
def check_deal_cards():
    pile = PyDeck("AS 2H")
    deck = linked(pile)
    start("dealCards(NULL, a hand, 1)")
    c.dealCards(NULL, deck, 1)
    expect_deck(deck, pile, "the hand")
    start("dealCards(a deck, NULL, 1)")
    c.dealCards(deck, NULL, 1)
    expect_deck(deck, pile)
    start("dealCards(a deck, the same deck, 1)")
    c.dealCards(deck, deck, 1)
    expect_deck(deck, pile)

    for pile, cards, count in product(piles(), ["", "7C AC 2C"], [1, 4, 0, -1]):
        wanted_deck = pile.copy()
        wanted_hand = PyDeck(cards)
        start(f"dealCards({names(pile)}, {names(wanted_hand)}, {count})")
        deck = linked(wanted_deck)
        hand = linked(wanted_hand)
        c.dealCards(deck, hand, count)
        wanted_deck.deal_into(wanted_hand, min(max(count, 0), len(pile)))
        expect_deck(deck, wanted_deck)
        expect_deck(hand, wanted_hand, "the hand")


@checks("printDeck")
def check_print_deck():
    def printed(deck):
        with tempfile.TemporaryFile("w+") as file:
            os.dup2(file.fileno(), 1)
            c.printDeck(deck)
            file.seek(0)
            return file.read()

    start("printDeck(NULL)")
    expect("the flushed text", repr(printed(NULL)), repr(""))
    for pile in piles():
        start(f"printDeck({names(pile)})")
        expect("the flushed text", repr(printed(linked(pile))), repr(pile.describe()))


@checks("CDeck")
def check_c_deck():
    """All of them together, where cards pass between card.c and the rest of the library."""
    steps = [
        "deck.shuffle(7)",
        "deck.deal_into(hand, 9)",
        "hand.insert_sorted(deck.draw())",
        "deck.riffle(2)",
        "deck.add(hand.draw_at(-1), bottom=True)",
        "deck[2:9] = deck[3:8]",
        "hand.move_to(deck)",
        "deck.sort()",
        "deck.add('2S Joker')",
    ]
    in_c = {"deck": CDeck(), "hand": CDeck([])}
    in_python = {"deck": PyDeck(), "hand": PyDeck([])}
    for step in steps * 20:
        start(step)
        exec(step, {}, in_c)
        exec(step, {}, in_python)
        for name in in_c:
            expect_deck(in_c[name]._pointer, in_python[name], f"the {name}")


def run_check(name, shared_doing, shared_mistake):
    global doing
    doing = shared_doing
    try:
        CHECKS[name]()
    except Mistake as mistake:
        shared_mistake.value = str(mistake).encode()[: len(shared_mistake) - 1]


def mistake_in(name):
    """What is wrong with one function, if anything is."""
    call = multiprocessing.RawArray("c", 4_096)
    mistake = multiprocessing.RawArray("c", 4_096)
    process = multiprocessing.Process(target=run_check, args=(name, call, mistake), daemon=True)
    process.start()
    process.join(SECONDS)
    if process.is_alive():
        process.kill()
        return f"{call.value.decode()} had not finished after {SECONDS} seconds."
    if mistake.value:
        return f"After {call.value.decode()}, {mistake.value.decode()}."
    if process.exitcode < 0:
        return f"{call.value.decode()} crashed: {signal.strsignal(-process.exitcode)}."
    if process.exitcode:
        return f"{call.value.decode()} ended the program, with status {process.exitcode}."
    return None


def main(chosen):
    for name in chosen:
        if name not in CHECKS:
            return f"There is no check of {name!r}. Choose from {', '.join(CHECKS)}."
    wrong = []
    for name in chosen or CHECKS:
        mistake = mistake_in(name)
        print(f"{name:16} {mistake or 'ok'}", flush=True)
        if mistake:
            wrong.append(name)
    if wrong:
        return f"To mend: {', '.join(wrong)}. One mistake can show in each function that calls it."
    print("card.c agrees with the Python deck.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
