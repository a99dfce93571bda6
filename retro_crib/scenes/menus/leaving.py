"""Leaving a table or the game, and saying truly whether the match is kept."""

from collections.abc import Sequence

from retro_crib.c64.palette import RED
from retro_crib.matches.store import Keeping, OpenMatch
from retro_crib.scenes.club.club import Club
from retro_crib.scenes.menus.files import SaveAs
from retro_crib.scenes.ui.dialogs import Confirm, Question
from retro_crib.scenes.ui.page import Button, Page, closing
from retro_crib.scenes.ui.stage import Script

_MARK = " Not saved "
_QUITTING: dict[Keeping, str] = {
    "kept": "It is kept, and Continue brings it back.",
    "writing": "It is still being saved.",
    "filed": "Every move is in a file, and Open brings it back.",
    "unsaved": "It is NOT saved. Continue brings it back only while this window stays open.",
}


def mark(page: Page, places: Sequence[tuple[int, int]], club: Club, match: OpenMatch | None = None) -> None:
    """Say so if this match, or else any, could not be written: in the first place that holds no text."""
    if any(club.store.keeping(each) == "unsaved" for each in ([match] if match else club.store.at_risk())):
        rows = page.text().split("\n")
        x, y = next(((x, y) for x, y in places if rows[y][x : x + len(_MARK)].isspace()), places[-1])
        page.write(x, y, _MARK, RED)


class Quit(Confirm):
    def __init__(self, club: Club, match: OpenMatch) -> None:
        super().__init__(club.stage, "Quit", "", club.stage.home)
        self.store, self.match = club.store, match

    def draw(self, page: Page) -> None:
        self.text = f"Leave this game? {_QUITTING[self.store.keeping(self.match)]}"
        super().draw(page)


def close_game(club: Club) -> None:
    """Close the window, at once if nothing would be lost."""
    stage = club.stage
    if club.saving or club.store.at_risk():
        stage.scenes[:] = [scene for scene in stage.scenes if not isinstance(scene, Closing)]
        stage.push(Closing(club))
    else:
        stage.exit()


class Closing(Question):
    """It closes the window as soon as every match is in a file."""

    def __init__(self, club: Club) -> None:
        super().__init__(club.stage, "", "")
        self.club = club
        self.returned()

    def returned(self) -> None:
        self.run(self._watching())

    def _watching(self) -> Script:
        while self.club.saving or self.club.store.at_risk():
            yield 0.1
        self.stage.exit()

    def draw(self, page: Page) -> None:
        store = self.club.store
        if faults := [fault for match in store.at_risk() if (fault := store.fault(match))]:
            which = "A match" if len(faults) == 1 else f"{len(faults)} matches"
            self.title = "Not saved"
            self.text = (
                f"{which} could not be saved: {faults[-1]}.\n\n"
                "Save to another disk, or make room on this one. If you leave now, the latest moves are lost."
            )
        else:
            self.title, self.text = "Saving", "The match is still being saved. One moment…"
        super().draw(page)

    def buttons(self) -> list[Button]:
        matches = [] if self.platform.afar else self.club.store.at_risk()
        return [
            closing(self.close, "Stay"),
            Button("elsewhere", "Save As…", self.club.opener(SaveAs, matches[-1]) if matches else None),
            Button("leave", "Leave", self.stage.exit, "l"),
        ]
