"""Opening and saving matches."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from math import ceil
from pathlib import Path

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box
from retro_crib.matches.access import Right
from retro_crib.matches.session import MatchSession
from retro_crib.matches.store import OpenMatch, Summary
from retro_crib.rules.errors import CribError
from retro_crib.scenes.context.context import Context, ContextScene
from retro_crib.scenes.link import hosting, online
from retro_crib.scenes.menus.match_list import ENTRY_ROWS, draw_entry, folder_entry, match_entry
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, Control, closing
from retro_crib.scenes.ui.dialogs import Confirm, Question, draw_question
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.name_entry import NameEntry
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Scene, Script, Stage
from retro_crib.scenes.ui.text import cut

SHOWN = 4
_LOOKING = "Looking…"
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)  # Windows keeps these names.


def _ending(path: str, width: int) -> str:
    return path if len(path) <= width else "…" + path[1 - width :]


class DiskJob(Scene):
    """The wait for a job on the disk."""

    def __init__(self, stage: Stage, title: str) -> None:
        super().__init__(stage)
        self.title = title

    def fail(self, error: CribError | OSError) -> None:
        cause = f"{Path(error.filename or '').name}: {error.strerror}" if isinstance(error, OSError) else error
        text = str(cause).removeprefix(": ")
        self.stage.push(Question(self.stage, f"{self.title} failed", text, picture="icon-warning"))

    def draw(self, page: Page) -> None:
        draw_question(page, self.title, "One moment…", [closing(self.close, "Go back")], "icon-disk")


def _read_and_sit(context: Context, title: str, read: Callable[[], MatchSession]) -> None:
    """Read a match on the other thread, and sit down to it. Going back calls that off."""

    def reading() -> Script:
        try:
            session = yield from job.work(read)
        except (CribError, OSError) as error:
            job.close()
            job.fail(error)
        else:
            job.close()
            hosting.sit(context, session)

    job = DiskJob(context.stage, title)
    context.stage.push(job)
    job.run(reading())


def load(context: Context, path: Path) -> None:
    _read_and_sit(context, "Open", partial(context.library.open, path))


def resume(context: Context) -> None:
    """Go back to the table at which the player last sat, which may be a friend's."""
    visiting = context.stage.platform.preferences.visiting
    was_visiting = visiting and context.allows(Right.INVITE)
    if was_visiting and (friend := context.library.friends.find(visiting)):
        from retro_crib.scenes.link.visit import join_friend  # It would slow the launch.

        join_friend(context, friend)
    elif was_visiting and (damaged := context.library.friends.find_damaged(visiting)):
        online.tell_of_damage(context.stage, damaged)
    else:
        _read_and_sit(context, "Continue", context.library.resume)


def save_current(context: Context) -> None:
    """Save the match on the table to its own file, or ask for a name if it has none."""
    assert context.library.current
    match = context.library.current.opened
    if match.file:
        save(context, match, match.file)
    else:
        save_current_as(context)


def save_current_as(context: Context) -> None:
    assert context.library.current
    context.stage.push(SaveAs(context, context.library.current.opened))


def save(context: Context, match: OpenMatch, path: Path, overwrite: bool = False) -> None:
    """Write a match on the other thread. How that went is told even if the player has gone back meanwhile."""
    stage = context.stage
    library = context.library
    if path in library.saving:
        stage.notify(f"{path.name} is still being written. Save again when that is done.")
        return

    def report(writing: "Future[None]") -> None:
        library.saving.remove(path)
        has_waited = job in stage.scenes
        if has_waited:
            job.close()
        try:
            writing.result()
        except FileExistsError:
            report_file_in_the_way(has_waited)
        except (CribError, OSError) as error:
            job.fail(error)
        else:
            match.file = path
            stage.prefer(folder=str(path.parent))
            if isinstance(asker, SaveAs) and asker in stage.scenes:
                asker.close()
            stage.notify(f"Saved as {path.name}.")

    def report_file_in_the_way(has_waited: bool) -> None:
        why = "has been changed by something else" if path == match.file else "is there already"
        news = f"{cut(path.name, 60)} {why}"
        if has_waited:
            overwrite_it = partial(save, context, match, path, True)
            stage.push(Confirm(stage, "Replace", f"{news}. Replace it?", overwrite_it, "icon-disk"))
        else:
            stage.notify(f"Nothing was saved: {news}.")

    write = library.saver(match, path, overwrite=overwrite)
    asker = stage.top
    job = DiskJob(stage, "Save")
    stage.push(job)
    library.saving.add(path)
    writing = stage.platform.work(write)
    writing.add_done_callback(lambda _: stage.platform.later(partial(report, writing)))


