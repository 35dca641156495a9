"""What the table shows, frame by frame, in whole games with no terminal."""

import json
import re
from itertools import pairwise
from typing import NamedTuple

import pytest
from emulator import PROMPT
from helpers import ROOT, exhaustive

from pycards import Deck
from pycards._cli import main
from pycards._terminal import start, watching
from pycards._terminal.screen import Question, Quit
from pycards._terminal.table.cards import fans_by_rank
from pycards._terminal.table.layout import Layout
from pycards._terminal.table.pointing import chosen
from pycards._terminal.table.scene import Scene, Spread
from pycards._terminal.table.screen import TableScreen, open_table
from pycards._terminal.table.spans import Span, width_of
from pycards.games import Asked, Dealt, Fished, Gave, Picked, View

SIZES = (80, 24), (40, 20)


class Moment(NamedTuple):
    scene: Scene
    question: Question | None
    view: View | None  # the last that the table was given

    def rows(self, size):
        frame = Layout(self.scene, self.question, "", *size).frame()
        return [*frame.lines, frame.prompt, frame.keys]

    def text(self, size=(80, 24)):
        return "\n".join(map(text_of, self.rows(size)))


def text_of(line):
    return "".join(span.text for span in line).rstrip()


@pytest.fixture
def moments(monkeypatch, capsys):
    """Plays on the table, with these lines, or else to the end of a game with the last choices."""

    def moments(arguments, lines=None):
        seen, views, typed = [], [None], iter(lines or ())

        class Recorder:
            def __init__(self, scene): ...
            def close(self): ...
            def forget_keys(self): ...
            def forget_stray_keys(self): ...
            def wait_for_quiet(self, scene): ...

            def pause(self, scene, seconds):
                seen.append(Moment(scene, None, views[-1]))

            def read_key(self, scene, seconds):
                self.pause(scene, seconds)
                return None if seconds else "q"

            def read_line(self, scene, question):
                seen.append(Moment(scene, question, views[-1]))
                if lines is None and "Game over" not in scene.headline:
                    choices = [*question.choices.values()] or ["1"]
                    return choices[len(seen) % len(choices)]
                if (line := next(typed, None)) is None:
                    raise Quit
                return line

        public = TableScreen._public
        with monkeypatch.context() as patch:
            patch.setattr(TableScreen, "_public", lambda s, v: views.append(v) or public(s, v))
            patch.setattr("pycards._terminal.table.screen.Display", Recorder)
            for module in start, watching:
                opener = lambda setup, *_, **__: open_table(setup)  # noqa: E731
                patch.setattr(module, "open_screen", opener)
            assert main(arguments.split() if isinstance(arguments, str) else arguments) == 0
        capsys.readouterr()
        return seen

    return moments


def released_scripts():
    for release in "1.0", "1.1", "1.2":
        folder = ROOT / f"tests/data/release_{release}"
        for name, script in json.loads((folder / "scripts.json").read_bytes()).items():
            typed = script["typed"]
            typed = typed.split("|")[:-1] if isinstance(typed, str) else typed
            if not name.startswith(("deck", "watch")):
                yield pytest.param(script["arguments"], typed, folder / f"{name}.txt", id=name)


@pytest.mark.parametrize(("arguments", "typed", "transcript"), [*released_scripts()])
def test_the_released_lines_meet_the_released_prompts(moments, arguments, typed, transcript):
    prompts = [each.question.prompt for each in moments(arguments, typed) if each.question]
    assert prompts == re.findall(PROMPT, transcript.read_text(encoding="utf-8"), re.MULTILINE)


