"""A seat's view of a game.

Pickles name ``View``, its fields and this module: never rename or move them. Older pickles look
for the events here too.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import InitVar, dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .._cards import Card, Rank, rank_of
from .._checks import brief
from .._errors import InvalidValueError
from . import _turns
from ._data import as_fields, check_keys, from_fields
from ._events import (  # noqa: F401
    Asked,
    Booked,
    Dealt,
    Event,
    Fished,
    Gave,
    Missed,
    Paired,
    Picked,
    Record,
    fields_of,
)
from ._rules import MAX_PLAYERS, MIN_PLAYERS, RANKS, Rules, fits_first_formats

Move = TypeVar("Move", bound=int)

_USUAL_RULES = Rules()
_MIRRORED = "pairs", "old_maid", "ranks"  # fields of both a view and its rules


@dataclass(slots=True, eq=False)
class Origin:
    """What all the views of one game share. It holds no hidden card, and is never stored.

    A view that was loaded, copied or made by hand has one to itself.
    """

    game: str  # "gofish" or "joker"
    is_checked: bool = True  # whether its views are known to follow the rules
    memory: Any = None  # what the bots have read of the history so far


@dataclass(frozen=True, repr=False)
class View(Record, Generic[Move]):
    """All that one seat may know, and nothing else.

    ``books`` and ``hand_sizes`` have an entry for each seat. ``other_hand_size`` is the next
    seat's, and in Joker that of the hand to pick from. ``pairs``, ``old_maid`` and ``ranks`` are
    those of ``rules``.
    """

    __slots__ = ("_origin",)  # apart from the fields, so that not even `vars` shows it

    seat: int
    hand: tuple[Card, ...]
    legal_moves: tuple[Move, ...]
    other_hand_size: int
    pile_size: int
    books: tuple[tuple[Rank, ...], ...]
    history: tuple[Event, ...]
    hand_sizes: tuple[int, ...] = ()
    pairs: bool = False
    old_maid: bool = False
    ranks: tuple[Rank, ...] = RANKS
    rules: Rules = _USUAL_RULES
    _replaces: InitVar[Any] = field(default=None, kw_only=True)  # see below the class

    if TYPE_CHECKING:

        @property
        def _origin(self) -> Origin: ...

    def __post_init__(self, _replaces: "View[Any] | None") -> None:
        values = vars(self)  # the way to set a frozen field
        if not self.hand_sizes:
            values["hand_sizes"] = self._implied_hand_sizes()

        # A mirrored field overrules `rules` only where the caller set it.
        before = _USUAL_RULES if _replaces is None else _replaces.rules
        given = {}
        for name in _MIRRORED:
            if getattr(self, name) != getattr(before, name):
                given[name] = getattr(self, name)
        if given:
            values["rules"] = replace(self.rules, **given)
        for name in _MIRRORED:
            values[name] = getattr(self.rules, name)

        game = self._game_by_its_cards() if _replaces is None else _replaces._origin.game
        object.__setattr__(self, "_origin", Origin(game, is_checked=False))

    def __getstate__(self) -> dict[str, object]:
        return vars(self)

    def __setstate__(self, state: dict[str, object]) -> None:
        self._check_fields_are_known(state)
        vars(self).update(state)
        self.__post_init__(None)

    @property
    def player(self) -> int:
        """The seat to move."""
        if is_of_joker(self):
            return _turns.picking_turn(self.hand_sizes, self.history)
        return _turns.fishing_turn(self.rules, self.hand_sizes, self.pile_size, self.history)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, or none until the game is over."""
        if is_of_joker(self):
            if _turns.picking_is_over(self.hand_sizes):
                return _turns.empty_hands(self.hand_sizes)
        elif _turns.fishing_is_over(self.rules, self.hand_sizes, self.pile_size):
            return _turns.most_books(self.books)
        return ()

    def targets(self, rank: Rank | int | str) -> tuple[int, ...]:
        """Go Fish: the seats that may be asked for a rank. Empty, unless it is a legal move."""
        rank = rank_of(rank)
        if rank not in self.legal_moves or is_of_joker(self):
            return ()
        return _turns.open_to_ask(self.seat, rank, self.hand_sizes, self.pile_size, self.history)

    def to_dict(self, *, derived: bool = False) -> dict[str, Any]:
        """The fields, ready for ``json.dumps``: what a server may send to this seat.

        ``derived`` adds ``player``, ``winners`` and ``targets``, so that the receiver need not
        know the rules.
        """
        data = as_fields(fields_of(self))
        if fits_first_formats(self.rules):
            del data["rules"]
        if derived:
            data |= self._derived_data()
        return data

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "View[Any]":
        """The view that ``to_dict`` wrote. Anything else is an ``InvalidValueError``."""
        try:
            return _view_from(data)
        except InvalidValueError as error:
            raise InvalidValueError(f"the data is not a view: {error}") from None

    def _derived_data(self) -> dict[str, Any]:
        ranks = () if is_of_joker(self) else self.legal_moves
        targets = {str(int(rank)): list(self.targets(rank)) for rank in ranks}  # JSON's keys
        return {"player": self.player, "winners": list(self.winners), "targets": targets}

    def _implied(self) -> dict[str, object]:
        implied = {name: getattr(_USUAL_RULES, name) for name in _MIRRORED}
        implied["hand_sizes"] = self._implied_hand_sizes()
        if fits_first_formats(self.rules):
            implied["rules"] = self.rules
        return implied

    def _implied_hand_sizes(self) -> tuple[int, int]:
        if self.seat == 0:
            return len(self.hand), self.other_hand_size
        return self.other_hand_size, len(self.hand)

    def _game_by_its_cards(self) -> str:
        """No stored view names its game. But Joker has no pile, and only it has an odd card."""
        has_odd_card = sum(self.hand_sizes) % 2 == 1
        return "joker" if has_odd_card and not self.pile_size else "gofish"


