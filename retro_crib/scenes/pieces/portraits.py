"""Each seat's picture: an opponent's face, or a person's medallion. It keeps within its own cells."""

from retro_crib.c64 import art, lettering
from retro_crib.c64.art import Picture
from retro_crib.c64.palette import BLACK, RED
from retro_crib.matches.cursor import Cursor
from retro_crib.scenes.context.opponents import OPPONENTS, Mood, mood_at
from retro_crib.scenes.context.seats import YOU, Seat, seats_at
from retro_crib.scenes.ui.page import Page

SIZE = 4  # A portrait is this many cells wide and high.


def draw_portrait(page: Page, column: int, row: int, cursor: Cursor, seat: int, counted: int | None = None) -> None:
    """Draw whoever sits in a seat. A table that knows how many of the deal's events it has shown gives `counted`."""
    who = seats_at(cursor)[seat]
    draw_seat(page, column, row, who, mood_at(cursor, seat, counted) if who.is_computer else Mood.CALM)


def draw_seat(page: Page, column: int, row: int, who: Seat, mood: Mood = Mood.CALM) -> None:
    if who.is_computer:
        draw_opponent(page, column, row, who.level, mood)
    else:
        draw_medallion(page, column, row, who)


def face_of(level: int, mood: Mood) -> Picture:
    return art.pictures()[f"{OPPONENTS[level].animal}-{mood.value}"]


def draw_opponent(page: Page, column: int, row: int, level: int, mood: Mood = Mood.CALM) -> None:
    page.paint(8 * column, 8 * row, face_of(level, mood))


def draw_medallion(page: Page, column: int, row: int, who: Seat) -> None:
    """Draw a person's medallion with their initial, over cells of one colour. A nameless player gets a joystick."""
    x = 8 * column
    y = 8 * row
    if who.name == YOU:
        page.paint(x, y, _joystick(who.colour), who.ink)
    else:
        page.paint(x, y, art.pictures()["medallion"], who.ink)
        page.paint(x + 8, y + 9, _initial(page, who.name), BLACK)


def _joystick(colour: int) -> Picture:
    """Return the joystick with a ball and buttons of this colour. Its picture has them in red."""
    return tuple(row.replace(f"{RED:x}", f"{colour:x}") for row in art.pictures()["joystick"])


def _initial(page: Page, name: str) -> Picture:
    """Return a name's first letter at double size. Two people without names are told apart by their numbers."""
    letter = name[-1] if name in ("Player 1", "Player 2") else name[0]
    return lettering.doubled(lettering.plain(page.font, letter))[:15]
