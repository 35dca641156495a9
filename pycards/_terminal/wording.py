"""The English that the terminal shares: small pieces of sentences, scores, and a game's result."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..games import View
from .history import Snapshot, when_emptied
from .setup import YOU, GameSetup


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


def ending_of(view: View[Any], setup: GameSetup) -> Ending:
    if setup.kind.odd_card:
        return _ending_by_the_odd_card(view, setup)
    return _ending_by_books(view, setup)


def _ending_by_books(view: View[Any], setup: GameSetup) -> Ending:
    scores = [len(books) for books in view.books]
    results = [counted(score, setup.kind.book_noun) for score in scores]
    winners = [setup.seat_names[seat] for seat in view.winners]
    if len(winners) == 1:
        verdict = f"{winners[0]} won!"
    else:
        verdict = f"It is a tie between {listed([as_object(name) for name in winners])}!"
    return Ending(_standings(scores, results), verdict)


def _ending_by_the_odd_card(view: View[Any], setup: GameSetup) -> Ending:
    """The sooner that a hand was empty, the better its place."""
    emptied = when_emptied(view)
    seats = range(setup.players)
    (loser,) = set(seats) - set(view.winners)
    scores = [-emptied.get(seat, len(view.history)) for seat in seats]
    results = ["safe" for _ in seats]
    results[loser] = f"left with the {setup.kind.odd_card}"
    others = "Everyone else" if setup.players > 2 else setup.seat_names[view.winners[0]]
    verdict = f"{does(setup.seat_names[loser], 'lose')}. {does(others, 'win')}!"
    return Ending(_standings(scores, results), verdict)


def _standings(scores: list[int], results: list[str]) -> list[Standing]:
    standings = []
    for seat, score in enumerate(scores):
        ahead = [other for other in scores if other > score]
        standings.append(Standing(len(ahead) + 1, seat, results[seat]))
    return sorted(standings)


def score_by_seat(now: Snapshot, setup: GameSetup) -> list[str]:
    scores = []
    for seat, name in enumerate(setup.seat_names):
        cards = counted(now.hand_sizes[seat], "card")
        books = counted(len(now.books[seat]), setup.kind.book_noun)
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


def is_or_are(name: str) -> str:
    return "are" if name == YOU else "is"


def does(name: str, verb: str) -> str:
    """As in "You win" and "Ann wins"."""
    return f"{name} {verb}" if name == YOU else f"{name} {verb}s"
