"""The one table of the games."""

from collections.abc import Callable
from typing import NamedTuple

from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.deal import Deal
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.house_rules import HouseRules
from retro_crib.rules.shuffle import Pack


class GameRules(NamedTuple):
    title: str
    begin: Callable[[Pack, int, HouseRules, tuple[int, int]], Deal]  # from a pack, a dealer, the rules and the scores
    hand_size: Callable[[HouseRules], int]
    target: int | None  # the usual one
    targets: dict[str, int | None]  # those that it offers; none means any number
    settings: tuple[str, ...]  # those that are its own


GAMES = {
    "grid": GameRules(
        title="+CRIB+",
        begin=GridDeal.begin,
        hand_size=GridDeal.hand_size,
        target=None,
        targets={"single": None, "100": 100, "300": 300, "500": 500},
        settings=("crib", "cube", "look-ahead", "line-scores"),
    ),
    "classic": GameRules(
        title="Cribbage",
        begin=ClassicDeal.begin,
        hand_size=lambda rules: 6,
        target=121,
        targets={},
        settings=("lurch", "pegging", "muggins"),
    ),
}
