"""`pycards watch`, in plain lines."""

import random
import re

import pytest
from helpers import random_move

from pycards import Deck
from pycards._cli import main
from pycards.arena import play as play_bots
from pycards.games import Asked, GoFish, Joker, Rules


def hands_in(text, players):
    """For the deal and each move, every seat's cards."""
    hands = [line.replace("(none)", "") for line in re.findall("^  .*: (.*)", text, re.MULTILINE)]
    return [[*map(Deck, hands[at : at + players])] for at in range(0, len(hands), players)]


def test_it_is_the_game_that_the_arena_plays(play):
    text = play("watch --bots HARD easy easy --seed 5 --refill 1")
    game = play_bots(["hard", "easy", "easy"], 5, rules=Rules(refill=1))
    names = "hard", "easy 1", "easy 2"
    asks = [event for event in game.history if isinstance(event, Asked)]
    assert re.findall(r"(.+) asked (.+) for (\w{3})", text) == [
        (names[ask.seat], names[ask.target], str(ask.rank)[:3]) for ask in asks
    ]
    assert "drew a card" not in text
    assert text.endswith(f"{names[game.winner]} won!\nTo watch this game again, use --seed 5\n")


def test_with_no_seed_it_gives_the_one_that_it_chose(play):
    text = play("watch --bots easy normal")
    assert play(f"watch --bots easy normal --seed {text.split()[-1]}") == text


@pytest.mark.parametrize(
    ("game_class", "rules"),
    [
        (GoFish, Rules()),
        (GoFish, Rules(pairs=True, hand_size=2, refill=2, ranks="2 3 4 5 6")),
        (Joker, Rules()),
        (Joker, Rules(old_maid=True, ranks="J Q K A")),
    ],
    ids=range(4),
)
@pytest.mark.parametrize("moves", [0, 7, 999])
def test_a_games_json_shows_every_hand_at_every_move(play, tmp_path, game_class, rules, moves):
    game = game_class(3, players=3, rules=rules)
    rng = random.Random(1)
    expected = []
    while True:
        expected.append([sorted(game.view(seat).hand) for seat in range(3)])
        if game.over or len(expected) > moves:
            break
        game.play(random_move(game, rng))
    (tmp_path / "game").write_text(game.to_json())
    text = play(["watch", str(tmp_path / "game")])
    assert [[*map(sorted, hands)] for hands in hands_in(text, 3)] == expected
    assert ("Game over." in text, "goes no further" in text) == (game.over, not game.over)


@pytest.mark.parametrize("command", ["gofish --name Ada", "joker --name Ada"])
def test_a_save_is_shown_with_its_names_and_left_as_it_was(play, tmp_path, command):
    file = tmp_path / "game"
    play([*command.split(), "--seed", "1", "--save", str(file)], "1", "7", "1", "1", "1")
    before = file.read_bytes()
    assert re.search("Ada (asked|picked).*\n  Computer: ", play(["watch", str(file)]), re.DOTALL)
    assert file.read_bytes() == before


@pytest.mark.parametrize("content", ["[]", "{", '{"save_format": 9}', '{"format": 1}', None])
def test_a_file_that_holds_no_game_gets_one_line(tmp_path, capsys, content):
    if content:
        (tmp_path / "game").write_text(content)
    assert main(["watch", str(tmp_path / "game")]) == 1
    assert re.fullmatch("pycards: error: cannot watch .*\n", capsys.readouterr().err)


def test_a_bot_that_raises_is_shown_with_its_traceback(tmp_path, capsys):
    file = tmp_path / "bad.py"
    file.write_text("def think():\n    raise KeyError('\x1b[2J')\ndef bot(view, rng):\n    think()")
    assert main(["watch", "--bots", f"{file}:bot", "easy"]) == 1
    errors = capsys.readouterr().err
    assert re.findall(r'(?m)^  File ".*bad.py", line (\d)', errors) == ["4", "2"]
    assert "\x1b" not in errors
    assert errors.splitlines()[-1].startswith("pycards: error: ")
