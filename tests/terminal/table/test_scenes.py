"""What the table shows, frame by frame, in whole games with no terminal."""

import json
import random
import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

import pytest
from emulator import PROMPT
from helpers import ROOT, exhaustive, random_move, random_rules, sizes
from prompt_toolkit.keys import Keys

from pycards import Card, Deck
from pycards._cli import main
from pycards._terminal import start, watching
from pycards._terminal.choices import FormChoices
from pycards._terminal.history import ONLOOKER, move_places, snapshot
from pycards._terminal.saves.choices import last_choices, remember
from pycards._terminal.screen import Question, Quit
from pycards._terminal.table.cards import fans_by_rank, row_of
from pycards._terminal.table.ending import EndingFelt, OddCard
from pycards._terminal.table.felt import GameFelt, Spot
from pycards._terminal.table.form import Form
from pycards._terminal.table.layout import Layout
from pycards._terminal.table.lettering import lettered
from pycards._terminal.table.pointing import chosen
from pycards._terminal.table.scene import Scene
from pycards._terminal.table.screen import TableScreen, open_table
from pycards._terminal.table.spans import Canvas, Span, width_of
from pycards.games import Dealt, Fished, Gave, GoFish, Joker, View, from_json
from pycards.games._internal import positions

USUAL = (80, 24)
SMALLEST = (40, 20)
VAST = (200, 60)
SHORT = "gofish --level easy --ranks 2,3,4,5,6 --hand-size 3"


class Moment(NamedTuple):
    scene: Scene
    question: Question | None
    view: View | None  # the last that the table was given
    seconds: float = 0

    def rows(self, size=USUAL, progress=0.5):
        frame = Layout(self.scene, self.question, "", *size, progress=progress).frame()
        return [*frame.lines, frame.prompt, frame.keys]

    def text(self, size=USUAL, progress=0.5):
        return "\n".join(map(text_of, self.rows(size, progress)))

    @property
    def felt(self):
        return self.scene.felt

    @property
    def is_a_turn(self):
        return bool(self.question and self.question.choices)


def text_of(line):
    return "".join(span.text for span in line).rstrip()


def any_choice(moments):
    """Plays one game."""
    last = moments[-1]
    if isinstance(last.felt, EndingFelt):
        raise Quit
    if not last.is_a_turn:
        return "1"
    lines = list(last.question.choices.values())
    return lines[-len(last.view.history) % len(lines)]


@pytest.fixture
def moments(monkeypatch, capsys):
    """Plays on the table, with some lines or a function that gives each."""

    def moments(arguments, lines=any_choice, beats=True):
        seen = []
        views = [None]
        typed = None if callable(lines) else list(lines)

        class Recorder:
            is_skipping = not beats

            def close(self): ...
            def take_key(self, keys): ...
            def forget_keys(self): ...
            def forget_stray_keys(self): ...
            def wait_for_quiet(self, scene): ...

            def pause(self, scene, seconds):
                seen.append(Moment(scene, None, views[-1], seconds))

            pause_until_a_key = pause

            def read_key(self, scene, seconds=None):
                if isinstance(scene.felt, Form):
                    return Keys.Enter
                self.pause(scene, seconds)
                return None if seconds else "q"

            def read_line(self, scene, question, suggested):
                seen.append(Moment(scene, question, views[-1]))
                if typed is None:
                    return suggested or lines(seen)
                if not typed:
                    raise Quit
                return typed.pop(0)

        def noting_the_view(screen, view, beat=None):
            views.append(view)
            return felt_at(screen, view, beat)

        def always_the_table(setup, speed, plain):
            return open_table(setup, speed)

        felt_at = TableScreen._felt_at
        with monkeypatch.context() as patch:
            patch.setattr(TableScreen, "_felt_at", noting_the_view)
            patch.setattr("pycards._terminal.table.screen.Display", Recorder)
            for module in "screen", "start":
                patch.setattr(f"pycards._terminal.{module}.is_interactive", lambda: True)
            for module in start, watching:
                patch.setattr(module, "open_screen", always_the_table)
            assert main(arguments.split() if isinstance(arguments, str) else arguments) == 0
        capsys.readouterr()
        return seen

    return moments


