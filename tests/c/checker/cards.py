"""Cards as C holds them, where any two numbers can be a rank and a suit."""

from collections.abc import Sequence

Card = tuple[int, int]  # a rank and a suit, as in card.h

TWO, KING, ACE = 2, 13, 14
SUITS = "hearts", "spades", "clubs", "diamonds"
NO_SUIT = len(SUITS)
JOKER = (15, NO_SUIT)
PACK = [(rank, suit) for suit in range(NO_SUIT) for rank in (ACE, *range(TWO, KING + 1))]

_RANKS = "two three four five six seven eight nine ten jack queen king ace"
_RANK_NAMES = dict(enumerate(_RANKS.split(), TWO))
_RANK_LETTERS = dict(enumerate("23456789TJQKA", TWO))
_MOST_SHOWN = 10


def rank_of(card: Card) -> int:
    return card[0]


def full_name(card: Card) -> str:
    """As printDeck writes it."""
    rank, suit = card
    return "joker" if card == JOKER else f"{_RANK_NAMES[rank]} {SUITS[suit]}"


def enum_names(card: Card) -> str:
    return "JOKER, NO_SUIT" if card == JOKER else full_name(card).upper().replace(" ", ", ")


def short_name(card: Card) -> str:
    rank, suit = card
    if card in PACK:
        return _RANK_LETTERS[rank] + SUITS[suit][0]
    return "Joker" if card == JOKER else f"(rank {rank}, suit {suit})"


def names(cards: Sequence[Card]) -> str:
    """A few cards by name, top first, or else how many there are."""
    if len(cards) > _MOST_SHOWN:
        return f"{len(cards):,} cards"
    return "[" + " ".join(map(short_name, cards)) + "]"
