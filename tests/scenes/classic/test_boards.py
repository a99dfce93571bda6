import random
from itertools import combinations, pairwise
from math import dist
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pytest

from retro_crib.c64 import art, lettering, pixels
from retro_crib.c64.font import face
from retro_crib.c64.geometry import HEIGHT, WIDTH, Box
from retro_crib.c64.palette import BLACK, BLUE, PURPLE, RED, WHITE
from retro_crib.controls.actions import Point
from retro_crib.rules.settings import CHOICES
from retro_crib.scenes.classic.board_parts import AREA, BRASS
from retro_crib.scenes.classic.boards import board
from retro_crib.scenes.classic.pegboard import draw_board
from retro_crib.scenes.classic.woodwork import line_after
from retro_crib.scenes.context.seats import Occupant, Seat, Seats
from retro_crib.scenes.pieces.pegs import PEG_PAINTS
from retro_crib.scenes.pieces.race import draw_race, peg_place
from retro_crib.scenes.ui.page import Page

EACH_BOARD = pytest.mark.parametrize("name", CHOICES["board"])
EACH_LENGTH = pytest.mark.parametrize("target", [31, 61, 121, 181, 361])
BLUE_SEAT = Seat("You", BLUE, Occupant.LOCAL)
RED_SEAT = Seat("Hoot", RED, Occupant.COMPUTER)
SEATS = Seats((BLUE_SEAT, RED_SEAT), 0)
AT_THE_START = ((-1, 0), (-1, 0))


def drawn(name, target=121, pegs=AT_THE_START, marks=(0, 0), aimed=None, seats=SEATS, par=()):
    page = Page(face())
    draw_board(page, seats, name, SimpleNamespace(target=target, lurch=marks), pegs, aimed, par)
    return page


def without_sprites(page):
    page.sprites = ()
    return pixels.colours(page)


def pixels_of(sprite):
    page = Page(face())
    page.fill(Box(0, 0, 40, 25), PURPLE)
    page.add(sprite)
    return pixels.colours(page) != PURPLE


def area_of(peg):
    """Return a peg's rectangle, to the end of its last wide pixel."""
    return peg.rect._replace(width=peg.rect.width + peg.rect.width % 2)


def is_written(picture, text, ink, paper=None, size="tiny"):
    """Say whether figures stand anywhere on the board, whole and with nothing else in their ink among them."""
    rect = AREA.rect
    marks = np.array([[mark == "#" for mark in row] for row in lettering.figures(size, text)])
    windows = np.lib.stride_tricks.sliding_window_view(picture[rect.y : rect.bottom, rect.x :], marks.shape)
    matches = (windows == ink) == marks if paper is None else windows == np.where(marks, ink, paper)
    return matches.all(axis=(2, 3)).any()


def bare(name, target, score=0, marks=(0, 0), par=()):
    """Draw a board as it is marked for a viewer with this score, with no pegs to cover its holes."""
    with patch("retro_crib.scenes.classic.pegboard.stand_peg"):
        page = drawn(name, target, ((score, score), (0, 0)), marks, par=par)
    assert not page.clashes, (target, score, marks)
    return pixels.colours(page)


def is_drilled(picture, track, score):
    x, y = track.hole(score, 999)
    is_black = picture[y - 2 : y + 2, x - 2 : x + 2] == BLACK
    return is_black[1:3, 1:3].all() and not is_black.all()


def test_the_boards_are_four_shapes():
    for one, other in combinations(CHOICES["board"], 2):
        assert (bare(one, 121) != bare(other, 121)).sum() > 2000


@EACH_BOARD
def test_every_hole_has_its_own_place(name):
    tracks = board(name).tracks
    holes = [point for track in tracks for point in (*track.starts, *(place.point for place in track.places))]
    assert min(dist(one, other) for one, other in combinations([*holes, tracks[0].game_hole], 2)) >= 4
    for blue, red in zip(*(track.places for track in tracks), strict=True):
        assert dist(blue.point, red.point) == 6
    assert len(tracks[0].places) == (60 if name == "traditional" else 120)


@EACH_BOARD
def test_holes_are_in_fives_and_a_gap_or_a_line_parts_each_five_from_the_next(name):
    shape = board(name)
    picture = bare(name, 121)
    for hole, (one, other) in enumerate(pairwise(shape.road), 1):
        gap = dist(one.point, other.point)
        if hole % 5:
            assert gap == 4, hole
        elif gap < 8:
            x, y = line_after(shape, hole, 1).moved(AREA.rect.x, AREA.rect.y).middle
            assert gap > 4 and picture[y, x] == BLACK, hole


@EACH_BOARD
@EACH_LENGTH
def test_every_score_has_its_hole_and_lap_and_a_click_chooses_it(name, target):
    for track in board(name).tracks:
        walk = [(lap, place.point) for lap in range(7) for place in track.places]
        for score in range(1, target + 1):
            is_game_hole = score == target and target % len(track.places) == 1
            lap = walk[score - 2][0] if score == target else walk[score - 1][0]
            point = track.game_hole if is_game_hole else walk[score - 1][1]
            assert (track.lap(score, target), track.point(score, target)) == (lap, point)
            x, y = track.hole(score, target)
            assert track.nearest(x + 1, y - 1, max(score - 29 + 28 * (score % 2), 0), target) == score


@EACH_BOARD
@EACH_LENGTH
def test_just_the_holes_of_this_length_are_drawn(name, target):
    picture = bare(name, target)
    for track in board(name).tracks:
        for score in range(-1, len(track.places) + 1):
            assert is_drilled(picture, track, score) == (score <= target), score


