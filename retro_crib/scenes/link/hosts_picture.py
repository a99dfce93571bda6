"""Being the second screen. The host's picture is shown, and every press goes to the host."""

from math import inf

from retro_crib.controls.actions import Action, Click, Command, Key, Point
from retro_crib.link import picture
from retro_crib.link.guest import Guest
from retro_crib.scenes.ui.controls import Button, closing, nothing
from retro_crib.scenes.ui.dialogs import Confirm, Question
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.stage import Scene, Stage

_WAYS_OUT = (Command.CANCEL, Command.MENU, Key("q"), Key("Q"))
_PATIENCE = 2.0  # If a way out changes nothing in this many seconds, this window offers its own.


class HostsPicture(Scene):
    backdrop = Backdrop.HIDDEN
    title = ""

    def __init__(self, stage: Stage, guest: Guest) -> None:
        super().__init__(stage)
        self.guest = guest
        self.has_played = False
        self._drawn: object = None
        self._offer_exit_at = inf
        self.platform.music("")
        stage.peers.append(self)

    def draw_calling(self, page: Page) -> None:
        """Draw what is shown while there is no picture."""
        raise NotImplementedError

    @property
    def deadline(self) -> float:
        return min(self.guest.deadline, self._offer_exit_at)

    def exchange(self) -> None:
        guest = self.guest
        for name in guest.update(self.platform.now()):
            self._play(name)
        if guest.farewell:
            self.stage.home()
            self.stage.push(Question(self.stage, self.title, guest.farewell, picture="icon-telephone"))
            return
        if self._drawn != (guest.picture, guest.fault):
            self._take_picture()
        if self.platform.now() >= self._offer_exit_at:
            self._offer_exit_at = inf
            text = "Hang up, and leave this game?"
            self.stage.push(Confirm(self.stage, "Leave", text, self.stage.home, "icon-telephone"))

    def _play(self, name: str) -> None:
        if name and not name.startswith("tune/"):
            self.platform.sound(name)
        else:
            self.stage.tune(name.removeprefix("tune/"))

    def _take_picture(self) -> None:
        shown = self.guest.picture
        self._drawn = shown, self.guest.fault
        self._offer_exit_at = inf
        self.has_played = self.has_played or shown is not None
        self.typing = bool(shown and shown[picture.TYPING])
        self.stage.touch()

    def left(self) -> None:
        self.hang_up()

    def hang_up(self) -> None:
        self.guest.close()
        self.stage.peers.remove(self)

    def pointed(self) -> None:
        self.guest.act("mouse", Point(*self.stage.pointer))

    def pressed(self, action: Action) -> bool:
        if self.guest.picture is None:
            return False
        if action == Click(True):
            self.pointed()
        if action in _WAYS_OUT:
            self._offer_exit_at = min(self._offer_exit_at, self.platform.now() + _PATIENCE)
        self.guest.act(self.stage.device, action)
        return True

    def released(self) -> None:
        self.pressed(Click(False))

    def draw(self, page: Page) -> None:
        if self.guest.picture is None:
            self.draw_calling(page)
            # Wait is offered first, so that it has the focus.
            page.foot(Button("wait", "Wait", nothing))
            page.buttons(FOOT_ROW, closing(self.close, "Leave"), left=0)
            return
        picture.draw(self.guest.picture, page, self.stage.pointer)
        page.pointer = ""
