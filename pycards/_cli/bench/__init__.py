"""The ``bench`` command: the C deck, the Python deck and a list on the same work."""

from .command import add_options
from .timing import Timer, interleaved

__all__ = ["Timer", "add_options", "interleaved"]