def scripts():
    folder = ROOT / "tests/data/transcripts"
    for name, script in json.loads((folder / "scripts.json").read_bytes()).items():
        if name != "watch":
            yield pytest.param(
                script["arguments"], script["typed"], folder / f"{name}.txt", id=name
            )


@pytest.mark.parametrize(("arguments", "typed", "transcript"), list(scripts()))
def test_the_table_asks_what_plain_lines_ask(moments, arguments, typed, transcript):
    seen = moments(arguments, typed, beats=False)
    prompts = [each.question.prompt for each in seen if each.question]
    assert prompts == re.findall(PROMPT, transcript.read_text(encoding="utf-8"), re.MULTILINE)


# The layout


def assert_fits(moment, size):
    rows = moment.rows(size)
    text = moment.text(size)
    assert len(rows) <= size[1]
    assert max(width_of([Span(text_of(row))]) for row in rows) <= size[0], text
    assert text.lstrip().startswith(moment.scene.title), text
    if isinstance(moment.felt, GameFelt) and not moment.felt.flight:
        for seat in moment.felt.seats:
            assert seat.number == moment.felt.viewer or seat.name[:4] in text, text
            assert f"{len(seat.books)} {seat.book_noun[:3]}" in text, text
        faces = [face for fan in moment.felt.hand.fans for face in fan if not face.is_away]
        drawn = "".join(span.text for row in rows for span in row if "paper" in span.style)
        for suit in "♥♠♣♦":
            assert drawn.count(suit) >= sum(face.suit == suit for face in faces), text
        if moment.scene.log.entries and not moment.scene.log.losses:
            last_move = "".join(text_of(moment.scene.log.entries[-1].line).split())
            assert last_move[-3:] in "".join(text.split()), text


GAMES = [
    "gofish",
    "gofish --players 6 --names Ann Bob",
    "joker --name Ada",
    "joker --players 6 --old-maid --names Ann Bob",
    "watch --bots hard easy easy normal easy easy --ranks 2,3,4,5,6,7,8,9",
]
SHORT_GAMES = [
    "gofish --ranks 2,3,4,5",
    "gofish --players 6 --names Ann Bob --ranks 2,3,4,5 --hand-size 2",
    "joker --name Ada --ranks 2,3,4,5",
    "joker --players 6 --old-maid --names Ann Bob --ranks 10,J,Q,K",
    "watch --bots hard easy easy normal easy easy --ranks 2,3,4 --hand-size 1",
]
MORE_GAMES = [
    f"{game} --players {players}"
    for game in ("gofish --pairs", "gofish --hand-size 8 --refill 13", "joker --old-maid")
    for players in (2, 4, 6)
]


@pytest.mark.parametrize(
    ("game", "step"),
    [*((game, 19) for game in SHORT_GAMES), *(exhaustive(game, 3) for game in GAMES + MORE_GAMES)],
)
def test_the_seats_the_last_move_and_the_whole_hand_are_always_in_view(moments, game, step):
    seen = moments(f"{game} --seed 1")
    for size in USUAL, SMALLEST:
        for moment in seen[::-step]:
            assert_fits(moment, size)
        assert "Game over." in seen[-1].text(size)


@pytest.mark.parametrize("size", [USUAL, SMALLEST, (60, 22), (70, 30), VAST], ids=str)
def test_the_largest_hand_and_the_longest_names_fit(moments, size):
    names = ["太郎" * 30, *(letter * 60 for letter in "BCDE"), "[b]\x1b[2J<i>{0}"]
    *_, handing_over, turn = moments(["gofish", "--seed", "1", "--names", *names], ["1", ""])
    three_of_each = [card for card in Deck() if card.code % 4 != 2]
    hand = turn.felt.hand._replace(fans=fans_by_rank(three_of_each, can_click=True))
    turn = turn._replace(scene=replace(turn.scene, felt=replace(turn.felt, hand=hand)))
    spans = [span for row in turn.rows(size) for span in row]
    for rank in range(2, 15):
        shown = "".join(span.text for span in spans if span.click == ("card", rank))
        assert set("♥♠♦") <= set(shown)
    for moment in handing_over, turn:
        assert max(width_of([Span(text_of(row))]) for row in moment.rows(size)) <= size[0]
        assert "[b][2J" in moment.text(size)


