import pytest
from hypothesis import HealthCheck, settings

from pycards import CDeck, Deck, PyDeck
from pycards._deck.short_cuts import PYTHON_METHODS

pytest.register_assert_rewrite("helpers")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

DECKS = {"c": CDeck, "python": PyDeck}


@pytest.fixture(params=DECKS)
def backend(request):
    """Each backend's name. Without the extension the C tests fail; they never skip."""
    return request.param


@pytest.fixture(params=[*DECKS, "cffi"])
def kind(request, monkeypatch):
    """Each backend's deck class, then C's with its short cuts off, so that they cannot drift."""
    if request.param == "cffi":
        for name, method in PYTHON_METHODS.items():
            monkeypatch.setattr(Deck, name, method)
            monkeypatch.setattr(CDeck, name, method)
    return DECKS.get(request.param, CDeck)


@pytest.fixture(params=DECKS.values())
def other_kind(request):
    return request.param
