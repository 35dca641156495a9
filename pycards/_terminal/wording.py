"""The English that both screens use: small pieces of sentences, and how a game came out."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..games import View
from .history import Snapshot, when_emptied
from .setup import YOU, Setup


class Standing(NamedTuple):
    place: int  # from 1; equal scores share one
    seat: int
    result: str


class Ending(NamedTuple):
    standings: list[Standing]  # the best first
    verdict: str

    def lines(self, names: Sequence[str]) -> list[str]:
        ranking = [f"{place}. {names[seat]}: {result}" for place, seat, result in self.standings]
        return ["Game over.", *ranking, self.verdict]


def ending_of(view: View[Any], setup: Setup, book_noun: str) -> Ending:
    if setup.game == "joker":
        return _joker_ending(view, setup)
    return _go_fish_ending(view, setup, book_noun)


def _go_fish_ending(view: View[Any], setup: Setup, book_noun: str) -> Ending:
    scores = [len(books) for books in view.books]
    results = [counted(score, book_noun) for score in scores]
    winners = [setup.seat_names[seat] for seat in view.winners]
    if len(winners) == 1:
        verdict = f"{winners[0]} won!"
    else:
        verdict = f"It is a tie between {listed([as_object(name) for name in winners])}!"
    return Ending(_standings(scores, results), verdict)


def _joker_ending(view: View[Any], setup: Setup) -> Ending:
    """The sooner that a hand was empty, the better its place."""
    emptied = when_emptied(view)
    seats = range(setup.players)
    (loser,) = set(seats) - set(view.winners)
    scores = [-emptied.get(seat, len(view.history)) for seat in seats]
    results = ["safe" for _ in seats]
    results[loser] = f"left with the {setup.odd_card}"
    others = "Everyone else" if setup.players > 2 else setup.seat_names[view.winners[0]]
    verdict = f"{does(setup.seat_names[loser], 'lose')}. {does(others, 'win')}!"
    return Ending(_standings(scores, results), verdict)


def _standings(scores: list[int], results: list[str]) -> list[Standing]:
    standings = []
    for seat, score in enumerate(scores):
        ahead = [other for other in scores if other > score]
        standings.append(Standing(len(ahead) + 1, seat, results[seat]))
    return sorted(standings)


def score_by_seat(now: Snapshot, names: Sequence[str], book_noun: str) -> list[str]:
    scores = []
    for seat, name in enumerate(names):
        cards = counted(now.hand_sizes[seat], "card")
        books = counted(len(now.books[seat]), book_noun)
        scores.append(f"{name}: {cards}, {books}")
    return scores


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    *others, last = items
    if not others:
        return last
    return f"{', '.join(others)} {conjunction} {last}"


def as_object(name: str) -> str:
    """A seat's name, where it does not start the sentence."""
    return "you" if name == YOU else name


def does(name: str, verb: str) -> str:
    """As in "You win" and "Ann wins"."""
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"
