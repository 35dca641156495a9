"""Brings what earlier releases stored up to today's formats.

The names that old pickles give to classes are in ``__init__.py``.
tests/data has files of each format. Add to them, and never remake one.
"""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import Any

from . import find

Data = dict[str, Any]

_VARIANTS = {"gofish": "pairs", "joker": "old_maid"}  # once stored in place of the rules
_ALL_RANKS = list(range(2, 15))


def current_save(data: Data) -> Data:
    """Formats 1 and 2 had no moving deal, and always had menus. Format 3 had no score."""
    if data["save_format"] < 3:
        data = data | {"save_format": 3, "dealer": None, "has_menus": True}
    if data["save_format"] < 4:
        data = data | {"save_format": 4, "wins": [], "wins_running": 0}
    return data


def current_choices(data: Data) -> Data:
    """Before 2.1 both games shared one length. Joker keeps it only if Joker was chosen last."""
    is_joker_short = data.get("game") == "joker" and data.get("is_short") is True
    return {"is_joker_short": is_joker_short} | data


def current_game(data: Data, ranks: Collection[int]) -> Data:
    """JSON of format 1 had one rule, and the pack's ranks were whichever its cards had."""
    if data["format"] > 1:
        return data
    data = data | {"format": 2, "rules": {}}
    variant = _VARIANTS[data["game"]]
    is_on = data.pop(variant, None)
    if is_on is not False:  # the caller checks that it is true
        data["rules"][variant] = is_on
    pack = [rank for rank in _ALL_RANKS if rank in ranks]
    if pack != _ALL_RANKS:
        data["rules"]["ranks"] = pack
    return data


def current_pickled_game(version: int, name: str, stored: tuple[Any, ...]) -> tuple[Any, ...]:
    """A game's rules, its seed and the parts of its state, as in format 3."""
    if version == 1:
        pack, seed, moves = stored
        game_class = find("pycards.games.Joker" if name == "joker" else "pycards.games.GoFish")
        game = game_class(seed, deck=pack)
        for move in moves:
            game.play(move)
        _, (_, _, rules, seed, parts), _ = game.__reduce__()
    elif version == 2:
        variant, ranks, seed, parts = stored
        rules = find("pycards.games.Rules")(ranks=ranks, **{_VARIANTS[name]: variant})
    else:
        rules, seed, parts = stored
    return rules, seed, parts


def with_target(event: Data) -> Data:
    """In 1.0 there were two seats, so an ask or a pick named no target."""
    return {"target": 1 - event["seat"]} | event


def current_view(stored: Mapping[str, Any], make_rules: Callable[..., object]) -> Data:
    """The fields of a view, from its pickle or its JSON, which may be damaged.

    Before 2.0 a view named no game, and had three of its rules as fields. In 1.0 it had no
    ``hand_sizes``.
    """
    view = dict(stored)
    if "game" in view:
        return view
    rules = {name: view.pop(name) for name in ("pairs", "old_maid", "ranks") if name in view}
    if "rules" not in view:
        view["rules"] = make_rules(**rules)
    with suppress(KeyError, TypeError, OverflowError):  # the caller checks every field
        if "hand_sizes" not in view:
            sizes = len(view["hand"]), view["other_hand_size"]
            view["hand_sizes"] = sizes if view["seat"] == 0 else sizes[::-1]
        # Joker has no pile, and only it has an odd card.
        is_joker = not view["pile_size"] and sum(view["hand_sizes"]) % 2 == 1
        view["game"] = "joker" if is_joker else "gofish"
    return view


def current_environment(state: Data) -> Data:
    """The attributes of a pickled environment, single or vector."""
    if "_referee" in state:
        return _environment_of_1_2(dict(state))
    renamed = {"_setup": "_config", "_position": "_time_step"}  # in 1.3
    return {renamed.get(name, name): value for name, value in state.items()}


def _environment_of_1_2(state: Data) -> Data:
    """It kept its opponent and its game in a referee, which is only read here."""
    referee = vars(state.pop("_referee"))
    arguments = state["players"], state["rules"], referee["_given"][0], state["render_mode"]
    env = find("pycards.envs.GoFishEnv")(*arguments)
    if state.pop("_mask") is not None:  # in mid-game, which only a user's bot could be stored in
        (env._episode,) = env._episodes
        game = referee["_seed"], state.pop("_seat"), referee["game"], referee["_rngs"]
        env._episode.__setstate__(game)
        env._time_step = env._episode._observe()
    return dict(vars(env)) | state
