"""Go Fish's questions."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from ..._cards import Rank, tokens
from ..._checks import brief
from ...bots._internal import LEVELS, best_asks
from ...games import View
from ...games._internal import Ask
from ..screen import Back, Choice, NoAnswer, Question, Quit, numbered
from .asking import AskReader
from .loop import Dialogue, Wish

_MENU_PROMPT = "Please choose an option to continue:"
_RANK_PROMPT = "What rank do you want to ask for?"
_TARGET_PROMPT = "Who do you want to ask?"
_MOVE_TIMEOUT = 10


class GoFishDialogue(Dialogue):
    def what_to_type(self) -> str:
        ways = "a menu number, a rank (seven, 7, q)"
        if self.setup.players > 2:
            ways += f", a name and a rank ({self.setup.seat_names[-1]}, any kings?)"
        return f"On your turn, type {ways}, or hint. Type quit to leave."

    def command_in(self, line: str, question: Question[Any]) -> Callable[[], None] | None:
        if self.view and question.choices and tokens(line) == ["hint"]:
            return partial(self._show_hint, self.view)
        return super().command_in(line, question)

    def _show_hint(self, view: View[Rank]) -> None:
        rank, target, reason = best_asks(view)[0]
        self.screen.show_hint(view, rank, target, reason)

    def ask_what_next(self, offers: Mapping[Wish, str]) -> Wish:
        if self.view:
            self.screen.say("")
        self.screen.welcome()
        options = numbered("Play a new game", "Exit the program", *offers.values())
        read = partial(_read_wish, [Wish.PLAY, None, *offers])
        return self.ask(Question(_MENU_PROMPT, read, options, default="1"))

    def person_move(self, view: View[Rank]) -> Ask:
        reader = AskReader(view, self.setup)
        choices = reader.choices()
        books = f"{self.screen.book_noun}s"
        theirs = "computer's" if self.setup.is_classic else "the others'"
        options = numbered("Make a guess", f"View your {books}", f"View {theirs} {books}")
        menu = Question(_MENU_PROMPT, reader.option_or_ask, options, choices)
        which_rank = Question(_RANK_PROMPT, reader.ask, choices=choices, can_go_back=True)
        while True:
            with suppress(Back):
                answer = self.ask(menu)
                if answer == 1:
                    answer = self.ask(which_rank)
                if isinstance(answer, Choice):
                    return self._with_target(answer, reader)
                self._show_books(view, answer)

    def _with_target(self, choice: Choice, reader: AskReader) -> Ask:
        """Asks whom to ask, if that is still open."""
        rank = Rank(choice.card)
        targets = reader.view.targets(rank)
        if choice.seat is None and len(targets) > 1:
            names = {Choice(rank, seat): self.setup.seat_names[seat] for seat in targets}
            whom = Question(
                _TARGET_PROMPT,
                partial(reader.target, rank),
                options=numbered(*names.values()),
                choices=names,
                so_far=choice,
                can_go_back=True,
            )
            choice = self.ask(whom)
        if choice.seat is None:
            return choice.card
        return choice.card, choice.seat

    def _show_books(self, view: View[Rank], option: int) -> None:
        if option == 2:
            seats = [view.seat]
        else:
            seats = [seat for seat in range(self.setup.players) if seat != view.seat]
        self.screen.show_books(view, seats)
        rank = Rank(option)
        if rank in view.legal_moves:
            self.screen.say(f"Tip: to ask for {rank.plural} here, spell it out: {rank}")

    def computer_move(self, view: View[Rank], rng: Random) -> Ask:
        if self.setup.level in LEVELS:
            return LEVELS[self.setup.level](view, rng)
        from ...arena._internal import ask_bot  # here, as most games do without the arena

        # A save counts the bits drawn from `rng`. Whatever a user's bot does, this draws 256.
        return ask_bot(self.setup.level, view, Random(rng.getrandbits(256)), _MOVE_TIMEOUT)


def _read_wish(wishes: list[Wish | None], line: str) -> Wish:
    """The wishes are in the menu's order, with None for leaving."""
    for number, wish in enumerate(wishes, 1):
        if tokens(line) == [str(number)]:
            if wish is None:
                raise Quit
            return wish
    raise NoAnswer(f"{brief(line)} is not an option: enter 1 to play or 2 to exit.")
