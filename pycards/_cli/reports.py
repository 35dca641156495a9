"""Progress bars and tables of results."""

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

    # With no thread to refresh it, the bar disturbs neither a timing nor a fork.
    with Progress(
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        bar.console.show_cursor()  # or Ctrl-Z would leave the shell without one
        task, next_drawing = bar.add_task(label, total=total), 0.0

        def show(done: float) -> None:
            nonlocal next_drawing
            if time.monotonic() > next_drawing:
                bar.update(task, completed=done, refresh=True)
                next_drawing = time.monotonic() + 0.1

        yield show


def print_columns(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = [
        Column(heading, justify="right" if place else "left", overflow="fold")
        for place, heading in enumerate(headings)
    ]
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for row in rows:
        table.add_row(*row)
    console = Console(markup=False, emoji=False, force_terminal=can_redraw(sys.stdout))
    if console.is_terminal:  # an old Windows console takes calls, which no capture can hold
        console.print(table)
        return
    with console.capture() as captured:  # print it ourselves, for main to meet a closed pipe
        console.print(table)
    print(captured.get(), end="")
