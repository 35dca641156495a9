"""Looks at the SVG through pygame's loader."""

from io import BytesIO

import pytest

from pycards import Deck, Rank
from pycards.pictures import svg

pygame = pytest.importorskip("pygame")

EVERY_FACE = [*Deck(jokers=1), None]
INKS = {"red": "#c8161d", "black": "#1a1a22"}


def load(cards, **options):
    return pygame.image.load(BytesIO(svg(cards, **options).encode()), "cards.svg")


def pixels(image):
    return pygame.image.tobytes(image, "RGBA")


def marks(image, color):
    """The separate patches of one ink."""
    return pygame.mask.from_threshold(image, INKS[color], (40, 40, 40)).connected_components(20)


def test_a_card_has_as_many_pips_as_its_number_and_none_touch():
    for card in Deck(ranks="A 2 3 4 5 6 7 8 9 10"):
        middle = load(card, width=200).subsurface(49, 0, 102, 280)
        assert len(marks(middle, card.color)) == (1 if card.rank is Rank.ACE else card.rank), card


@pytest.mark.parametrize("card", Deck("10S 10H 10C 10D"), ids=str)
def test_the_corners_pip_is_too_small_to_count_as_one_of_the_others(card):
    image = load(card, width=200)
    (corner,) = marks(image.subsurface(2, 60, 46, 60), card.color)
    middle = marks(image.subsurface(49, 0, 102, 280), card.color)
    assert corner.count() < 0.45 * min(pip.count() for pip in middle)


def test_a_small_card_has_only_a_large_rank_and_one_pip():
    for card in Deck():
        found = marks(load(card, width=60), card.color)
        assert len(found) == (3 if card.rank == 10 else 2), card
        assert min(mark.get_bounding_rects()[0].height for mark in found) >= 24, card


def test_a_small_card_in_a_held_hand_is_told_from_every_other():
    hand = load(EVERY_FACE, width=40, overlap=True)
    corners = [hand.subsurface(20 * place, 0, 20, 56) for place in range(len(EVERY_FACE))]
    assert len(set(map(pixels, corners))) == len(EVERY_FACE)
    for card, corner in zip(Deck(), corners, strict=False):
        ink = pygame.mask.from_threshold(corner, INKS[card.color], (40, 40, 40))
        assert max(mark.right for mark in ink.get_bounding_rects()) < 20, card


def test_a_held_hand_covers_no_part_of_a_rank_or_suit():
    pack = Deck()
    hand = load(pack, width=120, overlap=True)
    for place, card in enumerate(pack):
        corner = hand.subsurface(30 * place, 0, 30, 70)
        found = marks(corner, card.color)
        assert len(found) == (3 if card.rank == 10 else 2), card
        assert max(mark.get_bounding_rects()[0].right for mark in found) < 30, card


def test_a_card_is_opaque_paper_with_round_corners():
    image = load("2H")
    assert image.get_size() == (80, 112)
    assert image.get_at((40, 56)) == pygame.Color("white")
    assert image.get_at((0, 0)).a == 0


def test_an_empty_place_is_only_an_outline():
    image = load([])
    assert image.get_bounding_rect().size == (80, 112)
    assert image.get_at((40, 56)).a == 0
