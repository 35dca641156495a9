"""Measures the Go Fish bots. Every run is seeded, on deals that the expert never trained on."""

import argparse
import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, permutations
from math import comb
from random import Random
from statistics import fmean

from pycards import Rank
from pycards.arena import simulate
from pycards.bots import Bot, _duel, _party, easy, expert, hard, known_cards, normal
from pycards.bots._memory import Facts, count_ranks, recall
from pycards.games import Asked, Fished, GoFish, View

REPORT_SEED = 1
SWEEP_SEED = 2


# Rivals that play as people do. No built-in bot was trained or tuned against them.


def latest_asks(view: View[Rank]) -> Iterator[Asked]:
    return (event for event in reversed(view.history) if type(event) is Asked)


def own_last_rank(view: View[Rank]) -> Rank | None:
    return next((ask.rank for ask in latest_asks(view) if ask.seat == view.seat), None)


def last_drawn_rank(view: View[Rank]) -> Rank | None:
    for event in reversed(view.history):
        if type(event) is Fished and event.seat == view.seat and event.card:
            return event.card.rank
    return None


def remembered_catch(view: View[Rank], asks_remembered: int) -> tuple[Rank, int] | None:
    """A rank of its own that another seat asked for lately, and has not lost since."""
    for ask in islice(latest_asks(view), asks_remembered):
        is_wanted = ask.seat != view.seat and ask.rank in view.legal_moves
        if is_wanted and known_cards(view)[ask.seat].held[ask.rank]:
            return ask.rank, ask.seat
    return None


def small_child(view: View[Rank], rng: Random) -> tuple[Rank, int]:
    """Remembers nothing, often asks the same again, loves high cards, and picks on big hands."""
    rank = own_last_rank(view)
    if rank not in view.legal_moves or rng.random() < 0.6:
        [rank] = rng.choices(view.legal_moves, weights=view.legal_moves)
    return rank, max(view.targets(rank), key=view.hand_sizes.__getitem__)


def older_child(view: View[Rank], rng: Random) -> tuple[Rank, int]:
    """Pounces on the last two asks, and else goes through its hand from left to right."""
    catch = remembered_catch(view, 2)
    if catch:
        return catch
    last = own_last_rank(view) or 0
    rank = next((rank for rank in view.legal_moves if rank > last), view.legal_moves[0])
    return rank, rng.choice(view.targets(rank))


def casual_adult(view: View[Rank], rng: Random) -> tuple[Rank, int]:
    """Recalls up to a dozen asks, and else tries its new card, or what it has most of."""
    catch = remembered_catch(view, rng.randint(2, 12))
    if catch:
        return catch
    just_asked = own_last_rank(view)
    ranks = [rank for rank in view.legal_moves if rank != just_asked] or list(view.legal_moves)
    rank = last_drawn_rank(view)
    if rank not in ranks or rng.random() < 0.5:
        rng.shuffle(ranks)
        rank = max(ranks, key=count_ranks(view).__getitem__)
    return rank, rng.choice(view.targets(rank))


PEOPLE: dict[str, Bot] = {
    "small child": small_child,
    "older child": older_child,
    "casual adult": casual_adult,
}


# Rivals with a perfect memory.


@dataclass
class Sparring:
    """Takes every sure catch, and else asks by one score."""

    score: Callable[[Facts, int], float]

    def __call__(self, view: View[Rank], rng: Random) -> tuple[Rank, int]:
        def merit(facts: Facts) -> tuple[float, ...]:
            if facts.held:
                return 1, rng.random()
            return 0, self.score(facts, view.pile_size), rng.random()

        best = max(recall(view), key=merit)
        return best.rank, best.target


def any_rank(facts: Facts, pile: int) -> float:
    return 0


def most_in_hand(facts: Facts, pile: int) -> float:
    return facts.in_hand


def not_a_sure_miss(facts: Facts, pile: int) -> float:
    return facts.possible > 0


def least_recently_asked(facts: Facts, pile: int) -> float:
    return -facts.last_asked


def likeliest_catch(facts: Facts, pile: int) -> float:
    missing = 4 - facts.in_hand
    ways_to_miss = comb(pile, missing)
    ways = comb(pile + facts.possible, missing)
    return 1 - ways_to_miss / max(1, ways)


