"""How a finished game came out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..games import View
from .history import when_emptied
from .setup import Setup


class Ending(NamedTuple):
    places: list[int]  # by seat, from 1; equal scores share one
    ranking: list[str]  # a line for each seat, the best first
    verdict: str


def ending_of(view: View[Any], setup: Setup, book_noun: str = "book") -> Ending:
    if setup.game == "joker":
        return _of_joker(view, setup)
    return _of_go_fish(view, setup, book_noun)


def _of_go_fish(view: View[Any], setup: Setup, book_noun: str) -> Ending:
    scores, winners = [*map(len, view.books)], [setup.seat_names[seat] for seat in view.winners]
    tie = f"It is a tie between {listed([*map(as_object, winners)])}!"
    verdict = tie if len(winners) > 1 else f"{winners[0]} won!"
    return _ranked(setup.seat_names, scores, [counted(each, book_noun) for each in scores], verdict)


def _of_joker(view: View[Any], setup: Setup) -> Ending:
    names, emptied, seats = setup.seat_names, when_emptied(view), range(setup.players)
    (loser,) = set(seats) - set(view.winners)
    others = "Everyone else" if setup.players > 2 else names[view.winners[0]]
    return _ranked(
        names,
        [-emptied.get(seat, len(view.history)) for seat in seats],
        [f"left with the {setup.odd_card}" if seat == loser else "safe" for seat in seats],
        f"{names[loser]} loses. {others} wins!",
    )


def _ranked(names: Sequence[str], scores: list[int], notes: list[str], verdict: str) -> Ending:
    places = [1 + sum(other > score for other in scores) for score in scores]
    seats = sorted(range(len(places)), key=places.__getitem__)
    return Ending(places, [f"{places[s]}. {names[s]}: {notes[s]}" for s in seats], verdict)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def numbered(options: Sequence[str]) -> list[str]:
    return [f"{number}. {option}" for number, option in enumerate(options, 1)]


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def as_object(name: str) -> str:
    """A seat's name, where it does not start the sentence."""
    return "you" if name == "You" else name
