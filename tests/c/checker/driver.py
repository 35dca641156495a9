"""Has driver.c make some calls, and reads what it saw."""

import json
import os
import resource
import subprocess
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, NamedTuple

from .cards import Card
from .cases import MOST_CARDS, Case, Pile
from .crashes import SANITIZER_OPTIONS

STACK_BYTES = 512 * 1024  # a thread's on macOS, and half of a program's on Windows
NULL_DECK, SAME_DECK = "-1", "-2"
LONGEST_TEXT = 20 * MOST_CARDS


class Chain(NamedTuple):
    """A deck as it lies in memory, or a single card as a deck with no address."""

    address: int
    size: int
    tail: int
    nodes: list[int]
    cards: list[Card]
    last_link: int  # NULL, unless it leads to no card or round in a circle


class Block(NamedTuple):
    size: int
    line: int  # 0 if it is not in the file under test


@dataclass
class Outcome:
    chains: dict[str, Chain] = field(default_factory=dict)  # by the names that driver.c gives
    allocated: dict[int, Block] = field(default_factory=dict)  # by address
    freed: dict[int, Block] = field(default_factory=dict)
    number: int | None = None
    printed: str = ""
    flushed: bool = True
    wrote_to_stderr: bool = False

    def cards_given(self) -> dict[int, Card]:
        """The card that each node had before the call."""
        given = [self.chains[f"given {name}"] for name in ("deck", "hand", "card")]
        return {
            node: card
            for chain in given
            for node, card in zip(chain.nodes, chain.cards, strict=True)
        }


class Crash(NamedTuple):
    stderr: str
    status: int


def seconds_for(case: Case) -> float:
    """About ten times what a good file needs, with the sanitizers and no optimization."""
    return 0.25 + 4 * case.card_count / MOST_CARDS


def outcomes(program: Path, cases: Sequence[Case]) -> Generator[Outcome | Crash]:
    """One for each case, until a crash ends the program."""
    calls, stdout, stderr = (program.with_name(name) for name in ("calls", "stdout", "stderr"))
    calls.write_text("".join(map(_call_line, cases)), encoding="utf-8")
    stdout.write_bytes(b"")
    with stdout.open("rb") as printed, stderr.open("wb") as errors:
        process = subprocess.Popen(
            [program, calls, stdout],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            env={**os.environ, **SANITIZER_OPTIONS},
            preexec_fn=_limit_stack,
        )
        with process:
            assert process.stdout
            try:
                for _ in cases:
                    outcome = _read_outcome(process.stdout, printed)
                    if outcome is None:
                        status = process.wait()
                        yield Crash(stderr.read_text("utf-8", "replace"), status)
                        return
                    yield outcome
            finally:
                process.kill()


def _limit_stack() -> None:
    resource.setrlimit(resource.RLIMIT_STACK, (STACK_BYTES, STACK_BYTES))


def _call_line(case: Case) -> str:
    first, second, *_ = *case.numbers, 0, 0
    milliseconds = round(1000 * seconds_for(case))
    failing = -1 if case.failing_allocation is None else case.failing_allocation
    deck = _deck_text(case.deck)
    hand = SAME_DECK if case.hand_is_deck else _deck_text(case.hand)
    loose = _deck_text([case.card] if case.card else [])
    return f"{case.function} {first} {second} {milliseconds} {failing} {deck} {hand} {loose}\n"


def _deck_text(pile: Pile | None) -> str:
    if pile is None:
        return NULL_DECK
    letters = bytes([ord("a") + number for card in pile for number in card])
    return f"{len(pile)} {letters.decode()}"


def _read_outcome(report: IO[bytes], printed: IO[bytes]) -> Outcome | None:
    """None if the report ends first."""
    outcome = Outcome()
    for line in report:
        if not line.endswith(b"\n"):
            break
        match json.loads(line.decode()):
            case "allocated", address, size, source_line:
                outcome.allocated[address] = Block(size, source_line)
            case "freed", address, size, source_line:
                outcome.freed[address] = Block(size, source_line)
            case "stderr", size:
                outcome.wrote_to_stderr = size > 0
            case "number", number:
                outcome.number = number
            case name, address, size, tail, fields, last_link:
                cards = list(zip(fields[1::3], fields[2::3], strict=True))
                outcome.chains[name] = Chain(address, size, tail, fields[::3], cards, last_link)
            case "printed", flushed, end:
                text = printed.read(min(end - printed.tell(), LONGEST_TEXT))
                printed.seek(end)
                outcome.printed = text.decode(errors="replace")
                outcome.flushed = flushed == end
                return outcome
    return None