def likeliest_catch_by_cards_in_hand(facts: Facts, pile: int) -> float:
    return likeliest_catch(facts, pile) * facts.in_hand


def already_shown(facts: Facts, pile: int) -> float:
    return facts.is_shown


def sparring_partners(*scores: Callable[[Facts, int], float]) -> dict[str, Bot]:
    return {score.__name__.replace("_", " "): Sparring(score) for score in scores}


SWEPT_PARTNERS = sparring_partners(any_rank, most_in_hand, not_a_sure_miss)
OTHER_PARTNERS = sparring_partners(
    least_recently_asked, likeliest_catch, likeliest_catch_by_cards_in_hand, already_shown
)


# Reports


def win_rate(
    bot: Bot, rival: Bot, seats: int, games: int, pairs: bool = False, seed: int = REPORT_SEED
) -> float:
    bots = [bot] + [rival] * (seats - 1)
    jobs = os.cpu_count() or 1
    return simulate("gofish", bots, games=games, seed=seed, jobs=jobs, pairs=pairs).win_rates[0]


def print_heading(*titles: str) -> None:
    print_row(*titles)
    print("|---|" + "--:|" * (len(titles) - 1))


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def percent(rate: float) -> str:
    return f"{100 * rate:.1f}"


def levels(games: int = 300_000) -> None:
    """The levels against each other."""
    seat_counts = range(2, 7)
    print_heading("% won, by seats", *map(str, seat_counts))
    print_row("Par", *[percent(1 / seats) for seats in seat_counts])
    usual = permutations([easy, normal, hard, expert], 2)
    rows = [(bot, rival, False) for bot, rival in usual if bot is not easy and rival is not expert]
    for bot, rival, pairs in [*rows, (hard, normal, True), (expert, hard, True)]:
        title = f"`{bot.__name__}` against `{rival.__name__}`"
        if pairs:
            title += ", with pairs"
        rates = [win_rate(bot, rival, seats, games, pairs) for seats in seat_counts]
        print_row(title, *map(percent, rates))


def compare_against(rivals: dict[str, Bot], games: int) -> None:
    columns = [(bot, seats) for seats in (2, 4) for bot in (hard, expert)]
    titles = [f"`{bot.__name__}`, {seats} seats" for bot, seats in columns]
    print_heading("% won against", *titles)
    for name, rival in rivals.items():
        print_row(name, *[percent(win_rate(bot, rival, seats, games)) for bot, seats in columns])


def people(games: int = 200_000) -> None:
    """hard and expert against rivals that play as people do."""
    compare_against(PEOPLE, games)


def sparring(games: int = 20_000) -> None:
    """hard and expert against rivals that take every sure catch."""
    compare_against(SWEPT_PARTNERS | OTHER_PARTNERS, games)


def views_of_seat_0(bot: Bot, seats: int, games: int) -> Iterator[View[Rank]]:
    """Each that the bot moves from, in games against normal."""
    rng = Random(REPORT_SEED)
    for seed in range(games):
        game = GoFish(seed, players=seats)
        while not game.over:
            view = game.view(game.player)
            if game.player == 0:
                yield view
                game.play(bot(view, rng))
            else:
                game.play(normal(view, rng))


def situation_of(view: View[Rank], facts: Facts) -> str:
    located = facts.in_hand
    for seat, known in enumerate(known_cards(view)):
        if seat != view.seat:
            located += known.held[facts.rank]
    if not facts.held:
        secrecy = "shown" if facts.is_shown else "secret"
        return f"no sure catch: a {secrecy} {['single', 'pair', 'triple'][facts.in_hand - 1]}"
    if view.pile_size <= 4:
        return "sure catch, with at most 4 in the pile"
    return f"sure catch, with {located} of the rank located"


def style(games: int = 400) -> None:
    """How often the expert makes each kind of ask, of the moves at which it could."""
    rng = Random(REPORT_SEED)
    for seats in 2, 4:
        offered: Counter[str] = Counter()
        taken: Counter[str] = Counter()
        for view in views_of_seat_0(expert, seats, games):
            move = expert(view, rng)
            if not isinstance(move, tuple):
                move = move, 1
            situations = {(ask.rank, ask.target): situation_of(view, ask) for ask in recall(view)}
            offered.update(set(situations.values()))
            taken[situations[move]] += 1
        print_heading(f"{seats} seats", "Moves", "% taken")
        for situation, moves in sorted(offered.items()):
            print_row(situation, moves, percent(taken[situation] / moves))
        print()


