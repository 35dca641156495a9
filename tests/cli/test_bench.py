import json
import random
import struct
import sys
import textwrap
import timeit
import tracemalloc
from dataclasses import replace
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

from pycards import InvalidValueError, PyDeck
from pycards._cli import main
from pycards._cli.bench import interleaved, plot, timing
from pycards._cli.bench.functions import UsersFunction
from pycards._cli.bench.memory import bytes_per_card
from pycards._cli.bench.operations import OPERATIONS, compiled, fresh_cards, operation_timer
from pycards._cli.bench.programs import PROGRAMS
from pycards._cli.bench.report import duration, ratio
from pycards._cli.bench.rows import Row, rows_named
from pycards._cli.bench.runs import Run
from pycards._cli.bench.timing import Figure

BY_NAME = {operation.name: operation for operation in OPERATIONS}
CONTENDERS = ["c", "python", "list"]
RELEASED_ROWS = [
    *("blackjack round", "War battle", "Crazy Eights turn", "new deck", "shuffle", "riffle"),
    *("7 hand riffles", "sort", "sort by suit", "shuffle and sort", "sorted insert", "len"),
    *("iterate over 5", "draw", "deal 5", "deal 4 hands", "sample 200 hands"),
    *("Go Fish game", "Joker game", "simulate"),
]


def lines_of(report):
    return [" ".join(line.split()) for line in report.splitlines()]


@pytest.fixture(autouse=True)
def one_round(monkeypatch):
    monkeypatch.setattr("pycards._cli.bench.command.MOST_SECONDS", 0)
    monkeypatch.setattr(timing, "LONGEST_SECONDS", 0)


@pytest.fixture
def bench(play):
    return lambda *arguments: play(["bench", *arguments])


@pytest.fixture
def pretend(monkeypatch):
    """Gives every timer these timings, each multiplied by a factor for its contender."""

    def pretend(*seconds, **factors):
        def measure(timers, rounds):
            return {
                (name, who): Figure.of([each * factors.get(who, 1) for each in seconds])
                for name, who in timers
            }

        monkeypatch.setattr("pycards._cli.bench.runs.measure", measure)

    return pretend


def test_every_released_row_is_timed(bench):
    times = json.loads(bench("--json"))["nanoseconds"]
    assert [name for name in times if name in RELEASED_ROWS] == RELEASED_ROWS
    assert all(row["c"] > 0 and row["python"] > 0 for row in times.values())
    without_list = [name for name, row in times.items() if "list" not in row]
    assert without_list == ["Go Fish game", "Joker game", "simulate"]


def test_the_report_gives_times_spreads_and_ratios(bench, pretend):
    pretend(1.9e-6, 2e-6, 2.1e-6, 1.8e-6, 9e-6, python=600, list=0.25)
    lines = lines_of(bench())
    assert "C deck Python deck list Python/C list/C" in lines
    assert "sort 2.00 µs ±5% 1.20 ms ±5% 500 ns ±5% 600x 0.25x" in lines
    assert "simulate 2.00 µs ±5% 1.20 ms ±5% - 600x -" in lines


def test_the_report_can_be_of_one_backend(bench):
    report = bench("--backend", "python", "--only", "draw")
    assert "list/Python" in report
    assert "C deck" not in report


def test_without_the_extension_the_report_says_why(bench, monkeypatch):
    for module in "command", "report":
        monkeypatch.setattr(f"pycards._cli.bench.{module}.WHY_NO_C", "it is not built")
    report = bench("--only", "draw")
    assert "Python/C" not in report
    assert "There is no C deck to time: it is not built." in report


@pytest.mark.parametrize("arguments", ["", "--cards 5200", "--only a,e,i", "--sizes 52 100000"])
def test_the_widest_report_fits_80_columns(bench, pretend, monkeypatch, arguments):
    monkeypatch.setenv("COLUMNS", "200")  # so that nothing is folded to fit
    pretend(1e-5, 2.22e-4, 9e-3, python=5_000, list=0.00005)
    assert max(map(len, bench(*arguments.split()).splitlines())) <= 80


@pytest.mark.parametrize(("slow", "noisy"), [(1.15, False), (1.25, True)])
def test_wide_spreads_bring_a_warning(bench, pretend, slow, noisy):
    pretend(1, 1, 1, slow, slow)
    assert ("too noisy" in bench("--only", "len")) is noisy
    assert json.loads(bench("--only", "len", "--json"))["noisy"] is noisy


