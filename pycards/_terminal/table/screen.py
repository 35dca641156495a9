"""Sets the scene for each moment of a game."""

import io
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from typing import Any

from ..._cards import Rank, describe
from ...games import GoFish, Joker, View
from ..console import printable
from ..history import (
    deal_end,
    mover_at,
    newest_cards,
    own_last_move,
    seat_to_pick_from,
    snapshot,
)
from ..saves.choices import Choices
from ..screen import DEALER, Choice, DealStage, Question, Screen
from ..setup import SPEEDS, YOU, Setup
from ..wording import ending_of
from .beats import MOVE_SECONDS, Beat, Director
from .cards import NEW_MARK, back, fans_by_rank
from .display import Display
from .felt import GameFelt, Hand, Speech, Spread
from .form import Form
from .hints import explained
from .log import Narrator
from .pointing import pointed_at
from .replay import Replay
from .scene import Entry, Felt, Key, Scene
from .seats import seats_at
from .sheets import EndingFelt, WelcomeFelt, reaction_to
from .spans import Click, Span, cut

_LAST_LOOK_SECONDS = 1.0  # at a hand, before it is put away
_CELEBRATION_SECONDS = 2.5
_DEALERS_PATTER = {
    DealStage.DEALT: "Here are your cards.",
    DealStage.DEALERS_PAIRS: "I throw away my pairs.",
    DealStage.OWN_PAIRS: "And away go yours.",
}


@contextmanager
def open_table(setup: Setup, speed: str) -> Iterator[Screen]:
    """What is printed meanwhile, by a bot for one, appears once the terminal is as it was."""
    display = Display()
    table = TableScreen(setup, speed, display)
    output = io.StringIO()
    errors = io.StringIO()
    try:
        with redirect_stdout(output), redirect_stderr(errors):
            yield table
    finally:
        display.close()
        print(errors.getvalue(), end="", file=sys.stderr)
        print(output.getvalue(), end="")
        for line in table.result:
            print(line)


