"""Plays a game again from its log."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from .._deck import Deck
from .._errors import InvalidValueError
from ._events import Event, cards_drawn
from ._game import AnyGame, Game, State, restore, state_of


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
