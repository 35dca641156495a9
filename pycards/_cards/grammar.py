"""Reads cards as people and programs write them, in time linear in the text.

Text is a series of cards, which start with a rank, and holdings, which start with a suit. Every
token must belong to one of those, and text with two likely meanings raises ParseError.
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
    not_english,
    pbn_as_diagrams,
    style_of,
)
from .names import (
    HYPHEN,
    JOKER_CODE,
    JOKERS,
    RANKS,
    RANKS_BEFORE_A_SUIT,
    SHORT_NAMES,
    SUITS,
    card_code,
    normalized,
    not_a_card,
    ranks_in,
    unjoined,
)

_COLOURS = "red", "black"

# A token is a run of letters and digits, a suit's symbol, a colon or a run of dashes.
# Whatever lies between two tokens is a gap: spaces, commas, brackets and the like.
_TOKEN = r"""([^\s,;/|.!"'\[\](){}♥♠♣♦:-]+|[♥♠♣♦:]|-+)"""
_SHORT_NAME = r"joker|jkr|(?:10|.)."
_LIN_PART = r"joker|[shdc](?:(?!joker)[0-9tjqka]){0,99}"  # "skq4" in "skq4hj9"
_FOREIGN_HOLDING = r"[\dtjqka]*(?:[rdvbh][\dtjqka]*)+"  # "rdv5"
_CLASS_NAME = r"""(?<![\w♥♠♣♦])[^\W\d]\w{2,}(?=\((?:['"]|\[\]\)))"""  # "deck" in "deck('as')"
_COLUMN_START = r"(?m)^[ \t]*:"  # as solitaire solvers print one


def parse_card(text: str) -> int:
    codes = parse_cards(text)
    code = next(codes, None)
    if code is None:
        raise not_a_card(text)
    if next(codes, None) is not None:
        raise ParseError(f"{brief(text)} names several cards, but one is needed here")
    return code


def parse_cards(text: str) -> Iterator[int]:
    """The code of each card in the text. Some errors are raised only after the last of them."""
    typed = normalized(text)
    names = typed.replace(",", " ").split()
    if all(map(SHORT_NAMES.__contains__, names)):  # the usual case, which needs no grammar
        return map(SHORT_NAMES.__getitem__, names)

    # Each `in` saves most text a search by a pattern.
    if "?" in typed:
        typed = _without_question_mark(text, typed)
    if "(" in typed:
        typed = re.sub(_CLASS_NAME, _unless_cards, typed)
    has_dots = False
    if "." in typed:
        typed = pbn_as_diagrams(typed)
        has_dots = bool(re.search(r"\.\s*\.", typed) and re.search(r"\w", typed))
    if ":" in typed:
        typed = re.sub(_COLUMN_START, ",", typed)

    codes = _Reader(unjoined(typed)).codes()
    if has_dots:
        return _lone_card(text, codes)
    return codes


def _without_question_mark(text: str, typed: str) -> str:
    """One mark may end the text, straight after a card. Any other stands for a card."""
    ends_a_question = re.fullmatch(r"[\w♥♠♣♦]\?", typed[-2:])
    if typed.count("?") > 1 or not ends_a_question:
        raise ParseError(f"{brief(text)} has a '?', which stands for an unknown card")
    return typed[:-1]


def _unless_cards(match: re.Match[str]) -> str:
    """Drops the class's name from what ``repr`` prints, but keeps cards that look like one."""
    name = match[0]
    ending = name.strip("_").rpartition("_")[2]
    if ending in SUITS or ending in RANKS:
        return name
    if re.fullmatch(r"[shdc]\d+", ending) or _run_together(ending):
        return name
    return ""


def _lone_card(text: str, codes: Iterator[int]) -> Iterator[int]:
    """Dots among cards could stand for a run, but a lone card starts none."""
    try:
        first_two = list(islice(codes, 2))
    except ParseError:
        first_two = []
    if len(first_two) != 1:
        raise ParseError(f"{brief(text)} has dots that could stand for cards: list every card")
    return iter(first_two)


class _Reader:
    """Goes once through the tokens, an item at a time. An item is a card or a holding."""

    def __init__(self, text: str) -> None:
        parts = re.split(_TOKEN, text)
        parts += ["", ",", "", ","]  # padding, for looking ahead
        self._gaps = parts[::2]  # each comes before the token with the same index
        self._tokens = parts[1::2]
        self._place = 0
        self._holdings: list[Holding] = []

    def codes(self) -> Iterator[int]:
        previous: list[int] = []
        previous_start = 0
        was_linked = False
        while self._tokens[self._place]:
            previous_end = self._place
            is_dashed = bool(previous) and self._is_at_a_lone_dash()
            is_linked = bool(previous) and self._is_at_a_link()
            if is_dashed:
                self._place += 1
            start = self._place
            codes = self._item()

            is_repeated = codes == previous
            if codes and (is_linked or is_repeated):
                one = self._text(previous_start, previous_end)
                other = self._text(start, self._place)
                if is_linked and not was_linked and not self._is_at_a_link():  # so no longer list
                    _check_not_a_run(previous[-1], codes[0], f"{one} - {other}")
                is_bracketed = self._is_bracketed(start)
                may_be_a_second_name = is_repeated and (is_bracketed or is_dashed)
                if may_be_a_second_name and _is_one_card(one, other, is_bracketed):
                    codes = []

            yield from codes
            previous = codes
            previous_start = start
            was_linked = is_linked
        if self._holdings:
            check_hand(self._holdings)

    # Items

    def _item(self) -> list[int]:
        token = self._take()
        if token in JOKERS or token in _COLOURS:
            return [self._joker(token)]
        if token in SHORT_NAMES:
            return [SHORT_NAMES[token]]
        if token in RANKS_BEFORE_A_SUIT:
            return [self._rank_then_suit(token)]
        if token in SUITS:
            return self._holding(token)
        return _run_together(token) or self._lin(token)

    def _joker(self, token: str) -> int:
        if token in _COLOURS:
            if self._peek() != "joker":
                raise not_a_card(token)
            self._place += 1
        elif token == "joker" and self._peek() in _COLOURS:
            self._place += 1
        return JOKER_CODE

    def _rank_then_suit(self, rank: str) -> int:
        start = self._place - 1
        if self._peek() == "of":
            self._place += 1
        suit = self._peek()
        if suit:
            self._place += 1
        elif self._tokens[self._place] in SUITS:
            mark = self._gaps[self._place].strip()[0]
            raise ParseError(
                f"{mark!r} separates cards, so {brief(rank)} is not a card: "
                "leave it out between a rank and its suit"
            )
        if suit not in SUITS:
            raise not_a_card(self._text(start, self._place))
        return card_code(RANKS_BEFORE_A_SUIT[rank], SUITS[suit])

    def _lin(self, token: str) -> list[int]:
        """A token such as "sa", "s2s3" or "skq4hj9dc72". Later tokens may add to its last suit."""
        parts = re.findall(_LIN_PART, token)
        if "".join(parts) != token or not all(map(_is_lin_part, parts)):
            if self._holdings and re.fullmatch(_FOREIGN_HOLDING, token):
                raise not_english(f"{brief(token.upper())} is not a holding")
            raise not_a_card(token)
        codes = []
        for number, part in enumerate(parts, 1):
            if part == "joker":
                codes.append(JOKER_CODE)
            else:
                codes += self._holding(part[0], part[1:], goes_on=number == len(parts))
        return codes

    def _holding(self, mark: str, joined: str = "", *, goes_on: bool = True) -> list[int]:
        """A suit and then its ranks, of which ``joined`` came in the same token."""
        holding = Holding(mark)
        self._holdings.append(holding)
        if joined:
            holding.add("", joined)
        if goes_on:
            self._take_ranks(holding)
            self._note_what_follows(holding)
        codes = [card_code(rank, SUITS[mark]) for rank in holding.ranks]
        # Bridge books join a holding's ranks with hyphens, and there an ace is high.
        if len(codes) == 2 and holding.gaps[1:] == [HYPHEN] and codes[0] < codes[1]:
            _check_not_a_run(codes[0], codes[1], mark + "-".join(holding.tokens))
        return codes

    def _take_ranks(self, holding: Holding) -> None:
        if not holding.tokens:
            if self._peek() == ":":
                self._place += 1
            first = self._peek()
            if not (first in RANKS or ranks_in(first) or self._is_at_a_void()):
                return
            holding.add(self._gaps[self._place], self._take())
        if not ranks_in(holding.tokens[0]):
            return  # a void, or one card such as "spades ace"
        while ranks_in(self._peek()) and not self._starts_a_card(holding.mark):
            holding.add(self._gaps[self._place], self._take())

    def _note_what_follows(self, holding: Holding) -> None:
        """Records what could give the end of a holding another meaning, for ``check_hand``."""
        gap = self._gaps[self._place]
        following = self._peek()
        if following in FOREIGN_RANKS and style_of(holding.mark) != "letter":
            raise not_english(f"{following.upper()!r} could be a suit or a rank here")
        if not (holding.tokens and breaks_line(gap)):
            holding.next_card = self._next_short_name()
        if holding.ranks and holding.gaps[-1] and not gap:
            name = holding.tokens[-1] + following
            if name in SHORT_NAMES:
                holding.split_card = name

    # Looking at the tokens

    def _take(self) -> str:
        self._place += 1
        return self._tokens[self._place - 1]

    def _peek(self, ahead: int = 0) -> str:
        """A token still to be taken, or "" if punctuation comes straight before it."""
        place = self._place + ahead
        if self._gaps[place].strip():
            return ""
        return self._tokens[place]

    def _is_at_a_void(self) -> bool:
        if self._tokens[self._place] in VOID_NAMES:
            return self._gaps[self._place].strip() in ("", "(", "[")
        return self._peek().startswith("-")

    def _is_at_a_lone_dash(self) -> bool:
        """Whether a dash with a space on each side comes next, as in "Qh - 4c"."""
        if self._tokens[self._place] != "-":
            return False
        return self._gaps[self._place].isspace() and self._gaps[self._place + 1].isspace()

    def _is_at_a_link(self) -> bool:
        """Whether a dash or a hyphen comes next, as between the ends of a run."""
        return self._is_at_a_lone_dash() or self._gaps[self._place] == HYPHEN

    def _starts_a_card(self, mark: str) -> bool:
        """Whether the next rank, after a holding with this mark, goes with the suit after it."""
        after = self._peek(1)
        if after == "of":
            return True
        if self._peek() not in RANKS or after not in SUITS:
            return False
        is_another_style = style_of(after) != style_of(mark) and after not in FOREIGN_RANKS
        return is_another_style or bool(self._next_short_name())

    def _next_short_name(self) -> str:
        """The name such as "kd" or "k♦" that comes next, if one does."""
        name = self._peek()
        if name in RANKS and not self._gaps[self._place + 1]:
            name += self._peek(1)
        if name in SHORT_NAMES and name != "joker":
            return name
        return ""

    def _is_bracketed(self, start: int) -> bool:
        """Whether brackets enclose the tokens taken since ``start``."""
        opening = self._gaps[start].strip()
        closing = self._gaps[self._place].strip()[:1]
        return opening + closing in ("()", "[]")

    def _text(self, start: int, end: int) -> str:
        return " ".join(self._tokens[start:end])


def _check_not_a_run(first: int, last: int, text: str) -> None:
    """Two cards with a dash between must not rise in one suit and skip a rank.

    Two that fall are how poker players write a hand. A first ace is low, as in a new pack.
    """
    is_an_ace = first in range(card_code(RANKS["ace"], 0), JOKER_CODE)
    two_ranks_up = card_code(3, first % 4) if is_an_ace else first + 8
    if last != first and last in range(two_ranks_up, JOKER_CODE, 4):
        raise ParseError(f"{brief(text)} could be a run of cards: list every card, with no dash")


def _is_one_card(one: str, other: str, is_bracketed: bool) -> bool:
    """Whether two names of a card mean one copy of it, as in "nine of clubs (9c)"."""
    if is_bracketed and _is_spelled_out(one) != _is_spelled_out(other):
        return True
    if one != other:
        raise ParseError(
            f"{brief(one)} and {brief(other)} could be one card or two: "
            "name a card once, or spell its copies alike"
        )
    return False


def _is_spelled_out(name: str) -> bool:
    return len(name.replace(" ", "")) > len("10h")


def _is_lin_part(part: str) -> bool:
    ranks = part[1:]
    return part == "joker" or ranks in ("", "1") or bool(ranks_in(ranks))


def _run_together(token: str) -> list[int]:
    """The cards in a token such as "askd10h", or none if it is anything else."""
    if token[:1] in "shdc":
        return []
    names = re.findall(_SHORT_NAME, token)
    if "".join(names) != token or not all(name in SHORT_NAMES for name in names):
        return []
    return [SHORT_NAMES[name] for name in names]
