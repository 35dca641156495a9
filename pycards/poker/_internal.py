"""What the benchmarks need, in order to time both backends in one process."""

from ._chances import equity_on
from ._strengths import STRENGTH_ON

__all__ = ["STRENGTH_ON", "equity_on"]
