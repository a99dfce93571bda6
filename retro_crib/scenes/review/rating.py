"""A player's rating from game to game of the match."""

from functools import partial
from statistics import fmean

from retro_crib.c64.geometry import WIDTH, Box, Rect
from retro_crib.matches.cursor import Cursor
from retro_crib.players import coach
from retro_crib.scenes.context.context import Context, MatchScene
from retro_crib.scenes.pieces.portraits import draw_portrait
from retro_crib.scenes.ui import graphs, theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.stage import Script

_MOST_GAMES = 32  # Past this, the games that are rated are spread evenly over the match.
_STEADY = 5  # A change of fewer marks than this is no trend.


def _trend(early: int, late: int) -> str:
    if abs(late - early) < _STEADY:
        return "holding steady"
    return "improving" if late > early else "slipping"


class Rating(MatchScene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context, cursor)
        self.scoreboard = cursor.scoreboard
        finished = self.scoreboard.finished_games
        count = min(finished, _MOST_GAMES)
        self.games = [index * (finished - 1) // max(count - 1, 1) for index in range(count)]
        self.rate(self.seats.viewer)

    def rate(self, seat: int) -> None:
        self.seat = seat
        self.run(self._rating())

    def _rating(self) -> Script:
        for index in self.games:
            if (index, self.seat) not in self.cursor.losses:
                self.cursor.losses[index, self.seat] = yield from self.work(partial(self._loss, index, self.seat))

    def _loss(self, index: int, seat: int) -> float | None:
        return coach.mean_loss(self.scoreboard.finished_deals(index), seat)

    def draw(self, page: Page) -> None:
        who = self.seats[self.seat]
        losses = [self.cursor.losses.get((index, self.seat)) for index in self.games]
        ratings = [coach.rating(self.cursor.settings.game, loss) for loss in losses if loss is not None]
        page.sheet(f"{who.whose} rating, game by game")
        draw_portrait(page, 2, 4, self.cursor, self.seat)
        page.prose(Rect(64, 32, 240, 32), self._summary(ratings))
        graphs.well(page, Rect(8, 68, 304, 88))
        graphs.marks(page, Box(6, 10, _MOST_GAMES, 8), [rating.marks for rating in ratings], who.ink)
        page.write(WIDTH // 2, 164, "Expert rates 100. Luck has no part.", theme.NOTE, "^")
        buttons = [closing(self.close)]
        if self.seats.share_screen:
            buttons.append(Button("next", "Next player", partial(self.rate, 1 - self.seat), "n"))
        page.buttons(FOOT_ROW, *buttons)

    def _summary(self, ratings: list[coach.Rating]) -> str:
        if self.script:
            return f"Rating game {min(len(ratings) + 1, len(self.games))} of {len(self.games)}…"
        if not ratings:
            return "Finish a game to get a rating."
        if len(ratings) == 1:
            return f"Your one game rates {ratings[0].marks}.\nThat is {ratings[0].word} play."
        half = len(ratings) // 2
        early = round(fmean(rating.marks for rating in ratings[:half]))
        late = round(fmean(rating.marks for rating in ratings[half:]))
        return f"Earlier games rate {early}, and later ones {late}: you are {_trend(early, late)}."
