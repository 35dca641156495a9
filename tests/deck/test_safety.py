"""No use of the public API crashes, hangs or loses a card."""

import os
import sys
from textwrap import dedent

import pytest
from helpers import python_output, run, sizes

from pycards import Deck, InvalidValueError, PyDeck
from pycards._deck.backends import seeded

# What could crash runs in a new interpreter, on each backend in turn.
PRELUDE = """
        import gc, os, pickle, random, signal, sys, threading
        from pycards import CDeck, Deck, DeckIndexError, PyDeck, Values

        ORDER = Values.order(by_suit=True)

        def stir(deck, other, rng):
            try:
                match rng.randrange(17):
                    case 0: deck.shuffle()
                    case 1: deck.sort(ace_high=rng.random() < 0.5)
                    case 2: deck.riffle(2)
                    case 3: deck.cut(3), deck.sort()
                    case 4: other.append(deck.pop())
                    case 5: other.add(deck.draw_at(-1))
                    case 6: other.sort(), deck.deal_into(other, 4)
                    case 7: deck.deal(3).move_to(other, bottom=True)
                    case 8: other.add(deck.take_rank(rng.randrange(2, 15)))
                    case 9: other.add(card for pair in deck.discard_pairs() for card in pair)
                    case 10: deck.move_to(other)
                    case 11: list(deck), deck[-1], deck.sample(2, 2), pickle.dumps(deck)
                    case 12: deck.reverse(), deck.riffle(perfect=False), deck.sort(by_suit=True)
                    case 13: other.insert(2, deck.take_suit("s"))
                    case 14: [hand.move_to(other) for hand in deck.deal_hands(2, 2)]
                    case 15: deck[1:5], deck.of_suit("h"), "AS" in deck, deck.total(ORDER)
                    case 16: deck.__setitem__(slice(0, 0), other.deal(2)), deck.sort(key=ORDER)
            except DeckIndexError:
                pass
            except ValueError as error:  # other code may come between the sort and the deal
                assert "sort it first" in str(error)
"""


needs_timers = pytest.mark.skipif(sys.platform == "win32", reason="needs setitimer")


def check(script, backend):
    assert python_output(PRELUDE + script, PYCARDS_BACKEND=backend) == "True\n"


def check_short_of_memory(script, backend):
    """Python itself may then grumble on stderr."""
    source = dedent(PRELUDE + MEMORY + script)
    done = run([sys.executable, "-c", source], env={"PYCARDS_BACKEND": backend})
    assert (done.returncode, done.stdout) == (0, "True\n"), done.stderr


@sizes(1_000, 4_000)
def test_four_threads_on_the_same_decks(backend, other_kind, size):
    script = f"""
        decks = Deck(packs=4, jokers=2), {other_kind.__name__}([])
        sys.setswitchinterval(1e-6)

        def work(rng):
            for _ in range({size}):
                stir(*rng.sample(decks, 2), rng)

        threads = [threading.Thread(target=work, args=[random.Random(n)]) for n in range(4)]
        for thread in threads: thread.start()
        for thread in threads: thread.join()
        print(sorted(decks[0] + decks[1]) == sorted(Deck(packs=4, jokers=2)))
    """
    check(script, backend)


@needs_timers
@sizes(3_000, 15_000)
def test_a_signal_handler_that_uses_a_deck_in_the_middle_of_a_call(backend, other_kind, size):
    script = f"""
        decks, rng, done = (Deck(), {other_kind.__name__}([])), random.Random(1), False

        def meddle(*_):
            stir(*rng.sample(decks, 2), rng)
            signal.setitimer(signal.ITIMER_REAL, 0 if done else 1e-4)

        signal.signal(signal.SIGALRM, meddle)
        meddle()
        for _ in range({size}):
            stir(*rng.sample(decks, 2), rng)
        done = True
        signal.signal(signal.SIGALRM, lambda *_: None)
        signal.setitimer(signal.ITIMER_REAL, 0)
        print(sorted(decks[0] + decks[1]) == sorted(Deck()))
    """
    check(script, backend)


def test_a_finalizer_finds_its_deck_whole_in_a_cycle_and_at_exit(backend):
    script = """
        class Owner:
            def __init__(self, deck, report):
                self.deck, self.report, self.cycle = deck, report, self

            def __del__(self):
                self.deck.shuffle(1)
                self.deck.add("Joker")
                self.report(self.deck)

        saved = []
        Owner(Deck(), saved.append)
        gc.collect()
        gc.collect()
        assert sorted(saved[0]) == sorted(Deck(jokers=1))
        last = Owner(Deck(), lambda deck, write=os.write: write(1, b"%r\\n" % (len(deck) == 53)))
    """
    check(script, backend)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_forked_children_shuffle_differently_even_beside_a_busy_thread(backend):
    script = """
        import warnings
        warnings.simplefilter("ignore", DeprecationWarning)  # about forking beside a thread
        busy, done = Deck(), False
        sys.setswitchinterval(1e-5)  # or each fork would wait long for its turn at the lock

        def work():
            while not done:
                busy.shuffle(1)

        thread = threading.Thread(target=work)
        thread.start()
        Deck().shuffle()
        reader, writer = os.pipe()
        for _ in range(8):
            if not os.fork():
                deck = busy[:0] + Deck()
                deck.shuffle()
                os.write(writer, bytes(card.code for card in deck))
                os._exit(0)
            os.wait()
        done = True
        thread.join()
        print(len({os.read(reader, 52) for _ in range(8)}) == 8)
    """
    check(script, backend)


