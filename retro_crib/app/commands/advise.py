"""retro-crib advise"""

import argparse
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from retro_crib.app.terminal import printable
from retro_crib.players import coach
from retro_crib.players.advice import Option, lurch_at_stake
from retro_crib.players.wording import CONVERTED
from retro_crib.rules.cards import Written, parse_written, without
from retro_crib.rules.errors import CribError, Illegal
from retro_crib.rules.moves import parse_number, parse_scores
from retro_crib.rules.settings import LONGEST, SHORTEST, Settings
from retro_crib.rules.views import ClassicView, View

if TYPE_CHECKING:
    from retro_crib.players.classic.analysis import Toss

SUMMARY = "rank the 15 tosses from six cards, or the choices at the end of a record"
EXAMPLE = "retro-crib advise 5H 4H 6H 9S KH 2C --dealer --score 98 110"


class _TwoScores(argparse.Action):
    """Two scores take one word or more, as in 119-118 or 119 118. Any words after them are cards."""

    def __call__(self, parser: object, args: argparse.Namespace, words: Any, flag: object = None) -> None:  # noqa: ANN401
        size = next((size for size in (1, 2, 3) if _are_scores(words[:size])), 2)
        setattr(args, self.dest, " ".join(words[:size]))
        args.words = [*args.words, *words[size:]]


def _are_scores(words: list[str]) -> bool:
    with suppress(CribError):
        return bool(parse_scores(" ".join(words), 9999, "a score"))
    return False


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = "the six cards dealt, or their ranks alone; or a record, of either game"
    parser.add_argument("words", nargs="*", action="extend", default=[], metavar="CARDS|FILE", help=what)
    seats = parser.add_mutually_exclusive_group()
    seats.add_argument("--dealer", action="store_true", help="the crib is yours")
    seats.add_argument("--pone", action="store_true", help="the crib is theirs")
    two: dict[str, Any] = {"nargs": "+", "action": _TwoScores, "metavar": "N"}
    parser.add_argument("--score", "--scores", **two, help="yours and theirs: rank by the games won from there")
    parser.add_argument("--target", metavar="N", help=f"the game's length, {SHORTEST} to {LONGEST} (121)")
    parser.add_argument("--lurch", **two, help="the two lurch marks, or 0 0 for none (30 and 60 short of the target)")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> int:
    at_score = args.score or args.target or args.lurch
    if len(args.words) == 1 and not _are_cards(args.words[0]):
        if not (args.dealer or args.pone or at_score):
            print(_of_record(Path(args.words[0]), args.json))
            return 0
        if Path(args.words[0]).is_file():
            raise CribError("a record gives its own dealer, score, target and lurch marks; leave those flags out")
    hand = parse_written(" ".join(args.words))
    view = _view(args, hand)

    from retro_crib.players.classic.analysis import by_chance, by_points

    tosses = (by_chance if at_score else by_points)(view, hand.suited)
    print(_tosses_as_json(hand, tosses) if args.json else _tosses_as_text(view, hand, tosses))
    return 0


def _are_cards(word: str) -> bool:
    with suppress(CribError):
        return len(parse_written(word).cards) == 6
    return False


def _view(args: argparse.Namespace, hand: Written) -> ClassicView:
    if len(hand.cards) != 6:
        raise Illegal(f"expected a record or the six cards dealt, but got {len(hand.cards)} cards")
    if not (args.dealer or args.pone):
        raise CribError("with six cards, one of --dealer --pone is required")
    target = ClassicView.target if args.target is None else parse_number(args.target, SHORTEST, LONGEST, "--target")
    scores = parse_scores(args.score or "0 0", target - 1, f"--score in a game to {target}")
    settings = Settings("classic", target)
    if args.lurch:
        settings = settings.set("lurch", args.lurch)
        settings.check()
    return ClassicView(dealer=args.dealer, hand=hand.cards, scores=scores, target=target, lurch=settings.marks)


def _figures(option: Option) -> dict[str, float]:
    names = ("loss", "win") if option.games is None else ("loss", "win", "games", "lurching", "lurched")
    return {name: round(getattr(option, name), 6) for name in names} | {"converted": option.converted}


def _tosses_as_json(hand: Written, tosses: "list[Toss]") -> str:
    options = []
    for toss in tosses:
        points = {name: round(getattr(toss, name), 6) for name in ("hand", "crib", "play", "value")}
        options.append({"toss": hand.names(toss.cards), **points, **(_figures(toss.option) if toss.option else {})})
    return json.dumps({"options": options})


