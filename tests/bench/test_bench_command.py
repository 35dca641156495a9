"""`pycards bench`: its options, its reports and its pictures."""

import json
import re
import sys
import textwrap
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import ROOT

from pycards import BackendError, InvalidValueError
from pycards._cli import main
from pycards._cli.bench import command, memory, plot, results, timing, trials
from pycards._cli.bench.catalog import Benchmark, benchmarks_named
from pycards._cli.bench.digits import duration, ratio
from pycards._cli.bench.results import Results
from pycards._cli.bench.timing import Figure

RELEASED_ROWS = [
    *("blackjack round", "War battle", "Crazy Eights turn", "new deck", "shuffle", "riffle"),
    *("7 hand riffles", "sort", "sort by suit", "shuffle and sort", "sorted insert", "len"),
    *("iterate over 5", "draw", "deal 5", "deal 4 hands", "sample 200 hands"),
    *("Go Fish game", "Joker game", "simulate"),
]


def lines_of(report):
    return [" ".join(line.split()) for line in report.splitlines()]


measured_once = cache(memory.bytes_per_card)


@pytest.fixture(autouse=True)
def one_use_of_each(monkeypatch):
    monkeypatch.setattr(command, "MOST_SECONDS", 0)
    monkeypatch.setattr(timing, "LONGEST_SECONDS", 0)
    monkeypatch.setattr(timing, "BATCHES_A_TURN", 1)
    monkeypatch.setattr(timing, "SHORTEST_BATCH", 0)
    monkeypatch.setattr(results, "bytes_per_card", lambda who: measured_once(tuple(who)))


@pytest.fixture
def bench(play):
    return lambda *arguments: play(["bench", *arguments])


@pytest.fixture
def pretend(monkeypatch):
    """Gives every timer these turns, each multiplied by a factor for its contender."""

    def pretend(*seconds, **factors):
        def turns_of(timers):
            return {
                (size, who): [each * factors.get(who, 1) for each in seconds]
                for size, who in timers
            }

        def measure_groups(groups, *_):
            return [timing.figures_of(turns_of(timers)) for timers in groups]

        monkeypatch.setattr(results, "measure_groups", measure_groups)
        monkeypatch.setattr(trials.Trial, "timer", lambda trial: None)

    return pretend


def test_every_released_row_and_key_is_there(bench):
    report = json.loads(bench("--json"))
    assert list(report) == [
        *("machine", "cards", "nanoseconds", "spread", "rounds", "noisy", "bytes_per_card"),
        "version",
    ]
    times = report["nanoseconds"]
    assert [name for name in times if name in RELEASED_ROWS] == RELEASED_ROWS
    assert all(row["c"] > 0 and row["python"] > 0 for row in times.values())
    without_list = [name for name in RELEASED_ROWS if "list" not in times[name]]
    assert without_list == ["Go Fish game", "Joker game", "simulate"]


def test_the_report_gives_times_spreads_and_ratios(bench, pretend):
    pretend(2e-6, 2.1e-6, 2.2e-6, 1.8e-6, 9e-6, python=600, list=0.25)
    lines = lines_of(bench())
    assert "C deck Python deck list Python/C list/C" in lines
    assert "sort 2.0 µs ±5% 1.2 ms ±5% 500 ns ±5% 600x 0.25x" in lines
    assert "simulate 2.0 µs ±5% 1.2 ms ±5% - 600x -" in lines


def test_numpy_is_marked_where_it_takes_the_lists_place(bench, pretend):
    pretend(1e-8, python=100, numpy=3)
    lines = lines_of(bench("--only", "sampled"))
    assert "sampled points* 10 ns ±0% 1.0 µs ±0% 30 ns ±0% 100x 3.0x" in lines
    assert "* In this row, numpy takes the place of the list." in lines


def test_the_report_can_be_of_one_backend(bench):
    report = bench("--backend", "python", "--only", "draw")
    assert "list/Python" in report
    assert "C deck" not in report


@pytest.fixture
def without_c(monkeypatch):
    def refuse(backend):
        raise BackendError("a source folder hides it. Leave that folder.")

    monkeypatch.setattr(command, "deck_class_for", refuse)


def test_without_the_extension_the_report_says_why(bench, without_c, capsys):
    report = bench("--only", "draw")
    assert "Python/C" not in report
    assert "There is no C deck to time: a source folder hides it. Leave that folder." in report
    for option, status in ("--json", 0), ("--layers", 1):
        assert main(["bench", option, "--cards", "1"]) == status
        assert "a source folder hides it." in capsys.readouterr().err


