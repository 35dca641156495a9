"""Runs the command on a pseudo-terminal, and reads its screen through a terminal emulator."""

import copy
import os
import shlex
import signal
import time

import pexpect
import pyte
from helpers import COMMAND

LEFT = "\x1b[D"
RIGHT = "\x1b[C"
UP = "\x1b[A"
DOWN = "\x1b[B"
PAGE_UP = "\x1b[5~"
PAGE_DOWN = "\x1b[6~"
ESC = "\x1b"
ALTERNATE_SCREEN = 1049
PATIENCE = 60  # seconds, for a busy machine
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


class Terminal:
    def __init__(self, arguments, columns=80, rows=24, command=COMMAND, **env):
        inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "FORCE_COLOR")}
        self.screen = ScreenWithAlternate(columns, rows)
        self.written = ""
        self._stream = pyte.Stream(self.screen)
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
            while self.read(0.03):
                pass
        return self.text

    def type(self, keys, *texts, gone=None):
        self.process.send(keys)
        return self.wait(*texts, gone=gone)

    def click(self, target, *texts, gone=None):
        """On the last line that has the target."""
        y = max(y for y, line in enumerate(self.lines) if target in line)
        place = f"{self.lines[y].index(target) + 1};{y + 1}"
        return self.type(f"\x1b[<0;{place}M\x1b[<0;{place}m", *texts, gone=gone)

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

    def show(self, output):
        self.written += output
        self._stream.feed(output)
