"""The table in this process: keys, the mouse, and what they bring to the screen."""

import re
import time
from unittest import mock

import pytest
from emulator import DOWN, ESC, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, SUITS, UP
from helpers import exhaustive

from pycards._terminal.table.layout import Layout

WHEEL_UP = "\x1b[<64;5;5M"
WHEEL_DOWN = "\x1b[<65;5;5M"
each_table = pytest.mark.parametrize(
    ("size", "players"),
    [((80, 24), 2), exhaustive((80, 24), 6), exhaustive((40, 20), 2), ((40, 20), 6)],
    ids=str,
)


@pytest.fixture
def go_fish(open_table):
    """At the first turn, with 2♥ 4♥ 4♠ 4♣ 6♦ 7♠ J♦, or five of those. Moves wait for Space."""

    def go_fish(options="", *size):
        table = open_table(f"gofish --seed 1 {options}", *size, slowness=9999)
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


def test_joker_by_the_arrows_and_the_mouse(open_table):
    table = open_table("joker --seed 1 --players 3", prompt="Enter your name:")
    table.type("Ada\r ", "Chip's cards", "Which one")
    table.type(RIGHT + RIGHT, ": 2\n")
    table.click("│1", ": 1\n")
    table.click("│1", "Ada picked")


def test_esc_goes_back_and_typing_replaces_what_the_arrows_chose(go_fish):
    table = go_fish("--players 3")
    table.type("1\r", "What rank")
    table.type(ESC, "1. Make a guess")
    table.type("four\r", "Who do you want to ask?", "1. Bolt   2. Chip")
    assert row_of("│4", table) < row_of("│2", table)
    table.type(ESC, "1. Make a guess")
    table.type(f"{RIGHT}hnt{LEFT}{LEFT}i\r", "Hint: ask")
    table.type(f"six\r{DOWN}{DOWN}\r", "You asked Chip for sixes")


def test_the_reminder_to_choose_goes_once_a_card_is_chosen(go_fish):
    table = go_fish("", 40, 20)
    table.type("\r", "First choose with the arrows.")
    assert "First choose" not in table.type(RIGHT, "Any twos?")


def test_the_chosen_card_stays_up_until_its_move_is_shown(open_table):
    table = open_table("gofish --seed 1", 40, 20, slowness=100)
    table.type(f"1\r {RIGHT}", "Any twos?")
    table.shown = ""
    table.type("\r", "Space skip")
    assert "Choose a card" not in table.shown


def test_space_skips_the_pauses_and_other_keys_wait_for_the_next_prompt(open_table):
    table = open_table("gofish --seed 1 --players 6", slowness=9999)
    table.type("1\r bolt,sixes\r", "Space skip", "for sixes")
    table.type("hi")
    table.type(" ", "continue: hi")
    assert re.search(r"… \d more moves: PgUp\n.* asked ", table.text)

    table.type(PAGE_UP, "PgDn: later moves")
    table.type(PAGE_DOWN, "Your Hand")
    table.type("\x15\x1b[200~3\nhint\n\x1b[201~", "Hint: ask")  # pasted lines are typed lines


def test_long_help_can_be_read_on_the_smallest_table(go_fish):
    table = go_fish("--players 6 --hand-size 6", 40, 20)
    table.type("help\r", "Ask any player", "PgDn: more")
    table.type(PAGE_DOWN, "to leave.", "hand or score")
    assert "arrows" in table.shown
    assert "mouse" in table.shown
    table.type(RIGHT, "Your Hand")


@pytest.mark.parametrize("size", [(80, 24), exhaustive((40, 20))], ids=str)
def test_nothing_of_one_person_reaches_the_next(open_table, size):
    table = open_table("gofish --names Ann [b]Bob --seed 1", *size)
    table.type("1\r", "Ann is next")
    table.type("\r", "Ann, Your Hand")
    table.type("secret", "secret")
    table.shown = ""
    table.type("\x15four\r\r\r", "[b]Bob is next")  # the spare Enters come too early to count
    assert_no_hand(table)
    table.type("hand\r", "hidden until")
    assert_no_hand(table)
    table.type("again\rscore\r", "Ann: 8 cards")
    assert_no_hand(table)
    table.type("\r", "[b]Bob, Your Hand", "for fours. Go")
    assert "Drew" not in table.text
    table.type(f"{UP}\x10\x19\x1f#", "#")  # history, paste and undo
    assert "secret" not in table.shown
    assert typed_line(table) == "#"


