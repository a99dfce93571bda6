"""Opening and saving matches."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from retro_crib.c64.palette import BLACK, BLUE, DARK_GREY, PURPLE
from retro_crib.c64.screen import WHOLE, Box
from retro_crib.rules.errors import CribError
from retro_crib.scenes.club import club as games
from retro_crib.scenes.ui.dialogs import Confirm, Question, middle
from retro_crib.scenes.ui.host import OpenMatch, Summary
from retro_crib.scenes.ui.name_entry import NameEntry
from retro_crib.scenes.ui.page import Control, Page, cut
from retro_crib.scenes.ui.stage import Scene, Script, Stage

T = TypeVar("T")
SHOWN = 8


class DiskJob(Scene):
    """A job on the disk. A fault is told, and play goes on."""

    overlay = True

    def __init__(self, stage: Stage, title: str, job: Callable[[], T], then: Callable[[T], object]) -> None:
        super().__init__(stage)
        self.title = title
        self.run(self._doing(job, then))

    def _doing(self, job: Callable[[], T], then: Callable[[T], object]) -> Script:
        try:
            result = yield from self.work(job)
        except (CribError, OSError) as error:
            self.close()
            cause = f"{Path(error.filename or '').name}: {error.strerror}" if isinstance(error, OSError) else error
            self.stage.push(Question(self.stage, f"{self.title} failed", str(cause).removeprefix(": ")))
        else:
            self.close()
            then(result)

    def draw(self, page: Page) -> None:
        page.window(box := middle(20, 6), self.title)
        page.centre(box.y + 2, "One moment…")
        page.buttons(box.y + 4, ("Go back", self.close, ""))


def load(stage: Stage, path: Path) -> None:
    stage.push(DiskJob(stage, "Open", lambda: stage.host.store.open(path), partial(games.sit, stage)))


def save(stage: Stage, sitting: OpenMatch, path: Path | None = None, overwrite: bool = False) -> None:
    """Save to `path`, or to the match's own file, or else ask for a name."""
    if (to := path or sitting.file) is None:
        stage.push(SaveAs(stage, sitting))
        return

    def writing() -> bool:
        try:
            stage.host.store.save(sitting, to, replace=overwrite)
        except FileExistsError:
            return False
        return True

    def written(done: bool) -> None:
        if done:
            sitting.file = to
            stage.prefer(folder=str(to.parent))
            stage.scenes[:] = [scene for scene in stage.scenes if not isinstance(scene, Browser | NameEntry)]
            stage.notify(f"Saved as {to.name}.")
        else:
            news = "has been changed by something else" if to == sitting.file else "is there already"
            again = partial(save, stage, sitting, to, True)
            stage.push(Confirm(stage, "Replace", f"{cut(to.name, 60)} {news}. Replace it?", again))

    stage.push(DiskJob(stage, "Save", writing, written))


