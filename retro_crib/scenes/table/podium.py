"""The two players behind the table at an ending: the winner in a spotlight, and the loser under a cloud."""

from retro_crib.c64 import art, lettering, stamps
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import BLACK, BLUE, CYAN
from retro_crib.scenes.context.opponents import OPPONENTS, Mood
from retro_crib.scenes.context.seats import YOU, Seat, Seats
from retro_crib.scenes.pieces import room, weather
from retro_crib.scenes.pieces.pegs import peg_paint
from retro_crib.scenes.ui.page import Page

_FIGURE = 7  # A player is this many cells wide.
_BEAM_SPREAD = 2  # The spotlight widens by so many cells at each side.
_IN_SPOTLIGHT = bytes(BLUE if colour == BLACK else colour for colour in range(16))
_SUNK_ROWS = 6  # So many rows of a beaten player show above the table.
# What stands along the wall, from the winner's side, with no skunk, one and two.
_PLACES = (
    ("firework", "trophy", "winner", "firework", "loser"),
    ("trophy", "winner", "skunk", "loser"),
    ("winner", "skunk", "skunk", "loser"),
)
_COLUMNS = {"winner": _FIGURE + 2 * _BEAM_SPREAD, "loser": _FIGURE, "firework": 7, "trophy": 7, "skunk": 10}


def _person(page: Page, who: Seat, mood: Mood) -> Picture:
    if who.name == YOU:
        return stamps.coloured(art.pictures()[f"seated-joystick-{mood.value}"], peg_paint(who))
    letter = (who.name[-1] if who.name.startswith("Player ") else who.name[0]).upper()
    if lettering.has_display(letter):
        initial = lettering.display(letter, (BLACK, BLACK, BLACK))
    else:
        initial = stamps.coloured(lettering.doubled(lettering.plain(page.font, letter)), BLACK)
    medal = stamps.coloured(art.pictures()["seated-medal"], who.ink)
    return stamps.overlaid(medal, initial, (len(medal[0]) - len(initial[0])) // 2, (len(medal) - len(initial)) // 2)


def _winner(page: Page, who: Seat) -> Picture:
    if who.is_computer:
        return room.seated(who.level, Mood.PLEASED)
    return art.pictures()["ending-crown"] + _person(page, who, Mood.PLEASED)


def _draw_loser(page: Page, box: Box, who: Seat, step: int) -> None:
    if who.is_computer:
        figure = art.pictures()[f"beaten-{OPPONENTS[who.level].animal}"]
    else:
        figure = _person(page, who, Mood.SORE)[: 8 * _SUNK_ROWS]
    top = box.rect.bottom - len(figure)
    page.paint(box.rect.x, top, figure)
    weather.shower(page, box.x + 1, box.y, box.bottom - _SUNK_ROWS + 1, step)
    if who.is_computer or who.name == YOU:
        eyes = top + (24 if who.is_computer else 14)
        spread = 13 if who.is_computer else 10
        for across, fall in ((-spread, step % 4), (spread, (step + 2) % 4)):
            page.sprite("ending-tear", box.rect.middle[0] + across - 2, eyes + 2 * fall, CYAN)


def _stand(page: Page, box: Box, figure: Picture) -> None:
    page.paint(box.rect.x, box.rect.bottom - len(figure), figure)


def _draw_winner(page: Page, box: Box, who: Seat) -> None:
    """The figures are drawn for a black ground, so the light is made by recolouring that."""
    middle = box._replace(x=box.x + _BEAM_SPREAD, width=_FIGURE)
    _stand(page, middle, _winner(page, who))
    page.recolour(middle, _IN_SPOTLIGHT)
    edge = art.pictures()["spotlight"]
    page.paint(box.rect.x, box.rect.y, edge)
    page.paint(middle.rect.right, box.rect.y, tuple(row[::-1] for row in edge))


def draw_podium(page: Page, wall: Box, seats: Seats, winner: int, skunks: int, step: int) -> None:
    """The winner is in the middle, and the loser on the side of their plate. Any skunks keep the loser company."""
    places = list(_PLACES[skunks])
    if winner != seats.sides[0]:
        places.reverse()
    gap = (wall.width - sum(_COLUMNS[place] for place in places)) // len(places)
    column = wall.x + gap
    for number, place in enumerate(places):
        box = wall._replace(x=column, width=_COLUMNS[place])
        column = box.right + gap
        if place == "winner":
            _draw_winner(page, box, seats[winner])
        elif place == "loser":
            _draw_loser(page, box, seats[1 - winner], step)
        elif place == "firework":
            weather.bursts(page, box, step + 2 * number, is_scattered=0 < number < len(places) - 1)
        else:
            _stand(page, box, art.pictures()[place])
