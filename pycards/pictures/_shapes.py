"""The inks, suit marks and lettering of the cards, and the SVG that draws and places marks.

Every mark is a plain shape, because pygame's loader draws nothing for ``<text>`` or ``<use>``.
Suits and letters are centred on the origin, in the units of a card 200 wide and 280 high.
"""

from .._cards import Suit

CARD_WIDTH = 200
CARD_HEIGHT = 280

PAPER = "#fff"
BLACK = "#1a1a22"
RED = "#c8161d"
BLUE = "#24478f"
PURPLE = "#5b2d91"
GOLD = "#f0b429"

# About 40 wide and 44 high.
_PIPS = {
    Suit.HEARTS: ("M0 21C-5 11-20 2-20-10C-20-23-4-25 0-11C4-25 20-23 20-10C20 2 5 11 0 21Z"),
    Suit.SPADES: (
        "M0-22C5-13 19-6 19 5C19 15 7 18 2 9Q2 18 8 22H-8Q-2 18-2 9C-7 18-19 15-19 5"
        "C-19-6-5-13 0-22Z"
    ),
    Suit.CLUBS: (
        "M2.4 2H4A8.6 8.6 0 1 1 3.4 7H2Q2 17 8 22H-8Q-2 17-2 7H-3.4A8.6 8.6 0 1 1-4 2"
        "H-2.4L-3-5.5A8.6 8.6 0 1 1 3-5.5Z"
    ),
    Suit.DIAMONDS: "M0-23Q8-10 18 0Q8 10 0 23Q-8 10-18 0Q-8-10 0-23Z",
}
STAR = "M0-21L6-7L21-6L9.5 4L13 19L0 11L-13 19L-9.5 4L-21-6L-6-7Z"

# The line that a pen follows, about 26 wide and 44 high.
_LETTERS = {
    "2": "M-12-11C-12-26 12-26 12-10C12 1-12 9-12 22H13",
    "3": "M-11-22H11L-2-5C18-6 17 22-1 22Q-9 22-13 16",
    "4": "M7 22V-22L-14 10H14",
    "5": "M11-22H-9L-11-2C0-10 13-4 13 8C13 23-6 27-12 16",
    "6": "M7-22Q-13-17-13 8C-13 27 13 27 13 8C13-9-10-9-13 6",
    "7": "M-13-22H13Q0-2-3 22",
    "8": "M0-3C-15-3-15-22 0-22C15-22 15-3 0-3C-17-3-17 22 0 22C17 22 17-3 0-3Z",
    "9": "M-7 22Q13 17 13-8C13-27-13-27-13-8C-13 9 10 9 13-6",
    "10": "M-15-22V22M-1-13C-1-25 17-25 17-13V13C17 25-1 25-1 13Z",
    "A": "M-14 22L0-22L14 22M-9 10H9",
    "E": "M11-22H-11V22H11M-11 0H7",
    "J": "M0-22H10V10C10 26-12 26-12 11",
    "K": "M-11-22V22M12-22L-11 6M-2-4L13 22",
    "O": "M-13-8C-13-27 13-27 13-8V8C13 27-13 27-13 8Z",
    "Q": "M-14-7C-14-27 14-27 14-7V6C14 26-14 26-14 6ZM3 11L16 24",
    "R": "M-11 22V-22H0C16-22 16 2 0 2H-11M1 2L12 22",
}


def ink_of(suit: Suit) -> str:
    return RED if suit.color == "red" else BLACK


def shape(outline: str, fill: str) -> str:
    return f'<path d="{outline}" fill="{fill}"/>'


def line(course: str, ink: str, thickness: float) -> str:
    return f'<path d="{course}" fill="none" stroke="{ink}" stroke-width="{thickness}"/>'


def disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def pip(suit: Suit) -> str:
    return shape(_PIPS[suit], ink_of(suit))


def letter(symbol: str, ink: str) -> str:
    return line(_LETTERS[symbol], ink, 8)


def placed(marks: str, x: float = 0, y: float = 0, scale: float = 1) -> str:
    return f'<g transform="translate({x} {y}) scale({scale})">{marks}</g>'


def at_both_ends(marks: str) -> str:
    """The marks, and the same again upside down at the card's other end."""
    return f'{marks}<g transform="rotate(180)">{marks}</g>'
