"""`pycards play` on the table: its form, its one instruction at a time, and its evening."""

import json
import os
import re
import time
from itertools import product

import pytest
from emulator import DOWN, ESC, LEFT, RIGHT, UP
from helpers import exhaustive

from pycards import Deck
from pycards._terminal.choices import FormChoices
from pycards._terminal.saves.choices import last_choices, remember
from pycards._terminal.saves.content import GameInPlay
from pycards._terminal.table.lettering import lettered
from pycards.bots._internal import LEVELS

TO_PEOPLE = DOWN * 2
DELETE = "\x1b[3~"


@pytest.fixture
def file(state_folder):
    return state_folder / "choices.json"


@pytest.fixture
def form(open_table, file):
    def form(options="", *size, **choices):
        if choices:
            remember(FormChoices(**choices), file)
        return open_table(f"play {options}", *size, prompt="Speed")

    return form


@pytest.fixture
def chosen(form, file):
    """The choices with which some keys start a game."""

    def chosen(keys, **choices):
        table = form("", 40, 20, **choices)
        table.type(keys, gone="Speed")
        table.close()
        return last_choices(file)[0]

    return chosen


def play_to_the_end(table):
    return table.type(f"{RIGHT}\r" * 14, "Play again?")


# The rows


def test_each_row_changes_its_own_choice(chosen):
    choices = chosen(TO_PEOPLE + (DOWN + RIGHT) * 5 + "\r")
    assert choices == FormChoices(players=3, level="hard", pairs=True, is_short=True, speed="fast")
    choices = chosen(f"{DOWN}{LEFT}{DOWN}{DOWN}{LEFT}\r", players=2)
    assert choices == FormChoices(game="joker", players=6, old_maid=True)


def test_every_level_is_offered_and_described():
    options = FormChoices().settings["Computer"].options
    abouts = {choices.settings["Computer"].about for choices in options.values()}
    assert (list(options), len(abouts)) == (list(LEVELS), len(LEVELS))


def test_every_choice_can_be_dealt_with_a_pile_to_fish_in():
    for game, players, variant in product(["gofish", "joker"], range(2, 7), [False, True]):
        choices = FormChoices(game, (), players, pairs=variant, old_maid=variant)
        choices = choices.settings["Length"].options["short"]
        view = GameInPlay.deal(choices.setup(), 1, Deck).game.view(0)
        assert game == "joker" or view.pile_size >= 8


@pytest.mark.parametrize("size", [(40, 20), exhaustive((80, 24))], ids=str)
def test_every_game_and_every_person_is_in_view(form, size):
    table = form("", *size)
    assert re.search("Game .*Go Fish.*Joker.*Old Maid", table.text)
    table.type(f"{TO_PEOPLE}\rAnn\rBob\r{TO_PEOPLE}", "Bob", "[+ add]", "▸ People", gone="Who else")
    assert re.search(r"People +Ann +Bob", table.text)


@pytest.mark.parametrize("size", [(40, 20), exhaustive((80, 24))], ids=str)
def test_six_long_names_fit_and_stay_text(play, form, state_folder, size):
    state_folder.mkdir(parents=True)
    play(["gofish", "--seed", "1", "--save", str(state_folder / "a")], "1", "four")
    (state_folder / "a").rename(state_folder / "gofish-20200101-000000-00000000.json")
    people = ("<b>{0}</b>", "太郎" * 30, *(letter * 60 for letter in "CDEF"))
    table = form("", *size, people=people, players=6)
    for text in "Continue", "<b>{0}", "太郎", "CCC", "DDD", "EEE", "FFF", "- remove", "Speed":
        assert text in table.text


def test_each_game_has_its_own_length():
    short = FormChoices().settings["Length"].options["short"]
    assert [len(each.setup().rules.ranks) for each in short.games().values()] == [8, 13, 13]
    short = FormChoices("joker").settings["Length"].options["short"]
    assert [len(each.setup().rules.ranks) for each in short.games().values()] == [13, 8, 8]


def test_play_opens_on_the_game_that_is_named(form):
    assert "◂ Old Maid ▸" in form("Old Maid").text


# People


def test_people_are_added_renamed_and_removed(chosen):
    two = {"people": ("Ann", "Bob")}
    assert chosen(f"{TO_PEOPLE}\rCy\r\r", **two) == FormChoices(
        people=("Ann", "Bob", "Cy"), players=3
    )
    assert chosen(f"{TO_PEOPLE}{LEFT}\rDi\r\r", **two).people == ("Ann", "Di")
    assert chosen(f"{TO_PEOPLE}{RIGHT}\r{UP}\r", **two).people == ("Ann",)
    assert chosen(f"{TO_PEOPLE}{LEFT * 2}{DELETE}{UP}\r", **two).people == ("Bob",)


