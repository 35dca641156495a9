import copy
import pickle
import random

import pytest
from helpers import python_output

from pycards import Card, Deck, InvalidValueError, ParseError, Suit, TrickRules

SKAT = {"ranks": "7 8 9 Q K 10 A", "top": "JD JH JS JC"}


def suits(letters, ranks):
    return [" ".join(rank + letter for rank in ranks) for letter in letters]


# Each game's trumps and then its other suits, in full and from the highest down, as rule books
# list them.
GAMES = {
    "whist": (TrickRules("spades"), suits("SHDC", "AKQJT98765432")),
    "Hearts": (TrickRules(), ["", *suits("SHDC", "AKQJT98765432")]),
    "euchre": (
        TrickRules("hearts", top="JD JH"),
        ["JH JD AH KH QH TH 9H", "AD KD QD TD 9D", *suits("SC", "AKQJT9")],
    ),
    "euchre with a Joker": (
        TrickRules(Suit.CLUBS, top=["JS", Card("JC"), "Joker"]),
        ["Joker JC JS AC KC QC TC 9C", "AS KS QS TS 9S", *suits("HD", "AKQJT9")],
    ),
    "Skat": (
        TrickRules("diamonds", **SKAT),
        ["JC JS JH JD AD TD KD QD 9D 8D 7D", *suits("SHC", "ATKQ987")],
    ),
    "a grand at Skat": (TrickRules(**SKAT), ["JC JS JH JD", *suits("SHDC", "ATKQ987")]),
    "Sheepshead": (
        TrickRules("diamonds", ranks="K 10 A", top="JD JH JS JC QD QH QS QC"),
        ["QC QS QH QD JC JS JH JD AD TD KD 9D 8D 7D", *suits("SHC", "ATK987")],
    ),
}


@pytest.mark.parametrize("packs", [1, 2])
@pytest.mark.parametrize("game", GAMES)
def test_random_tricks_go_by_the_rule_book(game, packs):
    rules, listed = GAMES[game]
    in_play = [list(Deck(suit)) for suit in listed]
    pack = [card for suit in in_play for card in suit] * packs
    rng = random.Random(1)
    for _ in range(100):
        trick = rng.sample(pack, rng.randint(1, 5))
        hand = rng.sample(pack, rng.randint(0, 5))
        (led,) = [suit for suit in in_play if trick[0] in suit]
        best = next(card for card in in_play[0] + led if card in trick)
        assert rules.winner(trick) == trick.index(best)
        assert rules.playable(hand, trick) == ([card for card in hand if card in led] or hand)


def test_the_leader_may_play_any_card_and_the_hand_is_left_alone(kind):
    hand = kind("JD 9C AS")
    playable = TrickRules("hearts").playable(hand)
    assert (type(playable), playable) == (kind, hand)
    playable.clear()
    assert TrickRules("hearts").playable(hand, kind([])) == kind("JD 9C AS")


def test_rules_copy_pickle_and_print_as_themselves():
    every = [rules for rules, _ in GAMES.values()]
    assert len(set(every)) == len(every)
    for rules in every:
        pickles = [pickle.dumps(rules, protocol) for protocol in range(6)]
        twins = copy.deepcopy(rules), eval(repr(rules)), *map(pickle.loads, pickles)
        assert all(twin == rules for twin in twins)
        assert {hash(twin) for twin in twins} == {hash(rules)}
        assert not any(b"_tricks" in each for each in pickles)


def test_the_rules_load_only_when_asked_for():
    program = "import pycards, sys; print('pycards._tricks' in sys.modules, pycards.TrickRules())"
    assert python_output(program) == "False TrickRules()\n"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        ("TrickRules('stars')", ParseError, "not a suit"),
        ("TrickRules(Card('AS'))", TypeError, "a suit"),
        ("TrickRules(ranks='K K')", InvalidValueError, "twice"),
        ("TrickRules(ranks='A Joker')", InvalidValueError, "Joker"),
        ("TrickRules(ranks={'K', 'A'})", TypeError, "lowest first"),
        ("TrickRules(top='JH JD JH')", InvalidValueError, "twice"),
        ("TrickRules(top={'JH', 'JD'})", TypeError, "in an order"),
        ("TrickRules(top='J')", ParseError, "not a card"),
        ("TrickRules().winner([])", InvalidValueError, "no cards"),
        ("TrickRules().winner({'AS', 'KH'})", TypeError, "in an order"),
        ("TrickRules().winner(['AS', None])", TypeError, "a card"),
        ("TrickRules().winner('AS Joker')", InvalidValueError, "Joker"),
        ("TrickRules('hearts').playable('AS Joker')", InvalidValueError, "Joker"),
        ("TrickRules().playable('AS', 'KS Joker')", InvalidValueError, "Joker"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        eval(call)


def openspiel_rules(game, actions):
    """The rules that the bidding chose and the cards in a trick, or None for a game cut short."""
    calls = [action.lower() for action in actions]
    trumps = next((suit for suit in Suit if str(suit) in calls), None)
    if game == "hearts":
        return TrickRules(), 4
    if game == "spades":
        return TrickRules("spades"), 4
    if game == "euchre" and trumps:
        (other,) = [suit for suit in Suit if suit.color == trumps.color and suit is not trumps]
        bowers = [Card("J", other), Card("J", trumps)]
        return TrickRules(trumps, top=bowers), 4 - calls.count("alone")
    if trumps or "grand" in calls:
        return TrickRules(trumps, **SKAT), 3
    return None


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("game", "tricks"), [("euchre", 5), ("skat", 10), ("hearts", 13), ("spades", 13)]
)
def test_random_games_go_as_in_openspiel(game, tricks):
    pyspiel = pytest.importorskip("pyspiel")
    rng = random.Random(1)
    compared = 0
    for _ in range(500):
        state = pyspiel.load_game(game).new_initial_state()
        turns = []
        while not state.is_terminal():
            legal = {state.action_to_string(action): action for action in state.legal_actions()}
            name = rng.choice(list(legal))
            turns.append((state.current_player(), name, list(legal)))
            state.apply_action(legal[name])
        chosen = openspiel_rules(game, [name for _, name, _ in turns])
        if chosen is None:
            continue
        rules, size = chosen
        players, cards, choices = zip(*turns[-tricks * size :], strict=True)
        for turn, player in enumerate(players):
            start = turn - turn % size
            hand = [cards[later] for later in range(turn, len(cards)) if players[later] == player]
            if turn == start and turn:
                assert players[start - size + rules.winner(cards[start - size : start])] == player
                compared += 1
            # Hearts and Spades also limit the lead, and Hearts the first trick.
            if game in ("euchre", "skat") or (turn > start and (start or game == "spades")):
                assert set(rules.playable(hand, cards[start:turn])) == set(Deck(choices[turn]))
    assert compared > 1_500
