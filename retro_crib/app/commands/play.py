"""`retro-crib play`: open the window."""

import argparse
import os
from dataclasses import replace
from itertools import chain
from pathlib import Path

from retro_crib.app.commands.devices import add_device_arguments, chosen_setup
from retro_crib.app.commands.looks import add_looks, chosen_looks
from retro_crib.app.commands.options import add_settings, chosen_settings, given_settings
from retro_crib.app.storage import settings_file as preferences
from retro_crib.app.storage.folders import folders
from retro_crib.app.storage.settings_file import Remembered
from retro_crib.rules.errors import CribError
from retro_crib.rules.record import Record
from retro_crib.rules.settings import Settings
from retro_crib.scenes.ui.host import MatchStore, OpenMatch, Preferences

SUMMARY = "play, in a window"
EXAMPLE = "retro-crib play --game grid --level 4 --cube pre --target 300"

_GAMES = ("grid", "classic")
_LOOKS = ("board", "voice", "table", "shading", "quick_peg", "one_click")  # these --game takes from the last match


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a saved match to resume")
    parser.add_argument("--game", type=str.lower, choices=_GAMES, help="start this game at once")
    parser.add_argument("--record", metavar="FILE", type=Path, help="keep this new file up to date after every move")
    parser.add_argument("--fast", action="store_true", help="no pauses and no animation")
    parser.add_argument("--scale", metavar="N", type=int, help="the window's size, from 1 to 16")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    parser.add_argument("--scanlines", action="store_true", help="dark lines, as on a monitor")
    parser.add_argument("--mute", action="store_true", help="no sound")
    add_device_arguments(parser)
    add_settings(parser)
    add_looks(parser)


def _check(args: argparse.Namespace) -> None:
    if args.scale is not None and not 1 <= args.scale <= 16:
        raise CribError(f"--scale must be from 1 to 16, not {args.scale}")
    if args.file and args.game:
        raise CribError("--game starts a new match, so it cannot go with a FILE to resume")
    if (args.start or args.date) and not args.game:
        raise CribError("--start and --date need --game")
    if args.record and os.path.lexists(args.record):
        raise CribError(f"{args.record} exists already; --record needs a new file")
    if args.record and not args.record.absolute().parent.is_dir():
        raise CribError(f"{args.record}: its folder does not exist")


def _preset(args: argparse.Namespace, base: Preferences) -> Preferences:
    """Settings given without --game are offered for whichever games have them."""
    faults = []
    for game in _GAMES:
        try:
            settings = base.of(game)
            for name, text in given_settings(args).items():
                settings = settings.set(name, text)
            base = replace(base, **{game: replace(settings.consistent(), seed="")})  # type: ignore[arg-type]
        except CribError as error:
            faults.append(error)
    if len(faults) == len(_GAMES):
        raise faults[0]
    return base


def _sitting(args: argparse.Namespace, remembered: Preferences, store: MatchStore) -> OpenMatch | None:
    if args.game:
        looks = {name: getattr(remembered.of(args.game), name) for name in _LOOKS}
        return OpenMatch(Record.new(chosen_settings(args, replace(Settings.of(args.game), **looks))))
    if not args.file:
        return None
    sitting = store.open(args.file.absolute())
    if given_settings(args):
        sitting.record.change(chosen_settings(args, sitting.record.match.settings))
    return sitting


def run(args: argparse.Namespace) -> int:
    from retro_crib.app.window.session import Session
    from retro_crib.scenes.club import club as games

    _check(args)
    stored, damage = preferences.load((places := folders()).settings)
    looks, charset = chosen_looks(args, stored.preferences)
    looks = replace(
        looks if args.game or args.file else _preset(args, looks),
        full_screen=args.fullscreen or (looks.full_screen and not args.scale),
        scanlines=args.scanlines or looks.scanlines,
        sound=looks.sound and not args.mute,
    )
    session = Session(places, stored, Remembered(looks, chosen_setup(args, stored.setup)))
    host, session.store.mirror = session.host, args.record and args.record.absolute()
    host.charset, host.fast = charset, args.fast
    sitting = _sitting(args, looks, session.store)
    if args.seed and not sitting:
        host.seed = chain([Settings().set("seed", args.seed).seed], iter(host.seed, "")).__next__
    try:
        from retro_crib.app.window.window import Window

        window = Window(session, args.scale)
    except CribError:
        if sitting and sitting.damage:  # with no window to offer the rest in, the file's fault comes first
            raise CribError(sitting.damage) from None
        raise
    if damage:
        session.stage.notify(damage)
    if sitting:
        games.sit(session.stage, sitting)
    session.stage.pointing = session.devices.setup.device == "mouse"
    window.run()
    return 0
