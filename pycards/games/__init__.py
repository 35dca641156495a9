"""The rules of Go Fish and Joker, as objects with no input or output.

>>> from pycards.games import GoFish
>>> game = GoFish(seed=1)
>>> for event in game.play("seven"):
...     print(event)
Asked(seat=0, rank=Rank.SEVEN, target=1)
Gave(seat=1, cards=(Card('7D'),))
"""

from ._events import Asked, Booked, Dealt, Event, Fished, Gave, Missed, Paired, Picked
from ._game import Game
from ._gofish import Ask, GoFish
from ._joker import Joker
from ._json import from_json
from ._rules import Rules
from ._view import View

__all__ = [
    "Ask",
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
    "Rules",
    "View",
    "from_json",
]
