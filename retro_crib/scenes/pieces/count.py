"""How a hand was counted."""

from collections.abc import Sequence
from functools import partial

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.controls.actions import Step
from retro_crib.rules.calls import gathered, name
from retro_crib.rules.cards import Card
from retro_crib.rules.counting import Item, total
from retro_crib.rules.events import Event
from retro_crib.rules.settings import Settings
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import cards, felt, portraits
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Button, closing
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import LINE, Page
from retro_crib.scenes.ui.stage import Scene, Stage

HOLD = 0.4  # A button that is down for longer than this is being held, and not clicked.
_CARDS_ROW = 4
_CARDS_END = 36  # The points stand to the right of this column.
_TOP = 68  # The combinations begin at this pixel.
_CLOSEST_PITCH = 9  # The best hands have ten combinations, whose lines are only this far apart.
_HEIGHT = 88  # The combinations have this many pixels.
_SHORTER_NAMES = {"a double pair royal": "Four of a kind"}


def title(seats: Seats, event: Event) -> str:
    return f"{seats[event.seat].whose} {event.kind} {event.line or ''}".strip()


def _columns(event: Event) -> dict[Card, int]:
    """Return the column of each card. The many cards of a long count lie over one another."""
    pitch = cards.MEDIUM.columns + 1 if len(event.cards) <= 5 else 2
    last = _CARDS_END - cards.MEDIUM.columns
    first = last - pitch * (len(event.cards) - 1)
    return {card: first + pitch * index for index, card in enumerate(event.cards)}


def _draw_line(page: Page, y: int, item: Item, columns: dict[Card, int]) -> None:
    """Name a combination, and each of its cards under that card."""
    page.write(16, y, _SHORTER_NAMES.get(name(item), name(item).removeprefix("a ").capitalize()))
    for card, column in columns.items():
        if card in item.cards:
            cards.spelled(page, 8 * column, y, [card])
    page.write(304, y, str(item.points), theme.TEXT, ">")


class Count(Scene):
    """It shows one of some hands at a time. If a mouse opened it, and holds its button down, letting go closes it."""

    backdrop = Backdrop.HIDDEN
    closes_on_outside_click = True

    def __init__(
        self,
        stage: Stage,
        seats: Seats,
        events: Sequence[Event],
        index: int = 0,
        title: str = "",
        by_mouse: bool = False,
    ) -> None:
        super().__init__(stage)
        self.seats = seats
        self.events = events
        self.index = index
        self.title = title
        self.pressed_at = self.platform.now() if by_mouse else None
        self.focus = "next"

    def draw(self, page: Page) -> None:
        event = self.events[self.index]
        page.sheet(self.title or title(self.seats, event))
        felt.baize(page, Box(0, 3, COLUMNS, 5), Settings())
        portraits.draw_seat(page, 2, _CARDS_ROW - 1, self.seats[event.seat])
        columns = _columns(event)
        cards.fan(page, cards.MEDIUM, [cards.Laid(card, column, _CARDS_ROW) for card, column in columns.items()])
        self._draw_combinations(page, event, columns)
        is_doubled = event.points > total(event.items)
        page.rule(16, 160, 256)
        page.write(16, 168, f"Total {total(event.items)}, doubled by the die" if is_doubled else "Total", theme.HEADING)
        page.figure(304, 163, event.points, theme.HEADING)
        buttons = [closing(self.close)]
        if len(self.events) > 1:
            buttons.append(Button("back", "Back", partial(self.turn, -1), "b"))
            buttons.append(Button("next", "Next", partial(self.turn, 1), "n"))
        page.foot(*buttons)

    def _draw_combinations(self, page: Page, event: Event, columns: dict[Card, int]) -> None:
        items = gathered(event.items)
        if not items:
            page.write(160, 104, "No points", theme.NOTE, "^")
        pitch = next((pitch for pitch in (16, LINE) if pitch * len(items) <= _HEIGHT), _CLOSEST_PITCH)
        top = _TOP
        if pitch != _CLOSEST_PITCH:
            spare_rows = (_HEIGHT - pitch * len(items)) // 8
            top += 4 + 8 * (spare_rows // 2)
        for index, item in enumerate(items):
            _draw_line(page, top + pitch * index, item, columns)

    def turn(self, by: int) -> None:
        self.index = (self.index + by) % len(self.events)

    def stepped(self, step: Step) -> bool:
        self.turn(step.dy)
        return bool(step.dy)

    def released(self) -> None:
        was_held = self.pressed_at is not None and self.platform.now() - self.pressed_at > HOLD
        self.pressed_at = None
        if was_held:
            self.close()
