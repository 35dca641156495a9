"""A test for each step of adding a house rule. They run over every field of Rules."""

import ast
import dataclasses
import inspect
import random
import re

import pytest
from helpers import ROOT, random_move, random_rules

from pycards import InvalidValueError
from pycards._cli.parser import Parser
from pycards._cli.rule_flags import add_rule_flags, flag_of, flags_for, rules_from
from pycards.games import GoFish, Joker, Rules
from pycards.games._internal import changed, how_to_play

RULES = dataclasses.fields(Rules)
GO_FISH_RULES = [rule for rule in RULES if "gofish" in rule.metadata["games"]]
GAMES = {"gofish": GoFish, "joker": Joker}

each_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)


def with_only(rule):
    """The usual game, but for this rule."""
    if type(rule.default) is bool:
        value = not rule.default
    elif type(rule.default) is tuple:
        value = rule.default[1:]
    else:
        value = (rule.default or 0) + 2
    return Rules(**{rule.name: value})


def parser_of(*games):
    parser = Parser()
    add_rule_flags(parser, *games)
    return parser


@each_rule
@pytest.mark.parametrize("wrong", [1.5, -1, 10**6, "banana"])
def test_its_value_is_checked(rule, wrong):
    with pytest.raises((TypeError, InvalidValueError)):
        Rules(**{rule.name: wrong})


def test_type_checkers_know_each_keyword_and_its_default():
    tree = ast.parse(inspect.getsource(Rules))
    (init,) = [node for node in ast.walk(tree) if getattr(node, "name", "") == "__init__"]
    names = [keyword.arg for keyword in init.args.kwonlyargs]
    scope = vars(inspect.getmodule(Rules))
    defaults = [eval(ast.unparse(default), scope) for default in init.args.kw_defaults]
    assert dict(zip(names, defaults, strict=True)) == {rule.name: rule.default for rule in RULES}


@each_rule
def test_its_flag_changes_it_and_is_in_the_help(rule):
    rules = with_only(rule)
    for game in rule.metadata["games"]:
        parser = parser_of(game)
        assert rules_from(parser.parse_args([])) == Rules()
        assert rules_from(parser.parse_args(flags_for(rules))) == rules
        help = " ".join(parser.format_help().split())
        assert len(rule.metadata["help"].split()) > 3
        assert re.search(rf"{flag_of(rule)} (\w+ )?{re.escape(rule.metadata['help'])}", help)
    if type(rule.default) is int:
        assert f"(default: {rule.default})" in rule.metadata["help"]


def test_a_rule_that_is_on_by_default_has_a_flag_that_turns_it_off(monkeypatch):
    metadata = {"games": ("gofish",), "help": "do not say it"}

    @dataclasses.dataclass(frozen=True, kw_only=True)
    class PoliteRules(Rules):
        say_please: bool = dataclasses.field(default=True, metadata=metadata)

    monkeypatch.setattr("pycards._cli.rule_flags.Rules", PoliteRules)
    rules = rules_from(parser_of("gofish").parse_args(["--no-say-please"]))
    assert (rules.say_please, flags_for(rules)) == (False, ["--no-say-please"])


@each_rule
def test_the_game_is_played_by_it(rule):
    def history(game, rules, seed):
        played = GAMES[game](seed, players=3, rules=rules)
        rng = random.Random(seed)
        while not played.over:
            played.play(random_move(played, rng))
        return played.history

    for game in rule.metadata["games"]:
        assert any(
            history(game, with_only(rule), seed) != history(game, Rules(), seed)
            for seed in range(50)
        )


@each_rule
@pytest.mark.parametrize("players", [2, 3])
def test_every_rule_in_force_is_put_into_words(rule, players):
    alone = changed(with_only(rule))
    for game in rule.metadata["games"]:
        beside = [with_only(other) for other in RULES if game in other.metadata["games"]]
        for others in Rules(), *beside:
            is_moot = rule.name == "refill" and others.end_when_empty  # no hand is ever refilled
            if is_moot or rule.name in changed(others):
                continue
            both = dataclasses.replace(others, **alone)
            assert how_to_play(game, both, players) != how_to_play(game, others, players)


def test_the_words_give_each_rules_value():
    def words(game, **rules):
        return how_to_play(game, Rules(**rules), 2)

    assert words("gofish").endswith(
        "asked for. Four of a rank make a book, and most books wins. An empty hand draws five."
    )
    assert "dealt ten. Two of a rank" in words("gofish", hand_size=10, pairs=True)
    assert "draws one." in words("gofish", refill=1)
    assert "only sixes, aces." in words("gofish", ranks="A 6")
    assert "ends once the pile or any hand is empty" in words("gofish", end_when_empty=True)
    assert "empty hand draws" not in words("gofish", end_when_empty=True)
    assert "queen of clubs is left out" in words("joker", old_maid=True)
    assert "Joker" not in words("joker", old_maid=True)


def test_the_engine_names_each_rule_of_go_fish():
    header = (ROOT / "csrc/engine/rules.h").read_text(encoding="utf-8")
    struct = re.search(r"struct rules \{(.*?)\};", header, re.DOTALL)[1]
    assert set(re.findall(r"(\w+);", struct)) == {rule.name for rule in GO_FISH_RULES}


def test_random_rules_vary_each_rule_of_go_fish():
    """The tests that compare C with Python, and that guess hidden cards, rely on that."""
    rng = random.Random(1)
    varied = {name for _ in range(50) for name in changed(random_rules(rng, 3))}
    assert varied == {rule.name for rule in GO_FISH_RULES}


@each_rule
def test_the_manual_has_its_row(rule):
    manual = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    assert re.search(rf"^\| `{flag_of(rule)}( \w+)?` \| `{rule.name}=", manual, re.MULTILINE)
