"""Places the cards that a seat has not seen in Go Fish, at random, where its history allows.

Each card that another seat drew unseen is a ``Draw``. The history says which draws could have
brought each rank. Some cards must have come in one of those: a card later handed over or laid
down, or one that an ask gave away. Those are matched to draws first. The other draws then take
unseen cards at random, and what is left is the pile.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from random import Random

from .._cards import CARDS, Card, Rank
from .._deck import Deck
from ._events import Asked, Booked, Dealt, Event, Fished, Gave, Missed
from ._game import State
from ._records import View
from ._rules import book_size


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
    """What is known of another seat's hand. The lists are indexed by rank."""

    draws: list[Draw] = field(default_factory=list)
    had_none_until: list[int] = field(default_factory=lambda: [0] * 15)  # a draw's number
    asked_with: dict[Rank, list[Draw]] = field(default_factory=dict)  # one of these is that rank
    cards: list[list[Card]] = field(default_factory=lambda: [[] for _ in range(15)])

    def draws_for(self, rank: Rank) -> list[Draw]:
        return [d for d in self.draws[self.had_none_until[rank] :] if d.not_of_rank is not rank]


def guess_state(view: View[Rank], rng: Random) -> State[Rank]:
    """Raises ``LookupError`` or ``ValueError`` where the view is of no game."""
    guess = _Guess(view, rng)
    guess.follow_history()
    guess.place_cards()
    return guess.state()


