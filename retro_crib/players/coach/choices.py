"""The moves of a game that had a choice."""

from collections.abc import Iterator
from typing import NamedTuple

from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Game
from retro_crib.rules.moves import Move


class Choice(NamedTuple):
    deal: int  # an index into the game's deals
    before: Deal
    seat: int
    move: Move


def choices_in(game: Game) -> Iterator[Choice]:
    """Each move is as its seat's view lists it, however the record split or joined its tosses."""
    for index, deal in enumerate(game.deals):
        half_tossed: dict[int, Choice] = {}
        for moment in deal.history():
            if not (moment.before and moment.last):
                continue
            before, (seat, move) = moment.before, moment.last
            if not move.cards:
                continue
            if first := half_tossed.pop(seat, None):
                before, move = first.before, move._replace(cards=first.move.cards + move.cards)
            legal = before.view(seat).moves()
            size = len(legal[0].cards) if legal else 0
            if len(move.cards) < size:
                half_tossed[seat] = Choice(index, before, seat, move)
            elif len(move.cards) > size > 0:
                one, other = (move._replace(cards=(card,)) for card in move.cards)
                yield Choice(index, before, seat, one)
                yield Choice(index, before.play(seat, one), seat, other)
            elif len(legal) > 1:
                yield Choice(index, before, seat, move.among(legal) or move)
