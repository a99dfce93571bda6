"""What each side sees while the other is not at the table."""

from retro_crib.c64 import art, lettering
from retro_crib.c64.geometry import Box, Rect
from retro_crib.link.admission import Admission
from retro_crib.scenes.context.context import Context, ContextScene
from retro_crib.scenes.context.seats import possessive
from retro_crib.scenes.link.monitors import draw_monitors
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Act, Button, closing, nothing
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.keys import draw_field
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Scene, Stage
from retro_crib.scenes.ui.text import cut

_ON_A_NETWORK = "Your guest chooses Play a friend, C64 or network, Join. A C64 dials the address."
_ON_A_CABLE = "Start the terminal program on the C64 at the end of this line."


class InvitationDialog(Scene):
    """It shows the host what a guest must be told."""

    backdrop = Backdrop.HIDDEN

    def __init__(self, stage: Stage, admission: Admission, stop: Act | None, title: str = "A game is on offer") -> None:
        super().__init__(stage)
        self.admission = admission
        self.stop = stop
        self.title = title
        self.focus = "close"

    def draw(self, page: Page) -> None:
        admission = self.admission
        page.sheet("Your guest is here" if admission.has_guest else self.title)
        page.paint(16, 40, art.pictures()["icon-telephone"])
        page.prose(Rect(64, 40, 240, 32), _ON_A_NETWORK if admission.listener.again else _ON_A_CABLE)
        _draw_address(page, admission.listener.where)
        _draw_code(page, admission.lock.code)
        if admission.wrong_codes:
            page.write(160, 156, f"Wrong codes tried: {admission.wrong_codes}", theme.HEADING, "^")
        else:
            page.write(160, 156, "For a home network or a VPN.", theme.NOTE, "^")
        others = [Button("stop", "Stop offering", self.stop)] if self.stop else []
        page.foot(*others, closing(self.close))


def _draw_address(page: Page, address: str) -> None:
    """A long address takes the place of its label."""
    label = "Address" if len(address) <= 24 else ""
    left = 11 if label else 2
    field = draw_field(page, Box(left, 11, 38 - left, 3))
    page.write(16, field.y + 8, label, theme.NOTE)
    page.tall(field.middle[0], field.y + 4, cut(address, 34), theme.VALUE, "^")


def _draw_code(page: Page, code: str) -> None:
    field = draw_field(page, Box(11, 15, 27, 3))
    page.write(16, field.y + 8, "Code", theme.NOTE)
    figures = lettering.figures("large", code)
    page.lettered(field.middle[0] - len(figures[0]) // 2, field.y + 5, figures, code, theme.HEADING)


class SeatRequest(Question):
    """Only the host can give a seat that has been taken to someone else."""

    def __init__(self, stage: Stage, guest: str, admit: Act, refuse: Act) -> None:
        text = (
            f"Someone has entered the code, and asks for {possessive(guest)} seat. "
            f"It may be {guest}, on another machine.\n\n"
            f"Whoever you let in will see {possessive(guest)} cards, and the screen that had the seat will lose it."
        )
        answers = closing(refuse, "Refuse"), Button("admit", "Let in", admit)
        super().__init__(stage, "Who is calling?", text, *answers, picture="icon-telephone")


class Lobby(ContextScene):
    backdrop = Backdrop.HIDDEN

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.focus = "wait"

    def draw(self, page: Page) -> None:
        page.sheet("You have joined")
        draw_monitors(page, both_show=False, is_connected=True)
        text = "The host is not at the table just now.\n\nYou will be seated as soon as they come to your match."
        page.prose(Rect(16, 100, 288, 72), text, align="^")
        page.foot(Button("leave", "Leave", self.context.hang_up, "l"), Button("wait", "Wait", nothing))

    def cancel(self) -> None:
        """There is nothing below it."""
