"""The terminal itself: draws frames, and takes keys and clicks, through prompt_toolkit."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from itertools import dropwhile
from typing import Any

from prompt_toolkit.application import Application, run_in_terminal
from prompt_toolkit.application.current import set_app
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.clipboard import DummyClipboard
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPress, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import BufferControl, FormattedTextControl, HSplit, VSplit, Window
from prompt_toolkit.layout import Layout as Windows
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.styles import Style

from ..screen import LONGEST_LINE, QUIET_SECONDS, Back, Question, Quit
from .layout import Frame, Layout
from .pointing import after_arrow, after_click
from .scene import Scene
from .spans import Click, Line
from .styles import STYLES

_FRAME_SECONDS = 1 / 25
_ARROWS = {"left": ("card", -1), "right": ("card", 1), "up": ("seat", -1), "down": ("seat", 1)}
_KEYS_BY_LABEL = {
    "Enter": Keys.Enter,
    "Esc": Keys.Escape,
    "Space": " ",
    "PgUp": Keys.PageUp,
    "←→": Keys.Right,
    "↑↓": Keys.Down,
    "←": Keys.Left,
    "→": Keys.Right,
}
_NO_KEYS = {Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.Ignore}
_CLICK = (MouseEventType.MOUSE_DOWN, MouseButton.LEFT)
_WHEEL = {MouseEventType.SCROLL_UP: 1, MouseEventType.SCROLL_DOWN: -1}


class Display:
    """One application stays open from the first screen to the last, so nothing flickers or echoes.

    Its event loop runs only while a method here waits, which lets the dialogue stay a plain loop.
    """

    _scene: Scene  # from the first wait on

    def __init__(self) -> None:
        self._question: Question[Any] | None = None  # while it is open
        self._is_a_field = False  # the open question is
        self._way_out: str | Click | None = None  # of that field
        self._answer: str | Exception = ""
        self._is_answered = False  # and the next scene has yet to come
        self._early: list[KeyPress | Click] = []  # which came while no question was open
        self._pointed = ""  # the line, as the arrows or the mouse last left it
        self._scroll = 0
        self._progress = 1.0
        self._frame = Frame([], [], [], 0, 0, False)
        self._buffer = Buffer(history=DummyHistory(), multiline=False)
        self._app: Application[BaseException] = Application(
            self._windows(),
            Style.from_dict(STYLES),
            key_bindings=self._bindings(),
            clipboard=DummyClipboard(),  # or one person could paste what another had cut
            full_screen=True,
            erase_when_done=True,
            mouse_support=True,
            max_render_postpone_time=0,
            terminal_size_polling_interval=0.5 if sys.platform == "win32" else None,
            before_render=lambda _: self._lay_out(),
            after_render=lambda _: self._drawn.set(),
        )
        self._app.ttimeoutlen = 0.05  # how long Esc waits to see if it starts an arrow
        self._drawn = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(self._fail)
        self._running: asyncio.Task[BaseException] | None = None
        if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
            self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)
            for number in signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM:
                self._loop.add_signal_handler(number, self._stop, SystemExit(128 + number))

    def close(self) -> None:
        if self._running and not self._running.done():
            self._loop.call_soon(self._stop, Quit())
            self._loop.run_until_complete(asyncio.wait([self._running]))
        self._loop.close()

    def read_line(self, scene: Scene, question: Question[Any], suggested: str = "") -> str:
        """The keys that came early are typed first."""
        self._point_at(suggested)
        presses = [each for each in self._early if isinstance(each, KeyPress)]
        self._early = []
        self._question = question
        self._wait(scene, lambda: self._question is None, presses=presses)
        if isinstance(self._answer, Exception):
            raise self._answer
        return self._answer

    def read_field(self, scene: Scene, question: Question[Any]) -> tuple[str, str | Click | None]:
        """A line in a form, and the arrow or the click that ended it, unless Enter did."""
        self._is_a_field = True
        self._way_out = None
        try:
            return self.read_line(scene, question), self._way_out
        finally:
            self._is_a_field = False

    def read_key(self, scene: Scene, seconds: float | None = None) -> str | Click | None:
        if not self._early:  # or else the drawing would be out of date at once
            self._wait(scene, lambda: bool(self._early), seconds)
        if not self._early:
            return None
        first = self._early.pop(0)
        return first.key if isinstance(first, KeyPress) else first

    def put_back(self, key: str | Click) -> None:
        self._early.insert(0, key if isinstance(key, Click) else KeyPress(key))

    def take_key(self, keys: Collection[str]) -> str | None:
        """The first key that was typed on purpose, if it is one of these."""
        first = next(dropwhile(_is_stray, self._early), None)
        if not isinstance(first, KeyPress) or first.key not in keys:
            return None
        self._early.remove(first)
        return first.key

    @property
    def is_skipping(self) -> bool:
        """Space is kept like any other key, so it skips every pause until the next question."""
        return any(isinstance(each, KeyPress) and each.key == " " for each in self._early)

    def pause(self, scene: Scene, seconds: float) -> None:
        self._play(scene, seconds, lambda: self.is_skipping)

    def pause_until_a_key(self, scene: Scene, seconds: float) -> bool:
        """Returns whether one came. It is kept for the next question."""
        count = len(self._early)
        self._play(scene, seconds, lambda: len(self._early) > count)
        return len(self._early) > count

    def wait_for_quiet(self, scene: Scene) -> None:
        """Until no key has come for a while, so that one which is held down answers nothing."""
        while self.pause_until_a_key(scene, QUIET_SECONDS):
            pass

    def forget_keys(self) -> None:
        self._early.clear()

    def forget_stray_keys(self) -> None:
        """Keeps what was typed on purpose, but not the arrows and Enters before it."""
        self._early = list(dropwhile(_is_stray, self._early))

    # Waiting

    def _play(self, scene: Scene, seconds: float, is_over: Callable[[], bool]) -> None:
        """By the clock, so that a slow terminal drops frames and takes no longer."""
        end = time.monotonic() + seconds
        left = seconds
        while left > 0 and not is_over():
            self._progress = 1 - left / seconds
            self._wait(scene, is_over, min(left, _FRAME_SECONDS) if scene.felt.is_moving else left)
            left = end - time.monotonic()

    def _wait(
        self,
        scene: Scene,
        is_over: Callable[[], bool],
        seconds: float | None = None,
        presses: list[KeyPress] | None = None,
    ) -> None:
        async def show() -> None:
            self._app.key_processor.feed_multiple(presses or [], first=True)
            self._drawn.clear()
            self._app.invalidate()
            await self._drawn.wait()  # first, as keys are read against what is drawn
            if self._app.key_processor.input_queue:
                with set_app(self._app):
                    self._app.key_processor.process_keys()
                self._app.invalidate()
            while not is_over():  # each key press is followed by a drawing
                self._drawn.clear()
                await self._drawn.wait()

        self._scene = scene
        self._is_answered = False
        if self._running is None:
            self._running = self._loop.create_task(self._app.run_async(set_exception_handler=False))
        showing = self._loop.create_task(show())
        tasks: list[asyncio.Task[Any]] = [showing, self._running]
        self._loop.run_until_complete(
            asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        )
        if showing.cancel():
            self._loop.run_until_complete(asyncio.wait([showing]))
        else:
            showing.result()
        if self._running.done():
            is_hung_up = isinstance(self._running.exception(), EOFError)
            raise Quit if is_hung_up else self._running.result()

    def _stop(self, reason: BaseException) -> None:
        if self._app.is_running and not self._app.is_done:
            self._app.exit(result=reason)

    def _suspend(self) -> None:
        """The library's own way would only send the signal to our handler again."""
        if sys.platform != "win32":

            def stop_until_continued() -> None:
                self._loop.remove_signal_handler(signal.SIGTSTP)
                os.kill(0, signal.SIGTSTP)
                self._loop.add_signal_handler(signal.SIGTSTP, self._suspend)

            with set_app(self._app):
                run_in_terminal(stop_until_continued)

    def _fail(self, _: object, context: dict[str, Any]) -> None:
        """asyncio would only log an error in a callback, and leave the table frozen."""
        self._stop(context.get("exception") or RuntimeError(context["message"]))

    # Drawing

    def _windows(self) -> Windows:
        def window(lines: Callable[[], list[Line]], **options: Any) -> Window:
            return Window(FormattedTextControl(lambda: self._fragments(lines())), **options)

        is_idle = Condition(lambda: self._question is None)
        typed = Window(BufferControl(self._buffer), always_hide_cursor=is_idle)
        prompt = window(lambda: [self._frame.prompt], dont_extend_width=True)
        rows = [
            window(lambda: self._frame.lines, height=lambda: len(self._frame.lines)),
            VSplit([prompt, typed], height=1),
            window(lambda: [self._frame.keys]),
        ]
        return Windows(HSplit(rows), focused_element=typed)

    def _lay_out(self) -> None:
        rows, columns = self._app.output.get_size()
        typed = self._buffer.text
        layout = Layout(
            self._scene, self._question, typed, columns, rows, self._scroll, self._progress
        )
        frame = layout.frame()
        if self._is_answered:  # or the chosen card would drop, as if it were asked for again
            frame = frame._replace(lines=self._frame.lines)
        self._frame = frame
        self._scroll = self._frame.scroll

    def _fragments(self, lines: list[Line]) -> StyleAndTextTuples:
        nowhere = partial(self._on_mouse, None)
        fragments: list[Any] = []
        for line in lines:
            for text, style, click in line:
                classes = "class:" + ",".join(style.split())
                fragments.append((classes, text, partial(self._on_mouse, click)))
            fragments += [("", " ", nowhere), ("", "\n")]
        return fragments[:-2]

    def _redraw(self) -> None:
        """The library's own Ctrl-L would clear the screen beneath the table."""
        self._app.output.cursor_goto(0, 0)
        self._app.renderer.reset(leave_alternate_screen=False)

    # Keys and the mouse

    def _bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        buffer = self._buffer
        is_idle = Condition(lambda: self._question is None)
        is_empty = Condition(lambda: not buffer.text)
        is_pointed = Condition(lambda: bool(buffer.text) and buffer.text == self._pointed)

        def bind(key: str, action: Callable[[], None], **options: Any) -> None:
            bindings.add(key, **options)(lambda event: action())

        # Each key is named, or the library's own binding for it would win. Later bindings win too.
        for early in set(Keys) - _NO_KEYS:
            bindings.add(early, filter=is_idle, eager=early is not Keys.Any)(self._keep)
        bindings.add(Keys.Any, filter=~is_idle)(self._type)
        bindings.add(Keys.BracketedPaste, eager=True)(self._paste)
        for key in "c-c", Keys.SIGINT:
            bind(key, partial(self._stop, KeyboardInterrupt()), eager=True)
        bind("c-z", self._suspend, eager=True)
        bind("c-l", self._redraw, eager=True)
        bind("pageup", lambda: self._scroll_by(self._frame.page), eager=True)
        bind("pagedown", lambda: self._scroll_by(-self._frame.page), eager=True)
        bind("enter", lambda: self._close_question(buffer.text), filter=~is_idle)
        bind("c-d", lambda: self._close_question(Quit()), filter=~is_idle & is_empty)
        bind("escape", self._escape, filter=~is_idle, eager=True)
        bind(" ", lambda: None, filter=~is_idle & (is_empty | is_pointed))
        for key in _ARROWS:
            bind(key, partial(self._arrow, key), filter=~is_idle)
        return bindings

    def _keep(self, event: KeyPressEvent) -> None:
        self._early += event.key_sequence

    def _type(self, event: KeyPressEvent) -> None:
        if event.data.isprintable() and len(self._buffer.text) <= LONGEST_LINE:
            if self._buffer.text == self._pointed:  # typing replaces what was pointed at
                self._point_at("")
            self._uncover()
            self._buffer.insert_text(event.data)

    def _paste(self, event: KeyPressEvent) -> None:
        """As if it were typed, so that each line answers one question."""
        text = event.data.replace("\r\n", "\r").replace("\n", "\r").replace("\t", " ")
        presses = [KeyPress(Keys.Enter if each == "\r" else each, each) for each in text]
        self._app.key_processor.feed_multiple(presses, first=True)

    def _arrow(self, key: str) -> None:
        assert self._question
        kind, step = _ARROWS[key]
        line = self._buffer.text
        is_being_typed = line not in ("", self._pointed, *self._question.choices.values())
        if kind == "card" and is_being_typed:
            self._buffer.cursor_position += step
        elif self._is_a_field:
            self._leave_field(Keys(key))
        elif (pointed := after_arrow(self._question, line, kind, step)) != line:
            self._point_at(pointed)

    def _leave_field(self, way_out: str | Click) -> None:
        self._way_out = way_out
        self._close_question(self._buffer.text)

    def _escape(self) -> None:
        assert self._question
        is_in_view = not self._frame.is_covered and not self._scroll
        if self._question.can_go_back and is_in_view:
            self._close_question(Back())
        else:
            self._point_at("")
            self._scene = replace(self._scene, note="")

    def _on_mouse(self, click: Click | None, event: MouseEvent) -> object:
        if event.event_type in _WHEEL:
            self._scroll_by(_WHEEL[event.event_type])
        elif not click or (event.event_type, event.button) != _CLICK:
            return NotImplemented  # which saves a drawing
        elif click.kind == "key":
            self._app.key_processor.feed(
                KeyPress(_KEYS_BY_LABEL.get(click.value, click.value), ""), first=True
            )
        elif self._question is None:
            self._early.append(click)
        elif self._is_a_field:
            self._leave_field(click)
        else:
            line, is_entered = after_click(self._question, self._buffer.text, click)
            if is_entered:
                self._close_question(line)
            elif line != self._buffer.text:
                self._point_at(line)
        return None

    def _point_at(self, line: str) -> None:
        self._uncover()
        self._pointed = line
        self._buffer.reset(Document(line))

    def _uncover(self) -> None:
        self._scroll = 0
        if self._frame.is_covered:
            self._scene = replace(self._scene, note="")

    def _scroll_by(self, lines: int) -> None:
        """The first step back opens the log at its last page."""
        if self._scroll == 0 and lines > 0:
            self._scroll = 1
        else:
            self._scroll += lines

    def _close_question(self, answer: str | Exception) -> None:
        self._point_at("")
        self._question = None
        self._answer = answer
        self._is_answered = True


def _is_stray(early: KeyPress | Click) -> bool:
    return isinstance(early, Click) or early.key in (" ", Keys.Enter, Keys.ControlJ, *_ARROWS)