def _tosses_as_text(view: ClassicView, hand: Written, tosses: "list[Toss]") -> str:
    title = "Your crib: value = hand + crib + play." if view.dealer else "Their crib: value = hand - crib + play."
    heads, chances = "", [""] * len(tosses)
    if options := [toss.option for toss in tosses if toss.option]:
        heads, *chances = _chances(options)
        title += f" Ranked by games won from {view.scores[0]}-{view.scores[1]} in a game to {view.target}."
    lines = [title, f"{'toss':9}{'keep':16}{'hand':>6}{'crib':>7}{'play':>7}{'value':>7}{heads}"]
    for toss, chance in zip(tosses, chances, strict=True):
        tossed, kept = (" ".join(hand.names(cards)) for cards in (toss.cards, without(view.hand, toss.cards)))
        lines.append(f"{tossed:9}{kept:16}{toss.hand:6.2f}{toss.crib:7.2f}{toss.play:+7.2f}{toss.value:7.2f}{chance}")
    if not hand.suited:  # a rank that is held twice gives the same line twice
        lines = [*dict.fromkeys(lines), "Without suits, no flush is counted, and nobs is at its mean."]
    return "\n".join(lines)


def _chances(options: Sequence[Option]) -> list[str]:
    """The heading, and for each option its chance of winning, that of a lurch that matters, and its games."""
    rows = [f"{'wins':>8}", *(f"{option.win:8.1%}" for option in options)]
    if lurch := lurch_at_stake(options):
        chances = [f"{option.lurched if lurch.against else option.lurching:10.1%}" for option in options]
        rows = list(map(str.__add__, rows, [f"{'lurched' if lurch.against else 'lurches':>10}", *chances]))
    if any(option.lurching + option.lurched >= 0.0005 for option in options):
        rows = list(map(str.__add__, rows, [f"{'games':>8}", *(f"{option.games:+8.3f}" for option in options)]))
    return rows


def _position(path: Path) -> tuple[int, View]:
    """The seat that has a choice at the end of a record, and its view."""
    from retro_crib.app.storage.files import read_record

    record = read_record(path)
    if not record.match.game:
        raise CribError(f"{path}: no cards have been dealt, so there is no move to advise on")
    deal = record.match.deal
    while deal.turn is not None and deal.implied:
        deal = deal.play(deal.turn, deal.implied)
    if deal.turn is None:
        raise CribError(f"{path}: the {'game' if deal.ends_game else 'last deal'} is over, so no one is to move")
    for name, seen in (("cut", deal.cut_shown), ("die", getattr(deal.view(0), "die", None))):
        if seen and name in record.unstated:
            raise CribError(f"{path}: the last deal has no '{name}' line, and the next move depends on it")
    for seat in (deal.turn,) if deal.cut_shown else (deal.turn, 1 - deal.turn):  # before the cut, either may toss
        known = f"hand {seat + 1}" not in record.unstated and not (seat and deal.pack.unknown)
        if known and deal.view(seat).moves():
            return seat, deal.view(seat)
    raise CribError(f"{path}: seat {deal.turn + 1} is to move, and the record does not give all its cards")


def _of_record(path: Path, as_json: bool) -> str:
    seat, view = _position(path)
    options = coach.rank(view)
    words = [(coach.grade(view, option.loss), coach.reason(view, option.move)) for option in options]
    if as_json:
        rows = [
            ({"move": str(option.move), **_figures(option), "grade": grade, "reason": reason})
            for option, (grade, reason) in zip(options, words, strict=True)
        ]
        return json.dumps({"file": str(path), "game": view.game, "seat": seat + 1, "options": rows})
    heads, *chances = _chances(options)
    lines = [
        f"{printable(str(path))}: seat {seat + 1} to move, at {view.scores[0]}-{view.scores[1]}.",
        f"{'move':15}{'loss':>6} {heads}",
    ]
    for option, chance, (grade, reason) in zip(options, chances, words, strict=True):
        loss = f"{option.loss:6.2f}{'*' if option.converted else ' '}"
        lines.append(f"{option.move!s:15}{loss}{chance}  {grade}{': ' if grade else ''}{reason}")
    if any(option.converted for option in options):
        lines.append(CONVERTED)
    return "\n".join(lines)
