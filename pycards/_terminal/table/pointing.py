"""Moves the choice with the arrows and the mouse. The prompt shows it as a line."""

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
    if not question.choices:
        return None
    try:
        answer = pointed_at(question, line) or question.read(line)
    except NoAnswer:
        return None
    return answer if isinstance(answer, Choice) else None


def after_arrow(question: Question[Any], line: str, kind: str, step: int) -> str:
    """The line, once the choice of a "card" or a "seat" has moved a step."""
    if not question.choices:
        if not question.options:
            return line
        return next_to(line or question.default, list(question.options), step)

    now = chosen(question, line)
    cards = _cards_of(question)
    if kind == "card" and question.so_far is None:
        card = next_to(now.card if now else None, cards, step)
        return _with_card(question, card, now) or line
    card = now.card if now else cards[0]
    seats = [each.seat for each in question.choices if each.card == card and each.seat is not None]
    if not seats:
        return line
    return question.choices[Choice(card, next_to(now.seat if now else None, seats, step))]


def after_click(question: Question[Any], line: str, click: Click) -> tuple[str, bool]:
    """The line, and whether to enter it: a click chooses a card, and the next one asks."""
    if click.kind == "line":
        return click.value, True
    now = chosen(question, line)
    if click.kind == "card":
        is_second_click = now is not None and now.card == click.value
        return _with_card(question, click.value, now) or line, is_second_click
    if click.kind == "seat" and question.choices:
        cards = _cards_of(question)
        pointed = question.choices.get(Choice(now.card if now else cards[0], click.value))
        if pointed:
            is_card_settled = now is not None or len(cards) == 1
            return pointed, is_card_settled
        # With two seats, or in Joker, the only player to click on is the one who is meant.
        return line, now is not None and all(each.seat is None for each in question.choices)
    return line, False


def _cards_of(question: Question[Any]) -> list[int]:
    return sorted({choice.card for choice in question.choices})


def _with_card(question: Question[Any], card: int, now: Choice | None) -> str | None:
    """The line for this card, which keeps the seat that was chosen if it can."""
    seat = now.seat if now else None
    return question.choices.get(Choice(card, seat)) or question.choices.get(Choice(card))


def next_to(now: object, items: Sequence[Item], step: int) -> Item:
    """Round and round, and from an end if ``now`` is none of them."""
    if now not in items:
        return items[0] if step > 0 else items[-1]
    return items[(items.index(now) + step) % len(items)]
