"""Being the second screen: the host's picture is shown, and every press goes to the host."""

from functools import partial

from retro_crib.c64.palette import DARK_GREY
from retro_crib.c64.screen import GLYPHS, Box
from retro_crib.controls.actions import Action, Click, Point
from retro_crib.link import picture
from retro_crib.link.door import is_code
from retro_crib.link.guest import Guest
from retro_crib.link.network import PORT, Address
from retro_crib.scenes.link.code_entry import CodeEntry
from retro_crib.scenes.ui.dialogs import Question, middle
from retro_crib.scenes.ui.name_entry import NameEntry
from retro_crib.scenes.ui.page import Button, Page, closing, cut, nothing, sentence
from retro_crib.scenes.ui.stage import Scene, Stage


class AddressEntry(NameEntry):
    title, verb = "The host's address", "Next"
    keys = ("0123456789", ".:-abcdefg", "hijklmnopq", "rstuvwxyz_")

    def __init__(self, stage: Stage) -> None:
        self.before, _, self.code = stage.platform.preferences.joined.partition(" ")
        super().__init__(stage, self.before)

    def draw(self, page: Page) -> None:
        super().draw(page)
        page.write(2, 6, f"You may leave out :{PORT}.", DARK_GREY)

    def finish(self) -> None:
        try:
            address = Address.parse(self.name)
        except ValueError:
            self.fault = f"It should be like 192.168.1.20:{PORT}"
        else:
            code = self.code if self.name == self.before and is_code(self.code) else ""
            self.stage.push(CodeEntry(self.stage, partial(self.join, address), code))

    def join(self, address: Address, code: str) -> None:
        self.stage.prefer(joined=f"{address} {code}")
        self.stage.show(Joined(self.stage, address, code))


class Joined(Scene):
    def __init__(self, stage: Stage, address: Address, code: str) -> None:
        super().__init__(stage)
        self.address, self.played = address, False
        self.guest = Guest(partial(self.platform.network.dial, address, self.platform.wake), code, self.platform.now())
        self._drawn: object = None
        self.platform.music("")
        stage.links.append(self)

    @property
    def deadline(self) -> float:
        return self.guest.deadline

    def exchange(self) -> None:
        guest = self.guest
        for name in guest.update(self.platform.now()):
            if name and not name.startswith("tune/"):
                self.platform.sound(name)
            else:
                self.stage.tune(name.removeprefix("tune/"))
        if guest.farewell:
            self.close()
            self.stage.push(Question(self.stage, "Two screens", guest.farewell))
        elif self._drawn != (drawn := (guest.picture, guest.fault)):
            self._drawn, self.played = drawn, self.played or guest.picture is not None
            self.typing = bool(guest.picture and guest.picture[picture.TYPING])
            self.stage.touch()

    def left(self) -> None:
        self.hang_up()

    def hang_up(self) -> None:
        self.guest.close()
        self.stage.links.remove(self)

    def pointed(self) -> None:
        self.guest.act("mouse", Point(*self.stage.pointer))

    def pressed(self, action: Action) -> bool:
        if isinstance(action, Click):
            self.pointed()
        self.guest.act(self.stage.device, action)
        return self.guest.picture is not None

    def released(self) -> None:
        self.pressed(Click(False))

    def draw(self, page: Page) -> None:
        if self.guest.picture:
            picture.draw(self.guest.picture, page, self.stage.pointer)
            page.pointer = ""
            if self.stage.notices and len(set(page.glyphs)) > GLYPHS - 64:  # no room for the notice's letters
                page.window(Box(0, 8, 40, 17))
            return
        page.window(box := middle(38, 13), "The host has dropped out" if self.played else "Joining")
        page.centre(box.y + 2, cut(f"Calling {self.address}", 36))
        hope = (
            "Nothing is lost. The game goes on when the host is back."
            if self.played
            else "This keeps trying, until the host offers a game."
        )
        why = f"{sentence(self.guest.fault)}.\n\n{hope}" if self.guest.fault else "One moment…"
        page.prose(Box(3, box.y + 4, 34, 6), why, DARK_GREY)
        page.buttons(box.bottom - 2, Button("wait", "Wait", nothing), closing(self.close, "Leave"))
