"""The rules of the hard bot with two seats and books of four. See also csrc/engine/bots.c."""

from enum import Enum
from functools import cache

from .._cards import Rank
from ..games import View
from ._memory import Advice, recall_quickly

# Both are sizes of the pile. `python benchmarks/bots.py sweep` measures them.
CASH_IN_AT = 16
SPRINT_AT = 3


class Reason(str, Enum):
    """Why to ask for a rank, the best first."""

    BIG_CATCH = "The other hand is sure to have some, which gives you three or a book."
    LATE_CATCH = "The other hand is sure to have one, and it is late enough to take it."
    SPRINT = "The pile is nearly gone, and this is your best chance to keep the turn."
    SECRET_TRIPLE = "You hold three, and have not yet asked for the last one."
    OPEN_TRIPLE = "You hold three, and the other hand may have drawn the last one."
    SECRET_PAIR = "You hold two, and have not yet asked for the rest."
    OPEN_PAIR = "Your pair is already known, so asking gives nothing away."
    STALE_TRIPLE = "The last one is in the pile, but asking gives nothing away."
    SECRET_SINGLE = "You hold only one, so you have little to lose by showing it."
    OPEN_SINGLE = "It is already known that you hold one, so asking gives nothing away."
    EARLY_CATCH = "The other hand is sure to have one."  # but the pair is then easy to steal


def best_asks(
    view: View[Rank], cash_in_at: int = CASH_IN_AT, sprint_at: int = SPRINT_AT
) -> list[Advice]:
    """The asks that tie for best."""
    is_late, is_sprint = view.pile_size <= cash_in_at, view.pile_size <= sprint_at
    best, best_merit = [], 0
    for rank, target, held, other_holds, suspects, exposed, _ in recall_quickly(view):
        merit, reason = _rate(held, other_holds, suspects, exposed, is_late, is_sprint)
        if merit > best_merit:
            best, best_merit = [(rank, target, reason)], merit
        elif merit == best_merit:
            best.append((rank, target, reason))
    return best


@cache
def _rate(
    held: int, other_holds: int, suspects: int, exposed: bool, is_late: bool, is_sprint: bool
) -> tuple[int, str]:
    if other_holds:
        reason = Reason.LATE_CATCH if is_late else Reason.EARLY_CATCH
        return _merit(Reason.BIG_CATCH if held + other_holds >= 3 else reason, held + other_holds)
    if is_sprint:  # whoever has the turn when the pile ends takes every book left
        return _merit(Reason.SPRINT, 4 * suspects + held)
    if held == 3:
        reason = Reason.OPEN_TRIPLE if suspects else Reason.STALE_TRIPLE
        return _merit(reason if exposed else Reason.SECRET_TRIPLE, suspects)
    # A small catch mostly gathers cards for the other to take back.
    if held == 2:
        return _merit(Reason.OPEN_PAIR if exposed else Reason.SECRET_PAIR, -suspects)
    return _merit(Reason.OPEN_SINGLE if exposed else Reason.SECRET_SINGLE, -suspects)


def _merit(reason: Reason, tie_break: int) -> tuple[int, str]:
    return 1_000 * (len(Reason) - list(Reason).index(reason)) + tie_break, reason.value
