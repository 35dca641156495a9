"""Names bots, for results and messages."""

from collections.abc import Sequence
from functools import partial

from .._checks import brief
from ..bots import Bot


def names_of(bots: Sequence[Bot | str]) -> tuple[str, ...]:
    """Different functions of one name are told apart by their modules, or else by numbers."""
    different = list({id(bot): bot for bot in bots}.values())
    return tuple(_name_among(bot, different) for bot in bots)


def _name_among(bot: Bot | str, bots: Sequence[Bot | str]) -> str:
    if isinstance(bot, str):
        return bot
    name = _name_of(bot)
    namesakes = [other for other in bots if _name_of(other) == name]
    in_its_module = [id(other) for other in namesakes if _module_of(other) == _module_of(bot)]
    if len(in_its_module) < len(namesakes):
        name = f"{_module_of(bot)}.{name}"
    if len(in_its_module) > 1:
        name = f"{name} #{in_its_module.index(id(bot)) + 1}"
    return name


def _module_of(bot: object) -> str | None:
    return getattr(bot, "__module__", None)


def _name_of(bot: object) -> str:
    if isinstance(bot, str):
        return bot
    if hasattr(bot, "__name__"):
        return str(bot.__name__)
    if hasattr(bot, "__wrapped__"):
        return _name_of(bot.__wrapped__)
    if isinstance(bot, partial):
        arguments = [_shown(value) for value in bot.args]
        arguments += [f"{key}={_shown(value)}" for key, value in bot.keywords.items()]
        return f"{_name_of(bot.func)}({', '.join(arguments)})"
    return type(bot).__name__


def _shown(argument: object) -> str:
    """Any other value's ``repr`` may be long, or differ from run to run."""
    if argument is None or isinstance(argument, (int, float, str)):
        return brief(argument)
    return "..."