def games_a_second(bot: Bot, seats: int, games: int) -> float:
    started = time.process_time()
    simulate("gofish", [bot] * seats, games=games, seed=REPORT_SEED, backend="c")
    return games / (time.process_time() - started)


def microseconds_a_move(bot: Bot, seats: int, games: int) -> float:
    rng = Random(REPORT_SEED)
    times = []
    for view in views_of_seat_0(easy, seats, games):
        started = time.process_time()
        bot(view, rng)
        times.append(time.process_time() - started)
    return fmean(times) * 1e6


def speed(games: int = 30_000) -> None:
    """Games a second in C, and the time for a move in Python."""
    seat_counts = 2, 4, 6
    print_heading("Seats", *map(str, seat_counts))
    for bot in hard, expert:
        rates = [f"{games_a_second(bot, seats, games):,.0f}" for seats in seat_counts]
        print_row(f"`{bot.__name__}` in every seat, games a second in C", *rates)
    for bot in hard, expert:
        times = [f"{microseconds_a_move(bot, seats, games // 100):.0f}" for seats in seat_counts]
        print_row(f"`{bot.__name__}`, µs a move in Python", *times)


@dataclass
class HardWith:
    """hard, with other sizes of the pile in its rules."""

    piles: tuple[int, ...]

    def __call__(self, view: View[Rank], rng: Random) -> tuple[Rank, int]:
        rules = _duel if len(view.hand_sizes) == 2 else _party
        rank, target, _ = rng.choice(rules.best_asks(view, *self.piles))
        return rank, target


def sweep(games: int = 20_000) -> None:
    """hard's three numbers at other values."""
    settings = [(2, (pile, _duel.SPRINT_AT)) for pile in (0, 8, 16, 24, 38)]
    settings += [(2, (_duel.CASH_IN_AT, pile)) for pile in (0, 2, 4, 6)]
    settings += [(4, (pile,)) for pile in (0, 4, 7, 12, 32)]
    rivals = [easy, normal, *SWEPT_PARTNERS.values()]
    share = games // len(rivals)
    print_heading("CASH_IN_AT, SPRINT_AT", "Seats", "Mean % won")
    for seats, piles in settings:
        bot = HardWith(piles)
        rates = [win_rate(bot, rival, seats, share, seed=SWEEP_SEED) for rival in rivals]
        print_row(piles, seats, percent(fmean(rates)))


def guesses(games: int = 5_000) -> None:
    """How well from_view foretells a catch: one ask in each random game for two, 40 guesses."""
    print_heading("Pile", "Uncertain asks", "Rated", "Caught")
    for piles in range(25, 39), range(13, 25), range(1, 13):
        rng = Random(REPORT_SEED)
        rated = []
        caught = []
        for seed in range(games):
            game = GoFish(seed)
            pile = rng.choice(piles)
            while game.view(0).pile_size > pile:
                game.play(rng.choice(game.legal_moves))
            if game.over:
                continue
            view = game.view(game.player)
            rank = rng.choice(game.legal_moves)
            chance = fmean(is_catch(GoFish.from_view(view, rng), rank) for _ in range(40))
            if 0 < chance < 1:
                rated.append(chance)
                caught.append(is_catch(game, rank))
        span = f"{piles[0]} to {piles[-1]}"
        print_row(span, f"{len(rated):,}", f"{fmean(rated):.1%}", f"{fmean(caught):.1%}")


def is_catch(game: GoFish, rank: Rank) -> bool:
    return any(card.rank is rank for card in game.view(1 - game.player).hand)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    reports = parser.add_subparsers(required=True, metavar="REPORT")
    for report in levels, people, sparring, style, speed, sweep, guesses:
        options = reports.add_parser(report.__name__, help=report.__doc__)
        options.add_argument("--games", type=int, help="for each figure")
        options.set_defaults(report=report)
    arguments = parser.parse_args()
    if arguments.games is None:
        arguments.report()
    else:
        arguments.report(arguments.games)


if __name__ == "__main__":
    main()
