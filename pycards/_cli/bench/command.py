"""The options of ``pycards bench``, and the runs that they ask for."""

from argparse import Namespace
from collections.abc import Sequence

from ..._deck import MAX_CARDS, WHY_NO_C, Deck
from ..._errors import InvalidValueError
from ..parser import Parser, whole_number
from ..reports import progress_bar
from .operations import ONE_PACK, PACK
from .report import counted, print_json, print_report
from .rows import ROWS, Row, rows_named
from .runs import Run, time_rows
from .timing import rounds_for

USUAL_SIZES = [52, 520, 5_200, 52_000]
MOST_SECONDS = 9  # at each size, and one for each row if there are fewer


def add_options(command: Parser) -> None:
    command.add_number("--cards", (1, MAX_CARDS), "how many cards each deck holds (default: 52)")
    command.add_argument(
        "--sizes",
        action="extend",
        nargs="*",
        type=whole_number(1, MAX_CARDS),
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
    command.add_flag("--json", "print JSON")
    command.set_defaults(run=run_bench)


def run_bench(args: Namespace, deck_class: type[Deck]) -> None:
    sizes = _sizes(args)
    wanted = rows_named(args.only) if args.only else ROWS
    left_out = [row for row in wanted if not any(size in row.sizes for size in sizes)]
    if left_out == wanted:
        raise InvalidValueError("; ".join(_why_left_out(row, args) for row in left_out))
    decks = _decks(args.backend)

    runs = _time_each_size(wanted, [*decks, "list"], sizes)
    if args.json:
        print_json(runs, is_sweep=args.sizes is not None)
    else:
        print_report(runs, left_out, explain=bool(args.only))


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
