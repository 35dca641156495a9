"""A seat's view of a game.

Pickles name ``View``, its fields and this module: never rename or move them. Older pickles look
for the events here too.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, get_type_hints

from .._cards import Card, Rank, rank_of
from .._checks import brief
from .._errors import InvalidValueError
from . import _turns
from ._data import as_data, check_keys, from_fields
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
from ._rules import MAX_PLAYERS, MIN_PLAYERS, RANKS, Rules, book_size, fits_first_formats

Move = TypeVar("Move", bound=int)

_USUAL_RULES = Rules()
_MIRRORED = "pairs", "old_maid", "ranks"  # fields of both a view and its rules


@dataclass(frozen=True, repr=False)
class View(Record, Generic[Move]):
    """All that one seat may know, and nothing else.

    ``books`` and ``hand_sizes`` have an entry for each seat. ``other_hand_size`` is the next
    seat's, and in Joker that of the hand to pick from. ``pairs``, ``old_maid`` and ``ranks`` are
    those of ``rules``.
    """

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

    def __post_init__(self) -> None:
        values = vars(self)
        values["hand_sizes"] = self.hand_sizes or self._implied()["hand_sizes"]
        if given := {n: v for n in _MIRRORED if (v := getattr(self, n)) != getattr(Rules, n)}:
            values["rules"] = replace(self.rules, **given)
        values.update({name: getattr(self.rules, name) for name in _MIRRORED})

    def __setstate__(self, state: dict[str, object]) -> None:
        self._check_fields_are_known(state)
        vars(self).update(state)
        self.__post_init__()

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
            return _turns.empty_hands(self.hand_sizes) if sum(self.hand_sizes) == 1 else ()
        is_over = _turns.fishing_is_over(self.rules, self.hand_sizes, self.pile_size)
        return _turns.most_books(self.books) if is_over else ()

    def targets(self, rank: Rank | int | str) -> tuple[int, ...]:
        """Go Fish: the seats that may be asked for a rank. Empty, unless it is a legal move."""
        rank = rank_of(rank)
        if rank not in self.legal_moves or not isinstance(self.legal_moves[0], Rank):
            return ()
        return _turns.open_to_ask(self.seat, rank, self.hand_sizes, self.pile_size, self.history)

    def to_dict(self) -> dict[str, Any]:
        """The fields, ready for ``json.dumps``: what a server may send to this seat."""
        data = {name: as_data(value) for name, value in fields_of(self).items()}
        if fits_first_formats(self.rules):
            del data["rules"]
        return data

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> View[Any]:
        """The view that ``to_dict`` wrote. Anything else is an ``InvalidValueError``."""
        try:
            if not isinstance(data, Mapping):
                raise InvalidValueError(f"{brief(data)} is not a dictionary")
            kinds = get_type_hints(View) | {"legal_moves": tuple[int, ...]}
            check_keys(data, list(kinds))
            view: View[Any] = View(**from_fields(kinds, {"rules": {}, **data}))
            if not is_of_joker(view):
                ranks = from_fields(
                    {"legal_moves": tuple[Rank, ...]}, {"legal_moves": data["legal_moves"]}
                )
                view = replace(view, **ranks)
            _check_it_adds_up(view)
        except InvalidValueError as error:
            raise InvalidValueError(f"the data is not a view: {error}") from None
        return view

    def _implied(self) -> dict[str, object]:
        sizes = len(self.hand), self.other_hand_size
        implied = {name: getattr(Rules, name) for name in _MIRRORED}
        implied["hand_sizes"] = sizes[::-1] if self.seat else sizes
        return implied | ({"rules": self.rules} if fits_first_formats(self.rules) else {})


def is_of_joker(view: View[Any]) -> bool:
    """Cards leave both games in twos or fours, and only Joker has an odd one."""
    return (sum(view.hand_sizes) + view.pile_size) % 2 == 1


def _check_it_adds_up(view: View[Any]) -> None:
    """So that a bot can trust a view that came from elsewhere."""
    players = len(view.hand_sizes)
    if not MIN_PLAYERS <= players <= MAX_PLAYERS or len(view.books) != players:
        raise InvalidValueError('"hand_sizes" and "books" must each list the two to six seats')
    seats = [view.seat, *(s for e in view.history for s in (e.seat, getattr(e, "target", 0)))]
    if max(seats) >= players:
        raise InvalidValueError(f"there is no seat {brief(max(seats))}")

    sizes, drawn, asker = [0] * players, 0, 0
    for event in view.history:
        match event:
            case Asked(seat):
                asker = seat
            case Dealt(seat) | Fished(seat):
                sizes[seat] += (count := getattr(event, "count", 1))
                drawn += count
            case Gave(seat, cards):
                sizes[seat] -= len(cards)
                sizes[asker] += len(cards)
            case Picked(seat, _, _, target):
                sizes[target] -= 1
                sizes[seat] += 1
            case Booked(seat):
                sizes[seat] -= book_size(view.rules)
            case Paired(seat):
                sizes[seat] -= 2
    pack = 4 * len(view.ranks) + is_of_joker(view) * (-1 if view.old_maid else 1)
    if tuple(sizes) != view.hand_sizes or drawn + view.pile_size != pack:
        raise InvalidValueError("its history does not lead to its sizes of hands and pile")
    if not len(set(view.hand)) == len(view.hand) == sizes[view.seat]:
        raise InvalidValueError('"hand" does not agree with "hand_sizes"')
    moves = range(view.other_hand_size)[:pack] if is_of_joker(view) else {c.rank for c in view.hand}
    is_to_move = view.player == view.seat and not view.winners
    if list(view.legal_moves) != sorted(moves) * is_to_move:
        raise InvalidValueError('"legal_moves" does not follow from the rest')
