"""Joining a host on a plain line, by its address and its six digits."""

from functools import partial

from retro_crib.c64.geometry import Rect
from retro_crib.link.greeting import is_code, is_secret
from retro_crib.link.guest import Guest
from retro_crib.link.network import PORT, Address
from retro_crib.scenes.link.code_entry import CodeEntry
from retro_crib.scenes.link.hosts_picture import HostsPicture
from retro_crib.scenes.link.monitors import draw_monitors
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.name_entry import NameEntry
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.platform import Preferences
from retro_crib.scenes.ui.stage import Stage
from retro_crib.scenes.ui.text import abridged, cut, sentence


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


def _secret_for(preferences: Preferences, address: Address, code: str) -> str:
    """A secret is shown only to the address that gave it, and only while no other code has been entered."""
    last_address, last_code = _last_joined(preferences)
    is_same_game = last_address == str(address) and code in ("", last_code)
    return preferences.joined_secret if is_same_game and is_secret(preferences.joined_secret) else ""


class Joined(HostsPicture):
    title = "Two screens"

    def __init__(self, stage: Stage, address: Address, code: str) -> None:
        platform = stage.platform
        secret = _secret_for(platform.preferences, address, code)
        dial = partial(platform.network.dial, address, platform.wake)
        super().__init__(stage, Guest(dial, code, platform.now(), secret=secret))
        self.address = address
        if not secret:
            self._remember(code, "")

    def _remember(self, code: str, secret: str) -> None:
        self.stage.prefer(joined=f"{self.address} {code}".strip(), joined_secret=secret)

    def exchange(self) -> None:
        super().exchange()
        key = self.guest.key
        if key and key.secret != self.platform.preferences.joined_secret:
            self._remember(*key)

    def draw_calling(self, page: Page) -> None:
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
