"""+CRIB+ in play."""

from functools import partial

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.c64.palette import BLACK, CYAN, DARK_GREY, PURPLE, YELLOW
from retro_crib.controls.actions import RIGHT, Step
from retro_crib.matches.cursor import Cursor
from retro_crib.rules.cards import Card
from retro_crib.rules.counting import total
from retro_crib.rules.events import Event
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.table_views import GridTableView, SeenMove
from retro_crib.rules.views import CENTRE
from retro_crib.scenes.context.context import Context, Remarks
from retro_crib.scenes.grid import board, panel, words
from retro_crib.scenes.grid.board import GridLine, cell_box, cell_name
from retro_crib.scenes.grid.motion import Motion, counted_hands
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.pieces.count import Count
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.table import ending
from retro_crib.scenes.table import old_strip as strip
from retro_crib.scenes.table.coaching import Hint
from retro_crib.scenes.table.curtain import draw_curtain
from retro_crib.scenes.table.guide import Tip
from retro_crib.scenes.table.table import Activity, Table
from retro_crib.scenes.ui.controls import POINTER, Button, Control
from retro_crib.scenes.ui.menu import BAR
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Script
from retro_crib.scenes.ui.text import sentence

CELLS = {cell_name(cell): cell for cell in range(SIDE * SIDE)}
_PLACES = ("1st", "2nd", "3rd")
_LINES = tuple((seat, index) for seat in (0, 1) for index in range(SIDE))
_BESIDE_THE_GRID = ("toss", "hint", "back")


