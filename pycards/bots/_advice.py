"""The rules of the hard bot, which also give a person hints."""

from enum import Enum

from .._cards import Rank
from ..games import View
from ._memory import Facts, recall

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


_MERIT = {reason: -place for place, reason in enumerate(Reason)}


def _reason(facts: Facts, is_late: bool, is_sprint: bool) -> Reason:
    if facts.other_holds:
        if facts.held + facts.other_holds >= 3:
            return Reason.BIG_CATCH
        return Reason.LATE_CATCH if is_late else Reason.EARLY_CATCH
    if is_sprint:  # whoever has the turn when the pile ends takes every book left
        return Reason.SPRINT
    if facts.held == 3:
        if not facts.exposed:
            return Reason.SECRET_TRIPLE
        return Reason.OPEN_TRIPLE if facts.suspects else Reason.STALE_TRIPLE
    if facts.held == 2:
        return Reason.OPEN_PAIR if facts.exposed else Reason.SECRET_PAIR
    return Reason.OPEN_SINGLE if facts.exposed else Reason.SECRET_SINGLE


def best_asks(
    view: View[Rank], cash_in_at: int = CASH_IN_AT, sprint_at: int = SPRINT_AT
) -> list[tuple[Rank, Reason]]:
    """The asks that tie for best."""
    best: list[tuple[Rank, Reason]] = []
    best_merit: tuple[int, ...] = ()
    for facts in recall(view):
        reason = _reason(facts, view.pile_size <= cash_in_at, view.pile_size <= sprint_at)
        if facts.other_holds:
            merit = _MERIT[reason], facts.held + facts.other_holds, 0
        elif facts.held == 3 or reason is Reason.SPRINT:
            merit = _MERIT[reason], facts.suspects, facts.held
        else:  # a small catch mostly gathers cards for the other to take back
            merit = _MERIT[reason], -facts.suspects, 0
        if merit > best_merit:
            best, best_merit = [(facts.rank, reason)], merit
        elif merit == best_merit:
            best.append((facts.rank, reason))
    return best
