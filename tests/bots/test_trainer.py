"""A few seconds of `make train`."""

import re
import sys
from dataclasses import replace

import pytest
from helpers import ROOT, output_of, posix_only, run

from pycards.bots._expert import WEIGHTS_FILE

pytestmark = [pytest.mark.exhaustive, posix_only("needs gcc's or clang's vectors")]

TRAIN = [sys.executable, "-m", "benchmarks.expert"]
SHIPPED = ROOT / "pycards/bots" / WEIGHTS_FILE

# The numbers of seats at which each network plays, and whether for pairs.
TABLES = {
    "DUEL": {(2, False)},
    "PARTY": {(seats, False) for seats in range(3, 7)},
    "PAIRS": {(seats, True) for seats in range(2, 7)},
}


def train(output, *options):
    report = output_of([*TRAIN, "--output", output, *options], cwd=ROOT, timeout=600)
    return report, output.read_text(encoding="utf-8")


def shape_of(weights):
    return re.sub(r"-?\d+", "0", weights.partition("\n")[2])


def test_it_learns_from_nothing(tmp_path):
    report, weights = train(tmp_path / "weights.inc", "--share", "0.01")
    for network, par in ("DUEL", 50), ("PARTY", 25):
        rates = [int(rate) for rate in re.findall(rf"{network} .* wins (\d+)%", report)]
        assert len(rates) == 10
        assert rates[0] + 3 < rates[-1]
        assert rates[-1] > par
    assert shape_of(weights) == shape_of(SHIPPED.read_text(encoding="utf-8"))


def test_the_seed_decides_every_weight(tmp_path):
    def weights(seed):
        _, text = train(tmp_path / "weights.inc", "--share", "0.0002", "--seed", seed)
        return text.partition("\n")[2]

    assert weights("1") == weights("1") != weights("2")


def test_each_network_trains_on_the_games_that_it_will_play(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)
    from benchmarks.expert import courses, learner

    def note(players, rules, seeds, lesson):
        tables.add((len(players), rules.pairs))

    monkeypatch.setattr(learner, "play_games", note)
    for course in courses.COURSES:
        tables = set()
        courses.train(replace(course, games=2_000), 1, lambda weights: None)
        assert tables == TABLES[course.name]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--share", "0"], "not above 0"), (["--output", "no/such/folder/file"], "cannot write")],
)
def test_bad_options_are_refused_before_it_trains(options, cause):
    done = run([*TRAIN, *options], cwd=ROOT)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