class GridTable(Table[GridTableView]):
    unsaved_places = ((29, strip.STRIP.y), (29, panel.THEIRS.bottom - 1))

    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context, cursor)
        self.motion = Motion(cursor, self.animator, self.status)
        self.last_cell = CENTRE  # Where the focus last was on the grid.
        self.typed_row: int | None = None  # It waits for a column.
        self.picked: Card | None = None  # The card that was chosen, with look-ahead.
        self.ready()

    # The state of play.

    @property
    def aside_box(self) -> Box:
        return Box(24, 1, 16, panel.mine(self.view).y - 1)

    @property
    def hides_hand(self) -> bool:
        return self.view.look_ahead and super().hides_hand

    @property
    def card_in_hand(self) -> Card | None:
        """The card that the player would place."""
        hand = self.view.hand
        return self.picked if self.picked in hand else min(hand, default=None)

    @property
    def may_toss(self) -> bool:
        """Whether the turned-up card could go to the crib."""
        return self.view.crib and not self.view.look_ahead and self.view.owed > 0

    def tips(self) -> list[Tip]:
        def has_placed(count: int) -> bool:
            return self.view.cut is not None and self.view.turn is not None and self.view.placed >= count

        def text(name: str) -> str:
            return words.TIPS[name].format(self.seats[0].whom, self.seats[1].whom)

        return [
            Tip(lambda: has_placed(0), text("rows")),
            Tip(lambda: has_placed(0), text("cell")),
            Tip(lambda: self.cursor.settings.line_scores and has_placed(4), text("gain")),
            Tip(lambda: has_placed(10), text("spoil")),
            Tip(lambda: self.view.turn is None, text("end")),
        ]

    # What the player does.

    def ready(self) -> None:
        view = self.view
        if view.turn is None or self.hides_hand:
            self.focus = "next"
        elif view.cut is None or (view.look_ahead and self.stage.device == "joystick"):
            self.focus = str(self.card_in_hand)
        else:
            self._focus_empty_cell(CELLS.get(self.focus, self.last_cell))

    def _focus_empty_cell(self, near: int) -> None:
        def distance(cell: int) -> int:
            return abs(cell // SIDE - near // SIDE) + abs(cell % SIDE - near % SIDE)

        empty = [cell for cell, card in enumerate(self.view.grid) if card is None]
        self.focus = cell_name(min(empty, key=distance))

    def stepped(self, step: Step) -> bool:
        """The focus wraps round the grid. Toss lies to the right of any row, and the other buttons of the last."""
        self.typed_row = None
        if self.view.turn is None or self.is_curtained:
            return False
        if not self.script:
            self.status.clear()
        if self.view.cut and self.focus in _BESIDE_THE_GRID and not step.dy:
            column = SIDE - 1 if step.dx < 0 else 0
            self.focus = cell_name(self.last_cell // SIDE * SIDE + column)
            return True
        if self.focus not in CELLS:
            return False
        row, column = divmod(CELLS[self.focus], SIDE)
        leaves_grid = step == RIGHT and column == SIDE - 1 and self.is_choosing
        if leaves_grid and self.may_toss:
            self.focus = "toss"
        elif leaves_grid and row == SIDE - 1:
            self.focus = "hint" if self.coaching.is_available else "back"
        else:
            self.focus = cell_name((row + step.dy) % SIDE * SIDE + (column + step.dx) % SIDE)
        return True

    def typed(self, key: str) -> bool:
        view = self.view
        row = self.typed_row
        self.typed_row = None
        if self.is_choosing and key in tuple("12345") and view.cut:
            self._type_line(row, int(key) - 1)
        elif self.is_choosing and key == "tab" and view.look_ahead:
            self._pick_next_card()
        elif self.is_choosing and key.lower() == "t" and view.crib and not view.owed:
            self.status.refuse("You have tossed your two.")
        else:
            return super().typed(key)
        return True

    def _type_line(self, row: int | None, line: int) -> None:
        """The first digit names a row, and the second a column."""
        self.status.clear()
        if row is None:
            self.typed_row = line
        else:
            self.place(row * SIDE + line)

    def _pick_next_card(self) -> None:
        hand = sorted(self.view.hand)
        names = [str(card) for card in hand]
        is_tossing = self.view.cut is None
        present = self.focus if is_tossing and self.focus in names else str(self.card_in_hand)
        self.picked = hand[(names.index(present) + 1) % len(hand)]
        if is_tossing:
            self.focus = str(self.picked)

    def cancel(self) -> None:
        if self.typed_row is None:
            super().cancel()
        self.typed_row = None

    def pick(self, card: Card) -> None:
        if self.view.cut is None:
            self.pick_for_crib(card)
            return
        self.picked = card
        self.status.clear()
        self._focus_empty_cell(self.last_cell)

    def place(self, cell: int) -> None:
        self.typed_row = None
        if there := self.view.grid[cell]:
            self.status.refuse(f"{sentence(cell_name(cell))} holds {cards.named([there])}.")
        elif self.card_in_hand:
            self.focus = cell_name(cell)
            self.attempt(Move("place", (self.card_in_hand,), cell))

    def toss_turned_up(self) -> None:
        if self.card_in_hand:
            self.attempt(Move("toss", (self.card_in_hand,)))

    def show_hint(self, hint: Hint) -> None:
        best = hint.options[0].move
        if best.verb == "place":
            self.picked = best.cards[0]
            self.focus = cell_name(best.cell)
        else:
            self.toss.cards = [] if self.view.cut else list(best.cards)
            self.focus = "toss"

    # What moves.

    def dealing(self) -> Script:
        self.last_cell = CENTRE
        self.focus = cell_name(CENTRE)
        self.picked = None
        self.activity = Activity.DEALING
        yield from self.motion.deal()
        if self.view.cube == "pre":
            yield from self.motion.roll()
        self.activity = Activity.PLAYING
        if self.view.cube == "pre":
            yield from self.motion.say(words.die(self.view), 1.8)
        if self.view.events and self.view.turn != self.view.seat:
            # His knees must be read before the other seat's card replaces the news.
            yield from self.animator.pause(1.5)

    def perform(self, step: SeenMove) -> Script:
        yield from self.motion.lay(step)
        self.follow()
        if self.view.turn is None:
            yield from self.animator.skippable(self.motion.count(partial(ending.admire, self.stage, self.seats)))
        if self.cursor.scoreboard.over:
            yield from ending.celebrate(self.stage, self.seats, self.cursor.scoreboard, after=1.2)

    # Drawing.

    def paint(self, page: Page) -> None:
        view = self.view
        is_dealing = self.activity is Activity.DEALING
        die = None if is_dealing or self.motion.rolling_face else view.die
        events = self._scores_shown()
        board.draw_grid(page, (None,) * len(CELLS) if is_dealing else view.grid, self.cursor.settings, self._lit_line())
        self._paint_totals(page, events)
        self._paint_tabs(page, events, die)
        if not view.crib:
            panel.draw_facts(page, self.seats, view, self.cursor.scoreboard.deal_number, die)
        elif not is_dealing:
            self._paint_crib(page, events, die)
        if face := self.motion.rolling_face or die:
            cards.die(page, board.DIE.x, board.DIE.y, face)
        if view.turn is None:
            self._paint_end(page, events)
        elif is_dealing:
            dealing = f"{self.seats[view.dealer].does('deal')}…"
            strip.tell(page, "The die rolls…" if self.motion.rolling_face else dealing)
        else:
            self._paint_play(page)
        if self.animator.flight:
            cards.flying(page, self.animator.flight, 3)

    def _lit_line(self) -> GridLine | None:
        counting = self.motion.counting
        if counting and counting.line:
            return counting.seat, counting.line - 1
        return None if self.typed_row is None else (0, self.typed_row)

    def _scores_shown(self) -> tuple[Event, ...]:
        """Return the events that the tabs and the totals show."""
        view = self.view
        if self.activity is Activity.DEALING:
            return ()
        counted = view.events[: self.motion.events_counted]
        if not self.cursor.settings.line_scores:
            return counted
        if view.turn is not None:
            return (*view.events, *(view.line(*line) for line in _LINES))
        # A line keeps its running score until it is counted, so a die that is rolled last is still news then.
        uncounted = [event for event in view.events[len(counted) :] if event.line]
        if view.cube == "post":
            uncounted = [event._replace(points=total(event.items)) for event in uncounted]
        return (*counted, *uncounted)

    def _paint_totals(self, page: Page, events: tuple[Event, ...]) -> None:
        view = self.view
        scores = list(view.start)
        for event in events:
            scores[event.seat] += event.points
        length = ""
        if view.target and not self.animator.is_skippable:
            length = f"To {view.target} " if max(scores) < view.target else "Last deal"
        page.old_label(BAR.right, 0, length, BLACK, COLUMNS - BAR.right, ">")
        panel.draw_plates(page, self.seats, view, scores)

    def _paint_tabs(self, page: Page, events: tuple[Event, ...], die: int | None) -> None:
        by_line = {(event.seat, event.line - 1): event for event in events if event.line}
        for seat, index in _LINES:
            event = by_line.get((seat, index))
            has_focus = event is not None and self._offer_count(page, event)
            colour = PURPLE if has_focus else self.seats[seat].colour
            board.draw_tab(page, (seat, index), colour, event.points if event else None, doubled=die == index + 1)

    def _paint_crib(self, page: Page, events: tuple[Event, ...], die: int | None) -> None:
        view = self.view
        crib = next((event for event in events if event.kind == "crib"), None)
        is_lit = crib is not None and (self._offer_count(page, crib) or crib is self.motion.counting)
        is_secret = self.curtain.is_needed and not (view.look_ahead and self.curtain.is_lifted)
        own: list[Card | None] = [None] * len(view.tossed) if is_secret else [*view.tossed, *self.toss.cards]
        panel.draw_crib(page, self.seats, view, own, crib, die == CRIB_FACE, PURPLE if is_lit else BLACK)

    def _paint_play(self, page: Page) -> None:
        view = self.view
        if view.cut:
            self._paint_marks(page)
            if not self.is_curtained:
                self._paint_cells(page)
        panel.draw_piles(page, self.seats, view, self.motion.seat_laying)
        self._paint_hand(page)
        if self.opponent_state:
            panel.draw_pondering(page, self.seats, self.opponent_state)
        elif self.is_choosing and not view.look_ahead and not self.coaching.questioned_move:
            panel.draw_turn(page, self.seats, self.may_toss)
        if self.is_curtained:
            draw_curtain(page, panel.CURTAIN, self.seats, self.lift_curtain)
        elif view.cut:
            strip.tell(page, self.status.message or self._news(page), strip.SHORT)
        else:
            self._paint_toss_prompt(page)
        self.paint_hint_button(page)

    def _paint_toss_prompt(self, page: Page) -> None:
        hint = self.coaching.hint
        if news := self.status.message or (hint.reason if hint else ""):
            strip.clear(page, news)
        prompt = ("Now toss them", "Pick 1 more", "Pick 2 for the crib")[self.toss.missing]
        strip.ask(page, prompt if self.is_choosing else "", self.toss_button("Toss"))

    def _paint_marks(self, page: Page) -> None:
        """Mark the hint's best cells, the other seat's last card, and a move that the tutor questions."""
        settings = self.cursor.settings
        if hint := self.coaching.hint:
            moves = [option.move for option in hint.options]
            placings = [move for move in moves if move.verb == "place" and move.cards == (self.card_in_hand,)]
            for place, move in zip(_PLACES, placings, strict=False):
                board.badge(page, move.cell, place)
        for step in self.view.moves_backwards():
            if step.seat != self.view.seat and step.move.verb == "place":
                board.mark_last(page, step.move.cell, settings)
                break
        if self.coaching.questioned_move:
            board.draw_tried(page, self.coaching.questioned_move, settings)

    def _paint_cells(self, page: Page) -> None:
        for name, cell in CELLS.items():
            if self.offer_on_turn(page, Control(name, cell_box(cell), partial(self.place, cell), zone="grid")):
                self.last_cell = cell
                if self.is_choosing:
                    self._paint_focused_cell(page, cell)

    def _paint_focused_cell(self, page: Page, cell: int) -> None:
        view = self.view
        card = self.card_in_hand
        board.frame(page, cell, page.old_cycled(cards.contrast(self.cursor.settings)))
        if card is None or view.grid[cell]:
            return
        if self.cursor.settings.line_scores:
            board.draw_gain(page, self.seats, cell, view.gain(card, cell))
        if view.look_ahead and not self.coaching.hint:
            board.draw_name(page, cell, card)

    def _paint_hand(self, page: Page) -> None:
        view = self.view
        held = None if self.motion.seat_laying == view.seat else self.card_in_hand
        if held and not view.look_ahead:
            cards.card(page, panel.TURNED_UP, held)
        if self.may_toss:
            toss = self.toss_turned_up if self.is_choosing else None
            page.old_button(panel.TOSS.x, panel.TOSS.y, Button("toss", "Toss", toss, "t"))
            crib = Control("crib", panel.middle(view), self.toss_turned_up, zone=POINTER, hovers=False)
            self.offer_on_turn(page, crib)
        if view.look_ahead and not self.hides_hand:
            self._paint_whole_hand(page, held)

    def _paint_whole_hand(self, page: Page, held: Card | None) -> None:
        view = self.view
        for index, card in enumerate(sorted(view.hand)):
            box = panel.hand_box(index)
            if card in self.toss.cards:
                cards.slot(page, box, self.seats[view.seat].colour)
            else:
                cards.card(page, box, card)
            if self.offer_on_turn(page, Control(str(card), box._replace(width=2), partial(self.pick, card))):
                page.old_ring("cursor-narrow", box, page.old_cycled(YELLOW))
            elif card == held and view.cut and self.is_choosing:
                page.old_ring("cursor-narrow", box, CYAN)

    def _paint_end(self, page: Page, events: tuple[Event, ...]) -> None:
        view = self.view
        is_over = self.cursor.scoreboard.over
        is_counting = self.motion.events_counted is not None
        panel.draw_results(page, self.seats, view, events, is_over and not is_counting)
        if is_counting:
            strip.tell(page, self.status.message or self._call())
            page.old_button(BAR.right, 0, Button("faster", "Faster", self.animator.hurry), COLUMNS - BAR.right)
        elif not self.script:
            strip.buttons(
                page,
                Button("next", "Play again" if is_over else "Next deal", self.next_deal, "n"),
                Button("counts", "Counts", self.stage.opener(Count, self.seats, counted_hands(view)), "c"),
                Button("review", "Review", self.context.opener(Review, self.cursor), "r"),
            )

    def _call(self) -> str:
        event = self.motion.counting
        if event is None:
            return "The grid is full. Now it is counted."
        return words.counted(event, doubled=self.view.die == (event.line or CRIB_FACE))

    def paint_remarks(self, page: Page, remarks: Remarks) -> None:
        mover = self.seats[remarks.seat]
        page.old_window(Box(24, 1, 16, 22), f"{mover.whose} move", mover.colour)
        for row, (name, value) in enumerate(remarks.facts.items()):
            page.old_write(25, 3 + 3 * row, name, DARK_GREY)
            page.old_write(25, 4 + 3 * row, value, BLACK)
        hand = sorted(remarks.hand)
        if len(hand) > 1:
            for row in range(4):
                cards.spelled(page, 25, 19 + row, hand[4 * row : 4 * row + 4])
        if remarks.best and remarks.best.verb == "place":
            board.badge(page, remarks.best.cell, "★")
        board.draw_tried(page, remarks.move, self.cursor.settings)
        page.old_prose(Box(25, 15, 14, 4), remarks.reason, PURPLE)
        page.old_fill(strip.LAST, BLACK)
        strip.buttons(page, *remarks.buttons)

    def _offer_count(self, page: Page, event: Event) -> bool:
        """Once the deal is counted, a score can be opened to see how it was made. Say whether it has the focus."""
        if self.view.turn is not None or self.script:
            return False
        hands = counted_hands(self.view)
        box = board.tab_box(event.seat, event.line - 1) if event.line else panel.middle(self.view)
        show = self.stage.opener(Count, self.seats, hands, hands.index(event))
        return page.offer(Control(f"{event.kind} {event.line}", box, show))

    def _news(self, page: Page) -> str:
        view = self.view
        if self.typed_row is not None:
            return f"Row {self.typed_row + 1}. Which column?"
        if self.coaching.hint:
            return self._advice(self.coaching.hint)
        if self.is_choosing and view.last is None and not view.events:
            return page.to_device(
                keyboard="Move to a cell, and Return.",
                joystick="Choose a cell for your card.",
                mouse="Click a cell for your card.",
            )
        prompt = " Your turn." if self.is_choosing and view.look_ahead else ""
        return words.news(self.seats, view, strip.SHORT - len(prompt)) + prompt

    def _advice(self, hint: Hint) -> str:
        """Give the reason for the best move, or say what the cell with the focus would cost."""
        if self.focus in CELLS and self.card_in_hand:
            here = Move("place", (self.card_in_hand,), CELLS[self.focus])
            for option in hint.options[1:]:
                if option.move == here:
                    return f"This cell gives up {'chances worth ' if option.converted else ''}{option.loss:.1f}."
        return hint.reason