@pytest.mark.parametrize(
    "arguments", ["", "--only a,e,i", "--only deal,index --sizes 52 100000", "--layers"]
)
def test_the_widest_report_fits_80_columns(bench, pretend, monkeypatch, arguments):
    monkeypatch.setenv("COLUMNS", "200")  # so that nothing is folded to fit
    pretend(1e-5, 2.22e-4, 9e-3, python=5_000, list=0.00005)
    assert max(map(len, bench(*arguments.split()).splitlines())) <= 80


@pytest.mark.parametrize(("slow", "noisy"), [(1.15, False), (1.25, True)])
def test_wide_spreads_bring_a_warning(bench, pretend, slow, noisy):
    pretend(1, 1, 1, slow, slow)
    assert ("speed kept changing" in bench("--only", "len")) is noisy
    assert json.loads(bench("--only", "len", "--json"))["noisy"] is noisy


def test_too_few_rounds_bring_a_warning(bench):
    assert "there was time for only 1 round," in bench("--only", "len")
    assert json.loads(bench("--only", "len", "--json"))["noisy"]


def test_a_sweep_gives_each_size_and_the_growth(bench, monkeypatch):
    seconds = {
        "c": {10: 5, 100: 1, 1_000: 100},
        "python": {10: 0.1, 100: 1, 1_000: 10},
        "list": {10: 1, 100: 1, 1_000: 0.99},
    }

    def timer(contender, size):
        return lambda: seconds[contender][size]

    made_up = Benchmark("made up", "Tests", "", timer, tuple(seconds), range(1, 2_000))
    monkeypatch.setattr(command, "BENCHMARKS", [made_up])
    assert lines_of(bench("--sizes", "1,000", "10", "100", "100", "5000"))[3:8] == [
        "made up",
        "10 cards 5.0 s ±0% 100 ms ±0% 1.0 s ±0% 0.020x 0.20x",
        "100 cards 1.0 s ±0% 1.0 s ±0% 1.0 s ±0% 1.0x 1.0x",
        "1,000 cards 100 s ±0% 10 s ±0% 990 ms ±0% 0.10x 0.0099x",
        "grows as - n^1.0 flat",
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


def test_the_layers_give_each_time_and_each_cost(bench, pretend):
    pretend(1e-7, nodes=30, python=20, method=8, cffi=3, list=0.5)
    lines = lines_of(bench("--layers"))
    assert "len top to bottom sorted insert riffle sort" in lines
    assert "linked list in Python" + " 3.0 µs" * 5 in lines
    assert "fast path" + " 100 ns" * 5 in lines
    costs = {
        "the language": "30x",
        "the linked list": "2.0x",
        "cffi": "3.0x",
        "no fast path": "8.0x",
    }
    for cost, times in costs.items():
        assert cost + f" {times}" * 5 in lines


def test_every_layer_is_timed_on_the_cards_asked_for(bench):
    report = json.loads(bench("--layers", "--json", "--cards", "9"))
    assert (report["cards"], len(report["nanoseconds"])) == (9, 5)
    for times in report["nanoseconds"].values():
        assert list(times) == ["nodes", "python", "method", "cffi", "c", "list"]
        assert min(times.values()) > 0


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (["sort"], ["sort"]),
        ([" SORT_by-Suit "], ["sort by suit"]),
        (["sort", "by", "suit"], ["sort by suit"]),
        (["deal"], ["deal 5", "deal 4 hands", "bridge deal"]),
        (["deal", "5", "draw"], ["draw", "deal 5"]),
        (["gofish"], ["Go Fish game"]),
        (["poker"], ["poker hand", "exact equity", "sampled equity"]),
        (["sort, shuffle,", "sort"], ["shuffle", "sort"]),
        (["insert_sorted"], ["sorted insert"]),
        (["move_to"], ["join"]),
        (["top", "to", "bottom"], ["top to bottom"]),
        (["deal_hands()"], ["deal 4 hands"]),
    ],
)
def test_names_are_read_forgivingly(typed, names):
    assert [row.name for row in benchmarks_named(typed)] == names


@pytest.mark.parametrize("typed", [["sotr"], ["sort", "whist"], [""], [","], ["?"]])
def test_an_unknown_name_lists_the_choices(typed):
    with pytest.raises(InvalidValueError, match=r"no row is named .* blackjack round, .* simulate"):
        benchmarks_named(typed)


