"""The review of a game: the chance of winning, the ratings, and luck apart from skill."""

from concurrent.futures import CancelledError
from typing import NamedTuple

from retro_crib.c64.geometry import COLUMNS, WIDTH, Box, Rect
from retro_crib.matches.cursor import Cursor
from retro_crib.players import coach
from retro_crib.rules.match import Game
from retro_crib.scenes.context.context import Context, MatchScene
from retro_crib.scenes.pieces import portraits
from retro_crib.scenes.review import glance
from retro_crib.scenes.review.fair_deal import FairDeal
from retro_crib.scenes.review.mistakes import Mistakes
from retro_crib.scenes.review.moves import Moves
from retro_crib.scenes.ui import graphs, theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.figures import draw_turning, facing
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, LINE, Page
from retro_crib.scenes.ui.stage import Script
from retro_crib.scenes.ui.text import fitting

_CLOSED = -1  # No game has this index, so the work on any game stops.
_BUTTON_COLUMN = 27
_BUTTON_WIDTH = 12
_PROGRESS = Rect(48, 104, 224, 8)


class _Side(NamedTuple):
    """Where one seat's name and rating stand. The two alignments are for text at the edge and beside the middle."""

    x: int
    outward: str
    portrait_column: int
    rating_x: int
    inward: str


_SIDES = (_Side(8, "<", 2, 128, ">"), _Side(WIDTH - 8, ">", COLUMNS - 2 - portraits.SIZE, 192, "<"))


class Review(MatchScene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context, cursor)
        self.scoreboard = cursor.scoreboard
        self.index = self.scoreboard.reviewable_games - 1
        self.found: tuple[Game, coach.Review] | None = None
        self.progress = 0.0
        self.focus = "close"
        self.run(self._reviewing(self.index))

    def _reviewing(self, index: int) -> Script:
        def report(done: int, steps: int) -> None:
            if index != self.index or self.platform.closing:
                raise CancelledError
            self.progress = done / steps

        def job() -> tuple[Game, coach.Review]:
            game = self.scoreboard.finished_deals(index)
            return game, coach.review(game, report)

        self.found = None
        self.progress = 0
        future = self.platform.work(job)
        while not future.done():
            yield 0.1
        self.found = future.result()
        self.focus = "moves"

    def turn(self, by: int) -> None:
        self.index = (self.index + by) % self.scoreboard.reviewable_games
        self.run(self._reviewing(self.index))

    def left(self) -> None:
        self.index = _CLOSED

    def draw(self, page: Page) -> None:
        page.sheet(f"Review of game {self.index + 1}")
        buttons = [closing(self.close)]
        if self.found:
            game, review = self.found
            self._draw_chances(page, review)
            self._draw_buttons(page, game, review)
            self._draw_ratings(page, review)
            self._draw_figures(page, review)
            if game.settings.game in glance.PAGES:
                deals = self.context.opener(glance.Glance, self.cursor, game)
                buttons.append(Button("deals", "Deals", deals, glance.KEY))
            if game.over:
                buttons.append(Button("fair", "Fair deal", self.context.opener(FairDeal, self.cursor, self.index), "f"))
        else:
            page.write(WIDTH // 2, 80, "The coach is going over it…", theme.TEXT, "^")
            graphs.well(page, _PROGRESS.grown(4))
            page.rect(_PROGRESS._replace(width=round(_PROGRESS.width * self.progress)), theme.VALUE)
        page.buttons(FOOT_ROW, *buttons)
        if self.scoreboard.reviewable_games > 1:
            draw_turning(page, self.turn)

    def _draw_chances(self, page: Page, review: coach.Review) -> None:
        viewer = self.seats[self.seats.viewer]
        graphs.well(page, Rect(4, 24, 208, 68))
        title = fitting(24, f"{viewer.whose} chance of winning", f"{viewer.whose} chance to win")
        page.write(108, 28, title, theme.TEXT, "^")
        inks = viewer.ink, self.seats[self.seats.other].ink
        graphs.chances(page, Box(6, 5, 20, 6), review.chances(self.seats.viewer), inks)

    def _draw_buttons(self, page: Page, game: Game, review: coach.Review) -> None:
        opener = self.context.opener
        to_retry = review.moves_to_retry(*(seat for seat in (0, 1) if self.seats[seat].is_local))
        moves = opener(Moves, self.cursor, game, review.verdicts) if review.verdicts else None
        listing = opener(Mistakes, self.cursor, review) if review.mistakes(0, 1) or review.miscounts else None
        retry = opener(Moves, self.cursor, game, to_retry, True) if to_retry else None
        page.button(_BUTTON_COLUMN, 3, Button("moves", "Moves", moves, "m"), _BUTTON_WIDTH)
        page.button(_BUTTON_COLUMN, 6, Button("mistakes", "Mistakes", listing, "x"), _BUTTON_WIDTH)
        page.button(_BUTTON_COLUMN, 9, Button("retry", "Retry", retry, "t"), _BUTTON_WIDTH)

    def _draw_ratings(self, page: Page, review: coach.Review) -> None:
        graphs.well(page, Rect(4, 96, WIDTH - 8, 80))
        page.write(WIDTH // 2, 102, "Rating", theme.HEADING, "^")
        for seat, side in zip(self.seats.sides, _SIDES, strict=True):
            who = self.seats[seat]
            rating = review.rating(seat)
            page.write(side.x, 100, who.name, who.ink, side.outward)
            page.write(side.x, 112, rating.word.capitalize() if rating else "Not rated", theme.NOTE, side.outward)
            portraits.draw_portrait(page, side.portrait_column, 16, self.cursor, seat, len(self.cursor.view.events))
            if rating:
                page.figure(side.rating_x, 99, rating.marks, who.ink, side.inward)

    def _draw_figures(self, page: Page, review: coach.Review) -> None:
        left, right = self.seats.sides
        labels = ("Mistakes", "Points lost", "Luck", "Skill")
        lines = zip(labels, _figures(review, left), _figures(review, right), strict=True)
        inks = self.seats[left].ink, self.seats[right].ink
        for index, (label, *pair) in enumerate(lines):
            facing(page, Box(8, 0, 24), 128 + LINE * index, label, pair, inks)


def _figures(review: coach.Review, seat: int) -> list[object]:
    luck, skill = review.luck_and_skill(seat, 1)
    return [review.mistake_count(seat), f"{review.losses(seat).total:.1f}", f"{luck:+.1f}", f"{skill:+.1f}"]
