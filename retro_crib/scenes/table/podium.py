"""The two players behind the table at an ending: the winner with the cup, and the loser under a cloud."""

from collections.abc import Sequence

from retro_crib.c64 import art, lettering, stamps
from retro_crib.c64.art import Picture
from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import BLACK, CYAN
from retro_crib.scenes.context.opponents import OPPONENTS, Mood
from retro_crib.scenes.context.seats import YOU, Seat, Seats
from retro_crib.scenes.pieces import room, weather
from retro_crib.scenes.ui.page import Page

_FIGURE = 7  # A player is this many cells wide.
_SUNK_ROWS = 6  # So many rows of a beaten player show above the table.


def _person(page: Page, who: Seat, mood: Mood) -> Picture:
    if who.name == YOU:
        return art.pictures()[f"seated-joystick-{mood.value}"]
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


def _stand(page: Page, wall: Box, column: int, figures: Sequence[Picture]) -> None:
    for figure in figures:
        page.paint(8 * column, wall.rect.bottom - len(figure), figure)
        column += room.columns_of(figure)


def draw_podium(page: Page, wall: Box, seats: Seats, winner: int, skunks: int, step: int) -> None:
    """Each player is on the side of their plate. Any skunks keep the loser company."""
    is_left = winner == seats.sides[0]

    def placed(first: int, columns: int) -> Box:
        """Count columns from the winner's edge of the wall."""
        return wall._replace(x=first if is_left else wall.width - first - columns, width=columns)

    stars = [_winner(page, seats[winner]), art.pictures()["trophy"]]
    company = [art.pictures()["skunk"]] * skunks
    star_columns = sum(map(room.columns_of, stars))
    company_columns = sum(map(room.columns_of, company))
    spare = wall.width - star_columns - company_columns - _FIGURE
    if spare < 0:
        # Two skunks leave no room for the cup.
        spare += room.columns_of(stars.pop())
        star_columns = _FIGURE
    margin = min(spare // 6, 2)
    outside = min(spare - margin, max((spare - margin) // 2, 7))
    inside = spare - margin - outside

    _stand(page, wall, placed(outside, star_columns).x, stars if is_left else stars[::-1])
    _stand(page, wall, placed(outside + star_columns + inside, company_columns).x, company)
    _draw_loser(page, placed(wall.width - margin - _FIGURE, _FIGURE), seats[1 - winner], step)
    weather.bursts(page, placed(0, outside), step)
    weather.bursts(page, placed(outside + star_columns, inside), step + 6, is_scattered=True)