def test_too_few_rounds_bring_a_warning(bench):
    assert "there was time for only 1 round," in bench("--only", "len")
    assert json.loads(bench("--only", "len", "--json"))["noisy"]


def test_growth_is_the_power_between_the_two_largest_sizes(bench, monkeypatch):
    seconds = {
        "c": {10: 5, 100: 1, 1_000: 100},
        "python": {10: 5, 100: 1, 1_000: 10},
        "list": {10: 5, 100: 1, 1_000: 0.99},
    }

    def timer(contender, size):
        return lambda: seconds[contender][size]

    row = Row("made up", "Tests", "", timer, range(1, 2_000))
    monkeypatch.setattr("pycards._cli.bench.command.ROWS", [row])
    assert lines_of(bench("--sizes", "1,000", "10", "100", "100", "5000"))[3:8] == [
        "made up",
        "10 cards 5.00 s ±0% 5.00 s ±0% 5.00 s ±0% 1.00x 1.00x",
        "100 cards 1.00 s ±0% 1.00 s ±0% 1.00 s ±0% 1.00x 1.00x",
        "1,000 cards 100 s ±0% 10.0 s ±0% 990 ms ±0% 0.10x 0.0099x",
        "grows as n^2.0 n^1.0 n^0.0",
    ]


def test_each_of_the_sizes_is_a_run_as_cards_gives_it(bench, pretend):
    pretend(1)
    runs = [json.loads(bench("--json", "--cards", size)) for size in ("52", "520", "5200", "52000")]
    assert json.loads(bench("--sizes", "--json")) == {"runs": runs}
    assert json.loads(bench("--sizes", "520", "--json")) == {"runs": [runs[1]]}


def test_a_row_with_one_size_has_no_growth(bench):
    report = bench("--only", "deal4", "iterate", "len", "--sizes", "7", "52")
    assert "its own cards" in report
    assert report.count("grows as") == 1


def test_a_few_wide_spreads_are_not_noise():
    steady = Figure(1, 0.01, 9)
    wide = Figure(1, 0.5, 9)
    assert not timing.is_noisy([wide, steady, steady])
    assert timing.is_noisy([wide, wide, steady])


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (["sort"], ["sort"]),
        ([" SORT_by-Suit "], ["sort by suit"]),
        (["sort", "by", "suit"], ["sort by suit"]),
        (["deal"], ["deal 5", "deal 4 hands"]),
        (["deal", "5", "draw"], ["draw", "deal 5"]),
        (["gofish"], ["Go Fish game"]),
        (["sort, shuffle,", "sort"], ["shuffle", "sort"]),
        (["insert_sorted"], ["sorted insert"]),
        (["move_to"], ["join"]),
        (["top", "to", "bottom"], ["top to bottom"]),
        (["deal_hands()"], ["deal 4 hands"]),
    ],
)
def test_names_are_read_forgivingly(typed, names):
    assert [row.name for row in rows_named(typed)] == names


@pytest.mark.parametrize("typed", [["sotr"], ["sort", "poker"], [""], [","], ["?"]])
def test_an_unknown_name_lists_the_choices(typed):
    with pytest.raises(InvalidValueError, match=r"no row is named .* blackjack round, .* simulate"):
        rows_named(typed)


def test_only_shows_the_code_that_was_timed(bench):
    report = bench("--only", "new deck", "--cards", "106")
    assert "Deck(packs=2, jokers=2)" in report
    assert "list(range(52)) * 2 + [52] * 2" in report
    assert "shuffle" not in report


