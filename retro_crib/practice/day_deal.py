"""The day's deal of +CRIB+. The player has the rows against Advanced, and so has Expert, with the same cards."""

from collections.abc import Sequence
from datetime import date

from retro_crib import players
from retro_crib.rules.deal import Deal
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.house_rules import EXPERT
from retro_crib.rules.match import Match
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings

OPPONENT = 3  # The level that has the columns.
Cells = tuple[int, ...]  # Where both seats laid their cards, in turn. With the day, that is the whole deal.


def settings_for(day: date) -> Settings:
    return Settings("grid", level=OPPONENT, seed=f"deal-{day.isoformat()}", date=day.isoformat(), coach=False)


def move_to(deal: Deal, cell: int) -> tuple[int, Move]:
    """Return the seat to move, and the move that lays its turned-up card in a cell."""
    assert deal.turn is not None
    return deal.turn, Move("place", deal.view(deal.turn).hand, cell)


def cells_of(deal: Deal) -> Cells:
    return tuple(moment.last[1].cell for moment in deal.history() if moment.last)


def replayed(day: date, cells: Sequence[int] = ()) -> GridDeal:
    match = Match(settings_for(day))
    deal = match.dealt(match.next_dealer()).deal
    assert isinstance(deal, GridDeal)
    for cell in cells:
        deal = deal.play(*move_to(deal, cell))
    return deal


def played_by_expert(day: date) -> GridDeal:
    """Expert sees each card only when it is turned up, as the player does."""
    deal = replayed(day)
    while deal.turn is not None:
        level = OPPONENT if deal.turn else EXPERT
        deal = deal.play(deal.turn, players.choose(deal.view(deal.turn), level))
    return deal
