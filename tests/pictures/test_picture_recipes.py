"""Runs the programs in docs/pictures.md."""

import re

import pytest
from helpers import ROOT

from pycards import Card, Deck


def run_recipe(name):
    page = (ROOT / "docs/pictures.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(rf"```python\n(# {name}\n.*?)```", page, re.DOTALL)[1], names)
    return names


def test_each_button_on_the_web_page_plays_the_card_that_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_recipe("page.py")
    page = (tmp_path / "page.html").read_text()
    buttons = re.findall(r'<button name="play" value="(\w+)"><svg [^>]*aria-label="(.*?)"', page)
    assert len(buttons) == 5
    assert all(Card(value).name == label for value, label in buttons)
    assert "face-down card" in page


def test_the_pygame_game_shows_a_new_hand_after_a_click(monkeypatch):
    pygame = pytest.importorskip("pygame")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.init()
    try:
        pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN))
        pygame.event.post(pygame.event.Event(pygame.QUIT))
        game = run_recipe("game.py")
        inside = pygame.Rect(5, 5, 90, 130)  # of the round corners
        shown = game["screen"].subsurface(inside.move(130, 20))
        top_card = game["image_of"](game["deck"][0]).subsurface(inside)
        assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(top_card, "RGB")
        assert list(game["deck"]) != list(Deck())
    finally:
        pygame.quit()
