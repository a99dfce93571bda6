"""The review of a game: the chance of winning, the ratings, and luck apart from skill."""

from concurrent.futures import CancelledError
from dataclasses import replace

from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, PURPLE, RED
from retro_crib.c64.screen import WHOLE, Box
from retro_crib.players import coach
from retro_crib.rules.match import Game
from retro_crib.rules.reader import game_of
from retro_crib.scenes.pieces.cards import NAMES, SEAT_COLOURS
from retro_crib.scenes.review.fair_deal import FairDeal
from retro_crib.scenes.review.moves import Moves, worst
from retro_crib.scenes.ui.graphs import bars, squeezed
from retro_crib.scenes.ui.host import OpenMatch
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Scene, Script, Stage

_GRAPH = Box(6, 3, 32, 4)


def reviewable(sitting: OpenMatch) -> int:
    """How many games have a finished deal. A deal still in play is left out: it would show the computer's cards."""
    match = sitting.record.match
    return len(match.past) + bool(match.game and (len(match.game.deals) > 1 or match.deal.turn is None))


class Review(Scene):
    def __init__(self, stage: Stage, sitting: OpenMatch) -> None:
        super().__init__(stage)
        self.sitting, self.index = sitting, reviewable(sitting) - 1
        self.found: tuple[Game, coach.Review] | None = None
        self.progress = 0.0
        self.run(self._reviewing(self.index))

    def _reviewing(self, index: int) -> Script:
        def report(done: int, steps: int) -> None:
            if index != self.index or self.host.closing:
                raise CancelledError
            self.progress = done / steps

        def job() -> tuple[Game, coach.Review]:
            game = game_of(self.sitting.record, index)
            game = replace(game, deals=tuple(deal for deal in game.deals if deal.turn is None))
            return game, coach.review(game, report)

        self.found, self.progress = None, 0
        future = self.host.work(job)
        while not future.done():
            yield 0.1
        self.found, self.focus = future.result(), "Moves"

    def turn(self, by: int) -> None:
        self.index = (self.index + by) % reviewable(self.sitting)
        self.run(self._reviewing(self.index))

    def left(self) -> None:
        self.index = -1  # which ends the work

    def draw(self, page: Page) -> None:
        page.window(WHOLE, f"Review of game {self.index + 1}")
        if self.found:
            self._draw_findings(page, *self.found)
        else:
            page.centre(9, "The coach is going over it…")
            page.write(5, 11, ("▒" * round(30 * self.progress)).ljust(30, "·"), PURPLE)
        others = [("Earlier", lambda: self.turn(-1), "b"), ("Later", lambda: self.turn(1), "l")]
        page.buttons(23, ("Close", self.close, "q"), *others * (reviewable(self.sitting) > 1))

    def _draw_findings(self, page: Page, game: Game, review: coach.Review) -> None:
        page.write(6, 2, "Your chance of winning", DARK_GREY)
        wins = [verdict.win for verdict in review.verdicts] or [0.5]
        chances = squeezed([win for win in wins for _ in range(_GRAPH.width)], _GRAPH.width)
        bars(page, _GRAPH, [2 * win - 1 for win in chances], BLUE, gap=False)
        bars(page, _GRAPH._replace(y=_GRAPH.bottom), [1 - 2 * win for win in chances], RED, down=True, gap=False)
        for y, text in ((3, "100%"), (6, " 50%"), (10, "  0%")):
            page.write(1, y, text, DARK_GREY)
        for y, title in enumerate(("Rating", "", "Mean loss", "Mistakes", "Luck", "Skill"), 13):
            page.write(2, y, title, BLACK)
        for seat in (0, 1):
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
            page.label(13 + 13 * seat, 12, NAMES[seat], SEAT_COLOURS[seat], 12, ">")
            for y, value in enumerate(column, 13):
                page.write(13 + 13 * seat, y, f"{value:>12}", SEAT_COLOURS[seat])
        page.centre(19, "Luck and skill add up to the margin.", DARK_GREY)
        opener, mistakes = self.stage.opener, worst(review.verdicts)
        page.buttons(
            21,
            *[("Moves", opener(Moves, self.sitting, game, review.verdicts), "m")] * bool(review.verdicts),
            *[("Try again", opener(Moves, self.sitting, game, mistakes, True), "t")] * bool(mistakes),
            *[("Fair deal", opener(FairDeal, self.sitting, self.index), "f")] * game.over,
        )
