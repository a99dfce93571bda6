"""What the commands that open a window share."""

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from retro_crib.app.application import Application
from retro_crib.app.commands.devices import add_device_arguments, chosen_setup
from retro_crib.app.commands.looks import add_looks, chosen_looks
from retro_crib.app.storage import settings_file
from retro_crib.app.storage.folders import folders
from retro_crib.rules.errors import CribError

if TYPE_CHECKING:
    from retro_crib.app.window.window import Window


def add_window_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--scale", metavar="N", type=int, help="magnify the picture N times, from 1 to 16")
    parser.add_argument("--fullscreen", action="store_true", help="fill the screen")
    parser.add_argument("--stretch", action="store_true", help="fill the screen to its edges, with no border")
    parser.add_argument("--scanlines", action="store_true", help="add dark lines, as on an old monitor")
    parser.add_argument("--mute", action="store_true", help="play no sound")
    add_device_arguments(parser)
    add_looks(parser)


def start_application(args: argparse.Namespace) -> Application:
    if args.scale is not None and not 1 <= args.scale <= 16:
        raise CribError(f"--scale must be from 1 to 16, not {args.scale}")
    places = folders()
    stored, damage = settings_file.load(places.settings)
    looks, charset = chosen_looks(args, stored.preferences)
    looks = replace(
        looks,
        full_screen=args.fullscreen or args.stretch or (looks.full_screen and not args.scale),
        stretch=args.stretch or looks.stretch,
        scanlines=args.scanlines or looks.scanlines,
        sound=looks.sound and not args.mute,
    )
    flagged = stored._replace(preferences=looks, setup=chosen_setup(args, stored.setup))
    application = Application(places, stored, flagged)
    application.platform.charset = charset
    application.stage.pointing = flagged.setup.device == "mouse"
    if damage:
        application.stage.notify(damage)
    return application


def open_window(args: argparse.Namespace, application: Application) -> "Window":
    """pyglet is imported only now, since a host may have no display."""
    from retro_crib.app.window.window import Window

    return Window(application, args.scale)
