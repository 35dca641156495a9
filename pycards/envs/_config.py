"""The arguments that say who plays, and by what rules."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from .._cards import Rank
from .._checks import in_range
from .._deck import Deck
from .._errors import InvalidValueError
from .._stored import pickled_by_name
from ..arena._internal import Loaded, Referee, can_play, load_bots, names_a_file
from ..bots import Bot
from ..bots._internal import is_built_in
from ..games import Ask, Rules, View
from ..games._internal import MAX_PLAYERS, MIN_PLAYERS, check_enough, rules_in_force

HouseRules = Rules | Mapping[str, Any] | None
Opponent = Bot | str | Sequence[Bot | str]

SELF = "self"
MOST_DEALS = 10_000  # that a reset tries, to find a game in which the learner moves
NO_TURN = "under these rules every game ends before the learner can move: deal fewer cards"


@pickled_by_name
class Config:
    """Those arguments, checked. In self-play there are no ``opponents``."""

    def __init__(self, players: int, rules: HouseRules, opponent: Opponent) -> None:
        self.players = in_range("players", players, MIN_PLAYERS, MAX_PLAYERS)
        self.rules = _checked_rules(rules)
        check_enough("gofish", self.rules, self.players)
        self.is_self_play = _is_self(opponent)
        given = () if self.is_self_play else _checked_opponents(opponent)
        bots, run = load_bots(given)  # to fail now, not in some later game
        self.opponents = tuple(
            _to_keep(each, Loaded([bot], run)) for each, bot in zip(given, bots, strict=True)
        )
        self.has_a_users_bot = not all(map(is_built_in, bots))
        self.runs_in_c = can_play(bots, self.rules, Deck)

    def __reduce__(self) -> tuple[Any, ...]:
        """Loading checks the arguments again, since C relies on them."""
        return Config, (self.players, self.rules, self.opponents or SELF)

    def for_each_opponent(self) -> list["Config"]:
        """A config with each of the opponents alone. In self-play that is just this one."""
        if self.is_self_play:
            return [self]
        return [Config(self.players, self.rules, [bot]) for bot in self.opponents]

    def line_up(self) -> list[Bot | str]:
        """The first opponent in every seat. In self-play, a bot that never gets a move."""
        bot = "easy" if self.is_self_play else self.opponents[0]
        return [bot] * self.players

    def new_referee(self) -> Referee:
        """For that line-up. It puts a file's imports in place once a step, not at every move."""
        bots = self.line_up()
        if not isinstance(bots[0], _FileOpponent):
            return Referee(bots)
        functions, run = bots[0].loaded
        return Referee(bots, loaded=Loaded(functions * self.players, run))


@pickled_by_name
class _FileOpponent:
    """A file that is loaded once, for all the games of an environment and of its copies."""

    def __init__(self, name: str, loaded: Loaded) -> None:
        self.__name__ = name
        self.loaded = loaded

    def __call__(self, view: View[Rank], rng: Random) -> Ask:
        move: Ask = self.loaded.run(*self.loaded.functions, view, rng)
        return move

    def __deepcopy__(self, memo: object) -> "_FileOpponent":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_opponent, (self.__name__,)


def _to_keep(given: Bot | str, loaded: Loaded) -> Bot | str:
    """An opponent in a form that will not have its file read again."""
    if not names_a_file(given):
        return given
    (bot,) = loaded.functions
    return bot if is_built_in(bot) else _FileOpponent(str(given), loaded)


def _load_opponent(name: str) -> Bot | str:
    return _to_keep(name, load_bots([name]))


def _checked_rules(rules: HouseRules) -> Rules:
    if isinstance(rules, Mapping):  # which is what an EnvSpec's JSON makes of them
        rules = Rules(**rules)
    return rules_in_force("gofish", rules)


def _is_self(opponent: Opponent) -> bool:
    return isinstance(opponent, str) and opponent.lower() == SELF


def _checked_opponents(opponent: Opponent) -> tuple[Bot | str, ...]:
    opponents: tuple[Bot | str, ...]
    if isinstance(opponent, str) or callable(opponent) or not isinstance(opponent, Sequence):
        opponents = (opponent,)
    else:
        opponents = tuple(opponent)
    if not opponents:
        raise InvalidValueError("the list of opponents is empty")
    if any(map(_is_self, opponents)):
        raise InvalidValueError(
            "'self' cannot be in a list of opponents: put as_bot(policy) there instead"
        )
    return opponents
