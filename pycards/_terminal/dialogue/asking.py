"""Reads what a person types on their turn at Go Fish."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from ..._cards import Rank, rank_of_token, tokens
from ..._checks import brief
from ...games import View
from ..naming import Mention, find_names, folded
from ..screen import Choice, NoAnswer
from ..setup import YOU, GameSetup
from ..wording import listed

_NEAR_ENOUGH = 0.65  # how alike a word must be to a rank's name, where 1 is the same


@dataclass
class AskReader:
    view: View[Rank]
    setup: GameSetup
    is_interactive: bool = False  # a person makes slips, where a script means what it says
    is_q_for_quit: bool = False  # at other questions, so here it could mean either

    def choices(self) -> dict[Choice, str]:
        """Every ask, and a line that makes it."""
        lines = {Choice(rank): str(rank) for rank in self.view.legal_moves}
        if self.setup.players > 2:
            for rank in self.view.legal_moves:
                for seat in self.view.targets(rank):
                    lines[Choice(rank, seat)] = f"{self._names[seat]}, any {rank.plural}?"
        return lines

    def option_or_ask(self, line: str) -> int | Choice:
        match tokens(line):
            case ["1" | "2" | "3" as option]:
                return int(option)
        return self.ask(line, "an option or a rank: enter 1, 2, 3,")

    def ask(self, line: str, expected: str = "a rank: enter") -> Choice:
        seats, ranks = self._seats_and_ranks(folded(line), needs_rank=True)
        if not ranks:
            self._offer_the_nearest_rank(line, seats)
            raise NoAnswer(f"{brief(line)} is not {expected} hint, or one of {self._own_ranks}.")
        return self._checked(ranks, seats)

    def _offer_the_nearest_rank(self, line: str, seats: set[int]) -> None:
        """Raises ``NoAnswer`` if a word is a slip for a rank that is held."""
        if not self.is_interactive:
            return
        likeness, rank = max(
            (SequenceMatcher(None, word, name).ratio(), rank)
            for rank in self.view.rules.ranks
            for name in (str(rank), rank.plural)
            for word in folded(line) or [""]
        )
        if likeness >= _NEAR_ENOUGH and rank in self.view.legal_moves:
            lines = self.choices()
            meant = lines.get(self._checked({rank}, seats), lines[Choice(rank)])
            raise NoAnswer(f"{brief(line)} names no rank. Did you mean {rank.plural}?", meant)

    def target_by_number(self, rank: Rank, line: str) -> Choice:
        """The answer to a numbered list of the rank's targets. It may name another rank."""
        targets = self.view.targets(rank)
        typed = folded(line)
        for number, seat in enumerate(targets, 1):
            if typed in ([str(number)], [str(number), *folded(self._names[seat])]):
                return Choice(rank, seat)
        seats, ranks = self._seats_and_ranks(typed, needs_rank=False)
        if not seats:
            raise NoAnswer(
                f"{brief(line)} is not on the list: enter 1 to {len(targets)}, or a name."
            )
        return self._checked(ranks or {rank}, seats)

    def target_by_name(self, rank: Rank, line: str) -> Choice:
        """Whom to ask for the rank. The line may name another rank, with or without a name."""
        seats, ranks = self._seats_and_ranks(folded(line), needs_rank=False)
        if not seats and not ranks:
            names = [self._names[seat] for seat in self.view.targets(rank)]
            raise NoAnswer(f"{brief(line)} is not a name: ask {listed(names, 'or')}.")
        return self._checked(ranks or {rank}, seats)

    @property
    def _names(self) -> tuple[str, ...]:
        return self.setup.seat_names

    @property
    def _own_ranks(self) -> str:
        return ", ".join(map(str, self.view.legal_moves))

    def _seats_and_ranks(self, typed: list[str], needs_rank: bool) -> tuple[set[int], set[Rank]]:
        if typed == ["q"] and self.is_q_for_quit:
            raise NoAnswer("Type quit to leave, or queen to ask for queens.")
        # Against a lone computer nobody needs naming, and "do you have" never means seat 0.
        names = ["" if name == YOU or self.setup.is_classic else name for name in self._names]
        mentions, other_places = find_names(typed, names)
        articles = _articles(typed, other_places)
        mentions = _without_english(mentions, typed, articles)
        ranks = _ranks_in([typed[place] for place in other_places if place not in articles])
        if not ranks and (needs_rank or len(mentions) > 1):
            mention = self._meant_as_rank(typed, mentions)
            if mention:
                mentions.remove(mention)
                ranks = _ranks_in([typed[mention.start]])
        return {mention.seat for mention in mentions}, ranks

    def _meant_as_rank(self, typed: list[str], mentions: list[Mention]) -> Mention | None:
        """Which name, such as Jack, stands for the rank in a line that has no other."""
        both = [each for each in mentions if each.length == 1 and rank_of_token(typed[each.start])]
        after_any = [each for each in both if each.start > 0 and typed[each.start - 1] == "any"]
        own = [each for each in both if each.seat == self.view.seat]
        likely = after_any or own or both
        if not likely:
            return None
        if len({each.seat for each in likely}) > 1:
            (rank,) = _ranks_in([typed[likely[-1].start]])
            raise NoAnswer(
                "Those are both names and ranks. Put the name first, as in "
                f'"{self._names[likely[0].seat]}, any {rank.plural}?"'
            )
        return likely[-1]

    def _checked(self, ranks: set[Rank], seats: set[int]) -> Choice:
        if len(ranks) > 1:
            raise NoAnswer(f"That names more than one rank: ask for just one of {self._own_ranks}.")
        (rank,) = ranks
        if rank not in self.view.legal_moves:
            raise NoAnswer(f"You hold no {rank.plural}: ask for one of {self._own_ranks}.")
        if not seats:
            return Choice(rank)
        return Choice(rank, self._checked_target(rank, seats))

    def _checked_target(self, rank: Rank, seats: set[int]) -> int:
        targets = self.view.targets(rank)
        others = seats - {self.view.seat}
        if not others:
            fault = "You cannot ask yourself"
        elif len(others) > 1:
            fault = "That names more than one player"
        else:
            (seat,) = others
            if seat in targets:
                return seat
            name = self._names[seat]
            if self.view.hand_sizes[seat]:
                fault = f"{name} had no {rank.plural} when last asked, and cannot draw any"
            else:
                fault = f"{name} has no cards left"
        allowed = [self._names[target] for target in targets]
        raise NoAnswer(f"{fault}: ask {listed(allowed, 'or')}.")


def _articles(typed: list[str], other_places: list[int]) -> set[int]:
    """The places inside a sentence where "a" or "as" is English, and does not mean aces."""
    articles = {place for place, token in enumerate(typed[:-1]) if token in ("a", "as")}
    if other_places:
        last = other_places[-1]
        if last in articles and not rank_of_token(typed[last + 1]):  # as in "a bob"
            articles.remove(last)
    return articles


def _without_english(
    mentions: list[Mention], typed: list[str], articles: set[int]
) -> list[Mention]:
    """Leaves out "a" and "any" where they do not stand for people of those names."""
    names = []
    anys = []
    for mention in mentions:
        if mention.length > 1:
            names.append(mention)
        elif typed[mention.start] == "any":
            anys.append(mention)
        elif mention.start == 0 or mention.start not in articles:
            names.append(mention)
    return names or anys


def _ranks_in(typed: list[str]) -> set[Rank]:
    return {Rank(number) for number in map(rank_of_token, typed) if number}
