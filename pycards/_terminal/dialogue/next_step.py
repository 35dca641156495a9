"""The questions between games."""

from collections.abc import Mapping
from enum import Enum, auto
from functools import partial

from ..._cards import tokens
from ..._checks import brief
from ..screen import NoAnswer, Question, Quit, numbered

MENU_PROMPT = "Please choose an option to continue:"


class NextStep(Enum):
    PLAY = auto()
    QUIT = auto()
    CHANGE = auto()
    CONTINUE = auto()
    LEVEL_UP = auto()


Offers = Mapping[NextStep, str]  # the labels of the steps on offer, besides playing and leaving

_LETTERS = {NextStep.PLAY: "y", NextStep.LEVEL_UP: "t", NextStep.CHANGE: "c", NextStep.QUIT: "q"}
_WORDS = {
    NextStep.PLAY: ("play", "play again"),
    NextStep.CHANGE: ("change",),
    NextStep.LEVEL_UP: ("try",),
}


def opening_menu(offers: Offers) -> Question[NextStep]:
    """Of classic Go Fish."""
    labels = {NextStep.PLAY: "Play a new game", NextStep.QUIT: "Exit the program", **offers}
    options = numbered(*labels.values())
    answers = _answers_in_words(labels) | dict(zip(options, labels, strict=True))
    read = partial(_read, answers, "an option: enter 1 to play or 2 to exit")
    return Question(MENU_PROMPT, read, options, default="1", heading="Welcome to Go Fish!")


def play_again(offers: Offers, has_menus: bool) -> Question[NextStep]:
    labels = {NextStep.PLAY: "Play again", NextStep.QUIT: "Quit", **offers}
    options = {letter: labels[step] for step, letter in _LETTERS.items() if step in labels}
    answers = _answers_in_words(labels)
    answers |= {_LETTERS[step]: step for step in labels}
    answers |= dict.fromkeys(["", "yes", "again"], NextStep.PLAY)
    answers |= dict.fromkeys(["n", "no"], NextStep.QUIT)
    read = partial(_read, answers, "an answer: hit Enter to play, or q to quit")
    return Question(
        "Play again? (q to quit)" if has_menus else "Play again?",
        read,
        options if offers else {},  # or else the prompt says it all
        default="y",
        own_words=["again"],
    )


def _answers_in_words(labels: Offers) -> dict[str, NextStep]:
    answers = {}
    for step, label in labels.items():
        for words in label.lower(), *_WORDS.get(step, ()):
            answers[words] = step
    return answers


def _read(answers: Mapping[str, NextStep], expected: str, line: str) -> NextStep:
    step = answers.get(" ".join(tokens(line)))
    if step is None:
        raise NoAnswer(f"{brief(line)} is not {expected}.")
    if step is NextStep.QUIT:
        raise Quit
    return step
