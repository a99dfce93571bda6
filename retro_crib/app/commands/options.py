"""Each setting of the record as a flag."""

import argparse
from collections.abc import Sequence

from retro_crib.rules.settings import CHOICES, NAMES, SEAT_2_NAMES, Settings

FLAGS = tuple(name for name in NAMES if name not in ("game", *SEAT_2_NAMES))
RULES = ("target", "start", "crib", "cube", "look-ahead", "lurch")
_HELP = {
    "target": "grid: single, 100, 300 or 500; classic: 31 to 361",
    "match": "when the match ends; club is nine classic games to 121",
    "level": "the computer's level",
    "seed": "any word; it decides the first game's cards",
    "date": "when the game began, as YYYY-MM-DD",
    "start": "the scores that the first game starts from",
    "crib": "grid: a sixth hand for the dealer",
    "cube": "grid: roll the doubling die before or after the play",
    "look-ahead": "grid: see and choose from all your cards",
    "lurch": "classic: the marks for a lurch and a double lurch",
    "pegging": "classic: who moves your pegs",
    "muggins": "classic: the computer takes what you miss in the show",
    "board": "classic: the pegboard's shape",
    "voice": "classic: the voice that calls the computer's counts",
    "table": "the table's colour",
    "shading": "the table's shading, in percent",
    "quick-peg": "classic: pegs jump instead of walking",
    "one-click": "classic: one click plays a card",
    "opponent": "the computer, or another person at this screen",
    "open-cards": "two people see each other's cards",
    "coach": "off bars the hint, the tutor and the adviser; between two people it is off unless given",
    "tutor": "stop a costly move",
    "pace": "classic: brisk asks only for real choices",
    "first-deal": "who deals first in each later game",
    "line-scores": "grid: show what each line scores so far",
}


def add_settings(parser: argparse.ArgumentParser, names: Sequence[str] = FLAGS) -> None:
    group = parser.add_argument_group("settings")
    for name in names:
        words = CHOICES.get(name, {})
        if name in ("start", "lurch"):
            group.add_argument(f"--{name}", nargs=2, metavar=("A", "B"), help=_HELP[name])
        elif "on" in words:
            group.add_argument(f"--{name}", nargs="?", const="on", metavar="on|off", help=_HELP[name])
        else:
            group.add_argument(f"--{name}", metavar="|".join(words) or name.upper(), help=_HELP[name])


def given_settings(args: argparse.Namespace) -> dict[str, str]:
    values = {name: getattr(args, name.replace("-", "_"), None) for name in FLAGS}
    return {name: " ".join(v) if isinstance(v, list) else str(v) for name, v in values.items() if v is not None}


def chosen_settings(args: argparse.Namespace, base: Settings) -> Settings:
    """The base settings as the flags change them."""
    for name, text in given_settings(args).items():
        base = base.set(name, text)
    base.check()
    return base
