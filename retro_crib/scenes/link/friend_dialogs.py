"""What the host of a game over the internet sees while the friend is not at the table."""

from retro_crib.c64 import art, lettering
from retro_crib.c64.geometry import Box, Rect
from retro_crib.link.admission import Admission
from retro_crib.link.online.meeting import Fault
from retro_crib.link.online.rendezvous import Rendezvous
from retro_crib.scenes.link.dialogs import InvitationDialog
from retro_crib.scenes.link.monitors import draw_monitors
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Act, Button, closing
from retro_crib.scenes.ui.keys import draw_field
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Stage
from retro_crib.scenes.ui.text import cut, wrapped

_READ_OUT = "Read this code to your friend. They choose Play a friend, and then Enter a code."
_NEWS = Rect(16, 124, 288, 48)
_NEWS_LINES = 4
_COLUMNS = 36


def _trouble(rendezvous: Rendezvous) -> str:
    fault = rendezvous.fault.value if rendezvous.fault else ""
    if rendezvous.is_host and rendezvous.fault in (Fault.WRONG_CODE, Fault.TAKEN) and rendezvous.code:
        fault = "Someone has tried a wrong code. Each gets one try, so here is a new one."
    notice = f"The server says: {rendezvous.notice}" if rendezvous.notice else ""
    return f"{fault} {notice}".strip()


def draw_trouble(page: Page, rendezvous: Rendezvous, otherwise: str) -> None:
    """Say what has gone wrong and what the server has to say, under a sheet's picture."""
    trouble = _trouble(rendezvous)
    lines = wrapped(trouble or otherwise, _COLUMNS)
    if len(lines) > _NEWS_LINES:
        lines = [*lines[: _NEWS_LINES - 1], cut(" ".join(lines[_NEWS_LINES - 1 :]), _COLUMNS)]
    page.prose(_NEWS, "\n".join(lines), theme.HEADING if trouble else theme.NOTE, "^")


def draw_failure(page: Page, rendezvous: Rendezvous) -> None:
    """Give the whole sheet to a server's fault, since its notice may be long."""
    page.paint(144, 28, art.pictures()["icon-warning"])
    page.prose(Rect(16, 68, 288, 96), _trouble(rendezvous), theme.HEADING, "^")
    page.write(160, 160, "The game goes on trying.", theme.NOTE, "^")


class FriendInvitation(InvitationDialog):
    """It shows the code, or, once the friend is known, how they come back."""

    def __init__(
        self, stage: Stage, admission: Admission, rendezvous: Rendezvous, friend: str, stop: Act, renew: Act | None
    ) -> None:
        super().__init__(stage, admission, stop)
        self.rendezvous = rendezvous
        self.friend = friend
        self.renew = renew

    def draw(self, page: Page) -> None:
        page.sheet("Play a friend")
        if self.rendezvous.is_cut_off:
            draw_failure(page, self.rendezvous)
        elif self.rendezvous.code:
            self._draw_code(page)
        else:
            self._draw_waiting(page)
        renewing = [Button("renew", "New code", self.renew)] if self.renew else []
        page.foot(Button("stop", "Stop", self.stop), *renewing, closing(self.close))

    def _draw_code(self, page: Page) -> None:
        rendezvous = self.rendezvous
        page.paint(16, 32, art.pictures()["icon-telephone"])
        page.prose(Rect(64, 32, 240, 32), _READ_OUT)
        for place in range(3):
            field = draw_field(page, Box(3 + 12 * place, 10, 10, 4))
            # A code that the server has not taken yet would not work.
            if rendezvous.is_waiting:
                digits = rendezvous.code[3 * place :][:3]
                figures = lettering.figures("large", digits)
                page.lettered(field.middle[0] - len(figures[0]) // 2, field.y + 9, figures, digits, theme.HEADING)
        usual = "The game begins when they have entered it." if rendezvous.is_waiting else "Asking for a code…"
        draw_trouble(page, rendezvous, usual)

    def _draw_waiting(self, page: Page) -> None:
        is_here = self.admission.has_guest
        draw_monitors(page, both_show=is_here, is_connected=is_here)
        if is_here:
            page.tall(160, 92, f"{self.friend} is here", theme.VALUE, "^")
            draw_trouble(page, self.rendezvous, "Only your two computers can read what passes between them.")
        else:
            page.tall(160, 92, f"Waiting for {self.friend}", theme.VALUE, "^")
            advice = "They need no code. They choose Continue, or Play a friend and then your name."
            draw_trouble(page, self.rendezvous, advice)
