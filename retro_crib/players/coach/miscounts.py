"""The claims of a classic game, pegged by hand, that were not what was due."""

from collections.abc import Iterator
from typing import NamedTuple

from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.events import Scoring
from retro_crib.rules.match import Game


class Miscount(NamedTuple):
    """One wrong claim. Points past the game hole are left out of `lost` and `given`, as they are out of the score."""

    deal: int  # an index into the game's deals
    before: ClassicDeal  # Its `due` has the cards and what they make.
    seat: int
    kind: Scoring  # "heels", "play", "go", "hand" or "crib"
    due: int
    claimed: int
    lost: int  # the points that the seat did not peg
    given: int  # the points that muggins gave to the other seat

    @property
    def loss(self) -> int:
        return self.lost + self.given

    @property
    def is_mistake(self) -> bool:
        """A claim that is too high costs nothing without muggins. Any other costs a point, as a mistaken move does."""
        return self.loss > 0


def miscounts_in(game: Game) -> Iterator[Miscount]:
    for index, deal in enumerate(game.deals):
        if isinstance(deal, ClassicDeal):
            for moment in deal.history():
                miscount = _miscount_at(index, moment)
                if miscount:
                    yield miscount


def _miscount_at(index: int, after: ClassicDeal) -> Miscount | None:
    """Return the miscount that led to this moment, if one did."""
    before = after.before
    if not isinstance(before, ClassicDeal) or before.due is None or after.last is None:
        return None
    seat, move = after.last
    due = before.due
    if move.verb != "claim" or move.points == due.points:
        return None
    need = before.target - before.scores[seat]
    if min(move.points, due.points) >= need:  # The seat has pegged out, so the rest of its count does not matter.
        return None
    may_be_flush_or_nobs = not before.pack.suited and due.kind in ("hand", "crib") and move.points > due.points
    if may_be_flush_or_nobs:
        return None
    new_events = after.events[len(before.events) :]
    muggins = sum(event.points for event in new_events if event.kind == "muggins")
    return Miscount(
        deal=index,
        before=before,
        seat=seat,
        kind=due.kind,
        due=due.points,
        claimed=move.points,
        lost=max(min(due.points, need) - move.points, 0),
        given=min(muggins, before.target - before.scores[1 - seat]),
    )
