import random
from functools import partial

import gymnasium
import numpy as np
import pytest
from helpers import random_move, random_rules
from stepping import NAME, assert_same, lowest

from pycards import Deck, IllegalMoveError, InvalidValueError, Rank
from pycards.arena import BotError, play, simulate
from pycards.envs import as_bot, encode
from pycards.games import GoFish, Joker, Rules


def test_the_layout_of_v0():
    top = Deck("2H 2S 2C 3H  2D 3S 5H 5S  4H 4S 4C 6H  6S")
    rules = Rules(hand_size=4, ranks="2 3 4 5 6")
    game = GoFish(deck=top + (Deck(ranks=rules.ranks) - top), players=3, rules=rules)
    game.play(2, 1)
    game.play(3, 2)

    def by_rank(*values):
        return [*values, *[0] * (13 - len(values))]

    observation, mask = encode(game.view(1))
    assert observation.dtype == np.uint8
    assert observation.tolist() == [
        *(*by_rank(0, 1, 0, 2), *by_rank(4), 7),
        *(*by_rank(), *by_rank(0, 3, 3, 3, 3), 3, 0),
        *(*by_rank(), *by_rank(0, 0, 4, 4, 4), 4, 0),
        *(*by_rank(0, 1), *by_rank(0, 1, 1, 1, 1), 2, 1),
    ]
    assert (mask.dtype, mask.tolist()) == (np.int8, by_rank(0, 1, 0, 1) * 2)
    moves = [as_bot(lambda *_, n=n: n)(game.view(1), None) for n in (1, 16)]
    assert moves == [(Rank.THREE, 2), (Rank.FIVE, 0)]


def test_the_observation_space_has_room_for_the_books_of_a_game_of_pairs():
    game = play(["hard", "easy"], 1, rules=Rules(pairs=True))
    observation, _ = encode(game.view(game.winner))
    assert observation[27 + 27] > 13
    assert observation in gymnasium.make(NAME).observation_space


@pytest.mark.parametrize("players", [2, 3, 6])
def test_no_observation_changes_when_hidden_cards_change_places(players):
    """The environment in C gives what `encode` does, as test_vector_env.py shows."""
    rng = random.Random(players)
    moved = 0
    for seed in range(2):
        game = GoFish(seed, players=players, rules=random_rules(rng, players) if seed else None)
        while not game.over:
            twin = GoFish.from_view(game.view(game.player), rng)
            assert_same(encode(twin.view(game.player)), encode(game.view(game.player)))
            moved += twin.history != game.history
            game.play(random_move(game, rng))
    assert moved > 10


def test_a_policy_is_a_bot_for_the_arena_and_its_workers():
    result = simulate("gofish", [as_bot(lowest), "easy", "easy"], games=4, seed=1)
    assert result.players[0] == "lowest"
    assert simulate("gofish", [as_bot(lowest), "easy", "easy"], games=4, seed=1, jobs=2) == result
    with pytest.raises(BotError, match="an action must be from 0 to 12"):
        play([as_bot(lambda observation, mask: 13), "easy"], 1)
    with pytest.raises(IllegalMoveError, match="the game is over"):
        as_bot(lowest)(play(["easy", "easy"], 1).view(0), None)


def nth_legal(place, observation, mask):
    return np.flatnonzero(mask)[place]


def test_two_partials_of_one_policy_have_names_that_differ():
    bots = [as_bot(partial(nth_legal, 0)), as_bot(partial(nth_legal, -1))]
    first, second = simulate("gofish", bots, games=1, seed=1).players
    assert first != second
    assert "nth_legal" in first


def test_a_policy_that_raises_is_placed_at_its_own_line():
    line = nth_legal.__code__.co_firstlineno + 1
    with pytest.raises(BotError, match=rf"IndexError.*\(test_encoding.py, line {line}\)"):
        play([as_bot(partial(nth_legal, 99)), "easy"], 1)


def test_only_views_of_go_fish_are_encoded():
    with pytest.raises(InvalidValueError, match="of Joker"):
        encode(Joker(1).view(0))
    with pytest.raises(TypeError):
        encode(GoFish(1))
