import dataclasses
import pickle
import random
from collections import Counter
from itertools import combinations, product

import pytest
from helpers import assert_uniform, exhaustive, new_game, random_move, sizes, state, views
from stacking import dealt

from pycards import CDeck, Deck, IllegalMoveError, InvalidValueError
from pycards.games import Asked, Dealt, Fished, GoFish, Joker, Rules, from_json
from pycards.games._internal import state_of


@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.parametrize("players", [2, 3, exhaustive(4), exhaustive(5), 6])
@sizes(1, 8)
def test_a_guess_fits_all_that_the_seat_has_seen(players, pairs, size):
    rng = random.Random(players)
    differed = 0
    for seed in range(size):
        ranks = range(7, 15) if seed % 2 == 0 else None
        game = new_game(GoFish, CDeck, seed, ranks, players=players, pairs=pairs)
        while True:
            view = rng.choice(views(game))
            guess = GoFish.from_view(view, rng)
            assert (guess.view(view.seat), guess.player) == (view, game.player)
            # Loading plays the guess's whole log again, by the rules.
            assert state(from_json(guess.to_json())) == state(guess)
            differed += views(guess) != views(game)
            if game.over:
                break
            game = rng.choice([game, pickle.loads(pickle.dumps(guess))])
            game.play(random_move(game, rng))
    assert differed > 6 * size


def placing(game):
    return tuple(frozenset(view.hand) for view in views(game))


def every_placing(game, seat):
    """By brute force: each way to deal the hidden cards that gives the same view."""
    view = game.view(seat)
    inside = state_of(game)
    asks = [(event.rank, event.target) for event in view.history if type(event) is Asked]
    blocks = []  # the deal in order: known cards, or how many hidden ones
    for event in view.history:
        if type(event) is Dealt:
            blocks.append(event.cards or event.count)
        elif type(event) is Fished:
            blocks.append((event.card,) if event.card else 1)
    known = {card for block in blocks if type(block) is tuple for card in block}

    def packs(blocks, left):
        if not blocks:
            yield list(left)
        elif type(blocks[0]) is tuple:
            yield from ([*blocks[0], *rest] for rest in packs(blocks[1:], left))
        else:
            for block in combinations(left, blocks[0]):
                by_rank = [[card for card in block if card.rank is rank] for rank in view.ranks]
                triples = [cards for cards in by_rank if view.pairs and len(cards) == 3]
                rests = packs(blocks[1:], [card for card in left if card not in block])
                for rest, kept in product(
                    rests, product(*triples)
                ):  # pairs leave the last of three
                    yield [*sorted(block, key=kept.__contains__), *rest]

    found = set()
    for pack in packs(blocks, [card for card in Deck(ranks=view.ranks) if card not in known]):
        twin = GoFish(deck=pack, players=len(inside.hands), pairs=view.pairs)
        try:
            for ask in asks:
                twin.play(ask)
        except IllegalMoveError:
            continue
        seen = twin.view(seat)
        if (seen.history, set(seen.hand)) == (view.history, set(view.hand)):
            found.add(placing(twin))
    return found


@pytest.mark.parametrize(
    ("players", "ranks", "pairs", "moves"),
    [(2, "2 3 4 5", False, 2), (2, "2 3 4 5 6", False, 7), exhaustive(2, "2 3 4 5 6", True, 2)],
)
def test_every_possible_placing_turns_up(players, ranks, pairs, moves):
    rng = random.Random(1)
    counts = []
    for seed in range(4):
        game = new_game(GoFish, CDeck, seed, ranks, players=players, pairs=pairs)
        for _ in range(moves):
            if not game.over:
                game.play(random_move(game, rng))
        possible = every_placing(game, 0)
        view = game.view(0)
        guesses = set()
        # Some placings are rare, so this goes on until all have come, however the dice fall.
        for count in range(1_000 * len(possible)):
            guesses.add(placing(GoFish.from_view(view, rng)))
            if count > 20 * len(possible) and guesses >= possible:
                break
        assert guesses == possible
        counts.append(len(possible))
    assert max(counts) > 5


def test_every_placing_turns_up_among_several_hidden_hands():
    hands = "2H 2S 2C 3H 3S  4H 4S 4C 4D 5H  6H 6S 6C 6D 2D  5S 5C 5D 3C 3D"
    game = GoFish(deck=Deck(hands), players=4)
    rng = random.Random(1)
    game.play(2, 3)  # a miss, so seat 1 or 2 has the last two, and each has just one card
    left = set(Deck("2D 3C 3D 5H 5S 5C 5D"))
    possible = {
        (one, other)
        for one in left
        for other in left - {one}
        if "2♦" in (str(one), str(other)) and 5 in (one.rank, other.rank)  # or seat 3 has a book
    }
    guesses = (GoFish.from_view(game.view(0), rng) for _ in range(400))
    assert {guess.view(1).hand + guess.view(2).hand for guess in guesses} == possible


def test_with_nothing_to_go_on_each_hidden_card_is_as_likely():
    view = GoFish(1).view(0)
    rng = random.Random(1)
    tops = Counter(state_of(GoFish.from_view(view, rng)).pile[0] for _ in range(600))
    assert_uniform(tops, 45)


def test_the_pile_is_shuffled_after_the_hands_are_guessed():
    """A card that a hand must hold is the first of its rank among the unseen, so those of that
    rank that are left would lie low in the pile."""
    game = GoFish(deck=Deck(), rules=Rules(hand_size=1))
    rng = random.Random(1)
    game.play("ace")
    game.play("two")
    places = Counter()
    for _ in range(400):
        pile = state_of(GoFish.from_view(game.view(0), rng)).pile
        places.update(place // 12 for place, card in enumerate(pile) if card.rank == 2)
    assert_uniform(places, 4)


def test_either_card_that_was_handed_over_could_be_the_one_first_asked_with():
    game = dealt("2H 3H 4H 5H 6H 7H 8H  9H TH TS JH JS QH QS  KH AH 9D 9S")
    rng = random.Random(1)
    for rank in 2, 9, 2, 10, 9:
        game.play(rank)
    deals = [GoFish.from_view(game.view(0), rng).history[1].cards for _ in range(200)]
    nines = {str(Deck(sorted(card for card in deal if str(card) in "9♥ 9♠"))) for deal in deals}
    assert nines == {"9♥", "9♠", "9♥ 9♠"}


def test_a_view_of_no_game_is_refused():
    view = GoFish(1).view(0)
    rng = random.Random(1)
    changes = {"pile_size": 3}, {"history": ()}, {"hand": view.hand[1:]}, {"books": ((2,), ())}
    for wrong in Joker(1).view(0), *(dataclasses.replace(view, **each) for each in changes):
        with pytest.raises(InvalidValueError, match="no game of Go Fish"):
            GoFish.from_view(wrong, rng)
    for arguments in (view.to_dict(), rng), (view, 1):
        with pytest.raises(TypeError):
            GoFish.from_view(*arguments)
