"""One game after another, with the menu or the form between them, until somebody leaves."""

import secrets
import time
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any

from ...bots import Bot
from ...bots._internal import LEVELS
from ...games import View
from ..choices import Button, FormChoices, Unfinished
from ..saves import files
from ..saves.choices import last_choices, remember
from ..saves.content import GameInPlay
from ..saves.folder import Save
from ..saves.listing import game_in_words, when_in_words
from ..saves.saver import Saver
from ..screen import Back, Screen
from ..setup import GameSetup
from .gofish import GoFishDialogue
from .joker import DealerDialogue, JokerDialogue
from .loop import Dialogue
from .next_step import NextStep

_SEED_BITS = 40  # short enough to type
_WINS_FOR_THE_NEXT_LEVEL = 2
_ABANDONED_AFTER = 7 * 24 * 60 * 60  # seconds


def new_seed() -> int:
    return secrets.randbits(_SEED_BITS)


class Evening:
    """Each way to start it runs until an exception, such as ``Quit``."""

    def __init__(
        self, screen: Screen, saver: Saver, seed: int | None = None, own_bot: Bot | None = None
    ) -> None:
        """``own_bot`` plays the computers where the level is not built in."""
        self._screen = screen
        self._saver = saver
        self._folder = saver.folder
        self._own_bot = own_bot
        self._seed = seed  # of the next deal, or None for a fresh one each time
        self._dealer = screen.setup.dealer or 0  # of the next deal, counting on round the table
        self._last_view: View[Any] | None = None  # of the last game that was finished
        self._wins_running = 0  # by people, against this level
        self._choices: FormChoices | None = None  # as the form was last left

    def start_at_the_menu(self) -> None:
        self._go_on()

    def start_at_the_form(self, title: str | None, dealer: int | None) -> None:
        """With a game's title, the form opens on a new game of that."""
        choices, warning = last_choices(self._folder.choices_path)
        if warning:
            self._screen.warn(warning)
        if title:
            choices = choices.games()[title]
        self._dealer = dealer or 0
        wants_a_new_game = bool(title) or self._seed is not None
        self._play_from_the_form(choices, wants_a_new_game, can_go_back=False)
        self._go_on()

    def start_with(self, save: Save) -> None:
        self._continue(save)
        self._go_on()

    def _go_on(self) -> None:
        while True:
            offers = {}
            save = None
            level = self._next_level()
            if self._screen.offers_the_form:
                offers[NextStep.CHANGE] = "Change the game"
                if not self._last_view and self._setup.kind.has_asks:  # only it opens with a menu
                    save = self._folder.game_to_continue()
                if save:
                    offers[NextStep.CONTINUE] = "Continue"
                    waiting = f"{game_in_words(save)}, last played {when_in_words(save)}"
                    self._screen.say(f"A game is waiting: {waiting}.")
                if level:
                    offers[NextStep.LEVEL_UP] = f"Try {level}"
                    self._screen.say(f"{self._wins_running} wins running! Ready for {level}?")

            step = self._dialogue(self._last_view).ask_what_next(offers)
            if step is NextStep.CHANGE:
                choices = self._choices or FormChoices.nearest_to(self._setup)
                choices = replace(choices, speed=self._screen.speed)
                with suppress(Back):
                    self._play_from_the_form(choices, wants_a_new_game=True, can_go_back=True)
            elif step is NextStep.CONTINUE and save:
                self._continue(save)
            else:
                if step is NextStep.LEVEL_UP and level:
                    self._move_up_to(level)
                self._deal_and_play()

    # The form

    def _play_from_the_form(
        self, choices: FormChoices, wants_a_new_game: bool, can_go_back: bool
    ) -> None:
        while True:
            save = self._folder.game_to_continue()
            unfinished = None
            if save:
                is_default = not wants_a_new_game and not self._is_abandoned(save)
                unfinished = Unfinished(game_in_words(save), when_in_words(save), is_default)
            choices, button = self._screen.fill_in_form(choices, unfinished, can_go_back)
            if not (save and button is Button.THROW_AWAY):
                break
            files.delete(save.path)
            self._screen.say("That game is thrown away.")
            wants_a_new_game = True

        self._remember(choices)
        self._screen.speed = choices.speed
        if save and button is Button.CONTINUE:
            save.playing.setup = replace(save.playing.setup, has_menus=False)
            self._continue(save)
        else:
            self._set_up(replace(choices.setup(), plain=self._setup.plain))
            self._deal_and_play()

    def _is_abandoned(self, save: Save) -> bool:
        """It is old, or the form has since been left for another game."""
        with suppress(OSError):
            if self._folder.choices_path.stat().st_mtime > save.time:
                return True
        return time.time() - save.time > _ABANDONED_AFTER

    def _remember(self, choices: FormChoices) -> None:
        self._choices = choices
        remember(choices, self._folder.choices_path)

    # Games

    def _continue(self, save: Save) -> None:
        self._saver.go_on_with(save)
        self._set_up(save.playing.setup)
        self._screen.score.add(self._setup, save.playing.wins)
        self._wins_running = save.playing.wins_running
        self._play(save.playing, is_new=False)

    def _deal_and_play(self) -> None:
        seed = self._seed
        if seed is None:
            seed = new_seed()
        else:  # so that any of the seeds restarts the evening from there
            self._seed = Random(seed).getrandbits(_SEED_BITS)
        self._set_up(replace(self._setup, dealer=self._dealer % self._setup.players or None))
        self._play(GameInPlay.deal(self._setup, seed, self._folder.deck_class), is_new=True)

    def _play(self, playing: GameInPlay, is_new: bool) -> None:
        setup = self._setup
        playing.wins = self._screen.score.wins(setup)
        playing.wins_running = self._wins_running
        dialogue = self._dialogue()
        dialogue.play(playing, self._saver, is_new)
        self._last_view = dialogue.view
        have_people_won = set(playing.game.winners) <= set(setup.peoples_seats)
        self._wins_running = self._wins_running + 1 if have_people_won else 0
        self._dealer = setup.dealer or 0
        if self._does_the_deal_move():
            self._dealer += 1

    def _does_the_deal_move(self) -> bool:
        """A script's lines are for the seat that it knows, so through a pipe it never does."""
        setup = self._setup
        return self._screen.is_interactive and (setup.players > 2 or not setup.has_menus)

    def _next_level(self) -> str | None:
        """If the people have earned it."""
        if not self._setup.has_a_level or self._wins_running < _WINS_FOR_THE_NEXT_LEVEL:
            return None
        return dict(pairwise(LEVELS)).get(self._setup.level)

    def _move_up_to(self, level: str) -> None:
        self._set_up(replace(self._setup, level=level))
        if self._choices:
            self._remember(replace(self._choices, level=level))

    @property
    def _setup(self) -> GameSetup:
        return self._screen.setup

    def _set_up(self, setup: GameSetup) -> None:
        if replace(setup, dealer=None) != replace(self._setup, dealer=None):
            self._wins_running = 0
        self._screen.setup = setup

    def _dialogue(self, view: View[Any] | None = None) -> Dialogue:
        if self._setup.kind.has_asks:
            return GoFishDialogue(self._screen, view, self._own_bot)
        if self._setup.is_classic:
            return DealerDialogue(self._screen, view)
        return JokerDialogue(self._screen, view)
