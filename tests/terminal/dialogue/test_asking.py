"""What a person may type on their turn at Go Fish."""

import random
import shlex

import pytest

from pycards import Rank
from pycards._terminal.dialogue.asking import AskReader
from pycards._terminal.screen import NoAnswer
from pycards._terminal.setup import GameSetup
from pycards.games import GoFish

THREE = "gofish --names Ann Bob --players 3 --seed 1"  # Ann holds 2, 4, 6, 7 and J


@pytest.mark.parametrize(
    "lines",
    [
        ["1", "4"],
        ["4"],
        ["4S"],
        ["  FOURS\r"],
        ["\ufeff４"],
        ["give me all of your fours"],
        ["1", "Do you have any 4's?"],
        ["got a four, please?"],
        ["as many fours as you have"],
    ],
)
def test_ways_to_ask(play, lines):
    assert "You asked for fours." in play("gofish --seed 1", "1", *lines)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("", "'' is not an option or a rank: enter 1, 2, 3, hint, or one of two, four, six"),
        ("11", "'11' is not an option or a rank"),
        ("q", "You hold no queens: ask for one of two, four, six, seven, jack."),
        ("joker", "You hold no jokers"),
        ("twos or fours", "That names more than one rank"),
        pytest.param("four" + " " * 5_000 + "x", "That line is too long", id="long"),
        ("?", "Four of a rank make a book"),
        ("HELP", "Four of a rank make a book"),
        ("hint", "Hint: ask for fours. You hold three"),
        ("2", "Your Books:\n(none)\nTip: to ask for twos here, spell it out: two\n"),
        ("3", "Computer's Books:\n(none)\n1. Make a guess"),
    ],
)
def test_what_is_not_an_ask_is_answered_and_changes_nothing(play, line, answer):
    before, _, after = play("gofish --seed 1", "1", line, "two").partition("You asked for")
    assert answer in before
    assert after == play("gofish --seed 1", "1", "two").partition("You asked for")[2]


@pytest.mark.parametrize(
    "lines",
    [
        ["bob, any fours?"],
        ["Do you have any 4s, BOB"],
        ["1", "4 bob"],
        ["four", "1"],
        ["four", "x", "3", "ann", " Bob! "],
        ["ann wants fours from bob"],
    ],
)
def test_ways_to_ask_someone(play, lines):
    assert "Ann asked Bob for fours." in play(THREE, "1", "", *lines)


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("four", "1. Bob\n2. Bolt\nWho do you want to ask?\n"),
        ("ann, any fours?", "You cannot ask yourself: ask Bob or Bolt."),
        ("bob or bolt, any fours?", "That names more than one player"),
        ("bob", "'bob' is not an option or a rank"),
        ("hint", "Hint: ask Bob for "),
        ("3", "Bob's Books: (none)\nBolt's Books: (none)\n"),
        ("help", "Ask any player for a rank"),
    ],
)
def test_what_is_not_yet_an_ask_is_answered(play, line, reply):
    text = play(THREE, "1", "", line)
    assert reply in text
    assert "Ann asked" not in text


def test_a_name_of_several_words_wins_over_a_part_of_it(play):
    arguments = ["gofish", "--seed", "1", "--names", "Zoë", "Ann", "Jack Ann", "Bolt"]
    text = play([*arguments, "--players", "5"], "1", "", "jack ann, any fours?")
    assert "At the table: Zoë, Ann, Jack Ann, Bolt and Chip." in text
    assert "Zoë asked Jack Ann for fours." in text


@pytest.mark.parametrize(
    ("names", "lines", "told"),
    [
        ("Ann Jack", ["jack, any twos?"], "Ann asked Jack for twos."),
        ("Ann Jack", ["jack, any jacks?"], "Ann asked Jack for jacks."),
        ("Ann Jack", ["jack jack"], "Ann asked Jack for jacks."),
        ("Ann Jack", ["bolt, got a jack?"], "Ann asked Bolt for jacks."),
        ("Ann Jack", ["jack", "bolt"], "Ann asked Bolt for jacks."),
        ("Ann Jack", ["four", "jack"], "Ann asked Jack for fours."),
        ("Jack Ace", ["ace jack"], "Jack asked Ace for jacks."),
        ("Ann Jack King", ["king, any jack?"], "Ann asked King for jacks."),
        ("Ann Jack King", ["jack from king"], "Those are both names and ranks."),
        ("B A C", ["a, any fours?"], "B asked A for fours."),
        ("B A C", ["c, got a four?"], "B asked C for fours."),
        ("Ann Any Bob", ["bob, any fours?"], "Ann asked Bob for fours."),
        ("Ann Any Bob", ["any, any fours?"], "Ann asked Any for fours."),
        ("Ann Zoë", ["zoe, any fours?"], "Ann asked Zoë for fours."),
        ("Ann Zoe", ["four", "ZOË"], "Ann asked Zoe for fours."),
        ("Ann Zoë Zoe", ["zoe 4"], "Ann asked Zoe for fours."),
        ("Ann Zoë Zoe", ["zoë 4"], "Ann asked Zoë for fours."),
        ("Ann Zoë Zoé", ["zoe 4"], "That names more than one player"),
        ("Ann Mary 'Mary Zoë'", ["mary zoe 4"], "Ann asked Mary Zoë for fours."),
        ("Ann Bob", ["four", "bob, any sixes?"], "Ann asked Bob for sixes."),
        ("Ann Bob", ["four", "bob, any kings?"], "You hold no kings"),
        ("Ann Bob", ["four", "2. Bolt"], "Ann asked Bolt for fours."),
    ],
    ids=lambda value: "",
)
def test_names_and_ranks_are_told_apart(play, names, lines, told):
    arguments = shlex.split(f"gofish --seed 1 --players 3 --names {names}")
    assert told in play(arguments, "1", "", *lines)


@pytest.mark.parametrize("options", ["--pairs", "--players 3"])
def test_you_in_a_question_is_not_the_seat_called_you(play, options):
    assert "for sixes." in play(f"gofish --seed 1 {options}", "1", "do you have any sixes?", "1")


def test_the_line_for_each_choice_makes_that_choice():
    setup = GameSetup("gofish", 6, names=("Jack", "Ace", "Kings", "A", "Two", "Mary Ann"))
    game = GoFish(1, players=6)
    rng = random.Random(1)
    for _ in range(25):
        reader = AskReader(game.view(game.player), setup)
        assert all(reader.ask(line) == choice for choice, line in reader.choices().items())
        rank = rng.choice(game.legal_moves)
        game.play(rank, rng.choice(game.targets(rank)))


def test_once_the_pile_is_gone_it_says_why_a_seat_cannot_be_asked():
    setup = GameSetup("gofish", 4, names=("Ann", "Bob", "Cy", "Di"))
    reasons = set()
    game = GoFish(2, players=4)
    rng = random.Random(1)
    while not game.over:
        view = game.view(game.player)
        rank = Rank(rng.choice(game.legal_moves))
        for seat in set(range(4)) - {view.seat, *view.targets(rank)}:
            reason = "had no" if view.hand_sizes[seat] else "has no cards left"
            reasons.add(reason)
            with pytest.raises(NoAnswer, match=f"^{setup.names[seat]} {reason}"):
                AskReader(view, setup).ask(f"{setup.names[seat]} {rank}")
        game.play(rank, rng.choice(view.targets(rank)))
    assert len(reasons) == 2
