"""The table on a pseudo-terminal: keys, the mouse, resizing, and what is left on the screen."""

import re
import signal
import sys
import time
from pathlib import Path

import pytest
from emulator import DOWN, ESC, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP
from helpers import MENU, exhaustive

from pycards.games import GoFish

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

SUITS = re.compile("[♥♠♣♦]|hearts|spades|clubs|diamonds")
MOUSE_AND_ALTERNATE_SCREEN = {1000, 1003, 1006, 1049, 2004}
each_table = pytest.mark.parametrize(
    ("size", "players"),
    [((80, 24), 2), exhaustive((80, 24), 6), exhaustive((40, 20), 2), ((40, 20), 6)],
    ids=str,
)


@pytest.fixture
def go_fish(terminal):
    """At the first turn, with 2♥ 4♥ 4♠ 4♣ 6♦ 7♠ J♦, or five of those."""

    def go_fish(options="", *size, **env):
        table = terminal(f"gofish --seed 1 {options}", *size, **env)
        table.type("1\r ", "Your turn!", "continue:")
        return table

    return go_fish


def assert_no_hand(table):
    assert not SUITS.search(table.text + "".join(table.scrollback))


def row_of(text, table):
    return next(y for y, line in enumerate(table.lines) if text in line)


def typed_line(table):
    return re.split("continue:|ask\\?|>", table.lines[-2])[-1].strip()


@each_table
def test_arrows_choose_and_enter_asks(go_fish, size, players):
    table = go_fish(f"--players {players}", *size)
    assert all(name in table.text for name in ["You", "Pile", "Pixel" if players > 2 else "Comp"])
    assert row_of("│4", table) == row_of("│2", table)
    table.type(LEFT, " jack\n")
    table.type(RIGHT + RIGHT, " four\n", "Any fours?")
    assert row_of("│4", table) == row_of("│2", table) - 1
    if players > 2:
        table.type(UP, "Pixel, any fours?")
        assert re.search("Chip +◂", table.type(DOWN + DOWN, "Chip, any fours?"))
    table.type("\r", f"You asked {'Chip' if players > 2 else 'Computer'} for fours")


@each_table
def test_the_mouse_chooses_and_then_asks(go_fish, size, players):
    table = go_fish(f"--players {players}", *size)
    table.click("hint", "Hint: ask")
    table.type(ESC, "Your turn!", gone="Hint")
    table.click("│J", " jack\n")
    assert "asked" not in table.text
    if players > 2:
        table.click(" Dot ", "You asked Dot for jacks")
    else:
        table.click("│J", "You asked Computer for jacks")


def test_joker_by_the_arrows_and_the_mouse(terminal):
    table = terminal("joker --seed 1 --players 3", prompt="Enter your name:")
    table.type("Ada\r ", "Chip's cards:", "Which one")
    table.type(RIGHT + RIGHT, ": 2\n")
    table.click("│1", ": 1\n")
    table.click("│1", "Ada picks from Chip")


def test_esc_goes_back_and_typing_replaces_what_the_arrows_chose(go_fish):
    table = go_fish("--players 3")
    table.type("1\r", "What rank")
    table.type(ESC, "1. Make a guess")
    table.type("four\r", "Who do you want to ask?", "1. Bolt   2. Chip")
    assert row_of("│4", table) < row_of("│2", table)
    table.type(ESC, "1. Make a guess")
    table.type(f"{RIGHT}hnt{LEFT}{LEFT}i\r", "Hint: ask")
    table.type(f"six\r{DOWN}{DOWN}\r", "You asked Chip for sixes")


def test_a_program_sees_each_prompt_once_and_whole(go_fish):
    table = go_fish()
    mistakes = ("x", "'x' is not"), ("x", ""), ("", "First choose with the arrows")
    for line, reply in *mistakes, ("2", "Your Books"), ("7\n ", "got 7♦"):
        table.written = ""
        table.process.send(line if "\n" in line else line + "\n")
        while MENU not in table.written:
            assert table.read(60)
        table.wait(reply, "continue:")
        assert table.written.count(MENU) == 1


