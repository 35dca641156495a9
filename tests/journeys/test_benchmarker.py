"""Someone compares the decks with the installed command, and reads its JSON."""

import io
import json
import re

import pexpect
import pyte
import pytest
from helpers import INSTALLED_COMMAND, ROOT, output_of, posix_only, start

import pycards

CONTENDERS = ["c", "python", "list"]


def bench_json(*arguments, folder=None):
    return json.loads(output_of([INSTALLED_COMMAND, "bench", "--json", *arguments], cwd=folder))


def assert_is_whole(run):
    assert list(run)[:3] == ["machine", "cards", "nanoseconds"]
    assert run["version"] == pycards.__version__
    assert run["rounds"] >= 5
    assert isinstance(run["noisy"], bool)
    assert list(run["bytes_per_card"]) == CONTENDERS
    for name, times in run["nanoseconds"].items():
        assert min(times.values()) > 0
        assert run["spread"][name].keys() == times.keys()


def test_someone_times_the_manuals_program_beside_a_shuffle(tmp_path):
    page = (ROOT / "docs/performance.md").read_text(encoding="utf-8")
    program = re.search(r"```python\n(# mine.py.*?)```", page, re.DOTALL)[1]
    (tmp_path / "mine.py").write_text(program, encoding="utf-8")

    run = bench_json("--only", "shuffle", "mine.py:count_spades", folder=tmp_path)

    assert_is_whole(run)
    assert run["cards"] == 52
    assert list(run["nanoseconds"]) == ["mine.py:count_spades", "shuffle"]
    assert list(run["nanoseconds"]["mine.py:count_spades"]) == ["c", "python"]
    assert list(run["nanoseconds"]["shuffle"]) == CONTENDERS


@pytest.mark.exhaustive
def test_someone_draws_how_a_row_grows(tmp_path):
    runs = bench_json("--only", "join", "--sizes", "--plot", "join.png", folder=tmp_path)["runs"]

    assert [run["cards"] for run in runs] == [52, 520, 5_200, 52_000]
    for run in runs:
        assert_is_whole(run)
        assert list(run["nanoseconds"]) == ["join"]
    assert (tmp_path / "join.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.exhaustive
@posix_only("needs a pseudo-terminal")
def test_someone_gives_up_on_a_sweep_and_nothing_is_left(tmp_path):
    running = start(f"bench --sizes --plot {tmp_path}/curves.png", COLUMNS="80")
    shown = io.StringIO()
    running.logfile_read = shown
    running.expect(r"size 1 of 4.*\d:\d\d:\d\d")
    running.sendintr()
    running.expect(pexpect.EOF)
    running.close()

    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(shown.getvalue())
    assert running.exitstatus == 130
    assert "".join(screen.display).strip() == ""
    assert not screen.cursor.hidden
    assert list(tmp_path.iterdir()) == []


@pytest.mark.exhaustive
def test_someone_times_everything():
    run = bench_json()
    assert_is_whole(run)
    assert list(run["nanoseconds"]["blackjack round"]) == CONTENDERS
    assert list(run["nanoseconds"]["simulate"]) == ["c", "python"]
