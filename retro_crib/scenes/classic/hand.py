"""The player's own cards: choosing one by key, click, double click or drag."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import pairwise
from math import dist, inf
from typing import NamedTuple

from retro_crib.c64 import art
from retro_crib.c64.geometry import Rect
from retro_crib.c64.palette import BLACK
from retro_crib.c64.screen import Sprite
from retro_crib.matches.cursor import Cursor
from retro_crib.rules.cards import Card
from retro_crib.scenes.classic import layout
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.pieces.cards import LARGE, Flight, Laid
from retro_crib.scenes.pieces.felt import cloth
from retro_crib.scenes.table.status import Status
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import Control
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Stage

DOUBLE_CLICK = 0.6  # The most seconds between the two clicks.
DRAG = 6  # The pointer must move this many pixels before a card comes with it.
_ROW = layout.HAND_ROWS[0]
_DRAG_ROOM = Rect(80, 24, 120, 112)  # A dragged card's corner stays in this, so that the card stays on the felt.


class Look(NamedTuple):
    """Which cards of the hand stand out, and how."""

    room: range  # The hand lies in these columns.
    picked: Collection[Card] = ()  # These are raised, to go to the crib.
    lit: Collection[Card] = ()
    unusable: Collection[Card] = ()
    away: Collection[Card | None] = ()  # These are in flight, and leave a gap.


class Grip(NamedTuple):
    """A card under the mouse's button, and where the button went down."""

    card: Card
    place: tuple[float, float]


class Hand:
    def __init__(self, stage: Stage, cursor: Cursor, status: Status, use: Callable[[Card], object]) -> None:
        self._stage = stage
        self._cursor = cursor
        self._status = status
        self._use = use
        self.grip: Grip | None = None
        self._last_clicked: Card | None = None
        self._last_click_at = -inf

    @property
    def held(self) -> list[Card]:
        return sorted(self._cursor.view.hand)

    @property
    def takes_one_click(self) -> bool:
        return self._cursor.taste.one_click or self._cursor.taste.brisk

    @property
    def dragged(self) -> Flight | None:
        x, y = self._stage.pointer
        if self.grip is None or dist(self.grip.place, (x, y)) <= DRAG:
            return None
        left = min(max(x - 16, _DRAG_ROOM.x), _DRAG_ROOM.right)
        top = min(max(y - 20, _DRAG_ROOM.y), _DRAG_ROOM.bottom)
        return Flight(self.grip.card, left, top)

    def offer(self, page: Page, room: range) -> None:
        """Make a control of the part of each card that shows."""
        columns = layout.fan_columns(len(self.held), room)
        for index, (card, column) in enumerate(zip(self.held, columns, strict=True)):
            area = LARGE.area(column, _ROW)
            width = area.width if column == columns[-1] else 8 * columns.step
            reach = Rect(area.x, area.y - 8, width, area.height + 8)
            press = partial(self._use, card)
            page.offer(Control(str(card), reach, press, key=str(index + 1), click=partial(self._click, card)))

    def paint(self, page: Page, look: Look) -> None:
        dragged = self.dragged
        away = [*look.away, dragged.card] if dragged else look.away
        focus = page.controls.get(page.focus)
        laid = []
        for card, column in zip(self.held, layout.fan_columns(len(self.held), look.room), strict=True):
            has_focus = focus is not None and focus.id == str(card) and not dragged
            if card not in away:
                row = _ROW - 1 if card in look.picked else _ROW
                laid.append(Laid(card, column, row, _paper(card, look, has_focus=has_focus)))
        cards.fan(page, LARGE, laid)
        for below, above in pairwise(laid):
            if below.paper == cards.LIT and above.paper == cards.PLAIN:
                _part_cards(page, below, above, cloth(self._cursor.settings).colour)
        if focus and not dragged and focus.id in map(str, self.held):
            _draw_arrow(page, focus.rect)

    def card_after(self, focus: str) -> str:
        """Return the id of the card that Tab goes to."""
        names = [str(card) for card in self.held]
        return names[(names.index(focus) + 1) % len(names)] if focus in names else names[0]

    def _click(self, card: Card) -> None:
        now = self._stage.platform.now()
        is_double = card == self._last_clicked and now - self._last_click_at < DOUBLE_CLICK
        self._last_clicked = card
        self._last_click_at = now
        is_tossing = self._cursor.view.cut is None
        if is_tossing or self.takes_one_click or is_double:
            self._use(card)
        else:
            self.grip = Grip(card, self._stage.pointer)
            self._status.message = "Double-click it, or drag it up."

    def release(self, offered: bool) -> None:
        """Play a card that has been dragged up from the hand."""
        dragged = self.dragged
        self.grip = None
        is_over_table = self._stage.pointer[1] < 8 * _ROW
        if offered and is_over_table and dragged and dragged.card and dragged.card in self.held:
            self._use(dragged.card)


def _paper(card: Card, look: Look, *, has_focus: bool) -> int:
    """A card that cannot be played looks it even under the focus, which the arrow still shows."""
    if card in look.unusable:
        return cards.UNUSABLE
    return cards.LIT if has_focus or card in look.lit else cards.PLAIN


def _part_cards(page: Page, below: Laid, above: Laid, felt: int) -> None:
    """Draw the line or the gap between a yellow card and a white one. It is a sprite, as the cells have two colours."""
    pitch = above.column - below.column
    if above.row == below.row and pitch <= LARGE.columns + 1:
        area = LARGE.area(above.column, above.row)
        colour = felt if pitch > LARGE.columns else BLACK
        # A card is one pixel taller than the tallest sprite, so the cloth shows in a notch at the top.
        page.rect(Rect(area.x - 2, area.y, 5, 1), felt)
        shape = art.multicolour_shape("card-parting")
        page.add(Sprite(shape, area.x - 2, area.y + 1, colour, tall=True, multicolour=True))


def _draw_arrow(page: Page, card: Rect) -> None:
    """Point at the card with the focus. The arrow's dark edge is part of the cards' shadow, which saves a sprite."""
    x = (card.x + min(card.width, LARGE.area(0, 0).width) // 2 - 4) // 8 * 8
    page.paint(x, card.bottom, art.pictures()["focus-arrow-edge"], theme.SHADOW)
    page.sprite("focus-arrow", x, card.bottom + page.bounce(), theme.FOCUS)
