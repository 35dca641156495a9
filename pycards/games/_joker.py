"""The rules of Joker, which is Old Maid."""

from random import Random
from typing import Any

from .._checks import brief, integer
from .._deck import Cards, Deck, Seed
from .._errors import IllegalMoveError
from .._stored import pickled_by_name
from ._events import Dealt, Event, Paired, Picked
from ._game import Game, State, check_not_over
from ._rules import Rules
from ._turns import empty_hands, largest_hand, nearest_with_cards, picking_is_over, shares_of


@pickled_by_name
class Joker(Game[int]):
    """A game of Joker, or Old Maid, for two to six ``players``.

    A move is a position in the hand to pick from, counted from 0. One ``seed`` always gives the
    same deal, and the same shuffles of the hands. With ``old_maid``, the odd card is a queen, not a
    Joker. ``rules`` gives any other house rules.

    Given a ``deck``, the game is dealt from a copy of it as it lies, and runs on its backend. That
    deck must be the game's pack with its odd card, though it may leave out whole ranks. With three
    or more players, the seed also shuffles each hand before the first pick.

    >>> from pycards.games import Joker
    >>> game = Joker(seed=1, players=3)
    >>> game
    <Joker for 3: seat 2 to move; hand sizes 3, 6, 8>
    >>> while not game.over:
    ...     events = game.play(0)
    >>> game.loser, game.winners
    (2, (0, 1))
    """

    __slots__ = ()

    _NAME = "joker"

    def __init__(
        self,
        seed: Seed = None,
        *,
        deck: Cards | None = None,
        players: int = 2,
        old_maid: bool = False,
        rules: Rules | None = None,
    ) -> None:
        self._start(seed, deck, players, old_maid, rules)
        if players > 2:  # of two, the one who has the odd card picks first
            self._begin_at(self._deal(self._pack_with_hands_shuffled(), players))

    @property
    def loser(self) -> int | None:
        """The seat left with the odd card, or ``None`` until the game is over."""
        if not self.over:
            return None
        return next(seat for seat, hand in enumerate(self._game_state.hands) if hand)

    def play(self, move: int) -> tuple[Event, ...]:
        """Pick the card at this position, and return the events that the picker saw.

        It comes from the nearest earlier seat that has any cards. A position that is not one of
        ``legal_moves`` raises ``IllegalMoveError`` and changes nothing.

        >>> from pycards.games import Joker
        >>> picked, paired = Joker(seed=1).play(0)
        >>> picked
        Picked(seat=1, position=0, card=Card('4C'), target=0)
        """
        return self._make_or_roll_back(self._checked(move))

    def _deal(self, pack: Deck, players: int) -> State[int]:
        hands = [pack.deal(share) for share in shares_of(len(pack), players)]
        log: list[Event] = [Dealt(seat, len(hand), tuple(hand)) for seat, hand in enumerate(hands)]
        for seat in reversed(range(players)):
            log += [Paired(seat, pair) for pair in hands[seat].discard_pairs()]
        first_to_move = largest_hand([len(hand) for hand in hands])
        return State(pack, hands, books=[()] * players, turn=first_to_move, log=log)

    def _pack_with_hands_shuffled(self) -> Deck:
        """A pack that deals the same hands and pairs, with the rest of each hand in random order.

        Three of a rank leave their last card, so a hand as dealt has the odd card near its front.
        The order goes into the deal so that it is in the log, from which stored games are replayed.
        """
        state = self._game_state
        rng = Random(f"deal {self._seed}")  # apart from the numbers of the later shuffles
        pack = state.pile.copy()
        for event in state.log:
            if type(event) is Dealt and event.cards:
                kept = state.hands[event.seat]
                kept.sort()  # so that a game's own deal, given as a deck, repeats that game
                kept.shuffle(rng)
                thrown_away = [card for card in event.cards if card not in kept]
                pack.add([*thrown_away, *kept], bottom=True)
        return pack

    def _make(self, state: State[int], move: int) -> tuple[Event, ...]:
        seat = state.turn
        target = self._neighbour(state, seat)
        hand = state.hands[seat]
        rng = self._rng_at(state)  # before the log has this pick
        card = state.hands[target].draw_at(move)
        hand.add(card, bottom=True)
        events: tuple[Event, ...] = (Picked(seat, move, card, target),)
        if hand.count_rank(card.rank) == 2:
            first, second = hand.take_rank(card.rank)
            events += (Paired(seat, (first, second)),)
        state.log += events
        hand.shuffle(rng)  # or the other seat would know where its card went
        state.turn = nearest_with_cards(state.hands, seat, +1)
        state.legal_moves = self._moves_at(state)
        return events

    def _move_in(self, event: Event) -> int | None:
        return event.position if type(event) is Picked else None

    def _moves_at(self, state: State[int]) -> tuple[int, ...]:
        hand_sizes = list(map(len, state.hands))
        if picking_is_over(hand_sizes):
            return ()
        target = self._neighbour(state, state.turn)
        return tuple(range(hand_sizes[target]))

    def _neighbour(self, state: State[int], seat: int) -> int:
        return nearest_with_cards(state.hands, seat, -1)

    def _winners(self, state: State[int]) -> tuple[int, ...]:
        return empty_hands(state.hands)

    def _checked(self, move: int) -> int:
        position = integer("a position", move)
        check_not_over(self.legal_moves)
        if position not in self.legal_moves:
            raise IllegalMoveError(
                f"cannot pick position {brief(position)}: use 0 to {self.legal_moves[-1]}"
            )
        return position

    def _rng_at(self, state: State[int]) -> Random:
        """Saved games rely on the shuffles following from the seed in just this way."""
        if state.rng is None:
            state.rng = Random(self._seed)
            for event in state.log:
                if type(event) is Picked:
                    state.rng.getrandbits(256)
        return state.rng

    def _as_data(self) -> dict[str, Any]:
        return super()._as_data() | {"seed": str(self._seed)}
