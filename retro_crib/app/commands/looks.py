"""The flags that say how the screen looks."""

import argparse
from dataclasses import replace
from pathlib import Path

from retro_crib.app.storage.files import read_bytes
from retro_crib.c64.font import LARGEST_CHARSET, Font, faces, from_charset
from retro_crib.c64.palette import PALETTES
from retro_crib.rules.errors import CribError
from retro_crib.scenes.ui.platform import Preferences


def add_looks(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("looks")
    group.add_argument(
        "--palette", type=str.lower, choices=PALETTES, help="which version of the C64's sixteen colours to use"
    )
    group.add_argument("--letters", type=str.lower, choices=faces(), help="the style of the letters")
    group.add_argument("--charset", metavar="FILE", type=Path, help="take the letters from a C64 character set")
    group.add_argument("--four-colours", action="store_const", const=True, help="make clubs green and diamonds blue")


def chosen_looks(args: argparse.Namespace, base: Preferences) -> tuple[Preferences, Font | None]:
    flags = {name: getattr(args, name) for name in ("palette", "letters", "four_colours")}
    preferences = replace(base, **{name: value for name, value in flags.items() if value is not None})
    if args.charset is None:
        return preferences, None
    data = read_bytes(args.charset, LARGEST_CHARSET)
    try:
        return preferences, from_charset(data)
    except ValueError as error:
        raise CribError(f"{args.charset}: {error}") from None
