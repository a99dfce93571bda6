"""Each setting of the record as a flag."""

import argparse
from collections.abc import Sequence

from retro_crib.rules.settings import CHOICES, NAMES, SEAT_2_NAMES, Settings

FLAGS = tuple(name for name in NAMES if name not in ("game", *SEAT_2_NAMES))
RULES = ("target", "start", "crib", "cube", "look-ahead", "lurch")
_HELP = {
    "target": "the length of a game: single, 100, 300 or 500 in +CRIB+, and 31 to 361 in classic",
    "match": "the kind of match. An open one never ends, and club is nine classic games to 121.",
    "level": "how well the computer plays, from 1 (beginner) to 4 (expert)",
    "seed": "any word, which decides the first game's cards",
    "date": "the day on which the game began, as YYYY-MM-DD",
    "start": "the scores that the first game starts from",
    "crib": "in +CRIB+, give the dealer a sixth hand",
    "cube": "in +CRIB+, roll the doubling die before or after the play",
    "look-ahead": "in +CRIB+, see all your cards and place them in any order",
    "lurch": "in classic, the marks for a lurch and a double lurch",
    "pegging": "in classic, have your pegs moved for you, or count and peg for yourself",
    "muggins": "in classic, let your opponent peg the points by which you miscount in the show",
    "board": "in classic, the pegboard's shape",
    "voice": "in classic, the voice that calls the computer's counts",
    "table": "the table's colour",
    "shading": "the table's shading, in percent",
    "quick-peg": "in classic, have the pegs jump instead of walking",
    "one-click": "in classic, play a card with one click",
    "opponent": "play the computer, or another person",
    "open-cards": "let two people see each other's cards",
    "coach": "allow hints, the tutor and the toss adviser (default: on, but off between two people without --tutor)",
    "tutor": "have the tutor stop you before a costly move",
    "pace": "in classic, how the table moves on; brisk skips the steps with no choice",
    "first-deal": "who deals first in each later game",
    "line-scores": "in +CRIB+, show what each line scores so far",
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
    """Return the settings that the flags give, as a record would spell them."""
    given = {}
    for name in FLAGS:
        value = getattr(args, name.replace("-", "_"), None)
        if value is not None:
            given[name] = " ".join(value) if isinstance(value, list) else value
    return given


def chosen_settings(args: argparse.Namespace, base: Settings) -> Settings:
    """Return the base settings as the flags change them."""
    for name, text in given_settings(args).items():
        base = base.set(name, text)
    base.check()
    return base
