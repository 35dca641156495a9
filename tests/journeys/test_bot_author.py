"""A bot's author keeps last week's bot and its helper in a second folder, and compares the two."""

import json
import shutil
import sys

from helpers import INSTALLED_COMMAND, output_of

BOT = """
import helper

def bot(view, rng):
    return helper.choose(view, rng)
"""
LAST_WEEKS_HELPER = """
def choose(view, rng):
    return view.legal_moves[0]
"""
TODAYS_HELPER = "from pycards.bots import hard as choose"
SCRIPT = """
import helper
from pycards.arena import simulate

if __name__ == "__main__":
    result = simulate("gofish", ["bot.py:bot", "old/bot.py:bot"], games=60, seed=1, paired=True)
    print(list(result.wins))
"""


def test_todays_bot_beats_last_weeks(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    (tmp_path / "helper.py").write_text(LAST_WEEKS_HELPER)
    (tmp_path / "old").mkdir()
    for file in "bot.py", "helper.py":
        shutil.copy(tmp_path / file, tmp_path / "old")
    (tmp_path / "helper.py").write_text(TODAYS_HELPER)

    arguments = ["simulate", "gofish", "--bots", "bot.py:bot", "old/bot.py:bot", "--paired"]
    arguments += ["--games", "60", "--seed", "1", "--jobs", "2", "--json"]
    report = json.loads(output_of([INSTALLED_COMMAND, *arguments], cwd=tmp_path))
    assert report["players"] == ["bot.py:bot", "old/bot.py:bot"]
    todays, last_weeks = report["intervals"]
    assert todays[0] > last_weeks[1]

    (tmp_path / "compare.py").write_text(SCRIPT)
    assert json.loads(output_of([sys.executable, "compare.py"], cwd=tmp_path)) == report["wins"]
