"""The menu bar, and the menus that drop from it."""

from collections.abc import Callable
from functools import partial

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.c64.palette import BLACK, DARK_GREY, GREY, PURPLE
from retro_crib.controls.actions import Step
from retro_crib.scenes.ui.controls import POINTER, Control, key_name
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.rows import Row, value_colour
from retro_crib.scenes.ui.stage import Scene, Stage

TITLES = ("File", "Game", "Options", "Table", "Help")
BAR = Box(0, 0, 30)
_LEFTS = tuple(sum(len(title) + 1 for title in TITLES[:index]) for index in range(len(TITLES)))
_VALUE = 14  # the widest


def menu_bar(page: Page, drop: Callable[[int], object], dropped: int | None = None) -> None:
    page.old_label(BAR.x, BAR.y, f" {' '.join(TITLES)}", DARK_GREY, BAR.width)
    for index, title in enumerate(TITLES):
        box, key = Box(_LEFTS[index], 0, len(title) + 2), "m" if index == 0 else ""
        zone = "" if dropped in (None, index) else POINTER  # a stick goes from menu to menu
        control = Control(f"menu {index}", box, partial(drop, index), key, zone=zone, hovers=False)
        if page.offer(control._replace(label=f"{title} menu")) or index == dropped:
            page.old_write(box.x, box.y, f" {title} ", PURPLE)


class Menu(Scene):
    """Choosing an act closes the menu. Turning a value leaves it open."""

    light = True

    def __init__(
        self, stage: Stage, rows: Callable[[str], list[Row]], backdrop: Callable[[Page], None], index: int = 0
    ) -> None:
        super().__init__(stage)
        self.rows, self.paint_backdrop, self.index = rows, backdrop, index

    def draw(self, page: Page) -> None:
        self.paint_backdrop(page)
        rows = self.rows(TITLES[self.index])
        width = min(max(len(row.label) + (_VALUE if row.value else len(row.key)) for row in rows) + 6, BAR.width)
        box = Box(min(_LEFTS[self.index], BAR.width - width), 1, width, len(rows) + 2)
        page.old_window(box)
        for y, row in enumerate(rows, box.y + 1):
            line = Box(box.x + 1, y, width - 2)
            focused = page.offer(Control(row.id, line, partial(self.choose, row), row.key, label=row.label))
            page.old_line(line, row.label, focused, GREY if row.barred else BLACK)
            right = row.value or ("" if page.device == "joystick" else key_name(row.key))
            page.old_write(line.right - len(right) - 1, y, right, value_colour(row, focused), reverse=focused)
        note = next((row.note for row in rows if row.id == page.focus), "")
        page.old_prose(Box(1, 23, COLUMNS - 2, 2), note, reverse=True)
        menu_bar(page, self.drop, self.index)

    def choose(self, row: Row) -> None:
        if not (row.value or row.barred):
            self.close()
        row.press()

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
