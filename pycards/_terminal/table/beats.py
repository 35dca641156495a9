"""Breaks a move into beats: the ask, the answer, and then the cards.

They are made from one seat's view, so they can show nothing that it may not know.
"""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from ..._cards import CARDS, Card, Rank
from ...games import Asked, Booked, Dealt, Fished, Gave, Missed, Paired, Picked, View
from ...games._internal import book_size
from ..history import deal_end, earns_another_go, refills_start, snapshot, when_emptied
from ..setup import GameSetup
from ..wording import as_object, does
from .cards import Face, back, front
from .felt import Flight, Speech, Spot, Spread
from .spans import Span

MOVE_SECONDS = 1.5  # for an ordinary move
_PERSONAL = 1.5  # how much longer a move takes if somebody who is watching has a part in it
_MOST_IN_FLIGHT = 5
_MOST_HOVERS = 3


class Hover(NamedTuple):
    """The card in a person's hand that a computer is about to pick."""

    seat: int
    position: int  # as the hand is drawn


class Beat(NamedTuple):
    shown: int  # the cards lie as they did before this place in the history
    told: int  # and the log goes up to this one
    length: float  # as a share of an ordinary move
    speech: Speech | None = None
    spread: Spread | None = None
    flight: Flight | None = None
    away: Sequence[Card] = ()  # from the viewer's hand, as they are in the air
    hover: Hover | None = None
    mover: int | None = None  # the seat that has the marker


