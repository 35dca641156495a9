"""The rules of Go Fish."""

from dataclasses import dataclass
from functools import cache

from .. import IllegalMoveError
from .._cards import CARDS, Rank, card_code, rank_of
from .._deck import COMPLETES_FOUR, Deck
from ._game import Game, Player
from ._records import Asked, Booked, Event, Fished, Gave

OPENING_HAND, REFILL = 7, 5
RANKS = tuple(Rank)[:-1]  # all but the Joker


@dataclass(slots=True)
class GoFishPlayer(Player):
    books: Deck
    book_count: int = 0
    ranks: int = 0  # the bit 1 << rank for each rank in the hand


class GoFish(Game[Rank]):
    """A game of Go Fish for two. A move is a rank that the seat to move holds."""

    __slots__ = ("_backend",)

    _JOKERS = 0
    _players: tuple[GoFishPlayer, GoFishPlayer]

    # This is the hot path of every simulation. It calls the backend itself, so that a move
    # is one call into C, and reuses its events, which are immutable and few.
    def play(self, move: Rank | int | str) -> tuple[Event, ...]:
        """Ask for a rank, and return what the asker saw happen."""
        seat = self._turn
        asker = self._players[seat]
        other = self._players[1 - seat]
        if type(move) is not Rank or move not in self._legal_moves:
            move = self._checked(move)

        if other.ranks >> move & 1:
            result = self._backend.move_rank(other.hand._store, asker.hand._store, move)
            own = seen = _catch(seat, move, result % COMPLETES_FOUR)
            other.ranks -= 1 << move
            gained = move
        else:  # the pile has a card: once it is empty, every rank held is in both hands
            result = self._backend.draw_into(self._pile._store, asker.hand._store)
            own, seen, gained = _draw(seat, move, result % COMPLETES_FOUR)
            asker.ranks |= 1 << gained
        asker.history += own
        other.history += seen
        if result >= COMPLETES_FOUR:
            own += self._lay_down(seat, gained)

        if gained is move:
            mover = asker
        else:
            mover, self._turn = other, 1 - seat
        if not mover.ranks and self._pile:
            already_seen = len(asker.history)
            self._deal_to(self._turn, min(REFILL, len(self._pile)))
            own += tuple(asker.history[already_seen:])
        # If the hand is still empty, all 13 books are down: the other has no card to wait for.
        self._legal_moves = _ranks_in(mover.ranks)
        return own

    def _checked(self, move: Rank | int | str) -> Rank:
        rank = rank_of(move)
        self._check_not_over()
        if rank not in self._legal_moves:
            held = ", ".join(map(str, self._legal_moves))
            raise IllegalMoveError(f"cannot ask for {plural(rank)}: ask for a rank held ({held})")
        return rank

    def _deal(self) -> None:
        self._backend, new_deck = self._pile._backend, self._pile._new_deck
        self._players = (
            GoFishPlayer(new_deck(b""), [], new_deck(b"")),
            GoFishPlayer(new_deck(b""), [], new_deck(b"")),
        )
        self._deal_to(0, OPENING_HAND)
        self._deal_to(1, OPENING_HAND)
        self._turn = 0
        self._legal_moves = _ranks_in(self._players[0].ranks)

    def _deal_to(self, seat: int, count: int) -> None:
        """Fills an empty hand."""
        player = self._players[seat]
        self._pile.deal_into(player.hand, count)
        self._tell_dealt(seat)
        player.ranks = self._backend.rank_bits(player.hand._store)
        if player.ranks.bit_count() <= count - 3:  # or there is no room for a book
            for rank in _ranks_in(player.ranks):
                if player.hand.count_rank(rank) == 4:
                    self._lay_down(seat, rank)

    def _lay_down(self, seat: int, rank: Rank) -> tuple[Event, ...]:
        player = self._players[seat]
        self._backend.move_rank(player.hand._store, player.books._store, rank)
        player.book_count += 1
        player.ranks -= 1 << rank
        events = _book(seat, rank)
        self._tell_both(events)
        return events

    def _books(self) -> tuple[tuple[Rank, ...], tuple[Rank, ...]]:
        rank_bits, (first, second) = self._backend.rank_bits, self._players
        return _ranks_in(rank_bits(first.books._store)), _ranks_in(rank_bits(second.books._store))

    def _winner(self) -> int:
        return 0 if self._players[0].book_count > self._players[1].book_count else 1

    def _moves_so_far(self) -> list[int]:
        return [event.rank for event in self._players[0].history if isinstance(event, Asked)]


def plural(rank: Rank) -> str:
    return "sixes" if rank is Rank.SIX else f"{rank}s"


@cache
def _ranks_in(bits: int) -> tuple[Rank, ...]:
    return tuple(rank for rank in RANKS if bits >> rank & 1)


@cache
def _catch(seat: int, rank: Rank, suits: int) -> tuple[Event, ...]:
    cards = tuple(CARDS[card_code(rank, suit)] for suit in range(4) if suits >> suit & 1)
    return Asked(seat, rank), Gave(1 - seat, cards)


@cache
def _draw(seat: int, rank: Rank, code: int) -> tuple[tuple[Event, ...], tuple[Event, ...], Rank]:
    """What the asker sees, what the other seat sees, and the rank drawn."""
    ask, card = Asked(seat, rank), CARDS[code]
    lucky = card.rank is rank
    own, seen = Fished(seat, card, lucky), Fished(seat, card if lucky else None, lucky)
    return (ask, own), (ask, seen), card.rank


@cache
def _book(seat: int, rank: Rank) -> tuple[Event, ...]:
    return (Booked(seat, rank),)
