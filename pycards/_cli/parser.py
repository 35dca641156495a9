"""An argument parser with this command's manners, and the kinds of value that it reads."""

import argparse
import re
from collections.abc import Callable
from typing import Any, NoReturn

from .._checks import brief
from .._deck import MAX_RIFFLES, MAX_SEED
from .._terminal import printable

SEATS = (2, 6)
SEEDS = (0, MAX_SEED)
RIFFLES = (0, MAX_RIFFLES)
_LONGEST_TIMEOUT = 86_400


class Parser(argparse.ArgumentParser):
    def __init__(self, preface: str = "", **options: Any) -> None:
        # A new flag would break a script's abbreviation of another.
        super().__init__(allow_abbrev=False, **options)
        self._preface = preface
        self.add_argument(
            "--backend",
            choices=["c", "python"],
            type=str.lower,
            default=argparse.SUPPRESS,  # or a command would undo a choice made before its name
            help="the deck to use (default: c, if it is built)",
        )
        self.set_defaults(usage_error=self.error)

    def format_help(self) -> str:
        return self._preface + super().format_help()

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))

    def add_flag(self, flag: str, help: str) -> None:
        self.add_argument(flag, action="store_true", help=help)

    def add_number(
        self, flag: str, span: tuple[int, int], help: str, default: int | None = None
    ) -> None:
        if default is not None:
            help += " (default: %(default)s)"
        self.add_argument(flag, type=whole_number(*span), default=default, metavar="N", help=help)

    def add_move_timeout(self) -> None:
        from ..bots._internal import MOVE_TIMEOUT  # here, so that `deck` does not wait for it

        help = "seconds that a bot may think, such as 0.5; 0 for no limit (default: %(default)s)"
        self.add_argument(
            "--move-timeout", type=_seconds, default=MOVE_TIMEOUT, metavar="N", help=help
        )


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        has_thousands = re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+", text)
        try:
            number = int(text.replace(",", "") if has_thousands else text)
        except ValueError:
            number = lowest - 1
        if lowest <= number <= highest:
            return number
        # A limit of 20 digits is worth quoting only to someone who has passed it.
        is_far = number < lowest and highest > 10**9
        span = f"of {lowest} or more" if is_far else f"from {lowest} to {highest}"
        raise argparse.ArgumentTypeError(f"{brief(text)} is not a whole number {span}")

    return read


def _seconds(text: str) -> float:
    try:
        if 0 <= float(text) <= _LONGEST_TIMEOUT:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        f"{brief(text)} is not a number of seconds from 0 to {_LONGEST_TIMEOUT}"
    )
