"""The rules of Go Fish, numbered as in docs/rules.md. csrc/engine/gofish.c has the same ones."""

from __future__ import annotations

from functools import cache
from random import Random
from typing import Any

from .._cards import CARDS, Card, Rank, Suit, rank_of
from .._checks import brief, integer, wrong_type
from .._deck import Cards, Deck, Seed
from .._errors import IllegalMoveError, InvalidValueError
from .._stored import pickled_by_name
from ._events import Asked, Booked, Dealt, Event, Fished, Gave, Missed, seen_by
from ._game import AnyGame, Game, State, check_not_over, restore
from ._guess import guess_state
from ._replay import dealing_order, play_log
from ._rules import Rules, book_size, opening_hand
from ._turns import fishing_is_over, most_books, open_to_ask, turn_after
from ._view import View
from ._view_check import check_view

Ask = Rank | int | str | tuple[Rank | int | str, int] | list[Any]
"""A move in Go Fish: a rank or its name, alone or paired with the seat to ask."""


@pickled_by_name
class GoFish(Game[Rank]):
    """A game of Go Fish for two to six ``players``. A move is a rank that the seat to move holds.

    One ``seed`` always gives the same game. With ``pairs``, a book is two cards, not four.
    ``rules`` gives any other house rules.

    Given a ``deck``, the game is dealt from a copy of it as it lies, and runs on its backend. That
    deck must be a whole pack, though it may leave out whole ranks.

    >>> from pycards.games import GoFish
    >>> game = GoFish(seed=1)
    >>> game
    <GoFish for 2: seat 0 to move; hand sizes 7, 7; pile of 38>
    >>> while not game.over:
    ...     events = game.play(game.legal_moves[0])
    >>> game.winner
    1
    """

    __slots__ = ()

    _NAME = "gofish"

    def __init__(
        self,
        seed: Seed = None,
        *,
        deck: Cards | None = None,
        players: int = 2,
        pairs: bool = False,
        rules: Rules | None = None,
    ) -> None:
        self._start(seed, deck, players, pairs, rules)

    @classmethod
    def from_view(cls: type[AnyGame], view: View[Rank], rng: Random) -> AnyGame:
        """A game that gives this view, with the hidden cards placed at random by ``rng``.

        A bot that searches can try its moves on several such guesses. Every placing that fits the
        history can occur, though not all are equally likely. A view that no game of Go Fish gives
        raises ``InvalidValueError``.

        >>> import random
        >>> from pycards.games import GoFish
        >>> view = GoFish(seed=1).view(0)
        >>> guess = GoFish.from_view(view, random.Random(1))
        >>> guess.view(0) == view
        True
        """
        if not isinstance(view, View):
            raise wrong_type("view", "a View", view)
        if not isinstance(rng, Random):
            raise wrong_type("rng", "a random.Random", rng)
        try:
            if view.game == "joker":
                raise InvalidValueError("it is of Joker")
            check_view(view, go_fish_view_by_the_rules)
        except (LookupError, TypeError, ValueError) as error:
            raise InvalidValueError(f"no game of Go Fish gives this view: {error}") from None
        return restore(cls, view.rules, 0, guess_state(view, rng))

    def targets(self, rank: Rank | int | str) -> tuple[int, ...]:
        """The seats that may be asked for a rank, in ascending order.

        It is empty only if the rank is not one of ``legal_moves``.

        >>> from pycards.games import GoFish
        >>> GoFish(seed=1, players=3).targets("seven")
        (1, 2)
        """
        rank = rank_of(rank)
        state = self._game_state
        if rank not in state.legal_moves:
            return ()
        # Kept, since a move is often chosen from these and then checked against them.
        if rank not in state.targets:
            state.targets[rank] = open_to_ask(state.turn, rank, state.hands, state.pile, state.log)
        return state.targets[rank]

    def play(self, move: Ask, target: int | None = None) -> tuple[Event, ...]:
        """Ask the seat ``target`` for a rank, and return the events that the asker saw.

        The target may be left out where there is only one, or come with the rank as a pair. An
        illegal move raises ``IllegalMoveError`` and changes nothing.

        >>> from pycards.games import GoFish
        >>> GoFish(seed=1, players=3).play("seven", target=1)
        (Asked(seat=0, rank=Rank.SEVEN, target=1), Gave(seat=1, cards=(Card('7D'),)))
        """
        state = self._game_state
        is_usual = type(move) is Rank and target is None and len(state.hands) == 2
        if is_usual and move in state.legal_moves:  # as in every simulation, so worth a short cut
            return self._make_or_roll_back((move, 1 - state.turn))
        return self._make_or_roll_back(checked_ask(self, move, target))

    def _deal(self, pack: Deck, players: int) -> State[Rank]:
        """Rule 1: each seat takes its hand from the top, and seat 0 starts."""
        hands = [pack.deal(0) for _ in range(players)]  # empty, and on the pack's backend
        state: State[Rank] = State(pack, hands, books=[()] * players, turn=0, log=[])
        size = opening_hand(self._rules, players)
        for seat in range(players):
            self._deal_to(state, seat, size)
        self._refill_or_pass(state)
        return state

    def _make(self, state: State[Rank], move: tuple[Rank, int]) -> tuple[Event, ...]:
        rank, target = move
        rules = self._rules
        seat = state.turn
        hands = state.hands
        hand = hands[seat]
        state.targets.clear()

        gained = rank  # the only rank that can now make a book
        if hands[target].count_rank(rank):  # Rule 2: a catch.
            suits = 0  # a bit for each
            for card in hands[target].take_rank(rank):
                hand.insert_sorted(card)
                suits |= 1 << (card.code % 4)
            ask, answer = _catch(seat, rank, target, suits)
        elif state.pile:  # Rule 3: "Go Fish!"
            card = state.pile.draw()
            hand.insert_sorted(card)
            gained = card.rank
            ask, answer = _draw(seat, rank, target, card.code)
        else:  # Rule 6: there is nothing to draw.
            ask = _asked(seat, rank, target)
            answer = Missed(seat)
        events: tuple[Event, ...] = ask, answer

        is_book = hand.count_rank(gained) == book_size(rules)
        if is_book:  # Rule 4.
            hand.take_rank(gained)
            events += (_add_book(state, seat, gained),)
        state.log += events

        state.turn = turn_after(rules, len(hands), ask, answer)
        if fishing_is_over(rules, hands, state.pile):  # Rule 7.
            state.legal_moves = ()
        elif state.turn != seat or is_book:  # or else the same ranks are held
            state.legal_moves = _ranks_in(hands[state.turn])
            if not state.legal_moves:
                events += seen_by(seat, self._refill_or_pass(state))
                state.legal_moves = self._moves_at(state)
        return events

    def _refill_or_pass(self, state: State[Rank]) -> list[Event]:
        """Rule 5: an empty hand refills, or is passed over once the pile is gone.

        Returns the events that this added to the log.
        """
        logged = len(state.log)
        hands = state.hands
        pile = state.pile
        while not hands[state.turn] and not fishing_is_over(self._rules, hands, pile):
            if pile:
                self._deal_to(state, state.turn, min(self._rules.refill, len(pile)))
            else:
                state.turn = (state.turn + 1) % len(hands)
        return state.log[logged:]

    def _deal_to(self, state: State[Rank], seat: int, count: int) -> None:
        """Deals to an empty hand, and lays down any books in it."""
        hand = state.hands[seat]
        state.pile.deal_into(hand, count)
        state.log.append(Dealt(seat, count, tuple(hand)))
        if self._rules.pairs:
            for card, _ in hand.discard_pairs():
                state.log.append(_add_book(state, seat, card.rank))
            return
        for rank in _ranks_in(hand):
            if hand.count_rank(rank) == 4:
                hand.take_rank(rank)
                state.log.append(_add_book(state, seat, rank))

    def _move_in(self, event: Event) -> tuple[Rank, int] | None:
        return (event.rank, event.target) if type(event) is Asked else None

    def _moves_at(self, state: State[Rank]) -> tuple[Rank, ...]:
        if fishing_is_over(self._rules, state.hands, state.pile):
            return ()
        return _ranks_in(state.hands[state.turn])

    def _neighbour(self, state: State[Rank], seat: int) -> int:
        return (seat + 1) % len(state.hands)

    def _winners(self, state: State[Rank]) -> tuple[int, ...]:
        return most_books(state.books)


