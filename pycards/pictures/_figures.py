"""The people on the cards: the jack, the queen, the king and the Joker."""

from .._cards import Rank, Suit
from ._shapes import (
    BLACK,
    BLUE,
    GOLD,
    PAPER,
    PURPLE,
    RED,
    at_both_ends,
    disc,
    line,
    pip,
    placed,
    shape,
)

_SKIN = "#f9d9b8"
_GREY_HAIR = "#b9bec9"
_BROWN_HAIR = "#7a4420"
_AUBURN_HAIR = "#a8501e"
_PANEL_FILL = "#fdf4dc"

_PANEL = "M-42-122H42Q48-122 48-116V116Q48 122 42 122H-42Q-48 122-48 116V-116Q-48-122-42-122Z"
_SHOULDERS = "M-48 1V-18Q-46-35-18-41H18Q46-35 48-18V1Z"
_FACE = "M-16-86H16V-66C16-42-16-42-16-66Z"
_NECK = "M-7-52H7V-42L16-39L0-22L-16-39L-7-42Z"


def court(rank: Rank, suit: Suit) -> str:
    """A panel with the same figure at both ends, and the suit where they meet."""
    robe, trim = (RED, BLUE) if suit.color == "red" else (BLUE, RED)
    figure = {Rank.JACK: _jack, Rank.QUEEN: _queen, Rank.KING: _king}[rank]
    marks = [
        shape(_PANEL, _PANEL_FILL),
        at_both_ends(shape(_SHOULDERS, robe) + figure(robe, trim)),
        line("M-47 0H47", GOLD, 5),
        line(_PANEL, robe, 2),
        disc(0, 0, 23, GOLD),
        disc(0, 0, 20, PAPER),
        placed(pip(suit), scale=0.68),
    ]
    return "".join(marks)


def _eyes_and_nose() -> str:
    brows_and_nose = line("M-11-75Q-7-77-4-75M11-75Q7-77 4-75M0-69L-2-62H1", _BROWN_HAIR, 1.2)
    return disc(-7, -70, 1.9, BLACK) + disc(7, -70, 1.9, BLACK) + brows_and_nose


def _jack(robe: str, trim: str) -> str:
    tunic = shape("M-18-41H18V0H-18Z", trim)
    braid = line("M-19-39V0M19-39V0M-34-32V0M34-32V0", GOLD, 2.5)
    hair = shape("M-20-86H20L24-58Q24-51 16-51H-16Q-24-51-24-58Z", _BROWN_HAIR)
    collar = shape("M-8-47L0-39L8-47L20-40L10-28L0-37L-10-28L-20-40Z", PAPER)
    mouth = line("M-5-57Q0-53 5-57", RED, 1.6)
    feather = shape("M8-92Q10-116 39-116Q36-96 8-92Z", GOLD)
    cap = shape("M-20-82C-42-94-18-108 4-104C22-102 32-92 20-82Z", robe)
    band = line("M-19-83H19", trim, 6)
    head = shape(_NECK, _SKIN) + collar + shape(_FACE, _SKIN) + _eyes_and_nose() + mouth
    return tunic + braid + hair + head + cap + feather + band + disc(11, -85, 4, GOLD)


def _queen(robe: str, trim: str) -> str:
    bodice = shape("M-30-37L-16-41H16L30-37L16 0H-16Z", trim)
    braid = line("M-30-36L-17 0M30-36L17 0", GOLD, 3)
    hair = shape(
        "M-18-88C-30-76-22-62-30-50C-36-38-22-30-12-38H12C22-30 36-38 30-50C22-62 30-76 18-88Z",
        _AUBURN_HAIR,
    )
    fringe = shape("M-18-88H18V-70Q6-77 0-84Q-6-77-18-70Z", _AUBURN_HAIR)
    necklace = line("M-9-41Q0-31 9-41", GOLD, 2.5) + disc(0, -34, 3, robe)
    lips = shape("M-5-57Q-2-59 0-58Q2-59 5-57Q0-51-5-57Z", RED)
    tiara = shape(
        "M-18-85L-24-101Q-12-92-10-103Q-3-96 0-109Q3-96 10-103Q12-92 24-101L18-85Q0-90-18-85Z", GOLD
    )
    pearls = disc(-24, -102, 2.8, trim) + disc(0, -110, 3.2, trim) + disc(24, -102, 2.8, trim)
    head = shape(_NECK, _SKIN) + shape(_FACE, _SKIN) + _eyes_and_nose() + lips + fringe
    return bodice + braid + hair + head + necklace + tiara + pearls + disc(0, -94, 2.8, robe)


def _king(robe: str, trim: str) -> str:
    tunic = shape("M-18-41H18V0H-18Z", trim)
    ermine = shape("M-36-35L-18-42L-14 0H-28ZM36-35L18-42L14 0H28Z", PAPER)
    spots = line("M-26-32v3M-23-21v3M26-32v3M23-21v3", BLACK, 2.4)
    hair = shape("M-21-84H21L23-60C33-52 25-40 15-46H-15C-25-40-33-52-23-60Z", _GREY_HAIR)
    beard = shape("M-17-66Q-12-58 0-60Q12-58 17-66Q21-40 0-27Q-21-40-17-66Z", _GREY_HAIR)
    moustache = shape("M0-61Q9-63 15-53Q5-52 0-57Q-5-52-15-53Q-9-63 0-61Z", PAPER)
    mouth = line("M-3-52H3", RED, 1.8)
    crown = shape("M-22-81L-29-107L-13-96L0-112L13-96L29-107L22-81Z", GOLD)
    orbs = disc(-29, -108, 3.5, GOLD) + disc(0, -113, 3.5, GOLD) + disc(29, -108, 3.5, GOLD)
    jewels = disc(-13, -88, 2.6, trim) + disc(0, -89, 3.6, robe) + disc(13, -88, 2.6, trim)
    head = shape(_FACE, _SKIN) + beard + moustache + mouth + _eyes_and_nose()
    return tunic + ermine + spots + hair + head + crown + orbs + jewels


def jester() -> str:
    collar = shape("M-10-52L-30-38L-15-37L-18-22L0-36L18-22L15-37L30-38L10-52Z", PURPLE)
    bib = shape("M-9-50L-10-36L0-18L10-36L9-50Z", RED)
    grin = shape("M-9-59Q0-56 9-59Q0-46-9-59Z", RED)
    peak = shape("M-11-84C-12-102-4-118 13-120C5-110 11-98 11-84Z", RED)
    horns = shape(
        "M-17-80C-20-90-26-94-31-88C-33-108-6-110 0-86C6-110 33-108 31-88C26-94 20-90 17-80Z",
        PURPLE,
    )
    band = line("M-16-81Q0-86 16-81", GOLD, 4.5)
    bell_places = [(-31, -86), (31, -86), (13, -120), (-30, -38), (30, -38), (0, -18)]
    bells = "".join(disc(x, y, 3.2, GOLD) for x, y in bell_places)
    head = shape(_FACE, _SKIN) + _eyes_and_nose() + grin
    return placed(collar + bib + head + peak + horns + band + bells, y=100, scale=1.45)
