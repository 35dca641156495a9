"""The options of ``pycards bench``, and the runs that they ask for."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial

from ..._deck import MAX_CARDS, WHY_NO_C, Deck
from ..._errors import InvalidValueError, PycardsError
from ..._terminal import printable
from ..parser import Parser, whole_number
from ..reports import progress_bar
from .functions import UsersFunction
from .operations import ONE_PACK, PACK
from .report import counted, print_json, print_report
from .rows import ROWS, Row, rows_named
from .runs import Run, time_rows
from .timing import rounds_for

USUAL_SIZES = [52, 520, 5_200, 52_000]
MOST_SECONDS = 9  # at each size, and one for each row if there are fewer


def add_options(command: Parser) -> None:
    command.add_argument(
        "functions",
        nargs="*",
        metavar="FILE.py:FUNCTION",
        help="time your own function(Deck), given CDeck and then PyDeck",
    )
    command.add_number("--cards", (1, MAX_CARDS), "how many cards each deck holds (default: 52)")
    command.add_argument(
        "--sizes",
        action="extend",
        nargs="*",
        type=_size_or_function,
        metavar="N",
        help="time each of these numbers of cards, and say how each row grows "
        f"(with no numbers: {' '.join(map(str, USUAL_SIZES))})",
    )
    command.add_argument(
        "--only",
        action="extend",
        nargs="+",
        metavar="NAME",
        help="time only these rows, and show their code; part of a name will do",
    )
    command.add_argument(
        "--plot",
        metavar="FILE",
        help="draw bars, or curves for several sizes, as .png, .svg or .pdf; needs matplotlib",
    )
    command.add_flag("--json", "print JSON")
    command.set_defaults(run=run_bench)


def _size_or_function(text: str) -> int | str:
    if _is_function(text):
        return text
    return whole_number(1, MAX_CARDS)(text)


def _is_function(argument: object) -> bool:
    return isinstance(argument, str) and ":" in argument


def run_bench(args: Namespace, deck_class: type[Deck]) -> None:
    _take_back_functions(args)
    sizes = _sizes(args)
    decks = _decks(args.backend)
    built_in = _built_in_rows(args)
    write_picture = None if args.plot is None else _picture_writer(args.plot)
    functions = _load_functions(args.functions, decks)
    rows = [function.row for function in functions] + built_in

    left_out = [row for row in rows if not any(size in row.sizes for size in sizes)]
    if left_out == rows or any(function.row in left_out for function in functions):
        raise InvalidValueError("; ".join(_why_left_out(row, args) for row in left_out))
    runs = _time_each_size(rows, [*decks, "list"], sizes)

    disagreements = [function.disagreement for function in functions if function.disagreement]
    try:
        if write_picture:
            write_picture(runs)
    finally:  # a full disk must not lose the figures too
        if args.json:
            print_json(runs, is_sweep=args.sizes is not None)
            for warning in disagreements:
                print(printable(warning), file=sys.stderr)
        else:
            remarks = _remarks_on_sizes(sizes, left_out, has_functions=bool(functions))
            print_report(runs, remarks + disagreements, explain=bool(args.only or functions))


def _take_back_functions(args: Namespace) -> None:
    """argparse gives --sizes and --only all that follows them, even a function's name."""
    for option in "sizes", "only":
        values = getattr(args, option)
        if values:
            args.functions += [value for value in values if _is_function(value)]
            setattr(args, option, [value for value in values if not _is_function(value)])


def _sizes(args: Namespace) -> list[int]:
    """From the smallest up, as large decks leave C's spare nodes scattered in memory."""
    if args.sizes is None:
        return [args.cards or PACK]
    if args.cards:
        raise InvalidValueError("give --cards or --sizes, not both")
    return sorted(set(args.sizes)) or USUAL_SIZES


def _decks(backend: str | None) -> list[str]:
    if backend:
        return [backend]
    if WHY_NO_C:
        return ["python"]
    return ["c", "python"]


def _built_in_rows(args: Namespace) -> list[Row]:
    if args.only:
        return rows_named(args.only)
    if args.functions:
        return []
    return ROWS


def _picture_writer(file: str) -> Callable[[Sequence[Run]], None]:
    """It fails now if it can tell that the picture would."""
    try:
        from . import plot
    except ImportError as error:
        message = f"--plot needs matplotlib, which `pip install matplotlib` installs ({error})"
        raise PycardsError(message) from error
    return partial(plot.write_picture, path=plot.checked_path(file))


def _load_functions(names: Sequence[str], decks: Sequence[str]) -> list[UsersFunction]:
    if names:
        sys.path.insert(0, os.getcwd())  # for module:function
    return [UsersFunction(name, decks) for name in dict.fromkeys(names)]


def _remarks_on_sizes(sizes: list[int], left_out: list[Row], has_functions: bool) -> list[str]:
    remarks = []
    if left_out:
        cards = counted(sizes[0], "card") if len(sizes) == 1 else "these sizes"
        remarks.append(f"Not timed on {cards}: {', '.join(row.name for row in left_out)}.")
    if has_functions and len(sizes) > 1:
        remarks.append("A function makes its own cards, so it is timed at one size only.")
    return remarks


def _why_left_out(row: Row, args: Namespace) -> str:
    if row.sizes == ONE_PACK:
        flag = "--cards" if args.cards else "--sizes"
        return f"{row.name} has its own cards, so leave out {flag}"
    return f"{row.name} needs from {row.sizes[0]:,} to {row.sizes[-1]:,} cards"


def _time_each_size(rows: Sequence[Row], contenders: list[str], sizes: list[int]) -> list[Run]:
    """A run for each size that suits any of the rows."""
    runs = []
    for number, size in enumerate(sizes, 1):
        suited = [row for row in rows if size in row.sizes]
        if not suited:
            continue
        label = "Timing"
        if len(sizes) > 1:
            label = f"Timing {counted(size, 'card')}, size {number} of {len(sizes)}"
        with progress_bar(label, 1) as progress:
            rounds = rounds_for(min(len(suited), MOST_SECONDS), progress)
            runs.append(time_rows(suited, contenders, size, rounds))
    return runs
