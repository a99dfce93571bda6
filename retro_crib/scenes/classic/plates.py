"""Each side's plate: its portrait, score, peg, name and games."""

from retro_crib.c64 import art, lettering
from retro_crib.c64.geometry import Box
from retro_crib.matches.cursor import Cursor
from retro_crib.scenes.classic.layout import PLATES, RAIL_ROWS
from retro_crib.scenes.context.seats import LONGEST, seats_at
from retro_crib.scenes.pieces import portraits
from retro_crib.scenes.pieces.pegs import draw_peg
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.text import fitting

WHY = Box(PLATES[0].x + portraits.SIZE, PLATES[0].y + 2, 5, 2)  # This button takes the place of the viewer's peg.
_MARGIN = 4


def draw_plate(page: Page, cursor: Cursor, seat: int, score: int, counted: int | None) -> None:
    """While only `counted` of the deal's events have been pegged, the plate does not give the result away."""
    seats = seats_at(cursor)
    who = seats[seat]
    side = seats.order.index(seat)
    box = PLATES[side]
    rect = box.rect
    # Only the corner that lies on the felt is rounded.
    page.fill(box._replace(width=box.width - 1), who.colour)
    page.fill(Box(box.right - 1, box.y if side else box.y + 1, 1, box.height - 1), who.colour)
    page.rect(rect, who.colour, 6)
    portraits.draw_portrait(page, box.x, box.y, cursor, seat, counted)
    middle = WHY.rect.middle[0]
    page.figure(middle, rect.y + 3, score, theme.HEADING, "^")
    page.paint(middle - 14, rect.y + 23, art.pictures()["plate-holes"], who.ink)
    draw_peg(page, middle - 4, rect.y + 20, who)

    game = cursor.scoreboard
    is_settled = counted is None
    has_won = is_settled and game.winner == seat
    name = fitting(LONGEST, f"{who.name} ★", f"{who.name}★", who.name) if has_won else who.name
    page.lettered(rect.x + _MARGIN, rect.y + 31, lettering.tall(page.font, name), name, theme.TEXT)
    games = game.tally(with_this_game=is_settled)
    natural = game.tally(natural=True, with_this_game=is_settled)
    _draw_tally(page, RAIL_ROWS[side], games[seat], None if natural == games else natural[seat])


def _draw_tally(page: Page, row: int, games: int, natural: int | None) -> None:
    """Letter the games on the rail. The natural games join them once a lurch has counted for more than one."""
    tallies = {"Games": games} if natural is None else {"Games": games, "Natural": natural}
    page.fill(Box(0, row, PLATES[0].width + 1), theme.WOOD)
    x = _MARGIN
    for name, won in tallies.items():
        for picture in (art.pictures()[f"label-{name.lower()}"], lettering.figures("tally", str(won))):
            page.paint(x, 8 * row + 2, picture, theme.TEXT)
            x += len(picture[0]) + 3
    page.read_as(0, 8 * row, " ".join(f"{name} {won}" for name, won in tallies.items()))
