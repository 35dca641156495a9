"""Draws cards as HTML for a notebook, with no style sheet, script, font or image."""

from collections.abc import Sequence
from typing import Protocol

_MOST_DRAWN = 60  # a pack and its Jokers show whole

# A card brings its own paper and ink, so that it reads the same on light and dark themes.
_INKS = {"red": "#c4161c", "black": "#111", None: "#5b2d91"}
_ROW = "display:flex;flex-wrap:wrap;align-items:center;gap:4px"
_CARD = (
    "display:inline-flex;flex-direction:column;box-sizing:border-box;width:42px;height:60px;"
    "padding:3px 4px;border:1px solid #888;border-radius:5px;background:#fff;"
    "font:bold 15px/1 sans-serif;text-align:left"
)
_PIP = "margin:auto;font-size:26px"
_JOKER = '<span style="font-size:11px">Joker</span>'
_AS_TEXT = "&#xFE0E;"  # or some systems draw a suit as an emoji, in colours of their own


class Drawable(Protocol):
    """What is needed of a card, besides that it prints as ``Q♠``."""

    @property
    def name(self) -> str: ...

    @property
    def color(self) -> str | None: ...


def as_html(cards: Sequence[Drawable]) -> str:
    drawn = cards[:_MOST_DRAWN]
    label = ", ".join(card.name for card in drawn)
    body = " ".join(map(_face, drawn))  # the spaces show only where a sanitizer strips the styles
    if len(cards) > len(drawn):
        label += f", and more: {len(cards):,} cards in all"
        body += f" <span>&hellip; {len(cards):,} cards in all</span>"
    elif not cards:
        label = "no cards"
        body = label
    return f'<div role="img" aria-label="{label}" style="{_ROW}">{body}</div>'


def _face(card: Drawable) -> str:
    if card.color is None:
        corner = _JOKER
        pip = "★"
    else:
        corner = str(card)[:-1]
        pip = str(card)[-1]
    return (
        f'<span title="{card.name}" style="{_CARD};color:{_INKS[card.color]}">'
        f'{corner}<span style="{_PIP}">{pip}{_AS_TEXT}</span></span>'
    )