class Browser(ContextScene):
    """A folder's folders and matches, or the autosaves, a page at a time."""

    backdrop = Backdrop.HIDDEN
    title = ""

    def __init__(self, context: Context, folder: str | None) -> None:
        super().__init__(context)
        self.folder: Path | None = None  # It is None while the autosaves are listed.
        self.folders: list[Path] = []
        self.paths: list[Path] = []
        self.summaries: dict[Path, Summary] = {}
        self.first = 0
        self.note = ""
        self.visit(folder)

    def choose(self, path: Path) -> None:
        raise NotImplementedError

    def buttons(self) -> Sequence[Button]:
        raise NotImplementedError

    def visit(self, folder: str | None) -> None:
        self.run(self._listing(folder))

    def _list(self, folder: str | None) -> tuple[Path | None, list[Path], list[Path]]:
        library = self.context.library
        if folder is None:
            return None, [], library.autosaves.earlier()
        return library.folders.browse(folder)

    def _listing(self, folder: str | None) -> Script:
        self.note = _LOOKING
        try:
            self.folder, self.folders, matches = yield from self.work(partial(self._list, folder))
        except OSError as error:
            self.note = ""
            self.stage.notify(f"Cannot open it: {error.strerror}.")
            return
        if self.folder and self.folder.parent != self.folder:
            self.folders.insert(0, self.folder.parent)
        self.paths = [*self.folders, *matches]
        self.first = 0
        self.note = "" if matches else "There are no matches here."
        if self.focus != "here":
            self.focus = ""
        yield from self._describing()

    def _describing(self) -> Script:
        for path in self.paths[self.first :][:SHOWN]:
            if path not in self.folders and path not in self.summaries:
                self.summaries[path] = yield from self.work(partial(self.context.library.autosaves.describe, path))

    def turn(self, by: int) -> None:
        if self.note == _LOOKING:
            return  # These pages are about to be replaced.
        self.first = (self.first // SHOWN + by) % self._pages * SHOWN
        self.run(self._describing())

    @property
    def _pages(self) -> int:
        return max(ceil(len(self.paths) / SHOWN), 1)

    def draw(self, page: Page) -> None:
        page.sheet(self.title)
        shown = self.paths[self.first :][:SHOWN]
        for index, path in enumerate(shown):
            self._draw_entry(page, Box(1, 6 + ENTRY_ROWS * index, 38, ENTRY_ROWS), path)
        if not shown:
            page.paint(144, 72, art.pictures()["icon-disk"])
            page.write(160, 116, cut(self.note, 38), theme.NOTE, "^")
        elif len(shown) < SHOWN:
            page.write(160, 156, cut(self.note, 38), theme.NOTE, "^")
        self._draw_head(page)
        page.foot(closing(self.close, "Cancel"), *self.buttons())

    def _draw_head(self, page: Page) -> None:
        """It names the folder, beside the buttons that turn pages."""
        room = 36
        if self._pages > 1:
            count = f"{self.first // SHOWN + 1}/{self._pages}"
            onward = Button("next", "►", partial(self.turn, 1), "n")
            back = Button("back", "◄", partial(self.turn, -1), "b")
            page.buttons(3, back, onward, right=39)
            page.write(8 * (37 - back.width - onward.width), 28, count, theme.NOTE, ">")
            room -= back.width + onward.width + len(count) + 2
        place = str(self.folder or "Latest first")
        page.write(16, 28, _ending(place, room), theme.NOTE)
        page.rule(8, 43, 304)

    def _draw_entry(self, page: Page, box: Box, path: Path) -> None:
        if path in self.folders:
            entry = folder_entry(path, is_parent=self.folder is not None and path == self.folder.parent)
            press = partial(self.visit, str(path))
        else:
            entry = match_entry(path, self.summaries.get(path))
            press = partial(self.choose, path)
        draw_entry(page, box, entry, page.offer(Control(str(path), box, press)))


class Open(Browser):
    title = "Open"

    def __init__(self, context: Context) -> None:
        super().__init__(context, None)

    def choose(self, path: Path) -> None:
        if self.folder:
            self.stage.prefer(folder=str(self.folder))
        load(self.context, path)

    def buttons(self) -> Sequence[Button]:
        if not self.context.allows(Right.NAME_FILES):
            return []
        if self.folder:
            return [Button("earlier", "Earlier matches", partial(self.visit, None), "tab")]
        return [Button("saved", "Saved files", partial(self.visit, self.platform.preferences.folder), "tab")]


class Folder(Browser):
    """Where to save. Choosing a match takes its name."""

    title = "Choose a folder"

    def __init__(self, context: Context, naming: "SaveAs") -> None:
        super().__init__(context, str(naming.folder))
        self.naming = naming
        self.focus = "here"

    def choose(self, path: Path) -> None:
        self.naming.name = path.stem
        self.take()

    def buttons(self) -> Sequence[Button]:
        return [Button("here", "This folder", self.take)]

    def take(self) -> None:
        # There is no folder here until the first listing has come.
        self.naming.folder = self.folder or self.naming.folder
        self.naming.focus = "ok"
        self.close()


class SaveAs(NameEntry):
    title = "Save the match as"
    verb = "Save"
    barred = '/\\:*?"<>|'  # One system or another bars these, and without them a name cannot leave its folder.

    def __init__(self, context: Context, match: OpenMatch) -> None:
        usual_name = f"{match.record.match.settings.game} {context.library.services.today()}"
        super().__init__(context.stage, match.file.stem if match.file else usual_name)
        self.context = context
        self.match = match
        self.folder: Path | None = None
        self.run(self._finding(str(match.file.parent) if match.file else self.platform.preferences.folder))

    def _finding(self, folder: str) -> Script:
        self.folder = yield from self.work(partial(self.context.library.folders.folder, folder))

    def advice(self) -> str:
        return f"In {_ending(str(self.folder or '…'), 33)}"

    def other_buttons(self) -> list[Button]:
        return [Button("folder", "Folder…", self.context.opener(Folder, self) if self.folder else None, "tab")]

    def finish(self) -> None:
        name = re.sub(r"\.crib$", "", self.name.strip(), flags=re.IGNORECASE).strip(". ")
        if not name or _DEVICE.fullmatch(name):
            self.fault = "Choose another name." if name else "The match needs a name."
        elif self.folder:
            save(self.context, self.match, self.folder / f"{name}.crib")
