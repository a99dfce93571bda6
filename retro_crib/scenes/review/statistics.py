"""The statistics of this game and of the match, and the player's rating from game to game."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from retro_crib.c64.geometry import COLUMNS, WHOLE, Box
from retro_crib.c64.palette import BLACK, DARK_GREY, PURPLE
from retro_crib.matches.cursor import Cursor
from retro_crib.players import coach
from retro_crib.rules.match import Result
from retro_crib.scenes.context.context import Context, MatchScene
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.ui.controls import Act, Button, closing
from retro_crib.scenes.ui.graphs import bars, squeezed
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Script
from retro_crib.scenes.ui.text import cut, fitting

_HALF = 18  # columns
_RATED = 32  # games at most, spread evenly over the match


class Statistics(MatchScene):
    def __init__(self, context: Context, cursor: Cursor, then: Act | None = None) -> None:
        super().__init__(context, cursor)
        self.then = then
        self.scoreboard = cursor.scoreboard
        self.results = self.scoreboard.results()
        self.halves = [_Half(self.seats, self.results[-1:]), _Half(self.seats, self.results)]

    def draw(self, page: Page) -> None:
        last, helped = self.results[-1], sum(result.helped for result in self.results)
        for x, seat in zip((0, 20), self.seats.sides, strict=True):
            who, colour = self.seats[seat], self.seats[seat].colour
            page.old_fill(Box(x, 0, 20, 2), colour)
            page.old_tall(x + 1, 0, fitting(13, who.does("win"), who.name) if last.winner == seat else who.name, colour)
            page.old_figure(Box(x + 14, 0, 5, 2), self.scoreboard.scores[seat], colour)
        page.old_window(Box(0, 2, COLUMNS, 23))
        notes = [{2: "lurch", 3: "double lurch"}.get(last.worth, ""), self._help()]
        note = ", ".join(filter(None, notes))
        page.old_write(
            1,
            3,
            fitting(19, f"This game: {note}", f"Game: {note}", note, self._help()) if note else "This game",
            PURPLE,
        )
        page.old_write(21, 3, f"Match: {helped} helped" if 0 < helped < 1000 else "Match", PURPLE)
        for x, half in zip((1, 21), self.halves, strict=True):
            half.draw(page, x, self.context.catalogue[self.cursor.settings.game].figures)
        _figures(page, self.seats, 21, 21, "Games", self.scoreboard.tally())
        page.old_write(1, 21, f"Deals{len(last.deals):6}", BLACK)
        has_coach = coach.covers(self.cursor.settings.game)
        buttons = [closing(self.close)]
        if self.then:
            buttons = [Button("next", "Next", self.close, "n"), Button("table", "Table", super().close, "b")]
        if self.scoreboard.reviewable_games and has_coach:
            buttons.append(Button("review", "Review", self.context.opener(Review, self.cursor), "r"))
        if has_coach:
            buttons.append(Button("rating", "Rating", self.context.opener(Rating, self.cursor)))
        page.old_buttons(23, *buttons)

    def _help(self) -> str:
        game = self.scoreboard
        if not game.helped:
            return ""
        names = [self.seats[seat].name for seat in game.helped_seats]
        return f"help for {names[0]}" if len(names) == 1 else "helped"

    def held(self) -> None:
        super().close()
        self.stage.top.held()

    def close(self) -> None:
        super().close()
        if self.then:
            self.then()


def _figures(page: Page, seats: Seats, x: int, y: int, title: str, pair: Sequence[object]) -> None:
    page.old_write(x, y, title, BLACK)
    for left, seat in zip((x + 5, x + 12), seats.sides, strict=True):
        page.old_write(left, y, f"{pair[seat]:>6}", seats[seat].colour)


class _Half:
    """Half of the screen: two graphs, with the viewer's bars above the other's, and their totals."""

    def __init__(self, seats: Seats, results: Sequence[Result]) -> None:
        series = list(zip(*(deal for result in results for deal in result.deals), strict=True))
        self.seats, self.count = seats, len(series[0])
        self.totals = [sum(values) for values in series]
        self.bars = [squeezed(values, _HALF) for values in series]

    def draw(self, page: Page, x: int, titles: tuple[str, str]) -> None:
        seats = self.seats
        for figure, title in enumerate(titles):
            y, most = 5 + 6 * figure, max(*self.bars[figure], *self.bars[2 + figure])
            page.old_write(
                x, y, f"{title}{f'best {most:.0f}' if most else 'none yet':>{_HALF - len(title)}}", DARK_GREY
            )
            for top, seat in zip((y + 1, y + 3), seats.sides, strict=True):
                shares = [0.9 * value / max(most, 1) for value in self.bars[2 * seat + figure]]
                bars(page, Box(x, top, _HALF, 2), shares, seats[seat].colour, down=seat == seats.sides[1])
            _figures(page, seats, x, 18 + figure, title, self.totals[figure::2])
        _figures(page, seats, x, 17, "", [cut(seat.name, 6) for seat in seats.both])
        means = [f"{sum(pair) / self.count:.1f}" for pair in (self.totals[:2], self.totals[2:])]
        _figures(page, seats, x, 20, "Mean", means)


class Rating(MatchScene):
    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context, cursor)
        self.scoreboard = cursor.scoreboard
        finished = self.scoreboard.finished_games
        count = min(finished, _RATED)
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
        losses = [loss for index in self.games if (loss := self.cursor.losses.get((index, self.seat))) is not None]
        marks = [coach.rating(self.cursor.settings.game, loss)[0] for loss in losses]
        page.old_window(WHOLE, f"{self.seats[self.seat].whose} rating, game by game")
        bars(page, Box(6, 3, _RATED, 10), [mark / 100 for mark in marks], self.seats[self.seat].colour)
        for y, text in ((3, "100"), (7, " 50"), (12, "  0")):
            page.old_write(2, y, text, DARK_GREY)
        if self.script:
            text = f"Rating game {len(losses) + 1} of {len(self.games)}…"
        elif len(marks) < 2:
            text = f"Your one game rates {marks[0]}." if marks else "Finish a game to get a rating."
        else:
            early, late = fmean(marks[: len(marks) // 2]), fmean(marks[len(marks) // 2 :])
            trend = "holding steady" if abs(late - early) < 5 else "improving" if late > early else "slipping"
            text = f"Earlier games rate {early:.0f}, and later ones {late:.0f}: you are {trend}."
        page.old_prose(Box(2, 15, COLUMNS - 4, 3), text, BLACK)
        page.old_prose(Box(2, 19, COLUMNS - 4, 3), "100 is Expert's play. Luck has no part in it.", DARK_GREY)
        other = (
            [Button("next", "Next player", partial(self.rate, 1 - self.seat), "n")] if self.seats.share_screen else []
        )
        page.old_buttons(23, closing(self.close), *other)
