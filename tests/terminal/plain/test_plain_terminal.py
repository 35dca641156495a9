"""Plain lines at a terminal, as someone with a screen reader has them."""

import re

import pytest
from emulator import SUITS
from helpers import posix_only

from pycards._terminal.choices import FormChoices
from pycards._terminal.naming import names_in
from pycards._terminal.saves.choices import last_choices

CLEAR = "\x1b[H\x1b[2J\x1b[3J"


def test_every_row_of_the_form_can_be_changed(at_a_terminal, state_folder):
    people = ["3", "Ann, ann", "Ann, Bob"]
    others = ["players", "4", "5", "expert", "6", "2", "x", "7", "short"]
    text = at_a_terminal("play", *people, *others, "")
    assert "Try again: the name 'ann' is given twice." in text
    assert "'x' is not on the list: type 1 to 7, or quit." in text
    assert "At the table: Ann, Bob, Bolt and Chip." in text
    expected = FormChoices("gofish", ("Ann", "Bob"), 4, "expert", pairs=True, is_short=True)
    assert last_choices(state_folder / "choices.json") == (expected, None)
    assert "let's play Old Maid" in at_a_terminal("play", "2", "3", "")


def test_a_game_is_continued_or_thrown_away(at_a_terminal, state_folder):
    text = at_a_terminal("play --seed 1", "", "2")
    assert "What rank do you want to ask for? \nYou asked for twos." in text
    assert "Make a guess" not in text
    text = at_a_terminal("play", "2", "n", "")
    assert "1. Continue Go Fish with you and Computer, 0 books down, last played today" in text
    assert "You asked for twos." in text
    for answer in "", "1", "no":
        assert "thrown away." not in at_a_terminal("play", "2", answer)
        assert list(state_folder.glob("gofish*"))
    assert "That game is thrown away." in at_a_terminal("play", "2", "y")
    assert not list(state_folder.glob("gofish*"))


def test_after_a_setting_is_changed_enter_starts_a_new_game(at_a_terminal):
    at_a_terminal("play --seed 1", "", "2")
    text = at_a_terminal("play", "game", "joker", "")
    assert re.search("Enter to continue:.*Enter to play:.*let's play Joker", text, re.DOTALL)


@pytest.mark.parametrize("line", ["Mum and Tom", "Mum & Tom", "Mum, AND Tom,"])
def test_and_comes_between_two_people(at_a_terminal, line):
    assert "Mum is next" in at_a_terminal("play", "people", line, "")


def test_and_within_a_name_is_part_of_it():
    assert names_in("Sandy Anders,R&B") == ["Sandy Anders", "R&B"]


def test_the_game_can_be_changed_between_games(at_a_terminal):
    text = at_a_terminal("play joker --seed 1", "", *["1"] * 9, "c")
    assert re.search(r"c\. Change the game\n(?s:.*)2\. Game: Joker", text)
    assert not re.search("You (has|is)|from You|You, ", text)


@pytest.mark.parametrize("command", ["play joker", "joker --name Ada"])
def test_jokers_cards_are_sorted_and_in_words(at_a_terminal, command):
    text = at_a_terminal(f"{command} --seed 1", "", "", "", "")
    assert "hand:\ntwo of spades, four of clubs, ten of hearts\n" in text
    assert not re.search("[♥♠♣♦]", text)


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("play", "Pile: 38. You: 7 cards, 0 books. Computer: 7 cards, 0 books."),
        ("joker --name Ada", "Computer: 4 cards. You: 3 cards. Pairs: You 11, Computer 12."),
        ("joker --name Ada --players 3", "Pick one of Chip's cards."),
    ],
    ids=range(3),
)
def test_a_screen_reader_gets_no_ornaments_and_one_name_for_the_computer(
    at_a_terminal, command, status
):
    text = at_a_terminal(f"{command} --seed 1", "", *["1"] * 20)
    assert status in text
    assert not re.search(r"[|*[]|[Dd]ealer[ :]\D", text)


