"""Bridge hands, which give each suit and then its holding: the ranks held in that suit.

One text can often be read both as a hand and as something else. The checks here reject those.
"""

import re
from collections import Counter
from itertools import pairwise

from .._checks import brief
from .._errors import ParseError
from .names import RANKS, SUIT_SYMBOLS, SUITS, not_a_card

_GROUP = r"([0-9tjqka]*|-)"
_PBN_HAND = rf"(?<![\w.♥♠♣♦-]){_GROUP}\.{_GROUP}\.{_GROUP}\.{_GROUP}(?![\w.♥♠♣♦-])"
_PBN_DEAL = r"\b[nesw]:\s*(?:-\s+){0,3}(?:[0-9tjqka-]*\.){3}"
_RANK_CHARACTERS = "23456789tjqka"
_FULL_HAND = 13
_MOST_POINTS = 37

# Two suit letters are ranks elsewhere: D is a German or French queen, and H a Dutch king.
FOREIGN_RANKS = "d", "h"

VOID_NAMES = "none", "void"


def pbn_as_diagrams(typed: str) -> str:
    """The text with the suits put into each hand such as "kq4.j9..72"."""
    if re.search(_PBN_DEAL, typed):
        raise ParseError(
            f"{brief(typed.upper())} is a whole PBN deal, not one hand: drop the seat and its "
            "colon, split the rest at its spaces, and read each hand by itself"
        )
    return re.sub(_PBN_HAND, _with_suits, typed)


def _with_suits(hand: re.Match[str]) -> str:
    if not any(hand.groups()):
        return hand[0]  # an ellipsis
    holdings = zip("♠♥♦♣", hand.groups(), strict=True)
    return "".join(f",{suit}{ranks or '-'}," for suit, ranks in holdings)


def held_ranks(word: str) -> list[int]:
    """The ranks in a word such as "kq104", or none if it is anything else."""
    # A holding has no "1", or the "S12" that some write for a queen would be two cards.
    letters = word.replace("10", "t")
    return [] if letters.strip(_RANK_CHARACTERS) else [RANKS[letter] for letter in letters]


def style_of(mark: str) -> str:
    return "name" if len(mark) > 1 else "symbol" if mark in SUIT_SYMBOLS else "letter"


def breaks_line(gap: str) -> bool:
    return "\n" in gap or "\r" in gap


class Holding:
    """A suit's mark, the words of ranks after it, and the gap before each of those words."""

    __slots__ = ("gaps", "mark", "next_card", "ranks", "split_card", "words")

    def __init__(self, mark: str) -> None:
        self.mark = mark
        self.words: list[str] = []
        self.gaps: list[str] = []
        self.ranks: list[int] = []
        self.next_card = ""  # a short name that follows with only a space between
        self.split_card = ""  # the last rank and the next mark, if they are spaced as one card

    def add(self, gap: str, word: str) -> None:
        self.gaps.append(gap)
        self.words.append(word)
        self.ranks += [RANKS[word]] if word in RANKS else held_ranks(word)


def not_english(problem: str) -> ParseError:
    return ParseError(f"{problem}: write ranks in English, as A, K, Q, J and 10 or T")


def check_hand(holdings: list[Holding]) -> None:
    """Raises ParseError if the holdings of one text could have another meaning."""
    if all(len(each.ranks) == 1 for each in holdings):
        return  # a list of cards such as "SA ♥K", and no hand
    _check_one_style(holdings)
    _check_voids(holdings)
    _check_letters(holdings)
    _check_next_cards(holdings)
    _check_split_cards(holdings)
    _check_groups(holdings)
    if count := _count_on_a_new_line(holdings) or _count_at_the_end(holdings):
        raise ParseError(
            f"{count!r} could be a rank or a point count: remove it, or put it with its suit"
        )


def _check_one_style(holdings: list[Holding]) -> None:
    for one, other in pairwise(each.mark for each in holdings):
        if style_of(one) != style_of(other):
            problem = f"{one.upper()!r} and {other.upper()!r} mark suits in different styles"
            if one in FOREIGN_RANKS or other in FOREIGN_RANKS:
                raise not_english(f"{problem}, so the letter could be a rank")
            raise ParseError(f"{problem}: use symbols, letters or names throughout a hand")


