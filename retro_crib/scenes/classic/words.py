"""What classic's table says about the last step."""

import re
from collections.abc import Sequence

from retro_crib.matches.scoreboard import Scoreboard
from retro_crib.players.wording import listed
from retro_crib.rules.calls import gathered, name
from retro_crib.rules.counting import Item, total
from retro_crib.rules.events import Event
from retro_crib.rules.moves import GO, TURN
from retro_crib.rules.table_views import ClassicTableView
from retro_crib.scenes.context.seats import Seat, Seats
from retro_crib.scenes.pieces import cards

TIPS = {
    "goal": "The first to peg round the board wins. Your pegs have the colour of your name.",
    "toss": "Toss two cards to the crib, an extra hand for the dealer. Keep 15s, pairs and runs.",
    "play": "Lay cards in turn, adding up to 31 at most. Peg for making 15, 31, a pair or a run.",
    "go": "If no card fits under 31, say Go. The last card of each count pegs 1.",
    "show": "Each hand is counted with the starter, then the crib.",
}
_PLAINER_NAMES = {"a double pair royal": "four of a kind", "a pair royal": "three of a kind"}
_IN_FIGURES = {"fifteen": "15", "thirty-one": "31"}
_SCORE = re.compile(r"(.+ pegs? \d+) for (.+)\.")


def what_scored(items: Sequence[Item]) -> str:
    """Name everything that one card has scored."""
    names = [name(item) for item in gathered(tuple(items))]
    names = [_PLAINER_NAMES.get(each, each) for each in names]
    if len(names) > 1:
        names = [_IN_FIGURES.get(each, each) for each in names]
    return listed(names)


def pegs_for(who: Seat, items: Sequence[Item]) -> str:
    """Tell a score in the play."""
    return f"{who.does('peg')} {total(items)} for {what_scored(items)}."


def wordings(news: str) -> list[str]:
    """Return a piece of news, and then any shorter ways to put it."""
    score = _SCORE.fullmatch(news)
    if score is None:
        return [news]
    pegs, what = score.groups()
    if what in _IN_FIGURES:
        return [news, f"{pegs} for {_IN_FIGURES[what]}."]
    what = "a run" if re.fullmatch(r"a run of \w+", what) else what
    return [news, f"{pegs} for {what}.", f"{pegs}: {what}.", f"{pegs}: {what.removeprefix('a ').removeprefix('the ')}."]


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
    return f"{start}: {what_scored(due.items)} is {due.points}."


def _correction_in_show(seats: Seats, view: ClassicTableView, due: Event, claimed: int) -> str:
    fact = f"It is {due.points}, not {claimed}."
    last = view.events[-1]
    if last.kind == "muggins":
        return f"{fact}\nMuggins:\n{seats[last.seat].does('take')} {last.points}."
    return f"{fact}\nThe peg goes back." if claimed > due.points else fact


def news(seats: Seats, view: ClassicTableView) -> str:
    """Tell the last step that was worth telling."""
    while (text := _step_news(seats, view)) is None:
        view = _before(view)
    return text


def _step_news(seats: Seats, view: ClassicTableView) -> str | None:
    """Return what to say of the last step, or None if the news of the step before still stands."""
    if view.last is None:
        return ""
    if fault := correction(seats, view):
        return fault
    count = settled(view)
    if count and (count.points or view.shown):
        return _pegged(seats, view, count)
    before = _before(view)
    mover = seats[view.last.seat]
    move = view.last.move
    if move.verb == "play":
        return f"{mover.does('play')} {cards.named(move.cards)}."
    if move == GO and before.held[view.last.seat] and before.gone is None:
        return f"{mover.does('say')} Go."
    if move == TURN and view.cut:
        return f"The starter is the {cards.named([view.cut])}."
    return "" if view.shown else None


def _pegged(seats: Seats, view: ClassicTableView, count: Event) -> str:
    who = seats[count.seat]
    if not count.points:
        return f"{who.whose} {count.kind} has no points."
    if count.kind in ("hand", "crib"):
        return f"{who.does('peg')} {count.points}."
    if count.items[0].kind == "last card" and len(view.events) > 1:
        play = view.events[-2]
        is_same_card = play.kind == "play" and play.cards == count.cards
        was_pegged_by_hand = who.is_local and view.manual
        if is_same_card and not was_pegged_by_hand:
            return pegs_for(who, (*play.items, *count.items))
    return pegs_for(who, count.items)


def verdict(seats: Seats, game: Scoreboard) -> str:
    lurch = {2: " by a lurch", 3: " by a double lurch"}.get(game.worth, "")
    wins = seats[game.winner or 0].does("win")
    return f"{wins}{lurch}, {max(game.scores)} to {min(game.scores)}!"
