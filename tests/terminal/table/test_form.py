"""The screen of `pycards play`, and the file that remembers its choices."""

import json
from itertools import product

import pytest
from emulator import DOWN, ESC, RIGHT
from helpers import posix_only
from prompt_toolkit.keys import Keys

from pycards import Deck
from pycards._terminal.saves.choices import Choices, last_choices, remember
from pycards._terminal.saves.content import GameInPlay
from pycards._terminal.screen import Back
from pycards._terminal.table.form import ABOUT_LEVELS, Form
from pycards._terminal.table.layout import Layout
from pycards._terminal.table.spans import width_of
from pycards.bots._internal import LEVELS

ENTER = Keys.Enter
TO_PEOPLE = ["down", "down"]


class Keyboard:
    """Stands in for the display. Each input is a key, or a line if one is asked for."""

    def __init__(self, inputs):
        self._inputs = iter(inputs)
        self.scenes = []

    def read_key(self, scene):
        self.scenes.append(scene)
        return next(self._inputs)

    def read_line(self, scene, question):
        line = self.read_key(scene)
        if line == Keys.Escape:
            raise Back
        return line


def filled_in(inputs, **choices):
    keyboard = Keyboard(inputs)
    form = Form(keyboard, Choices(**choices), None)
    form.run(can_go_back=False)
    return form.choices, keyboard.scenes


def test_enter_alone_starts_the_usual_game():
    setup = filled_in([ENTER])[0].setup()
    assert (setup.title, setup.seat_names, setup.level) == (
        "Go Fish",
        ("You", "Computer"),
        "normal",
    )


def test_each_row_changes_its_own_choice():
    choices, _ = filled_in([*TO_PEOPLE, *["down", "right"] * 5, ENTER])
    assert choices == Choices(players=3, level="hard", pairs=True, is_short=True, speed="fast")
    choices, _ = filled_in(["down", "right", "down", "down", "left", "down", "right", ENTER])
    assert choices == Choices(game="joker", players=6, old_maid=True)


def test_every_level_is_offered_and_described():
    assert set(LEVELS) <= set(ABOUT_LEVELS)
    for steps, level in enumerate(LEVELS):
        assert filled_in(["down"] * 4 + ["right"] * steps + [ENTER], level="easy")[0].level == level


@pytest.mark.parametrize(
    ("name", "message"),
    [
        (" ", "is empty"),
        ("ANN", "is given twice"),
        ("x" * 61, "at most 60 characters"),
        ("7", "reads as a number"),
    ],
    ids=range(4),
)
def test_a_bad_name_gets_a_message_and_the_other_choices_stay(name, message):
    choices, scenes = filled_in([*TO_PEOPLE, ENTER, "Ann", name, "Bob", ENTER], pairs=True)
    assert message in scenes[5].note
    assert choices == Choices(people=("Ann", "Bob"), pairs=True)


def test_people_are_added_renamed_and_removed():
    two = {"people": ("Ann", "Bob")}
    choices, _ = filled_in([*TO_PEOPLE, ENTER, "Cy", ENTER], **two)
    assert (choices.people, choices.players) == (("Ann", "Bob", "Cy"), 3)
    assert filled_in([*TO_PEOPLE, "left", ENTER, "Di", ENTER], **two)[0].people == ("Ann", "Di")
    assert filled_in([*TO_PEOPLE, "right", ENTER, "up", ENTER], **two)[0].people == ("Ann",)
    delete_ann = [*TO_PEOPLE, "left", "left", Keys.Delete, "up", ENTER]
    assert filled_in(delete_ann, **two)[0].people == ("Bob",)
    assert filled_in([*TO_PEOPLE, ENTER, Keys.Escape, "up", ENTER], **two)[0] == Choices(**two)


@pytest.mark.parametrize("size", [(40, 20), (60, 24), (80, 24), (200, 60)], ids=str)
def test_six_long_names_fit_and_stay_text(size):
    people = ("<b>{0}</b>", "太郎" * 30, *(letter * 60 for letter in "CDEF"))
    form = Form(None, Choices(people=people, players=6), "Go Fish with " + "x" * 200)
    for key in ["down"] * 3 + ["right"] * 7:
        form._obey(key)
        lines = Layout(form._scene([]), None, "", *size).frame().lines
        text = "\n".join("".join(span.text for span in line) for line in lines)
        assert max(map(width_of, lines)) <= size[0]
        assert all(row in text for row in ("Continue", "Play", "People", "Speed"))
        assert form._row != "People" or "[" in text
        assert form._item != "0" or "<b>{" in text


def test_every_choice_can_be_dealt_with_a_pile_to_fish_in():
    for game, players, variant in product(["gofish", "joker"], range(2, 7), [False, True]):
        choices = Choices(game, (), players, pairs=variant, old_maid=variant, is_short=True)
        view = GameInPlay.deal(choices.setup(), 1, Deck).game.view(0)
        assert game == "joker" or view.pile_size >= 8


@pytest.mark.parametrize(
    "damage",
    [
        {"players": 9},
        {"people": ["Ann", "Bob", "Cy"]},
        {"people": ["Ann", "ann"]},
        {"level": "trap.py:bot"},
        {"speed": "warp"},
        {"game": None},
    ],
    ids=str,
)
def test_damaged_choices_give_way_to_the_defaults(state_folder, damage):
    remember(Choices(pairs=True))
    assert last_choices() == Choices(pairs=True)
    file = state_folder / "choices.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | damage))
    assert last_choices() == Choices()
    file.write_bytes(b"\xff[")
    assert last_choices() == Choices()


@posix_only("needs a pseudo-terminal")
def test_the_menu_of_go_fish_leads_to_the_form_and_to_the_waiting_game(terminal):
    remember(Choices(game="joker", players=5))
    table = terminal("gofish --name Mia --level hard --seed 1")
    assert "Continue" not in table.text
    table.type("3\r", "◂ Go Fish ▸", "Mia", "◂ 2 ▸", "◂ hard ▸")
    table.type(f"{DOWN}{RIGHT}", "◂ Joker ▸")
    table.type(ESC, "Welcome to Go Fish!")
    table.type("\r seven\r ", "got 7♦", "continue:")
    assert table.leave("quit\r") == 0

    table = terminal("gofish")
    table.wait("4. Continue", "Go Fish with Mia and Computer, 0 books down")
    table.type("4\r", "Go Fish · hard", "got 7♦")


@posix_only("needs a pseudo-terminal")
def test_a_pasted_name_stays_text_and_joker_asks_for_no_other(terminal):
    table = terminal("play --seed 1", prompt="Speed")
    table.click("Joker", "◂ Joker ▸")
    table.click(" You ", "What name?")
    table.type("\x1b[200~<i>Zoë\x1b[31m\x07\n\x1b[201~", " <i>Zoë[31m ", gone="What name?")
    table.click(" Play ", "<i>Zoë[31m, Your Hand")
    table.type("\r" * 3 + f"\r {RIGHT}\r " * 20, "Game over.", "c. Change the game")
    table.type("c\r", "◂ Joker ▸", "Zoë")
    assert table.leave("q") == 0