class _Guess:
    def __init__(self, view: View[Rank], rng: Random) -> None:
        self.view, self.rng = view, rng
        self.book_size = book_size(view.rules)
        self.hands = {seat: Hand() for seat in range(len(view.hand_sizes)) if seat != view.seat}
        self.claims: list[Claim] = []
        self.books: list[tuple[Rank, ...]] = [()] * len(view.hand_sizes)

        seen: list[Card] = []
        for event in view.history:
            if type(event) is Gave or type(event) is Dealt:
                seen += event.cards or ()
            elif type(event) is Fished and event.card:
                seen.append(event.card)
        codes = {card.code for card in seen}
        if not codes.issuperset([card.code for card in view.hand]):
            raise ValueError("a card in the hand came from nowhere")
        self.unseen = [c for c in CARDS if c.code not in codes and c.rank in view.ranks]
        rng.shuffle(self.unseen)

    # What the history says

    def follow_history(self) -> None:
        hands, previous, ask = self.hands, None, None
        for event in self.view.history:
            hand = hands.get(event.seat)
            if type(event) is Asked:
                ask, rank = event, event.rank
                if hand and not hand.cards[rank] and rank not in hand.asked_with:
                    hand.asked_with[rank] = hand.draws_for(rank)
            elif type(event) is Dealt:
                for _ in range(event.count if hand else 0):
                    self._add_draw(hands[event.seat], None)
            elif type(event) is Booked:
                self.books[event.seat] = tuple(sorted((*self.books[event.seat], event.rank)))
                if hand:
                    self._lay_down(hand, event.rank, previous)
                continue
            elif ask and type(event) is Gave:
                self._hand_over(hand, hands.get(ask.seat), event.cards)
            elif ask and (type(event) is Fished or type(event) is Missed):
                if target := hands.get(ask.target):
                    target.had_none_until[rank] = len(target.draws)
                if hand and type(event) is Fished:
                    if event.card:
                        hand.cards[rank].append(event.card)
                    else:
                        self._add_draw(hand, rank)
            else:
                raise ValueError(event)
            previous = event

        for hand in hands.values():
            for rank, draws in hand.asked_with.items():
                hand.cards[rank].append(self._claim(self._take_unseen(rank), draws))

    def _add_draw(self, hand: Hand, not_of_rank: Rank | None) -> None:
        hand.draws.append(Draw(hand, len(hand.draws), not_of_rank))

    def _hand_over(self, giver: Hand | None, asker: Hand | None, cards: tuple[Card, ...]) -> None:
        rank = cards[0].rank
        if giver:
            self._give_up(giver, rank, [card for card in cards if card not in giver.cards[rank]])
        if asker:
            asker.cards[rank] += cards

    def _lay_down(self, hand: Hand, rank: Rank, cause: Event | None) -> None:
        hidden = [self._take_unseen(rank) for _ in range(self.book_size - len(hand.cards[rank]))]
        if type(cause) is Dealt:  # a deal can bring more of a rank than make a book
            for card in hidden:
                self._claim(card, hand.draws_for(rank))
            return
        if type(cause) is Fished and not cause.lucky:
            self._claim(hidden.pop(), hand.draws[-1:])
        self._give_up(hand, rank, hidden)

    def _give_up(self, hand: Hand, rank: Rank, hidden: list[Card]) -> None:
        """The hand parts with all that it has of a rank: the known cards, and these."""
        if len(hidden) > 1:
            self.rng.shuffle(hidden)
        for card in hidden:
            self._claim(card, hand.asked_with.pop(rank, []) or hand.draws_for(rank))
        hand.cards[rank], hand.had_none_until[rank] = [], len(hand.draws)

    def _take_unseen(self, rank: Rank) -> Card:
        for place, card in enumerate(self.unseen):
            if card.rank is rank:
                return self.unseen.pop(place)
        raise ValueError(rank)

    def _claim(self, card: Card, draws: list[Draw]) -> Card:
        self.claims.append(Claim(card, draws, len(self.claims)))
        return card

    # Matching cards to draws. Both searches move earlier choices out of the way where they must.

    def place_cards(self) -> None:
        draws = [draw for hand in self.hands.values() for draw in hand.draws]
        if not all(self._meet(claim, set()) for claim in self.claims):
            raise ValueError("a card came in no draw")
        if not all(draw.card or self._fill(draw, draws, {draw}) for draw in draws):
            raise ValueError("a draw brought no card")
        self.rng.shuffle(self.unseen)

    def _meet(self, claim: Claim, tried: set[Draw]) -> bool:
        if empty := [draw for draw in claim.draws if not draw.card]:
            draw = self.rng.choice(empty)
            draw.card, draw.claim = claim.card, claim
            return True
        for draw in claim.draws:
            if draw not in tried and draw.claim:
                tried.add(draw)
                if self._meet(draw.claim, tried):
                    draw.card, draw.claim = claim.card, claim
                    return True
        return False

    def _fill(self, draw: Draw, draws: list[Draw], tried: set[Draw]) -> bool:
        held, full = draw.hand.cards, self.book_size - 1  # one more would have been a book
        ranks = {r for r in self.view.ranks if len(held[r]) < full and draw.could_still_be(r)}
        if spare := [card for card in self.unseen if card.rank in ranks]:
            card = draw.card = self.rng.choice(spare)
            self.unseen.remove(card)
            held[card.rank].append(card)
            return True

        for other in draws:
            if other in tried or not other.card:
                continue
            rank = other.card.rank
            if other.claim:
                can_move = draw in other.claim.draws
            else:
                can_move = draw.could_still_be(rank) if other.hand is draw.hand else rank in ranks
            if can_move:
                tried.add(other)
                _move(other, draw)
                if self._fill(other, draws, tried):
                    return True
                _move(draw, other)
        return False

    # The result

    def state(self) -> State[Rank]:
        view, hands = self.view, []
        for seat in range(len(view.hand_sizes)):
            other = self.hands.get(seat)
            hands.append(Deck([c for each in other.cards for c in each] if other else view.hand))
        return State(Deck(self.unseen), hands, self.books, view.player, self._full_log())

    def _full_log(self) -> list[Event]:
        draws, log = {seat: iter(hand.draws) for seat, hand in self.hands.items()}, []
        for event in self.view.history:
            if type(event) is Fished and event.card is None:
                event = Fished(event.seat, next(draws[event.seat]).card, False)
            elif type(event) is Dealt and event.cards is None:
                dealt = sorted([next(draws[event.seat]) for _ in range(event.count)], key=_in_hand)
                event = Dealt(event.seat, event.count, tuple(d.card for d in dealt if d.card))
            log.append(event)
        return log


def _move(source: Draw, empty: Draw) -> None:
    if source.card and source.hand is not empty.hand:
        source.hand.cards[source.card.rank].remove(source.card)
        empty.hand.cards[source.card.rank].append(source.card)
    empty.card, empty.claim, source.card, source.claim = source.card, source.claim, None, None


def _in_hand(draw: Draw) -> tuple[int, int]:
    """By rank. A pair is laid down from the front, so within one, those that left first."""
    return draw.card.rank if draw.card else 0, draw.claim.order if draw.claim else len(CARDS) * 2
