import errno
import io
import json
import os
import re
import shutil
import sys
import threading
import time
from itertools import count
from unittest import mock

import pytest
from emulator import PROMPT
from helpers import (
    ANY_GO_FISH,
    ANY_JOKER,
    ROOT,
    exhaustive,
    output_of,
    posix_only,
    sizes,
)

from pycards import Deck
from pycards._cli import main
from pycards._terminal.plain import PlainScreen
from pycards._terminal.saves.content import GameInPlay
from pycards._terminal.saves.folder import StateFolder
from pycards._terminal.saves.saver import Saver
from pycards._terminal.setup import GameSetup
from pycards.games import GoFish

STORED = ROOT / "tests/data/release_1.1"
DAMAGED_NAME = "joker-20200101-000000-00000000.json"
FORMAT_4 = {"save_format": 4, "has_menus": True, "dealer": None, "wins_running": 0}
ODD_BOT = """
def bot(view, rng):
    rng.gauss(0, 1)
    return view.legal_moves[int(rng.random() * len(view.legal_moves))]
"""
needs_posix = posix_only("needs POSIX files")


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def on_a_terminal(monkeypatch):
    monkeypatch.setattr("pycards._terminal.saves.saver.is_interactive", lambda: True)


def contents(folder):
    return {path: path.read_bytes() for path in folder.iterdir() if path.name != "numbers.txt"}