def checked_ask(
    position: GoFish | View[Rank], move: Any, target: int | None = None
) -> tuple[Rank, int]:
    """A legal move as a rank and a target, from any of the forms that ``play`` takes."""
    if isinstance(move, (tuple, list)) and len(move) == 2 and target is None:
        move, target = move
    rank = rank_of(move)
    targets = position.targets(rank)
    if not targets:
        check_not_over(position.legal_moves)
        in_hand = ", ".join(map(str, position.legal_moves))
        raise IllegalMoveError(f"cannot ask for {rank.plural}: ask for a rank held ({in_hand})")

    if target is None:
        if len(targets) == 1:
            return rank, targets[0]
        fault = "say whom to ask"
    else:
        target = integer("a target", target)
        if target in targets:
            return rank, target
        fault = f"cannot ask seat {brief(target)}"
    allowed = " or ".join(map(str, targets))
    raise IllegalMoveError(f"{fault} for {rank.plural}: the target must be {allowed}")


def go_fish_view_by_the_rules(view: View[Rank]) -> View[Rank]:
    """Guesses the hidden cards, and plays the view's history with them."""
    guess = guess_state(view, Random(0))
    game = GoFish(0, deck=dealing_order(guess), players=len(guess.hands), rules=view.rules)
    play_log(game, guess.log)
    ranks = [card.rank for card in view.hand]
    if ranks != sorted(ranks):
        raise InvalidValueError('"hand" is not in order of rank')
    return game.view(view.seat)


def _ranks_in(hand: Deck) -> tuple[Rank, ...]:
    """Ascending, as hands are kept sorted."""
    ranks = []
    last = None
    for card in hand:
        if card.rank is not last:
            last = card.rank
            ranks.append(last)
    return tuple(ranks)


def _add_book(state: State[Rank], seat: int, rank: Rank) -> Booked:
    state.books[seat] = tuple(sorted((*state.books[seat], rank)))
    return _booked(seat, rank)


# Events are immutable and slow to make, so each is made once. Games run 1.5 times as fast.


@cache
def _catch(seat: int, rank: Rank, target: int, suits: int) -> tuple[Asked, Event]:
    cards = tuple(Card(rank, suit) for suit in Suit if suits & (1 << suit.value))
    return Asked(seat, rank, target), Gave(target, cards)


@cache
def _draw(seat: int, rank: Rank, target: int, code: int) -> tuple[Asked, Event]:
    card = CARDS[code]
    is_lucky = card.rank is rank
    return _asked(seat, rank, target), _fished(seat, card, is_lucky)


_asked = cache(Asked)
_fished = cache(Fished)
_booked = cache(Booked)
