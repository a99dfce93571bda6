import random
from itertools import combinations, pairwise
from math import dist
from types import SimpleNamespace

import numpy as np
import pytest

from retro_crib.c64 import art, lettering, pixels
from retro_crib.c64.font import face
from retro_crib.c64.geometry import HEIGHT, WIDTH, Box
from retro_crib.c64.palette import BLUE, PURPLE, RED, WHITE
from retro_crib.controls.actions import Point
from retro_crib.rules.settings import CHOICES
from retro_crib.scenes.classic.boards import AREA, board
from retro_crib.scenes.classic.pegboard import draw_board
from retro_crib.scenes.classic.woodwork import DARK_WOOD, NUMBER_INK, woodwork
from retro_crib.scenes.context.seats import Occupant, Seat, Seats
from retro_crib.scenes.pieces.pegs import LANE_PAINTS
from retro_crib.scenes.pieces.race import draw_race, peg_place
from retro_crib.scenes.ui.page import Page

EACH_BOARD = pytest.mark.parametrize("name", CHOICES["board"])
EACH_LENGTH = pytest.mark.parametrize("target", [31, 61, 121, 181, 361])
BLUE_SEAT = Seat("You", BLUE, Occupant.LOCAL)
RED_SEAT = Seat("Hoot", RED, Occupant.COMPUTER)
SEATS = Seats((BLUE_SEAT, RED_SEAT), 0)
AT_THE_START = ((-1, 0), (-1, 0))


def drawn(name, target=121, pegs=AT_THE_START, marks=(0, 0), aimed=None, seats=SEATS):
    page = Page(face())
    draw_board(page, seats, name, SimpleNamespace(target=target, lurch=marks), pegs, aimed)
    return page


def without_sprites(page):
    page.sprites = ()
    return pixels.colours(page)


def pixels_of(sprite):
    page = Page(face())
    page.fill(Box(0, 0, 40, 25), PURPLE)
    page.add(sprite)
    return pixels.colours(page) != PURPLE


def is_written(picture, text, ink, paper=None, size="tiny"):
    """Say whether figures stand anywhere on the board, whole and with nothing else in their ink among them."""
    rect = AREA.rect
    marks = np.array([[mark == "#" for mark in row] for row in lettering.figures(size, text)])
    windows = np.lib.stride_tricks.sliding_window_view(picture[rect.y : rect.bottom, rect.x :], marks.shape)
    matches = (windows == ink) == marks if paper is None else windows == np.where(marks, ink, paper)
    return matches.all(axis=(2, 3)).any()


def test_the_boards_are_four_shapes():
    for one, other in combinations(CHOICES["board"], 2):
        assert len(board(one).roadway ^ board(other).roadway) > 2000


@EACH_BOARD
def test_every_hole_has_its_own_place(name):
    shape = board(name)
    lanes = [[place.point for place in (*track.starts, *track.places)] for track in shape.tracks]
    for track, lane in zip(shape.tracks, lanes, strict=True):
        assert min(dist(one, other) for one, other in combinations([*lane, track.game_hole.point], 2)) >= 4
        assert all(place.point in shape.roadway for place in track.places)
        assert len(track.places) == (60 if name == "traditional" else 120)
    blue, red = lanes
    assert all(max(abs(x1 - x2), abs(y1 - y2)) > 2 for x1, y1 in blue for x2, y2 in red)


@EACH_BOARD
def test_holes_follow_each_other_and_something_parts_each_five_from_the_next(name):
    shape = board(name)
    for track in shape.tracks:
        for hole, (one, other) in enumerate(pairwise(place.point for place in track.places), 1):
            middle = ((one[0] + other[0]) / 2, (one[1] + other[1]) / 2)
            if hole % 5:
                assert dist(one, other) < 7.5, hole
            else:
                is_ruled = any(dist(middle, (x + 0.5, y + 0.5)) < 1.5 for x, y in shape.grooves)
                is_corner = track.places[hole - 1].heading != track.places[hole].heading
                assert is_ruled or dist(one, other) >= 6 or is_corner, hole


