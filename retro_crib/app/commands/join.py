"""`retro-crib join`: a window on a game that another copy offers."""

import argparse
import re

from retro_crib.app.commands import linking
from retro_crib.app.commands.windows import add_window_arguments, open_window, start_application
from retro_crib.app.signals import on_ending_signal
from retro_crib.link.network import Address
from retro_crib.link.online import rendezvous
from retro_crib.rules.cards import plain
from retro_crib.rules.errors import CribError, quoted
from retro_crib.rules.settings import parse_name
from retro_crib.scenes.link.joined import Joined
from retro_crib.scenes.link.visit import join_by_code

SUMMARY = "join a friend's game by its code, or a game on your network"
EXAMPLE = "retro-crib join 417 246 810"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "where",
        metavar="CODE|HOST:PORT",
        nargs="+",
        help="the nine digits, or the address, that the host's screen shows",
    )
    parser.add_argument("--code", metavar="DIGITS", type=linking.code, help="the six digits that go with HOST:PORT")
    parser.add_argument("--name", help="the name that your friend sees (default: the last one that you gave)")
    linking.add_server_arguments(parser)
    add_window_arguments(parser)


def _destination(args: argparse.Namespace) -> str | Address:
    """Return a friend's nine digits, or an address."""
    typed = " ".join(args.where)
    digits = re.sub(r"[\s\u2010-\u2015-]", "", plain(typed))
    if not digits.isdecimal():
        try:
            return linking.address(typed)
        except argparse.ArgumentTypeError as error:
            raise CribError(str(error)) from None
    if not rendezvous.is_code(digits):
        raise CribError(f"a friend's code is nine digits, and {quoted(typed)} has {len(digits)}")
    if args.code:
        raise CribError("--code goes with HOST:PORT, and a friend's nine digits need none")
    linking.require_extra()
    return digits


def run(args: argparse.Namespace) -> int:
    destination = _destination(args)
    application = start_application(args)
    linking.use_servers(args, application.stage)
    application.for_this_run()
    if args.name:
        application.stage.prefer(first_name=parse_name(args.name))
    window = open_window(args, application)
    if isinstance(destination, Address):
        application.stage.push(Joined(application.stage, destination, args.code or ""))
    else:
        join_by_code(application.context, destination)
    on_ending_signal(application.end)
    window.run()
    return application.exit_status