def test_only_shows_the_code_that_was_timed(bench):
    report = bench("--only", "new deck", "--cards", "106")
    assert "Deck(packs=2, jokers=2)" in report
    assert "PACK * 2 + [52] * 2" in report
    assert "shuffle" not in report


def test_rows_that_cannot_use_the_cards_are_left_out(bench):
    report = json.loads(bench("--cards", "7", "--only", "deal,war", "--json"))
    assert (report["cards"], list(report["nanoseconds"])) == (7, ["deal 5"])
    assert "Not timed on 7 cards: deal 4 hands, bridge deal." in bench(
        "--cards", "7", "--only", "deal"
    )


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
        ("--layers --sizes", "--layers goes only with --cards, --plot and --json"),
        ("--layers --backend python", "--layers goes only with"),
        ("--only whist", "no row is named 'whist'"),
    ],
)
def test_nothing_to_time_is_a_usage_error(capsys, arguments, message):
    with pytest.raises(SystemExit, match="2"):
        main(["bench", *arguments.split()])
    assert message in capsys.readouterr().err


def test_figures_have_two_digits():
    nanoseconds = [9.5, 994, 996, 12_340, 2e9]
    assert list(map(duration, nanoseconds)) == ["9.5 ns", "990 ns", "1.0 µs", "12 µs", "2.0 s"]
    assert [ratio(each, 1) for each in (0.0032, 0.5, 1, 1234)] == [
        *("0.0032x", "0.50x", "1.0x", "1,200x")
    ]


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
    monkeypatch.delattr("pycards._cli.bench.results.measure_groups")

    def refusal(arguments):
        try:
            status = main(["bench", *arguments.split()])
        except SystemExit as stop:
            status = stop.code
        printed = capsys.readouterr()
        assert printed.out == ""
        return status, printed.err

    return refusal


def test_the_manuals_program_is_timed_beside_a_built_in_row(bench, write):
    page = (ROOT / "docs/performance.md").read_text(encoding="utf-8")
    write(re.search(r"```python\n(# mine.py.*?)```", page, re.DOTALL)[1])
    report = json.loads(bench(*["mine.py:count_spades"] * 2, "--only", "len", "--json"))
    timed = {name: list(times) for name, times in report["nanoseconds"].items()}
    assert timed == {"mine.py:count_spades": ["c", "python"], "len": ["c", "python", "list"]}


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
        ("--plot ~no-such-user/a.png", "cannot write ~no-such-user/a.png"),
        ("--plot mine.py/a.png", "cannot write mine.py/a.png"),
    ],
)
def test_a_bad_function_or_picture_is_refused_at_once(write, refusal, arguments, message):
    write("def f(Deck): pass")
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


@pytest.mark.parametrize(
    ("error", "status"), [(KeyboardInterrupt, 130), (OSError, 1), (RuntimeError, 1)]
)
def test_a_picture_that_fails_does_not_lose_the_figures(monkeypatch, capsys, error, status):
    def fail(file, **options):
        raise error

    monkeypatch.setattr(plot, "draw", lambda sweep: SimpleNamespace(savefig=fail))
    assert main(["bench", "--only", "len", "--plot", "a.png"]) == status
    assert "Processor times" in capsys.readouterr().out


def made_up_results(cards):
    figures = {"c": Figure(cards * 10, 0, 5), "list": Figure(30, 0, 5)}
    return Results("", cards, list(figures), benchmarks_named(["index"]), {"index": figures}, {})


def test_one_size_is_drawn_as_bars():
    (panel,) = plot.draw([made_up_results(200)]).axes
    assert [bar.get_width() for bar in panel.patches] == [2_000, 30]
    assert [label.get_text() for label in panel.texts] == ["2.0 µs", "30 ns"]


def test_several_sizes_are_drawn_as_curves_on_logarithmic_axes():
    (panel,) = plot.draw([made_up_results(cards) for cards in (10, 11, 100, 1_000)]).axes
    assert [panel.get_xscale(), panel.get_yscale()] == ["log", "log"]
    assert list(panel.lines[0].get_ydata()) == [1e-7, 1.1e-7, 1e-6, 1e-5]
    assert [line.get_label() for line in panel.lines] == ["C deck: n^1.0", "list: flat"]
    assert [label.get_text() for label in panel.get_xticklabels()] == ["10", "100", "1,000"]
    assert "1 µs" in [label.get_text() for label in panel.get_yticklabels()]
