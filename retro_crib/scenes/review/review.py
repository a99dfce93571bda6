"""The review of a game: the chance of winning, the ratings, and luck apart from skill."""

from concurrent.futures import CancelledError

from retro_crib.c64.geometry import WHOLE, Box
from retro_crib.c64.palette import BLACK, DARK_GREY, PURPLE
from retro_crib.matches.cursor import Cursor
from retro_crib.players import coach
from retro_crib.rules.match import Game
from retro_crib.scenes.context.context import Context, MatchScene
from retro_crib.scenes.review.fair_deal import FairDeal
from retro_crib.scenes.review.moves import Moves, chance, worst
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.graphs import bars, squeezed
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Script

_GRAPH = Box(6, 4, 32, 3)


class Review(MatchScene):
    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context, cursor)
        self.scoreboard = cursor.scoreboard
        self.index = self.scoreboard.reviewable_games - 1
        self.found: tuple[Game, coach.Review] | None = None
        self.progress = 0.0
        self.run(self._reviewing(self.index))

    def _reviewing(self, index: int) -> Script:
        def report(done: int, steps: int) -> None:
            if index != self.index or self.platform.closing:
                raise CancelledError
            self.progress = done / steps

        def job() -> tuple[Game, coach.Review]:
            game = self.scoreboard.finished_deals(index)
            return game, coach.review(game, report)

        self.found, self.progress = None, 0
        future = self.platform.work(job)
        while not future.done():
            yield 0.1
        self.found, self.focus = future.result(), "moves"

    def turn(self, by: int) -> None:
        self.index = (self.index + by) % self.scoreboard.reviewable_games
        self.run(self._reviewing(self.index))

    def left(self) -> None:
        self.index = -1  # which ends the work

    def draw(self, page: Page) -> None:
        page.old_window(WHOLE, f"Review of game {self.index + 1}")
        if self.found:
            self._draw_findings(page, *self.found)
        else:
            page.old_centre(9, "The coach is going over it…")
            page.old_write(5, 11, ("▒" * round(30 * self.progress)).ljust(30, "·"), PURPLE)
        buttons = [closing(self.close)]
        if self.scoreboard.reviewable_games > 1:
            buttons.append(Button("earlier", "Back", lambda: self.turn(-1), "b"))
            buttons.append(Button("later", "Next", lambda: self.turn(1), "n"))
        page.old_buttons(23, *buttons)

    def _draw_findings(self, page: Page, game: Game, review: coach.Review) -> None:
        seats = self.seats
        page.old_write(6, 2, f"{seats[seats.viewer].whose} chance of winning", DARK_GREY)
        wins = [chance(verdict, seats.viewer) for verdict in review.verdicts] or [0.5]
        chances = squeezed([win for win in wins for _ in range(_GRAPH.width)], _GRAPH.width)
        bars(page, _GRAPH, [2 * win - 1 for win in chances], seats[seats.viewer].colour, gap=False)
        bars(
            page,
            _GRAPH._replace(y=_GRAPH.bottom),
            [1 - 2 * win for win in chances],
            seats[seats.other].colour,
            down=True,
            gap=False,
        )
        for y, text in ((4, "100%"), (9, "  0%")):
            page.old_write(1, y, text, DARK_GREY)
        for y, title in enumerate(("Rating", "", "Mean loss", "Mistakes", "Luck", "Skill"), 13):
            page.old_write(2, y, title, BLACK)
        for x, seat in zip((13, 26), seats.sides, strict=True):
            marks, word = coach.rating(game.settings.game, review.loss[seat])
            faults = sum(verdict.seat == seat and verdict.grade in coach.GRADES[1:] for verdict in review.verdicts)
            column = (
                marks,
                word,
                f"{review.loss[seat]:.2f}",
                faults,
                f"{review.luck[seat]:+.1f}",
                f"{review.skill[seat]:+.1f}",
            )
            page.old_write(x, 11, f"{seats[seat].name:>12}", seats[seat].colour)
            for y, value in enumerate(column, 13):
                page.old_write(x, y, f"{value:>12}", seats[seat].colour)
        opener, mistakes, buttons = self.context.opener, worst(review.verdicts, seats), []
        if review.verdicts:
            buttons.append(Button("moves", "Moves", opener(Moves, self.cursor, game, review.verdicts), "m"))
        if mistakes:
            buttons.append(Button("retry", "Retry", opener(Moves, self.cursor, game, mistakes, True), "t"))
        if game.over:
            buttons.append(Button("fair", "Fair deal", opener(FairDeal, self.cursor, self.index), "f"))
        page.old_buttons(21, *buttons)
