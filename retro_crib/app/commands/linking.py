"""The flags that offer a screen over the link."""

import argparse
from collections.abc import Callable

from retro_crib.app.terminal import printable
from retro_crib.link.door import fresh_code, is_code
from retro_crib.link.lines import Listener
from retro_crib.link.network import Address, Server
from retro_crib.rules.errors import CribError, quoted
from retro_crib.scenes.club.club import Club
from retro_crib.scenes.link.offer import Offer, last_offer

BAUDS = (300, 1200, 2400, 4800, 9600, 19200, 38400, 57600, 115200, 230400)


def address(text: str) -> Address:
    try:
        return Address.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{quoted(text)} will not do: {error}") from None


def code(text: str) -> str:
    if not is_code(digits := text.replace(" ", "")):
        raise argparse.ArgumentTypeError(f"a code is six digits, not {quoted(text)}")
    return digits


def add_link_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("a second screen: seat 2's with --opponent person, and otherwise your own")
    line = group.add_mutually_exclusive_group()
    line.add_argument("--listen", metavar="HOST:PORT", type=address, help="offer it on a network")
    line.add_argument("--link-port", metavar="PATH", help="offer it on a serial port")
    group.add_argument("--baud", metavar="N", type=int, choices=BAUDS, help="that port's rate; 38400 unless given")
    group.add_argument("--code", metavar="DIGITS", type=code, help="the six digits that let a guest in")
    group.add_argument("--no-window", action="store_true", help="open no window here")


def check_link(args: argparse.Namespace) -> None:
    if (args.code or args.no_window) and not (args.listen or args.link_port):
        raise CribError("--code and --no-window need --listen or --link-port")
    if args.baud and not args.link_port:
        raise CribError("--baud needs --link-port")


def _listener(args: argparse.Namespace, wake: Callable[[], object]) -> Listener:
    from retro_crib.link.cable import Cable  # pyserial would slow every launch

    try:
        return Server(args.listen, wake) if args.listen else Cable(args.link_port, args.baud or 38400, wake)
    except (OSError, ValueError) as error:
        what = f"listen on {args.listen}" if args.listen else f"open {args.link_port}"
        raise CribError(f"cannot {what}: {getattr(error, 'strerror', None) or error}") from None


def make_offer(args: argparse.Namespace, club: Club, *, own: bool) -> None:
    """But for a new match, the code of the last offer at this address still holds, so that its guest can come back."""
    listener, (before, kept) = _listener(args, club.stage.platform.wake), last_offer(club)
    same = before == listener.again and not (own or args.game)
    offer = Offer(club, listener, args.code or (same and kept) or fresh_code(), own=own)
    offer.tell = lambda news: print(printable(news), flush=True)
    offer.tell(f"Offering a screen at {listener.where}, with the code {offer.door.code}.")
