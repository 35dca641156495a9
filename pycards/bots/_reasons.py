"""Why the hard bot makes an ask. A screen words these as hints."""

from enum import Enum

from .._cards import Rank


class Reason(str, Enum):
    """The best come first. A rank is secret until the seat has shown that it holds some."""

    # With two seats and books of four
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

    # With more seats, or with pairs
    BOOK = "You know where all the rest are, so you can make a book."
    SAFE_CATCH = "That hand is sure to have some, and you lose nothing by taking them now."
    BEST_CHANCE = "That is your best chance of a catch."
    UNTRIED = "That is your best chance among the ranks that you have not yet asked for."
    TRIPLE = "You hold three, and that is your best chance of the last one."
    TRIED = "It is already known that you hold some, so asking gives nothing away."

    # At any table
    EARLY_CATCH = "That hand is sure to have some."

    def __str__(self) -> str:
        return self.value


MERIT = {reason: -place for place, reason in enumerate(Reason)}

Advice = tuple[Rank, int, Reason]  # what to ask for, of whom, and why
