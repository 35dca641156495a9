import copy
import dataclasses
import gc
import pickle
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import random_move, random_rules, sizes, views

from pycards import Card, Deck, InvalidValueError, Rank
from pycards.bots import hard, known_cards
from pycards.bots._memory import Memory, recall
from pycards.games import GoFish, Joker, View


def views_to_move(game, rng):
    """Plays at random, and yields the mover's view before each move."""
    while not game.over:
        yield game.view(game.player)
        game.play(random_move(game, rng))


def afresh(view):
    """An equal view, of which nothing has been read."""
    return View(**vars(view))


def test_an_ask_shows_a_card_and_a_miss_rules_a_rank_out():
    top = Deck("2H 3H 3S 5H 6H 7H 8H  2S 2C 4H 9H TH JH QH  KH")
    game = GoFish(deck=top + (Deck() - top))
    game.play("two")
    game.play("five")
    first, second = known_cards(game.view(1))
    assert (first.held[Rank.TWO], first.held[Rank.FIVE], sum(first.held)) == (3, 1, 4)
    assert first.possible[Rank.ACE] == 6
    assert [second.possible[rank] for rank in (Rank.TWO, Rank.FIVE, Rank.ACE)] == [0, 0, 5]


@pytest.mark.parametrize("players", range(2, 7))
@sizes(2, 20)
def test_what_is_known_is_true_and_the_same_for_every_seat(players, size):
    rng = random.Random(players)
    for seed in range(size):
        game = GoFish(seed, players=players, rules=random_rules(rng, players))
        for view in views_to_move(game, rng):
            known = known_cards(view)
            assert known == known_cards(afresh(game.view(0)))
            laid_down = Counter(rank for books in view.books for rank in books)
            books_in_a_rank = 2 if view.pairs else 1
            for (held, possible), own in zip(known, views(game), strict=True):
                in_hand = Counter(card.rank for card in own.hand)
                for rank in range(15):
                    assert held[rank] <= in_hand[rank] <= held[rank] + possible[rank]
                    if rank not in view.ranks or laid_down[rank] == books_in_a_rank:
                        assert possible[rank] == 0


def test_each_event_is_read_once_however_many_games_are_going(monkeypatch):
    read = []
    after = Memory.after

    def counting_after(memory, history):
        read.extend(history[memory.events_read :])
        return after(memory, history)

    monkeypatch.setattr(Memory, "after", counting_after)
    rng = random.Random(1)
    games = [GoFish(seed, players=2 + seed % 2) for seed in range(8)]
    for _ in range(15):
        for game in games:
            game.play(hard(game.view(game.player), rng))
            known_cards(game.view(0))
    assert len(read) == sum(len(game.history) for game in games)


def test_kept_views_are_read_rightly_in_any_order_and_from_threads():
    rng = random.Random(1)
    kept = [view for seed in range(2) for view in views_to_move(GoFish(seed), rng)]
    asked = kept + rng.sample(kept, len(kept))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            recalled = list(pool.map(recall, asked))
    finally:
        sys.setswitchinterval(interval)
    assert recalled == [recall(afresh(view)) for view in asked]


def test_a_copy_of_a_game_or_a_changed_view_has_a_memory_of_its_own():
    game = GoFish(1)
    known_cards(game.view(0))
    twin = game.copy()
    game.play(game.legal_moves[0])
    twin.play(twin.legal_moves[-1])
    ours = known_cards(game.view(0))
    theirs = known_cards(twin.view(0))
    assert ours != theirs == known_cards(afresh(twin.view(0)))
    changed = dataclasses.replace(game.view(0), **vars(twin.view(0)))
    assert known_cards(changed) == theirs


def test_the_memory_never_shows_in_a_view():
    def shown(view):
        copied = copy.deepcopy(view)
        return repr(view), hash(view), pickle.dumps(view), view.to_dict(), vars(view), copied

    view = GoFish(1).view(0)
    before = shown(view)
    known_cards(view)
    assert shown(view) == before
    assert list(vars(view)) == [field.name for field in dataclasses.fields(View)]


def test_no_other_seats_card_can_be_reached_from_a_view():
    game = GoFish(1)
    view = game.view(0)
    known_cards(game.view(1))
    reached = {}
    waiting = [view]
    while waiting:
        thing = waiting.pop()
        if id(thing) not in reached and not isinstance(thing, type):
            reached[id(thing)] = thing
            waiting += gc.get_referents(thing)
    assert any(type(thing) is Memory for thing in reached.values())
    assert {thing for thing in reached.values() if type(thing) is Card} == set(view.hand)


def test_only_a_view_of_go_fish_will_do():
    with pytest.raises(TypeError, match="must be a View"):
        known_cards(GoFish(1))
    with pytest.raises(InvalidValueError, match="this is of Joker"):
        known_cards(Joker(1).view(0))
