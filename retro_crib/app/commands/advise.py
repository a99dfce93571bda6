"""retro-crib advise"""

import argparse
from pathlib import Path
from typing import Any

from retro_crib.app.commands.advise_record import advise_on_record
from retro_crib.app.commands.advise_toss import advise_on_toss
from retro_crib.rules.cards import Written, parse_written
from retro_crib.rules.errors import CribError, Illegal
from retro_crib.rules.moves import parse_number, parse_starred_scores
from retro_crib.rules.scorecard import Scorecard
from retro_crib.rules.settings import CHOICES, LONGEST, SHORTEST, Settings
from retro_crib.rules.views import ClassicView

SUMMARY = "rank the 15 tosses from six cards, or the next moves in a saved match"
EXAMPLE = "retro-crib advise 5H 4H 6H 9S KH 2C --dealer --score 98 110"


class _TwoScores(argparse.Action):
    """Two scores take one word or more, as in 119-118 or 119 118. Any words after them are cards."""

    def __call__(self, parser: object, args: argparse.Namespace, words: Any, flag: object = None) -> None:  # noqa: ANN401
        size = next((size for size in (1, 2, 3) if _are_scores(words[:size])), 2)
        setattr(args, self.dest, " ".join(words[:size]))
        args.words = [*args.words, *words[size:]]


def _are_scores(words: list[str]) -> bool:
    try:
        parse_starred_scores(" ".join(words), 9999, "a score")
    except CribError:
        return False
    return True


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = "your six cards, with or without their suits, or a .crib file of either game"
    parser.add_argument("words", nargs="*", action="extend", default=[], metavar="CARDS|FILE", help=what)
    seats = parser.add_mutually_exclusive_group()
    seats.add_argument("--dealer", action="store_true", help="you deal, so the crib is yours")
    seats.add_argument("--pone", action="store_true", help="your opponent deals, and has the crib")
    two_scores: dict[str, Any] = {"nargs": "+", "action": _TwoScores, "metavar": "N"}
    parser.add_argument(
        "--score",
        "--scores",
        **two_scores,
        help="your score and then your opponent's. The tosses are then ranked by the games that they win. "
        "A star can mark the dealer, as in '119*-113'.",
    )
    parser.add_argument("--target", metavar="N", help=f"the game's length, from {SHORTEST} to {LONGEST} (default: 121)")
    parser.add_argument(
        "--lurch", **two_scores, help="the two lurch marks, or 0 0 for none (default: 30 and 60 short of the target)"
    )
    parser.add_argument(
        "--match",
        metavar="|".join(CHOICES["match"]),
        help="the kind of match, which decides what a skunk is worth (default: open). "
        "A best of 3, 5 or 7 is taken to be in its first game.",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    at_score = bool(args.score or args.target or args.lurch or args.match)
    if len(args.words) == 1 and not _is_six_cards(args.words[0]):
        path = Path(args.words[0])
        if not (args.dealer or args.pone or at_score):
            print(advise_on_record(path, as_json=args.json))
            return 0
        if path.is_file():
            raise CribError("a record gives its own dealer, score, target, marks and match; leave those flags out")
    hand = parse_written(" ".join(args.words))
    print(advise_on_toss(_view(args, hand), hand, at_score=at_score, as_json=args.json))
    return 0


def _is_six_cards(word: str) -> bool:
    try:
        return len(parse_written(word).cards) == 6
    except CribError:
        return False


def _view(args: argparse.Namespace, hand: Written) -> ClassicView:
    if len(hand.cards) != 6:
        raise Illegal(f"expected a record or the six cards dealt, but got {len(hand.cards)} cards")
    target = ClassicView.target if args.target is None else parse_number(args.target, SHORTEST, LONGEST, "--target")
    starred = parse_starred_scores(args.score or "0 0", target - 1, f"--score in a game to {target}")
    is_dealer = _is_dealer(args, starred.dealer)
    settings = Settings("classic", target)
    if args.match:
        settings = settings.set("match", args.match)
    if args.lurch:
        settings = settings.set("lurch", args.lurch)
    settings.check()
    return ClassicView(
        dealer=is_dealer,
        hand=hand.cards,
        scores=starred.scores,
        target=target,
        lurch=settings.marks,
        stakes=Scorecard(settings.match).stakes(0),
    )


def _is_dealer(args: argparse.Namespace, starred_side: int | None) -> bool:
    if starred_side is None:
        if not (args.dealer or args.pone):
            raise CribError("with six cards, one of --dealer --pone is required, or a star on the dealer's score")
        return bool(args.dealer)
    if starred_side == 0 and args.pone:
        raise CribError("the star in --score says that you deal, but --pone says that they do")
    if starred_side == 1 and args.dealer:
        raise CribError("the star in --score says that they deal, but --dealer says that you do")
    return starred_side == 0
