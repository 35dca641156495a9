"""A user's own function as a row. It is given a deck class, and is timed as a whole."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

from ..._checks import brief
from ..._deck import deck_class_for
from ..._errors import InvalidValueError, PycardsError
from ...arena._internal import describe_error, load_function
from .rows import CONTENDERS, Row
from .timing import Timer

_SHORTEST_TIMING = 0.001  # seconds. A quicker function is called several times in each.


class UsersFunction:
    """Making one loads the function and tries it on each deck, so that it fails early."""

    def __init__(self, name: str, decks: Sequence[str]) -> None:
        if ":" not in name:
            raise InvalidValueError(
                f"{brief(name)} is not of the form FILE.py:FUNCTION. For a built-in row, use --only"
            )
        self._name = name
        with redirect_stdout(sys.stderr):  # what it prints must stay out of the results
            self._function = load_function(name, "program")
            results = [self._result_on(deck) for deck in decks]
        self.disagreement = _disagreement(name, results)
        about = "One whole call, given the deck's class."
        self.row = Row(name, "Your programs", about, self._timer, has_list=False)

    def _result_on(self, deck: str) -> object:
        with self._reporting_errors(deck):
            return self._function(deck_class_for(deck))

    def _timer(self, deck: str, size: int) -> Timer:
        function = self._function
        deck_class = deck_class_for(deck)
        calls = 1

        def time_once() -> float:
            nonlocal calls
            with _silenced(), self._reporting_errors(deck):
                started = time.perf_counter()
                for _ in range(calls):
                    function(deck_class)
                elapsed = time.perf_counter() - started
            seconds_a_call = elapsed / calls
            if elapsed < _SHORTEST_TIMING:
                calls *= 4
            return seconds_a_call

        return time_once

    @contextmanager
    def _reporting_errors(self, deck: str) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            message = f"{self._name} failed on the {CONTENDERS[deck]}: {describe_error(error)}"
            raise PycardsError(message) from error


@contextmanager
def _silenced() -> Iterator[None]:
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        yield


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
