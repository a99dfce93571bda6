"""What the table of +CRIB+ shows: totals that add up, prompts for each device, and nothing hidden."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from retro_crib.c64.font import face
from retro_crib.c64.palette import GREEN, RED, WHITE
from retro_crib.controls.actions import RIGHT, Command, Point
from retro_crib.scenes.grid import layout, plates, tabs, words
from retro_crib.scenes.grid.board import cell_name
from retro_crib.scenes.pieces.cards import short_name
from retro_crib.scenes.table import strip
from retro_crib.scenes.table.aside import Aside
from retro_crib.scenes.ui.page import LINE, Page, prose_height
from tests.scenes.grid.reading import plate, tab
from tools.verify.rig import Rig, wanted


@st.composite
def games(draw):
    """The options of a game, which starts near its end if it is a long one."""
    options = {
        "seed": draw(st.integers(0, 999)),
        "cube": draw(st.sampled_from(["off", "pre", "post"])),
        "look_ahead": draw(st.sampled_from(["on", "off"])),
        "line_scores": draw(st.sampled_from(["on", "off"])),
        "opponent": draw(st.sampled_from(["computer", "person"])),
    }
    target = draw(st.sampled_from([None, 100, 300, 500]))
    if target:
        short_by = draw(st.tuples(st.integers(1, 50), st.integers(1, 50)))
        options["target"] = target
        options["start"] = " ".join(str(target - points) for points in short_by)
        options["crib"] = draw(st.sampled_from(["on", "off"]))
    return options


def check_totals(rig):
    for seat in (0, 1):
        total, parts = plate(rig, seat)
        assert sum(parts) == total, rig.text
        tabs = [tab(rig, seat, index) or 0 for index in range(5)] if rig.table.view.cut else []
        carried = rig.table.view.start
        this_deal = parts[1:] if any(carried) else parts
        # Beside a long name, all of this deal's points may be one figure.
        is_merged = len(this_deal) < len(rig.table.showing("").tally.parts(seat)) - any(carried)
        assert sum(tabs) == this_deal[0] or (is_merged and sum(tabs) < this_deal[0]) or not any(tabs), rig.text


def move_at_random(rig, chance):
    view = rig.table.view
    if rig.table.is_choosing:
        rig.table.attempt(chance.choice(view.own.moves()))
    else:
        rig.click(*wanted(rig.table))
    rig.stage.touch()


@settings(max_examples=6, deadline=None, suppress_health_check=list(HealthCheck))
@given(options=games())
def test_the_parts_of_each_total_add_up_to_it_at_every_moment(tmp_path_factory, options):
    rig = Rig(tmp_path_factory.mktemp("game"), fast=False).begin("grid", **options)
    chance = random.Random(options["seed"])
    has_counted = False
    while rig.stage.top is not rig.table or not rig.game.over or rig.table.motion.events_counted is not None:
        if rig.stage.top is not rig.table:
            rig.back_to_table()
        elif rig.table.script:
            rig.wait(0.35)
        else:
            move_at_random(rig, chance)
        # A flying card passes over the figures.
        if rig.stage.top is rig.table and not rig.table.animator.flight:
            check_totals(rig)
            has_counted = has_counted or rig.table.motion.counting is not None
    assert has_counted
    assert [plate(rig, seat).total for seat in (0, 1)] == list(rig.deal.scores)


@pytest.mark.parametrize(
    ("device", "prompt"),
    [("keyboard", "Tab: next card."), ("joystick", "Cards: push ►"), ("mouse", "Click a card.")],
)
def test_with_look_ahead_the_prompt_says_how_to_choose_another_card(rig, device, prompt):
    rig.begin("grid", seed=4, look_ahead="on").play_on(lambda: rig.deal.placed > 3)
    rig.platform.devices.in_hand = device
    rig.stage.pointing = device == "mouse"
    rig.stage.touch()
    assert prompt in rig.text


@pytest.mark.parametrize("row", range(5))
def test_a_stick_that_pushes_right_comes_to_the_hand(rig, row):
    rig.begin("grid", seed=4, look_ahead="on")
    rig.act(*rig.route(cell_name(5 * row)))
    rig.platform.devices.in_hand = "joystick"
    rig.act(*[RIGHT] * 5)
    assert rig.page.focus in map(str, rig.table.view.hand)
    assert "Choose a card" in rig.text
    rig.act(RIGHT)
    chosen = rig.page.focus
    rig.act(Command.FIRE)
    assert str(rig.table.card_in_hand) == chosen


@pytest.mark.parametrize("rise", [1, 8, 13, 14, 20])
@pytest.mark.parametrize("cell", [4, 20, 24])
def test_the_pointer_never_covers_a_gain(rig, cell, rise):
    rig.begin("grid", seed=3)
    target = layout.cell_target(cell)
    rig.act(Point(target.right - 1, target.bottom - rise))
    row, column = divmod(cell, 5)
    for line in ((0, row), (1, column)):
        figures = tabs.tag_rect(line).grown(-1)
        assert not rig.page.sprites[-1].rect.overlaps(figures)


@pytest.mark.parametrize("line", [(0, 2), (1, 2)])
def test_every_score_and_gain_fits_its_tab_without_losing_a_colour(line):
    for points in range(59):
        page = Page(face())
        page.fill(layout.CLOTH, GREEN)
        tabs.draw_tab(page, line, RED, has_tag=bool(points))
        tabs.draw_score(page, line, points, gain=points, is_doubled=False, ink=WHITE)
        assert not page.clashes, points


@pytest.mark.parametrize("tip", words.TIPS.values())
def test_each_tip_fits_the_guides_note(tip):
    room = layout.GUIDE_NOTE.grown(-1)
    assert LINE + prose_height(tip.format("Maximil…", "Wilhelm…"), room.width) <= room.rect.height


def test_the_tutor_hides_no_score(rig, quick_coach):
    rig.begin("grid", seed=7, tutor="on", target=300, start="123 234").play_on(lambda: rig.scene is Aside)
    tally = rig.table.showing("").tally
    assert all(str(tally.total(seat)) in rig.text for seat in (0, 1))
    assert all(tab(rig, *line) is not None for line in layout.LINES)


def test_a_long_hint_lies_beside_the_grid_and_hides_no_score_nor_the_crib(rig):
    rig.begin("grid", seed=12, target=300, crib="on", start="168 152").keys("t")
    tossed = short_name(rig.table.view.tossed[0])
    rig.table.status.message = "It spoils their run in column 3, and makes fifteen in your row."
    rig.stage.touch()
    assert all(line in rig.text for line in plates.note_lines(rig.table.status.message))
    assert all(word in rig.text for word in ("152", "168", tossed))
    assert not "".join(line[: strip.CORNER] for line in rig.text.splitlines()[23:]).strip()
