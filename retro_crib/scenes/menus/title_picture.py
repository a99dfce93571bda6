"""The title's picture: the four opponents at a lamplit table, with cards and a board."""

from math import pi, sin

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box, Rect
from retro_crib.c64.palette import BLACK, LIGHT_BLUE, LIGHT_GREEN, LIGHT_RED, YELLOW
from retro_crib.rules.cards import parse_cards
from retro_crib.scenes.context.opponents import OPPONENTS, Mood
from retro_crib.scenes.pieces import cards, room
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

_FELT = Box(1, 13, 38, 10)
_SEAT_PITCH = 10  # Columns from one opponent to the next, with a lamp between them.
_LAMP_OFFSET = 7
_HAND = parse_cards("5C 5H JS")
_BOARD = Box(31, 14, 7, 8)
_LINE = _BOARD.rect.bottom - 30  # A line crosses the lanes here, after five holes.
_PEG_COLOURS = (LIGHT_BLUE, LIGHT_RED)  # Those of the outer lane and the inner.
_RESTING_HOLES = ((6, 15), (3, 11))  # Each lane's back peg and front peg.
_TURN = 1.6  # Seconds for one opponent's turn, in which a peg hops.
_HOP = 0.4  # The part of a turn that the hop takes.
_BULB_STEPS = 3  # In a second.


def draw_picture(page: Page, time: float) -> None:
    """Draw it as it is after so many seconds of movement. At 0 it is at rest."""
    room.draw_room(page, _FELT)
    room.draw_sign(page, "Retro +CRIB+", room.GOLD, int(_BULB_STEPS * time))
    _draw_opponents(page, int(time / _TURN))
    cards.fan(page, cards.LARGE, [cards.Laid(card, 2 + 2 * place, 14 + place) for place, card in enumerate(_HAND)])
    _draw_board(page)
    _draw_pegs(page, time / _TURN)


def _draw_opponents(page: Page, turn: int) -> None:
    """They take turns to be pleased, and the one who sits two places away is sore."""
    moods = (Mood.PLEASED, Mood.CALM, Mood.SORE, Mood.CALM)
    for place, level in enumerate(OPPONENTS):
        mood = moods[(turn - 1 - place) % len(moods)] if turn else Mood.CALM
        column = 1 + _SEAT_PITCH * place
        page.paint(8 * column, room.SIGN.rect.bottom, room.seated(level, mood))
        if level < len(OPPONENTS):
            page.paint(8 * (column + _LAMP_OFFSET), room.SIGN.rect.bottom, room.lamp())


def _bend(lane: int) -> Box:
    """Return the cells inside a lane's outer edge. It goes up the left of the board, and comes down the right."""
    return Box(_BOARD.x + 1 + lane, _BOARD.y + 1 + lane, _BOARD.width - 2 - 2 * lane, _BOARD.height - 2 - lane)


def _holes(lane: int) -> list[tuple[int, int]]:
    """List the middles of a lane's holes."""
    bend = _bend(lane).rect
    up = [(bend.x + 4, y) for y in range(bend.bottom - 2, bend.y + 8, -4) if y != _LINE]
    across = [(x, bend.y + 4) for x in range(bend.x + 10, bend.right - 8, 4)]
    down = [(bend.right - 4, y) for _, y in reversed(up) if y < bend.bottom - 8]
    return [*up, *across, *down]


def _draw_board(page: Page) -> None:
    """It is a small one of the game's boards: a wooden road from a green start to a chequered finish."""
    wood = _BOARD.rect
    page.rect(wood, theme.WOOD_SHADED, 6)
    page.rect(Rect(wood.x + 8, wood.bottom, wood.width - 16, 2), theme.SHADOW)
    road = _bend(0)
    page.rect(road.rect, theme.WOOD, 7)
    page.fill(road._replace(y=road.bottom - 1, height=1), theme.WOOD)
    page.fill(Box(road.x, road.bottom - 1, 2), LIGHT_GREEN)
    gutter = _bend(len(_PEG_COLOURS)).rect
    page.rect(gutter._replace(height=gutter.height + 8), theme.WOOD_SHADED, 4)
    page.paint(gutter.x + 1, gutter.y + 14, art.pictures()["title-arrow"], YELLOW)
    for lane in range(len(_PEG_COLOURS)):
        for x, y in _holes(lane):
            page.rect(Rect(x - 1, y - 1, 2, 2), BLACK)
    for x in (wood.x + 8, gutter.right):
        page.rect(Rect(x, _LINE - 1, 16, 1), BLACK)
    for x in (gutter.right, gutter.right + 8):
        page.paint(x, gutter.bottom - 8, art.pictures()["board-chequers"])


def _hole(lane: int, hole: int) -> tuple[int, int]:
    holes = _holes(lane)
    return holes[hole % len(holes)]


def _draw_pegs(page: Page, turns: float) -> None:
    """The lanes take turns, and in each the back peg hops over the front one."""
    for lane, colour in enumerate(_PEG_COLOURS):
        back, front = _RESTING_HOLES[lane]
        stride = front - back
        hops, part = divmod(max(turns - 1 - lane, 0), len(_PEG_COLOURS))
        back += stride * int(hops)
        done = min(part / _HOP, 1)
        start_x, start_y = _hole(lane, back)
        end_x, end_y = _hole(lane, back + 2 * stride)
        x = start_x + (end_x - start_x) * done
        y = start_y + (end_y - start_y) * done - 10 * sin(pi * done)
        _draw_peg(page, *_hole(lane, back + stride), colour)
        _draw_peg(page, x, y, colour)


def _draw_peg(page: Page, x: float, y: float, colour: int) -> None:
    page.multicolour_sprite("title-peg", x - 3, y - 10, colour)
