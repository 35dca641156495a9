"""Prints results, as JSON or as a report that fits 80 characters."""

import json
import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby

from ... import __version__
from ..._terminal import printable
from ..reports import print_columns
from .catalog import Benchmark
from .contenders import CONTENDERS, COSTS, LAYERS
from .digits import counted, duration, ratio
from .operations import ONE_PACK
from .results import Results, Sweep, benchmarks_in, curves, power_of, results_with
from .timing import FEWEST_ROUNDS, WIDE_SPREAD, Figure
from .trials import code_for

_WIDTH = 79

Line = list[str]  # a label, and then a cell for each column

_SPREAD = "A time is the median of the quickest rounds, and ± is the spread of them all."
_GROWTH = (
    "At n^1 ten times the cards take ten times as long. A power is fitted over all the sizes, and "
    "needs three that are well apart. A dash means that the times follow no one power, as when a "
    "fixed cost hides the work, or a deck outgrows the processor's caches."
)
_ABOUT_LAYERS = [
    "The linked list in Python has card.c's algorithms. The Python deck is a bytearray. The next "
    "three all run card.c, and differ in how a call gets there: through Deck's Python method and "
    "then cffi, through cffi alone (pycards.c), or straight to C, as the C deck usually does. "
    "Deck's sorted insert also checks the order of the whole hand, which card.c's does not.",
    "A cost above 1x makes the work that many times as long. Each compares two layers:",
]


def print_json(sweep: Sweep, as_runs: bool) -> None:
    objects = [_as_object(results) for results in sweep]
    print(json.dumps({"runs": objects} if as_runs else objects[0]))


def _as_object(results: Results) -> dict[str, object]:
    nanoseconds = {}
    spread = {}
    for name, figures in results.figures.items():
        nanoseconds[name] = {contender: each.nanoseconds for contender, each in figures.items()}
        spread[name] = {contender: each.spread for contender, each in figures.items()}
    return {
        "machine": results.machine,
        "cards": results.cards,
        "nanoseconds": nanoseconds,
        "spread": spread,
        "rounds": results.rounds,
        "noisy": results.noisy,
        "bytes_per_card": results.bytes_per_card,
        "version": __version__,
    }


# The decks beside a list


def print_report(sweep: Sweep, explain: bool) -> None:
    first = sweep[0]
    lines = _lines_by_group(first) if len(sweep) == 1 else _lines_by_size(sweep)
    if first.bytes_per_card:
        lines.append(["Memory"])
        lines.append([" bytes a card", *(f"{size:g}" for size in first.bytes_per_card.values())])
    _print_table(sweep, ["", *_headings(_columns(first))], lines)

    if explain:
        for benchmark in benchmarks_in(sweep):
            _explain(benchmark, results_with(benchmark, sweep)[-1].cards)
    _say(f"A ratio above 1x means that the {CONTENDERS[first.contenders[0]]} is the faster.")
    _say(_SPREAD)
    if any("numpy" in benchmark.contenders for benchmark in benchmarks_in(sweep)):
        _say("* In this row, numpy takes the place of the list.")
    if len(sweep) > 1:
        _say(_GROWTH)
    if not explain:
        _say("For a row's code, and how it grows, try: pycards bench --only sort --sizes")
        _say("For why C wins or loses, try: pycards bench --layers")


def _lines_by_group(results: Results) -> list[Line]:
    lines = []
    for group, benchmarks in groupby(results.benchmarks, lambda benchmark: benchmark.group):
        lines.append([group])
        for benchmark in benchmarks:
            lines.append([f" {_label(benchmark)}", *_cells(benchmark, results)])
    return lines


def _lines_by_size(sweep: Sweep) -> list[Line]:
    lines = []
    for benchmark in benchmarks_in(sweep):
        lines.append([_label(benchmark)])
        own = results_with(benchmark, sweep)
        for results in own:
            has_own_cards = benchmark.sizes == ONE_PACK
            label = "its own cards" if has_own_cards else counted(results.cards, "card")
            lines.append([f" {label}", *_cells(benchmark, results)])
        if len(own) > 1:
            powers = [power_of(curve) or "-" for curve in curves(benchmark, sweep).values()]
            lines.append([" grows as", *powers])
    return lines


