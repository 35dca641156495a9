"""The ``bench`` command: the C deck, the Python deck and a list on the same work."""

from .command import add_options
from .digits import duration, ratio
from .timing import Timer, each_of, measure, timer_for

__all__ = ["Timer", "add_options", "duration", "each_of", "measure", "ratio", "timer_for"]
