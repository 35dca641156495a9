"""The single calls that are timed, with each contender's code."""

from collections.abc import Callable
from dataclasses import dataclass

from ..._cards import Card, Values
from ..._deck import MAX_CARDS, Deck, PyDeck
from . import lists

PACK = 52
ONE_PACK = range(PACK, PACK + 1)

HCP = Values(ranks={"A": 4, "K": 3, "Q": 2, "J": 1})  # high-card points, as in bridge

Pile = Deck | list[int]
_SPARE_PACKS = 10
_SPARE_CARDS: list[Card] = list(PyDeck(packs=_SPARE_PACKS))
_SPARE_CODES = lists.PACK * _SPARE_PACKS


@dataclass(frozen=True)
class Operation:
    """Statements about ``cards``, which may set ``result``. They are text so that a timing holds
    no call of ours, which would cost more than some of the operations do."""

    name: str
    about: str
    on_deck: str
    on_list: str = ""
    on_cffi: str = ""  # this and the next are for --layers
    on_nodes: str = ""
    sizes: range = range(1, MAX_CARDS + 1)
    hand: int | None = None  # how many of the cards it starts with, if not all
    starts_sorted: bool = False
    needs_real_cards: bool = False  # or else the list holds ints, which are quicker
    calls: int = 1  # in one use, where it takes a second call to undo the first
    # Where a use spoils the cards for the next: what mends a pile of some size, untimed, and how
    # many cards a pile needs for each use between two mendings.
    mend: Callable[[Pile, int], None] | None = None
    cards_a_use: int = MAX_CARDS


def reshuffle(cards: Pile, size: int) -> None:
    if isinstance(cards, list):
        lists.shuffle(cards)
    else:
        cards.shuffle()


def _refill(cards: Pile, size: int) -> None:
    missing = size - len(cards)
    if isinstance(cards, list):
        cards.extend(_SPARE_CODES[:missing])
    else:
        cards.add(_SPARE_CARDS[:missing])


