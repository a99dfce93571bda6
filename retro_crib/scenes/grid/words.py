"""What the table of +CRIB+ says."""

from collections.abc import Sequence
from itertools import takewhile

from retro_crib.matches.scoreboard import Scoreboard
from retro_crib.rules.calls import short_calls
from retro_crib.rules.events import Event
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.table_views import GridTableView, SeenMove
from retro_crib.scenes.context.seats import Seat, Seats
from retro_crib.scenes.grid.plates import LETTERS, note_lines
from retro_crib.scenes.grid.tally import Tally
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.table.coaching import Hint
from retro_crib.scenes.ui.page import Page
from retro_crib.scenes.ui.text import fitting, sentence

_CALL_LINES = 4  # The tray holds so many.
TIPS = {
    "rows": "Each ROW is a cribbage hand for {0}. Each COLUMN is one for {1}.",
    "cell": "Lay your card in any empty cell. Make 15s, pairs, runs and flushes.",
    "gain": "Where your card would add points to a line, a yellow tag shows how many.",
    "spoil": "A card that is no use to you can still spoil their line.",
    "end": "The higher total wins. Choose any score to see how it was made.",
}


def _last_turn(view: GridTableView) -> list[SeenMove]:
    """Return the last move, and those that the same seat made just before it, latest first."""
    assert view.last
    seat = view.last.seat
    return list(takewhile(lambda step: step.seat == seat, view.moves_backwards()))


def cut(seats: Seats, view: GridTableView) -> tuple[str, ...]:
    if view.events:
        return (f"His knees: 2 for {seats[view.dealer].whom}.",)
    if view.cut is None:
        return ("",)
    name = cards.named([view.cut])
    return f"{seats[view.dealer].called} dealt. The cut is {name}.", f"The cut is {name}.", f"Cut: {name}."


def die(view: GridTableView) -> str:
    if view.die == CRIB_FACE:
        return "A six doubles the crib." if view.crib else "A six, and no crib to double."
    return f"The die doubles row {view.die} and column {view.die}."


def news(seats: Seats, view: GridTableView) -> tuple[str, ...]:
    """Return ways to tell the last turn, the fullest first."""
    if view.last is None or (view.look_ahead and not view.placed):
        return cut(seats, view)
    who = seats[view.last.seat]
    move = view.last.move
    card = cards.named(move.cards)
    tossed = sum(len(step.cards) for step in _last_turn(view) if step.move.verb == "toss")
    how_many = "a card" if tossed == 1 else "two"
    if move.verb == "toss":
        # At a shared screen even the viewer's own toss is not named, since the other person is looking.
        tosses = f"{who.does('toss')} {card if card and not seats.share_screen else how_many}"
        return f"{tosses} to the crib.", f"{tosses}."
    row, column = (place + 1 for place in divmod(move.cell, SIDE))
    start = f"{who.does('lay')} {card}"
    shortest = [f"Laid {card}."]
    if tossed and not view.look_ahead:
        start = f"{who.does('toss')} {how_many}, {who.conjugated('lay')} {card}"
        shortest = [f"{who.does('toss')}, {who.conjugated('lay')} {card}.", f"Tossed {tossed}, laid {card}."]
    return (
        f"{start} in row {row}, column {column}.",
        f"{start} in row {row}, col {column}.",
        f"{start} at {row},{column}.",
        f"{start}.",
        *shortest,
    )


def news_and_prompt(forms: Sequence[str], prompts: Sequence[str], width: int) -> tuple[str, str]:
    """Return the fullest news that shares a line with a prompt. If none does, the prompt gives way."""
    for form in forms:
        for prompt in prompts:
            if len(form) + 1 + len(prompt) <= width:
                return form, prompt
    return fitting(width, *forms), ""


def advice(hint: Hint, pointed_at: Move | None) -> str:
    """Give the reason for the best move, or say what the move that the cursor points at would cost."""
    for option in hint.options[1:]:
        if option.move == pointed_at:
            return f"This cell gives up {'chances worth ' if option.converted else ''}{option.loss:.1f}."
    return hint.reason


def way_on(game: Scoreboard) -> str:
    """Return the label of the button that goes on from a finished deal."""
    if game.scorecard_is_due:
        return "Scorecard"
    return "Play again" if game.over else "Next deal"


