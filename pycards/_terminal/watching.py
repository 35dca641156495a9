"""Shows a game that has already been played, with every hand face up."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path, PurePath

from .._deck import Deck
from .._errors import InvalidValueError, PycardsError
from .._stored import read_json
from ..games import Asked, GoFish, Joker, Picked, Rules
from ..games._internal import cards_drawn, game_from, pack_for
from .console import printable
from .dialogue.loop import new_seed
from .naming import spoken
from .saves import files
from .saves.content import Sitting
from .screen import Quit
from .setup import Setup
from .start import open_screen


def watch_bots(
    bots: Sequence[str], seed: int | None, rules: Rules, move_timeout: float | None, plain: bool
) -> None:
    """If a bot fails, shows the game up to there, and then raises its error."""
    from ..arena import BotError, play  # here, so that a game does not wait for it to load

    seed = new_seed() if seed is None else seed
    try:
        game = play(bots, seed, rules=rules, move_timeout=move_timeout)
    except BotError as error:
        if error.game:
            _show(error.game, _seating(bots, rules), plain, f"Here {printable(str(error))}")
        raise
    _show(game, _seating(bots, rules), plain, f"To watch this game again, use --seed {seed}")


def watch_file(file: str, deck_class: type[Deck], plain: bool) -> None:
    """A save, or what ``to_json`` wrote."""
    try:
        data = read_json(content := files.read(Path(file)))
        if isinstance(data, dict) and "save_format" in data:
            sitting = Sitting.from_json(content, deck_class)
            game, setup = sitting.game, sitting.setup
        else:
            game = game_from(data, deck_class)
            names = tuple(f"Seat {seat}" for seat in range(len(data["hands"])))
            setup = Setup(data["game"], len(names), game.rules, names)
    except (OSError, InvalidValueError) as error:
        raise PycardsError(f"cannot watch {file}: {files.cause_of(error)}") from None
    _show(game, setup, plain, "" if game.over else "The game goes no further.")


def _show(game: GoFish | Joker, setup: Setup, plain: bool, footnote: str) -> None:
    with suppress(Quit), open_screen(setup, plain, is_watched=True) as screen:
        screen.watch([each.copy() for each in _replay(game, setup)], footnote)


def _replay(game: GoFish | Joker, setup: Setup) -> Iterator[GoFish | Joker]:
    """Deals the same cards again, and yields that game before each move and after the last."""
    drawn = Deck(cards_drawn(game.history))
    pack = drawn + (Deck(pack_for(setup.game, game.rules)) - drawn)
    seed = int(json.loads(game.to_json()).get("seed", 0))  # Joker shuffles hands by it
    again = type(game)(seed, deck=pack, players=setup.players, rules=game.rules)
    yield again
    for event in game.history:
        if isinstance(event, Asked) and isinstance(again, GoFish):
            again.play(event.rank, event.target)
            yield again
        elif isinstance(event, Picked):
            again.play(event.position)
            yield again


def _seating(bots: Sequence[str], rules: Rules) -> Setup:
    """Names the bots without their folders, and with their seats where that tells two apart."""
    names = [PurePath(bot).name[-50:] for bot in bots]
    keys = [spoken(name) for name in names]
    names = [name + f" {seat}" * (keys.count(keys[seat]) > 1) for seat, name in enumerate(names)]
    return Setup("gofish", len(bots), rules, tuple(names))
