"""`make check-card` and `make time-card`, as the author of a card.c meets them."""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time

import pytest
from checker import cases
from helpers import ROOT, posix_only, run
from mistakes import OTHERS, QUIET, Mistake

from pycards import c

pytestmark = posix_only("needs make, and gcc or clang")
compiles = pytest.mark.exhaustive

OTHER = ROOT / "tests/c/other_card.c"


def command(card, goal="check-card"):
    return [
        "make",
        "--no-print-directory",
        goal,
        f"CARD={card}",
        f"PYTHON={shlex.quote(sys.executable)}",
    ]


def make(card, goal="check-card", cwd=ROOT):
    """Whether it passed, and the report as one line."""
    done = run(command(card, goal), cwd=cwd)
    assert "Traceback" not in done.stderr
    return done.returncode == 0, " ".join(done.stdout.split())


def test_every_function_of_card_h_has_cases():
    functions = {name for name, value in vars(c).items() if callable(value)}
    assert set(cases.FUNCTIONS) == functions


def test_a_missing_file_is_named():
    passed, report = make("no such's $$HOME.c")
    assert not passed
    assert report.startswith("There is no file no such's $HOME.c.")


@compiles
def test_our_own_file_passes():
    assert make("csrc/card.c") == (
        True,
        "Checking csrc/card.c against csrc/card.h ... csrc/card.c passes every check.",
    )


@compiles
def test_a_good_file_is_timed_and_no_folder_changes(tmp_path):
    clone, own = tmp_path / "the clone", tmp_path / "my work"
    for folder in "csrc", "tests/c/checker":
        shutil.copytree(ROOT / folder, clone / folder, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "Makefile", clone)
    own.mkdir()
    (own / "card.h").write_text("#error the header of another course\n")
    (own / "options.h").write_text("#define WITH_SHUFFLE_CARD\n")
    (own / "my card.c").write_text('#include "options.h"\n' + OTHER.read_text())

    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    passed, report = make(own / "my card.c", "time-card", cwd=clone)
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before
    assert passed
    assert "my card.c passes every check." in report
    for work in "sort", "ShuffleCard", "dealCards, all of them":
        assert re.search(rf"{work} 1,040 [\d.]+ [nµm]s [\d.]+ [nµm]s [\d.]+", report)


@compiles
def test_a_file_that_frees_the_cards_it_is_given_can_still_be_timed(tmp_path):
    QUIET["a copied card"].write(tmp_path / "mine.c")
    passed, report = make(tmp_path / "mine.c", "time-card")
    assert not passed
    assert "Yours / ours" in report


@compiles
def test_a_first_try_has_its_true_bugs_first_and_is_not_timed():
    passed, report = make("tests/c/first_try_card.c", "time-card")
    in_order = [
        "CreateDeck is not defined.",
        "After draw([2h]), the deck is empty, but its tail is not NULL.",
        "freeDeck([2h]) used freed memory at line 60 in freeDeck. The block was freed at line 61",
        "card 1 of the result is 2h, but should be Ah.",
        "cards of one rank are in the wrong order.",
        "at line 143 in insertIntoHand, called from line 153 in dealCards.",
        "must be static: merge, mergeSort.",
        "main belongs in another file",
        "After createCard(0, 0), the result should be NULL.",
        "at line 34 in createEmptyDeck. The same goes for createFullDeck.",
        "these crash or go wrong: getRank(NULL), getSuit(NULL)",
        "first_try_card.c:83:9: warning: unused variable",
        "It can be timed once",
    ]
    assert not passed
    assert sorted(in_order, key=report.index) == in_order
    assert "ShuffleCard" not in report
    page = (ROOT / "docs/your-card.md").read_text(encoding="utf-8")
    shown = re.search(r"(?s)```text(.*?)```", page)[1]
    assert " ".join(shown.split()) in report


@compiles
@pytest.mark.parametrize("name", QUIET)
def test_a_mistake_that_gives_the_right_cards_is_found(tmp_path, name):
    wanted = QUIET[name].write(tmp_path / "mine.c")
    passed, report = make(tmp_path / "mine.c")
    assert not passed
    assert wanted in report