# `dataclasses.replace` passes on each argument that it is not given, so by this one a new view
# sees the old. Else a change of `pairs` could not be told from a change of `rules`.
View._replaces = property(lambda view: view)  # type: ignore[attr-defined]


def is_of_joker(view: View[Any]) -> bool:
    return view._origin.game == "joker"


# By game: the view to which a view's history leads under the rules. The games import this module,
# so each adds its own function.
VIEW_BY_THE_RULES: dict[str, Callable[[View[Any]], View[Any]]] = {}


def check_view(view: View[Any]) -> None:
    """So that a bot can trust a view that came from elsewhere."""
    if view._origin.is_checked:
        return
    _check_seats(view)
    true_view = VIEW_BY_THE_RULES[view._origin.game](view)
    if Counter(view.hand) != Counter(true_view.hand):
        raise InvalidValueError('"hand" does not follow from the history')
    for name, value in fields_of(true_view).items():
        if name != "hand" and getattr(view, name) != value:
            raise InvalidValueError(f'"{name}" does not follow from the history')
    view._origin.is_checked = True


def _check_seats(view: View[Any]) -> None:
    players = len(view.hand_sizes)
    if not MIN_PLAYERS <= players <= MAX_PLAYERS or len(view.books) != players:
        raise InvalidValueError('"hand_sizes" and "books" must each list the two to six seats')
    seats = [view.seat]
    for event in view.history:
        seats.append(event.seat)
        if isinstance(event, (Asked, Picked)):
            seats.append(event.target)
    for seat in seats:
        if not 0 <= seat < players:
            raise InvalidValueError(f"there is no seat {brief(seat)}")


def _view_from(data: Mapping[str, Any]) -> View[Any]:
    if not isinstance(data, Mapping):
        raise InvalidValueError(f"{brief(data)} is not a dictionary")
    kinds: dict[str, Any] = {each.name: each.type for each in fields(View)}
    kinds["legal_moves"] = tuple[int, ...]
    check_keys(data, [*kinds, "player", "winners", "targets"])
    if "rules" not in data:
        del kinds["rules"]

    values = from_fields(kinds, data)
    view: View[Any] = View(**values)
    for name, value in values.items():
        if getattr(view, name) != value:  # as when "pairs" and "rules" say different things
            raise InvalidValueError(f'"{name}" does not agree with the rest')
    if not is_of_joker(view):
        view = replace(view, **from_fields({"legal_moves": tuple[Rank, ...]}, data))

    check_view(view)
    for name, value in view._derived_data().items():
        if name in data and data[name] != value:
            raise InvalidValueError(f'"{name}" does not agree with the rest')
    return view