on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
MEMORY = """
        def memory(field):
            return int(open("/proc/self/statm").read().split()[field]) * os.sysconf("SC_PAGESIZE")
"""


@on_linux
def test_making_and_dropping_decks_does_not_grow_memory(backend):
    script = """
        def churn(decks):
            for number in range(decks // 4):
                Deck().deal(5)
                cycle = [Deck()]
                cycle.append(cycle)
                cycle[0].__init__()
                if number % 1_000 == 0:  # a free-threaded build seldom collects by itself
                    gc.collect()

        churn(20_000)
        before = memory(1)
        churn(200_000)
        print(memory(1) - before < 2_000_000)
    """
    check(MEMORY + script, backend)


@on_linux
def test_a_card_takes_32_bytes_at_most():
    script = """
        before = memory(1)
        decks = [Deck(packs=1000) for _ in range(20)]
        print((memory(1) - before) / (20 * 52_000) < 32.5)
    """
    check(MEMORY + script, "c")


@on_linux
def test_running_out_of_memory_is_a_memory_error_that_changes_nothing(backend):
    script = """
        import resource
        source, hand, hoard, raised = PyDeck(packs=1900), Deck("AS"), [], 0
        resource.setrlimit(resource.RLIMIT_AS, (memory(0) + 30_000_000,) * 2)
        try:
            while True:
                hoard.append(Deck(packs=1900))
        except MemoryError:
            pass
        for call in (lambda: hand.add(source), lambda: source.deal_into(hand, 98_000)):
            try:
                call()
            except MemoryError:
                raised += 1
        hoard.clear()
        print((raised, hand, source) == (2, Deck("AS"), Deck(packs=1900)))
    """
    check_short_of_memory(script, backend)


@on_linux
@pytest.mark.parametrize(
    "call", ["discard_pairs()", "deal_hands(many)", "sort(key=str)", "take_suit('s')", "deal(9)"]
)
@sizes(380, 1900)
def test_memory_that_runs_out_at_any_point_of_a_call_loses_no_card(backend, call, size):
    if backend == "python" and sys.version_info >= (3, 15):
        pytest.skip("CPython 3.15.1 itself can crash if memory runs out as it fills a list")
    script = f"""
        import resource
        deck, many = Deck(packs={size}), 16 * {size}
        deck.shuffle(1)
        before, unlimited = deck[:], resource.getrlimit(resource.RLIMIT_AS)
        for room in range(0, 100_000_000, 250_000):
            resource.setrlimit(resource.RLIMIT_AS, (memory(0) + room, unlimited[1]))
            try:
                deck.{call}
                break
            except MemoryError:
                pass
            finally:
                resource.setrlimit(resource.RLIMIT_AS, unlimited)
            assert deck == before
        print(deck != before)
    """
    check_short_of_memory(script, backend)


@needs_timers
@pytest.mark.parametrize("perfect", [True, False])
def test_ctrl_c_stops_a_long_riffle_and_leaves_the_deck_as_it_was(backend, perfect):
    script = f"""
        deck = Deck(packs=1923)
        deck.shuffle(1)
        before = deck[:]
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        try:
            signal.setitimer(signal.ITIMER_REAL, 0.005)
            deck.riffle(1000, perfect={perfect})
        except KeyboardInterrupt:
            print(deck == before)
    """
    check(script, backend)


def test_a_finalizer_at_exit_does_not_wait_for_a_daemon_thread_that_held_the_lock():
    script = """
        class Last:
            def __del__(self, write=os.write):
                self.deck.add("red joker")
                write(1, b"%r\\n" % (len(self.deck) == 53))

        last = Last()
        last.deck = Deck()
        # Not a function of this module, whose names the thread would then keep alive.
        endless = map(Deck(packs=200).shuffle, iter(int, 1))
        threading.Thread(target=any, args=[endless], daemon=True).start()
        threading.Event().wait(0.05)
    """
    check(script, "python")


def test_a_python_deck_that_never_stops_changing_raises_and_does_not_hang(monkeypatch):
    deck = PyDeck()
    monkeypatch.setattr(seeded, "shuffled", lambda cards, numbers: deck.cut(1) or cards)
    with pytest.raises(InvalidValueError, match="kept changing"):
        deck.shuffle()
    assert sorted(deck) == sorted(Deck())


@on_linux
def test_a_dropped_deck_is_freed_at_once(backend):
    script = """
        import weakref
        gc.disable()
        Deck(packs=1000)
        before = memory(1)
        references = [weakref.ref(Deck(packs=1000)) for _ in range(100)]
        print(all(each() is None for each in references) and memory(1) - before < 2_000_000)
    """
    check(MEMORY + script, backend)
