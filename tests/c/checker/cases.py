"""The calls to make, each with what card.h says that it must do."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby, product

from .cards import (
    ACE,
    JOKER,
    NO_SUIT,
    PACK,
    Card,
    enum_names,
    full_name,
    names,
    rank_of,
    short_name,
)

Pile = Sequence[Card]

MOST_CARDS = 100_000
SEEDS = 12_000  # enough to show the bias of swapping each card with any other
RIFFLES = 2, 3, 8, 9, 53, 257  # eight restore 52 cards, but other sizes take other numbers
THREE_CARDS = PACK[1:4]
TIES = [card for card in [*PACK, JOKER] if rank_of(card) in (2, 7, ACE, rank_of(JOKER))]

# Each function's parameters, with those that others usually call coming first.
FUNCTIONS = {
    "createCard": ["numbers"],
    "freeCard": ["card"],
    "getRank": ["card"],
    "getSuit": ["card"],
    "createEmptyDeck": [],
    "deckSize": ["deck"],
    "draw": ["deck"],
    "addToBottom": ["deck", "card"],
    "insertIntoHand": ["deck", "card"],
    "freeDeck": ["deck"],
    "createFullDeck": [],
    "CreateDeck": [],
    "shuffle": ["deck", "numbers"],
    "ShuffleCard": ["deck", "numbers"],
    "sort": ["deck"],
    "dealCards": ["deck", "hand", "numbers"],
    "printDeck": ["deck"],
}
OPTIONAL = "ShuffleCard"


@dataclass(frozen=True)
class Case:
    """A call, in which None stands for NULL. A deck with no `_after` must stay as it was."""

    function: str
    deck: Pile | None = None
    hand: Pile | None = None
    card: Card | None = None
    numbers: tuple[int, ...] = ()
    failing_allocation: int | None = None  # counted from 0

    deck_after: Pile | None = None
    hand_after: Pile | None = None
    result: list[Card] | Card | int | None = None
    printed: str | None = None

    def __str__(self) -> str:
        texts = {
            "deck": "NULL" if self.deck is None else names(self.deck),
            "hand": "NULL" if self.hand is None else names(self.hand),
            "card": "NULL" if self.card is None else short_name(self.card),
            "numbers": ", ".join(map(str, self.numbers)),
        }
        if self.function == "createCard" and isinstance(self.result, tuple):
            texts["numbers"] = enum_names(self.result)
        if self.hand_is_deck:
            texts["hand"] = "the same deck"
        call = f"{self.function}({', '.join(texts[each] for each in FUNCTIONS[self.function])})"
        if self.failing_allocation is None:
            return call
        return f"{call} (with allocation {self.failing_allocation + 1} failing)"

    @property
    def hand_is_deck(self) -> bool:
        return self.hand is not None and self.hand is self.deck

    @property
    def card_count(self) -> int:
        return len(self.deck or ()) + len(self.hand or ())


@cache
def piles() -> list[Pile]:
    """Shortest first, so that a report is of an easy case. Only the last is large."""
    rng = random.Random(1)
    sizes = [size for size in range(10) for _ in range(min(3**size, 20))]
    sizes += [25, 26, 52, 53, 63, 64, 65, 128, 257, 1_000, MOST_CARDS - 1]
    return [rng.choices(TIES if size < 10 else [*PACK, JOKER], k=size) for size in sizes]


def small_piles() -> list[Pile]:
    return piles()[:-1]


def inserted(hand: Pile, card: Card) -> Pile:
    higher = (place for place, held in enumerate(hand) if rank_of(held) > rank_of(card))
    place = next(higher, len(hand))
    return [*hand[:place], card, *hand[place:]]


def riffled(pile: Pile, times: int) -> Pile:
    cards = list(pile)
    half = (len(cards) + 1) // 2
    for _ in range(times):
        cards[::2], cards[1::2] = cards[:half], cards[half:]
    return cards


def dealing(deck: Pile, hand: Pile, count: int) -> Case:
    hand_after = hand
    for card in deck[:count]:
        hand_after = inserted(hand_after, card)
    case = Case("dealCards", deck, hand, numbers=(count,))
    return replace(case, deck_after=deck[count:], hand_after=hand_after)


def giving(function: str, give: Callable[[Pile, Card], Pile]) -> Iterator[Case]:
    for pile, card in product(small_piles(), [(7, 3), (2, 1), JOKER]):
        yield Case(function, pile, card=card, deck_after=give(pile, card))
    pile = piles()[-1]
    yield Case(function, pile, card=JOKER, deck_after=give(pile, JOKER))


def printing(pile: Pile) -> Case:
    lines = [", ".join(map(full_name, run)) + "\n" for _, run in groupby(pile, rank_of)]
    return Case("printDeck", pile, printed="".join(lines))


def usual_cases() -> Iterator[Case]:
    for card in [*PACK, JOKER]:
        yield Case("createCard", numbers=card, result=card)
        yield Case("getRank", card=card, result=card[0])
        yield Case("getSuit", card=card, result=card[1])
    yield Case("freeCard", card=PACK[0])
    yield Case("createEmptyDeck", result=[])
    yield Case("createFullDeck", result=PACK)
    yield Case("CreateDeck", result=[*PACK, JOKER])
    yield from giving("addToBottom", lambda pile, card: [*pile, card])
    yield from giving("insertIntoHand", inserted)

    for pile in small_piles():
        yield Case("draw", pile, deck_after=pile[1:], result=pile[0] if pile else None)
        for times in RIFFLES if len(pile) < 100 else [3]:
            yield Case("shuffle", pile, numbers=(times,), deck_after=riffled(pile, times))
        for hand, count in product([[], [(7, 2), (ACE, 2), (2, 2)]], [1, 4, 70]):
            yield dealing(pile, hand, count)
        # Twice, as one seed must give one order.
        yield from [Case("ShuffleCard", pile, numbers=(1,))] * 2
    for seed in range(SEEDS):
        yield Case("ShuffleCard", THREE_CARDS, numbers=(seed,))
    for pile in piles():
        yield Case("deckSize", pile, result=len(pile))
        yield Case("freeDeck", pile)
        yield Case("shuffle", pile, numbers=(1,), deck_after=riffled(pile, 1))
        # A sorted deck has the longest lines, and is the worst case of some sorts.
        in_order = sorted(pile, key=rank_of)
        for cards in pile, in_order:
            yield Case("sort", cards, deck_after=in_order)
            yield printing(cards)
    yield dealing(small_piles()[-1], [], 600)
    yield dealing([JOKER], piles()[-1], 1)


def unusual_cases() -> Iterator[Case]:
    for card in product(range(17), range(NO_SUIT + 2)):
        if card not in [*PACK, JOKER]:
            yield Case("createCard", numbers=card)
    for count in 0, -1:
        yield Case("shuffle", THREE_CARDS, numbers=(count,))
        yield Case("dealCards", THREE_CARDS, [], numbers=(count,))
    yield Case("dealCards", THREE_CARDS, THREE_CARDS, numbers=(1,))

    yield Case("createCard", numbers=JOKER, failing_allocation=0)
    for function, blocks in ("createEmptyDeck", 1), ("createFullDeck", 53), ("CreateDeck", 54):
        for allocation in range(blocks):
            yield Case(function, failing_allocation=allocation)


def null_cases() -> Iterator[Case]:
    for function in "freeCard", "freeDeck", "draw", "sort":
        yield Case(function)
    yield Case("getRank", result=0)
    yield Case("getSuit", result=NO_SUIT)
    yield Case("deckSize", result=0)
    yield Case("printDeck", printed="")
    for function in "shuffle", "ShuffleCard":
        yield Case(function, numbers=(1,))
    for function in "addToBottom", "insertIntoHand":
        yield Case(function, card=PACK[0])
        yield Case(function, THREE_CARDS)
    yield Case("dealCards", hand=THREE_CARDS, numbers=(1,))
    yield Case("dealCards", THREE_CARDS, numbers=(1,))


def by_function(cases: Iterator[Case]) -> dict[str, list[Case]]:
    """Each function's cases, those with the fewest cards first."""
    grouped: dict[str, list[Case]] = {function: [] for function in FUNCTIONS}
    for case in sorted(cases, key=lambda case: case.card_count):
        grouped[case.function].append(case)
    return grouped
