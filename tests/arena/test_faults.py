"""A bot that fails is named, and its failure can be played again."""

import functools
import itertools
import re
import signal
import sys
import threading
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
import pytest
import sample_bots
from helpers import ROOT, exhaustive, posix_only, state

from pycards.arena import BotError, _watchdog, play, playouts, simulate
from pycards.arena._referee import Referee
from pycards.bots import easy
from pycards.envs import as_bot
from pycards.games import GoFish, Rules

needs_signals = posix_only("only a signal breaks into a sleep")
HERE = ROOT / "tests/arena"


@pytest.mark.parametrize("jobs", [1, exhaustive(2)])
@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        ("raises", r"raised ZeroDivisionError.*\(sample_bots.py, line \d+\)"),
        ("exits", "raised SystemExit"),
        ("cheats", "played the illegal move 'joker'"),
        ("slips", "played the illegal move 'joker'"),
        ("asks_itself", "played the illegal move .*cannot ask seat"),
        ("forgets", "played the illegal move None"),
        ("spins", "made no move in 0.1 seconds"),
        pytest.param("sleeps", "made no move in 0.1 seconds", marks=needs_signals),
        pytest.param("swallows", "made no move in 0.1 seconds", marks=needs_signals),
        exhaustive("keeps_the_gil", "made no move in 0.1 seconds"),
    ],
)
def test_a_faulty_bot_is_named_and_fails_again_in_the_same_way(bot, fault, jobs):
    name = f"{HERE / 'sample_bots.py'}:{bot}"
    rules = Rules(refill=2)
    options = {"rules": rules, "move_timeout": 0.1 if "no move" in fault else None}
    with pytest.raises(BotError, match=rf"the bot .*:{bot} {fault}.* game with seed \d+") as first:
        simulate("gofish", ["hard", name], seed=1, jobs=jobs, **options)
    error = first.value
    assert (error.bots[error.seat], error.bots[1 - error.seat]) == (name, "hard")
    assert (error.game.player, error.game.rules, error.game.over) == (error.seat, rules, False)

    with pytest.raises(BotError) as again:
        play(error.bots, error.seed, **options)
    assert str(again.value) == re.sub(r" \(game .*?\)", "", str(error))
    assert (again.value.seat, again.value.bots) == (error.seat, error.bots)
    assert state(again.value.game) == state(error.game)


def test_an_error_has_the_very_bots_that_were_given():
    bots = [functools.partial(easy), "easy", functools.partial(sample_bots.slips)]
    with pytest.raises(BotError) as fault:
        simulate("gofish", bots, seed=1, jobs=2)
    assert fault.value.bots[fault.value.seat] is bots[2]


def test_a_policys_error_is_placed_at_its_own_line():
    def policy(observation, mask):
        return np.zeros(3).reshape(2, 2)

    line = policy.__code__.co_firstlineno + 1
    with pytest.raises(BotError, match=rf"policy raised .* \(test_faults.py, line {line}\)"):
        play([as_bot(policy), "easy"])
    with pytest.raises(BotError, match=r"not 99\. It had seat 0"):
        play([as_bot(lambda observation, mask: 99), "easy"])


def test_an_error_that_no_seed_replays_says_none():
    with pytest.raises(BotError, match="in a playout") as fault:
        playouts(GoFish(1), 1, sample_bots.cheats)
    assert (fault.value.seed, fault.value.seat, BotError("why").game) == (None, 0, None)


def test_an_endless_bot_is_stopped_in_a_thread_too():
    with (
        ThreadPoolExecutor(1) as thread,
        pytest.raises(BotError, match=r"made no move.*--move-timeout 0"),
    ):
        simulate(
            "gofish", ["sample_bots:spins", "easy"], executor=thread, move_timeout=np.float32(0.05)
        )


def test_no_bot_is_blamed_for_time_outside_its_moves(monkeypatch):
    deal = Referee.new_game

    def deal_on_a_busy_machine(*arguments):
        time.sleep(0.4)
        return deal(*arguments)

    monkeypatch.setattr(Referee, "new_game", deal_on_a_busy_machine)
    rules = Rules(ranks="2 3", hand_size=2)
    bots = [sample_bots.lowest, "easy"]
    assert simulate("gofish", bots, games=1, seed=1, rules=rules, move_timeout=0.25).games == 1


def test_pypy_interrupts_a_thread_in_its_own_way(monkeypatch):
    threads = Mock()
    monkeypatch.setattr("sys.implementation.name", "pypy")
    monkeypatch.setitem(sys.modules, "__pypy__.thread", threads)
    _watchdog._Interrupter().interrupt()
    threads._raise_in_thread.assert_called_once_with(threading.get_ident(), _watchdog.TooSlow)


def test_the_seed_in_a_fault_deals_that_game():
    views = []
    with pytest.raises(BotError) as fault:
        simulate("gofish", [lambda view, rng: views.append(view), "easy"])
    assert [GoFish(int(re.search(r"with seed (\d+)", str(fault.value))[1])).view(0)] == views


def test_the_cause_has_the_traceback_of_the_bots_own_code():
    with pytest.raises(BotError) as fault:
        play([f"{HERE / 'sample_bots.py'}:divides", "easy"])
    frames = traceback.extract_tb(fault.value.__cause__.__traceback__)
    assert [frame.name for frame in frames] == ["divides", "half_of"]


@needs_signals
def test_ctrl_c_at_any_line_of_the_watchdog_leaves_nothing_behind():
    def is_stopped_at(step):
        def interrupt(frame, event, _):
            if frame.f_globals is not vars(_watchdog):
                return None
            if event == "line" and next(steps) == step:
                raise KeyboardInterrupt
            return interrupt

        steps = itertools.count()
        tracer = sys.gettrace()
        try:
            sys.settrace(interrupt)
            play([sample_bots.lowest, "easy"], 1, rules=Rules(ranks="2 3", hand_size=2))
        except KeyboardInterrupt:
            return True
        finally:
            sys.settrace(tracer)
        return False

    before = threading.active_count(), signal.getsignal(signal.SIGURG)
    step = 0
    while is_stopped_at(step):
        assert (threading.active_count(), signal.getsignal(signal.SIGURG)) == before
        step += 1
    assert step > 20


def test_the_watchdog_is_no_daemon_as_subinterpreters_allow_none():
    threads = set()

    def spy(view, rng):
        threads.update(set(threading.enumerate()) - before)
        return view.legal_moves[0]

    before = set(threading.enumerate())
    simulate("gofish", [spy, "easy"], games=1)
    assert [(thread.daemon, thread.is_alive()) for thread in threads] == [(False, False)]
