"""`retro-crib c64`: write the terminal program for a real Commodore 64."""

import argparse
from pathlib import Path

from retro_crib.app.commands.linking import address
from retro_crib.app.storage.files import write_whole
from retro_crib.link.terminal import disk
from retro_crib.link.terminal.program import INTERFACES, MARK, program
from retro_crib.rules.errors import CribError

SUMMARY = "write the program that shows the game on a real C64"
EXAMPLE = "retro-crib c64 crib.d64 --interface swiftlink --dial 192.168.1.20:6464"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", metavar="OUT", type=Path, help="a .prg file, or a .d64 disk image")
    parser.add_argument(
        "--interface", type=str.lower, choices=INTERFACES, default="swiftlink", help="swiftlink unless given"
    )
    parser.add_argument("--baud", metavar="N", type=int, help="the line's speed; the interface's fastest unless given")
    way = parser.add_mutually_exclusive_group()
    way.add_argument("--direct", action="store_true", help="the line is open already, as a cable is")
    way.add_argument(
        "--dial", metavar="HOST:PORT", type=address, help="have a modem dial this; with neither, the C64 asks"
    )


def _holds_more(path: Path, as_disk: bool) -> bool:
    """Whether replacing it would lose anything but an earlier copy of the program."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        old = file.read(disk.SIZE + 1)
    return bool(old) and MARK not in (disk.only_file(old) if as_disk else old)[:64]


def run(args: argparse.Namespace) -> int:
    if (suffix := args.out.suffix.lower()) not in (".prg", ".d64"):
        raise CribError(f"{args.out}: the name must end in .prg, for a program, or .d64, for a disk image")
    as_disk = suffix == ".d64"
    try:
        data = program(args.interface, args.baud, args.direct, args.dial)
    except ValueError as error:
        raise CribError(str(error)) from None
    if _holds_more(args.out, as_disk):
        raise CribError(f"{args.out} exists, and holds something other than this program; remove it or name another")
    write_whole(args.out, disk.disk("retro crib", data) if as_disk else data)
    print(f"Wrote {args.out}. On the C64, " + ('type LOAD"*",8 and then RUN.' if as_disk else "load it and type RUN."))
    return 0
