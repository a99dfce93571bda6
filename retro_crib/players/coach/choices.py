"""The moves of a game that had a choice."""

from collections.abc import Iterator
from typing import NamedTuple

from retro_crib.players.ranks_only import RanksOnlyView
from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Game
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView, View


class Choice(NamedTuple):
    deal: int  # an index into the game's deals
    before: Deal
    seat: int
    move: Move


def view_to_judge(deal: Deal, seat: int) -> View:
    """Return a seat's view, marked if its suits are made up."""
    view = deal.view(seat)
    if isinstance(view, ClassicView) and not deal.pack.suited:
        return RanksOnlyView.of(view)
    return view


def choices_in(game: Game) -> Iterator[Choice]:
    for index, deal in enumerate(game.deals):
        yield from choices_in_deal(deal, index)


def choices_in_deal(deal: Deal, index: int = 0) -> Iterator[Choice]:
    """Yield each move as its seat's view lists it, however the record split or joined the tosses."""
    half_tossed: dict[int, Choice] = {}  # by seat
    for moment in deal.history():
        if moment.before is None or moment.last is None:
            continue
        before = moment.before
        seat, move = moment.last
        if not move.cards:
            continue
        if seat in half_tossed:
            first_half = half_tossed.pop(seat)
            before = first_half.before
            move = move._replace(cards=first_half.move.cards + move.cards)
        legal = before.view(seat).moves()
        cards_in_a_move = len(legal[0].cards) if legal else 0
        if len(move.cards) < cards_in_a_move:
            half_tossed[seat] = Choice(index, before, seat, move)
        elif len(move.cards) > cards_in_a_move > 0:
            first, second = (move._replace(cards=(card,)) for card in move.cards)
            yield Choice(index, before, seat, first)
            yield Choice(index, before.play(seat, first), seat, second)
        elif len(legal) > 1:
            yield Choice(index, before, seat, move.among(legal) or move)
