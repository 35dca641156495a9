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
def terminal():
    """Opens a terminal, and waits for the first prompt."""
    from emulator import Terminal  # here, so that pytest has marked its asserts first

    opened = []

    def terminal(*arguments, prompt="continue:", **options):
        opened.append(Terminal(*arguments, **options))
        opened[-1].wait(prompt)
        return opened[-1]

    yield terminal
    for each in opened:
        each.close()