@compiles
@pytest.mark.parametrize("name", OTHERS)
def test_each_other_mistake_is_put_into_words(tmp_path, monkeypatch, name):
    from checker.compiler import CardFile  # here, as Windows cannot import them
    from checker.faults import faults_in

    mistake = OTHERS[name]
    wanted = mistake.write(tmp_path / "mine.c")
    # The other functions' cases would only take time.
    calls = [case for case in cases.usual_cases() if case.function == mistake.function]
    monkeypatch.setattr(cases, "usual_cases", lambda: calls)
    faults = faults_in(CardFile(tmp_path / "mine.c", tmp_path))
    assert wanted in "\n".join(fault.text for fault in faults)


@compiles
@pytest.mark.parametrize(
    ("wrong", "wanted"),
    [
        ("free(card) oops;", "mine.c:22:"),
        ("free(card->nxet); createCard(TWO);", "nxet"),
        ("void release(Card); release(card);", "release"),
        ("\x1b[2J \xff\x00", "mine.c:22:"),
    ],
)
def test_an_old_file_that_cannot_be_built_is_refused(tmp_path, wrong, wanted):
    Mistake("freeCard", "free(card);", wrong, "").write(tmp_path / "mine.c")
    os.utime(tmp_path / "mine.c", (0, 0))
    passed, report = make(tmp_path / "mine.c")
    assert not passed
    assert wanted in report.partition("mine.c could not be built.")[2]
    assert "\x1b" not in report
    assert "another card.h" not in report


THEIR_CARD_H = """
typedef struct card *Card;
enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES };
Card createCard(int suit, int rank, Card next);
"""

THEIR_DECK_C = """#include "card.h"
#include "deck.h"

struct deck {
    Card head;
};

void push(Deck deck, int suit, int rank)
{
    deck->head = createCard(suit, rank, deck->head);
    deck->head->value = rank;
}

void shuffle(Deck deck) {}
"""


@compiles
@pytest.mark.parametrize("has_headers", [False, True])
def test_a_file_for_another_header_is_told_so_first_with_what_differs(tmp_path, has_headers):
    (tmp_path / "mine.c").write_text(THEIR_DECK_C)
    if has_headers:
        (tmp_path / "card.h").write_text(THEIR_CARD_H)
        (tmp_path / "deck.h").write_text('#include "card.h"\ntypedef struct deck *Deck;\n')
    passed, report = make(tmp_path / "mine.c")
    first = report.partition("could not be built")[0]
    assert not passed
    assert "mine.c was written for another card.h." in first
    assert (
        "Line 4 of mine.c defines its own, but must use ours: "
        "typedef struct deck { Card head; Card tail; int size; } *Deck;"
    ) in first
    assert "Line 11 of mine.c uses a field value, which ours lacks." in first
    assert "Line 14 of mine.c has other types than: void shuffle(Deck cards, int times);" in first
    assert first.count("than: Card createCard(enum Rank rank, enum Suit suit);") == 1
    assert first.count("ours: enum Suit { HEARTS, SPADES,") == has_headers


@compiles
def test_a_reader_that_leaves_early_causes_no_traceback(tmp_path):
    (tmp_path / "mine.c").write_text(THEIR_DECK_C)
    done = run(["sh", "-c", shlex.join(command(tmp_path / "mine.c")) + " | head -1"], cwd=ROOT)
    assert done.stdout.startswith("Checking")
    assert "Traceback" not in done.stderr


@compiles
def test_tables_that_never_change_are_not_variables(tmp_path):
    from checker.compiler import CardFile  # here, as Windows cannot import it

    source = OTHER.read_text().replace("    const char *", "    static const char *")
    (tmp_path / "mine.c").write_text(source)
    assert source.count("static const char *") == 2
    assert CardFile(tmp_path / "mine.c", tmp_path).variables == []


@compiles
def test_ctrl_c_leaves_no_traceback_and_no_file(tmp_path):
    with subprocess.Popen(
        command(OTHER),
        cwd=ROOT,
        env={**os.environ, "TMPDIR": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while process.poll() is None and not any(tmp_path.glob("*/yours/calls")):
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGINT)
        said = process.stdout.read().decode()
    assert said.partition("make")[0].strip().endswith("against csrc/card.h ...")
    assert list(tmp_path.iterdir()) == []
