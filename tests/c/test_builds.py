"""A build runs only where it is safe: on its own sources, and its own Python or a later one."""

import shutil
import sys
import textwrap

import pytest
from helpers import ROOT, output_of, run

OLDEST = "3.10"
NEWER = "3.12", "3.15"

SORTS = """
    import pycards
    for _ in range(5):
        sorted(pycards.Deck())
    try:
        print(pycards.CDeck().draw())
    except pycards.BackendError as error:
        print(error)
"""

# Each statement returns one of the four from C, and 3.10 counts the references to all of them.
COUNTS_REFERENCES = """
    import gc, sys
    sys.version_info = (3, 99, 0)  # or pycards would refuse this build
    from pycards import CDeck, Card, Rank, Suit, Values
    points = Values(ranks={"A": 4})

    def work():
        for thing, other in (Card("AS"), Card("2H")), (Suit.CLUBS, Suit.HEARTS), (Rank.ACE, 2):
            for operand in thing, other, 1.5j, "no such name":
                thing == operand, thing != operand, thing.__lt__(operand), thing.__ge__(operand)
        Suit.CLUBS == "clubs", Suit.CLUBS == "spades"
        Values(ranks={"A": 4}) == points
        deck = CDeck()
        deck.shuffle(1), deck.riffle(), deck.cut(3), deck.reverse(), deck.sort()
        deck.insert_sorted("2H"), deck.add(deck.draw()), deck.append("AS"), deck.remove("AS")
        "AS" in deck, "Joker" in deck, deck.has("AS"), deck.total(points), deck.clear()

    def counts_after(times):
        for _ in range(times):
            work()
        gc.collect()
        return list(map(sys.getrefcount, (True, False, None, NotImplemented)))

    spares = [True, False, None, NotImplemented] * 100_000  # so that a loss shows as a count
    before = counts_after(10)
    after = counts_after(1_000)
    print([round((later - earlier) / 1_000) for earlier, later in zip(before, after)])
"""


def copy_sources(folder, *ignored):
    for name in "pycards", "csrc":
        ignore = shutil.ignore_patterns("__pycache__", *ignored)
        shutil.copytree(ROOT / name, folder / name, ignore=ignore)
    for name in "README.md", "pyproject.toml", "setup.py":
        shutil.copy(ROOT / name, folder)


def python(version):
    path = ROOT / ".pythons" / version / "bin/python"
    if not path.exists():
        pytest.skip(f"needs Python {version}, which `make pythons` installs")
    return path


def pip(python, *arguments):
    done = run([python, "-m", "pip", *arguments], env={"PYCARDS_REQUIRE_C": "1"}, timeout=600)
    return done.returncode, done.stderr


@pytest.fixture(scope="module")
def oldest(tmp_path_factory):
    venv = tmp_path_factory.mktemp("oldest")
    output_of([python(OLDEST), "-m", "venv", venv])
    status, errors = pip(venv / "bin/python", "install", "cffi")
    assert status == 0, errors
    return venv / "bin/python"


def printed_in(folder, python, script):
    return output_of([python, "-c", textwrap.dedent(script)], cwd=folder)


@pytest.mark.exhaustive
@pytest.mark.parametrize("newer", NEWER)
def test_a_build_by_a_newer_python_cannot_abort_the_oldest(newer, oldest, tmp_path):
    copy_sources(tmp_path, "*.so")
    status, errors = pip(python(newer), "wheel", "--no-deps", "--wheel-dir", tmp_path, tmp_path)
    assert status == 0, errors

    [wheel] = tmp_path.glob("*.whl")
    assert "not a supported wheel" in pip(oldest, "install", "--no-deps", wheel)[1]
    assert f"built for Python {newer} or newer" in printed_in(tmp_path, oldest, SORTS)
    assert printed_in(tmp_path, oldest, COUNTS_REFERENCES) == "[0, 0, 0, 0]\n"


@pytest.mark.exhaustive
def test_a_wheel_built_by_the_oldest_python_runs_on_the_newest(oldest, tmp_path):
    source = tmp_path / "source"
    copy_sources(source, "*.so")
    newest = python(NEWER[-1])
    assert pip(oldest, "wheel", "--no-deps", "--wheel-dir", tmp_path, source)[0] == 0
    assert pip(newest, "install", "--target", tmp_path, *tmp_path.glob("*.whl"))[0] == 0
    assert printed_in(tmp_path, newest, SORTS) == "A♥\n"


@pytest.mark.parametrize("file", ["csrc/python/base.h", "pycards/bots/expert_weights.inc"])
def test_a_build_of_other_sources_does_not_load(file, tmp_path):
    copy_sources(tmp_path)
    with (tmp_path / file).open("a", encoding="utf-8") as source:
        source.write("\n")
    advice = printed_in(tmp_path, sys.executable, SORTS)
    assert "built from other sources" in advice
    assert "pip install -e ." in advice