def test_rows_that_cannot_use_the_cards_are_left_out(bench):
    report = json.loads(bench("--cards", "7", "--only", "deal,war", "--json"))
    assert (report["cards"], list(report["nanoseconds"])) == (7, ["deal 5"])
    assert "Not timed on 7 cards: deal 4 hands." in bench("--cards", "7", "--only", "deal")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--only deal5 --cards 4", "deal 5 needs from 5 to 100,000 cards"),
        ("--only insert --cards 100000", "sorted insert needs from 1 to 99,999 cards"),
        ("--only war --cards 104", "War battle has its own cards, so leave out --cards"),
        ("--only war --sizes 104 208", "War battle has its own cards, so leave out --sizes"),
        ("--sizes 52 0", "'0' is not a whole number from 1 to 100000"),
        ("--sizes 100001", "'100001' is not a whole number from 1 to 100000"),
        ("--sizes --cards 52", "give --cards or --sizes, not both"),
        ("--only poker", "no row is named 'poker'"),
    ],
)
def test_nothing_to_time_is_a_usage_error(capsys, arguments, message):
    with pytest.raises(SystemExit, match="2"):
        main(["bench", *arguments.split()])
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("contender", CONTENDERS)
def test_every_operation_runs_on_the_fewest_cards_and_on_an_odd_number(contender):
    for operation in OPERATIONS:
        for size in operation.sizes[0], 157:
            if size in operation.sizes:
                apply = compiled(operation, contender, size)
                cards = fresh_cards(operation, contender, size)
                assert len(cards) == (5 if operation.cards == "five" else size)
                made = apply([cards])
                assert operation.name != "new deck" or len(made) == size
                assert operation_timer(replace(operation, uses=1), contender, size)() >= 0


def test_a_quick_call_on_a_large_deck_is_repeated(monkeypatch):
    sizes = []
    monkeypatch.setattr(PyDeck, "draw", lambda deck: sizes.append(len(deck)))
    operation_timer(BY_NAME["draw"], "python", 5_200)()
    assert sizes == [5_200] * 101  # one to warm up


@pytest.mark.parametrize("contender", CONTENDERS)
def test_a_sort_gets_newly_shuffled_cards(contender):
    apply = compiled(BY_NAME["sort"], contender, 416)
    inputs = [fresh_cards(BY_NAME["sort"], contender, 416) for _ in range(2)]
    assert inputs[0] != inputs[1]
    apply(inputs)
    ranks = [[getattr(card, "rank", card) for card in cards] for cards in inputs]
    assert ranks[0] == ranks[1] == sorted(ranks[0])
    assert (len(ranks[0]), len(set(inputs[0]))) == (416, 52)


@pytest.mark.parametrize("contender", CONTENDERS)
def test_index_reads_the_middle_card_and_the_top_one_goes_under(contender):
    cards = fresh_cards(BY_NAME["index"], contender, 9)
    before = list(cards)
    assert compiled(BY_NAME["index"], contender, 9)([cards]) == before[4]
    compiled(BY_NAME["top to bottom"], contender, 9)([cards])
    assert list(cards) == before[1:] + before[:1]


def test_the_time_for_a_join_is_that_of_one_call(monkeypatch):
    clock = [0]
    move_to = PyDeck.move_to

    def move_in_a_second(cards, pile):
        assert len(cards) == 520
        move_to(cards, pile)
        clock[0] += 1

    monkeypatch.setattr(PyDeck, "move_to", move_in_a_second)
    monkeypatch.setattr(timeit, "Timer", partial(timeit.Timer, timer=lambda: clock[0]))
    assert operation_timer(BY_NAME["join"], "python", 520)() == 1


def test_a_card_takes_a_node_a_byte_or_a_pointer():
    sizes = bytes_per_card(CONTENDERS)
    node = struct.calcsize("iiP")
    assert node <= sizes["c"] <= 4 * node
    assert (round(sizes["python"]), round(sizes["list"])) == (1, struct.calcsize("P"))
    assert not tracemalloc.is_tracing()


def test_timers_take_turns_and_the_median_counts():
    seconds = iter([1, 10, 2, 20, 9, 90])
    assert interleaved({"a": seconds.__next__, "b": seconds.__next__}, range(3)) == {
        "a": 2e9,
        "b": 20e9,
    }


@pytest.mark.parametrize(
    ("seconds_a_round", "rounds"), [(1, 9), (3, 5), (5, 5), (6, 4), (12, 2), (13, 1), (99, 1)]
)
def test_slow_rounds_go_on_past_the_time_but_not_past_25_seconds(
    monkeypatch, seconds_a_round, rounds
):
    monkeypatch.undo()
    clock = SimpleNamespace(now=0, perf_counter=lambda: clock.now)
    monkeypatch.setattr(timing, "time", clock)
    done = []
    for _ in timing.rounds_for(9, done.append):
        clock.now += seconds_a_round
    assert clock.now == rounds * seconds_a_round
    assert done == sorted(set(done))
    assert 0 == done[0] <= done[-1] < 1


