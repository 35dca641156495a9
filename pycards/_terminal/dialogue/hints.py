"""Words a hint so that it teaches: it says how one could have known."""

from collections.abc import Sequence
from itertools import groupby

from ..._cards import Rank
from ...bots._internal import Reason
from ...games import Asked, Booked, Gave, View
from ...games._internal import book_size
from ..history import move_places

_TURNS_AGO = ("just now", "last turn", "two turns ago", "three turns ago", "four turns ago")
_NO_SECRET = "Everybody knows that you hold some, so this keeps your other cards secret."

_HAS_SOME = "That hand is sure to have some."
_REASONS = {
    Reason.BIG_CATCH: _HAS_SOME,
    Reason.LATE_CATCH: _HAS_SOME,
    Reason.EARLY_CATCH: _HAS_SOME,
    Reason.SAFE_CATCH: _HAS_SOME,
    Reason.BOOK: "You know where all the rest are, so you can make a book.",
    Reason.SPRINT: "The pile is nearly gone, and this is your best chance to keep the turn.",
    Reason.SECRET_TRIPLE: "You hold three, and have not yet asked for the last one.",
    Reason.OPEN_TRIPLE: "You hold three, and the other hand may have drawn the last one.",
    Reason.STALE_TRIPLE: "You hold three, and the last one is in the pile. You might fish it out.",
    Reason.TRIPLE: "You hold three, and that is your best chance of the last one.",
    Reason.SECRET_PAIR: "You hold two, and have not yet asked for the rest.",
    Reason.SECRET_SINGLE: "You hold only one, so it is a small loss if somebody asks for it back.",
    Reason.OPEN_PAIR: _NO_SECRET,
    Reason.OPEN_SINGLE: _NO_SECRET,
    Reason.TRIED: _NO_SECRET,
    Reason.BEST_CHANCE: "That is your best chance of getting a card.",
    Reason.UNTRIED: "That is your best chance among the ranks that you have not yet asked for.",
}


def explained(
    view: View[Rank], names: Sequence[str], rank: Rank, target: int, reason: Reason
) -> str:
    place = _telltale_ask(view, rank, target)
    if place is None and len(view.legal_moves) == 1:
        return "You hold nothing else to ask for."
    if place is None:
        return _REASONS[reason]
    ask = view.history[place]
    assert isinstance(ask, Asked)
    whom = "you" if ask.target == view.seat else names[ask.target]
    text = f"{names[target]} asked {whom} for {rank.plural} {_when(view, place)}, so must have one."
    own = [card for card in view.hand if card.rank == rank]
    if len(own) + 1 == book_size(view.rules):
        text += " It is just the one that you need!"
    return text


def _telltale_ask(view: View[Rank], rank: Rank, seat: int) -> int | None:
    """Where the seat last asked for the rank, unless it has parted with those cards since."""
    for place in reversed(range(len(view.history))):
        event = view.history[place]
        if event.seat != seat:
            continue
        if isinstance(event, Asked) and event.rank == rank:
            return place
        if isinstance(event, Booked) and event.rank == rank:
            return None
        if isinstance(event, Gave) and event.cards[0].rank == rank:
            return None
    return None


def _when(view: View[Rank], place: int) -> str:
    """A turn is all that one seat does before another moves."""
    movers = [view.history[each].seat for each in move_places(view.history) if each >= place]
    turns = len(list(groupby([*movers, view.seat]))) - 1
    return _TURNS_AGO[turns] if turns < len(_TURNS_AGO) else f"{turns} turns ago"
