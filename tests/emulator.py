"""Runs the command, and reads its screen through a terminal emulator."""

import copy
import io
import os
import queue
import re
import shlex
import signal
import threading
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack
from unittest import mock

import pexpect
import pyte
from helpers import COMMAND
from prompt_toolkit.application import create_app_session
from prompt_toolkit.data_structures import Size
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.vt100 import Vt100_Output

from pycards._cli import main
from pycards._terminal.setup import SPEEDS

LEFT = "\x1b[D"
RIGHT = "\x1b[C"
UP = "\x1b[A"
DOWN = "\x1b[B"
PAGE_UP = "\x1b[5~"
PAGE_DOWN = "\x1b[6~"
ESC = "\x1b"
ALTERNATE_SCREEN = 1049
PATIENCE = 60  # seconds, for a busy machine
SUITS = re.compile("[♥♠♣♦]|hearts|spades|clubs|diamonds")
PROMPT = (
    r"^(?:Please choose|What rank|Who do|Which one|Hit Enter|Play again|Enter your|\w+ is next).*"
)


class ScreenWithAlternate(pyte.HistoryScreen):
    """pyte has no alternate screen. What scrolls off either screen goes to the scrollback."""

    beneath = None
    __getattribute__ = object.__getattribute__  # pyte's is slow, and serves only its own paging

    def set_mode(self, *modes, **options):
        if ALTERNATE_SCREEN in modes and self.beneath is None:
            self.beneath = copy.deepcopy(dict(self.buffer)), copy.copy(self.cursor)
            self.buffer.clear()
        super().set_mode(*modes, **options)

    def reset_mode(self, *modes, **options):
        if ALTERNATE_SCREEN in modes and self.beneath:
            self.buffer.clear()
            self.buffer.update(self.beneath[0])
            self.cursor = self.beneath[1]
            self.beneath = None
        super().reset_mode(*modes, **options)


class Window(ABC):
    """What a person sees, and their keys and mouse."""

    def __init__(self, columns, rows):
        self.screen = ScreenWithAlternate(columns, rows)
        self.written = ""
        self.shown = ""  # the screen after each read, as the table writes only what changes
        self._stream = pyte.Stream(self.screen)

    @abstractmethod
    def send(self, keys): ...

    @abstractmethod
    def read(self, seconds):
        """Shows what is written within this time, and returns whether anything was."""

    @property
    def lines(self):
        buffer = self.screen.buffer
        columns = range(self.screen.columns)
        return ["".join(buffer[y][x].data for x in columns) for y in range(self.screen.lines)]

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.lines).rstrip()

    @property
    def scrollback(self):
        return ["".join(cell.data for cell in row.values()) for row in self.screen.history.top]

    @property
    def private_modes(self):
        return {mode >> 5 for mode in self.screen.mode if mode >= 32}

    def wait(self, *texts, gone=None):
        """Until the screen has these texts, and a drawing is complete."""

        def is_ready(screen):
            return all(each in screen for each in texts) and not (gone and gone in screen)

        return self._wait_until(is_ready, texts)

    def wait_for_any(self, *texts):
        return self._wait_until(lambda screen: any(each in screen for each in texts), texts)

    def _wait_until(self, is_ready, wanted):
        deadline = time.monotonic() + PATIENCE
        while not is_ready(self.text):
            assert time.monotonic() < deadline, f"no {wanted} in:\n{self.text}"
            self.read(1)
            while self.read(self.QUIET):
                pass
        return self.text

    def type(self, keys, *texts, gone=None):
        self.send(keys)
        return self.wait(*texts, gone=gone)

    def click(self, target, *texts, gone=None, times=1):
        """On the last line that has the target."""
        y = max(y for y, line in enumerate(self.lines) if target in line)
        place = f"{self.lines[y].index(target) + 1};{y + 1}"
        return self.type(f"\x1b[<0;{place}M\x1b[<0;{place}m" * times, *texts, gone=gone)

    def show(self, output):
        self.written += output
        self._stream.feed(output)
        self.shown += self.text + "\n"