def assert_fits(moment, size):
    rows, text = moment.rows(size), moment.text(size)
    assert len(rows) == size[1]
    assert max(width_of([Span(text_of(row))]) for row in rows) <= size[0], text
    assert text.startswith(f" {moment.scene.title}"), text
    for row, seat in zip(rows[1:], moment.scene.seats, strict=False):
        books = f"{len(seat.books)} {moment.scene.book_noun}"
        assert re.match(
            rf" *{seat.mark} +{seat.name[:4]}.* {seat.cards} card.* {books}", text_of(row)
        )
    if moment.scene.log:
        assert "".join(text_of(moment.scene.log[-1].line).split())[-20:] in "".join(text.split()), (
            text
        )
    suits = "".join(span.text for row in rows for span in row if "paper" in span.style)
    held = "".join(face.suit for each in moment.scene.spreads for fan in each.fans for face in fan)
    assert all(suits.count(suit) >= held.count(suit) for suit in "♥♠♣♦"), text


GAMES = [
    "gofish",
    "gofish --players 6 --names Ann Bob",
    "joker --name Ada",
    "joker --players 6 --old-maid --names Ann Bob",
    "watch --bots hard easy easy normal easy easy",
]
MORE_GAMES = [
    f"{game} --players {players}"
    for game in ("gofish --pairs", "gofish --hand-size 8 --refill 13", "joker --old-maid")
    for players in (2, 4, 6)
]


@pytest.mark.parametrize(
    ("game", "step"),
    [
        *((game, 5) for game in GAMES),
        *(exhaustive(game, 1) for game in GAMES + MORE_GAMES),
    ],
)
def test_the_seats_the_last_move_and_the_whole_hand_are_always_in_view(moments, game, step):
    seen = moments(f"{game} --seed 1")
    for size in SIZES:
        for moment in seen[::-step]:
            assert_fits(moment, size)
        assert "Game over." in seen[-1].text(size)


@pytest.mark.parametrize("size", [*SIZES, (60, 22), (200, 60)], ids=str)
def test_the_largest_hand_and_the_longest_names_fit(moments, size):
    names = [letter * 60 for letter in "BCDE"] + ["太郎" * 30, "[b]\x1b[2J<i>{0}"]
    *_, handing_over, turn = moments(["gofish", "--seed", "1", "--names", *names], ["1", ""])
    three_of_each = sorted(card for card in Deck() if card.code % 4 != 2)
    hand = Spread(turn.scene.spreads[0].title, fans_by_rank(three_of_each, (), can_click=True))
    rows = Moment(Scene(**{**vars(turn.scene), "spreads": [hand]}), turn.question, None).rows(size)
    for rank in range(2, 15):
        shown = {span.text for row in rows for span in row if span.click == ("card", rank)}
        assert set("♥♠♦") <= shown
    for each in rows, handing_over.rows(size):
        assert text_of(each[0]).startswith(" Go Fish")
        assert max(width_of([Span(text_of(row))]) for row in each) <= size[0]
        assert text_of(each[6]).strip().startswith("[b][2J<i>")


@pytest.mark.parametrize("game", ["gofish --players 3", "joker --players 3"])
def test_no_card_is_shown_that_the_person_has_not_seen(moments, game):
    for moment in moments(f"{game} --names Ann Bob --seed 2")[1::2]:
        if moment.view:
            known = set(re.findall(r"Card\('(\w+)'\)", repr(moment.view)))
            shown = re.findall(r"\w+[♥♠♣♦]", moment.text())
            assert {each.translate(str.maketrans("♥♠♣♦", "HSCD")) for each in shown} <= known
            if moment.scene.headline.startswith("Pass"):
                assert not re.search("[♥♠♣♦]", moment.text())


def test_joker_names_the_cards_that_are_picked_from(moments):
    picks = set()
    for seed in range(6):
        for turn, after in pairwise(moments(f"joker --name Ada --players 5 --seed {seed}")):
            if turn.question and turn.question.choices:
                target = after.view.history[len(turn.view.history)].target
                picks.add((text_of(turn.scene.spreads[0].title), turn.scene.seats[target].name))
    assert len(picks) > 1
    assert all(title == f"{name}'s cards:" for title, name in picks)


