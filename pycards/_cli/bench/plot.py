"""Draws runs with matplotlib: bars for one size, and curves for several."""

import io
import math
import os
import tempfile
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, NullLocator

from ..._errors import InvalidValueError
from ..._terminal import printable
from .report import counted, duration
from .rows import CONTENDERS, Row
from .runs import Run, growth, rows_in, runs_with


class Style(NamedTuple):
    colour: str
    marker: str
    line: str


# Okabe and Ito's blue and orange stay apart for colour-blind readers. The shapes differ too.
_STYLES = {
    "c": Style("#0072b2", "o", "-"),
    "python": Style("#e69f00", "s", "--"),
    "list": Style("#555555", "^", ":"),
}
_PANEL_WIDTH = 2.8  # inches
_LEAST_WIDTH = 6


def checked_path(file: str) -> Path:
    """Where a picture can be written. It is absolute, as a user's program may change folder."""
    path = Path(os.path.realpath(os.path.expanduser(file)))
    formats = FigureCanvasBase.get_supported_filetypes()
    if _format_of(path) not in formats:
        raise InvalidValueError(f"the picture's name must end in one of: .{', .'.join(formats)}")
    try:
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise InvalidValueError(f"cannot write {file}: it is not a file that may be replaced")
        _drafts_beside(path).cleanup()
    except OSError as error:
        raise InvalidValueError(f"cannot write {file}: {error.strerror}") from error
    try:
        trial = Figure(figsize=(1, 1))
        trial.suptitle("Trial")
        trial.savefig(io.BytesIO(), format=_format_of(path))
    except Exception as error:  # some formats need another program, such as LaTeX
        raise InvalidValueError(f"matplotlib cannot draw {file}: {error}") from error
    return path


def write_picture(runs: Sequence[Run], path: Path) -> None:
    """The file is replaced in one step, so that it is never half written."""
    picture = draw(runs)
    with _drafts_beside(path) as drafts:
        draft = Path(drafts, path.name)
        picture.savefig(draft, format=_format_of(path), dpi=110)
        draft.replace(path)


def _format_of(path: Path) -> str:
    return path.suffix.removeprefix(".").lower()


def _drafts_beside(path: Path) -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix=".pycards-", dir=path.parent)


@rc_context({"text.parse_math": False})  # a file's name may hold dollar signs
def draw(runs: Sequence[Run]) -> Figure:
    growing = [row for row in rows_in(runs) if growth(row, runs)]
    if growing:
        return _curves(growing, runs)
    return _bars(max(runs, key=lambda run: len(run.rows)))


def _bars(run: Run) -> Figure:
    picture, panels = _grid(run.rows, panel_height=1.5)
    cards = counted(run.cards, "card")
    picture.suptitle(f"Median times on {cards}: shorter is faster", fontweight="bold")
    most_bars = max(len(figures) for figures in run.figures.values())
    for row, panel in zip(run.rows, panels, strict=True):
        figures = run.figures[row.name]
        bars = panel.barh(
            [CONTENDERS[contender] for contender in figures],
            [figure.nanoseconds / 1e9 for figure in figures.values()],
            color=[_STYLES[contender].colour for contender in figures],
        )
        labels = [duration(figure.nanoseconds) for figure in figures.values()]
        panel.bar_label(bars, labels, padding=3, fontsize=9)
        panel.margins(x=0.45)  # for the labels
        panel.set_ylim(most_bars - 0.4, -0.6)  # from the top down
        panel.locator_params(axis="x", nbins=3)
        panel.xaxis.set_major_formatter(EngFormatter("s"))
        panel.tick_params(left=False)
    return picture


def _curves(rows: Sequence[Row], runs: Sequence[Run]) -> Figure:
    """The panels share their scales, so that equal slopes are equal growth."""
    picture, panels = _grid(rows, panel_height=2.5)
    picture.suptitle("How the time grows with n cards: lower is faster", fontweight="bold")
    picture.supylabel("Median time (logarithmic)", fontsize=11)
    for row, panel in zip(rows, panels, strict=True):
        panel.sharex(panels[0])
        panel.sharey(panels[0])
        _draw_curves(panel, row, runs_with(row, runs))
    for panel in panels:
        panel.set(xscale="log", yscale="log", xlabel="Cards (logarithmic)")
        panel.grid(color="#e5e5e5")
    _mark_scales(panels[0], [run.cards for run in runs])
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


def _draw_curves(panel: Axes, row: Row, runs: Sequence[Run]) -> None:
    for contender, power in growth(row, runs).items():
        style = _STYLES[contender]
        panel.plot(
            [run.cards for run in runs],
            [run.figures[row.name][contender].nanoseconds / 1e9 for run in runs],
            color=style.colour,
            marker=style.marker,
            markersize=4,
            linestyle=style.line,
            label=f"{CONTENDERS[contender]}: n^{power:.1f}",
        )
    panel.legend(fontsize=8, frameon=False, labelspacing=0.2)


def _grid(rows: Sequence[Row], panel_height: float) -> tuple[Figure, list[Axes]]:
    """A picture with a titled panel for each row."""
    across = min(len(rows), 3) if len(rows) <= 9 else 4
    down = math.ceil(len(rows) / across)
    width = max(across * _PANEL_WIDTH, _LEAST_WIDTH)
    picture = Figure(figsize=(width, down * panel_height + 0.5), layout="constrained")
    panels = []
    for number, row in enumerate(rows, 1):
        panel = picture.add_subplot(down, across, number)
        panel.set_title(textwrap.fill(printable(row.name), 24), loc="left", fontsize=11)
        panel.spines[["top", "right"]].set_visible(False)
        panel.tick_params(labelsize=9)
        panels.append(panel)
    return picture, panels
