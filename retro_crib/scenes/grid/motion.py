"""What moves at the table of +CRIB+: the deal, the die, a card, and the count."""

from retro_crib.c64.screen import Box
from retro_crib.rules.events import Event
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.moves import Move
from retro_crib.rules.views import CENTRE, TOSSES
from retro_crib.scenes.grid import panel, words
from retro_crib.scenes.grid.board import cell_box
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.stage import Script


def hands(deal: GridDeal) -> list[Event]:
    return [event for event in deal.events if event.kind != "knees"]


class Motion:
    def __init__(self, table: Table[GridDeal]) -> None:
        self.table = table
        self.rolling: int | None = None  # the face that a die in motion shows
        self.told: int | None = None  # how many events show, while they are being counted
        self.lit: Event | None = None  # the one that is being counted
        self.flying: int | None = None  # the seat whose card is on its way

    def _source(self, seat: int) -> Box:
        return panel.TURNED_UP if seat == self.table.viewer else panel.THEIR_PILE

    def _saying(self, text: str, seconds: float) -> Script:
        self.table.message = text
        yield from self.table.pause(seconds)
        self.table.message = ""

    def dealing(self) -> Script:
        table, deal = self.table, self.table.deal
        table.undealt = True
        for turn in range(6):
            table.platform.sound("deal")
            yield from table.fly(None, cell_box(CENTRE), self._source((deal.pone + turn) % 2), 0.14)
        if deal.cube == "pre":
            yield from self._rolling()
        table.undealt = False
        if deal.cube == "pre":
            yield from self._saying(words.die(deal), 1.8)
        if deal.events and deal.turn != table.viewer:
            yield from table.pause(1.5)

    def _rolling(self) -> Script:
        for turn, face in enumerate(() if self.table.platform.still else (3, 6, 2, 5, 1, 4, 6, 3, 5)):
            self.rolling = face
            self.table.platform.sound("die")
            yield from self.table.pause(0.05 + 0.015 * turn)
        self.rolling = None

    def laying(self, seat: int, move: Move) -> Script:
        table, deal, mine = self.table, self.table.deal, seat == self.table.viewer
        self.flying = seat
        for index, card in enumerate(move.cards, len(deal.tossed[seat]) + (0 if mine else TOSSES)):
            to = cell_box(move.cell) if move.verb == "place" else panel.crib_box(deal, index)
            yield from table.fly(card if mine or move.verb == "place" else None, self._source(seat), to)
        self.flying = None
        table.platform.sound("place")

    def counting(self) -> Script:
        table, deal = self.table, self.table.deal
        self.told = len(deal.events) - len(hands(deal))
        if deal.cube == "post":
            yield from self._rolling()
            yield from self._saying(words.die(deal), 1.8)
        yield from table.pause(0.8)
        for event in hands(deal):
            if event.kind == "crib" and any(deal.hands):
                self.lit = None
                yield from self._saying("The cards left over go to the crib.", 1.6)
            self.told, self.lit = self.told + 1, event
            table.platform.sound("count" if event.points else "place")
            yield from table.pause(1.4 if event.points else 0.7)
            yield from table.admire(event)
        self.told = self.lit = None

    def doubles(self, event: Event) -> bool:
        return self.table.deal.die == (event.line or CRIB_FACE)
