"""The form on the table, on which a family continues a game or sets up the next."""

from collections.abc import Callable
from functools import partial

from prompt_toolkit.keys import Keys

from ..._errors import InvalidValueError
from ...games._internal import MAX_PLAYERS
from ..choices import Button, FormChoices, Unfinished
from ..naming import LONGEST_NAME, names_in
from ..screen import Back, Question, Quit
from ..setup import YOU
from .display import Display
from .pointing import next_to
from .scene import DrawContext, Felt, Key, Scene
from .sheets import titled_sheet
from .spans import Canvas, Click, Line, Span, cut, first_that_fits, gap, packed, padded, styled

_LABEL_COLUMNS = 11
_WIDEST = 66
_MOST_LINES_OF_PEOPLE = 3
_USUAL_CHOICES = FormChoices()
_ADD = "+ add"
_REMOVE = "- remove"
_THROW_AWAY = "Throw away"


class Form(Felt):
    """Pale text describes, and everything else can be chosen."""

    def __init__(
        self, display: Display, choices: FormChoices, unfinished: Unfinished | None, note: str
    ) -> None:
        self.choices = choices
        self._display = display
        self._unfinished = unfinished
        self._note = note
        self._pressed: Button | None = None
        self._row = ""  # which has the focus
        self._item = ""  # and which of its buttons, if it has any
        self._focus("Continue" if unfinished and unfinished.is_default else "Play")

    def run(self, can_go_back: bool) -> Button:
        """Until a button is pressed."""
        is_typing = False  # so that a q within a word does not quit
        while not self._pressed:
            key = self._display.read_key(self._scene(self._keys(can_go_back)))
            self._note = ""
            is_a_letter = isinstance(key, str) and len(key) == 1 and key.isalnum()
            if isinstance(key, Click):
                if key.kind == "action":
                    key.value()
            elif key == Keys.Escape and can_go_back:
                raise Back
            elif key and is_a_letter:
                self._type(key, is_typing)
            elif key:
                self._obey(key)
            is_typing = is_a_letter and bool(self._note)
        return self._pressed

    def _scene(self, keys: list[Key]) -> Scene:
        return Scene("pycards", self, note=self._note, keys=keys)

    def _keys(self, can_go_back: bool) -> list[Key]:
        verbs = {"Continue": "go on", _THROW_AWAY: "choose", _ADD: "add", _REMOVE: "remove"}
        verb = "name" if self._item.isdigit() else verbs.get(self._item, "play")
        keys = [Key("↑↓", "row"), Key("←→", "change"), Key("Enter", verb)]
        if can_go_back:
            keys.append(Key("Esc", "back"))
        elif self._row != "People":
            keys.append(Key("q", "quit"))
        return keys

    # What there is to choose

    def _rows(self) -> list[str]:
        buttons = ["Continue", "Play"] if self._unfinished else ["Play"]
        game, *others = self.choices.settings
        return [*buttons, game, "People", *others]

    def _items(self, row: str) -> list[str]:
        """A row's buttons. That of a person is their place among the people."""
        if row == "Continue":
            return ["Continue", _THROW_AWAY]
        if row != "People":
            return ["Play"]
        people = self.choices.people
        items = [str(place) for place in range(len(people) or 1)]
        if len(people) < MAX_PLAYERS:
            items.append(_ADD)
        if people:
            items.append(_REMOVE)
        return items

    # Keys and clicks

    def _obey(self, key: str) -> None:
        if key == Keys.ControlD:
            raise Quit
        if key in (Keys.Up, Keys.BackTab):
            self._focus(next_to(self._row, self._rows(), -1))
        elif key in (Keys.Down, Keys.Tab):
            self._focus(next_to(self._row, self._rows(), +1))
        elif key == Keys.Left:
            self._step(self._row, -1)
        elif key in (Keys.Right, " "):
            self._step(self._row, +1)
        elif key in (Keys.Enter, Keys.ControlJ):
            self._press(self._row, self._item)
        elif key in (Keys.Delete, Keys.Backspace) and self._row == "People":
            self._remove(int(self._item) if self._item.isdigit() else -1)

    def _type(self, letter: str, is_within_a_word: bool) -> None:
        if self._row == "People":  # it starts a name
            self._display.put_back(letter)
            item = self._usual_item() if self._item == _REMOVE else self._item
            self._press("People", item)
        elif letter in "qQ" and not is_within_a_word:
            raise Quit
        else:
            self._note = "Use the arrows. Names go in the People row."

    def _focus(self, row: str) -> None:
        self._row = row
        self._item = self._usual_item()

    def _usual_item(self) -> str:
        items = self._items(self._row)
        return _ADD if _ADD in items else items[0]

    def _step(self, row: str, step: int) -> None:
        setting = self.choices.settings.get(row)
        if setting:
            self._set(row, next_to(self.choices.label_in(setting), list(setting.options), step))
        else:
            self._item = next_to(self._item, self._items(row), step)

    def _set(self, row: str, label: str) -> None:
        options = self.choices.settings[row].options
        if label in options:  # a click that ends a name may be on too few players for it
            self.choices = options[label]
        self._focus(row)

    def _press(self, row: str, item: str) -> None:
        self._row = row
        self._item = item
        try:
            if item == "Play":
                self._pressed = Button.PLAY
            elif item == "Continue":
                self._pressed = Button.CONTINUE
            elif item == _THROW_AWAY:
                self._throw_away()
            elif item == _REMOVE:
                self._remove(-1)
            elif item == _ADD:
                self._add()
                self._focus("Play")
            else:
                self._name(int(item), "What name?")
                self._focus("Play")
        except Back:
            self._note = ""

    def _throw_away(self) -> None:
        options = {"n": "No, keep it", "y": "Yes, throw it away"}
        question = Question("Throw it away?", str, options, default="n", can_go_back=True)
        keys = [Key("←→", "option"), Key("Enter", "pick"), Key("Esc", "back")]
        if self._display.read_line(self._scene(keys), question).strip().lower() in ("y", "yes"):
            self._pressed = Button.THROW_AWAY

    # People

    def _add(self) -> None:
        place = len(self.choices.people) or 1
        if not self.choices.people:  # two cannot both be "You"
            self._name(0, "First, what is your name?")
        if len(self.choices.people) == place:  # unless that answer had no name, or several
            self._name(place, "Who else is playing? (Enter if nobody)")

    def _name(self, place: int, prompt: str) -> None:
        """Asks until the names will do. With none, the people stay as they are."""
        question = Question(prompt, str, can_go_back=True)
        keys = [Key("Enter", "done"), Key("Esc", "back")]
        while True:
            line, way_out = self._display.read_field(self._scene(keys), question)
            people = list(self.choices.people)
            if names := names_in(line):
                people[place : place + 1] = names
            try:
                self.choices = self.choices.with_people(people)
                break
            except InvalidValueError as error:
                self._note = f"Try another: {error}."
                self._display.forget_stray_keys()  # or a spare Enter would give up unseen
        self._note = ""
        if way_out:
            self._display.put_back(way_out)
            raise Back

    def _remove(self, place: int) -> None:
        people = list(self.choices.people)
        if people:
            del people[place]
            self.choices = self.choices.with_people(people)
        if self._item not in self._items("People"):
            self._focus("People")

    # Drawing

    def draw(self, context: DrawContext) -> Canvas:
        width = min(context.width, _WIDEST)
        lines = self._buttons(width - 1)
        lines.append([])
        rows = self._rows()
        for row in rows[rows.index("Game") :]:
            lines += self._labelled(row, width - 1)
        # In place of the rows that only Go Fish has, so that the others stay still.
        lines += [[] for _ in _USUAL_CHOICES.settings.keys() - set(rows)]
        setting = self.choices.settings.get(self._row)
        lines.append([gap(2), Span(cut(setting.about if setting else "", width - 3), "pale")])
        if width == _WIDEST:
            lines = [[], *lines, []]
        lines = [styled(padded([gap(1), *line], width), "plate") for line in lines]
        title = self.choices.setup().kind.title
        return titled_sheet(title, lines, context, context.plan.felt_rows + 4)

    def _mark(self, row: str) -> Span:
        return Span("▸" if row == self._row else " ", "gold")

    def _buttons(self, width: int) -> list[Line]:
        lines = []
        if self._unfinished:
            words, when, _ = self._unfinished
            buttons = [self._button("Continue", item, item) for item in self._items("Continue")]
            lines.append([self._mark("Continue"), *buttons])
            for text in words, f"Last played {when}":
                lines.append([gap(4), Span(cut(text, width - 5), "pale")])
        lines.append([self._mark("Play"), self._button("Play", "Play", "Play    ")])
        return lines

    def _button(self, row: str, item: str, text: str, style: str = "strong") -> Span:
        press = _action(self._press, row, item)
        if (row, item) == (self._row, self._item):
            return Span(f"[{text}]", "lit", press)
        return Span(f" {text} ", style, press)

    def _labelled(self, row: str, width: int) -> list[Line]:
        label = Span(f" {row}", "gold" if row == self._row else "", _action(self._focus, row))
        room = width - _LABEL_COLUMNS
        first, *rest = self._people(room) if row == "People" else [self._options(row, room)]
        lines = [padded([self._mark(row), label], _LABEL_COLUMNS) + first]
        return lines + [[gap(_LABEL_COLUMNS), *line] for line in rest]

    def _options(self, row: str, width: int) -> Line:
        """The one that is taken between arrows, and the others beside it if they fit."""
        setting = self.choices.settings[row]
        now = self.choices.label_in(setting)
        style = "lit" if row == self._row else "strong"
        taken = [
            Span("◂", style, _action(self._step, row, -1)),
            Span(f" {now} ▸", style, _action(self._step, row, +1)),
        ]
        ways = []
        for margin in "  ", " ":
            line = []
            for label in setting.options:
                other = Span(f"{margin}{label}{margin}", "", _action(self._set, row, label))
                line += taken if label == now else [other]
            ways.append(line)
        return first_that_fits(ways, width) or taken

    def _people(self, width: int) -> list[Line]:
        """Everybody is always shown, with their names cut if they must be."""
        for name_width in min(LONGEST_NAME, width - 2), 12, 7:
            items = [[self._person(item, name_width)] for item in self._items("People")]
            lines = packed(items, width, gap(0))
            if len(lines) <= _MOST_LINES_OF_PEOPLE:
                break
        return lines

    def _person(self, item: str, name_width: int) -> Span:
        if not item.isdigit():
            return self._button("People", item, item, style="")
        name = cut((self.choices.people or [YOU])[int(item)], name_width)
        return self._button("People", item, name, f"player{item} badge")


def _action(method: Callable[..., None], *arguments: object) -> Click:
    return Click("action", partial(method, *arguments))
