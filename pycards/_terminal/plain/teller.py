"""What plain lines need to be told of a game. Each game has its own wording."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..._cards import SUIT_LETTERS, SUIT_SYMBOLS, Card
from ...games import View
from ..console import can_print
from ..setup import GameSetup
from ..wording import ending_of

_SYMBOLS_TO_LETTERS = str.maketrans(SUIT_SYMBOLS, SUIT_LETTERS)


@dataclass
class Teller(ABC):
    setup: GameSetup
    is_spoken: bool = False  # a screen reader may be listening: use words, and no ornament

    @property
    def names(self) -> tuple[str, ...]:
        return self.setup.seat_names

    def cards(self, cards: Iterable[Card]) -> str:
        if self.is_spoken:
            return ", ".join(card.name for card in sorted(cards)) or "(none)"
        return " ".join(map(str, cards)) or "(none)"

    def in_a_row(self, facts: Iterable[str]) -> str:
        if self.is_spoken:
            return " ".join(f"{fact}." for fact in facts)
        return " | ".join(facts)

    @abstractmethod
    def introduce(self) -> None: ...

    @abstractmethod
    def tell(self, view: View[Any], start: int) -> None: ...

    @abstractmethod
    def show_turn(self, view: View[Any]) -> None: ...

    def show_result(self, view: View[Any]) -> None:
        say()
        say("\n".join(ending_of(view, self.setup).lines(self.names)))


def say(text: str = "") -> None:
    print(text if can_print(SUIT_SYMBOLS) else text.translate(_SYMBOLS_TO_LETTERS))
