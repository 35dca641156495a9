"""Who won a poker hand, and how likely that was.

>>> from pycards import poker
>>> print(poker.best_hand("9S 9H 9C QD QS QH 2C"))
full house, queens over nines
"""

from ._chances import equity, odds
from ._hand import PokerHand, best_hand
from ._kind import Kind
from ._strengths import kinds, strength, strengths

__all__ = ["Kind", "PokerHand", "best_hand", "equity", "kinds", "odds", "strength", "strengths"]
