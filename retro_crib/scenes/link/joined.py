"""Being the second screen. The host's picture is shown, and every press goes to the host."""

from functools import partial
from math import inf

from retro_crib.c64.geometry import Rect
from retro_crib.controls.actions import Action, Click, Command, Key, Point
from retro_crib.link import picture
from retro_crib.link.greeting import is_code, is_secret
from retro_crib.link.guest import Guest
from retro_crib.link.network import PORT, Address
from retro_crib.scenes.link.code_entry import CodeEntry
from retro_crib.scenes.link.monitors import draw_monitors
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing, nothing
from retro_crib.scenes.ui.dialogs import Confirm, Question
from retro_crib.scenes.ui.name_entry import NameEntry
from retro_crib.scenes.ui.page import FOOT_ROW, Page
from retro_crib.scenes.ui.platform import Preferences
from retro_crib.scenes.ui.stage import Backdrop, Scene, Stage
from retro_crib.scenes.ui.text import abridged, cut, sentence

_WAYS_OUT = (Command.CANCEL, Command.MENU, Key("q"), Key("Q"))
_PATIENCE = 2.0  # If a way out changes nothing in this many seconds, this window offers its own.


def _last_joined(preferences: Preferences) -> tuple[str, str]:
    """Return the address and the code of the game that was last joined."""
    address, _, code = preferences.joined.partition(" ")
    return address, code if is_code(code) else ""


class AddressEntry(NameEntry):
    title = "The host's address"
    verb = "Next"
    keys = ("0123456789", ".:-abcdefg", "hijklmnopq", "rstuvwxyz_")

    def __init__(self, stage: Stage) -> None:
        self.last_address, self.last_code = _last_joined(stage.platform.preferences)
        super().__init__(stage, self.last_address)

    def advice(self) -> str:
        return f"You may leave out :{PORT}."

    def finish(self) -> None:
        try:
            address = Address.parse(self.name)
        except ValueError:
            self.fault = f"It should be like 192.168.1.20:{PORT}"
            return
        code = self.last_code if self.name == self.last_address else ""
        self.stage.push(CodeEntry(self.stage, partial(self.join, address), code))

    def join(self, address: Address, code: str) -> None:
        self.stage.show(Joined(self.stage, address, code))


class Joined(Scene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, stage: Stage, address: Address, code: str) -> None:
        super().__init__(stage)
        self.address = address
        self.has_played = False
        secret = self._secret_for(address, code)
        if not secret:
            self._remember(code, "")
        dial = partial(self.platform.network.dial, address, self.platform.wake)
        self.guest = Guest(dial, code, self.platform.now(), secret=secret)
        self._drawn: object = None
        self._offer_exit_at = inf
        self.platform.music("")
        stage.peers.append(self)

    def _secret_for(self, address: Address, code: str) -> str:
        """A secret is shown only to the address that gave it, and only while no other code has been entered."""
        preferences = self.platform.preferences
        last_address, last_code = _last_joined(preferences)
        is_same_game = last_address == str(address) and code in ("", last_code)
        return preferences.joined_secret if is_same_game and is_secret(preferences.joined_secret) else ""

    def _remember(self, code: str, secret: str) -> None:
        self.stage.prefer(joined=f"{self.address} {code}".strip(), joined_secret=secret)

    @property
    def deadline(self) -> float:
        return min(self.guest.deadline, self._offer_exit_at)

    def exchange(self) -> None:
        guest = self.guest
        for name in guest.update(self.platform.now()):
            self._play(name)
        if guest.key and guest.key.secret != self.platform.preferences.joined_secret:
            self._remember(*guest.key)
        if guest.farewell:
            self.stage.home()
            self.stage.push(Question(self.stage, "Two screens", guest.farewell, picture="icon-telephone"))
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
        if isinstance(action, Click):
            self.pointed()
        if action in _WAYS_OUT:
            self._offer_exit_at = min(self._offer_exit_at, self.platform.now() + _PATIENCE)
        self.guest.act(self.stage.device, action)
        return True

    def released(self) -> None:
        self.pressed(Click(False))

    def draw(self, page: Page) -> None:
        if self.guest.picture is None:
            self._draw_calling(page)
            return
        picture.draw(self.guest.picture, page, self.stage.pointer)
        page.pointer = ""

    def _draw_calling(self, page: Page) -> None:
        page.sheet("The host has dropped out" if self.has_played else "Joining")
        draw_monitors(page, both_show=False, is_connected=False)
        page.write(160, 92, cut(f"Calling {self.address}", 36), theme.VALUE, "^")
        if self.has_played:
            hope = "Nothing is lost. The game goes on when the host is back."
        else:
            hope = "This keeps trying, until the host offers a game."
        if self.guest.fault:
            page.prose(Rect(16, 112, 288, 32), abridged(f"{sentence(self.guest.fault)}.", 36, 3), align="^")
            page.prose(Rect(16, 152, 288, 20), hope, theme.NOTE, "^")
        else:
            page.write(160, 112, "One moment…", align="^")
        # Wait is offered first, so that it has the focus.
        page.foot(Button("wait", "Wait", nothing))
        page.buttons(FOOT_ROW, closing(self.close, "Leave"), left=0)
