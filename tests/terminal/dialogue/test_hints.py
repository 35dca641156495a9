"""What a hint says."""

import random
import re

from helpers import random_move, sizes

from pycards import Deck, Rank
from pycards._terminal.dialogue.hints import explained
from pycards.bots._internal import Reason, best_asks
from pycards.games import GoFish


def test_a_hint_says_how_it_knows():
    # Chip gets eights and nines, and nobody draws what they ask for.
    top = Deck("TH 2H 3H 4H 5H 6H 7H TS 2S 3S 4S 5S 6S 7S 8H 8S 8C 9H 9S 9C JH KH QH AH")
    game = GoFish(deck=top + (Deck() - top), players=3)
    game.play("two", 2)
    game.play("ten", 2)
    game.play(game.legal_moves[-1], 0)
    text = explained(game.view(0), ["You", "Bolt", "Chip"], Rank.TEN, 1, Reason.EARLY_CATCH)
    assert text == "Bolt asked Chip for tens two turns ago, so must have one."


def test_every_reason_has_words():
    view = GoFish(1).view(0)
    assert all(explained(view, "AB", Rank.FOUR, 1, reason).endswith(".") for reason in Reason)


@sizes(6, 200)
def test_what_a_hint_says_of_either_hand_is_true(size):
    rng = random.Random(1)
    said = ""
    for seed in range(size):
        game = GoFish(seed, players=2 + seed % 3, pairs=seed % 6 == 5)
        while not game.over:
            view = game.view(game.player)
            rank, target, reason = best_asks(view)[0]
            text = explained(view, "ABCD", rank, target, reason)
            if "must have" in text:
                assert any(card.rank == rank for card in game.view(target).hand)
            if "other cards" in text:
                assert any(card.rank != rank for card in view.hand)
            assert not re.search("sure to have|know where", text)  # without saying how
            said += text
            game.play((rank, target) if rng.random() < 0.7 else random_move(game, rng))
    assert all(words in said for words in ["must have", "other cards", "nothing else"])
