"""A family's visits, through the installed command on a terminal."""

import re
import signal
import time

import pytest
from emulator import DOWN, RIGHT, SUITS
from helpers import INSTALLED_COMMAND, exhaustive, posix_only

pytestmark = posix_only("needs a pseudo-terminal")


@pytest.fixture
def window(terminal):
    def window(arguments, prompt):
        return terminal(arguments, 70, 22, command=[INSTALLED_COMMAND], prompt=prompt)

    return window


def play_to_the_end(table):
    """Takes the first card every time, and is slow to notice that the game is over."""
    table.type(f" {RIGHT}\r" * 12, "Game over.")


@pytest.mark.exhaustive  # each hand-over waits to see that no key is held down
def test_an_evening_starts_with_no_flags_and_goes_on_the_next_day(window):
    table = window("play", "Speed")
    table.click("+ add", "your name?")
    table.type("Ann\r", "Who else")
    table.type("Bob\r", "Ann", "Bob", "◂ 2 ▸")
    table.click("short", "◂ short ▸")
    table.click("pairs", "◂ pairs")
    table.type("\r", "Ann is next")
    table.type("\r", "Ann, Your Hand")
    table.type(f"{RIGHT}\r", "Ann asked Bob")
    assert table.leave("\x03") == 130

    table = window("play", "Go Fish with Ann and Bob")
    assert "◂ short ▸" in table.text
    table.type("\r", "is next")
    while "Game over." not in table.text:
        table.type("\r" + f"{RIGHT}\r " * 16, gone=re.search(r"\w+ is next", table.text)[0])
        table.wait_for_any("is next", "Game over.")
    table.wait("Games won:", "c. Change the game")
    table.type("c\r", "Speed", gone="Continue")
    table.type(f"{DOWN}{RIGHT}", "◂ Joker ▸")
    table.type("\r", "Joker", "Games won:", gone="Speed")


def test_go_fish_survives_a_closed_window_and_is_finished_later(window, state_folder):
    table = window("gofish --seed 1 --ranks 4,5,6,7 --hand-size 3", "Please choose")
    table.type("\r ", "Your turn!")
    table.type("seven\r ", "got 7♣", "Please choose")
    table.process.kill(signal.SIGKILL)

    table = window("resume", "Please choose")
    assert "You asked Computer for sevens and got 7♣" in table.text
    play_to_the_end(table)
    table.type(" ", "Game over.", "Play a new game")  # a key ends the confetti
    assert table.leave("2\r") == 0
    assert re.match(r"Game over.\n1\. .*\n2\. .*\n.* won!", table.text)
    assert not list(state_folder.glob("*.json"))


@pytest.mark.exhaustive
def test_joker_survives_a_closed_window_and_its_ending_survives_a_spare_enter(window):
    table = window("joker --players 3 --seed 1 --ranks 2,3,4,5,6,7", "Enter your name")
    table.type("Mia\r ", "Which one")
    table.type("1\r", "Mia picks")
    table.process.close()

    table = window("resume", "Mia picked")
    play_to_the_end(table)
    table.type("\r", "Game over.", "Play again?")
    assert "YOU" not in table.shown
    assert table.leave("q\r") == 0
    assert re.fullmatch(r"Game over.\n(\d\. .*\n){3}.* loses\..*\n.*--seed 1", table.text)


@pytest.mark.parametrize("seconds", [exhaustive(0.03), 0.2, exhaustive(0.5)])
def test_a_key_held_down_in_hot_seat_never_shows_the_next_hand(window, seconds):
    table = window("gofish --names Ann Bob --seed 1", "Please choose")
    table.type("1\r ", "Ann is next")
    table.type("\r", "Ann, Your Hand")
    table.send("four\r ")
    table.shown = ""
    stop = time.monotonic() + 1.2
    while time.monotonic() < stop:
        table.send("\r")
        time.sleep(seconds)
        table.read(0)
    table.wait("Bob is next")
    assert "Bob, Your Hand" not in table.shown
    assert not SUITS.search(table.text)
    table.type("\r", "Bob, Your Hand")
