"""Words a hint so that it teaches: it says how one could have known."""

from collections.abc import Sequence
from itertools import groupby

from ..._cards import Rank
from ...games import Asked, Booked, Gave, View
from ...games._internal import book_size
from ..history import move_places

_TURNS_AGO = ("just now", "last turn", "two turns ago", "three turns ago", "four turns ago")
_NO_SECRET = "You have asked for these before, so asking again keeps your other cards secret."

# The bots' reasons that would puzzle a child.
REWORDED = {
    "The last one is in the pile, but asking gives nothing away.": (
        "You hold three, and the last one is in the pile. You might fish it out."
    ),
    "You hold only one, so you have little to lose by showing it.": (
        "You hold only one, so it is a small loss if somebody asks for it back."
    ),
    "Your pair is already known, so asking gives nothing away.": _NO_SECRET,
    "It is already known that you hold one, so asking gives nothing away.": _NO_SECRET,
    "It is already known that you hold some, so asking gives nothing away.": _NO_SECRET,
}


def explained(view: View[Rank], names: Sequence[str], rank: Rank, target: int, reason: str) -> str:
    place = _telltale_ask(view, rank, target)
    if place is None:
        return REWORDED.get(reason, reason)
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
