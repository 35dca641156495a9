"""Finds a file's faults, and says how much each one matters."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from difflib import get_close_matches
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from . import cases, crashes, driver, judge
from .cases import FUNCTIONS, Case
from .compiler import CardFile

LARGE = 1_000  # cards: a call that fails to finish only from here is slow or deep, not endless


class Kind(Enum):
    """Each with its heading, and the gravest first."""

    MISSING = "Missing functions"
    WRONG = "Wrong cards and crashes"
    RULE = "Leaks, and other rules of card.h"
    UNUSUAL = "Unusual arguments, and running out of memory"
    NULL = "NULL arguments"


class Fault(NamedTuple):
    kind: Kind
    text: str
    call: str = ""
    cause: str = ""  # the same for each call that one mistake spoils, where that can be told


def faults_in(file: CardFile) -> Iterator[Fault]:
    program = file.link_driver()
    groups = {
        Kind.WRONG: cases.by_function(cases.usual_cases()),
        Kind.UNUSUAL: cases.by_function(cases.unusual_cases()),
        Kind.NULL: cases.by_function(cases.null_cases()),
    }
    for kind, group in groups.items():
        for function, calls in group.items():
            if calls and function in file.functions:
                yield from _faults_of_calls(kind, calls, program, file.copy)
    yield from _faults_of_names(file)


def _faults_of_names(file: CardFile) -> Iterator[Fault]:
    others = [name for name in file.functions if name not in [*FUNCTIONS, "main"]]
    for name in file.missing:
        alike = get_close_matches(name, others, n=1, cutoff=0.85)
        hint = f", though {alike[0]} is" if alike else ""
        yield Fault(Kind.MISSING, f"{name} is not defined{hint}.")
    if others:
        yield Fault(Kind.RULE, f"Functions outside card.h must be static: {', '.join(others)}.")
    if "main" in file.functions:
        yield Fault(Kind.RULE, "main belongs in another file, as card.c is a library.")
    for name in file.variables:
        text = f"The variable {name} outlives a call, so threads would share it."
        yield Fault(Kind.RULE, f"{text} If it never changes, make it static and const.")


def _faults_of_calls(
    kind: Kind, calls: Sequence[Case], program: Path, source: Path
) -> Iterator[Fault]:
    """At most one broken rule and one wrong answer, for the calls of one function."""
    has_broken_rule = False
    shuffles = []
    with closing(driver.outcomes(program, calls)) as outcomes:
        for case in calls:
            if has_broken_rule and case.card_count >= LARGE:
                break  # or a copy at each step would make millions of allocations to read
            outcome = next(outcomes)
            if isinstance(outcome, driver.Crash):
                yield _crash(kind, case, outcome, source)
                return
            if wrong := judge.wrong_answer(case, outcome):
                yield Fault(kind, f"After {case}, {wrong}.", str(case))
                return
            if not has_broken_rule and (broken := judge.broken_rule(case, outcome)):
                has_broken_rule = True
                cause = _cause_of(broken)
                rule_kind = Kind.RULE if kind is Kind.WRONG else kind
                yield Fault(rule_kind, f"After {case}, {broken}.", str(case), cause)
            if case.function == "ShuffleCard" and kind is Kind.WRONG:
                shuffles.append((case, outcome))
    if shuffles and (unfair := judge.unfair_shuffle(shuffles)):
        yield Fault(kind, unfair)


def _cause_of(broken: str) -> str:
    if judge.ONLY_PRINT_DECK in broken:
        return judge.ONLY_PRINT_DECK
    return broken if " at line " in broken else ""


def _crash(kind: Kind, case: Case, crash: driver.Crash, source: Path) -> Fault:
    cause = crashes.cause_of(crash.stderr, crash.status)
    places = crashes.places_in(crash.stderr, source)
    text = f"{case} {cause}"
    if places:
        text += " at " + ", called from ".join(places)
    text += "." + crashes.history_of_block(crash.stderr, source)

    if case.card_count >= LARGE and cause == crashes.OUT_OF_STACK:
        kind = Kind.RULE
        text += " Neither recurse once for each card, nor put the cards in an array."
    elif case.card_count >= LARGE and cause == crashes.OUT_OF_TIME:
        kind = Kind.RULE
        text += f" It had {driver.seconds_for(case):.2g} seconds, so its work may be quadratic."
    return Fault(kind, text, str(case), f"{cause} at {places[0]}" if places else "")
