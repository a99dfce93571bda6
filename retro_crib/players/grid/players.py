"""The grid game's entry in the catalogue."""

from retro_crib.players.grid import grading, judge, luck, requests
from retro_crib.players.grid.levels import LEVELS
from retro_crib.players.interface import GamePlayers, Judge, Requests
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.views import GridView

GRID_PLAYERS: GamePlayers[GridView, GridDeal] = GamePlayers(
    levels=LEVELS,
    judge=Judge(
        rank=judge.rank,
        reason=judge.reason,
        thresholds=grading.thresholds,
        half_marks=grading.HALF_MARKS,
        luck=lambda deal: sum(luck.luck(deal)),
    ),
    requests=Requests(requests.read, requests.write),
)
