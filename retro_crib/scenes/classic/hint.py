"""The coach's ranking of classic's tosses or cards."""

from collections.abc import Callable, Sequence
from functools import partial

from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import DARK_GREY, PURPLE
from retro_crib.players.advice import Option, lurch_at_stake
from retro_crib.rules.moves import Move
from retro_crib.scenes.classic import felt
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.table import old_strip as strip
from retro_crib.scenes.table.coaching import Hint
from retro_crib.scenes.ui.controls import Button, Control, closing
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Backdrop, Scene, Stage

_SHOWN = 8


def _figures(options: Sequence[Option]) -> list[str]:
    """The heading, and a line for each option. A lurch has a column only where it matters."""
    costs = [f"{option.loss:.1f}{'*' if option.converted else ' '}" for option in options[1:]]
    wins = ["Wins", *(f"{option.win:.0%}" for option in options)]
    if not (lurch := lurch_at_stake(options)):
        return [f"{cost:>12}{win:>7}" for cost, win in zip(["Costs ", "★ best ", *costs], wins, strict=True)]
    chances = (f"{option.lurched if lurch.against else option.lurching:.0%}" for option in options)
    columns = ["Costs ", "★ ", *costs], wins, ["Lurched" if lurch.against else "Lurches", *chances]
    return [f"{cost:>7}{win:>5}{chance:>8}" for cost, win, chance in zip(*columns, strict=True)]


class Ranking(Scene):
    """It leaves the player's hand in view, and in the play the pile too."""

    backdrop = Backdrop.CLEAR
    light = True

    def __init__(self, stage: Stage, hint: Hint, take: Callable[[Move], object]) -> None:
        super().__init__(stage)
        self.hint, self.take, self.first = hint, take, 0

    def draw(self, page: Page) -> None:
        options = self.hint.options
        tossing = options[0].move.verb == "toss"
        shown, (heading, *figures) = options[self.first :][:_SHOWN], _figures(options)
        page.old_window(box := Box(0, 1, 30, 13 if tossing else 7), "Hint", PURPLE)
        top = box.y + (2 if tossing else 1)
        page.old_write(2, top, f"{options[0].move.verb.capitalize():<7}{heading}", DARK_GREY)
        for row, option in enumerate(shown):
            line = Box(1, top + row + (2 if tossing else 1), 28)
            lit = page.offer(Control(str(option.move), line, partial(self.choose, option.move)))
            page.old_line(line, f"{'':7}{figures[self.first + row]}", lit)
            cards.spelled(page, 2, line.y, option.move.cards, PURPLE if lit else None)
        if any(option.converted for option in shown):
            page.old_write(2, box.y + box.height - 1, "* Lost chances, as points", DARK_GREY)
        felt.draw_news(page, self.hint.reason)
        more = [Button("next", "Next page", self.more, "n")] if len(options) > _SHOWN else []
        strip.buttons(page, closing(self.close), *more)

    def more(self) -> None:
        self.first = 0 if self.first else _SHOWN

    def choose(self, move: Move) -> None:
        self.close()
        self.take(move)
