"""A flag for each field of ``Rules``, so that a new rule needs nothing here."""

from argparse import Namespace
from dataclasses import Field, fields
from typing import Any

from ..games import Rules
from .parser import Parser


def add_rule_flags(command: Parser, *games: str) -> None:
    group = command.add_argument_group("house rules")
    for rule in fields(Rules):
        known_to = [game for game in games if game in rule.metadata["games"]]
        if not known_to:
            continue
        help = rule.metadata["help"]
        if len(known_to) < len(games):
            help = f"{' and '.join(known_to)} only: {help}"
        group.add_argument(flag_of(rule), dest=rule.name, help=help, **_how_to_read(rule))


def _how_to_read(rule: Field[Any]) -> dict[str, Any]:
    if type(rule.default) is bool:
        return {"action": "store_const", "const": not rule.default}
    if type(rule.default) is tuple:
        return {"metavar": "TEXT"}
    return {"metavar": "N", "type": int}


def flag_of(rule: Field[Any]) -> str:
    """A rule that is on by default gets a flag that turns it off."""
    prefix = "--no-" if rule.default is True else "--"
    return prefix + rule.name.replace("_", "-")


def rules_from(args: Namespace) -> Rules:
    given = {}
    for rule in fields(Rules):
        value = getattr(args, rule.name, None)
        if value is not None:
            given[rule.name] = value
    return Rules(**given)


def flags_for(rules: Rules) -> list[str]:
    """The arguments that give these rules."""
    arguments = []
    for rule in fields(Rules):
        value = getattr(rules, rule.name)
        if value == rule.default:
            continue
        arguments.append(flag_of(rule))
        if type(value) is tuple:
            arguments.append(",".join(map(str, value)))
        elif type(value) is not bool:
            arguments.append(str(value))
    return arguments
