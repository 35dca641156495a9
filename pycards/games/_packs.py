"""The packs that the games are dealt from."""

from collections import Counter
from functools import lru_cache

from .._cards import Card, Rank
from .._deck import Deck, PyDeck
from .._errors import InvalidValueError
from ._rules import RANKS, Rules, opening_hand

_MOST_CARDS_NAMED = 8


@lru_cache(maxsize=64)
def pack_for(game: str, rules: Rules) -> tuple[Card, ...]:
    """The game's cards, in the order of a new pack."""
    if rules.old_maid:
        return tuple(PyDeck(ranks=rules.ranks) - "QC")
    jokers = 1 if game == "joker" else 0
    return tuple(PyDeck(ranks=rules.ranks, jokers=jokers))


def check_enough(game: str, rules: Rules, players: int) -> None:
    each = opening_hand(rules, players) if game == "gofish" else 1
    needed = players * each
    size = len(pack_for(game, rules))
    if size < needed:
        raise InvalidValueError(
            f"the pack is too small for the deal: {players} players need {needed} cards, "
            f"but it has {size}"
        )


def checked_ranks(deck: Deck, game: str, rules: Rules) -> tuple[Rank, ...]:
    """The ranks of a deck, which must be the game's pack, or that less some whole ranks."""
    wanted = pack_for(game, rules)
    ranks = rules.ranks
    if len(deck) < len(wanted):
        present = {card.rank for card in deck}
        ranks = tuple(rank for rank in ranks if rank in present)
        copies = Counter(card.rank for card in wanted)
        # The odd card's rank has fewer than four, and may not be left out.
        wanted = tuple(card for card in wanted if card.rank in present or copies[card.rank] < 4)
    if ranks and len(deck) == len(wanted) and all(map(deck.__contains__, wanted)):
        return ranks
    raise InvalidValueError(
        f"deck must hold {_pack_in_words(game, rules)}, or that less some whole ranks, "
        f"but it {_faults_in_words(deck, wanted)}"
    )


def _pack_in_words(game: str, rules: Rules) -> str:
    cards = "each of the 52 cards" if rules.ranks == RANKS else "each card of the rules' ranks"
    if rules.old_maid:
        return f"{cards} once except the queen of clubs"
    if game == "joker":
        return f"{cards} once and a Joker"
    return f"{cards} once"


def _faults_in_words(deck: Deck, wanted: tuple[Card, ...]) -> str:
    lacking = Counter(wanted) - Counter(deck)
    surplus = Counter(deck) - Counter(wanted)
    faults = []
    if lacking:
        faults.append(f"lacks {_first_few(lacking)}")
    if surplus:
        faults.append(f"has a surplus of {_first_few(surplus)}")
    return " and ".join(faults) or "has no whole rank"


def _first_few(cards: Counter[Card]) -> Deck:
    return PyDeck(sorted(cards.elements())[:_MOST_CARDS_NAMED])