class BeatMaker:
    def __init__(self, view: View[Any], setup: GameSetup, watchers: Collection[int]) -> None:
        """``watchers`` are the seats of the people who are looking at the screen."""
        self._view = view
        self._names = setup.seat_names
        self._book_noun = setup.kind.book_noun
        self._viewer = view.seat
        self._watchers = watchers
        self._people = setup.peoples_seats

    def beats(self, start: int) -> Iterator[Beat]:
        """For the history from this place on."""
        is_personal = False
        mover = None
        for place, event in enumerate(self._view.history[start:], start):
            if isinstance(event, (Asked, Picked)):
                is_personal = event.seat in self._watchers or event.target in self._watchers
                mover = event.seat
            for beat in self._beats_at(place):
                if is_personal:
                    speech = beat.speech._replace(is_loud=True) if beat.speech else None
                    beat = beat._replace(length=beat.length * _PERSONAL, speech=speech)
                yield beat._replace(mover=mover)

    def _beats_at(self, place: int) -> Iterator[Beat]:
        event = self._view.history[place]
        match event:
            case Asked(seat, rank):
                # The viewer has been looking at their own question while they chose it.
                length = 0.2 if seat == self._viewer else 0.4
                speech = Speech(seat, f"Any {rank.plural}?", self._ask_in_words(place))
                yield Beat(place, place + 1, length, speech)
            case Gave(seat, cards):
                speech = self._answer(place, "Here you go!")
                yield Beat(place, place, 0.25, speech)
                asker = self._view.history[place - 1].seat
                yield from self._carry(place, cards, len(cards), seat, asker, speech)
            case Fished():
                yield from self._fishing(place, event)
            case Missed():
                yield Beat(place, place + 1, 0.5, self._answer(place, "None, sorry!"))
            case Booked(seat, rank):
                yield from self._laying_down(place, seat, self._book_faces(place, event), rank)
            case Dealt(seat, count, dealt) if place < refills_start(self._view):
                faces = [back() for _ in range(min(count, 3))]
                flight = Flight(faces, Spot.PILE, seat)
                yield Beat(place, place, 0.2, flight=flight)
            case Dealt(seat, count, dealt):
                speech = Speech(seat, "I need cards!", f"{self._names[seat]} ran out")
                yield from self._carry(place, dealt or (), count, Spot.PILE, seat, speech)
            case Picked():
                yield from self._picking(place, event)
            case Paired(seat, pair) if place < deal_end(self._view.history):
                if seat == self._viewer:
                    title = [Span(" Pairs are thrown away ", "news")]
                    spread = Spread(title, [[front(card)] for card in pair])
                    yield Beat(place, place, 0.25, spread=spread, away=pair)
            case Paired(seat, pair):
                faces = [front(card) for card in pair]
                yield from self._laying_down(place, seat, faces, pair[0].rank)
                yield from self._safety(place - 1, place + 1)

    # Go Fish

    def _ask_in_words(self, place: int) -> str:
        ask = self._view.history[place]
        assert isinstance(ask, Asked)
        asker = does(self._names[ask.seat], "ask")
        return f"{asker} {as_object(self._names[ask.target])} for {ask.rank.plural}"

    def _answer(self, place: int, text: str) -> Speech:
        """The ask stays in view, as its caption."""
        ask = self._view.history[place - 1]
        assert isinstance(ask, Asked)
        return Speech(ask.target, text, self._ask_in_words(place - 1))

    def _fishing(self, place: int, draw: Fished) -> Iterator[Beat]:
        speech = self._answer(place, "Go Fish!")
        yield Beat(place, place, 0.3, speech)
        seen = [draw.card] if draw.card else []
        yield from self._carry(place, seen, 1, Spot.PILE, draw.seat, speech)
        if draw.lucky:
            caption = f"{self._names[draw.seat]} drew {draw.card}"
            if earns_another_go(self._view, place) and not self._view.winners:
                caption += ": another go"
            yield Beat(place + 1, place + 1, 0.4, Speech(draw.seat, "Lucky!", caption))

    def _book_faces(self, place: int, book: Booked) -> list[Face]:
        """A pair's suits are not told, so a card that the viewer never saw has none."""
        size = book_size(self._view.rules)
        seen: Sequence[Card] = ()
        before = self._view.history[place - 1]
        if size == 4:
            seen = CARDS
        elif book.seat == self._viewer:
            seen = snapshot(self._view, place).hand
        elif isinstance(before, Gave):
            seen = before.cards
        elif isinstance(before, Fished) and before.card:
            seen = [before.card]
        faces = [front(card) for card in seen if card.rank == book.rank][:size]
        return faces + [Face(book.rank.symbol, "?", "paper unknown")] * (size - len(faces))

    # Joker

    def _picking(self, place: int, pick: Picked) -> Iterator[Beat]:
        picker = does(self._names[pick.seat], "pick")
        caption = f"{picker} from {as_object(self._names[pick.target])}"
        speech = Speech(pick.seat, "This one!", caption)
        if pick.target in self._watchers and pick.seat not in self._people:
            yield from self._hovering(place, pick, speech)
        else:
            yield Beat(place, place, 0.15 if pick.seat == self._viewer else 0.35, speech)
        seen = [pick.card] if pick.card else []
        yield from self._carry(place, seen, 1, pick.target, pick.seat, speech)
        if pick.card and pick.card.rank == Rank.JOKER:
            caption = f"{self._names[pick.seat]} picked the Joker"
            yield Beat(place + 1, place + 1, 0.5, Speech(pick.seat, "Uh-oh!", caption))
        following = self._view.history[place + 1 : place + 2]
        if not any(isinstance(event, Paired) for event in following):
            yield from self._safety(place, place + 1)

    def _hovering(self, place: int, pick: Picked, decision: Speech) -> Iterator[Beat]:
        """A computer tries some of a person's cards, and then settles on the one that it took."""
        now = snapshot(self._view, place)
        taken = sorted(now.hand).index(pick.card) if pick.card else pick.position
        others = [each for each in range(now.hand_sizes[pick.target]) if each != taken]
        doubt = decision._replace(text="This one?")
        for position in Random(place).sample(others, min(len(others), _MOST_HOVERS)):
            yield Beat(place, place, 0.2, doubt, hover=Hover(pick.target, position))
        yield Beat(place, place, 0.35, decision, hover=Hover(pick.target, taken))

    def _safety(self, pick_place: int, stop: int) -> Iterator[Beat]:
        for seat, emptied_at in when_emptied(self._view).items():
            if emptied_at == pick_place:
                caption = f"No cards left for {as_object(self._names[seat])}"
                yield Beat(stop, stop, 0.4, Speech(seat, "I'm safe!", caption))

    # Both

    def _carry(
        self,
        place: int,
        seen: Sequence[Card],
        count: int,
        source: int | Spot,
        target: int,
        speech: Speech,
    ) -> Iterator[Beat]:
        """The cards fly, face up if they are seen. The viewer then has a moment to look."""
        faces = [front(card) for card in seen] or [back() for _ in range(count)]
        flight = Flight(faces[:_MOST_IN_FLIGHT], source, target)
        after = place + 1
        shown = after if target == self._viewer else place
        yield Beat(shown, after, 0.25, speech, flight=flight, away=seen)
        if self._viewer in (source, target):
            yield Beat(after, after, 0.2, speech)

    def _laying_down(self, place: int, seat: int, faces: list[Face], rank: Rank) -> Iterator[Beat]:
        maker = does(self._names[seat], "make")
        title = [Span(f" {maker} a {self._book_noun} of {rank.plural}! ", "news")]
        after = place + 1
        yield Beat(after, after, 0.45, spread=Spread(title, [[face] for face in faces]))
        yield Beat(after, after, 0.15, flight=Flight(faces, Spot.STAGE, seat))
