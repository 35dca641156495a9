import json
import re
import shlex
from pathlib import Path

import pytest
from helpers import ROOT, posix_only, pycards

from pycards._cli import main
from pycards.arena import simulate
from pycards.games import Rules


def test_it_prints_rates_and_intervals(play):
    result = simulate("joker", games=20, seed=1)
    low, high = result.intervals[0]
    row = rf"seat 0 +{result.wins[0]} +{result.win_rates[0]:.1%} +{low:.1%} to {high:.1%}"
    assert re.search(row, play("simulate joker --games 20 --seed 1"))


def test_it_takes_a_table_of_bots_thousands_and_house_rules(play):
    options = "--games 1,000 --seed 1 --refill 1 --ranks 2,3,4,5,6,7 --json"
    report = json.loads(play(f"simulate gofish --bots hard easy easy {options}"))
    rules = Rules(refill=1, ranks="2 3 4 5 6 7")
    result = simulate("gofish", ["hard", "easy", "easy"], games=1000, seed=1, rules=rules)
    assert (report["players"], report["wins"]) == (["hard", "easy", "easy"], list(result.wins))


def test_it_finds_a_module_here_and_keeps_a_bots_prints_out_of_the_json():
    arguments = "simulate gofish --bots sample_bots:lowest hard --games 4 --jobs 2 --json"
    done = pycards(arguments, cwd=ROOT / "tests/arena")
    assert (json.loads(done.stdout)["games"], "thinking" in done.stderr) == (4, True)


@posix_only("allows an escape code in a file's name")
def test_a_files_name_cannot_command_the_terminal(tmp_path, monkeypatch, play):
    monkeypatch.chdir(tmp_path)
    Path("jo\x1b[2J.py").write_text("from pycards.bots import easy as bot")
    text = play(["simulate", "gofish", "--games", "2", "--bots", "jo\x1b[2J.py:bot", "easy"])
    assert "jo[2J.py:bot" in text
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("body", "options", "deed"),
    [
        ("assert len(view.history) < 9", "hard --pairs --hand-size 4 --ranks 2,3,4,J", "Assertion"),
        ("while len(view.history) > 9: pass", "--move-timeout 0.1", "no move in 0.1 seconds"),
    ],
    ids=["raises", "loops"],
)
def test_a_failure_gets_one_line_with_the_command_that_shows_it(
    tmp_path, monkeypatch, capsys, body, options, deed
):
    monkeypatch.chdir(tmp_path)
    Path("bad.py").write_text(f"def bot(view, rng):\n    {body}\n    return view.legal_moves[0]")
    assert main(f"simulate gofish --seed 1 --bots easy bad.py:bot {options}".split()) == 1
    [line] = capsys.readouterr().err.splitlines()
    error, _, command = line.partition(". To see that game: pycards ")
    assert deed in error

    assert main(shlex.split(command)) == 1
    game, again = capsys.readouterr()
    assert "easy asked" in game or "bad.py:bot asked" in game
    assert error.startswith(again.splitlines()[-1].partition(". To debug")[0])
