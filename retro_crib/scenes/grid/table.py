"""+CRIB+ in play."""

from functools import partial

from retro_crib.c64.palette import BLACK, DARK_GREY, PURPLE
from retro_crib.c64.screen import COLUMNS, Box
from retro_crib.controls.actions import Step
from retro_crib.rules.cards import Card
from retro_crib.rules.deal import Event
from retro_crib.rules.grid import CRIB_FACE, GridDeal
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import CENTRE
from retro_crib.scenes.club.club import Club, Remarks
from retro_crib.scenes.club.open_match import OpenMatch
from retro_crib.scenes.grid import board, panel
from retro_crib.scenes.grid.board import cell_box, cell_name
from retro_crib.scenes.grid.panel import CRIB, STACK, TURNED_UP, hand_box
from retro_crib.scenes.menus.help import Manual
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.pieces.count import Count
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.table.menu import leave
from retro_crib.scenes.table.table import Hint, Table
from retro_crib.scenes.ui.page import Button, Control, Page, sentence
from retro_crib.scenes.ui.stage import Script

CELLS = {cell_name(cell): cell for cell in range(SIDE * SIDE)}
_THEIRS = (30, -3)  # where the other side's cards come from


class GridTable(Table[GridDeal]):
    def __init__(self, club: Club, match: OpenMatch) -> None:
        super().__init__(club, match)
        self.cursor = CENTRE
        self.row: int | None = None  # typed, and waiting for a column
        self.picked: Card | None = None  # with look-ahead
        self.rolling: int | None = None  # the face that a die in motion shows
        self.told: int | None = None  # how many events show, while they are being counted
        self.ready()

    @property
    def in_hand(self) -> Card | None:
        """The card that the player would place."""
        hand = sorted(self.view.hand)
        return self.picked if self.picked in hand else next(iter(hand), None)

    def paint(self, page: Page) -> None:
        deal, events = self.deal, self.deal.events[: self.told]
        die = None if self.undealt or self.rolling else deal.die
        board.draw_grid(page, (None,) * len(CELLS) if self.undealt else deal.grid, self.settings)
        panel.draw_totals(page, self.seats, self.match, deal, () if self.undealt else events)
        if deal.turn is None:
            self._paint_scores(page, events)
        else:
            self._paint_play(page)
        for seat in (0, 1):
            for index in range(SIDE):
                score = next((event for event in events if (event.seat, event.line) == (seat, index + 1)), None)
                lit = (score and self._offer_count(page, score)) or (seat, index) == (0, self.row)
                board.draw_tabs(page, seat, index, self.seats[seat].colour, score, doubled=die == index + 1, lit=lit)
        if deal.crib:
            crib = next((event for event in events if event.kind == "crib"), None)
            panel.draw_crib(
                page, self.seats, deal, crib, die == CRIB_FACE, crib is not None and self._offer_count(page, crib)
            )
        if face := self.rolling or die:
            cards.die(page, 37, 6, face)
        if not self.undealt and (last := self._their_last()) is not None:
            board.mark_last(page, last, self.settings)
        if self.flight:
            cards.flying(page, self.flight, 3)
        page.label(0, 24, self.message or self._prompt(), BLACK, COLUMNS)

    def _paint_play(self, page: Page) -> None:
        deal, held = self.deal, self.in_hand
        if self.hint and held:
            board.draw_worths(page, self.hint.options, held, self.settings)
        for name, cell in CELLS.items() if deal.cut_shown else ():
            if self.on_turn(page, Control(name, cell_box(cell), partial(self.place, cell), zone="grid")):
                self.cursor = cell
                if not self.script:
                    board.frame(page, cell, cards.contrast(self.settings))
        if not self.undealt:
            self._paint_hand(page)
        x = 24
        if deal.crib and not (deal.look_ahead and deal.cut_shown):
            x = page.button(x, 21, Button("toss", "Toss", self.toss, "t")) + 1
        if not self.trial:
            page.button(x, 21, Button("hint", "Hint", self.ask, "h"))
            page.button(24, 22, Button("quit", "Quit", partial(leave, self.stage), "q"))
            page.button(32, 22, Button("help", "Help", self.stage.opener(Manual, "grid"), "f1"))

    def _paint_hand(self, page: Page) -> None:
        deal, hand = self.deal, self.view.hand
        gone = self.flight and self.flight.card
        colour = self.seats[self.viewer].colour
        if self.in_hand and deal.cut_shown and gone != self.in_hand:
            cards.card(page, TURNED_UP, self.in_hand)
            page.label(30, 6, "Your", colour, 6, "^")
            page.label(30, 7, "card", colour, 6, "^")
        if not deal.look_ahead and (more := deal.held(self.viewer) - len(hand)):
            cards.card(page, STACK, None)
            page.label(30, 12, f"{more} more", colour, 9, "^")
        for index, card in enumerate(sorted(hand) if deal.look_ahead else ()):
            cards.card(page, box := hand_box(index), card)
            if card in self.chosen or (deal.cut_shown and card == self.in_hand):
                cards.spelled(page, box.x, box.y, [card], cards.ink(page, card))
            if self.on_turn(page, Control(str(card), box, partial(self.pick, card))):
                page.ring("cursor-1", box, cards.contrast(self.settings))

    def _paint_scores(self, page: Page, events: tuple[Event, ...]) -> None:
        panel.draw_tally(page, self.seats, events)
        if self.script:
            return
        if self.game.over:
            winner = self.game.winner
            cards.blank(page, box := Box(25, 6, 14 if self.deal.cube == "off" else 11, 2))
            words = (
                "A draw" if winner is None else self.seats[winner].does("win") + ("!" if winner == self.viewer else "")
            )
            page.write(box.x, box.y, words.center(box.width), BLACK if winner is None else self.seats[winner].colour)
            page.write(
                box.x, box.y + 1, "{} to {}".format(*sorted(self.deal.scores, reverse=True)).center(box.width), BLACK
            )
        page.column(
            25,
            21,
            Button("next", "Play again" if self.game.over else "Next deal", self.next_deal, "n"),
            Button("counts", "Counts", self.stage.opener(Count, self.seats, self._hands()), "c"),
            Button("review", "Review", self.club.opener(Review, self.open_match), "r"),
        )

    def paint_remarks(self, page: Page, remarks: Remarks) -> None:
        seat, move, best = remarks.verdict.seat, remarks.verdict.move, remarks.best
        page.window(Box(24, 4, 16, 20), f"{self.seats[seat].whose} move", self.seats[seat].colour)
        for row, (name, value) in enumerate(remarks.facts.items()):
            page.write(25, 6 + 2 * row, name, DARK_GREY)
            page.write(26, 7 + 2 * row, value, BLACK)
        hand = sorted(self.deal.view(seat).hand)
        for row in range(3 if len(hand) > 1 else 0):
            cards.spelled(page, 25, 15 + row, hand[5 * row :][:5])
        page.column(26, 19, *remarks.buttons)
        if best and best.verb == "place":
            board.star(page, best.cell)
        if move.verb == "place":
            cards.card(page, cell_box(move.cell), move.cards[0])
            board.frame(page, move.cell, BLACK if self.settings.table == "purple" else PURPLE)
        page.label(0, 24, remarks.reason, BLACK, COLUMNS, "^")

    def _hands(self) -> list[Event]:
        return [event for event in self.deal.events if event.kind != "knees"]

    def _offer_count(self, page: Page, event: Event) -> bool:
        box = board.score_box(event.seat, event.line - 1) if event.line else CRIB._replace(height=4)
        show = self.stage.opener(Count, self.seats, self._hands(), self._hands().index(event))
        return page.offer(Control(f"{event.kind} {event.line}", box, lambda: self.script or show()))

    def _their_last(self) -> int | None:
        moves = [moment.last for moment in self.deal.history() if moment.last]
        return next((move.cell for seat, move in reversed(moves) if seat != self.viewer and move.verb == "place"), None)

    def _prompt(self) -> str:
        deal = self.deal
        if self.undealt or self.rolling:
            return "Rolling the cube…" if self.rolling else f"{self.seats[deal.dealer].does('deal')}…"
        if deal.turn is None:
            return "Counting…" if self.script else "Choose a score to see how it was made."
        if deal.turn != self.viewer:
            return f"{self.seats[deal.turn].name} is thinking…"
        if self.hint:
            return sentence(self.hint.reason)
        if not deal.cut_shown:
            return f"Choose two cards for {self.seats[deal.dealer].owns} crib."
        if self.row is not None:
            return f"Row {self.row + 1}. Which column, 1 to 5?"
        if deal.events and deal.placed < 2:
            return f"His knees: 2 for {self.seats[deal.dealer].whom}. Place your card."
        if deal.look_ahead:
            return "Choose a card (Tab), and then a cell."
        if self.host.devices.setup.device == "joystick":
            return "Choose a cell. Buttons are right of 5,5."
        return "Choose a cell, or type row and column."

    def ready(self) -> None:
        deal = self.deal
        if deal.turn is None:
            self.focus = "next"
        elif not deal.cut_shown or (deal.look_ahead and self.host.devices.setup.device == "joystick"):
            self.focus = str(self.in_hand)
        else:
            self._rest(CELLS.get(self.focus, self.cursor))

    def _rest(self, near: int) -> None:
        """Put the cursor on the nearest empty cell."""
        empty = (divmod(cell, SIDE) for cell, card in enumerate(self.deal.grid) if card is None)
        row, column = min(empty, key=lambda at: abs(at[0] - near // SIDE) + abs(at[1] - near % SIDE))
        self.focus = cell_name(row * SIDE + column)

    def stepped(self, step: Step) -> bool:
        """The cursor wraps round the grid, except that the bottom row leads on to the buttons."""
        self.row, self.message = None, ""
        if self.focus not in CELLS or self.deal.turn is None:
            return False
        row, column = divmod(CELLS[self.focus], SIDE)
        if (row, column, step.dx, step.dy) == (SIDE - 1, SIDE - 1, 1, 0):
            others = [name for name, control in self.stage.page().controls.items() if not control.zone]
            self.focus = next((name for name in others if name in ("toss", "hint")), others[0])
        else:
            self.focus = cell_name((row + step.dy) % SIDE * SIDE + (column + step.dx) % SIDE)
        return True

    def typed(self, key: str) -> bool:
        row, self.row = self.row, None
        if self.choosing and key in tuple("12345") and self.deal.cut_shown:
            self.message = ""
            if row is None:
                self.row = int(key) - 1
            else:
                self.place(row * SIDE + int(key) - 1)
        elif self.choosing and key == "tab" and self.deal.look_ahead:
            hand = sorted(self.view.hand)
            now = next((card for card in hand if str(card) == self.focus and not self.deal.cut_shown), self.in_hand)
            self.picked = hand[(hand.index(now or hand[0]) + 1) % len(hand)]
            self.focus = self.focus if self.deal.cut_shown else str(self.picked)
        else:
            return super().typed(key)
        return True

    def cancel(self) -> None:
        if self.row is None:
            super().cancel()
        self.row = None

    def pick(self, card: Card) -> None:
        if not self.deal.cut_shown:
            self.choose_toss(card)
        else:
            self.picked, self.message = card, ""
            self._rest(self.cursor)

    def place(self, cell: int) -> None:
        self.row = None
        if there := self.deal.grid[cell]:
            self.refuse(f"{sentence(cell_name(cell))} holds the {cards.named([there])}.")
        elif self.in_hand:
            self.focus = cell_name(cell)
            self.attempt(Move("place", (self.in_hand,), cell))

    def toss(self) -> None:
        if not self.choosing:
            return
        if not self.deal.cut_shown:
            self.toss_chosen()
        elif not self.deal.owed(self.viewer):
            self.refuse("You have tossed your two cards.")
        elif self.in_hand:
            self.attempt(Move("toss", (self.in_hand,)))

    def hinted(self, hint: Hint) -> None:
        best = hint.options[0].move
        if best.verb == "place":
            self.picked, self.focus = best.cards[0], cell_name(best.cell)
        else:
            self.chosen, self.focus = [] if self.deal.cut_shown else list(best.cards), "toss"

    def _source(self, seat: int) -> tuple[int, int]:
        return (TURNED_UP.x, TURNED_UP.y) if seat == self.viewer else _THEIRS

    def perform(self, seat: int, move: Move) -> Script:
        to = cell_box(move.cell) if move.verb == "place" else CRIB
        for card in move.cards:
            yield from self.fly(
                None if seat != self.viewer and move.verb == "toss" else card, self._source(seat), (to.x, to.y)
            )
        self.host.sound("place")
        self.play(seat, move)
        if self.deal.turn is None:
            yield from self._counting()

    def dealing(self) -> Script:
        self.undealt, self.cursor, self.focus, self.picked = True, CENTRE, "", None
        centre = cell_box(CENTRE)[:2]
        for turn in range(6):
            self.host.sound("deal")
            yield from self.fly(None, centre, self._source((self.deal.pone + turn) % 2), 0.14)
        if self.deal.cube == "pre":
            yield from self._rolling()
        self.undealt, self.focus = False, cell_name(CENTRE)

    def _rolling(self) -> Script:
        for turn, face in enumerate(() if self.host.fast else (3, 6, 2, 5, 1, 4, 6, 3, 5)):
            self.rolling = face
            self.host.sound("die")
            yield 0.05 + 0.015 * turn
        self.rolling = None

    def _counting(self) -> Script:
        first = len(self.deal.events) - len(self._hands())
        self.told = first
        if self.deal.cube == "post":
            yield from self._rolling()
        yield from self.pause(0.4)
        for told in range(first, len(self.deal.events)):
            self.told = told + 1
            self.host.sound("peg")
            yield from self.pause(0.2)
        self.told = None
        self.fanfare()
