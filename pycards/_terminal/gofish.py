"""What Go Fish says."""

from collections.abc import Sequence
from functools import partial
from random import Random

from .._cards import CARDS, Card, Rank, words
from .._checks import brief
from ..bots._internal import LEVELS
from ..games import Asked, Booked, Dealt, Event, Fished, Gave, View
from ..games._internal import Ask, plural
from .asking import AskReader
from .dialogue import Dialogue, moves_start
from .screen import Again, Quit, counted, listed

_MENU_PROMPT = "Please choose an option to continue:"
_RANK_PROMPT = "What rank do you want to ask for?"
_TARGET_PROMPT = "Who do you want to ask?"


class GoFishDialogue(Dialogue):
    def rules(self) -> str:
        has_many = self.setup.players > 2
        holder = "the computer has" if self.setup.is_classic else "they have"
        whom = "" if self.setup.is_classic else " any player" if has_many else " the other player"
        example = f", a name and a rank ({self.names[-1]}, any kings?)" if has_many else ""
        last_cards = (
            " Once the pile is gone a miss draws nothing, an empty hand is passed over, and "
            "nobody can be asked again for a rank that they had none of. A tie is shared."
        )
        return (
            f"Ask{whom} for a rank that you hold. If {holder} any, you get them all and go again. "
            "If not, Go Fish: draw a card, and go again only if it is the rank that you asked for. "
            f"{'Two' if self.setup.variant else 'Four'} of a rank make a book, "
            f"and most books wins. An empty hand draws five.{last_cards * has_many}\n"
            f"On your turn, type a menu number, a rank (seven, 7, q){example}, or hint. "
            "Type quit to leave."
        )

    def before_game(self) -> None:
        self.screen.announce("Welcome to Go Fish!")
        self.screen.say("1. Play a new game\n2. Exit the program")
        self.screen.ask(_MENU_PROMPT, _read_start_option)

    def introduce(self) -> None:
        if self.setup.letter:
            self.screen.say(f"You are {self.names[0]}, against {listed(self.names[1:])}.")
        elif not self.setup.is_classic:
            self.screen.say(f"At the table: {listed(self.names)}.")

    def tell(self, view: View[Rank], start: int, is_live: bool) -> None:
        report, deal_ends = self.screen.report, moves_start(view)
        for place, event in enumerate(view.history[start:], start):
            name = self.names[event.seat]
            if isinstance(event, Asked):
                if is_live and event.seat != view.seat:
                    self.screen.pause()
                self._tell_ask(event, view.history[place + 1])
            elif isinstance(event, Booked):
                book = f"{'pair' if self.setup.variant else 'book'} of {plural(event.rank)}"
                report(event.seat, f"{name} laid down a {book}.", is_news=True)
            elif isinstance(event, Dealt) and place >= deal_ends:
                drawn = self._in_words(event.cards) if event.cards else counted(event.count, "card")
                report(event.seat, f"{name} had no cards, and drew {drawn}.")

    def _tell_ask(self, ask: Asked, answer: Event) -> None:
        has_many, name = self.setup.players > 2, self.names[answer.seat]
        is_terse = has_many and self.screen.is_drawn
        whom = f" {self.name_within(ask.target)}" * has_many
        question = f"{self.names[ask.seat]} asked{whom} for {plural(ask.rank)}"
        match answer:
            case Gave(_, cards):
                outcome = f"{'got' if is_terse else f'{name} handed over'} {self._in_words(cards)}."
            case Fished(_, Card() as card, lucky):
                again = ": a lucky draw, and another go" * lucky
                outcome = f"Go Fish! {name} drew {self._in_words([card])}{again}."
            case Fished():
                outcome = "Go Fish!" if is_terse else f"Go Fish! {name} drew a card."
            case _:
                outcome = "no luck." if is_terse else "Go Fish! But the pile is empty."
        if is_terse:
            self.screen.report(ask.seat, f"{question}: {outcome}")
        else:
            self.screen.report(
                ask.seat, f"{question}." if self.screen.is_drawn else f"\n{question}."
            )
            self.screen.report(ask.seat, outcome)

    def _in_words(self, cards: Sequence[Card]) -> str:
        if self.screen.is_drawn:  # where a turn has to fit the screen
            return " ".join(map(str, cards))
        return listed([f"the {card.name}" for card in cards])

    def person_move(self, view: View[Rank]) -> Ask:
        self.screen.pause()
        self.screen.say()
        self.screen.show_status([f"Pile: {view.pile_size}", *self._standing(view)])
        title = f"{self.names[view.seat]}, Your Hand:" if self.setup.names else "Your Hand:"
        self.screen.show_ranks(title, view.hand, _newest(view))

        reader = AskReader(view, self.setup)
        theirs = "computer's" if self.setup.is_classic else "the others'"
        while True:
            self.screen.show_menu(["Make a guess", "View your books", f"View {theirs} books"])
            choice = self.screen.ask(_MENU_PROMPT, reader.option_or_ask)
            if choice == 1:
                choice = self.screen.ask(_RANK_PROMPT, reader.ask)
            if not isinstance(choice, int):
                break
            self._show_books(view, own=choice == 2)
            if (rank := Rank(choice)) in view.legal_moves:
                self.screen.say(f"Tip: to ask for {plural(rank)} here, spell it out: {rank}")

        rank, target = choice
        if target is None and len(targets := view.targets(rank)) > 1:
            self.screen.show_menu([self.names[seat] for seat in targets])
            target = self.screen.ask(_TARGET_PROMPT, partial(reader.target, rank))
        return rank if target is None else (rank, target)

    def computer_move(self, view: View[Rank], rng: Random) -> Ask:
        return LEVELS[self.setup.level](view, rng)

    def _standing(self, view: View[Rank]) -> list[str]:
        seats = list(zip(self.names, view.hand_sizes, map(len, view.books), strict=True))
        if self.setup.is_classic and not self.screen.is_drawn:
            tally = ", ".join(f"{name} {books}" for name, _, books in seats)
            return [f"{self.names[1]}: {counted(view.other_hand_size, 'card')}", f"Books: {tally}"]
        return [
            f"{name}: {counted(cards, 'card')}, {counted(books, 'book')}"
            for name, cards, books in seats
        ]

    def _show_books(self, view: View[Rank], own: bool) -> None:
        for seat, books in enumerate(view.books):
            if (seat == view.seat) != own:
                continue
            if self.setup.is_classic:
                cards = [card for card in CARDS if card.rank in books]
                self.screen.show_ranks("Your Books:" if own else "Computer's Books:", cards)
            else:
                title = "Your Books" if own else f"{self.names[seat]}'s Books"
                self.screen.say(f"{title}: {', '.join(map(plural, books)) or '(none)'}")

    def finish(self, view: View[Rank], winners: Sequence[int]) -> None:
        self.screen.pause()
        self.screen.say("\nGame over.")
        scores = [len(books) for books in view.books]
        notes = [counted(score, "book") for score in scores]
        if self.setup.is_classic and not self.screen.is_drawn:
            for name, note in zip(self.names, notes, strict=True):
                self.screen.say(f"{name}: {note}")
        else:
            self.show_ranking(scores, notes)
        if len(winners) == 1:
            self.screen.announce(f"{self.names[winners[0]]} won!")
        else:
            self.screen.announce(
                f"It is a tie between {listed([*map(self.name_within, winners)])}!"
            )

    def after_game(self) -> None:
        self.screen.say()


def _newest(view: View[Rank]) -> tuple[Card, ...]:
    """The cards that came to this seat last, since the deal."""
    history = view.history
    for place in reversed(range(moves_start(view), len(history))):
        match history[place]:
            case Gave(_, cards) if history[place - 1].seat == view.seat:
                return cards
            case Fished(seat, Card() as card) if seat == view.seat:
                return (card,)
            case Dealt(_, _, tuple() as cards):
                return cards
    return ()


def _read_start_option(line: str) -> None:
    if words(line) == ["2"]:
        raise Quit
    if words(line) != ["1"]:
        raise Again(f"{brief(line)} is not an option: enter 1 to play or 2 to exit.")
