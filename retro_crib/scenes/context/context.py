"""What the scenes of one screen share, and what each game must offer them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from retro_crib.matches.access import Right
from retro_crib.matches.cursor import Cursor
from retro_crib.matches.library import Library
from retro_crib.rules.cards import Cards
from retro_crib.rules.moves import Move
from retro_crib.scenes.context.seats import Seats, seats_at
from retro_crib.scenes.ui.controls import Act, Button, nothing
from retro_crib.scenes.ui.layers import Backdrop
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Scene, Stage


class GameEntry(NamedTuple):
    """A game in the catalogue."""

    label: str  # Its line on the title screen.
    table: Callable[["Context", Cursor], "TableScene"]
    options: tuple[str, ...]  # The settings on its options screen.
    looks: tuple[str, ...] = ()  # Those of them that the Table menu holds.
    figures: tuple[str, str] = ("Play", "Show")  # What the statistics call a deal's two figures.
    demo: Callable[["Context"], Scene] | None = None  # What the title shows when it is left alone.


@dataclass
class Context:
    stage: Stage
    catalogue: Mapping[str, GameEntry]
    library: Library
    claims: tuple[str, str] = ("", "")  # The device of each of two people at this screen. An empty one means any.
    hang_up: Act = nothing  # A guest leaves by this.

    def allows(self, right: Right) -> bool:
        return self.library.role.allows(right)

    def opener(self, scene: Callable[..., Scene], *details: object) -> Act:
        """Return an act that opens a scene."""
        return lambda: self.stage.push(scene(self, *details))

    def table(self, cursor: Cursor) -> "TableScene":
        return self.catalogue[cursor.settings.game].table(self, cursor)


class ContextScene(Scene):
    def __init__(self, context: Context) -> None:
        super().__init__(context.stage)
        self.context = context


class MatchScene(ContextScene):
    """A scene about one match, as far as this screen has followed it."""

    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context)
        self.cursor = cursor

    @property
    def seats(self) -> Seats:
        return seats_at(self.cursor)


class Arrival(Enum):
    """How a screen comes to a table."""

    RESUMING = "play goes on from where it stood"
    DEALING = "the cards are seen being dealt"
    GUIDED = "the cards are dealt, and the newcomer's tips follow"


class Remarks(NamedTuple):
    """What a review says of one move of a finished deal, for the table to lay out."""

    seat: int
    hand: Cards  # What that seat held.
    move: Move
    best: Move | None  # It is None while the player is still to find it.
    facts: dict[str, str]
    reason: str
    buttons: Sequence[Button]


class TableScene(MatchScene):
    """What the other scenes ask of any game's table."""

    backdrop = Backdrop.HIDDEN

    def start(self, arrival: Arrival) -> None:
        raise NotImplementedError

    def paint(self, page: Page) -> None:
        """Draw the table, without its menu bar."""
        raise NotImplementedError

    def paint_remarks(self, page: Page, remarks: Remarks) -> None:
        raise NotImplementedError