def test_a_wide_character_is_never_cut_in_half():
    canvas = Canvas(8, 1)
    canvas.draw(0, 0, [Span("太郎太e\u0301")])
    canvas.draw(1, 0, [Span("ab")])
    assert text_of(canvas.lines()[0]) == " ab 太e\u0301"


def test_a_vast_window_has_a_table_in_its_middle_with_larger_cards(moments):
    turn = moments("gofish --seed 1", ["1", "seven"])[-1]
    lines = turn.text(VAST).split("\n")
    top = next(y for y, line in enumerate(lines) if line)
    assert top == 60 - len(lines) > 0
    assert lines[top].startswith(" " * 30 + " Go Fish")
    assert "╭─────────╮" in turn.text(VAST)
    assert "╭─────────╮" not in turn.text()


def test_six_seats_of_joker_are_drawn_with_whole_cards(moments):
    turns = [
        each
        for each in moments("joker --name Ada --players 6 --seed 1", beats=False)
        if each.is_a_turn
    ]
    assert turns
    for turn in turns:
        assert "╭─────╮" in turn.text()
        assert "[1]" not in turn.text()


@pytest.mark.parametrize("size", [USUAL, SMALLEST, VAST], ids=str)
def test_a_raised_card_and_its_instruction_never_cover_each_other(moments, size):
    turn = moments("joker --name Ada --seed 5", ["", "", "", ""], beats=False)[-1]
    assert "Pick one of Computer's cards with ← →" in turn.text(size)
    for line in turn.question.choices.values():
        frame = Layout(turn.scene, turn.question, line, *size).frame()
        text = "\n".join(map(text_of, frame.lines))
        assert "Now hit Enter" in text
        assert text.count("╭") == turn.text(size).count("╭"), text


def test_the_level_is_in_view_while_a_computer_has_one(moments):
    for moment in moments(f"{SHORT} --level hard --players 6 --seed 1", beats=False)[::-5]:
        assert "Go Fish · hard" in moment.text(SMALLEST)
    assert "normal" not in moments("gofish --names Ann Bob", [])[0].text()


# What may be seen, and what it is called


def faces_in(felt):
    faces = [face for fan in felt.hand.fans for face in fan]
    if felt.spread:
        faces += [face for fan in felt.spread.fans for face in fan]
    if felt.flight:
        faces += felt.flight.faces
    return faces


def cards_shown(moment):
    shown = [
        f.rank + f.suit for f in faces_in(moment.felt) if f.suit.strip("?") or f.rank == "Joker"
    ]
    log = moment.scene.log
    words = [moment.felt.speech, moment.felt.hand.news, *log.entries[-2:], log.losses]
    return set(map(Card, shown + re.findall(r"\w+[♥♠♣♦]", repr(words))))


def cards_known(view):
    known = set(map(Card, re.findall(r"Card\('(\w+)'\)", repr([view.hand, view.history]))))
    if not view.rules.pairs:
        known |= {card for rank in chain(*view.books) for card in Deck(ranks=[rank])}
    return known


