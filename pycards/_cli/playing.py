"""The commands play, gofish, joker, resume and watch."""

import os
import sys
from argparse import Namespace

from .._deck import Deck
from .._errors import InvalidValueError
from .._terminal import _internal as terminal
from ..bots._internal import LEVELS
from ..games import Rules
from .parser import RIFFLES, SEATS, SEEDS, Parser
from .rule_flags import add_rule_flags, rules_from

_BOTS = f"{', '.join(LEVELS)}, module:bot or file.py:bot"


def add_play_options(command: Parser) -> None:
    command.add_number("--seed", SEEDS, "deal the game that this seed gives")
    _add_plain(command)
    command.set_defaults(run=run_play)


def add_gofish_options(command: Parser) -> None:
    command.add_argument(
        "letter", nargs="?", choices=["A", "B"], type=str.upper, help="play as Player A or Player B"
    )
    command.add_argument("--name", help="your name")
    help = f"who plays the computers: {_BOTS} (default: normal)"
    command.add_argument("--level", default="normal", metavar="BOT", help=help)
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
    command.add_flag("--list", "list the unfinished games")
    help = "who plays the computers; needed again for a bot that is not built in"
    command.add_argument("--level", metavar="BOT", help=help)
    _add_screen_options(command)
    command.set_defaults(run=run_resume)


def add_watch_options(command: Parser) -> None:
    command.add_argument("file", nargs="?", metavar="FILE", help="a save, or a game's JSON")
    help = f"or else Go Fish between two to six of {_BOTS}, in seat order"
    command.add_argument("--bots", nargs="+", metavar="BOT", help=help)
    command.add_number("--seed", SEEDS, "the game that this seed gives")
    command.add_move_timeout()
    _add_screen_options(command)
    add_rule_flags(command, "gofish")
    command.set_defaults(run=run_watch)


def _add_game_options(command: Parser, game: str) -> None:
    command.add_number("--players", SEATS, "2 to 6 seats; computers take those left empty")
    command.add_argument("--names", nargs="+", metavar="NAME", help="people who share the keyboard")
    command.add_number("--seed", SEEDS, "deal the game that this seed gives")
    command.add_argument("--save", metavar="FILE", help="save to this new file after every move")
    _add_screen_options(command)
    add_rule_flags(command, game)


def _add_screen_options(command: Parser) -> None:
    help = "how quickly the table shows each move (default: %(default)s)"
    speeds = list(terminal.SPEEDS)
    command.add_argument("--speed", choices=speeds, type=str.lower, default="normal", help=help)
    _add_plain(command)


def _add_plain(command: Parser) -> None:
    help = "no drawing, colour or pauses; for screen readers, with hand, score and again to repeat"
    command.add_flag("--plain", help)


def run_play(args: Namespace, deck_class: type[Deck]) -> None:
    terminal.choose_and_play(deck_class, args.seed, args.plain)


def run_game(args: Namespace, deck_class: type[Deck]) -> None:
    names = terminal.split_names(args.names or ())
    fewest, most = SEATS
    players = args.players or min(max(len(names), fewest), most)
    options = {}
    if args.command == "gofish":
        if args.letter and args.name is not None:
            raise InvalidValueError(f"give {args.letter} or --name, but not both")
        options = {"letter": args.letter, "level": _loaded(args.level), "riffles": args.riffles}
    rules = rules_from(args)
    setup = terminal.Setup(
        args.command, players, rules, names, args.name, plain=args.plain, **options
    )
    terminal.play(setup, args.speed, deck_class, args.seed, args.save)


def run_resume(args: Namespace, deck_class: type[Deck]) -> None:
    if not args.list:
        level = None if args.level is None else _loaded(args.level)
        terminal.resume(args.file, args.speed, deck_class, level, args.plain)
    elif args.file is None:
        terminal.list_saves(deck_class)
    else:
        raise InvalidValueError("--list lists every unfinished game, so leave out the file")


def run_watch(args: Namespace, deck_class: type[Deck]) -> None:
    rules = rules_from(args)
    if args.file is None:
        if not args.bots:
            raise InvalidValueError("name a file or the bots to watch, as in --bots hard normal")
        bots = [_loaded(bot) for bot in args.bots]
        terminal.watch_bots(
            bots, args.seed, rules, args.move_timeout or None, args.speed, args.plain
        )
    elif args.bots or args.seed is not None or rules != Rules():
        raise InvalidValueError("a file holds its own game, so leave out --bots, --seed and rules")
    else:
        terminal.watch_file(args.file, deck_class, args.speed, args.plain)


def _loaded(bot: str) -> str:
    """The bot's name, once it is known to load."""
    if bot.lower() in LEVELS:
        return bot.lower()
    from ..arena._internal import load_bot  # here, as most games do without the arena

    sys.path.insert(0, os.getcwd())
    load_bot(bot)
    return bot
