"""The scores that are in view, and how each side's total is made of them."""

from typing import NamedTuple

from retro_crib.rules.counting import total
from retro_crib.rules.events import Event
from retro_crib.rules.table_views import GridTableView
from retro_crib.scenes.grid.layout import LINES, GridLine


class Tally(NamedTuple):
    carried: tuple[int, int]  # The scores that the deal began with.
    events: tuple[Event, ...]

    def total(self, seat: int) -> int:
        return self.carried[seat] + sum(event.points for event in self.events if event.seat == seat)

    def line(self, line: GridLine) -> Event | None:
        seat, index = line
        return next((event for event in self.events if (event.seat, event.line) == (seat, index + 1)), None)

    def of_kind(self, kind: str) -> Event | None:
        return next((event for event in self.events if event.kind == kind), None)

    def parts(self, seat: int) -> list[int]:
        """Return what a side's total is the sum of: anything carried, its five tabs, his knees and the crib."""
        events = [event for event in self.events if event.seat == seat]
        carried = [self.carried[seat]] if any(self.carried) else []
        lines = sum(event.points for event in events if event.line)
        return [*carried, lines, *(event.points for event in events if not event.line)]


def tally_of(view: GridTableView, events_counted: int | None, *, line_scores: bool) -> Tally:
    """Return what the table shows when so many events have been counted. None stands for all of them."""
    counted = view.events[:events_counted]
    if not line_scores:
        return Tally(view.start, counted)
    if view.turn is not None:
        return Tally(view.start, (*view.events, *(view.line(*line) for line in LINES)))
    # A line keeps its running score until it is counted, so a die that is rolled last is still news then.
    uncounted = [event for event in view.events[len(counted) :] if event.line]
    if view.cube == "post":
        uncounted = [event._replace(points=total(event.items)) for event in uncounted]
    return Tally(view.start, (*counted, *uncounted))