def counted(event: Event | None, face: int | None) -> str:
    """Call the count of a line or of the crib, given the die. Before the first of them, announce the count."""
    if event is None:
        return "The grid is full. Now it is counted."
    doubled = face == (event.line or CRIB_FACE)
    call = ", ".join(phrase for phrase, _ in short_calls(event.items)) or "no points"
    twice = f" Doubled: {event.points}." if doubled and event.points else ""
    name = sentence(f"{event.kind} {event.line}" if event.line else "the crib")
    forms = (f"{name}: {call}.{twice}", f"{sentence(call)}.{twice}")
    return next((form for form in forms if len(note_lines(form)) <= _CALL_LINES), f"{name} makes {event.points}.")


def length(view: GridTableView, tally: Tally) -> str:
    """Say how long the game is, in the seven letters beside the menu bar."""
    if not view.target:
        return "1 deal"
    return f"To {view.target}" if max(tally.total(0), tally.total(1)) < view.target else "Decider"


def dealing(seats: Seats, view: GridTableView, number: int) -> str:
    deals = f"{seats[view.dealer].does('deal')}…"
    return f"Deal {number}. {deals}" if view.target else deals


def plaque(seats: Seats, face: int | None) -> tuple[str, ...]:
    """Return the lines for the plaque of a single deal: what the die does, or else whose lines are whose."""
    if face is None:
        forms = ((f"{seats[0].whose} rows vs", f"{seats[1].whose} {name}") for name in ("columns", "cols"))
        return next((form for form in forms if max(map(len, form)) <= LETTERS), ("Rows against", "columns"))
    if face == CRIB_FACE:
        return ("A six doubles", "nothing here")  # A single deal has no crib.
    return (f"Row {face}, col {face}", "count double")


def result(seats: Seats, view: GridTableView) -> tuple[str, ...]:
    lead = view.scores[0] - view.scores[1]
    if not lead:
        return ("A draw",)
    winner = seats[0 if lead > 0 else 1]
    return (winner.name, f"{winner.conjugated('win')} by {abs(lead)}")


def beside_card(seats: Seats, view: GridTableView, held: int) -> tuple[str, str]:
    """Return two lines of at most nine letters."""
    return fitting(9, f"{seats[view.seat].whose} card", "Your card"), f"{held} left"


def doubling(face: int) -> tuple[str, str]:
    return f"Row {face}, col {face}", "score double"


def crib_label(view: GridTableView) -> tuple[str, str]:
    """Say whose crib it is in two short words, since a name would not fit."""
    return "Your" if view.dealer == view.seat else "Their", "crib"


def look_away(seats: Seats) -> str:
    return f"{seats[seats.viewer].whose} turn.\n{seats[seats.other].called},\nlook away!"


def waiting(seats: Seats, state: str) -> str:
    return f"{seats[seats.other].called} is {state}…"


def toss_prompt(seats: Seats, view: GridTableView, missing: int) -> str:
    task = {0: "Toss them to", 1: "Pick 1 more for", 2: "Pick 2 cards for"}[missing]
    return f"{task} {seats[view.dealer].owns} crib."


def the_rest(view: GridTableView) -> str:
    return f"The other {len(view.hand) - view.owed} cards are for the grid."


def how_to_pick(page: Page) -> str:
    return page.to_device(keyboard="Return picks a card.", joystick="Fire picks a card.", mouse="Click to pick a card.")


def your_turn(mover: Seat) -> str:
    return f"{mover.whose} turn."


def how_to_lay(page: Page) -> tuple[str, ...]:
    """Return a full prompt and a short one."""
    return (
        page.to_device(
            keyboard="Move to a cell, and Return.",
            joystick="Choose a cell for your card.",
            mouse="Click a cell for your card.",
        ),
        page.to_device(keyboard="Move, then Return.", joystick="Choose a cell.", mouse="Click a cell."),
    )


def how_to_change_card(page: Page, *, is_in_hand: bool) -> tuple[str, ...]:
    """With look-ahead, say how to play another card. A stick starts each turn in the hand, where it picks one."""
    return (
        page.to_device(
            keyboard="Tab chooses another card.",
            joystick="Choose a card, then a cell." if is_in_hand else "For another card, push right.",
            mouse="Click any card, then a cell.",
        ),
        page.to_device(
            keyboard="Tab: next card.",
            joystick="Choose a card." if is_in_hand else "Cards: push ►",
            mouse="Click a card.",
        ),
    )
