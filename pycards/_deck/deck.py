"""``Deck``: its behaviour, written once over either backend."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from random import getrandbits
from typing import Any, ClassVar, SupportsIndex, TypeVar, overload

from .._cards import (
    CARDS,
    JOKER_CODE,
    LETTER_NAMES,
    USUAL_NAMES,
    Card,
    Rank,
    Suit,
    cards_of,
    code_of,
    describe,
    draw_cards,
    parse_cards,
    rank_of,
    suit_of,
)
from .._checks import brief, in_range, wrong_type
from .._errors import DeckIndexError, InvalidValueError
from .._extension import WHY_NO_C
from . import backends, fast_paths
from .backends.contract import (
    ATTEMPTS,
    DONE,
    MAX_CARDS,
    TOO_FEW,
    TOO_MANY,
    Backend,
    Store,
    kept_changing,
)
from .checks import (
    bad_index,
    check_format,
    check_step,
    checked_count,
    checked_index,
    checked_slice,
    error_for,
    not_in_deck,
    too_many,
)
from .packs import CODES_OF_RANK, CODES_OF_SUIT, PACK, Ranks, new_packs, sort_places
from .sampling import draw_hands
from .seeds import Seed, int_seed, is_generator, key_from, seed_or_key
from .subclassing import start_empty, subclass_attributes, uncover_overrides

MAX_RIFFLES = 1_000
_AS_BYTES = [bytes([code]) for code in range(len(CARDS))]  # indexed by code

# Every release must load every earlier format. tests/data holds pickles of each.
_PICKLE_FORMAT = 1

Cards = Card | str | Iterable[Card | str]


class Deck(backends.DeckBase, Sequence[Card]):
    """A pile of cards with index 0 on top: a pack, a hand or a discard pile.

    ``Deck()`` is a new pack, and ``Deck(packs=6, jokers=2)`` is six of them, then two Jokers.
    ``Deck(ranks="9 10 J Q K A")`` is a pack of those ranks alone.
    ``Deck("AS KD")`` and ``Deck([card, "KD"])`` hold the cards given, top card first.
    A call that raises changes nothing, and threads may share a deck.
    """

    __slots__ = ("__weakref__",)

    _backend: ClassVar[Backend] = backends.DEFAULT
    _built_in_class: ClassVar[type[Deck]]  # of new decks: as with list, never a user's subclass
    _store: Store = backends.store_for(_backend)  # valid only for as long as the deck is held

    # Many methods have a fast path in C, which relies on the order of their parameters.
    def __init__(
        self,
        cards: Cards | None = None,
        *,
        packs: int = 1,
        jokers: int = 0,
        ranks: Ranks | None = None,
    ) -> None:
        is_one_pack = type(packs) is int and packs == 1
        has_no_jokers = type(jokers) is int and jokers == 0
        if not (is_one_pack and has_no_jokers and ranks is None):
            if cards is not None:
                raise TypeError("give Deck either cards, or packs, jokers and ranks, not both")
            codes = new_packs(packs, jokers, ranks)
        elif cards is None:
            codes = PACK
        elif type(cards) is list and not cards:  # the usual way to make a hand, sooner
            codes = b""
        else:
            codes = _codes_of(cards)
        self._store = self._backend.new(codes)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__ != __name__:
            for pinned in CDeck, PyDeck:
                uncover_overrides(cls, pinned, fast_paths.PYTHON_METHODS)
            if cls._backend is backends.PYTHON:
                start_empty(cls)

    # Order

    def shuffle(self, seed: Seed = None) -> None:
        """Shuffle uniformly, in place.

        An int from 0 to 2**64 - 1 gives the same order on both backends and in every release.
        A ``random.Random`` or a numpy generator supplies 256 bits. ``None`` uses the ``random``
        module.
        """
        if seed is None:
            self._backend.shuffle(self._store, getrandbits(256).to_bytes(32, "little"))
        elif is_generator(seed):
            self._backend.shuffle_keyed(self._store, key_from(seed))
        else:
            self._backend.shuffle_seeded(self._store, int_seed(seed))

    def riffle(self, times: int = 1, *, perfect: bool = True, seed: Seed = None) -> None:
        """Do perfect riffles, which keep the top card on top. Eight restore 52 cards.

        With ``perfect=False``, riffle as a person does, by the Gilbert-Shannon-Reeds model.
        Only that takes a seed, as for ``shuffle``.
        """
        if type(times) is not int or not 0 <= times <= MAX_RIFFLES:
            times = in_range("the number of riffles", times, 0, MAX_RIFFLES)
        if not perfect:
            self._backend.riffle(self._store, times, seed_or_key(seed))
        elif seed is None:
            self._backend.riffle(self._store, times, None)
        else:
            raise InvalidValueError("a perfect riffle is not random: a seed needs perfect=False")

    def cut(self, count: int) -> None:
        """Move the top ``count`` cards to the bottom."""
        status = self._backend.cut(self._store, checked_count(count))
        if status:
            raise error_for(status, "cut", count, self)

    def sort(
        self,
        *,
        key: Callable[[Card], Any] | None = None,
        reverse: bool = False,
        by_suit: bool = False,
        ace_high: bool = True,
    ) -> None:
        """Sort by rank, lowest on top and Jokers last. Equal cards keep their order.

        ``by_suit`` groups the suits, each by rank. ``key`` and ``reverse`` are as for a list.
        """
        if key is not None:
            if by_suit or not ace_high:
                raise InvalidValueError("key gives the whole order: leave out by_suit and ace_high")
            self._sort_by_key(key, bool(reverse))
        elif reverse or by_suit or not ace_high:
            places = sort_places(bool(reverse), bool(by_suit), bool(ace_high))
            self._backend.sort_by(self._store, places)
        else:
            self._backend.sort(self._store)

    def reverse(self) -> None:
        """Turn the order round, in place."""
        self._backend.reverse(self._store)

    # Taking cards

    def draw(self) -> Card:
        """Remove and return the top card."""
        code = self._backend.draw_at(self._store, 0)
        if code < 0:
            raise DeckIndexError("cannot draw from an empty deck")
        return CARDS[code]

    def draw_at(self, index: int) -> Card:
        """Remove and return the card at an index; -1 is the bottom."""
        code = self._backend.draw_at(self._store, checked_index(index))
        if code < 0:
            raise bad_index(index, len(self))
        return CARDS[code]

    def deal(self, count: int) -> Deck:
        """Move the top ``count`` cards, in order, to a new deck."""
        dealt = self._new_deck(b"")
        status = self._backend.deal(self._store, dealt._store, checked_count(count))
        if status:
            raise error_for(status, "deal", count, self)
        return dealt

    def deal_hands(self, players: int, size: int | None = None) -> list[Deck]:
        """Deal ``size`` cards, one at a time and in turn, to a new deck for each player.

        With no ``size`` every card is dealt, and earlier hands take the extra ones.
        """
        players = in_range("the number of players", players, 1, MAX_CARDS)
        each = -1 if size is None else checked_count(size)
        hands = [self._new_deck(b"") for _ in range(players)]
        status = self._backend.deal_round(self._store, [hand._store for hand in hands], each)
        if status:
            raise error_for(status, "deal", players * int(size or 0), self)
        return hands

    def remove(self, card: Cards) -> None:
        """Remove one card or several, the first equal of each: all of them, or none."""
        codes = _codes_of(card)
        if self._backend.remove(self._store, codes):
            raise not_in_deck(codes, self._codes())

    def clear(self) -> None:
        """Remove every card."""
        self._backend.clear(self._store)

    def take_rank(self, rank: Rank | int | str) -> Deck:
        """Move every card of a rank, in order, to a new deck."""
        return self._take(CODES_OF_RANK[rank_of(rank)])

    def take_suit(self, suit: Suit | str) -> Deck:
        """Move every card of a suit, in order, to a new deck."""
        return self._take(CODES_OF_SUIT[suit_of(suit)])

    def discard_pairs(self) -> list[tuple[Card, Card]]:
        """From the top down, pair each card with the next of its rank. Return the pairs.

        The rest keep their order. Jokers never pair.
        """
        backend = self._backend
        before = self._codes()
        paired = self._new_deck(b"")
        try:
            backend.move_pairs(self._store, paired._store)
            cards = iter(paired)
            return list(zip(cards, cards, strict=True))  # two at a time
        except BaseException:  # the list takes more memory than the cards did
            if paired:
                backend.move_all(paired._store, self._store, False)
                backend.arrange(self._store, before)
            raise

    # Giving cards

    def add(self, cards: Cards, *, bottom: bool = False) -> None:
        """Add one card or several, keeping their order. The argument is not changed."""
        codes = _codes_of(cards)
        status = self._backend.insert(self._store, MAX_CARDS if bottom else 0, codes)
        if status:
            raise error_for(status, "add", len(codes), self)

    def insert(self, index: int, cards: Cards) -> None:
        """Put one card or several before an index. As in a list, one beyond an end is that end."""
        place = checked_index(index)
        codes = _codes_of(cards)
        status = self._backend.insert(self._store, place, codes)
        if status:
            raise error_for(status, "insert", len(codes), self)

    def insert_sorted(self, card: Card | str) -> None:
        """Put a card before the first one of higher rank, ace high."""
        status = self._backend.insert_sorted(self._store, code_of(card))
        if status:
            raise error_for(status, "insert", 1, self)

    def deal_into(self, hand: Deck, count: int) -> None:
        """Do ``hand.insert_sorted(self.draw())``, ``count`` times or not at all."""
        number = checked_count(count)
        is_a_twin = type(hand) is type(self) and hand is not self  # the usual case, sooner
        if is_a_twin or self._shares_backend(hand):
            status = self._backend.deal_into(self._store, hand._store, number)
        else:
            status = self._move_across_backends(hand, number, hand._backend.deal_into, number)
        if status:
            at_fault = self if status == TOO_FEW else hand
            raise error_for(status, "deal", count, at_fault)

    def move_to(self, other: Deck, *, bottom: bool = False) -> None:
        """Move every card, in order, to another deck, leaving this one empty."""
        bottom = bool(bottom)
        if self._shares_backend(other):
            status = self._backend.move_all(self._store, other._store, bottom)
        else:
            status = self._move_across_backends(other, None, other._backend.move_all, bottom)
        if status:
            raise error_for(status, "move", len(self), other)

    # Looking

    def count_rank(self, rank: Rank | int | str) -> int:
        """The number of cards of a rank."""
        return self._count(CODES_OF_RANK[rank_of(rank)])

    def count_suit(self, suit: Suit | str) -> int:
        """The number of cards of a suit."""
        return self._count(CODES_OF_SUIT[suit_of(suit)])

    def count(self, card: Card | str) -> int:
        """The number of cards equal to this one."""
        return self._codes().count(code_of(card))

    def index(self, card: Card | str, start: int = 0, stop: int | None = None) -> int:
        """The index of the first card equal to this one."""
        code = code_of(card)
        place = self._codes().find(code, start, stop)
        if place < 0:
            raise not_in_deck(_AS_BYTES[code], b"")
        return place

    def sample(self, size: int, times: int, seed: Seed = None) -> Sequence[tuple[Card, ...]]:
        """``times`` independent, uniform hands of ``size`` cards. The deck is not changed.

        ``numpy.asarray`` turns the result into a ``times`` by ``size`` array of card codes.
        """
        return draw_hands(self._backend, self._codes(), size, times, seed)

    def describe(self) -> str:
        """A line for each run of one rank, such as ``eight hearts, eight diamonds``."""
        return describe(self)

    def copy(self: AnyDeck) -> AnyDeck:
        """An independent deck of the same class with the same cards."""
        if type(self) is self._built_in_class:
            return self._new_deck(self._codes())  # type: ignore[return-value]
        from copy import copy  # here, to keep `import pycards` quick

        return copy(self)

    def __len__(self) -> int:
        return self._backend.size(self._store)

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_of(self._codes()))

    def __reversed__(self) -> Iterator[Card]:
        return reversed(cards_of(self._codes()))

    def __contains__(self, card: object) -> bool:
        return code_of(card) in self._codes()

    @overload
    def __getitem__(self, index: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> Deck: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Card | Deck:
        if isinstance(index, slice):
            check_step(index.step)
            return self._new_deck(self._codes()[index])
        code = self._backend.peek(self._store, checked_index(index))
        if code < 0:
            raise bad_index(index, len(self))
        return CARDS[code]

    @overload
    def __setitem__(self, index: SupportsIndex, cards: Card | str) -> None: ...
    @overload
    def __setitem__(self, index: slice, cards: Cards) -> None: ...
    def __setitem__(self, index: SupportsIndex | slice, cards: Cards) -> None:
        if isinstance(index, slice):
            part = checked_slice(index)
            codes = _codes_of(cards)
            status = self._backend.set_slice(self._store, part, codes)
            if status:
                raise error_for(status, "assign", len(codes), self)
        elif self._backend.set_at(self._store, checked_index(index), code_of(cards)):
            raise bad_index(index, len(self))

    def __delitem__(self, index: SupportsIndex | slice) -> None:
        if isinstance(index, slice):
            self._backend.set_slice(self._store, checked_slice(index), None)
        elif self._backend.draw_at(self._store, checked_index(index)) < 0:
            raise bad_index(index, len(self))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Deck):
            return NotImplemented
        return self._codes() == other._codes()

    def __add__(self, cards: Cards) -> Deck:
        both = self[:]
        both.add(cards, bottom=True)
        return both

    def __iadd__(self: AnyDeck, cards: Cards) -> AnyDeck:
        self.add(cards, bottom=True)
        return self

    def __sub__(self, cards: Cards) -> Deck:
        rest = self[:]
        rest.remove(cards)
        return rest

    def __isub__(self: AnyDeck, cards: Cards) -> AnyDeck:
        self.remove(cards)
        return self

    def __str__(self) -> str:
        return " ".join(map(str, self))

    def __repr__(self) -> str:
        names = " ".join([LETTER_NAMES[code] for code in self._codes()])
        argument = repr(names) if names else "[]"
        return f"{type(self).__name__}({argument})"

    def _repr_html_(self) -> str:
        return draw_cards(cards_of(self._codes()))

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_deck, (_PICKLE_FORMAT, type(self), self._codes()), self.__getstate__()

    __getstate__ = subclass_attributes

    def _codes(self) -> bytes:
        return self._backend.codes(self._store)

    def _new_deck(self, codes: bytes) -> Deck:
        deck = object.__new__(self._built_in_class)
        deck._store = self._backend.new(codes)
        return deck

    def _sort_by_key(self, key: Callable[[Card], Any], reverse: bool) -> None:
        if not callable(key):
            raise wrong_type("key", "a function", key)
        for _ in ATTEMPTS:
            order = sorted(cards_of(self._codes()), key=key, reverse=reverse)
            codes = bytes([card.code for card in order])
            if self._backend.arrange(self._store, codes) == DONE:
                return
        raise kept_changing()

    def _take(self, wanted: bytes) -> Deck:
        taken = self._new_deck(b"")
        self._backend.move_matching(self._store, taken._store, wanted)
        return taken

    def _count(self, wanted: bytes) -> int:
        codes = self._codes()
        others = codes.translate(None, wanted)
        return len(codes) - len(others)

    def _shares_backend(self, other: Deck) -> bool:
        """Checks that cards can move to ``other``, and says whether one primitive can do it."""
        if Deck not in type(other).__mro__:  # isinstance would believe a mock
            raise wrong_type("the receiving deck", "a Deck", other)
        if other is self:
            raise InvalidValueError("cannot move a deck's cards into itself: use another deck")
        return other._backend is self._backend

    def _move_across_backends(
        self, other: Deck, count: int | None, move: Callable[..., int], option: int
    ) -> int:
        """Takes out the top cards, or for ``None`` all, and copies them to the other's backend.

        ``move(copies, other, option)`` is that backend's primitive. If it fails, the cards go back.
        """
        backend = self._backend
        taken = self._new_deck(b"")
        # One of the two decks is Python's. While it cannot change, the cards must fit back.
        with backends.python.lock:
            wanted = len(self) if count is None else count
            if wanted <= len(self) and wanted + len(other) > MAX_CARDS:
                return TOO_MANY
            copies = None
            try:
                if count is None:
                    backend.move_all(self._store, taken._store, False)
                elif backend.deal(self._store, taken._store, count):
                    return TOO_FEW
                copies = other._new_deck(taken._codes())
                return move(copies._store, other._store, option)
            finally:
                were_moved = copies is not None and len(copies) == 0
                if not were_moved:
                    backend.move_all(taken._store, self._store, False)


AnyDeck = TypeVar("AnyDeck", bound=Deck)


class CDeck(Deck):
    """A ``Deck`` that always runs on the C linked list."""

    __slots__ = ()
    _backend = backends.C
    _store = backends.store_for(_backend)


class PyDeck(Deck):
    """A ``Deck`` that always runs in Python alone."""

    __slots__ = ()
    _backend = backends.PYTHON
    _store = backends.store_for(_backend)


Deck._built_in_class = Deck
CDeck._built_in_class = CDeck
PyDeck._built_in_class = PyDeck
fast_paths.install(Deck, CDeck, PyDeck)


def deck_class_for(backend: str | None) -> type[Deck]:
    """The class for a backend's name, or for ``None`` the default. It is sure to work."""
    if backend not in (None, "c", "python"):
        raise InvalidValueError(f"backend must be 'c' or 'python', not {brief(backend)}")
    deck_class = {None: Deck, "c": CDeck, "python": PyDeck}[backend]
    deck_class([])  # raises if the backend cannot run
    return deck_class


