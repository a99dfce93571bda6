"""The coach's ranking of classic's tosses or cards."""

from collections.abc import Callable
from functools import partial

from retro_crib.c64.palette import DARK_GREY, PURPLE
from retro_crib.c64.screen import Box
from retro_crib.rules.moves import Move
from retro_crib.scenes.classic import felt
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.table import strip
from retro_crib.scenes.table.coaching import Hint
from retro_crib.scenes.ui.page import Button, Control, Page, closing
from retro_crib.scenes.ui.stage import Scene, Stage

_SHOWN = 8


class Ranking(Scene):
    """It leaves the player's hand in view, and in the play the pile too."""

    overlay = light = True

    def __init__(self, stage: Stage, hint: Hint, take: Callable[[Move], object]) -> None:
        super().__init__(stage)
        self.hint, self.take, self.first = hint, take, 0

    def draw(self, page: Page) -> None:
        options = self.hint.options
        tossing = options[0].move.verb == "toss"
        page.window(box := Box(0, 1, 30, 13 if tossing else 7), "Hint", PURPLE)
        top = box.y + (2 if tossing else 1)
        page.write(2, top, f"{options[0].move.verb.capitalize():<10}{'Costs':>8}{'Wins':>8}", DARK_GREY)
        for row, option in enumerate(options[self.first :][:_SHOWN]):
            line = Box(1, top + row + (2 if tossing else 1), 28)
            lit = page.offer(Control(str(option.move), line, partial(self.choose, option.move)))
            cost = "★ best" if option is options[0] else f"{option.loss:.1f}"
            page.line(line, f"{cost:>18}{option.win:8.0%}", lit)
            cards.spelled(page, 2, line.y, option.move.cards, PURPLE if lit else None)
        felt.draw_news(page, self.hint.reason)
        more = [Button("next", "Next page", self.more, "n")] if len(options) > _SHOWN else []
        strip.buttons(page, closing(self.close), *more)

    def more(self) -> None:
        self.first = 0 if self.first else _SHOWN

    def choose(self, move: Move) -> None:
        self.close()
        self.take(move)
