"""What each side sees while the other is not at the table."""

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.c64.palette import BLUE, DARK_GREY, RED
from retro_crib.link.admission import Admission
from retro_crib.scenes.context.context import ContextScene
from retro_crib.scenes.ui.controls import Act, Button, closing, nothing
from retro_crib.scenes.ui.dialogs import Question, middle
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Backdrop, Scene, Stage
from retro_crib.scenes.ui.text import cut

_ON_A_NETWORK = "On the other computer choose Two screens and Join, or have a C64 dial this address."
_ON_A_CABLE = "Start the terminal program on the C64 at the end of this line."


class InvitationDialog(Scene):
    """It shows the host what a guest must be told."""

    def __init__(self, stage: Stage, admission: Admission, stop: Act | None, title: str = "A game is on offer") -> None:
        super().__init__(stage)
        self.admission = admission
        self.stop = stop
        self.title = title

    def draw(self, page: Page) -> None:
        admission = self.admission
        box = middle(38, 21)
        page.old_window(box, "Your guest is here" if admission.has_guest else self.title)
        page.old_prose(Box(3, box.y + 2, 34, 3), _ON_A_NETWORK if admission.listener.again else _ON_A_CABLE)
        _draw_fact(page, box.y + 6, "Address", cut(admission.listener.where, box.width - 2))
        _draw_fact(page, box.y + 11, "Code", admission.lock.code)
        if admission.wrong_codes:
            page.old_centre(box.y + 16, f"Wrong codes tried: {admission.wrong_codes}", RED)
        else:
            page.old_centre(box.y + 16, "For a home network or a VPN.", DARK_GREY)
        buttons = [closing(self.close)]
        if self.stop:
            buttons.append(Button("stop", "Stop offering", self.stop))
        page.old_buttons(box.bottom - 2, *buttons)


def _draw_fact(page: Page, y: int, name: str, value: str) -> None:
    page.old_centre(y, name, DARK_GREY)
    page.old_tall((COLUMNS - len(value)) // 2, y + 1, value, BLUE, reverse=False)


class SeatRequest(Question):
    """Only the host can give a seat that has been taken to someone else."""

    def __init__(self, stage: Stage, guest: str, admit: Act, refuse: Act) -> None:
        text = (
            f"Someone has entered the code, and asks for {guest}'s seat. It may be {guest}, on another machine.\n\n"
            f"Whoever you let in will see {guest}'s cards, and the screen that had the seat will lose it."
        )
        super().__init__(stage, "Who is calling?", text, closing(refuse, "Refuse"), Button("admit", "Let in", admit))


class Lobby(ContextScene):
    backdrop = Backdrop.HIDDEN

    def draw(self, page: Page) -> None:
        box = middle(38, 10)
        page.old_window(box, "You have joined")
        text = "The host is not at the table just now. You will be seated as soon as they come to your match."
        page.old_prose(Box(3, box.y + 2, 34, 4), text)
        leave = Button("leave", "Leave", self.context.hang_up, "l")
        page.old_buttons(box.bottom - 2, Button("wait", "Wait", nothing), leave)

    def cancel(self) -> None:
        """There is nothing below it."""
