"""``Values``: a whole number for each card, and the order that such numbers put cards in."""

from __future__ import annotations

import copyreg
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NoReturn, SupportsIndex, TypeVar, final

from .._checks import brief, flag, integer, wrong_type
from .._errors import InvalidValueError
from .._extension import base
from .._stored import pickled_by_name
from .card import CARDS, Card, code_of
from .enums import RANKS, SUITS, Rank, Suit, rank_of, suit_of
from .names import JOKER_CODE, LETTER_NAMES, parse_ranks, parse_suits

MAX_VALUE = 10**13  # so that the total of the largest deck fits 64 bits

_ORDINARY_CARDS = CARDS[:JOKER_CODE]
_ORDINARY_RANKS = RANKS[:-1]

Key = TypeVar("Key")

if TYPE_CHECKING or base is None:

    class _Base:
        """csrc/python/values.c has the other, which a C deck can read."""

        __slots__ = ()

        def __call__(self, card: Card | str) -> int:
            value: int = self._value_of(card)  # type: ignore[attr-defined]
            return value

        def _share(self, numbers: tuple[int, ...], places: tuple[int, ...], lacks: bool) -> None:
            pass

else:
    _Base = base.ValuesBase


@final
@pickled_by_name
class Values(_Base):
    """A whole number for each card: its points, or its place in an order.

    A card is worth its entry in ``cards``, or else its rank's plus its suit's. What is not named
    is worth 0. Keys are objects or names. Call the result to get a card's value, pass it to
    ``Deck.total``, or use it as the key of ``max``, ``sorted`` or ``Deck.sort``.

    >>> from pycards import Deck
    >>> HEARTS = Values(suits={"hearts": 1}, cards={"QS": 13})
    >>> HEARTS("QS"), Deck("2H 9H QS AC").total(HEARTS)
    (13, 15)

    Or give a function, which is called once for each card.

    >>> BLACK_PIPS = Values(lambda card: card.rank.low if card.suit.color == "black" else 0)
    >>> Deck("AS 5D 9C").total(BLACK_PIPS)
    10

    If the function fails only for the Joker, counting a Joker raises ``ValueError``, as it does
    with ``cards={"Joker": None}``. No value may be further from 0 than ``10**13``. ``Values`` are
    immutable, hashable and picklable.
    """

    __slots__ = ("_lacks_joker", "_numbers")

    _numbers: tuple[int, ...]  # indexed by code
    _lacks_joker: bool

    def __new__(
        cls,
        function: Callable[[Card], SupportsIndex] | None = None,
        /,
        *,
        ranks: Mapping[Any, SupportsIndex] | None = None,
        suits: Mapping[Any, SupportsIndex] | None = None,
        cards: Mapping[Any, SupportsIndex | None] | None = None,
    ) -> Values:
        if function is None:
            numbers, joker = _from_tables(ranks, suits, cards)
        elif not callable(function):
            raise TypeError(
                f"{brief(function)} is not a function: give Values a dict by its keyword, "
                "as in Values(ranks={'A': 4}), or with suits= or cards="
            )
        elif ranks is None and suits is None and cards is None:
            numbers, joker = _from_function(function)
        else:
            raise TypeError("give Values either a function, or ranks, suits and cards, not both")

        values = object.__new__(cls)
        object.__setattr__(values, "_numbers", (*numbers, joker or 0))
        object.__setattr__(values, "_lacks_joker", joker is None)
        places = places_of(dict(enumerate(values._numbers)))
        in_order = tuple(places[card.code] for card in CARDS)
        values._share(values._numbers, in_order, values._lacks_joker)
        return values

    @staticmethod
    def order(
        *,
        ranks: str | Iterable[Rank | int | str] = (),
        suits: str | Iterable[Suit | str] = (),
        by_suit: bool = False,
    ) -> Values:
        """Values that number the cards in an order, with ``ranks`` and ``suits`` lowest first.

        Cards go by rank and then by suit, or with ``by_suit`` the other way. Ranks and suits that
        are not listed keep their usual order, below those that are. Jokers come last.

        An order cannot say who wins a trick, which depends on the suit led: use ``TrickRules``.

        >>> from pycards import Deck
        >>> ACE_TEN = Values.order(ranks="J Q K 10 A")
        >>> sorted(Deck("10H AH 9H KH"), key=ACE_TEN)
        [Card('9H'), Card('KH'), Card('10H'), Card('AH')]
        """
        if isinstance(ranks, str):
            ranks = parse_ranks(ranks)
        if isinstance(suits, str):
            suits = [SUITS[suit] for suit in parse_suits(suits)]
        rank_order = _lowest_first("ranks", ranks, rank_of, _ORDINARY_RANKS)
        suit_order = _lowest_first("suits", suits, suit_of, SUITS)
        rank_step, suit_step = (1, 13) if flag("by_suit", by_suit) else (4, 1)
        return Values(
            ranks={rank: rank_step * place for place, rank in enumerate(rank_order)},
            suits={suit: suit_step * place for place, suit in enumerate(suit_order)},
            cards={"Joker": JOKER_CODE},
        )

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Values):
            return NotImplemented
        return self._numbers == other._numbers and self._lacks_joker == other._lacks_joker

    def __hash__(self) -> int:
        return hash(self._numbers)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("Values cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("Values cannot be changed")

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("Values cannot be subclassed")

    def __repr__(self) -> str:
        tables = [f"{name}={table}" for name, table in self._tables().items()]
        return f"Values({', '.join(tables)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return copyreg.__newobj_ex__, (Values, (), self._tables())  # type: ignore[attr-defined]

    def _value_of(self, card: Card | str) -> int:
        code = code_of(card)
        check_joker(self, code == JOKER_CODE)
        return self._numbers[code]

    def _tables(self) -> dict[str, dict[str, int | None]]:
        """Short arguments that give these values: the commonest numbers, and the exceptions."""
        numbers = self._numbers
        by_suit = [_commonest(numbers[suit.value : JOKER_CODE : 4]) for suit in SUITS]
        usual = _commonest(by_suit)
        suits = {suit: by_suit[suit.value] - usual for suit in SUITS}
        rest = [numbers[card.code] - suits[card.suit] for card in _ORDINARY_CARDS]
        ranks = {card.rank: _commonest(rest[card.code :][:4]) for card in _ORDINARY_CARDS[::4]}
        cards: dict[str, int | None] = {
            LETTER_NAMES[card.code]: numbers[card.code]
            for card in _ORDINARY_CARDS
            if rest[card.code] != ranks[card.rank]
        }
        if self._lacks_joker or numbers[JOKER_CODE]:
            cards["Joker"] = None if self._lacks_joker else numbers[JOKER_CODE]
        tables: dict[str, dict[str, int | None]] = {
            "ranks": {rank.symbol: number for rank, number in ranks.items() if number},
            "suits": {str(suit): number for suit, number in suits.items() if number},
            "cards": cards,
        }
        return {name: table for name, table in tables.items() if table}


def numbers_of(values: object, has_joker: Callable[[], bool]) -> tuple[int, ...]:
    """Each code's value, for counting cards among which there may be a Joker."""
    if type(values) is not Values:
        raise wrong_type("values", "a Values, such as Values(ranks={'A': 4})", values)
    check_joker(values, values._lacks_joker and has_joker())
    return values._numbers


def check_joker(values: Values, counts_a_joker: bool) -> None:
    if counts_a_joker and values._lacks_joker:
        raise InvalidValueError(
            "a Joker has no value here: give it a number in the Values' dict or function, "
            "or leave the Jokers out"
        )


def places_of(keys: dict[int, Any]) -> dict[int, int]:
    """Each code's place in a sort by its key, from 0. Codes with equal keys share a place."""
    in_order = sorted(keys, key=keys.__getitem__)
    places = {in_order[0]: 0}
    for lower, code in pairwise(in_order):
        places[code] = places[lower] + bool(keys[lower] < keys[code])
    return places


def _checked_value(card: Card, value: object) -> int:
    number = integer(f"the value of the {card.name}", value)
    if abs(number) > MAX_VALUE:
        raise InvalidValueError(
            f"the value of the {card.name} is {brief(number)}, so a total could overflow: "
            f"keep values within {MAX_VALUE:,} of 0"
        )
    return number


def _from_function(function: Callable[[Card], SupportsIndex]) -> tuple[list[int], int | None]:
    numbers = [_checked_value(card, function(card)) for card in _ORDINARY_CARDS]
    joker = CARDS[JOKER_CODE]
    try:
        return numbers, _checked_value(joker, function(joker))
    except Exception:  # most games have no Joker, so most functions forget it
        return numbers, None


def _from_tables(ranks: object, suits: object, cards: object) -> tuple[list[int], int | None]:
    of_rank = _table("ranks", ranks, rank_of)
    of_suit = _table("suits", suits, suit_of)
    of_card = _table("cards", cards, lambda card: CARDS[code_of(card)])
    for name, value in (of_rank | of_suit).items():
        integer(f"the value of {name!r}", value)

    def value_of(card: Card) -> int:
        if card in of_card:
            return _checked_value(card, of_card[card])
        # As ints, since numpy's would wrap round.
        total = int(of_rank.get(card.rank, 0)) + int(of_suit.get(card.suit, 0))
        return _checked_value(card, total)

    joker = CARDS[JOKER_CODE]
    numbers = [value_of(card) for card in _ORDINARY_CARDS]
    return numbers, None if of_card.get(joker, 0) is None else value_of(joker)


def _table(name: str, given: object, read: Callable[[Any], Key]) -> dict[Key, Any]:
    if given is None:
        return {}
    if not isinstance(given, Mapping):
        raise wrong_type(name, "a dict of numbers", given)
    return dict(zip(_each_once(name, given, read), given.values(), strict=True))


def _each_once(name: str, given: Iterable[Any], read: Callable[[Any], Key]) -> list[Key]:
    keys: list[Key] = []
    for key in map(read, given):
        if key in keys:
            raise InvalidValueError(f"{name} names {key!r} twice")
        keys.append(key)
    return keys


def _lowest_first(
    name: str, given: Iterable[Any], read: Callable[[Any], Key], usual: tuple[Key, ...]
) -> list[Key]:
    if isinstance(given, (Set, Mapping)) or not isinstance(given, Iterable):
        raise wrong_type(name, "text or a list, lowest first", given)
    listed = _each_once(name, given, read)
    if not set(listed) <= set(usual):
        raise InvalidValueError("ranks cannot include the Joker, which always comes last")
    return [key for key in usual if key not in listed] + listed


def _commonest(numbers: Iterable[int]) -> int:
    return Counter(numbers).most_common(1)[0][0]
