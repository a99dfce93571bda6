"""What classic's table says about the last step."""

from retro_crib.matches.scoreboard import Scoreboard
from retro_crib.rules.calls import gathered, name
from retro_crib.rules.counting import pips
from retro_crib.rules.events import Event
from retro_crib.rules.moves import GO, TURN
from retro_crib.rules.table_views import ClassicTableView
from retro_crib.scenes.context.seats import Seats
from retro_crib.scenes.pieces import old_cards as cards
from retro_crib.scenes.table.old_strip import NEWS
from retro_crib.scenes.ui.text import fitting

TIPS = {
    "goal": "The first to peg round the board wins. Your track has the colour of your name.",
    "toss": "Toss two cards to the crib, an extra hand for the dealer. Keep 15s, pairs and runs.",
    "play": "Lay cards in turn, adding up to 31 at most. Peg for making 15, 31, a pair or a run.",
    "go": "If no card fits under 31, say Go. The last card of each count pegs 1.",
    "show": "Now each hand is counted with the starter, and then the dealer's crib.",
}
_SHORT = {"a double pair royal": "four alike", "a pair royal": "three alike", "fifteen": "15", "thirty-one": "31"}


def _what_scored(count: Event) -> str:
    if count.kind in ("hand", "crib"):
        return f"the {count.kind}"
    names = [name(item) for item in gathered(count.items)]
    if len(names) > 1:
        names = [_SHORT.get(each, each) for each in names]
    return " and ".join(names)


def _before(view: ClassicTableView) -> ClassicTableView:
    assert isinstance(view.before, ClassicTableView)
    return view.before


def _claimed(view: ClassicTableView) -> int | None:
    """Return the points that the last step claimed, if it was a claim."""
    return view.last.move.points if view.last and view.last.move.verb == "claim" else None


def settled(view: ClassicTableView) -> Event | None:
    """Return the count that the last step pegged, or should have."""
    if _claimed(view) is not None:
        return _before(view).due
    return None if view.due else view.count


def correction(seats: Seats, view: ClassicTableView) -> str:
    """Say why a peg did not stay where it was put, or what its player missed."""
    due = settled(view)
    claimed = _claimed(view)
    if due is None or claimed is None or claimed == due.points:
        return ""
    if due.kind in ("hand", "crib"):
        return _correction_in_show(seats, view, due, claimed)
    if not due.points:
        return "That card pegs nothing. Back you go."
    start = f"Lost {due.points - claimed}" if claimed < due.points else "Back you go"
    return fitting(NEWS, f"{start}: {_what_scored(due)} is {due.points}.", f"{start}: it is {due.points}.")


def _correction_in_show(seats: Seats, view: ClassicTableView, due: Event, claimed: int) -> str:
    fact = f"It is {due.points}, not {claimed}."
    last = view.events[-1]
    if last.kind == "muggins":
        named = f"{fact} Muggins: {seats[last.seat].does('take')} {last.points}."
        return fitting(NEWS, named, f"{fact} Muggins takes {last.points}.")
    return f"{fact} The peg goes back." if claimed > due.points else fact


def news(seats: Seats, view: ClassicTableView) -> str:
    """Tell the last step that was worth telling."""
    while (text := _step_news(seats, view)) is None:
        view = _before(view)
    return text


def _step_news(seats: Seats, view: ClassicTableView) -> str | None:
    if view.last is None:
        return f"It is {seats[view.dealer].owns} crib."
    if fault := correction(seats, view):
        return fault
    count = settled(view)
    if count and (count.points or view.shown):
        return _pegged(seats, view, count)
    before = _before(view)
    mover = seats[view.last.seat]
    move = view.last.move
    if move.verb == "play":
        return f"{mover.does('play')} {cards.named(move.cards)}: count {pips((*before.pile, *move.cards))}."
    if move == GO and before.held[view.last.seat] and before.gone is None:
        return f"{mover.does('say')} Go."
    if move == TURN and view.cut:
        return f"The starter is the {cards.named([view.cut])}."
    return "" if view.shown else None


def _pegged(seats: Seats, view: ClassicTableView, count: Event) -> str:
    who = seats[count.seat]
    if not count.points:
        return f"{who.whose} {count.kind} has no points."
    if count.items[0].kind == "last card" and len(view.events) > 1:
        play = view.events[-2]
        is_same_card = play.kind == "play" and play.cards == count.cards
        was_pegged_by_hand = who.is_local and view.manual
        if is_same_card and not was_pegged_by_hand:
            return f"{who.does('peg')} {play.points}, and 1 for last card."
    pegs = f"{who.does('peg')} {count.points}"
    return fitting(NEWS, f"{pegs} for {_what_scored(count)}.", f"{pegs}.")


def verdict(seats: Seats, game: Scoreboard) -> str:
    lurch = {2: " by a lurch", 3: " by a double lurch"}.get(game.worth, "")
    wins = seats[game.winner or 0].does("win")
    return fitting(NEWS, f"{wins}{lurch}, {max(game.scores)} to {min(game.scores)}!", f"{wins}{lurch}!")
