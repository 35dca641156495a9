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


@pytest.fixture
def pytest_benchmarks(tmp_path, monkeypatch):
    """Runs `pytest benchmarks`, and returns how it ended and the figures that it saved."""
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)  # it turns pytest-benchmark off

    def pytest_benchmarks(*options):
        command = [sys.executable, "-m", "pytest", ROOT / "benchmarks", *options]
        done = run([*command, "--benchmark-json=saved.json"], cwd=tmp_path, timeout=600)
        saved = tmp_path / "saved.json"
        return done, json.loads(saved.read_bytes())["benchmarks"] if saved.exists() else []

    return pytest_benchmarks


SORTS = "-k", "test_sort and 52 and not 520", "--benchmark-max-time=0.001"


def test_someone_saves_a_run_and_compares_with_it(pytest_benchmarks):
    _, figures = pytest_benchmarks(*SORTS, "--benchmark-autosave", "--benchmark-min-rounds=70")
    assert [each["group"] for each in figures] == ["sort, 52 cards"] * 3
    for each in figures:
        assert each["stats"]["rounds"] >= 70
        assert each["stats"]["stddev"] > 0

    compared, _ = pytest_benchmarks(*SORTS, "--benchmark-compare")
    assert compared.returncode == 0
    assert "benchmark 'sort, 52 cards': 6 tests" in compared.stdout


def test_someone_profiles_a_benchmark_and_sees_its_work(pytest_benchmarks):
    _, figures = pytest_benchmarks(*SORTS, "--benchmark-cprofile=tottime")
    assert len(figures) == 3
    for each in figures:
        assert any(re.search(r"\bsort\b", row["function_name"]) for row in each["cprofile"])


def test_with_timing_off_every_benchmark_still_checks_its_result(pytest_benchmarks, tmp_path):
    done, figures = pytest_benchmarks("--benchmark-disable")
    assert (done.returncode, figures) == (0, [])

    (tmp_path / "broken.py").write_text("import pycards; pycards.CDeck.sort = lambda deck: None")
    done, _ = pytest_benchmarks(*SORTS, "--benchmark-disable", "-p", "broken")
    assert "1 failed, 2 passed" in done.stdout