@EACH_BOARD
@EACH_LENGTH
def test_every_score_has_its_hole_and_lap_and_a_click_chooses_it(name, target):
    for track in board(name).tracks:
        walk = [(lap, place) for lap in range(7) for place in track.places]
        for score in range(1, target + 1):
            is_game_hole = score == target and target % len(track.places) == 1
            lap = walk[score - 2][0] if score == target else walk[score - 1][0]
            place = track.game_hole if is_game_hole else walk[score - 1][1]
            assert (track.lap(score, target), track.place(score, target)) == (lap, place)
            x, y = track.hole(score, target)
            assert track.nearest(x + 1, y - 1, max(score - 29 + 28 * (score % 2), 0), target) == score


@EACH_BOARD
@EACH_LENGTH
def test_just_the_holes_of_this_length_are_drawn(name, target):
    picture = without_sprites(drawn(name, target))
    for track in board(name).tracks:
        for score in range(-1, len(track.places) + 1):
            x, y = track.hole(score, 999)
            is_dark = picture[y - 2 : y + 2, x - 2 : x + 2] == DARK_WOOD
            if score <= target:
                assert is_dark[1:3, 1:3].all() and is_dark.sum() < 10, score
            elif score > target + 20:  # The flag lies over the road just past the finish.
                assert not is_dark[1:3, 1:3].all(), score


@EACH_BOARD
def test_no_length_or_mark_loses_a_colour_a_hole_or_a_number(name):
    chance = random.Random(name)
    shape = board(name)
    for target in [31, 120, 121, 122, 360, 361, *chance.sample(range(32, 360), 14)]:
        lurch = chance.randint(2, target)
        marks = (lurch, chance.randint(0, lurch))
        for lap in {shape.tracks[0].lap(score, target) for score in (lurch - 1, target)}:
            wood = woodwork(shape, target, marks, (lap, lap), 0)
            assert not wood.picture.clashes, (target, marks)
            picture = pixels.colours(wood.picture)
            holes = [place.point for track in shape.tracks for place in track.places[:target]]
            assert all((picture[y - 1 : y + 1, x - 1 : x + 1] == DARK_WOOD).all() for x, y in holes), (target, marks)


@EACH_BOARD
def test_every_lurch_mark_shows(name):
    shape = board(name)
    for mark in range(2, 121, 3):
        lap = shape.tracks[0].lap(mark - 1, 121)
        marked, plain = (woodwork(shape, 121, marks, (lap, lap), 0).picture for marks in ((mark, 0), (0, 0)))
        assert (pixels.colours(marked) != pixels.colours(plain)).sum() >= 8, mark


