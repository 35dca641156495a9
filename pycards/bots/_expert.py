"""The expert rates each legal ask with a small learned network. See also csrc/engine/expert.c.

csrc/engine/expert_inputs.h lists the inputs, and says what each means. They and the weights are
whole numbers, so that C and Python agree exactly.
"""

import re
from functools import cache
from struct import Struct

from .._cards import Rank
from ..games import View
from ._memory import Facts, KnownCards, count_ranks, known_cards, memory_of, recall

WEIGHTS_FILE = "expert_weights.inc"

_ONE = 128  # as a chance, or a number of cards expected
_LATE = 12
_LAST_FEW = 4
_LONG_AGO = 24

_FIELD_BITS = 32
_FIELD_ZERO = 2**31  # is added to each field before it is read, so that none is negative

Inputs = dict[str, int]
Rows = dict[str, list[int]]  # the weights of each input, and of "OUTPUT", one for each unit


class Network:
    """Keeps a number for each unit in the fields of one long integer.

    One multiplication and one addition then take in a whole row of weights, which makes a move
    several times as quick as lists do.
    """

    def __init__(self, rows: Rows) -> None:
        self._packed = {name: _pack(row) for name, row in rows.items()}
        self._output = rows["OUTPUT"]
        self._zeros = _pack([_FIELD_ZERO] * len(self._output))
        self._fields = Struct(f"<{len(self._output)}I")

    def weigh(self, inputs: Inputs) -> int:
        """What some inputs give each unit. The results for several groups may be added up."""
        return sum([value * self._packed[name] for name, value in inputs.items() if value])

    def score(self, sums: int) -> int:
        fields = self._fields.unpack((sums + self._zeros).to_bytes(self._fields.size, "little"))
        score = 0
        for field, weight in zip(fields, self._output, strict=True):
            if field > _FIELD_ZERO:  # a unit that is below zero counts for nothing
                score += (field - _FIELD_ZERO) * weight
        return score


def _pack(numbers: list[int]) -> int:
    return sum(number << (_FIELD_BITS * unit) for unit, number in enumerate(numbers))


@cache
def shipped_rows(network: str) -> Rows:
    """Reads the C initializer that the trainer writes, so that both languages use one file."""
    from importlib.resources import files  # here, as it is slow to import

    text = files("pycards.bots").joinpath(WEIGHTS_FILE).read_text(encoding="utf-8")
    rows = re.findall(rf"(?m)^\[{network}\]\[(\w+)\] = \{{(.*)\}},$", text)
    return {name: [int(weight) for weight in row.split(",")] for name, row in rows}


@cache
def _network_for(is_duel: bool, pairs: bool) -> Network:
    if pairs:
        return Network(shipped_rows("PAIRS"))
    return Network(shipped_rows("DUEL" if is_duel else "PARTY"))


def best_asks(view: View[Rank]) -> list[tuple[Rank, int]]:
    """The asks that tie for the best score."""
    scores = score_asks(view)
    best = max(scores.values())
    return [ask for ask, score in scores.items() if score == best]


def score_asks(view: View[Rank]) -> dict[tuple[Rank, int], int]:
    """The score of each legal ask, by target and then by rank."""
    asks = recall(view)
    known = known_cards(view)
    network = _network_for(len(view.hand_sizes) == 2, view.rules.pairs)

    # Asks of one target, or for one rank, share those sums.
    of_game = network.weigh(_game_inputs(view, known))
    of_target = {seat: network.weigh(_target_inputs(view, known, seat)) for seat in _others(view)}
    of_rank = {}
    chances = {}
    in_hand = count_ranks(view)
    for rank in view.legal_moves:
        inputs, chances[rank] = _rank_inputs(view, known, rank, in_hand[rank])
        of_rank[rank] = network.weigh(inputs)

    scores = {}
    asks_so_far = memory_of(view).asks
    for facts in asks:
        of_ask = network.weigh(_ask_inputs(facts, chances[facts.rank], asks_so_far))
        sums = of_game + of_target[facts.target] + of_rank[facts.rank] + of_ask
        scores[facts.rank, facts.target] = network.score(sums)
    return scores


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
