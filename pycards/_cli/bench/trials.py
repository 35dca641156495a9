"""Sets up an operation for one contender, with its code and its cards, and times it."""

import random
import timeit
from bisect import insort
from functools import cache
from typing import Any

from ..._cards import Card, Suit
from ..._deck import MAX_CARDS, PYTHON_METHODS, CDeck, Deck, PyDeck, deck_class_for
from . import linked, lists
from .operations import HCP, PACK, Operation, reshuffle
from .timing import Timer, seconds_running, timer_for

# How many cards a batch may spoil. These fit the processor's first cache, whatever the deck's size.
_CARDS_A_BATCH = 20 * PACK


def code_for(operation: Operation, contender: str, size: int) -> str:
    """The statement that is timed, which is empty if the contender has none."""
    packs, jokers = divmod(size, PACK)
    arguments = ""
    repeats = ".copy()"
    if size != PACK:
        arguments = f"packs={packs}"
        repeats = f" * {packs}"
    if jokers:
        arguments += f", jokers={jokers}"
        repeats += f" + [52] * {jokers}"
    code = {
        "c": operation.on_deck,
        "python": operation.on_deck,
        "list": operation.on_list,
        "method": operation.on_deck if operation.on_cffi else "",
        "cffi": operation.on_cffi,
        "nodes": operation.on_nodes,
    }
    return code[contender].format(arguments=arguments, repeats=repeats)


def operation_timer(operation: Operation, contender: str, size: int) -> Timer:
    return Trial(operation, contender, size).timer()


class Trial:
    def __init__(self, operation: Operation, contender: str, size: int) -> None:
        self._operation = operation
        self._contender = contender
        self._size = size
        self.code = code_for(operation, contender, size)
        places = {"half": (size + 1) // 2, "middle": size // 2}
        self.names = _names_for(contender) | places

    def new_pile(self) -> Any:
        """A deck, or for the list a list."""
        operation = self._operation
        packs, odd_cards = divmod(self._size, PACK)
        pile: Any
        if self._contender != "list":
            pile = _deck_class(self._contender)(packs=packs)
            pile.add(random.sample(list(PyDeck()), odd_cards))
        else:
            pack: list[Any] = list(PyDeck()) if operation.needs_real_cards else lists.PACK
            pile = pack * packs + random.sample(pack, odd_cards)
        reshuffle(pile, self._size)
        if operation.starts_sorted:
            pile.sort()
        if operation.hand:
            del pile[operation.hand :]
        return pile

    def cards_of(self, pile: Any) -> Any:
        """The pile as the code takes it."""
        if self._contender == "cffi":
            return pile._store
        if self._contender == "nodes":
            return linked.LinkedList(pile)
        return pile

    def timer(self) -> Timer:
        if self._operation.mend:
            return self._mending_timer()
        pile = self.new_pile()
        # The owner keeps cffi's pointer valid.
        names = self.names | {"cards": self.cards_of(pile), "owner": pile}
        time_a_use = timer_for(self.code, names)
        return lambda: time_a_use() / self._operation.calls

    def _mending_timer(self) -> Timer:
        """The piles are kept, as new ones would time memory that no cache holds yet."""
        size = self._size
        mend = self._operation.mend
        assert mend
        piles = [self.new_pile() for _ in range(max(1, _CARDS_A_BATCH // max(size, PACK)))]
        uses_of_each = min(size, _CARDS_A_BATCH) // self._operation.cards_a_use
        uses_of_each = max(1, min(uses_of_each, MAX_CARDS - size))  # a use may add a card
        batch: list[Any] = []
        loop = f"for cards in batch: {self.code}"
        stopwatch = timeit.Timer(loop, globals=self.names | {"batch": batch})

        def time_a_use() -> float:
            batch.clear()
            for pile in piles:
                mend(pile, size)
                batch.extend([self.cards_of(pile)] * uses_of_each)
            return seconds_running(stopwatch) / len(batch)

        return time_a_use


def _names_for(contender: str) -> dict[str, Any]:
    if contender == "list":
        return vars(lists) | {"insort": insort, "pile": [], "SPADES": Suit.SPADES}
    if contender == "nodes":
        return vars(linked)
    if contender == "cffi":
        from ... import c  # here, as it may not be built

        return vars(c)
    deck_class = _deck_class(contender)
    return {
        "Deck": deck_class,
        "pile": deck_class([]),
        "eight": Card("8C"),
        "HCP": HCP,
        "SPADES": Suit.SPADES,
        "Suit": Suit,
    }


@cache
def _deck_class(contender: str) -> type[Deck]:
    if contender == "method":
        return type("WithoutFastPaths", (CDeck,), {"__slots__": (), **PYTHON_METHODS})
    return deck_class_for("c" if contender in ("c", "cffi") else "python")
