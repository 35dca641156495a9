"""Tells of the unfinished games, and throws one away."""

import time
from datetime import date, datetime
from pathlib import Path
from typing import Any

from ..._deck import Deck
from ..._errors import PycardsError
from ...games import View
from ..console import printable
from ..history import move_places, snapshot
from ..setup import GameSetup
from ..wording import as_object, counted, listed
from . import files
from .folder import RECENT_GAMES, Save, StateFolder


def list_saves(deck_class: type[Deck], lists_all: bool) -> None:
    folder = StateFolder(deck_class)
    games = folder.games()
    if not games:
        print("There is no unfinished game.")
        return
    shown = games if lists_all else games[:RECENT_GAMES]
    numbers = folder.numbers()
    for path in shown:
        print(f"{numbers.get(path, path)}. {_row(folder, path)}")
    if len(shown) < len(games):
        print(f"To list {counted(len(games) - len(shown), 'older game')} too: pycards resume --all")
    print("To go on with one: pycards resume NUMBER")
    print("To throw one away: pycards resume --delete NUMBER")


def delete_save(deck_class: type[Deck], number: int) -> None:
    folder = StateFolder(deck_class)
    path = folder.numbered(number)
    row = _row(folder, path)
    files.delete(path)
    print(f"Thrown away: {row}")


def _row(folder: StateFolder, path: Path) -> str:
    try:
        save = folder.load(path)
    except PycardsError as error:
        return f"({printable(str(error))})"
    setup = save.playing.setup
    view = save.playing.game.view(0)
    moves = counted(len(move_places(view.history)), "move")
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(save.time))
    score = _score(view, setup)
    row = f"{setup.kind.title}: {listed(setup.player_names)}. {moves}, {score}. Saved {when}."
    if save.is_a_copy:
        row += " A copy, from a second window."
    return row


def _score(view: View[Any], setup: GameSetup) -> str:
    """In the order of the players' names."""
    seats = setup.seats_by_player
    if setup.kind.odd_card:
        return "cards left " + "-".join(str(view.hand_sizes[seat]) for seat in seats)
    return f"{setup.kind.book_noun}s " + "-".join(str(len(view.books[seat])) for seat in seats)


def game_in_words(save: Save) -> str:
    setup = save.playing.setup
    books = sum(len(books) for books in snapshot(save.playing.game.view(0)).books)
    names = listed([as_object(name) for name in setup.player_names])
    return f"{setup.kind.title} with {names}, {counted(books, setup.kind.book_noun)} down"


def when_in_words(save: Save) -> str:
    when = datetime.fromtimestamp(save.time)
    days_ago = (date.today() - when.date()).days
    if days_ago == 0:
        return f"today at {when:%H:%M}"
    if days_ago == 1:
        return f"yesterday at {when:%H:%M}"
    return f"on {when.day} {when:%B %Y}"
