"""The exact odds of a random hand, by counting the hands that have each outcome."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import comb, gcd, lgamma, log, prod
from operator import add

from .._cards import JOKER_CODE, numbers_of
from .._checks import brief, in_range
from .._errors import DeckIndexError, InvalidValueError
from .._odds import Odds
from .measures import values_for

MAX_STEPS = 20_000_000
MAX_MEASURES = 100

Totals = tuple[int, ...]  # one for each measure

# Cards that every measure counts alike, and how many of them the deck has.
Groups = dict[Totals, int]


def exact_odds(codes: bytes, size: int, measures: Sequence[object]) -> Odds:
    size = in_range("size", size, 0)
    if size > len(codes):
        raise DeckIndexError(f"a hand cannot have {brief(size)} cards: the deck has {len(codes)}")
    if not measures:
        raise TypeError("odds needs something to measure, such as 'aces', 'hearts' or a Values")
    if len(measures) > MAX_MEASURES:
        raise InvalidValueError(f"odds takes at most {MAX_MEASURES} measures")
    tables = [numbers_of(values_for(each), lambda: JOKER_CODE in codes) for each in measures]

    counts = Counter[Totals]()
    for code, count in Counter(codes).items():
        counts[tuple(table[code] for table in tables)] += count
    groups = dict(reversed(counts.most_common()))  # the last is the cheapest to count
    if _most_steps(groups, size) > MAX_STEPS:
        raise InvalidValueError(
            f"these odds are too large to work out, as they could take over {MAX_STEPS:,} steps: "
            "use fewer measures or a smaller hand, or estimate them with sample"
        )

    every_hand = comb(len(codes), size)
    chances = {
        totals if len(measures) > 1 else totals[0]: Fraction(ways, every_hand)
        for totals, ways in sorted(_count_hands(groups, size, len(measures)).items())
    }
    return Odds(chances)


def _count_hands(groups: Groups, size: int, measures: int) -> dict[Totals, int]:
    """Takes each possible number of cards from each group in turn."""
    # By the number of cards taken so far, the ways to reach each outcome.
    ways: dict[int, dict[Totals, int]] = {0: {(0,) * measures: 1}}
    cards_left = sum(groups.values())
    for numbers, count in groups.items():
        cards_left -= count
        later: dict[int, dict[Totals, int]] = defaultdict(lambda: defaultdict(int))
        for taken, outcomes in ways.items():
            wanted = size - taken
            for more in range(max(wanted - cards_left, 0), min(wanted, count) + 1):
                gain = [more * number for number in numbers]
                choices = comb(count, more)
                reached = later[taken + more]
                for totals, ways_so_far in outcomes.items():
                    reached[tuple(map(add, totals, gain))] += ways_so_far * choices
        ways = later
    return ways[size]


def _most_steps(groups: Groups, size: int) -> float:
    """A bound on the work of counting, where a step is one sum of small numbers."""
    if not groups:
        return 0
    measures = len(next(iter(groups)))
    cards = sum(groups.values())
    size = min(size, cards - size)  # choosing the cards to leave out is just the same work
    bits = (lgamma(cards + 1) - lgamma(size + 1) - lgamma(cards - size + 1)) / log(2)
    cost_of_a_sum = 1 + measures / 8 + (bits / 200) ** 2

    most_outcomes = _most_outcomes(groups, size)
    *choices, _ = [min(count, size) + 1 for count in groups.values()]
    sums = 0
    outcomes = 1
    for count in choices:
        sums += outcomes * count
        outcomes = min(outcomes * count, most_outcomes)
    sums += outcomes * 10  # the last group leaves no choice, but each outcome needs a Fraction
    return min(sums, MAX_STEPS + 1) * cost_of_a_sum


def _most_outcomes(groups: Groups, size: int) -> int:
    """A bound on the outcomes of hands of up to this size.

    Narrow measures, such as the suits, are bounded together by the ways to choose among the kinds
    of card that they tell apart. Each of the others is bounded by its range.
    """
    columns = sorted(zip(*groups, strict=True), key=lambda column: max(column) - min(column))
    ranges = [_most_totals(column, list(groups.values()), size) for column in columns]
    bounds = [(size + 1) * prod(ranges)]
    for narrow in range(1, len(columns) + 1):
        kinds = len(set(zip(*columns[:narrow], strict=True)))
        bounds.append(comb(size + kinds, kinds) * prod(ranges[narrow:]))
    return min(bounds)


def _most_totals(numbers: Sequence[int], counts: Sequence[int], size: int) -> int:
    """A bound on the totals that one measure can have for hands of one size."""
    heights = [number - min(numbers) for number in numbers]
    of_the_deck = sum(height * count for height, count in zip(heights, counts, strict=True))
    return min(of_the_deck, size * max(heights)) // (gcd(*heights) or 1) + 1
