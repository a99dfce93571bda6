"""Pegging for oneself: with the hand and the peg, by ones and fives, or by typing the count."""

from collections.abc import Callable
from functools import partial
from math import dist
from typing import cast

from retro_crib.matches.cursor import Cursor
from retro_crib.rules.moves import Move
from retro_crib.rules.table_views import ClassicTableView
from retro_crib.scenes.classic.board_parts import AREA, Track
from retro_crib.scenes.classic.boards import board
from retro_crib.scenes.classic.notes import Foot
from retro_crib.scenes.classic.pegboard import pegs_of
from retro_crib.scenes.context.seats import seats_at
from retro_crib.scenes.table.aside import ShowAside
from retro_crib.scenes.table.status import Status
from retro_crib.scenes.ui.controls import POINTER, Button, Control, closing, nothing
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Stage

REACH = 10  # A click lifts a peg from this many pixels away.
_WHAT = {"heels": "the starter", "play": "that card", "go": "last card", "hand": "your hand", "crib": "your crib"}


class ManualPegging:
    def __init__(
        self, stage: Stage, cursor: Cursor, status: Status, make: Callable[[Move], object], show_aside: ShowAside
    ) -> None:
        self._stage = stage
        self._cursor = cursor
        self._status = status
        self._make = make
        self._show_aside = show_aside
        self.is_lifted = False  # Whether the back peg is in the hand.
        self._digits = ""

    @property
    def _view(self) -> ClassicTableView:
        return cast(ClassicTableView, self._cursor.view)

    @property
    def is_open(self) -> bool:
        return self._view.asks_claim and self._view.turn == self._view.seat

    @property
    def _track(self) -> Track:
        side = seats_at(self._cursor).sides.index(self._view.seat)
        return board(self._cursor.settings.board).tracks[side]

    @property
    def _score(self) -> int:
        return self._view.scores[self._view.seat]

    @property
    def aimed(self) -> int | None:
        """The score of the hole under the lifted peg. The peg is back in its hole while another device is in use."""
        if not (self.is_lifted and self._stage.pointing):
            return None
        nearest = self._track.nearest(*self._stage.pointer, self._score, self._view.target)
        return max(nearest, self._score)

    def prompt(self, page: Page) -> str:
        view = self._view
        if self.aimed is not None:
            return f"Click a hole. This pegs {self.aimed - self._score}."
        if view.hops:
            return f"You claim {view.pegged}."
        what = _WHAT[view.due.kind if view.due else "play"]
        return page.to_device(
            keyboard=f"Type what {what} pegs.",
            joystick=f"Peg for {what}.",
            mouse=f"Move a peg for {what}.",
        )

    def offer_board(self, page: Page) -> None:
        page.pointer = "held-peg" if self.is_lifted else "hand"
        page.offer(Control("board", AREA, self._click, zone=POINTER, hovers=False))

    def foot(self) -> Foot:
        hops = [Button(f"{by:+}", f"{by:+}", partial(self._hop, by)) for by in (1, 5, -1)]
        return Foot(step=Button("done", "Done Pegging", self._finish, "f"), buttons=hops)

    def hop_by_key(self, key: str) -> bool:
        if key in ("+", "-"):
            self._hop(1 if key == "+" else -1)
        return key in ("+", "-")

    def type_count(self, key: str) -> bool:
        """Take a digit or a backspace. A third digit begins the number again."""
        if key == "backspace":
            digits = self._digits[:-1]
        elif key.isdecimal():
            digits = key if len(self._digits) == 2 else self._digits + key
        else:
            return False
        self._put(int(digits or 0))
        self._digits = digits
        return True

    def let_go(self) -> None:
        """Put a lifted peg back in its hole, and forget a number that was half typed."""
        self.is_lifted = False
        self._digits = ""

    def _hop(self, by: int) -> None:
        self._put(self._view.pegged + by)

    def _put(self, points: int) -> None:
        """Put the peg so many holes past the score. It moves at once, with nothing to animate."""
        self.let_go()
        points = min(max(points, 0), self._view.target - self._score)
        if points != self._view.pegged:
            self._cursor.submit(Move("peg", points=points))
            self._cursor.follow()
            self._status.clear()
            self._stage.platform.sound("peg")

    def _click(self) -> None:
        view = self._view
        if self.aimed is not None:
            self._put(self.aimed - self._score)
            return
        holes = [self._track.hole(score, view.target) for score in pegs_of(self._cursor.scoreboard, view, view.seat)]
        if min(dist(hole, self._stage.pointer) for hole in holes) <= REACH:
            self.is_lifted = True
            self._status.clear()
        else:
            self._status.refuse("Click your back peg first.")

    def _finish(self) -> None:
        self.let_go()
        due = self._view.due
        if due and due.kind in ("hand", "crib") and not self._view.pegged:
            # It asks whatever the cards are worth, so that the question gives nothing away.
            answers = [closing(nothing, "Count again"), Button("nothing", "Claim nothing", self._claim, "y")]
            self._show_aside("Nothing to peg?", f"You have pegged nothing for {_WHAT[due.kind]}.", answers)
        else:
            self._claim()

    def _claim(self) -> None:
        if self._view.claim:
            self._make(self._view.claim)