def test_figures_keep_their_digits():
    nanoseconds = [9.5, 999.4, 999.6, 12_340, 2e9]
    assert list(map(duration, nanoseconds)) == ["9.50 ns", "999 ns", "1.00 µs", "12.3 µs", "2.00 s"]
    assert [ratio(each, 1) for each in (0.0032, 0.5, 1, 1234)] == [
        *("0.0032x", "0.50x", "1.00x", "1,230x")
    ]


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_plays_the_same_game_on_decks_as_on_lists(kind, name):
    class Pile(kind):
        def shuffle(self, seed):
            self.sort(key=lambda card: card.code)
            super().shuffle(seed)

    class AsDecksDo(random.Random):
        def shuffle(self, cards):
            deck = PyDeck(sorted(cards))
            deck.shuffle(self)
            cards[:] = deck if name == "War battle" else deck[::-1]  # the others pop from the end

    on_decks, on_lists = PROGRAMS[name]
    steps, score = on_decks(Pile, random.Random(2))
    assert (steps, score) == on_lists(AsDecksDo(2))
    assert 0 < score < steps


# A user's own function


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes mine.py in the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    return lambda code: Path("mine.py").write_text(textwrap.dedent(code), encoding="utf-8")


@pytest.fixture
def refusal(capsys, monkeypatch):
    """The exit status and the message of a command that must fail before it times anything."""
    monkeypatch.delattr("pycards._cli.bench.runs.measure")

    def refusal(arguments):
        try:
            status = main(["bench", *arguments.split()])
        except SystemExit as stop:
            status = stop.code
        printed = capsys.readouterr()
        assert printed.out == ""
        return status, printed.err

    return refusal


@pytest.mark.parametrize(
    ("arguments", "rows"),
    [
        ("mine.py:f mine.py:g mine.py:f", ["mine.py:f", "mine.py:g"]),
        ("--only mine.py:f", ["mine.py:f"]),
        ("--only len mine.py:f", ["mine.py:f", "len"]),
        ("--sizes mine.py:f", ["mine.py:f"]),
        ("mine.py:f --sizes 52 mine.py:g --only len", ["mine.py:f", "mine.py:g", "len"]),
    ],
)
def test_a_function_is_a_row_wherever_it_is_named(bench, write, arguments, rows):
    write("f = g = lambda Deck: Deck()")
    report = json.loads(bench("--json", *arguments.split()))
    (run,) = report.get("runs", [report])
    assert list(run["nanoseconds"]) == rows


def test_a_function_gets_each_deck_and_its_printing_stays_out_of_the_json(write, capsys):
    write("""
        print("loading")
        def f(Deck):
            print(Deck.__name__)
    """)
    assert main(["bench", "mine.py:f", "--json"]) == 0
    printed = capsys.readouterr()
    assert list(json.loads(printed.out)["nanoseconds"]["mine.py:f"]) == ["c", "python"]
    assert printed.err.split() == ["loading", "CDeck", "PyDeck"]


def test_the_time_is_for_one_call_however_many_a_timing_makes(write, monkeypatch):
    clock = SimpleNamespace(now=0, perf_counter=lambda: clock.now)
    monkeypatch.setattr("pycards._cli.bench.functions.time", clock)
    write("""
        from pycards._cli.bench import functions
        def f(Deck):
            functions.time.now += 1e-4
    """)
    time_once = UsersFunction("mine.py:f", []).row.timer("c", 52)
    assert [time_once() for _ in range(4)] == pytest.approx([1e-4] * 4)
    assert clock.now == pytest.approx((1 + 4 + 16 + 16) * 1e-4)


