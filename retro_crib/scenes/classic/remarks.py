"""What a review says of one move of classic."""

from retro_crib.c64.geometry import Rect
from retro_crib.rules.cards import Card
from retro_crib.scenes.classic import layout
from retro_crib.scenes.context.context import Remarks
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.table import strip
from retro_crib.scenes.table.aside import draw_note
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import LINE, Page, prose_height
from retro_crib.scenes.ui.text import fitting


def draw_remarks(page: Page, seats: Seats, remarks: Remarks, starter: Card | None) -> None:
    """In the play the note lies over the starter, so it names that card."""
    mover = seats[remarks.seat]
    box = layout.AT_SIDE if starter else layout.WIDE_OVER_HAND
    room = draw_note(page, box, fitting(box.width - 2, f"{mover.whose} move", mover.name), mover.ink)
    facts = dict(remarks.facts)
    if remarks.seat != seats.viewer:
        facts = {"Holds": cards.named(sorted(remarks.hand)), **facts}
    if starter:
        facts = {"Starter": cards.named([starter]), **facts}
    y = room.y
    for name, value in facts.items():
        y = _draw_fact(page, room, y, name, value.removeprefix("play "))
    if prose_height(remarks.reason, room.width // 8) + LINE <= room.bottom - y:
        page.rule(room.x, y + 1, room.width)
        y += 8
    page.prose(Rect(room.x, y, room.width, room.bottom + 4 - y), remarks.reason, theme.HEADING)
    strip.clear(page)
    strip.buttons(page, *remarks.buttons)


def _draw_fact(page: Page, room: Rect, y: int, name: str, value: str) -> int:
    """Write a fact on one line, or on two if it is long. Return where the next begins."""
    columns = room.width // 8
    page.write(room.x, y, fitting(columns, name, name.split()[-1].capitalize()), theme.NOTE)
    if min(len(name), columns) + 1 + len(value) > columns:
        y += LINE
    page.write(room.right, y, value, theme.TEXT, ">")
    return y + LINE