@pytest.mark.parametrize("game", ["gofish", "gofish --pairs", "joker"])
@sizes("2,3,4,5,6", "2,3,4,5,6,7,8,9,10,J,Q,K,A")
def test_between_turns_only_what_everybody_has_seen_is_shown(moments, tmp_path, game, size):
    file = tmp_path / "game"
    options = "" if game == "joker" else "--hand-size 2"
    command = f"{game} {options} --players 4 --names Ann Bob --dealer 1 --ranks {size} --seed 2"
    seen = moments([*command.split(), "--save", str(file)])
    saved = from_json(json.dumps(json.loads(file.read_bytes())["game"]))
    games = {len(each.history): each for each in positions(saved)}

    @cache
    def known_to(seats, events):
        return set.intersection(*(cards_known(games[events].view(seat)) for seat in seats))

    at_the_keyboard = None
    computers_moves = 0
    for moment in seen:
        if moment.is_a_turn:
            at_the_keyboard = moment.view.seat
        if not isinstance(moment.felt, GameFelt):
            continue
        events = len(moment.view.history)
        if moment.view.seat == ONLOOKER:
            at_the_keyboard = None
            assert cards_shown(moment) <= known_to(range(4), events)
            assert not moment.felt.hand.words
            computers_moves += moment.felt.speech is not None and moment.felt.speech.seat in (1, 2)
        else:
            assert moment.question is None or moment.is_a_turn
            assert moment.view.seat == at_the_keyboard == mover_until(moment)
            assert cards_shown(moment) <= known_to((at_the_keyboard,), events)
    assert computers_moves


def mover_until(moment):
    """Whose turn it is, or whose move is being shown."""
    history = moment.view.history
    return moment.view.player if moment.is_a_turn else history[move_places(history)[-1]].seat


def test_a_person_sees_what_they_drew_before_their_hand_is_hidden(moments):
    seen = moments("gofish --names Ann Bob --seed 1", ["1", "", "four"])
    *_, last_look, handing_over = seen
    assert ("★ new: " in last_look.text(), last_look.seconds) == (True, 2)
    assert "Ann asked Bob for fours. Go Fish!\n" in handing_over.text()
    for size in USUAL, SMALLEST:
        assert re.findall(r"▸ (\w+)", last_look.text(size)) == ["Ann"]
        assert "Ann, your cards are about to be" in last_look.text(size)
    assert "about to be" not in handing_over.text()


@pytest.mark.parametrize(
    ("people", "row"), [("--names Ann Bob", "Ann Bob Bolt"), ("--name Ann", "Bolt Chip")]
)
@pytest.mark.parametrize("dealer", [1, 3])
def test_everybody_keeps_a_place(moments, people, row, dealer):
    seen = moments(f"{SHORT} {people} --players 3 --dealer {dealer} --seed 1", beats=False)
    rows = [each.text().splitlines()[1] for each in seen if isinstance(each.felt, GameFelt)]
    assert {" ".join(re.findall(r"\w+", each)) for each in rows} == {row}


def test_during_a_pick_the_marker_is_on_the_picker(moments):
    seen = moments("joker --name Ada --players 3 --ranks 7,8,9,10,J,Q,K,A --seed 9")
    felts = [each.felt for each in seen if isinstance(each.felt, GameFelt)]
    picks = [felt for felt in felts if felt.speech and "picks from" in felt.speech.caption]
    assert len({felt.speech.seat for felt in picks}) == 3
    for felt in picks:
        assert [seat.number for seat in felt.seats if seat.is_to_move] == [felt.speech.seat]


@sizes(4, 300)
def test_a_snapshot_at_the_end_of_the_history_is_the_view(size):
    rng = random.Random(1)
    for seed in range(size):
        players = rng.randint(2, 6)
        game = GoFish(seed, players=players, rules=random_rules(rng, players))
        if seed % 3 == 0:
            game = Joker(seed, players=players)
        while not game.over:
            view = game.view(game.player)
            now = snapshot(view)
            assert sorted(now.hand) == sorted(view.hand)
            assert tuple(now.hand_sizes) == view.hand_sizes
            game.play(random_move(game, rng))
            assert snapshot(game.view(view.seat), len(view.history)) == now


def test_joker_names_the_cards_that_are_picked_from(moments):
    picks = set()
    for seed in range(2):
        for turn, after in pairwise(
            moments(f"joker --name Ada --players 5 --seed {seed}", beats=False)
        ):
            if turn.is_a_turn:
                target = after.view.history[len(turn.view.history)].target
                picks.add((text_of(turn.felt.spread.title), turn.felt.seats[target].name))
    assert len(picks) > 1
    assert all(title == f"Pick one of {name}'s cards with ← →" for title, name in picks)


