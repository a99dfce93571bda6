"""What each game gives to the deal at a glance."""

from typing import NamedTuple, Protocol

from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.ui.page import Page


class Looker(NamedTuple):
    seat: int
    is_watched: bool  # whether the other player is looking at the same screen


class GlancePage(Protocol):
    def judged(self) -> "GlancePage":
        """Return the page with the coach's findings. This takes a while, and so is called on a worker."""

    def draw(self, page: Page, seats: Seats, if_unjudged: str) -> None:
        """Draw between the title and the buttons. `if_unjudged` stands in for the findings until there are any."""