@pytest.mark.parametrize(
    ("value", "differs"),
    [
        ("Deck().deal(5)", False),
        ("numpy.asarray(Deck().sample(5, 3, seed=1))", False),
        ("numpy.array(list(Deck.__name__))", True),
        ("Deck.__name__", True),
    ],
)
def test_different_values_bring_a_warning(bench, write, capsys, value, differs):
    write(f"import numpy\ndef f(Deck): return {value}")
    assert ("mine.py:f returned different values" in bench("mine.py:f")) is differs
    assert "different" not in bench("mine.py:f", "--backend", "c")
    assert main(["bench", "mine.py:f", "--json"]) == 0
    assert ("mine.py:f returned different values" in capsys.readouterr().err) is differs


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Deck([]).draw()", "C deck: DeckIndexError: cannot draw from an empty deck"),
        ("assert Deck.__name__ == 'CDeck', 'no'", "Python deck: AssertionError: no"),
        ("raise SystemExit(3)", "C deck: SystemExit: 3"),
        ("next(tries)", "C deck: StopIteration: "),
    ],
)
def test_a_function_that_raises_gets_its_own_error_and_line(write, capsys, line, message):
    write(f"tries = iter([1, 1])\ndef f(Deck):\n    {line}")
    assert main(["bench", "mine.py:f"]) == 1
    error = capsys.readouterr().err
    assert error.startswith(f"pycards: error: mine.py:f failed on the {message}")
    assert error.endswith("(mine.py, line 3)\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("other.py:f", "there is no Python file"),
        ("mine.py:g", "has no attribute 'g'"),
        ("mine.py", "'mine.py' is not of the form FILE.py:FUNCTION"),
        ("mine.py:f --only len --cards 104", "mine.py:f has its own cards, so leave out --cards"),
        ("--plot a.bmp", "must end in one of: "),
        ("--plot png", "must end in one of: "),
        ("--plot missing/a.png", "cannot write missing/a.png"),
        ("--plot mine.py/a.png", "cannot write mine.py/a.png"),
        ("--plot folder.png", "cannot write folder.png"),
    ],
)
def test_a_bad_function_or_picture_is_refused_at_once(write, refusal, arguments, message):
    write("def f(Deck): pass")
    Path("folder.png").mkdir()
    status, error = refusal(arguments)
    assert status == 2
    assert message in error


# Pictures


def test_a_missing_matplotlib_is_named_at_once(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    monkeypatch.delitem(sys.modules, "pycards._cli.bench.plot")
    monkeypatch.delattr("pycards._cli.bench.plot")
    status, error = refusal("--plot a.png")
    assert status == 1
    assert "--plot needs matplotlib" in error


def test_the_picture_is_where_it_was_asked_for_in_the_format_named(bench, write, tmp_path):
    write("import os\nos.mkdir('away')\nos.chdir('away')\ndef f(Deck): pass")
    Path("mine.py").rename("$_$.py")  # which matplotlib would take for a formula
    bench("$_$.py:f", "--plot", "Bars.SVG")
    picture = (tmp_path / "Bars.SVG").read_text(encoding="utf-8")
    assert "<svg" in picture
    assert "$_$.py:f" in picture


def test_ctrl_c_while_drawing_keeps_the_old_picture_and_the_figures(tmp_path, monkeypatch, capsys):
    def half_write(file, **options):
        file.write_text("half")
        raise KeyboardInterrupt

    monkeypatch.setattr(plot, "draw", lambda runs: SimpleNamespace(savefig=half_write))
    picture = tmp_path / "a.png"
    picture.write_text("old")
    assert main(["bench", "--only", "len", "--plot", str(picture)]) == 130
    assert list(tmp_path.iterdir()) == [picture]
    assert picture.read_text() == "old"
    assert "Median times" in capsys.readouterr().out


def made_up_run(cards):
    figures = {"c": Figure(cards * 10, 0, 5), "list": Figure(30, 0, 5)}
    return Run("", cards, list(figures), rows_named(["index"]), {"index": figures}, {})


def test_one_size_is_drawn_as_bars():
    (panel,) = plot.draw([made_up_run(200)]).axes
    assert [bar.get_width() for bar in panel.patches] == [2e-6, 3e-8]
    assert [label.get_text() for label in panel.texts] == ["2.00 µs", "30.0 ns"]


def test_several_sizes_are_drawn_as_curves_on_logarithmic_axes():
    (panel,) = plot.draw([made_up_run(cards) for cards in (10, 11, 1_000)]).axes
    assert [panel.get_xscale(), panel.get_yscale()] == ["log", "log"]
    assert panel.lines[0].get_xydata().tolist() == [[10, 1e-7], [11, 1.1e-7], [1_000, 1e-5]]
    assert [line.get_label() for line in panel.lines] == ["C deck: n^1.0", "list: n^0.0"]
    assert [label.get_text() for label in panel.get_xticklabels()] == ["10", "1,000"]
    assert "1 µs" in [label.get_text() for label in panel.get_yticklabels()]
