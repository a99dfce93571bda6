"""Draws the table of +CRIB+ from a description of one moment. It decides nothing, and offers no controls."""

from dataclasses import dataclass

from retro_crib.c64 import art
from retro_crib.c64.geometry import Box
from retro_crib.matches.cursor import Cursor
from retro_crib.rules.events import Event
from retro_crib.rules.grid_lines import CRIB_FACE, Grid
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.table_views import GridTableView
from retro_crib.rules.views import CENTRE
from retro_crib.scenes.context.seats import Seats, seats_at
from retro_crib.scenes.grid import board, holdings, layout, plates, tabs, words
from retro_crib.scenes.grid.board import Preview
from retro_crib.scenes.grid.layout import LINES, GridLine, Layout
from retro_crib.scenes.grid.tally import Tally
from retro_crib.scenes.pieces import felt, race
from retro_crib.scenes.pieces.portraits import draw_portrait
from retro_crib.scenes.ui import theme
from retro_crib.scenes.ui.page import Page

_SHORT_NOTE = 4  # So many lines fit under a whole plate.


@dataclass(frozen=True, kw_only=True)
class Showing:
    """What the table shows at one moment. While something moves, that is less than its view holds."""

    cursor: Cursor
    view: GridTableView
    grid: Grid
    tally: Tally
    events_counted: int | None  # It is None once all that has been scored is shown.
    held: tuple[int, ...]
    crib: holdings.Crib
    die: int | None  # It is None until it has come to rest.
    rolling_face: int | None
    lit: Event | None  # The score that is being counted, or that has the focus.
    typed_row: int | None
    numbers_cells: bool  # Whether each empty cell shows the two keys that choose it.
    focus: int | None  # The cell that the cursor is on.
    preview: Preview | None
    advice: tuple[int, ...]  # The hint's best cells, the best first.
    questioned: Move | None  # The move that the tutor speaks of.

    @property
    def seats(self) -> Seats:
        return seats_at(self.cursor)

    @property
    def lit_line(self) -> GridLine | None:
        if self.lit and self.lit.line:
            return self.lit.seat, self.lit.line - 1
        return None if self.typed_row is None else (0, self.typed_row)

    @property
    def is_decided(self) -> bool:
        return self.cursor.scoreboard.over and self.events_counted is None

    @property
    def layout(self) -> Layout:
        return layout.layout_of(self.view)


def draw_table(page: Page, showing: Showing) -> None:
    board.draw_cloth(page, showing.cursor.settings)
    if showing.view.cut:
        _draw_grid(page, showing)
        _draw_scores(page, showing)
        _draw_marks(page, showing)
    if face := showing.rolling_face or showing.die:
        tabs.draw_die(page, face)
    _draw_panel(page, showing)


def _draw_grid(page: Page, showing: Showing) -> None:
    board.draw_cards(page, showing.grid, showing.cursor.settings, showing.preview, is_numbered=showing.numbers_cells)
    if showing.lit_line:
        board.light_line(page, showing.lit_line, showing.grid, is_numbered=showing.typed_row is not None)


def _gains(showing: Showing) -> dict[GridLine, int]:
    """Return what the previewed card would add to its row and to its column."""
    if showing.preview is None or not showing.cursor.settings.line_scores:
        return {}
    row, column = divmod(showing.preview.cell, SIDE)
    row_gain, column_gain = showing.view.gain(*showing.preview)
    return {(0, row): row_gain, (1, column): column_gain}


def _draw_scores(page: Page, showing: Showing) -> None:
    gains = _gains(showing)
    for line in LINES:
        seat, index = line
        event = showing.tally.line(line)
        gain = gains.get(line, 0)
        is_doubled = showing.die == index + 1
        is_lit = line == showing.lit_line
        colour = theme.FOCUS if is_lit else showing.seats[seat].colour
        tabs.draw_tab(page, line, colour, has_tag=bool(gain) or is_doubled)
        ink = theme.TEXT_IN_FOCUS if is_lit else theme.TEXT
        tabs.draw_score(page, line, event.points if event else None, gain=gain, is_doubled=is_doubled, ink=ink)


