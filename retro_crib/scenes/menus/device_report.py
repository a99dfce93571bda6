"""Records the devices for a fault report, and says where that has been written."""

from math import ceil

from retro_crib.scenes.menus.device_lamps import REFRESH_SECONDS, LampScene
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing, nothing
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.platform import Reporter
from retro_crib.scenes.ui.stage import Script, Stage

SECONDS = 10
_LETTING_GO = 1.5  # The player has so many seconds to stop pressing, or one more press would dismiss the file's name.
_TITLE = "Fault report"
_OFFER = (
    f"This records your stick or adapter for {SECONDS} seconds, in a file for you to send."
    "\n\nIt holds no keystroke and no user name."
)


def offer_report(stage: Stage) -> None:
    reporter = stage.platform.reporter
    if reporter is None:
        stage.notify("Only a window can make a report. The command is retro-crib devices --report FILE.")
        return
    record = Button("record", "Record", stage.opener(DeviceRecorder, reporter), "r")
    stage.push(Question(stage, _TITLE, _OFFER, closing(nothing, "Cancel"), record, picture="icon-disk"))


class DeviceRecorder(LampScene):
    """It ends by itself. It has no button, because the player is asked to press everything."""

    def __init__(self, stage: Stage, reporter: Reporter) -> None:
        super().__init__(stage)
        self.reporter = reporter
        self.ends_at = self.platform.now() + SECONDS
        reporter.begin()
        self.run(self._record())

    def _record(self) -> Script:
        while self.platform.now() < self.ends_at:
            yield REFRESH_SECONDS
        try:
            path = yield from self.work(self.reporter.finish())
        except OSError as error:
            text = f"The report could not be written: {error.strerror or error}."
            picture = "icon-warning"
        else:
            text = f"Please attach {path.name} to an issue on the game's page. It is in this folder:\n\n{path.parent}"
            picture = "icon-disk"
        yield from self.pause(_LETTING_GO)
        self.close()
        self.stage.push(Question(self.stage, _TITLE, text, picture=picture))

    def draw(self, page: Page) -> None:
        room = self.draw_lamps(page, _TITLE)
        page.prose(room, "Push up, down, left and right, or move the mouse that way. Then press each button.")
        seconds_left = ceil(self.ends_at - self.platform.now())
        progress = f"Recording: {seconds_left} s to go" if seconds_left > 0 else "Writing the report"
        page.write(160, 188, progress, theme.HEADING, "^")

    def left(self) -> None:
        self.reporter.stop()
