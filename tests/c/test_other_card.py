"""A card.c written from card.h alone gives a working deck, and check_card.py tells a wrong one."""

import shlex
import shutil
import sys

import pytest
from helpers import ROOT, exhaustive, output_of, posix_only, run

from pycards import c

pytestmark = posix_only("needs gcc or clang")

OTHER = ROOT / "tests/c/other_card.c"
CHECK = [sys.executable, ROOT / "tests/c/check_card.py"]
WITH_SHUFFLE_CARD = "-DWITH_SHUFFLE_CARD"


@pytest.mark.parametrize("card_c", [OTHER, exhaustive(ROOT / "csrc/card.c")], ids=["other", "ours"])
def test_every_function_of_card_h_is_checked_and_agrees(build_with, card_c):
    folder = build_with(card_c, WITH_SHUFFLE_CARD)
    report = output_of(CHECK, env={"PYTHONPATH": str(folder)})
    functions = [name for name, value in vars(c).items() if callable(value)]
    assert [name for name in functions if f"{name:16} ok\n" not in report] == []
    assert report.endswith("card.c agrees with the Python deck.\n")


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


@pytest.mark.parametrize(
    ("function", "right", "wrong", "report"),
    [
        ("sort", "rank <= right", "rank < right", "After sort([As Ac]), the deck is [Ac As], but"),
        ("draw", "cards->tail = NULL;", ";", "the deck is empty, but its tail is not NULL"),
        ("deckSize", "if (!cards)\n        return 0;", "", "deckSize(NULL) crashed: Segmentation"),
        exhaustive("freeDeck", "freeCard(draw(cards));", "draw(cards);", "seems not to be freed"),
        exhaustive("shuffle", "size + 1) / 2", "size) / 2", "the deck is [], but should be"),
        exhaustive("insertIntoHand", "if (!below)", "if (0)", "tail is not its bottom card"),
        exhaustive("addToBottom", "newCard->next = NULL", "newCard->next = newCard", "circle"),
        exhaustive("ShuffleCard", "passed > 0", "passed > 1", "but should come about 2,000"),
        exhaustive("printDeck", '", " :', '"," :', "the flushed text is"),
        exhaustive("dealCards", "numberOfCards > 0", "numberOfCards", "-1), the deck is"),
        exhaustive("shuffle", "times--", "", "had not finished after 20 seconds"),
        exhaustive("sort", "void printDeck", "void printDack", "card.c does not define it"),
    ],
)
def test_a_mistake_is_reported_with_its_call(build_with, tmp_path, function, right, wrong, report):
    source = OTHER.read_text(encoding="utf-8")
    assert source.count(right) == 1
    (tmp_path / "card.c").write_text(source.replace(right, wrong), encoding="utf-8")
    folder = build_with(tmp_path / "card.c", WITH_SHUFFLE_CARD)
    done = run([*CHECK, function], env={"PYTHONPATH": str(folder)})
    assert done.returncode == 1
    assert report in done.stdout + done.stderr


@pytest.mark.exhaustive
def test_the_real_build_takes_another_card_c_and_passes_the_decks_tests(tmp_path):
    for folder in "csrc", "pycards", "tests":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.so"))
    for file in "setup.py", "pyproject.toml", "README.md":
        shutil.copy(ROOT / file, tmp_path)
    shutil.copy(OTHER, tmp_path / "csrc/card.c")

    install = shlex.split("-m pip install --quiet --no-deps --target built .")
    assert run([sys.executable, *install], cwd=tmp_path, timeout=600).returncode == 0
    (extension,) = (tmp_path / "built/pycards").glob("_native*.so")
    shutil.copy(extension, tmp_path / "pycards")

    tests = [
        "tests/deck/test_deck_model.py",
        "tests/c/test_c_module.py",
        "tests/c/test_c_library.py",
    ]
    command = [sys.executable, "-m", "pytest", "-q", "-m", "not exhaustive", *tests]
    output_of(command, cwd=tmp_path, timeout=600)
