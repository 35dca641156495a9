"""A programmer tries the README's first example, and builds a small game of tricks on it."""

import re
import sys

import pytest
from helpers import ROOT, output_of, run

# What they write, with the types that their editor checks.
GAME = '''
import pickle
import sys

from pycards import Card, Deck, PycardsError, TrickRules

RULES = TrickRules()


def choose(hand: Deck, led: Card) -> Card:
    """The computer follows suit if it can, with its highest card."""
    playable = RULES.playable(hand, [led])
    return max(playable) if playable[0].suit is led.suit else min(playable)


def play(hand: Deck, theirs: Deck, won: Deck) -> None:
    for line in sys.stdin:
        try:
            led = Card(line.strip())
            hand.remove(led)
        except PycardsError as error:
            print(error)
            continue
        reply = choose(theirs, led)
        theirs.remove(reply)
        print(f"{led.color.title()} {led.rank.plural}: {led.rank.symbol}{led.suit.symbol} {reply}")
        if RULES.winner([led, reply]) == 0:
            won.add([led, reply], bottom=True)
        if not hand:
            print(f"You won {len(won) // 2}: {won}")
            return
    with open("game.pickle", "wb") as file:
        pickle.dump((hand, theirs, won), file)


if "--resume" in sys.argv:
    with open("game.pickle", "rb") as saved:
        play(*pickle.load(saved))
else:
    deck = Deck()
    deck.shuffle(seed=1)
    hand = deck.deal(5)
    hand.sort()
    print(hand)
    play(hand, deck.deal(5), Deck([]))
'''


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tricks.py").write_text(GAME, encoding="utf-8")
    return tmp_path


def test_they_play_their_game_with_slips_stop_and_finish(folder):
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    example = re.search(r"(?s)```pycon\n(.*?)```", readme)[1]
    (folder / "example.txt").write_text(example, encoding="utf-8")
    assert output_of([sys.executable, "-m", "doctest", "example.txt"], cwd=folder) == ""

    typed = "Jack of diamonds...\nace of spades\nsix\n2h 4h\n 7♠ \n"
    game = [sys.executable, "tricks.py"]
    hand, *first_evening = output_of(game, input=typed, cwd=folder).splitlines()
    assert hand == "2♥ 4♥ 6♦ 7♠ J♦"
    assert first_evening == [
        "Red jacks: J♦ 7♦",
        "AS is not among these cards",
        "'six' is not a card: use a rank and a suit, such as 'QS', '10h' or 'queen of spades', "
        "or 'Joker'",
        "'2h 4h' names several cards, but one is needed here",
        "Black sevens: 7♠ 4♠",
    ]

    second_evening = output_of([*game, "--resume"], input="2H\nfour hearts\nd6\n", cwd=folder)
    assert second_evening.splitlines() == [
        "Red twos: 2♥ 2♦",
        "Red fours: 4♥ 4♣",
        "Red sixes: 6♦ 9♣",
        "You won 5: J♦ 7♦ 7♠ 4♠ 2♥ 2♦ 4♥ 4♣ 6♦ 9♣",
    ]


@pytest.mark.exhaustive
def test_their_type_checker_accepts_the_game_and_catches_a_slip(folder):
    with open(folder / "tricks.py", "a", encoding="utf-8") as file:
        file.write("print(Card('QS').suit.simbol)\n")
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "tricks.py"]
    report = run(command, cwd=folder, env={"MYPYPATH": str(ROOT)}).stdout
    errors = [line for line in report.splitlines() if ": error: " in line]
    assert len(errors) == 1, report
    assert 'has no attribute "simbol"' in errors[0]
