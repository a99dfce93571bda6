"""+CRIB+ in play: what the player can do, and what is shown at each moment. `picture` draws it."""

from functools import partial

from retro_crib.c64.geometry import COLUMNS, Box
from retro_crib.controls.actions import RIGHT, Step
from retro_crib.matches.cursor import Cursor
from retro_crib.rules.cards import Card
from retro_crib.rules.events import Event
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.table_views import GridTableView, SeenMove
from retro_crib.rules.views import CENTRE, TOSSES
from retro_crib.scenes.context.context import Context, Remarks
from retro_crib.scenes.grid import holdings, layout, picture, plates, words
from retro_crib.scenes.grid.board import Preview, cell_name
from retro_crib.scenes.grid.chooser import CELLS, CellChooser, nearest_empty, neighbour
from retro_crib.scenes.grid.layout import Layout
from retro_crib.scenes.grid.motion import Motion, counted_hands
from retro_crib.scenes.grid.picture import Showing
from retro_crib.scenes.grid.remarks import draw_remarks
from retro_crib.scenes.grid.tally import Tally, tally_of
from retro_crib.scenes.pieces import cards, felt
from retro_crib.scenes.pieces.count import Count
from retro_crib.scenes.review.review import Review
from retro_crib.scenes.table import ending, strip
from retro_crib.scenes.table.coaching import Hint
from retro_crib.scenes.table.guide import Tip
from retro_crib.scenes.table.table import Activity, Table
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.controls import POINTER, Button, Control
from retro_crib.scenes.ui.menu import write_in_bar
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.stage import Script
from retro_crib.scenes.ui.text import sentence

_BEST_CELLS = 3  # A hint marks so many.
_FIRST_TURNS = 2  # Until so many cards are laid, the table shows how to choose a cell.
_CORNER_BUTTONS = ("hint", "back")  # The strip's corner holds one of these, or nothing if the coach is off.
_BESIDE_THE_GRID = ("toss", *_CORNER_BUTTONS)


