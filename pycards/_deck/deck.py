"""``Deck`` and its two pinned classes: their behaviour, written once over either backend.

On the C backend, the usual call of a method marked ``@fast_path`` never runs the Python here. It
goes straight to the code of the same name in csrc/python/fast_paths.c, which relies on the order of
the method's parameters. Unusual arguments, and every error, come on to the method.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, MutableSequence
from typing import TYPE_CHECKING, Any, ClassVar, SupportsIndex, TypeVar, overload

from .._cards import (
    CARDS,
    JOKER_CODE,
    LETTER_NAMES,
    Card,
    Rank,
    Suit,
    Values,
    cannot_compare,
    cards_of,
    code_of,
    describe,
    draw_cards,
    numbers_of,
    rank_of,
    suit_of,
)
from .._checks import brief, flag, in_range, integer, wrong_type
from .._errors import DeckIndexError, InvalidValueError
from .._extension import WHY_NO_C
from .._stored import pickled_by_name
from . import backends
from .backends.contract import (
    ATTEMPTS,
    CHANGED,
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
    check_key,
    check_step,
    checked_count,
    checked_index,
    checked_slice,
    error_for,
    not_in_deck,
)
from .codes import (
    AS_BYTES,
    EVERY_CODE,
    Cards,
    checked_codes,
    codes_of,
    is_a_deck_of_codes,
    names_cards,
    repeated,
)
from .fast_paths import fast_path, install_fast_paths
from .packs import CODES_OF_RANK, CODES_OF_SUIT, PACK, Ranks, key_places, new_packs, sort_places
from .sampling import Hands, draw_hands
from .seeds import Seed, int_seed, is_generator, key_from, seed_or_key
from .subclassing import check_comes_last, start_empty, subclass_attributes

if TYPE_CHECKING:
    from .._odds import Odds

MAX_RIFFLES = 1_000

# Every release must load every earlier format. tests/data holds pickles of each.
_PICKLE_FORMAT = 1


class _NotGiven:
    """``None`` will not do as a default: ``Deck(row.get("hand"))`` must not be a whole pack."""

    def __repr__(self) -> str:
        return "..."


_NOT_GIVEN: Any = _NotGiven()


@pickled_by_name
class Deck(backends.DeckBase, MutableSequence[Card]):
    """A pile of cards with index 0 on top: a pack, a hand or a discard pile.

    ``Deck()`` is a new pack, and ``Deck(packs=6, jokers=2)`` is six of them, then two Jokers.
    ``Deck(ranks="9 10 J Q K A")`` is a pack of those ranks alone. ``Deck("AS KD")`` and
    ``Deck([card, "KD"])`` hold the cards given, top card first, and ``Deck([])`` is empty.

    >>> deck = Deck()
    >>> deck.shuffle(seed=1)
    >>> hand = deck.deal(5)
    >>> print(hand, len(deck))
    7♠ 4♥ 2♥ J♦ 6♦ 47

    A deck has the methods of a list, and equals a list or a tuple of the same cards. ``+`` adds
    cards at the bottom, ``-`` takes them out, and ``*`` repeats them. Wherever a method takes a
    card, a rank or a suit, it takes its name too. A call that raises changes nothing, and threads
    may share a deck.
    """

    __slots__ = ("__weakref__",)

    _backend: ClassVar[Backend] = backends.DEFAULT
    _built_in_class: ClassVar[type[Deck]]  # of new decks: as with list, never a user's subclass
    _store: Store = backends.store_for(_backend)  # valid only for as long as the deck is held

    @fast_path
    def __init__(
        self,
        cards: Cards = _NOT_GIVEN,
        *,
        packs: int = 1,
        jokers: int = 0,
        ranks: Ranks | None = None,
    ) -> None:
        is_one_pack = type(packs) is int and packs == 1
        has_no_jokers = type(jokers) is int and jokers == 0
        if not (is_one_pack and has_no_jokers and ranks is None):
            if cards is not _NOT_GIVEN:
                raise TypeError("give Deck either cards, or packs, jokers and ranks, not both")
            codes = new_packs(packs, jokers, ranks)
        elif cards is _NOT_GIVEN:
            codes = PACK
        elif type(cards) is list and not cards:  # the usual way to make a hand, sooner
            codes = b""
        else:
            codes = codes_of(cards)
        self._store = self._backend.new(codes)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if cls.__module__ != __name__:
            for pinned in CDeck, PyDeck:
                check_comes_last(cls, pinned)
            if cls._backend is backends.PYTHON:
                start_empty(cls)

    @classmethod
    def from_codes(cls: type[AnyDeck], codes: Iterable[SupportsIndex]) -> AnyDeck:
        """The deck with these cards' codes: what ``bytes(deck)`` gave, or a row from numpy.

        >>> Deck.from_codes(bytes(Deck("AS 2H"))), Deck.from_codes([49, 0])
        (Deck('AS 2H'), Deck('AS 2H'))
        """
        return cls(cards_of(checked_codes(codes)))

    # Order

    @fast_path
    def shuffle(self, seed: Seed = None) -> None:
        """Put the cards in a uniformly random order.

        With no seed, this uses the ``random`` module, so ``random.seed`` applies. An int from 0 to
        ``2**64 - 1`` gives the same order on both backends and in every release. A
        ``random.Random`` or a numpy generator gives a new order each time.

        >>> deck = Deck("2H 3H 4H 5H")
        >>> deck.shuffle(seed=1)
        >>> deck
        Deck('2H 4H 5H 3H')
        """
        if seed is None or is_generator(seed):
            self._backend.shuffle_keyed(self._store, key_from(seed))
        else:
            self._backend.shuffle_seeded(self._store, int_seed(seed))

    @fast_path
    def riffle(self, times: int = 1, *, perfect: bool = True, seed: Seed = None) -> None:
        """Cut the deck in half and interleave the halves, ``times`` times, up to 1,000.

        A perfect riffle is not random: it keeps the top card on top, and eight of them put a
        52-card pack back in order. The top half takes an odd card. For a random order, use
        ``shuffle``. With ``perfect=False``, this riffles as a person does, by the
        Gilbert-Shannon-Reeds model, and takes a seed as ``shuffle`` does.

        >>> deck = Deck("2H 3H 4H 5H")
        >>> deck.riffle()
        >>> deck
        Deck('2H 4H 3H 5H')
        """
        if type(times) is not int or not 0 <= times <= MAX_RIFFLES:
            times = in_range("the number of riffles", times, 0, MAX_RIFFLES)
        if not flag("perfect", perfect):
            self._backend.riffle(self._store, times, seed_or_key(seed))
        elif seed is None:
            self._backend.riffle(self._store, times, None)
        else:
            raise InvalidValueError("a perfect riffle is not random: a seed needs perfect=False")

    @fast_path
    def cut(self, count: int) -> None:
        """Move the top ``count`` cards to the bottom.

        >>> deck = Deck("2H 3H 4H 5H")
        >>> deck.cut(1)
        >>> deck
        Deck('3H 4H 5H 2H')
        """
        status = self._backend.cut(self._store, checked_count(count))
        if status:
            raise error_for(status, "cut", count, self)

    @fast_path
    def sort(
        self,
        *,
        key: Callable[[Card], Any] | None = None,
        reverse: bool = False,
        by_suit: bool = False,
        ace_high: bool = True,
    ) -> None:
        """Sort by rank, with twos on top, aces high and Jokers last. Equal ranks keep their order.

        ``by_suit=True`` groups hearts, spades, clubs and diamonds, each by rank. ``key`` and
        ``reverse`` are as for a list. For any other fixed order, the quickest key is a
        ``Values.order``.

        >>> hand = Deck("KS 2H AH 2S")
        >>> hand.sort()
        >>> hand
        Deck('2H 2S KS AH')
        >>> hand.sort(by_suit=True, ace_high=False)
        >>> hand
        Deck('AH 2H 2S KS')
        """
        reverse = flag("reverse", reverse)
        by_suit = flag("by_suit", by_suit)
        ace_high = flag("ace_high", ace_high)
        if key is not None:
            if by_suit or not ace_high:
                raise InvalidValueError("key gives the whole order: leave out by_suit and ace_high")
            self._sort_by_key(key, reverse)
        elif reverse or by_suit or not ace_high:
            self._backend.sort_by(self._store, sort_places(reverse, by_suit, ace_high))
        else:
            self._backend.sort(self._store)

    @fast_path
    def reverse(self) -> None:
        """Turn the order round, in place."""
        self._backend.reverse(self._store)

    # Taking cards

    @fast_path
    def draw(self) -> Card:
        """Remove and return the top card. An empty deck raises ``IndexError``.

        >>> deck = Deck("AS KD")
        >>> deck.draw(), deck
        (Card('AS'), Deck('KD'))
        """
        code = self._backend.draw_at(self._store, 0)
        if code < 0:
            raise DeckIndexError("cannot draw from an empty deck")
        return CARDS[code]

    @fast_path
    def draw_at(self, index: int) -> Card:
        """Remove and return the card at an index, where 0 is the top and -1 is the bottom.

        >>> Deck("AS KD 2C").draw_at(1)
        Card('KD')
        """
        return self._take_at(index)

    @fast_path
    def pop(self, index: int = -1) -> Card:
        """Remove and return the bottom card, as a list does, or the card at an index.

        On the C deck this walks the whole list, where ``draw`` takes the top card at once.

        >>> Deck("AS KD 2C").pop()
        Card('2C')
        """
        return self._take_at(index)

    @fast_path
    def deal(self, count: int) -> Deck:
        """Move the top ``count`` cards, in order, to a new deck. Too few raise ``IndexError``.

        >>> deck = Deck("AS KD 2C")
        >>> deck.deal(2), deck
        (Deck('AS KD'), Deck('2C'))
        """
        dealt = self._new_deck(b"")
        status = self._backend.deal(self._store, dealt._store, checked_count(count))
        if status:
            raise error_for(status, "deal", count, self)
        return dealt

    @fast_path
    def deal_hands(self, players: int, size: int | None = None) -> list[Deck]:
        """Deal ``size`` cards, one at a time and in turn, to a new deck for each player.

        With no ``size`` every card is dealt, and earlier hands take the extra ones.

        >>> Deck("2H 3H 4H 5H 6H").deal_hands(2)
        [Deck('2H 4H 6H'), Deck('3H 5H')]
        """
        players = in_range("the number of players", players, 1, MAX_CARDS)
        each = -1 if size is None else checked_count(size)
        hands = [self._new_deck(b"") for _ in range(players)]
        status = self._backend.deal_round(self._store, [hand._store for hand in hands], each)
        if status:
            raise error_for(status, "deal", players * int(size or 0), self)
        return hands

    @fast_path
    def remove(self, card: Cards) -> None:
        """Remove one card or several. If any is missing, raise ``ValueError`` and remove none.

        Of two equal cards, the one nearer the top goes.

        >>> hand = Deck("7H 8H 7H 9C")
        >>> hand.remove("7H 9C")
        >>> hand
        Deck('8H 7H')
        """
        codes = codes_of(card)
        if self._backend.remove(self._store, codes):
            raise not_in_deck(codes, self._codes())

    @fast_path
    def clear(self) -> None:
        """Remove every card."""
        self._backend.clear(self._store)

    @fast_path
    def take_rank(self, rank: Rank | int | str) -> Deck:
        """Move every card of a rank, in order, to a new deck. ``of_rank`` would leave them.

        >>> hand = Deck("7H KS 7C")
        >>> hand.take_rank("sevens"), hand
        (Deck('7H 7C'), Deck('KS'))
        """
        return self._take(CODES_OF_RANK[rank_of(rank)])

    @fast_path
    def take_suit(self, suit: Suit | str) -> Deck:
        """Move every card of a suit, in order, to a new deck. ``of_suit`` would leave them.

        >>> hand = Deck("7H KS 2H")
        >>> hand.take_suit("hearts"), hand
        (Deck('7H 2H'), Deck('KS'))
        """
        return self._take(CODES_OF_SUIT[suit_of(suit)])

    def discard_pairs(self) -> list[tuple[Card, Card]]:
        """Remove the pairs of one rank, and return them. Jokers never pair.

        From the top down, each card pairs with the next of its rank. The rest keep their order.

        >>> hand = Deck("7H KS 7C 7D")
        >>> hand.discard_pairs(), hand
        ([(Card('7H'), Card('7C'))], Deck('KS 7D'))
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

    @fast_path
    def add(self, cards: Cards, *, bottom: bool = False) -> None:
        """Put one card or several on top, or at the bottom, keeping their order.

        The argument is not changed. To move the cards of another deck, use its ``move_to``.

        >>> pile = Deck("2C")
        >>> pile.add("AS KD")
        >>> pile
        Deck('AS KD 2C')
        """
        self._put(MAX_CARDS if flag("bottom", bottom) else 0, codes_of(cards))

    @fast_path
    def append(self, card: Card | str) -> None:
        """Put one card at the bottom, as a list does.

        >>> pile = Deck("2C")
        >>> pile.append("AS")
        >>> pile
        Deck('2C AS')
        """
        self._put(MAX_CARDS, AS_BYTES[code_of(card)])

    @fast_path
    def extend(self, cards: Cards) -> None:
        """Put cards at the bottom, in order, as a list does. The argument is not changed."""
        self._put(MAX_CARDS, codes_of(cards))

    @fast_path
    def insert(self, index: int, cards: Cards) -> None:
        """Put one card or several before an index. As in a list, one beyond an end is that end."""
        self._put(checked_index(index), codes_of(cards))

    @fast_path
    def insert_sorted(self, card: Card | str, key: Callable[[Card], Any] | None = None) -> None:
        """Put a card in its place in a sorted hand, after any that sort as its equal.

        The hand must be in the order of ``key``, or with no key by rank, ace high. Any other
        raises ``ValueError``.

        >>> hand = Deck("AS 2H KD")
        >>> hand.insert_sorted("7C", key=lambda card: card.rank.low)
        >>> hand
        Deck('AS 2H 7C KD')
        """
        code = code_of(card)
        if key is None:
            status = self._backend.insert_sorted(self._store, code)
        else:
            status = self._insert_by_key(code, key)
        if status:
            raise error_for(status, "add", 1, self)

    @fast_path
    def deal_into(self, hand: Deck, count: int) -> None:
        """Deal ``count`` cards into a hand that is sorted by rank, ace high, and keep it so.

        A hand in any other order raises ``ValueError``. To deal to the bottom of one, write
        ``hand += deck.deal(count)``.

        >>> hand = Deck("7H")
        >>> Deck("AS 2C KD").deal_into(hand, 2)
        >>> hand
        Deck('2C 7H AS')
        """
        number = checked_count(count)
        is_a_twin = type(hand) is type(self) and hand is not self  # the usual case, sooner
        if is_a_twin or self._shares_backend(hand):
            status = self._backend.deal_into(self._store, hand._store, number)
        else:
            status = self._move_across_backends(hand, number, hand._backend.deal_into, number)
        if status:
            at_fault = self if status == TOO_FEW else hand
            raise error_for(status, "deal", count, at_fault)

    @fast_path
    def move_to(self, other: Deck, *, bottom: bool = False) -> None:
        """Move every card, in order, to the top or the bottom of another deck.

        >>> trick, won = Deck("AS KD"), Deck("2C")
        >>> trick.move_to(won)
        >>> trick, won
        (Deck([]), Deck('AS KD 2C'))
        """
        bottom = flag("bottom", bottom)
        if self._shares_backend(other):
            status = self._backend.move_all(self._store, other._store, bottom)
        else:
            status = self._move_across_backends(other, None, other._backend.move_all, bottom)
        if status:
            raise error_for(status, "move", len(self), other)

    # Looking

    @fast_path
    def of_rank(self, rank: Rank | int | str) -> Deck:
        """A new deck of the cards of a rank, in order. This deck keeps them.

        >>> Deck("KH 7S KC").of_rank("kings")
        Deck('KH KC')
        """
        return self._of(CODES_OF_RANK[rank_of(rank)])

    @fast_path
    def of_suit(self, suit: Suit | str) -> Deck:
        """A new deck of the cards of a suit, in order. This deck keeps them.

        >>> Deck("KH 7S 2H").of_suit("hearts")
        Deck('KH 2H')
        """
        return self._of(CODES_OF_SUIT[suit_of(suit)])

    @fast_path
    def has(self, cards: Cards) -> bool:
        """Whether all of these cards are here, in any order. A card named twice must be here twice.

        >>> hand = Deck("7H 8H 9H")
        >>> hand.has("9H 7H"), hand.has("7H 7H")
        (True, False)
        """
        wanted = codes_of(cards)
        present = self._codes()
        return all(wanted.count(code) <= present.count(code) for code in set(wanted))

    @fast_path
    def total(self, values: Values) -> int:
        """The sum of the cards' values.

        >>> POINTS = Values(ranks={"A": 4, "K": 3, "Q": 2, "J": 1})
        >>> Deck("AS KD 7H").total(POINTS)
        7
        """
        codes = self._codes()
        numbers = numbers_of(values, lambda: JOKER_CODE in codes)
        return sum(map(numbers.__getitem__, codes))

    @fast_path
    def count_rank(self, rank: Rank | int | str) -> int:
        """The number of cards of a rank, given as a ``Rank``, a number or a name.

        >>> Deck("KH 7S KC").count_rank("K")
        2
        """
        return self._count(CODES_OF_RANK[rank_of(rank)])

    @fast_path
    def count_suit(self, suit: Suit | str) -> int:
        """The number of cards of a suit, given as a ``Suit`` or a name.

        >>> Deck("KH 7S 2H").count_suit("hearts")
        2
        """
        return self._count(CODES_OF_SUIT[suit_of(suit)])

    @fast_path
    def count(self, card: Card | str) -> int:
        """The number of cards equal to this one."""
        return self._codes().count(code_of(card))

    @fast_path
    def index(self, card: Card | str, start: int = 0, stop: int | None = None) -> int:
        """The index of the first card equal to this one. If there is none, raise ``ValueError``."""
        code = code_of(card)
        end = MAX_CARDS if stop is None else checked_index(stop)
        place = self._backend.find(self._store, code, checked_index(start), end)
        if place < 0:
            raise not_in_deck(AS_BYTES[code], b"")
        return place

    def sample(self, size: int, times: int, seed: Seed = None) -> Hands:
        """``times`` independent, random hands of ``size`` cards. The deck is not changed.

        The result is a sequence of tuples, which can also count every hand at once: see
        ``Hands``. It takes a byte for each card, up to 1 GiB. The seed is as for ``shuffle``.

        >>> hands = Deck().sample(5, 100_000, seed=1)
        >>> print(f"{(hands.count_rank('aces') > 0).mean():.0%}")
        34%
        """
        return draw_hands(self._backend, self._codes(), size, times, seed)

    def odds(
        self,
        size: int,
        *measures: Callable[[Card], SupportsIndex]
        | Card
        | Suit
        | int
        | str
        | Iterable[Card | Suit | int | str],
    ) -> Odds:
        """The exact ``Odds`` of each outcome that a random hand of ``size`` cards can have.

        A measure that names cards, ranks, suits or a colour counts them, as ``"AS KS"``,
        ``["J", "Q"]``, ``"hearts"``, ``"red"`` or a deck does. A ``Values`` or a function of a card
        is totalled. With several measures, an outcome is a tuple. Outcomes come in order.

        >>> Deck().odds(2, "aces")
        {0: Fraction(188, 221), 1: Fraction(32, 221), 2: Fraction(1, 221)}
        >>> Deck().odds(2, "J Q K").at_least(1)
        Fraction(7, 17)
        >>> Deck().odds(2, "hearts", "spades")[1, 1]
        Fraction(13, 102)

        Over 100 measures, or odds that could take over 20 million steps to count, raise
        ``ValueError`` at once.
        """
        from .odds import exact_odds  # here, to keep `import pycards` quick

        return exact_odds(self._codes(), size, measures)

    def describe(self) -> str:
        """The cards in words, with a line for each run of one rank.

        >>> print(Deck("8H 8D KS").describe(), end="")
        eight hearts, eight diamonds
        king spades
        """
        return describe(self)

    @fast_path
    def copy(self: AnyDeck) -> AnyDeck:
        """An independent deck of the same class with the same cards."""
        if type(self) is self._built_in_class:
            return self._new_deck(self._codes())  # type: ignore[return-value]
        from copy import copy  # here, to keep `import pycards` quick

        return copy(self)

    @fast_path
    def __len__(self) -> int:
        return self._backend.size(self._store)

    @fast_path
    def __iter__(self) -> Iterator[Card]:
        return iter(cards_of(self._codes()))

    def __reversed__(self) -> Iterator[Card]:
        return reversed(cards_of(self._codes()))

    @fast_path
    def __contains__(self, card: object) -> bool:
        return code_of(card) in self._codes()

    @overload
    def __getitem__(self, index: SupportsIndex) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> Deck: ...
    @fast_path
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
    @fast_path
    def __setitem__(self, index: SupportsIndex | slice, cards: Cards) -> None:
        if isinstance(index, slice):
            part = checked_slice(index)
            codes = codes_of(cards)
            status = self._backend.set_slice(self._store, part, codes)
            if status:
                raise error_for(status, "assign", len(codes), self)
        elif self._backend.set_at(self._store, checked_index(index), code_of(cards)):
            raise bad_index(index, len(self))

    @fast_path
    def __delitem__(self, index: SupportsIndex | slice) -> None:
        if isinstance(index, slice):
            self._backend.set_slice(self._store, checked_slice(index), None)
        else:
            self._take_at(index)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Deck):
            return len(self) == len(other) and self._codes() == other._codes()
        if isinstance(other, (list, tuple)):
            return len(self) == len(other) and cards_of(self._codes()) == tuple(other)
        if isinstance(other, str) and names_cards(other):
            raise cannot_compare("deck", other, "Deck(text)")
        if isinstance(other, (Card, Rank, Suit)) and len(self) == 1:  # it then spells a card
            raise cannot_compare("deck", other, "deck[0] for its one card")
        return NotImplemented

    # There is no __radd__ for `a_list + deck`. Python would run it for `a_list += deck` as well,
    # which would then make a new list, and leave the caller's as it was.
    def __add__(self, cards: Cards) -> Deck:
        if not isinstance(cards, (Card, Iterable)):
            return NotImplemented
        both = self[:]
        both.add(cards, bottom=True)
        return both

    def __iadd__(self: AnyDeck, cards: Cards) -> AnyDeck:
        self.add(cards, bottom=True)
        return self

    def __sub__(self, cards: Cards) -> Deck:
        if not isinstance(cards, (Card, Iterable)):
            return NotImplemented
        rest = self[:]
        rest.remove(cards)
        return rest

    def __isub__(self: AnyDeck, cards: Cards) -> AnyDeck:
        self.remove(cards)
        return self

    def __mul__(self, times: SupportsIndex) -> Deck:
        return self._new_deck(repeated(self._codes(), integer("the number of copies", times)))

    __rmul__ = __mul__

    def __imul__(self: AnyDeck, times: SupportsIndex) -> AnyDeck:
        more = integer("the number of copies", times) - 1
        if more < 0:
            self.clear()
        else:
            self.extend(self * more)
        return self

    @fast_path
    def __bytes__(self) -> bytes:
        """The cards' codes in order, which make a cheap key for a position."""
        return self._codes()

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + self._backend.memory(self._store)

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

    @fast_path
    def _codes(self) -> bytes:
        return self._backend.codes(self._store)

    def _new_deck(self, codes: bytes) -> Deck:
        deck = object.__new__(self._built_in_class)
        deck._store = self._backend.new(codes)
        return deck

    def _sort_by_key(self, key: Callable[[Card], Any], reverse: bool) -> None:
        check_key(key)
        for _ in ATTEMPTS:
            order = sorted(cards_of(self._codes()), key=key, reverse=reverse)
            codes = bytes([card.code for card in order])
            if self._backend.arrange(self._store, codes) == DONE:
                return
        raise kept_changing()

    def _insert_by_key(self, code: int, key: Callable[[Card], Any]) -> int:
        check_key(key)
        for _ in ATTEMPTS:
            places = key_places(key, self._codes() + AS_BYTES[code])
            status = self._backend.insert_sorted_by(self._store, code, places)
            if status != CHANGED:
                return status
        raise kept_changing()

    def _put(self, index: int, codes: bytes) -> None:
        status = self._backend.insert(self._store, index, codes)
        if status:
            raise error_for(status, "add", len(codes), self)

    def _take_at(self, index: SupportsIndex) -> Card:
        code = self._backend.draw_at(self._store, checked_index(index))
        if code < 0:
            raise bad_index(index, len(self))
        return CARDS[code]

    def _of(self, wanted: bytes) -> Deck:
        others = EVERY_CODE.translate(None, wanted)
        return self._new_deck(self._codes().translate(None, others))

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


