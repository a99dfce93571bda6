"""The title's picture: the four opponents at a lamplit table, with cards and a board."""

from math import pi, sin

from retro_crib.c64 import art
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import CYAN, LIGHT_RED
from retro_crib.rules.cards import parse_cards
from retro_crib.scenes.context.opponents import OPPONENTS, Mood
from retro_crib.scenes.pieces import cards, room
from retro_crib.scenes.ui.page import Page

_FELT = Box(1, 13, 38, 10)
_SEAT_PITCH = 10  # Columns from one opponent to the next, with a lamp between them.
_LAMP_OFFSET = 7
_HAND = parse_cards("5C 5H JS")
_BOARD = Box(31, 14, 7, 8).rect
_TRIM = 4  # This many pixels come off each side of the board's picture, to leave room for the menu.
_STREETS = 3
_STREET_HOLES = 10
_LANES = (CYAN, LIGHT_RED)
_RESTING_HOLES = ((7, 18), (12, 23))  # Each lane's back peg and front peg.
_TURN = 1.6  # Seconds for one opponent's turn, in which a peg hops.
_HOP = 0.4  # The part of a turn that the hop takes.
_BULB_STEPS = 3  # In a second.


def draw_picture(page: Page, time: float) -> None:
    """Draw it as it is after so many seconds of movement. At 0 it is at rest."""
    room.draw_room(page, _FELT)
    room.draw_sign(page, "Retro +CRIB+", room.GOLD, int(_BULB_STEPS * time))
    _draw_opponents(page, int(time / _TURN))
    cards.fan(page, cards.LARGE, [cards.Laid(card, 2 + 2 * place, 14 + place) for place, card in enumerate(_HAND)])
    page.paint(_BOARD.x, _BOARD.y, _board())
    _draw_pegs(page, time / _TURN)


def _board() -> Picture:
    """Its rounded edges stay, and the plain wood inside them goes."""
    return tuple(row[:_TRIM] + row[2 * _TRIM : -2 * _TRIM] + row[-_TRIM:] for row in art.pictures()["title-board"])


def _draw_opponents(page: Page, turn: int) -> None:
    """They take turns to be pleased, and the one who sits two places away is sore."""
    moods = (Mood.PLEASED, Mood.CALM, Mood.SORE, Mood.CALM)
    for place, level in enumerate(OPPONENTS):
        mood = moods[(turn - 1 - place) % len(moods)] if turn else Mood.CALM
        column = 1 + _SEAT_PITCH * place
        page.paint(8 * column, room.SIGN.rect.bottom, room.seated(level, mood))
        if level < len(OPPONENTS):
            page.paint(8 * (column + _LAMP_OFFSET), room.SIGN.rect.bottom, room.lamp())


def _hole(lane: int, hole: int) -> tuple[int, int]:
    """Return the middle of a hole. The track winds down the board, and then begins again."""
    street, along = divmod(hole % (_STREETS * _STREET_HOLES), _STREET_HOLES)
    if street % 2:
        along = _STREET_HOLES - 1 - along
    group, place = divmod(along, 5)
    return _BOARD.x + 10 - _TRIM + 28 * group + 4 * place, _BOARD.y + 10 + 16 * street + 5 * lane


def _draw_pegs(page: Page, turns: float) -> None:
    """The lanes take turns, and in each the back peg hops over the front one."""
    for lane, colour in enumerate(_LANES):
        back, front = _RESTING_HOLES[lane]
        stride = front - back
        hops, part = divmod(max(turns - 1 - lane, 0), len(_LANES))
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
