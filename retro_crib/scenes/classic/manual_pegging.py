"""Pegging for oneself: with the hand and the peg, by ones and fives, or by typing the count."""

from functools import partial
from math import dist

from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.moves import Move
from retro_crib.scenes.classic.boards import AREA, Track, board
from retro_crib.scenes.classic.pegboard import pegs_of
from retro_crib.scenes.table import strip
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.page import POINTER, Button, Control, Page

REACH = 10  # pixels from a peg, for a click to lift it
_WHAT = {"heels": "the starter", "play": "that card", "go": "last card", "hand": "your hand", "crib": "your crib"}


class ManualPegging:
    def __init__(self, table: Table[ClassicDeal]) -> None:
        self.table = table
        self.lifted = False
        self.digits = ""  # typed so far

    @property
    def open(self) -> bool:
        return self.table.deal.asks_claim and self.table.deal.turn == self.table.viewer

    @property
    def _track(self) -> Track:
        return board(self.table.settings.board).tracks[self.table.seats.sides.index(self.table.viewer)]

    @property
    def _score(self) -> int:
        return self.table.deal.scores[self.table.viewer]

    @property
    def aimed(self) -> int | None:
        """The score of the hole under the lifted peg."""
        if not self.lifted:
            return None
        return max(self._track.nearest(*self.table.stage.pointer, self._score, self.table.deal.target), self._score)

    def prompt(self, page: Page) -> str:
        deal = self.table.deal
        if self.aimed is not None:
            return f"Click a hole. This pegs {self.aimed - self._score}."
        if deal.hops:
            return f"You claim {deal.pegged} so far."
        what = _WHAT[deal.due.kind if deal.due else "play"]
        return page.to_device(
            keyboard=f"Type what {what} pegs.",
            joystick=f"Peg for {what}.",
            mouse=f"Move a peg for {what}.",
        )

    def paint(self, page: Page) -> None:
        page.pointer = "held-peg" if self.lifted else "hand"
        strip.buttons(page, *(Button(f"{by:+}", f"{by:+}", partial(self.hop, by)) for by in (1, 5, -1)))
        strip.ask(page, step=Button("done", "Done Pegging", self.finish, "f"))
        page.offer(Control("board", AREA, self.click, zone=POINTER, hovers=False))

    def typed(self, key: str) -> bool:
        if key in ("+", "-"):
            self.hop(1 if key == "+" else -1)
        elif key.isdecimal() or key == "backspace":
            digits = self.digits[:-1] if key == "backspace" else self.digits + key
            digits = digits if len(digits) <= 2 else key
            self.put(int(digits or 0))
            self.digits, self.table.focus = digits, "done"
        else:
            return False
        return True

    def hop(self, by: int) -> None:
        self.put(self.table.deal.pegged + by)

    def put(self, points: int) -> None:
        table, self.lifted, self.digits = self.table, False, ""
        if (points := min(max(points, 0), table.deal.target - self._score)) != table.deal.pegged:
            table.play(table.viewer, Move("peg", points=points))
            table.platform.sound("peg")

    def click(self) -> None:
        table = self.table
        pegs = [self._track.hole(score, table.deal.target) for score in pegs_of(table.game, table.viewer)]
        if self.aimed is not None:
            self.put(self.aimed - self._score)
        elif min(dist(peg, table.stage.pointer) for peg in pegs) <= REACH:
            self.lifted, table.message = True, ""
        else:
            table.refuse("Click your back peg first.")

    def finish(self) -> None:
        self.lifted, self.digits = False, ""
        self.table.advance(self.table.perform(self.table.viewer, self.table.deal.claim()))
