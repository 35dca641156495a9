"""Bridge hands, which give each suit and then its holding: the ranks held in that suit.

One text can often be read both as a hand and as something else. The checks here reject those.
"""

import re
from collections import Counter
from itertools import pairwise

from .._checks import brief
from .._errors import ParseError
from .names import RANKS, SUIT_SYMBOLS, SUITS, not_a_card, ranks_in

_GROUP = r"([0-9tjqka]*|-)"
_PBN_HAND = rf"(?<![\w.♥♠♣♦-]){_GROUP}\.{_GROUP}\.{_GROUP}\.{_GROUP}(?![\w.♥♠♣♦-])"
_PBN_DEAL = r"\b[nesw]:\s*(?:-\s+){0,3}(?:[0-9tjqka-]*\.){3}"  # a seat, then its first hand
_FULL_HAND = 13
_MOST_POINTS = 37

# Two suit letters are ranks elsewhere: D is a German or French queen, and H a Dutch king.
FOREIGN_RANKS = "d", "h"

VOID_NAMES = "none", "void"


def pbn_as_diagrams(typed: str) -> str:
    """The text with the suits put into each hand such as "kq4.j9..72"."""
    if re.search(_PBN_DEAL, typed):
        raise ParseError(
            f"{brief(typed.upper())} is a whole PBN deal, not one hand: split what follows the "
            "colon at its spaces, and read each hand by itself. The first is that of the seat "
            "before the colon, and the others follow clockwise"
        )
    return re.sub(_PBN_HAND, _with_suits, typed)


def _with_suits(hand: re.Match[str]) -> str:
    if not any(hand.groups()):
        return hand[0]  # an ellipsis
    holdings = zip("♠♥♦♣", hand.groups(), strict=True)
    return "".join(f",{suit}{ranks or '-'}," for suit, ranks in holdings)


def style_of(mark: str) -> str:
    if len(mark) > 1:
        return "name"
    if mark in SUIT_SYMBOLS:
        return "symbol"
    return "letter"


def breaks_line(gap: str) -> bool:
    return "\n" in gap or "\r" in gap


class Holding:
    """A suit's mark, the tokens of ranks after it, and the gap before each of those tokens."""

    __slots__ = ("gaps", "mark", "next_card", "ranks", "split_card", "tokens")

    def __init__(self, mark: str) -> None:
        self.mark = mark
        self.tokens: list[str] = []
        self.gaps: list[str] = []
        self.ranks: list[int] = []
        self.next_card = ""  # a short name that follows with only a space between
        self.split_card = ""  # the last rank and the next mark, if they are spaced as one card

    def add(self, gap: str, token: str) -> None:
        self.gaps.append(gap)
        self.tokens.append(token)
        if token in RANKS:
            self.ranks.append(RANKS[token])
        else:
            self.ranks += ranks_in(token)


def not_english(problem: str) -> ParseError:
    return ParseError(f"{problem}: write ranks in English, as A, K, Q, J and 10 or T")


def check_hand(holdings: list[Holding]) -> None:
    """Raises ParseError if the holdings of one text could have another meaning."""
    if all(len(holding.ranks) == 1 for holding in holdings):
        return  # a list of cards such as "SA ♥K", and no hand
    _check_one_style(holdings)
    _check_voids(holdings)
    _check_letters(holdings)
    _check_next_cards(holdings)
    _check_split_cards(holdings)
    _check_groups(holdings)
    _check_point_count(holdings)


def _check_one_style(holdings: list[Holding]) -> None:
    for one, other in pairwise(holding.mark for holding in holdings):
        if style_of(one) != style_of(other):
            problem = f"{one.upper()!r} and {other.upper()!r} mark suits in different styles"
            if one in FOREIGN_RANKS or other in FOREIGN_RANKS:
                raise not_english(f"{problem}, so the letter could be a rank")
            raise ParseError(f"{problem}: use symbols, letters or names throughout a hand")


def _check_voids(holdings: list[Holding]) -> None:
    """A bare suit is a void only in what is clearly a hand. Else it is half of a card."""
    suits = len({SUITS[holding.mark] for holding in holdings})
    repeats_a_suit = len(holdings) > suits
    is_list_of_cards = repeats_a_suit and all(len(holding.ranks) < 2 for holding in holdings)
    for previous, holding in pairwise([Holding(""), *holdings]):
        if holding.tokens:
            continue
        suits_of_a_hand = 3 if holding.mark in SUIT_SYMBOLS else 4
        if is_list_of_cards or suits < suits_of_a_hand:
            if previous.split_card:  # in "♣ A♦", it is the ♣ that has no rank
                raise not_a_card(previous.mark)
            raise not_a_card(f"{holding.mark} {holding.next_card}".strip())


