"""Joker against the dealer."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from .. import InvalidValueError
from .._cards import Card, words
from .._checks import brief
from .._deck import Deck, bot_rng
from ..games import Dealt, Joker, Paired, Picked, View
from .deals import game_seeds
from .screen import Quit, Screen, counted, printable

RULES = """\
We each throw away our pairs, then take turns to pick an unseen card from the other's hand. \
A pick that makes a pair is thrown away. Whoever is left with the Joker loses.
Type quit to leave."""

LONGEST_NAME = 60
PERSON, DEALER = 0, 1


@dataclass
class JokerDialogue:
    screen: Screen
    deck_class: type[Deck]

    def run(self, name: str | None, first_seed: int | None) -> None:
        self.screen.rules = RULES
        if name is None:
            name = self.screen.ask("Enter your name:", str, can_quit=False)
        name = printable(name)[:LONGEST_NAME].strip() or "Player"
        for seed in game_seeds(first_seed):
            self._play(name, seed)
            self.screen.ask("Play again? (q to quit)", _read_play_again)

    def _play(self, name: str, seed: int) -> None:
        pack = self.deck_class(jokers=1)
        pack.shuffle(seed)
        game, rng = Joker(seed, deck=pack), bot_rng(seed, DEALER)

        self.screen.announce(f"\n*** {name}, let's play Joker ***\n")
        self._tell_deal(game.view(PERSON))
        while not game.over:
            if game.player == PERSON:
                move = self._choose(game.view(PERSON))
            else:
                self._wait()
                move = rng.choice(game.legal_moves)
            self._pick(game, move)

        if game.winner == PERSON:
            self.screen.announce(f"I am left with the Joker, so the dealer loses. {name} wins!")
        else:
            self.screen.announce(f"You are left with the Joker, so {name} loses. I win!")
        self.screen.say(f"To play this deal again, use --seed {seed}")

    def _tell_deal(self, view: View[int]) -> None:
        say, own, other = self.screen.say, len(view.hand), view.other_hand_size
        for event in view.history:
            if isinstance(event, Dealt) and event.cards:
                self.screen.show_cards(f"Your {event.count} cards:", event.cards)
        self._wait()
        say("I throw away my pairs.")
        self._tell_pairs(view, DEALER)
        say(f"I now have {counted(other, 'card')}")
        self._wait()
        say("You throw away your pairs.")
        self._tell_pairs(view, PERSON)
        self.screen.show_cards(f"You now have {counted(own, 'card')}:", view.hand)
        self._wait()
        if own + other == 1:
            say("Nobody starts, because every pair is already gone.")
        elif own > other:
            say(f"You start, because you have more cards: {own} to {other}.\n")
        else:
            say(f"I start, because I have more cards: {other} to {own}.")

    def _tell_pairs(self, view: View[int], seat: int) -> None:
        for event in view.history:
            if isinstance(event, Paired) and event.seat == seat:
                self.screen.say(f"Remove pair: {event.cards[0]} {event.cards[1]}")

    def _choose(self, view: View[int]) -> int:
        count = view.other_hand_size
        pairs = [event.seat for event in view.history if isinstance(event, Paired)]
        self.screen.show_status(
            [
                f"Dealer: {counted(count, 'card')}",
                f"You: {counted(len(view.hand), 'card')}",
                f"Pairs: You {pairs.count(PERSON)}, Dealer {pairs.count(DEALER)}",
            ]
        )
        self.screen.show_backs("My cards:", count)
        prompt = f"Which one do you choose? Enter a number between 1 and {count}:"
        return self.screen.ask(prompt, partial(_read_position, count))

    def _pick(self, game: Joker, move: int) -> None:
        newest: Collection[Card] = ()
        for event in game.play(move):  # both seats see all of a pick
            match event:
                case Picked(seat, _, Card() as card) if seat == PERSON:
                    self.screen.say(f"\nYou picked the {_in_words(card)}.")
                    newest = [card]
                case Picked(_, _, Card() as card):
                    self.screen.say(f"I picked your {_in_words(card)}.")
                    self.screen.pause()
                case Paired(_, (one, other)):
                    self.screen.say(f"Removing a pair: {_in_words(one)} and {_in_words(other)}")
        self.screen.show_cards("Your hand:", game.view(PERSON).hand, newest)
        self.screen.say()

    def _wait(self) -> None:
        self.screen.ask("Hit Enter key to continue", str)
        self.screen.say()


def _in_words(card: Card) -> str:
    return f"{card.rank} of {card.suit}".capitalize() if card.suit else "Joker"


def _read_position(count: int, line: str) -> int:
    typed = " ".join(words(line)).lstrip("0")
    for position in range(count):
        if typed == str(position + 1):
            return position
    raise InvalidValueError(f"{brief(line)} is not one of my cards: enter 1 to {count}, or quit.")


def _read_play_again(line: str) -> None:
    answer = " ".join(words(line))
    if answer in ("q", "n", "no"):
        raise Quit
    if answer not in ("", "y", "yes"):
        raise InvalidValueError(f"{brief(line)} is not an answer: hit Enter to play, or q to quit.")
