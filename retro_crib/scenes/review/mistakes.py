"""The list of each side's mistakes and miscounts, the costliest first."""

from typing import NamedTuple

from retro_crib.c64.geometry import WIDTH, Rect
from retro_crib.matches.cursor import Cursor
from retro_crib.players import coach
from retro_crib.players.coach import Miscount, Verdict
from retro_crib.scenes.context.context import Context, MatchScene
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.review.moves import told
from retro_crib.scenes.ui import graphs, theme
from retro_crib.scenes.ui.controls import closing
from retro_crib.scenes.ui.figures import counted, draw_turning
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, LINE, Page
from retro_crib.scenes.ui.text import fitting, sentence

_ON_A_PAGE = 3
_PITCH = 40
_LETTERS = 36


class _Listing(NamedTuple):
    """One page of the list."""

    seat: int
    findings: list[Verdict | Miscount]


def _listings(review: coach.Review, seat: int) -> list[_Listing]:
    findings = review.mistakes(seat) + [each for each in review.miscounts_of(seat) if not each.is_mistake]
    return [_Listing(seat, findings[first : first + _ON_A_PAGE]) for first in range(0, len(findings), _ON_A_PAGE)]


def _claim(miscount: Miscount) -> str:
    claimed = f"Claimed {miscount.claimed} of {miscount.due}"
    if miscount.given:
        return f"{claimed}; muggins took {miscount.given}."
    return f"{claimed}." if miscount.lost else f"{claimed}, at no cost."


class Mistakes(MatchScene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context, cursor: Cursor, review: coach.Review) -> None:
        super().__init__(context, cursor)
        self.review = review
        self.listings = [listing for seat in self.seats.order for listing in _listings(review, seat)]
        self.number = 0
        self.focus = "next" if len(self.listings) > 1 else "close"

    def turn(self, by: int) -> None:
        self.number = (self.number + by) % len(self.listings)

    def draw(self, page: Page) -> None:
        seat, findings = self.listings[self.number]
        page.sheet(f"{self.seats[seat].whose} mistakes")
        page.write(16, 28, f"Page {self.number + 1} of {len(self.listings)}", theme.NOTE)
        page.write(WIDTH - 16, 28, "Points lost", theme.NOTE, ">")
        for index, finding in enumerate(findings):
            top = 40 + _PITCH * index
            graphs.well(page, Rect(8, top, WIDTH - 16, _PITCH - 4))
            self._draw_finding(page, top + 8, finding)
        page.write(WIDTH // 2, 164, self._tally(seat), theme.TEXT, "^")
        page.buttons(FOOT_ROW, closing(self.close))
        if len(self.listings) > 1:
            draw_turning(page, self.turn)

    def _draw_finding(self, page: Page, y: int, finding: Verdict | Miscount) -> None:
        deal = f"Deal {finding.deal + 1}"
        if isinstance(finding, Miscount):
            title = f"{deal}, {finding.kind}"
            if finding.kind in ("hand", "crib") and finding.before.due:
                cards.spelled(page, 16 + 8 * (len(title) + 1), y, finding.before.due.cards)
            detail = _claim(finding)
        else:
            title = f"{deal}, a {finding.grade}"
            played = sentence(told(finding.move))
            best = told(finding.best).removeprefix(f"{finding.best.verb} ")
            detail = fitting(_LETTERS, f"{played}; best was {best}.", f"{played}; best {best}.")
        page.write(16, y, title, theme.HEADING)
        page.write(WIDTH - 16, y, f"{finding.loss:.1f}", self.seats[finding.seat].ink, ">")
        page.write(16, y + LINE, detail)

    def _tally(self, seat: int) -> str:
        count = self.review.mistake_count(seat)
        moves = len(self.review.moves_to_retry(seat))
        if count == moves:
            return counted(count, "mistake")
        return f"{counted(count, 'mistake')}: {counted(moves, 'move')}, {counted(count - moves, 'miscount')}"