def test_the_star_is_on_the_cards_that_came_last(moments):
    counts = set()
    for turn in moments("gofish --players 3 --seed 1", beats=False):
        if turn.is_a_turn:
            expected = ()
            for before, event in pairwise(turn.view.history[2:]):
                if type(event) is Gave and before.seat == 0:
                    expected = event.cards
                elif type(event) is Fished and event.seat == 0:
                    expected = [event.card]
                elif type(event) is Dealt and event.seat == 0:
                    expected = event.cards
            starred = [face.rank + face.suit for face in faces_in(turn.felt) if face.is_new]
            assert set(starred) == {str(card) for card in expected if card in turn.view.hand}
            counts.add(len(starred))
    assert counts >= {0, 1, 2}


@pytest.mark.parametrize("size", [USUAL, SMALLEST], ids=str)
def test_the_log_explains_every_card_that_was_lost_and_marks_its_gaps(moments, size):
    seen = moments("gofish --players 6 --seed 3 --ranks 2,3,4,5,6,7,8,9", beats=False)
    gaps = 0
    for before, turn in pairwise(each for each in seen if each.is_a_turn):
        log = " ".join(" ".join(turn.text(size).partition("Your Hand")[2].split("╯")[-1:]).split())
        for card in set(before.view.hand) - set(turn.view.hand):
            assert str(card) in log or re.search(f"(book of|laid down).* {card.rank.plural}", log)
        entries, news, _ = turn.scene.log
        missing = [e for e in entries[-news:] if " ".join(text_of(e.line).split()) not in log]
        assert missing == entries[-news:][: len(missing)]
        if "more move" in log:
            gaps += 1
            assert f"… {len(missing)} more move" in log
    assert gaps


def test_each_move_is_worded(moments):
    log = [
        text_of(e.line) for e in moments("gofish --seed 1", ["1", "7", "4"])[-1].scene.log.entries
    ]
    assert log[0] == "You asked Computer for sevens and got 7♦."
    assert re.fullmatch(r"You asked Computer for fours\. Go Fish! Drew \w+[♥♠♣♦]\.", log[1])
    assert re.fullmatch(r"Computer asked YOU for \w+(\. Go Fish!| and took .*)", log[2])


def test_a_gain_is_marked_plus_and_a_loss_minus(moments):
    log = moments("gofish --seed 1", beats=False)[-1].scene.log.entries
    marks = {text_of(entry.line): text_of(entry.mark) for entry in log}
    assert {mark for line, mark in marks.items() if "and took" in line} == {"-"}
    assert {mark for line, mark in marks.items() if re.match("You .*(got|Drew)", line)} == {"+"}


def test_hearts_and_diamonds_are_red(moments):
    rows = moments("gofish --seed 1", ["1"])[-1].rows()
    red = "".join(span.text for row in rows for span in row if "red" in span.style.split())
    assert set(red) & set("♥♠♣♦") == {"♥", "♦"}


def test_a_pair_is_shown_with_the_suits_that_the_viewer_has_seen(moments):
    seen = moments("gofish --pairs --ranks 3,4,5,6,7,8,9,10 --hand-size 4 --seed 3")
    kinds = set()
    for before, moment in pairwise(each for each in seen if isinstance(each.felt, GameFelt)):
        if moment.felt.spread:
            pair = {face.rank + face.suit for (face,) in moment.felt.spread.fans}
            in_sight = {face.rank + face.suit for face in faces_in(before.felt)}
            unknown = {name for name in pair if "?" in name}
            is_own = "You make" in text_of(moment.felt.spread.title)
            if is_own and before.felt.speech:
                assert (pair <= in_sight, len(pair)) == (True, 2)
            assert set(map(Card, pair - unknown)) <= cards_known(moment.view)
            kinds.add((is_own, len(pair), len(unknown)))
    assert kinds >= {(True, 2, 0), (False, 2, 1)}


