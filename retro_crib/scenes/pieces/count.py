"""How a hand was counted."""

from collections.abc import Sequence

from retro_crib.c64.palette import BLACK, DARK_GREY
from retro_crib.c64.screen import COLUMNS, Box
from retro_crib.controls.actions import Step
from retro_crib.rules.calls import gathered, name
from retro_crib.rules.counting import total
from retro_crib.rules.deal import Event
from retro_crib.scenes.club.seats import Seats
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.dialogs import middle
from retro_crib.scenes.ui.page import Button, Page
from retro_crib.scenes.ui.stage import Scene, Stage


class Count(Scene):
    """One of some hands at a time. If `gripped`, it closes when the mouse's button is let go."""

    overlay = light = True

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

    def draw(self, page: Page) -> None:
        event = self.events[self.index]
        colour, doubled = self.seats[event.seat].colour, event.points > total(event.items)
        rows = max(len(gathered(each.items)) + (each.points > total(each.items)) for each in self.events)
        box = middle(COLUMNS - 2, max(rows, 1) + 12)
        page.window(
            box, self.title or f"{self.seats[event.seat].whose} {event.kind} {event.line or ''}".strip(), colour
        )
        page.fill(Box(box.x, box.y + 1, box.width, 5), cards.TABLES["green"])
        for index, card in enumerate(event.cards):
            cards.card(page, Box(COLUMNS // 2 - 2 * len(event.cards) + 4 * index + 1, box.y + 2, 3, 3), card)
        y = box.y + 7
        for item in gathered(event.items):
            page.write(3, y, name(item).removeprefix("a ").capitalize(), BLACK)
            cards.spelled(page, 32 - 3 * len(item.cards) + 1, y, item.cards if len(item.cards) <= 5 else ())
            page.write(34, y, f"{item.points:3}", colour)
            y += 1
        if doubled or not event.items:
            page.write(3, y, "Doubled by the cube" if doubled else "No points", DARK_GREY)
            page.write(35, y, "×2" if doubled else "", colour)
        page.rule(3, box.bottom - 5, 34)
        page.write(3, box.bottom - 4, f"Total{event.points:29}", colour)
        buttons = [Button("ok", "OK", self.close)]
        if len(self.events) > 1:
            buttons += [Button("back", "Back", lambda: self.turn(-1)), Button("next", "Next", lambda: self.turn(1))]
        page.buttons(box.bottom - 2, *buttons)

    def turn(self, by: int) -> None:
        self.index = (self.index + by) % len(self.events)

    def stepped(self, step: Step) -> bool:
        self.turn(step.dy)
        return bool(step.dy)

    def released(self) -> None:
        if self.gripped:
            self.close()