def test_a_name_can_be_typed_straight_in_and_its_q_never_quits(form):
    table = form()
    table.type("Jacqui", "Names go in the People row")
    table.type(f"{TO_PEOPLE}{LEFT}Quinn", "What name? Quinn")
    table.type(ESC, "[You]")
    table.type("Jacqui\r", "People    Jacqui")
    assert table.leave("q") == 0


def test_a_lone_player_gives_a_name_and_plays(chosen):
    assert chosen(f"{TO_PEOPLE}Amy\r\r\r") == FormChoices(people=("Amy",))
    assert chosen(f"{TO_PEOPLE}\r\r\r", players=2) == FormChoices()


def test_an_arrow_or_a_click_ends_a_name_and_is_obeyed(form):
    table = form("", 40, 20)
    table.type(f"{TO_PEOPLE}Amy{DOWN}", "People    Amy", "▸ Players", gone="name?")
    table.type(f"{UP}\r", "Who else")
    table.type(UP, "▸ Game", gone="Who else")
    table.type(f"{DOWN}Bob and Cy", "Bob and Cy")
    table.click("Joker", "◂ Joker ▸", "Amy  Bob  Cy")
    table.click("+ add", "Who else")
    table.click("Play  ", "is next")


def test_a_bad_name_gets_a_message_and_the_other_choices_stay(form):
    table = form(pairs=True)
    table.type(f"{TO_PEOPLE}\rAnn\r", "Who else")
    table.type("?!\r", "only punctuation")
    table.type("ANN\r", "is given twice")
    table.type(f"\x1b[200~{'x' * 61}\n\x1b[201~", "at most 60 characters")
    table.type("7\r", "reads as a number")
    table.type("Bob\r", "Ann  Bob", "◂ pairs ▸")


def test_a_pasted_name_stays_text_and_joker_asks_for_no_other(form):
    table = form("--seed 1")
    table.click("Joker", "◂ Joker ▸")
    table.click(" You ", "What name?")
    table.type("\x1b[200~<i>Zoë\x1b[31m\x07\n\x1b[201~", " <i>Zoë[31m ", gone="What name?")
    table.click("Play  ", "<i>Zoë[31m, Your Hand")


# The file of choices


@pytest.mark.parametrize(
    "damage",
    [{"players": 9}, {"people": ["Ann", "ann"]}, {"level": "trap.py:bot"}, {"game": None}],
    ids=str,
)
def test_only_a_damaged_choice_gives_way_to_its_default(file, damage):
    remember(FormChoices(pairs=True), file)
    assert last_choices(file) == (FormChoices(pairs=True), None)
    file.write_text(json.dumps(json.loads(file.read_text()) | damage))
    (name,) = damage
    assert last_choices(file) == (FormChoices(pairs=True), f'cannot read "{name}" in choices.json')


@pytest.mark.parametrize("game", ["gofish", "joker"])
def test_the_length_that_an_earlier_release_stored_is_that_of_its_game(file, game):
    remember(FormChoices(game, is_short=True), file)
    file.write_text(file.read_text().replace('"is_joker_short": false, ', ""))
    expected = FormChoices(game, is_short=True, is_joker_short=game == "joker")
    assert last_choices(file) == (expected, None)


@pytest.mark.parametrize("content", [b"null", b"5", b'["game"]', b"\xff["])
def test_a_file_that_holds_no_choices_gets_a_warning(at_a_terminal, capsys, file, content):
    file.parent.mkdir(parents=True)
    file.write_bytes(content)
    assert "Game: Go Fish" in at_a_terminal("play")
    assert "warning: cannot read the last choices" in capsys.readouterr().err


def test_that_warning_is_shown_on_the_form(form):
    assert 'Warning: cannot read "speed"' in form(speed="warp").text


# Unfinished games


def test_the_menu_of_go_fish_leads_to_the_form_and_to_the_waiting_game(open_table, file):
    remember(FormChoices(game="joker", players=5), file)
    table = open_table("gofish --name Mia --level hard --seed 1")
    assert "Continue" not in table.text
    table.type("3\r", "◂ Go Fish ▸", "Mia", "◂ 2 ▸", "◂ hard ▸")
    table.type(f"{DOWN}{RIGHT}", "◂ Joker ▸")
    table.type(ESC, "Welcome to Go Fish!")
    table.type("\rseven\r", "got 7♦", "continue:")
    assert table.leave("exit\r") == 0

    table = open_table("gofish")
    table.wait("4. Continue", "Go Fish with Mia and Computer, 0 books down")
    table.type("4\r", "Go Fish · hard", "got 7♦")


