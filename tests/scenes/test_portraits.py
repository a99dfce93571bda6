"""The opponents' faces and moods, and a person's medallion."""

import pytest

from retro_crib.c64 import pixels
from retro_crib.c64.font import face
from retro_crib.c64.geometry import WHOLE
from retro_crib.c64.palette import BLUE, RED
from retro_crib.matches.seats import Occupant
from retro_crib.scenes.context.opponents import OPPONENTS, Mood, mood_at
from retro_crib.scenes.context.seats import Seat
from retro_crib.scenes.pieces import portraits
from retro_crib.scenes.ui.page import Page
from tools.assets.shots import BEST_HAND, typed
from tools.verify.rig import Rig


def test_all_twelve_faces_differ_and_lose_no_colour():
    looks = set()
    for level in OPPONENTS:
        for mood in Mood:
            page = Page(face())
            portraits.draw_opponent(page, 1, 1, level, mood)
            assert not page.clashes
            looks.add(pixels.colours(page).tobytes())
    assert len(looks) == 12


@pytest.mark.parametrize("name", ["You", "Wilhelm…", "jo", "Player 2"])
@pytest.mark.parametrize("ground", [BLUE, RED])
def test_a_medallion_keeps_to_its_cells_and_loses_no_colour(name, ground):
    page = Page(face())
    page.fill(WHOLE, ground)
    portraits.draw_medallion(page, 1, 1, Seat(name, RED, Occupant.LOCAL))
    rows, columns = (pixels.colours(page) != ground).nonzero()
    assert not page.clashes
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (8, 39, 8, 39)


@pytest.mark.parametrize(("own", "other"), [(BLUE, RED), (RED, BLUE)])
def test_a_joystick_has_its_own_seat_s_colour(own, other):
    page = Page(face())
    portraits.draw_medallion(page, 1, 1, Seat("You", own, Occupant.LOCAL))
    shown = pixels.colours(page)
    assert (shown == own).any() and not (shown == other).any()


@pytest.mark.parametrize(("start", "mood"), [("20 34", Mood.CALM), ("20 35", Mood.PLEASED), ("35 20", Mood.SORE)])
def test_a_clear_lead_shows_in_the_face(tmp_path, start, mood):
    rig = Rig(tmp_path).begin("classic", seed=1, start=start)
    assert mood_at(rig.table.cursor, 1) is mood


def test_a_big_hand_shows_only_once_it_has_been_counted(tmp_path):
    rig = typed(Rig(tmp_path), BEST_HAND.format("") + "paused")
    before = mood_at(rig.table.cursor, 1)
    rig.press("next")
    events = rig.table.view.events
    assert events[-1].points == 29
    assert mood_at(rig.table.cursor, 1) is before is Mood.CALM
    assert mood_at(rig.table.cursor, 1, len(events)) is Mood.SORE


def test_a_full_grid_tells_nothing_before_it_is_counted(tmp_path):
    rig = Rig(tmp_path).begin("grid", seed=1, level=1)
    rig.finish_game()
    cursor = rig.table.cursor
    winner = cursor.scoreboard.winner
    assert mood_at(cursor, winner) is Mood.CALM
    assert mood_at(cursor, winner, len(cursor.view.events)) is Mood.PLEASED
    assert mood_at(cursor, 1 - winner, len(cursor.view.events)) is Mood.SORE
