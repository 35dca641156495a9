"""Loads a game from JSON, and checks all of it. docs/games.md gives the format."""

from collections.abc import Sequence
from typing import Any

from .._cards import CARDS, Card, Rank
from .._checks import brief, wrong_type
from .._deck import Deck
from .._errors import InvalidValueError
from .._stored.json_text import check_version, damaged, read_json
from ._data import SeedText, check_keys, from_fields
from ._events import Event, cards_drawn
from ._game import JSON_FORMAT, play_log, state_of
from ._gofish import GoFish
from ._joker import Joker
from ._rules import VARIANTS, Rules

_KINDS = {
    "log": tuple[Event, ...],
    "game": str,
    "turn": int,
    "pile": tuple[Card, ...],
    "hands": tuple[tuple[Card, ...], ...],
    "books": tuple[tuple[Rank, ...], ...],
}


def from_json(text: str | bytes) -> GoFish | Joker:
    """The game that ``to_json`` wrote. Anything else is an ``InvalidValueError``."""
    if not isinstance(text, (str, bytes)):
        raise wrong_type("text", "a str or bytes", text)
    return game_from(read_json(text), Deck)


def game_from(data: Any, deck_class: type[Deck]) -> GoFish | Joker:
    """The rules are the check: the log must be legal, and must lead to just this state."""
    check_version(data, "format", JSON_FORMAT)
    try:
        stored = from_fields(_KINDS, data)
        game = _dealt(data, stored, deck_class)
        play_log(game, stored["log"])
        if isinstance(game, GoFish):
            _take_order_within_ranks(game, stored["hands"])
        _check_it_agrees(data, game._as_data())
    except InvalidValueError as error:
        raise damaged(error) from None
    return game


def _dealt(data: Any, stored: dict[str, Any], deck_class: type[Deck]) -> GoFish | Joker:
    """The game as it was before its first move."""
    name = stored["game"]
    if name not in VARIANTS:
        raise InvalidValueError(f"there is no game called {brief(name)}")
    if data["format"] == 1:
        options = from_fields({VARIANTS[name]: bool}, data)
    else:
        options = from_fields({"rules": Rules}, data)

    cards = [*cards_drawn(stored["log"]), *stored["pile"]]
    pack = deck_class(cards[: len(CARDS) + 1])  # one too many is enough to be refused
    players = len(stored["hands"])
    if name == "gofish":
        return GoFish(0, deck=pack, players=players, **options)
    seed = from_fields({"seed": SeedText}, data)["seed"]
    return Joker(seed, deck=pack, players=players, **options)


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
