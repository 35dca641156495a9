"""Plays a game back with every hand face up, under the keys of a video player."""

from collections.abc import Sequence

from prompt_toolkit.keys import Keys

from ...games import GoFish, Joker
from ..history import newest_cards, snapshot, with_nothing_hidden
from ..setup import GameSetup
from .beats import BeatMaker
from .cards import fans_by_rank
from .display import Display
from .ending import Reaction, ending_felt
from .felt import FaceUpFelt, Speech
from .log import Narrator
from .scene import Felt, Key, Scene
from .seats import seats_at
from .spans import Click

_BEAT_SECONDS = 0.4


class Replay:
    def __init__(
        self, positions: Sequence[GoFish | Joker], setup: GameSetup, footnote: str
    ) -> None:
        self.has_shown_the_end = False
        self._positions = positions
        self._setup = setup
        self._footnote = footnote
        self._last = len(positions) - 1
        self._move = 0  # how many have been made
        self._is_playing = self._last > 0

    def run(self, display: Display, slowness: float) -> None:
        while True:
            key = self._show_move(display, _BEAT_SECONDS * slowness)
            if key in ("q", "Q", Keys.Escape, Keys.ControlD):
                return
            self._obey(key)

    def _show_move(self, display: Display, seconds: float) -> str | Click | None:
        """Returns the key that was pressed, or None when it is time for the next move."""
        speeches = self._speeches()
        if self._is_playing:
            for count in range(1, len(speeches) + 1):
                key = display.read_key(self._scene(self._move - 1, speeches[:count]), seconds)
                if key:
                    return key
        if self._move == self._last:
            self.has_shown_the_end = True
            self._is_playing = False
        scene = self._scene(self._move, speeches)
        return display.read_key(scene, seconds if self._is_playing else None)

    def _obey(self, key: str | Click | None) -> None:
        jumps: dict[object, int] = {
            Keys.Left: max(self._move - 1, 0),
            Keys.Right: min(self._move + 1, self._last),
            Keys.Home: 0,
            Keys.End: self._last,
        }
        if key is None:
            self._move += 1
        elif key == " ":
            self._is_playing = not self._is_playing
            if self._is_playing and self._move == self._last:
                self._move = 0
        elif key in jumps:
            self._move = jumps[key]
            self._is_playing = False

    def _speeches(self) -> list[Speech]:
        if self._move == 0:
            return []
        view = with_nothing_hidden(self._positions[self._move])
        maker = BeatMaker(view, self._setup, watchers=())
        beats = maker.beats(len(self._positions[self._move - 1].history))
        return list(dict.fromkeys(beat.speech for beat in beats if beat.speech))

    def _scene(self, position: int, speeches: Sequence[Speech]) -> Scene:
        game = self._positions[position]
        view = with_nothing_hidden(game)
        felt: Felt
        if game.over:
            felt = ending_felt(view, self._setup, Reaction("The end", "", is_a_win=False))
        else:
            seats = seats_at(snapshot(view), self._setup, game.player)
            hands = [
                fans_by_rank(game.view(seat).hand, newest_cards(game.history, seat))
                for seat in range(self._setup.players)
            ]
            felt = FaceUpFelt(seats, hands, speeches)

        status = f"Move {self._move} of {self._last}"
        if self._setup.kind.has_pile:
            status += f"  Pile {view.pile_size}"
        keys = [
            Key("Space", "pause" if self._is_playing else "play"),
            Key("←", "back"),
            Key("→", "on"),
            Key("q", "quit"),
        ]
        log = Narrator(view, self._setup).log()
        footnote = self._footnote if position == self._last else ""
        return Scene(self._setup.kind.title, felt, [status], log, footnote=footnote, keys=keys)
