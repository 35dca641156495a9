"""What everybody can see of a seat: its name, how many cards it has, and its books."""

from collections.abc import Sequence
from typing import NamedTuple

from ..._cards import Rank
from ..history import Snapshot
from ..setup import GameSetup
from ..wording import counted
from .spans import Click, Line, Span, centred, cut, first_that_fits, gap, padded, styled, width_of

TILE_WIDTHS = (3, 1)


class Seat(NamedTuple):
    number: int
    name: str
    cards: int
    books: Sequence[Rank]
    book_noun: str
    colour: str
    is_to_move: bool = False


def colour_of(seat: int, setup: GameSetup) -> str:
    """A player keeps theirs, wherever the deal puts them."""
    return f"player{setup.player_at(seat)}"


def seats_at(now: Snapshot, setup: GameSetup, to_move: int | None) -> list[Seat]:
    seats = []
    for number, name in enumerate(setup.seat_names):
        seat = Seat(
            number,
            name,
            cards=now.hand_sizes[number],
            books=now.books[number],
            book_noun=setup.kind.book_noun,
            colour=colour_of(number, setup),
            is_to_move=number == to_move,
        )
        seats.append(seat)
    return seats


def top_row(setup: GameSetup, viewer: int) -> list[int]:
    """The seats, from left to right. While the keyboard goes round, everybody keeps a place."""
    seats = setup.seats_by_player
    if setup.people == 1 or setup.players == 2:
        seats.remove(viewer)
    return seats


def plate(seat: Seat, width: int, height: int, is_chosen: bool) -> list[Line]:
    """A place in the top row. A tall one leaves rows free for the backs of their cards."""
    name = cut(seat.name, width)
    if is_chosen:
        name = f"{cut(seat.name, width - 2)} ◂"
    elif seat.is_to_move:
        name = f"▸ {cut(seat.name, width - 2)}"
    badge = "lit" if is_chosen else f"{seat.colour} badge"

    count = Span(counted(seat.cards, "card"))
    ways = [[count], [Span("▌", "backs"), Span(str(seat.cards))]]
    if height == 3 and seat.cards:
        ways.insert(0, [Span("▌" * seat.cards, "backs"), gap(1), count])
    body: list[Line] = [[] for _ in range(height - 3)]
    body += [first_that_fits(ways, width), books_of(seat, width)]

    click = Click("seat", seat.number)
    lines = [styled(centred([Span(name)], width), badge, click)]
    return lines + [styled(centred(line, width), "plate", click) for line in body]


def hand_title(seat: Seat, title: str, news: str, width: int, is_speech: bool = False) -> Line:
    """The row above a hand that is face up."""
    mark = "▸ " if seat.is_to_move else ""
    badge = [Span(f" {mark}{cut(title, width // 2)} ", f"{seat.colour} badge")]
    remark = [gap(1), Span(f" {news} ", "bubble strong" if is_speech else "")]
    least_for_books = len("13 books ")
    left = first_that_fits([badge + remark, badge], width - least_for_books)
    books = [*books_of(seat, width - width_of(left) - 1), gap(1)]
    return styled(padded(left, width - width_of(books)) + books, "plate")


def books_of(seat: Seat, width: int) -> Line:
    """How many, and which as far as there is room."""
    count = Span(counted(len(seat.books), seat.book_noun))
    ways = [[count, *tiles(seat, each)] for each in TILE_WIDTHS]
    return first_that_fits([*ways, [Span(cut(count.text, width))]], width)


def tiles(seat: Seat, width: int) -> Line:
    """The rank of each of its books."""
    line = []
    for rank in sorted(seat.books):
        line += [gap(1), Span(rank.symbol.center(width), f"{seat.colour} badge")]
    return line
