"""Any sequence of calls leaves two decks the same as two ordinary lists."""

import bisect
import random

import pytest
from helpers import sizes
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from pycards import Card, PyDeck, Rank, Suit, Values

cards = st.integers(0, 52).map(Card.from_code)
piles = st.lists(cards, max_size=30)
ranks = st.sampled_from(Rank)
counts = st.integers(0, 20)
indexes = st.integers(-20, 20)
values = st.sampled_from(
    [
        Values(ranks={"A": 4, "K": 3, "2": -1}, cards={"Joker": 2}),
        Values.order(suits="C D H S", by_suit=True),
        Values(lambda card: card.code**5 % 7 - 10**13),
    ]
)
keys = st.none() | values | st.just(lambda card: (card.color or "", -card.rank))


def rank_of(card):
    return card.rank


class TwoDecks(RuleBasedStateMachine):
    def __init__(self, kinds):
        super().__init__()
        self.kinds = kinds

    @initialize(first=piles, second=piles)
    def start(self, first, second):
        self.deck = self.kinds[0](first)
        self.model = list(first)
        self.other = self.kinds[1](second)
        self.other_model = list(second)

    def raises(self, too_few, call, *args):
        if too_few:
            with pytest.raises(IndexError):
                call(*args)
        return too_few

    @invariant()
    def agree(self):
        for deck, model in (self.deck, self.model), (self.other, self.other_model):
            assert (list(deck), len(deck)) == (model, len(model))
            assert deck == model
            assert type(deck).from_codes(bytes(deck)) == tuple(model)
            assert not model or deck[-1] == model[-1]

    @rule()
    def swap(self):
        self.deck, self.other = self.other, self.deck
        self.model, self.other_model = self.other_model, self.model

    @rule(seed=st.integers(0, 2**64 - 1))
    def shuffle(self, seed):
        twin = PyDeck(self.model)
        twin.shuffle(seed)
        self.deck.shuffle(seed)
        assert sorted(twin) == sorted(self.model)
        self.model = list(twin)

    @rule(times=st.integers(0, 3))
    def riffle(self, times):
        self.deck.riffle(times)
        half = (len(self.model) + 1) // 2
        for _ in range(times):
            self.model = [self.model[i // 2 + i % 2 * half] for i in range(len(self.model))]

    @rule(count=counts)
    def cut(self, count):
        if not self.raises(count > len(self.model), self.deck.cut, count):
            self.deck.cut(count)
            self.model = self.model[count:] + self.model[:count]

    @rule(times=st.integers(0, 3), seed=st.integers(0, 2**64 - 1))
    def riffle_by_hand(self, times, seed):
        twin = PyDeck(self.model)
        for deck in twin, self.deck:
            deck.riffle(times, perfect=False, seed=seed)
        assert sorted(twin) == sorted(self.model)
        self.model = list(twin)

    @rule(ace_high=st.booleans(), by_suit=st.booleans(), reverse=st.booleans())
    def sort(self, ace_high, by_suit, reverse):
        def place(card):
            suit = (4 if card.suit is None else card.suit.value) if by_suit else 0
            return suit, card.rank if ace_high or card.rank != Rank.ACE else 1

        self.deck.sort(ace_high=ace_high, by_suit=by_suit, reverse=reverse)
        self.model.sort(key=place, reverse=reverse)

    @rule(modulus=st.integers(1, 53), reverse=st.booleans())
    def sort_by_key(self, modulus, reverse):
        for pile in self.deck, self.model:
            pile.sort(key=lambda card: card.code % modulus, reverse=reverse)

    @rule()
    def reverse(self):
        self.deck.reverse()
        self.model.reverse()

    @rule()
    def clear(self):
        self.other.clear()
        self.other_model.clear()

    @rule(index=st.integers(-40, 40) | st.sampled_from([-(2**70), 2**70]), more=piles)
    def insert(self, index, more):
        self.deck.insert(index, more[0] if len(more) == 1 else more)
        self.model[index:index] = more

    @rule(players=st.integers(1, 5), size=st.none() | st.integers(0, 6))
    def deal_hands(self, players, size):
        count = len(self.model) if size is None else players * size
        if not self.raises(count > len(self.model), self.deck.deal_hands, players, size):
            hands = [[] for _ in range(players)]
            for place in range(count):
                hands[place % players].append(self.model.pop(0))
            assert [list(hand) for hand in self.deck.deal_hands(players, size)] == hands

    @rule(part=st.slices(20), extra=st.lists(cards, max_size=1))
    def remove_several(self, part, extra):
        wanted = self.model[part] + extra
        rest = list(self.model)
        try:
            for card in wanted:
                rest.remove(card)
        except ValueError:
            assert not self.deck.has(wanted)
            with pytest.raises(ValueError, match="not among these cards"):
                self.deck.remove(wanted)
        else:
            assert self.deck.has(wanted)
            assert list(self.deck - wanted) == rest
            self.deck -= wanted
            self.model = rest

    @rule(suit=st.sampled_from(Suit))
    def take_suit(self, suit):
        taken = [card for card in self.model if card.suit is suit]
        assert self.deck.count_suit(suit) == len(taken)
        assert self.deck.of_suit(suit) == taken
        assert list(self.deck.take_suit(suit)) == taken
        self.model = [card for card in self.model if card.suit is not suit]

    @rule()
    def draw(self):
        if not self.raises(not self.model, self.deck.draw):
            assert self.deck.draw() == self.model.pop(0)

    @rule(index=indexes)
    def draw_at(self, index):
        size = len(self.model)
        if not self.raises(not -size <= index < size, self.deck.draw_at, index):
            assert self.deck[index] == self.deck.draw_at(index) == self.model.pop(index)

    @rule(index=indexes, card=cards)
    def assign(self, index, card):
        size = len(self.model)
        if not self.raises(not -size <= index < size, self.deck.__setitem__, index, card):
            self.deck[index] = self.model[index] = card

    @rule(index=indexes)
    def delete(self, index):
        size = len(self.model)
        if not self.raises(not -size <= index < size, self.deck.__delitem__, index):
            del self.deck[index], self.model[index]

    @rule(part=st.slices(20), more=piles)
    def assign_slice(self, part, more):
        if part.step not in (None, 1):
            more = (more + self.model)[: len(self.model[part])]
        self.deck[part] = self.model[part] = more

    @rule(part=st.slices(20))
    def delete_slice(self, part):
        del self.deck[part], self.model[part]

    @rule(seed=st.integers(0, 99))
    def shuffle_by_the_random_module(self, seed):
        for pile in self.deck, self.model:
            random.Random(seed).shuffle(pile)

    @rule(count=counts)
    def deal(self, count):
        if not self.raises(count > len(self.model), self.deck.deal, count):
            self.other = self.deck.deal(count)
            self.other_model = self.model[:count]
            del self.model[:count]

    @rule(count=counts, sorts_first=st.booleans())
    def deal_into(self, count, sorts_first):
        if sorts_first:
            self.other.sort()
            self.other_model.sort(key=rank_of)
        if self.raises(count > len(self.model), self.deck.deal_into, self.other, count):
            return
        if self.other_model == sorted(self.other_model, key=rank_of):
            self.deck.deal_into(self.other, count)
            for _ in range(count):
                bisect.insort(self.other_model, self.model.pop(0), key=rank_of)
        else:
            with pytest.raises(ValueError, match="sort it first"):
                self.deck.deal_into(self.other, count)

    @rule(card=cards, key=keys, sorts_first=st.booleans())
    def insert_sorted(self, card, key, sorts_first):
        place = key or rank_of
        if sorts_first:
            self.deck.sort(key=key)
            self.model.sort(key=place)
        if self.model == sorted(self.model, key=place):
            self.deck.insert_sorted(card, key)
            bisect.insort(self.model, card, key=place)
        else:
            with pytest.raises(ValueError, match="key"):
                self.deck.insert_sorted(card, key)

    @rule(values=values, reverse=st.booleans())
    def total_and_sort_by_values(self, values, reverse):
        assert self.deck.total(values) == sum(map(values, self.model))
        for pile in self.deck, self.model:
            pile.sort(key=values, reverse=reverse)

    @rule(card=cards, more=piles)
    def append_and_extend(self, card, more):
        for pile in self.deck, self.model:
            pile.append(card)
            pile.extend(more)

    @rule(index=st.tuples() | st.tuples(indexes))
    def pop(self, index):
        size = len(self.model)
        is_out_of_range = not -size <= (index or [-1])[0] < size
        if not self.raises(is_out_of_range, self.deck.pop, *index):
            assert self.deck.pop(*index) == self.model.pop(*index)

    @rule(more=piles, bottom=st.booleans())
    def add(self, more, bottom):
        self.deck.add(more, bottom=bottom)
        self.model = self.model + more if bottom else more + self.model

    @rule(bottom=st.booleans())
    def move_to(self, bottom):
        self.deck.move_to(self.other, bottom=bottom)
        place = len(self.other_model) if bottom else 0
        self.other_model[place:place] = self.model
        self.model = []

    @rule(card=cards)
    def find_and_remove(self, card):
        assert self.deck.count(card) == self.model.count(card)
        assert (card in self.deck) == (card in self.model)
        if card in self.model:
            assert self.deck.index(card) == self.model.index(card)
            self.deck.remove(card)
            self.model.remove(card)

    @rule(given=ranks | st.integers(1, 15))
    def take_rank(self, given):
        rank = Rank.ACE if given == 1 else given
        taken = [card for card in self.model if card.rank == rank]
        assert self.deck.count_rank(given) == len(taken)
        assert self.deck.of_rank(given) == taken
        assert list(self.deck.take_rank(given)) == taken
        self.model = [card for card in self.model if card.rank != rank]

    @rule()
    def rebuild_from_glyphs_and_symbols(self):
        self.deck = type(self.deck)([card.glyph for card in self.model])
        for suit in Suit:
            assert self.deck.count_suit(suit.symbol) == self.deck.count_suit(suit)

    @rule()
    def discard_pairs(self):
        pairs = []
        kept = []
        while self.model:
            card = self.model.pop(0)
            later = [other.rank for other in self.model]
            if card.rank in later and card.rank != Rank.JOKER:
                pairs.append((card, self.model.pop(later.index(card.rank))))
            else:
                kept.append(card)
        assert self.deck.discard_pairs() == pairs
        self.model = kept

    @rule(part=st.slices(20))
    def read(self, part):
        assert list(self.deck[part]) == self.model[part]
        assert list(reversed(self.deck)) == self.model[::-1]
        assert list(self.deck + self.other) == self.model + self.other_model


@sizes(10, 100)
def test_decks_behave_as_lists(kind, other_kind, size):
    run_state_machine_as_test(
        lambda: TwoDecks((kind, other_kind)), settings=settings(max_examples=size)
    )
