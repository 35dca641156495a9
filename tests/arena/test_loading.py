"""Bots named by their files."""

import importlib
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest
from helpers import exhaustive, python_output

from pycards import InvalidValueError
from pycards.arena import BotError, play, simulate
from pycards.arena._internal import load_bot, load_functions

BOT = """
from __future__ import annotations
from dataclasses import dataclass
from tools import PLACE

@dataclass
class Choice:
    place: int

def bot(view, rng):
    return view.legal_moves[Choice(PLACE).place]
"""


def load_function(name, what="function"):
    (function,), run = load_functions([name], what)
    return partial(run, function)


def write_bot(path, place):
    path.parent.mkdir(exist_ok=True)
    path.write_text(BOT)
    path.with_name("tools.py").write_text(f"PLACE = {place}")
    return f"{path}:bot"


@pytest.mark.parametrize("name", ["jo-smith.py", "2023.py", "random.py", "my bot.v2.py", "zoë.py"])
def test_files_of_one_name_stay_apart_and_so_do_their_neighbours(tmp_path, name):
    bots = [write_bot(tmp_path / folder / name, place) for folder, place in (("a", 0), ("b", -1))]
    plain = [lambda view, rng: view.legal_moves[0], lambda view, rng: view.legal_moves[-1]]
    result = simulate("gofish", bots, games=4, seed=1)
    assert result.mean_moves == simulate("gofish", plain, games=4, seed=1).mean_moves
    assert result.players == tuple(bots)


HELPER = "PLACE = {!r}\nplace = lambda: PLACE\nclass Model: place = PLACE"
FROM_HELPER = "def place():\n    from helper import PLACE\n    return PLACE"
WAYS_TO_IMPORT = {
    "at the top": {"mine.py": "from helper import PLACE\nplace = lambda: PLACE"},
    "in a function": {"mine.py": FROM_HELPER},
    "in a helper's function": {"mine.py": "from middle import place", "middle.py": FROM_HELPER},
    "by import_module": {
        "mine.py": "import importlib\nhelper = importlib.import_module('helper')\n"
        "place = lambda: helper.PLACE"
    },
    "by import_module in a function": {
        "mine.py": "import importlib\nplace = lambda: importlib.import_module('helper').PLACE"
    },
    "by unpickling": {
        "mine.py": "import helper, pickle\nmodel = pickle.dumps(helper.Model())\n"
        "place = lambda: pickle.loads(model).place"
    },
    "in a thread that it waits for": {
        "mine.py": "from concurrent.futures import ThreadPoolExecutor\n"
        "def load():\n    import helper\n    return helper.PLACE\n"
        "with ThreadPoolExecutor() as pool: PLACE = pool.submit(load).result()\n"
        "place = lambda: PLACE"
    },
    "in a package": {
        "mine.py": "from parts import place",
        "parts/__init__.py": "def place():\n    from .inner import PLACE\n    return PLACE",
        "parts/inner.py": "from helper import PLACE",
    },
    "in a package with no __init__": {
        "mine.py": "def place():\n    import parts.inner\n    return parts.inner.PLACE",
        "parts/inner.py": "from helper import PLACE",
    },
}


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.fixture(autouse=True)
def script_folder(tmp_path, monkeypatch):
    """As a script's folder is: current, and first on the path."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for name in list(sys.modules):
        if name.partition(".")[0] in ("helper", "middle", "mine", "parts", "tools"):
            del sys.modules[name]


@pytest.mark.parametrize("first", ["mine.py", "old/mine.py", exhaustive("mine"), "helper"])
@pytest.mark.parametrize("way", WAYS_TO_IMPORT)
def test_each_file_gets_the_helper_beside_it(script_folder, way, first):
    for folder in ".", "old", "older":
        helper = HELPER.format(folder)
        write_files(script_folder / folder, {**WAYS_TO_IMPORT[way], "helper.py": helper})
    load_function(f"{first}:place")()
    names = ["mine.py", "old/mine.py", "older/mine.py", "mine"]
    functions, run = load_functions([f"{name}:place" for name in names], "function")
    assert run(lambda: [each() for each in functions * 2]) == [".", "old", "older", "."] * 2
    assert list(map(run, functions)) == [".", "old", "older", "."]
    assert importlib.import_module("helper").PLACE == "."


def test_a_script_and_the_file_beside_it_each_have_their_own_helper(script_folder):
    write_files(script_folder, {"mine.py": FROM_HELPER, "helper.py": "PLACE = 0"})
    importlib.import_module("helper").PLACE = "set by the script"
    assert load_function("mine.py:place")() == 0
    assert importlib.import_module("helper").PLACE == "set by the script"


def test_neither_a_data_folder_nor_a_standard_name_replaces_a_library(tmp_path):
    source = "import pytest, random, tabnanny\ndef libraries(): return pytest, random, tabnanny"
    neighbours = {"random.py": "", "pytest/notes.py": "", "tabnanny/notes.py": ""}
    write_files(tmp_path, {"mine.py": source, **neighbours})
    libraries = load_function(f"{tmp_path / 'mine.py'}:libraries")()
    assert libraries == (pytest, sys.modules["random"], sys.modules["tabnanny"])


def test_clashing_bots_keep_their_own_helpers_in_threads(script_folder):
    source = """
