"""One game in the C engine, with seats for users' bots. csrc/python/match.c is the other side."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from .._cards import CARDS, Card, Rank, Suit, rank_of
from .._deck import Deck
from .._errors import InvalidValueError
from ..games import Ask, Asked, Booked, Dealt, Fished, Gave, GoFish, Missed, Rules, View
from ..games._internal import MAX_PLAYERS, ViewCache, checked_ask, state_of
from ._engine import DAMAGED, extension, lineup_of, new_game, replay_of

Levels = tuple[int | None, ...]  # by seat, with None for a user's


class Match:
    """Stands in for a ``GoFish``, but after each move the built-in bots make theirs."""

    def __init__(self, match: Any, start_on_decks: Callable[[], GoFish], past_moves: int) -> None:
        self.view: Callable[[int], View[Rank]] = match.view
        self._match = match
        self._start_on_decks = start_on_decks
        self._past_moves = past_moves  # that led to the start

    @property
    def player(self) -> int:
        seat: int = self._match.turn()
        return seat

    @property
    def winners(self) -> tuple[int, ...]:
        seats: tuple[int, ...] = self._match.winners()
        return seats

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def moves(self) -> int:
        """How many have been made since the start, by any seat."""
        return len(self._match.asks()) // 2 - self._past_moves

    def targets(self, rank: Rank | int | str) -> tuple[int, ...]:
        seats: tuple[int, ...] = self._match.targets(rank_of(rank))
        return seats

    def play(self, move: Ask) -> None:
        if not self._match.play(move):  # Python reads the other forms, and words every error
            self._match.play(checked_ask(self.view(self.player), move))

    def as_game(self) -> GoFish:
        """The same game, played again on decks."""
        game = self._start_on_decks()
        for ask in _pairs(self._match.asks())[self._past_moves :]:
            game.play(ask)
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy is a ``GoFish``, which loads even where there is no engine."""
        return self.as_game().__reduce__()


def dealt_match(levels: Levels, rules: Rules, deck_class: type[Deck], seed: int) -> Match:
    """The game that a seed deals, played up to the first move of a user's seat."""
    match = _new_match(levels, rules, seed, None)
    return Match(match, partial(new_game, GoFish, seed, len(levels), rules, deck_class), 0)


def match_maker(game: GoFish) -> Callable[[], Match]:
    """A function that copies the game into the engine, with a user in every seat."""
    start = game.copy()
    hands = state_of(start).hands
    pack, asks = replay_of(start)
    moves = _pairs(asks)
    # After `from_view`, the order of a hand does not follow from the game's history.
    order = bytes([card.code for hand in hands for card in hand])

    def new_copy() -> Match:
        try:
            match = _new_match((None,) * len(hands), start.rules, 0, pack)
        except ValueError:
            raise InvalidValueError(DAMAGED) from None
        if not all(map(match.play, moves)):
            raise InvalidValueError(DAMAGED)
        match.arrange(order)
        return Match(match, start.copy, len(moves))

    return new_copy


def _pairs(asks: bytes) -> list[tuple[int, int]]:
    return list(zip(asks[::2], asks[1::2], strict=True))


def _new_match(levels: Levels, rules: Rules, seed: int, pack: bytes | None) -> Any:
    lineup, users_seats, template = _table(levels, rules)
    return _match_type()(lineup, users_seats, seed, pack, _parts(), template, ViewCache())


@lru_cache(maxsize=1_024)  # six seats have 720 seatings
def _table(levels: Levels, rules: Rules) -> tuple[bytes, int, dict[str, object]]:
    """The ``struct lineup``, a bit for each user's seat, and what every view starts from."""
    ffi, _ = extension()
    lineup = bytes(ffi.buffer(lineup_of(levels, rules)))
    users_seats = sum(1 << seat for seat, level in enumerate(levels) if level is None)
    template: dict[str, object] = dict.fromkeys(field.name for field in fields(View))
    template.update(rules=rules, game="gofish")
    return lineup, users_seats, template


@cache
def _match_type() -> Any:
    """It is in a module of its own, within the extension's file."""
    spec: Any = sys.modules["pycards._native"].__spec__
    own_spec = type(spec)("pycards._match", spec.loader, origin=spec.origin)
    return spec.loader.create_module(own_spec).Match


class _Parts(NamedTuple):
    """What C makes views of, as in csrc/python/views.h. Events are frozen, so all games share them.

    Each tuple of events is indexed by seat, and then by what its comment says.
    """

    new_view: Callable[[], object]
    dealt_class: type[Dealt]
    cards: tuple[Card, ...]
    ranks: tuple[Rank, ...]
    asked: object  # rank, target
    gave: object  # rank, the bit 1 << suit for each card
    fished: object  # card
    fished_luckily: object  # card
    missed: object
    booked: object  # rank
    hidden_draws: object
    hidden_deals: object  # count


@cache
def _parts() -> _Parts:
    seats = range(MAX_PLAYERS)
    ranks = Rules().ranks
    return _Parts(
        new_view=partial(object.__new__, View),
        dealt_class=Dealt,
        cards=CARDS,
        ranks=ranks,
        asked=_every(Asked, seats, ranks, seats),
        gave=_every(_gave, seats, ranks, range(16)),
        fished=_every(partial(Fished, lucky=False), seats, CARDS),
        fished_luckily=_every(partial(Fished, lucky=True), seats, CARDS),
        missed=_every(Missed, seats),
        booked=_every(Booked, seats, ranks),
        hidden_draws=_every(partial(Fished, card=None, lucky=False), seats),
        hidden_deals=_every(partial(Dealt, cards=None), seats, range(len(CARDS))),
    )


def _every(make: Callable[..., object], *choices: Sequence[object]) -> object:
    """Nested tuples of what ``make`` gives for each choice of its arguments."""
    if not choices:
        return make()
    return tuple(_every(partial(make, choice), *choices[1:]) for choice in choices[0])


def _gave(seat: int, rank: Rank, suits: int) -> Gave:
    return Gave(seat, tuple(Card(rank, suit) for suit in Suit if suits >> suit.value & 1))
