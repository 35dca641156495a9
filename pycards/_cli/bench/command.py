"""Turns the options of ``pycards bench`` into a run."""

import platform
from argparse import Namespace

from ..._deck import MAX_CARDS, WHY_NO_C, Deck
from ..._errors import InvalidValueError
from ..parser import Parser
from ..reports import progress_bar
from .memory import bytes_per_card
from .report import Run, print_json, print_report, why_left_out
from .rows import ROWS, rows_named, time_rows
from .timing import rounds_for

MOST_SECONDS = 9  # and one for each row, if there are fewer


def add_options(command: Parser) -> None:
    command.add_number("--cards", (1, MAX_CARDS), "how many cards each deck holds", 52)
    help = "time only these rows, and show their code; part of a name will do"
    command.add_argument("--only", action="extend", nargs="+", metavar="NAME", help=help)
    command.add_flag("--json", "print JSON")
    command.set_defaults(run=run_bench)


def run_bench(args: Namespace, deck_class: type[Deck]) -> None:
    wanted = rows_named(args.only) if args.only else ROWS
    rows = [row for row in wanted if args.cards in row.sizes]
    left_out = [row for row in wanted if row not in rows]
    if not rows:
        raise InvalidValueError("; ".join(map(why_left_out, left_out)))
    decks = [args.backend] if args.backend else ["python"] if WHY_NO_C else ["c", "python"]
    contenders = [*decks, "list"]

    with progress_bar("Timing", 1) as progress:
        rounds = rounds_for(min(len(rows), MOST_SECONDS), progress)
        figures = time_rows(rows, contenders, args.cards, rounds)
    python = f"{platform.python_implementation()} {platform.python_version()}"
    machine = f"{python}, {platform.machine()}"
    run = Run(machine, args.cards, contenders, rows, figures, bytes_per_card(contenders))
    if args.json:
        print_json(run)
    else:
        print_report(run, left_out, explain=bool(args.only))