def _trim_the_middle(cards: Pile, size: int) -> None:
    excess = len(cards) - size
    del cards[size // 2 : size // 2 + excess]


_READ_RANKS = "for card in cards: result = card.rank"

SINGLE_CALLS = [
    Operation(
        "new deck",
        "C needs a node for each card, where the others copy one block of memory.",
        "result = Deck({arguments})",
        "result = PACK{repeats}",
    ),
    Operation(
        "shuffle",
        "A uniform shuffle. C deals the nodes into random piles, and joins the piles. The list's "
        "is written out by hand, which is about twice as fast as random.shuffle.",
        "cards.shuffle()",
        "shuffle(cards)",
    ),
    Operation(
        "riffle",
        "A perfect riffle: cut in the middle, and take a card from each half in turn.",
        "cards.riffle()",
        "cards[::2], cards[1::2] = cards[:half], cards[half:]",
        on_cffi="shuffle(cards, 1)",
        on_nodes="riffle(cards)",
    ),
    Operation(
        "7 hand riffles",
        "Uneven riffles, as a person does them (the Gilbert-Shannon-Reeds model).",
        "cards.riffle(7, perfect=False)",
        "riffle_by_hand(cards, 7)",
    ),
    Operation(
        "sort",
        "Sorts shuffled cards by rank. The C deck runs the merge sort in card.c.",
        "cards.sort()",
        "cards.sort()",
        on_cffi="sort(cards)",
        on_nodes="sort(cards)",
        mend=reshuffle,
    ),
    Operation(
        "sort by suit",
        "Sorts shuffled cards by suit and rank. The C deck runs a bucket sort.",
        "cards.sort(by_suit=True)",
        "cards.sort(key=SUIT_PLACES.__getitem__)",
        mend=reshuffle,
    ),
    Operation(
        "shuffle and sort",
        "A uniform shuffle, and then a sort by rank.",
        "cards.shuffle(); cards.sort()",
        "shuffle(cards); cards.sort()",
    ),
    Operation(
        "sorted insert",
        "Adds a middling card to sorted ones. A deck checks that they are all in order, where a "
        "list trusts that they are, and bisects.",
        "cards.insert_sorted(eight)",
        "insort(cards, 26)",
        on_cffi="insertIntoHand(cards, createCard(EIGHT, CLUBS))",
        on_nodes='insert_into_hand(cards, Node(8, "clubs"))',
        sizes=range(1, MAX_CARDS),
        starts_sorted=True,
        mend=_trim_the_middle,
        cards_a_use=20,
    ),
    Operation(
        "len",
        "Each keeps a count, so this is the bare cost of a call.",
        "result = len(cards)",
        "result = len(cards)",
        on_cffi="result = deckSize(cards)",
        on_nodes="result = deck_size(cards)",
    ),
    Operation(
        "index",
        "Reads the middle card. C follows links to it, where the others jump straight there.",
        "result = cards[middle]",
        "result = cards[middle]",
    ),
    Operation(
        "iterate over 5",
        "Reads the rank of each card in a hand of five.",
        _READ_RANKS,
        _READ_RANKS,
        sizes=ONE_PACK,
        hand=5,
        needs_real_cards=True,
    ),
    Operation(
        "draw",
        "Takes the top card. A list keeps its top at the end, where it is cheap to take.",
        "result = cards.draw()",
        "result = cards.pop()",
        mend=_refill,
        cards_a_use=2,
    ),
    Operation(
        "top to bottom",
        "Draws the top card and puts it at the bottom, as War does. A list must shift every "
        "other card, where a collections.deque need not.",
        "cards.add(cards.draw(), bottom=True)",
        "cards.append(cards.pop(0))",
        on_cffi="addToBottom(cards, draw(cards))",
        on_nodes="add_to_bottom(cards, draw(cards))",
    ),
    Operation(
        "join",
        "Moves every card onto another pile. C relinks the ends, where the others copy the "
        "cards. The time is half that of moving them there and back.",
        "cards.move_to(pile); pile.move_to(cards)",
        "pile.extend(cards); cards.clear(); cards.extend(pile); pile.clear()",
        calls=2,
    ),
    Operation(
        "deal 5",
        "Moves the top five cards into a new hand.",
        "result = cards.deal(5)",
        "result = cards[-5:]; del cards[-5:]",
        sizes=range(5, MAX_CARDS + 1),
        mend=_refill,
        cards_a_use=10,
    ),
    Operation(
        "deal 4 hands",
        "Deals four hands of five, a card at a time to each seat.",
        "result = cards.deal_hands(4, 5)",
        "result = [cards[-20::4], cards[-19::4], cards[-18::4], cards[-17::4]]; del cards[-20:]",
        sizes=range(20, MAX_CARDS + 1),
        mend=_refill,
        cards_a_use=40,
    ),
    Operation(
        "sample 200 hands",
        "Picks 200 random hands of five, and reads them. Nearly all of the C deck's time is the "
        "reading, as it keeps the hands as bytes until then.",
        "result = list(cards.sample(5, 200))",
        "result = sample(cards, 5, 200)",
        sizes=range(5, MAX_CARDS + 1),
    ),
]

_EXACT = "Both decks run the same Python code."
POINTS_AND_ODDS = [
    Operation(
        "total of 13",
        "Adds up the bridge points of a hand.",
        "result = cards.total(HCP)",
        "result = sum(bytearray(cards).translate(POINTS))",
        sizes=ONE_PACK,
        hand=13,
    ),
    Operation(
        "of_suit",
        "Picks the spades out of a hand of 13, and leaves the hand as it is.",
        "result = cards.of_suit(SPADES)",
        "result = [card for card in cards if card.suit is SPADES]",
        sizes=ONE_PACK,
        hand=13,
        needs_real_cards=True,
    ),
    Operation(
        "bridge deal",
        "Shuffles a pack, deals four hands and counts the points of each. Most of the list's "
        "time is its shuffle.",
        "pack = Deck(); pack.shuffle(); result = [hand.total(HCP) for hand in pack.deal_hands(4)]",
        "shuffle(cards); "
        "result = [sum(bytearray(cards[seat::4]).translate(POINTS)) for seat in range(4)]",
        sizes=ONE_PACK,
    ),
    Operation(
        "odds of points",
        f"The exact chance of each total of points in a bridge hand. {_EXACT}",
        "result = cards.odds(13, HCP)",
        sizes=ONE_PACK,
    ),
    Operation(
        "odds of shapes",
        f"The exact chance of each way that a bridge hand's suits can divide. {_EXACT}",
        "result = cards.odds(13, *Suit)",
        sizes=ONE_PACK,
    ),
]
