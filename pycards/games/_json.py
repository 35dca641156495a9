"""Loads a game from JSON, and checks all of it. docs/games.md gives the format."""

from itertools import zip_longest
from typing import Any

from .._cards import CARDS, USUAL_NAMES, Card
from .._checks import brief, wrong_type
from .._deck import Deck
from .._errors import InvalidValueError
from .._stored import check_version, damaged, field, read_json, seed_in
from ._data import rules_from
from ._game import JSON_FORMAT, state_of
from ._gofish import GoFish
from ._joker import Joker
from ._rules import VARIANTS


def from_json(text: str | bytes) -> GoFish | Joker:
    """The game that ``to_json`` wrote. Anything else is an ``InvalidValueError``."""
    if not isinstance(text, (str, bytes)):
        raise wrong_type("text", "a str or bytes", text)
    return game_from(read_json(text), Deck)


def game_from(data: Any, deck_class: type[Deck]) -> GoFish | Joker:
    """The rules are the check: the log must be legal, and must lead to just this state."""
    check_version(data, "format", JSON_FORMAT)
    log, hands = field(data, "log", list), [_cards(each) for each in field(data, "hands", list)]
    game = _dealt(data, deck_class(_cards_drawn(log) + _cards(field(data, "pile", list))))
    for number, event in enumerate(log, 1):
        try:
            if event["type"] == "Asked" and isinstance(game, GoFish):
                game.play(field(event, "rank", int), field(event, "target", int))
            elif event["type"] == "Picked" and isinstance(game, Joker):
                game.play(field(event, "position", int))
        except InvalidValueError as error:
            raise damaged(f"event {number} cannot happen: {_cause(error)}") from None

    if isinstance(game, GoFish):
        _take_order_within_ranks(game, hands)
    true = game._as_data()
    for number, (stored, event) in enumerate(zip_longest(log, true["log"]), 1):
        if stored != event:
            raise damaged(f"event {number} does not follow from those before it")
    for name in true | data:
        if name not in true:
            raise damaged(f"{brief(name)} is no part of a game")
        if field(data, name, type(true[name])) != true[name]:
            raise damaged(f'"{name}" does not agree with the log')
    game._begin_at(state_of(game))
    return game


def _dealt(data: Any, pack: Deck) -> GoFish | Joker:
    name, players = field(data, "game", str), len(data["hands"])
    try:
        if name not in VARIANTS:
            raise InvalidValueError(f"there is no game called {brief(name)}")
        options: dict[str, Any]
        if data["format"] == 1:
            options = {VARIANTS[name]: field(data, VARIANTS[name], bool)}
        else:
            options = {"rules": rules_from(field(data, "rules", dict))}
        if name == "gofish":
            return GoFish(0, deck=pack, players=players, **options)
        return Joker(seed_in(data), deck=pack, players=players, **options)
    except InvalidValueError as error:
        raise damaged(_cause(error)) from None


def _cause(error: InvalidValueError) -> str:
    return str(error).removeprefix(str(damaged("")))


def _cards_drawn(log: list[Any]) -> list[Card]:
    cards = []
    for event in log:
        if field(event, "type", str) == "Dealt":
            cards += _cards(field(event, "cards", list))
        elif event["type"] == "Fished":
            cards += _cards([field(event, "card", str)])
    return cards[: len(CARDS) + 1]


def _cards(names: object) -> list[Card]:
    if type(names) is not list or len(names) > len(CARDS):
        raise damaged(f"{brief(names)} is not a pile of cards")
    for name in names:
        if type(name) is not str or name not in USUAL_NAMES:
            raise damaged(f"{brief(name)} is not a card")
    return [CARDS[USUAL_NAMES[name]] for name in names]


def _take_order_within_ranks(game: GoFish, hands: list[list[Card]]) -> None:
    """That order is the one thing that the log of a game made by ``from_view`` does not fix."""
    state = state_of(game)
    for hand, stored in zip(state.hands, hands, strict=True):
        if sorted(hand) == sorted(stored):
            hand.sort(key=stored.index)
            hand.sort()
