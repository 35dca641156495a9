"""However people lay out their files, each bot plays as it would alone."""

import copy
import importlib
import json
import os
import pickle
import py_compile
import re
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from itertools import count
from multiprocessing import get_context
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from helpers import ANY_GO_FISH, exhaustive, python_output

from pycards import InvalidValueError
from pycards.arena import BotError, play, playouts, simulate
from pycards.games import GoFish

ENVIRONMENT = "pycards.envs:GoFish-v0"
PLAYS = "\ndef bot(view, rng): return view.legal_moves[PLACE]\n"
HERE = "import sys\nfrom pathlib import Path\nHERE = Path(__file__).parent\n"
USES_HELPER = "from helper import PLACE" + PLAYS
IMPORTS_AS_IT_MOVES = "def bot(view, rng):\n import helper\n return view.legal_moves[helper.PLACE]"

# In each, "{}" stands for the place among its legal moves that the bot plays.
LAYOUTS = {
    "a helper": {"mybot.py": USES_HELPER, "helper.py": "PLACE = {}"},
    "a helper that a move imports": {"mybot.py": IMPORTS_AS_IT_MOVES, "helper.py": "PLACE = {}"},
    "weights": {
        "mybot.py": HERE + "PLACE = int((HERE / 'weights').read_text())" + PLAYS,
        "weights": "{}",
    },
    "packages with no __init__": {
        "mybot.py": "from lib.play.x import PLACE" + PLAYS,
        "lib/play/x.py": "PLACE = {}",
    },
    "lib on sys.path": {
        "mybot.py": HERE + "sys.path.append(str(HERE / 'lib'))\n" + USES_HELPER,
        "lib/helper.py": "PLACE = {}",
    },
    "lib briefly on sys.path": {
        "mybot.py": HERE
        + "sys.path.insert(0, str(HERE / 'lib'))\nfrom helper import PLACE\ndel sys.path[0]"
        + PLAYS,
        "lib/helper.py": "PLACE = {}",
    },
    "lib outside its folder": {
        "mybot.py": HERE + "sys.path.insert(0, f'{{HERE}}_lib')\n" + USES_HELPER,
        "../{folder}_lib/helper.py": "PLACE = {}",
    },
    "a helper that imports numpy": {
        "mybot.py": USES_HELPER,
        "helper.py": "import numpy\nPLACE = int(numpy.sum([{}]))",
    },
    "a pickled dataclass": {
        "mybot.py": "import helper, pickle\nMODEL = pickle.dumps(helper.Model())\n"
        "def bot(view, rng): return view.legal_moves[pickle.loads(MODEL).place]",
        "helper.py": "from __future__ import annotations\nimport dataclasses\n"
        "@dataclasses.dataclass\nclass Model:\n place: int = dataclasses.field(default={})",
    },
    "a helper with a name from the standard library": {
        "mybot.py": "from sched import PLACE" + PLAYS,
        "sched.py": "PLACE = {}",
    },
}


def lowest(view, rng):
    return view.legal_moves[0]


def highest(view, rng):
    return view.legal_moves[-1]


def write(folder, files, place=0):
    for name, text in files.items():
        file = Path(os.path.normpath(Path(folder, name.format(folder=Path(folder).name))))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text.format(f"{place:2}"))  # so that an edit keeps the length
    return f"{folder}/mybot.py:bot"


def outcome(*bots, **options):
    result = simulate("gofish", bots, games=4, seed=1, **options)
    return result.wins, result.mean_moves


