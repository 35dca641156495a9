"""Progress bars and columns of results."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from .._terminal import can_redraw


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[float], None]]:
    """A function that shows how much is done, if stderr is a terminal."""
    if not can_redraw(sys.stderr):
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    console.width -= 3  # room for an echoed ^C, or its line would wrap and not be wiped
    # With no thread to refresh it, the bar disturbs neither a timing nor a fork.
    with Progress(
        console=console,
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        console.show_cursor()  # or Ctrl-Z would leave the shell without one
        task = bar.add_task(label, total=total)
        next_drawing = 0.0

        def show(done: float) -> None:
            nonlocal next_drawing
            if time.monotonic() > next_drawing:
                bar.update(task, completed=done, refresh=True)
                next_drawing = time.monotonic() + 0.1

        yield show


def print_columns(
    headings: Sequence[str], rows: Sequence[Sequence[str]], *, compact: bool = False
) -> None:
    """Labels on the left, then figures set to the right. A row may stop short of the last columns.

    Compact columns are closer together, and have no rule under the headings.
    """
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=None if compact else box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column(headings[0], overflow="fold")
    for heading in headings[1:]:
        table.add_column(heading, justify="right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, emoji=False, force_terminal=can_redraw(sys.stdout))
    if console.is_terminal:  # an old Windows console takes calls, which no capture can hold
        console.print(table)
        return
    with console.capture() as captured:  # print it ourselves, for main to meet a closed pipe
        console.print(table)
    for line in captured.get().splitlines():
        print(line.rstrip())
