"""Every screen and dialog, in its worst states too. The contact sheet draws them, and a test reads them."""

from collections.abc import Callable, Iterator
from pathlib import Path
from tempfile import mkdtemp

from tools.assets.board_screens import boards
from tools.assets.career_screens import career
from tools.assets.classic_screens import classic
from tools.assets.device_screens import devices
from tools.assets.friend_screens import friends
from tools.assets.glance_screens import glances
from tools.assets.grid_screens import grid
from tools.assets.match_screens import matches
from tools.assets.menu_screens import full_disk, menus, two_people, two_screens
from tools.assets.position_screens import board_position
from tools.assets.practice_screens import practice
from tools.assets.review_screens import adviser, looking_back
from tools.assets.shots import NewRig, Shot
from tools.assets.title_screens import endings, title
from tools.verify.rig import Rig

TOURS = (
    title,
    menus,
    devices,
    grid,
    classic,
    boards,
    board_position,
    two_people,
    two_screens,
    friends,
    endings,
    matches,
    looking_back,
    glances,
    career,
    adviser,
    practice,
    full_disk,
)


def every_screen(folder: Path, *tours: Callable[[NewRig], Iterator[Shot]]) -> Iterator[Shot]:
    for tour in tours or TOURS:
        yield from tour(lambda **options: Rig(Path(mkdtemp(dir=folder)), **options))
