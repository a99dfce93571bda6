"""`retro-crib screen`: the screen at the end of a record, with no window."""

import argparse
import io
from pathlib import Path

from retro_crib.app.commands.looks import add_looks, chosen_looks
from retro_crib.app.storage.files import read_record, write_whole
from retro_crib.matches.library import Library
from retro_crib.matches.session import Services
from retro_crib.matches.store import OpenMatch
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError
from retro_crib.rules.grid import GridDeal
from retro_crib.scenes.catalogue import CATALOGUE
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.link.remote import RemoteDevices
from retro_crib.scenes.ui.platform import Platform, Preferences
from retro_crib.scenes.ui.stage import Stage

SUMMARY = "print the screen as it stands at the end of a saved match"
EXAMPLE = "retro-crib screen sunday.crib --png sunday.png"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a .crib file")
    parser.add_argument(
        "--png", metavar="OUT", type=Path, help="write a picture of 384 x 272 pixels, in place of the text"
    )
    add_looks(parser)


def _shows_random_cards(record: Record) -> bool:
    """Return whether the screen will hold a card or a die that neither the record nor a seed gives."""
    if record.match.game is None:
        return not record.match.settings.seed
    deal = record.match.deal
    shown = {
        "hand 1": True,
        "hand 2": deal.cut_shown and deal.turn == 1,
        "cut": deal.cut_shown,
        "die": isinstance(deal, GridDeal) and deal.die,
    }
    return any(shown[name] for name in record.unstated)


def _stage_at_the_end(record: Record, args: argparse.Namespace) -> Stage:
    """Nothing is played or saved, so there is no store, and the devices are never used."""
    platform = Platform(RemoteDevices(), *chosen_looks(args, Preferences()))
    stage = Stage(platform)
    library = Library(Services(platform.work))
    if _shows_random_cards(record):
        stage.notify("Missing cards were dealt at random.")
    cursor = library.sit_down(library.session_of(OpenMatch(record)))
    stage.push(Context(stage, CATALOGUE, library).table(cursor))
    return stage


def run(args: argparse.Namespace) -> int:
    if args.png and args.png.exists() and args.png.samefile(args.file):
        raise CribError(f"{args.png}: that is the record itself; name another file for the picture")
    record = read_record(args.file)
    try:
        record.check_known()
    except CribError as error:
        raise CribError(f"{args.file}: {error}") from None
    stage = _stage_at_the_end(record, args)
    if args.png:
        from retro_crib.c64.pixels import write_png

        picture = io.BytesIO()
        write_png(picture, stage.page(), stage.platform.preferences.palette)
        write_whole(args.png, picture.getvalue())
    else:
        print(stage.page().text())
    return 0
