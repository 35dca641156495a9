"""The command simulate."""

import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from .._deck import MAX_SEED, Deck
from .._terminal import command_line, printable
from ..arena import BotError, Result, simulate
from ..bots._internal import LEVELS, MOVE_TIMEOUT
from .parser import SEATS, SEEDS, Parser
from .reports import print_columns, progress_bar
from .rule_flags import add_rule_flags, flags_for, rules_from

GAMES = ["gofish", "joker"]
_BOTS = f"{', '.join(LEVELS)}, module:bot or file.py:bot"
_JSON_KEYS = [
    "players",
    "games",
    "wins",
    "win_rates",
    "intervals",
    "mean_moves",
    "games_per_second",
    "seed",
]


def add_options(command: Parser) -> None:
    command.usage = "%(prog)s {gofish,joker} [options]"  # first, or --bots would take the game
    command.add_argument("game", choices=GAMES, type=str.lower, help="the game to play")
    command.add_number("--games", (1, MAX_SEED), "how many games to play", 10_000)
    help = f"gofish only: two to six of {_BOTS} (default: normal, and easy in the other seats)"
    command.add_argument("--bots", nargs="+", metavar="BOT", help=help)
    command.add_number("--players", SEATS, "how many seats, from 2 to 6 (default: 2)")
    help = "how many processes to use (default: 1)"
    command.add_argument("--jobs", type=int, default=1, metavar="N", help=help)
    command.add_number("--seed", SEEDS, "repeat the run that this seed gives")
    help = "gofish only: play each deal with each bot in each seat, to tell similar bots apart"
    command.add_flag("--paired", help)
    command.add_move_timeout()
    command.add_flag("--json", "print JSON")
    add_rule_flags(command, *GAMES)
    command.set_defaults(run=run_simulate)


def run_simulate(args: Namespace, deck_class: type[Deck]) -> None:
    try:
        result = _simulate(args)
    except BotError as error:
        if error.bots is None or error.game is None:
            raise
        arguments = ["--bots", *error.bots, "--seed", error.seed, *flags_for(error.game.rules)]
        if args.move_timeout != MOVE_TIMEOUT:
            arguments += ["--move-timeout", f"{args.move_timeout:g}"]
        command = command_line("watch", *arguments)
        raise BotError(f"{error}. To see that game: {command}") from None
    if args.json:
        print(json.dumps({key: getattr(result, key) for key in _JSON_KEYS}))
    else:
        _print_result(result)


def _simulate(args: Namespace) -> Result:
    sys.path.insert(0, os.getcwd())
    with progress_bar("Playing", args.games) as progress, _stdout_to_stderr():
        return simulate(
            args.game,
            args.bots,
            games=args.games,
            seed=args.seed,
            jobs=args.jobs,
            progress=progress,
            move_timeout=args.move_timeout or None,
            backend=args.backend,
            players=args.players,
            rules=rules_from(args),
            paired=args.paired,
        )


@contextmanager
def _stdout_to_stderr() -> Iterator[None]:
    """Keeps what a bot prints out of the results. Workers inherit this, however they start."""
    saved = os.dup(1)
    os.dup2(2, 1)
    try:
        yield
    finally:
        sys.stdout.flush()
        os.dup2(saved, 1)
        os.close(saved)


def _print_result(result: Result) -> None:
    rows = []
    for place, player in enumerate(result.players):
        wins = round(result.wins[place], 1)
        rate = result.win_rates[place]
        low, high = result.intervals[place]
        rows.append([printable(player), f"{wins:,}", f"{rate:.1%}", f"{low:.1%} to {high:.1%}"])
    print_columns(["Player", "Wins", "Win rate", "95% interval"], rows)
    print(
        f"Games: {result.games:,}. Mean moves: {result.mean_moves:.2f}. "
        f"Games a second: {result.games_per_second:,.0f}. Seed: {result.seed}."
    )
