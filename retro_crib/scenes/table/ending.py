"""The end of a game, and a hand of 29."""

from math import sin
from typing import NamedTuple

from retro_crib.c64 import lettering
from retro_crib.c64.geometry import COLUMNS, WIDTH, Box
from retro_crib.c64.palette import (
    BLACK,
    BLUE,
    BROWN,
    CYAN,
    DARK_GREY,
    GREEN,
    GREY,
    LIGHT_BLUE,
    LIGHT_GREY,
    LIGHT_RED,
    ORANGE,
    PURPLE,
    RED,
    WHITE,
    YELLOW,
)
from retro_crib.matches.scoreboard import Scoreboard
from retro_crib.rules.counting import total
from retro_crib.rules.events import Event
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.ui.controls import Button
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Backdrop, Scene, Script, Stage
from retro_crib.scenes.ui.text import fitting

BEST_HAND = 29
_SECONDS, _FRAME = 4.0, 1 / 30
_SKY = 84  # the top of the sprites' part, in pixels
_SPARKS = ((30, 4, YELLOW), (84, 14, CYAN), (212, 2, LIGHT_RED), (262, 20, GREEN))


class Mood(NamedTuple):
    tune: str
    stripes: tuple[int, ...]
    happy: bool


_WIN = Mood("win", (BLUE, LIGHT_BLUE, PURPLE, RED, ORANGE, GREEN), True)
_LOSS = Mood("loss", (DARK_GREY, BLUE, BLUE, DARK_GREY), False)
_LURCH = Mood("lurch", (GREEN, GREEN, LIGHT_BLUE, BLUE, LIGHT_BLUE), True)
_LURCHED = Mood("lurched", (BROWN, RED, ORANGE, RED), False)
_BEST = Mood("twenty-nine", (RED, ORANGE, LIGHT_RED, PURPLE), True)


class Fanfare(Scene):
    """Large words on rolling stripes. It moves for a few seconds, and then waits."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, stage: Stage, mood: Mood, words: tuple[str, str]) -> None:
        super().__init__(stage)
        self.mood, self.words, self.time = mood, words, 0.0
        if not stage.tune(mood.tune):
            self.platform.sound("win" if mood.happy else "lose")
        self.run(self._moving())

    def _moving(self) -> Script:
        for done in self.frames(_SECONDS):
            self.time = done * _SECONDS
            yield _FRAME
        self.time = _SECONDS

    def draw(self, page: Page) -> None:
        stripes, roll = self.mood.stripes, int(10 * self.time)
        for index, word in enumerate(self.words):
            page.old_lettered(Box(0, 1 + 4 * index, COLUMNS, 4), lettering.huge(page.font, word), word, BLACK)
        for y in range(10):
            page.old_tint(Box(0, y, COLUMNS), stripes[(y - roll) % len(stripes)])
        if self.mood.happy and self.time < 2:
            page.border = stripes[roll // 4 % len(stripes)]
        page.old_buttons(24, Button("next", "Continue", self.close, "n"))

    def sparkle(self, page: Page) -> None:
        for index, (x, y, colour) in enumerate(_SPARKS):
            burst = (int(4 * self.time) + index) % 2 == 0
            shift = 0 if burst else 8
            page.sprite("spark", x + shift, _SKY + y + shift, colour, double=burst)


class Ending(Fanfare):
    def __init__(self, stage: Stage, seats: Seats, game: Scoreboard) -> None:
        self.seats, self.game = seats, game
        lost = game.winner is None or not seats[game.winner].is_local
        first, _, last = ("A draw" if game.winner is None else seats[game.winner].does("win")).upper().rpartition(" ")
        mood, words = (_LOSS, (first, last)) if lost else (_WIN, (first, f"{last}!"))
        if game.worth > 1:
            mood, words = _LURCHED if lost else _LURCH, ("A LURCH!", fitting(10, f"{first} {last}", first))
            words = ("YOU ARE", "LURCHED") if lost else words
        super().__init__(stage, mood, words)

    def draw(self, page: Page) -> None:
        super().draw(page)
        game, time = self.game, self.time
        if game.worth > 1:
            self._draw_skunks(page)
        elif self.mood.happy:
            self.sparkle(page)
            page.sprite(
                "cup", WIDTH / 2 - 24, _SKY + 8 - 6 * abs(sin(4 * time)) * (1 - time / _SECONDS), YELLOW, double=True
            )
        else:
            for index, x in enumerate((40, 136, 232)):
                drift = x + 8 * sin(time + index)
                page.sprite("rain", drift, _SKY + 22 + (30 * time + 4 * index) % 10, LIGHT_BLUE, double=True)
                page.sprite("cloud", drift, _SKY + 4, LIGHT_GREY if index == 1 else GREY, double=True)
        for x, seat in zip((1, 21), self.seats.sides, strict=True):
            who = self.seats[seat]
            page.old_fill(Box(x, 19, 18, 4), who.colour)
            page.old_tall(x + 1, 20, who.name, who.colour)
            page.old_figure(Box(x + 12, 20, 5, 2), game.scores[seat], who.colour)

    def _draw_skunks(self, page: Page) -> None:
        """One for each mark that the loser is short of."""
        page.old_fill(Box(0, 10, COLUMNS, 8), GREEN if self.mood.happy else GREY)
        page.old_label(
            0,
            16,
            "A skunk counts as two games." if self.game.worth == 2 else "A double skunk counts as three.",
            page.old_colour_at(0, 16),
            COLUMNS,
            "^",
        )
        for index in range(self.game.worth - 1):
            home = WIDTH / 2 - 24 + 32 * (self.game.worth - 2) - 64 * index
            x, pose = home - 200 * (1 - self.time / _SECONDS), f"skunk-{int(8 * self.time) % 2}"
            page.sprite(pose, x, _SKY + 2, WHITE, double=True, mark=".")
            page.sprite(pose, x, _SKY + 2, BLACK, double=True)


class TwentyNine(Fanfare):
    def __init__(self, stage: Stage, seats: Seats, count: Event) -> None:
        super().__init__(stage, _BEST, ("TWENTY", "NINE!"))
        self.owner, self.count = seats[count.seat], count

    def draw(self, page: Page) -> None:
        super().draw(page)
        self.sparkle(page)
        cards.row(page, 16, sorted(self.count.cards), 4)
        page.old_label(0, 22, f"{self.owner.whose} {self.count.kind} is the best there is.", BLACK, COLUMNS, "^")


def admire(stage: Stage, seats: Seats, count: Event) -> Script:
    """Stop the game for a hand of 29. The script goes on when the picture has been closed."""
    if total(count.items) == BEST_HAND and not stage.platform.fast:
        stage.push(TwentyNine(stage, seats, count))
        yield 0.0


def celebrate(stage: Stage, seats: Seats, game: Scoreboard, after: float) -> Script:
    """Show a game's ending, after so many seconds. The script goes on when that has been closed."""
    if stage.platform.fast:
        has_won = game.winner == seats.viewer or seats.share_screen
        stage.platform.sound("win" if has_won else "lose")
        return
    yield after
    stage.push(Ending(stage, seats, game))
    yield 0.0
