"""The sheet that shows how a hand was counted."""

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from retro_crib.c64.font import face
from retro_crib.rules.cards import DECK, parse_cards
from retro_crib.rules.counting import count_hand, count_play, total
from retro_crib.rules.events import Event
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.pieces.count import Count
from tests.scenes.lettering import Proofread
from tools.verify.rig import Rig

_MIDDLING = [card for card in DECK if 3 <= card.rank <= 8]  # These make the most combinations.
HANDS = st.one_of(*(st.lists(st.sampled_from(pack), min_size=5, max_size=5, unique=True) for pack in (DECK, _MIDDLING)))


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    return Rig(tmp_path_factory.mktemp("count")).begin("classic", seed=1).table


def drawn(table, event):
    page = Proofread(face())
    Count(table.stage, table.seats, [event]).draw(page)
    assert not page.damage()
    return page


@settings(max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(hand=HANDS, times=st.sampled_from([1, 2]))
@example(hand=parse_cards("5C 5D 5H JS 5S"), times=2)
@example(hand=parse_cards("4C 4D 5H 6S 6C"), times=1)
def test_the_lines_add_up_to_the_total(table, hand, times):
    items = count_hand(hand[:4], hand[4])
    page = drawn(table, Event(seat=0, kind="hand", points=times * total(items), items=items, cards=tuple(hand)))
    *points, whole = [int(word) for rect, _, word, _ in page.words if rect.right > 296 and word.isdecimal()]
    assert times * sum(points) == whole == times * total(items)
    if whole != sum(points):
        assert f"Total {sum(points)}, doubled" in page.text()


def test_each_card_of_a_combination_is_named_under_that_card(table):
    pile = parse_cards("KD 2C AC 3C 4C 5D 6H")
    page = drawn(table, Event(seat=0, kind="play", points=8, items=count_play(pile), cards=pile))
    rows = page.text().splitlines()
    faces = next(row for row in rows if "K♦" in row)
    run = next(row for row in rows if "Run" in row)
    assert "K♦" not in run
    assert all(run.index(name) == faces.index(name) for name in map(cards.short_name, pile[1:]))
