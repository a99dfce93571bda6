"""The statistics of this game and of the match, and the player's rating from game to game."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, PURPLE, RED
from retro_crib.c64.screen import COLUMNS, WHOLE, Box
from retro_crib.players import coach
from retro_crib.rules.match import Result
from retro_crib.rules.reader import game_of
from retro_crib.scenes.pieces.cards import NAMES, SEAT_COLOURS
from retro_crib.scenes.review.review import Review, reviewable
from retro_crib.scenes.ui.graphs import bars, squeezed
from retro_crib.scenes.ui.host import OpenMatch
from retro_crib.scenes.ui.page import Act, Page
from retro_crib.scenes.ui.stage import Scene, Script, Stage

_FIGURES = {"classic": ("Play", "Show"), "grid": ("Lines", "Extra")}
_HALF = 18  # columns
_RATED = 32  # games at most, spread evenly over the match


class Statistics(Scene):
    def __init__(self, stage: Stage, sitting: OpenMatch, then: Act | None = None) -> None:
        super().__init__(stage)
        self.sitting, self.then, self.match = sitting, then, sitting.record.match
        self.results = self.match.results()
        self.sides = [_Side(self.results[-1:]), _Side(self.results)]

    def draw(self, page: Page) -> None:
        lurch = ("", "", ": a lurch", ": a double lurch")[self.results[-1].worth]
        page.window(WHOLE, f"Statistics{lurch}", DARK_GREY)
        for seat, points in enumerate(self.match.scores):
            text = f"{(('You win', 'C64 wins') if self.results[-1].winner == seat else NAMES)[seat]}  {points}"
            page.label(20 * seat, 1, text, SEAT_COLOURS[seat], 20, "^")
        helped = sum(result.helped for result in self.results)
        page.write(1, 2, "This game" + " (helped)" * self.results[-1].helped, PURPLE)
        page.write(21, 2, "Match" + f" ({helped} helped)" * (0 < helped < 1000), PURPLE)
        for x, side in zip((1, 21), self.sides, strict=True):
            side.draw(page, x, _FIGURES[self.match.settings.game])
        _figures(page, 21, 21, "Games", self.match.tally())
        page.write(1, 21, f"Deals{len(self.results[-1].deals):13}", BLACK)
        page.buttons(
            23,
            ("Next" if self.then else "Close", self.close, "n"),
            *[("Table", super().close, "b")] * bool(self.then),
            *[("Review", self.stage.opener(Review, self.sitting), "r")] * (reviewable(self.sitting) > 0),
            ("Rating", self.stage.opener(Rating, self.sitting), "t"),
        )

    def held(self) -> None:
        super().close()
        self.stage.top.held()

    def close(self) -> None:
        super().close()
        if self.then:
            self.then()


def _figures(page: Page, x: int, y: int, title: str, pair: Sequence[object]) -> None:
    page.write(x, y, title, BLACK)
    for seat, value in enumerate(pair):
        page.write(x + 5 + 7 * seat, y, f"{value:>6}", SEAT_COLOURS[seat])


class _Side:
    """Half of the screen: two graphs, with the player's bars above the computer's, and their totals."""

    def __init__(self, results: Sequence[Result]) -> None:
        series = list(zip(*(deal for result in results for deal in result.deals), strict=True))
        self.count = len(series[0])
        self.totals = [sum(values) for values in series]
        self.bars = [squeezed(values, _HALF) for values in series]

    def draw(self, page: Page, x: int, titles: tuple[str, str]) -> None:
        for figure, title in enumerate(titles):
            y, most = 3 + 7 * figure, max(1, *self.bars[figure], *self.bars[2 + figure])
            page.label(x, y, f"{title}{f'top {most:.0f}':>{_HALF - len(title)}}", DARK_GREY)
            for seat, colour in enumerate((BLUE, RED)):
                shares = [value / most for value in self.bars[2 * seat + figure]]
                bars(page, Box(x, y + 1 + 3 * seat, _HALF, 3), shares, colour, down=seat == 1)
            _figures(page, x, 18 + figure, title, self.totals[figure::2])
        page.label(x, 17, f"Total{'▲You':>6}{'▼C64':>7}", DARK_GREY)
        means = [f"{sum(self.totals[2 * seat :][:2]) / self.count:.1f}" for seat in (0, 1)]
        _figures(page, x, 20, "Mean", means)


class Rating(Scene):
    def __init__(self, stage: Stage, sitting: OpenMatch) -> None:
        super().__init__(stage)
        self.sitting, match = sitting, sitting.record.match
        finished = len(match.past) + (match.open_game is None)
        count = min(finished, _RATED)
        self.games = [index * (finished - 1) // max(count - 1, 1) for index in range(count)]
        self.run(self._rating())

    def _rating(self) -> Script:
        for index in self.games:
            if index not in self.sitting.losses:
                self.sitting.losses[index] = yield from self.work(partial(self._loss, index))

    def _loss(self, index: int) -> float | None:
        return coach.mean_loss(game_of(self.sitting.record, index), 0)

    def draw(self, page: Page) -> None:
        match = self.sitting.record.match
        losses = [loss for index in self.games if (loss := self.sitting.losses.get(index)) is not None]
        marks = [coach.rating(match.settings.game, loss)[0] for loss in losses]
        page.window(WHOLE, "Your rating, game by game")
        bars(page, Box(6, 3, _RATED, 10), [mark / 100 for mark in marks], BLUE)
        for y, text in ((3, "100"), (7, " 50"), (12, "  0")):
            page.write(2, y, text, DARK_GREY)
        if self.script:
            text = f"Rating game {len(losses) + 1} of {len(self.games)}…"
        elif len(marks) < 2:
            text = f"Your one game rates {marks[0]}." if marks else "Finish a game to get a rating."
        else:
            early, late = fmean(marks[: len(marks) // 2]), fmean(marks[len(marks) // 2 :])
            trend = "holding steady" if abs(late - early) < 5 else "improving" if late > early else "slipping"
            text = f"Earlier games rate {early:.0f}, and later ones {late:.0f}: you are {trend}."
        page.prose(Box(2, 15, COLUMNS - 4, 3), text, BLACK)
        page.prose(Box(2, 19, COLUMNS - 4, 3), "100 is Expert's play. Luck has no part in it.", DARK_GREY)
        page.buttons(23, ("Close", self.close, ""))
