from itertools import product

import pytest

from retro_crib.c64 import pixels
from retro_crib.c64.font import face
from retro_crib.c64.geometry import WHOLE
from retro_crib.c64.palette import GREEN
from retro_crib.rules.cards import DECK, parse_cards
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.pieces.cards import LARGE, LIT, MEDIUM, PLAIN, SMALL, TINY, UNUSABLE, Laid
from retro_crib.scenes.ui.page import Page


def felt_page(four_colours=False):
    page = Page(face(), four_colours)
    page.fill(WHOLE, GREEN)
    return page


@pytest.mark.parametrize("size", [LARGE, MEDIUM, SMALL, TINY])
@pytest.mark.parametrize("four_colours", [False, True])
def test_every_card_keeps_its_colours_and_looks_like_no_other(size, four_colours):
    looks = set()
    for card in (*DECK, None):
        page = felt_page(four_colours)
        cards.card(page, size, Laid(card, 2, 2))
        assert not page.clashes
        looks.add((tuple(page.glyphs), bytes(page.inks), bytes(page.papers)))
    assert len(looks) == len(DECK) + 1


@pytest.mark.parametrize(("pitch", "rise", "paper"), list(product((2, 3, 5), (-2, 0, 1), (PLAIN, LIT, UNUSABLE))))
def test_a_card_in_a_fan_has_no_stray_pixels(pitch, rise, paper):
    left, middle, right = parse_cards("2H 5S 9D")
    page = felt_page()
    cards.fan(page, LARGE, [Laid(left, 2, 5), Laid(middle, 2 + pitch, 5 - rise, paper), Laid(right, 2 + 2 * pitch, 5)])
    assert not page.clashes
    if paper != PLAIN:
        # It may reach on under the next card's corner.
        area = LARGE.area(2 + pitch, 5 - rise)
        area = area._replace(width=area.width + 5)
        picture = pixels.colours(page)
        inside = picture[area.y : area.bottom, area.x : area.right]
        assert (picture == paper).sum() == (inside == paper).sum()
