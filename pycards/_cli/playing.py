"""The commands play, gofish, joker, resume and watch."""

import os
import re
import sys
import traceback
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from .._checks import brief
from .._deck import Deck
from .._errors import InvalidValueError, PycardsError
from .._terminal import _internal as terminal
from .._terminal import printable
from ..bots._internal import LEVELS
from ..games import Rules
from .parser import RIFFLES, SEATS, SEEDS, Parser
from .rule_flags import add_rule_flags, rules_from

_BOTS = f"{', '.join(LEVELS)}, module:bot or file.py:bot"


def add_play_options(command: Parser) -> None:
    help = "open on a new game of gofish, joker or oldmaid"
    command.add_argument("game", nargs="*", metavar="GAME", help=help)
    _add_deal_options(command)
    _add_plain(command)
    command.set_defaults(run=run_play)


def add_gofish_options(command: Parser) -> None:
    command.add_argument(
        "letter", nargs="?", choices=["A", "B"], type=str.upper, help="play as Player A or Player B"
    )
    command.add_argument("--name", help="your name")
    help = f"who plays the computers: {_BOTS} (default: normal)"
    command.add_argument("--level", default="normal", type=_bot_name, metavar="BOT", help=help)
    help = "deal after N perfect riffles of a new pack, which gives the same deal every time"
    command.add_number("--riffles", RIFFLES, help)
    _add_game_options(command, "gofish")
    command.set_defaults(run=run_game)


def add_joker_options(command: Parser) -> None:
    command.add_argument("--name", help="your name, to skip the question")
    _add_game_options(command, "joker")
    command.set_defaults(run=run_game)


def add_resume_options(command: Parser) -> None:
    help = "a save, or a number from --list (default: the newest unfinished game)"
    command.add_argument("file", nargs="?", metavar="FILE", help=help)
    command.add_flag("--list", "list the newest unfinished games, with a number for each")
    command.add_flag("--all", "list every unfinished game")
    command.add_number("--delete", (1, 10**9), "throw away the game with this number")
    help = "who plays the computers; needed again for a bot that is not built in"
    command.add_argument("--level", type=_bot_name, metavar="BOT", help=help)
    _add_screen_options(command)
    command.set_defaults(run=run_resume)


def add_watch_options(command: Parser) -> None:
    help = "a save, a number from `resume --list`, or the JSON of a game"
    command.add_argument("file", nargs="?", metavar="FILE", help=help)
    help = f"instead of a file, watch two to six bots play Go Fish. Each is {_BOTS}"
    command.add_argument("--bots", nargs="+", type=_bot_name, metavar="BOT", help=help)
    command.add_number("--seed", SEEDS, "watch the game that this seed gives")
    command.add_move_timeout()
    _add_screen_options(command)
    add_rule_flags(command, "gofish")
    command.set_defaults(run=run_watch)


def _add_game_options(command: Parser, game: str) -> None:
    command.add_number("--players", SEATS, "2 to 6 seats; computers take those left empty")
    command.add_argument("--names", nargs="+", metavar="NAME", help="people who share the keyboard")
    _add_deal_options(command)
    help = "save to this new file after every move (default: in pycards' own folder)"
    command.add_argument("--save", metavar="FILE", help=help)
    _add_screen_options(command)
    add_rule_flags(command, game)


def _add_deal_options(command: Parser) -> None:
    command.add_number("--seed", SEEDS, "deal the game that this seed gives, as shown after a game")
    help = "which player deals first, counting the people first, from 1 (default: the last)"
    command.add_number("--dealer", (1, SEATS[1]), help)


def _add_screen_options(command: Parser) -> None:
    help = "how quickly the table shows each move (default: %(default)s)"
    speeds = list(terminal.SPEEDS)
    command.add_argument("--speed", choices=speeds, type=str.lower, default="normal", help=help)
    _add_plain(command)


def _add_plain(command: Parser) -> None:
    help = "play in plain text, with no drawing or colour, as suits a screen reader"
    command.add_flag("--plain", help)


def run_play(args: Namespace, deck_class: type[Deck]) -> None:
    title = _title_in(args.game) if args.game else None
    terminal.choose_and_play(title, deck_class, args.seed, args.dealer, args.plain)


def _title_in(words: list[str]) -> str:
    """Of the game that they name, whatever their capitals, spaces and hyphens."""
    typed = " ".join(words)
    for title in terminal.FormChoices().games():
        if re.sub("[- ]", "", typed.lower()) == title.lower().replace(" ", ""):
            return title
    raise InvalidValueError(f"{brief(typed)} is not a game: use gofish, joker or oldmaid")


def run_game(args: Namespace, deck_class: type[Deck]) -> None:
    names = terminal.split_names(args.names or ())
    fewest, most = SEATS
    players = args.players or min(max(len(names), fewest), most)
    options = {"dealer": args.dealer, "plain": args.plain}
    if args.command == "gofish":
        if args.letter and args.name is not None:
            raise InvalidValueError(f"give {args.letter} or --name, but not both")
        options |= {"letter": args.letter, "level": args.level, "riffles": args.riffles}
    setup = terminal.GameSetup(args.command, players, rules_from(args), names, args.name, **options)
    with _running_bots(setup.level):
        terminal.play(setup, args.speed, deck_class, args.seed, args.save)


def run_resume(args: Namespace, deck_class: type[Deck]) -> None:
    is_listing = args.list or args.all
    if args.delete and (is_listing or args.file is not None):
        raise InvalidValueError("--delete throws away one game, so give only its number")
    if is_listing and args.file is not None:
        raise InvalidValueError("--list lists the unfinished games, so leave out the file")
    if args.delete:
        terminal.delete_save(deck_class, args.delete)
    elif is_listing:
        terminal.list_saves(deck_class, args.all)
    else:
        with _running_bots(args.level):
            terminal.resume(args.file, args.speed, deck_class, args.level, args.plain)


def run_watch(args: Namespace, deck_class: type[Deck]) -> None:
    rules = rules_from(args)
    if args.file is None:
        if not args.bots:
            raise InvalidValueError("name a file or the bots to watch, as in --bots hard normal")
        timeout = args.move_timeout or None
        with _running_bots(*args.bots):
            terminal.watch_bots(args.bots, args.seed, rules, timeout, args.speed, args.plain)
    elif args.bots or args.seed is not None or rules != Rules():
        raise InvalidValueError("a file holds its own game, so leave out --bots, --seed and rules")
    else:
        terminal.watch_file(args.file, deck_class, args.speed, args.plain)


def _bot_name(text: str) -> str:
    return text.lower() if text.lower() in LEVELS else text


@contextmanager
def _running_bots(*bots: str | None) -> Iterator[None]:
    """A user's bot may be a module in the working folder. If it raises, its author sees where."""
    if any(bot and bot not in LEVELS for bot in bots):
        sys.path.insert(0, os.getcwd())
    try:
        yield
    except PycardsError as error:
        from ..arena import BotError  # here, as most games do without the arena

        if isinstance(error, BotError) and error.__cause__:
            _print_traceback(error.__cause__)
        raise


def _print_traceback(error: BaseException) -> None:
    sys.stdout.flush()
    for line in "".join(traceback.format_exception(error)).splitlines():
        indent = len(line) - len(line.lstrip(" "))
        print(" " * indent + printable(line), file=sys.stderr)
