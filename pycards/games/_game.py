"""What the games share: their state, views, copies and pickles."""

from __future__ import annotations

import copy
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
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
from ._data import as_data
from ._events import Event, cards_drawn, seen_by
from ._packs import check_enough, checked_ranks, pack_for
from ._records import Move, Origin, View
from ._rules import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    VARIANTS,
    Rules,
    fits_first_formats,
    rules_in_force,
    variant_rules,
)

# Every release must read each earlier format. tests/data holds a file of each. A game is
# written in the format before these wherever that can hold it, for the programs that read it.
JSON_FORMAT = 2
_PICKLE_FORMAT = 3

# Bots ask for a view at every move, and a frozen class's __init__ is slow. These go round it.
_new_object = object.__new__
_set_attribute = object.__setattr__

AnyGame = TypeVar("AnyGame", bound="Game[Any]")
Value = TypeVar("Value")


class _OverridableProperty(Generic[Value]):
    """Unlike ``property``, this leaves a subclass free to keep an attribute of the same name."""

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
    """What ``GoFish`` and ``Joker`` have in common. Write a new game on ``Deck``, not on this."""

    __slots__ = (
        "_first_state",  # from which `_moves_since` lead to the present one
        "_game_state",  # not `_state`, which a user's subclass may well have taken
        "_histories",  # each seat's, as last viewed
        "_moves_since",
        "_rules",
        "_seed",
        "_view_origin",
    )

    _NAME: ClassVar[str]

    @_OverridableProperty
    def rules(self) -> Rules:
        """The house rules in force."""
        return self._rules

    @_OverridableProperty
    def history(self) -> tuple[Event, ...]:
        """Every event, with nothing hidden."""
        return tuple(self._game_state.log)

    @property
    def player(self) -> int:
        """The seat to move, from 0."""
        return self._game_state.turn

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """What the seat to move may play. Empty only when the game is over."""
        return self._game_state.legal_moves

    @property
    def over(self) -> bool:
        return not self._game_state.legal_moves

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, or none until the game is over."""
        return self._winners(self._game_state) if self.over else ()

    @property
    def winner(self) -> int | None:
        """The winning seat if there is just one, and else ``None``."""
        winners = self.winners
        return winners[0] if len(winners) == 1 else None

    @abstractmethod
    def play(self, move: Move) -> tuple[Event, ...]:
        """Check the move, play it, and return what the mover saw happen."""

    def view(self, seat: int) -> View[Move]:
        """All that this seat may know, and nothing else."""
        state = self._game_state
        hands = state.hands
        rules = self._rules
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
            "pairs": rules.pairs,
            "old_maid": rules.old_maid,
            "ranks": rules.ranks,
            "rules": rules,
        }
        view: View[Move] = _new_object(View)
        _set_attribute(view, "__dict__", fields)
        _set_attribute(view, "_origin", self._view_origin)
        return view

    def copy(self: AnyGame) -> AnyGame:
        """An independent game in the same state."""
        return copy.copy(self)

    def to_json(self) -> str:
        """The whole game, hidden cards too. ``pycards.games.from_json`` loads it."""
        return json.dumps(self._as_data())

    def __reduce__(self) -> tuple[Any, ...]:
        state = self._game_state.copy()
        parts = state.pile, state.hands, state.books, state.turn, state.log
        stored: tuple[object, ...]
        if fits_first_formats(self._rules):
            variant = getattr(self._rules, VARIANTS[self._NAME])
            stored = 2, type(self), variant, self._rules.ranks, self._seed, parts
        else:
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
        # Drawn even where it goes unused, as programs go on to use their seeded generator.
        self._seed = seed if isinstance(seed, int) else random_bits(seed, 64)
        self._begin_at(state)

    def _begin_at(self, state: State[Move]) -> None:
        state.legal_moves = self._moves_at(state)
        self._game_state = state
        self._first_state = state.copy()
        self._moves_since: list[object] = []
        self._histories: list[tuple[Event, ...]] = [()] * len(state.hands)
        self._view_origin = Origin(self._NAME)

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
        if fits_first_formats(self._rules):
            variant = VARIANTS[self._NAME]
            header = {"format": 1, "game": self._NAME, variant: getattr(self._rules, variant)}
        else:
            header = {"format": JSON_FORMAT, "game": self._NAME, "rules": as_data(self._rules)}
        return header | {
            "turn": state.turn,
            "pile": as_data(state.pile),
            "hands": as_data(state.hands),
            "books": as_data(state.books),
            "log": as_data(state.log),
        }


def check_not_over(legal_moves: tuple[int, ...]) -> None:
    if not legal_moves:
        raise IllegalMoveError("the game is over, so no move is allowed")


def game_name(position: Game[Any] | View[Any]) -> str:
    """Either "gofish" or "joker"."""
    return position._NAME if isinstance(position, Game) else position._origin.game


def state_of(game: Game[Any]) -> State[Any]:
    return game._game_state


def restore(cls: type[AnyGame], rules: Rules, seed: int, state: State[Any]) -> AnyGame:
    """A game in this state. A subclass's own ``__init__`` has run already, or is not wanted."""
    game = object.__new__(cls)
    game._rules = rules
    game._seed = seed
    game._begin_at(state)
    return game


def dealing_order(state: State[Any]) -> Deck:
    """The pack that deals this game again."""
    return type(state.pile)([*cards_drawn(state.log), *state.pile])


def positions(game: AnyGame) -> Iterator[AnyGame]:
    """A new game for each point in this one: before each move, and after the last."""
    state = state_of(game)
    deal = game._deal(dealing_order(state), len(state.hands))
    again = restore(type(game), game._rules, game._seed, deal)
    yield again.copy()
    for event in state.log:
        move = game._move_in(event)
        if move is not None:
            again.play(move)
            yield again.copy()


def play_log(game: Game[Any], log: Sequence[Event]) -> None:
    """Plays a log's moves on a game just dealt, and checks that they give the same log."""
    for number, event in enumerate(log, 1):
        move = game._move_in(event)
        if move is None:
            continue
        try:
            game.play(move)
        except InvalidValueError as error:
            raise InvalidValueError(f"event {number} cannot happen: {error}") from None
    for number, (given, played) in enumerate(zip_longest(log, state_of(game).log), 1):
        if given != played:
            raise InvalidValueError(f"event {number} does not follow from those before it")


# Pickles name this function and its module: never rename or move it.
def _load_game(version: int, cls: type[Game[Any]], *stored: Any) -> Game[Any]:
    check_format(version, _PICKLE_FORMAT)
    if version == 3:
        rules, seed, parts = stored
        return restore(cls, rules, seed, State(*parts))
    if version == 2:
        variant, ranks, seed, parts = stored
        return restore(cls, variant_rules(cls._NAME, variant, ranks), seed, State(*parts))

    pack, seed, moves = stored  # format 1 kept the deal and the moves
    # GoFish or Joker, as a subclass's own methods have already run for these moves.
    base: Any = next(each for each in cls.__mro__ if Game in each.__bases__)
    game = object.__new__(cls)
    base.__init__(game, seed, deck=pack)
    for move in moves:
        base.play(game, move)
    return game
