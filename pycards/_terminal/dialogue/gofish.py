"""Go Fish's questions, and its computers' moves."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from ..._cards import Rank
from ...bots import Bot
from ...bots._internal import LEVELS, best_asks
from ...games import Ask, View
from ..screen import Back, Choice, Question, Screen, numbered
from ..wording import listed
from .asking import AskReader
from .hints import explained
from .loop import Dialogue
from .next_step import MENU_PROMPT, NextStep, Offers, opening_menu, play_again


class GoFishDialogue(Dialogue):
    def __init__(self, screen: Screen, view: View[Any] | None, own_bot: Bot | None) -> None:
        super().__init__(screen, view)
        self._own_bot = own_bot

    def what_to_type(self) -> str:
        ways = "a rank (seven, 7, k)" if self.is_q_for_quit else "a rank (seven, 7, q)"
        if self.setup.has_menus:
            ways = f"a menu number, {ways}"
        if self.setup.players > 2:
            ways += f", a name and a rank ({self.setup.player_names[-1]}, any kings?)"
        return f"On your turn, type {ways}, or hint. Type quit to leave."

    def commands(self, question: Question[Any]) -> dict[str, Callable[[], None]]:
        commands = super().commands(question)
        if self.view and question.choices:
            commands["hint"] = partial(self._show_hint, self.view)
            commands.pop("q", None)  # here it may be a queen, so the reader asks which
        return commands

    def _show_hint(self, view: View[Rank]) -> None:
        rank, target, reason = best_asks(view)[0]
        names = self.setup.seat_names
        why = explained(view, names, rank, target, reason)
        lines = AskReader(view, self.setup).choices()
        if self.setup.players > 2:
            self.screen.say(f"Hint: ask {names[target]} for {rank.plural}. {why}")
            self.screen.suggest(lines[Choice(rank, target)])
        else:
            self.screen.say(f"Hint: ask for {rank.plural}. {why}")
            self.screen.suggest(lines[Choice(rank)])

    def ask_what_next(self, offers: Offers) -> NextStep:
        if self.view:
            self.screen.say("")
        if self.setup.has_menus:
            return self.ask(opening_menu(offers))
        return self.ask(play_again(offers, has_menus=False))

    def person_move(self, view: View[Rank]) -> Ask:
        reader = AskReader(view, self.setup, self.screen.is_interactive, self.is_q_for_quit)
        which_rank = Question(
            "What rank do you want to ask for?", reader.ask, choices=reader.choices()
        )
        while True:
            with suppress(Back):
                if self.setup.has_menus:
                    choice = self._ask_by_the_menu(which_rank, reader)
                else:
                    choice = self.ask(which_rank)
                while choice.seat is None and len(view.targets(choice.card)) > 1:
                    choice = self.ask(self._whom_to_ask(choice, reader))
                return choice.card if choice.seat is None else (choice.card, choice.seat)

    def _ask_by_the_menu(self, which_rank: Question[Choice], reader: AskReader) -> Choice:
        books = f"{self.setup.kind.book_noun}s"
        theirs = "computer's" if self.setup.is_classic else "the others'"
        options = numbered("Make a guess", f"View your {books}", f"View {theirs} {books}")
        menu = Question(MENU_PROMPT, reader.option_or_ask, options, which_rank.choices)
        while True:
            answer = self.ask(menu)
            if isinstance(answer, Choice):
                return answer
            if answer == 1:
                return self.ask(replace(which_rank, can_go_back=True))
            self._show_books(reader.view, answer)

    def _whom_to_ask(self, so_far: Choice, reader: AskReader) -> Question[Choice]:
        rank = Rank(so_far.card)
        targets = reader.view.targets(rank)
        names = [self.setup.seat_names[seat] for seat in targets]
        question = Question(
            f"Who do you want to ask: {listed(names, 'or')}?",
            partial(reader.target_by_name, rank),
            choices={Choice(rank, seat): self.setup.seat_names[seat] for seat in targets},
            so_far=so_far,
            own_words=names,  # as somebody may be called Hand
            can_go_back=True,
        )
        if not self.setup.has_menus:
            return question
        read = partial(reader.target_by_number, rank)
        return replace(
            question, prompt="Who do you want to ask?", read=read, options=numbered(*names)
        )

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
        from ...arena._internal import move_of  # here, as most games do without the arena

        assert self._own_bot
        # A save counts the bits drawn from `rng`. Whatever a user's bot does, this draws 256.
        return move_of(self.setup.level, self._own_bot, view, Random(rng.getrandbits(256)))
