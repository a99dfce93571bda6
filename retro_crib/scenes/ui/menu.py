"""The menu bar, and the menus that drop from it."""

from collections.abc import Callable
from functools import partial

from retro_crib.c64 import art, lettering
from retro_crib.c64.geometry import COLUMNS, ROWS, Box, Rect
from retro_crib.controls.actions import Step
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import POINTER, Control, key_name
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import Page, prose_height
from retro_crib.scenes.ui.rows import ROW_HEIGHT, Row, focused_note, ink_of
from retro_crib.scenes.ui.stage import Scene, Stage

TITLES = ("File", "Game", "Options", "Table", "Help")
BAR = Box(0, 0, 33)  # The rest of its row is for the length of the game.
_TITLE_COLUMNS = tuple(sum(len(title) + 2 for title in TITLES[:index]) for index in range(len(TITLES)))
_LOOKS = "Table"  # The table is not dimmed behind this menu, so that each change shows.
_MENU_LEFTS = (1, 1, 11, 20, 27)  # File and Game cover the plates whole, and the others keep clear of them.
_PEGBOARD_COLUMN = 30
_SWITCH_COLUMNS = 4
_SWITCHES = {"On": theme.SWITCHED_ON, "Off": theme.NOTE}
_NOTE = Box(0, ROWS - 3, COLUMNS, 3)


def write_in_bar(page: Page, x: int, text: str, ink: int, align: str = "<") -> None:
    """Write in the top row, clear of the table."""
    page.write_high(x, 0, text, ink, align)


def menu_bar(page: Page, drop: Callable[[int], object], dropped: int | None = None) -> None:
    page.fill(BAR, theme.FRAME)
    # A stick has no Esc, so the bar tells it the way in, until a menu or a title has the focus.
    tells_stick = page.device == "joystick" and dropped is None and not page.focus.startswith("menu ")
    if tells_stick:
        write_in_bar(page, 0, "Hold fire for the menu", theme.NOTE)
    for index, title in enumerate(TITLES):
        words = Box(_TITLE_COLUMNS[index], 0, len(title)).rect
        left = max(words.x - 8, 0)
        area = Rect(left, 0, words.right + 8 - left, 8)
        key = "m" if index == 0 else ""
        # A stick goes from one open menu to the next by pushes, so the other titles are for the pointer alone.
        zone = "" if dropped in (None, index) else POINTER
        press = partial(drop, index)
        has_focus = page.offer(
            Control(f"menu {index}", area, press, key, zone=zone, hovers=False, label=f"{title} menu")
        )
        if has_focus:
            page.rect(area, theme.FOCUS, 2)
            page.write(words.x, 0, title, theme.TEXT_IN_FOCUS)
        elif index == dropped:
            page.rect(area._replace(height=12), theme.WOOD, 3)
            page.write(words.x, 3, title, theme.HEADING)
        elif not tells_stick:
            write_in_bar(page, words.x, title, theme.TEXT)


