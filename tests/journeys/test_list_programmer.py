"""Someone who has used lists writes three games, and then swaps `list` for `Deck`."""

import random

import pytest

from pycards import Card, Deck, Rank


def shuffled(pile, seed):
    pack = pile(Deck())
    random.Random(seed).shuffle(pack)
    return pack


def war(pile, seed):
    pack = shuffled(pile, seed)
    north, south = pack[::2], pack[1::2]
    table = pile([])
    battles = 0
    while north != [] and south != [] and battles < 500:
        battles += 1
        table += [north.pop(0), south.pop(0)]
        if table[-2].rank == table[-1].rank:
            table.extend(north[:3] + south[:3])
            del north[:3], south[:3]
        else:
            winner = north if table[-2].rank > table[-1].rank else south
            winner.extend(table)
            table.clear()
    return battles, list(north), list(south)


def solitaire(pile, seed):
    stock = shuffled(pile, seed)
    columns = [pile([stock.pop() for _ in range(size)]) for size in range(1, 8)]
    homes = {suit: pile([]) for suit in ("hearts", "spades", "clubs", "diamonds")}
    waste = pile([])

    def play_from(source):
        card = source[-1]
        if card.rank.low == len(homes[card.suit]) + 1:
            homes[card.suit].append(source.pop())
            return True
        for column in columns if source is waste else []:
            if column == []:
                fits = card.rank == Rank.KING
            else:
                fits = column[-1].color != card.color and column[-1].rank.low == card.rank.low + 1
            if fits:
                column.append(source.pop())
                return True
        return False

    for _ in range(150):
        if any(source and play_from(source) for source in [*columns, waste]):
            continue
        if not stock:
            stock, waste = waste[::-1], pile([])
        if stock:
            waste.append(stock.pop())
    return [list(each) for each in [*homes.values(), *columns, waste, stock]]


def hearts(pile, seed):
    pack = shuffled(pile, seed)
    hands = [pack[seat::4] for seat in range(4)]
    scores = [0] * 4
    leader = next(seat for seat in range(4) if Card("2C") in hands[seat])
    while hands[leader]:
        trick = pile([])
        for turn in range(4):
            hand = hands[(leader + turn) % 4]
            following = [card for card in hand if trick and card.suit == trick[0].suit]
            card = min(following) if following else max(hand)
            hand.remove(card)
            trick.append(card)
        best = max(card for card in trick if card.suit == trick[0].suit)
        leader = (leader + trick.index(best)) % 4
        scores[leader] += sum(card.suit == "hearts" for card in trick)
        scores[leader] += 13 * trick.count(Card("QS"))
    assert sum(scores) == 26
    return scores


@pytest.mark.parametrize("game", [war, solitaire, hearts])
def test_a_game_written_on_lists_plays_the_same_on_decks(kind, game):
    on_lists = [game(list, seed) for seed in range(5)]
    assert [game(kind, seed) for seed in range(5)] == on_lists
    assert on_lists[0] != on_lists[1]


@pytest.mark.parametrize("times", [-1, 0, 1, 6])
def test_a_shoe_is_a_pack_times_a_number(kind, times):
    shoe = alias = kind()
    assert shoe * times == times * shoe == list(Deck()) * times
    assert (type(shoe * times), shoe) == (kind, Deck())
    shoe *= times
    assert alias == list(Deck()) * times
    assert kind([]) * 10**30 == []


def test_a_list_that_gains_a_decks_cards_is_still_the_same_list(kind):
    table = alias = [None]
    table += kind("AS KD")
    assert alias == [None, *kind("AS KD")]
