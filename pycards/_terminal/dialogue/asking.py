"""Reads what a person types on their turn at Go Fish."""

from dataclasses import dataclass

from ..._cards import Rank, plural, rank_of_word, words
from ..._checks import brief
from ...bots._internal import best_asks
from ...games import View
from ..naming import Mention, find_names, spoken
from ..screen import Again, Choice
from ..setup import Setup
from ..wording import listed


@dataclass
class AskReader:
    view: View[Rank]
    setup: Setup

    def choices(self) -> dict[Choice, str]:
        """Every ask, and a line that makes it."""
        lines = {Choice(rank): str(rank) for rank in self.view.legal_moves}
        if self.setup.players > 2:
            for rank in self.view.legal_moves:
                for seat in self.view.targets(rank):
                    lines[Choice(rank, seat)] = f"{self._names[seat]}, any {plural(rank)}?"
        return lines

    def option_or_ask(self, line: str) -> int | Choice:
        match words(line):
            case ["1" | "2" | "3" as option]:
                return int(option)
        return self.ask(line, "an option or a rank: enter 1, 2, 3,")

    def ask(self, line: str, expected: str = "a rank: enter") -> Choice:
        self._hint_if_wanted(line)
        seats, ranks = self._seats_and_ranks(spoken(line), needs_rank=True)
        if not ranks:
            raise Again(f"{brief(line)} is not {expected} hint, or one of {self._held}.")
        return self._checked(ranks, seats)

    def target(self, rank: Rank, line: str) -> Choice:
        """The answer to a numbered list of the rank's targets. It may name another rank."""
        self._hint_if_wanted(line)
        targets, typed = self.view.targets(rank), spoken(line)
        for number, seat in enumerate(targets, 1):
            if typed in ([str(number)], [str(number), *spoken(self._names[seat])]):
                return Choice(rank, seat)
        seats, ranks = self._seats_and_ranks(typed, needs_rank=False)
        if not seats:
            raise Again(f"{brief(line)} is not on the list: enter 1 to {len(targets)}, or a name.")
        return self._checked(ranks or {rank}, seats)

    @property
    def _names(self) -> tuple[str, ...]:
        return self.setup.seat_names

    @property
    def _held(self) -> str:
        return ", ".join(map(str, self.view.legal_moves))

    def _seats_and_ranks(self, typed: list[str], needs_rank: bool) -> tuple[set[int], set[Rank]]:
        # Against a lone computer nobody needs naming, and "do you have" never means seat 0.
        names = ["" if name == "You" or self.setup.is_classic else name for name in self._names]
        mentions, rest = find_names(typed, names)
        # Inside a sentence, "a" and "as" are English: not aces, nor somebody called A.
        english = {place for place, word in enumerate(typed[:-1]) if word in ("a", "as")}
        english -= {place for place in rest[-1:] if not _ranks_in(typed[place + 1 :][:1])}
        mentions = [m for m in mentions if m.start not in english or m.start == 0 or m.length > 1]
        # Nor is "any" somebody called Any, in a line that names another.
        mentions = [m for m in mentions if typed[m.start] != "any" or m.length > 1] or mentions
        ranks = _ranks_in([typed[place] for place in rest if place not in english])
        if not ranks and (needs_rank or len(mentions) > 1):
            mention = self._meant_as_rank(typed, mentions)
            if mention:
                mentions.remove(mention)
                ranks = _ranks_in([typed[mention.start]])
        return {mention.seat for mention in mentions}, ranks

    def _meant_as_rank(self, typed: list[str], mentions: list[Mention]) -> Mention | None:
        """Which name, such as Jack, stands for the rank in a line that has no other."""
        both = [each for each in mentions if each.length == 1 and rank_of_word(typed[each.start])]
        after_any = [each for each in both if "any" in typed[: each.start][-1:]]
        own = [each for each in both if each.seat == self.view.seat]
        likely = after_any or own or both
        if len({each.seat for each in likely}) > 1:
            rank = Rank(rank_of_word(typed[likely[-1].start]) or 0)
            raise Again(
                "Those are both names and ranks. Put the name first, as in "
                f'"{self._names[likely[0].seat]}, any {plural(rank)}?"'
            )
        return likely[-1] if likely else None

    def _checked(self, ranks: set[Rank], seats: set[int]) -> Choice:
        if len(ranks) > 1:
            raise Again(f"That names more than one rank: ask for just one of {self._held}.")
        (rank,) = ranks
        if rank not in self.view.legal_moves:
            raise Again(f"You hold no {plural(rank)}: ask for one of {self._held}.")
        return Choice(rank, self._checked_target(rank, seats) if seats else None)

    def _checked_target(self, rank: Rank, seats: set[int]) -> int:
        names, targets = self._names, self.view.targets(rank)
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
            whom = f" {self._names[target]}" if self.setup.players > 2 else ""
            raise Again(f"Hint: ask{whom} for {plural(rank)}. {reason}")


def _ranks_in(typed: list[str]) -> set[Rank]:
    return {Rank(number) for number in map(rank_of_word, typed) if number}
