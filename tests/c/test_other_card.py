"""A card.c written from card.h alone gives a working deck, in place of ours."""

import shlex
import shutil
import sys

import pytest
from helpers import ROOT, output_of, posix_only, run

pytestmark = [pytest.mark.exhaustive, posix_only("needs gcc or clang")]

OTHER = ROOT / "tests/c/other_card.c"
WITH_SHUFFLE_CARD = "-DWITH_SHUFFLE_CARD"

SEEDED = """
from pycards import BACKEND, CDeck, PyDeck, c
from pycards.arena import simulate

raw = c.createFullDeck()
deck = CDeck()
twin = PyDeck()
c.ShuffleCard(raw, 7)
deck.shuffle(7)
twin.shuffle(7)
runs = [simulate("gofish", games=5, seed=1, backend=name) for name in ("c", "python")]
print(BACKEND, deck == twin, runs[0].win_rates == runs[1].win_rates)
print([raw.head.rank, raw.head.next.rank, raw.tail.rank] == [deck[i].rank for i in (0, 1, -1)])
"""


@pytest.mark.parametrize("flags", [[], [WITH_SHUFFLE_CARD]], ids=["without", "with"])
def test_seeded_decks_and_games_stay_with_or_without_its_own_shuffle_card(build_with, flags):
    folder = build_with(OTHER, *flags)
    report = output_of([sys.executable, "-c", SEEDED], cwd=folder, env={"PYCARDS_BACKEND": ""})
    assert report == f"c True True\n{not flags}\n"


def test_the_real_build_takes_another_card_c_and_passes_the_decks_tests(tmp_path):
    for folder in "csrc", "pycards", "tests":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.so"))
    for file in "setup.py", "pyproject.toml", "README.md":
        shutil.copy(ROOT / file, tmp_path)
    shutil.copy(OTHER, tmp_path / "csrc/card.c")

    install = shlex.split("-m pip install --quiet --no-deps --target built .")
    assert run([sys.executable, *install], cwd=tmp_path, timeout=600).returncode == 0

    tests = ["tests/deck/test_deck_model.py", "tests/c/test_c_module.py"]
    command = [sys.executable, "-m", "pytest", "-q", "-m", "not exhaustive", *tests]
    output_of(command, cwd=tmp_path, timeout=600)
