"""Each side's plate: its portrait, score, peg, name and games."""

from functools import cache

from retro_crib.c64 import art, lettering, stamps
from retro_crib.c64.art import Picture
from retro_crib.c64.font import Font
from retro_crib.c64.geometry import Box, Rect
from retro_crib.matches.cursor import Cursor
from retro_crib.matches.scoreboard import Scoreboard
from retro_crib.scenes.classic.layout import MARGIN, PLATES
from retro_crib.scenes.context.seats import LONGEST, seats_at
from retro_crib.scenes.pieces import portraits
from retro_crib.scenes.pieces.pegs import draw_peg
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.text import fitting

_INDENT = 4
_CORNER = 5


def draw_plate(page: Page, cursor: Cursor, seat: int, score: int, counted: int | None) -> None:
    """Draw a seat's plate. While only `counted` of the deal's events are pegged, it does not give the result away."""
    seats = seats_at(cursor)
    who = seats[seat]
    side = seats.order.index(seat)
    box = PLATES[side]
    rect = box.rect
    page.fill(box, theme.FRAME)
    # The plates are the table's two corners. The name runs along the outer edge, and the portrait is on the inner.
    is_near = side == 0
    page.paint(rect.x, rect.y, _shape(is_near=is_near), who.colour)
    row = box.y if is_near else box.bottom - portraits.SIZE
    portraits.draw_portrait(page, box.x, row, cursor, seat, counted)
    beside = Box(box.x + portraits.SIZE, row, box.width - portraits.SIZE, portraits.SIZE).rect
    game = cursor.scoreboard
    is_settled = counted is None
    tallies = _tallies(game, seat, is_settled=is_settled)
    page.figure(beside.middle[0], beside.y + (3 if is_near else 1), score, theme.HEADING, "^")
    _draw_tallies(page, beside if is_near else beside.moved(0, -1), tallies)

    has_won = is_settled and game.winner == seat
    name = fitting(LONGEST, f"{who.name} ★", f"{who.name}★", who.name) if has_won else who.name
    top = rect.bottom - 19 if is_near else rect.y + 8
    page.lettered(rect.x + _INDENT, top, _taller_letters(page.font, name), name, theme.TEXT)
    if len(name) < LONGEST - 1:
        draw_peg(page, rect.right - 14, top + 1, who)


@cache
def _shape(*, is_near: bool) -> Picture:
    """Return a plate's outline, filled. It ends where the cloth does, and its outer corner is round."""
    rect = PLATES[0].rect
    rounded = stamps.rounded(rect.width + _CORNER, rect.height + _CORNER - MARGIN, _CORNER)
    rows = ("-" * rect.width,) * MARGIN + tuple(row[: rect.width] for row in rounded[:-_CORNER])
    return rows[::-1] if is_near else rows


def _taller_letters(font: Font, name: str) -> Picture:
    """Draw a name with every other row doubled, since letters of double height would touch the portrait."""
    rows = lettering.plain(font, name)
    return tuple(rows[y] for y in (0, 1, 1, 2, 3, 3, 4, 5, 5, 6, 7))


def _tallies(game: Scoreboard, seat: int, *, is_settled: bool) -> dict[str, int]:
    """Return what a seat has won, by its label.

    A club card counts game points. Any other match counts games, and once a lurch has counted for more than one, it
    also gives the natural games, in which each counts as one.
    """
    card = game.scorecard
    if card.is_club:
        entries = card.entries[:-1] if game.over and not is_settled else card.entries
        return {"Points": sum(card.earned(entry, seat) for entry in entries)}
    games = game.tally(with_this_game=is_settled)
    natural = game.tally(natural=True, with_this_game=is_settled)
    return {"Games": games[seat]} if natural == games else {"Games": games[seat], "Natural": natural[seat]}


def _draw_tallies(page: Page, room: Rect, tallies: dict[str, int]) -> None:
    """Letter them at the foot of this room."""
    top = room.bottom - (10 if len(tallies) == 1 else 14)
    for line, (name, won) in enumerate(tallies.items()):
        label = art.pictures()[f"label-{name.lower()}"]
        figures = lettering.figures("small", str(won))
        gap = min(room.width - len(label[0]) - len(figures[0]), 4)
        x = room.middle[0] - (len(label[0]) + gap + len(figures[0])) // 2
        y = top + 7 * line
        page.paint(x, y, label, theme.TEXT)
        page.paint(x + len(label[0]) + gap, y - 1, figures, theme.TEXT)
        page.read_as(0, room.y + 16 + 8 * line, f"{name} {won}")
