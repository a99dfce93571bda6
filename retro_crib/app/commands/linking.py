"""The flags that offer a screen over the link."""

import argparse
import sys
from dataclasses import replace

from retro_crib.app.terminal import discard_output, printable
from retro_crib.link.greeting import fresh_code, is_code
from retro_crib.link.network import Address
from retro_crib.link.online import meeting
from retro_crib.matches.invitation import OWN_SCREEN, Invitation, Route, fresh_name
from retro_crib.matches.session import MatchSession
from retro_crib.rules.errors import CribError, quoted
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.link import hosting, online
from retro_crib.scenes.link.serving import server_of
from retro_crib.scenes.ui.stage import Stage

USUAL_BAUD = 38400
BAUDS = (300, 1200, 2400, 4800, 9600, 19200, 38400, 57600, 115200, 230400)


def address(text: str) -> Address:
    try:
        return Address.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{quoted(text)} will not do: {error}") from None


def code(text: str) -> str:
    digits = text.replace(" ", "")
    if not is_code(digits):
        raise argparse.ArgumentTypeError(f"a code is six digits, not {quoted(text)}")
    return digits


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "your own servers", "These replace the public servers for a game over the internet."
    )
    group.add_argument(
        "--relay", metavar="URL", help="the server where the two of you meet, such as ws://example.org:4000/v1"
    )
    group.add_argument("--transit", metavar="tcp:HOST:PORT", help="the server that carries the game")


def use_servers(args: argparse.Namespace, stage: Stage) -> None:
    try:
        meeting.Servers(args.relay or meeting.PUBLIC_RELAY, args.transit or meeting.PUBLIC_TRANSIT).check()
    except ValueError as error:
        raise CribError(str(error)) from None
    preferences = stage.platform.preferences
    stage.prefer(relay=args.relay or preferences.relay, transit=args.transit or preferences.transit)


def require_extra() -> None:
    if not meeting.is_installed():
        raise CribError(online.HOW_TO_GET_IT)


def add_link_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "a second screen", "With --opponent person it is your opponent's screen. Otherwise it is your own."
    )
    line = group.add_mutually_exclusive_group()
    line.add_argument("--invite", action="store_true", help="invite a friend anywhere, with a code of nine digits")
    line.add_argument(
        "--listen", metavar="HOST:PORT", type=address, help="offer the screen on your network, such as at 0.0.0.0:6464"
    )
    line.add_argument("--link-port", metavar="PATH", help="offer the screen on this serial port")
    group.add_argument(
        "--baud", metavar="N", type=int, choices=BAUDS, help="the speed of that serial port (default: 38400)"
    )
    group.add_argument("--code", metavar="DIGITS", type=code, help="the six digits that let a guest in")
    group.add_argument("--no-window", action="store_true", help="open no window on this computer")
    add_server_arguments(parser)


def check_link(args: argparse.Namespace) -> None:
    if (args.code or args.no_window) and not (args.listen or args.link_port):
        raise CribError("--code and --no-window need --listen or --link-port")
    if args.baud and not args.link_port:
        raise CribError("--baud needs --link-port")
    if args.invite:
        require_extra()


def _print_news(news: str) -> None:
    """The game goes on even if whoever read our output has gone."""
    try:
        print(printable(news), flush=True)
    except OSError:
        discard_output(sys.stdout)


def _invitation(
    args: argparse.Namespace, context: Context, session: MatchSession | None, offers_seat: bool
) -> Invitation:
    """A match that has an invitation keeps its code unless --code is given. Any other gets a new one."""
    route = Route(str(args.listen)) if args.listen else Route(args.link_port, args.baud or USUAL_BAUD)
    invitations = context.library.invitations
    if not offers_seat:
        # The player's own window can come back by itself, for as long as the code stays the same.
        last = invitations.find(OWN_SCREEN)
        if last and last.code == args.code:
            return replace(last, route=route)
        return Invitation(OWN_SCREEN, route, args.code or fresh_code())
    stored = invitations.find(session.settings.guest) if session and session.settings.has_guest else None
    return Invitation(fresh_name(), route, args.code or (stored.code if stored else fresh_code()))


def invite(context: Context, session: MatchSession | None) -> None:
    """Make a code for a friend, unless the match has an invitation already."""
    if session and session.settings.has_guest and context.library.invitations.find(session.settings.guest):
        return
    try:
        hosting.listen(context, hosting.online_invitation(context))
    except ValueError as error:
        raise CribError(f"the settings name a server wrongly: {error}") from None


def print_news(context: Context) -> None:
    if server := server_of(context):
        server.tell = _print_news


def serve(args: argparse.Namespace, context: Context, session: MatchSession | None, *, offers_seat: bool) -> None:
    """Listen where the flags say, for a guest or for the player's own screen."""
    try:
        server = hosting.listen(context, _invitation(args, context, session, offers_seat))
    except (OSError, ValueError) as error:
        what = f"listen on {args.listen}" if args.listen else f"open {args.link_port}"
        raise CribError(f"cannot {what}: {getattr(error, 'strerror', None) or error}") from None
    server.has_window = not args.no_window
    server.tell = _print_news
    server.tell(f"Offering a screen at {server.admission.listener.where}, with the code {server.invitation.code}.")
