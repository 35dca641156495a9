"""Shows a game between bots, or one from a file, with every hand face up."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePath

from .._deck import Deck
from .._errors import InvalidValueError, PycardsError
from .._stored.json_text import read_json
from ..games import GoFish, Joker, Rules
from ..games._internal import game_from, game_name, positions
from .console import printable
from .dialogue.evening import new_seed
from .naming import folded
from .saves import files
from .saves.content import GameInPlay
from .saves.folder import StateFolder
from .screen import Quit
from .setup import GameSetup
from .start import open_screen


def watch_bots(
    bots: Sequence[str],
    seed: int | None,
    rules: Rules,
    move_timeout: float | None,
    speed: str,
    plain: bool,
) -> None:
    """If a bot fails, shows the game up to there, and then raises its error."""
    from ..arena import BotError, play  # here, so that a game does not wait for it to load

    if seed is None:
        seed = new_seed()
    try:
        game = play(bots, seed, rules=rules, move_timeout=move_timeout)
    except BotError as error:
        if error.game:
            _show(
                error.game, _setup_for(bots, rules), speed, plain, f"Here {printable(str(error))}"
            )
        raise
    _show(
        game, _setup_for(bots, rules), speed, plain, f"To watch this game again, use --seed {seed}"
    )


def watch_file(file: str, deck_class: type[Deck], speed: str, plain: bool) -> None:
    """A save or its number, or what ``to_json`` wrote."""
    try:
        content = files.read(StateFolder(deck_class).path_of(file))
        data = read_json(content)
        if isinstance(data, dict) and "save_format" in data:
            playing = GameInPlay.from_json(content, deck_class)
            game = playing.game
            setup = playing.setup
        else:
            game = game_from(data, deck_class)
            players = len(game.view(0).hand_sizes)
            names = tuple(f"Seat {seat}" for seat in range(players))
            setup = GameSetup(game_name(game), players, game.rules, names)
    except (OSError, InvalidValueError) as error:
        raise PycardsError(f"cannot watch {file}: {files.cause_of(error)}") from None
    _show(game, setup, speed, plain, "" if game.over else "The game goes no further.")


def _show(game: GoFish | Joker, setup: GameSetup, speed: str, plain: bool, footnote: str) -> None:
    with suppress(Quit), open_screen(setup, speed, plain) as screen:
        screen.watch(list(positions(game)), footnote)


def _setup_for(bots: Sequence[str], rules: Rules) -> GameSetup:
    """Names the bots without their folders, and with their seats where that tells two apart."""
    names = [PurePath(bot).name[-50:] for bot in bots]
    keys = [folded(name) for name in names]
    for seat, key in enumerate(keys):
        if keys.count(key) > 1:
            names[seat] += f" {seat}"
    return GameSetup("gofish", len(bots), rules, tuple(names))