def places_of(picture, name):
    """Return the middles of the places where a picture of one or two rows of cells stands whole."""
    marks = np.array([[-1 if mark == "-" else int(mark, 16) for mark in row] for row in art.pictures()[name]])
    height, width = marks.shape
    corners = [(x, y) for x in range(AREA.rect.x, WIDTH - width + 1, 8) for y in range(0, HEIGHT - 8, 8)]
    whole = [(x, y) for x, y in corners if ((picture[y : y + height, x : x + width] == marks) | (marks < 0)).all()]
    return [(x + width // 2, y + height // 2) for x, y in whole]


@EACH_BOARD
@pytest.mark.parametrize("mark", [61, 91])
def test_a_skunk_stands_by_each_usual_lurch_line(name, mark):
    picture = without_sprites(drawn(name, 121, ((mark - 29, mark - 28),) * 2, (mark, 0)))
    skunks = places_of(picture, "board-skunk") + places_of(picture, board(name).skunk_sign)
    for track in board(name).tracks:
        assert min(dist(skunk, track.hole(mark - 1, 121)) for skunk in skunks) < 32
    assert len(skunks) == (2 if name == "traditional" else 1)


@EACH_BOARD
def test_a_long_game_shows_its_lap_and_keeps_its_hundreds(name):
    picture = without_sprites(drawn(name, 361, ((357, 359), (357, 359))))
    assert is_written(picture, "6/6" if name == "traditional" else "3/3", DARK_WOOD, LANE_PAINTS[0])
    number = "320" if name == "traditional" else "330"
    assert is_written(picture, number, NUMBER_INK) or is_written(picture, number, DARK_WOOD, NUMBER_INK)


@pytest.mark.parametrize("scores", [(38, 85), (85, 38), (10, 11), (80, 70), (60, 62), (118, 59)])
def test_the_traditional_boards_gauge_shows_who_leads_whatever_the_laps(scores):
    picture = without_sprites(drawn("traditional", 121, tuple((score - 1, score) for score in scores)))
    rect = board("traditional").gauge.moved(AREA.x, AREA.y).rect
    blue, red = ((picture[rect.y : rect.bottom, rect.x : rect.right] == paint).sum() for paint in LANE_PAINTS)
    assert (blue > red) == (scores[0] > scores[1])


@EACH_BOARD
def test_each_peg_stands_in_its_hole_and_none_hides_a_score_or_all_of_another(name):
    chance = random.Random(name)
    tracks = board(name).tracks
    for score in range(1, 121, 2):
        scores = score, chance.choice([score, score + 1, chance.randint(1, 120)])
        page = drawn(name, 121, tuple((each - 1, each) for each in scores), (91, 61))
        picture = pixels.colours(page)
        assert not page.clashes
        for track, seat, front in zip(tracks, SEATS.both, scores, strict=True):
            own = sorted((peg.rect for peg in page.sprites if peg.colour == seat.colour), key=lambda rect: rect.width)
            assert [(peg.middle[0], peg.bottom - 2) for peg in own] == [track.hole(front + k, 121) for k in (-1, 0)]
            assert is_written(picture, str(front), seat.colour, WHITE, "small"), scores
            head = own[-1]
            assert head.y >= AREA.rect.y - 3
            assert (picture[head.y : head.bottom, head.x : head.right] == seat.colour).sum() >= 4, scores


@EACH_BOARD
def test_the_hole_that_is_aimed_at_has_a_ring_and_its_score(name):
    red_viewer = Seats((RED_SEAT, BLUE_SEAT), 0)
    page = drawn(name, 121, ((10, 14), (3, 5)), aimed=27, seats=red_viewer)
    assert len(page.sprites) == 4
    assert page.sprites[-1].rect.middle == board(name).tracks[1].hole(27, 121)
    assert is_written(pixels.colours(page), "27", RED, WHITE, "small")


@pytest.mark.parametrize("target", [100, 300, 500])
@pytest.mark.parametrize("rows", [2, 3])
def test_the_race_fits_its_box_and_only_the_target_finishes(target, rows):
    for columns in range(11, 41):
        box = Box(0, 4, columns, rows)
        places = [peg_place(box, score, target) for score in range(target + 60)]
        assert places == sorted(places)
        assert places[0] < places[1] and places[target - 1] < places[target] == places[-1] < box.rect.right
        page = Page(face())
        draw_race(page, box, SEATS, (target // 2, target // 2), target)
        assert not page.clashes and len(page.sprites) == 2
        assert all(box.rect.y <= peg.y and peg.rect.bottom <= box.rect.bottom for peg in page.sprites)
        painted = {divmod(cell, 40) for cell in range(1000) if page.glyphs[cell] or page.papers[cell] != page.border}
        assert painted == {(row, column) for row in range(box.y, box.bottom) for column in range(columns)}


@pytest.mark.parametrize("y", [0, HEIGHT - 9, HEIGHT - 1])
def test_the_pointer_is_never_a_speck(rig, y):
    rig.act(Point(WIDTH // 2, y))
    filling, outline = (pixels_of(sprite) for sprite in rig.page.sprites[-2:])
    assert filling.sum() >= 25
    assert outline[y, WIDTH // 2]
