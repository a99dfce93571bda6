"""The computer's four players, one for each level, and how they take the game."""

from enum import Enum
from typing import NamedTuple

from retro_crib.matches.cursor import Cursor
from retro_crib.rules.events import Event

_CLEAR_LEAD = 15
_BIG_SCORES = {"play": 4, "muggins": 1, "hand": 12, "crib": 10, "row": 12, "column": 12}
_REMEMBERED = 2  # A big score is felt for as long as it is among this many of the deal's latest.
_SEEN_AT_ONCE = ("heels", "knees", "play", "go")  # A table takes its time to count out any other kind.


class Opponent(NamedTuple):
    name: str
    animal: str  # Its portraits are named after this.


OPPONENTS = {
    1: Opponent("Pip", "chick"),
    2: Opponent("Bruno", "bear"),
    3: Opponent("Rusty", "fox"),
    4: Opponent("Hoot", "owl"),
}


class Mood(Enum):
    CALM = "calm"
    PLEASED = "pleased"
    SORE = "sore"


def mood_after(winner: int | None, seat: int) -> Mood:
    """Return a seat's mood at the end of a game, which nobody may have won."""
    if winner is None:
        return Mood.CALM
    return Mood.PLEASED if winner == seat else Mood.SORE


def mood_at(cursor: Cursor, seat: int, counted: int | None = None) -> Mood:
    """Return a seat's mood, from the scores that both players have seen.

    `counted` is how many of the deal's events the table has shown. Without it, a count that the latest step brought
    is left out until the next step, so that a face never tells what a hand is worth before the table does.
    """
    view = cursor.view
    if counted is None:
        counted = _surely_shown(view.events, len(view.before.events) if view.before else 0)
    shown = view.events[:counted]
    if cursor.scoreboard.over and shown == view.events:
        return mood_after(cursor.scoreboard.winner, seat)
    for event in reversed(shown[-_REMEMBERED:]):
        if event.kind in _BIG_SCORES and event.points >= _BIG_SCORES[event.kind]:
            return Mood.PLEASED if event.seat == seat else Mood.SORE
    lead = view.start[seat] - view.start[1 - seat]
    lead += sum(event.points if event.seat == seat else -event.points for event in shown)
    if abs(lead) < _CLEAR_LEAD:
        return Mood.CALM
    return Mood.PLEASED if lead > 0 else Mood.SORE


def _surely_shown(events: tuple[Event, ...], earlier: int) -> int:
    """Count the events of the earlier steps, and those of the latest step that need no counting out."""
    shown = earlier
    while shown < len(events) and events[shown].kind in _SEEN_AT_ONCE:
        shown += 1
    return shown
