"""The one loop of every game: ask each seat for its move, save, and show what happened."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from random import Random
from typing import Any, cast

from ..._cards import normalized
from ...games import View
from ...games._internal import how_to_play
from ..history import own_last_move
from ..saves.content import GameInPlay
from ..saves.saver import Saver
from ..screen import LONGEST_LINE, Answer, Choice, NoAnswer, Question, Quit, Screen
from ..setup import Setup


class Dialogue(ABC):
    """A subclass has one game's questions, which are the same on both screens."""

    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    @property
    def setup(self) -> Setup:
        return self.screen.setup

    def play(self, playing: GameInPlay, saver: Saver, is_new: bool) -> None:
        """Plays the game to its end."""
        game: Any = playing.game
        self._save(playing, saver)
        self.screen.introduce()
        viewer = None  # the seat of the person at the keyboard
        if self.setup.people == 1 or game.over:
            viewer = 0
            self.sit_down(game.view(viewer), is_new)

        while not game.over:
            seat = game.player
            view = game.view(seat)
            if seat < self.setup.people:
                if seat != viewer:
                    self._pass_the_keyboard(view)
                    viewer = seat
                self.screen.show_turn(view)
                move = self.person_move(view)
            else:
                self.before_computer_move()
                move = self.computer_move(view, playing.rngs[seat])
            game.play(move)
            self._save(playing, saver)
            if viewer is not None:
                self.screen.show_move(game.view(viewer), len(view.history))

        footnote = ""
        if self.setup.riffles is None:
            footnote = f"To play this deal again, use --seed {playing.seed}"
        self.screen.finish(game.view(viewer or 0), footnote)

    def _save(self, playing: GameInPlay, saver: Saver) -> None:
        warning = saver.save(playing)
        if warning:
            self.screen.warn(warning)

    def _pass_the_keyboard(self, view: View[Any]) -> None:
        prompt = f"{self.setup.seat_names[view.seat]} is next. Hit Enter when ready:"
        with self.screen.hands_hidden(view):
            self.ask(Question(prompt, str))
        self.sit_down(view, is_new=False)

    def sit_down(self, view: View[Any], is_new: bool) -> None:
        """Tells a person what has happened, from their own last move on."""
        self.screen.tell(view, own_last_move(view))

    # Asking

    def ask(self, question: Question[Answer]) -> Answer:
        """Asks until it is answered, and obeys any commands meanwhile."""
        self.screen.show_options(question)
        while True:
            line = self.screen.read_line(question)
            if isinstance(line, Choice):
                return cast(Answer, line)
            if len(line) > LONGEST_LINE:
                self.screen.say(f"That line is too long: use at most {LONGEST_LINE:,} characters.")
                continue
            command = self.command_in(line, question)
            if command:
                command()
                continue
            try:
                return question.read(line)
            except NoAnswer as reply:
                self.screen.say(str(reply))

    def command_in(self, line: str, question: Question[Any]) -> Callable[[], None] | None:
        commands = {"help": self._show_help, "?": self._show_help}
        if question.can_quit:
            commands["quit"] = _quit
        return commands.get(normalized(line))

    def _show_help(self) -> None:
        setup = self.setup
        rules = how_to_play(setup.game, setup.rules, setup.players, setup.is_classic)
        self.screen.say(rules.replace("book", self.screen.book_noun))
        self.screen.say(self.what_to_type())

    # Each game's own part

    @abstractmethod
    def what_to_type(self) -> str:
        """The help's last line."""

    @abstractmethod
    def before_game(self) -> None: ...

    @abstractmethod
    def person_move(self, view: View[Any]) -> object: ...

    def before_computer_move(self) -> None:
        """Only the dealer waits to be told to move."""
        return

    @abstractmethod
    def computer_move(self, view: View[Any], rng: Random) -> object: ...

    @abstractmethod
    def after_game(self) -> None: ...


def _quit() -> None:
    raise Quit