def test_space_skips_the_pauses_and_other_keys_wait_for_the_next_prompt(terminal):
    slow = "import pycards._terminal.setup as s, pycards._cli as c"
    slow += "; s.SPEEDS['normal'] = 9999; c.main()"
    table = terminal("gofish --seed 1 --players 6", command=[sys.executable, "-c", slow])
    table.type("1\r bolt,sixes\r", "Space skip", "for sixes")
    table.type("hi")
    table.type(" ", "continue: hi")
    assert "You asked Bolt for sixes" in table.text  # though five others have moved since

    table.type(PAGE_UP, "PgDn: later moves")
    table.type(PAGE_DOWN, "Your Hand")
    table.type("\x15\x1b[200~3\nhint\n\x1b[201~", "Hint: ask")  # pasted lines are typed lines


def test_resizing_and_ctrl_l_redraw(go_fish):
    table = go_fish("--players 6")
    large = table.text
    table.resize(40, 20)
    table.wait("Pixel", "Your Hand", "Enter ask")
    table.resize(5, 2)
    table.read(1)
    table.resize(80, 24)
    table.wait(large)
    table.show("\x1b[5;5Hnoise\r\nnoise")
    assert table.type("\x0c", gone="noise") == large
    assert table.screen.beneath


def test_long_help_can_be_read_on_the_smallest_table(go_fish):
    table = go_fish("--players 6 --hand-size 6", 40, 20)
    table.type("help\r", "Ask any player", "PgDn: more")
    table.type(PAGE_DOWN, "to leave.", "hand or score")
    table.type(RIGHT, "Your Hand")


@pytest.mark.parametrize("size", [(80, 24), exhaustive((40, 20))], ids=str)
def test_nothing_of_one_person_reaches_the_next(terminal, size):
    table = terminal("gofish --names Ann [b]Bob --seed 1", *size)
    twin = GoFish(1)
    table.type("1\r", "Ann is next")
    table.type("\r", "Ann, Your Hand")
    table.type("secret\x15four\r", f"{twin.play('four')[1].card}.")
    table.written = ""
    table.type("\r\r ", "[b]Bob is next")  # these Enters come too early to count
    assert_no_hand(table)
    table.type("hand\r", "hidden until")
    assert_no_hand(table)
    table.type("again\rscore\r", "Ann: 8 cards")
    assert_no_hand(table)
    table.type("\r", "[b]Bob, Your Hand", "for fours. Go")
    assert "Drew" not in table.text
    table.type(f"{UP}\x10\x19\x1f#", "#")  # history, paste and undo
    assert "secret" not in table.written
    assert typed_line(table) == "#"


