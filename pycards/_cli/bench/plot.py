"""Draws results with matplotlib: bars for one size, and curves for several."""

import math
import os
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, NullLocator

from ..._errors import InvalidValueError, PycardsError
from ..._terminal import printable
from .catalog import Benchmark
from .contenders import CONTENDERS, LAYERS
from .digits import counted, duration
from .results import Results, Sweep, benchmarks_in, curves, power_of, results_with


class LineStyle(NamedTuple):
    marker: str
    dashes: str


# Okabe and Ito's blues and oranges stay apart for colour-blind readers. The lines differ too.
_COLOURS = {
    "c": "#0072b2",
    "cffi": "#56b4e9",
    "method": "#56b4e9",
    "python": "#e69f00",
    "nodes": "#d55e00",
    "list": "#555555",
    "numpy": "#555555",
}
_LINES = {"c": LineStyle("o", "-"), "python": LineStyle("s", "--"), "list": LineStyle("^", ":")}
_LEAST_WIDTH = 6  # inches


def checked_path(file: str) -> Path:
    """It is absolute, as a user's program may change folder."""
    path = Path(os.path.expanduser(file)).absolute()
    formats = FigureCanvasBase.get_supported_filetypes()
    if path.suffix.removeprefix(".").lower() not in formats:
        raise InvalidValueError(f"the picture's name must end in one of: .{', .'.join(formats)}")
    if not path.parent.is_dir():
        raise InvalidValueError(f"cannot write {file}: there is no folder {path.parent}")
    return path


def write_picture(sweep: Sweep, path: Path) -> None:
    try:
        draw(sweep).savefig(path, dpi=110)
    except RuntimeError as error:  # some formats need another program, such as LaTeX
        raise PycardsError(f"matplotlib cannot draw {path.name}: {error}") from error


@rc_context({"text.parse_math": False})  # a file's name may hold dollar signs
def draw(sweep: Sweep) -> Figure:
    growing = [each for each in benchmarks_in(sweep) if len(results_with(each, sweep)) > 1]
    if growing:
        return _curves(growing, sweep)
    return _bars(max(sweep, key=lambda results: len(results.benchmarks)))


def _bars(results: Results) -> Figure:
    """Each panel has its own scale, so the bars carry their times."""
    names = LAYERS if "nodes" in results.contenders else CONTENDERS
    timed = [results.figures[benchmark.name] for benchmark in results.benchmarks]
    most_bars = max(map(len, timed))
    shares_labels = all(figures.keys() == timed[0].keys() for figures in timed)
    panel_inches = 2.0 if shares_labels else 2.8, 0.4 + 0.3 * most_bars
    picture, panels = _grid(results.benchmarks, panel_inches, most_across=5)
    cards = counted(results.cards, "card")
    picture.suptitle(f"Median times on {cards}: shorter is faster", fontweight="bold")
    for figures, panel in zip(timed, panels, strict=True):
        bars = panel.barh(
            [names[contender] for contender in figures],
            [figure.nanoseconds for figure in figures.values()],
            color=[_COLOURS[contender] for contender in figures],
        )
        labels = [duration(figure.nanoseconds) for figure in figures.values()]
        panel.bar_label(bars, labels, padding=3, fontsize=9)
        panel.margins(x=0.5)  # for the labels
        panel.set_ylim(most_bars - 0.4, -0.6)  # from the top down
        panel.xaxis.set_visible(False)
        panel.spines["bottom"].set_visible(False)
        panel.tick_params(left=False)
        if shares_labels:
            panel.label_outer()
    return picture


def _curves(benchmarks: Sequence[Benchmark], sweep: Sweep) -> Figure:
    """The panels share their scales, so that equal slopes are equal growth."""
    picture, panels = _grid(benchmarks, (2.8, 2.5), most_across=4)
    picture.suptitle("How the time grows with n cards: lower is faster", fontweight="bold")
    picture.supylabel("Median time (logarithmic)", fontsize=11)
    for benchmark, panel in zip(benchmarks, panels, strict=True):
        panel.sharex(panels[0])
        panel.sharey(panels[0])
        for contender, curve in curves(benchmark, sweep).items():
            _draw_curve(panel, contender, curve)
    for panel in panels:
        panel.set(xscale="log", yscale="log", xlabel="Cards (logarithmic)")
        panel.grid(color="#e5e5e5")
        panel.legend(fontsize=8, frameon=False, labelspacing=0.2)
    _mark_scales(panels[0], [results.cards for results in sweep])
    return picture


def _mark_scales(panel: Axes, sizes: Sequence[int]) -> None:
    least_step = (sizes[-1] / sizes[0]) ** 0.24  # or their labels would overlap
    marked = [sizes[0]]
    for size in sizes:
        if size >= marked[-1] * least_step:
            marked.append(size)
    panel.set_xticks(marked, [f"{size:,}" for size in marked])
    panel.xaxis.set_minor_locator(NullLocator())

    # Whole powers of ten, so that even level curves have two marks to be read against.
    bottom, top = map(math.log10, panel.get_ylim())
    panel.set_ylim(10 ** math.floor(bottom), 10 ** math.ceil(top))
    panel.yaxis.set_major_formatter(EngFormatter("s"))
    panel.yaxis.set_minor_locator(NullLocator())


def _draw_curve(panel: Axes, contender: str, curve: dict[int, float]) -> None:
    label = CONTENDERS[contender]
    power = power_of(curve)
    if power:
        label += f": {power}"
    panel.plot(
        list(curve),
        [nanoseconds / 1e9 for nanoseconds in curve.values()],
        color=_COLOURS[contender],
        marker=_LINES[contender].marker,
        markersize=4,
        linestyle=_LINES[contender].dashes,
        label=label,
    )


def _grid(
    benchmarks: Sequence[Benchmark], panel_inches: tuple[float, float], most_across: int
) -> tuple[Figure, list[Axes]]:
    """A picture with a titled panel for each benchmark."""
    down = math.ceil(len(benchmarks) / most_across)
    across = math.ceil(len(benchmarks) / down)
    panel_width, panel_height = panel_inches
    width = max(across * panel_width, _LEAST_WIDTH)
    picture = Figure(figsize=(width, down * panel_height + 0.5), layout="constrained")
    panels = []
    for number, benchmark in enumerate(benchmarks, 1):
        panel = picture.add_subplot(down, across, number)
        panel.set_title(textwrap.fill(printable(benchmark.name), 18), loc="left", fontsize=11)
        panel.spines[["top", "right"]].set_visible(False)
        panel.tick_params(labelsize=9)
        panels.append(panel)
    return picture, panels
