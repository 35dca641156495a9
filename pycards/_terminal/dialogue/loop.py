"""What every game's dialogue shares: the loop of moves, and the commands at any question."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, cast

from ..._cards import normalized
from ...games import View
from ...games._internal import how_to_play
from ..history import ONLOOKER, Snapshot, for_onlookers, move_places, own_last_move, snapshot
from ..naming import folded
from ..saves.content import GameInPlay
from ..saves.saver import Saver
from ..screen import LONGEST_LINE, Answer, Choice, NoAnswer, Question, Quit, Screen, pause
from ..setup import GameSetup
from ..wording import counted, score_by_seat
from .next_step import NextStep, Offers


class Dialogue(ABC):
    """A subclass has one game's questions, which are the same on both screens."""

    def __init__(self, screen: Screen, view: View[Any] | None) -> None:
        self.screen = screen
        self.view = view  # of the last person at the keyboard, once there is a game
        self._is_hidden = False  # that person has not yet taken the keyboard

    @property
    def setup(self) -> GameSetup:
        return self.screen.setup

    @property
    def is_q_for_quit(self) -> bool:
        """As it is on the form. The classic dialogues, and scripts, know it only as a queen."""
        return self.screen.is_interactive and not self.setup.has_menus

    def play(self, playing: GameInPlay, saver: Saver, is_new: bool) -> None:
        """Plays the game to its end."""
        game = playing.game
        footnote = _how_to_deal_again(playing)
        try:
            self._play_moves(playing, saver, is_new)
        finally:  # as somebody may leave while the last move is shown
            if game.over:
                self.view = game.view(self.view.seat if self.view else self.setup.peoples_seats[0])
                self.screen.record_result(self.view, footnote)
        wins = [game.winners.count(seat) for seat in self.setup.seats_by_player]
        self.screen.score.add(self.setup, wins)
        self.screen.celebrate(game.view(0), footnote)

    def _play_moves(self, playing: GameInPlay, saver: Saver, is_new: bool) -> None:
        game: Any = playing.game
        people = self.setup.peoples_seats
        # Among people at a terminal, a hand is in view only on its own turn.
        has_onlookers = len(people) > 1 and self.screen.is_interactive
        self._save(playing, saver)
        self.screen.introduce()
        viewer = ONLOOKER  # or the seat of the person at the keyboard
        if len(people) == 1 or game.over:
            viewer = people[0]
            self.view = game.view(viewer)
            self.sit_down(self.view, is_new)
        elif has_onlookers:
            self.sit_down(for_onlookers(game.view(0)), is_new)

        while not game.over:
            seat = game.player
            view = game.view(seat)
            start = len(view.history)
            if seat in people:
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

            if viewer != ONLOOKER:
                self.view = game.view(viewer)
                self.screen.show_move(self.view, start)
                if has_onlookers and not game.over and game.player != viewer:
                    self._hide_hand(self.view, start)
                    viewer = ONLOOKER
            elif has_onlookers:
                self.screen.show_move(for_onlookers(game.view(seat)), start)

    def _save(self, playing: GameInPlay, saver: Saver) -> None:
        warning = saver.save(playing)
        if warning:
            self.screen.warn(warning)

    def _hide_hand(self, view: View[Any], start: int) -> None:
        last_look = pause(f"{self.setup.seat_names[view.seat]}, hit Enter to hide your cards:")
        self.screen.hide_hand(for_onlookers(view), start, partial(self.ask, last_look))

    def _pass_the_keyboard(self, view: View[Any]) -> None:
        prompt = f"{self.setup.seat_names[view.seat]} is next. Hit Enter when ready:"
        self.view = view
        self._is_hidden = True
        with self.screen.handing_over(for_onlookers(view), view.seat):
            self.ask(pause(prompt))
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
            command = self.commands(question).get(normalized(line).rstrip(".!?") or line.strip())
            if command and folded(line) not in map(folded, question.own_words):
                command()
                continue
            try:
                return question.read(line)
            except NoAnswer as reply:
                self.screen.say(str(reply))
                self.screen.suggest(reply.suggestion)

    def commands(self, question: Question[Any]) -> dict[str, Callable[[], None]]:
        """By what to type."""
        commands = dict(self.screen.commands())
        commands |= dict.fromkeys(["help", "?", "rules"], self._show_help)
        if question.can_quit:
            words = ["quit", "exit", "q"] if self.is_q_for_quit else ["quit", "exit"]
            commands |= dict.fromkeys(words, _quit)
        if self.view:
            commands["hand"] = partial(self._repeat_hand, self.view)
            commands["score"] = partial(self._repeat_score, self.view)
            commands["again"] = partial(self._repeat_moves, self.view)
        return commands

    def _repeat_hand(self, view: View[Any]) -> None:
        if self._is_hidden:
            self._say_it_is_hidden(view)
        else:
            names = [card.name for card in sorted(self.cards_in_sight(view).hand)]
            self.screen.say(f"Your hand: {', '.join(names) or '(none)'}.")

    def cards_in_sight(self, view: View[Any]) -> Snapshot:
        return snapshot(view)

    def _repeat_score(self, view: View[Any]) -> None:
        scores = score_by_seat(self.cards_in_sight(view), self.setup)
        if self.setup.kind.has_pile:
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
        self.screen.say(rules.replace("book", setup.kind.book_noun))
        self.screen.show_controls()
        self.screen.say(self.what_to_type())
        self.screen.say(
            "Type hand or score to have those repeated, or again for what has happened since "
            "your last move."
        )

    # Each game's own part

    @abstractmethod
    def what_to_type(self) -> str:
        """For the help."""

    @abstractmethod
    def ask_what_next(self, offers: Offers) -> NextStep:
        """Between games."""

    @abstractmethod
    def person_move(self, view: View[Any]) -> object: ...

    def before_computer_move(self) -> None:
        """Only the dealer waits to be told to move."""
        return

    @abstractmethod
    def computer_move(self, view: View[Any], rng: Random) -> object: ...


def _how_to_deal_again(playing: GameInPlay) -> str:
    setup = playing.setup
    if setup.riffles is not None:
        return ""
    flags = f"--seed {playing.seed}"
    if setup.dealer:
        flags += f" --dealer {setup.dealer}"
    return f"To play this deal again, use {flags}"


def _quit() -> None:
    raise Quit
