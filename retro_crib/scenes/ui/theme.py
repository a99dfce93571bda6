"""The colours of every screen, by what they are for."""

from retro_crib.c64.palette import (
    BLACK,
    BLUE,
    BROWN,
    CYAN,
    DARK_GREY,
    GREY,
    LIGHT_BLUE,
    LIGHT_GREEN,
    LIGHT_GREY,
    LIGHT_RED,
    ORANGE,
    RED,
    WHITE,
    YELLOW,
)

FRAME = BLACK  # The border, the menu bar, the strip under a table, and a sheet's head and foot.
WOOD = ORANGE  # Rails, and the edge of a panel.
WOOD_SHADED = BROWN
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
BARRED = LIGHT_GREY  # A line of a menu or a form that cannot be used now.
SWITCHED_ON = LIGHT_GREEN
RULE = LIGHT_BLUE

# The statistics are printed on paper, where the seats' own dark colours show.
PAPER = WHITE
SHADED_PAPER = LIGHT_GREY
PRINT = BLACK
FAINT_PRINT = DARK_GREY

BUTTON = DARK_GREY
KEY = YELLOW  # A hot key's name.
FOCUS = YELLOW  # Whatever has the focus is this colour, and nothing else is filled with it.
TEXT_IN_FOCUS = BLACK
KEY_IN_FOCUS = RED

_BRIGHT = (WHITE, YELLOW, LIGHT_GREEN, LIGHT_GREY, CYAN)
_DARK = (BLACK, BLUE, BROWN, RED, DARK_GREY)
# Behind a menu or a dialog, each colour becomes black or a grey.
DIM = bytes(GREY if colour in _BRIGHT else BLACK if colour in _DARK else DARK_GREY for colour in range(16))
