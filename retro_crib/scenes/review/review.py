"""The review of a game: the chance of winning, the ratings, and luck apart from skill."""

from concurrent.futures import CancelledError
from dataclasses import replace

from retro_crib.c64.palette import BLACK, DARK_GREY, PURPLE
from retro_crib.c64.screen import WHOLE, Box
from retro_crib.matches.store import OpenMatch
from retro_crib.players import coach
from retro_crib.record.reader import game_of
from retro_crib.rules.match import Game, Match
from retro_crib.scenes.club.club import Club, MatchScene
from retro_crib.scenes.review.fair_deal import FairDeal
from retro_crib.scenes.review.moves import Moves, chance, worst
from retro_crib.scenes.ui.graphs import bars, squeezed
from retro_crib.scenes.ui.page import Button, Page, closing
from retro_crib.scenes.ui.stage import Script

_GRAPH = Box(6, 4, 32, 3)


def reviewable(match: Match) -> int:
    """How many games have a finished deal. A deal still in play is left out: it would show the other side's cards."""
    begun = match.game and (len(match.game.deals) > 1 or match.deal.turn is None)
    return len(match.past) + 1 if begun else len(match.past)


class Review(MatchScene):
    def __init__(self, club: Club, match: OpenMatch) -> None:
        super().__init__(club, match)
        self.index = reviewable(self.record.match) - 1
        self.found: tuple[Game, coach.Review] | None = None
        self.progress = 0.0
        self.run(self._reviewing(self.index))

    def _reviewing(self, index: int) -> Script:
        def report(done: int, steps: int) -> None:
            if index != self.index or self.platform.closing:
                raise CancelledError
            self.progress = done / steps

        def job() -> tuple[Game, coach.Review]:
            game = game_of(self.record, index)
            game = replace(game, deals=tuple(deal for deal in game.deals if deal.turn is None))
            return game, coach.review(game, report)

        self.found, self.progress = None, 0
        future = self.platform.work(job)
        while not future.done():
            yield 0.1
        self.found, self.focus = future.result(), "moves"

    def turn(self, by: int) -> None:
        self.index = (self.index + by) % reviewable(self.record.match)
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
        buttons = [closing(self.close)]
        if reviewable(self.record.match) > 1:
            buttons.append(Button("earlier", "Back", lambda: self.turn(-1), "b"))
            buttons.append(Button("later", "Next", lambda: self.turn(1), "n"))
        page.buttons(23, *buttons)

    def _draw_findings(self, page: Page, game: Game, review: coach.Review) -> None:
        seats = self.seats
        page.write(6, 2, f"{seats[seats.viewer].whose} chance of winning", DARK_GREY)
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
            page.write(1, y, text, DARK_GREY)
        for y, title in enumerate(("Rating", "", "Mean loss", "Mistakes", "Luck", "Skill"), 13):
            page.write(2, y, title, BLACK)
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
            page.write(x, 11, f"{seats[seat].name:>12}", seats[seat].colour)
            for y, value in enumerate(column, 13):
                page.write(x, y, f"{value:>12}", seats[seat].colour)
        opener, mistakes, buttons = self.club.opener, worst(review.verdicts, seats), []
        if review.verdicts:
            buttons.append(Button("moves", "Moves", opener(Moves, self.open_match, game, review.verdicts), "m"))
        if mistakes:
            buttons.append(Button("retry", "Retry", opener(Moves, self.open_match, game, mistakes, True), "t"))
        if game.over:
            buttons.append(Button("fair", "Fair deal", opener(FairDeal, self.open_match, self.index), "f"))
        page.buttons(21, *buttons)
