import json
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
from helpers import (
    ROOT,
    exhaustive,
    output_of,
    posix_only,
    printed,
    pycards,
    run,
    start,
    status_after,
)

from pycards import Deck, __version__
from pycards._cli import main

needs_posix = posix_only("needs POSIX programs or terminals")


@needs_posix
def test_bare_pycards_leads_with_examples():
    text = output_of([Path(sys.executable).parent / "pycards"])
    assert text.index("pycards play") < text.index("pycards gofish") < text.index("usage:")


@pytest.mark.parametrize(
    ("arguments", "forced", "says"),
    [
        ("--version", "", "c backend"),
        ("--version", "python", "python backend: chosen by PYCARDS_BACKEND"),
        ("--version --backend python", "c", "python backend: chosen by --backend"),
        ("--backend c --version deck", "nonsense", "c backend"),
    ],
)
def test_version_names_the_backend(arguments, forced, says):
    assert (
        printed(arguments, env={"PYCARDS_BACKEND": forced}) == f"pycards {__version__} ({says})\n"
    )


def test_an_unknown_backend_is_a_clear_error():
    done = pycards("deck", env={"PYCARDS_BACKEND": "rust"})
    assert done.returncode == 1
    assert done.stderr == "pycards: error: PYCARDS_BACKEND must be 'c' or 'python', not 'rust'\n"


def test_without_the_extension_python_takes_over_and_c_says_how_to_build(tmp_path):
    shutil.copytree(
        ROOT / "pycards", tmp_path / "pycards", ignore=shutil.ignore_patterns("*.so", "*.pyd")
    )
    # An editable install would find the checkout's extension, so leave site-packages out.
    bare = [sys.executable, "-S"]
    options = {"cwd": tmp_path, "env": {"PYCARDS_BACKEND": ""}}
    version = output_of([*bare, "-m", "pycards", "--version"], **options)
    assert "python backend: the C extension is not built" in version
    done = run([*bare, "-m", "pycards", "deck", "--backend", "c"], **options)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "install a C compiler" in done.stderr
    stored = ROOT / "tests/data/format_1.pickle"
    load = f"import pickle; print(repr(pickle.load(open({str(stored)!r}, 'rb'))['decks'][1]))"
    assert output_of([*bare, "-c", load], **options) == "PyDeck('AS Joker 10H')\n"


def test_import_loads_neither_rich_nor_the_command_line():
    loaded = output_of([sys.executable, "-c", "import pycards, sys; print(*sys.modules)"]).split()
    assert "pycards._native" in loaded
    assert not {"rich", "argparse", "numpy", "pycards._cli", "pycards.games"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--version", "json pycards.games platformdirs rich"),
        ("gofish", "prompt_toolkit pycards.arena rich"),
    ],
)
def test_a_command_loads_only_what_it_needs(arguments, unwanted):
    script = f"import sys, pycards._cli as c; c.main([{arguments!r}]); print(*sys.modules)"
    loaded = output_of([sys.executable, "-c", script], input="").split()
    assert "pycards._cli.commands" in loaded
    assert not set(unwanted.split()) & set(loaded)


def test_deck_applies_its_options_in_order(play, backend):
    deck = Deck(packs=2, jokers=1)
    deck.shuffle(0)
    deck.riffle(3)
    hand = deck.deal(9)
    hand.sort()
    options = f"--sort --deal 9 --riffles 3 --seed 0 --jokers 1 --packs 2 --backend {backend}"
    assert play(f"deck {options}") == hand.describe()
    assert Deck(json.loads(play(f"deck {options} --json"))) == hand


def test_deck_deals_hands_and_sorts_each_by_suit(play):
    deck = Deck()
    deck.shuffle(1)
    hands = deck.deal_hands(4)
    for hand in hands:
        hand.sort(by_suit=True)
    assert list(map(Deck, json.loads(play("deck --seed 1 --hands 4 --by-suit --json")))) == hands
    two_each = "Hand 1:\nace hearts\nthree hearts\n\nHand 2:\ntwo hearts\nfour hearts\n"
    assert play("deck --hands 2 --deal 2") == two_each