def test_the_computer_has_that_name_when_it_loses_too(at_a_terminal):
    text = at_a_terminal("joker --name Ada --seed 3", *["1"] * 20)
    assert "so Computer loses. Ada wins!" in text


def test_a_misspelt_rank_is_offered_and_enter_takes_it(at_a_terminal, play):
    text = at_a_terminal("play --seed 1", "", "sevn", "")
    assert re.search("Did you mean sevens.\nHit Enter for: seven\n.*\nYou asked for sevens", text)
    text = at_a_terminal("gofish --players 3 --seed 1", "1", "chip, any jaks?", "")
    assert "You asked Chip for jacks" in text
    text = at_a_terminal("play --seed 1", "", "qeen", "", "hello")  # no queen is held
    assert "'qeen' is not a rank" in text
    assert "Did you mean" not in text
    assert "Did you mean" not in play("gofish --seed 1", "1", "sevn")


def test_q_spends_no_turn_except_in_a_classic_dialogue(at_a_terminal):
    text = at_a_terminal("play gofish --seed 11", "", "q", "Q!")
    assert text.count("Type quit to leave, or queen to ask for queens.") == 2
    assert "You asked" not in text
    assert "You asked for queens" in at_a_terminal("play gofish --seed 11", "", "any q")
    assert "You asked for queens" in at_a_terminal("gofish --seed 11", "1", "q")


def test_where_it_cannot_be_a_queen_q_quits(at_a_terminal):
    assert "You picked" not in at_a_terminal("play joker --seed 1", "", "q", "1")
    assert "Your Hand" not in at_a_terminal("play gofish", "people", "Ann, Bob", "", "q", "")


def test_what_a_person_drew_stays_until_they_hit_enter(at_a_terminal):
    text = at_a_terminal("gofish --names Ann Bob --seed 1", "1", "", "four", "hand")
    last_look = text.rpartition(CLEAR)[2]
    assert re.search("Ann drew the.*\nAnn, hit Enter to hide your cards: Your hand: two", last_look)
    assert "Bob is next" not in text


@posix_only("Windows clears its console by a command")
def test_the_computers_move_with_no_hand_on_the_screen(at_a_terminal):
    lines = ["1", "", "bob 4", "", "", "ann 9", ""]
    text = at_a_terminal("gofish --names Ann Bob --players 3 --seed 1", *lines)
    *_, bobs_turn, between = text.split(CLEAR)
    assert re.search("Bob, Your Hand(?s:.*)Bob drew the", bobs_turn)
    assert re.search("Bob drew a card(?s:.*)Bolt asked(?s:.*)Ann is next", between)
    assert not SUITS.search(re.sub(".*handed over.*", "", between))


@pytest.mark.parametrize(
    ("options", "orders"),
    [
        ("--players 3", ["Ada, Bolt and Chip", "Bolt, Chip and Ada", "Chip, Ada and Bolt"]),
        ("--players 2", ["Ada"]),
    ],
)
def test_the_deal_moves_round_with_three_or_more(at_a_terminal, options, orders):
    text = at_a_terminal(f"joker --name Ada --ranks 2,3 --seed 1 {options}", *["", "1"] * 20)
    assert re.findall(r"(.*), let's", text)[:4] == (orders * 4)[:4]


@pytest.mark.parametrize("answer", ["play again", "Again", "y", ""])
def test_ways_to_play_again(at_a_terminal, answer):
    text = at_a_terminal("play joker --seed 1", "", *["1"] * 9, answer)
    assert re.findall(r"(.*), let's", text) == ["You and Computer", "Computer and You"]


def test_a_saved_game_remembers_who_dealt(at_a_terminal):
    at_a_terminal("joker --name Ada --players 3 --seed 1 --dealer 2", "1")
    text = at_a_terminal("continue", *["1"] * 20, "y")
    assert re.findall(r"(.*), let's", text) == ["Chip, Ada and Bolt", "Ada, Bolt and Chip"]
    assert "--seed 1 --dealer 2\n" in text
