"""Turns the arrows and the mouse into the lines that a person could have typed."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ..screen import Choice, NoAnswer, Question
from .spans import Click

Item = TypeVar("Item")


def pointed_at(question: Question[Any], line: str) -> Choice | None:
    """The choice that the line stands for, which no name in it can confuse."""
    for choice, its_line in question.choices.items():
        if line == its_line:
            return choice
    return None


def chosen(question: Question[Any], line: str) -> Choice | None:
    """What Enter would choose."""
    if choice := pointed_at(question, line):
        return choice
    try:
        answer = question.read(line) if question.choices else None
    except NoAnswer:
        return None
    return answer if isinstance(answer, Choice) else None


def after_arrow(question: Question[Any], line: str, kind: str, step: int) -> str:
    """The line, once the choice of a "card" or a "seat" has moved a step."""
    if not question.choices:
        numbers = [str(number + 1) for number in range(len(question.options))]
        return _next(numbers, line, step) if numbers else line
    now = chosen(question, line)
    cards = sorted({choice.card for choice in question.choices})
    if kind == "card" and Choice(cards[0]) in question.choices:
        return _with(question, Click("card", _next(cards, now and now.card, step)), now) or line
    card = now.card if now else cards[0]
    seats = [each.seat for each in question.choices if each.card == card and each.seat is not None]
    if not seats:
        return line
    return _with(question, Click("seat", _next(seats, now and now.seat, step)), now) or line


def after_click(question: Question[Any], line: str, click: Click) -> tuple[str, bool]:
    """The line, and whether to enter it: a click chooses a card, and the next one asks."""
    if click.kind == "line":
        return str(click.value), True
    now = chosen(question, line)
    pointed = _with(question, click, now)
    if click.kind == "card":
        return pointed or line, now is not None and now.card == click.value
    is_card_settled = now is not None or len({choice.card for choice in question.choices}) == 1
    return pointed or line, pointed is not None and is_card_settled


def _with(question: Question[Any], click: Click, now: Choice | None) -> str | None:
    """The line for this card or seat, which keeps the other half of the choice if it can."""
    choices = question.choices
    if click.kind == "card":
        card = int(click.value)
        return choices.get(Choice(card, now.seat if now else None)) or choices.get(Choice(card))
    card = now.card if now else min((choice.card for choice in choices), default=0)
    return choices.get(Choice(card, int(click.value)))


def _next(items: Sequence[Item], now: object, step: int) -> Item:
    if now not in items:
        return items[0 if step > 0 else -1]
    return items[(items.index(now) + step) % len(items)]
