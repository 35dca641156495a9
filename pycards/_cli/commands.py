"""The list of commands, how one is chosen and run, and --version."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from .. import __version__
from .._checks import brief
from .._deck import Deck, backend_name, deck_class_for
from .._errors import DeckIndexError, InvalidValueError
from .._extension import WHY_NO_C
from .parser import Parser

# Each has a summary, and a function that adds its options and sets `run`.
_COMMANDS = {
    "play": (
        "Choose a game and who plays, or continue one. Start here.",
        "playing:add_play_options",
    ),
    "gofish": ("Play Go Fish, with people or computers.", "playing:add_gofish_options"),
    "joker": (
        "Play Joker, which is Old Maid, with people or computers.",
        "playing:add_joker_options",
    ),
    "resume": ("Go on with a saved game.", "playing:add_resume_options"),
    "watch": (
        "Watch bots play, or a saved game, with all hands face up.",
        "playing:add_watch_options",
    ),
    "deck": ("Print a deck, or deal hands from one.", "dealing:add_options"),
    "simulate": (
        "Play many games between bots, and report the win rates.",
        "simulating:add_options",
    ),
    "bench": ("Time the C deck, the Python deck and a plain list.", "bench:add_options"),
}

_ALIASES = {
    "continue": ["resume"],
    "oldmaid": ["joker", "--old-maid"],
    "old-maid": ["joker", "--old-maid"],
}

_EXAMPLES = """\
Playing cards on a C deck. Examples:

  pycards play                       choose a game and who plays, or continue one
  pycards gofish                     play Go Fish against the computer
  pycards gofish --level expert      play it against the strongest computer
  pycards gofish --names Ada Bo --players 4
                                     seat two people and two computers
  pycards joker --name Ada           play Joker, which is Old Maid
  pycards resume                     go on with the last unfinished game
  pycards watch --bots hard easy     watch two bots play, with all hands face up
  pycards deck --shuffle --deal 5    deal five cards
  pycards simulate gofish --bots hard normal
                                     measure one bot against another
  pycards bench                      time the C deck against Python

"""


def run(argv: Sequence[str] | None) -> None:
    args = _parse(argv)
    if args is None:
        return
    run_command = _version if args.version else args.run
    try:
        run_command(args, deck_class_for(args.backend))
    except (InvalidValueError, DeckIndexError) as error:  # options that do not go together
        args.usage_error(str(error))


def _parse(argv: Sequence[str] | None) -> Namespace | None:
    """With no command, it prints the help and returns ``None``."""
    arguments = list(sys.argv[1:] if argv is None else argv)
    parser = Parser(_EXAMPLES, prog="pycards")
    parser.add_flag("--version", "show the version and the backend")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    name = _command_in(arguments)
    if name == "help":
        arguments.remove("help")
        arguments.append("--help")
        name = _command_in(arguments)
    if name in _ALIASES:
        place = arguments.index(name)
        arguments[place : place + 1] = _ALIASES[name]
        name = arguments[place]
    for each, (summary, add_options) in _COMMANDS.items():
        command = commands.add_parser(each, help=summary, description=summary)
        if each == name:  # only then, so that no command slows another's start
            module, function = add_options.split(":")
            getattr(import_module(f".{module}", __package__), function)(command)
    if name is not None and name not in _COMMANDS and arguments[0] not in ("-h", "--help"):
        parser.error(f"{brief(name)} is not a command. {_suggestion(name)}")

    args = parser.parse_args(arguments, Namespace(backend=None))
    if args.command is None and not args.version:
        parser.print_help()
        return None
    return args


def _command_in(arguments: Sequence[str]) -> str | None:
    scout = Parser(prog="pycards", add_help=False)
    scout.add_argument("command", nargs="?")
    name: str | None = scout.parse_known_args(arguments)[0].command
    return name


def _suggestion(name: str) -> str:
    from difflib import get_close_matches  # here, as only a mistake needs it

    close = get_close_matches(name.lower(), [*_COMMANDS, *_ALIASES], 1, cutoff=0.5)
    if close:
        return f"Did you mean {close[0]}?"
    return f"Choose from {', '.join(_COMMANDS)}."


def _version(args: Namespace, deck_class: type[Deck]) -> None:
    backend = f"{backend_name(deck_class)} backend"
    if backend_name(deck_class) == "python":
        chooser = "--backend" if args.backend else "PYCARDS_BACKEND"
        cause = WHY_NO_C or f"chosen by {chooser}"
        backend += f": {cause}"
    print(f"pycards {__version__} ({backend})")
