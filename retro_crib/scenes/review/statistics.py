"""The statistics of this game and of the match."""

from retro_crib.c64.geometry import COLUMNS, WHOLE, WIDTH, Box, Rect
from retro_crib.matches.cursor import Cursor
from retro_crib.matches.totals import Totals
from retro_crib.players import coach
from retro_crib.scenes.context.context import Context, MatchScene
from retro_crib.scenes.pieces import portraits
from retro_crib.scenes.review import glance, ledger
from retro_crib.scenes.review.rating import Rating
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Act, Button, closing
from retro_crib.scenes.ui.figures import counted
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.stage import Backdrop
from retro_crib.scenes.ui.text import fitting, sentence

_LURCHES = {2: "lurch", 3: "double lurch"}  # by the worth of the win
_PLATE_COLUMNS = 10


class _UnderTheScore(MatchScene):
    """A page of two panels under the game's score."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context, cursor)
        self.scoreboard = cursor.scoreboard
        self.results = self.scoreboard.results()
        self.game = Totals(self.results[-1:])
        self.match = Totals(self.results)
        self.games_won = self.scoreboard.tally()
        self.has_coach = coach.covers(cursor.settings.game)

    def panel(self, page: Page, column: int, totals: Totals) -> ledger.Panel:
        titles = self.context.catalogue[self.cursor.settings.game].figures
        return ledger.Panel(page, column, self.seats, totals, titles)

    def draw_score(self, page: Page) -> None:
        page.fill(WHOLE, theme.FRAME)
        ledger.draw_frame(page)
        left, right = self.seats.sides
        self._draw_side(page, left, 0, 40, "<")
        self._draw_side(page, right, COLUMNS - portraits.SIZE, WIDTH - 40, ">")
        page.figure(152, 3, self.scoreboard.scores[left], self.seats[left].ink, ">")
        page.figure(168, 3, self.scoreboard.scores[right], self.seats[right].ink, "<")
        page.rect(Rect(157, 8, 6, 2), theme.NOTE)
        page.write(WIDTH // 2, 20, self._state(), theme.TEXT, "^")

    def _draw_side(self, page: Page, seat: int, portrait_column: int, x: int, align: str) -> None:
        portraits.draw_portrait(page, portrait_column, 0, self.cursor, seat, len(self.cursor.view.events))
        plate = Box(portraits.SIZE if align == "<" else portrait_column - _PLATE_COLUMNS, 0, _PLATE_COLUMNS, 4)
        page.fill(plate, self.seats[seat].colour)
        page.tall(x, 0, self.seats[seat].name, theme.TEXT, align)
        won = self.games_won[seat]
        page.write(x, 20, fitting(8, counted(won, "game"), f"{won} won", str(won)), theme.HEADING, align)

    def _state(self) -> str:
        if not self.scoreboard.over:
            return f"Deal {self.scoreboard.deal_number}"
        if self.scoreboard.winner is None:
            return "A draw"
        wins = self.seats[self.scoreboard.winner].does("win")
        return fitting(10, f"{wins}!", wins, "Game over")

    def game_heading(self) -> str:
        lurch = _LURCHES.get(self.scoreboard.worth, "")
        helped = "helped" if self.scoreboard.helped else ""
        names = [self.seats[seat].name for seat in self.scoreboard.helped_seats]
        named_help = f"help for {names[0]}" if helped and len(names) == 1 else helped
        full = ", ".join(filter(None, (lurch, named_help)))
        short = ", ".join(filter(None, (lurch, helped)))
        if not full:
            return "This game"
        return fitting(
            ledger.WIDTH, f"This game: {full}", f"Game: {full}", sentence(full), sentence(short), "Lurch, helped"
        )

    def match_heading(self) -> str:
        helped = sum(result.helped for result in self.results)
        return fitting(ledger.WIDTH, f"Match: {helped} helped", "The match") if helped else "The match"

    def rating_buttons(self) -> list[Button]:
        return [Button("rating", "Rating", self.context.opener(Rating, self.cursor))] if self.has_coach else []


class Statistics(_UnderTheScore):
    """`then` is what closing it leads to, if that is more than the table as it was."""

    def __init__(self, context: Context, cursor: Cursor, then: Act | None = None) -> None:
        super().__init__(context, cursor)
        self.then = then
        self.focus = "next" if then else "close"

    def draw(self, page: Page) -> None:
        self.draw_score(page)
        buttons = [closing(self.close)]
        if self.then:
            buttons = [Button("next", "Next", self.close, "n"), Button("table", "Table", super().close, "b")]
        if self.scoreboard.reviewable_games and self.has_coach:
            buttons.append(Button("review", "Review", self.context.opener(Review, self.cursor), "r"))
        if self.match.games == 1:
            self.panel(page, ledger.LEFT, self.game).draw_graphs("Deal by deal")
            self.panel(page, ledger.RIGHT, self.game).draw_ledger(self.game_heading())
            buttons += self.rating_buttons()
        else:
            self.panel(page, ledger.LEFT, self.game).draw_summary(self.game_heading())
            self.panel(page, ledger.RIGHT, self.match).draw_summary(self.match_heading())
            buttons.append(Button("more", "More", self.context.opener(Ledgers, self.cursor), "m"))
        page.buttons(FOOT_ROW, *buttons)

    def typed(self, key: str) -> bool:
        """A game's last deal leads straight here, so the table's key for a glance at it works here too."""
        has_glance = self.scoreboard.reviewable_games and self.cursor.settings.game in glance.PAGES
        if key.lower() != glance.KEY or not has_glance:
            return False
        self.stage.push(glance.Glance(self.context, self.cursor))
        return True

    def held(self) -> None:
        super().close()
        self.stage.top.held()

    def close(self) -> None:
        super().close()
        if self.then:
            self.then()


class Ledgers(_UnderTheScore):
    """The second page of a match's statistics, with every part of each total."""

    def draw(self, page: Page) -> None:
        self.draw_score(page)
        self.panel(page, ledger.LEFT, self.game).draw_ledger(self.game_heading())
        self.panel(page, ledger.RIGHT, self.match).draw_ledger(self.match_heading())
        page.buttons(FOOT_ROW, closing(self.close, "Back"), *self.rating_buttons())
