"""A user's own function as a benchmark. It is given a deck class, and is timed as a whole."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout

from ..._checks import brief
from ..._deck import deck_class_for
from ..._errors import InvalidValueError, PycardsError
from ...arena._internal import describe_error, load_functions
from .catalog import Benchmark
from .contenders import CONTENDERS
from .timing import Timer, timer_for


class UsersFunction:
    """Making one loads the function and tries it on each deck, so that it fails early."""

    def __init__(self, name: str, decks: Sequence[str]) -> None:
        if ":" not in name:
            raise InvalidValueError(
                f"{brief(name)} is not of the form FILE.py:FUNCTION. For a built-in row, use --only"
            )
        self._name = name
        with redirect_stdout(sys.stderr):  # what it prints must stay out of the results
            (self._function,), self._run = load_functions([name], "program")
            results = [self._run(self._call_on(deck)) for deck in decks]
        self.disagreement = _disagreement(name, results)
        about = "One whole call, given the deck's class. Time spent waiting is left out."
        self.benchmark = Benchmark(name, "Your programs", about, self._timer)

    def _call_on(self, deck: str) -> Callable[[], object]:
        function = self._function
        deck_class = deck_class_for(deck)

        def call() -> object:
            try:
                return function(deck_class)
            except (Exception, SystemExit) as error:
                message = f"{self._name} failed on the {CONTENDERS[deck]}: {describe_error(error)}"
                raise PycardsError(message) from error

        return call

    def _timer(self, deck: str, size: int) -> Timer:
        time_a_call = timer_for(self._call_on(deck))

        def time_in_silence() -> float:
            with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
                seconds: float = self._run(time_a_call)
            return seconds

        return time_in_silence


def _disagreement(name: str, results: Sequence[object]) -> str | None:
    """A warning, if there are two decks and they gave different results."""
    if len(results) < 2 or _are_equal(*results):
        return None
    on_c, on_python = results
    return (
        f"Warning: {name} returned different values: {brief(on_c)} on the C deck, and "
        f"{brief(on_python)} on the Python deck. If it is random, seed its shuffles and its "
        "choices, so that both decks do the same work."
    )


def _are_equal(first: object, second: object) -> bool:
    try:
        return bool(first == second)
    except Exception:  # as for numpy's arrays, which compare item by item
        return repr(first) == repr(second)
