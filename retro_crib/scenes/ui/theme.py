"""The colours of every screen, by what they are for."""

from retro_crib.c64.palette import (
    BLACK,
    BLUE,
    BROWN,
    CYAN,
    DARK_GREY,
    GREY,
    LIGHT_BLUE,
    LIGHT_GREY,
    LIGHT_RED,
    ORANGE,
    RED,
    WHITE,
    YELLOW,
)

FRAME = BLACK  # The border, the menu bar, the strip under a table, and a sheet's head and foot.
WOOD = ORANGE  # Rails, and the edge of a panel.
PANEL = BLUE
WELL = BLACK  # A field or a graph that is sunk into a panel.
SHADOW = BLACK

# These are for text on a panel, in a well or on the frame.
TEXT = WHITE
NOTE = LIGHT_GREY
HEADING = YELLOW
VALUE = CYAN
WARNING = LIGHT_RED
DISABLED = GREY
RULE = LIGHT_BLUE

BUTTON = DARK_GREY
KEY = YELLOW  # A hot key's name.
FOCUS = YELLOW  # Whatever has the focus is this colour, and nothing else is filled with it.
TEXT_IN_FOCUS = BLACK
KEY_IN_FOCUS = RED

_DIMMED = {
    WHITE: GREY,
    YELLOW: GREY,
    LIGHT_GREY: GREY,
    BLACK: BLACK,
    BLUE: BLACK,
    RED: BLACK,
    BROWN: BROWN,
    ORANGE: BROWN,
}
# What each colour becomes behind a menu or a dialog.
DIM = bytes(_DIMMED.get(colour, DARK_GREY) for colour in range(16))
