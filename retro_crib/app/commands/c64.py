"""`retro-crib c64`: write the terminal program for a real Commodore 64."""

import argparse
from pathlib import Path

from retro_crib.app.commands.linking import address, code
from retro_crib.app.storage.files import write_whole
from retro_crib.link.terminal import disk
from retro_crib.link.terminal.program import INTERFACES, MARK, program
from retro_crib.rules.errors import CribError

SUMMARY = "write the program that shows the game on a real C64"
EXAMPLE = "retro-crib c64 crib.d64 --dial 192.168.1.20:6464 --code 123456"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", metavar="OUT", type=Path, help="the file to write: a .d64 disk image, or a .prg program")
    parser.add_argument(
        "--interface",
        type=str.lower,
        choices=INTERFACES,
        default="swiftlink",
        help="where the C64's modem or cable is plugged in (default: swiftlink)",
    )
    parser.add_argument(
        "--baud",
        metavar="N",
        type=int,
        help="the speed of the cable, or of the modem during the call (default: the interface's fastest)",
    )
    connection = parser.add_mutually_exclusive_group()
    connection.add_argument(
        "--direct", action="store_true", help="dial nothing, because a cable joins the C64 to the computer"
    )
    connection.add_argument(
        "--dial",
        metavar="HOST:PORT",
        type=address,
        help="have the modem dial this address. Without --dial or --direct, the C64 asks.",
    )
    parser.add_argument(
        "--code",
        metavar="DIGITS",
        type=code,
        help="put the game's six digits on the disk, so that the C64 need not ask for them",
    )


def _holds_other_data(path: Path, as_disk: bool) -> bool:
    """Tell whether replacing the file would lose anything but an earlier copy of the program."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        contents = file.read(disk.SIZE + 1)  # One byte more shows that a file is too long to be a disk.
    if not contents:
        return False
    old_program = disk.only_file(contents) if as_disk else contents
    return MARK not in old_program[:64]


def run(args: argparse.Namespace) -> int:
    suffix = args.out.suffix.lower()
    if suffix not in (".prg", ".d64"):
        raise CribError(f"{args.out}: the name must end in .prg, for a program, or .d64, for a disk image")
    as_disk = suffix == ".d64"
    try:
        data = program(args.interface, args.baud, args.direct, args.dial, args.code or "")
    except ValueError as error:
        raise CribError(str(error)) from None
    if _holds_other_data(args.out, as_disk):
        raise CribError(f"{args.out} exists, and holds something other than this program; remove it or name another")
    if as_disk:
        write_whole(args.out, disk.disk("retro crib", data))
        print(f'Wrote {args.out}. On the C64, type LOAD"*",8 and then RUN.')
    else:
        write_whole(args.out, data)
        print(f"Wrote {args.out}. On the C64, load it and type RUN.")
    return 0
