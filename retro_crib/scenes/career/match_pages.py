"""The pages of "Your record" for the matches that were played to their end."""

from collections.abc import Sequence

from retro_crib.c64.geometry import WIDTH, Box, Rect
from retro_crib.c64.palette import CYAN, LIGHT_RED
from retro_crib.matches.career_summary import CareerSummary, DatedMatch
from retro_crib.rules.house_rules import OPEN
from retro_crib.rules.settings import Settings
from retro_crib.scenes.context.opponents import OPPONENTS
from retro_crib.scenes.context.seats import player_name
from retro_crib.scenes.pieces.match_marks import title_of
from retro_crib.scenes.ui import graphs, theme
from retro_crib.scenes.ui.figures import counted
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.text import fitting

_INKS = (CYAN, LIGHT_RED)  # The player's comes first.
_LATEST = 4  # So many matches against the computer are listed.
_LATEST_OF_PEOPLE = 4
_PEOPLES_HEIGHT = 32


def note_on_matches(summary: CareerSummary) -> str:
    best = summary.best_club_card
    if best is None:
        return ""
    return f"Best card: {counted(best.points[0], 'point')}, {counted(best.wins[0], 'win')}, {best.spread:+}"


def draw_matches(summary: CareerSummary, page: Page) -> None:
    kinds = [kind for kind in Settings.of(summary.game).choices("match") if kind != OPEN]
    graphs.well(page, Rect(4, 36, WIDTH - 8, 68))
    for place, kind in enumerate(kinds):
        _draw_kind(page, 5 + 2 * place, kind, *summary.matches_won_and_lost(kind))
    latest = summary.matches[-_LATEST:][::-1]
    graphs.well(page, Rect(4, 112, WIDTH - 8, 4 + LINE * _LATEST))
    for place, (match, _, date) in enumerate(latest):
        y = 116 + LINE * place
        page.write(8, y, "Lost" if match.winner else "Won", _INKS[match.winner])
        page.write(88, y, f"{match.points[0]}-{match.points[1]}", theme.TEXT, ">")
        page.write(96, y, OPPONENTS[match.level].name, theme.HEADING)
        page.write(144, y, title_of(match.kind), theme.TEXT)
        page.write(WIDTH - 8, y, date, theme.NOTE, ">")


def _draw_kind(page: Page, row: int, kind: str, won: int, lost: int) -> None:
    """Write how many matches of one kind the player has won, beside a bar that shows the share."""
    y = 8 * row + 1
    page.write(8, y, title_of(kind), theme.HEADING)
    if not won + lost:
        page.write(WIDTH - 8, y, "Not played", theme.NOTE, ">")
        return
    graphs.balance(page, Box(11, row, 14), won, lost, _INKS)
    page.write(WIDTH - 8, y, fitting(13, f"Won {won} of {won + lost}", f"{won} of {won + lost}"), theme.TEXT, ">")


def draw_matches_of_people(matches: Sequence[DatedMatch], page: Page) -> None:
    for place, (match, names, date) in enumerate(matches[-_LATEST_OF_PEOPLE:][::-1]):
        top = 36 + _PEOPLES_HEIGHT * place
        winner = match.winner
        loser = 1 - winner
        graphs.well(page, Rect(8, top + 1, WIDTH - 16, _PEOPLES_HEIGHT - 3))
        page.write(16, top + 4, f"{player_name(names, winner)} beat {player_name(names, loser)}", _INKS[winner])
        page.write(WIDTH - 16, top + 4, f"{match.points[winner]}-{match.points[loser]}", theme.HEADING, ">")
        page.write(16, top + 16, title_of(match.kind), theme.TEXT)
        page.write(WIDTH - 16, top + 16, date, theme.NOTE, ">")
