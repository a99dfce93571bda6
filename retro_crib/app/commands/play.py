"""`retro-crib play`: open the window."""

import argparse
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from retro_crib.app import headless
from retro_crib.app.commands.linking import add_link_arguments, check_link, make_offer
from retro_crib.app.commands.options import add_settings, chosen_settings, given_settings
from retro_crib.app.commands.windows import add_window_arguments, open_window, start_application
from retro_crib.matches.store import OpenMatch
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError
from retro_crib.rules.games import GAMES
from retro_crib.rules.settings import Settings, parse_name
from retro_crib.rules.shuffle import fresh_seed
from retro_crib.scenes.club.club import Club

SUMMARY = "play, in a window"
EXAMPLE = "retro-crib play --game grid --level 4 --cube pre --target 300"

_LOOKS = ("board", "voice", "table", "shading", "quick_peg", "one_click")  # these --game takes from the last match


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a saved match to resume")
    parser.add_argument("--game", type=str.lower, choices=GAMES, help="start this game at once")
    parser.add_argument("--record", metavar="FILE", type=Path, help="keep this new file up to date after every move")
    parser.add_argument("--fast", action="store_true", help="no pauses and no animation")
    parser.add_argument("--names", nargs=2, metavar=("A", "B"), help="the names of seats 1 and 2")
    add_window_arguments(parser)
    add_settings(parser)
    add_link_arguments(parser)


def _check(args: argparse.Namespace) -> None:
    check_link(args)
    if args.file and args.game:
        raise CribError("--game starts a new match, so it cannot go with a FILE to resume")
    if (args.start or args.date) and not args.game:
        raise CribError("--start and --date need --game")
    if args.record and os.path.lexists(args.record):
        raise CribError(f"{args.record} exists already; --record needs a new file")
    if args.record and not args.record.absolute().parent.is_dir():
        raise CribError(f"{args.record}: its folder does not exist")


def _preset(args: argparse.Namespace, usual: Mapping[str, Settings]) -> dict[str, Settings]:
    """Settings given without --game are offered for whichever games have them."""
    games, faults = dict(usual), []
    for game, settings in usual.items():
        try:
            for name, text in given_settings(args).items():
                settings = settings.set(name, text)
            games[game] = replace(settings.consistent(), seed="")
        except CribError as error:
            faults.append(error)
    if len(faults) == len(games):
        raise faults[0]
    return games


def _names(args: argparse.Namespace) -> tuple[str, str] | None:
    return (parse_name(args.names[0]), parse_name(args.names[1])) if args.names else None


def _match(args: argparse.Namespace, club: Club) -> OpenMatch | None:
    if args.game:
        looks = {name: getattr(club.settings(args.game), name) for name in _LOOKS}
        settings = chosen_settings(args, replace(Settings.of(args.game), **looks))
        names = _names(args) or (club.names if settings.two_people else settings.names)
        return OpenMatch(Record.new(replace(settings, names=names)))
    if not args.file:
        return None
    match = club.store.open(args.file.absolute())
    if given_settings(args) or args.names:
        settings = chosen_settings(args, match.record.match.settings)
        match.record.change(replace(settings, names=_names(args) or settings.names))
    return match


def _seats_a_guest(args: argparse.Namespace, match: OpenMatch | None) -> bool:
    if match:
        return match.record.match.settings.two_people
    return "opponent" in (given := given_settings(args)) and Settings().set("opponent", given["opponent"]).two_people


def run(args: argparse.Namespace) -> int:
    _check(args)
    application = start_application(args)
    club = application.club
    application.platform.fast, application.store.mirror = args.fast, args.record and args.record.absolute()
    if not (args.game or args.file):
        club.usual = _preset(args, club.usual)
    if names := _names(args):
        club.stage.prefer(first_name=names[0], second_name=names[1])
    application.for_this_run()
    match = _match(args, club)
    if args.seed and not match:
        seeds = [Settings().set("seed", args.seed).seed]
        club.seed = lambda: seeds.pop() if seeds else fresh_seed()
    if args.no_window and _seats_a_guest(args, match):
        raise CribError("with two people, seat 1 needs this window, so --no-window cannot go with them")
    try:
        window = None if args.no_window else open_window(args, application)
    except CribError:
        if match and match.damage:  # with no window to offer the rest in, the file's fault comes first
            raise CribError(match.damage) from None
        raise
    if args.listen or args.link_port:
        make_offer(args, club, own=not _seats_a_guest(args, match))
    if match:
        club.sit(match)
    if window is None:
        return headless.run(application)
    window.run()
    return 0
