"""Places the cards that a seat has not seen in Go Fish, at random, where its history allows.

Each card that another seat drew unseen is a ``Draw``. The history says which draws could have
brought each rank. Some cards must have come in one of those: a card later handed over or laid
down, or one that an ask gave away. Each is a ``Claim``, and those are matched to draws first. The
other draws then take unseen cards at random, and what is left is the pile.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from random import Random

from .._cards import CARDS, Card, Rank
from .._deck import Deck
from .._errors import InvalidValueError
from ._events import Asked, Booked, Dealt, Event, Fished, Gave, Missed
from ._game import State
from ._rules import book_size
from ._view import View

_RANK_PLACES = Rank.ACE + 1  # in a list that is indexed by rank
_NEVER_LEFT = 2 * len(CARDS)  # after the order of any claim


@dataclass(slots=True, eq=False)
class Draw:
    hand: Hand
    number: int  # among this seat's draws
    not_of_rank: Rank | None  # or it would have been shown as lucky
    card: Card | None = None
    claim: Claim | None = None

    def could_still_be(self, rank: Rank) -> bool:
        return self.number >= self.hand.had_none_until[rank] and self.not_of_rank is not rank


@dataclass(slots=True, eq=False)
class Claim:
    """A card that must have come in one of these draws."""

    card: Card
    draws: list[Draw]
    order: int  # in which cards left their hands, those still held last


@dataclass(slots=True, eq=False)
class Hand:
    """What is known of another seat's hand."""

    draws: list[Draw] = field(default_factory=list)
    # By rank: the number of the first draw that can have brought one which is still there.
    had_none_until: list[int] = field(default_factory=lambda: [0] * _RANK_PLACES)
    # For each rank asked for with a card that nobody has seen: the draws that can have brought it.
    asked_with: dict[Rank, list[Draw]] = field(default_factory=dict)
    cards: list[list[Card]] = field(default_factory=lambda: [[] for _ in range(_RANK_PLACES)])

    def add_draw(self, not_of_rank: Rank | None = None) -> None:
        if len(self.draws) == len(CARDS):
            raise _no_fit("one seat draws more than a pack")
        self.draws.append(Draw(self, len(self.draws), not_of_rank))

    def draws_for(self, rank: Rank) -> list[Draw]:
        since = self.draws[self.had_none_until[rank] :]
        return [draw for draw in since if draw.not_of_rank is not rank]


def guess_state(view: View[Rank], rng: Random) -> State[Rank]:
    """Raises ``InvalidValueError`` if no cards fit. It does not check the history by the rules."""
    guess = _Guess(view, rng)
    guess.follow_history()
    guess.place_cards()
    return guess.state()


def _no_fit(cause: str) -> InvalidValueError:
    return InvalidValueError(f"no hidden cards fit its history: {cause}")


def _unseen_cards(view: View[Rank]) -> list[Card]:
    seen: list[Card] = []
    for event in view.history:
        if type(event) is Gave or type(event) is Dealt:
            seen += event.cards or ()
        elif type(event) is Fished and event.card:
            seen.append(event.card)
    seen_codes = {card.code for card in seen}  # which hash sooner than cards
    ranks = view.rules.ranks
    return [card for card in CARDS if card.code not in seen_codes and card.rank in ranks]


