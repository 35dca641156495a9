"""The rules of the hard bot with two seats and books of four. See also csrc/engine/bots.c."""

from functools import cache

from .._cards import Rank
from ..games import View
from ._memory import check_to_move, count_ranks, memory_of
from ._reasons import MERIT, Advice, Reason

# Both are sizes of the pile. `python benchmarks/bots.py sweep` measures them.
CASH_IN_AT = 16
SPRINT_AT = 3


def best_asks(
    view: View[Rank], cash_in_at: int = CASH_IN_AT, sprint_at: int = SPRINT_AT
) -> list[Advice]:
    """The asks that tie for best."""
    check_to_move(view)
    is_late = view.pile_size <= cash_in_at
    is_sprint = view.pile_size <= sprint_at
    target = 1 - view.seat
    memory = memory_of(view)
    held = memory.held[target]
    possible = memory.possible(target, view.hand_sizes[target], view.legal_moves)
    shown = memory.held[view.seat]
    in_hand = count_ranks(view)

    best: list[Advice] = []
    best_merit = 0
    for rank in view.legal_moves:
        is_shown = shown[rank] > 0
        merit, why = _rate(in_hand[rank], is_shown, held[rank], possible[rank], is_late, is_sprint)
        if merit > best_merit:
            best = []
            best_merit = merit
        if merit == best_merit:
            best.append((rank, target, why))
    return best


@cache
def _rate(
    in_hand: int, is_shown: bool, held: int, possible: int, is_late: bool, is_sprint: bool
) -> tuple[int, Reason]:
    """An ask's merit, and the reason for it. The first four arguments are as in ``Facts``."""
    if held:
        after_catch = in_hand + held
        if after_catch >= 3:
            return _merit(Reason.BIG_CATCH, after_catch)
        return _merit(Reason.LATE_CATCH if is_late else Reason.EARLY_CATCH, after_catch)
    if is_sprint:  # whoever has the turn when the pile ends takes every book left
        return _merit(Reason.SPRINT, 4 * possible + in_hand)
    if in_hand == 3:
        if not is_shown:
            return _merit(Reason.SECRET_TRIPLE, possible)
        return _merit(Reason.OPEN_TRIPLE if possible else Reason.STALE_TRIPLE, possible)
    # A small catch mostly gathers cards for the other to take back, so the less likely the better.
    if in_hand == 2:
        return _merit(Reason.OPEN_PAIR if is_shown else Reason.SECRET_PAIR, -possible)
    return _merit(Reason.OPEN_SINGLE if is_shown else Reason.SECRET_SINGLE, -possible)


def _merit(reason: Reason, tie_break: int) -> tuple[int, Reason]:
    return 1_000 * (len(Reason) + MERIT[reason]) + tie_break, reason
