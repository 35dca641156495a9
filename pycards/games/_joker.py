"""The rules of Joker, which is Old Maid for two."""

from random import Random

from .. import IllegalMoveError
from .._checks import brief, integer
from ._game import Game, Player
from ._records import Event, Paired, Picked


class Joker(Game[int]):
    """A game of Joker. A move is a position, from 0, in the other seat's hand."""

    __slots__ = ("_rng",)

    _JOKERS = 1

    def play(self, move: int) -> tuple[Event, ...]:
        """Pick a card from the other hand, and return what the picker saw happen."""
        position = integer("a position", move)
        self._check_not_over()
        if position not in self._legal_moves:
            raise IllegalMoveError(
                f"cannot pick position {brief(position)}: use 0 to {self._legal_moves[-1]}"
            )
        seat = self._turn
        hand = self._players[seat].hand
        card = self._players[1 - seat].hand.draw_at(position)
        hand.add(card, bottom=True)
        events: tuple[Event, ...] = (Picked(seat, position, card), *self._discard_pairs(seat))
        self._tell_both(events)
        hand.shuffle(self._rng)  # or the other seat would know where its card went
        self._start_turn(1 - seat)
        return events

    def _deal(self) -> None:
        # Pickles replay their moves, so the way that the seed gives these shuffles is permanent.
        self._rng = Random(self._seed)
        first, second = self._pile.deal(26), self._pile.deal(27)
        self._players = Player(first, []), Player(second, [])
        self._tell_dealt(0)
        self._tell_dealt(1)
        self._tell_both((*self._discard_pairs(1), *self._discard_pairs(0)))
        self._start_turn(0 if len(first) > len(second) else 1)

    def _discard_pairs(self, seat: int) -> list[Paired]:
        return [Paired(seat, pair) for pair in self._players[seat].hand.discard_pairs()]

    def _start_turn(self, seat: int) -> None:
        own, other = len(self._players[seat].hand), len(self._players[1 - seat].hand)
        self._turn = seat
        self._legal_moves = tuple(range(other)) if own + other > 1 else ()

    def _winner(self) -> int:
        return 1 if self._players[0].hand else 0

    def _moves_so_far(self) -> list[int]:
        return [event.position for event in self._players[0].history if isinstance(event, Picked)]
