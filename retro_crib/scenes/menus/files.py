"""Opening and saving matches."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from math import ceil
from pathlib import Path

from retro_crib.c64.palette import BLUE, DARK_GREY, PURPLE
from retro_crib.c64.screen import WHOLE, Box
from retro_crib.matches.store import OpenMatch, Summary
from retro_crib.rules.errors import CribError
from retro_crib.scenes.club.club import Club, ClubScene
from retro_crib.scenes.link.offer import last_offer, offer_seat
from retro_crib.scenes.ui.dialogs import Confirm, Question, middle
from retro_crib.scenes.ui.name_entry import NameEntry
from retro_crib.scenes.ui.page import Button, Control, Page, closing, cut
from retro_crib.scenes.ui.stage import Scene, Script, Stage

SHOWN = 5
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)  # Windows keeps these names


def _ending(path: str, width: int) -> str:
    return path if len(path) <= width else "…" + path[1 - width :]


class DiskJob(Scene):
    """The wait for a job on the disk."""

    def __init__(self, stage: Stage, title: str) -> None:
        super().__init__(stage)
        self.title = title

    def fail(self, error: CribError | OSError) -> None:
        cause = f"{Path(error.filename or '').name}: {error.strerror}" if isinstance(error, OSError) else error
        self.stage.push(Question(self.stage, f"{self.title} failed", str(cause).removeprefix(": ")))

    def draw(self, page: Page) -> None:
        page.window(box := middle(20, 6), self.title)
        page.centre(box.y + 2, "One moment…")
        page.buttons(box.y + 4, closing(self.close, "Go back"))


def _sit(club: Club, title: str, read: Callable[[], OpenMatch], offered: tuple[str, str] = ("", "")) -> None:
    """Going back calls it off."""

    def reading() -> Script:
        try:
            match = yield from job.work(read)
        except (CribError, OSError) as error:
            job.close()
            job.fail(error)
        else:
            job.close()
            if all(offered) and match.record.match.settings.two_people:
                offer_seat(club, partial(club.sit, match), *offered)
            else:
                club.sit(match)

    club.stage.push(job := DiskJob(club.stage, title))
    job.run(reading())


def load(club: Club, path: Path) -> None:
    _sit(club, "Open", partial(club.store.open, path))


def resume(club: Club) -> None:
    """A match that was at two screens is offered again, where its guest is waiting."""
    _sit(club, "Continue", club.store.resume, last_offer(club))


def save(club: Club, match: OpenMatch, path: Path | None = None, overwrite: bool = False) -> None:
    """Save to `path`, or to the match's own file, or else ask for a name. How it went is told even after going back."""
    stage = club.stage
    if (to := path or match.file) is None:
        stage.push(SaveAs(club, match))
        return
    if to in club.saving:
        stage.notify(f"{to.name} is still being written. Save again when that is done.")
        return

    def report(writing: "Future[None]") -> None:
        club.saving.remove(to)
        if waited := job in stage.scenes:
            job.close()
        try:
            writing.result()
        except FileExistsError:
            why = "has been changed by something else" if to == match.file else "is there already"
            news = f"{cut(to.name, 60)} {why}"
            if waited:
                stage.push(Confirm(stage, "Replace", f"{news}. Replace it?", partial(save, club, match, to, True)))
            else:
                stage.notify(f"Nothing was saved: {news}.")
        except (CribError, OSError) as error:
            job.fail(error)
        else:
            match.file = to
            stage.prefer(folder=str(to.parent))
            if naming in stage.scenes and isinstance(naming, SaveAs):
                naming.close()
            stage.notify(f"Saved as {to.name}.")

    naming, record = stage.top, replace(match.record, lines=list(match.record.lines))
    stage.push(job := DiskJob(stage, "Save"))
    club.saving.add(to)
    writing = stage.platform.work(partial(club.store.save, match, to, replace=overwrite, record=record))
    writing.add_done_callback(lambda _: stage.platform.later(partial(report, writing)))


