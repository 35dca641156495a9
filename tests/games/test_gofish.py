import random
from collections import Counter
from statistics import fmean, stdev
from unittest.mock import Mock

import pytest
from helpers import assert_near, random_move, sizes, state, views
from stacking import cards, dealt, play_out, stacked

from pycards import Card, Deck, IllegalMoveError, Rank
from pycards.arena import play
from pycards.games import (
    Asked,
    Booked,
    Dealt,
    Fished,
    Gave,
    GoFish,
    Missed,
    _gofish,
    _turns,
)

each_size = pytest.mark.parametrize("players", range(2, 7))
HANDS = "2H 3H 3S 5H 6H 7H 8H  2S 2C 4H 9H TH JH QH "


@each_size
def test_each_seat_takes_a_block_from_the_top(players):
    size = 7 if players < 4 else 5
    pack = Deck()
    game = GoFish(deck=pack, players=players)
    assert [set(view.hand) for view in views(game)] == [
        set(pack.deal(size)) for _ in range(players)
    ]
    assert game.view(players - 1).other_hand_size == size


@each_size
def test_with_any_seats_an_empty_hand_draws_five(players):
    refills = []
    for seed in range(10):
        game = GoFish(seed, players=players, pairs=True)
        rng = random.Random(seed)
        while game.view(0).pile_size > 10:
            refills += [e.count for e in game.play(random_move(game, rng)) if type(e) is Dealt]
    assert set(refills) == {5}


def test_the_other_hand_is_the_next_seats():
    game = GoFish(deck=Deck(), players=3)
    game.play("two", 2)
    assert [view.other_hand_size for view in views(game)] == [7, 6, 8]


def test_a_list_serves_as_a_tuple_does():
    game = GoFish(deck=Deck(), players=3)
    assert game.copy().play([2, 2]) == game.play((2, 2))
    for wrong in [], [2], [2, 1, 1]:
        with pytest.raises(TypeError):
            game.play(wrong)


def test_targets_are_worked_out_once_a_move(monkeypatch):
    asked = Mock(side_effect=_gofish.open_to_ask)
    monkeypatch.setattr(_gofish, "open_to_ask", asked)
    monkeypatch.setattr(_turns, "open_to_ask", asked)
    game = play([lambda view, rng: view.legal_moves[0]] * 4, seed=1)
    assert asked.call_count == sum(type(event) is Asked for event in game.history)


def test_a_catch_takes_the_whole_rank_and_goes_again(kind):
    game = GoFish(deck=stacked(kind, HANDS))
    assert game.legal_moves == (2, 3, 5, 6, 7, 8)
    assert game.play("two") == (Asked(0, Rank.TWO, 1), Gave(1, cards("2S 2C")))
    assert (game.player, game.view(0).hand[:4]) == (0, cards("2H 2S 2C 3H"))


def test_after_a_refused_ask_for_fours_only_twos_move(kind):
    game = GoFish(deck=stacked(kind, HANDS))
    with pytest.raises(IllegalMoveError, match="cannot ask for fours"):
        game.play(Rank.FOUR)
    game.play(Rank.TWO)
    assert game.view(1).hand == cards("4H 9H TH JH QH")


def test_a_lucky_draw_is_shown_and_goes_again(kind):
    game = GoFish(deck=stacked(kind, HANDS + "5D"))
    assert game.play(5)[1] == game.view(1).history[-1] == Fished(0, Card("5D"), True)
    assert game.player == 0


def test_an_unlucky_draw_is_hidden_and_passes_the_turn_even_with_a_book(kind):
    game = GoFish(deck=stacked(kind, "3H 3S 3C 5H 6H 7H 8H  2S 2C 4H 9H TH JH QH  3D"))
    assert game.play(5)[1:] == (Fished(0, Card("3D"), False), Booked(0, Rank.THREE))
    assert game.view(1).history[-2:] == (Fished(0, None, False), Booked(0, Rank.THREE))
    assert game.player == 1


def test_books_in_the_deal_are_laid_down(kind):
    game = GoFish(deck=stacked(kind, "2H AH 2S 2C 3H 2D 4H  KH KS KC KD 5H 5S 5C"))
    view = game.view(0)
    assert (view.books, view.other_hand_size) == (((Rank.TWO,), (Rank.KING,)), 3)
    assert (view.hand, game.legal_moves) == (cards("3H 4H AH"), (3, 4, 14))


def test_an_emptied_hand_refills_on_a_repeat_turn_and_lays_down_a_book(kind):
    game = GoFish(deck=stacked(kind, "2H 2S 2C 2D AH AS AC  AD 4H 5H 6H 7H 8H 9H  3H 3S 3C 3D KH"))
    assert game.play("ace")[2:] == (
        Booked(0, Rank.ACE),
        Dealt(0, 5, cards("3H 3S 3C 3D KH")),
        Booked(0, Rank.THREE),
    )
    assert Dealt(0, 5, None) in game.view(1).history
    assert (game.player, game.legal_moves) == (0, (Rank.KING,))


def test_an_empty_hand_can_be_asked_and_refills_only_on_its_turn(kind):
    game = GoFish(deck=stacked(kind, "AH 3H 4H 5H 6H 7H 8H  2H 2S 2C 2D AS AC AD  KH"))
    game.play("ace")
    assert game.view(0).other_hand_size == 0
    assert game.play(3)[1:] == (Fished(0, Card("KH"), False), Dealt(1, 5, None))
    assert (game.player, len(game.view(1).hand)) == (1, 5)


