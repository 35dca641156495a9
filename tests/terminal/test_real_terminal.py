"""What takes a real terminal: signals, resizing, restoring, and the choice of screen."""

import os
import re
import shlex
import signal
import sys
import time

import pytest
from emulator import SUITS
from helpers import COMMAND, exhaustive, posix_only

pytestmark = posix_only("needs a pseudo-terminal")

MOUSE_AND_ALTERNATE_SCREEN = {1000, 1003, 1006, 1049, 2004}


def test_resizing_and_ctrl_l_redraw(terminal):
    table = terminal("gofish --seed 1 --players 6")
    large = table.type("1\r ", "Your turn!", "continue:")
    table.resize(40, 20)
    table.wait("Pixel", "Your Hand", "Enter ask")
    table.resize(5, 2)
    table.read(0.2)
    table.resize(80, 24)
    table.wait(large)
    table.show("\x1b[5;5Hnoise\r\nnoise")
    assert table.type("\x0c", gone="noise") == large
    assert table.screen.beneath


@pytest.mark.parametrize(
    ("way", "status"),
    [
        exhaustive("quit\r", 0),
        exhaustive("\x04", 0),
        ("\x03", 130),
        ("SIGHUP", 129),
        exhaustive("SIGQUIT", 131),
        exhaustive("SIGTERM", 143),
    ],
    ids=repr,
)
def test_leaving_restores_the_terminal_and_says_how_to_resume(terminal, way, status):
    shell = ["sh", "-c", 'echo before; exec "$0" -m pycards "$@"', sys.executable]
    table = terminal("gofish --seed 1", 70, 20, command=shell)
    table.type("1\r 7\r ", "You asked", "continue:")
    if way.startswith("SIG"):
        table.process.kill(signal.Signals[way])
        way = ""
    assert table.leave(way) == status
    assert re.fullmatch(
        r"before\s+The game is saved. To go on with it: pycards resume 1", table.text
    )
    assert not table.private_modes & MOUSE_AND_ALTERNATE_SCREEN
    assert (table.scrollback, table.screen.cursor.hidden) == ([], False)


def test_ctrl_z_or_the_signal_hides_the_table_until_fg(terminal):
    table = terminal("-i", command=["sh"], prompt="ready", PS1="ready ", ENV="")
    shells_own_modes = table.private_modes  # bash turns bracketed paste on
    table.type(f"{shlex.join(COMMAND)} gofish --seed 1\r", "continue:")
    before = table.type("1\r ", "Your turn!", "continue:")
    job = os.tcgetpgrp(table.process.child_fd)
    for stop in lambda: os.kill(job, signal.SIGTSTP), lambda: table.send("\x1a"):
        stop()
        table.wait("Stopped", gone="Your turn!")
        assert not SUITS.search(table.text + "".join(table.scrollback))
        assert not (table.private_modes - shells_own_modes) & MOUSE_AND_ALTERNATE_SCREEN
        table.type("echo typed$?\r", "$?\ntyped")
        table.type("fg\r", before)
    table.type("7\r", "You asked")
    table.type("\x03", "pycards resume 1\n\nready")
    table.type("echo typed$?\r", "$?\ntyped130")


@pytest.mark.parametrize(
    ("options", "size", "env", "drawn", "coloured"),
    [
        exhaustive("", (80, 24), {}, True, True),
        ("", (60, 24), {"NO_COLOR": "1"}, True, False),
        exhaustive("", (80, 24), {"TERM": "dumb"}, False, False),
        exhaustive("", (80, 24), {"PYTHONIOENCODING": "latin-1"}, False, False),
        exhaustive("--plain", (80, 24), {}, False, False),
        ("", (39, 24), {}, False, False),
        exhaustive("", (80, 19), {}, False, False),
    ],
)
def test_the_screen_suits_the_terminal(terminal, options, size, env, drawn, coloured):
    table = terminal(f"gofish --seed 1 {options}", *size, **env)
    screen = table.type("1\r ", "four hearts, four spades, four clubs", "3. View")
    has_colour = bool(re.search(r"\x1b\[[\d;]*[34]8;5;", table.written))
    assert ("╭" in screen, has_colour) == (drawn, coloured)
    assert ("needs 40 columns" in table.written) == (size[0] < 40 or size[1] < 20)
    assert table.leave("quit\r") == 0


def test_plain_lines_can_be_edited_and_recalled(terminal):
    table = terminal("gofish --seed 1 --plain", 80, 50)
    table.type("1\r", "3. View")
    table.type("int\x01h\r", "Hint:")  # Ctrl-A goes to the start of the line
    table.type("\x10", "continue: hint\nHint:")  # Ctrl-P recalls the last line
    assert table.leave("\rquit\r") == 0
    assert table.text.count("Hint:") == 2


@pytest.mark.parametrize(
    ("options", "rows", "env"),
    [
        ("--plain", 24, {}),
        exhaustive("", 15, {}),
        exhaustive("", 24, {"PYTHONIOENCODING": "latin-1"}),
        exhaustive("", 24, {"TERM": "dumb"}),
    ],
)
def test_in_plain_lines_a_held_enter_shows_no_hand(terminal, options, rows, env):
    def hold_enter():
        for _ in range(5):
            table.send("\r")
            time.sleep(0.02)

    table = terminal(f"gofish --names Ann Bob --seed 1 {options}", 80, rows, **env)
    table.type("1\r", "Ann is next")
    table.type("\r", "Your Hand", "continue:")
    table.send("four\r")
    hold_enter()
    table.wait_for_any("hide your cards:", "Bob is next")
    assert "Ann drew the" in table.text
    hold_enter()
    table.wait_for_any("Bob is next", "Bob, Your Hand")
    assert "Ann drew a card" in table.text
    assert not SUITS.search(table.text)
    assert "TERM" in env or not table.scrollback
    assert table.leave("quit\r") == 0
    assert "Bob, Your Hand" not in table.written
