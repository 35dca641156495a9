"""The terminal itself: draws frames, and takes keys and clicks, through prompt_toolkit."""

import asyncio
import signal
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import dropwhile
from typing import Any

from prompt_toolkit.application import Application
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
from .console import open_console
from .layout import Frame, Layout
from .pointing import after_arrow, after_click
from .scene import Scene
from .spans import Click, Line
from .styles import STYLES

_ARROWS = {"left": ("card", -1), "right": ("card", 1), "up": ("seat", -1), "down": ("seat", 1)}
_KEYS_BY_LABEL: dict[object, Keys | str] = {
    **{"Enter": Keys.Enter, "Esc": Keys.Escape, "Space": " ", "q": "q"},
    **{"←→": Keys.Right, "↑↓": Keys.Down, "←": Keys.Left, "→": Keys.Right},
}
_CLICK = MouseEventType.MOUSE_DOWN, MouseButton.LEFT
_WHEEL = {MouseEventType.SCROLL_UP: 1, MouseEventType.SCROLL_DOWN: -1}


class Display:
    """One application stays open from the first screen to the last, so nothing flickers or echoes.

    Its event loop runs only while a method here waits, which lets the dialogue stay a plain loop.
    """

    def __init__(self, scene: Scene) -> None:
        self._scene, self._scroll, self._showings = scene, 0, 0
        self._question: Question[Any] | None = None  # while it is open
        self._answer: str | Exception = ""
        self._held: list[KeyPress] = []  # pressed while no question was open
        self._pointed = ""  # the line, as the arrows or the mouse last left it
        self._frame = Frame([], [], [], 0, 0, False)
        self._buffer = Buffer(history=DummyHistory(), multiline=False)
        keyboard, screen = open_console()
        self._app: Application[BaseException] = Application(
            self._windows(),
            Style.from_dict(STYLES),
            key_bindings=self._bindings(),
            clipboard=DummyClipboard(),  # or one person could paste what another had cut
            input=keyboard,
            output=screen,
            full_screen=True,
            erase_when_done=True,
            mouse_support=True,
            max_render_postpone_time=0,
            before_render=lambda _: self._lay_out(),
            after_render=lambda _: self._drawn.set(),
        )
        self._app.ttimeoutlen = 0.05  # how long Esc waits to see if it starts an arrow
        self._loop, self._drawn = asyncio.new_event_loop(), asyncio.Event()
        self._running = self._loop.create_task(self._app.run_async(set_exception_handler=False))
        self._loop.set_exception_handler(self._fail)
        if sys.platform != "win32":
            for number in signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM:
                self._loop.add_signal_handler(number, self._stop, SystemExit(128 + number))

    def close(self) -> None:
        if not self._running.done():
            self._loop.call_soon(self._stop, Quit())
            self._loop.run_until_complete(asyncio.wait([self._running]))
        self._loop.close()

    def read_line(self, scene: Scene, question: Question[Any]) -> str:
        self._wait(scene, question, lambda: self._question is None)
        if isinstance(self._answer, Exception):
            raise self._answer
        return self._answer

    def read_key(self, scene: Scene, seconds: float | None) -> str | None:
        self._wait(scene, None, lambda: bool(self._held), seconds)
        return self._held.pop(0).key if self._held else None

    def pause(self, scene: Scene, seconds: float) -> None:
        """Space is held like any other key, so it skips every pause until the next question."""
        self._wait(scene, None, lambda: any(press.key == " " for press in self._held), seconds)

    def wait_for_quiet(self, scene: Scene) -> None:
        """Until no key has come for a while, so that one which is held down answers nothing."""
        while self._hears_a_key(scene):
            pass

    def _hears_a_key(self, scene: Scene) -> bool:
        count = len(self._held)
        self._wait(scene, None, lambda: len(self._held) > count, QUIET_SECONDS)
        return len(self._held) > count

    def forget_keys(self) -> None:
        self._held.clear()

    def forget_stray_keys(self) -> None:
        """Keeps what was typed on purpose, but not the arrows and Enters before it."""
        self._held = list(dropwhile(_is_stray, self._held))

    def _wait(
        self,
        scene: Scene,
        question: Question[Any] | None,
        is_over: Callable[[], bool],
        seconds: float | None = None,
    ) -> None:
        async def show() -> None:
            self._scene, self._question = scene, question
            self._showings += 1
            early, self._held = (self._held, []) if question else ([], self._held)
            self._app.key_processor.feed_multiple(early, first=True)
            self._drawn.clear()
            self._app.invalidate()
            await self._drawn.wait()  # first, so that a program sees every prompt
            with set_app(self._app):
                self._app.key_processor.process_keys()
            self._app.invalidate()
            while not is_over():  # each key press is followed by a drawing
                self._drawn.clear()
                await self._drawn.wait()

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
            window(lambda: self._frame.lines),
            VSplit([prompt, typed], height=1),
            window(lambda: [self._frame.keys], height=1),
        ]
        return Windows(HSplit(rows), focused_element=typed)

    def _lay_out(self) -> None:
        rows, columns = self._app.output.get_size()
        layout = Layout(self._scene, self._question, self._buffer.text, columns, rows, self._scroll)
        self._frame = layout.frame()
        self._scroll = self._frame.scroll

    def _fragments(self, lines: list[Line]) -> StyleAndTextTuples:
        # Only cells that change are written. A new class changes them all, so that a program
        # which waits for a prompt sees it again, whole, whenever a line is wanted.
        fresh = f"class:showing{self._showings % 2}"
        fragments: list[Any] = []
        for line in lines:
            for text, style, click in line:
                classes = ",".join([fresh, *style.split()])
                fragments.append((classes, text, partial(self._on_mouse, click)))
            fragments += [("", " ", partial(self._on_mouse, None)), ("", "\n")]
        return fragments[:-2]

    def _redraw(self) -> None:
        """The library's own Ctrl-L would clear the screen beneath the table."""
        self._app.output.cursor_goto(0, 0)
        self._app.renderer.reset(leave_alternate_screen=False)

    # Keys and the mouse

    def _bindings(self) -> KeyBindings:
        bindings, buffer = KeyBindings(), self._buffer
        is_idle = Condition(lambda: self._question is None)
        is_empty = Condition(lambda: not buffer.text)
        is_pointed = Condition(lambda: bool(buffer.text) and buffer.text == self._pointed)

        def bind(key: str, action: Callable[[], None], **options: Any) -> None:
            bindings.add(key, **options)(lambda event: action())

        # Each key is named, or the library's own binding for it would win. Later bindings win too.
        for held in set(Keys) - {Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.Ignore}:
            bindings.add(held, filter=is_idle, eager=held is not Keys.Any)(self._hold)
        bindings.add(Keys.Any, filter=~is_idle)(self._type)
        bindings.add(Keys.BracketedPaste, eager=True)(self._paste)
        for key in "c-c", Keys.SIGINT:
            bind(key, partial(self._stop, KeyboardInterrupt()), eager=True)
        bind("c-z", lambda: self._app.suspend_to_background(), eager=True)
        bind("c-l", self._redraw, eager=True)
        bind("pageup", lambda: self._scroll_by(max(self._frame.page - 1, 1)), eager=True)
        bind("pagedown", lambda: self._scroll_by(-max(self._frame.page - 1, 1)), eager=True)
        bind("enter", lambda: self._close_question(buffer.text), filter=~is_idle)
        bind("c-d", lambda: self._close_question(Quit()), filter=~is_idle & is_empty)
        bind("escape", self._escape, filter=~is_idle, eager=True)
        bind(" ", lambda: None, filter=~is_idle & (is_empty | is_pointed))
        for key, (kind, step) in _ARROWS.items():
            bind(key, partial(self._arrow, kind, step), filter=~is_idle)
        return bindings

    def _hold(self, event: KeyPressEvent) -> None:
        self._held += event.key_sequence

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

    def _arrow(self, kind: str, step: int) -> None:
        assert self._question
        line = self._buffer.text
        if kind == "card" and line not in ("", self._pointed, *self._question.choices.values()):
            self._buffer.cursor_position += step  # a line that is being typed can be edited
        elif (pointed := after_arrow(self._question, line, kind, step)) != line:
            self._point_at(pointed)

    def _escape(self) -> None:
        assert self._question
        if self._question.can_go_back and not self._frame.is_covered:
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
            self._app.key_processor.feed(KeyPress(_KEYS_BY_LABEL[click.value], ""), first=True)
        elif self._question:
            line, is_entered = after_click(self._question, self._buffer.text, click)
            if is_entered:
                self._close_question(line)
            else:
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
        self._scroll += lines

    def _close_question(self, answer: str | Exception) -> None:
        self._point_at("")
        self._question, self._answer = None, answer


def _is_stray(press: KeyPress) -> bool:
    return press.key in (" ", Keys.Enter, Keys.ControlJ, *_ARROWS)
