"""Checks a view that came from elsewhere, so that a bot can trust it."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from .._cards import CARDS
from .._checks import brief
from .._errors import InvalidValueError
from ._events import Asked, Dealt, Gave, Picked
from ._record import fields_of
from ._rules import MAX_PLAYERS, MIN_PLAYERS
from ._view import View

_MOST_GO_FISH_EVENTS = 500  # csrc/engine/log.h counts them


def check_view(view: View[Any], by_the_rules: Callable[[View[Any]], View[Any]]) -> None:
    """``by_the_rules`` gives the view to which a view's history leads in its game."""
    if view._cache.is_checked:
        return
    _check_sizes(view)
    _check_seats(view)
    true_view = by_the_rules(view)
    if Counter(view.hand) != Counter(true_view.hand):
        raise InvalidValueError('"hand" does not follow from the history')
    for name, value in fields_of(true_view).items():
        if name != "hand" and getattr(view, name) != value:
            raise InvalidValueError(f'"{name}" does not follow from the history')
    view._cache.is_checked = True


def _check_sizes(view: View[Any]) -> None:
    """First, since guessing the hidden cards is quick only for what a game could hold."""
    if view.game == "gofish" and len(view.history) > _MOST_GO_FISH_EVENTS:
        raise InvalidValueError('"history" is longer than any game')
    for number, event in enumerate(view.history, 1):
        if isinstance(event, (Dealt, Gave)) and len(event.cards or ()) > len(CARDS):
            raise InvalidValueError(f"event {number} has more cards than a pack")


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
