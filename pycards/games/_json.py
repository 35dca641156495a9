"""Loads a game or a view from JSON, and checks all of it. docs/games.md gives the format."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from .._cards import CARDS, Card, Rank
from .._checks import brief, wrong_type
from .._deck import Deck
from .._errors import InvalidValueError
from .._stored import old
from .._stored.json_text import check_version, damaged, read_json
from ._data import SeedText, check_keys, from_fields
from ._events import Event, cards_drawn
from ._game import JSON_FORMAT, state_of
from ._gofish import GoFish, go_fish_view_by_the_rules
from ._joker import Joker
from ._joker_check import joker_view_by_the_rules
from ._replay import play_log
from ._rules import VARIANTS, Rules
from ._view import View, derived_data
from ._view_check import check_view

_KINDS = {
    "log": tuple[Event, ...],
    "game": str,
    "turn": int,
    "pile": tuple[Card, ...],
    "hands": tuple[tuple[Card, ...], ...],
    "books": tuple[tuple[Rank, ...], ...],
}


def from_json(text: str | bytes) -> GoFish | Joker:
    """The game that ``to_json`` wrote, in this release or any earlier one.

    It takes at most 1 MiB, and runs no code. Every event is checked by the rules, so whatever loads
    can be played to its end. Anything else raises an ``InvalidValueError`` that names the cause.

    >>> from pycards.games import GoFish, from_json
    >>> game = GoFish(seed=1)
    >>> from_json(game.to_json()).view(0) == game.view(0)
    True
    """
    if not isinstance(text, (str, bytes)):
        raise wrong_type("text", "a str or bytes", text)
    return game_from(read_json(text), Deck)


def game_from(data: Any, deck_class: type[Deck]) -> GoFish | Joker:
    """The rules are the check: the log must be legal, and must lead to just this state."""
    check_version(data, "format", JSON_FORMAT)
    try:
        stored = from_fields(_KINDS, data)
        if stored["game"] not in VARIANTS:
            raise InvalidValueError(f"there is no game called {brief(stored['game'])}")
        cards = [*cards_drawn(stored["log"]), *stored["pile"]]
        data = old.current_game(data, ranks={card.rank for card in cards})
        game = _dealt(data, deck_class(cards[: len(CARDS) + 1]))  # one too many will be refused
        play_log(game, stored["log"])
        if isinstance(game, GoFish):
            _take_order_within_ranks(game, stored["hands"])
        _check_it_agrees(data, game._as_data())
    except InvalidValueError as error:
        raise damaged(error) from None
    return game


def _dealt(data: dict[str, Any], pack: Deck) -> GoFish | Joker:
    """The game as it was before its first move."""
    rules = from_fields({"rules": Rules}, data)["rules"]
    players = len(data["hands"])
    if data["game"] == "gofish":
        return GoFish(0, deck=pack, players=players, rules=rules)
    seed = from_fields({"seed": SeedText}, data)["seed"]
    game = Joker(seed, deck=pack, players=players, rules=rules)
    game._begin_at(game._deal(pack, players))  # with each hand in the order that the log gives
    return game


def _take_order_within_ranks(game: GoFish, hands: Sequence[Sequence[Card]]) -> None:
    """That order is the one thing that the log of a game made by ``from_view`` does not fix."""
    state = state_of(game)
    for hand, stored in zip(state.hands, hands, strict=True):
        if sorted(hand) == sorted(stored):
            hand.sort(key=stored.index)
            hand.sort()
    game._begin_at(state)


def _check_it_agrees(data: dict[str, Any], true_data: dict[str, Any]) -> None:
    check_keys(data, list(true_data))
    for name, value in true_data.items():
        if data[name] != value:
            raise InvalidValueError(f'"{name}" does not agree with the log')


def view_from(data: Mapping[str, Any]) -> View[Any]:
    try:
        return _checked_view(data)
    except InvalidValueError as error:
        raise InvalidValueError(f"the data is not a view: {error}") from None


def _checked_view(data: Mapping[str, Any]) -> View[Any]:
    if not isinstance(data, Mapping):
        raise InvalidValueError(f"{brief(data)} is not a dictionary")
    data = old.current_view(data, dict)
    is_joker = data.get("game") == "joker"
    kinds: dict[str, Any] = {field.name: field.type for field in fields(View)}
    kinds["legal_moves"] = tuple[int, ...] if is_joker else tuple[Rank, ...]
    check_keys(data, [*kinds, "player", "winners", "targets"])

    view: View[Any] = View(**from_fields(kinds, data))
    check_view(view, joker_view_by_the_rules if is_joker else go_fish_view_by_the_rules)
    for name, value in derived_data(view).items():
        if name in data and data[name] != value:
            raise InvalidValueError(f'"{name}" does not agree with the rest')
    return view
