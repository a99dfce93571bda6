"""The computer players and the coach. They are given a view, never a state.

Each game has a folder of its name. The rest of the package knows it only by these modules:

levels    PLAYERS
judge     rank(view), reason(view, move): its wordings
luck      luck(deal): what each turn of chance was worth to seat 0; in_games(deal): and all to its wins and its games
grading   HALF_MARKS, thresholds(view)
requests  read(request), write(view)
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from types import ModuleType

from retro_crib.rules.moves import Move
from retro_crib.rules.views import View

Player = Callable[[View], Move]


def module_of(game: str, name: str) -> ModuleType:
    """Most of them need numpy, which would slow the launch, so none is imported until it is asked for."""
    return import_module(f"retro_crib.players.{game}.{name}")


def players_of(game: str) -> Mapping[str, Player]:
    """A game's levels, "1" to "4", and its baselines."""
    players: Mapping[str, Player] = module_of(game, "levels").PLAYERS
    return players


def choose(view: View, level: int) -> Move:
    """The computer's move. It depends on the view and the level, and on nothing else."""
    return players_of(view.game)[str(level)](view)
