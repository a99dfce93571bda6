"""The end of a game or of a match, and a hand of 29."""

from typing import NamedTuple

from retro_crib.c64 import art
from retro_crib.c64.geometry import COLUMNS, WIDTH, Box, Rect
from retro_crib.c64.palette import BLACK
from retro_crib.matches.scoreboard import Scoreboard
from retro_crib.rules.counting import total
from retro_crib.rules.events import Event
from retro_crib.rules.scorecard import CLUB_SKUNK, Scorecard
from retro_crib.scenes.context.opponents import mood_after
from retro_crib.scenes.context.seats import Seat, Seats
from retro_crib.scenes.pieces import cards, room, weather
from retro_crib.scenes.pieces.match_marks import verdict_of
from retro_crib.scenes.pieces.pegs import peg_head
from retro_crib.scenes.pieces.weather import Weather
from retro_crib.scenes.table.home_straight import draw_home_straight
from retro_crib.scenes.table.podium import draw_podium
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.figures import counted
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.stage import Scene, Script, Stage

BEST_HAND = 29
_SECONDS = 4.0
_STEPS = 8  # The picture changes this many times in a second.
_FELT = Box(1, 14, COLUMNS - 2, 8)
_WALL = Box(0, room.SIGN.bottom, COLUMNS, _FELT.y - 1 - room.SIGN.bottom)
_STRIP = Box(1, _FELT.y, COLUMNS - 2, 3)
_PLATES = (Box(2, 18, 17, 3), Box(21, 18, 17, 3))
_WORTHS = {2: "A skunk counts as 2 games.", 3: "A double skunk counts as 3."}


class Occasion(NamedTuple):
    tune: str
    is_happy: bool


_WIN = Occasion("win", True)
_LOSS = Occasion("loss", False)
_DRAW = Occasion("loss", False)
_LURCH = Occasion("lurch", True)
_LURCHED = Occasion("lurched", False)
_MATCH_WON = Occasion("twenty-nine", True)
_MATCH_LOST = Occasion("lurched", False)
_BEST = Occasion("twenty-nine", True)