def test_a_bot_that_prints_and_fails_leaves_a_tidy_terminal(go_fish, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bad.py").write_text("def bot(view, rng): print('thinking'); 1 / 0")
    table = go_fish("--level bad.py:bot", 100, 24)
    assert table.leave("four\r ") == 1
    assert re.match("thinking\n.*resume 1 --level bad.py:bot\nTraceback", table.text)
    assert re.search("\npycards: error: .*ZeroDiv", table.text)


def test_watching_plays_pauses_and_steps(open_table):
    table = open_table("watch --bots hard easy --seed 1", prompt="Move 1 of", slowness=1)
    table.type(" ", "Space play")
    table.type("\x1b[H", "Move 0 of")
    assert re.search("hard:.*♥.*easy:.*♦", table.text, re.DOTALL)
    table.type(LEFT + RIGHT * 3 + LEFT, "Move 2 of")
    table.click("→", "Move 3 of")
    table.type("\x1b[F", "Game over.")
    assert table.leave("q") == 0
    assert table.text.endswith("won!\nTo watch this game again, use --seed 1")


@pytest.mark.parametrize("half_an_ask", [exhaustive(""), "two\r"])
def test_enter_plays_the_hint(go_fish, half_an_ask):
    table = go_fish("--players 3", 60, 20)
    table.send(half_an_ask)
    whom, rank = re.search(r"ask (\w+) for (\w+)", table.type("hint\r", "Hint:")).groups()
    table.type("\r", f"You asked {whom} for {rank}")


def test_clicks_in_a_hurry_show_no_hand_and_a_later_one_takes_the_keyboard(open_table):
    table = open_table("gofish --names Ann Bob --seed 1")
    table.type("1\r", "Ann is next")
    table.click("Pass the keyboard", "Ann, Your Hand")
    table.click("│4", "Any fours?")
    table.click("│4", "Bob is next", times=4)
    assert "Bob, Your Hand" not in table.shown
    table.click("Bob is next", "Bob, Your Hand")


def test_the_log_is_read_back_by_pages_and_by_the_wheel(go_fish):
    table = go_fish("--players 6", 40, 20)
    for _ in range(4):
        table.send("hint\r\r ")
    table.type("x", "> x")
    last_page = table.type(PAGE_UP, "PgDn: later moves")
    first_move = "You asked Bolt for twos"
    assert first_move not in last_page
    table.type(PAGE_UP * 9, first_move)
    table.type(WHEEL_DOWN, "PgDn: later moves", gone=first_move)
    table.type(WHEEL_UP, first_move)


def test_the_speed_changes_while_a_move_is_shown_or_at_a_prompt(open_table):
    table = open_table("gofish --seed 1", 40, 20, slowness=0.01)
    table.type("1\r-", "The speed is slow.", "Your turn!", "continue:")
    assert typed_line(table) == ""
    table.type("faster\rfaster\r", "The speed is fast.")


def test_ctrl_c_while_the_last_move_is_shown_leaves_the_result(open_table, state_folder):
    table = open_table("gofish --seed 1 --ranks 2 --hand-size 2", slowness=9999)
    table.type("1\r two\r", "for twos")
    assert table.leave("\x03") == 130
    assert re.match(r"Game over.\n1. You: 1 book\n.*\nYou won!\n.*--seed 1$", table.text)
    assert not list(state_folder.glob("*"))


def test_a_waiting_table_is_not_drawn_again(go_fish):
    table = go_fish()
    with mock.patch.object(Layout, "frame", autospec=True, side_effect=Layout.frame) as frame:
        table.type(RIGHT, "Any twos?")
        time.sleep(0.3)
    assert 1 <= frame.call_count <= 3
