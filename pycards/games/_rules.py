"""House rules: what each is called, and what it may be set to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from .._cards import Rank
from .._checks import in_range, wrong_type
from .._deck import PyDeck
from .._errors import InvalidValueError
from .._stored import pickled_by_name
from ._record import Record

MIN_PLAYERS = 2
MAX_PLAYERS = 6
RANKS = tuple(Rank)[:-1]  # all but the Joker
TITLES = {"gofish": "Go Fish", "joker": "Joker"}
# The rules that are also the games' own arguments
VARIANTS = {"gofish": "pairs", "joker": "old_maid"}

_LARGEST_DEAL = 13


def _rule(default: Any, games: str, help: str) -> Any:
    """The command line makes a flag from each of these. ``help`` says what that flag does."""
    return field(default=default, metadata={"games": tuple(games.split()), "help": help})


@pickled_by_name
@dataclass(frozen=True, kw_only=True, repr=False)
class Rules(Record):
    """The house rules of a game of Go Fish or Joker. ``Rules()`` is the usual game.

    In Go Fish, ``pairs`` makes a book two cards, ``hand_size`` is the number dealt to each seat,
    ``refill`` is the number that an empty hand draws, and ``end_when_empty`` ends the game once the
    pile or any hand is empty. In Joker, ``old_maid`` makes the odd card a queen. In both, ``ranks``
    makes a short pack, and is given as for ``Deck(ranks=...)``.

    Rules are immutable. A value out of range raises ``InvalidValueError``, and so does giving a
    game a rule of the other game.

    >>> from pycards.games import GoFish, Rules
    >>> rules = Rules(hand_size=5, ranks="9 10 J Q K A")
    >>> view = GoFish(players=3, rules=rules).view(0)
    >>> view.history[0].count, view.pile_size
    (5, 9)
    """

    pairs: bool = _rule(False, "gofish", "the children's game, in which a book is two cards")
    """Go Fish: whether a book is two cards of a rank, not four."""

    hand_size: int | None = _rule(
        None,
        "gofish",
        "deal 1 to 13 cards to each seat (default: 7, or 5 with four or more players)",
    )
    """Go Fish: the cards dealt to each seat, 1 to 13. ``None`` is 7, or 5 for four or more."""

    refill: int = _rule(5, "gofish", "an empty hand draws 1 to 13 cards (default: 5)")
    """Go Fish: the cards that an empty hand draws, 1 to 13."""

    end_when_empty: bool = _rule(False, "gofish", "end as soon as the pile or any hand is empty")
    """Go Fish: whether the game ends as soon as the pile or any hand is empty."""

    ranks: tuple[Rank, ...] = _rule(
        RANKS, "gofish joker", "use only these ranks, such as '9 10 J Q K A'"
    )
    """The ranks in the pack, in ascending order."""

    old_maid: bool = _rule(False, "joker", "play with an odd queen, and no Joker")
    """Joker: whether the pack has no Joker and no queen of clubs, so that a queen is odd."""

    if TYPE_CHECKING:  # `ranks` takes more than it gives

        def __init__(
            self,
            *,
            pairs: bool = False,
            hand_size: int | None = None,
            refill: int = 5,
            end_when_empty: bool = False,
            ranks: str | Iterable[Rank | int | str] | None = RANKS,
            old_maid: bool = False,
        ) -> None: ...

    def __post_init__(self) -> None:
        values = vars(self)  # the way to set a frozen field
        for rule in fields(self):
            if type(rule.default) is bool:
                values[rule.name] = _checked_switch(rule.name, getattr(self, rule.name))
        if self.hand_size is not None:
            values["hand_size"] = in_range("hand_size", self.hand_size, 1, _LARGEST_DEAL)
        values["refill"] = in_range("refill", self.refill, 1, _LARGEST_DEAL)
        values["ranks"] = tuple(sorted({card.rank for card in PyDeck(ranks=self.ranks)}))

        if not self.ranks:
            raise InvalidValueError("ranks is empty, so there would be no cards to play with")
        if self.old_maid:
            _check_they_belong(self, "joker")
            if Rank.QUEEN not in self.ranks:
                raise InvalidValueError("old_maid needs its odd queen, so ranks must include Q")

    def __repr__(self) -> str:
        arguments = [f"{name}={value!r}" for name, value in changed(self).items()]
        return f"Rules({', '.join(arguments)})"

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)  # a rule that it lacks has the class's default
        Rules.__post_init__(self)


def _checked_switch(name: str, value: object) -> bool:
    if value not in (True, False):
        raise wrong_type(name, "True or False", value)
    return bool(value)


def changed(rules: Rules) -> dict[str, Any]:
    """The rules that differ from the usual game, by name."""
    different = {}
    for rule in fields(rules):
        value = getattr(rules, rule.name)
        if value != rule.default:
            different[rule.name] = value
    return different


def book_size(rules: Rules) -> int:
    return 2 if rules.pairs else 4


def opening_hand(rules: Rules, players: int) -> int:
    if rules.hand_size is not None:
        return rules.hand_size
    return 7 if players < 4 else 5


@lru_cache(maxsize=64)  # here and below, as every deal asks
def variant_rules(game: str, variant: bool, ranks: tuple[Rank, ...] = RANKS) -> Rules:
    """The rules that ``pairs=`` or ``old_maid=`` stands for."""
    return Rules(ranks=ranks, **{VARIANTS[game]: variant})


def rules_in_force(game: str, rules: Rules | None, variant: bool = False) -> Rules:
    """Checks the argument ``rules=`` against the game, and its ``pairs=`` or ``old_maid=``."""
    if rules is None:
        return variant_rules(game, bool(variant))
    if not isinstance(rules, Rules):
        raise wrong_type("rules", "a Rules", rules)
    _check_they_belong(rules, game)
    name = VARIANTS[game]
    if variant and not getattr(rules, name):
        raise InvalidValueError(f"{name}=True disagrees with the rules: use Rules({name}=True)")
    return rules


@lru_cache(maxsize=64)
def _check_they_belong(rules: Rules, game: str) -> None:
    for rule in fields(rules):
        if rule.name in changed(rules) and game not in rule.metadata["games"]:
            (its_game,) = rule.metadata["games"]
            raise InvalidValueError(
                f"{rule.name} is a rule of {TITLES[its_game]}, not of {TITLES[game]}"
            )