class Browser(Scene):
    """A folder's folders and matches, or the autosaves, a page at a time."""

    title = ""

    def __init__(self, stage: Stage, folder: str | None) -> None:
        super().__init__(stage)
        self.folder: Path | None = None  # None for the autosaves
        self.folders: list[Path] = []
        self.paths: list[Path] = []
        self.summaries: dict[Path, Summary] = {}
        self.first, self.note = 0, ""
        self.visit(folder)

    def choose(self, path: Path) -> None:
        raise NotImplementedError

    def buttons(self) -> Sequence[tuple[str, Callable[[], object], str]]:
        raise NotImplementedError

    def visit(self, folder: str | None) -> None:
        self.run(self._listing(folder))

    def _listing(self, folder: str | None) -> Script:
        store, self.note = self.host.store, "Looking…"
        try:
            found = yield from self.work(
                lambda: (None, [], store.earlier()) if folder is None else store.browse(folder)
            )
        except OSError as error:
            self.note = f"Cannot open it: {error.strerror}"
            return
        self.folder, folders, matches = found
        self.folders = [self.folder.parent, *folders] if self.folder and self.folder.parent != self.folder else folders
        self.paths, self.first = [*self.folders, *matches], 0
        self.note = "" if matches else "There are no matches here."
        self.focus = self.focus if self.focus == "Save here" else ""
        yield from self._describing()

    def _describing(self) -> Script:
        for path in self.paths[self.first :][:SHOWN]:
            if path not in self.folders and path not in self.summaries:
                self.summaries[path] = yield from self.work(partial(self.host.store.describe, path))

    def turn(self, by: int) -> None:
        self.first = (self.first // SHOWN + by) % self._pages * SHOWN
        self.run(self._describing())

    @property
    def _pages(self) -> int:
        return max(-(-len(self.paths) // SHOWN), 1)

    def draw(self, page: Page) -> None:
        page.window(WHOLE, self.title)
        place = str(self.folder or "Earlier matches, latest first")
        page.label(0, 1, f" {place if len(place) <= 38 else '…' + place[-37:]}", DARK_GREY, 40)
        for row, path in enumerate(self.paths[self.first :][:SHOWN]):
            self._entry(page, Box(1, 3 + 2 * row, 38, 2), path)
        page.centre(19, cut(self.note, 38), DARK_GREY)
        page.rule(1, 20, 38)
        if self._pages > 1:
            page.button(2, 21, "Back", partial(self.turn, -1), "b")
            page.centre(21, f"Page {self.first // SHOWN + 1} of {self._pages}")
            page.button(31, 21, "Next", partial(self.turn, 1), "n")
        page.buttons(23, *self.buttons(), ("Cancel", self.close, ""))

    def _entry(self, page: Page, box: Box, path: Path) -> None:
        if path in self.folders:
            up = self.folder is not None and path == self.folder.parent
            summary = Summary("↑ Up one folder", "") if up else Summary(f"{path.name}/", "")
            press = partial(self.visit, str(path))
        else:
            summary, press = self.summaries.get(path, Summary(path.stem, "…")), partial(self.choose, path)
        name = summary.title if len(summary.title) < box.width else f"{summary.title[:20]}…{summary.title[-16:]}"
        lit = page.offer(Control(str(path), box, press))
        title = f"{'►' if lit else ' '}{name}"
        page.write(box.x, box.y, title.ljust(box.width), PURPLE if lit else BLACK, reverse=lit)
        details = cut(f"  {summary.details}", box.width).ljust(box.width)
        page.write(box.x, box.y + 1, details, PURPLE if lit else BLUE, reverse=lit and bool(summary.details))


class Open(Browser):
    title = "Open"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, None)

    def choose(self, path: Path) -> None:
        if self.folder:
            self.stage.prefer(folder=str(self.folder))
        load(self.stage, path)

    def buttons(self) -> Sequence[tuple[str, Callable[[], object], str]]:
        if self.folder:
            return [("Earlier matches", partial(self.visit, None), "tab")]
        return [("Saved files", partial(self.visit, self.host.preferences.folder), "tab")]


class SaveAs(Browser):
    title = "Save As"

    def __init__(self, stage: Stage, sitting: OpenMatch) -> None:
        super().__init__(stage, str(sitting.file.parent) if sitting.file else stage.host.preferences.folder)
        self.sitting, self.focus = sitting, "Save here"

    def choose(self, path: Path) -> None:
        save(self.stage, self.sitting, path)

    def buttons(self) -> Sequence[tuple[str, Callable[[], object], str]]:
        return [("Save here", self.name, "f2")]

    def name(self) -> None:
        if folder := self.folder:
            usual = f"{self.sitting.record.match.settings.game} {self.host.today()}"
            name = self.sitting.file.stem if self.sitting.file else usual
            self.stage.push(NameEntry(self.stage, name, lambda typed: self.choose(folder / typed)))