class GridTable(Table[GridTableView]):
    def __init__(self, context: Context, cursor: Cursor) -> None:
        super().__init__(context, cursor)
        self.motion = Motion(cursor, self.animator, self.status)
        self.chooser = CellChooser()
        self.picked: Card | None = None  # The card that was chosen, with look-ahead.
        self.ready()

    # The state of play.

    @property
    def aside_box(self) -> Box:
        return layout.TUTOR_NOTE if self.coaching.questioned_move else layout.GUIDE_NOTE

    @property
    def hides_hand(self) -> bool:
        return self.view.look_ahead and super().hides_hand

    @property
    def card_in_hand(self) -> Card | None:
        """The card that the player would place."""
        hand = self.view.hand
        return self.picked if self.picked in hand else min(hand, default=None)

    @property
    def _move_under_focus(self) -> Move | None:
        if self.focus in CELLS and self.card_in_hand:
            return Move("place", (self.card_in_hand,), CELLS[self.focus])
        return None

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
            self._focus_empty_cell(CELLS.get(self.focus, self.chooser.last_cell))

    def _focus_empty_cell(self, near: int) -> None:
        self.focus = cell_name(nearest_empty(self.view.grid, near))

    def stepped(self, step: Step) -> bool:
        self.chooser.forget_row()
        if self.view.turn is None or self.is_curtained:
            return False
        if not self.script:
            self.status.clear()
        if self.view.cut and self.focus in _BESIDE_THE_GRID and not step.dy:
            self.focus = cell_name(self.chooser.way_back(step, keeps_row=self.may_toss))
            return True
        if self.focus not in CELLS:
            return False
        cell = CELLS[self.focus]
        self.focus = self._way_off_grid(cell, step) or cell_name(neighbour(cell, step))
        return True

    def _way_off_grid(self, cell: int, step: Step) -> str | None:
        """A push off the right edge comes to Toss or to the hand, if there is one.

        From the last row, it otherwise comes to the button in the strip's corner.
        """
        row, column = divmod(cell, SIDE)
        if step != RIGHT or column != SIDE - 1 or not self.is_choosing:
            return None
        if self.may_toss:
            return "toss"
        if self.view.look_ahead:
            return str(self.card_in_hand)
        if row == SIDE - 1:
            return next((name for name in _CORNER_BUTTONS if name in self.stage.page().controls), None)
        return None

    def typed(self, key: str) -> bool:
        view = self.view
        if self.is_choosing and key in tuple("12345") and view.cut:
            self._type_line(int(key) - 1)
            return True
        self.chooser.forget_row()
        if self.is_choosing and key == "tab" and view.look_ahead:
            self._pick_next_card()
        elif self.is_choosing and key.lower() == "t" and view.crib and not view.owed:
            self.status.refuse("You have tossed your two.")
        else:
            return super().typed(key)
        return True

    def _type_line(self, line: int) -> None:
        self.status.clear()
        cell = self.chooser.type_line(line)
        if cell is not None:
            self.place(cell)

    def _pick_next_card(self) -> None:
        hand = sorted(self.view.hand)
        names = [str(card) for card in hand]
        is_tossing = self.view.cut is None
        present = self.focus if is_tossing and self.focus in names else str(self.card_in_hand)
        self.picked = hand[(names.index(present) + 1) % len(hand)]
        if is_tossing:
            self.focus = str(self.picked)

    def cancel(self) -> None:
        if self.chooser.typed_row is None:
            super().cancel()
        self.chooser.forget_row()

    def pick(self, card: Card) -> None:
        if self.view.cut is None:
            self.pick_for_crib(card)
            return
        self.picked = card
        self.status.clear()
        self._focus_empty_cell(self.chooser.last_cell)

    def place(self, cell: int) -> None:
        self.chooser.forget_row()
        if there := self.view.grid[cell]:
            self.status.refuse(f"{sentence(cell_name(cell))} holds {cards.named([there])}.")
        elif self.card_in_hand:
            self.focus = cell_name(cell)
            self.attempt(Move("place", (self.card_in_hand,), cell))

    def toss_turned_up(self) -> None:
        if self.card_in_hand:
            self.attempt(Move("toss", (self.card_in_hand,)))

    def show_hint(self, hint: Hint) -> None:
        self.chooser.forget_row()
        best = hint.options[0].move
        if best.verb == "place":
            self.picked = best.cards[0]
            self.focus = cell_name(best.cell)
        else:
            self.toss.cards = [] if self.view.cut else list(best.cards)
            self.focus = "toss"

    # What moves.

    def dealing(self) -> Script:
        self.chooser.last_cell = CENTRE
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

    # What is shown.

    def showing(self, focus: str) -> Showing:
        """Describe this moment. `focus` is the control that has it, if this table's controls are in use."""
        view = self.view
        is_dealing = self.activity is Activity.DEALING
        tally = self._tally()
        cell = self._cell_under_cursor()
        held = list(view.held)
        if self.motion.seat_laying is not None:
            held[self.motion.seat_laying] -= 1
        return Showing(
            cursor=self.cursor,
            view=view,
            grid=(None,) * len(CELLS) if is_dealing else view.grid,
            tally=tally,
            events_counted=0 if is_dealing else self.motion.events_counted,
            held=tuple(held),
            crib={} if is_dealing else self._crib_shown(tally.of_kind("crib")),
            die=None if is_dealing or self.motion.rolling_face else view.die,
            rolling_face=self.motion.rolling_face,
            lit=self.motion.counting or self._openable_scores().get(focus),
            typed_row=self.chooser.typed_row,
            numbers_cells=self.chooser.has_typed or view.placed < _FIRST_TURNS,
            focus=cell,
            preview=self._preview(cell),
            advice=self._advised_cells(),
            questioned=self.coaching.questioned_move,
        )

    def _tally(self) -> Tally:
        if self.activity is Activity.DEALING:
            return Tally(self.view.start, ())
        return tally_of(self.view, self.motion.events_counted, line_scores=self.cursor.settings.line_scores)

    def _cell_under_cursor(self) -> int | None:
        """Return the cell to draw the cursor on. A review paints a table that is not on the stage, which has none."""
        is_busy = self.chooser.typed_row is not None or self.coaching.questioned_move is not None
        if self.is_choosing and not is_busy and self in self.stage.scenes:
            return CELLS.get(self.focus)
        return None

    def _preview(self, cell: int | None) -> Preview | None:
        if cell is None or self.card_in_hand is None or self.view.grid[cell]:
            return None
        return Preview(self.card_in_hand, cell)

    def _advised_cells(self) -> tuple[int, ...]:
        if self.coaching.hint is None or self.coaching.questioned_move or self.chooser.typed_row is not None:
            return ()
        moves = [option.move for option in self.coaching.hint.options]
        cells = [move.cell for move in moves if move.verb == "place" and move.cards == (self.card_in_hand,)]
        return tuple(cells[:_BEST_CELLS])

    def _crib_shown(self, counted: Event | None) -> holdings.Crib:
        """Until the crib is counted, the other side's tosses are face down, as are the viewer's secret ones."""
        view = self.view
        is_secret = self.curtain.is_needed and not (view.look_ahead and self.curtain.is_lifted)
        own: list[Card | None] = [None] * len(view.tossed) if is_secret else [*view.tossed, *self.toss.cards]
        theirs: list[Card | None] = [None] * view.tosses[view.other]
        if counted:
            own = list(counted.cards[TOSSES * view.seat :][:TOSSES])
            theirs = list(counted.cards[TOSSES * view.other :][:TOSSES])
        return dict(enumerate(own)) | dict(enumerate(theirs, TOSSES))

    def _openable_scores(self) -> dict[str, Event]:
        """Return the scores that can be opened to see how they were made, by the ids of their controls."""
        if self.view.turn is not None or self.script:
            return {}
        return {f"{event.kind} {event.line}": event for event in counted_hands(self.view)}

    def paint(self, page: Page) -> None:
        view = self.view
        showing = self.showing(page.focus)
        picture.draw_table(page, showing)
        strip.clear(page)
        if not self.animator.is_skippable:
            write_in_bar(page, 8 * COLUMNS, words.length(view, showing.tally), theme.HEADING, ">")
        if view.turn is None:
            self._paint_end(page, showing.layout)
        elif self.activity is Activity.DEALING:
            self._paint_dealing(page)
        else:
            self._paint_play(page, showing)
        if showing.questioned:
            picture.make_room_for_tutor(page, showing)
        if flight := self.animator.flight:
            holdings.draw_flying(page, flight.card, flight.x, flight.y)

    def paint_unsaved(self, page: Page) -> None:
        """The warning takes the place of the race or the plaque, which only repeat what is shown elsewhere."""
        plates.draw_warning(page, self.showing(page.focus).layout.middle, "Not saved")

    def paint_remarks(self, page: Page, remarks: Remarks) -> None:
        draw_remarks(page, remarks, self.seats[remarks.seat], self.cursor.settings)

    def _paint_dealing(self, page: Page) -> None:
        holdings.draw_pack(page)
        if self.motion.rolling_face:
            strip.tell(page, "The die rolls…")
        else:
            strip.tell(page, words.dealing(self.seats, self.view, self.cursor.scoreboard.deal_number))

    def _paint_play(self, page: Page, showing: Showing) -> None:
        view = self.view
        if view.cut and not self.is_curtained:
            self._offer_cells(page)
        if not view.look_ahead:
            self._paint_turned_up(page, showing)
        elif not self.hides_hand:
            self._paint_whole_hand(page)
        if self.is_curtained:
            self._paint_curtain(page)
        elif view.cut:
            self._paint_news(page, showing)
        else:
            self._paint_toss_prompt(page)
        self.paint_hint_button(page)

    def _paint_news(self, page: Page, showing: Showing) -> None:
        """The strip holds only one line here, since a second would touch the columns' tabs."""
        width = strip.BESIDE_CORNER if self.is_choosing else COLUMNS
        message = self._message()
        if len(message) > width:
            picture.tell_at_length(page, showing, message)
        elif message:
            strip.tell(page, message, width)
        else:
            forms = words.news(self.seats, self.view)
            strip.tell_and_ask(page, *words.news_and_prompt(forms, self._prompts(page), width))

    def _paint_curtain(self, page: Page) -> None:
        """Ask the other person to look away. The words take the hand's place, so that both can still see the grid."""
        holdings.draw_prompt(page, words.look_away(self.seats))
        if self.view.cut is None:
            holdings.draw_hidden_hand(page, self.view)
        strip.step(page, Button("next", "Show my cards", self.lift_curtain, "n"))

    def _offer_cells(self, page: Page) -> None:
        if layout.OVER_THE_TAGS.holds(*page.pointer_position):
            page.pointer = "low-arrow"
        for name, cell in CELLS.items():
            control = Control(name, layout.cell_target(cell), partial(self.place, cell), zone="grid")
            has_focus = self.offer_on_turn(page, control)
            if has_focus:
                self.chooser.last_cell = cell

    def _paint_turned_up(self, page: Page, showing: Showing) -> None:
        view = self.view
        cloth = felt.cloth(self.cursor.settings)
        held = showing.held[view.seat]
        if held:
            card = None if self.motion.seat_laying == view.seat else self.card_in_hand
            holdings.draw_turned_up(page, card, held, cloth.colour)
        if held and not view.crib:
            holdings.draw_beside(page, words.beside_card(self.seats, view, held), cloth.ink)
        if self.may_toss:
            toss = Button("toss", "Toss", self.toss_turned_up if self.is_choosing else None, "t")
            page.button(layout.UNDER_CRIB.x + 1, layout.UNDER_CRIB.y, toss)
            crib = Control("crib", showing.layout.crib, self.toss_turned_up, zone=POINTER, hovers=False)
            self.offer_on_turn(page, crib)
        elif showing.die and showing.die != CRIB_FACE and view.target:
            holdings.print_on_cloth(page, layout.UNDER_CRIB, words.doubling(showing.die), cloth.ink)

    def _paint_whole_hand(self, page: Page) -> None:
        view = self.view
        lit = self.card_in_hand if view.cut and self.is_choosing else None
        for card, box in zip(sorted(view.hand), layout.hand_places(view), strict=True):
            has_focus = self.offer_on_turn(page, Control(str(card), box, partial(self.pick, card)))
            if has_focus:
                lit = card
        flying = self.animator.flight.card if self.animator.flight else None
        holdings.draw_hand(page, view, lit, self.toss.cards, flying, felt.cloth(self.cursor.settings).colour)

    def _paint_toss_prompt(self, page: Page) -> None:
        """The hand is spread on the cloth, so its usual place is free for the prompt."""
        hint = self.coaching.hint
        width = strip.step(page, self.toss_button("Toss"))
        holdings.draw_notice(page, self.status.message or (hint.reason if hint else words.the_rest(self.view)))
        if self.is_choosing:
            holdings.draw_prompt(page, words.toss_prompt(self.seats, self.view, self.toss.missing))
            strip.tell(page, words.how_to_pick(page), width)
        elif self.opponent_state:
            strip.tell(page, words.waiting(self.seats, self.opponent_state), width)

    def _paint_end(self, page: Page, places: Layout) -> None:
        hands = counted_hands(self.view)
        for name, event in self._openable_scores().items():
            box = layout.tab_box((event.seat, event.line - 1)) if event.line else places.crib
            page.offer(Control(name, box, self.stage.opener(Count, self.seats, hands, hands.index(event))))
        if self.motion.events_counted is not None:
            holdings.draw_prompt(page, self.status.message or words.counted(self.motion.counting, self.view.die))
            strip.corner(page, Button("faster", "Faster", self.animator.hurry))
        elif not self.script:
            if not self.cursor.scoreboard.over:
                holdings.draw_prompt(page, "Choose any score to see its count.")
            strip.buttons(
                page,
                Button("next", words.way_on(self.cursor.scoreboard), self.next_deal, "n"),
                Button("counts", "Counts", self.stage.opener(Count, self.seats, hands), "c"),
                Button("review", "Review", self.context.opener(Review, self.cursor), "r"),
            )

    # What is said.

    def _message(self) -> str:
        """Return whatever must be said in place of the news."""
        if self.status.message:
            return self.status.message
        if self.chooser.typed_row is not None:
            return f"Row {self.chooser.typed_row + 1}. Which column?"
        if self.coaching.hint:
            return words.advice(self.coaching.hint, self._move_under_focus)
        is_knees_new = self.view.events and not self.view.last
        if self.opponent_state and not is_knees_new:
            return words.waiting(self.seats, self.opponent_state)
        return ""

    def _prompts(self, page: Page) -> tuple[str, ...]:
        view = self.view
        if not self.is_choosing:
            return ()
        if view.look_ahead and len(view.hand) > 1:
            return words.how_to_change_card(page, is_in_hand=self.focus not in CELLS)
        return words.how_to_lay(page) if view.placed < _FIRST_TURNS else (words.your_turn(self.seats[view.seat]),)
