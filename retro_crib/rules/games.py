"""The catalogue of the games that the rules know."""

from collections.abc import Callable
from typing import NamedTuple

from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.deal import Deal
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.house_rules import HouseRules
from retro_crib.rules.shuffle import Pack


class GameRules(NamedTuple):
    """What a match needs to know of one game.

    `begin` starts a deal from a pack, a dealer, the house rules and the scores. `target` is the default length.
    `targets` maps the words for the lengths on offer to their values, and is empty if any length will do. `settings`
    names the settings that only this game has.
    """

    title: str
    begin: Callable[[Pack, int, HouseRules, tuple[int, int]], Deal]
    hand_size: Callable[[HouseRules], int]
    target: int | None
    targets: dict[str, int | None]
    settings: tuple[str, ...]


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
