"""Sets the scene for each moment of a game."""

import io
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any

from ..._cards import Card, Suit, describe
from ...games import Dealt, GoFish, Joker, Paired, View
from ..console import printable
from ..history import newest_cards, own_last_move, pairs_of, seat_to_pick_from, snapshot
from ..screen import Choice, DealStage, Question, Screen
from ..setup import Setup
from ..wording import ending_of
from .cards import JOKER, NEW_MARK, Face, back, fans_by_rank, front
from .display import Display
from .log import Narrator
from .pointing import pointed_at
from .scene import Entry, Scene, Seat, Spread
from .spans import Click, Span

PAUSE_SECONDS = 0.8


@contextmanager
def open_table(setup: Setup) -> Iterator[Screen]:
    """What is printed meanwhile, by a bot for one, appears once the terminal is as it was."""
    display, output, errors = Display(Scene(setup.title)), io.StringIO(), io.StringIO()
    table = TableScreen(setup, display)
    try:
        with redirect_stdout(output), redirect_stderr(errors):
            yield table
    finally:
        display.close()
        print(errors.getvalue(), end="", file=sys.stderr)
        print(output.getvalue() + table.result, end="")


class TableScreen(Screen):
    def __init__(self, setup: Setup, display: Display) -> None:
        super().__init__(setup)
        self.result = ""  # of the last game, to leave behind on the terminal
        self._display, self._notes = display, list[str]()
        self._scene = self._opening()

    @property
    def book_noun(self) -> str:
        return "pair" if self.setup.game == "joker" or self.setup.rules.pairs else "book"

    def read_line(self, question: Question[Any]) -> str | Choice:
        while True:
            scene, self._notes = self._with_notes(), []
            line = self._display.read_line(scene, question) or question.default
            if line or not (question.choices or question.options):
                return pointed_at(question, line) or line
            self.say("First choose with the arrows, or type an answer.")

    def say(self, text: str) -> None:
        self._notes += [text] if text else []

    def warn(self, text: str) -> None:
        super().warn(text)
        self.say(f"Warning: {printable(text)}")

    def pause(self, beats: int = 1) -> None:
        scene = replace(self._with_notes(), keys=[("Space", "skip")])
        self._display.pause(scene, beats * PAUSE_SECONDS)

    def _with_notes(self) -> Scene:
        return replace(self._scene, note="\n".join(self._notes))

    def welcome(self) -> None:
        """The last game's ending stays above the menu, or else the opening does."""

    def introduce(self) -> None:
        self._scene, self.result = Scene(self.setup.title), ""

    def show_options(self, question: Question[Any]) -> None:
        """The menu is drawn with its prompt."""

    def show_move(self, view: View[Any], start: int) -> None:
        self.tell(view)
        if view.player >= self.setup.people and not view.winners:
            self.pause()

    @contextmanager
    def hands_hidden(self, view: View[Any]) -> Iterator[None]:
        self.pause(2)
        backs = Spread([], [[back("") for _ in view.hand[:10]]])
        headline = f"Pass the keyboard to {self.names[view.seat]}"
        self._scene = replace(self._public(view), spreads=[backs], headline=headline)
        self._display.wait_for_quiet(self._scene)
        self._display.forget_keys()  # an Enter hit too early would show the next hand
        yield

    def tell(self, view: View[Any], start: int = 0) -> None:
        title = f"{self.names[view.seat]}, " * bool(self.setup.names) + "Your Hand:"
        hand = self._hand(title, view.hand, newest_cards(view.history, view.seat))
        self._scene = replace(self._told(view, view.seat), spreads=[hand])

    def show_turn(self, view: View[Any]) -> None:
        self.tell(view)
        if not self._scene.log:
            tip = Entry([Span("Choose a card with ← → and hit Enter.", "faint")], [Span(" ")])
            self._scene = replace(self._scene, log=[tip])
        if self.setup.game == "joker":
            title = Span(f"{self.names[seat_to_pick_from(view)]}'s cards:", "strong")
            backs = [[back(str(each + 1), Click("card", each))] for each in view.legal_moves]
            self._scene = replace(
                self._scene, spreads=[Spread([title], backs), *self._scene.spreads]
            )

    def show_deal(self, view: View[Any], stage: DealStage) -> None:
        done = [[], [1], [1, 0]][stage.value - 1]  # the seats that have thrown away their pairs
        history = tuple(e for e in view.history if type(e) is not Paired or e.seat in done)
        dealt = [event.count for event in history if isinstance(event, Dealt)]
        sizes = tuple(view.hand_sizes[s] if s in done else size for s, size in enumerate(dealt))
        hand = view.hand if view.seat in done else tuple(snapshot(view, 2).hand)
        self.tell(replace(view, history=history, hand=hand, hand_sizes=sizes))

    def finish(self, view: View[Any], footnote: str) -> None:
        self.tell(view)
        self.pause()
        odd_card = Face("Q", " ", "paper") if self.setup.rules.old_maid else JOKER
        spread = Spread([], [[odd_card]] * (self.setup.game == "joker"))
        self._scene = self._ended(replace(self._scene, spreads=[spread]), view, footnote)
        self.say(footnote)
        self._display.wait_for_quiet(self._with_notes())
        self._display.forget_stray_keys()  # an Enter too many would deal the next game

    def watch(self, positions: Sequence[GoFish | Joker], footnote: str) -> None:
        move, last, is_playing = 0, len(positions) - 1, True
        self.result = footnote + "\n" * bool(footnote)
        while True:
            is_playing = is_playing and move < last
            scene = self._face_up(positions[move], footnote if move == last else None)
            keys = [("Space", "pause" if is_playing else "play"), ("←", "back"), ("→", "on")]
            status = f"Move {move} of {last}  {scene.status}".rstrip()
            scene = replace(scene, status=status, keys=[*keys, ("q", "quit")])
            key = self._display.read_key(scene, PAUSE_SECONDS if is_playing else None)
            moves = {None: move + 1, "right": move + 1, "left": move - 1, "home": 0, "end": last}
            if key in ("q", "Q", "escape", "c-d"):
                return
            if key == " ":
                move, is_playing = 0 if move == last else move, not is_playing
            elif key in moves:
                move, is_playing = min(max(moves[key], 0), last), key is None

    def _face_up(self, game: GoFish | Joker, footnote: str | None) -> Scene:
        views = [game.view(seat) for seat in range(self.setup.players)]
        hands = [
            self._hand(f"{self.names[v.seat]}:", v.hand, newest_cards(v.history, v.seat))
            for v in views
        ]
        hands = [Spread(hand.title[:1], hand.fans) for hand in hands if hand.fans]
        scene = self._told(replace(views[0], history=game.history), None)
        scene = replace(scene, spreads=hands, note=footnote or "")
        return self._ended(scene, views[0], footnote or "") if game.over else scene

    def _opening(self) -> Scene:
        """The game's name, spelt in cards."""
        suits = [("♠", "paper"), ("♥", "paper red"), ("♣", "paper"), ("♦", "paper red")] * 2
        letters = self.setup.title.upper().replace(" ", "")
        fans = [[Face(letter, *suit)] for letter, suit in zip(letters, suits, strict=False)]
        title = self.setup.title
        return Scene(title, spreads=[Spread([], fans)], headline=f"Welcome to {title}!")

    def _public(self, view: View[Any]) -> Scene:
        """What everybody can see."""
        is_joker, seats = self.setup.game == "joker", []
        for seat, name in enumerate(self.names):
            ranks = sorted(
                [*view.books[seat], *(one.rank for one, _ in pairs_of(view.history, seat))]
            )
            books = [front(Card(rank, Suit.SPADES)).rank for rank in ranks]
            mark = "▸" * (seat == view.player and not view.winners)
            seats.append(Seat(name, view.hand_sizes[seat], books, mark))
        pile = f"Pile {'▌' * ((view.pile_size + 5) // 6)} {view.pile_size}" * (not is_joker)
        return Scene(self.setup.title, pile, seats, self.book_noun)

    def _told(self, view: View[Any], viewer: int | None) -> Scene:
        narrator = Narrator(view, self.names, viewer)
        deal, moves = narrator.deal(), dict(narrator.moves())
        since = 0 if viewer is None else own_last_move(view)
        seen = len(deal) + sum(place < since for place in moves) if since else 0
        return replace(self._public(view), log=[*deal, *moves.values()], seen=seen)

    def _hand(self, title: str, cards: Sequence[Card], newest: Collection[Card]) -> Spread:
        cards = sorted(cards, key=lambda card: card.rank)
        new = " ".join(str(card) for card in cards if card in newest)
        heading = [Span(title, "strong"), Span(f"  {NEW_MARK} new: {new}" if new else "", "faint")]
        if not cards:
            return Spread([heading[0], Span(" (none)")], [])
        fans = fans_by_rank(cards, newest, can_click=self.setup.game == "gofish")
        return Spread(heading, fans, describe(cards).splitlines())

    def _ended(self, scene: Scene, view: View[Any], footnote: str) -> Scene:
        ending = ending_of(view, self.setup, self.book_noun)
        self.result = "\n".join([*ending.lines(self.names), footnote]).strip() + "\n"
        places = {seat: place for place, seat, _ in ending.standings}
        seats = [seat._replace(mark=f"{places[n]}.") for n, seat in enumerate(scene.seats)]
        return replace(scene, seats=seats, headline=f"Game over. {ending.verdict}")
