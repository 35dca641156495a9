"""Someone compares the decks with the installed command, and reads its JSON."""

import json
import re

import pytest
from helpers import INSTALLED_COMMAND, ROOT, output_of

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
def test_someone_times_everything():
    run = bench_json()
    assert_is_whole(run)
    assert list(run["nanoseconds"]["blackjack round"]) == CONTENDERS
    assert list(run["nanoseconds"]["simulate"]) == ["c", "python"]
