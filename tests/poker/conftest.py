import pytest

from pycards import poker
from pycards.poker import _chances, _strengths


@pytest.fixture(autouse=True)
def on_each_backend(backend, monkeypatch):
    """test_poker_programs.py also picks the backend as a user does."""
    monkeypatch.setattr(_chances, "DEFAULT", backend)
    monkeypatch.setattr(_strengths, "DEFAULT", backend)
    monkeypatch.setattr(_strengths, "strength", _strengths.STRENGTH_ON[backend])
    monkeypatch.setattr("pycards.poker._hand.strength", _strengths.STRENGTH_ON[backend])
    monkeypatch.setattr(poker, "strength", _strengths.STRENGTH_ON[backend])
