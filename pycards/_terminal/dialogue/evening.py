"""One game after another, until somebody leaves."""

import secrets
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any

from ..._deck import Deck
from ...bots._internal import LEVELS
from ...games import View
from ..history import snapshot
from ..saves.choices import Choices, last_choices, remember
from ..saves.content import GameInPlay
from ..saves.folder import Save, game_to_continue
from ..saves.saver import Saver
from ..screen import Back, Screen
from ..setup import Setup
from ..wording import as_object, counted, listed
from .gofish import GoFishDialogue
from .joker import DealerDialogue, JokerDialogue
from .loop import Dialogue, Wish

_SEED_BITS = 40  # short enough to type
_WINS_FOR_THE_NEXT_LEVEL = 2


def new_seed() -> int:
    return secrets.randbits(_SEED_BITS)


class Evening:
    """Each way to start it runs until an exception, such as ``Quit``."""

    def __init__(
        self, screen: Screen, saver: Saver, deck_class: type[Deck], seed: int | None
    ) -> None:
        self._screen = screen
        self._saver = saver
        self._deck_class = deck_class
        self._seed = new_seed() if seed is None else seed  # of the next deal
        self._last_view: View[Any] | None = None  # of the last game that was finished
        self._wins_running = 0  # by people, against this level
        self._choices: Choices | None = None  # as the form was last left

    def start_at_the_menu(self) -> None:
        self._go_on()

    def start_at_the_form(self) -> None:
        if self._screen.has_form:
            self._play_from_the_form(last_choices(), can_go_back=False)
        self._go_on()

    def start_with(self, save: Save) -> None:
        self._continue(save)
        self._go_on()

    def _go_on(self) -> None:
        while True:
            offers = {}
            save = None
            level = self._next_level()
            if self._screen.has_form:
                offers[Wish.CHANGE] = "Change the game"
                if not self._last_view:
                    save = game_to_continue(self._deck_class)
                if save:
                    offers[Wish.CONTINUE] = "Continue"
                    self._screen.say(f"A game is waiting: {_in_words(save.playing)}.")
                if level:
                    offers[Wish.LEVEL_UP] = f"Try {level}"
                    self._screen.say(f"{self._wins_running} wins running! Ready for {level}?")

            wish = self._dialogue(self._last_view).ask_what_next(offers)
            if wish is Wish.CHANGE:
                choices = self._choices or Choices.nearest_to(self._setup, self._screen.speed)
                with suppress(Back):
                    self._play_from_the_form(choices, can_go_back=True)
            elif wish is Wish.CONTINUE and save:
                self._continue(save)
            else:
                if wish is Wish.LEVEL_UP and level:
                    self._move_up_to(level)
                self._deal_and_play()

    def _play_from_the_form(self, choices: Choices, can_go_back: bool) -> None:
        save = game_to_continue(self._deck_class)
        unfinished = _in_words(save.playing) if save else None
        choices, is_continued = self._screen.fill_in_form(choices, unfinished, can_go_back)
        self._remember(choices)
        self._screen.speed = choices.speed
        if save and is_continued:
            self._continue(save)
        else:
            self._set_up(choices.setup())
            self._deal_and_play()

    def _continue(self, save: Save) -> None:
        self._saver.use(save.path, save.content)
        self._set_up(save.playing.setup)
        self._play(save.playing, is_new=False)

    def _deal_and_play(self) -> None:
        self._play(GameInPlay.deal(self._setup, self._seed, self._deck_class), is_new=True)

    def _play(self, playing: GameInPlay, is_new: bool) -> None:
        dialogue = self._dialogue()
        dialogue.play(playing, self._saver, is_new)
        self._last_view = dialogue.view
        has_a_person_won = max(playing.game.winners) < self._setup.people
        self._wins_running = self._wins_running + 1 if has_a_person_won else 0
        # Each seed follows from the one before, so any of them restarts the evening from there.
        self._seed = Random(playing.seed).getrandbits(_SEED_BITS)

    def _next_level(self) -> str | None:
        """If the people have earned it."""
        setup = self._setup
        has_a_level = setup.game == "gofish" and setup.people < setup.players
        if not has_a_level or self._wins_running < _WINS_FOR_THE_NEXT_LEVEL:
            return None
        return dict(pairwise(LEVELS)).get(setup.level)

    def _move_up_to(self, level: str) -> None:
        self._set_up(replace(self._setup, level=level))
        if self._choices:
            self._remember(replace(self._choices, level=level))

    def _remember(self, choices: Choices) -> None:
        self._choices = choices
        remember(choices)

    @property
    def _setup(self) -> Setup:
        return self._screen.setup

    def _set_up(self, setup: Setup) -> None:
        if setup != self._setup:
            self._wins_running = 0
        self._screen.setup = setup

    def _dialogue(self, view: View[Any] | None = None) -> Dialogue:
        if self._setup.game == "gofish":
            return GoFishDialogue(self._screen, view)
        if self._setup.is_classic:
            return DealerDialogue(self._screen, view)
        return JokerDialogue(self._screen, view)


def _in_words(playing: GameInPlay) -> str:
    setup = playing.setup
    books = sum(len(books) for books in snapshot(playing.game.view(0)).books)
    names = listed([as_object(name) for name in setup.seat_names])
    return f"{setup.title} with {names}, {counted(books, setup.book_noun)} down"
