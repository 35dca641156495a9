"""Three everyday programs to time, each with every pile a ``Deck`` and again on lists.

Each returns how many steps it played and the first player's score. Given the same shuffles, a
program and its twin play the same game. The lists hold cards, or for blackjack their codes, as
that is quicker.
"""

from collections.abc import Callable
from functools import partial
from random import choice, random
from typing import Any

from ..._cards import Rank, Values
from ..._deck import Deck, PyDeck, deck_class_for
from . import lists

Outcome = tuple[int, int]
Shuffle = Callable[[Any], None]  # an argument, so that the shuffles can be timed apart

_PACK = list(PyDeck())
_ACE = Rank.ACE
_POINTS = Values(lambda card: min(card.rank.low, 10))
_POINTS_BY_CODE = [_POINTS(card) for card in sorted(_PACK)]
_ACES_CODES = frozenset(card.code for card in _PACK if card.rank is _ACE)
_WILD = Rank.EIGHT

_ROUNDS = 120  # about three shoes
_CUT_CARD = 78  # with fewer cards than this, the shoe is shuffled
_WARS = 2
_GAMES_OF_EIGHTS = 5
_MOST_TURNS = 500


def _score(hand: Deck) -> int:
    total = hand.total(_POINTS)
    if total <= 11 and hand.count_rank(_ACE):
        return total + 10
    return total


def _score_of_codes(hand: list[int]) -> int:
    total = 0
    for code in hand:
        total += _POINTS_BY_CODE[code]
    if total <= 11 and not _ACES_CODES.isdisjoint(hand):
        return total + 10
    return total


def blackjack(deck_class: type[Deck], shuffle: Shuffle) -> Outcome:
    shoe = deck_class([])
    tray = deck_class(packs=6)
    wins = 0
    for _ in range(_ROUNDS):
        if len(shoe) < _CUT_CARD:
            tray.move_to(shoe)
            shuffle(shoe)
        player = shoe.deal(2)
        dealer = shoe.deal(2)
        while (ours := _score(player)) < 16:
            player.add(shoe.draw(), bottom=True)
        while (theirs := _score(dealer)) < 17 and ours <= 21:
            dealer.add(shoe.draw(), bottom=True)
        if ours <= 21 and (theirs > 21 or ours > theirs):
            wins += 1
        player.move_to(tray)
        dealer.move_to(tray)
    return _ROUNDS, wins


def blackjack_on_lists(shuffle: Shuffle) -> Outcome:
    shoe: list[int] = []
    tray = lists.PACK * 6
    wins = 0
    for _ in range(_ROUNDS):
        if len(shoe) < _CUT_CARD:
            shoe += tray
            tray.clear()
            shuffle(shoe)
        player = [shoe.pop(), shoe.pop()]
        dealer = [shoe.pop(), shoe.pop()]
        while (ours := _score_of_codes(player)) < 16:
            player.append(shoe.pop())
        while (theirs := _score_of_codes(dealer)) < 17 and ours <= 21:
            dealer.append(shoe.pop())
        if ours <= 21 and (theirs > 21 or ours > theirs):
            wins += 1
        tray += player
        tray += dealer
    return _ROUNDS, wins


def war(deck_class: type[Deck], shuffle: Shuffle) -> Outcome:
    battles = 0
    wins = 0
    for _ in range(_WARS):
        second = deck_class()
        shuffle(second)
        first = second.deal(26)
        while first and second:
            battles += 1
            ours = first.draw()
            theirs = second.draw()
            pot = [ours, theirs]
            while ours.rank == theirs.rank and len(first) > 3 and len(second) > 3:
                pot += first.deal(3)
                pot += second.deal(3)
                ours = first.draw()
                theirs = second.draw()
                pot += [ours, theirs]
            if random() < 0.5:  # or the game could go round for ever
                pot.reverse()
            winner = first if ours.rank > theirs.rank else second
            winner.add(pot, bottom=True)
        if not second:
            wins += 1
    return battles, wins


def war_on_lists(shuffle: Shuffle) -> Outcome:
    battles = 0
    wins = 0
    for _ in range(_WARS):
        pack = _PACK[:]
        shuffle(pack)
        first = pack[:26]
        second = pack[26:]
        while first and second:
            battles += 1
            ours = first.pop(0)
            theirs = second.pop(0)
            pot = [ours, theirs]
            while ours.rank == theirs.rank and len(first) > 3 and len(second) > 3:
                pot += first[:3] + second[:3]
                del first[:3]
                del second[:3]
                ours = first.pop(0)
                theirs = second.pop(0)
                pot += [ours, theirs]
            if random() < 0.5:
                pot.reverse()
            winner = first if ours.rank > theirs.rank else second
            winner.extend(pot)
        if not second:
            wins += 1
    return battles, wins


def crazy_eights(deck_class: type[Deck], shuffle: Shuffle) -> Outcome:
    turns = 0
    wins = 0
    for _ in range(_GAMES_OF_EIGHTS):
        stock = deck_class()
        shuffle(stock)
        hands = [stock.deal(5) for _ in range(4)]
        pile = stock.deal(1)
        for turn in range(_MOST_TURNS):
            hand = hands[turn % 4]
            top = pile[0]
            fits = [c for c in hand if c.rank is _WILD or c.rank is top.rank or c.suit is top.suit]
            if fits:
                card = choice(fits)
                hand.remove(card)
                pile.add(card)
                if not hand:
                    break
            elif stock:
                hand.add(stock.draw(), bottom=True)
            else:
                pile.draw()
                pile.move_to(stock)
                pile.add(top)
                shuffle(stock)
        turns += turn + 1
        if not hands[0]:
            wins += 1
    return turns, wins


def crazy_eights_on_lists(shuffle: Shuffle) -> Outcome:
    turns = 0
    wins = 0
    for _ in range(_GAMES_OF_EIGHTS):
        stock = _PACK[:]
        shuffle(stock)
        hands = [[stock.pop() for _ in range(5)] for _ in range(4)]
        pile = [stock.pop()]
        for turn in range(_MOST_TURNS):
            hand = hands[turn % 4]
            top = pile[-1]
            fits = [c for c in hand if c.rank is _WILD or c.rank is top.rank or c.suit is top.suit]
            if fits:
                card = choice(fits)
                hand.remove(card)
                pile.append(card)
                if not hand:
                    break
            elif stock:
                hand.append(stock.pop())
            else:
                stock = pile[:-1]
                pile = [top]
                shuffle(stock)
        turns += turn + 1
        if not hands[0]:
            wins += 1
    return turns, wins


# Each is named for one of its steps.
PROGRAMS = {
    "blackjack round": (blackjack, blackjack_on_lists),
    "War battle": (war, war_on_lists),
    "Crazy Eights turn": (crazy_eights, crazy_eights_on_lists),
}


def program_for(name: str, contender: str) -> Callable[[Shuffle], Outcome]:
    on_decks, on_lists = PROGRAMS[name]
    if contender == "list":
        return on_lists
    return partial(on_decks, deck_class_for(contender))


def shuffle_for(contender: str) -> Shuffle:
    if contender == "list":
        return lists.shuffle
    return deck_class_for(contender).shuffle
