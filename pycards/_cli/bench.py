"""The one list of operations to time, and a fair way to time them."""

import bisect
import random
import time
import timeit
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median
from typing import Any, TypeVar

from .._deck import deck_class_for
from ..games import GoFish, Joker
from .programs import PROGRAMS, Outcome

SECONDS = 9
SIZES = 52, 416, 5_200, 52_000  # for benchmarks/; the command times the first

Name = TypeVar("Name")
Timer = Callable[[], float]  # prepares fresh inputs, and returns the seconds that one use takes


@dataclass(frozen=True)
class Operation:
    """Statements about ``cards``, which may set ``result``. They are text so that a timing holds
    no call of ours, which would cost more than some of the operations do."""

    name: str
    on_deck: str
    on_list: str | None
    cards: str = "shuffled"  # or "sorted", "five" or "with a Joker"
    reusable: bool = False  # whether one use leaves the cards fit for the next
    batch: int = 100  # uses in one timing
    needs_real_cards: bool = False  # or else the list holds ints, which are quicker

    @property
    def grows(self) -> bool:
        """Whether it can be timed on more cards than a pack."""
        return self.on_list is not None and self.cards != "five"


_READ_RANKS = "for card in cards: result = card.rank"

OPERATIONS = [
    Operation("new deck", "result = Deck({packs})", "result = list(range(size))", reusable=True),
    Operation("shuffle", "cards.shuffle()", "random.shuffle(cards)", reusable=True),
    Operation(
        "riffle",
        "cards.riffle()",
        "cards[::2], cards[1::2] = cards[:half], cards[half:]",
        reusable=True,
    ),
    Operation(
        "7 hand riffles",
        "cards.riffle(7, perfect=False)",
        "riffle_by_hand(cards, 7)",
        reusable=True,
        batch=20,
    ),
    Operation("sort", "cards.sort()", "cards.sort()"),
    Operation(
        "sort by suit",
        "cards.sort(by_suit=True)",
        "cards.sort(key=lambda card: SUIT_PLACES[card.code])",
        needs_real_cards=True,
    ),
    Operation("sorted insert", "cards.insert_sorted(eight)", "insort(cards, half)", "sorted"),
    Operation("len", "result = len(cards)", "result = len(cards)", reusable=True, batch=1000),
    Operation(
        "iterate over 5",
        _READ_RANKS,
        _READ_RANKS,
        "five",
        reusable=True,
        batch=1000,
        needs_real_cards=True,
    ),
    Operation("draw", "result = cards.draw()", "result = cards.pop()"),
    Operation("deal 5", "result = cards.deal(5)", "result = cards[-5:]; del cards[-5:]"),
    Operation(
        "deal 4 hands",
        "result = cards.deal_hands(4, 5)",
        "result = [cards[seat:20:4] for seat in range(4)]; del cards[:20]",
    ),
    Operation(
        "sample 200 hands",
        "result = cards.sample(5, 200)",
        "result = [random.sample(cards, 5) for _ in range(200)]",
        reusable=True,
        batch=5,
    ),
    Operation("Go Fish game", "play_out(result := GoFish(deck=cards))", None, batch=5),
    Operation("Joker game", "play_out(result := Joker(deck=cards))", None, "with a Joker", batch=5),
]

SUIT_PLACES = [code % 4 * 13 + code // 4 for code in range(52)]


def riffle_by_hand(cards: list[int], times: int) -> None:
    """The model of ``riffle(perfect=False)``, in the quickest way that we found for a list."""
    for _ in range(times):
        bits = f"{random.getrandbits(len(cards)):0{len(cards)}b}"
        cut = bits.count("0")
        packets = {"0": iter(cards[:cut]), "1": iter(cards[cut:])}
        cards[:] = map(next, map(packets.__getitem__, bits))


def play_out(game: GoFish | Joker) -> None:
    choice: Any = random.choice
    while moves := game.legal_moves:
        game.play(choice(moves))


def prepare(operation: Operation, contender: str, size: int) -> tuple[Callable[..., Any], Any]:
    """A function that applies the operation to each of some inputs, and a maker of inputs.

    The contender is ``"c"``, ``"python"`` or ``"list"``.
    """
    names: dict[str, Any] = {**globals(), "insort": bisect.insort}
    names |= {"size": size, "half": size // 2}
    deck_class = deck_class_for("python" if contender == "list" else contender)
    names |= {"Deck": deck_class, "eight": deck_class()[7]}
    statement = operation.on_list if contender == "list" else operation.on_deck
    statement = str(statement).format(packs=f"packs={size // 52}" if size > 52 else "")
    exec(
        f"def apply(inputs, result=None):\n for cards in inputs:\n  {statement}\n return result",
        names,
    )

    def make() -> Any:
        if contender == "list" and not operation.needs_real_cards:
            numbers = list(range(size))
            if operation.cards != "sorted":
                random.shuffle(numbers)
            return numbers
        deck = deck_class(packs=size // 52, jokers=int(operation.cards == "with a Joker"))
        deck.shuffle()
        if operation.cards == "sorted":
            deck.sort()
        if operation.cards == "five":
            deck = deck[:5]
        return list(deck) if contender == "list" else deck

    return names["apply"], make


def timer(operation: Operation, contender: str, size: int = 52) -> Timer:
    apply, make = prepare(operation, contender, size)
    batch = max(1, operation.batch * 52 // size)

    inputs: list[Any] = []
    clock = timeit.Timer(lambda: apply(inputs))  # made once: compiling it would flush the caches

    def time_once() -> float:
        inputs[:] = [make()] * batch if operation.reusable else [make() for _ in range(batch)]
        apply([make()])  # to warm up
        seconds = clock.timeit(number=1)
        inputs.clear()
        return seconds / batch

    return time_once


def program_for(name: str, contender: str) -> Callable[[random.Random], Outcome]:
    on_decks, on_lists = PROGRAMS[name]
    return on_lists if contender == "list" else partial(on_decks, deck_class_for(contender))


def program_timer(name: str, contender: str) -> Timer:
    """Times one step, since the contenders shuffle differently and so play different games."""
    program, rng = program_for(name, contender), random.Random(1)

    def time_once() -> float:
        started = time.perf_counter()
        steps, _ = program(rng)
        return (time.perf_counter() - started) / steps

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
    timers = {(name, each): program_timer(name, each) for name in PROGRAMS for each in contenders}
    timers |= {
        (operation.name, contender): timer(operation, contender)
        for operation in OPERATIONS
        for contender in contenders
        if contender != "list" or operation.on_list
    }
    table: dict[str, dict[str, float]] = {}
    for (name, contender), nanoseconds in interleaved(timers, _until_time_is_up(progress)).items():
        table.setdefault(name, {})[contender] = nanoseconds
    return table