@pytest.fixture(autouse=True)
def notebook(tmp_path, monkeypatch):
    """A working folder that is first on the path, in which Python writes bytecode."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.syspath_prepend(tmp_path / "work")
    monkeypatch.setattr("sys.dont_write_bytecode", False)
    yield tmp_path / "work"
    for name in list(sys.modules):
        if name.partition(".")[0] in ("mybot", "helper", "lib", "sched", "library"):
            del sys.modules[name]


def test_the_two_bots_that_the_other_tests_tell_apart_do_differ():
    pairs = [(one, other) for one in (lowest, highest) for other in (lowest, highest)]
    assert len({outcome(*pair) for pair in pairs}) == 4


@pytest.mark.parametrize("layout", LAYOUTS)
def test_two_folders_each_play_their_own_code_and_leave_nothing_behind(layout, tmp_path):
    bots = write(tmp_path / "a", LAYOUTS[layout], 0), write(tmp_path / "b", LAYOUTS[layout], -1)
    before = sys.path.copy(), sys.meta_path.copy(), sorted(tmp_path.rglob("*"))
    assert outcome(*bots) == outcome(lowest, highest)
    assert (sys.path, sys.meta_path, sorted(tmp_path.rglob("*"))) == before
    assert not [name for name in sys.modules if re.match(r"mybot|(helper|lib)\b", name)]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_edit_counts_though_the_notebook_has_imported_the_bot(layout, notebook):
    name = write(notebook, LAYOUTS[layout], 0)
    imported = importlib.import_module("mybot").bot
    assert outcome(name, "easy") == outcome(imported, "easy") == outcome(lowest, "easy")
    bytecode = sorted(notebook.rglob("*.pyc"))

    times = {file: file.stat().st_mtime_ns for file in notebook.rglob("*")}
    write(notebook, LAYOUTS[layout], -1)
    for file, time in times.items():
        os.utime(file, ns=(time, time))
    assert outcome(name, imported) == outcome(highest, lowest)
    assert sorted(notebook.rglob("*.pyc")) == bytecode != []


def test_a_module_that_the_program_has_from_elsewhere_does_not_stand_in(tmp_path, monkeypatch):
    write(tmp_path / "new", LAYOUTS["a helper"], 0)
    monkeypatch.syspath_prepend(tmp_path / "new")
    helper = importlib.import_module("helper")
    old = write(tmp_path / "old", LAYOUTS["a helper"], -1)
    assert outcome(old, "easy") == outcome(highest, "easy")
    assert sys.modules["helper"] is helper


@pytest.mark.parametrize("layout", LAYOUTS)
def test_last_weeks_file_plays_its_own_code_though_the_notebook_has_todays(layout, notebook):
    write(notebook, LAYOUTS[layout], 0)
    today = importlib.import_module("mybot").bot
    old = write("old", LAYOUTS[layout], -1)
    assert outcome(today, old) == outcome(lowest, highest)
    assert outcome(old, "easy") == outcome(highest, "easy")


def test_a_package_with_no_init_comes_before_the_notebooks_package():
    write(".", {"lib/__init__.py": "", "lib/play/x.py": "PLACE = 0"})
    old = write("old", LAYOUTS["packages with no __init__"], -1)
    assert outcome(old, "easy") == outcome(highest, "easy")


def test_a_clone_beside_the_bot_does_not_hide_the_package_in_it(notebook, monkeypatch):
    write("library/src", {"library/__init__.py": "PLACE = 0"})
    monkeypatch.syspath_prepend(notebook / "library/src")
    name = write(".", {"mybot.py": "from library import PLACE" + PLAYS})
    assert outcome(name, "easy") == outcome(lowest, "easy")


def test_an_edit_counts_in_a_project_that_is_installed_as_editable(tmp_path, monkeypatch):
    files = {"lib/__init__.py": "", "lib/x.py": "PLACE = {}"}
    files["lib/mybot.py"] = "from lib.x import PLACE" + PLAYS
    (tmp_path / "src").mkdir()
    monkeypatch.syspath_prepend(tmp_path / "src")
    for place, bot in (0, lowest), (-1, highest):
        write("../src", files, place)
        assert outcome("../src/lib/mybot.py:bot", "easy") == outcome(bot, "easy")


@pytest.mark.parametrize("release", ["library:bot", "app/mybot.py:bot"])
def test_a_working_copy_can_play_its_installed_release(release, notebook, monkeypatch):
    package = {"library/__init__.py": "PLACE = {}" + PLAYS}
    uses_it = {"mybot.py": "from library import bot"}
    write("site-packages", package, 0)
    write("app", uses_it)
    monkeypatch.syspath_prepend(notebook / "site-packages")
    assert outcome(release, write("dev", package | uses_it, -1)) == outcome(lowest, highest)


@pytest.mark.parametrize("form", ["mybot.py:bot", "mybot:bot", "function"])
@pytest.mark.parametrize("source", [USES_HELPER, IMPORTS_AS_IT_MOVES], ids=["load", "move"])
def test_a_bot_that_lacks_its_helper_does_not_borrow_its_rivals(form, source):
    write(".", LAYOUTS["a helper"])
    rival = importlib.import_module("mybot").bot if form == "function" else form
    with pytest.raises((InvalidValueError, BotError), match=r"old/.* No module named 'helper'"):
        outcome(rival, write("old", {"mybot.py": source}))


def test_a_rival_from_the_standard_library_does_not_take_that_away():
    name = write("a", {"mybot.py": "import sched\nPLACE = 0" + PLAYS})
    assert outcome(name, partial(highest)) == outcome(lowest, highest)


def test_two_bots_in_one_folder_do_not_share_their_helpers_state():
    write(".", {"helper.py": ""})
    for file, place in ("a.py", 0), ("b.py", -1):
        source = "import helper\nhelper.PLACE = {}\n" + IMPORTS_AS_IT_MOVES
        write(".", {file: source}, place)
    assert outcome("a.py:bot", "b.py:bot") == outcome(lowest, highest)


@pytest.mark.parametrize("folder", [".venv/lib/site-packages", "target"])
@pytest.mark.parametrize("is_imported", [False, True])
def test_a_library_is_shared_even_inside_a_bots_folder(folder, is_imported, notebook, monkeypatch):
    write(folder, {"library/__init__.py": "USERS = []"})
    write("target", {"library-1.dist-info/METADATA": ""})
    monkeypatch.syspath_prepend((notebook / folder).resolve())
    if is_imported:
        importlib.import_module("library")
    source = "import library, pycards\nlibrary.USERS.append(pycards)\nPLACE = 0" + PLAYS
    outcome(write(".", {"mybot.py": source}), write("old", {"mybot.py": source}))
    users = importlib.import_module("library").USERS
    assert users == [sys.modules["pycards"]] * 2


def test_a_package_that_failed_to_load_leaves_no_part_behind():
    files = {"mybot.py": "from lib import PLACE" + PLAYS, "lib/x.py": "PLACE = {}"}
    name = write(".", files | {"lib/__init__.py": "from .x import PLACE\n1 / 0"})
    with pytest.raises(InvalidValueError, match="ZeroDivisionError"):
        outcome(name, "easy")
    write(".", files | {"lib/__init__.py": "from .x import PLACE"}, -1)
    assert outcome(name, "easy") == outcome(highest, "easy")


def test_a_helper_that_is_only_bytecode_is_the_bots_own():
    for folder, place in ("a", 0), ("b", -1):
        write(folder, LAYOUTS["a helper"], place)
        py_compile.compile(f"{folder}/helper.py", f"{folder}/helper.pyc")
        os.remove(f"{folder}/helper.py")
    assert outcome("a/mybot.py:bot", "b/mybot.py:bot") == outcome(lowest, highest)


def test_a_search_bot_can_play_on_with_another_file():
    source = """