def test_the_star_is_on_the_cards_that_came_last(moments):
    kinds = set()
    for scene, question, view in moments("gofish --players 3 --seed 1"):
        if question and question.choices:
            expected = ()
            for before, event in zip(view.history[2:], view.history[3:], strict=False):
                if type(event) is Gave and before.seat == 0:
                    expected = event.cards
                elif type(event) is Fished and event.seat == 0:
                    expected = [event.card]
                elif type(event) is Dealt and event.seat == 0:
                    expected = event.cards
            starred = [f.rank + f.suit for fan in scene.spreads[0].fans for f in fan if f.is_new]
            assert set(starred) == {str(card) for card in expected if card in view.hand}
            kinds.add(len(starred))
    assert kinds >= {0, 1, 2}


def test_at_six_seats_your_own_move_and_your_losses_stay_in_view(moments):
    turns = [each for each in moments("gofish --players 6 --seed 3") if each.question][3:-1]
    losses = 0
    for turn in turns:
        this_round = [text_of(entry.line) for entry in turn.scene.log[turn.scene.seen :]]
        lost = [line for line in this_round if "asked YOU" in line and "took" in line]
        assert this_round[0].startswith("You asked")
        assert all(line[:40] in turn.text() for line in [this_round[0], *lost[-1:]])
        losses += len(lost)
    assert losses
    assert max(len(turn.scene.log) - turn.scene.seen for turn in turns) > 8


@pytest.mark.parametrize("game", ["gofish", "joker --name Ada --players 3"])
def test_there_is_a_pause_before_each_reply_of_a_computer(moments, game):
    *seen, last = moments(f"{game} --seed 1")
    moves = [e for e in last.view.history if isinstance(e, (Asked, Picked))][1:]
    pauses = [each.view.player for each in seen[:-1] if not each.question]
    assert pauses == [move.seat for move in moves if move.seat]


def test_each_move_is_worded(moments):
    log = [text_of(e.line) for e in moments("gofish --seed 1", ["1", "7", "4"])[-1].scene.log]
    assert log[0] == "You asked Computer for sevens and got 7♦."
    assert re.fullmatch(r"You asked Computer for fours\. Go Fish! Drew \w+[♥♠♣♦]\.", log[1])
    assert re.fullmatch(r"Computer asked YOU for \w+(\. Go Fish!| and took .*)", log[2])


def test_the_dealer_deals_in_three_steps(moments):
    seen = moments("joker --name Ada --seed 1", ["", ""])
    sizes = [[seat.cards for seat in each.scene.seats] for each in seen]
    assert sizes == [[26, 27], [26, 5], [4, 5]]
    assert [sum(map(len, each.scene.spreads[0].fans)) for each in seen] == [26, 26, 4]


def test_pointing_passes_the_choice_whatever_the_names(moments):
    *_, turn = moments("gofish --names Ann Any Twos --seed 1", ["1", ""])
    for choice, line in turn.question.choices.items():
        assert chosen(turn.question, line) == choice


def test_pairs_are_never_called_books(moments):
    seen = moments("gofish --pairs --seed 1") + moments("gofish --pairs", ["1", "2", "3", "help"])
    assert not any("book" in moment.text().lower() for moment in seen)
    assert "A pair of" in "".join(moment.text() for moment in seen)


def test_hearts_and_diamonds_are_red(moments):
    rows = moments("gofish --seed 1", ["1"])[-1].rows((80, 24))
    suits = [span for row in rows for span in row if span.text in ("♥", "♠", "♣", "♦")]
    assert {span.text for span in suits if "red" in span.style} == {"♥", "♦"}


def test_a_gain_is_marked_plus_and_a_loss_minus(moments):
    log = moments("gofish --seed 1")[-1].scene.log
    assert {text_of(e.mark) for e in log if "and took" in text_of(e.line)} == {"-"}
    assert {text_of(e.mark) for e in log if "Drew" in text_of(e.line)[:45]} >= {"+"}
