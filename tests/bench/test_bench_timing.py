"""The method of timing, on a made-up machine."""

import timeit
from functools import partial

import pytest

from pycards._cli.bench import measure, timer_for, timing
from pycards._cli.bench.catalog import Benchmark
from pycards._cli.bench.results import power_of, time_benchmarks
from pycards._cli.bench.timing import Figure, figures_of, step_timer, take_turn


class Machine:
    """Its clocks move only for `work`. When busy, it runs others after each slice of ours."""

    def __init__(self):
        self.wall = 0.0
        self.processor = 0.0
        self.clock_step = 2**-30
        self.slice = None

    def perf_counter(self):
        return self.wall

    def process_time(self):
        return self.processor // self.clock_step * self.clock_step

    def work(self, seconds):
        if self.slice:
            slices = (self.processor + seconds) // self.slice - self.processor // self.slice
            self.wall += slices * 2 * self.slice
        self.wall += seconds
        self.processor += seconds


@pytest.fixture
def machine(monkeypatch):
    machine = Machine()
    monkeypatch.setattr(timing, "time", machine)
    monkeypatch.setattr(timing, "_processor_clock_step", lambda: machine.clock_step)
    monkeypatch.setattr(timeit, "Timer", partial(timeit.Timer, timer=machine.perf_counter))
    return machine


@pytest.mark.parametrize(
    ("clock_step", "time_slice", "longest"),
    [(2**-30, 0.003, 0.01), (1 / 64, 1 / 32, 0.002), (1 / 64, None, 0.02)],
    ids=["busy Linux", "busy Windows", "quiet Windows"],
)
def test_neither_load_nor_a_coarse_clock_tilts_a_time(machine, clock_step, time_slice, longest):
    machine.clock_step = clock_step
    machine.slice = time_slice
    timers = {seconds: timer_for(partial(machine.work, seconds)) for seconds in (2e-5, longest)}
    for seconds, figure in measure(timers, 1).items():
        assert figure.nanoseconds == pytest.approx(seconds * 1e9, rel=1e-3)


def test_a_quick_statement_is_repeated_and_timed_for_one_use(machine):
    time_a_use = timer_for("work(2e-5)", {"work": machine.work})
    assert [time_a_use(), time_a_use()] == pytest.approx([2e-5] * 2)
    assert machine.wall == pytest.approx((1 + 2 + 4 + 4) * 2e-5)


def test_a_step_gets_its_share_of_the_time(machine):
    assert step_timer(lambda: machine.work(6) or 3)() == pytest.approx(2)


def test_a_turn_leaves_out_its_warming_up(machine):
    assert take_turn(iter([90, 50, 20, 3, 1, 2]).__next__) == 2


@pytest.mark.parametrize(("wait", "batches"), [(0.1, 6), (2, 1)])
def test_only_a_long_wait_cuts_a_turn_short(machine, wait, batches):
    def timer():
        machine.wall += wait
        return 1

    take_turn(timer)
    assert machine.wall == pytest.approx(wait * batches)


def test_slow_work_gets_one_batch_a_turn(machine):
    assert take_turn(timer_for(partial(machine.work, 1))) == machine.wall == 1


def test_a_change_of_speed_within_a_round_does_not_tilt_a_ratio():
    figures = figures_of({"a": [1, 1, 1, 2, 2], "b": [3, 3, 6, 6, 6]})
    assert figures["b"].nanoseconds / figures["a"].nanoseconds == pytest.approx(3)


def test_rounds_that_slow_one_timer_more_than_another_do_not_count():
    figures = figures_of({"c": [1.3, 1, 1.3] * 6, "python": [20, 10, 20] * 6})
    assert [figure.nanoseconds / 1e9 for figure in figures.values()] == pytest.approx([1, 10])
    assert (figures["python"].spread, figures["python"].rounds) == (0.25, 18)


def test_sizes_and_contenders_all_take_turns(machine):
    def timer(contender, size):
        return lambda: order.append((size, contender)) or machine.work(1) or 1

    order = []
    benchmark = Benchmark("", "", "", timer, ("a", "b"), range(99))
    time_benchmarks([benchmark], ["a", "b"], [1, 2], seconds=0)
    assert order == [(1, "a"), (1, "b"), (2, "a"), (2, "b")] * 5


@pytest.mark.parametrize(
    ("seconds_a_round", "rounds"), [(1, 9), (3, 5), (5, 5), (6, 4), (12, 2), (13, 1), (99, 1)]
)
def test_slow_rounds_go_on_past_the_time_but_not_past_25_seconds(machine, seconds_a_round, rounds):
    done = []
    timers = {"slow": timer_for(partial(machine.work, seconds_a_round))}
    [figures] = timing.measure_groups([timers], 9, done.append)
    assert figures["slow"].rounds == rounds
    assert done == sorted(set(done))
    assert 0 == done[0] <= done[-1] < 1


@pytest.mark.parametrize(("wait", "rounds"), [(0, 20), (1, 20), (9, 5)])
def test_a_busy_machine_gets_longer_but_not_for_ever(machine, wait, rounds):
    def timer():
        machine.work(1)
        machine.wall += wait
        return 1

    assert measure({"only": timer}, 20)["only"].rounds == rounds


def test_a_few_wide_spreads_are_not_noise():
    steady = Figure(1, 0.01, 9)
    wide = Figure(1, 0.5, 9)
    assert not timing.is_noisy([wide, steady, steady])
    assert timing.is_noisy([wide, wide, steady])


@pytest.mark.parametrize(
    ("curve", "power"),
    [
        ({52: 22, 520: 35, 5_200: 36, 52_000: 35}, "flat"),
        ({52: 10, 520: 110, 5_200: 850, 52_000: 12_000}, "n^1.0"),  # the last two would give 1.1
        ({10: 1, 100: 100, 1_000: 10_000}, "n^2.0"),
        ({52: 58, 520: 370, 5_200: 11_000, 52_000: 3_800_000}, None),  # it outgrows the caches
        ({52: 87, 520: 1_100, 5_200: 32_000, 52_000: 1_200_000}, None),  # more gently
        ({52: 140, 520: 240, 5_200: 720, 52_000: 2_500}, None),  # a fixed cost hides the work
        ({52: 1, 52_000: 1_000}, None),
        ({52: 1, 53: 1, 52_000: 1_000}, None),
    ],
)
def test_a_power_is_given_only_where_it_means_something(curve, power):
    assert power_of(curve) == power
