"""What the table shows, frame by frame, in whole games with no terminal."""

import json
import random
import re
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import pytest
from emulator import PROMPT
from helpers import ROOT, exhaustive, random_move, random_rules, sizes

from pycards import Card, Deck
from pycards._cli import main
from pycards._terminal import start, watching
from pycards._terminal.history import snapshot
from pycards._terminal.screen import Question, Quit
from pycards._terminal.table import hints
from pycards._terminal.table.cards import fans_by_rank
from pycards._terminal.table.felt import GameFelt, Spot
from pycards._terminal.table.layout import Layout
from pycards._terminal.table.lettering import lettered
from pycards._terminal.table.pointing import chosen
from pycards._terminal.table.scene import Scene
from pycards._terminal.table.screen import TableScreen, open_table
from pycards._terminal.table.sheets import EndingFelt
from pycards._terminal.table.spans import Canvas, Span, width_of
from pycards.bots._internal import best_asks
from pycards.games import Asked, Dealt, Fished, Gave, GoFish, Joker, Picked, View

USUAL = (80, 24)
SMALLEST = (40, 20)
VAST = (200, 60)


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
            def forget_keys(self): ...
            def forget_stray_keys(self): ...
            def wait_for_quiet(self, scene): ...

            def pause(self, scene, seconds):
                seen.append(Moment(scene, None, views[-1], seconds))

            pause_until_a_key = pause

            def read_key(self, scene, seconds):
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

        def always_the_table(setup, speed, *_, **__):
            return open_table(setup, speed)

        felt_at = TableScreen._felt_at
        with monkeypatch.context() as patch:
            patch.setattr(TableScreen, "_felt_at", noting_the_view)
            patch.setattr("pycards._terminal.table.screen.Display", Recorder)
            for module in start, watching:
                patch.setattr(module, "open_screen", always_the_table)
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


@pytest.mark.parametrize(("arguments", "typed", "transcript"), list(released_scripts()))
def test_the_released_lines_meet_the_released_prompts(moments, arguments, typed, transcript):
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
        if moment.scene.log:
            last_move = "".join(text_of(moment.scene.log[-1].line).split())
            assert last_move[-3:] in "".join(text.split()), text


GAMES = [
    "gofish",
    "gofish --players 6 --names Ann Bob",
    "joker --name Ada",
    "joker --players 6 --old-maid --names Ann Bob",
    "watch --bots hard easy easy normal easy easy --ranks 2,3,4,5,6,7,8,9",
]
MORE_GAMES = [
    f"{game} --players {players}"
    for game in ("gofish --pairs", "gofish --hand-size 8 --refill 13", "joker --old-maid")
    for players in (2, 4, 6)
]


