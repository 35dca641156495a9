"""What a seat with a perfect memory can tell from its view of Go Fish."""

from dataclasses import dataclass

from .. import IllegalMoveError
from .._cards import Rank
from ..games import Asked, Booked, Dealt, Fished, Gave, View


@dataclass(slots=True)
class Facts:
    """What is known about one rank in the seat's hand."""

    rank: Rank
    held: int
    other_holds: int  # at least
    suspects: int  # how many of the other's unknown cards could have this rank
    exposed: bool  # whether the other knows that this seat holds it
    last_asked: int  # by this seat, as a place in the history; -1 for never


def recall(view: View[Rank]) -> list[Facts]:
    """The facts about each legal move."""
    if not view.legal_moves:
        raise IllegalMoveError(f"seat {view.seat} has no move: it is not its turn")
    me = view.seat
    # Each of these lists is indexed by rank.
    exposed = [0] * 15, [0] * 15  # for each seat, the cards that both know it holds
    mine, theirs = exposed[me], exposed[1 - me]
    last_asked = [-1] * 15
    draws_when_asked = [0] * 15  # an ask leaves the other with none, until it draws again
    draws = 0  # the other's hidden ones

    # `type is` is much quicker than `match`, and this loop is most of a bot's work.
    for place, event in enumerate(view.history):
        if type(event) is Asked:
            rank = event.rank  # which the draw or the hand-over that follows is about
            if event.seat == me:
                last_asked[rank], draws_when_asked[rank] = place, draws
                if not mine[rank]:
                    mine[rank] = 1
            elif not theirs[rank]:
                theirs[rank] = 1
        elif type(event) is Fished:
            if event.lucky:
                exposed[event.seat][rank] += 1
            elif event.seat != me:
                draws += 1
        elif type(event) is Gave:
            exposed[event.seat][rank] = 0
            exposed[1 - event.seat][rank] += len(event.cards)
        elif type(event) is Booked:
            exposed[event.seat][event.rank] = 0
        elif type(event) is Dealt and event.seat != me:
            draws += event.count

    held = [0] * 15
    for card in view.hand:
        held[card.rank] += 1
    unknown = view.other_hand_size - sum(theirs)
    return [
        Facts(
            rank,
            held[rank],
            theirs[rank],
            min(unknown, draws - draws_when_asked[rank]),
            mine[rank] > 0,
            last_asked[rank],
        )
        for rank in view.legal_moves
    ]
