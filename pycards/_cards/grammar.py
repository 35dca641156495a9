"""The grammar of cards as people and programs write them, read in time linear in the text.

Text is a series of cards, which start with a rank, and holdings, which start with a suit. Every
word must belong to one of those, and text with two likely meanings raises ParseError.
"""

import re
from collections.abc import Iterator
from itertools import islice

from .._checks import brief
from .._errors import ParseError
from .bridge import (
    FOREIGN_RANKS,
    VOID_NAMES,
    Holding,
    breaks_line,
    check_hand,
    held_ranks,
    not_english,
    pbn_as_diagrams,
    style_of,
)
from .names import (
    JOKER_CODE,
    JOKERS,
    RANKS,
    RANKS_BEFORE_A_SUIT,
    SHORT_NAMES,
    SUITS,
    card_code,
    not_a_card,
    unjoined,
)

_COLOURS = "red", "black"

# Whatever lies between two words is a gap: spaces, commas, brackets and the like.
_WORD = r"""([^\s,;/|.!"'\[\](){}♥♠♣♦:-]+|[♥♠♣♦:]|-+)"""
_SHORT_NAME = r"joker|jkr|(?:10|.)."
_LIN_PART = r"joker|[shdc](?:(?!joker)[0-9tjqka]){0,99}"
_CLASS_NAME = r"""(?<![\w♥♠♣♦])[^\W\d]\w{2,}(?=\((?:['"]|\[\]\)))"""


def read_cards(text: str, typed: str) -> Iterator[int]:
    """The codes in ``typed``, the plain form of the text."""
    if "?" in typed:
        if typed.count("?") > 1 or not re.fullmatch(r"[\w♥♠♣♦]\?", typed[-2:]):
            raise ParseError(f"{brief(text)} has a '?', which stands for an unknown card")
        typed = typed[:-1]
    if "(" in typed:
        typed = re.sub(_CLASS_NAME, _unless_cards, typed)
    has_dots = False
    if "." in typed:
        typed = pbn_as_diagrams(typed)
        has_dots = bool(re.search(r"\.\s*\.", typed) and re.search(r"\w", typed))
    if ":" in typed:
        typed = re.sub(r"(?m)^[ \t]*:", ",", typed)  # as solitaire solvers start a column
    codes = _Reader(unjoined(typed)).codes()
    return _lone_card(text, codes) if has_dots else codes


def _lone_card(text: str, codes: Iterator[int]) -> Iterator[int]:
    """Dots among cards could stand for a run, but a lone card starts none."""
    try:
        first_two = list(islice(codes, 2))
    except ParseError:
        first_two = []
    if len(first_two) != 1:
        raise ParseError(f"{brief(text)} has dots that could stand for cards: list every card")
    return iter(first_two)


def _unless_cards(name: re.Match[str]) -> str:
    """Drops the class's name from what ``repr`` prints."""
    last = name[0].strip("_").rpartition("_")[2]
    is_cards = (
        last in SUITS or last in RANKS or re.fullmatch(r"[shdc]\d+", last) or _run_together(last)
    )
    return name[0] if is_cards else ""