@pytest.mark.parametrize(
    "command",
    [
        exhaustive("gofish B --level easy --riffles 3"),
        exhaustive("gofish --players 5 --pairs --level hard"),
        "gofish --players 3 --names Ann Bob --level easy --ranks 2,3,4 --hand-size 2 --dealer 2",
        "gofish --level odd.py:bot --hand-size 3 --refill 2 --ranks 2,3,4,5,6,7 --players 3",
        "joker --name Ada",
        exhaustive("joker --players 4 --old-maid --names Ann Bob"),
    ],
)
@sizes(2, 15)
def test_a_resumed_game_ends_exactly_as_it_would_have(play, first_game, command, tmp_path, size):
    (tmp_path / "odd.py").write_text(ODD_BOT)
    level = " --level odd.py:bot" if "odd" in command else ""
    command = f"{command} --seed 1"
    lines = one_game(first_game, command)
    whole = play(f"{command} --save whole", *lines)
    resumed = 0
    typed = 3
    while typed < len(lines):
        *_, prompt, farewell = play(f"{command} --save {typed}", *lines[:typed]).splitlines()
        assert farewell == f"The game is saved. To go on with it: pycards resume {typed}{level}"
        if prompt.startswith(("What rank", "Who do")):  # half of an ask is not kept
            typed += 1
            continue
        is_handed_over = "--names" in command and "is next" not in prompt
        take_the_keyboard = [""] if is_handed_over else []
        after = play(f"resume {typed}{level}", *take_the_keyboard, *lines[typed:])
        assert (tmp_path / str(typed)).read_bytes() == (tmp_path / "whole").read_bytes()
        assert after[-120:] == whole[-120:]
        resumed += 1
        typed += max(len(lines) // size, 1)
    assert resumed > 1


def one_game(first_game, command):
    """Just the lines that it takes to finish the first game."""
    lines = ANY_JOKER if "joker" in command else ANY_GO_FISH
    if "gofish" in command and "--players" not in command:  # there is never a target to choose
        lines = ["1", *lines[1::2]]
    game = first_game(command, *lines[:1500]).partition("Game over")[0]
    return lines[: len(re.findall(PROMPT, game, re.MULTILINE))]


def test_a_piped_run_writes_nothing(play, state_folder, tmp_path):
    assert "saved" not in play("gofish --seed 1", "1", "four")
    assert (state_folder.exists(), contents(tmp_path)) == (False, {})


def test_in_plain_lines_a_game_saves_itself_and_is_resumed_in_them(at_a_terminal, state_folder):
    text = at_a_terminal("gofish --seed 1", "1", "7")
    assert text.endswith("To go on with it: pycards resume 1\n")
    (path,) = contents(state_folder)
    assert json.loads(path.read_bytes())["plain"]
    assert at_a_terminal("resume").endswith(text[text.index("You asked") :])


def test_the_evenings_score_is_resumed_with_the_game(at_a_terminal):
    def scores(text):
        return re.findall("Games won: .*", text)

    command = "joker --name Ada --players 3 --ranks 2,3,4,5,6,7 --seed 1"
    lines = ["1", "y"] * 7
    whole = scores(at_a_terminal(command, *lines))
    before = scores(at_a_terminal(command, *lines[:9]))
    after = scores(at_a_terminal("resume", *lines[9:]))
    assert before
    assert after[0] == whole[len(before)]


@pytest.fixture
def meanwhile(monkeypatch):
    """Does something after some lines have been read, as another window might."""

    def meanwhile(lines, action):
        def read_line(screen, question):
            if next(counter) == lines:
                action()
            return original(screen, question)

        counter = count()
        original = PlainScreen.read_line
        monkeypatch.setattr(PlainScreen, "read_line", read_line)

    return meanwhile


@pytest.fixture
def begin(play, on_a_terminal, state_folder):
    """Makes one move in a new game, and returns its file."""

    def begin(seed):
        known = set(state_folder.glob("*.json"))
        play(f"gofish --seed {seed}", "1", str(GoFish(seed).legal_moves[0]))
        (new,) = set(state_folder.glob("*.json")) - known
        return new

    return begin


def seeds_in(folder):
    return sorted(int(json.loads(path.read_bytes())["seed"]) for path in folder.glob("gofish*"))


def find_save(wanted=None):
    return StateFolder(Deck).find(wanted)


def test_every_game_is_kept_until_it_ends(play, begin, state_folder):
    first = begin(1)
    for copy in range(30):
        shutil.copy(first, state_folder / f"gofish-20200101-000000-{copy:08}.json")
    begin(2)
    assert seeds_in(state_folder) == [1] * 31 + [2]
    assert "--seed 2" in play("resume", *ANY_GO_FISH[1:500:2])
    assert seeds_in(state_folder)[:31] == [1] * 31
    assert 2 not in seeds_in(state_folder)


def test_of_a_thousand_games_only_those_that_are_wanted_are_read(
    play, at_a_terminal, begin, state_folder
):
    content = begin(1).read_bytes()
    for copy in range(999):
        (state_folder / f"gofish-20200101-000000-{copy:08}.json").write_bytes(content)
    with mock.patch.object(GameInPlay, "from_json", wraps=GameInPlay.from_json) as reading:
        assert "1. Continue" in at_a_terminal("play")
        assert "You asked" in play("resume")
        assert "You asked" in play("resume 1000")
        assert reading.call_count == 3
    lines = play("resume --list").splitlines()
    assert re.match(r"\d+\. Go Fish", lines[19])
    assert lines[20] == "To list 980 older games too: pycards resume --all"


def test_any_game_can_be_listed_and_thrown_away(play, begin, state_folder):
    begin(1)
    for copy in range(21):
        (state_folder / f"joker-20200101-000000-{copy:08}.json").write_text("{")
    begin(2)
    assert "\n1. Go Fish: You and Computer." in play("resume --all")
    assert play("resume --delete 1").startswith("Thrown away: Go Fish: You and Computer.")
    assert "it is damaged" in play("resume --delete 3")
    assert (seeds_in(state_folder), len(contents(state_folder))) == ([2], 21)


@pytest.mark.parametrize("last_line", ["four", "quit"])
def test_a_state_folder_that_is_deleted_is_made_again(
    at_a_terminal, meanwhile, state_folder, last_line
):
    meanwhile(2, lambda: shutil.rmtree(state_folder))
    assert "The game is saved" in at_a_terminal("gofish --seed 1", "1", "seven", last_line)
    assert "You asked" in at_a_terminal("resume")


def test_a_game_that_cannot_be_saved_as_it_is_left_is_not_called_saved(
    at_a_terminal, meanwhile, capsys
):
    os.mkdir("folder")
    meanwhile(2, lambda: shutil.rmtree("folder"))
    assert "is saved" not in at_a_terminal("gofish --seed 1 --save folder/game", "1", "seven")
    assert "cannot save to folder/game" in capsys.readouterr().err


@pytest.mark.parametrize("options", ["--save game", ""])
def test_a_bot_that_changes_folder_takes_no_save_with_it(
    at_a_terminal, tmp_path, monkeypatch, options
):
    monkeypatch.setenv("PYCARDS_STATE_DIR", "state")
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/away.py").write_text(f"import os\nos.chdir('bots')\n{ODD_BOT}")
    text = at_a_terminal(f"gofish --seed 1 --level bots/away.py:bot {options}", "1", "four")
    assert "Computer asked" in text
    (saved,) = [*tmp_path.glob("game"), *tmp_path.glob("state/*.json")]
    assert b"Asked" in saved.read_bytes()


@pytest.mark.parametrize(
    ("file", "cause"),
    [("new/", "names a folder"), (".", "names a folder"), ("new/game", "there is no folder new")],
)
def test_save_needs_a_file_in_a_folder_that_exists(tmp_path, capsys, file, cause):
    assert main(["gofish", "--save", file]) == 1
    assert (cause in capsys.readouterr().err, contents(tmp_path)) == (True, {})


def test_saves_that_may_not_be_read_are_not_waited_for(at_a_terminal, begin, monkeypatch):
    begin(1)
    monkeypatch.delattr("time.sleep")
    with mock.patch("pathlib.Path.open", side_effect=PermissionError(errno.EACCES, "Denied")):
        assert "1. Play a new game" in at_a_terminal("play")


def test_with_the_clock_set_back_the_game_being_played_is_kept_and_resumed(
    play, begin, state_folder
):
    first = begin(1)
    tomorrow = time.time() + 86_400
    for copy in range(2):
        later = shutil.copy(first, state_folder / f"gofish-20990101-000000-{copy:08}.json")
        os.utime(later, (tomorrow, tomorrow))
    begin(2)
    assert seeds_in(state_folder) == [1, 1, 1, 2]
    assert find_save().playing.seed == 2


@pytest.mark.parametrize("command", ["gofish", "joker --name Ada --players 3"])
def test_a_deal_in_which_no_person_has_moved_is_not_kept(play, begin, state_folder, command):
    begin(1)
    before = contents(state_folder)
    lines = ["1"] if command == "gofish" else []
    assert "saved" not in play(f"{command} --seed 1", *lines)
    assert contents(state_folder) == before


def test_a_save_of_such_a_deal_hides_no_game(begin, state_folder):
    begin(1)
    untouched = state_folder / "gofish-20990101-000000-00000000.json"
    untouched.write_text(GameInPlay.deal(GameSetup("gofish"), 2, Deck).to_json())
    os.utime(untouched, (time.time() + 9,) * 2)
    assert [find_save(wanted).playing.seed for wanted in (None, "2")] == [1, 2]


def test_a_damaged_save_gets_a_warning_and_is_passed_over(begin, monkeypatch, capsys):
    begin(1)
    damaged = begin(2)
    damaged.write_text("{")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert main(["resume"]) == 0
    text, warning = capsys.readouterr()
    assert "You asked for twos" in text
    assert warning.startswith(f"pycards: warning: cannot resume {damaged}: it is damaged")
    assert damaged.read_text() == "{"


def test_unfinished_games_are_listed_and_chosen_by_number(play, begin, tmp_path, capsys):
    assert play("resume --list") == "There is no unfinished game.\n"
    begin(1)
    play("joker --old-maid --names Ann Bob --players 3 --seed 1", "", "1")
    when = r"Saved \d{4}-\d\d-\d\d \d\d:\d\d\.\n"
    assert re.match(
        rf"2\. Old Maid: Ann, Bob and Bolt\. \d moves?, cards left \d+-\d+-\d+\. {when}"
        rf"1\. Go Fish: You and Computer\. \d moves?, books 0-0\. {when}To go on",
        play("resume --list"),
    )
    assert "You asked for twos" in play("resume 1")
    assert main(["resume", "3"]) == 1
    assert "there is no game 3" in capsys.readouterr().err
    play("gofish --name Cy --seed 1 --save 2", "1")
    assert "Books: Cy 0" in play("resume 2")


def test_the_list_gives_the_score_in_the_order_of_the_names(play, on_a_terminal):
    text = play("gofish --seed 4 --pairs --dealer 1", *ANY_GO_FISH[:40], "score")
    theirs, own = re.findall(r"Bolt: \d+ cards?, (\d+) pairs?. You: .*, (\d+) pair", text)[-1]
    assert own != theirs
    assert re.search(f"You and Bolt.* pairs {own}-{theirs}\\.", play("resume --list"))


def test_watch_finds_a_game_by_its_number(play, begin):
    first = begin(1)
    begin(2)
    assert play("watch 1") == play(["watch", str(first)]) != play("watch 2")


def numbers_by_name(play):
    rows = re.findall(r"(?m)^(\d+)\. Go Fish: (\w+)", play("resume --list"))
    return {name: int(number) for number, name in rows}


def test_a_listed_number_keeps_its_game(play, on_a_terminal, capsys):
    for name in "Di", "Cat", "Bob", "Ann":
        play(f"gofish --name {name} --seed 1", "1", "seven")
    listed = numbers_by_name(play)
    assert "Cat asked" in play(f"resume {listed['Cat']}")
    play("gofish --name Ed --seed 1", "1", "seven")
    for name in "Cat", "Ann", "Di":
        assert f"Go Fish: {name}" in play(f"resume --delete {listed[name]}")
    play("gofish --name Flo --seed 1", "1", "seven")
    assert numbers_by_name(play) == {"Flo": 6, "Ed": 5, "Bob": listed["Bob"]}
    assert main(["resume", "--delete", str(listed["Cat"])]) == 1
    assert f"there is no game {listed['Cat']}" in capsys.readouterr().err


def test_the_games_of_an_earlier_release_get_numbers_that_they_keep(play, state_folder):
    state_folder.mkdir(parents=True)
    for age, name in enumerate(["Ann", "Bob", "Cat"]):
        path = state_folder / f"gofish-20200101-000000-{age:08}.json"
        path.write_text(changed(names=[name, "Zed"]))
        os.utime(path, (10**9 - age,) * 2)
    assert numbers_by_name(play) == {"Ann": 1, "Bob": 2, "Cat": 3}
    play("resume 3")
    assert "Cat and" in play("resume --delete 3").replace(", Zed", "")
    assert numbers_by_name(play) == {"Ann": 1, "Bob": 2}


def test_a_number_that_cannot_be_kept_is_not_given(play, on_a_terminal, state_folder):
    (state_folder / "numbers.txt").mkdir(parents=True)
    farewell = play("gofish --seed 1", "1", "seven").splitlines()[-1]
    (path,) = state_folder.glob("*.json")
    assert str(path) in farewell
    assert play("resume --list").startswith(f"{path}. Go Fish")
    assert main(["resume", "--delete", "1"]) == 1


def move_in_another_window():
    saver = Saver(StateFolder(Deck))
    save = find_save()
    saver.go_on_with(save)
    save.playing.game.play(save.playing.game.legal_moves[-1])
    assert saver.save(save.playing) is None


def test_a_game_that_goes_on_in_two_windows_becomes_two(play, begin, meanwhile, capsys):
    first = begin(1)
    meanwhile(0, move_in_another_window)
    with mock.patch("sys.stdin", io.StringIO("four\n")):
        assert main(["resume"]) == 0
    assert "has also gone on in another window" in capsys.readouterr().err
    copy, original = play("resume --list").splitlines()[:2]
    assert ("A copy" in copy, "A copy" in original) == (True, False)
    assert find_save("1").path == first


def window_after(move):
    """A window that has opened the newest game, and has yet to save this move."""
    saver = Saver(StateFolder(Deck))
    save = find_save()
    saver.go_on_with(save)
    save.playing.game.play(move)
    return saver, save.playing


def test_each_window_says_how_to_go_on_with_its_own_game(begin):
    begin(1)
    games = {}
    for saver, playing in window_after("four"), window_after("six"):
        saver.save(playing)
        games[saver.leave().partition("resume ")[2]] = playing.game.history
    assert {wanted: find_save(wanted).playing.game.history for wanted in games} == games
    assert len(games) == 2


def test_moves_made_at_the_same_instant_are_both_kept(begin, monkeypatch, state_folder):
    begin(1)
    first, its_game = window_after("four")
    second, other_game = window_after("six")
    other_window = threading.Thread(target=second.save, args=[other_game])

    def replace_late(*paths):
        """The other window saves after this one has checked the file."""
        monkeypatch.setattr("os.replace", replace)
        other_window.start()
        other_window.join(0.1)
        replace(*paths)

    replace = os.replace
    monkeypatch.setattr("os.replace", replace_late)
    first.save(its_game)
    other_window.join()
    saved = {path.read_text() for path in state_folder.glob("*.json")}
    assert saved == {its_game.to_json(), other_game.to_json()}


def test_a_game_that_was_killed_while_it_saved_holds_up_no_other(play, tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    (tmp_path / ".pycards-checking.tmp").touch()
    assert "is saved" in play("gofish --save file", "1")
    assert list(tmp_path.iterdir()) == [tmp_path / "file"]


def test_a_window_in_which_nobody_moved_leaves_no_copy(play, begin, meanwhile, state_folder):
    begin(1)
    meanwhile(0, move_in_another_window)
    assert play("resume").endswith("This game has gone on in another window.\n")
    assert len(contents(state_folder)) == 1


def test_at_a_terminal_a_game_whose_file_is_taken_is_saved_as_a_copy(
    at_a_terminal, meanwhile, tmp_path, capsys
):
    meanwhile(2, lambda: (tmp_path / "file").write_text("mine"))
    text = at_a_terminal("gofish --seed 1 --save file", "1", "seven")
    assert text.endswith("To go on with it: pycards resume 1\n")
    assert "another program has changed file" in capsys.readouterr().err
    assert (tmp_path / "file").read_text() == "mine"
    assert find_save().playing.is_begun


def test_a_chosen_file_keeps_its_own_game(play, request, state_folder, tmp_path):
    command = "gofish --seed 1 --ranks 2,3,4,5"
    lines = one_game(play, command)
    play(f"{command} --save alone", *lines)
    request.getfixturevalue("on_a_terminal")
    text = play(f"{command} --save file", *lines, *lines[:2])
    assert (tmp_path / "file").read_bytes() == (tmp_path / "alone").read_bytes()
    assert text.endswith("To go on with it: pycards resume 1\n")
    assert len(contents(state_folder)) == 1


@pytest.mark.parametrize(
    "name",
    [
        "-x  it's & $HOME a^b,(c)",
        pytest.param("a\tb\x1b1", marks=needs_posix),
    ],
    ids=range(2),
)
def test_the_printed_command_works_in_the_shell(play, name):
    farewell = play(["gofish", "--seed", "1", f"--save={name}"], "1", "7").splitlines()[-1]
    command = farewell.partition("To go on with it: pycards")[2]
    assert command.isprintable()
    shell = {} if sys.platform == "win32" else {"executable": shutil.which("bash")}
    resumed = output_of(f'"{sys.executable}" -m pycards{command}', shell=True, input="", **shell)
    assert "You asked for sevens" in resumed


@needs_posix
def test_saving_keeps_a_files_permissions_and_a_link_to_it(play, tmp_path):
    play("gofish --seed 1 --save file", "1")
    file = tmp_path / "file"
    link = tmp_path / "link"
    file.chmod(0o664)
    link.symlink_to("file")
    play("resume link", "7")
    assert (link.is_symlink(), file.stat().st_mode & 0o777) == (True, 0o664)
    assert b"Asked" in file.read_bytes()


def test_what_a_killed_game_left_is_deleted_once_it_is_old(play, tmp_path):
    old, fresh, mine = (tmp_path / f".pycards-{n}.tmp" for n in ("abcd_123", "abcd_456", "mine"))
    for path in old, fresh, mine:
        path.touch()
        os.utime(path, None if path == fresh else (0, 0))
    play("gofish --save file", "1")
    assert set(tmp_path.iterdir()) == {fresh, mine, tmp_path / "file"}


@pytest.mark.parametrize("failures", [3, 7])
def test_no_move_is_lost_while_another_program_holds_the_file(play, monkeypatch, failures):
    play("gofish --seed 1 --save file", "1")
    replace = os.replace
    locked = iter([False] + [True] * failures)

    def replace_unless_locked(*paths):
        if next(locked, False):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    monkeypatch.setattr("os.replace", replace_unless_locked)
    monkeypatch.setattr("pycards._terminal.saves.files._WAITS", [0] * 6)  # as many as on Windows
    monkeypatch.setattr("sys.stderr", io.StringIO())
    assert "is saved" in play("resume file", "7")
    assert ("access is denied" in sys.stderr.getvalue()) == (failures == 7)
    assert "You asked for sevens" in play("resume file")


@pytest.mark.parametrize("options", ["--pairs --name Ada", "--refill 1", "--ranks 2,3,4,5"])
def test_a_save_has_the_newest_format_and_keeps_its_rules(play, tmp_path, options):
    play(f"gofish {options} --save file", "1")
    assert json.loads((tmp_path / "file").read_bytes())["save_format"] == 4
    rules = play(f"gofish {options}", "help").splitlines()[4]
    assert "of a rank make" in rules
    assert rules in play("resume file", "help")


def test_a_save_never_loads_a_bot(play, tmp_path, capsys):
    (tmp_path / "mine.py").write_text("def bot(view, rng): return view.legal_moves[0]")
    text = play("gofish --level mine.py:bot --seed 1 --save file", "1", "four")
    assert text.endswith("pycards resume file --level mine.py:bot\n")
    (tmp_path / "trap.py").write_text("open('sprung', 'w').close()")
    (tmp_path / "file").write_text((tmp_path / "file").read_text().replace("mine.py", "trap.py"))
    assert main(["resume", "file"]) == 1
    assert "`pycards resume file --level trap.py:bot`" in capsys.readouterr().err
    assert "You asked for fours" in play("watch file")
    assert "You asked for fours" in play("resume file --level hard")
    assert not (tmp_path / "sprung").exists()


def test_joker_is_resumed_at_no_level(play, capsys):
    play("joker --name Ada --seed 1 --save file")
    with pytest.raises(SystemExit):
        main(["resume", "file", "--level", "hard"])
    assert "has no --level" in capsys.readouterr().err


def test_a_bot_that_fails_ends_the_game_saved(play, tmp_path, monkeypatch, capsys):
    (tmp_path / "bad.py").write_text("def bot(view, rng): return 'joker'")
    monkeypatch.setattr("sys.stdin", io.StringIO("1\nfour\n"))
    assert main(["gofish", "--level", "bad.py:bot", "--seed", "1", "--save", "file"]) == 1
    text, error = capsys.readouterr()
    assert text.endswith("pycards resume file --level bad.py:bot\n")
    assert error.startswith("pycards: error: the bot bad.py:bot played the illegal move")
    assert "Computer asked" in play("resume file --level easy")


def test_save_never_overwrites_a_file_that_it_did_not_make(tmp_path, capsys):
    saver = Saver(StateFolder(Deck), "file")
    (tmp_path / "file").write_text("mine")
    assert "another program has written" in saver.save(
        GameInPlay.deal(GameSetup("gofish"), 1, Deck)
    )
    assert main(["gofish", "--save", "file"]) == 1
    assert "already exists" in capsys.readouterr().err
    assert contents(tmp_path) == {tmp_path / "file": b"mine"}


@pytest.mark.parametrize("failing", ["os.fsync", "os.replace", "tempfile.mkstemp"])
def test_a_full_disk_gives_one_warning_and_the_last_save_stays_whole(
    play, failing, tmp_path, monkeypatch, capsys
):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    play("gofish --seed 1 --save file --ranks 2,3,4,5", "1", "four")
    before = contents(tmp_path)
    monkeypatch.setattr(failing, fail)
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(ANY_GO_FISH[1:300])))
    assert main(["resume", "file"]) == 0
    text, warnings = capsys.readouterr()
    assert warnings.splitlines() == [
        "pycards: warning: cannot save to file: no space left on device. Play goes on, unsaved."
    ]
    assert ("Game over" in text, "is saved" in text, contents(tmp_path)) == (True, False, before)


