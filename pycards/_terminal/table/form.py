"""The screen on which a family continues a game or sets up the next."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from prompt_toolkit.keys import Keys

from ..._errors import InvalidValueError
from ...bots._internal import LEVELS
from ...games._internal import MAX_PLAYERS, MIN_PLAYERS
from ..naming import LONGEST_NAME, checked_names
from ..saves.choices import Choices
from ..screen import Back, Question, Quit
from ..setup import SPEEDS, YOU
from .display import Display
from .pointing import next_to
from .scene import Felt, Key, Room, Scene
from .sheets import titled_sheet
from .spans import Canvas, Click, Line, Span, cut, first_that_fits, gap, padded, styled, width_of

ABOUT_LEVELS = {
    "easy": "asks for anything",
    "normal": "remembers what you ask for",
    "hard": "remembers, and keeps its secrets",
    "expert": "has learned from many, many games",
}
_LABEL_COLUMNS = 12
_WIDEST = 74
_ROOM_TO_DESCRIBE = _WIDEST - _LABEL_COLUMNS - 2
_ADD = "+ add"
_REMOVE = "- remove"


class _Setting(NamedTuple):
    field: str  # of Choices
    labels: Mapping[Any, str]  # for each value
    about: str = ""  # the value that it has now


class Form(Felt):
    def __init__(self, display: Display, choices: Choices, unfinished: str | None) -> None:
        self.choices = choices
        self._display = display
        self._unfinished = unfinished  # the game that can be continued, in words
        self._row = self._rows()[0]
        self._item = self._usual_item()  # which has the focus in the row of people
        self._note = ""
        self._pressed: str | None = None

    def run(self, can_go_back: bool) -> bool:
        """Until a button is pressed. Returns whether that was Continue."""
        while not self._pressed:
            keys = [Key("↑↓", "row"), Key("←→", "change"), Key("Enter", self._what_enter_does())]
            keys.append(Key("Esc", "back") if can_go_back else Key("q", "quit"))
            key = self._display.read_key(self._scene(keys))
            self._note = ""
            if isinstance(key, Click):
                if key.kind == "action":
                    key.value()
            elif key == Keys.Escape and can_go_back:
                raise Back
            elif key:
                self._obey(key)
        return self._pressed == "Continue"

    def _scene(self, keys: list[Key]) -> Scene:
        return Scene("pycards", self, note=self._note, keys=keys)

    # What there is to choose

    def _rows(self) -> list[str]:
        buttons = ["Continue", "Play"] if self._unfinished else ["Play"]
        game, *others = self._settings()
        return [*buttons, game, "People", *others]

    def _settings(self) -> dict[str, _Setting]:
        choices = self.choices
        people = len(choices.people) or 1
        computers = choices.players - people
        seats = range(max(people, MIN_PLAYERS), MAX_PLAYERS + 1)
        company = {0: "no computers", 1: "one is a computer"}
        settings = {
            "Game": _Setting("game", {"gofish": "Go Fish", "joker": "Joker"}),
            "Players": _Setting(
                "players",
                {count: str(count) for count in seats},
                company.get(computers, f"{computers} are computers"),
            ),
        }
        if choices.game == "gofish":
            levels = {level: level for level in LEVELS}
            settings["Computer"] = _Setting("level", levels, ABOUT_LEVELS[choices.level])
            books = {False: "books of four", True: "pairs, for young children"}
            settings["Cards"] = _Setting("pairs", books)
        else:
            odd_cards = {False: "one Joker", True: "an odd queen: Old Maid"}
            settings["Cards"] = _Setting("old_maid", odd_cards)
        settings["Length"] = _Setting("is_short", {False: "whole pack", True: "short"})
        settings["Speed"] = _Setting("speed", {speed: speed for speed in SPEEDS})
        return settings

    def _items(self) -> list[str]:
        """In the row of people: the place of each, and then the buttons."""
        people = self.choices.people
        items = [str(place) for place in range(len(people) or 1)]
        if len(people) < MAX_PLAYERS:
            items.append(_ADD)
        if people:
            items.append(_REMOVE)
        return items

    def _usual_item(self) -> str:
        return _ADD if _ADD in self._items() else "0"

    # Keys and clicks

    def _obey(self, key: str) -> None:
        if key in ("q", "Q", Keys.ControlD):
            raise Quit
        if key in (Keys.Up, Keys.BackTab):
            self._row = next_to(self._row, self._rows(), -1)
        elif key in (Keys.Down, Keys.Tab):
            self._row = next_to(self._row, self._rows(), +1)
        elif key == Keys.Left:
            self._step(self._row, -1)
        elif key in (Keys.Right, " "):
            self._step(self._row, +1)
        elif key in (Keys.Enter, Keys.ControlJ):
            if self._row == "People":
                self._use_item(self._item)
            else:
                self._press("Continue" if self._row == "Continue" else "Play")
        elif key in (Keys.Delete, Keys.Backspace) and self._row == "People":
            self._remove(int(self._item) if self._item.isdigit() else -1)

    def _what_enter_does(self) -> str:
        if self._row == "People":
            return {_ADD: "add", _REMOVE: "remove"}.get(self._item, "name")
        return "go on" if self._row == "Continue" else "play"

    def _press(self, button: str) -> None:
        self._pressed = button

    def _focus(self, row: str) -> None:
        self._row = row

    def _step(self, row: str, step: int) -> None:
        setting = self._settings().get(row)
        if setting:
            now = getattr(self.choices, setting.field)
            self._set(row, next_to(now, list(setting.labels), step))
        elif row == "People":
            self._item = next_to(self._item, self._items(), step)

    def _set(self, row: str, value: Any) -> None:
        self._row = row
        self.choices = replace(self.choices, **{self._settings()[row].field: value})

    # People

    def _use_item(self, item: str) -> None:
        self._row = "People"
        self._item = item
        try:
            if item == _REMOVE:
                self._remove(-1)
            elif item == _ADD:
                if not self.choices.people:  # two cannot both be "You"
                    self._name(0, "First, what is your name?")
                self._name(len(self.choices.people), "Who else is playing?")
                self._row = "Play"
            else:
                self._name(int(item), "What name?")
                self._row = "Play"
        except Back:
            self._note = ""

    def _name(self, place: int, prompt: str) -> None:
        """Asks until the name will do."""
        question = Question(prompt, str, can_go_back=True)
        keys = [Key("Enter", "done"), Key("Esc", "back")]
        while True:
            name = self._display.read_line(self._scene(keys), question).strip()
            people = list(self.choices.people)
            people[place : place + 1] = [name]
            try:
                if len(name) > LONGEST_NAME:
                    raise InvalidValueError(f"a name can have at most {LONGEST_NAME} characters")
                self._seat(checked_names(people))
            except InvalidValueError as error:
                self._note = f"Try another: {error}."
            else:
                self._note = ""
                return

    def _remove(self, place: int) -> None:
        people = list(self.choices.people)
        if people:
            del people[place]
            self._seat(tuple(people))

    def _seat(self, people: tuple[str, ...]) -> None:
        players = max(self.choices.players, len(people))
        self.choices = replace(self.choices, people=people, players=players)
        if self._item not in self._items():
            self._item = self._usual_item()

    # Drawing

    def draw(self, room: Room) -> Canvas:
        width = min(room.width, _WIDEST)
        lines: list[Line] = []
        for row in self._rows():
            lines.append(self._line(row, width - 2))
            if row == "Play":
                lines.append([])
        if self.choices.game == "joker":
            lines.append([])  # in place of the level, so that the other rows stay still
        if width < _WIDEST:  # what did not fit beside its row
            setting = self._settings().get(self._row)
            about = self._unfinished if self._row == "Continue" else setting and setting.about
            lines += [[], [Span(f" {cut(about or '', width - 2)}", "pale")]]
        else:
            lines = [[], *lines, []]
        lines = [styled(padded([gap(1), *line], width), "plate") for line in lines]
        rows = min(room.most_rows - 1, room.plan.felt_rows + 3)
        return titled_sheet(self.choices.setup().title, lines, room, rows)

    def _line(self, row: str, width: int) -> Line:
        has_focus = row == self._row
        mark = Span("▸" if has_focus else " ", "gold")
        room = width - _LABEL_COLUMNS
        if row in ("Continue", "Play"):
            button = Span(f" {row:8} ", "lit" if has_focus else "strong")
            line = [mark, button]
            if row == "Continue":
                line += [gap(2), Span(cut(self._unfinished or "", room - 2), "pale")]
            return styled(line, "", _action(self._press, row))
        label = Span(f" {row}", "gold" if has_focus else "", _action(self._focus, row))
        values = self._people(room) if row == "People" else self._values(row, room)
        return padded([mark, label], _LABEL_COLUMNS - 1) + values

    def _values(self, row: str, width: int) -> Line:
        """The value between arrows, and then the other value or what this one means."""
        field, labels, about = self._settings()[row]
        now = getattr(self.choices, field)
        style = "lit" if row == self._row else "strong"
        value = [
            Span(" ◂", style, _action(self._step, row, -1)),
            Span(f" {cut(labels[now], width - 5)} ", style, _action(self._step, row, +1)),
            Span("▸ ", style, _action(self._step, row, +1)),
        ]
        if about or len(labels) > 3:
            described = [*padded(value, 13), Span(f" {about}", "pale")]
            return described if width >= _ROOM_TO_DESCRIBE else value
        every = []
        for each, label in labels.items():
            if each == now:
                every += value
            else:
                every.append(Span(f"   {label}   ", "pale", _action(self._set, row, each)))
        return first_that_fits([every], width) or value

    def _people(self, width: int) -> Line:
        """Names are cut until all fit, or else only those around the focus are shown."""
        items = self._items()
        for name_width in LONGEST_NAME, 12, 8, 5:
            line = [self._item_span(item, name_width) for item in items]
            if width_of(line) <= width:
                return line
        before = items.index(self._item)
        while width_of(line) > width:
            if before > 0:
                del line[0]
                before -= 1
            else:
                del line[-1]
        return line

    def _item_span(self, item: str, name_width: int) -> Span:
        text = item
        style = "pale"
        if item.isdigit():
            text = cut((self.choices.people or [YOU])[int(item)], name_width)
            style = f"seat{item} badge"
        if self._row == "People" and item == self._item:
            return Span(f"[{text}]", "lit", _action(self._use_item, item))
        return Span(f" {text} ", style, _action(self._use_item, item))


def _action(method: Callable[..., None], *arguments: object) -> Click:
    return Click("action", partial(method, *arguments))