class _Guess:
    def __init__(self, view: View[Rank], rng: Random) -> None:
        self.view = view
        self.rng = rng
        self.book_size = book_size(view.rules)
        self.hands = {seat: Hand() for seat in range(len(view.hand_sizes)) if seat != view.seat}
        self.claims: list[Claim] = []
        self.unseen = _unseen_cards(view)
        rng.shuffle(self.unseen)

    # What the history says. The viewer has no `Hand`, so it is None below.

    def follow_history(self) -> None:
        ask = None
        cause = None  # of a book: the last event that was not one
        for event in self.view.history:
            hand = self.hands.get(event.seat)
            if type(event) is Booked:
                if hand:
                    self._lay_down(hand, event.rank, cause)
                continue
            cause = event
            if type(event) is Asked:
                ask = event
                if hand and not hand.cards[ask.rank] and ask.rank not in hand.asked_with:
                    hand.asked_with[ask.rank] = hand.draws_for(ask.rank)
            elif type(event) is Dealt:
                if hand:
                    for _ in range(event.count):
                        hand.add_draw()
            elif ask and type(event) is Gave:
                self._hand_over(hand, self.hands.get(ask.seat), ask.rank, event.cards)
            elif ask and (type(event) is Fished or type(event) is Missed):
                self._go_fish(ask, event)
            else:
                raise _no_fit(f"{type(event).__name__} is out of place")

        for hand in self.hands.values():
            for rank, draws in hand.asked_with.items():
                card = self._take_unseen(rank)
                self._claim(card, draws)
                hand.cards[rank].append(card)

    def _hand_over(
        self, giver: Hand | None, asker: Hand | None, rank: Rank, cards: tuple[Card, ...]
    ) -> None:
        if giver:
            hidden = [card for card in cards if card not in giver.cards[rank]]
            self._give_up(giver, rank, hidden)
        if asker:
            asker.cards[rank] += cards

    def _go_fish(self, ask: Asked, answer: Fished | Missed) -> None:
        target = self.hands.get(ask.target)
        if target:
            target.had_none_until[ask.rank] = len(target.draws)
        asker = self.hands.get(answer.seat)
        if asker and type(answer) is Fished:
            if answer.card:
                asker.cards[ask.rank].append(answer.card)
            else:
                asker.add_draw(not_of_rank=ask.rank)

    def _lay_down(self, hand: Hand, rank: Rank, cause: Event | None) -> None:
        hidden = [self._take_unseen(rank) for _ in range(self.book_size - len(hand.cards[rank]))]
        if type(cause) is Dealt:  # a deal can bring more of a rank than make a book
            for card in hidden:
                self._claim(card, hand.draws_for(rank))
            return
        if type(cause) is Fished and not cause.lucky and hidden:  # that draw made the book
            self._claim(hidden.pop(), hand.draws[-1:])
        self._give_up(hand, rank, hidden)

    def _give_up(self, hand: Hand, rank: Rank, hidden: list[Card]) -> None:
        """The hand parts with all that it has of a rank: the known cards, and these."""
        if len(hidden) > 1:
            self.rng.shuffle(hidden)  # as the first is the one that it asked with
        for card in hidden:
            draws = hand.asked_with.pop(rank, []) or hand.draws_for(rank)
            self._claim(card, draws)
        hand.cards[rank] = []
        hand.had_none_until[rank] = len(hand.draws)

    def _take_unseen(self, rank: Rank) -> Card:
        for place, card in enumerate(self.unseen):
            if card.rank is rank:
                return self.unseen.pop(place)
        raise _no_fit(f"it needs another {rank}")

    def _claim(self, card: Card, draws: list[Draw]) -> None:
        self.claims.append(Claim(card, draws, len(self.claims)))

    # Matching cards to draws. Both searches move earlier choices out of the way where they must.

    def place_cards(self) -> None:
        for claim in self.claims:
            if not self._meet(claim, set()):
                raise _no_fit(f"no draw can have brought that {claim.card.rank}")
        draws = [draw for hand in self.hands.values() for draw in hand.draws]
        for draw in draws:
            if not draw.card and not self._fill(draw, draws, {draw}):
                raise _no_fit("none is left for a draw")
        self.rng.shuffle(self.unseen)

    def _meet(self, claim: Claim, tried: set[Draw]) -> bool:
        """Gives the claim a draw, and says whether it could."""
        draw = self._free_a_draw(claim, tried)
        if draw is None:
            return False
        draw.card = claim.card
        draw.claim = claim
        return True

    def _free_a_draw(self, claim: Claim, tried: set[Draw]) -> Draw | None:
        empty = [draw for draw in claim.draws if not draw.card]
        if empty:
            return self.rng.choice(empty)
        for draw in claim.draws:
            if draw not in tried and draw.claim:
                tried.add(draw)
                if self._meet(draw.claim, tried):
                    return draw
        return None

    def _fill(self, draw: Draw, draws: list[Draw], tried: set[Draw]) -> bool:
        """Gives the draw a card, and says whether it could."""
        in_hand = draw.hand.cards
        most = self.book_size - 1  # one more would have been a book
        ranks = {
            rank
            for rank in self.view.rules.ranks
            if len(in_hand[rank]) < most and draw.could_still_be(rank)
        }
        spare = [card for card in self.unseen if card.rank in ranks]
        if spare:
            draw.card = self.rng.choice(spare)
            self.unseen.remove(draw.card)
            in_hand[draw.card.rank].append(draw.card)
            return True

        for other in draws:
            if other in tried or not other.card:
                continue
            if other.claim:
                can_move = draw in other.claim.draws
            elif other.hand is draw.hand:
                can_move = draw.could_still_be(other.card.rank)
            else:
                can_move = other.card.rank in ranks
            if can_move:
                tried.add(other)
                _move(other, draw)
                if self._fill(other, draws, tried):
                    return True
                _move(draw, other)
        return False

    # The result

    def state(self) -> State[Rank]:
        view = self.view
        hands = []
        for seat in range(len(view.hand_sizes)):
            if seat == view.seat:
                hands.append(Deck(view.hand))
            else:
                by_rank = self.hands[seat].cards
                hands.append(Deck([card for cards in by_rank for card in cards]))
        return State(Deck(self.unseen), hands, list(view.books), view.player, self._full_log())

    def _full_log(self) -> list[Event]:
        """The history, with each hidden card filled in."""
        draws = {seat: iter(hand.draws) for seat, hand in self.hands.items()}
        log = []
        for event in self.view.history:
            if event.seat in draws:
                if type(event) is Fished and event.card is None:
                    event = Fished(event.seat, next(draws[event.seat]).card, False)
                elif type(event) is Dealt:
                    dealt = [next(draws[event.seat]) for _ in range(event.count)]
                    dealt.sort(key=_place_in_deal)
                    cards = tuple(draw.card for draw in dealt if draw.card)
                    event = Dealt(event.seat, event.count, cards)
            log.append(event)
        return log


def _move(source: Draw, empty: Draw) -> None:
    card = source.card
    if card and source.hand is not empty.hand:
        source.hand.cards[card.rank].remove(card)
        empty.hand.cards[card.rank].append(card)
    empty.card = card
    empty.claim = source.claim
    source.card = None
    source.claim = None


def _place_in_deal(draw: Draw) -> tuple[int, int]:
    """By rank. A pair is laid down from the front, so within one, those that left first."""
    assert draw.card
    order = draw.claim.order if draw.claim else _NEVER_LEFT
    return draw.card.rank, order
