import gc
import os
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
import textwrap
from array import array
from itertools import cycle, islice
from pathlib import Path

import pexpect
import pytest

from pycards import Rank
from pycards.games import Rules

ROOT = Path(__file__).parent.parent
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def run(command, *, env=None, timeout=120, **options):
    """Runs a program, with `env` added to the environment."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8", **options}
    # On macOS, a sanitized program warns on stderr unless the nano allocator is off.
    env = {**os.environ, "PYTHONIOENCODING": "utf-8", "MallocNanoZone": "0", **(env or {})}
    return subprocess.run(command, env=env, timeout=timeout, check=False, **options)


def output_of(command, **options):
    done = run(command, **options)
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    return done.stdout


def python_output(script, **env):
    """Runs a script in a new interpreter, where a crash or a hang cannot take the suite along."""
    return output_of([sys.executable, "-c", textwrap.dedent(script)], env=env)


def python_steps_in(statement, names):
    """The names of the Python functions that a statement calls."""
    code = compile(statement, "", "exec")
    entered = []
    sys.setprofile(lambda frame, event, _: event == "call" and entered.append(frame.f_code))
    try:
        exec(code, names)
    finally:
        sys.setprofile(None)
    return [each.co_name for each in entered if each is not code]


def allocated_blocks():
    """Without garbage, free lists or the cache of attributes' names, which all look like leaks."""
    gc.collect()
    gc.freeze()  # so that the next collection need not visit all this again
    clear_cache = getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache
    clear_cache()
    return sys.getallocatedblocks()


def reference_counts(things):
    """In an array, as a list would itself take a block for each count above 256."""
    return array("q", map(sys.getrefcount, things))


def compile_c(source, folder, *flags):
    program = folder / "program"
    compiler = shlex.split(os.environ.get("CC", "cc"))
    strict = ["-std=c11", "-Wall", "-Wextra", "-Werror", "-g", "-O1", f"-I{ROOT}/csrc"]
    library = [*ROOT.glob("csrc/*.c"), *ROOT.glob("csrc/engine/*.c")]
    output_of([*compiler, *strict, *flags, source, *library, "-o", program])
    return program


def assert_uniform(counts, cells):
    """A chi-square test, by the Wilson-Hilferty approximation, at four standard deviations."""
    assert len(counts) == cells
    expected = sum(counts.values()) / cells
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    variance = 2 / (9 * (cells - 1))
    assert abs((statistic / (cells - 1)) ** (1 / 3) - (1 - variance)) < 4 * variance**0.5


def assert_near(hits, trials, chance):
    assert abs(hits / trials - chance) < 4 * (chance * (1 - chance) / trials) ** 0.5


COMMAND = [sys.executable, "-m", "pycards"]
INSTALLED_COMMAND = shutil.which("pycards", path=sysconfig.get_path("scripts"))


def pycards(arguments, typed="", **options):
    return run([*COMMAND, *shlex.split(arguments)], input=typed, **options)


def printed(arguments, typed="", **options):
    return output_of([*COMMAND, *shlex.split(arguments)], input=typed, **options)


def new_game(rules, kind, seed, ranks=None, **options):
    pack = kind(ranks=ranks, jokers=int(rules.__name__ == "Joker" and not options.get("old_maid")))
    if options.get("old_maid"):
        pack.remove("QC")
    pack.shuffle(seed)
    return rules(seed, deck=pack, **options)


def random_move(game, rng):
    move = rng.choice(game.legal_moves)
    return (move, rng.choice(game.targets(move))) if hasattr(game, "targets") else move


def views(game):
    return [game.view(seat) for seat in range(len(game.view(0).hand_sizes))]


def state(game):
    return game.player, game.winners, game.legal_moves, views(game), game.to_json()


# Bad entries cost nothing, so trying every answer in turn plays any game to its end.
ANY_GO_FISH = ["1", *(line for rank in list(Rank)[:13] * 150 for line in (str(rank), "1"))]
ANY_JOKER = list(islice(cycle("1213"), 800))


def start(arguments, **env):
    """Runs the command on a pseudo-terminal."""
    inherited = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "FORCE_COLOR")}
    env = {**inherited, "TERM": "xterm-256color", "PYTHONIOENCODING": "utf-8", **env}
    return pexpect.spawn(
        COMMAND[0],
        [*COMMAND[1:], *arguments.split()],
        env=env,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def status_after(game, typed):
    game.send(typed)
    game.expect(pexpect.EOF)
    game.close()
    assert "Traceback" not in game.before
    return game.exitstatus


def random_rules(rng, players):
    """Any rules of Go Fish whose pack is enough for the deal."""
    while True:
        rules = Rules(
            pairs=rng.random() < 0.35,
            hand_size=rng.choice([None, rng.randint(1, 4), rng.randint(1, 13)]),
            refill=rng.choice([5, rng.randint(1, 4), rng.randint(1, 13)]),
            end_when_empty=rng.random() < 0.25,
            ranks=rng.sample(range(2, 15), rng.choice([13, rng.randint(1, 13)])),
        )
        if players * (rules.hand_size or (7 if players < 4 else 5)) <= 4 * len(rules.ranks):
            return rules


def exhaustive(*values):
    """A case that runs only among the exhaustive tests."""
    return pytest.param(*values, marks=pytest.mark.exhaustive)


def sizes(quick, full):
    """Runs a test at a small `size`, and among the exhaustive tests at the full one."""
    return pytest.mark.parametrize("size", [quick, exhaustive(full)])


def posix_only(reason):
    return pytest.mark.skipif(sys.platform == "win32", reason=reason)
