"""What a seat with a perfect memory can tell from its view of Go Fish."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .._cards import Rank
from .._checks import wrong_type
from .._errors import IllegalMoveError, InvalidValueError
from .._stored import pickled_by_name
from ..games import Asked, Booked, Dealt, Event, Fished, Gave, View
from ..games._internal import book_size

_RANK_PLACES = Rank.ACE + 1  # in a list that is indexed by rank
_NO_ASK = Asked(0, Rank.TWO, 1)


@pickled_by_name
class KnownCards(NamedTuple):
    """What everyone knows of one seat's hand. Each is indexed by rank."""

    held: tuple[int, ...]
    """How many cards of each rank the seat is sure to hold."""
    possible: tuple[int, ...]
    """How many of its other cards could have each rank."""


@dataclass(slots=True)
class Facts:
    """What is known about one possible ask."""

    rank: Rank
    target: int
    in_hand: int  # how many of the rank the asker has
    is_shown: bool  # whether the others know that it has any
    held: int  # by the target, as in KnownCards
    possible: int
    last_asked: int  # the number, among all asks, of the last like it by this seat; 0 for never


def known_cards(view: View[Rank]) -> tuple[KnownCards, ...]:
    """For each seat, what everyone can tell of its hand from the history of a game of Go Fish.

    ``held[rank]`` is how many of a rank it is sure to hold. ``possible[rank]`` is how many of its
    other cards could have that rank: those that it has drawn unseen since it was last asked for
    it. Only new events are read, so this is cheap to call at every move.

    >>> from pycards.games import GoFish
    >>> game = GoFish(seed=1)
    >>> events = game.play(Rank.FOUR)  # which shows that seat 0 holds one
    >>> asker, target = known_cards(game.view(1))
    >>> asker.held[Rank.FOUR], target.possible[Rank.FOUR]
    (1, 0)
    """
    if not isinstance(view, View):
        raise wrong_type("view", "a View", view)
    if view.game == "joker":
        raise InvalidValueError("known_cards needs a view of Go Fish, and this is of Joker")
    memory = memory_of(view)
    ranks = _ranks_in_play(view)
    known = []
    for seat, hand_size in enumerate(view.hand_sizes):
        possible = memory.possible(seat, hand_size, ranks)
        known.append(KnownCards(tuple(memory.held[seat]), tuple(possible)))
    return tuple(known)


def _ranks_in_play(view: View[Rank]) -> list[Rank]:
    laid_down = [rank for books in view.books for rank in books]
    books_in_a_rank = 4 // book_size(view.rules)
    return [rank for rank in view.rules.ranks if laid_down.count(rank) < books_in_a_rank]


def recall(view: View[Rank]) -> list[Facts]:
    """What ``known_cards`` says of each ask that the seat may make, by target and then by rank."""
    check_to_move(view)
    memory = memory_of(view)
    shown = memory.held[view.seat]
    last_asked = memory.last_asked[view.seat]
    in_hand = count_ranks(view)

    every = []
    for target, hand_size in enumerate(view.hand_sizes):
        if target == view.seat:
            continue
        held = memory.held[target]
        possible = memory.possible(target, hand_size, view.legal_moves)
        for rank in view.legal_moves:
            is_shown = shown[rank] > 0
            number = last_asked.get((target, rank), 0)
            every.append(
                Facts(rank, target, in_hand[rank], is_shown, held[rank], possible[rank], number)
            )
    if view.pile_size or len(view.hand_sizes) == 2:  # any other seat may be asked
        return every
    targets = {rank: view.targets(rank) for rank in view.legal_moves}
    return [facts for facts in every if facts.target in targets[facts.rank]]


def count_ranks(view: View[Rank]) -> list[int]:
    """The seat's own cards, indexed by rank."""
    counts = [0] * _RANK_PLACES
    for card in view.hand:
        counts[card.rank] += 1
    return counts


def check_to_move(view: View[Rank]) -> None:
    if not view.legal_moves:
        cause = "the game is over" if view.winners else "it is not its turn"
        raise IllegalMoveError(f"seat {view.seat} has no move: {cause}")


def memory_of(view: View[Rank]) -> Memory:
    """A game's views share its latest memory, so only the events since then need reading.

    A memory never changes once it is shared, which makes this safe for threads and Ctrl-C.
    """
    latest: Memory | None = view._cache.memory
    if latest is None:
        latest = Memory.at_start(len(view.hand_sizes))
    if latest.events_read == len(view.history):
        return latest
    if latest.events_read > len(view.history):  # a view that was kept
        return Memory.at_start(len(view.hand_sizes)).after(view.history)
    memory = latest.after(view.history)
    view._cache.memory = memory
    return memory


@dataclass(slots=True)
class Memory:
    """What every seat knows after some events. The lists go by seat, and then by rank."""

    held: list[list[int]]
    draws: list[int]  # of hidden cards
    draws_when_asked: list[list[int]]  # as none of those can still be of the rank
    last_asked: list[dict[tuple[int, Rank], int]]  # by target and rank, as in Facts
    asks: int = 0
    ask: Asked = _NO_ASK  # that the next draw or hand-over answers
    events_read: int = 0

    @staticmethod
    def at_start(players: int) -> Memory:
        return Memory(
            held=[[0] * _RANK_PLACES for _ in range(players)],
            draws=[0] * players,
            draws_when_asked=[[0] * _RANK_PLACES for _ in range(players)],
            last_asked=[{} for _ in range(players)],
        )

    def after(self, history: Sequence[Event]) -> Memory:
        """A new memory, which has also read the rest of this history."""
        held = list(map(list.copy, self.held))
        draws = self.draws.copy()
        draws_when_asked = list(map(list.copy, self.draws_when_asked))
        last_asked = list(map(dict.copy, self.last_asked))
        ask = self.ask
        asks = self.asks
        for event in history[self.events_read :]:
            if type(event) is Asked:  # which is much quicker than `match`
                ask = event
                asks += 1
                last_asked[ask.seat][ask.target, ask.rank] = asks
                draws_when_asked[ask.target][ask.rank] = draws[ask.target]
                if not held[ask.seat][ask.rank]:
                    held[ask.seat][ask.rank] = 1
            elif type(event) is Fished:
                if event.lucky:
                    held[event.seat][ask.rank] += 1
                else:
                    draws[event.seat] += 1
            elif type(event) is Gave:
                held[event.seat][ask.rank] = 0
                held[ask.seat][ask.rank] += len(event.cards)
            elif type(event) is Booked:
                held[event.seat][event.rank] = 0
            elif type(event) is Dealt:
                draws[event.seat] += event.count
        return Memory(held, draws, draws_when_asked, last_asked, asks, ask, len(history))

    def possible(self, seat: int, hand_size: int, ranks: Iterable[Rank]) -> list[int]:
        """As in ``KnownCards``, for these ranks. A bot saves time by naming only its own."""
        unknown = hand_size - sum(self.held[seat])
        draws = self.draws[seat]
        draws_when_asked = self.draws_when_asked[seat]
        possible = [0] * _RANK_PLACES
        for rank in ranks:
            since = draws - draws_when_asked[rank]
            possible[rank] = since if since < unknown else unknown  # `min` takes twice as long
        return possible