def test_a_large_card_shows_as_many_pips_as_its_number():
    def drawn(cards):
        row = row_of(fans_by_rank(Deck(cards)), 99, 9)
        canvas = Canvas(row.width, 9)
        row.draw(canvas, 0, 0)
        return "".join(map(text_of, canvas.lines()))

    assert [drawn(f"{number}C").count("♣") for number in range(2, 11)] == list(range(2, 11))
    assert [drawn("10H 10C").count(suit) for suit in "♥♣"] == [1, 10]


def test_a_bubble_stays_where_it_is_while_it_is_said(moments):
    places = defaultdict(set)
    for each in moments("gofish --seed 11", ["1", "five", "ace", "seven"]):
        if isinstance(each.felt, GameFelt) and each.felt.speech:
            felt = replace(each.felt, flight=None)  # which may pass over it
            rows = each._replace(scene=replace(each.scene, felt=felt)).rows()
            row = next(row for row in rows if any("bubble" in span.style for span in row))
            places[felt.speech].add(width_of(takewhile(lambda s: "bubble" not in s.style, row)))
    assert {speech.seat for speech in places} == {0, 1}
    assert [speech for speech, columns in places.items() if len(columns) > 1] == []


def test_pairs_are_never_called_books(moments):
    seen = moments("gofish --pairs --ranks 2,3,4,5,6 --seed 1")[::-5]
    seen += moments("gofish --pairs", ["1", "2", "3", "help", "score", "hint"])[-6:]
    text = "".join(moment.text() for moment in seen)
    assert "book" not in text.lower()
    assert "A pair of" in text


@pytest.mark.parametrize("screen", ["table", "plain"])
def test_another_go_is_promised_only_if_the_rules_give_one(moments, play, monkeypatch, screen):
    command = "watch --bots easy easy --ranks 2,3,4,5,6,7 --seed 1"

    def told():
        if screen == "plain":
            return play(command)
        log = moments(command)[-1].scene.log.entries
        return "".join(text_of(entry.line) for entry in log)

    assert "another go" in told()
    monkeypatch.setattr("pycards._terminal.history.turn_after", lambda *_: -1)
    assert "lucky" in told()
    assert "another go" not in told()


def test_pointing_passes_the_choice_whatever_the_names(moments):
    *_, turn = moments("gofish --names Ann Any Twos --seed 1", ["1", ""])
    for choice, line in turn.question.choices.items():
        assert chosen(turn.question, line) == choice


def test_the_dealer_deals_in_three_steps(moments):
    seen = moments("joker --name Ada --seed 1", ["", ""])
    assert [[seat.cards for seat in each.felt.seats] for each in seen] == [
        [26, 27],
        [26, 5],
        [4, 5],
    ]
    assert [len(faces_in(each.felt)) for each in seen] == [26, 26, 4]


# Beats


def after_the_first_turn(seen):
    first = next(place for place, moment in enumerate(seen) if moment.is_a_turn)
    return seen[first + 1 :]


def test_a_move_is_the_ask_then_the_answer_then_the_card(moments):
    ask, answer, flight, landing, *rest = after_the_first_turn(
        moments("gofish --seed 1", ["1", "four"])
    )
    assert ask.felt.speech[:2] == (0, "Any fours?")
    assert lettered("Any fours?", 80)[0] in ask.text()
    assert "Drew" not in ask.text() + answer.text()
    assert answer.felt.speech[:2] == (1, "Go Fish!")
    assert "Go Fish!" in answer.text(SMALLEST)
    assert flight.felt.flight[1:] == (Spot.PILE, 0)
    assert flight.text(progress=0) != flight.text(progress=0.5)
    assert [len(faces_in(each.felt)) for each in (answer, landing)] == [7, 8]
    assert rest[0].felt.speech.seat == 1


