"""The form in plain lines: a numbered list of the buttons and the rows."""

from collections.abc import Callable, Sequence

from ..._cards import tokens
from ..._checks import brief
from ..._errors import InvalidValueError
from ..choices import Button, FormChoices, Unfinished
from ..naming import names_in
from ..screen import Question, Quit, Screen, numbered
from ..setup import YOU
from ..wording import listed


class PlainForm:
    def __init__(self, screen: Screen, choices: FormChoices, unfinished: Unfinished | None) -> None:
        self.choices = choices
        self._screen = screen
        self._unfinished = unfinished

    def run(self) -> Button:
        """Until a button is pressed."""
        default = "Continue" if self._unfinished and self._unfinished.is_default else "Play"
        while True:
            rows = self._rows()
            prompt = f"Type a number, or hit Enter to {default.lower()}:"
            row = self._choose(prompt, list(rows), rows.__getitem__, default)
            if row == "Play":
                return Button.PLAY
            if row == "Continue":
                return Button.CONTINUE
            if row == "Throw away":
                if self._read("Throw that game away for good? (y or n)") in ("y", "yes"):
                    return Button.THROW_AWAY
                continue
            default = "Play"  # as the settings are those of a new game
            if row == "People":
                self._ask_for_people()
            else:
                self._ask_for_setting(row)

    def _rows(self) -> dict[str, str]:
        """What is said of each, by label. Plain lines have no speed."""
        rows = {}
        if self._unfinished:
            words, when, _ = self._unfinished
            rows["Continue"] = f"Continue {words}, last played {when}"
            rows["Throw away"] = "Throw away that game"
        rows["Play"] = "Play a new game"
        for label, setting in self.choices.settings.items():
            if label != "Speed":
                rows[label] = f"{label}: {self.choices.label_in(setting)}"
            if label == "Game":
                rows["People"] = f"People: {listed(self.choices.people or [YOU])}"
        return rows

    def _ask_for_setting(self, label: str) -> None:
        setting = self.choices.settings[label]
        now = self.choices.label_in(setting)

        def described(option: str) -> str:
            about = setting.options[option].settings[label].about
            name = f"{option} {label.lower()}" if option.isdigit() else option
            return f"{name}. {about}."

        prompt = f"Type a number, or hit Enter to keep {now}:"
        option = self._choose(prompt, list(setting.options), described, now)
        self.choices = setting.options[option]

    def _ask_for_people(self) -> None:
        prompt = "Type everybody's name, with commas between, or hit Enter for just you:"
        while True:
            line = self._screen.read_line(Question(prompt, str))
            assert isinstance(line, str)
            try:
                self.choices = self.choices.with_people(names_in(line))
                return
            except InvalidValueError as error:
                self._screen.say(f"Try again: {error}.")

    def _choose(
        self, prompt: str, labels: Sequence[str], described: Callable[[str], str], default: str
    ) -> str:
        """One of the labels, by its number or its words. A label that is a number is its own."""
        by_key = numbered(*labels)
        if labels[0].isdigit():
            by_key = {label: label for label in labels}
        self._screen.say("")
        for key, label in by_key.items():
            self._screen.say(f"{key}. {described(label)}")
        answers = {"": default} | {label.lower(): label for label in labels} | by_key
        while True:
            answer = self._read(prompt)
            if answer in answers:
                return answers[answer]
            keys = list(by_key)
            self._screen.say(
                f"{brief(answer)} is not on the list: type {keys[0]} to {keys[-1]}, or quit."
            )

    def _read(self, prompt: str) -> str:
        answer = " ".join(tokens(str(self._screen.read_line(Question(prompt, str)))))
        if answer in ("q", "quit", "exit"):
            raise Quit
        return answer
