"""+CRIB+ in play."""

from collections.abc import Callable
from functools import partial

from retro_crib.c64.palette import BLACK, CYAN, DARK_GREY, PURPLE, YELLOW
from retro_crib.c64.screen import COLUMNS, Box
from retro_crib.controls.actions import RIGHT, Step
from retro_crib.matches.store import OpenMatch
from retro_crib.rules.cards import Card
from retro_crib.rules.counting import total
from retro_crib.rules.events import Event
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.grid_lines import CRIB_FACE, gains
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import CENTRE
from retro_crib.scenes.club.club import Club, Remarks
from retro_crib.scenes.grid import board, panel, words
from retro_crib.scenes.grid.board import cell_box, cell_name
from retro_crib.scenes.grid.motion import Motion, hands
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.pieces.count import Count
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.table import strip
from retro_crib.scenes.table.coaching import Hint
from retro_crib.scenes.table.table import Table, Tip
from retro_crib.scenes.ui.menu import BAR
from retro_crib.scenes.ui.page import POINTER, Button, Control, Page, sentence
from retro_crib.scenes.ui.stage import Script

CELLS = {cell_name(cell): cell for cell in range(SIDE * SIDE)}
_PLACES = ("1st", "2nd", "3rd")


class GridTable(Table[GridDeal]):
    spare = ((29, strip.STRIP.y), (29, panel.THEIRS.bottom - 1))

    def __init__(self, club: Club, match: OpenMatch) -> None:
        super().__init__(club, match)
        self.motion = Motion(self)
        self.cursor = CENTRE
        self.row: int | None = None  # typed, and waiting for a column
        self.picked: Card | None = None  # with look-ahead
        self.ready()

    @property
    def aside(self) -> Box:
        return Box(24, 1, 16, panel.mine(self.deal).y - 1)

    @property
    def in_hand(self) -> Card | None:
        """The card that the player would place."""
        hand = sorted(self.view.hand)
        return self.picked if self.picked in hand else next(iter(hand), None)

    @property
    def may_toss(self) -> bool:
        """Whether the turned-up card could go to the crib."""
        return self.deal.crib and not self.deal.look_ahead and self.deal.owed(self.viewer) > 0

    @property
    def hidden(self) -> bool:
        return self.deal.look_ahead and super().hidden

    def tips(self) -> list[Tip]:
        def placing(after: int) -> bool:
            return self.deal.cut_shown and self.deal.turn is not None and self.deal.placed >= after

        due: dict[str, Callable[[], object]] = {
            "rows": partial(placing, 0),
            "cell": partial(placing, 0),
            "gain": lambda: self.settings.line_scores and placing(4),
            "spoil": partial(placing, 10),
            "end": lambda: self.deal.turn is None,
        }
        return [
            Tip(due[name], text.format(*(seat.whom for seat in self.seats.both))) for name, text in words.TIPS.items()
        ]

    def paint(self, page: Page) -> None:
        deal, motion, seats = self.deal, self.motion, self.seats
        die = None if self.undealt or motion.rolling else deal.die
        events, lit = self._scored(), None if self.row is None else (0, self.row)
        if motion.lit and motion.lit.line:
            lit = motion.lit.seat, motion.lit.line - 1
        page.seams = (6, 10)
        board.draw_grid(page, (None,) * len(CELLS) if self.undealt else deal.grid, self.settings, lit)
        scores = [deal.start[seat] + sum(event.points for event in events if event.seat == seat) for seat in (0, 1)]
        length = "" if not deal.target else f"To {deal.target} " if max(scores) < deal.target else "Last deal"
        page.label(BAR.right, 0, "" if self.leisurely else length, BLACK, COLUMNS - BAR.right, ">")
        panel.draw_plates(page, seats, deal, scores)
        for seat in (0, 1):
            for index in range(SIDE):
                score = next((event for event in events if (event.seat, event.line) == (seat, index + 1)), None)
                colour = PURPLE if score and self._offer_count(page, score) else seats[seat].colour
                board.draw_tab(page, (seat, index), colour, score.points if score else None, doubled=die == index + 1)
        if deal.crib and not self.undealt:
            crib = next((event for event in events if event.kind == "crib"), None)
            focused = crib is not None and (self._offer_count(page, crib) or crib is motion.lit)
            secret = self.private and not (deal.look_ahead and self.exposed)
            own = [None] * len(self.view.tossed) if secret else [*self.view.tossed, *self.chosen]
            panel.draw_crib(page, seats, deal, own, crib, die == CRIB_FACE, PURPLE if focused else BLACK)
        elif not deal.crib:
            panel.draw_facts(page, seats, deal, len(self.game.deals), die)
        if face := motion.rolling or die:
            cards.die(page, board.DIE.x, board.DIE.y, face)
        if deal.turn is None:
            self._paint_end(page, events)
        else:
            self._paint_play(page)
        if self.flight:
            cards.flying(page, self.flight, 3)

    def _scored(self) -> tuple[Event, ...]:
        """The events that the tabs and the totals show."""
        deal = self.deal
        if self.undealt:
            return ()
        told = deal.events[: self.motion.told]
        if not self.settings.line_scores:
            return told
        if deal.turn is None:  # a line keeps its figure until it is counted, but for a die that is still news
            rest = [event for event in deal.events[len(told) :] if event.line]
            return (*told, *(each._replace(points=total(each.items)) if deal.cube == "post" else each for each in rest))
        return (*deal.events, *(deal.line(seat, index) for seat in (0, 1) for index in range(SIDE)))

    def _paint_play(self, page: Page) -> None:
        deal = self.deal
        if self.undealt:
            strip.tell(page, "The die rolls…" if self.motion.rolling else f"{self.seats[deal.dealer].does('deal')}…")
            return
        if deal.cut_shown:
            self._paint_cells(page)
        panel.draw_piles(page, self.seats, deal, self.motion.flying)
        self._paint_hand(page)
        if self.pondering:
            panel.draw_pondering(page, self.seats, self.pondering)
        elif self.choosing and not deal.look_ahead and not self.doubted:
            panel.draw_turn(page, self.seats, self.may_toss)
        if self.curtained:
            self.paint_curtain(page, panel.CURTAIN)
        elif not deal.cut_shown:
            owed = deal.owed(self.viewer) - len(self.chosen)
            pick = "Pick 2 for the crib" if owed == 2 else "Pick 1 more" if owed else "Now toss them"
            if news := self.message or (self.hint and self.hint.reason):
                strip.clear(page, news)
            strip.ask(page, pick if self.choosing else "", self.toss_button("Toss"))
        else:
            strip.tell(page, self.message or self._news(page), strip.SHORT)
        self.paint_hint(page)

    def _paint_cells(self, page: Page) -> None:
        deal, held = self.deal, self.in_hand
        options = [each.move for each in self.hint.options if each.move.verb == "place"] if self.hint else []
        for place, move in zip(_PLACES, (move for move in options if move.cards == (held,)), strict=False):
            board.badge(page, move.cell, place)
        if (last := self._their_last()) is not None:
            board.mark_last(page, last, self.settings)
        if self.doubted:
            board.draw_tried(page, self.doubted, self.settings)
        for name, cell in () if self.curtained else CELLS.items():
            if self.on_turn(page, Control(name, cell_box(cell), partial(self.place, cell), zone="grid")):
                self.cursor = cell
                if self.choosing:
                    board.frame(page, cell, page.cycled(cards.contrast(self.settings)))
                    if held and self.settings.line_scores and not deal.grid[cell]:
                        board.draw_gain(page, self.seats, cell, gains(deal.grid, deal.die, held, cell))
                    if held and deal.look_ahead and not (deal.grid[cell] or self.hint):
                        board.draw_name(page, cell, held)

    def _paint_hand(self, page: Page) -> None:
        deal, held = self.deal, None if self.motion.flying == self.viewer else self.in_hand
        if not deal.look_ahead and held:
            cards.card(page, panel.TURNED_UP, held)
        if self.may_toss:
            toss = self.toss if self.choosing else None
            page.button(panel.TOSS.x, panel.TOSS.y, Button("toss", "Toss", toss, "t"))
            self.on_turn(page, Control("crib", panel.middle(deal), self.toss, zone=POINTER, hovers=False))
        hand = sorted(self.view.hand) if deal.look_ahead and not self.hidden else []
        for index, card in enumerate(hand):
            box = panel.hand_box(index)
            if card in self.chosen:
                cards.slot(page, box, self.seats[self.viewer].colour)
            else:
                cards.card(page, box, card)
            if self.on_turn(page, Control(str(card), box._replace(width=2), partial(self.pick, card))):
                page.ring("cursor-narrow", box, page.cycled(YELLOW))
            elif card == held and deal.cut_shown and self.choosing:
                page.ring("cursor-narrow", box, CYAN)

    def _paint_end(self, page: Page, events: tuple[Event, ...]) -> None:
        counting, lit = self.motion.told is not None, self.motion.lit
        panel.draw_results(page, self.seats, self.deal, events, self.game.over and not counting)
        if counting:
            said = words.counted(lit, self.motion.doubles(lit)) if lit else "The grid is full. Now it is counted."
            strip.tell(page, self.message or said)
            page.button(BAR.right, 0, Button("faster", "Faster", self.hurry), COLUMNS - BAR.right)
        elif not self.script:
            strip.buttons(
                page,
                Button("next", "Play again" if self.game.over else "Next deal", self.next_deal, "n"),
                Button("counts", "Counts", self.stage.opener(Count, self.seats, hands(self.deal)), "c"),
                Button("review", "Review", self.club.opener(Review, self.open_match), "r"),
            )

    def paint_remarks(self, page: Page, remarks: Remarks) -> None:
        seat, move, best = remarks.verdict.seat, remarks.verdict.move, remarks.best
        page.window(Box(24, 1, 16, 22), f"{self.seats[seat].whose} move", self.seats[seat].colour)
        for row, (name, value) in enumerate(remarks.facts.items()):
            page.write(25, 3 + 3 * row, name, DARK_GREY)
            page.write(25, 4 + 3 * row, value, BLACK)
        hand = sorted(self.deal.view(seat).hand)
        for row in range(4 if len(hand) > 1 else 0):
            cards.spelled(page, 25, 19 + row, hand[4 * row :][:4])
        if best and best.verb == "place":
            board.badge(page, best.cell, "★")
        board.draw_tried(page, move, self.settings)
        page.prose(Box(25, 15, 14, 4), remarks.reason, PURPLE)
        page.fill(strip.LAST, BLACK)
        strip.buttons(page, *remarks.buttons)

    def _offer_count(self, page: Page, event: Event) -> bool:
        if self.deal.turn is not None or self.script:
            return False
        box = board.tab_box(event.seat, event.line - 1) if event.line else panel.middle(self.deal)
        show = self.stage.opener(Count, self.seats, hands(self.deal), hands(self.deal).index(event))
        return page.offer(Control(f"{event.kind} {event.line}", box, show))

    def _their_last(self) -> int | None:
        moves = [moment.last for moment in self.deal.history() if moment.last]
        return next((move.cell for seat, move in reversed(moves) if seat != self.viewer and move.verb == "place"), None)

    def _news(self, page: Page) -> str:
        deal = self.deal
        if self.row is not None:
            return f"Row {self.row + 1}. Which column?"
        if self.hint:
            return self._advice(self.hint)
        if self.choosing and deal.last is None and not deal.events:
            choose = "Choose a cell for your card."
            return page.to_device(
                keyboard="Move to a cell, and Return.", joystick=choose, mouse="Click a cell for your card."
            )
        prompt = " Your turn." if self.choosing and deal.look_ahead else ""
        return words.news(self.seats, deal, strip.SHORT - len(prompt)) + prompt

    def _advice(self, hint: Hint) -> str:
        """The reason for the best move, or what the cell under the cursor would cost."""
        here = Move("place", (self.in_hand,), CELLS[self.focus]) if self.focus in CELLS and self.in_hand else None
        option = next((option for option in hint.options[1:] if option.move == here), None)
        if option is None:
            return hint.reason
        return f"This cell gives up {'chances worth ' if option.converted else ''}{option.loss:.1f}."

    def ready(self) -> None:
        deal = self.deal
        if deal.turn is None or self.hidden:
            self.focus = "next"
        elif not deal.cut_shown or (deal.look_ahead and self.stage.device == "joystick"):
            self.focus = str(self.in_hand)
        else:
            self._rest(CELLS.get(self.focus, self.cursor))

    def _rest(self, near: int) -> None:
        """Put the cursor on the nearest empty cell."""
        empty = (divmod(cell, SIDE) for cell, card in enumerate(self.deal.grid) if card is None)
        row, column = min(empty, key=lambda at: abs(at[0] - near // SIDE) + abs(at[1] - near % SIDE))
        self.focus = cell_name(row * SIDE + column)

    def stepped(self, step: Step) -> bool:
        """The cursor wraps round the grid. To the right lies Toss from any row, and the rest from the last."""
        self.row = None
        if self.deal.turn is None or self.curtained:
            return False
        self.message = self.message if self.script else ""
        beside = self.focus in ("toss", "hint", "back") and not step.dy
        if self.deal.cut_shown and beside:
            self.focus = cell_name(self.cursor // SIDE * SIDE + (SIDE - 1 if step.dx < 0 else 0))
            return True
        if self.focus not in CELLS:
            return False
        row, column = divmod(CELLS[self.focus], SIDE)
        if step == RIGHT and column == SIDE - 1 and (row == SIDE - 1 or self.may_toss) and self.choosing:
            self.focus = "toss" if self.may_toss else "back" if self.trial else "hint"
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
        elif self.choosing and key.lower() == "t" and self.deal.crib and not self.deal.owed(self.viewer):
            self.refuse("You have tossed your two.")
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
            self.refuse(f"{sentence(cell_name(cell))} holds {cards.named([there])}.")
        elif self.in_hand:
            self.focus = cell_name(cell)
            self.attempt(Move("place", (self.in_hand,), cell))

    def toss(self) -> None:
        if self.in_hand:
            self.attempt(Move("toss", (self.in_hand,)))

    def hinted(self, hint: Hint) -> None:
        best = hint.options[0].move
        if best.verb == "place":
            self.picked, self.focus = best.cards[0], cell_name(best.cell)
        else:
            self.chosen, self.focus = [] if self.deal.cut_shown else list(best.cards), "toss"

    def perform(self, seat: int, move: Move) -> Script:
        yield from self.motion.laying(seat, move)
        self.play(seat, move)
        if self.deal.turn is None:
            yield from self.at_leisure(self.motion.counting())
            if self.game.over:
                yield from self.ending(1.2)

    def dealing(self) -> Script:
        self.cursor, self.focus, self.picked = CENTRE, cell_name(CENTRE), None
        return self.motion.dealing()