def test_deck_is_new_unless_shuffled(play):
    assert play("deck --deal 2 --json") == '["AH", "2H"]\n'
    assert play("deck") == Deck().describe() != play("deck --shuffle")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("poker", "'poker' is not a command. Did you mean joker?"),
        ("go fish", "Did you mean gofish?"),
        ("--backend c help simualte", "Did you mean simulate?"),
        ("xyz", "Choose from play, gofish, joker, resume"),
        ("deck --deal 53", "53"),
        ("deck --deal -1", "from 0 to"),
        ("deck --hands 0", "from 1 to"),
        ("deck --hands 4 --deal 14", "52"),
        ("deck --packs 1923 --jokers 5", "100,000"),
        ("deck --riffles 1001", "from 0 to 1000"),
        ("deck --seed 18446744073709551616", "from 0 to 18446744073709551615"),
        ("deck --seed x", "'x' is not a whole number of 0 or more"),
        ("deck --shuf", "unrecognized"),
        ("deck \x1b[2J", "unrecognized"),
        ("gofish C", "invalid choice"),
        ("gofish --level wizard", "'wizard' is not a bot: use easy, normal, hard"),
        ("gofish --level nowhere.py:bot", "cannot load"),
        ("gofish --names Ann ''", "empty"),
        ("gofish --names Ann ' ANN'", "given twice"),
        ("joker --names 42 Ann", "reads as a number"),
        ("joker --names Quit", "reads as a command"),
        ("gofish --names '\x1b' Ann", "empty"),
        ("gofish A --names Ann", "leave out"),
        ("gofish A --name Ann", "not both"),
        ("joker --name Ada --names Ann", "leave out"),
        ("gofish --names Ann Bob Cy --players 2", "3 people do not fit 2 seats"),
        ("gofish --names B C D E F G H", "7 people do not fit 6 seats"),
        ("joker --players 7", "from 2 to 6"),
        ("joker --refill 1", "unrecognized"),
        ("gofish --refill 0", "from 1 to 13"),
        ("gofish --hand-size x", "'x'"),
        ("gofish --hand-size 9 --players 6", "too small"),
        ("joker --ranks banana", "not a rank"),
        ("resume --list 1", "leave out"),
        ("resume --delete 1 2", "only its number"),
        ("play poker", "'poker' is not a game: use gofish, joker or oldmaid"),
        ("joker --dealer 3", "player 3 cannot deal, as 2 play"),
        ("watch", "name a file or the bots"),
        ("watch --bots easy", "two to six"),
        ("watch file --pairs", "leave out"),
        ("simulate joker --bots easy easy", "bots"),
        ("simulate joker --refill 1", "a rule of Go Fish"),
        ("simulate gofish --bots easy nowhere:bot", "cannot load"),
        ("simulate gofish --games 0", "of 1 or more"),
        ("simulate gofish --games 1,00", "of 1 or more"),
        ("simulate gofish --jobs 0", "jobs"),
        ("simulate gofish --move-timeout nan", "not a number of seconds"),
    ],
    ids=lambda text: text[:25].encode("unicode_escape").decode(),
)
def test_bad_usage(arguments, cause, capsys):
    with pytest.raises(SystemExit) as leaving:
        main(shlex.split(arguments))
    text, error = capsys.readouterr()
    assert (leaving.value.code, text) == (2, "")
    assert re.search(f"error: .*{re.escape(cause)}", error.splitlines()[-1])
    assert "\x1b[2J" not in error


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("help", "Examples"),
        ("-h gofish", "Examples"),
        ("help gofish", "file.py:bot"),
        ("help simulate", "file.py:bot"),
        ("watch -h", "--end-when-empty"),
    ],
)
def test_help(arguments, says, capsys):
    with pytest.raises(SystemExit) as leaving:
        main(arguments.split())
    assert (leaving.value.code, says in capsys.readouterr().out) == (0, True)


@needs_posix
@pytest.mark.parametrize(
    "command",
    [
        "gofish --plain",
        exhaustive("joker --plain"),
        exhaustive("bench"),
        exhaustive("simulate gofish --games 999999999"),
    ],
)
def test_ctrl_c_leaves_with_130_and_a_cursor(command):
    running = start(command)
    running.expect("continue: |name: |Timing|Playing")
    assert running.before.rfind("\x1b[?25h") >= running.before.rfind("\x1b[?25l")  # for Ctrl-Z too
    assert status_after(running, "\x03") == 130


@pytest.mark.parametrize(
    "arguments", ["", "deck --packs 1000", "gofish", exhaustive("simulate joker --games 5")]
)
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = pycards(arguments, "1\n", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_a_failure():
    with open("/dev/full", "w") as full:
        done = pycards("deck", stdout=full)
    assert done.returncode == 1
    assert done.stderr == "pycards: error: [Errno 28] No space left on device\n"


@needs_posix
def test_closed_streams_are_the_end_of_input():
    script = '"$0" -m pycards gofish <&- && "$0" -m pycards deck >&-'
    assert output_of(["sh", "-c", script, sys.executable]).startswith("Welcome to Go Fish!")