class Browser(ClubScene):
    """A folder's folders and matches, or the autosaves, a page at a time."""

    title = ""

    def __init__(self, club: Club, folder: str | None) -> None:
        super().__init__(club)
        self.folder: Path | None = None  # None for the autosaves
        self.folders: list[Path] = []
        self.paths: list[Path] = []
        self.summaries: dict[Path, Summary] = {}
        self.first, self.note = 0, ""
        self.visit(folder)

    def choose(self, path: Path) -> None:
        raise NotImplementedError

    def buttons(self) -> Sequence[Button]:
        raise NotImplementedError

    def visit(self, folder: str | None) -> None:
        self.run(self._listing(folder))

    def _listing(self, folder: str | None) -> Script:
        store, self.note = self.club.store, "Looking…"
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
        self.focus = self.focus if self.focus == "here" else ""
        yield from self._describing()

    def _describing(self) -> Script:
        for path in self.paths[self.first :][:SHOWN]:
            if path not in self.folders and path not in self.summaries:
                self.summaries[path] = yield from self.work(partial(self.club.store.describe, path))

    def turn(self, by: int) -> None:
        self.first = (self.first // SHOWN + by) % self._pages * SHOWN
        self.run(self._describing())

    @property
    def _pages(self) -> int:
        return max(ceil(len(self.paths) / SHOWN), 1)

    def draw(self, page: Page) -> None:
        page.window(WHOLE, self.title)
        place = str(self.folder or "Earlier matches, latest first")
        page.write(2, 2, _ending(place, 36), DARK_GREY)
        for row, path in enumerate(self.paths[self.first :][:SHOWN]):
            self._entry(page, Box(1, 4 + 3 * row, 38, 2), path)
        page.centre(19, cut(self.note, 38), DARK_GREY)
        page.rule(2, 20, 36)
        if self._pages > 1:
            page.button(2, 21, Button("back", "Back", partial(self.turn, -1), "b"))
            page.centre(21, f"Page {self.first // SHOWN + 1} of {self._pages}")
            page.button(30, 21, Button("next", "Next", partial(self.turn, 1), "n"))
        page.buttons(23, *self.buttons(), closing(self.close, "Cancel"))

    def _entry(self, page: Page, box: Box, path: Path) -> None:
        if path in self.folders:
            up = self.folder is not None and path == self.folder.parent
            summary = Summary("↑ Up one folder", "") if up else Summary(f"{path.name}/", "")
            press = partial(self.visit, str(path))
        else:
            summary, press = self.summaries.get(path, Summary(path.stem, "…")), partial(self.choose, path)
        name = summary.title if len(summary.title) <= 36 else f"{summary.title[:19]}…{summary.title[-16:]}"
        lit = page.offer(Control(str(path), box, press))
        page.line(box, name, lit)
        details = cut(f" {summary.details}", box.width - 1).ljust(box.width)
        page.write(box.x, box.y + 1, details, PURPLE if lit else BLUE, reverse=lit and bool(summary.details))


class Open(Browser):
    title = "Open"

    def __init__(self, club: Club) -> None:
        super().__init__(club, None)

    def choose(self, path: Path) -> None:
        if self.folder:
            self.stage.prefer(folder=str(self.folder))
        load(self.club, path)

    def buttons(self) -> Sequence[Button]:
        if self.platform.afar:
            return []
        if self.folder:
            return [Button("earlier", "Earlier matches", partial(self.visit, None), "tab")]
        return [Button("saved", "Saved files", partial(self.visit, self.platform.preferences.folder), "tab")]


class Folder(Browser):
    """Where to save. Choosing a match takes its name."""

    title = "Choose a folder"

    def __init__(self, club: Club, naming: "SaveAs") -> None:
        super().__init__(club, str(naming.folder))
        self.naming, self.focus = naming, "here"

    def choose(self, path: Path) -> None:
        self.naming.name = path.stem
        self.take()

    def buttons(self) -> Sequence[Button]:
        return [Button("here", "This folder", self.take)]

    def take(self) -> None:
        self.naming.folder, self.naming.focus = self.folder, "ok"
        self.close()


class SaveAs(NameEntry):
    title, verb = "Save the match as", "Save"
    barred = '/\\:*?"<>|'  # on one system or another; without them a name cannot leave its folder

    def __init__(self, club: Club, match: OpenMatch) -> None:
        super().__init__(
            club.stage, match.file.stem if match.file else f"{match.record.match.settings.game} {club.today()}"
        )
        self.club, self.match = club, match
        self.folder: Path | None = None
        self.run(self._finding(str(match.file.parent) if match.file else self.platform.preferences.folder))

    def _finding(self, folder: str) -> Script:
        self.folder = yield from self.work(partial(self.club.store.folder, folder))

    def draw(self, page: Page) -> None:
        super().draw(page)
        page.write(2, 6, f"In {_ending(str(self.folder or '…'), 33)}", DARK_GREY)

    def buttons(self) -> list[Button]:
        ok, cancel = super().buttons()
        return [ok, Button("folder", "Folder…", self.club.opener(Folder, self) if self.folder else None, "tab"), cancel]

    def finish(self) -> None:
        name = re.sub(r"\.crib$", "", self.name.strip(), flags=re.IGNORECASE).strip(". ")
        if not name or _DEVICE.fullmatch(name):
            self.fault = "Choose another name." if name else "The match needs a name."
        elif self.folder:
            save(self.club, self.match, self.folder / f"{name}.crib")
