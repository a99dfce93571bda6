"""What each side sees while the other is not at the table."""

from retro_crib.c64.palette import BLUE, DARK_GREY, RED
from retro_crib.c64.screen import COLUMNS, Box
from retro_crib.scenes.club.club import Club, ClubScene
from retro_crib.scenes.ui.dialogs import middle
from retro_crib.scenes.ui.page import Button, Page, closing, cut, nothing


class Invitation(ClubScene):
    def __init__(self, club: Club, title: str = "A game is on offer") -> None:
        super().__init__(club)
        assert club.offer
        self.offer, self.title = club.offer, title

    def draw(self, page: Page) -> None:
        door = self.offer.door
        page.window(box := middle(38, 21), "Your guest is here" if door.present else self.title)
        networked = "On the other computer choose Two screens and Join, or have a C64 dial this address."
        text = networked if door.listener.again else "Start the terminal program on the C64 at the end of this line."
        page.prose(Box(3, box.y + 2, 34, 3), text)
        for y, name, value in ((6, "Address", door.listener.where), (11, "Code", door.code)):
            page.centre(box.y + y, name, DARK_GREY)
            value = cut(value, box.width - 2)
            page.tall((COLUMNS - len(value)) // 2, box.y + y + 1, value, BLUE, reverse=False)
        if door.wrong:
            page.centre(box.y + 16, f"Wrong codes tried: {door.wrong}", RED)
        else:
            page.centre(box.y + 16, "For a home network or a VPN.", DARK_GREY)
        stop = [] if self.platform.afar else [Button("stop", "Stop offering", self.stop)]
        page.buttons(box.bottom - 2, closing(self.close), *stop)

    def stop(self) -> None:
        self.close()
        self.offer.end()


class Lobby(ClubScene):
    def draw(self, page: Page) -> None:
        page.window(box := middle(38, 10), "You have joined")
        text = "The host is not at a table just now. You will be seated as soon as they begin a match, or continue one."
        page.prose(Box(3, box.y + 2, 34, 4), text)
        page.buttons(box.bottom - 2, Button("wait", "Wait", nothing), Button("leave", "Leave", self.club.leave, "l"))

    def cancel(self) -> None:
        """There is nothing below it."""
