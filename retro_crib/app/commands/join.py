"""`retro-crib join`: a window on a game that another copy offers."""

import argparse

from retro_crib.app.commands import linking
from retro_crib.app.commands.windows import add_window_arguments, open_window, start_application
from retro_crib.app.signals import on_ending_signal
from retro_crib.scenes.link.joined import Joined

SUMMARY = "join a game that another computer offers"
EXAMPLE = "retro-crib join 192.168.1.20:6464 --code 123456"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("address", metavar="HOST:PORT", type=linking.address, help="as the host's screen shows it")
    parser.add_argument("--code", metavar="DIGITS", type=linking.code, help="without it, the host asks")
    add_window_arguments(parser)


def run(args: argparse.Namespace) -> int:
    application = start_application(args)
    window = open_window(args, application)
    application.stage.push(Joined(application.stage, args.address, args.code or ""))
    on_ending_signal(application.end)
    window.run()
    return application.exit_status
