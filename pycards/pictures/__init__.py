"""Pictures of cards: ``svg`` for a web page, a game or a notebook, and ``text`` for a terminal."""

from ._svg import svg
from ._text import text

__all__ = ["svg", "text"]
