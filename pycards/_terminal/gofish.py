"""Go Fish against the computer."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

from .. import InvalidValueError
from .._cards import CARDS, Card, Rank, rank_of_word, words
from .._checks import brief
from .._deck import Deck, bot_rng
from ..bots import Bot
from ..bots._internal import best_asks
from ..games import Asked, Booked, Dealt, Event, Fished, Gave, GoFish, View
from ..games._internal import plural
from .deals import game_seeds
from .screen import Quit, Screen, counted

RULES = """\
Ask for a rank that you hold. If the computer has any, you get them all and go again. \
If not, Go Fish: draw a card, and go again only if it is the rank that you asked for. \
Four of a rank make a book, and most books wins. An empty hand draws five.
On your turn, type a menu number, a rank (seven, 7, q), or hint. Type quit to leave."""

MENU_PROMPT = "Please choose an option to continue:"
RANK_PROMPT = "What rank do you want to ask for?"
TURN_MENU = "1. Make a guess\n2. View your books\n3. View computer's books"

PERSON, COMPUTER = 0, 1
OPENING_HAND = 7

Option = Literal["1", "2", "3"]


@dataclass
class GoFishDialogue:
    screen: Screen
    deck_class: type[Deck]
    bot: Bot
    letter: str | None = None
    riffles: int | None = None

    def run(self, first_seed: int | None) -> None:
        self.screen.rules = RULES
        for seed in game_seeds(first_seed):
            self.screen.announce("Welcome to Go Fish!")
            self.screen.say("1. Play a new game\n2. Exit the program")
            self.screen.ask(MENU_PROMPT, _read_start_option)
            self._play(seed)

    def _name(self, seat: int) -> str:
        if self.letter is None:
            return ("You", "Computer")[seat]
        return f"Player {('AB' if self.letter == 'A' else 'BA')[seat]}"

    def _play(self, seed: int) -> None:
        pack = self.deck_class()
        if self.riffles is None:
            pack.shuffle(seed)
        else:
            pack.riffle(self.riffles)
        game, rng = GoFish(deck=pack), bot_rng(seed, COMPUTER)
        if self.letter:
            self.screen.say(f"You are {self._name(PERSON)}, against {self._name(COMPUTER)}.")

        told = 0
        while True:
            view = game.view(PERSON)  # nothing else is ever shown, so nothing hidden can leak
            for event in view.history[told:]:
                self._tell(event)
            told = len(view.history)
            if game.winner is not None:
                break
            is_person = game.player == PERSON
            game.play(self._turn(view) if is_person else self.bot(game.view(COMPUTER), rng))

        self.screen.pause()
        self.screen.say("\nGame over.")
        for seat, books in enumerate(view.books):
            self.screen.say(f"{self._name(seat)}: {counted(len(books), 'book')}")
        self.screen.announce(f"{self._name(game.winner)} won!")
        if self.riffles is None:
            self.screen.say(f"To play this deal again, use --seed {seed}")
        self.screen.say()

    def _tell(self, event: Event) -> None:
        name, say = self._name(event.seat), self.screen.say
        match event:
            case Asked(seat, rank):
                if seat == COMPUTER:
                    self.screen.pause()
                say(f"\n{name} asked for {plural(rank)}.")
                if seat == COMPUTER:
                    self.screen.pause()
            case Gave(_, cards):
                say(f"{name} handed over {_in_words(cards)}.")
            case Fished(_, card, lucky):
                drawn = _in_words((card,)) if card else "a card"
                say(f"Go Fish! {name} drew {drawn}{': a lucky draw, and another go' * lucky}.")
            case Booked(_, rank):
                self.screen.announce(f"{name} laid down a book of {plural(rank)}.")
            case Dealt(_, count, cards) if count != OPENING_HAND:
                drawn = _in_words(cards) if cards else counted(count, "card")
                say(f"{name} had no cards, and drew {drawn}.")

    def _turn(self, view: View[Rank]) -> Rank:
        self.screen.pause()
        self.screen.say()
        self.screen.show_status(
            [
                f"Pile: {view.pile_size}",
                f"{self._name(COMPUTER)}: {counted(view.other_hand_size, 'card')}",
                "Books: "
                + ", ".join(f"{self._name(s)} {len(books)}" for s, books in enumerate(view.books)),
            ]
        )
        self.screen.show_ranks("Your Hand:", view.hand, _newest(view))
        while True:
            self.screen.say(TURN_MENU)
            choice = self.screen.ask(MENU_PROMPT, partial(_read_turn_option, view))
            if isinstance(choice, Rank):
                return choice
            if choice == "1":
                return self.screen.ask(RANK_PROMPT, partial(_read_ask, view))
            self._show_books(view, PERSON if choice == "2" else COMPUTER)
            if (rank := Rank.parse(choice)) in view.legal_moves:
                self.screen.say(f"Tip: to ask for {plural(rank)} here, spell it out: {rank}")

    def _show_books(self, view: View[Rank], seat: int) -> None:
        cards = [card for card in CARDS if card.rank in view.books[seat]]
        self.screen.show_ranks(("Your Books:", "Computer's Books:")[seat], cards)


def _in_words(cards: tuple[Card, ...]) -> str:
    *others, last = (f"the {card.rank} of {card.suit}" for card in cards)
    return f"{', '.join(others)} and {last}" if others else last


def _newest(view: View[Rank]) -> tuple[Card, ...]:
    """The cards that came to the person last."""
    for event in reversed(view.history):
        match event:
            case Gave(seat, cards) if seat == COMPUTER:
                return cards
            case Fished(seat, Card() as card) if seat == PERSON:
                return (card,)
            case Dealt(_, count, tuple() as cards) if count != OPENING_HAND:
                return cards
    return ()


def _read_start_option(line: str) -> None:
    if words(line) == ["2"]:
        raise Quit
    if words(line) != ["1"]:
        raise InvalidValueError(f"{brief(line)} is not an option: enter 1 to play or 2 to exit.")


def _read_turn_option(view: View[Rank], line: str) -> Option | Rank:
    match words(line):
        case ["1" | "2" | "3" as option]:
            return option
    return _read_ask(view, line, "an option or a rank: enter 1, 2, 3,")


def _read_ask(view: View[Rank], line: str, expected: str = "a rank: enter") -> Rank:
    typed = words(line)
    if typed == ["hint"]:  # like a bad entry, it costs no turn and is followed by the prompt
        rank, _, reason = best_asks(view)[0]
        raise InvalidValueError(f"Hint: ask for {plural(rank)}. {reason}")

    # Inside a sentence, "a" and "as" are English, not aces.
    typed = [word for word in typed[:-1] if word not in ("a", "as")] + typed[-1:]
    named = {Rank(number) for number in map(rank_of_word, typed) if number}
    held = ", ".join(map(str, view.legal_moves))
    if len(named) > 1:
        raise InvalidValueError(f"That names more than one rank: ask for just one of {held}.")
    if not named:
        raise InvalidValueError(f"{brief(line)} is not {expected} hint, or one of {held}.")
    rank = named.pop()
    if rank not in view.legal_moves:
        raise InvalidValueError(f"You hold no {plural(rank)}: ask for one of {held}.")
    return rank
