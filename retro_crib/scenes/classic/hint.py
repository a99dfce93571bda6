"""The coach's ranking of classic's tosses or cards."""

from collections.abc import Callable
from functools import partial

from retro_crib.c64.palette import BLACK, DARK_GREY, PURPLE
from retro_crib.c64.screen import Box
from retro_crib.players.advice import Option
from retro_crib.rules.moves import Move
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.page import Button, Control, Page
from retro_crib.scenes.ui.stage import Scene, Stage

_SHOWN = 8


class Ranking(Scene):
    """It lies over the board, so that the player's hand stays in view."""

    overlay = light = True

    def __init__(self, stage: Stage, options: list[Option], reason: str, take: Callable[[Move], object]) -> None:
        super().__init__(stage)
        self.options, self.reason, self.take, self.first = options, reason, take, 0

    def draw(self, page: Page) -> None:
        page.window(box := Box(0, 0, 40, min(len(self.options), _SHOWN) + 7), "Hint")
        page.write(1, 1, self.reason, BLACK)
        page.write(2, 3, f"{self.options[0].move.verb.capitalize():<16}{'Costs':>7}{'Wins':>10}", DARK_GREY)
        for row, (move, loss, win) in enumerate(self.options[self.first :][:_SHOWN]):
            y, place = 4 + row, self.first + row
            lit = page.offer(Control(str(move), Box(1, y, 38), partial(self.choose, move)))
            cost = f"{loss:.1f}" if place else "★ best"
            page.line(Box(1, y, 38), f"{place + 1:2}{cost:>21}{win:10.0%}", lit)
            cards.spelled(page, 6, y, move.cards, PURPLE if lit else None)
        more = [Button("more", "More", self.more, "tab")] if len(self.options) > _SHOWN else []
        page.buttons(box.bottom - 2, Button("close", "Close", self.close, "h"), *more)

    def more(self) -> None:
        self.first = 0 if self.first else _SHOWN

    def choose(self, move: Move) -> None:
        self.close()
        self.take(move)
