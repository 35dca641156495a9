"""What the games share: their state, views, copies and pickles."""

from __future__ import annotations

import copy
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from .._cards import Rank
from .._checks import in_range
from .._deck import (
    Cards,
    Deck,
    Seed,
    check_format,
    int_seed,
    is_generator,
    random_bits,
    subclass_attributes,
)
from .._errors import IllegalMoveError, InvalidValueError
from .._stored import old
from ._data import as_data
from ._events import Event, seen_by
from ._packs import check_enough, checked_ranks, pack_for
from ._rules import MAX_PLAYERS, MIN_PLAYERS, Rules, changed, rules_in_force, variant_rules
from ._view import GameName, Move, View
from ._view_cache import ViewCache

# A new format needs a migration in _stored/old.py.
JSON_FORMAT = 2
_PICKLE_FORMAT = 3

# Bots ask for a view at every move, and a frozen class's __init__ is slow. These go round it.
_new_object = object.__new__
_set_attribute = object.__setattr__

AnyGame = TypeVar("AnyGame", bound="Game[Any]")
Value = TypeVar("Value")


class _OverridableProperty(Generic[Value]):
    """Gives way to a subclass's attribute of the same name, which a stored game may have."""

    def __init__(self, get: Callable[[Any], Value]) -> None:
        self._get = get
        self.__doc__ = get.__doc__

    def __get__(self, game: object, cls: object = None) -> Value:
        if game is None:
            return self  # type: ignore[return-value]
        return self._get(game)


@dataclass(slots=True)
class State(Generic[Move]):
    """All of a game that moves change."""

    pile: Deck
    hands: list[Deck]
    books: list[tuple[Rank, ...]]
    turn: int
    log: list[Event]  # with no card hidden
    legal_moves: tuple[Move, ...] = ()
    rng: Random | None = None  # Joker's, made when it is needed
    targets: dict[Rank, tuple[int, ...]] = field(default_factory=dict)  # Go Fish's, for this move

    def copy(self) -> State[Move]:
        return State(
            self.pile.copy(),
            [hand.copy() for hand in self.hands],
            self.books.copy(),
            self.turn,
            self.log.copy(),
            self.legal_moves,
        )