class _Reader:
    def __init__(self, text: str) -> None:
        parts = re.split(_WORD, text)
        parts += "", ",", "", ","  # padding, for looking ahead
        self._gaps, self._words = parts[::2], parts[1::2]  # each gap comes before its word
        self._place = 0
        self._holdings: list[Holding] = []

    def codes(self) -> Iterator[int]:
        last: list[int] = []
        last_start, was_dashed = 0, False
        while word := self._words[self._place]:
            last_end = self._place
            is_dashed = word == "-" and bool(last) and self._skip_dash()
            start = self._place
            codes = self._item()
            if codes and (is_dashed or codes == last):
                names = self._text(last_start, last_end), self._text(start, self._place)
                if is_dashed and not was_dashed and self._peek() != "-":
                    _check_not_a_run(last[-1], codes[0], names)
                is_bracketed = self._is_bracketed(start)
                if codes == last and (is_bracketed or is_dashed):
                    codes = [] if _is_one_card(names, is_bracketed) else codes
            yield from codes
            last, last_start, was_dashed = codes, start, is_dashed
        if self._holdings:
            check_hand(self._holdings)

    def _take(self) -> str:
        self._place += 1
        return self._words[self._place - 1]

    def _peek(self, ahead: int = 0) -> str:
        """A word still to be taken, or "" if punctuation comes straight before it."""
        place = self._place + ahead
        return "" if self._gaps[place].strip() else self._words[place]

    def _item(self) -> list[int]:
        word = self._words[self._place]
        self._place += 1
        if word in JOKERS or word in _COLOURS:
            return [self._joker(word)]
        if word in SHORT_NAMES:
            return [SHORT_NAMES[word]]
        if word in RANKS_BEFORE_A_SUIT:
            return [self._rank_then_suit(word)]
        if word in SUITS:
            return self._holding(word)
        return _run_together(word) or self._lin(word)

    def _joker(self, word: str) -> int:
        if word in _COLOURS:
            if self._peek() != "joker":
                raise not_a_card(word)
            self._place += 1
        elif word == "joker" and self._peek() in _COLOURS:
            self._place += 1
        return JOKER_CODE

    def _rank_then_suit(self, rank: str) -> int:
        start, suit = self._place - 1, self._peek()
        if suit == "of":
            self._place += 1
            suit = self._peek()
        if suit not in SUITS:
            raise not_a_card(self._text(start, self._place + bool(suit)))
        self._place += 1
        return card_code(RANKS_BEFORE_A_SUIT[rank], SUITS[suit])

    def _lin(self, word: str) -> list[int]:
        """A word such as "sa", "s2s3" or "skq4hj9dc72". Later words may add to its last suit."""
        parts = re.findall(_LIN_PART, word)
        if "".join(parts) != word or not all(map(_is_lin_part, parts)):
            if self._holdings and re.fullmatch(r"[\dtjqka]*(?:[rdvbh][\dtjqka]*)+", word):
                raise not_english(f"{brief(word.upper())} is not a holding")
            raise not_a_card(word)
        codes = []
        for place, part in enumerate(parts, 1):
            if part == "joker":
                codes.append(JOKER_CODE)
            else:
                codes += self._holding(part[0], part[1:], goes_on=place == len(parts))
        return codes

    def _holding(self, mark: str, joined: str = "", *, goes_on: bool = True) -> list[int]:
        """A suit and then its ranks, of which ``joined`` came in the same word."""
        holding = Holding(mark)
        self._holdings.append(holding)
        if joined:
            holding.add("", joined)
        if goes_on:
            self._take_ranks(holding)
            if self._peek() in FOREIGN_RANKS and style_of(mark) != "letter":
                raise not_english(f"{self._peek().upper()!r} could be a suit or a rank here")
            if not (holding.words and breaks_line(self._gaps[self._place])):
                holding.next_card = self._next_short_name()
            if holding.ranks and holding.gaps[-1] and not self._gaps[self._place]:
                name = holding.words[-1] + self._peek()
                holding.split_card = name if name in SHORT_NAMES else ""
        return [card_code(rank, SUITS[mark]) for rank in holding.ranks]

    def _take_ranks(self, holding: Holding) -> None:
        if not holding.words:
            if self._peek() == ":":
                self._place += 1
            word = self._peek()
            is_ranks = word in RANKS or bool(held_ranks(word))
            if not (is_ranks or self._is_at_void()):
                return
            holding.add(self._gaps[self._place], self._take())
        if held_ranks(holding.words[0]):  # and not a void, or one card such as "spades ace"
            while held_ranks(self._peek()) and not self._starts_a_card(holding.mark):
                holding.add(self._gaps[self._place], self._take())

    def _is_at_void(self) -> bool:
        if self._words[self._place] in VOID_NAMES:
            return self._gaps[self._place].strip() in ("", "(", "[")
        return self._peek().startswith("-")

    def _starts_a_card(self, mark: str) -> bool:
        """Whether the next rank, after a holding with this mark, goes with the suit after it."""
        after = self._peek(1)
        if self._peek() not in RANKS or after not in SUITS:
            return after == "of"
        is_another_style = style_of(after) != style_of(mark) and after not in FOREIGN_RANKS
        return is_another_style or bool(self._next_short_name())

    def _next_short_name(self) -> str:
        """The name such as "kd" or "k♦" that comes next, if one does."""
        name = self._peek()
        if name in RANKS and not self._gaps[self._place + 1]:
            name += self._peek(1)
        return name if name in SHORT_NAMES and name != "joker" else ""

    def _skip_dash(self) -> bool:
        """Takes a dash that separates two cards, as in "Qh - 4c"."""
        is_dash = self._words[self._place] == "-" and all(
            map(str.isspace, self._gaps[self._place : self._place + 2])
        )
        self._place += is_dash
        return is_dash

    def _is_bracketed(self, start: int) -> bool:
        return self._gaps[start].strip() + self._gaps[self._place].strip()[:1] in ("()", "[]")

    def _text(self, start: int, end: int) -> str:
        return " ".join(self._words[start:end])


def _check_not_a_run(first: int, last: int, names: tuple[str, str]) -> None:
    """Two cards with a dash between must not rise in one suit and skip a rank."""
    if last in range(first + 8, JOKER_CODE, 4):
        pair = brief(" - ".join(names))
        raise ParseError(f"{pair} could be a run of cards: list every card, with no dash")


def _is_one_card(names: tuple[str, str], is_bracketed: bool) -> bool:
    """Whether two names of a card mean one copy of it, as in "nine of clubs (9c)"."""
    one, other = names
    in_words = [len(name.replace(" ", "")) > 3 for name in names]
    if is_bracketed and sum(in_words) == 1:
        return True
    if one != other:
        raise ParseError(
            f"{brief(one)} and {brief(other)} could be one card or two: "
            "name a card once, or spell its copies alike"
        )
    return False


def _is_lin_part(part: str) -> bool:
    return part == "joker" or part[1:] in ("", "1") or bool(held_ranks(part[1:]))


def _run_together(word: str) -> list[int]:
    """The cards in a word such as "askd10h", or none if it is anything else."""
    if word[:1] in "shdc":
        return []
    names = re.findall(_SHORT_NAME, word)
    is_cards = "".join(names) == word and all(name in SHORT_NAMES for name in names)
    return [SHORT_NAMES[name] for name in names] if is_cards else []
