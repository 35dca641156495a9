"""Reads what a person types on their turn at Go Fish."""

from dataclasses import dataclass

from .._cards import Rank, rank_of_word, words
from .._checks import brief
from ..bots._internal import best_asks
from ..games import View
from ..games._internal import plural
from .screen import Again, listed
from .setup import Setup

TypedAsk = tuple[Rank, int | None]  # with no target, if the line named nobody


@dataclass
class AskReader:
    view: View[Rank]
    setup: Setup

    def option_or_ask(self, line: str) -> int | TypedAsk:
        match words(line):
            case ["1" | "2" | "3" as option]:
                return int(option)
        return self.ask(line, "an option or a rank: enter 1, 2, 3,")

    def ask(self, line: str, expected: str = "a rank: enter") -> TypedAsk:
        self._hint_if_wanted(line)
        seats, typed = (
            (set(), words(line)) if self.setup.is_classic else self.setup.seats_named(line)
        )
        # Inside a sentence, "a" and "as" are English, not aces.
        typed = [word for word in typed[:-1] if word not in ("a", "as")] + typed[-1:]
        named = {Rank(number) for number in map(rank_of_word, typed) if number}
        held = ", ".join(map(str, self.view.legal_moves))
        if len(named) > 1:
            raise Again(f"That names more than one rank: ask for just one of {held}.")
        if not named:
            raise Again(f"{brief(line)} is not {expected} hint, or one of {held}.")
        rank = named.pop()
        if rank not in self.view.legal_moves:
            raise Again(f"You hold no {plural(rank)}: ask for one of {held}.")
        return rank, self._checked_target(rank, seats) if seats else None

    def target(self, rank: Rank, line: str) -> int:
        """The answer to a numbered list of the rank's targets."""
        targets = self.view.targets(rank)
        self._hint_if_wanted(line)
        for number, seat in enumerate(targets, 1):
            if words(line) == [str(number)]:
                return seat
        if seats := self.setup.seats_named(line)[0]:
            return self._checked_target(rank, seats)
        raise Again(f"{brief(line)} is not on the list: enter 1 to {len(targets)}, or a name.")

    def _checked_target(self, rank: Rank, seats: set[int]) -> int:
        names, targets = self.setup.seat_names, self.view.targets(rank)
        others = seats - {self.view.seat}
        if len(others) == 1 and (seat := min(others)) in targets:
            return seat
        if not others:
            fault = "You cannot ask yourself"
        elif len(others) > 1:
            fault = "That names more than one player"
        elif self.view.hand_sizes[seat]:
            fault = f"{names[seat]} had no {plural(rank)} when last asked, and cannot draw any"
        else:
            fault = f"{names[seat]} has no cards left"
        raise Again(f"{fault}: ask {listed([names[each] for each in targets], 'or')}.")

    def _hint_if_wanted(self, line: str) -> None:
        if words(line) == ["hint"]:
            rank, target, reason = best_asks(self.view)[0]
            whom = f" {self.setup.seat_names[target]}" if self.setup.players > 2 else ""
            raise Again(f"Hint: ask{whom} for {plural(rank)}. {reason}")
