"""Pegging for oneself: with the hand and the peg, or by ones and fives."""

from functools import partial
from math import dist

from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.moves import Move
from retro_crib.scenes.classic.boards import Track, board
from retro_crib.scenes.classic.pegboard import AREA, pegs_of
from retro_crib.scenes.pieces.count import Count
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.page import Button, Control, Page

REACH = 10  # pixels from a peg, for a click to lift it
_WHAT = {"heels": "the starter", "play": "that card", "go": "the count's end", "hand": "your hand", "crib": "your crib"}


class ManualPegging:
    def __init__(self, table: Table[ClassicDeal]) -> None:
        self.table = table
        self.lifted = False

    @property
    def open(self) -> bool:
        deal = self.table.deal
        return deal.pending and deal.manual and deal.turn == self.table.viewer

    @property
    def _track(self) -> Track:
        return board(self.table.settings.board).tracks[0]

    def _aimed(self) -> int:
        """The points that the hole under the pointer stands for."""
        deal = self.table.deal
        return max(
            self._track.nearest(*self.table.stage.pointer, deal.scores[self.table.viewer], deal.target)
            - deal.scores[self.table.viewer],
            0,
        )

    def prompt(self) -> str:
        due = self.table.deal.due
        if self.table.focus == "board" and not self.table.stage.pointing:
            return f"►Each press pegs a hole. So far: {self.table.deal.pegged}."
        if self.lifted:
            return f"Click a hole. That one makes {self._aimed()}."
        return f"Peg for {_WHAT[due.kind if due else 'play']}. So far: {self.table.deal.pegged}."

    def paint(self, page: Page) -> None:
        table, due = self.table, self.table.deal.due
        page.pointer = "held-peg" if self.lifted else "hand"
        x = 0
        for text, by, key in (("+1", 1, "1"), ("+5", 5, "5"), ("-1", -1, "0")):
            x = page.button(x, 24, Button(text, text, partial(self.hop, by), key)) + 1
        page.button(x + 7, 24, Button("done", "Done Pegging", self.finish, "f"))
        if due and due.points:
            count = partial(table.stage.opener, Count, table.seats, [due], 0, "Pegging Help")
            page.button(x, 24, Button("help", "Help", count(), "p", count(True)))
        page.offer(Control("board", AREA, partial(self.hop, 1), click=self.click, hovers=False))

    def hop(self, by: int) -> None:
        self.put(self.table.deal.pegged + by)

    def put(self, points: int) -> None:
        deal, self.lifted = self.table.deal, False
        if (points := min(max(points, 0), deal.target - deal.scores[self.table.viewer])) != self.table.deal.pegged:
            self.table.play(self.table.viewer, Move("peg", points=points))
            self.table.host.sound("peg")

    def click(self) -> None:
        table = self.table
        back = self._track.hole(pegs_of(table.game, table.viewer)[0], table.deal.target)
        if self.lifted:
            self.put(self._aimed())
        elif dist(back, table.stage.pointer) <= REACH:
            self.lifted, table.message = True, ""
        else:
            table.refuse("Click your back peg first.")

    def finish(self) -> None:
        self.lifted = False
        self.table.advance(self.table.perform(self.table.viewer, self.table.deal.claim()))