def _check_voids(holdings: list[Holding]) -> None:
    """A suit with no dash is a void only in what is clearly a hand. Else it is half of a card."""
    suits = len({SUITS[each.mark] for each in holdings})
    is_list = len(holdings) > suits and all(len(each.ranks) < 2 for each in holdings)
    for each in holdings:
        if not each.words and (is_list or suits < (3 if each.mark in SUIT_SYMBOLS else 4)):
            raise not_a_card(f"{each.mark} {each.next_card}".strip())


def _check_letters(holdings: list[Holding]) -> None:
    """Catches the D that is a queen in "SKD5 H93 D4 C2" and in "D S, K H"."""
    times, first = Counter(each.mark for each in holdings), holdings[0]
    for letter in FOREIGN_RANKS:
        is_extra = times[letter] > max(times["s"], times["c"], 1)
        if is_extra or (first.mark == letter and not first.words):
            raise not_english(f"{letter.upper()!r} could be a suit or a rank here")


def _check_next_cards(holdings: list[Holding]) -> None:
    """The "KD" of "♠KD ♥5 ♦4" and the "9♥" of "♠ A 10 9♥" could each be part of a holding."""
    if all(len(each.words) == 1 and each.ranks for each in holdings):
        return  # each holding is one word, so what follows it is no part of it
    if card := next((each.next_card for each in holdings if each.next_card), ""):
        problem = f"{card.upper()!r} could be a card or part of a holding"
        if card[-1] in FOREIGN_RANKS:
            raise not_english(problem)
        raise ParseError(f"{problem}: put a comma before the card or before the suit")


def _check_split_cards(holdings: list[Holding]) -> None:
    """By its order "♠ A♥ ♣ ♦" has the ace of spades, but by its spaces the ace of hearts."""
    if _has_groups(holdings):
        return  # "♠ AK♥ 5♦" is a hand that has lost its line breaks
    for holding, following in pairwise(holdings):
        if holding.split_card and not following.words:
            raise ParseError(
                f"{holding.split_card.upper()!r} could be a card or part of a holding: "
                "leave out each suit that has no cards"
            )


def _check_groups(holdings: list[Holding]) -> None:
    """Groups of ranks out of order, as in "♠AQ5 J93", are suits that have lost their marks."""
    for each in holdings:
        groups = [word for word in each.words if len(held_ranks(word)) > 1]
        if len(groups) > 1 and sorted(each.ranks) not in (each.ranks, each.ranks[::-1]):
            raise ParseError(
                f"{brief(' '.join(each.words).upper())} could be several suits: "
                "put a suit's mark before each holding"
            )


def _count_on_a_new_line(holdings: list[Holding]) -> str | None:
    """A number that starts a line, unless the whole hand is laid out so, as web pages paste."""
    marks_end_lines = all(breaks_line(each.gaps[0]) for each in holdings if each.ranks)
    breaks = [breaks_line(gap) for each in holdings for gap in each.gaps[1:]]
    ranks_end_lines = len(breaks) > 1 and all(breaks) and not _has_groups(holdings)
    for each in holdings:
        for place, (gap, word) in enumerate(zip(each.gaps, each.words, strict=True)):
            is_usual = ranks_end_lines if place else marks_end_lines
            if breaks_line(gap) and _could_be_points(word) and not is_usual:
                return word
    return None


def _count_at_the_end(holdings: list[Holding]) -> str | None:
    """A last number that does not fit the hand. Any one sign of that can be innocent."""
    last = holdings[-1]
    if len(last.words) < 2 or not _could_be_points(word := last.words[-1]):
        return None
    extra = len(held_ranks(word))
    signs = (
        _has_groups(holdings),
        _is_in_order(last.ranks[:-extra]) and not _is_in_order(last.ranks),
        sum(len(each.ranks) for each in holdings) - extra == _FULL_HAND,
    )
    return word if sum(signs) > 1 else None


def _has_groups(holdings: list[Holding]) -> bool:
    """Whether any ranks are written with no space between them."""
    return any(len(each.ranks) > len(each.words) for each in holdings)


def _could_be_points(word: str) -> bool:
    return len(word) <= 2 and word.isdigit() and int(word) <= _MOST_POINTS


def _is_in_order(ranks: list[int]) -> bool:
    return sorted(set(ranks)) in (ranks, ranks[::-1])
