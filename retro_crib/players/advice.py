"""What either game's Expert tells the coach."""

from collections.abc import Sequence
from typing import NamedTuple

from retro_crib.rules.errors import Illegal
from retro_crib.rules.moves import Move


class Option(NamedTuple):
    """One legal move, judged from the view of the seat that makes it."""

    move: Move
    loss: float  # points, or their worth in winning chances, given up against the best move; 0 for the best
    win: float  # the chance of winning the game after it


def option_for(move: Move, options: Sequence[Option]) -> Option:
    for option in options:
        if move.among([option.move]):
            return option
    raise Illegal(f"'{move}' is not a legal move here")


def loss_of(move: Move, options: Sequence[Option]) -> float:
    return option_for(move, options).loss