@EACH_BOARD
def test_no_length_or_mark_loses_a_colour_or_a_hole(name):
    chance = random.Random(name)
    for target in [31, 120, 121, 122, 360, 361, *chance.sample(range(32, 360), 10)]:
        lurch = chance.randint(2, target)
        for score in (lurch - 1, target - 1):
            picture = bare(name, target, score, (lurch, chance.randint(0, lurch)))
            for track in board(name).tracks:
                assert all(is_drilled(picture, track, hole) for hole in range(1, min(target, 120) + 1)), (target, lurch)


@EACH_BOARD
def test_every_lurch_mark_is_a_white_line_across_the_road_just_past_its_hole(name):
    shape = board(name)
    for mark in [61, 91, *range(2, 121, 5)]:
        line = line_after(shape, mark - 1).moved(AREA.rect.x, AREA.rect.y)
        picture = bare(name, 121, mark - 1, (mark, 0))
        assert (picture[line.y : line.bottom, line.x : line.right] == WHITE).sum() >= 8, mark
        assert dist(line.middle, shape.tracks[0].hole(mark - 1, 121)) < 14, mark


@EACH_BOARD
def test_the_two_usual_lurch_lines_have_their_own_names_and_numbers_on_their_own_laps(name):
    shape = board(name)
    for score, text in ((60, "2×SKUNK|60"), (90, "SKUNK|90")):
        assert shape.banners[(score - 1) % len(shape.road) + 1].grown(0, 16).overlaps(line_after(shape, score))
        assert is_written(bare(name, 121, score, (91, 61)), text, BLACK, WHITE)
        assert not is_written(bare(name, 361, 240 + score, (91, 61)), "SKUNK", BLACK, WHITE)


@EACH_BOARD
def test_a_long_game_shows_its_lap_and_keeps_its_hundreds(name):
    picture = bare(name, 361, 359)
    assert is_written(picture, "6" if name == "traditional" else "3", BLACK, PEG_PAINTS[0])
    assert is_written(picture, "330", BLACK, BRASS)


def test_the_traditional_board_numbers_the_viewers_lap_and_tells_each_sides_lap():
    picture = without_sprites(drawn("traditional", 121, ((1, 3), (62, 64))))
    assert [tens for tens in range(10, 121, 10) if is_written(picture, str(tens), BRASS)] == [10, 20, 40, 50]
    assert is_written(picture, "1", BLACK, PEG_PAINTS[0]) and is_written(picture, "2", BLACK, PEG_PAINTS[1])


@pytest.mark.parametrize(("score", "pointer"), [(12, "left"), (40, "up"), (53, "left"), (83, "down"), (105, "right")])
def test_a_tag_between_two_streets_points_to_its_own(score, pointer):
    picture = without_sprites(drawn("standard", 121, ((score - 1, score), (-1, 0))))
    arrow = np.array([[WHITE if mark == "1" else BLUE for mark in row] for row in art.pictures()[f"tag-{pointer}"]])
    assert (np.lib.stride_tricks.sliding_window_view(picture, arrow.shape) == arrow).all(axis=(2, 3)).any()


@EACH_BOARD
def test_each_peg_is_on_its_hole_with_its_score_near_and_nothing_leaves_the_board(name):
    chance = random.Random(name)
    tracks = board(name).tracks
    reach = 64 if name == "snake" else 48  # A banner takes half of one of the snake's hollows.
    for score in range(1, 121, 2):
        scores = score, chance.choice([score, score + 1, chance.randint(1, 120)])
        page = drawn(name, 121, tuple((each - 1, each) for each in scores), (91, 61))
        picture = pixels.colours(page)
        assert not page.clashes
        assert picture.sum() == picture[AREA.rect.y : AREA.rect.bottom, AREA.rect.x :].sum(), scores
        for track, seat, paint, front in zip(tracks, SEATS.both, PEG_PAINTS, scores, strict=True):
            front_peg, back_peg = (area_of(peg) for peg in page.sprites if peg.colour == paint)
            assert [back_peg.middle, front_peg.middle] == [track.hole(front + k, 121) for k in (-1, 0)]
            assert back_peg.width < front_peg.width and front_peg.right <= WIDTH
            assert (picture[front_peg.y : front_peg.bottom, front_peg.x : front_peg.right] == paint).sum() >= 16, scores
            near = np.full_like(picture, BLACK)
            x, y = front_peg.middle
            around = slice(max(y - 36, 0), y + 36), slice(x - reach, x + reach)
            near[around] = picture[around]
            assert any(is_written(near, str(front), WHITE, seat.colour, size) for size in ("small", "tiny")), scores


@EACH_BOARD
def test_the_hole_that_is_aimed_at_has_a_ring_and_its_score(name):
    red_viewer = Seats((RED_SEAT, BLUE_SEAT), 0)
    page = drawn(name, 121, ((10, 14), (3, 5)), aimed=27, seats=red_viewer)
    assert len(page.sprites) == 4
    assert page.sprites[-1].rect.middle == board(name).tracks[1].hole(27, 121)
    assert is_written(pixels.colours(page), "27", WHITE, RED, "small")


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


def test_the_word_start_gives_way_to_a_score_that_would_be_read_with_it():
    word = np.array([[mark not in ".-" for mark in row] for row in art.pictures()["board-start-word"]])

    def has_word(score):
        is_brass = without_sprites(drawn("spiral", 121, ((score - 1, score), (-1, 0)), (91, 61))) == BRASS
        return (np.lib.stride_tricks.sliding_window_view(is_brass, word.shape) == word).all(axis=(2, 3)).any()

    assert has_word(40)
    assert not has_word(94)