def test_a_short_pile_refills_with_what_is_left(kind):
    # Seat 0 keeps the turn: each refill leaves it one card, and lucky draws make that a book.
    books = " ".join(f"{rank}{suit}" for rank in "789TJQKA" for suit in "HSCD")
    hands = "2H 2S 2C 2D 3H 3S 4H  5H 5S 5C 5D 6H 6S 6C"
    game = GoFish(deck=kind(f"{hands}  3C 3D 4S 4C 4D {books} 6D"))
    while game.view(0).pile_size:
        events = game.play(game.legal_moves[0])
    assert Dealt(0, 5, cards("7H 7S 7C 7D 8H")) in game.view(0).history
    assert events[-1] == Dealt(0, 1, cards("6D"))


def test_the_target_is_checked_and_may_be_left_out_only_where_there_is_one():
    game = GoFish(deck=Deck(), players=3)
    before = state(game)
    assert game.targets("ace") == game.view(0).targets(14) == (1, 2)
    assert game.targets("king") == game.view(1).targets("ace") == ()
    for target, error in (None, "say whom"), (0, "cannot ask seat 0"), (3, "must be 1 or 2"):
        with pytest.raises(IllegalMoveError, match=error):
            game.play("ace", target)
    with pytest.raises(TypeError):
        game.play("ace", "1")
    assert state(game) == before
    assert game.play("two", 2) == (Asked(0, Rank.TWO, 2), Gave(2, cards("2S")))


def test_once_the_pile_is_empty_a_miss_draws_nothing_and_is_not_repeated():
    hands = "2H 2S 3H 3S 4H  5H 5S 6H 6S 4S  2C 2D 3C 3D 4C  5C 5D 6C 6D 4D"
    game = dealt(hands, "2 3 4 5 6", players=4)
    assert game.play(2, 1) == (Asked(0, Rank.TWO, 1), Missed(0))
    assert (game.player, game.targets(5)) == (1, (0, 2, 3))
    game.play(5, 0)
    assert game.targets(2) == game.view(2).targets(2) == (0, 3)  # another seat's ask counts too
    with pytest.raises(IllegalMoveError, match="must be 0 or 3"):
        game.play(2, 1)

    for rank in 2, 3, 4:
        game.play(rank, 0)
    assert (game.view(0).hand, game.targets(4)) == ((), (1, 3))
    game.play(4, 1)
    game.play(4, 3)
    assert (game.view(2).hand, game.player) == ((), 3)
    game.play(5)  # only seat 1 is left to ask
    game.play(6)
    assert (game.over, game.winners, game.winner) == (True, (2,), 2)


def test_an_empty_hand_is_passed_over_and_a_tie_is_shared():
    hands = "2H 2S 2C 2D 6H  3H 3S 3C 3D 6S  4H 4S 4C 5H 6C  5S 5C 5D 4D 6D"
    game = dealt(hands, "2 3 4 5 6", players=4)
    for target in 1, 2, 3:
        game.play(6, target)
    assert (game.view(0).hand_sizes, game.player) == ((0, 0, 4, 4), 2)
    game.play(4)
    game.play(5)
    assert (game.winners, game.winner) == ((0, 2), None)


def test_in_pairs_a_book_is_two_cards():
    game = dealt("2H 2S 2C 2D 3H 3S 3C  4H 5H 6H 7H 8H 9H 3D", pairs=True)
    view = game.view(0)
    assert (view.books[0], view.hand, view.pairs) == ((2, 2, 3), cards("3C"), True)
    assert game.play(3)[:3] == (
        Asked(0, Rank.THREE, 1),
        Gave(1, cards("3D")),
        Booked(0, Rank.THREE),
    )


@sizes(300, 4_000)
def test_go_fish_matches_the_known_answers(size):
    rng = random.Random(1)
    asks = []
    wins = Counter()
    games = size
    for seed in range(games):
        game = GoFish(seed)
        asks.append(sum(1 for _ in play_out(game, rng)))
        books = game.view(0).books
        assert sorted(books[0] + books[1]) == list(range(2, 15))
        assert len(books[game.winner]) >= 7
        wins[game.winner] += 1
    assert fmean(asks) == pytest.approx(55.230, abs=4 * 2.955 / games**0.5)
    assert stdev(asks) == pytest.approx(2.955, abs=0.15 * (4_000 / games) ** 0.5)
    assert_near(wins[0], games, 0.4994)


@pytest.mark.exhaustive
def test_one_opening_hand_in_595_holds_a_book():
    books = sum(len(held) for seed in range(15_000) for held in GoFish(seed).view(0).books)
    assert_near(books, 30_000, 1 / 595)


@pytest.mark.parametrize(
    ("players", "asks", "tied", "asks_for_pairs"),
    [
        (2, 55.24, 0, 46.29),
        (3, 55.35, 0.150, 42.78),
        (4, 65.10, 0.244, 49.20),
        (5, 69.74, 0.281, 50.87),
        (6, 74.91, 0.362, 53.05),
    ],
)
@pytest.mark.exhaustive  # test_rules.py checks the engine against these in every run
def test_random_go_fish_matches_the_known_answers(players, asks, tied, asks_for_pairs):
    rng = random.Random(players)
    games = 1_000

    def played(pairs):
        for seed in range(games):
            game = GoFish(seed, players=players, pairs=pairs)
            moves = 0
            while not game.over:
                game.play(random_move(game, rng))
                moves += 1
            yield moves, game.winner is None

    moves, ties = zip(*played(False), strict=True)
    assert fmean(moves) == pytest.approx(asks, abs=4 * 7 / games**0.5)
    assert_near(sum(ties), games, tied or 1e-9)
    assert fmean(each for each, _ in played(True)) == pytest.approx(asks_for_pairs, abs=0.7)
