"""The rules of Go Fish and Joker, as objects with no input or output."""

from ._gofish import OPENING_HAND as OPENING_HAND
from ._gofish import GoFish
from ._gofish import plural as plural
from ._joker import Joker
from ._records import Asked, Booked, Dealt, Event, Fished, Gave, Paired, Picked, View

__all__ = [
    "Asked",
    "Booked",
    "Dealt",
    "Event",
    "Fished",
    "Gave",
    "GoFish",
    "Joker",
    "Paired",
    "Picked",
    "View",
]
