"""Figures as text. They get two digits, as a third would differ from run to run."""

from decimal import Decimal


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def two_digits(number: float) -> str:
    rounded = Decimal(f"{number:.1e}")  # unlike a float, it keeps a last zero
    return f"{rounded:,f}"


def ratio(theirs: float, ours: float) -> str:
    return f"{two_digits(theirs / ours)}x"


def duration(nanoseconds: float) -> str:
    for unit, size in ("ns", 1), ("µs", 1e3), ("ms", 1e6):
        if nanoseconds < 995 * size:
            return f"{two_digits(nanoseconds / size)} {unit}"
    return f"{two_digits(nanoseconds / 1e9)} s"
