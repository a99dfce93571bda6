"""What the table of +CRIB+ says."""

from itertools import takewhile

from retro_crib.rules.calls import short_calls
from retro_crib.rules.events import Event
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.moves import SIDE
from retro_crib.rules.table_views import GridTableView, SeenMove
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.table.old_strip import NEWS, SHORT
from retro_crib.scenes.ui.text import fitting, sentence

_TWO_LINES = 66  # This many letters fit the strip however they wrap.
TIPS = {
    "rows": "Each ROW is a cribbage hand for {0}. Each COLUMN is one for {1}.",
    "cell": "Lay your card in any empty cell. Make 15s, pairs, runs and flushes.",
    "gain": "The cursor shows what the card adds: ► for {0}, and ▼ for {1}.",
    "spoil": "A card that is no use to you can still spoil their line.",
    "end": "The higher total wins. Choose any score to see how it was made.",
}


def _last_turn(view: GridTableView) -> list[SeenMove]:
    """Return the last move, and those that the same seat made just before it, latest first."""
    assert view.last
    seat = view.last.seat
    return list(takewhile(lambda step: step.seat == seat, view.moves_backwards()))


def cut(seats: Seats, view: GridTableView) -> str:
    if view.events:
        return f"His knees: 2 for {seats[view.dealer].whom}."
    return f"The cut is the {cards.named([view.cut])}." if view.cut else ""


def die(view: GridTableView) -> str:
    if view.die == CRIB_FACE:
        return "A six doubles the crib." if view.crib else "A six, and no crib to double."
    return f"The die doubles row {view.die} and column {view.die}."


def news(seats: Seats, view: GridTableView, room: int = SHORT) -> str:
    """Tell the last turn."""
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
        return fitting(room, f"{tosses} to the crib.", f"{tosses}.")
    row, column = (place + 1 for place in divmod(move.cell, SIDE))
    lays = start = f"{who.does('lay')} {card}"
    if tossed and not view.look_ahead:
        start = f"{who.does('toss')} {how_many}, {who.conjugated('lay')} {card}"
    return fitting(
        room,
        f"{start} in row {row}, column {column}.",
        f"{start} in row {row}, col {column}.",
        f"{start} at {row},{column}.",
        f"{start}.",
        f"{lays}.",
    )


def counted(event: Event, doubled: bool) -> str:
    """Call a line's count."""
    call = ", ".join(phrase for phrase, _ in short_calls(event.items)) or "no points"
    twice = f" Doubled: {event.points}." if doubled and event.points else ""
    name = sentence(f"{event.kind} {event.line}" if event.line else "the crib")
    told = fitting(NEWS, f"{name}: {call}.{twice}", f"{sentence(call)}.{twice}")
    return fitting(_TWO_LINES, told, f"{name} makes {event.points}.")
