"""How a hand was counted."""

from collections.abc import Sequence

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.c64.palette import BLACK, DARK_GREY
from retro_crib.controls.actions import Step
from retro_crib.rules.calls import gathered, name
from retro_crib.rules.counting import total
from retro_crib.rules.events import Event
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.dialogs import middle
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Scene, Stage


def title(seats: Seats, event: Event) -> str:
    return f"{seats[event.seat].whose} {event.kind} {event.line or ''}".strip()


class Count(Scene):
    """One of some hands at a time. If `gripped`, it closes when the mouse's button is let go."""

    light = True

    def __init__(
        self,
        stage: Stage,
        seats: Seats,
        events: Sequence[Event],
        index: int = 0,
        title: str = "",
        gripped: bool = False,
    ) -> None:
        super().__init__(stage)
        self.seats, self.events, self.index, self.title, self.gripped = seats, events, index, title, gripped
        self.focus = "next"

    def draw(self, page: Page) -> None:
        event = self.events[self.index]
        colour, doubled = self.seats[event.seat].colour, event.points > total(event.items)
        rows = max(len(gathered(each.items)) for each in self.events)
        box = middle(COLUMNS - 2, max(rows, 1) + 12)
        page.old_window(box, self.title or title(self.seats, event), colour)
        page.old_fill(Box(box.x, box.y + 1, box.width, 5), cards.TABLES["green"])
        cards.row(page, box.y + 2, event.cards)
        for y, item in enumerate(gathered(event.items), box.y + 7):
            page.old_write(3, y, name(item).removeprefix("a ").capitalize(), BLACK)
            cards.spelled(page, 34 - 3 * len(item.cards), y, item.cards if len(item.cards) <= 5 else ())
            page.old_write(34, y, f"{item.points:3}", colour)
        if not event.items:
            page.old_write(3, box.y + 7, "No points", DARK_GREY)
        page.old_rule(3, box.bottom - 5, 34)
        page.old_write(
            3, box.bottom - 4, f"{'Total, doubled by the die' if doubled else 'Total':<31}{event.points:3}", colour
        )
        turns = Button("back", "Back", lambda: self.turn(-1), "b"), Button("next", "Next", lambda: self.turn(1), "n")
        page.old_buttons(box.bottom - 2, closing(self.close), *(turns if len(self.events) > 1 else ()))

    def turn(self, by: int) -> None:
        self.index = (self.index + by) % len(self.events)

    def stepped(self, step: Step) -> bool:
        self.turn(step.dy)
        return bool(step.dy)

    def released(self) -> None:
        if self.gripped:
            self.close()