def test_cards_are_seen_to_leave_and_a_book_to_be_laid_down(moments):
    seen = [each for each in moments(f"{SHORT} --seed 2") if isinstance(each.felt, GameFelt)]
    history = seen[-1].view.history
    flights = [each.felt.flight for each in seen if each.felt.flight]
    lost = [[face.rank + face.suit for face in each.faces] for each in flights if each.source == 0]
    assert lost == [list(map(str, e.cards)) for e in history if type(e) is Gave and e.seat == 0]
    books = [text_of(each.felt.spread.title) for each in seen if each.felt.spread]
    assert len(books) == 5
    assert lost
    assert all(re.fullmatch(r" (You make|Computer makes) a book of \w+!", each) for each in books)


def test_at_six_seats_an_ask_between_computers_stays_for_over_a_second(moments):
    seconds = Counter()
    for each in moments("gofish --players 6 --seed 1", ["1", "bolt, any sixes?"]):
        if isinstance(each.felt, GameFelt) and each.felt.speech:
            seconds[each.felt.speech.caption] += each.seconds
    asks = [time for caption, time in seconds.items() if re.match(r"\w+ asks [A-Z]", caption)]
    assert min(asks) > 1


@pytest.mark.parametrize(
    "command", ["gofish --ranks 2,3,4,5", "watch --bots easy easy --ranks 2,3,4,5"]
)
def test_slow_takes_four_times_as_long_as_fast(moments, command):
    def seconds(speed):
        seen = moments(f"{command} --seed 1 --speed {speed}", ["1", "two"])
        return sum(each.seconds or 0 for each in seen)

    assert seconds("slow") == pytest.approx(2 * seconds("normal"))
    assert seconds("slow") == pytest.approx(4 * seconds("fast"))


def test_a_move_is_saved_before_its_beats(moments, tmp_path, monkeypatch):
    file = tmp_path / "game"
    saved = []
    monkeypatch.setattr(TableScreen, "_pause", lambda *_: saved.append(file.read_text()))
    moments(["gofish", "--seed", "1", "--save", str(file)], ["1", "seven"])
    assert ["Gave" in each for each in saved] == [False] * 2 + [True] * 4


def test_again_plays_the_round_again_and_leaves_it_in_words(moments):
    seen = moments("gofish --seed 1", ["1", "four", "again"])[1:]
    first, second, third = [place for place, each in enumerate(seen) if each.is_a_turn]
    said = [each.felt.speech for each in seen]
    assert said[first + 1 : second] == said[second + 1 : third]
    assert seen[third].scene.note.startswith("You asked Computer for fours. Go Fish!")
    assert seen[third].felt == seen[second].felt


# The ending


def by_hints_for(games, then=()):
    """Follows the hints for some games, and then types some lines."""
    lines = ["1"] * games + list(then)

    def next_line(moments):
        if moments[-1].is_a_turn:
            return "hint"
        if not lines:
            raise Quit
        return lines.pop(0)

    return next_line


def endings_in(seen):
    return [each for each in seen if each.question and isinstance(each.felt, EndingFelt)]


@pytest.mark.parametrize(
    "game",
    [
        "joker --name Ada --ranks 2,3,4,5",
        "joker --name Ada --old-maid --ranks 10,J,Q,K",
        "joker --names Ann Bob --players 6 --old-maid --ranks 10,J,Q,K",
    ],
    ids=range(3),
)
@pytest.mark.parametrize("seed", [1, 2])
def test_the_odd_card_is_turned_over_in_the_losers_hand(moments, tmp_path, game, seed):
    file = tmp_path / "game"
    seen = moments([*game.split(), "--seed", str(seed), "--save", str(file)], beats=False)
    saved = from_json(json.dumps(json.loads(file.read_bytes())["game"]))
    (card,) = saved.view(saved.loser).hand
    name = seen[-1].felt.seats[saved.loser].name
    corner = f"│Q        │.*\n.*│{str(card)[-1]}" if card.suit else "│JOKER    │"
    (turning,) = [each for each in seen if isinstance(each.felt, OddCard)]
    for size in USUAL, SMALLEST, VAST:
        backs = [turning.text(size, progress).count("░") for progress in (0, 0.45, 1)]
        assert backs[0] > backs[1] > backs[2] == 0
        for text in turning.text(size, 1), seen[-1].text(size):
            assert re.search(f"{corner}(?s:.*)╰─────────╯.*\n +{name}", text), text
        assert "Game over." in seen[-1].text(size)


