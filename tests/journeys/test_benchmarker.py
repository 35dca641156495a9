"""Someone compares the decks with the installed command, and reads its JSON."""

import io
import json
import re
import sys

import pexpect
import pyte
import pytest
from helpers import INSTALLED_COMMAND, ROOT, output_of, posix_only, run, start

import pycards

pytestmark = pytest.mark.exhaustive  # each takes seconds, as a real timing must

CONTENDERS = ["c", "python", "list"]


def bench_json(*arguments, folder=None):
    return json.loads(output_of([INSTALLED_COMMAND, "bench", "--json", *arguments], cwd=folder))


def assert_is_whole(report):
    assert list(report)[:3] == ["machine", "cards", "nanoseconds"]
    assert report["version"] == pycards.__version__
    assert report["rounds"] >= 5
    assert isinstance(report["noisy"], bool)
    assert list(report["bytes_per_card"]) == CONTENDERS
    for name, times in report["nanoseconds"].items():
        assert min(times.values()) > 0
        assert report["spread"][name].keys() == times.keys()


def test_someone_times_the_manuals_program_beside_a_shuffle(tmp_path):
    page = (ROOT / "docs/performance.md").read_text(encoding="utf-8")
    program = re.search(r"```python\n(# mine.py.*?)```", page, re.DOTALL)[1]
    (tmp_path / "mine.py").write_text(program, encoding="utf-8")

    report = bench_json("mine.py:count_spades", "--only", "shuffle", folder=tmp_path)

    assert_is_whole(report)
    assert report["cards"] == 52
    assert list(report["nanoseconds"]) == ["mine.py:count_spades", "shuffle"]
    assert list(report["nanoseconds"]["mine.py:count_spades"]) == ["c", "python"]
    assert list(report["nanoseconds"]["shuffle"]) == CONTENDERS


def test_someone_draws_how_a_row_grows(tmp_path):
    runs = bench_json("--only", "join", "--sizes", "--plot", "join.png", folder=tmp_path)["runs"]

    assert [report["cards"] for report in runs] == [52, 520, 5_200, 52_000]
    for report in runs:
        assert_is_whole(report)
        assert list(report["nanoseconds"]) == ["join"]
    assert (tmp_path / "join.png").read_bytes().startswith(b"\x89PNG")


@posix_only("needs a pseudo-terminal")
def test_someone_gives_up_on_a_sweep_and_nothing_is_left(tmp_path):
    running = start(f"bench --sizes --plot {tmp_path}/curves.png", COLUMNS="80")
    shown = io.StringIO()
    running.logfile_read = shown
    running.expect(r"Timing.*\d:\d\d:\d\d")
    running.sendintr()
    running.expect(pexpect.EOF)
    running.close()

    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(shown.getvalue())
    assert running.exitstatus == 130
    assert "".join(screen.display).strip() == ""
    assert not screen.cursor.hidden
    assert list(tmp_path.iterdir()) == []


def test_someone_times_everything():
    report = bench_json()
    assert_is_whole(report)
    assert list(report["nanoseconds"]["blackjack round"]) == CONTENDERS
    assert list(report["nanoseconds"]["simulate"]) == ["c", "python"]


def test_someone_draws_the_layers(tmp_path):
    command = [INSTALLED_COMMAND, "bench", "--layers", "--plot", "layers.svg"]
    assert "The cost of" in output_of(command, cwd=tmp_path)
    assert "linked list in Python" in (tmp_path / "layers.svg").read_text(encoding="utf-8")


def test_someone_saves_groups_and_compares_with_pytest_benchmark(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)  # it turns pytest-benchmark off
    command = [sys.executable, "-m", "pytest", ROOT / "benchmarks", "-k", "len-52-"]
    run([*command, "--benchmark-autosave", "--benchmark-json=saved.json"], cwd=tmp_path)
    saved = json.loads((tmp_path / "saved.json").read_text(encoding="utf-8"))
    assert [each["params"] for each in saved["benchmarks"]] == [
        {"name": "len", "cards": 52, "contender": contender} for contender in CONTENDERS
    ]

    options = "--benchmark-compare", "--benchmark-group-by=param:contender"
    compared = run([*command, *options], cwd=tmp_path)
    assert compared.returncode == 0
    assert "benchmark 'contender=list': 2 tests" in compared.stdout