import time
def bot(view, rng):
    time.sleep(0)
    import helper
    assert helper.FOLDER in __file__
    return view.legal_moves[0]
"""
    for folder in "ann", "bob":
        write_files(script_folder / folder, {"jo.py": source, "helper.py": f"FOLDER = {folder!r}"})
    with ThreadPoolExecutor(4) as threads:
        result = simulate("gofish", ["ann/jo.py:bot", "bob/jo.py:bot"], games=8, executor=threads)
    assert sum(result.wins) == 8


def test_a_file_sees_what_is_added_to_the_builtins(monkeypatch):
    monkeypatch.setattr("builtins._", None, raising=False)
    Path("mine.py").write_text("import gettext\ngettext.install('jo')\ngreet = lambda: _('hi')")
    assert load_function("mine.py:greet")() == "hi"


@pytest.mark.parametrize("folder", [".", "sub"])
@pytest.mark.parametrize("way", ["itself", *WAYS_TO_IMPORT])
def test_an_edit_counts_from_the_next_load(script_folder, way, folder, monkeypatch):
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    write_files(script_folder, {"helper.py": "PLACE = 0"})
    write_files(script_folder / folder, WAYS_TO_IMPORT.get(way, {"mine.py": ""}))
    edited = script_folder / folder / ("mine.py" if way == "itself" else "helper.py")
    for place in 1, 2, 3:
        edited.write_text(HELPER.format(place))
        assert load_function(f"{folder}/mine.py:place")() == place


def test_a_file_is_run_once_for_each_run_and_never_in_the_middle_of_one(capsys):
    def write(place):
        Path("edit.py").write_text(f"print('run')\nbot = lambda v, rng: v.legal_moves[{place}]")

    run = partial(simulate, "gofish", ["edit.py:bot", "easy"], games=50, seed=1)
    write(0)
    first = run()
    assert run(progress=lambda games: write(-1)) == first != run()
    assert capsys.readouterr().out == "run\n" * 3


@pytest.mark.parametrize("jobs", [1, exhaustive(2)])
def test_a_file_may_change_the_working_folder_as_it_loads(script_folder, jobs):
    moves = "import os\nos.chdir(os.path.dirname(__file__))\n"
    for folder, place in ("a", 0), ("b", -1):
        write_files(script_folder / folder, {"jo.py": BOT + moves, "tools.py": f"PLACE = {place}"})
    script = f"""
        import multiprocessing
        from pycards.arena import simulate
        multiprocessing.set_start_method("spawn")
        bots = ["a/jo.py:bot", "b/jo.py:bot"]
        print(simulate("gofish", bots, games=4, seed=1, jobs={jobs}).mean_moves)
    """
    plain = [lambda view, rng: view.legal_moves[0], lambda view, rng: view.legal_moves[-1]]
    assert float(python_output(script)) == simulate("gofish", plain, games=4, seed=1).mean_moves


@pytest.mark.parametrize(
    ("name", "seconds"), [("mine.py:bot", 0.05), ("mine:bot", 0.05), exhaustive("mine.py:bot", 60)]
)
def test_a_file_that_never_finishes_loading_is_named(name, seconds, monkeypatch):
    if seconds < 60:
        monkeypatch.setattr("pycards.arena._loading.LOAD_TIMEOUT", seconds)
    Path("mine.py").write_text("import time\nwhile True: time.sleep(0.01)")
    with pytest.raises(InvalidValueError, match=f"'{name}': it was still loading after {seconds} "):
        simulate("gofish", [name, "easy"], move_timeout=0.01)


def test_loading_may_take_longer_than_a_move():
    Path("mine.py").write_text("import time; time.sleep(0.05); from pycards.bots import easy")
    assert play(["mine.py:easy", "easy"], move_timeout=0.01).over


def test_a_file_that_asks_for_input_fails_at_once():
    Path("mine.py").write_text("name = input()")
    stdin = sys.stdin
    with pytest.raises(InvalidValueError, match=r"mine\.py:bot.* asks for input as it loads"):
        simulate("gofish", ["mine.py:bot", "easy"])
    assert sys.stdin is stdin


def test_a_file_may_set_up_its_standard_input():
    source = "from sys import stdin\nstdin.reconfigure(encoding='utf-8'), stdin.fileno()"
    Path("mine.py").write_text(f"{source}\nfrom pycards.bots import easy")
    assert play(["mine.py:easy", "easy"]).over


def test_messages_say_what_was_being_loaded():
    for name in "program", "math:pi", "nowhere.py:main":
        with pytest.raises(InvalidValueError, match=r"(a|the) program\b"):
            load_function(name, "program")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (None, "there is no Python file"),
        ("def bot(:", "SyntaxError"),
        ("raise SystemExit(1)", "SystemExit"),
        ("def other(view, rng): pass", "has no attribute 'bot'"),
        ("bot = 7", "is not a function"),
    ],
)
def test_a_file_with_no_bot_names_the_cause(tmp_path, source, cause):
    if source:
        (tmp_path / "jo.py").write_text(source)
    for _ in range(2):  # a failed import must not pass for a loaded one
        with pytest.raises(InvalidValueError, match=re.escape(cause)):
            load_bot(f"{tmp_path / 'jo.py'}:bot")


def test_two_functions_of_one_name_are_told_apart():
    def bot_of(module, move):
        names = {"__name__": module}
        exec(f"def bot(view, rng): return {move}", names)
        return names["bot"]

    alice, bob = (bot_of(name, "view.legal_moves[0]") for name in ("alice", "bob"))
    assert simulate("gofish", [alice, bob, "easy"], games=1).players == (
        "alice.bot",
        "bob.bot",
        "easy",
    )
    assert simulate("gofish", [alice, alice], games=1).players == ("bot", "bot")
    with pytest.raises(BotError, match=r"the bot carol\.bot played"):
        simulate("gofish", [alice, bot_of("carol", None)], games=1)


def test_partials_and_lambdas_are_told_apart():
    def pick(view, rng, place=0, weights=None):
        return view.legal_moves[place]

    bots = [partial(pick, place=0), partial(pick, place=-1)]
    bots += [partial(pick, weights=[1]), partial(pick, weights=[2])]
    bots += [lambda view, rng: view.legal_moves[0], lambda view, rng: view.legal_moves[-1]]
    assert simulate("gofish", bots, games=1).players == (
        *("pick(place=0)", "pick(place=-1)", "pick(weights=...) #1", "pick(weights=...) #2"),
        *("<lambda> #1", "<lambda> #2"),
    )
