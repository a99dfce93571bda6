"""retro-crib advise"""

import argparse
import json
from typing import TYPE_CHECKING

from retro_crib.rules.cards import parse_cards, spell, without
from retro_crib.rules.errors import Illegal
from retro_crib.rules.moves import parse_number
from retro_crib.rules.settings import LONGEST, SHORTEST
from retro_crib.rules.views import ClassicView

if TYPE_CHECKING:
    from retro_crib.players.classic.analysis import Toss

SUMMARY = "rank the 15 tosses from six cards of classic cribbage"
EXAMPLE = "retro-crib advise 5H 4H 6H 9S KH 2C --dealer --score 98 110"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARD", help="the six cards dealt")
    seats = parser.add_mutually_exclusive_group(required=True)
    seats.add_argument("--dealer", action="store_true", help="the crib is yours")
    seats.add_argument("--pone", action="store_true", help="the crib is theirs")
    parser.add_argument(
        "--score", "--scores", nargs=2, metavar=("MINE", "THEIRS"), help="rank by the chance of winning from this score"
    )
    parser.add_argument("--target", metavar="N", help=f"the game's length, {SHORTEST} to {LONGEST} (121)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    view = _view(args)

    from retro_crib.players.classic.analysis import by_chance, by_points

    tosses = by_chance(view) if args.score or args.target else by_points(view)
    print(_as_json(tosses) if args.json else _as_text(view, tosses))
    return 0


def _view(args: argparse.Namespace) -> ClassicView:
    hand = parse_cards(" ".join(args.cards))
    if len(hand) != 6:
        raise Illegal(f"expected the six cards dealt, but got {len(hand)}")
    target = ClassicView.target if args.target is None else parse_number(args.target, SHORTEST, LONGEST, "--target")
    what = f"each --score in a game to {target}"
    mine, theirs = (parse_number(word, 0, target - 1, what) for word in args.score or ("0", "0"))
    return ClassicView(dealer=args.dealer, hand=hand, scores=(mine, theirs), target=target)


def _as_json(tosses: "list[Toss]") -> str:
    options = []
    for toss in tosses:
        figures = {name: round(getattr(toss, name), 6) for name in ("hand", "crib", "play", "value")}
        chance = {} if toss.win is None else {"win": round(toss.win, 6)}
        options.append({"toss": list(map(str, toss.cards)), **figures, **chance})
    return json.dumps({"options": options})


def _as_text(view: ClassicView, tosses: "list[Toss]") -> str:
    wins = "" if tosses[0].win is None else "    wins"
    title = "Your crib: value = hand + crib + play." if view.dealer else "Their crib: value = hand - crib + play."
    if wins:
        title += f" Ranked by wins from {view.scores[0]}-{view.scores[1]} in a game to {view.target}."
    lines = [title, f"{'toss':9}{'keep':16}{'hand':>6}{'crib':>7}{'play':>7}{'value':>7}{wins}"]
    for toss in tosses:
        cards = f"{spell(toss.cards):9}{spell(without(view.hand, toss.cards)):16}"
        chance = "" if toss.win is None else f"{toss.win:8.1%}"
        lines.append(f"{cards}{toss.hand:6.2f}{toss.crib:7.2f}{toss.play:+7.2f}{toss.value:7.2f}{chance}")
    return "\n".join(lines)