@pickled_by_name
class CDeck(Deck):
    """A ``Deck`` that always runs on the C linked list.

    Without the C extension, making one raises ``BackendError``.
    """

    __slots__ = ()
    _backend = backends.C
    _store = backends.store_for(_backend)


@pickled_by_name
class PyDeck(Deck):
    """A ``Deck`` that always runs in Python alone, and gives just what a ``CDeck`` gives."""

    __slots__ = ()
    _backend = backends.PYTHON
    _store = backends.store_for(_backend)


Deck._built_in_class = Deck
CDeck._built_in_class = CDeck
PyDeck._built_in_class = PyDeck
install_fast_paths(Deck, CDeck, PyDeck)


def deck_class_for(backend: str | None) -> type[Deck]:
    """The class for a backend's name, or for ``None`` the default. It is sure to work."""
    if backend not in (None, "c", "python"):
        raise InvalidValueError(f"backend must be 'c' or 'python', not {brief(backend)}")
    deck_class = {None: Deck, "c": CDeck, "python": PyDeck}[backend]
    deck_class([])  # raises if the backend cannot run
    return deck_class


def backend_name(deck_class: type[Deck]) -> str:
    return deck_class._backend.NAME


def _load_deck(version: int, deck_class: type[Deck], codes: bytes) -> Deck:
    check_format(version, _PICKLE_FORMAT)
    if not is_a_deck_of_codes(codes):
        raise InvalidValueError("this pickled deck is damaged: it holds something other than cards")
    if deck_class is CDeck and WHY_NO_C:
        deck_class = PyDeck
    deck = object.__new__(deck_class)
    deck._store = deck_class._backend.new(codes)
    return deck
