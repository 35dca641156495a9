"""The rules of Go Fish and Joker, as objects with no input or output."""

from ._game import Game
from ._gofish import GoFish
from ._joker import Joker
from ._json import from_json
from ._records import Asked, Booked, Dealt, Event, Fished, Gave, Missed, Paired, Picked, View

__all__ = [
    "Asked",
    "Booked",
    "Dealt",
    "Event",
    "Fished",
    "Game",
    "Gave",
    "GoFish",
    "Joker",
    "Missed",
    "Paired",
    "Picked",
    "View",
    "from_json",
]