@pytest.fixture
def unfinished(at_a_terminal, state_folder):
    at_a_terminal("gofish --seed 1", "1", "seven")
    (path,) = state_folder.glob("gofish*")
    return path


def test_a_game_is_continued_without_the_menu_that_it_had(form, unfinished):
    table = form()
    assert re.search(r"\[Continue\].*\n.*Go Fish with you.*\n.*Last played today at", table.text)
    assert "Make a guess" not in table.type("\r", "got 7♦", "Your turn!")


@pytest.mark.parametrize("size", [(40, 20), (80, 24)], ids=str)
def test_a_waiting_game_leaves_the_title_whole(form, open_table, unfinished, size):
    def has_the_title(text):
        return re.search("╭.*\n.*│G.*│H", text) or lettered("Go Fish", 40)[0] in text

    table = form("", *size)
    assert has_the_title(table.text)
    table.close()
    assert has_the_title(open_table("gofish", *size).wait("A game is waiting"))


def test_an_old_game_is_not_the_default(form, unfinished):
    os.utime(unfinished, (time.mktime((2020, 3, 4, 12, 0, 0, 0, 0, -1)),) * 2)
    form().wait("[Play", "Last played on 4 March 2020")


def test_a_game_that_was_passed_over_is_not_the_default(form, unfinished):
    os.utime(unfinished, (time.time() - 9,) * 2)
    table = form()
    table.type(f"{DOWN}\r", "Your turn!")
    table.close()
    form().wait("[Play", "Continue")


def test_a_game_is_thrown_away_only_when_that_is_confirmed(form, unfinished):
    table = form()
    table.click("Throw away", "Throw it away?")
    table.type("\r", "[Throw away]", gone="Throw it away?")
    assert unfinished.exists()
    table.type(f"\r{RIGHT}\r", "is thrown away", "[Play", gone="Continue")
    assert not unfinished.exists()


# One instruction at a time


def test_a_turn_has_no_menu_and_a_number_is_a_rank(form):
    table = form("--seed 1")
    text = table.type("\r", "Choose a card with", "\n >")
    assert not re.search("guess|option|hearts|What rank", text)
    table.type("2\r", "You asked Computer for twos")


def test_whom_to_ask_has_no_numbered_list_and_the_rank_can_still_change(form):
    table = form("--seed 1", players=3)
    assert "1. Bolt" not in table.type("\rfour\r", "Any fours?", "Choose a player", "Esc back")
    table.type("x\r", "'x' is not a name: ask Bolt or Chip.")
    table.type("2\r", "Any twos?", "Esc back")
    table.type("chip\r", "You asked Chip for twos")


def test_joker_waits_only_for_picks(form):
    table = form("joker --seed 1")
    table.type("\r", "Pick one of Computer's cards with ← →")
    assert "Pick one" not in table.type(RIGHT, "Now hit Enter")
    table.type("\r", "You picked")
    assert not re.search("Hit Enter|Which one", table.shown)


# The evening


def test_the_deal_moves_round_and_its_line_deals_the_same_game(form):
    def opening(table, keys):
        text = table.type(keys, "Pick one of", gone="Game over")
        return text.partition("\n")[2]  # all but the count of wins

    table = form("joker --seed 1", is_joker_short=True, players=3)
    opening(table, "\r")
    assert "--dealer" not in play_to_the_end(table)
    second = opening(table, "play again\r")
    flags = re.search(r"use (--seed \d+ --dealer 1)", play_to_the_end(table))[1]
    table.close()
    assert opening(form(flags), "\r") == second


def test_the_computer_keeps_its_name_and_its_wins_when_the_game_changes(form):
    table = form("joker --seed 3", is_joker_short=True, pairs=True)
    table.send("\r")
    ending = play_to_the_end(table)
    assert re.search(r"left with the Joker *\n", ending)  # and no row of thrown pairs
    assert "Games won: You 0, Computer 1" in ending
    table.type("c\r", "Speed")
    table.click("Go Fish", "◂ Go Fish ▸")
    table.type("\r", "Your turn!", "Games won: You 0, Computer 1")
    assert "Bolt" not in table.shown
