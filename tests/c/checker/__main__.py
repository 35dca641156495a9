"""The command behind `make check-card` and `make time-card`."""

import argparse
import os
import sys
from pathlib import Path
from subprocess import CalledProcessError
from tempfile import TemporaryDirectory

from . import report, timing
from .compiler import CSRC, BuildError, CardFile
from .faults import Kind, faults_in

INTERRUPTED = 130


def say(*paragraphs: str) -> None:
    for paragraph in paragraphs:
        print(report.printable(paragraph), end="\n\n", flush=True)


def check(path: Path, folder: Path, *, timed: bool) -> bool:
    """Prints the report, and returns whether the file has no fault."""
    say(f"Checking {path} against csrc/card.h ...")
    file = CardFile(path, folder / "yours")
    faults = list(faults_in(file))
    say(*report.fault_sections(faults))
    if file.warnings:
        say(report.compiler_section("The compiler's warnings", file.warnings))
    if faults:
        say("Start at the top: one mistake can show in each function that calls it.")
    else:
        say(f"{path} passes every check" + (", but has warnings." if file.warnings else "."))

    if timed and any(fault.kind in (Kind.MISSING, Kind.WRONG) for fault in faults):
        say("It can be timed once it has every function, and they give the right cards.")
    elif timed:
        say(timing.table(file, CardFile(CSRC / "card.c", folder / "ours")))
    return not faults


def check_or_explain(path: Path, *, timed: bool) -> bool:
    """The same, but says why if the file cannot be checked."""
    if not path.is_file():
        say(f"There is no file {path}. Name yours, as in: make check-card CARD=path/to/mine.c")
        return False
    try:
        with TemporaryDirectory(prefix="check-card-") as folder:
            return check(path, Path(folder), timed=timed)
    except BuildError as error:
        if error.differences:
            say(report.other_header_section(path, error.differences))
        say(report.compiler_section(f"{path} could not be built.", str(error)))
    except CalledProcessError:
        say(f"{path} crashed or ran out of time when it was optimized, so it cannot be timed.")
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description="Checks a card.c against card.h.")
    parser.add_argument("--time", action="store_true", help="also time it beside csrc/card.c")
    parser.add_argument("path", type=Path)
    arguments = parser.parse_args()
    try:
        return 0 if check_or_explain(arguments.path.expanduser(), timed=arguments.time) else 1
    except BrokenPipeError:  # as under `head`, where Python would fail again as it left
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        say(str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    return 1


if __name__ == "__main__":
    sys.exit(main())
