"""The statistics of this game and of the match."""

from retro_crib.c64.geometry import COLUMNS, WHOLE, WIDTH, Box, Rect
from retro_crib.matches.cursor import Cursor
from retro_crib.matches.totals import Totals
from retro_crib.players import coach
from retro_crib.scenes.context.context import Context, MatchScene
from retro_crib.scenes.pieces import portraits
from retro_crib.scenes.review import glance
from retro_crib.scenes.review.ledger import Ledger
from retro_crib.scenes.review.rating import Rating
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Act, Button, closing
from retro_crib.scenes.ui.figures import counted
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.text import fitting, sentence

_LURCHES = {2: "lurch", 3: "double lurch"}  # by the worth of the win
_PLATE_COLUMNS = 10
_BOARD = Rect(0, 32, WIDTH, 148)
_WHOLE_SHEET = Box(1, 6, 38, 16)
_GRAPH_SHEETS = (Box(1, 6, 20, 16), Box(23, 6, 16, 16))  # A game has more deals than most matches have games.
_LIST_SHEETS = (Box(1, 6, 18, 16), Box(21, 6, 18, 16))


def _draw_sheet(page: Page, box: Box, heading: str) -> None:
    """Lay paper on the board, under a heading. Its margins are in the cells at its sides."""
    page.write(box.rect.middle[0], box.rect.y - 12, heading, theme.HEADING, "^")
    page.rect(box.rect.grown(4, 0), theme.PAPER, 3)


class _UnderTheScore(MatchScene):
    """Sheets of paper on a wooden board, under the game's score."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context, cursor)
        self.scoreboard = cursor.scoreboard
        self.results = self.scoreboard.results()
        self.game = Totals(self.results[-1:])
        self.match = Totals(self.results)
        self.games_won = self.scoreboard.tally()
        self.has_coach = coach.covers(cursor.settings.game)

    def ledger(self, page: Page, totals: Totals) -> Ledger:
        return Ledger(page, self.seats, totals, self.context.catalogue[self.cursor.settings.game].figures)

    def draw_score(self, page: Page) -> None:
        page.fill(WHOLE, theme.FRAME)
        page.rect(_BOARD, theme.WOOD, 4)
        left, right = self.seats.sides
        self._draw_side(page, left, 0, portraits.SIZE)
        self._draw_side(page, right, COLUMNS - portraits.SIZE, COLUMNS - portraits.SIZE - _PLATE_COLUMNS)
        scores = self.scoreboard.scores
        page.figure(154, 3, scores[left], theme.HEADING, ">")
        page.figure(166, 3, scores[right], theme.HEADING, "<")
        page.rect(Rect(157, 8, 6, 2), theme.HEADING)
        page.write(WIDTH // 2, 20, self._state(), theme.TEXT, "^")

    def _draw_side(self, page: Page, seat: int, portrait_column: int, plate_column: int) -> None:
        portraits.draw_portrait(page, portrait_column, 0, self.cursor, seat, len(self.cursor.view.events))
        plate = Box(plate_column, 0, _PLATE_COLUMNS, 4)
        x, align = (plate.rect.x + 8, "<") if portrait_column == 0 else (plate.rect.right - 8, ">")
        page.fill(plate, self.seats[seat].colour)
        page.tall(x, 1, self.seats[seat].name, theme.TEXT, align)
        won = self.games_won[seat]
        page.write(x, 20, fitting(8, counted(won, "game"), f"{won} won", str(won)), theme.TEXT, align)

    def _state(self) -> str:
        if not self.scoreboard.over:
            return f"Deal {self.scoreboard.deal_number}"
        if self.scoreboard.winner is None:
            return "A draw"
        wins = self.seats[self.scoreboard.winner].does("win")
        return fitting(10, f"{wins}!", wins, "Game over")

    def game_heading(self, letters: int, usual: str) -> str:
        lurch = _LURCHES.get(self.scoreboard.worth, "")
        helped = "helped" if self.scoreboard.helped else ""
        names = [self.seats[seat].name for seat in self.scoreboard.helped_seats]
        named_help = f"help for {names[0]}" if helped and len(names) == 1 else helped
        full = ", ".join(filter(None, (lurch, named_help)))
        short = ", ".join(filter(None, (lurch, helped)))
        if not full:
            return usual
        return fitting(letters, f"This game: {full}", f"Game: {full}", sentence(full), sentence(short), "Lurch, helped")

    def match_heading(self, letters: int, usual: str) -> str:
        helped = sum(result.helped for result in self.results)
        return fitting(letters, f"Match: {helped} helped", usual) if helped else usual


class Statistics(_UnderTheScore):
    """`then` is what closing it leads to, if that is more than the table as it was."""

    def __init__(self, context: Context, cursor: Cursor, then: Act | None = None) -> None:
        super().__init__(context, cursor)
        self.then = then
        self.focus = "next" if then else "close"

    def draw(self, page: Page) -> None:
        self.draw_score(page)
        game_sheet, match_sheet = _GRAPH_SHEETS
        if self.match.games == 1:
            game_sheet = _WHOLE_SHEET
        else:
            _draw_sheet(page, match_sheet, self.match_heading(match_sheet.width, "Match averages"))
            self.ledger(page, self.match).draw_graphs(match_sheet)
        _draw_sheet(page, game_sheet, self.game_heading(game_sheet.width, "This game, by deal"))
        self.ledger(page, self.game).draw_graphs(game_sheet)
        buttons = [Button("more", "More", self.context.opener(Ledgers, self.cursor), "m")]
        if self.scoreboard.reviewable_games and self.has_coach:
            buttons.insert(0, Button("review", "Review", self.context.opener(Review, self.cursor), "r"))
        if self.then:
            page.foot(Button("table", "Table", super().close, "b"), *buttons, Button("next", "Next", self.close, "n"))
        else:
            page.foot(closing(self.close), *buttons)

    def typed(self, key: str) -> bool:
        """A game's last deal leads straight here, so the table's key for a glance at it works here too."""
        has_glance = self.scoreboard.reviewable_games and self.cursor.settings.game in glance.PAGES
        if key.lower() != glance.KEY or not has_glance:
            return False
        self.stage.push(glance.Glance(self.context, self.cursor))
        return True

    def fire_held(self) -> None:
        super().close()
        self.stage.top.fire_held()

    def close(self) -> None:
        super().close()
        if self.then:
            self.then()


class Ledgers(_UnderTheScore):
    """The second page of the statistics, with every part of each total. This game is at the left of the match."""

    def draw(self, page: Page) -> None:
        self.draw_score(page)
        game_sheet, match_sheet = _LIST_SHEETS
        if self.match.games == 1:
            game_sheet = _WHOLE_SHEET._replace(x=8, width=24)
        else:
            _draw_sheet(page, match_sheet, self.match_heading(match_sheet.width, "The match"))
            self.ledger(page, self.match).draw_list(match_sheet)
        _draw_sheet(page, game_sheet, self.game_heading(game_sheet.width, "This game"))
        self.ledger(page, self.game).draw_list(game_sheet)
        page.buttons(FOOT_ROW, closing(self.close, "Back"), left=0)
        if self.has_coach:
            page.buttons(FOOT_ROW, Button("rating", "Rating", self.context.opener(Rating, self.cursor)), right=COLUMNS)
