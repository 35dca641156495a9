"""Why the hard bot makes an ask. A screen words these as hints."""

from enum import Enum, auto

from .._cards import Rank


class Reason(Enum):
    """The best come first. A rank is secret until the seat has shown that it holds some."""

    # With two seats and books of four
    BIG_CATCH = auto()  # a sure catch that makes three or a book
    LATE_CATCH = auto()  # any other, once the pile is small
    SPRINT = auto()  # the best chance to keep the turn, as the pile ends
    SECRET_TRIPLE = auto()
    OPEN_TRIPLE = auto()  # whose last card the other may have drawn
    SECRET_PAIR = auto()
    OPEN_PAIR = auto()
    STALE_TRIPLE = auto()  # whose last card is in the pile, but asking gives nothing away
    SECRET_SINGLE = auto()
    OPEN_SINGLE = auto()

    # With more seats, or with pairs
    BOOK = auto()  # a sure catch, and all the rest are located
    SAFE_CATCH = auto()  # a sure catch that gives nothing away
    BEST_CHANCE = auto()  # of a catch, once secrets no longer matter
    UNTRIED = auto()  # a secret single or pair
    TRIPLE = auto()
    TRIED = auto()  # a rank that it has shown

    # At any table
    EARLY_CATCH = auto()  # a sure catch whose cards could be taken back, so it pays to wait


MERIT = {reason: -place for place, reason in enumerate(Reason)}

Advice = tuple[Rank, int, Reason]  # what to ask for, of whom, and why
