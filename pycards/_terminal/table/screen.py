"""The table as a `Screen`: it sets a scene for each question and each moment of a game."""

import io
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from typing import Any

from ..._cards import describe
from ...games import GoFish, Joker, View
from ..choices import Button, FormChoices, Unfinished
from ..console import printable
from ..history import (
    ONLOOKER,
    Snapshot,
    deal_end,
    newest_cards,
    own_last_move,
    seat_to_pick_from,
    snapshot,
)
from ..screen import DEALER, Choice, DealStage, Question, Screen
from ..setup import SPEEDS, YOU, GameSetup
from ..wording import counted, ending_of
from .beats import MOVE_SECONDS, Beat, BeatMaker
from .cards import NEW_MARK, back, fans_by_rank
from .display import Display
from .ending import ending_felt, reaction_to
from .felt import GameFelt, Hand, Speech, Spread
from .form import Form
from .log import Narrator
from .pointing import pointed_at
from .replay import Replay
from .scene import NO_LOG, Felt, Key, Log, Scene
from .seats import seats_at, top_row
from .sheets import WelcomeFelt
from .spans import Click, Span, cut

_FINAL_POSITION_SECONDS = 1.0
_LAST_LOOK_SECONDS = 2.0  # at a hand, before it is hidden from the next person
_MOST_BACKS = 10  # drawn for a hidden hand
_SPEED_KEYS = {"-": -1, "+": +1, "=": +1}  # = is + without Shift
_CELEBRATION_SECONDS = 2.5
_ODD_CARD_SECONDS = 3.5
_DEALERS_PATTER = {
    DealStage.DEALT: "Here are your cards.",
    DealStage.DEALERS_PAIRS: "I throw away my pairs.",
    DealStage.OWN_PAIRS: "And away go yours.",
}