class TableScreen(Screen):
    has_form = True

    def __init__(self, setup: Setup, speed: str, display: Display) -> None:
        super().__init__(setup, speed)
        self.result: list[str] = []  # of the last game, to leave behind on the terminal
        self._display = display
        self._felt: Felt = WelcomeFelt(setup.title)
        self._log: list[Entry] = []
        self._footnote = ""
        self._notes: list[str] = []
        self._suggestion: Choice | None = None  # to point at when the question comes again
        self._wins: Counter[str] = Counter()  # this evening, by name

    @property
    def book_noun(self) -> str:
        return self.setup.book_noun

    def _scene(self, *keys: Key) -> Scene:
        setup = self.setup
        title = setup.title
        if setup.game == "gofish" and setup.people < setup.players:
            title += f" · {cut(printable(setup.level), 16)}"
        note = "\n".join(self._notes)
        return Scene(title, self._felt, self._scores(), self._log, note, self._footnote, keys)

    def _scores(self) -> list[str]:
        """The evening's, in ever fewer columns."""
        wins = [self._wins[name] for name in self.names]
        if not any(wins):
            return []
        everybody = [f"{name} {self._wins[name]}" for name in self.names]
        winners = [f"{name} {self._wins[name]}" for name in self.names if self._wins[name]]
        return [
            f"Games won: {', '.join(everybody)}",
            f"Won: {', '.join(winners)}",
            f"Won: {'-'.join(map(str, wins))}",
        ]

    def _pause(self, seconds: float) -> None:
        self._display.pause(self._scene(Key("Space", "skip")), seconds * SPEEDS[self.speed])

    # Questions

    def show_options(self, question: Question[Any]) -> None:
        """The menu is drawn with its prompt."""

    def read_line(self, question: Question[Any]) -> str | Choice:
        while True:
            scene = self._scene(*self._keys_for(question))
            suggested = question.choices.get(self._suggestion, "") if self._suggestion else ""
            self._notes = []
            self._suggestion = None
            line = self._display.read_line(scene, question, suggested) or question.default
            if line or not question.choices:
                return pointed_at(question, line) or line
            self.say("First choose with the arrows, or type an answer.")

    def _keys_for(self, question: Question[Any]) -> list[Key]:
        """The most useful first, as a narrow window has no room for all."""
        is_an_ask = bool(question.choices) and self.setup.game == "gofish"
        keys = []
        if question.choices and question.so_far is None:
            keys.append(Key("←→", "card"))
        if any(choice.seat is not None for choice in question.choices):
            keys.append(Key("↑↓", "player"))
        if question.options and not question.choices:
            keys.append(Key("←→", "option"))

        if is_an_ask:
            keys += [Key("Enter", "ask"), Key("hint")]
        else:
            keys.append(Key("Enter", "pick" if question.choices or question.options else "go on"))
        if question.can_go_back:
            keys.append(Key("Esc", "back"))
        keys.append(Key("help"))
        if question.can_quit:
            keys.append(Key("quit"))
        if self._log:
            keys += [Key("again"), Key("PgUp", "all moves")]
        return keys

    def say(self, text: str) -> None:
        if text:
            self._notes.append(text)

    def warn(self, text: str) -> None:
        super().warn(text)
        self.say(f"Warning: {printable(text)}")

    def show_hint(self, view: View[Rank], rank: Rank, target: int, reason: str) -> None:
        lesson = explained(view, self.names, rank, target, reason)
        super().show_hint(view, rank, target, lesson)
        self._suggestion = Choice(rank, target if self.setup.players > 2 else None)

    def repeat(self, view: View[Any]) -> None:
        """Plays the beats again, and then leaves the moves in words."""
        felt = self._felt
        self._play_beats(view, max(own_last_move(view), deal_end(view.history)))
        self._felt = felt
        self._log = self._narrator(view).entries()
        for entry in self._log:
            if not entry.is_old:
                self.say("".join(span.text for span in entry.line))

    def fill_in_form(
        self, choices: Choices, unfinished: str | None, can_go_back: bool
    ) -> tuple[Choices, bool]:
        form = Form(self._display, choices, unfinished)
        is_continued = form.run(can_go_back)
        return form.choices, is_continued

    # The course of a game

    def welcome(self) -> None:
        """The last game's ending stays above the menu, or else the welcome does."""

    def introduce(self) -> None:
        self._felt = WelcomeFelt(self.setup.title)
        self._log = []
        self._footnote = ""
        self.result = []

    @contextmanager
    def hands_hidden(self, view: View[Any]) -> Iterator[None]:
        if isinstance(self._felt, GameFelt):
            self._pause(_LAST_LOOK_SECONDS)
        name = self.names[view.seat]
        backs = Hand(name, [[back() for _ in view.hand[:10]]])
        speech = Speech(view.seat, f"{name}'s turn!", f"Pass the keyboard to {name}", is_loud=True)
        self._felt = replace(self._felt_at(view), hand=backs, speech=speech)
        self._log = []
        self._display.wait_for_quiet(self._scene())
        self._display.forget_keys()  # an Enter hit too early would show the next hand
        yield

    def tell(self, view: View[Any], start: int = 0) -> None:
        """The log always holds the whole game."""
        self._felt = self._felt_at(view)
        has_a_dealer = self.setup.game == "joker" and self.setup.is_classic
        if has_a_dealer and view.player == DEALER and not view.winners:
            self._felt = replace(self._felt, speech=Speech(DEALER, "My turn to pick.", "Hit Enter"))
        self._log = self._narrator(view).entries()

    def show_move(self, view: View[Any], start: int) -> None:
        self._play_beats(view, start)
        self.tell(view)

    def _play_beats(self, view: View[Any], start: int) -> None:
        narrator = self._narrator(view)
        for beat in Director(view, self.names, self.book_noun, view.seat).beats(start):
            if self._display.is_skipping:
                return
            self._felt = self._felt_at(view, beat)
            self._log = narrator.entries(beat.told)
            self._pause(beat.length * MOVE_SECONDS[self.setup.players])

    def show_turn(self, view: View[Any]) -> None:
        self.tell(view)
        if self.setup.game == "gofish":
            self._felt = replace(self._felt_at(view), is_asking=True)
            return
        name = cut(self.names[seat_to_pick_from(view)], 16)
        title = [Span(f"Pick from {name}'s cards:", "gold")]
        backs = [[back(str(each + 1), Click("card", each))] for each in view.legal_moves]
        self._felt = replace(self._felt_at(view), spread=Spread(title, backs))

    def show_deal(self, view: View[Any], stage: DealStage) -> None:
        stop = stage.end_in(view)
        text = _DEALERS_PATTER[stage]
        self._felt = self._felt_at(view, Beat(stop, stop, 0, Speech(DEALER, text, "Hit Enter")))
        self._log = self._narrator(view).entries(stop)

    def finish(self, view: View[Any], footnote: str) -> None:
        self.tell(view)
        self._pause(_LAST_LOOK_SECONDS)
        ending = ending_of(view, self.setup, self.book_noun)
        reaction = reaction_to(view, self.setup, self.book_noun)
        self._wins.update(self.names[seat] for seat in view.winners)
        self._footnote = footnote
        self.result = ending.lines(self.names) + footnote.splitlines()

        seats = seats_at(snapshot(view), self.names, self.book_noun, to_move=None)
        if reaction.is_a_win:
            self._felt = EndingFelt(seats, ending, reaction, is_celebrating=True)
            self._display.pause_until_a_key(self._scene(), _CELEBRATION_SECONDS)
        self._felt = EndingFelt(seats, ending, reaction)
        self._display.wait_for_quiet(self._scene())
        self._display.forget_stray_keys()  # an Enter too many would deal the next game

    def watch(self, positions: Sequence[GoFish | Joker], footnote: str) -> None:
        self.result = footnote.splitlines()
        replay = Replay(positions, self.setup, self.book_noun, footnote)
        replay.run(self._display, SPEEDS[self.speed])
        if replay.has_shown_the_end and positions[-1].over:
            ending = ending_of(positions[-1].view(0), self.setup, self.book_noun)
            self.result = ending.lines(self.names) + self.result

    # What the viewer sees

    def _narrator(self, view: View[Any]) -> Narrator:
        return Narrator(view, self.names, self.book_noun, view.seat)

    def _felt_at(self, view: View[Any], beat: Beat | None = None) -> GameFelt:
        """During a beat, or else as things stand."""
        if beat is None:
            beat = Beat(len(view.history), len(view.history), 0)
            to_move = None if view.winners else view.player
        else:
            to_move = mover_at(view.history, beat.told)
        now = snapshot(view, beat.shown)
        is_go_fish = self.setup.game == "gofish"

        newest = newest_cards(view.history[: beat.shown], view.seat)
        new = [card for card in sorted(now.hand) if card in newest]
        name = self.names[view.seat]
        hand = Hand(
            title="Your Hand:" if name == YOU else f"{name}, Your Hand:",
            fans=fans_by_rank(now.hand, new, beat.away, can_click=is_go_fish),
            news=f"{NEW_MARK} new: {' '.join(map(str, new))}" if new else "",
            words=describe(sorted(now.hand)).splitlines(),
        )
        seats = seats_at(now, self.names, self.book_noun, to_move)
        pile_size = now.pile_size if is_go_fish else None
        return GameFelt(seats, view.seat, hand, pile_size, beat.speech, beat.spread, beat.flight)
