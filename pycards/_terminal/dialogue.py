"""The one loop of every game: ask each seat for its move, save, and tell what happened."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any

from .._deck import Deck
from ..games import Asked, Picked, View
from .saving import Saver
from .screen import Quit, Screen
from .setup import Setup
from .sitting import Sitting


class Dialogue(ABC):
    """A game's wording is in a subclass. That gets only views, so nothing hidden can leak."""

    def __init__(self, screen: Screen, setup: Setup, saver: Saver) -> None:
        self.screen, self.setup, self.names = screen, setup, setup.seat_names
        self._saver = saver

    def run(self, deck_class: type[Deck], seed: int | None, resumed: Sitting | None) -> None:
        """Plays one game after another, until ``Quit``."""
        self.screen.rules = self.rules()
        seed = secrets.randbits(40) if seed is None else seed  # short enough to type
        while True:
            if not resumed:
                self.before_game()
            try:
                self._play(resumed or Sitting.deal(self.setup, seed, deck_class), not resumed)
            except (Quit, KeyboardInterrupt) as leaving:
                if way_back := self._saver.way_back():
                    self.screen.say("\n" * isinstance(leaving, KeyboardInterrupt) + way_back)
                raise
            if self.setup.riffles is None:
                self.screen.say(f"To play this deal again, use --seed {seed}")
            self.after_game()
            # Each seed follows from the one before, so any of them restarts the run from there.
            seed, resumed = Random(seed).getrandbits(40), None

    def _play(self, sitting: Sitting, is_new: bool) -> None:
        game: Any = sitting.game
        self._save(sitting)
        self.introduce()
        viewer = None  # the person at the keyboard
        if self.setup.people == 1 or game.over:
            viewer = self._sit_down(game.view(0), is_live=is_new)
        while not game.over:
            seat, view = game.player, game.view(game.player)
            if seat >= self.setup.people:
                move = self.computer_move(view, sitting.rngs[seat])
            else:
                if seat != viewer:
                    self._pass_the_keyboard(seat, viewer)
                    viewer = self._sit_down(view, is_live=False)
                move = self.person_move(view)
            game.play(move)
            self._save(sitting)
            if viewer is not None:
                self.tell(game.view(viewer), len(view.history), is_live=True)
        self.finish(game.view(viewer or 0), game.winners)

    def _save(self, sitting: Sitting) -> None:
        if warning := self._saver.save(sitting):
            self.screen.warn(warning)

    def _pass_the_keyboard(self, seat: int, viewer: int | None) -> None:
        if viewer is not None:
            self.screen.pause(3)  # to read how the turn ended
        self.screen.clear()
        self.screen.ask(f"{self.names[seat]} is next. Hit Enter when ready:", str)
        self.screen.clear()

    def _sit_down(self, view: View[Any], is_live: bool) -> int:
        """Tells a person what has happened, from their own last move on."""
        moves = (
            place
            for place, event in enumerate(view.history)
            if isinstance(event, (Asked, Picked)) and event.seat == view.seat
        )
        self.tell(view, max(moves, default=0), is_live)
        return view.seat

    def show_ranking(self, scores: Sequence[int], notes: Sequence[str]) -> None:
        """The highest score first. Equal scores share a place."""
        for seat in sorted(range(len(scores)), key=lambda seat: -scores[seat]):
            place = 1 + sum(score > scores[seat] for score in scores)
            self.screen.say(f"{place}. {self.names[seat]}: {notes[seat]}")

    def name_within(self, seat: int) -> str:
        """A seat's name, where it does not start the sentence."""
        return "you" if self.names[seat] == "You" else self.names[seat]

    @abstractmethod
    def rules(self) -> str: ...

    @abstractmethod
    def before_game(self) -> None: ...

    @abstractmethod
    def introduce(self) -> None: ...

    @abstractmethod
    def tell(self, view: View[Any], start: int, is_live: bool) -> None:
        """Tells the history from a place in it. Only live events are worth a pause."""

    @abstractmethod
    def person_move(self, view: View[Any]) -> object: ...

    @abstractmethod
    def computer_move(self, view: View[Any], rng: Random) -> object: ...

    @abstractmethod
    def finish(self, view: View[Any], winners: Sequence[int]) -> None: ...

    @abstractmethod
    def after_game(self) -> None: ...


def moves_start(view: View[Any]) -> int:
    """The place in the history at which the deal ends."""
    moves = (place for place, e in enumerate(view.history) if isinstance(e, (Asked, Picked)))
    return next(moves, len(view.history))
