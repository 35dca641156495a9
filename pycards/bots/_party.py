"""The rules of the hard bot with more than two seats, or with pairs. C has them in bots.c."""

from math import comb

from .._cards import Rank
from ..games import View
from ._memory import Facts, recall
from ._reasons import MERIT, Advice, Reason

CASH_IN_AT = 7  # a size of the pile. `python benchmarks/bots.py sweep` measures it.

_CERTAIN = 2**40


def best_asks(view: View[Rank], cash_in_at: int = CASH_IN_AT) -> list[Advice]:
    """The asks that tie for best."""
    by_rank: dict[Rank, list[Facts]] = {}
    for facts in recall(view):
        by_rank.setdefault(facts.rank, []).append(facts)
    has_no_secrets = view.rules.pairs or view.pile_size <= cash_in_at

    rated = []
    for rank, asks in by_rank.items():
        located = asks[0].in_hand + sum([facts.held for facts in asks])
        pairs_down = sum([books.count(rank) for books in view.books])  # a book of four leaves none
        unlocated = 4 - located - 2 * pairs_down
        places = view.pile_size + sum([facts.possible for facts in asks])
        for facts in asks:
            reason = _reason(facts, located, has_no_secrets)
            tie_break = located if facts.held else _chance(unlocated, facts.possible, places)
            merit = MERIT[reason], tie_break
            rated.append((merit, rank, facts.target, reason))
    best = max([merit for merit, _, _, _ in rated])
    return [(rank, target, reason) for merit, rank, target, reason in rated if merit == best]


def _reason(facts: Facts, located: int, has_no_secrets: bool) -> Reason:
    if facts.held:
        if located == 4:
            return Reason.BOOK
        if has_no_secrets or facts.is_shown:
            return Reason.SAFE_CATCH
        return Reason.EARLY_CATCH
    if has_no_secrets:
        return Reason.BEST_CHANCE
    if facts.in_hand == 3:
        return Reason.TRIPLE
    return Reason.TRIED if facts.is_shown else Reason.UNTRIED


def _chance(cards: int, possible: int, places: int) -> int:
    """That any of some cards, spread at random over the places, is in one of the possible ones.

    Whole units of 2**-40 are fine enough to part any two chances, and round as they do in C.
    """
    cards = max(0, min(cards, places))
    ways_to_miss = comb(places - possible, cards)
    return _CERTAIN - ways_to_miss * _CERTAIN // comb(places, cards)
