"""The computer players and the coach. A player is given one seat's view, and never the whole deal.

`interface` says what a game's players provide, and `catalogue` lists the games that have them.
"""

from retro_crib.players.catalogue import players_of
from retro_crib.rules.moves import Move
from retro_crib.rules.views import View


def choose(view: View, level: int) -> Move:
    """Return the computer's move. It depends on the view and the level, and on nothing else."""
    return players_of(view.game).levels[str(level)](view)
