"""Puts a sanitizer's report into a few words, with the lines that it names."""

import re
import signal
from pathlib import Path

_FRAMES = "stack_trace_format=@%f@%l@%s:allow_addr2line=1"
SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": f"{_FRAMES}:detect_leaks=0:handle_abort=1:detect_stack_use_after_return=0",
    "UBSAN_OPTIONS": f"{_FRAMES}:print_stacktrace=1",
}

OUT_OF_TIME = "did not finish"
OUT_OF_STACK = "ran out of stack"

# The first that matches is the cause. The sanitizer fills a new block with the byte be.
_CAUSES = {
    r"OUT OF TIME": OUT_OF_TIME,
    r"LACKS (\w+)": r"called the missing \1",
    r"AddressSanitizer: stack-overflow": OUT_OF_STACK,
    r"0xbebebebebebebe": "followed a pointer that was never set",
    r"runtime error: .*null pointer|points to the zero page": "followed a NULL pointer",
    r"heap-use-after-free": "used freed memory",
    r"double-free": "freed a block for the second time",
    r"not malloc\(\)-ed": "freed something that malloc did not give",
    r"(?s)heap-buffer-overflow.*? (\d+)-byte region": r"went outside a block of \1 bytes",
    r"(stack|global)-buffer-overflow": "went outside an array",
    r"runtime error: (.*)": r"did what C leaves undefined (\1)",
    r"Assertion.*": "failed an assertion",
    r"AddressSanitizer: ABRT": "called abort",
    r"AddressSanitizer: SEGV": "followed a pointer that leads nowhere",
}
_MOST_FRAMES = 3


def cause_of(stderr: str, status: int) -> str:
    for pattern, words in _CAUSES.items():
        if found := re.search(pattern, stderr):
            return found.expand(words)
    if status < 0:
        return f"crashed ({signal.strsignal(-status)})"
    return f"ended the program with status {status}"


def places_in(stderr: str, source: Path) -> list[str]:
    """Where the crash was in the source, and then each line that led there."""
    return _places(re.split(r"(?:freed|allocated) by thread", stderr)[0], source)[:_MOST_FRAMES]


def history_of_block(stderr: str, source: Path) -> str:
    """A sentence on where the block that was misused came from or went, if the report tells."""
    _, *histories = re.split(r"(freed|allocated) by thread", stderr)
    if histories and (places := _places(histories[1], source)):
        return f" The block was {histories[0]} at {places[0]}."
    return ""


def _places(trace: str, source: Path) -> list[str]:
    lines: dict[str, str] = {}  # one for each function, as a recursion repeats its own
    for function, line, file in re.findall(r"(?m)^@(\w+)@(\d+)@(.*)$", trace):
        if Path(file).name == source.name:
            lines.setdefault(function, line)
    return [f"line {line} in {function}" for function, line in lines.items()]
