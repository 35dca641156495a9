"""A seat's view of a game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from .._cards import Card, Rank, rank_of
from .._stored import old, pickled_by_name
from . import _turns
from ._data import as_fields
from ._events import Event
from ._record import Record, fields_of
from ._rules import Rules
from ._view_cache import ViewCache

Move = TypeVar("Move", bound=int)

GameName = Literal["gofish", "joker"]


@pickled_by_name
@dataclass(frozen=True)
class View(Record, Generic[Move]):
    """All that one seat may know of a game, and nothing else. ``game.view(seat)`` makes one.

    A view is immutable and hashable, and stays as it was while the game goes on.

    >>> from pycards.games import GoFish
    >>> view = GoFish(seed=1).view(0)
    >>> view.game, view.seat, view.rules
    ('gofish', 0, Rules())
    >>> print(*view.hand)
    2♥ 4♥ 4♠ 4♣ 6♦ 7♠ J♦
    >>> view.legal_moves  # empty unless it is this seat's turn
    (Rank.TWO, Rank.FOUR, Rank.SIX, Rank.SEVEN, Rank.JACK)
    >>> view.hand_sizes, view.books  # each has an entry for each seat
    ((7, 7), ((), ()))
    >>> view.other_hand_size, view.pile_size
    (7, 38)
    >>> view.history[-1]  # every event since the deal, as this seat saw it
    Dealt(seat=1, count=7, cards=None)
    """

    __slots__ = ("_cache",)  # apart from the fields, so that not even `vars` shows it

    seat: int
    """The seat whose view this is, counted from 0."""

    hand: tuple[Card, ...]
    """This seat's cards. In Go Fish they are in order of rank."""

    legal_moves: tuple[Move, ...]
    """What this seat may play, as in ``Game.legal_moves``. It is empty on another seat's turn."""

    other_hand_size: int
    """The size of the next seat's hand, or in Joker of the hand that this seat picks from."""

    pile_size: int
    """The number of cards left to draw. Joker has no pile, so there it is 0."""

    books: tuple[tuple[Rank, ...], ...]
    """For each seat, the ranks that it has laid down, in ascending order. Joker has no books."""

    history: tuple[Event, ...]
    """Every event since the deal. A card that this seat did not see is ``None``."""

    hand_sizes: tuple[int, ...]
    """The number of cards that each seat holds."""

    rules: Rules
    """The house rules in force."""

    game: GameName = "gofish"
    """Which game this is: ``"gofish"`` or ``"joker"``."""

    if TYPE_CHECKING:

        @property
        def _cache(self) -> ViewCache: ...

    def __post_init__(self) -> None:
        object.__setattr__(self, "_cache", ViewCache(is_checked=False))

    def __getstate__(self) -> dict[str, object]:
        return vars(self)

    def __setstate__(self, state: dict[str, object]) -> None:
        super().__setstate__(old.current_view(state, Rules))
        View.__post_init__(self)

    @property
    def pairs(self) -> bool:
        """Whether a book is two cards. This is short for ``rules.pairs``."""
        return self.rules.pairs

    @property
    def old_maid(self) -> bool:
        """Whether the odd card is a queen. This is short for ``rules.old_maid``."""
        return self.rules.old_maid

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """The ranks in the pack. This is short for ``rules.ranks``."""
        return self.rules.ranks

    @property
    def player(self) -> int:
        """The seat to move, which need not be this view's."""
        if self.game == "joker":
            return _turns.picking_turn(self.hand_sizes, self.history)
        return _turns.fishing_turn(self.rules, self.hand_sizes, self.pile_size, self.history)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats. It is empty until the game is over."""
        if self.game == "joker":
            if _turns.picking_is_over(self.hand_sizes):
                return _turns.empty_hands(self.hand_sizes)
        elif _turns.fishing_is_over(self.rules, self.hand_sizes, self.pile_size):
            return _turns.most_books(self.books)
        return ()

    def targets(self, rank: Rank | int | str) -> tuple[int, ...]:
        """The seats that this one may ask for a rank in Go Fish, in ascending order.

        It is empty unless the rank is one of ``legal_moves``.

        >>> from pycards.games import GoFish
        >>> GoFish(seed=1, players=3).view(0).targets("seven")
        (1, 2)
        """
        rank = rank_of(rank)
        if rank not in self.legal_moves or self.game == "joker":
            return ()
        return _turns.open_to_ask(self.seat, rank, self.hand_sizes, self.pile_size, self.history)

    def to_dict(self, *, derived: bool = False) -> dict[str, Any]:
        """The fields, ready for ``json.dumps``. This is what a server may send to this seat.

        A card becomes its name and a rank its number. ``"rules"`` has each rule that differs from
        its default. ``derived`` adds ``"player"``, ``"winners"`` and ``"targets"``, so that a
        browser need not know the rules. The keys of ``"targets"`` are the legal ranks as text,
        and in Joker it is empty.

        >>> from pycards.games import GoFish
        >>> data = GoFish(seed=1, players=3).view(0).to_dict(derived=True)
        >>> data["hand"][:3], data["player"], data["targets"]["7"]
        (['2H', '4H', '4S'], 0, [1, 2])
        """
        data = as_fields(fields_of(self))
        if derived:
            data |= derived_data(self)
        return data

    @staticmethod
    def from_dict(data: Mapping[str, Any]) -> "View[Any]":
        """The view that ``to_dict`` wrote, so that a bot can play from another machine.

        Anything else raises ``InvalidValueError``. A view of Go Fish is accepted only if some game
        gives just that view. In Joker, each event is checked as far as the seat can see it.

        >>> from pycards.games import GoFish, View
        >>> view = GoFish(seed=1).view(0)
        >>> View.from_dict(view.to_dict()) == view
        True
        """
        from ._json import view_from  # here, since checking a view takes the games that make them

        return view_from(data)


def derived_data(view: View[Any]) -> dict[str, Any]:
    ranks = () if view.game == "joker" else view.legal_moves
    targets = {str(int(rank)): list(view.targets(rank)) for rank in ranks}  # JSON's keys
    return {"player": view.player, "winners": list(view.winners), "targets": targets}
