"""The odds of each kind of hand, and each player's share of a pot."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from math import lcm
from typing import TYPE_CHECKING

from .._checks import in_range
from .._deck import Cards, Seed, codes_of, deck_class_for, generator_for
from .._errors import InvalidValueError
from ._backends import BACKENDS, DEFAULT
from ._checks import check_cards, check_listed, check_size
from ._kind import Kind

if TYPE_CHECKING:
    from .._odds import Odds

_MOST_PLAYERS = 23  # as in csrc/poker.h
_DEALS_PER_CALL = 2**14  # between calls, Python can notice Ctrl-C and run other threads


def odds(deck: Cards, size: int, held: Cards = ()) -> Odds:
    """The exact ``Odds`` of each ``Kind``, after drawing ``size`` cards from the deck to ``held``.

    That must make five to seven cards. Take ``held`` out of the deck first.

    >>> from pycards import Deck
    >>> odds(Deck() - "2H 5H 9H KH 3C", 1, held="2H 5H 9H KH")[Kind.FLUSH]
    Fraction(9, 47)
    """
    from fractions import Fraction  # here, as they are slow to import

    from .._odds import Odds

    size = in_range("size", size, 0, 7)
    deck_codes = codes_of(deck)
    held_codes = codes_of(held)
    check_size(len(held_codes) + size)
    check_cards(held_codes + deck_codes)
    _check_enough(deck_codes, size)
    showdown = BACKENDS[DEFAULT].Showdown([b""], held_codes, size, pot=1)
    showdown.every_deal(deck_codes)
    counts = dict(zip(Kind, showdown.winning_kinds, strict=True))
    deals = sum(counts.values())
    return Odds({kind: Fraction(count, deals) for kind, count in counts.items() if count})


def equity(
    hands: Iterable[Cards | None],
    board: Cards = (),
    dead: Cards = (),
    *,
    times: int = 100_000,
    seed: Seed = None,
) -> tuple[float, ...]:
    """Each player's share of a Texas hold'em pot, on average, with ties split.

    A hand is two cards, or ``None`` if it is unknown. The board has no cards, or three to five.
    ``dead`` cards are out of the deck. The result is exact if every hand is known. Otherwise it
    comes from ``times`` random deals, which a ``seed`` repeats.

    >>> [round(share, 4) for share in equity(["AS KS", "QH QD"])]
    [0.4621, 0.5379]
    """
    return equity_on(DEFAULT, hands, board, dead, times, seed)


def equity_on(
    backend: str, hands: Iterable[Cards | None], board: Cards, dead: Cards, times: int, seed: Seed
) -> tuple[float, ...]:
    players = _hold_em_hands(hands)
    board_codes = codes_of(board)
    if len(board_codes) not in (0, 3, 4, 5):
        raise InvalidValueError(f"a board has no cards or three to five, not {len(board_codes):,}")
    seen = b"".join(players) + board_codes + codes_of(dead)
    check_cards(seen)
    times = in_range("times", times, 1)
    rng = generator_for(seed)

    unseen = bytes(range(52)).translate(None, seen)
    to_come = 5 - len(board_codes)
    size = to_come + 2 * players.count(b"")
    _check_enough(unseen, size)
    pot = lcm(*range(1, len(players) + 1))  # so that every share is a whole number
    showdown = BACKENDS[backend].Showdown(players, board_codes, to_come, pot)
    if all(players):
        showdown.every_deal(unseen)
    else:
        deck = deck_class_for(backend).from_codes(unseen)
        for done in range(0, times, _DEALS_PER_CALL):
            showdown.these_deals(deck.sample(size, min(times - done, _DEALS_PER_CALL), rng))
    winnings = showdown.winnings
    return tuple(won / sum(winnings) for won in winnings)


def _hold_em_hands(hands: Iterable[Cards | None]) -> list[bytes]:
    """An unknown one is empty."""
    check_listed(hands, 'a list of hands, such as ["AS KS", None]')
    players = []
    for hand in islice(hands, _MOST_PLAYERS + 1):
        codes = b"" if hand is None else codes_of(hand)
        if hand is not None and len(codes) != 2:
            raise InvalidValueError(f"a hold'em hand has two cards, not {len(codes):,}")
        players.append(codes)
    if not 2 <= len(players) <= _MOST_PLAYERS:
        raise InvalidValueError(f"give 2 to {_MOST_PLAYERS} hands, with None for an unknown one")
    return players


def _check_enough(deck: bytes, size: int) -> None:
    if size > len(deck):
        raise InvalidValueError(f"there are {size} cards to deal, but the deck has {len(deck)}")
