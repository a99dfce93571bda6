"""What the table of +CRIB+ says."""

from retro_crib.rules.calls import short_calls
from retro_crib.rules.deal import Deal
from retro_crib.rules.events import Event
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.grid_lines import CRIB_FACE
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.views import CENTRE
from retro_crib.scenes.club.seats import Seats
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.table.strip import NEWS, SHORT
from retro_crib.scenes.ui.page import fitting, sentence

TIPS = {
    "rows": "Each ROW is a cribbage hand for {0}. Each COLUMN is one for {1}.",
    "cell": "Lay your card in any empty cell. Make 15s, pairs, runs and flushes.",
    "gain": "The cursor shows what the card adds: ► for {0}, and ▼ for {1}.",
    "spoil": "A card that is no use to you can still spoil their line.",
    "end": "The higher total wins. Choose any score to see how it was made.",
}


def _turn(deal: Deal) -> list[Move]:
    """The last move, and those that the same seat made just before it."""
    moves = [moment.last for moment in deal.history() if moment.last]
    turn: list[Move] = []
    while moves and deal.last and moves[-1][0] == deal.last[0]:
        turn.insert(0, moves.pop()[1])
    return turn


def cut(seats: Seats, deal: GridDeal) -> str:
    card = deal.grid[CENTRE]
    if deal.events:
        return f"His knees: 2 for {seats[deal.dealer].whom}."
    return f"The cut is the {cards.named([card])}." if card else ""


def die(deal: GridDeal) -> str:
    if deal.die == CRIB_FACE:
        return "A six doubles the crib." if deal.crib else "A six, and no crib to double."
    return f"The die doubles row {deal.die} and column {deal.die}."


def news(seats: Seats, deal: GridDeal, room: int = SHORT) -> str:
    if deal.last is None or (deal.look_ahead and not deal.placed):
        return cut(seats, deal)
    who, turn = seats[deal.last[0]], _turn(deal)
    tossed = [card for move in turn if move.verb == "toss" for card in move.cards]
    card = cards.named(turn[-1].cards)
    if turn[-1].verb == "toss":
        own = deal.last[0] == seats.viewer and not seats.two_people
        tosses = f"{who.does('toss')} {card if own else ('a card', 'two')[len(tossed) - 1]}"
        return fitting(room, f"{tosses} to the crib.", f"{tosses}.")
    row, column = (place + 1 for place in divmod(turn[-1].cell, SIDE))
    start = f"{who.does('lay')} {card}"
    if tossed and not deal.look_ahead:
        start = f"{who.does('toss')} {('a card', 'two')[len(tossed) - 1]}, {who.does('lay').split()[-1]} {card}"
    places = f"in row {row}, column {column}.", f"in row {row}, col {column}.", f"at {row},{column}."
    return fitting(room, *(f"{start} {place}" for place in places), f"{start}.", f"{who.does('lay')} {card}.")


def counted(event: Event, doubled: bool) -> str:
    """A line as it is called."""
    call = sentence(", ".join(phrase for phrase, _ in short_calls(event.items))) or "No points"
    twice = f" Doubled: {event.points}." if doubled and event.points else ""
    name = sentence(f"{event.kind} {event.line}" if event.line else "the crib")
    told = fitting(NEWS, f"{name}: {call[0].lower()}{call[1:]}.{twice}", f"{call}.{twice}")
    return fitting(66, told, f"{name} makes {event.points}.")
