"""Times lists of ``Card`` beside lists of ``(rank, suit)`` tuples, with and without the extension.

Each piece of work is written once, for cards. ``for_tuples`` rewrites its source.
"""

import inspect
import json
import re
import subprocess
import sys
from random import Random

WITHOUT_EXTENSION = "--without-extension"
if WITHOUT_EXTENSION in sys.argv:
    sys.modules["pycards._native"] = None

from pycards import Deck, Rank, Suit  # noqa: E402
from pycards._cli.bench import measure, ratio, timer_for  # noqa: E402

COLORS = {str(suit): suit.color for suit in Suit}
POSITIONS = 300

WORK = {
    "`sorted`, on 13 cards": "sorted(hand)",
    "`max`": "max(hand)",
    "`in`, for a card that is not there": "missing in hand",
    "`set`": "set(hand)",
    "Picking out a suit, by `Suit`": "[card for card in hand if card.suit == SPADES]",
    "Picking out a suit, by name": "[card for card in hand if card.suit == 'spades']",
    "Crazy Eights": "crazy_eights(pack)",
    "A Klondike solver": "klondike(pack)",
}


def crazy_eights(pack):
    """Plays one game for four, and returns how many turns it took."""
    stock = pack[:]
    Random(1).shuffle(stock)
    hands = [[stock.pop() for _ in range(5)] for _ in range(4)]
    top = stock.pop()
    turns = 0
    while all(hands) and stock:
        hand = hands[turns % 4]
        turns += 1
        playable = [card for card in hand if card.suit == top.suit or card.rank == top.rank]
        if not playable:
            playable = [card for card in hand if card.rank == Rank.EIGHT]
        if playable:
            top = playable[0]
            hand.remove(top)
        else:
            hand.append(stock.pop())
    return turns


def klondike(pack):
    """Searches a deal with every card face up, and returns the most cards that went home."""
    columns = tuple(tuple(pack[size * (size - 1) // 2 :][:size]) for size in range(1, 8))
    waiting = [(columns, tuple(pack[28:]), frozenset())]
    seen = set()
    while waiting and len(seen) < POSITIONS:
        position = waiting.pop()
        if position not in seen:
            seen.add(position)
            waiting += klondike_moves(*position)
    return max(len(home) for _, _, home in seen)


def klondike_moves(columns, stock, home):
    heights = dict.fromkeys(COLORS, 0)
    for card in home:
        heights[card.suit] += 1
    for card in [*stock, *(column[-1] for column in columns if column)]:
        places = [
            place
            for place, column in enumerate(columns)
            for last in column[-1:]
            if last.rank.low == card.rank.low + 1 and last.color != card.color
        ]
        goes_home = card.rank.low == heights[card.suit] + 1
        if not (places or goes_home):
            continue
        left = [column[:-1] if column and column[-1] == card else column for column in columns]
        rest = tuple(other for other in stock if other != card)
        for place in places:
            yield (*left[:place], (*left[place], card), *left[place + 1 :]), rest, home
        if goes_home:
            yield tuple(left), rest, home | {card}


def for_tuples(source):
    source = re.sub(r"(\w+)\.color", r"COLORS[\1[1]]", source)
    source = re.sub(r"\.rank(\.low)?", "[0]", source)
    return source.replace(".suit", "[1]").replace("Rank.EIGHT", "8")


def names_for(pack, spades, rewrite):
    names = {**globals(), "pack": pack, "hand": pack[:13], "missing": pack[13], "SPADES": spades}
    for program in crazy_eights, klondike, klondike_moves:
        exec(rewrite(inspect.getsource(program)), names)
    return names


def ratios():
    """For each piece of work, how many times as fast the cards are."""
    deck = Deck()
    deck.shuffle(seed=1)
    cards = names_for(list(deck), Suit.SPADES, str)
    pairs = [(card.rank.low, sys.intern(str(card.suit))) for card in deck]
    tuples = names_for(pairs, "spades", for_tuples)
    for program in "crazy_eights(pack)", "klondike(pack)":
        assert eval(program, cards) == eval(program, tuples)

    rows = {}
    for label, work in WORK.items():
        timers = {"tuples": timer_for(for_tuples(work), tuples), "cards": timer_for(work, cards)}
        figures = measure(timers, seconds=1)
        rows[label] = ratio(figures["tuples"].nanoseconds, figures["cards"].nanoseconds)
    return rows


def main():
    if WITHOUT_EXTENSION in sys.argv:
        print(json.dumps(ratios()))
        return
    without = json.loads(subprocess.check_output([sys.executable, __file__, WITHOUT_EXTENSION]))
    print("| Against tuples | Times as fast | With no extension |")
    print("|---|--:|--:|")
    for label, with_extension in ratios().items():
        print(f"| {label} | {with_extension} | {without[label]} |")


if __name__ == "__main__":
    main()