def _label(benchmark: Benchmark) -> str:
    mark = "*" if "numpy" in benchmark.contenders else ""
    return printable(benchmark.name) + mark


def _columns(results: Results) -> list[str]:
    """numpy has none, as it takes the list's."""
    return [contender for contender in results.contenders if contender != "numpy"]


def _headings(columns: Sequence[str]) -> list[str]:
    names = [CONTENDERS[contender] for contender in columns]
    ours, *rivals = [name.removesuffix(" deck") for name in names]
    return names + [f"{rival}/{ours}" for rival in rivals]


def _cells(benchmark: Benchmark, results: Results) -> list[str]:
    """Each contender's time and spread, and then each rival's time over the first's."""
    ours, *rivals = results.figures[benchmark.name].values()
    times = [_time_and_spread(figure) for figure in (ours, *rivals)]
    ratios = [ratio(rival.nanoseconds, ours.nanoseconds) for rival in rivals]
    absent = ["-"] * (len(_columns(results)) - len(times))  # only the last can be
    return times + absent + ratios + absent


def _time_and_spread(figure: Figure) -> str:
    spread = f"±{figure.spread:.0%}" if figure.spread <= 0.99 else ">99%"
    return f"{duration(figure.nanoseconds)} {spread:>4}"


def _explain(benchmark: Benchmark, size: int) -> None:
    _say(f"{benchmark.name}: {benchmark.about}")
    operation = benchmark.operation
    if operation:
        holding = "cards" if operation.needs_real_cards else "ints"
        for label, contender in ("deck:", "c"), (f"list of {holding}:", "list"):
            code = code_for(operation, contender, size).replace("result = ", "")
            if code:
                _say(code, label=f"  {label:15}")
    print()


# The layers


def print_layers(results: Results) -> None:
    lines = [["Time for one use"], *_indented(_layer_times(results))]
    lines += [["The cost of"], *_indented(layer_costs(results))]
    _print_table([results], ["", *results.figures], lines)
    for paragraph in _ABOUT_LAYERS:
        _say(paragraph)
    for cost, (paying, spared) in COSTS.items():
        _say(f"{LAYERS[paying]} / {LAYERS[spared]}", label=f"  {cost:17}")


def _layer_times(results: Results) -> list[Line]:
    columns = [results.figures[benchmark.name] for benchmark in results.benchmarks]
    return [
        [label, *(duration(figures[layer].nanoseconds) for figures in columns)]
        for layer, label in LAYERS.items()
    ]


def layer_costs(results: Results) -> list[Line]:
    columns = [results.figures[benchmark.name] for benchmark in results.benchmarks]
    return [
        [cost, *(ratio(each[paying].nanoseconds, each[spared].nanoseconds) for each in columns)]
        for cost, (paying, spared) in COSTS.items()
    ]


def _indented(lines: Iterable[Line]) -> list[Line]:
    return [[f" {label}", *cells] for label, *cells in lines]


# Both kinds of report


def _print_table(sweep: Sweep, headings: Line, lines: Sequence[Line]) -> None:
    first = sweep[0]
    subject = f"on {counted(first.cards, 'card')}" if len(sweep) == 1 else "by size"
    _say(f"Processor times {subject}, over {counted(first.rounds, 'round')} ({first.machine})")
    print()
    print_columns(headings, lines, compact=True)
    print()


def print_remarks(remarks: Iterable[str]) -> None:
    for remark in remarks:
        print()
        _say(remark)


def noise_warnings(sweep: Sweep) -> list[str]:
    """One, or none."""
    rounds = sweep[0].rounds
    if rounds < FEWEST_ROUNDS:
        return [
            f"Warning: there was time for only {counted(rounds, 'round')}, which is too few to "
            "trust the spreads. Time less work at once."
        ]
    if any(results.noisy for results in sweep):
        return [
            f"Warning: the machine's speed kept changing, as many spreads are above "
            f"{WIDE_SPREAD:.0%}. The ratios suffer less from that than the times do."
        ]
    return []


def _say(text: str, label: str = "") -> None:
    lines = textwrap.fill(
        printable(text),
        _WIDTH,
        initial_indent=label,
        subsequent_indent=" " * len(label),
        break_on_hyphens=False,
        break_long_words=False,
    )
    print(lines)
