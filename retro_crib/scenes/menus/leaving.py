"""Leaving a table or the game, and saying truly whether the match is kept."""

from collections.abc import Sequence

from retro_crib.c64.geometry import Box
from retro_crib.c64.palette import RED
from retro_crib.matches.access import Right
from retro_crib.matches.cursor import Cursor
from retro_crib.matches.library import Library
from retro_crib.matches.store import Keeping
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.link.serving import server_of
from retro_crib.scenes.menus.files import SaveAs
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.dialogs import Confirm, Question
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Script

_MARK = " Not saved "
_QUITTING: dict[Keeping, str] = {
    "kept": "It is kept, and Continue brings it back.",
    "writing": "It is still being saved.",
    "filed": "Every move is in a file, and Open brings it back.",
    "unsaved": "It is NOT saved yet. Continue brings it back, and closing the window puts it in a rescue file.",
}


def mark_unsaved(page: Page, places: Sequence[tuple[int, int]]) -> None:
    """Say that a match could not be written, in the first of these places that holds no text."""
    rows = page.text().split("\n")
    free = [(x, y) for x, y in places if rows[y][x : x + len(_MARK)].isspace()]
    x, y = free[0] if free else places[-1]
    page.fill(Box(x, y, len(_MARK)), RED)
    page.write(8 * x, 8 * y, _MARK)


class Quit(Confirm):
    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context.stage, "Quit", "", context.stage.home)
        self.cursor = cursor

    def draw(self, page: Page) -> None:
        self.text = f"Leave this game? {_QUITTING[self.cursor.keeping]}"
        self.picture = "icon-warning" if self.cursor.keeping == "unsaved" else "icon-disk"
        super().draw(page)


def _has_unwritten_moves(library: Library) -> bool:
    return bool(library.saving or library.autosaves.at_risk())


def close_game(context: Context) -> None:
    """Carry out Exit. A host with no window outlives a C64, whose player may be in another room."""
    context.library.role.require(Right.EXIT)
    server = server_of(context)
    if not (server and server.let_player_exit()):
        close_window(context)


def close_window(context: Context) -> None:
    """Close the window, at once if every move is in a file."""
    context.library.role.require(Right.EXIT)
    stage = context.stage
    if _has_unwritten_moves(context.library):
        stage.scenes[:] = [scene for scene in stage.scenes if not isinstance(scene, Closing)]
        stage.push(Closing(context))
    else:
        stage.exit()


class Closing(Question):
    """It closes the window as soon as every match is in a file."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.stage, "", "")
        self.context = context
        self.returned()

    def returned(self) -> None:
        self.run(self._watching())

    def _watching(self) -> Script:
        while _has_unwritten_moves(self.context.library):
            yield 0.1
        self.stage.exit()

    def draw(self, page: Page) -> None:
        store = self.context.library.autosaves
        faults = [fault for fault in map(store.fault, store.at_risk()) if fault]
        if faults:
            which = "A match" if len(faults) == 1 else f"{len(faults)} matches"
            self.title = "Not saved"
            self.picture = "icon-warning"
            self.text = (
                f"{which} could not be saved: {faults[-1]}.\n\n"
                "Make room, or save to another disk. If you leave now, the moves go to a rescue file, "
                "which the next start offers."
            )
        else:
            self.title = "Saving"
            self.picture = "icon-disk"
            self.text = "The match is still being saved. One moment…"
        super().draw(page)

    def buttons(self) -> list[Button]:
        matches = self.context.library.autosaves.at_risk() if self.context.allows(Right.NAME_FILES) else []
        return [
            closing(self.close, "Stay"),
            Button("elsewhere", "Save As…", self.context.opener(SaveAs, matches[-1]) if matches else None),
            Button("leave", "Leave", self.stage.exit, "l"),
        ]
