"""Go Fish's questions."""

from contextlib import suppress
from functools import partial
from random import Random

from ..._cards import Rank, plural, words
from ..._checks import brief
from ...bots._internal import LEVELS
from ...games import View
from ...games._internal import Ask
from ..screen import Again, Back, Choice, Question, Quit
from .asking import AskReader
from .loop import Dialogue

_MENU_PROMPT = "Please choose an option to continue:"
_RANK_PROMPT = "What rank do you want to ask for?"
_TARGET_PROMPT = "Who do you want to ask?"
_MOVE_TIMEOUT = 10


class GoFishDialogue(Dialogue):
    def help(self) -> str:
        whom, holder, example = " the other player", "they have", ""
        if self.setup.is_classic:
            whom, holder = "", "the computer has"
        elif self.setup.players > 2:
            whom = " any player"
            example = f", a name and a rank ({self.setup.seat_names[-1]}, any kings?)"
        return (
            f"Ask{whom} for a rank that you hold. If {holder} any, you get them all and go again. "
            "If not, Go Fish: draw a card, and go again only if it is the rank that you asked for. "
            f"{' '.join(self.setup.rules_in_words).replace('book', self.screen.book_noun)}\n"
            f"On your turn, type a menu number, a rank (seven, 7, q){example}, or hint. "
            "Type quit to leave."
        )

    def before_game(self) -> None:
        self.screen.welcome()
        options = "Play a new game", "Exit the program"
        self.screen.ask(Question(_MENU_PROMPT, _read_start_option, options, default="1"))

    def person_move(self, view: View[Rank]) -> Ask:
        reader = AskReader(view, self.setup)
        theirs = "computer's" if self.setup.is_classic else "the others'"
        books = f"{self.screen.book_noun}s"
        options = "Make a guess", f"View your {books}", f"View {theirs} {books}"
        menu = Question(_MENU_PROMPT, reader.option_or_ask, options, reader.choices())
        rank = Question(_RANK_PROMPT, reader.ask, choices=menu.choices, can_go_back=True)
        while True:
            with suppress(Back):
                answer = self.screen.ask(menu)
                if answer == 1:
                    answer = self.screen.ask(rank)
                if isinstance(answer, Choice):
                    return self._aimed(answer, reader)
                self._show_books(view, answer)

    def _aimed(self, choice: Choice, reader: AskReader) -> Ask:
        rank = Rank(choice.card)
        if choice.seat is None and len(targets := reader.view.targets(rank)) > 1:
            names = {Choice(rank, seat): self.setup.seat_names[seat] for seat in targets}
            read = partial(reader.target, rank)
            choice = self.screen.ask(
                Question(_TARGET_PROMPT, read, [*names.values()], names, choice, can_go_back=True)
            )
        return choice.card if choice.seat is None else (choice.card, choice.seat)

    def _show_books(self, view: View[Rank], option: int) -> None:
        others = [seat for seat in range(self.setup.players) if seat != view.seat]
        self.screen.show_books(view, [view.seat] if option == 2 else others)
        if (rank := Rank(option)) in view.legal_moves:
            self.screen.say(f"Tip: to ask for {plural(rank)} here, spell it out: {rank}")

    def computer_move(self, view: View[Rank], rng: Random) -> Ask:
        if self.setup.level in LEVELS:
            return LEVELS[self.setup.level](view, rng)
        from ...arena._internal import ask_bot  # here, as most games do without the arena

        # A save counts the words drawn from `rng`. Whatever a user's bot does, this draws eight.
        return ask_bot(self.setup.level, view, Random(rng.getrandbits(256)), _MOVE_TIMEOUT)

    def after_game(self) -> None:
        self.screen.say("")


def _read_start_option(line: str) -> None:
    if words(line) == ["2"]:
        raise Quit
    if words(line) != ["1"]:
        raise Again(f"{brief(line)} is not an option: enter 1 to play or 2 to exit.")
