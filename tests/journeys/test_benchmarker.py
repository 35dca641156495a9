"""Someone compares the decks with the installed command, and reads its JSON."""

import json

import pytest
from helpers import INSTALLED_COMMAND, output_of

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


def test_someone_times_a_shuffle():
    run = bench_json("--only", "shuffle")
    assert_is_whole(run)
    assert run["cards"] == 52
    assert list(run["nanoseconds"]) == ["shuffle"]
    assert list(run["nanoseconds"]["shuffle"]) == CONTENDERS


@pytest.mark.exhaustive
def test_someone_times_everything():
    run = bench_json()
    assert_is_whole(run)
    assert list(run["nanoseconds"]["blackjack round"]) == CONTENDERS
    assert list(run["nanoseconds"]["simulate"]) == ["c", "python"]