@contextmanager
def open_table(setup: GameSetup, speed: str) -> Iterator[Screen]:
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
    offers_the_form = True

    def __init__(self, setup: GameSetup, speed: str, display: Display) -> None:
        super().__init__(setup, speed)
        self.result: list[str] = []  # of the last game, to leave behind on the terminal
        self._display = display
        self._felt: Felt = WelcomeFelt(setup.kind.title)
        self._log = NO_LOG
        self._footnote = ""
        self._notes: list[str] = []
        self._nearest_seat = 0  # which is drawn at the bottom

    def _scene(self, *keys: Key) -> Scene:
        title = self.setup.kind.title
        if self.setup.has_a_level:
            title += f" · {cut(printable(self.setup.level), 16)}"
        note = "\n".join(self._notes)
        scores = self.score.in_words(self.setup)
        return Scene(title, self._felt, scores, self._log, note, self._footnote, keys)

    def _pause(self, seconds: float) -> None:
        scene = self._scene(Key("Space", "skip"), Key("-", "slower"), Key("+", "faster"))
        self._display.pause(scene, seconds * SPEEDS[self.speed])
        while key := self._display.take_key(_SPEED_KEYS):
            self._change_speed(_SPEED_KEYS[key])

    def _change_speed(self, step: int) -> None:
        speeds = list(SPEEDS)
        place = speeds.index(self.speed) + step
        if 0 <= place < len(speeds):
            self.speed = speeds[place]
        self._notes = [f"The speed is {self.speed}."]

    # Questions

    def show_options(self, question: Question[Any]) -> None:
        """The menu is drawn with its prompt."""

    def read_line(self, question: Question[Any]) -> str | Choice:
        if question.choices and not self.setup.has_menus:  # the felt says what to do
            question = replace(question, prompt=">")
        reminder = ""
        while True:
            scene = self._scene(*self._keys_for(question))
            scene = replace(scene, reminder=reminder, is_a_button=question.is_a_pause)
            suggested = self._suggestion
            self._notes = []
            self._suggestion = ""
            line = self._display.read_line(scene, question, suggested) or question.default
            if line or not question.choices:
                return pointed_at(question, line) or line
            reminder = "First choose with the arrows."

    def _keys_for(self, question: Question[Any]) -> list[Key]:
        """The most useful first, as a narrow window has no room for all."""
        keys = []
        if self.setup.has_menus:  # or else only the felt tells of the arrows
            if question.choices and question.so_far is None:
                keys.append(Key("←→", "card"))
            if any(choice.seat is not None for choice in question.choices):
                keys.append(Key("↑↓", "player"))
        if question.options and not question.choices:
            keys.append(Key("←→", "option"))

        if question.choices and self.setup.kind.has_asks:
            keys += [Key("Enter", "ask"), Key("hint")]
        else:
            keys.append(Key("Enter", "pick" if question.choices or question.options else "go on"))
        if question.can_go_back:
            keys.append(Key("Esc", "back"))
        keys.append(Key("help"))
        if question.can_quit:
            keys.append(Key("quit"))
        if self._log.entries:
            if question.choices:
                keys.append(Key("again"))
            keys.append(Key("PgUp", "all moves"))
        return keys

    def fill_in_form(
        self, choices: FormChoices, unfinished: Unfinished | None, can_go_back: bool
    ) -> tuple[FormChoices, Button]:
        form = Form(self._display, choices, unfinished, "\n".join(self._notes))
        self._notes = []
        button = form.run(can_go_back)
        return form.choices, button

    # Replies

    def say(self, text: str) -> None:
        if text:
            self._notes.append(text)

    def warn(self, text: str) -> None:
        super().warn(text)
        self.say(f"Warning: {printable(text)}")

    def commands(self) -> Mapping[str, Callable[[], None]]:
        steps = {"slower": -1, "faster": +1, **_SPEED_KEYS}
        return {word: partial(self._change_speed, step) for word, step in steps.items()}

    def show_controls(self) -> None:
        if self.setup.kind.has_asks and self.setup.players > 2:
            self.say(
                "Choose a card with the arrows ← → and a player with ↑ ↓, and hit Enter. With the "
                "mouse, click a card and then a player."
            )
        else:
            self.say(
                "Choose a card with the arrows ← →, and hit Enter. With the mouse, click it twice."
            )
        self.say("Type slower or faster to change the speed.")

    def repeat(self, view: View[Any]) -> None:
        """Plays the beats again, and then leaves the moves in words."""
        felt = self._felt
        self._play_beats(view, max(own_last_move(view), deal_end(view.history)))
        self._felt = felt
        self._log = Narrator(view, self.setup).log()
        for entry in self._log.entries:
            if not entry.is_old:
                self.say("".join(span.text for span in entry.line))

    # The course of a game

    def introduce(self) -> None:
        self._felt = WelcomeFelt(self.setup.kind.title)
        self._log = NO_LOG
        self._footnote = ""
        self._nearest_seat = self.setup.peoples_seats[0]
        self.result = []

    def show_deal(self, view: View[Any], stage: DealStage) -> None:
        stop = stage.end_in(view)
        text = _DEALERS_PATTER[stage]
        self._felt = self._felt_at(view, Beat(stop, stop, 0, Speech(DEALER, text, "Hit Enter")))
        self._log = Narrator(view, self.setup).log(stop)

    def tell(self, view: View[Any], start: int = 0) -> None:
        """The log always holds the whole game."""
        self._felt = self._felt_at(view)
        has_a_dealer = self.setup.is_classic and not self.setup.kind.has_asks
        if has_a_dealer and view.player == DEALER and not view.winners:
            self._felt = replace(self._felt, speech=Speech(DEALER, "My turn to pick.", "Hit Enter"))
        self._log = Narrator(view, self.setup).log()

    def show_move(self, view: View[Any], start: int) -> None:
        self._play_beats(view, start)
        self.tell(view)

    def _play_beats(self, view: View[Any], start: int) -> None:
        narrator = Narrator(view, self.setup)
        watchers = self.setup.peoples_seats if view.seat == ONLOOKER else [view.seat]
        for beat in BeatMaker(view, self.setup, watchers).beats(start):
            if self._display.is_skipping:
                return
            if beat.hover:  # among people, that hand may not be the one at the bottom
                self._nearest_seat = beat.hover.seat
            self._felt = self._felt_at(view, beat)
            self._log = narrator.log(beat.told)
            self._pause(beat.length * MOVE_SECONDS)

    def show_turn(self, view: View[Any]) -> None:
        self.tell(view)
        if self.setup.kind.has_asks:
            self._felt = replace(self._felt_at(view), is_asking=True)
            return
        name = cut(self.names[seat_to_pick_from(view)], 10)
        title = [Span(f"Pick one of {name}'s cards with ← →", "gold")]
        backs = [[back(str(each + 1), Click("card", each))] for each in view.legal_moves]
        self._felt = replace(self._felt_at(view), spread=Spread(title, backs, "Now hit Enter"))

    def hide_hand(
        self, public: View[Any], start: int, wait_for_enter: Callable[[], object]
    ) -> None:
        """The marker stays with this person, as moving it would invite the next to look."""
        assert isinstance(self._felt, GameFelt)
        seats = seats_at(snapshot(public), self.setup, to_move=self._nearest_seat)
        self._felt = replace(self._felt, seats=seats)
        notice = f"{cut(self.names[self._nearest_seat], 20)}, your cards are about to be hidden."
        self.say(notice)
        self._pause(_LAST_LOOK_SECONDS)
        self._notes = [note for note in self._notes if note != notice]
        self.tell(public)

    @contextmanager
    def handing_over(self, public: View[Any], seat: int) -> Iterator[None]:
        self._nearest_seat = seat
        self.tell(public)
        name = self.names[seat]
        speech = Speech(seat, f"{name}'s turn!", f"Pass the keyboard to {name}", is_loud=True)
        self._felt = replace(self._felt_at(public), speech=speech)
        self._display.wait_for_quiet(replace(self._scene(), is_a_button=True))
        self._display.forget_keys()  # an Enter or a click that came too early would show the hand
        yield

    def record_result(self, view: View[Any], footnote: str) -> None:
        self.result = ending_of(view, self.setup).lines(self.names) + footnote.splitlines()

    def celebrate(self, view: View[Any], footnote: str) -> None:
        self._pause(_FINAL_POSITION_SECONDS)
        ending = ending_felt(view, self.setup, reaction_to(view, self.setup))
        self._log = Log(self._log.entries)
        if ending.odd_card:
            self._felt = ending.odd_card
            self._pause(_ODD_CARD_SECONDS)
        self._footnote = footnote
        if ending.reaction.is_a_win:
            self._felt = replace(ending, is_celebrating=True)
            self._display.pause_until_a_key(self._scene(), _CELEBRATION_SECONDS)
        self._felt = ending
        self._display.wait_for_quiet(self._scene())
        self._display.forget_stray_keys()  # an Enter too many would deal the next game

    def watch(self, positions: Sequence[GoFish | Joker], footnote: str) -> None:
        self.result = footnote.splitlines()
        replay = Replay(positions, self.setup, footnote)
        replay.run(self._display, SPEEDS[self.speed])
        if replay.has_shown_the_end and positions[-1].over:
            ending = ending_of(positions[-1].view(0), self.setup)
            self.result = ending.lines(self.names) + self.result

    # What the viewer sees

    def _felt_at(self, view: View[Any], beat: Beat | None = None) -> GameFelt:
        """During a beat, or else as things stand."""
        if beat is None:
            end = len(view.history)
            beat = Beat(end, end, 0, mover=None if view.winners else view.player)
        now = snapshot(view, beat.shown)
        if view.seat == ONLOOKER:
            hand = self._hidden_hand(now, beat)
        else:
            hand = self._hand(view, now, beat)
        if not self.setup.has_menus:
            hand = hand._replace(words=None)
        return GameFelt(
            seats_at(now, self.setup, beat.mover),
            top_row(self.setup, self._nearest_seat),
            self._nearest_seat,
            hand,
            pile_size=now.pile_size if self.setup.kind.has_pile else None,
            speech=beat.speech,
            spread=beat.spread,
            flight=beat.flight,
        )

    def _hand(self, view: View[Any], now: Snapshot, beat: Beat) -> Hand:
        newest = newest_cards(view.history[: beat.shown], view.seat)
        cards = sorted(now.hand)
        new = [card for card in cards if card in newest]
        raised = cards[beat.hover.position] if beat.hover else None
        name = self.names[view.seat]
        return Hand(
            title="Your Hand:" if name == YOU else f"{name}, Your Hand:",
            fans=fans_by_rank(now.hand, new, beat.away, raised, can_click=self.setup.kind.has_asks),
            news=f"{NEW_MARK} new: {' '.join(map(str, new))}" if new else "",
            words=describe(cards).splitlines(),
        )

    def _hidden_hand(self, now: Snapshot, beat: Beat) -> Hand:
        size = now.hand_sizes[self._nearest_seat]
        backs = [back() for _ in range(min(size, _MOST_BACKS))]
        if beat.hover:
            backs[beat.hover.position % _MOST_BACKS] = back()._replace(is_raised=True)
        fans = [backs] if backs else []
        return Hand(self.names[self._nearest_seat], fans, counted(size, "card"), words=())
