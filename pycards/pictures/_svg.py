"""Lays cards out as an SVG picture, and wraps that as HTML for a notebook."""

from base64 import b64encode
from collections.abc import Iterable, Sequence

from .._cards import Card
from .._checks import flag, in_range
from ._faces import back, face, small_face
from ._rows import MOST_CARDS, cards_to_draw, in_rows
from ._shapes import CARD_HEIGHT, CARD_WIDTH, PAPER

_EDGE = "#85858f"  # a grey that shows on both light and dark pages
_LEAST_FULL_WIDTH = 70  # in pixels: below it, pips and figures blur
_USUAL_ROW = 13  # a suit, or a hand at bridge
_MOST_IN_A_NOTEBOOK = 60  # a pack and its Jokers show whole


class Picture(str):
    """SVG text that notebooks show as a picture, and that HTML templates do not escape."""

    __slots__ = ()

    def __html__(self) -> str:
        return self

    def _repr_html_(self) -> str:
        return _as_image(self)

    def __copy__(self) -> "Picture":
        return self

    def __deepcopy__(self, memo: object) -> "Picture":
        return self

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)  # so that what is stored opens without pycards


def svg(
    cards: Card | str | Iterable[Card | str | None] | None,
    *,
    width: int = 80,
    overlap: bool = False,
    per_row: int | None = None,
) -> str:
    """Draw cards as SVG, and return its text.

    ``cards`` is a card, text such as ``"AS KD"``, or an iterable of up to 1,000 cards, such as a
    deck. ``None`` is a card face down. With no cards, the picture is the outline of an empty place.

    ``width`` is that of one card, from 10 to 2,000 pixels, and a card is 1.4 times as high.
    Under 70 pixels, a card has only a large rank and one pip.

    ``overlap=True`` covers all but the corner of each card with the next, as a hand is held.
    A new row starts after every ``per_row`` cards. Left out, that is 13, but overlapped cards
    stay in one row.

    The text can be saved as a file, put into a web page as it is, or loaded by pygame. It shows
    itself in a notebook, and names its cards for screen readers. It is pickled as a plain ``str``.

    >>> picture = svg(["AS", "10H", None], width=100, overlap=True)
    >>> picture[:64]
    '<svg xmlns="http://www.w3.org/2000/svg" width="150" height="140"'
    >>> "ace of spades, ten of hearts, face-down card" in picture
    True
    """
    width = in_range("a card's width in pixels", width, 10, 2_000)
    overlap = flag("overlap", overlap)
    if per_row is None:
        per_row = MOST_CARDS if overlap else _USUAL_ROW
    per_row = in_range("per_row", per_row, 1)
    shown = cards_to_draw(cards)
    height = round(width * CARD_HEIGHT / CARD_WIDTH)
    if not shown:
        return _picture(_empty_place(width, height), width, height, "no cards")

    # Cards start on whole pixels, which keeps their edges sharp.
    gap = round(width / 12)
    corner = width // 2 if width < _LEAST_FULL_WIDTH else width // 4
    across = corner if overlap else width + gap
    down = height + gap
    rows = in_rows(shown, per_row)
    drawn = [
        f'<g transform="translate({column * across} {row * down})">'
        f"{_card(card, width, height, overlap)}</g>"
        for row, row_cards in enumerate(rows)
        for column, card in enumerate(row_cards)
    ]
    full_width = (len(rows[0]) - 1) * across + width
    full_height = (len(rows) - 1) * down + height
    label = ", ".join("face-down card" if card is None else card.name for card in shown)
    return _picture("\n".join(drawn), full_width, full_height, label)


def for_notebook(cards: Sequence[Card]) -> str:
    """The HTML that a card or a deck of any size shows as."""
    html = _as_image(svg(cards[:_MOST_IN_A_NOTEBOOK], width=50))
    if len(cards) > _MOST_IN_A_NOTEBOOK:
        html += f"<div>&hellip; {len(cards):,} cards in all</div>"
    return html


def _as_image(picture: str) -> str:
    # Jupyter hides SVG in a notebook that is not marked as trusted, but shows an <img>.
    label = picture.partition('aria-label="')[2].partition('"')[0]
    data = b64encode(picture.encode()).decode()
    return f'<img alt="{label}" src="data:image/svg+xml;base64,{data}">'


def _picture(body: str, width: int, height: int, label: str) -> Picture:
    # It has no ids, classes or style sheet to clash with its page, and inherits no pen from it.
    pen = 'stroke="none" stroke-width="1" stroke-linecap="round" stroke-linejoin="round"'
    return Picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{label}">\n'
        f"<g {pen}>\n{body}\n</g>\n</svg>"
    )


def _card(card: Card | None, width: int, height: int, is_held: bool) -> str:
    paper = _outline(width, height, f'fill="{PAPER}"')
    if card is None:
        marks = back()
    elif width < _LEAST_FULL_WIDTH:
        marks = small_face(card, is_held)
    else:
        marks = face(card)
    fit = f"translate({width / 2:g} {height / 2:g}) scale({width / CARD_WIDTH:g})"
    return f'{paper}<g transform="{fit}">{marks}</g>'


def _empty_place(width: int, height: int) -> str:
    return _outline(width, height, f'fill="none" stroke-dasharray="{width / 12:g}"')


def _outline(width: int, height: int, attributes: str) -> str:
    """A card's edge, which is one pixel thick at any size."""
    return (
        f'<rect x="0.5" y="0.5" width="{width - 1}" height="{height - 1}" rx="{width / 14:g}" '
        f'stroke="{_EDGE}" {attributes}/>'
    )