def backend_name(deck_class: type[Deck]) -> str:
    return deck_class._backend.NAME


# Pickles name this function: never rename it.
def _load_deck(version: int, deck_class: type[Deck], codes: bytes) -> Deck:
    check_format(version, _PICKLE_FORMAT)
    if type(codes) is not bytes or len(codes) > MAX_CARDS or max(codes, default=0) > JOKER_CODE:
        raise InvalidValueError("this pickled deck is damaged: it holds something other than cards")
    if deck_class is CDeck and WHY_NO_C:
        deck_class = PyDeck
    deck = object.__new__(deck_class)
    deck._store = deck_class._backend.new(codes)
    return deck


def _codes_of(cards: Any) -> bytes:
    """The codes of whatever a method takes as ``Cards``."""
    if type(cards) is Card:
        return _AS_BYTES[cards.code]
    if isinstance(cards, str):
        if cards in USUAL_NAMES:
            return _AS_BYTES[USUAL_NAMES[cards]]
        each = parse_cards(cards)
    elif Deck in type(cards).__mro__:
        return Deck._codes(cards)
    else:
        try:
            each = map(code_of, cards)
        except TypeError:
            raise wrong_type("cards", "a Card, text, or an iterable of those", cards) from None
    codes = bytes(islice(each, MAX_CARDS + 1))
    if len(codes) > MAX_CARDS:
        raise too_many("take in so many cards")
    return codes
