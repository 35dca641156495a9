"""The options of ``pycards bench``, and what they ask for."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial

from ..._deck import MAX_CARDS, Deck, deck_class_for
from ..._errors import BackendError, InvalidValueError, PycardsError
from ..._terminal import printable
from ..parser import Parser, whole_number
from ..reports import progress_bar
from .catalog import BENCHMARKS, LAYERED, Benchmark, benchmarks_named
from .contenders import DECKS, LAYERS
from .digits import counted
from .functions import UsersFunction
from .operations import ONE_PACK, PACK
from .report import noise_warnings, print_json, print_layers, print_remarks, print_report
from .results import Sweep, time_benchmarks

USUAL_SIZES = [52, 520, 5_200, 52_000]
MOST_SECONDS = 9  # for each size, or one for each row if there are fewer

_ABOUT_JSON = (
    'The JSON is an object. Its "nanoseconds" has the times by row, and then by "c", "python", and '
    '"list" or "numpy". "spread" has the same shape, with 0.05 for 5%. "noisy" is true if over a '
    "third of the spreads are above 10%, or if five rounds did not fit in 25 seconds. The other "
    'keys are "machine", "version", "cards", "rounds" and "bytes_per_card". With --sizes it is '
    '{"runs": [...]}, with such an object for each size, smallest first.'
)


def add_options(command: Parser) -> None:
    command.add_argument(
        "functions",
        nargs="*",
        metavar="FILE.py:FUNCTION",
        help="time a function of your own, which is given CDeck and then PyDeck as its one "
        "argument; name it before the options",
    )
    help = "how many cards each deck holds (default: 52); rows with their own cards need 52"
    command.add_number("--cards", (1, MAX_CARDS), help)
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
    command.add_flag(
        "--layers", "show what the language, the linked list, cffi and the fast path each cost"
    )
    command.add_argument(
        "--plot",
        metavar="FILE",
        help="draw bars, or curves for several sizes, as .png, .svg or .pdf; needs matplotlib",
    )
    command.add_flag("--json", "print the figures as JSON")
    command.epilog = _ABOUT_JSON
    command.set_defaults(run=run_bench)


def run_bench(args: Namespace, deck_class: type[Deck]) -> None:
    sizes = _sizes(args)
    write_picture = None if args.plot is None else _picture_writer(args.plot)
    sweep, remarks = _time_layers(args, sizes) if args.layers else _time_decks(args, sizes)
    try:
        if write_picture:
            write_picture(sweep)
    finally:  # a full disk must not lose the figures too
        _print_results(args, sweep, remarks)


def _print_results(args: Namespace, sweep: Sweep, remarks: list[str]) -> None:
    if args.json:
        print_json(sweep, as_runs=args.sizes is not None)
        for remark in remarks:
            print(printable(remark), file=sys.stderr)
        return
    if args.layers:
        print_layers(sweep[0])
    else:
        print_report(sweep, explain=bool(args.only or args.functions))
    print_remarks(remarks + noise_warnings(sweep))


def _sizes(args: Namespace) -> list[int]:
    if args.sizes is None:
        return [args.cards or PACK]
    if args.cards:
        raise InvalidValueError("give --cards or --sizes, not both")
    return sorted(set(args.sizes)) or USUAL_SIZES


def _picture_writer(file: str) -> Callable[[Sweep], None]:
    """It fails now if it can tell that the picture would."""
    try:
        from . import plot
    except ImportError as error:
        message = f"--plot needs matplotlib, which `pip install matplotlib` installs ({error})"
        raise PycardsError(message) from error
    return partial(plot.write_picture, path=plot.checked_path(file))


def _time_layers(args: Namespace, sizes: list[int]) -> tuple[Sweep, list[str]]:
    if args.functions or args.only or args.backend or args.sizes is not None:
        raise InvalidValueError("--layers goes only with --cards, --plot and --json")
    deck_class_for("c")  # or it says why there is no C to time
    left_out = _left_out(LAYERED, sizes)
    return _timed(LAYERED, list(LAYERS), sizes), _remarks_on_sizes(sizes, left_out)


def _time_decks(args: Namespace, sizes: list[int]) -> tuple[Sweep, list[str]]:
    """The results, and remarks on them."""
    decks, remarks = _decks(args.backend)
    built_in = _built_in_benchmarks(args)
    functions = _load_functions(args.functions, decks)
    benchmarks = [function.benchmark for function in functions] + built_in

    left_out = _left_out(benchmarks, sizes)
    if left_out == benchmarks or any(function.benchmark in left_out for function in functions):
        raise InvalidValueError("; ".join(_why_left_out(each, args) for each in left_out))
    remarks += _remarks_on_sizes(sizes, left_out)
    if functions and len(sizes) > 1:
        remarks.append("A function makes its own cards, so it is timed at one size only.")
    remarks += [function.disagreement for function in functions if function.disagreement]
    return _timed(benchmarks, [*decks, "list", "numpy"], sizes), remarks


def _decks(backend: str | None) -> tuple[Sequence[str], list[str]]:
    """Those to time, and a remark if C's is missing."""
    if backend:
        return [backend], []
    try:
        deck_class_for("c")
    except BackendError as error:
        return ["python"], [f"There is no C deck to time: {error}"]
    return DECKS, []


def _built_in_benchmarks(args: Namespace) -> list[Benchmark]:
    if args.only:
        return benchmarks_named(args.only)
    if args.functions:
        return []
    return BENCHMARKS


def _load_functions(names: Sequence[str], decks: Sequence[str]) -> list[UsersFunction]:
    if names:
        sys.path.insert(0, os.getcwd())  # for module:function
    return [UsersFunction(name, decks) for name in dict.fromkeys(names)]


def _left_out(benchmarks: list[Benchmark], sizes: list[int]) -> list[Benchmark]:
    return [each for each in benchmarks if not each.suits_any(sizes)]


def _remarks_on_sizes(sizes: list[int], left_out: list[Benchmark]) -> list[str]:
    if not left_out:
        return []
    cards = counted(sizes[0], "card") if len(sizes) == 1 else "these sizes"
    return [f"Not timed on {cards}: {', '.join(each.name for each in left_out)}."]


def _why_left_out(benchmark: Benchmark, args: Namespace) -> str:
    sizes = benchmark.sizes
    if sizes == ONE_PACK:
        flag = "--cards" if args.cards else "--sizes"
        return f"{benchmark.name} has its own cards, so leave out {flag}"
    return f"{benchmark.name} needs from {sizes[0]:,} to {sizes[-1]:,} cards"


def _timed(benchmarks: list[Benchmark], contenders: list[str], sizes: list[int]) -> Sweep:
    rows_by_size = [sum(size in each.sizes for each in benchmarks) for size in sizes]
    seconds = sum(min(rows, MOST_SECONDS) for rows in rows_by_size)
    with progress_bar("Timing", 1) as progress:
        return time_benchmarks(benchmarks, contenders, sizes, seconds, progress)
