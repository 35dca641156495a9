"""The rules of Go Fish."""

from .. import IllegalMoveError
from .._cards import Rank, rank_of
from ._game import Game, Player
from ._records import Asked, Booked, Event, Fished, Gave

OPENING_HAND, REFILL = 7, 5


class GoFish(Game[Rank]):
    """A game of Go Fish for two. A move is a rank that the seat to move holds."""

    __slots__ = ()

    _JOKERS = 0

    def play(self, move: Rank | int | str) -> tuple[Event, ...]:
        """Ask for a rank, and return what the asker saw happen."""
        rank, seat = self._checked(move), self._turn
        asker, other = self._players[seat], self._players[1 - seat]
        already_seen = len(asker.history)
        self._tell_both((Asked(seat, rank),))
        if caught := other.hand.take_rank(rank):
            self._tell_both((Gave(1 - seat, tuple(sorted(caught))),))
            caught.deal_into(asker.hand, len(caught))
        else:
            card = self._pile.draw()
            asker.hand.insert_sorted(card)
            lucky, rank = card.rank is rank, card.rank
            asker.history.append(Fished(seat, card, lucky))
            other.history.append(Fished(seat, card if lucky else None, lucky))
            self._turn = seat if lucky else 1 - seat
        self._lay_down(seat, rank)
        if self._pile and not self._players[self._turn].hand:
            self._deal_to(self._turn, min(REFILL, len(self._pile)))
        self._legal_moves = self._ranks_held(self._turn)
        return tuple(asker.history[already_seen:])

    def _checked(self, move: Rank | int | str) -> Rank:
        rank = rank_of(move)
        self._check_not_over()
        if rank not in self._legal_moves:
            held = ", ".join(map(str, self._legal_moves))
            raise IllegalMoveError(f"cannot ask for {plural(rank)}: ask for a rank held ({held})")
        return rank

    def _deal(self) -> None:
        self._players = Player(self._pile[:0], []), Player(self._pile[:0], [])
        self._deal_to(0, OPENING_HAND)
        self._deal_to(1, OPENING_HAND)
        self._turn, self._legal_moves = 0, self._ranks_held(0)

    def _deal_to(self, seat: int, count: int) -> None:
        self._pile.deal_into(self._players[seat].hand, count)
        self._tell_dealt(seat)
        for rank in self._ranks_held(seat):
            self._lay_down(seat, rank)

    def _ranks_held(self, seat: int) -> tuple[Rank, ...]:
        return tuple(sorted({card.rank for card in self._players[seat].hand}))

    def _lay_down(self, seat: int, rank: Rank) -> None:
        hand = self._players[seat].hand
        if hand.count_rank(rank) == 4:
            hand.take_rank(rank)
            self._tell_both((Booked(seat, rank),))

    def _books(self) -> tuple[tuple[Rank, ...], tuple[Rank, ...]]:
        books = [event for event in self._players[0].history if isinstance(event, Booked)]
        first, second = (tuple(sorted(b.rank for b in books if b.seat == s)) for s in (0, 1))
        return first, second

    def _winner(self) -> int:
        return 0 if len(self._books()[0]) > 6 else 1

    def _moves_so_far(self) -> list[int]:
        return [event.rank for event in self._players[0].history if isinstance(event, Asked)]


def plural(rank: Rank) -> str:
    return "sixes" if rank is Rank.SIX else f"{rank}s"
