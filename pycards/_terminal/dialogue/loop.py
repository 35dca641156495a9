"""The one loop of every game: ask each seat for its move, save, and show what happened."""

import secrets
from abc import ABC, abstractmethod
from random import Random
from typing import Any

from ..._deck import Deck
from ...games import View
from ..history import own_last_move
from ..saves.content import Sitting
from ..saves.saver import Saver
from ..screen import Question, Screen
from ..setup import Setup


def new_seed() -> int:
    return secrets.randbits(40)  # short enough to type


class Dialogue(ABC):
    """A subclass has one game's questions, which are the same on both screens."""

    def __init__(self, screen: Screen, saver: Saver) -> None:
        self.screen, self._saver = screen, saver
        screen.help = self.help()

    @property
    def setup(self) -> Setup:
        return self.screen.setup

    def run(self, deck_class: type[Deck], seed: int | None, resumed: Sitting | None) -> None:
        """Plays one game after another, until ``Quit``."""
        seed = new_seed() if seed is None else seed
        while True:
            if not resumed:
                self.before_game()
            self._play(resumed or Sitting.deal(self.setup, seed, deck_class), not resumed)
            self.after_game()
            # Each seed follows from the one before, so any of them restarts the run from there.
            seed, resumed = Random(seed).getrandbits(40), None

    def _play(self, sitting: Sitting, is_new: bool) -> None:
        game: Any = sitting.game
        self._save(sitting)
        self.screen.introduce()
        viewer = None  # the person at the keyboard
        if self.setup.people == 1 or game.over:
            viewer = self.sit_down(game.view(0), is_new)
        while not game.over:
            seat, view = game.player, game.view(game.player)
            if seat >= self.setup.people:
                if viewer is not None:
                    self.before_computer_move()
                move = self.computer_move(view, sitting.rngs[seat])
            else:
                if seat != viewer:
                    self._pass_the_keyboard(view, viewer)
                    viewer = self.sit_down(view, is_new=False)
                self.screen.show_turn(view)
                move = self.person_move(view)
            game.play(move)
            self._save(sitting)
            if viewer is not None:
                self.screen.tell(game.view(viewer), len(view.history))
        again = f"To play this deal again, use --seed {sitting.seed}"
        self.screen.finish(game.view(viewer or 0), again if self.setup.riffles is None else "")

    def _save(self, sitting: Sitting) -> None:
        if warning := self._saver.save(sitting):
            self.screen.warn(warning)

    def _pass_the_keyboard(self, view: View[Any], viewer: int | None) -> None:
        if viewer is not None:
            self.screen.pause(3)  # to read how the turn ended
        prompt = f"{self.setup.seat_names[view.seat]} is next. Hit Enter when ready:"
        self.screen.hand_over(view, Question(prompt, str))

    def sit_down(self, view: View[Any], is_new: bool) -> int:
        """Tells a person what has happened, from their own last move on."""
        self.screen.tell(view, own_last_move(view))
        return view.seat

    def before_computer_move(self) -> None:
        self.screen.pause()

    @abstractmethod
    def help(self) -> str: ...

    @abstractmethod
    def before_game(self) -> None: ...

    @abstractmethod
    def person_move(self, view: View[Any]) -> object: ...

    @abstractmethod
    def computer_move(self, view: View[Any], rng: Random) -> object: ...

    @abstractmethod
    def after_game(self) -> None: ...
