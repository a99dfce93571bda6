"""The pictures that manual.txt can put on a page. Each returns the room that it leaves for the text."""

from collections.abc import Callable

from retro_crib.c64 import art, lettering
from retro_crib.c64.geometry import COLUMNS, Box, Rect
from retro_crib.c64.palette import BLACK, BLUE, GREEN, RED
from retro_crib.controls.setup import DEVICES
from retro_crib.matches.seats import Occupant
from retro_crib.rules.cards import parse_cards
from retro_crib.scenes.context.opponents import OPPONENTS, Mood
from retro_crib.scenes.context.seats import Seat
from retro_crib.scenes.link.monitors import draw_monitors
from retro_crib.scenes.pieces import cards, portraits
from retro_crib.scenes.pieces.pegs import draw_peg
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

_BAND = Box(1, 3, COLUMNS - 2, 7)
_BELOW_BAND = Rect(16, 88, 288, 88)
_SCORE_COLUMNS = 7
_GAP = "/"


def _laid(word: str, column: int) -> cards.Laid:
    card = None if word == "??" else parse_cards(word.strip("()"))[0]
    return cards.Laid(card, column, _BAND.y + 1, cards.UNUSABLE if word.startswith("(") else cards.PLAIN)


def draw_hand(page: Page, text: str) -> Rect:
    hand, _, score = text.partition("=")
    laid: list[cards.Laid] = []
    column = 0
    for word in hand.split():
        if word == _GAP:
            column += 1
            continue
        each = _laid(word, column)
        # Two cards share the free cell between them only if their edges are of one colour.
        if laid and laid[-1].paper != each.paper and column == laid[-1].column + cards.LARGE.columns + 1:
            column += 1
        laid.append(each._replace(column=column))
        column += cards.LARGE.columns + 1
    width = column - 1 + (_SCORE_COLUMNS + 2 if score else 0)
    left = (COLUMNS - width) // 2
    page.rect(_BAND.rect, GREEN, 5)
    cards.fan(page, cards.LARGE, [each._replace(column=left + each.column) for each in laid])
    if score:
        plate = Box(left + column, _BAND.y + 1, _SCORE_COLUMNS + 1, 5).rect
        page.rect(plate, theme.WELL, 5)
        page.figure(plate.middle[0], plate.y + 7, int(score), theme.HEADING, "^")
        page.write(plate.middle[0], plate.y + 24, "points", theme.NOTE, "^")
    return _BELOW_BAND


def draw_grid(page: Page, text: str) -> Rect:
    page.rect(Rect(4, 24, 156, 152), GREEN, 4)
    for row, line in enumerate(text.splitlines()):
        for column, card in enumerate(parse_cards(line[2:])):
            cards.card(page, cards.TINY, cards.Laid(card, 2 + 3 * column, 4 + 3 * row))
        # The cells under these cards are needed for the edges of the next, and have no room for a shadow.
        page.fill(Box(1, 6 + 3 * row, 16), GREEN)
    for index in range(5):
        _draw_tab(page, Box(17, 4 + 3 * index, 2, 2), "►", BLUE)
        _draw_tab(page, Box(2 + 3 * index, 19, 2, 2), "▼", RED)
    return Rect(168, 32, 144, 144)


def _draw_tab(page: Page, box: Box, sign: str, colour: int) -> None:
    """The sign is cut out of the tab, whose cells have room for no third colour."""
    page.rect(box.rect, colour, 3)
    page.paint(box.rect.x + 4, box.rect.y + 4, art.pictures()[sign], GREEN)


def _draw_pegboard(page: Page) -> Rect:
    """The first holes of each track, with each side's two pegs."""
    page.rect(_BAND.rect, theme.WOOD, 5)
    for row, colour, pegs in ((4, RED, (8, 12)), (7, BLUE, (10, 18))):
        lane = Box(2, row, 36, 2).rect
        for hole in range(25):
            x = lane.x + 8 * (2 + hole + hole // 5)
            if hole in pegs:
                draw_peg(page, x, lane.y + 4, Seat("", colour, Occupant.LOCAL))
            else:
                page.rect(Rect(x + 2, lane.y + 6, 4, 4), BLACK, 1)
        page.write(lane.right - 24, lane.y + 4, "►")
    return _BELOW_BAND


def draw_opponents(page: Page, row: int, mood: Mood) -> None:
    for level in OPPONENTS:
        portraits.draw_opponent(page, 8 * level - 2, row, level, mood)


def _draw_levels(page: Page) -> Rect:
    page.rect(_BAND.rect, theme.WELL, 5)
    draw_opponents(page, _BAND.y + 1, Mood.CALM)
    for level, opponent in OPPONENTS.items():
        name = opponent.name
        page.lettered(64 * level - 4 * len(name), 68, lettering.plain(page.font, name), name, theme.VALUE)
    return _BELOW_BAND


def _draw_devices(page: Page) -> Rect:
    page.rect(_BAND._replace(height=9).rect, theme.WELL, 5)
    for index, device in enumerate(DEVICES):
        page.paint(24 + 96 * index, 32, art.pictures()[f"big-{device}"])
    return Rect(16, 104, 288, 72)


def _draw_two_screens(page: Page) -> Rect:
    draw_monitors(page, both_show=True, is_connected=True)
    return _BELOW_BAND


NAMED: dict[str, Callable[[Page], Rect]] = {
    "pegboard": _draw_pegboard,
    "opponents": _draw_levels,
    "devices": _draw_devices,
    "monitors": _draw_two_screens,
}