@pytest.mark.parametrize(
    ("way", "status"),
    [
        ("quit\r", 0),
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
    table = terminal("gofish --seed 1", command=shell)
    table.type("1\r 7\r ", "You asked", "continue:")
    if way.startswith("SIG"):
        table.process.kill(signal.Signals[way])
        way = ""
    assert table.leave(way) == status
    assert re.fullmatch(r"before\s+The game is saved. To go on with it: pycards resume", table.text)
    assert not table.private_modes & MOUSE_AND_ALTERNATE_SCREEN
    assert (table.scrollback, table.screen.cursor.hidden) == ([], False)


def test_ctrl_z_hides_the_table_until_fg(terminal):
    table = terminal("-i", command=["sh"], prompt="ready", PS1="ready ", ENV="")
    shells_own_modes = table.private_modes  # bash turns bracketed paste on
    table.type(f"{sys.executable} -m pycards gofish --seed 1\r", "continue:")
    before = table.type("1\r ", "Your turn!", "continue:")
    table.type("\x1a", "Stopped")
    assert_no_hand(table)
    assert not (table.private_modes - shells_own_modes) & MOUSE_AND_ALTERNATE_SCREEN
    table.type("echo typed$?\r", "$?\ntyped")
    table.type("fg\r", before)
    table.type("7\r", "You asked")
    table.type("\x03", "pycards resume\n\nready")
    table.type("echo typed$?\r", "$?\ntyped130")


def test_a_bot_that_prints_and_fails_leaves_a_tidy_terminal(go_fish, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.py").write_text("def bot(view, rng): print('thinking'); 1 / 0")
    table = go_fish("--level bad.py:bot", 100, 24)
    assert table.leave("four\r ") == 1
    assert re.match("thinking\n.*resume --level bad.py:bot\npycards: error: .*ZeroDiv", table.text)


def test_watching_plays_pauses_and_steps(terminal):
    table = terminal("watch --bots hard easy --seed 1", prompt="Move 1 of")
    table.type(" ", "Space play")
    table.type("\x1b[H", "Move 0 of")
    assert re.search("hard:.*♥.*easy:.*♦", table.text, re.DOTALL)
    table.type(RIGHT * 3 + LEFT, "Move 2 of")
    table.click("→", "Move 3 of")
    table.type("\x1b[F", "Game over.")
    assert table.leave("q") == 0
    assert table.text.endswith("won!\nTo watch this game again, use --seed 1")


@pytest.mark.parametrize(
    ("options", "size", "env", "drawn", "coloured"),
    [
        ("", (80, 24), {}, True, True),
        ("", (80, 24), {"NO_COLOR": "1"}, True, False),
        exhaustive("", (80, 24), {"TERM": "dumb"}, False, False),
        exhaustive("", (80, 24), {"PYTHONIOENCODING": "latin-1"}, False, False),
        ("--plain", (80, 24), {}, False, False),
        ("", (39, 24), {}, False, False),
        exhaustive("", (80, 19), {}, False, False),
    ],
)
def test_the_screen_suits_the_terminal(terminal, options, size, env, drawn, coloured):
    table = terminal(f"gofish --seed 1 {options}", *size, **env)
    screen = table.type("1\r ", "four hearts, four spades, four clubs", "3. View")
    has_colour = bool(re.search(r"\x1b\[[\d;]*[34]8;5;", table.written))
    assert ("╭" in screen, has_colour) == (drawn, coloured)
    assert ("needs 40 columns" in table.written) == (size != (80, 24))
    assert table.leave("quit\r") == 0


def test_enter_plays_the_hint(go_fish):
    table = go_fish("--players 3")
    whom, rank = re.search(r"ask (\w+) for (\w+)", table.type("hint\r", "Hint:")).groups()
    table.type("\r", f"You asked {whom} for {rank}")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_waiting_table_is_never_woken(go_fish):
    table = go_fish()
    status = Path(f"/proc/{table.process.pid}/status")
    time.sleep(0.2)
    before = re.findall("ctxt_switches.*", status.read_text())
    time.sleep(0.6)
    assert re.findall("ctxt_switches.*", status.read_text()) == before


def test_a_terminal_too_small_for_the_table_is_still_cleared_between_people(terminal):
    table = terminal("gofish --names Ann Bob --seed 1", 80, 15)
    table.type("1\r", "Ann is next")
    table.type("\r", "Your Hand", "continue:")
    table.process.send("four\r")
    for _ in range(10):  # the key is held down
        table.process.send("\r")
        time.sleep(0.05)
    table.wait("Bob is next")
    assert "Bob, Your Hand" not in table.written
    assert_no_hand(table)


def test_plain_lines_can_be_edited_and_recalled(terminal):
    table = terminal("gofish --seed 1 --plain", 80, 50)
    table.type("1\r", "3. View")
    table.type("int\x01h\r", "Hint:")  # Ctrl-A goes to the start of the line
    table.type("\x10", "continue: hint\nHint:")  # Ctrl-P recalls the last line
    assert table.leave("\rquit\r") == 0
    assert table.text.count("Hint:") == 2


def test_the_help_in_plain_lines_names_what_can_be_repeated(terminal):
    terminal("gofish --plain").type("help\r", "Type hand or score", "again for")
