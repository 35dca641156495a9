"""``Odds``: the chance of each outcome, the questions that it answers, and its table."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum
from fractions import Fraction
from numbers import Integral
from typing import Any, NamedTuple

from ._checks import wrong_type
from ._errors import InvalidValueError
from ._stored import pickled_by_name

_MOST_ROWS = 40  # room for the points of a bridge hand
_LONGEST_BAR = 30  # in characters
_LEAST_SHOWN = Fraction(1, 10_000)


@pickled_by_name
class Odds(dict[Any, Fraction]):
    """A dict from each possible outcome to its exact chance, as ``Deck.odds`` returns.

    An outcome that cannot happen has the chance 0, though it is not among the keys. A key of the
    wrong type or shape raises ``KeyError``.

    >>> from pycards import Deck
    >>> aces = Deck().odds(2, "aces")
    >>> aces[2], aces[3], aces.at_least(1)
    (Fraction(1, 221), Fraction(0, 1), Fraction(33, 221))

    ``print`` and notebooks show a table. It has the 40 likeliest outcomes, and a row for the rest.

    >>> print(aces)
    0  85.07%  ██████████████████████████████
    1  14.48%  █████
    2   0.45%
    """

    def at_least(self, n: float | Fraction) -> Fraction:
        """The chance of ``n`` or more, where there is one measure."""
        self._check_one_measure("at_least")
        return self.chance(lambda outcome: outcome >= n)

    def at_most(self, n: float | Fraction) -> Fraction:
        """The chance of ``n`` or less, where there is one measure."""
        self._check_one_measure("at_most")
        return self.chance(lambda outcome: outcome <= n)

    def mean(self) -> Fraction:
        """The expected value, where there is one measure.

        >>> from pycards import Deck
        >>> Deck().odds(13, "hearts").mean()
        Fraction(13, 4)
        """
        self._check_one_measure("mean")
        return sum((chance * outcome for outcome, chance in self.items()), Fraction(0))

    def chance(self, test: Callable[[Any], object]) -> Fraction:
        """The chance of the outcomes that pass. With several measures, ``test`` gets a tuple.

        >>> from pycards import Deck
        >>> Deck().odds(2, "hearts", "spades").chance(lambda counts: 2 in counts)
        Fraction(2, 17)
        """
        return sum(self._passing(test).values(), Fraction(0))

    def given(self, test: Callable[[Any], object]) -> Odds:
        """The odds once the outcome is known to pass. If none can, this raises ``ValueError``.

        >>> from pycards import Deck
        >>> Deck().odds(2, "aces").given(lambda aces: aces >= 1)
        {1: Fraction(32, 33), 2: Fraction(1, 33)}
        """
        passing = self._passing(test)
        total = sum(passing.values())
        if not total:
            raise InvalidValueError("no possible outcome passes the test, so it cannot be given")
        return Odds({outcome: chance / total for outcome, chance in passing.items()})

    def floats(self) -> dict[Any, float]:
        """A plain dict with each chance as a float, which pandas needs in order to plot it."""
        return {outcome: float(chance) for outcome, chance in self.items()}

    def copy(self) -> Odds:
        """Independent ``Odds`` with the same chances."""
        return Odds(self)

    def __missing__(self, outcome: object) -> Fraction:
        if self and _is_like(outcome, next(iter(self))):
            return Fraction(0)
        raise KeyError(outcome)

    def __str__(self) -> str:
        rows = _rows(self)
        outcome_width = max((len(row.outcome) for row in rows), default=0)
        percent_width = max((len(row.percent) for row in rows), default=0)
        lines = []
        for outcome, percent, length in rows:
            bar = "█" * round(length * _LONGEST_BAR)
            lines.append(f"{outcome:>{outcome_width}}  {percent:>{percent_width}}  {bar}".rstrip())
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        from html import escape  # here, as only a notebook needs it

        lines = ["<table>", "<thead><tr><th>Outcome</th><th>Chance</th><th></th></tr></thead>"]
        for outcome, percent, length in _rows(self):
            style = f"width: {length * 20:.2f}em; height: 1em; background-color: #3b82c4"
            cells = escape(outcome), escape(percent), f'<div style="{style}"></div>'
            lines.append("<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>")
        lines.append("</table>")
        return "\n".join(lines)

    def _passing(self, test: Callable[[Any], object]) -> dict[Any, Fraction]:
        if not callable(test):
            raise wrong_type("test", "a function of an outcome, such as lambda n: n > 1", test)
        return {outcome: chance for outcome, chance in self.items() if test(outcome)}

    def _check_one_measure(self, method: str) -> None:
        if any(isinstance(outcome, tuple) for outcome in self):
            raise TypeError(
                f"{method} needs odds of one measure, but these have several: "
                "ask for that measure's odds alone, or use chance(test)"
            )


def _is_like(key: object, outcome: object) -> bool:
    """Whether the key has the type and shape of this outcome."""
    if isinstance(key, tuple) and isinstance(outcome, tuple):
        return len(key) == len(outcome) and all(map(_is_like, key, outcome))
    # A Rank is an int too, but as a key it is a slip for a count of that rank.
    is_plain_number = isinstance(key, Integral) and not isinstance(key, Enum)
    return type(key) is type(outcome) or (is_plain_number and isinstance(outcome, int))


class _Row(NamedTuple):
    outcome: str
    percent: str
    length: float  # of its bar, where the longest is 1


def _rows(odds: Odds) -> list[_Row]:
    likeliest = sorted(odds, key=odds.__getitem__, reverse=True)
    shown = set(likeliest[:_MOST_ROWS])
    rest = likeliest[_MOST_ROWS:]
    highest = max(odds.values(), default=0) or 1
    rows = [
        _Row(str(outcome), _percent(chance), float(chance / highest))
        for outcome, chance in odds.items()
        if outcome in shown
    ]
    if rest:
        chance = sum((odds[outcome] for outcome in rest), Fraction(0))
        rows.append(_Row(f"{len(rest):,} more", _percent(chance), 0))
    return rows


def _percent(chance: Fraction) -> str:
    """Only what is impossible shows as 0, and only what is certain as 100."""
    if 0 < chance < _LEAST_SHOWN:
        return "<0.01%"
    if 0 < 1 - chance < _LEAST_SHOWN:
        return ">99.99%"
    return f"{float(chance):.2%}"
