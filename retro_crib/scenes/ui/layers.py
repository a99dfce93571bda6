"""Which scenes of a stack show, and how they are drawn over each other."""

from collections.abc import Sequence
from enum import Enum
from typing import Protocol, TypeVar

from retro_crib.scenes.ui.page import Page


class Backdrop(Enum):
    """What shows of the scenes below one."""

    HIDDEN = "nothing, since it fills the screen"
    DIMMED = "the last scene that fills the screen, darkened"
    CLEAR = "the scene below, as it is"


class Layer(Protocol):
    """As much of a scene as drawing needs."""

    backdrop: Backdrop
    focus: str

    def draw(self, page: Page) -> None: ...


AnyLayer = TypeVar("AnyLayer", bound=Layer)


def foreground(scenes: Sequence[AnyLayer]) -> Sequence[AnyLayer]:
    """Return the top scene, with those that show clear under it."""
    first = len(scenes) - 1
    while first > 0 and scenes[first].backdrop is Backdrop.CLEAR:
        first -= 1
    return scenes[first:]


def draw_background(page: Page, scenes: Sequence[Layer]) -> None:
    """Draw the last scene that fills the screen, darkened, if the foreground lets it show."""
    front = foreground(scenes)
    below = [scene for scene in scenes[: -len(front)] if scene.backdrop is Backdrop.HIDDEN]
    if below and front[0].backdrop is Backdrop.DIMMED:
        below[-1].draw(page)
        page.dim()


def draw_foreground(page: Page, scenes: Sequence[Layer]) -> None:
    """Only the top scene's controls, focus and pointer are left on the page."""
    for scene in foreground(scenes):
        page.controls = {}
        page.pointer = "arrow"
        page.focus = scene.focus if scene is scenes[-1] else ""
        scene.draw(page)
