"""One game after another, until somebody leaves."""

import secrets
from random import Random

from ..._deck import Deck
from ..saves.content import GameInPlay
from ..saves.saver import Saver
from ..screen import Screen
from .gofish import GoFishDialogue
from .joker import DealerDialogue, JokerDialogue
from .loop import Dialogue

_SEED_BITS = 40  # short enough to type


def new_seed() -> int:
    return secrets.randbits(_SEED_BITS)


class Evening:
    """It ends only by an exception, such as ``Quit``."""

    def __init__(self, screen: Screen, saver: Saver, deck_class: type[Deck], seed: int) -> None:
        self._screen = screen
        self._saver = saver
        self._deck_class = deck_class
        self._seed = seed  # of the next deal

    def run(self, resumed: GameInPlay | None) -> None:
        dialogue = _dialogue_for(self._screen)
        if resumed:
            self._play(dialogue, resumed, is_new=False)
        while True:
            dialogue.before_game()
            playing = GameInPlay.deal(self._screen.setup, self._seed, self._deck_class)
            self._play(dialogue, playing, is_new=True)

    def _play(self, dialogue: Dialogue, playing: GameInPlay, is_new: bool) -> None:
        dialogue.play(playing, self._saver, is_new)
        # Each seed follows from the one before, so any of them restarts the evening from there.
        self._seed = Random(playing.seed).getrandbits(_SEED_BITS)
        dialogue.after_game()


def _dialogue_for(screen: Screen) -> Dialogue:
    if screen.setup.game == "gofish":
        return GoFishDialogue(screen)
    if screen.setup.is_classic:
        return DealerDialogue(screen)
    return JokerDialogue(screen)