class Terminal(Window):
    """The command in a process of its own, on a pseudo-terminal."""

    QUIET = 0.03  # seconds, after which a drawing must be complete

    def __init__(self, arguments, columns=80, rows=24, command=COMMAND, **env):
        super().__init__(columns, rows)
        inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "FORCE_COLOR")}
        self.process = pexpect.spawn(
            command[0],
            [*command[1:], *shlex.split(arguments)],
            env={**inherited, "TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", **env},
            encoding="utf-8",
            dimensions=(rows, columns),
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        self.process.delaybeforesend = None
        self.process.ptyproc.delayafterclose = 0.01

    def send(self, keys):
        self.process.send(keys)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self.screen.erase_in_display(2)  # pyte would keep the old drawing, where others reflow it
        self.process.setwinsize(rows, columns)

    def leave(self, keys):
        """The exit status."""
        self.process.send(keys)
        self.process.expect(pexpect.EOF, timeout=PATIENCE)
        self.show(self.process.before)
        self.process.close()
        assert "Traceback" not in self.written
        return self.process.exitstatus

    def close(self):
        self.process.kill(signal.SIGKILL)
        self.process.close()

    def read(self, seconds):
        try:
            self.show(self.process.read_nonblocking(100_000, seconds))
        except pexpect.TIMEOUT:
            return False
        except pexpect.EOF:
            raise AssertionError(f"the command has ended:\n{self.text}") from None
        return True


class FakeTerminal(io.StringIO):
    """A stream that claims to be a terminal."""

    encoding = "utf-8"

    def isatty(self):
        return True


class Table(Window):
    """The table in a thread of this process, which is several times as quick. One at a time.

    Moves take no time, unless ``slowness`` gives them some.
    """

    QUIET = 0.002  # each drawing is written whole

    def __init__(self, arguments, columns=80, rows=24, slowness=0):
        super().__init__(columns, rows)
        self._drawings = queue.Queue()  # SimpleQueue can wait for ever if a timeout is very short
        self._status = None
        stream = FakeTerminal()
        stream.write = lambda text: self._drawings.put(text.replace("\n", "\r\n"))
        self._patches = ExitStack()
        for patch in (
            mock.patch.multiple("sys", stdin=stream, stdout=stream, stderr=stream),
            mock.patch("os.get_terminal_size", return_value=os.terminal_size((columns, rows))),
            mock.patch.dict(os.environ, TERM="xterm-256color"),
            mock.patch.dict(SPEEDS, {speed: slowness * SPEEDS[speed] for speed in SPEEDS}),
            mock.patch("pycards._terminal.table.display.QUIET_SECONDS", 0.05),
            mock.patch("pycards._terminal.table.screen._CELEBRATION_SECONDS", 0),
        ):
            self._patches.enter_context(patch)
        self._keyboard = self._patches.enter_context(create_pipe_input())
        output = Vt100_Output(stream, lambda: Size(rows, columns), enable_cpr=False)
        self._thread = threading.Thread(target=self._run, args=(arguments, output), daemon=True)
        self._thread.start()

    def _run(self, arguments, output):
        with create_app_session(self._keyboard, output):
            self._status = main(shlex.split(arguments))

    def send(self, keys):
        self._keyboard.send_text(keys)

    def read(self, seconds):
        has_ended = not self._thread.is_alive()
        try:
            self.show(self._drawings.get(timeout=seconds))
        except queue.Empty:
            assert not has_ended, f"the command has ended:\n{self.text}"
            return False
        return True

    def leave(self, keys):
        """The exit status."""
        self.send(keys)
        self._thread.join(PATIENCE)
        self._patches.close()
        while not self._drawings.empty():
            self.show(self._drawings.get())
        return self._status

    def close(self):
        if self._thread.is_alive():
            self.leave("\x03")
        self._patches.close()