def changed(**fields):
    return json.dumps(json.loads((STORED / "gofish_save.json").read_text()) | fields)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        ("", "not JSON"),
        (changed()[:999], "damaged"),
        (GoFish(1).to_json(), "not a saved game"),
        (changed(save_format=5), "upgrade pycards"),
        (changed(save_format=0), "no format 0"),
        (changed(riffles=1001), 'in "riffles"'),
        (changed(riffles="3"), 'in "riffles"'),
        (changed(save_format=3, has_menus=True, dealer=6), "player 6 cannot deal"),
        (changed(**FORMAT_4, wins=[1] * 7), "a number for each player"),
        (changed(**FORMAT_4, wins=[1, -1, 1]), 'in "wins"'),
        (changed(names=["Ann", "ann"]), "given twice"),
        (changed(random_words=[0, 0, 10**12]), 'in "random_words"'),
        (changed(seed="-1"), "not a seed"),
        (changed(game={"format": 1}), '"log" is missing'),
        ("finished", "already over"),
        ("folder", "not an ordinary file"),
    ],
    ids=range(17),
)
def test_a_file_that_cannot_be_resumed_gets_one_line_and_is_left(
    play, content, cause, tmp_path, capsys
):
    file = tmp_path / "game"
    if content == "finished":
        play("joker --name Ada --seed 1 --save game", *ANY_JOKER)
    elif content == "folder":
        file.mkdir()
    elif content is not None:
        file.write_text(content)
    before = file.is_file() and file.read_bytes()
    assert main(["resume", "game"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("pycards: error: cannot resume game: ")
    assert (cause in line, file.is_file() and file.read_bytes()) == (True, before)


def test_with_nothing_to_resume_it_says_so(capsys):
    assert main(["resume"]) == 1
    assert "no unfinished game" in capsys.readouterr().err


def test_names_in_a_save_stay_text(play, tmp_path):
    (tmp_path / "game").write_text(changed(names=["\x1b[2J[red]Ann", "{0} %s"]))
    assert "At the table: [2J[red]Ann, {0} %s and Bolt." in play("resume game")
