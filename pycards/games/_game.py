"""What the games share: the pack, whose turn it is, views and pickling."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from .. import IllegalMoveError, InvalidValueError
from .._cards import Rank
from .._checks import in_range
from .._deck import Cards, Deck, Seed, check_format, int_seed, random_bits, subclass_attributes
from ._records import Dealt, Event, Move, View


@dataclass(slots=True)
class Player:
    hand: Deck
    history: list[Event]


class Game(ABC, Generic[Move]):
    __slots__ = ("_dealt_from", "_legal_moves", "_pile", "_players", "_seed", "_turn")

    _JOKERS: ClassVar[int]
    _legal_moves: tuple[Move, ...]
    _players: tuple[Player, Player]
    _turn: int

    def __init__(self, seed: Seed = None, *, deck: Cards | None = None) -> None:
        """Deal from a pack shuffled by ``seed``, or from a copy of ``deck`` as it lies."""
        if seed is not None and not isinstance(seed, random.Random):
            seed = int_seed(seed)
        if deck is None:
            self._pile = Deck(jokers=self._JOKERS)
            self._pile.shuffle(seed)
        else:
            self._pile = deck[:] if isinstance(deck, Deck) else Deck(deck)
            self._check_pack()
        self._dealt_from = self._pile[:]
        self._seed = seed if isinstance(seed, int) else random_bits(seed, 64)
        self._deal()

    @property
    def player(self) -> int:
        """The seat to move, 0 or 1."""
        return self._turn

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """What the seat to move may play. Empty only when the game is over."""
        return self._legal_moves

    @property
    def over(self) -> bool:
        return not self._legal_moves

    @property
    def winner(self) -> int | None:
        """The winning seat, or ``None`` until the game is over."""
        return None if self._legal_moves else self._winner()

    def view(self, seat: int) -> View[Move]:
        """All that this seat may know, and nothing else."""
        if type(seat) is not int or not 0 <= seat <= 1:
            seat = in_range("seat", seat, 0, 1)
        return View(
            seat,
            tuple(self._players[seat].hand),
            self._legal_moves if seat == self._turn else (),
            len(self._players[1 - seat].hand),
            len(self._pile),
            self._books(),
            tuple(self._players[seat].history),
        )

    @abstractmethod
    def play(self, move: Move) -> tuple[Event, ...]:
        """Check the move, play it, and return what the mover saw happen."""

    @abstractmethod
    def _deal(self) -> None: ...

    @abstractmethod
    def _winner(self) -> int: ...

    @abstractmethod
    def _moves_so_far(self) -> list[int]: ...

    def _books(self) -> tuple[tuple[Rank, ...], tuple[Rank, ...]]:
        return (), ()

    def _check_pack(self) -> None:
        size = 52 + self._JOKERS
        if sorted(card.code for card in self._pile) != list(range(size)):
            raise InvalidValueError(
                f"deck must hold each of the 52 cards once and {self._JOKERS or 'no'} Joker, "
                f"but has {len(self._pile)} cards, {len(set(self._pile))} of them different, "
                f"with {self._pile.count('Joker') or 'no'} Joker"
            )

    def _check_not_over(self) -> None:
        if not self._legal_moves:
            raise IllegalMoveError("the game is over, so no move is allowed")

    def _tell_both(self, events: tuple[Event, ...]) -> None:
        first, second = self._players
        first.history += events
        second.history += events

    def _tell_dealt(self, seat: int) -> None:
        cards = tuple(self._players[seat].hand)
        self._players[seat].history.append(Dealt(seat, len(cards), cards))
        self._players[1 - seat].history.append(Dealt(seat, len(cards), None))

    # A game is stored as its deal and its moves, which no change to the classes can outdate.
    def __reduce__(self) -> tuple[Any, ...]:
        pack = self._dealt_from
        stored = (1, type(self), pack, self._seed, bytes(self._moves_so_far()))
        return _load_game, stored, self.__getstate__()

    __getstate__ = subclass_attributes


# Pickles name this function and its module: never rename or move it.
def _load_game(
    version: int, cls: type[Game[Any]], pack: Deck, seed: int, moves: bytes
) -> Game[Any]:
    check_format(version)
    # A subclass's own __init__ and play have run already, and must not run again.
    rules: Any = next(each for each in cls.__mro__ if Game in each.__bases__)
    game = object.__new__(cls)
    rules.__init__(game, seed, deck=pack)
    for move in moves:
        rules.play(game, move)
    return game