class Fanfare(Scene):
    """A headline in lights, over a table. It moves for a few seconds, and then waits."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, stage: Stage, seats: Seats, occasion: Occasion, headline: str) -> None:
        super().__init__(stage)
        self.seats = seats
        self.occasion = occasion
        self.headline = headline
        self.step = 0
        if not stage.tune(occasion.tune):
            self.platform.sound("win" if occasion.is_happy else "lose")
        self.run(self._move())

    def _move(self) -> Script:
        for done in self.frames(_SECONDS):
            self.step = int(done * _SECONDS * _STEPS)
            yield 1 / _STEPS
        self.step = 0

    def draw(self, page: Page) -> None:
        room.draw_room(page, _FELT)
        room.draw_sign(page, self.headline, room.GOLD if self.occasion.is_happy else room.SILVER, self.step // 2)
        page.foot(Button("next", "Continue", self.close, "n"))

    def draw_prop(self, page: Page, prop: str, winner: int | None, sky: Weather) -> None:
        """Stand a picture on the table, with the computer's player beside it if that has a seat."""
        figures = [art.pictures()[prop]]
        for seat, who in enumerate(self.seats.both):
            if who.is_computer:
                figures.append(room.seated(who.level, mood_after(winner, seat)))
        columns = sum(room.columns_of(figure) + 1 for figure in figures) - 1
        taken = _WALL._replace(x=(COLUMNS - columns) // 2, width=columns)
        column = taken.x
        for figure in figures:
            page.paint(8 * column, _WALL.rect.bottom - len(figure), figure)
            column += room.columns_of(figure) + 1
        sky(page, taken, self.step)


def _verdict(seats: Seats, game: Scoreboard) -> tuple[Occasion, str]:
    """Return the occasion and its headline. A person's name may be any name, and so is left to the caption."""
    if game.winner is None:
        return _DRAW, "A DRAW"
    winner = seats[game.winner]
    if game.worth > 1:
        return (_LURCH, "A LURCH!") if winner.is_local else (_LURCHED, "LURCHED!")
    if winner.is_local:
        return _WIN, "VICTORY!" if seats.share_screen else "YOU WIN!"
    named = winner.does("win").upper()
    return _LOSS, named if winner.is_computer and room.fits_sign(named) else "YOU LOSE"


def _draw_plate(page: Page, plate: Rect, who: Seat, figure: int, has_won: bool) -> None:
    page.rect(plate, who.colour, 5)
    page.rect(Rect(plate.x + 5, plate.bottom, plate.width - 10, 2), theme.SHADOW)
    ink = theme.HEADING if has_won else theme.TEXT
    page.tall(plate.x + 8, plate.y + 4, who.name, ink)
    page.figure(plate.right - 8, plate.y + 5, figure, ink)


class Ending(Fanfare):
    def __init__(self, stage: Stage, seats: Seats, game: Scoreboard) -> None:
        super().__init__(stage, seats, *_verdict(seats, game))
        self.game = game

    @property
    def caption(self) -> str:
        """Say what the win is worth, or else how close it was. The winner is named only if the headline has not."""
        game = self.game
        if game.winner is None:
            return "The scores are level."
        if game.worth > 1:
            return f"A skunk scores {CLUB_SKUNK} points." if game.scorecard.is_club else _WORTHS[game.worth]
        points = counted(abs(game.scores[0] - game.scores[1]), "point")
        if "WIN" in self.headline:
            return f"The margin is {points}."
        return f"{self.seats[game.winner].does('win')} by {points}."

    def draw(self, page: Page) -> None:
        super().draw(page)
        if self.game.winner is None:
            self.draw_prop(page, "scales", None, weather.lamplight)
        else:
            draw_podium(page, _WALL, self.seats, self.game.winner, self.game.worth - 1, self.step)
        skunk_line = max(self.game.lurch_marks, default=0) - 1
        draw_home_straight(page, _STRIP, self.seats, self.game.scores, skunk_line)
        page.write(0, 8 * FOOT_ROW + 4, self.caption)
        for plate, seat in zip(_PLATES, self.seats.sides, strict=True):
            _draw_plate(page, plate.rect, self.seats[seat], self.game.scores[seat], seat == self.game.winner)


class MatchEnding(Fanfare):
    """The cup stands beside whoever has won it, and each game's winner has a peg at the foot."""

    def __init__(self, stage: Stage, seats: Seats, card: Scorecard) -> None:
        assert card.winner is not None
        occasion, headline = (_MATCH_WON, "CHAMPION!") if seats[card.winner].is_local else (_MATCH_LOST, "MATCH LOST")
        super().__init__(stage, seats, occasion, headline)
        self.card = card
        self.winner = card.winner

    def draw(self, page: Page) -> None:
        super().draw(page)
        card = self.card
        draw_podium(page, _WALL, self.seats, self.winner, 0, self.step)
        page.tall(WIDTH // 2, _FELT.rect.y + 8, verdict_of(card, self.seats), BLACK, "^")
        for plate, seat in zip(_PLATES, self.seats.sides, strict=True):
            _draw_plate(page, plate.rect, self.seats[seat], card.points[seat], seat == card.winner)
        y = 8 * FOOT_ROW + 4
        page.write(0, y, "Games")
        winners = [entry.winner for entry in card.entries if entry.winner is not None]
        for place, winner in enumerate(winners):
            page.paint(48 + 16 * place, y, peg_head(self.seats[winner]), self.seats[winner].ink)


class TwentyNine(Fanfare):
    def __init__(self, stage: Stage, seats: Seats, count: Event) -> None:
        super().__init__(stage, seats, _BEST, "PERFECT 29!")
        self.owner = seats[count.seat]
        self.count = count

    def draw(self, page: Page) -> None:
        super().draw(page)
        self.draw_prop(page, "trophy", self.count.seat, weather.fireworks)
        caption = f"{self.owner.whose} {self.count.kind} is unbeatable."
        page.write(WIDTH // 2, _FELT.rect.y, caption, BLACK, "^")
        cards.row(page, cards.LARGE, 16, sorted(self.count.cards))


def admire(stage: Stage, seats: Seats, count: Event) -> Script:
    """Stop the game for a hand of 29. The script goes on when the picture has been closed."""
    if total(count.items) == BEST_HAND and not stage.platform.fast:
        stage.push(TwentyNine(stage, seats, count))
        yield 0.0


def celebrate(stage: Stage, seats: Seats, game: Scoreboard, after: float) -> Script:
    """Show a game's ending after so many seconds, and then the match's. The script goes on when they are closed."""
    if stage.platform.fast:
        has_won = game.winner == seats.viewer or seats.share_screen
        stage.platform.sound("win" if has_won else "lose")
        return
    yield after
    stage.push(Ending(stage, seats, game))
    yield 0.0
    if game.scorecard.over:
        stage.push(MatchEnding(stage, seats, game.scorecard))
        yield 0.0
