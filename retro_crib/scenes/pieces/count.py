"""How a hand was counted."""

from collections.abc import Sequence
from functools import partial

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.controls.actions import Step
from retro_crib.rules.calls import gathered, name
from retro_crib.rules.counting import Item, total
from retro_crib.rules.events import Event
from retro_crib.rules.settings import Settings
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import cards, felt
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.page import FOOT_ROW, LINE, Page
from retro_crib.scenes.ui.stage import Backdrop, Scene, Stage

HOLD = 0.4  # A button that is down for longer than this is being held, and not clicked.
_MOST_CARDS = 5  # A longer combination is not spelled out.
_LINES = 7  # The best hands have more combinations than this, and take two columns.
_TOP = 72


def title(seats: Seats, event: Event) -> str:
    return f"{seats[event.seat].whose} {event.kind} {event.line or ''}".strip()


def _draw_line(page: Page, y: int, item: Item) -> None:
    page.write(16, y, name(item).removeprefix("a ").capitalize())
    if len(item.cards) <= _MOST_CARDS:
        cards.spelled(page, 280 - 24 * len(item.cards), y, item.cards)
    page.write(304, y, str(item.points), theme.TEXT, ">")


def _draw_half_line(page: Page, x: int, y: int, item: Item) -> None:
    page.write(x, y, "15" if item.kind == "fifteen" else item.kind.capitalize())
    left = x + 120 - 16 * len(item.cards)
    for index, card in enumerate(item.cards):
        cards.spelled(page, left + 16 * index, y, [card])
    page.write(x + 136, y, str(item.points), theme.TEXT, ">")


class Count(Scene):
    """It shows one of some hands at a time. If it is `gripped`, it closes when a held button is let go."""

    backdrop = Backdrop.HIDDEN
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
        self.seats = seats
        self.events = events
        self.index = index
        self.title = title
        self.gripped_at = self.platform.now() if gripped else None
        self.focus = "next"

    def draw(self, page: Page) -> None:
        event = self.events[self.index]
        page.sheet(self.title or title(self.seats, event))
        felt.baize(page, Box(0, 3, COLUMNS, 5), Settings())
        cards.row(page, cards.MEDIUM, 4, event.cards)
        self._draw_combinations(page, event)
        is_doubled = event.points > total(event.items)
        page.rule(16, 157, 288)
        page.write(16, 164, "Total, doubled by the die" if is_doubled else "Total", theme.HEADING)
        page.figure(304, 161, event.points, theme.HEADING)
        buttons = [closing(self.close)]
        if len(self.events) > 1:
            buttons.append(Button("back", "Back", partial(self.turn, -1), "b"))
            buttons.append(Button("next", "Next", partial(self.turn, 1), "n"))
        page.buttons(FOOT_ROW, *buttons)

    def _draw_combinations(self, page: Page, event: Event) -> None:
        items = gathered(event.items)
        if not items:
            page.write(160, 104, "No points", theme.NOTE, "^")
        for index, item in enumerate(items):
            if len(items) <= _LINES:
                _draw_line(page, _TOP + LINE * index, item)
            else:
                column, line = divmod(index, _LINES)
                _draw_half_line(page, 16 + 152 * column, _TOP + LINE * line, item)

    def turn(self, by: int) -> None:
        self.index = (self.index + by) % len(self.events)

    def stepped(self, step: Step) -> bool:
        self.turn(step.dy)
        return bool(step.dy)

    def released(self) -> None:
        was_held = self.gripped_at is not None and self.platform.now() - self.gripped_at > HOLD
        self.gripped_at = None
        if was_held:
            self.close()
