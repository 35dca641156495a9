import gc
import io
from itertools import count
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from pycards import CDeck, Deck, PyDeck
from pycards._cli import main
from pycards._deck.fast_paths import PYTHON_METHODS
from pycards._terminal.dialogue.loop import Dialogue
from pycards._terminal.screen import Quit

pytest.register_assert_rewrite("emulator", "helpers")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

_numbers = count()

DECKS = {"c": CDeck, "python": PyDeck}


def pytest_collection_finish():
    """Going through pytest's own objects for garbage would take a third of the table's tests."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(params=DECKS)
def backend(request):
    """Each backend's name. Without the extension the C tests fail; they never skip."""
    return request.param


@pytest.fixture(params=[*DECKS, "cffi"])
def kind(request, monkeypatch):
    """Each backend's deck class, then C's with its fast paths off, so that they cannot drift."""
    if request.param == "cffi":
        for name, method in PYTHON_METHODS.items():
            monkeypatch.setattr(Deck, name, method)
            monkeypatch.setattr(CDeck, name, method)
    return DECKS.get(request.param, CDeck)


@pytest.fixture(params=DECKS.values())
def other_kind(request):
    return request.param


@pytest.fixture(autouse=True)
def state_folder(tmp_path_factory, monkeypatch):
    """Where games save themselves, which must never be the developer's own."""
    home = tmp_path_factory.getbasetemp() / f"state-{next(_numbers)}"
    monkeypatch.setenv("PYCARDS_STATE_DIR", str(home / "pycards"))
    return home / "pycards"


@pytest.fixture
def play(monkeypatch, capsys):
    """Runs the command in this process, which is much quicker."""

    def play(arguments, *lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(line + "\n" for line in lines)))
        assert main(arguments.split() if isinstance(arguments, str) else arguments) == 0
        return capsys.readouterr().out

    return play


@pytest.fixture
def first_game(play):
    """Like `play`, but it stops where spare lines would start another game."""

    def first_game(arguments, *lines):
        def play_and_leave(*arguments):
            play_one_game(*arguments)
            raise Quit

        play_one_game = Dialogue.play
        with mock.patch.object(Dialogue, "play", play_and_leave):
            return play(arguments, *lines).partition("To play this deal again")[0]

    return first_game


@pytest.fixture
def at_a_terminal(monkeypatch):
    """Like `play` with `--plain`, but it takes its streams for a terminal, and never waits."""
    from emulator import FakeTerminal  # here and below, so that pytest has marked its asserts

    def at_a_terminal(arguments, *lines):
        output = FakeTerminal()
        with monkeypatch.context() as patch:
            patch.setenv("TERM", "xterm")
            patch.setattr("sys.stdin", FakeTerminal("".join(line + "\n" for line in lines)))
            patch.setattr("sys.stdout", output)
            patch.setattr("pycards._terminal.plain.screen._hears_a_key", lambda: False)
            assert main([*arguments.split(), "--plain"]) == 0
        return output.getvalue()

    return at_a_terminal


@pytest.fixture
def terminal():
    """Opens the command on a pseudo-terminal, and waits for the first prompt."""
    from emulator import Terminal

    yield from opening(Terminal)


@pytest.fixture
def open_table():
    """Like `terminal`, but in this process. Leave one table before opening the next."""
    from emulator import Table

    yield from opening(Table)


def opening(window_class):
    opened = []

    def open_window(*arguments, prompt="continue:", **options):
        opened.append(window_class(*arguments, **options))
        opened[-1].wait(prompt)
        return opened[-1]

    yield open_window
    for each in opened:
        each.close()
