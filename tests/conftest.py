import pytest
from hypothesis import HealthCheck, settings

from pycards import CDeck, PyDeck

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


@pytest.fixture
def kind(backend):
    """Each backend's deck class."""
    return DECKS[backend]


@pytest.fixture(params=DECKS.values())
def other_kind(request):
    return request.param
