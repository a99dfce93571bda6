"""What the stage draws over every scene: a notice, and the pointer."""

from retro_crib.c64.geometry import COLUMNS, HEIGHT, Box, Rect
from retro_crib.c64.palette import BLACK, WHITE
from retro_crib.c64.screen import SPRITES
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page, prose_height
from retro_crib.scenes.ui.text import abridged

_HOT_SPOTS = {"arrow": (0, 0), "low-arrow": (0, 13), "hand": (4, 0), "held-peg": (4, 13)}
_LOWEST_UPRIGHT = HEIGHT - 8  # Below this, the border would hide most of a pointer that hangs from its hot spot.
_NOTICE_COLUMNS = COLUMNS - 4
_MOST_LINES = 12
_PLATE_ROWS = 7


def draw_notice(page: Page, text: str) -> None:
    """Draw it across the top. At a table, a short one takes the menu bar's place, so that it hides nothing."""
    is_at_table = "menu 0" in page.controls
    if is_at_table and len(text) <= COLUMNS and "\n" not in text:
        page.fill(Box(0, 0, COLUMNS), theme.VALUE)
        page.write(8 * COLUMNS // 2, 0, text, theme.WELL, "^")
        return
    text = abridged(text, _NOTICE_COLUMNS, _MOST_LINES)
    height = prose_height(text, _NOTICE_COLUMNS)
    box = Box(0, 0, COLUMNS, (height + 7) // 8 + 2)
    if is_at_table:
        # It leaves the menu bar in view, and covers the far plate whole rather than cutting its name in half.
        box = box._replace(y=1, height=max(box.height, _PLATE_ROWS))
    page.uncover(box)
    page.fill(box, theme.VALUE)
    page.rect(box.rect.grown(-2), theme.WELL, 3)
    page.prose(Rect(16, box.rect.middle[1] - height // 2, 8 * _NOTICE_COLUMNS, height), text)


def draw_pointer(page: Page, pointer: tuple[float, float]) -> None:
    """Draw the pointer as the last two sprites: a white filling, and a black outline."""
    name = page.pointer
    if int(pointer[1]) > _LOWEST_UPRIGHT and name != "held-peg":
        name = "low-arrow"
    page.hot_spot = _HOT_SPOTS[name]
    spot_x, spot_y = page.hot_spot
    x = int(pointer[0]) - spot_x
    y = int(pointer[1]) - spot_y
    page.sprites = page.sprites[: SPRITES - 2]
    page.sprite(name, x, y, WHITE, mark=".")
    page.sprite(name, x, y, BLACK)
