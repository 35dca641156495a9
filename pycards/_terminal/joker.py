"""What Joker says."""

from collections.abc import Sequence
from functools import partial
from random import Random

from .._cards import words
from .._checks import brief
from ..games import Paired, Picked, View
from .dialogue import Dialogue, moves_start
from .screen import Again, Quit, counted, listed


class JokerDialogue(Dialogue):
    def rules(self) -> str:
        odd_one = " The queen of clubs is left out." * self.setup.variant
        return (
            f"All throw away their pairs.{odd_one} Then each in turn picks an unseen card from the "
            "nearest player before them who has any. A pick that makes a pair is thrown away, and "
            f"an empty hand is safe. Whoever is left with the {self._odd_card()} loses.\n"
            "On your turn, type a card's number. Type quit to leave."
        )

    def _odd_card(self) -> str:
        return "odd queen" if self.setup.variant else "Joker"

    def before_game(self) -> None:
        pass  # the question comes after each game

    def introduce(self) -> None:
        game = "Old Maid" if self.setup.variant else "Joker"
        self.screen.announce(f"\n*** {listed(self.names)}, let's play {game} ***\n")

    def tell(self, view: View[int], start: int, is_live: bool) -> None:
        deal_ends, emptied = moves_start(view), _when_emptied(view)
        if start < deal_ends:
            for seat, name in enumerate(self.names):
                pairs = [
                    e for e in view.history[:deal_ends] if type(e) is Paired and e.seat == seat
                ]
                safe = ", and is safe" * (emptied.get(seat) == 0)
                self.screen.say(f"{name} threw away {counted(len(pairs), 'pair')}{safe}.")
        for place in range(max(start, deal_ends), len(view.history)):
            event, *later = view.history[place : place + 2]
            if isinstance(event, Picked):
                if is_live and event.seat != view.seat:
                    self.screen.pause()
                card = f"{event.card or 'a card'} from {self.names[event.target]}"
                pair = [", and paired {} {}".format(*e.cards) for e in later if type(e) is Paired]
                self.screen.say(f"{self.names[event.seat]} picked {card}{''.join(pair)}.")
                for seat in (seat for seat in emptied if emptied[seat] == place):
                    self.screen.announce(f"{self.names[seat]} has no cards, and is safe.")

    def person_move(self, view: View[int]) -> int:
        self.screen.pause()
        self.screen.say()
        self.screen.show_status(
            [
                f"{name}: {counted(cards, 'card')}, {counted(pairs_of(view, seat), 'pair')}"
                for seat, (name, cards) in enumerate(zip(self.names, view.hand_sizes, strict=True))
            ]
        )
        picks = [
            e.card for e in view.history if type(e) is Picked and e.seat == view.seat and e.card
        ]
        self.screen.show_cards(f"{self.names[view.seat]}, your hand:", view.hand, picks[-1:])
        players = len(self.names)
        before = (seat % players for seat in range(view.seat - 1, -players, -1))
        holder = self.names[next(seat for seat in before if view.hand_sizes[seat])]
        self.screen.show_backs(f"{holder}'s cards:", view.other_hand_size)
        return self.ask_position(view, f"{holder}'s cards")

    def ask_position(self, view: View[int], whose: str) -> int:
        count = view.other_hand_size
        prompt = f"Which one do you choose? Enter a number between 1 and {count}:"
        return self.screen.ask(prompt, partial(_read_position, count, whose))

    def computer_move(self, view: View[int], rng: Random) -> int:
        return rng.choice(view.legal_moves)

    def finish(self, view: View[int], winners: Sequence[int]) -> None:
        self.screen.pause()
        self.screen.say("\nGame over.")
        emptied, seats = _when_emptied(view), range(len(self.names))
        self.show_ranking(
            [-emptied.get(seat, len(view.history)) for seat in seats],
            ["safe" if seat in winners else f"left with the {self._odd_card()}" for seat in seats],
        )
        (loser,) = set(seats) - set(winners)
        others = "Everyone else" if len(winners) > 1 else self.names[winners[0]]
        self.screen.announce(f"{self.names[loser]} loses. {others} wins!")

    def after_game(self) -> None:
        self.screen.ask("Play again? (q to quit)", _read_play_again)


def pairs_of(view: View[int], seat: int) -> int:
    return sum(type(event) is Paired and event.seat == seat for event in view.history)


def _when_emptied(view: View[int]) -> dict[int, int]:
    """For each empty hand, the place in the history of the pick that emptied it; 0 for the deal."""
    last_change = dict.fromkeys(range(len(view.hand_sizes)), 0)
    for place, event in enumerate(view.history):
        if isinstance(event, Picked):
            last_change[event.seat] = last_change[event.target] = place
    return {seat: place for seat, place in last_change.items() if not view.hand_sizes[seat]}


def _read_position(count: int, whose: str, line: str) -> int:
    typed = " ".join(words(line)).lstrip("0")
    for position in range(count):
        if typed == str(position + 1):
            return position
    raise Again(f"{brief(line)} is not one of {whose}: enter 1 to {count}, or quit.")


def _read_play_again(line: str) -> None:
    answer = " ".join(words(line))
    if answer in ("q", "n", "no"):
        raise Quit
    if answer not in ("", "y", "yes"):
        raise Again(f"{brief(line)} is not an answer: hit Enter to play, or q to quit.")
