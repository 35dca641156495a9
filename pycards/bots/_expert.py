"""The expert rates each legal ask with a small learned network. See also csrc/engine/expert.c.

csrc/engine/expert_inputs.h lists the inputs, and says what each means. They and the weights are
whole numbers, so that C and Python agree exactly.
"""

import re
from functools import cache
from operator import add, mul

from .._cards import Rank
from ..games import View
from ._memory import Facts, KnownCards, count_ranks, known_cards, memory_of, recall

WEIGHTS_FILE = "expert_weights.inc"

_ONE = 128  # as a chance, or a number of cards expected
_LATE = 12
_LAST_FEW = 4
_LONG_AGO = 24

Inputs = dict[str, int]
Network = dict[str, list[int]]  # a row of weights for each input, and one for "OUTPUT"


def best_asks(view: View[Rank]) -> list[tuple[Rank, int]]:
    """The asks that tie for the best score."""
    scores = score_asks(view, shipped_networks()[network_for(len(view.hand_sizes), view.pairs)])
    best = max(scores.values())
    return [ask for ask, score in scores.items() if score == best]


def network_for(players: int, pairs: bool) -> str:
    if pairs:
        return "PAIRS"
    return "DUEL" if players == 2 else "PARTY"


@cache
def shipped_networks() -> dict[str, Network]:
    from importlib.resources import files  # here, as it is slow to import

    return parse_networks(files(__package__).joinpath(WEIGHTS_FILE).read_text(encoding="utf-8"))


def parse_networks(text: str) -> dict[str, Network]:
    """Reads the C initializer that the trainer writes, so that both languages use one file."""
    networks: dict[str, Network] = {}
    for name, body in re.findall(r"(?ms)^\[(\w+)\] = \{$(.*?)^\}", text):
        networks[name] = {}
        for row, weights in re.findall(r"\[(\w+)\] = \{(.*)\}", body):
            networks[name][row] = [int(weight) for weight in weights.split(",")]
    return networks


def score_asks(view: View[Rank], network: Network) -> dict[tuple[Rank, int], int]:
    """The score of each legal ask, by target and then by rank."""
    asks = recall(view)
    known = known_cards(view)
    zeros = [0] * len(network["OUTPUT"])

    # Asks of one target, or for one rank, share those sums.
    of_game = _add_inputs(zeros, network, _game_inputs(view, known))
    of_target = {}
    for target in {facts.target for facts in asks}:
        of_target[target] = _add_inputs(of_game, network, _target_inputs(view, known, target))
    in_hand = count_ranks(view)
    of_rank = {}
    chances = {}
    for rank in view.legal_moves:
        inputs, chances[rank] = _rank_inputs(view, known, rank, in_hand[rank])
        of_rank[rank] = _add_inputs(zeros, network, inputs)

    scores = {}
    asks_so_far = memory_of(view).asks
    for facts in asks:
        sums = list(map(add, of_target[facts.target], of_rank[facts.rank]))
        sums = _add_inputs(sums, network, _ask_inputs(facts, chances[facts.rank], asks_so_far))
        rectified = [total if total > 0 else 0 for total in sums]
        scores[facts.rank, facts.target] = sum(map(mul, rectified, network["OUTPUT"]))
    return scores


def _add_inputs(sums: list[int], network: Network, inputs: Inputs) -> list[int]:
    for name, value in inputs.items():
        if value == 1:  # the usual case, in half the time
            sums = list(map(add, sums, network[name]))
        elif value:
            row = network[name]
            sums = [total + value * weight for total, weight in zip(sums, row, strict=True)]
    return sums


def _others(view: View[Rank]) -> list[int]:
    return [seat for seat in range(len(view.hand_sizes)) if seat != view.seat]


def _game_inputs(view: View[Rank], known: tuple[KnownCards, ...]) -> Inputs:
    players = len(view.hand_sizes)
    others = _others(view)
    pile = view.pile_size
    is_late = 0 < pile < _LATE
    most_books = max(len(view.books[seat]) for seat in others)
    secret_ranks = [rank for rank in view.legal_moves if not known[view.seat].held[rank]]
    sure_ranks = {rank for rank in view.legal_moves for seat in others if known[seat].held[rank]}
    return {
        "BIAS": 1,
        "SEATS": players - 2,
        "ENDS_WHEN_EMPTY": view.rules.end_when_empty,
        "PILE": pile,
        "PILE_UNDER_12": max(0, _LATE - pile),
        "PILE_UNDER_4": max(0, _LAST_FEW - pile),
        "LAST_DRAW_MINE": is_late and pile % players == 1,
        "FIRST_GO_MINE": is_late and pile % players == 0,
        "LEAD": len(view.books[view.seat]) - most_books,
        "MY_CARDS": len(view.hand),
        "MY_RANKS": len(view.legal_moves),
        "MY_SECRET_RANKS": len(secret_ranks),
        "SURE_RANKS": len(sure_ranks),
    }


def _target_inputs(view: View[Rank], known: tuple[KnownCards, ...], target: int) -> Inputs:
    distance = (target - view.seat) % len(view.hand_sizes)
    return {
        "THEIR_CARDS": view.hand_sizes[target],
        "THEIR_UNKNOWN_CARDS": view.hand_sizes[target] - sum(known[target].held),
        "THEIR_LEAD": len(view.books[target]) - len(view.books[view.seat]),
        "MOVES_NEXT": distance == 1,
        "SEATS_AWAY": distance - 1,
    }


def _rank_inputs(
    view: View[Rank], known: tuple[KnownCards, ...], rank: Rank, mine: int
) -> tuple[Inputs, int]:
    """With the chance, in parts of ``_ONE * _ONE``, that a card which could have the rank does."""
    others = _others(view)
    shown = known[view.seat].held[rank]
    located = sum([known[seat].held[rank] for seat in others])
    possible = sum([known[seat].possible[rank] for seat in others])
    laid_down = 2 * sum([books.count(rank) for books in view.books])  # only pairs leave any to ask
    unlocated = 4 - mine - located - laid_down
    places = view.pile_size + possible
    chance = _ONE * _ONE * unlocated // places if places else 0
    inputs = {
        "HAVE_TWO": mine == 2,
        "HAVE_THREE": mine == 3,
        "SHOWN": shown > 0,
        "SECRET_COPIES": mine - shown,
        "LOCATED": located,
        "ALL_LOCATED": unlocated == 0,
        "LAID_DOWN": laid_down,
        "LUCKY_CHANCE": chance // _ONE if view.pile_size else 0,
        "EXPECTED_OUT": chance * possible // _ONE,
    }
    return inputs, chance


def _ask_inputs(facts: Facts, chance: int, asks_so_far: int) -> Inputs:
    since = asks_so_far - facts.last_asked if facts.last_asked else 0
    possible = facts.possible if chance else 0
    return {
        "SURE_CATCH": facts.held > 0,
        "SURE_MISS": facts.held == 0 and possible == 0,
        "HELD": facts.held,
        "POSSIBLE": possible,
        "ONE_POSSIBLE": possible == 1,
        "EXPECTED": chance * possible // _ONE,
        "NEVER_ASKED": not facts.last_asked,
        "ASKS_SINCE": min(since, _LONG_AGO),
    }
