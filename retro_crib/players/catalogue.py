"""The one table of the games' players.

Each loader imports its game when it is called, because numpy and the tables would slow the launch.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from retro_crib.rules.errors import CribError

if TYPE_CHECKING:
    from retro_crib.players.interface import GamePlayers, Judge, Requests


def _load_grid() -> GamePlayers[Any, Any]:
    from retro_crib.players.grid.players import GRID_PLAYERS

    return GRID_PLAYERS


def _load_classic() -> GamePlayers[Any, Any]:
    from retro_crib.players.classic.players import CLASSIC_PLAYERS

    return CLASSIC_PLAYERS


PLAYERS: dict[str, Callable[[], GamePlayers[Any, Any]]] = {
    "grid": _load_grid,
    "classic": _load_classic,
}


def players_of(game: str) -> GamePlayers[Any, Any]:
    if game not in PLAYERS:
        raise CribError(f"the game '{game}' has no computer players")
    return PLAYERS[game]()


def judge_of(game: str) -> Judge[Any, Any]:
    judge = players_of(game).judge
    if judge is None:
        raise CribError(f"the game '{game}' has no coach")
    return judge


def requests_of(game: str) -> Requests[Any]:
    requests = players_of(game).requests
    if requests is None:
        raise CribError(f"the engine protocol does not cover the game '{game}'")
    return requests
