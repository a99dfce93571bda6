"""Classic cribbage's entry in the catalogue."""

from retro_crib.players.classic import grading, judge, luck, position, requests
from retro_crib.players.classic.levels import LEVELS
from retro_crib.players.interface import GamePlayers, Judge, Requests
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.views import ClassicView

CLASSIC_PLAYERS: GamePlayers[ClassicView, ClassicDeal] = GamePlayers(
    levels=LEVELS,
    judge=Judge(
        rank=judge.rank,
        reason=judge.reason,
        thresholds=grading.thresholds,
        half_marks=grading.HALF_MARKS,
        luck=lambda deal: sum(luck.luck(deal)),
        luck_in_games=luck.in_games,
        loss=judge.loss,
        position=position.board_position,
    ),
    requests=Requests(requests.read, requests.write),
)
