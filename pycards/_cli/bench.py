"""The one list of operations to time, and a fair way to time them."""

import bisect
import random
import time
import timeit
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any, TypeVar

from .._deck import deck_class_for
from ..games import GoFish, Joker

SECONDS = 9
SIZES = 52, 416, 5_200, 52_000  # for benchmarks/; the command times the first

Name = TypeVar("Name")
Timer = Callable[[], float]  # prepares fresh inputs, and returns the seconds that one use takes


@dataclass(frozen=True)
class Operation:
    """Statements about ``cards``. They are text so that a timing holds no call of ours, which
    would cost more than some of the operations do."""

    name: str
    on_deck: str
    on_list: str | None
    cards: str = "shuffled"  # or "sorted", or "with a Joker"
    reusable: bool = False  # whether one use leaves the cards fit for the next
    batch: int = 100  # uses in one timing


OPERATIONS = [
    Operation("new deck", "Deck(packs=packs)", "list(range(size))", reusable=True),
    Operation("shuffle", "cards.shuffle()", "random.shuffle(cards)", reusable=True),
    Operation(
        "riffle",
        "cards.riffle()",
        "cards[::2], cards[1::2] = cards[:half], cards[half:]",
        reusable=True,
    ),
    Operation("sort", "cards.sort()", "cards.sort()"),
    Operation("sorted insert", "cards.insert_sorted(eight)", "insort(cards, half)", "sorted"),
    Operation("draw", "cards.draw()", "cards.pop()"),
    Operation("deal 5", "cards.deal(5)", "hand = cards[-5:]; del cards[-5:]"),
    Operation(
        "sample 200 hands",
        "cards.sample(5, 200)",
        "[random.sample(cards, 5) for _ in range(200)]",
        reusable=True,
        batch=5,
    ),
    Operation("Go Fish game", "play_out(GoFish(deck=cards))", None, batch=5),
    Operation("Joker game", "play_out(Joker(deck=cards))", None, "with a Joker", batch=5),
]


def play_out(game: GoFish | Joker) -> None:
    choice: Any = random.choice
    while moves := game.legal_moves:
        game.play(choice(moves))


def prepare(operation: Operation, contender: str, size: int) -> tuple[Callable[..., Any], Any]:
    """A function that applies the operation to each of some inputs, and a maker of inputs.

    The contender is ``"c"``, ``"python"`` or ``"list"``.
    """
    names: dict[str, Any] = {**globals(), "insort": bisect.insort}
    names |= {"size": size, "half": size // 2, "packs": size // 52}
    if contender != "list":
        names["Deck"] = deck_class = deck_class_for(contender)
        names["eight"] = deck_class()[7]
    statement = operation.on_list if contender == "list" else operation.on_deck
    exec(f"def apply(inputs):\n for cards in inputs:\n  {statement}", names)

    def make() -> Any:
        if contender == "list":
            numbers = list(range(size))
            if operation.cards != "sorted":
                random.shuffle(numbers)
            return numbers
        deck = deck_class(packs=size // 52, jokers=int(operation.cards == "with a Joker"))
        deck.shuffle()
        if operation.cards == "sorted":
            deck.sort()
        return deck

    return names["apply"], make


def timer(operation: Operation, contender: str, size: int = 52) -> Timer:
    apply, make = prepare(operation, contender, size)
    batch = max(1, operation.batch * 52 // size)

    def time_once() -> float:
        apply([make()])  # to warm up
        inputs = [make()] * batch if operation.reusable else [make() for _ in range(batch)]
        return timeit.timeit(lambda: apply(inputs), number=1) / batch

    return time_once


def interleaved(timers: Mapping[Name, Timer], rounds: Iterable[object]) -> dict[Name, float]:
    """Each timer's median in nanoseconds. They take turns, so a slow spell hits all alike."""
    seconds: dict[Name, list[float]] = {name: [] for name in timers}
    for _ in rounds:
        for name, time_once in timers.items():
            seconds[name].append(time_once())
    return {name: round(median(times) * 1e9, 1) for name, times in seconds.items()}


def _until_time_is_up(progress: Callable[[float], object]) -> Iterator[None]:
    start = time.perf_counter()
    yield
    while (elapsed := time.perf_counter() - start) < SECONDS:
        progress(elapsed)
        yield


def time_operations(
    contenders: Sequence[str], progress: Callable[[float], object]
) -> dict[str, dict[str, float]]:
    timers = {
        (operation.name, contender): timer(operation, contender)
        for operation in OPERATIONS
        for contender in contenders
        if contender != "list" or operation.on_list
    }
    table: dict[str, dict[str, float]] = {}
    for (name, contender), nanoseconds in interleaved(timers, _until_time_is_up(progress)).items():
        table.setdefault(name, {})[contender] = nanoseconds
    return table
