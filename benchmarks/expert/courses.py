"""What each of the expert's networks is taught, and the loops that teach it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from pycards.games import Rules

from .learner import Learner, decisive
from .native import Floats, Player, play_games, typical_sizes
from .rivals import Population, draw_rules

LINE_UPS_AN_UPDATE = 16
GAMES_A_LINE_UP = 12
GAMES_AN_UPDATE = LINE_UPS_AN_UPDATE * GAMES_A_LINE_UP
UPDATES_A_PAST_SELF = 200
UPDATES_AN_EXPLOITER_UPDATE = 3

# Every deal in training has a seed from here up, and the benchmarks' seeds lie elsewhere.
FIRST_DEAL = 2**63

# Called after each update with the actor's weights so far.
Observer = Callable[[Floats], None]


@dataclass(frozen=True)
class Course:
    name: str  # of the network, in csrc/engine/expert.c
    rules: Rules
    seat_counts: tuple[int, ...]  # one is drawn for each line-up
    rivals: dict[str, int]  # how often each kind is drawn, relative to the others
    games: int


COURSES = [
    Course(
        "DUEL",
        Rules(),
        seat_counts=(2,),
        rivals={
            "easy": 25,
            "normal": 31,
            "hard": 13,
            "careless": 3,
            "tidy": 8,
            "self": 7,
            "past self": 5,
            "exploiter": 10,
        },
        games=7_000_000,
    ),
    Course(
        "PARTY",
        Rules(),
        seat_counts=(3, 4, 4, 4, 5, 6),
        rivals={
            "easy": 48,
            "normal": 24,
            "hard": 18,
            "careless": 2,
            "tidy": 5,
            "self": 3,
            "past self": 2,
        },
        games=8_000_000,
    ),
    Course(
        "PAIRS",
        Rules(pairs=True),
        seat_counts=(2, 2, 3, 4, 4, 5, 6),
        rivals={
            "easy": 20,
            "normal": 15,
            "hard": 25,
            "careless": 10,
            "tidy": 10,
            "self": 15,
            "past self": 5,
        },
        games=1_500_000,
    ),
]


def train(course: Course, seed: int, observer: Observer) -> Floats:
    """A network that has learned from nothing. The seed decides every weight."""
    rng = Random(f"{course.name} {seed}")
    sizes = typical_sizes(course.seat_counts, course.rules)
    learner = Learner(sizes, rng.getrandbits(64))
    exploiter = Learner(sizes, rng.getrandbits(64))  # looks for the learner's weak spots
    population = Population(course.rivals, learner, exploiter, rng)
    deals = _deals(rng)

    updates = updates_in(course.games)
    for update in range(1, updates + 1):
        for _ in range(LINE_UPS_AN_UPDATE):
            seats = rng.choice(course.seat_counts)
            rules = draw_rules(course.rules, seats, rng)
            learner.practise(population.draw_rivals(seats - 1), rules, next(deals))
        learner.update(share_left=1 - update / updates)

        if update % UPDATES_A_PAST_SELF == 0:
            population.remember_learner()
        if "exploiter" in course.rivals and update % UPDATES_AN_EXPLOITER_UPDATE == 0:
            _practise_against(exploiter, decisive(learner.actor.weights), deals)
            exploiter.update(share_left=0.3)  # its rival keeps changing, so it never settles
        observer(learner.actor.weights)
    return learner.actor.weights


def exploit(victim: Floats, games: int, seed: int, observer: Observer) -> Floats:
    """A network that has learned from nothing, at two seats, against this one alone."""
    rng = Random(f"exploit {seed}")
    learner = Learner(typical_sizes([2], Rules()), rng.getrandbits(64))
    deals = _deals(rng)
    rival = decisive(victim)
    updates = updates_in(games)
    for update in range(1, updates + 1):
        _practise_against(learner, rival, deals)
        learner.update(share_left=1 - update / updates)
        observer(learner.actor.weights)
    return learner.actor.weights


def updates_in(games: int) -> int:
    return max(1, games // GAMES_AN_UPDATE)


def win_rate(weights: Floats, rivals: list[Player], rules: Rules, games: int) -> float:
    """Of a network that makes its best ask, on deals that no training uses."""
    return play_games([Player(decisive(weights)), *rivals], rules, range(games)) / games


def _practise_against(learner: Learner, rival: Floats, deals: Iterator[range]) -> None:
    for _ in range(LINE_UPS_AN_UPDATE):
        learner.practise([Player(rival)], Rules(), next(deals))


def _deals(rng: Random) -> Iterator[range]:
    """The seeds for one line-up after another."""
    for start in count(FIRST_DEAL + rng.getrandbits(60), GAMES_A_LINE_UP):
        yield range(start, start + GAMES_A_LINE_UP)