def _draw_marks(page: Page, showing: Showing) -> None:
    """Mark his knees, the other side's last card, the coach's cells and the cursor."""
    view = showing.view
    if knees := showing.tally.of_kind("knees"):
        colour = showing.seats[knees.seat].colour
        board.label_card(page, CENTRE, art.pictures()["plus-two"], f"+{knees.points}", colour)
    theirs = (step.move for step in view.moves_backwards() if step.seat == view.other)
    last = next((move for move in theirs if move.verb == "place"), None)
    if last and view.turn is not None:
        board.mark_last(page, last.cell, showing.seats[view.other].colour)
    for place, cell in enumerate(showing.advice):
        if showing.preview and showing.preview.cell == cell:
            board.label_place(page, cell, place)
        else:
            board.draw_advice(page, cell, place)
    if showing.focus is not None:
        board.draw_cursor(page, showing.focus)
    if showing.questioned:
        _draw_questioned(page, showing, showing.questioned)


def _draw_questioned(page: Page, showing: Showing, move: Move) -> None:
    """The tutor's note covers the plates, so even a card for the crib is shown on the grid."""
    settings = showing.cursor.settings
    if move.verb == "place":
        board.draw_tried(page, move.cell, move.cards[0], settings)
        return
    cell = max(cell for cell, card in enumerate(showing.grid) if card is None)
    board.draw_tried(page, cell, move.cards[0], settings)
    board.label_card(page, cell, art.pictures()["word-toss"], "Toss", board.ADVICE)


def _draw_panel(page: Page, showing: Showing) -> None:
    view = showing.view
    places = showing.layout
    _draw_plate(page, showing, view.other, layout.THEIR_PLATE)
    _draw_plate(page, showing, view.seat, layout.MY_PLATE)
    if view.turn is not None:
        holdings.draw_their_cards(page, showing.held[view.other])
    if view.crib:
        _draw_crib(page, showing)
    if view.target:
        totals = showing.tally.total(0), showing.tally.total(1)
        # Over the tray, the crib's upper edge takes the cells in which a shadow would lie.
        plates.draw_wood(page, places.middle, has_shadow=places.crib.y > places.middle.bottom + 1)
        race.draw_race(page, places.middle, showing.seats, totals, view.target)
    else:
        plates.draw_plaque(page, places.middle, words.plaque(showing.seats, showing.die))
    if showing.is_decided:
        plates.draw_plaque(page, layout.RESULT, words.result(showing.seats, view))


def _draw_plate(page: Page, showing: Showing, seat: int, plate: Box) -> None:
    who = showing.seats[seat]
    page.fill(plate, who.colour)
    counted = len(showing.view.events) if showing.events_counted is None else showing.events_counted
    draw_portrait(page, plate.x, plate.y, showing.cursor, seat, counted)
    plates.draw_plate(page, plate, who, showing.tally, seat)


def _draw_crib(page: Page, showing: Showing) -> None:
    is_lit = showing.lit is not None and showing.lit.kind == "crib"
    holdings.draw_crib(page, showing.layout, showing.crib, is_lit=is_lit)
    label = showing.layout.crib_label
    lines = words.crib_label(showing.view)
    ink = felt.cloth(showing.cursor.settings).ink
    holdings.print_on_cloth(page, label, [" ".join(lines)] if label.height == 1 else lines, ink)
    if showing.die == CRIB_FACE:
        tabs.draw_doubled(page, showing.layout.crib_tag)


def tell_at_length(page: Page, showing: Showing, text: str) -> None:
    """Lay a note over the other side's cards and the race. For a long one, their plate shrinks."""
    view = showing.view
    top = layout.THEIR_PLATE.bottom
    # Without look-ahead a card can still go to the crib, so the note leaves that in view.
    bottom = layout.TRAY.y - 1 if view.look_ahead else layout.TURNED_UP.y - 1
    if len(plates.note_lines(text)) > _SHORT_NOTE:
        slim = layout.THEIR_PLATE._replace(height=2)
        page.fill(layout.THEIR_PLATE, theme.WELL)
        plates.draw_slim_plate(page, slim, showing.seats[view.other], showing.tally.total(view.other))
        top = slim.bottom
    note = layout.PANEL._replace(y=top, height=bottom - top)
    page.uncover(note)
    for covered in (note, showing.layout.crib_label):
        felt.baize(page, covered, showing.cursor.settings)
    plates.draw_note(page, note, text)


def make_room_for_tutor(page: Page, showing: Showing) -> None:
    """The tutor has much to say, so each plate shrinks to a name and a total."""
    note = layout.TUTOR_NOTE
    view = showing.view
    page.fill(layout.PANEL, showing.seats[view.seat].colour)
    for seat, y in ((view.other, layout.PANEL.y), (view.seat, note.bottom)):
        box = layout.PANEL._replace(y=y, height=2)
        plates.draw_slim_plate(page, box, showing.seats[seat], showing.tally.total(seat))