from pycards.arena import playouts
from pycards.games import GoFish
def bot(view, rng):
    if len(view.history) < 6:
        playouts(GoFish.from_view(view, rng), 1, "b/mybot.py:bot")
    import helper
    return view.legal_moves[helper.PLACE]
"""
    checks = "import helper\nassert helper.PLACE == -1\n" + IMPORTS_AS_IT_MOVES
    write("b", {"mybot.py": checks, "helper.py": "PLACE = -1"})
    name = write("a", {"mybot.py": source, "helper.py": "PLACE = 0"})
    assert outcome(name, "easy") == outcome(lowest, "easy")


def test_a_file_that_a_search_bot_plays_has_its_own_lib():
    layout = LAYOUTS["lib on sys.path"]
    inner = write("b", layout | {"mybot.py": layout["mybot.py"] + "\nassert PLACE == -1"}, -1)
    searches = f"\nfrom pycards.arena import play\nplay([{inner!r}, 'easy'])"
    outer = write("a", layout | {"mybot.py": layout["mybot.py"] + searches}, 0)
    assert outcome(outer, "easy") == outcome(lowest, "easy")


def test_ctrl_c_at_any_line_leaves_the_programs_imports_as_they_were():
    write(".", LAYOUTS["a helper"])
    helper = importlib.import_module("helper")
    name = write("old", {"mybot.py": IMPORTS_AS_IT_MOVES, "helper.py": "PLACE = 0"})
    env = gymnasium.make(ENVIRONMENT, opponent=name)
    before = sys.path.copy(), sys.meta_path.copy(), helper

    def interrupt(frame, event, argument):
        if frame.f_code.co_name not in ("_switch_to", "_leave"):
            return None
        if event == "line" and next(lines_to_go) == 0:
            raise KeyboardInterrupt
        return interrupt

    for fatal in count():
        lines_to_go = count(fatal, -1)
        tracer = sys.gettrace()
        sys.settrace(interrupt)
        try:
            env.reset(seed=1)
            env.step(env.action_masks().argmax())
            break
        except KeyboardInterrupt:
            pass
        finally:
            sys.settrace(tracer)
        assert (sys.path, sys.meta_path, sys.modules["helper"]) == before
    assert fatal > 20


# Each way to play a file


LOGS_ITS_LOADS = {
    "mybot.py": HERE
    + "import os\nwith open(HERE / 'loads', 'a') as log: print(os.getpid(), file=log)\n"
    + IMPORTS_AS_IT_MOVES,
    "helper.py": "PLACE = {}",
}


def loads_in(folder):
    """The process of each load since the last call."""
    file = Path(folder, "loads")
    processes = file.read_text().split()
    file.unlink()
    return processes


@pytest.mark.parametrize("how", ["alone", "threads", exhaustive("jobs"), exhaustive("processes")])
def test_each_run_loads_a_file_once_in_each_process(how):
    with ThreadPoolExecutor(3) as threads, ProcessPoolExecutor(2, get_context("spawn")) as pool:
        options = {"threads": {"executor": threads}, "processes": {"executor": pool}}
        options |= {"alone": {}, "jobs": {"jobs": 2}}
        for places, bots in ((0, -1), (lowest, highest)), ((-1, 0), (highest, lowest)):
            names = list(map(write, "ab", [LOGS_ITS_LOADS] * 2, places))
            assert outcome(*names, **options[how]) == outcome(*bots)
            processes = loads_in("a")
            assert len(set(processes)) == len(processes)


def test_play_and_playouts_load_afresh():
    for place, bot in (0, lowest), (-1, highest):
        name = write("a", LOGS_ITS_LOADS, place)
        assert play([name, name], 1).history == play([bot, bot], 1).history
        assert playouts(GoFish(2), 3, name, 1) == playouts(GoFish(2), 3, bot, 1)
        assert len(loads_in("a")) == 2


def observations(envs, steps=8):
    seen, info = envs.reset(seed=1)
    for _ in range(steps):
        last, _, _, _, info = envs.step(info["action_mask"].argmax(-1))
        seen = np.vstack([seen, last])
    return seen.tolist()


@pytest.mark.parametrize(
    "make", [gymnasium.make, partial(gymnasium.make_vec, num_envs=4)], ids=["one", "vector"]
)
def test_an_environment_and_its_copies_load_once_and_a_pickle_loads_afresh(make):
    names = [write("b", LOGS_ITS_LOADS, -1), write("a", LOGS_ITS_LOADS, 0)]
    envs = make(ENVIRONMENT, opponent=names)
    stored = pickle.dumps(envs)
    expected = observations(make(ENVIRONMENT, opponent=[highest, lowest]))
    assert observations(envs) == expected
    write("a", LOGS_ITS_LOADS, -1)
    assert observations(copy.deepcopy(envs)) == observations(envs) == expected
    assert len(loads_in("a")) == 1

    loaded = copy.deepcopy(pickle.loads(stored))
    assert observations(loaded) == observations(make(ENVIRONMENT, opponent=highest)) != expected
    assert len(loads_in("a")) == 1


def test_an_opponents_file_may_offer_a_built_in_bot():
    name = write(".", {"mybot.py": "from pycards.bots import hard as bot"})
    from_file, built_in = (gymnasium.make_vec(ENVIRONMENT, 4, opponent=o) for o in (name, "hard"))
    assert observations(from_file) == observations(built_in)


@pytest.fixture
def command(play, monkeypatch):
    monkeypatch.setattr("sys.path", sys.path.copy())
    return play


@pytest.mark.parametrize(
    "arguments",
    ["gofish --seed 1 --name Jo --level {}", "watch --seed 1 --bots {} easy"],
    ids=["level", "watch"],
)
def test_a_command_plays_the_file_as_it_is_now(command, arguments):
    write(".", {"helper.py": "raise SystemExit"})
    games = []
    for place in 0, -1, 0:
        name = write("a", LOGS_ITS_LOADS, place)
        games.append(command(arguments.format(name), *ANY_GO_FISH[1:40]))
        assert len(loads_in("a")) == 1
    assert games[0] == games[2] != games[1]


@pytest.mark.exhaustive
def test_bench_gives_each_file_its_own_helper(command):
    source = "def main(deck):\n import helper\n assert helper.NAME in __file__"
    for folder in "ann", "bob":
        write(folder, {"work.py": source, "helper.py": f"NAME = {folder!r}"})
    names = ["ann/work.py:main", "bob/work.py:main"]
    assert list(json.loads(command(["bench", *names, "--json"]))["nanoseconds"]) == names


@pytest.mark.exhaustive
def test_a_file_loads_though_the_working_folder_is_gone(tmp_path):
    script = f"""
        import os, sys
        from pycards.arena import play
        if sys.platform != "win32":
            os.mkdir("gone"), os.chdir("gone"), os.rmdir("../gone")
        print(play([{write(tmp_path / "a", LAYOUTS["a helper"])!r}, "easy"]).over)
    """
    assert python_output(script) == "True\n"