def _check_letters(holdings: list[Holding]) -> None:
    """Catches the D that is a queen in "SKD5 H93 D4 C2" and in "D S, K H"."""
    times = Counter(holding.mark for holding in holdings)
    hands = max(times["s"], times["c"], 1)
    first = holdings[0]
    for letter in FOREIGN_RANKS:
        starts_bare = first.mark == letter and not first.tokens
        if times[letter] > hands or starts_bare:
            raise not_english(f"{letter.upper()!r} could be a suit or a rank here")


def _check_next_cards(holdings: list[Holding]) -> None:
    """The "KD" of "♠KD ♥5 ♦4" and the "9♥" of "♠ A 10 9♥" could each be part of a holding."""
    if all(len(holding.tokens) == 1 and holding.ranks for holding in holdings):
        return  # each holding is one token, so what follows it is no part of it
    for holding in holdings:
        if holding.next_card:
            problem = f"{holding.next_card.upper()!r} could be a card or part of a holding"
            if holding.next_card.endswith(FOREIGN_RANKS):
                raise not_english(problem)
            raise ParseError(f"{problem}: put a comma before the card or before the suit")


def _check_split_cards(holdings: list[Holding]) -> None:
    """By its order "♠ A♥ ♣ ♦" has the ace of spades, but by its spaces the ace of hearts."""
    if _has_groups(holdings):
        return  # "♠ AK♥ 5♦" is a hand that has lost its line breaks
    for holding, following in pairwise(holdings):
        if holding.split_card and not following.tokens:
            raise ParseError(
                f"{holding.split_card.upper()!r} could be a card or part of a holding: "
                "leave out each suit that has no cards"
            )


def _check_groups(holdings: list[Holding]) -> None:
    """Groups of ranks out of order, as in "♠AQ5 J93", are suits that have lost their marks."""
    for holding in holdings:
        groups = [token for token in holding.tokens if len(ranks_in(token)) > 1]
        if len(groups) > 1 and not _is_sorted(holding.ranks):
            raise ParseError(
                f"{brief(' '.join(holding.tokens).upper())} could be several suits: "
                "put a suit's mark before each holding"
            )


def _check_point_count(holdings: list[Holding]) -> None:
    count = _count_on_a_new_line(holdings) or _count_at_the_end(holdings)
    if count:
        raise ParseError(
            f"{count!r} could be a rank or a point count: remove it, or put it with its suit"
        )


def _count_on_a_new_line(holdings: list[Holding]) -> str | None:
    """A number that starts a line, unless the whole hand is laid out so, as web pages paste."""
    marks_end_lines = all(breaks_line(holding.gaps[0]) for holding in holdings if holding.ranks)
    gaps_between_ranks = [gap for holding in holdings for gap in holding.gaps[1:]]
    ranks_end_lines = (
        len(gaps_between_ranks) > 1
        and all(map(breaks_line, gaps_between_ranks))
        and not _has_groups(holdings)
    )
    for holding in holdings:
        for place, token in enumerate(holding.tokens):
            is_usual = marks_end_lines if place == 0 else ranks_end_lines
            if breaks_line(holding.gaps[place]) and _could_be_points(token) and not is_usual:
                return token
    return None


def _count_at_the_end(holdings: list[Holding]) -> str | None:
    """A last number that does not fit the hand. Any one sign of that can be innocent."""
    last = holdings[-1]
    if len(last.tokens) < 2:
        return None
    number = last.tokens[-1]
    if not _could_be_points(number):
        return None
    extra = len(ranks_in(number))
    stands_apart = _has_groups(holdings)
    breaks_the_order = _is_in_order(last.ranks[:-extra]) and not _is_in_order(last.ranks)
    follows_a_full_hand = sum(len(holding.ranks) for holding in holdings) - extra == _FULL_HAND
    if [stands_apart, breaks_the_order, follows_a_full_hand].count(True) > 1:
        return number
    return None


def _has_groups(holdings: list[Holding]) -> bool:
    """Whether any ranks are written with no space between them."""
    return any(len(holding.ranks) > len(holding.tokens) for holding in holdings)


def _could_be_points(token: str) -> bool:
    return len(token) <= 2 and token.isdigit() and int(token) <= _MOST_POINTS


def _is_sorted(ranks: list[int]) -> bool:
    """Whether the ranks only rise or only fall."""
    return sorted(ranks) in (ranks, ranks[::-1])


def _is_in_order(ranks: list[int]) -> bool:
    """The same, with no rank twice."""
    return _is_sorted(ranks) and len(set(ranks)) == len(ranks)
