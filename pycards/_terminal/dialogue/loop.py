"""The one loop of every game: ask each seat for its move, save, and show what happened."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import partial
from random import Random
from typing import Any, cast

from ..._cards import normalized
from ...games import View
from ...games._internal import how_to_play
from ..history import Snapshot, move_places, own_last_move, snapshot
from ..naming import folded
from ..saves.content import GameInPlay
from ..saves.saver import Saver
from ..screen import LONGEST_LINE, Answer, Choice, NoAnswer, Question, Quit, Screen
from ..setup import Setup
from ..wording import counted, score_by_seat


class Wish(Enum):
    """What to do between games."""

    PLAY = auto()
    CHANGE = auto()
    CONTINUE = auto()
    LEVEL_UP = auto()


class Dialogue(ABC):
    """A subclass has one game's questions, which are the same on both screens."""

    def __init__(self, screen: Screen, view: View[Any] | None) -> None:
        self.screen = screen
        self.view = view  # of the person at the keyboard, once there is a game
        self._is_hidden = False  # that person has not yet taken the keyboard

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
            self.view = game.view(viewer)
            self.sit_down(self.view, is_new)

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
                self.view = game.view(viewer)
                self.screen.show_move(self.view, len(view.history))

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
        self.view = view
        self._is_hidden = True
        with self.screen.hands_hidden(view):
            self.ask(Question(prompt, str))
        self._is_hidden = False
        self.sit_down(view, is_new=False)

    def sit_down(self, view: View[Any], is_new: bool) -> None:
        """Tells a person what has happened, from their own last move on."""
        if is_new:
            self.screen.show_move(view, 0)
        else:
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
        commands: dict[str, Callable[[], None]] = {"help": self._show_help, "?": self._show_help}
        if question.can_quit:
            commands["quit"] = _quit
        if self.view:
            commands["hand"] = partial(self._repeat_hand, self.view)
            commands["score"] = partial(self._repeat_score, self.view)
            commands["again"] = partial(self._repeat_moves, self.view)
        is_a_name = folded(line) in map(folded, question.options.values())
        if is_a_name:  # somebody called Hand is on the list of whom to ask
            return None
        return commands.get(normalized(line))

    def _repeat_hand(self, view: View[Any]) -> None:
        if self._is_hidden:
            self._say_it_is_hidden(view)
        else:
            names = [card.name for card in sorted(self.cards_in_sight(view).hand)]
            self.screen.say(f"Your hand: {', '.join(names) or '(none)'}.")

    def cards_in_sight(self, view: View[Any]) -> Snapshot:
        return snapshot(view)

    def _repeat_score(self, view: View[Any]) -> None:
        scores = score_by_seat(
            self.cards_in_sight(view), self.setup.seat_names, self.setup.book_noun
        )
        if self.setup.game == "gofish":
            scores.append(f"Pile: {counted(view.pile_size, 'card')}")
        self.screen.say(" ".join(f"{score}." for score in scores))

    def _repeat_moves(self, view: View[Any]) -> None:
        if self._is_hidden:
            self._say_it_is_hidden(view)
        elif move_places(view.history):
            self.screen.repeat(view)
        else:
            self.screen.say("Nobody has moved yet.")

    def _say_it_is_hidden(self, view: View[Any]) -> None:
        self.screen.say(f"That is hidden until {self.setup.seat_names[view.seat]} hits Enter.")

    def _show_help(self) -> None:
        setup = self.setup
        rules = how_to_play(setup.game, setup.rules, setup.players, setup.is_classic)
        self.screen.say(rules.replace("book", self.screen.book_noun))
        self.screen.say(self.what_to_type())
        if self.screen.is_interactive:  # what a script reads through a pipe never changes
            self.screen.say(
                "Type hand or score to have those repeated, or again for what has happened since "
                "your last move."
            )

    # Each game's own part

    @abstractmethod
    def what_to_type(self) -> str:
        """For the help."""

    @abstractmethod
    def ask_what_next(self, offers: Mapping[Wish, str]) -> Wish:
        """Between games. The offers are what this screen has besides playing and leaving."""

    @abstractmethod
    def person_move(self, view: View[Any]) -> object: ...

    def before_computer_move(self) -> None:
        """Only the dealer waits to be told to move."""
        return

    @abstractmethod
    def computer_move(self, view: View[Any], rng: Random) -> object: ...


def _quit() -> None:
    raise Quit
