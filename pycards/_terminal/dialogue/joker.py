"""Joker's questions, and its computers' moves."""

from dataclasses import replace
from functools import partial
from random import Random

from ..._cards import tokens
from ..._checks import brief
from ...games import View
from ..history import Snapshot, move_places, seat_to_pick_from, snapshot
from ..naming import clean_name
from ..screen import Choice, DealStage, NoAnswer, Question, pause
from .loop import Dialogue
from .next_step import NextStep, Offers, play_again


class JokerDialogue(Dialogue):
    def what_to_type(self) -> str:
        return "On your turn, type a card's number. Type quit to leave."

    def ask_what_next(self, offers: Offers) -> NextStep:
        step = self.ask(play_again(offers, self.setup.has_menus)) if self.view else NextStep.PLAY
        if step is NextStep.PLAY:
            self._learn_the_name()
        return step

    def _learn_the_name(self) -> None:
        if self.setup.names or self.setup.name:
            return
        name = ""
        if self.setup.name is None:
            name = self.ask(Question("Enter your name:", str, can_quit=False))
        self.screen.setup = replace(self.setup, name=clean_name(name) or "Player")

    def person_move(self, view: View[int]) -> int:
        count = view.other_hand_size
        prompt = f"Which one do you choose? Enter a number between 1 and {count}:"
        choices = {Choice(position): str(position + 1) for position in view.legal_moves}
        read = partial(_read_position, count, self.cards_to_pick(view))
        return self.ask(Question(prompt, read, choices=choices)).card

    def cards_to_pick(self, view: View[int]) -> str:
        return f"{self.setup.seat_names[seat_to_pick_from(view)]}'s cards"

    def computer_move(self, view: View[int], rng: Random) -> int:
        return rng.choice(view.legal_moves)


class DealerDialogue(JokerDialogue):
    """One person against the dealer, who waits for Enter at every step."""

    _dealt_to: int | None = None  # the place in the history that the deal has been shown up to

    def what_to_type(self) -> str:
        return "Type quit to leave."

    def sit_down(self, view: View[int], is_new: bool) -> None:
        if not move_places(view.history):
            for stage in DealStage:
                self._dealt_to = stage.end_in(view)
                self.screen.show_deal(view, stage)
                if is_new:
                    self._wait()
                self.screen.say("")
        self._dealt_to = None
        super().sit_down(view, is_new=False)

    def cards_in_sight(self, view: View[int]) -> Snapshot:
        return snapshot(view, self._dealt_to)

    def before_computer_move(self) -> None:
        self._wait()
        self.screen.say("")

    def cards_to_pick(self, view: View[int]) -> str:
        return "my cards"

    def _wait(self) -> None:
        self.ask(pause("Hit Enter key to continue"))


def _read_position(count: int, whose: str, line: str) -> Choice:
    typed = " ".join(tokens(line)).lstrip("0")
    for position in range(count):
        if typed == str(position + 1):
            return Choice(position)
    raise NoAnswer(f"{brief(line)} is not one of {whose}: enter 1 to {count}, or quit.")
