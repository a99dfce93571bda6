"""The menu bar, and the menus that drop from it."""

from collections.abc import Callable
from functools import partial

from retro_crib.c64.palette import BLACK, BLUE, GREY, PURPLE
from retro_crib.c64.screen import COLUMNS, Box
from retro_crib.controls.actions import Step
from retro_crib.scenes.ui.page import Control, Page, key_name
from retro_crib.scenes.ui.rows import Row
from retro_crib.scenes.ui.stage import Scene, Stage

TITLES = ("File", "Game", "Options", "Table", "Help")
_LEFTS = tuple(sum(len(title) + 2 for title in TITLES[:index]) for index in range(len(TITLES)))
_VALUE = 14  # the widest


def menu_bar(page: Page, drop: Callable[[int], object], dropped: int | None = None) -> None:
    page.write(0, 0, "(Esc) ".rjust(COLUMNS), GREY)
    for index, title in enumerate(TITLES):
        control = Control(
            f"{title} menu",
            Box(_LEFTS[index], 0, len(title) + 2),
            partial(drop, index),
            "" if index else "m",
            hovers=False,
        )
        lit = page.offer(control) or index == dropped
        page.write(control.box.x, 0, f"►{title} " if lit else f" {title} ", PURPLE if lit else BLUE, reverse=lit)


class Menu(Scene):
    """Choosing an act closes the menu. Turning a value leaves it open."""

    overlay = light = True

    def __init__(self, stage: Stage, items: Callable[[str], list[Row]], index: int = 0) -> None:
        super().__init__(stage)
        self.items, self.index = items, index

    def draw(self, page: Page) -> None:
        items = self.items(TITLES[self.index])
        width = max(len(item.label) + (_VALUE - 2 if item.value else len(item.key)) for item in items) + 6
        box = Box(min(_LEFTS[self.index], COLUMNS - width), 0, width, len(items) + 2)
        page.window(box, colour=BLACK)
        for row, item in enumerate(items, 1):
            line = Box(box.x + 1, row, width - 2)
            focused = page.offer(Control(item.label, line, partial(self.choose, item), item.key))
            colour = GREY if item.barred else PURPLE if focused else BLACK
            page.write(line.x, row, f"{'►' if focused else ' '}{item.label}".ljust(line.width), colour, reverse=focused)
            right = item.value or key_name(item.key)
            page.write(line.right - len(right), row, right, BLUE if colour == BLACK else colour, reverse=focused)
        menu_bar(page, self.drop, self.index)
        for title in TITLES:  # they are for the pointer; a stick goes from menu to menu
            page.controls[f"{title} menu"] = page.controls[f"{title} menu"]._replace(
                zone="" if title == TITLES[self.index] else "bar"
            )

    def choose(self, item: Row) -> None:
        if not (item.value or item.barred):
            self.close()
        item.press()

    def drop(self, index: int) -> None:
        if index == self.index:
            self.close()
        self.index, self.focus = index, ""

    def typed(self, key: str) -> bool:
        if key.lower() == "m":
            self.close()
        return key.lower() == "m"

    def stepped(self, step: Step) -> bool:
        if not step.dy:
            self.index = (self.index + step.dx) % len(TITLES)
            self.focus = ""
        return not step.dy