@pytest.mark.parametrize(
    ("game", "step"),
    [*((game, 47) for game in GAMES), *(exhaustive(game, 3) for game in GAMES + MORE_GAMES)],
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
def test_a_raised_card_never_covers_part_of_a_title(moments, size):
    turn = moments("joker --name Ada --seed 5", ["", "", "", ""], beats=False)[-1]
    title = "Pick from Computer's cards:"
    assert title in turn.text(size)
    for line in turn.question.choices.values():
        frame = Layout(turn.scene, turn.question, line, *size).frame()
        text = "\n".join(map(text_of, frame.lines))
        assert title in text or not re.search("Pick|cards:", text), text


def test_the_level_is_in_view_while_a_computer_has_one(moments):
    for moment in moments("gofish --level hard --players 6 --seed 1", beats=False)[::-5]:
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


@pytest.mark.parametrize("game", ["gofish", "gofish --pairs --hand-size 2", "joker"])
def test_no_card_is_shown_that_the_person_has_not_seen(moments, game):
    for moment in moments(f"{game} --players 4 --names Ann Bob --seed 2"):
        if not isinstance(moment.felt, GameFelt):
            continue
        view = moment.view
        known = set(map(Card, re.findall(r"Card\('(\w+)'\)", repr(view))))
        if not view.pairs:
            known |= {card for card in Deck() if any(card.rank in own for own in view.books)}
        shown = [f.rank + f.suit for f in faces_in(moment.felt) if f.suit or f.rank == "Joker"]
        words = [moment.felt.speech, moment.felt.hand.news, *moment.scene.log[-2:]]
        shown += re.findall(r"\w+[♥♠♣♦]", repr(words))
        assert set(map(Card, shown)) <= known
        if moment.question and "is next" in moment.question.prompt:
            assert not shown
            assert not moment.felt.hand.words


@sizes(10, 300)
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
    for seed in range(3):
        for turn, after in pairwise(
            moments(f"joker --name Ada --players 5 --seed {seed}", beats=False)
        ):
            if turn.is_a_turn:
                target = after.view.history[len(turn.view.history)].target
                picks.add((text_of(turn.felt.spread.title), turn.felt.seats[target].name))
    assert len(picks) > 1
    assert all(title == f"Pick from {name}'s cards:" for title, name in picks)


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


def test_at_six_seats_your_own_move_and_your_losses_stay_in_view(moments):
    turns = [
        each for each in moments("gofish --players 6 --seed 3", beats=False) if each.is_a_turn
    ][1:]
    losses = 0
    longest_round = 0
    for turn in turns:
        this_round = [text_of(entry.line) for entry in turn.scene.log if not entry.is_old]
        lost = [line for line in this_round if "asked YOU" in line and "took" in line]
        assert this_round[0].startswith("You asked")
        assert all(line[:40] in turn.text() for line in [this_round[0], *lost[-1:]])
        losses += len(lost)
        longest_round = max(longest_round, len(this_round))
    assert losses
    assert longest_round > 6


def test_each_move_is_worded(moments):
    log = [text_of(e.line) for e in moments("gofish --seed 1", ["1", "7", "4"])[-1].scene.log]
    assert log[0] == "You asked Computer for sevens and got 7♦."
    assert re.fullmatch(r"You asked Computer for fours\. Go Fish! Drew \w+[♥♠♣♦]\.", log[1])
    assert re.fullmatch(r"Computer asked YOU for \w+(\. Go Fish!| and took .*)", log[2])


def test_a_gain_is_marked_plus_and_a_loss_minus(moments):
    log = moments("gofish --seed 1", beats=False)[-1].scene.log
    marks = {text_of(entry.line): text_of(entry.mark) for entry in log}
    assert {mark for line, mark in marks.items() if "and took" in line} == {"-"}
    assert {mark for line, mark in marks.items() if re.match("You .*(got|Drew)", line)} == {"+"}


def test_hearts_and_diamonds_are_red(moments):
    rows = moments("gofish --seed 1", ["1"])[-1].rows()
    red = "".join(span.text for row in rows for span in row if "red" in span.style.split())
    assert set(red) & set("♥♠♣♦") == {"♥", "♦"}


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
        log = moments(command)[-1].scene.log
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
    seen = [each for each in moments("gofish --seed 1") if isinstance(each.felt, GameFelt)]
    history = seen[-1].view.history
    flights = [each.felt.flight for each in seen if each.felt.flight]
    lost = [[face.rank + face.suit for face in each.faces] for each in flights if each.source == 0]
    assert lost == [list(map(str, e.cards)) for e in history if type(e) is Gave and e.seat == 0]
    books = [text_of(each.felt.spread.title) for each in seen if each.felt.spread]
    assert len(books) == 13
    assert all(re.fullmatch(r" (You make|Computer makes) a book of \w+!", each) for each in books)


@pytest.mark.parametrize("game", ["gofish", "joker --name Ada"])
def test_six_seats_take_under_a_second_for_each_move_of_a_computer(moments, game):
    """Version 1.2 paused for 0.8 seconds before each, and showed nothing else."""
    seconds = 0
    moves = 0
    for seed in range(2):
        seen = after_the_first_turn(moments(f"{game} --players 6 --seed {seed}"))
        seen = [each for each in seen if isinstance(each.felt, GameFelt)][:-1]
        seconds += sum(each.seconds for each in seen)
        new_events = seen[-1].view.history[len(seen[0].view.history) :]
        moves += sum(isinstance(e, (Asked, Picked)) and e.seat > 0 for e in new_events)
    assert 0.6 < seconds / moves <= 0.8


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


# Hints


def test_a_hint_says_how_it_knows():
    names = ["You", "Bolt", "Chip"]
    game = GoFish(deck="TH 2H 3H 4H 5H 6H 7H TS 2S 3S 4S 5S 6S 7S" + rest_of_the_pack(), players=3)
    game.play("two", 2)
    game.play("ten", 2)
    game.play(game.legal_moves[-1], 0)
    text = hints.explained(game.view(0), names, Card("TH").rank, 1, "unused")
    assert text == "Bolt asked Chip for tens two turns ago, so must have one."


def rest_of_the_pack():
    """Chip gets eights and nines, and nobody draws what they ask for."""
    dealt = Deck("TH 2H 3H 4H 5H 6H 7H TS 2S 3S 4S 5S 6S 7S")
    first = Deck("8H 8S 8C 9H 9S 9C JH KH QH AH")
    return " " + " ".join(map(str, first + (Deck() - dealt - first)))


@sizes(6, 200)
def test_what_a_hint_says_of_another_hand_is_true_and_no_reason_puzzles(size):
    rng = random.Random(1)
    reasons = set()
    for seed in range(size):
        game = GoFish(seed, players=2 + seed % 3, pairs=seed % 6 == 5)
        while not game.over:
            view = game.view(game.player)
            rank, target, reason = best_asks(view)[0]
            text = hints.explained(view, "ABCD", rank, target, reason)
            if "must have" in text:
                assert any(card.rank == rank for card in game.view(target).hand)
            assert not re.search("nothing away|late enough|sure to have|know where", text)
            reasons.add(reason)
            game.play((rank, target) if rng.random() < 0.7 else random_move(game, rng))
    assert len(reasons & hints.REWORDED.keys()) >= 4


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


SHORT = "gofish --level easy --ranks 2,3,4,5,6 --hand-size 3"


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


def test_a_loss_gets_a_kind_word_and_no_celebration(moments):
    seen = moments("gofish --level hard --seed 2", beats=False)
    assert re.search("Computer won!.*(Good try|So close).*--seed 2", seen[-1].text(), re.DOTALL)
    assert not any(isinstance(each.felt, EndingFelt) for each in seen[:-1])