@pytest.mark.parametrize("people", ["--name Ada", "--names Ada Bob"])
def test_a_computer_hovers_over_a_persons_cards_and_takes_the_last_one(moments, people):
    hovers = []
    lengths = []
    for moment in moments(f"joker {people} --players 3 --seed 1"):
        if not isinstance(moment.felt, GameFelt):
            continue
        raised = [(at, face) for at, face in enumerate(faces_in(moment.felt)) if face.is_raised]
        if raised:
            assert len(raised) == 1
            for size in USUAL, SMALLEST:
                assert any("raised" in span.style for row in moment.rows(size) for span in row)
            hovers += raised
        elif hovers:
            assert hovers[-1][1][:3] == moment.felt.flight.faces[0][:3]
            assert moment.felt.flight.source == moment.felt.viewer
            assert moment.felt.seats[moment.felt.flight.source].name in ("Ada", "Bob")
            assert moment.felt.seats[moment.felt.flight.target].name in ("Bolt", "Chip")
            lengths.append(len(dict(hovers)))
            hovers = []
    assert max(lengths) > 1


def test_a_win_is_celebrated_and_two_running_earn_the_next_level(moments):
    seen = moments(f"{SHORT} --seed 6", by_hints_for(2, then=["4"]))
    first, second, third = endings_in(seen)
    party = seen[seen.index(first) - 1]
    assert party.text(progress=0.4) != party.text(progress=0.6)
    assert lettered("You win!", 80)[0] in first.text()
    assert re.search(r"1\.  You +\d books +\d.*\n.*2\.  Computer", first.text())
    assert "Try normal" not in first.text()
    assert "Games won: You 2, Computer 0" in second.text()
    assert "4. Try normal" in second.text()
    assert "Games won: You 2" in seen[seen.index(second) + 1].text()
    assert "Go Fish · normal" in third.text()
    assert "Try hard" not in third.text()


def test_a_run_of_wins_and_the_score_outlast_a_closed_window(moments, monkeypatch):
    def until_a_move_of_the_second_game(seen):
        if seen[-1].is_a_turn and seen[-1].scene.statuses and move_places(seen[-1].view.history):
            raise Quit
        return "hint" if seen[-1].is_a_turn else "1"

    monkeypatch.setattr("pycards._terminal.saves.saver.is_interactive", lambda: True)
    moments(f"{SHORT} --seed 6", until_a_move_of_the_second_game, beats=False)
    seen = moments("resume", by_hints_for(0), beats=False)
    assert "Games won: You 1, Computer 0" in seen[0].text()
    assert re.search("Games won: You 2.*Try normal", seen[-1].text(), re.DOTALL)


def test_a_loss_ends_a_run_of_wins(moments):
    endings = endings_in(moments(f"{SHORT} --seed 14", by_hints_for(3)))
    assert [each.felt.reaction.is_a_win for each in endings] == [True, False, True]
    assert "Try normal" not in endings[-1].text()


def test_a_step_up_in_level_is_remembered(moments, state_folder):
    file = state_folder / "choices.json"
    remember(FormChoices(level="easy", is_short=True), file)
    moments("play --seed 2", by_hints_for(0, then=["y", "t"]), beats=False)
    assert last_choices(file)[0].level == "normal"


@pytest.mark.parametrize(
    ("seed", "remark"),
    [(2, "So close! Just one book behind."), (1, "Good try! You made 1 book.")],
)
def test_a_loss_gets_a_kind_word_and_no_celebration(moments, seed, remark):
    seen = moments(f"{SHORT} --seed {seed}", beats=False)
    assert re.search(f"Computer won!.*{remark}.*--seed {seed}", seen[-1].text(), re.DOTALL)
    assert not any(isinstance(each.felt, EndingFelt) for each in seen[:-1])
