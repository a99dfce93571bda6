"""A finished deal at a glance. Each game draws its own page, and this scene turns from deal to deal."""

from collections.abc import Callable
from functools import partial

from retro_crib.c64.geometry import WHOLE, WIDTH
from retro_crib.matches.cursor import Cursor
from retro_crib.players import coach
from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Game
from retro_crib.scenes.context.context import Context, MatchScene
from retro_crib.scenes.review import glance_classic, glance_grid
from retro_crib.scenes.review.glance_page import GlancePage, Looker
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.stage import Script
from retro_crib.scenes.ui.text import fitting

PAGES: dict[str, Callable[[Deal, Looker], GlancePage]] = {
    "classic": glance_classic.page_for,
    "grid": glance_grid.page_for,
}
KEY = "l"
_TITLE_LETTERS = 38


class Glance(MatchScene):
    """It opens on the latest finished deal: that of the match, or that of a game which a review gives it."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context, cursor: Cursor, game: Game | None = None) -> None:
        super().__init__(context, cursor)
        self.game = game or cursor.scoreboard.finished_deals(cursor.scoreboard.reviewable_games - 1)
        self.index = len(self.game.deals) - 1
        self.seat = cursor.seat  # It is whose moves are judged.
        self._open()

    @property
    def _may_advise(self) -> bool:
        """Turning the coach off bars help only until the game ends."""
        return self.cursor.has_coach or self.game.over

    def _open(self) -> None:
        looker = Looker(self.seat, self.cursor.shares_screen)
        self.contents: GlancePage = PAGES[self.game.settings.game](self.game.deals[self.index], looker)
        self.is_coached = self._may_advise and coach.covers(self.game.settings.game)
        self.stop_script()
        if self.is_coached:
            self.run(self._judging(self.contents))

    def _judging(self, contents: GlancePage) -> Script:
        self.contents = yield from self.work(contents.judged)
        if self.focus == "close":
            self.focus = ""  # It goes to the first control, which is the first finding if there is a list of them.

    def turn(self, by: int) -> None:
        self.index = (self.index + by) % len(self.game.deals)
        self._open()

    def change_seat(self) -> None:
        self.seat = 1 - self.seat
        self._open()

    def draw(self, page: Page) -> None:
        if self.is_coached and not self._may_advise:
            # The person at the other screen has just turned the coach off.
            self._open()
        page.sprites = ()
        page.fill(WHOLE, theme.FRAME)
        page.tall(WIDTH // 2, 0, self._title(), theme.HEADING, "^")
        self.contents.draw(page, self.seats, "The coach is going over it…" if self.is_coached else "The coach is off.")
        buttons = [closing(self.close)]
        if len(self.game.deals) > 1:
            buttons.append(Button("back", "Back", partial(self.turn, -1), "b"))
            buttons.append(Button("next", "Next", partial(self.turn, 1), "n"))
        if self.cursor.shares_screen and self.is_coached:
            buttons.append(Button("swap", "Swap", self.change_seat, "p"))
        page.buttons(FOOT_ROW, *buttons)

    def typed(self, key: str) -> bool:
        """The key that opened it closes it."""
        if key.lower() == KEY:
            self.close()
        return key.lower() == KEY

    def _title(self) -> str:
        deal = self.game.deals[self.index]
        made = [f"{self.seats[seat].name} {deal.scores[seat] - deal.start[seat]}" for seat in self.seats.sides]
        return fitting(_TITLE_LETTERS, f"Deal {self.index + 1}: {', '.join(made)}", ", ".join(made))