class Game(ABC, Generic[Move]):
    """What ``GoFish`` and ``Joker`` have in common. Write a new game on ``Deck``, not on this.

    A game does no input or output. Until it is ``over``, its ``player`` plays one of its
    ``legal_moves``. It can be copied and pickled, and is for one thread at a time.
    """

    __slots__ = (
        "_first_state",  # from which `_moves_since` lead to the present one
        "_game_state",  # not `_state`, which a user's subclass may well have taken
        "_histories",  # each seat's, as last viewed
        "_moves_since",
        "_rules",
        "_seed",
        "_view_cache",
    )

    _NAME: ClassVar[GameName]

    @_OverridableProperty
    def rules(self) -> Rules:
        """The house rules in force."""
        return self._rules

    @_OverridableProperty
    def history(self) -> tuple[Event, ...]:
        """Every event since the deal, with no card hidden. Show a player ``view`` instead."""
        return tuple(self._game_state.log)

    @property
    def player(self) -> int:
        """The seat to move, counted from 0."""
        return self._game_state.turn

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """What the seat to move may play. It is empty only when the game is over.

        In Go Fish these are the ranks that it holds, in ascending order. In Joker they are the
        positions in the hand that it picks from, counted from 0.
        """
        return self._game_state.legal_moves

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return not self._game_state.legal_moves

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, of which a tie has several. It is empty until the game is over."""
        return self._winners(self._game_state) if self.over else ()

    @property
    def winner(self) -> int | None:
        """The winning seat, or ``None`` if there are several or the game is not over."""
        winners = self.winners
        return winners[0] if len(winners) == 1 else None

    @abstractmethod
    def play(self, move: Move) -> tuple[Event, ...]:
        """Play a move for the seat to move, and return the events that it saw.

        An illegal move raises ``IllegalMoveError`` and changes nothing. Ctrl-C leaves the game as
        it was before the move, or after it.
        """

    def view(self, seat: int) -> View[Move]:
        """All that this seat may know, and nothing else. Give this to a player or a bot.

        >>> from pycards.games import GoFish
        >>> view = GoFish(seed=1).view(1)
        >>> print(*view.hand)
        2♦ 5♣ 6♠ 7♦ 8♣ 9♣ 9♦
        >>> view.history[0]
        Dealt(seat=0, count=7, cards=None)
        """
        state = self._game_state
        hands = state.hands
        if type(seat) is not int or not 0 <= seat < len(hands):
            seat = in_range("seat", seat, 0, len(hands) - 1)

        history = self._histories[seat]
        history += seen_by(seat, state.log[len(history) :])
        self._histories[seat] = history

        hand_sizes: tuple[int, ...]
        if len(hands) == 2:  # the usual case, sooner
            hand_sizes = len(hands[0]), len(hands[1])
            other = 1 - seat
        else:
            hand_sizes = tuple(map(len, hands))
            other = self._neighbour(state, seat)
        fields = {
            "seat": seat,
            "hand": tuple(hands[seat]),
            "legal_moves": state.legal_moves if seat == state.turn else (),
            "other_hand_size": hand_sizes[other],
            "pile_size": len(state.pile),
            "books": tuple(state.books),
            "history": history,
            "hand_sizes": hand_sizes,
            "rules": self._rules,
            "game": self._NAME,
        }
        view: View[Move] = _new_object(View)
        _set_attribute(view, "__dict__", fields)
        _set_attribute(view, "_cache", self._view_cache)
        return view

    def copy(self: AnyGame) -> AnyGame:
        """An independent game in the same state, on which to try moves."""
        if type(self).__module__.startswith("pycards."):  # sooner, as a search copies often
            return restore(type(self), self._rules, self._seed, self._game_state.copy())
        return copy.copy(self)  # with the attributes of a user's subclass

    def to_json(self) -> str:
        """The whole game as JSON text, hidden cards too. ``pycards.games.from_json`` loads it.

        For what one seat may be sent, use ``view(seat).to_dict()``.
        """
        return json.dumps(self._as_data())

    def __repr__(self) -> str:
        """Only what every seat can see."""
        state = self._game_state
        if self.over:
            seats = "seat" if len(self.winners) == 1 else "seats"
            facts = [f"won by {seats} {_listed(self.winners)}"]
        else:
            facts = [f"seat {self.player} to move"]
        facts.append(f"hand sizes {_listed(map(len, state.hands))}")
        if any(state.books):
            facts.append(f"books {_listed(map(len, state.books))}")
        if state.pile:
            facts.append(f"pile of {len(state.pile)}")
        if changed(self._rules):
            facts.append(repr(self._rules))
        return f"<{type(self).__name__} for {len(state.hands)}: {'; '.join(facts)}>"

    def __reduce__(self) -> tuple[Any, ...]:
        state = self._game_state.copy()
        parts = state.pile, state.hands, state.books, state.turn, state.log
        stored = _PICKLE_FORMAT, type(self), self._rules, self._seed, parts
        return _load_game, stored, self.__getstate__()

    __getstate__ = subclass_attributes

    # Each game's rules

    @abstractmethod
    def _deal(self, pack: Deck, players: int) -> State[Move]: ...

    @abstractmethod
    def _make(self, state: State[Move], move: Any) -> tuple[Event, ...]:
        """Makes a checked move, and returns what the mover saw."""

    @abstractmethod
    def _move_in(self, event: Event) -> Any:
        """What was played, if this event is the first of a move, and else ``None``."""

    @abstractmethod
    def _moves_at(self, state: State[Move]) -> tuple[Move, ...]: ...

    @abstractmethod
    def _neighbour(self, state: State[Move], seat: int) -> int:
        """The seat whose hand a view calls the other."""

    @abstractmethod
    def _winners(self, state: State[Move]) -> tuple[int, ...]: ...

    # What the rules share

    def _start(
        self, seed: Seed, deck: Cards | None, players: int, variant: bool, given: Rules | None
    ) -> None:
        """Deals from the rules' pack, shuffled, or from a copy of ``deck``.

        ``variant`` is the argument ``pairs`` or ``old_maid``, and ``given`` is ``rules``.
        """
        players = in_range("players", players, MIN_PLAYERS, MAX_PLAYERS)
        if seed is not None and not is_generator(seed):
            seed = int_seed(seed)
        rules = rules_in_force(self._NAME, given, variant)
        if deck is None:
            pack = Deck(pack_for(self._NAME, rules))
        else:
            pack = deck[:] if isinstance(deck, Deck) else Deck(deck)
            ranks = checked_ranks(pack, self._NAME, rules)
            if ranks != rules.ranks:
                if given is not None:
                    raise InvalidValueError(
                        f"deck has {len(ranks)} ranks, which disagrees with the rules' "
                        f"{len(rules.ranks)}: give Rules the same ranks"
                    )
                rules = variant_rules(self._NAME, bool(variant), ranks)
        check_enough(self._NAME, rules, players)
        if deck is None:
            pack.shuffle(seed)
        self._rules = rules
        state = self._deal(pack, players)
        # Only Joker uses this. Go Fish draws it too, or the next game from one seeded generator
        # would not be the one that earlier releases dealt.
        self._seed = seed if isinstance(seed, int) else random_bits(seed, 64)
        self._begin_at(state)

    def _begin_at(self, state: State[Move]) -> None:
        state.legal_moves = self._moves_at(state)
        self._game_state = state
        self._first_state = state.copy()
        self._moves_since: list[object] = []
        self._histories: list[tuple[Event, ...]] = [()] * len(state.hands)
        self._view_cache = ViewCache()

    def _make_or_roll_back(self, move: object) -> tuple[Event, ...]:
        """Ctrl-C can strike halfway through a move. The finished moves are then made again."""
        try:
            events = self._make(self._game_state, move)
            self._moves_since.append(move)
        except BaseException:
            state = self._first_state.copy()
            for finished in self._moves_since:
                self._make(state, finished)
            self._game_state = state
            raise
        return events

    def _as_data(self) -> dict[str, Any]:
        state = self._game_state
        return {
            "format": JSON_FORMAT,
            "game": self._NAME,
            "rules": as_data(self._rules),
            "turn": state.turn,
            "pile": as_data(state.pile),
            "hands": as_data(state.hands),
            "books": as_data(state.books),
            "log": as_data(state.log),
        }


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def check_not_over(legal_moves: tuple[int, ...]) -> None:
    if not legal_moves:
        raise IllegalMoveError("the game is over, so no move is allowed")


def game_name(game: Game[Any]) -> GameName:
    return game._NAME


def state_of(game: Game[Any]) -> State[Any]:
    return game._game_state


def restore(cls: type[AnyGame], rules: Rules, seed: int, state: State[Any]) -> AnyGame:
    """A game in this state. A subclass's own ``__init__`` has run already, or is not wanted."""
    game = object.__new__(cls)
    game._rules = rules
    game._seed = seed
    game._begin_at(state)
    return game


def _load_game(version: int, cls: type[Game[Any]], *stored: Any) -> Game[Any]:
    check_format(version, _PICKLE_FORMAT)
    rules, seed, parts = old.current_pickled_game(version, cls._NAME, stored)
    return restore(cls, rules, seed, State(*parts))
