"""Two people at one screen: keeping each hand from the other, and each device to its owner's turn."""

from retro_crib.c64.geometry import Box
from retro_crib.matches.cursor import Cursor
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.table import strip
from retro_crib.scenes.table.aside import draw_note
from retro_crib.scenes.ui.controls import Act, Button
from retro_crib.scenes.ui.page import Page


class Curtain:
    def __init__(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self.is_lifted = False  # Whether the viewer has asked to see their hand.

    @property
    def is_needed(self) -> bool:
        """Whether another person at this screen must not see the viewer's cards."""
        return self._cursor.shares_screen and not self._cursor.has_open_cards

    @property
    def hides_hand(self) -> bool:
        """A last card that has to be played now is no secret."""
        view = self._cursor.view
        must_play_last_card = view.has_choice and len(view.hand) == 1
        return self.is_needed and not self.is_lifted and not must_play_last_card


def draw_curtain(page: Page, box: Box, seats: Seats, lift: Act) -> None:
    mover = seats[seats.viewer]
    room = draw_note(page, box, f"{mover.whose} turn.", mover.ink)
    page.prose(room, f"{seats[seats.other].called}, look away!")
    strip.clear(page)
    strip.step(page, Button("next", "Show my cards", lift, "n"))


def must_wait(source: str, claims: tuple[str, str], cursor: Cursor, plugged_in: tuple[str, ...]) -> bool:
    """Whether a device belongs to the person whose turn it is not. It need not wait if the mover's is unplugged."""
    movers = claims[cursor.seat]
    others = claims[1 - cursor.seat]
    return cursor.is_asked and source == others and others != movers and movers in plugged_in