class Menu(Scene):
    """Choosing an act closes the menu. Turning a value leaves it open."""

    closes_on_outside_click = True

    def __init__(self, stage: Stage, rows: Callable[[str], list[Row]], table: Scene, index: int = 0) -> None:
        super().__init__(stage)
        self.rows = rows
        self.table = table
        self.parent: Row | None = None  # The row whose submenu is showing.
        self._turn_to(index)

    def _turn_to(self, index: int) -> None:
        self.index = index
        self.parent = None
        self.focus = ""
        self.width = 0  # It never shrinks while the menu is open, so that a value turns under a still pointer.
        self.backdrop = Backdrop.HIDDEN if TITLES[index] == _LOOKS else Backdrop.DIMMED

    def _shown_rows(self) -> list[Row]:
        if not (self.parent and self.parent.submenu):
            return self.rows(TITLES[self.index])
        note = f"Go back to the {TITLES[self.index]} menu."
        return [*self.parent.submenu(), Row("back", "◄ Back", self._leave_submenu, note=note)]

    def _leave_submenu(self) -> None:
        assert self.parent
        self.focus = self.parent.id
        self.parent = None

    def draw(self, page: Page) -> None:
        if self.backdrop is Backdrop.HIDDEN:
            self._draw_table(page)
        rows = self._shown_rows()
        self.width = max(self.width, *(_columns_of(row) for row in rows))
        # It hangs from its title, as far as the screen allows. The Table menu leaves the pegboard in view.
        end = _PEGBOARD_COLUMN if TITLES[self.index] == _LOOKS else COLUMNS
        left = min(_MENU_LEFTS[self.index], end - 1 - self.width)
        box = Box(left, 1, self.width, ROW_HEIGHT * len(rows) + 2)
        _draw_frame(page, box)
        for number, row in enumerate(rows):
            self._draw_row(page, Box(box.x, box.y + 1 + ROW_HEIGHT * number, box.width, ROW_HEIGHT), row)
        _draw_note(page, focused_note(page, rows))
        menu_bar(page, self.drop, self.index)

    def _draw_table(self, page: Page) -> None:
        """Draw the table as a mere picture. As a clear backdrop, it would shut out the device whose turn it is not."""
        focus = page.focus
        page.focus = ""
        self.table.draw(page)
        page.focus = focus
        page.controls = {}
        page.forget_text()
        page.pointer = "arrow"

    def _draw_row(self, page: Page, line: Box, row: Row) -> None:
        has_focus = page.offer(Control(row.id, line, partial(self.choose, row), row.key, label=row.label))
        if has_focus:
            # The bar runs from frame to frame, with no round corners.
            page.fill(line, theme.FOCUS)
        page.bar(line, has_focus)
        y = line.rect.y + 4
        right = line.rect.right - 8
        page.write(line.rect.x + 8, y, row.label, ink_of(row, has_focus, theme.TEXT))
        if row.value in _SWITCHES:
            ink = ink_of(row, has_focus, _SWITCHES[row.value])
            page.paint(right - 28, y - 2, art.pictures()[f"switch-{row.value.lower()}"], ink)
            page.read_as(right - 8 * len(row.value), y, row.value)
        elif row.value:
            page.write(right, y, row.value, ink_of(row, has_focus, theme.VALUE), ">")
        elif row.submenu:
            page.write(right, y, "►", ink_of(row, has_focus, theme.VALUE), ">")
        elif row.key and page.device != "joystick":
            _draw_key(page, right - 4, y, key_name(row.key), ink_of(row, has_focus, theme.KEY))

    def choose(self, row: Row) -> None:
        if row.submenu:
            self.parent = row
            self.focus = ""
            return
        stays_open = row.value or row.barred or row.id == "back"
        if not stays_open:
            self.close()
        row.press()

    def drop(self, index: int) -> None:
        if index == self.index:
            self.close()
        else:
            self._turn_to(index)

    def typed(self, key: str) -> bool:
        if key.lower() != "m":
            return False
        self.close()
        return True

    def stepped(self, step: Step) -> bool:
        if step.dy:
            return False
        self._turn_to((self.index + step.dx) % len(TITLES))
        return True


def _columns_of(row: Row) -> int:
    """Return the width that a menu needs for this row, with a cell of margin at each side."""
    if row.value in _SWITCHES:
        beside = _SWITCH_COLUMNS + 1
    elif row.value or row.submenu:
        beside = len(row.value or "►") + 1
    else:
        beside = len(key_name(row.key)) + 2 if row.key else 0
    return len(row.label) + beside + 2


def _draw_frame(page: Page, box: Box) -> None:
    """Draw wood in the cells at the menu's sides, and in its own first and last rows, as if lit from the left."""
    outside = box._replace(x=box.x - 1, width=box.width + 2)
    inside = Box(box.x, box.y + 1, box.width, box.height - 2)
    page.uncover(outside)
    page.fill(outside, theme.SHADOW)
    page.rect(outside.rect, theme.WOOD, 5)
    page.fill(inside, theme.PANEL)
    rect = inside.rect
    for x in (rect.x - 2, outside.rect.right - 2):
        page.rect(rect._replace(x=x, width=2), theme.WOOD_SHADED)
    page.rect(rect._replace(y=outside.rect.bottom - 2, height=2), theme.WOOD_SHADED)


def _draw_key(page: Page, right: int, y: int, name: str, ink: int) -> None:
    """Draw a hot key as a key's cap."""
    width = 8 * len(name)
    page.outline(Rect(right - width - 4, y - 2, width + 7, 12), ink, 2)
    page.lettered(right - width, y, lettering.plain(page.font, name), name, ink)


def _draw_note(page: Page, note: str) -> None:
    page.uncover(_NOTE)
    page.fill(_NOTE, theme.FRAME)
    columns = COLUMNS - 2
    top = _NOTE.rect.y + (8 if prose_height(note, columns) <= 8 else 4)
    page.prose(Rect(8, top, 8 * columns, 20), note)
