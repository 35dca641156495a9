"""What is printed on each card, and on its back. The origin is the card's centre."""

from .._cards import Card, Rank, Suit
from ._figures import court, jester
from ._shapes import (
    BLUE,
    GOLD,
    PAPER,
    PURPLE,
    STAR,
    at_both_ends,
    disc,
    ink_of,
    letter,
    line,
    pip,
    placed,
    shape,
)

# A card's rank and suit keep to its outer quarter, which is all that shows in a held hand.
_CORNER_X = -75
_SMALL_CORNER_X = -50  # on a small card, they take its outer half

_CORNER_PIPS = [(-31, -90), (31, -90)]
_INNER_PIPS = [(-31, -30), (31, -30)]
_SIDE_PIPS = [(-31, 0), (31, 0)]

# For each number, the pips that are repeated at the other end, and those that are not.
_PIP_PLACES: dict[int, tuple[list[tuple[int, int]], list[tuple[int, int]]]] = {
    2: ([(0, -90)], []),
    3: ([(0, -90)], [(0, 0)]),
    4: (_CORNER_PIPS, []),
    5: (_CORNER_PIPS, [(0, 0)]),
    6: (_CORNER_PIPS, _SIDE_PIPS),
    7: (_CORNER_PIPS, [*_SIDE_PIPS, (0, -45)]),
    8: ([*_CORNER_PIPS, (0, -45)], _SIDE_PIPS),
    9: ([*_CORNER_PIPS, *_INNER_PIPS], [(0, 0)]),
    10: ([*_CORNER_PIPS, *_INNER_PIPS, (0, -60)], []),
}


def face(card: Card) -> str:
    if card.rank is Rank.JOKER:
        return jester() + at_both_ends(_joker_corner())
    return _middle(card.rank, card.suit) + at_both_ends(_corner(card.rank, card.suit))


def small_face(card: Card, is_held: bool) -> str:
    """A large rank and one pip, which in a held hand keeps to the part that shows."""
    if card.rank is Rank.JOKER:  # a star, as a J would be a jack
        index = shape(STAR, PURPLE)
        mark = placed(jester(), y=4, scale=0.28)
    else:
        index = letter(card.rank.symbol, ink_of(card.suit))
        mark = pip(card.suit)
    corner = placed(index, _SMALL_CORNER_X, -76, 1.8)
    if is_held:
        return corner + placed(mark, _SMALL_CORNER_X, 38, 2)
    return corner + placed(mark, 16, 52, 3)


def _corner(rank: Rank, suit: Suit) -> str:
    symbol = letter(rank.symbol, ink_of(suit))
    return placed(symbol, _CORNER_X, -105, 0.92) + placed(pip(suit), _CORNER_X, -63, 0.58)


def _joker_corner() -> str:
    # The star comes first, or a glance at the corner would find a jack.
    marks = [placed(shape(STAR, PURPLE), _CORNER_X, -111, 0.8)]
    for place, symbol in enumerate("JOKER"):
        marks.append(placed(letter(symbol, PURPLE), _CORNER_X, -76 + 29 * place, 0.48))
    return "".join(marks)


def _middle(rank: Rank, suit: Suit) -> str:
    if rank is Rank.ACE:
        return placed(pip(suit), scale=2.4)
    if rank not in _PIP_PLACES:
        return court(rank, suit)
    repeated, single = _PIP_PLACES[rank]
    return at_both_ends(_pips(suit, repeated)) + _pips(suit, single)


def _pips(suit: Suit, places: list[tuple[int, int]]) -> str:
    return "".join(placed(pip(suit), x, y, 0.92) for x, y in places)


def back() -> str:
    """A lattice with a rosette, inside a white margin. It is the same either way up."""
    field = f'<rect x="-89" y="-129" width="178" height="258" rx="7" fill="{BLUE}"/>'
    zigzag = "l10-10 10 10" * 8 + "l-10 10-10-10" * 8
    lattice = "".join(f"M-80 {y}{zigzag}" for y in range(-110, 111, 20))
    petals = "M0-32Q10-14 0 0Q-10-14 0-32ZM32 0Q14 10 0 0Q14-10 32 0Z"
    small_petals = "M19-19Q16-5 0 0Q5-16 19-19ZM19 19Q5 16 0 0Q16 5 19 19Z"
    marks = [
        field,
        shape(lattice, "#4169b8"),
        line("M-80-120H80V120H-80Z", PAPER, 2.5),
        disc(0, 0, 46, BLUE),
        disc(0, 0, 41, PAPER),
        disc(0, 0, 38, BLUE),
        at_both_ends(shape(small_petals, GOLD)),
        at_both_ends(shape(petals, PAPER)),
        disc(0, 0, 5, GOLD),
    ]
    return "".join(marks)
