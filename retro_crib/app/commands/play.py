"""`retro-crib play`: open the window."""

import argparse
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from retro_crib.app import headless
from retro_crib.app.application import Application
from retro_crib.app.commands import linking
from retro_crib.app.commands.options import add_settings, chosen_settings, given_settings
from retro_crib.app.commands.windows import add_window_arguments, open_window, start_application
from retro_crib.app.signals import on_ending_signal
from retro_crib.matches.session import MatchSession
from retro_crib.rules.errors import CribError, Illegal
from retro_crib.rules.games import GAMES
from retro_crib.rules.house_rules import CLUB, CLUB_GAME, OPEN
from retro_crib.rules.settings import Settings, parse_name
from retro_crib.scenes.context.context import Context
from retro_crib.scenes.link import hosting
from retro_crib.scenes.menus.two_people import last_names

SUMMARY = "open the game's window, and play"
EXAMPLE = "retro-crib play --game grid --level 4 --cube pre --target 300"

# With --game, these are as in the last match unless a flag says otherwise. The rest are the game's defaults.
_LOOKS = ("board", "voice", "table", "shading", "quick_peg", "one_click")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a saved match to go on with")
    parser.add_argument("--game", type=str.lower, choices=GAMES, help="start this game at once; grid is +CRIB+")
    parser.add_argument("--record", metavar="FILE", type=Path, help="save the match to this new file after every move")
    parser.add_argument("--fast", action="store_true", help="leave out the pauses and the animation")
    parser.add_argument("--names", nargs=2, metavar=("A", "B"), help="the names of the two players, with blue's first")
    add_window_arguments(parser)
    add_settings(parser)
    linking.add_link_arguments(parser)


def _check(args: argparse.Namespace) -> None:
    linking.check_link(args)
    if args.file and args.game:
        raise CribError("--game starts a new match, so it cannot go with a FILE to resume")
    if (args.start or args.date) and not args.game:
        raise CribError("--start and --date need --game")
    if args.record and os.path.lexists(args.record):
        raise CribError(f"{args.record} exists already; --record needs a new file")
    if args.record and not args.record.absolute().parent.is_dir():
        raise CribError(f"{args.record}: its folder does not exist")


def _with_club_card_settled(settings: Settings, given: Mapping[str, str]) -> Settings:
    """A flag overrules a club card or a length that was only remembered. Two flags that contradict are refused."""
    if settings.match != CLUB:
        return settings
    lengths = {name: getattr(settings, name) for name in ("target", "lurch") if name in given}
    flagged = replace(settings.consistent(), **lengths)
    try:
        flagged.check_club_card()
    except Illegal:
        if "match" in given:
            raise
        return replace(flagged, match=OPEN)
    return flagged


def _preset(args: argparse.Namespace, defaults: Mapping[str, Settings]) -> dict[str, Settings]:
    """Settings that are given without --game are offered for whichever games have them."""
    given = given_settings(args)
    games = dict(defaults)
    faults = {}
    for game, settings in defaults.items():
        try:
            for name, text in given.items():
                settings = settings.set(name, text)
            games[game] = replace(_with_club_card_settled(settings, given).consistent(), seed="")
        except CribError as error:
            faults[game] = error
    if len(faults) == len(games):
        if given.get("match", "").lower() == CLUB:  # Only classic has a club card, so its error is the useful one.
            raise faults[CLUB_GAME]
        raise next(iter(faults.values()))
    return games


def _names(args: argparse.Namespace) -> tuple[str, str] | None:
    return (parse_name(args.names[0]), parse_name(args.names[1])) if args.names else None


def _apply_flags(args: argparse.Namespace, application: Application) -> None:
    """Apply the flags that hold for the whole run."""
    application.platform.fast = args.fast
    application.store.mirror = args.record.absolute() if args.record else None
    if names := _names(args):
        application.stage.prefer(first_name=names[0], second_name=names[1])
    if not (args.game or args.file):
        defaults = application.library.defaults
        defaults.by_game = _preset(args, defaults.by_game)
        if args.seed:
            application.library.services.first_seed = Settings().set("seed", args.seed).seed
    linking.use_servers(args, application.stage)
    application.for_this_run()


def _begin(args: argparse.Namespace, context: Context) -> MatchSession:
    last = context.library.defaults.of(args.game)
    looks = {name: getattr(last, name) for name in _LOOKS}
    settings = chosen_settings(args, replace(Settings.of(args.game), **looks))
    if settings.two_people and "coach" not in given_settings(args):
        settings = replace(settings, coach=settings.tutor)
    names = _names(args)
    if names is None and settings.two_people:
        first, second = last_names(context.stage.platform.preferences)
        names = first, "" if args.invite else second
    return context.library.begin(replace(settings, names=names or settings.names))


def _open(args: argparse.Namespace, context: Context) -> MatchSession:
    session = context.library.open(args.file.absolute())
    if given_settings(args) or args.names:
        settings = chosen_settings(args, session.settings)
        session.change(replace(settings, names=_names(args) or settings.names))
    return session


def first_match(args: argparse.Namespace, context: Context) -> MatchSession | None:
    """Return the match that the flags name, if they name one."""
    if args.game:
        return _begin(args, context)
    return _open(args, context) if args.file else None


def _is_for_two_people(args: argparse.Namespace, session: MatchSession | None) -> bool:
    if session:
        return session.settings.two_people
    return Settings().set("opponent", given_settings(args).get("opponent", "computer")).two_people


def sit_down(args: argparse.Namespace, context: Context, session: MatchSession | None) -> None:
    """Offer the screen that the flags ask for, and put the match on the table."""
    if args.listen or args.link_port:
        linking.serve(args, context, session, offers_seat=_is_for_two_people(args, session))
    if args.invite:
        linking.invite(context, session)
    if session:
        hosting.sit_as_flagged(context, session)
    if args.invite:
        linking.print_news(context)


def run(args: argparse.Namespace) -> int:
    _check(args)
    application = start_application(args)
    _apply_flags(args, application)
    session = first_match(args, application.context)
    if args.no_window and _is_for_two_people(args, session):
        raise CribError("with two people, seat 1 needs this window, so --no-window cannot go with them")
    if args.invite and not _is_for_two_people(args, session):
        raise CribError("--invite offers seat 2 to a friend, so it needs --opponent person")
    try:
        window = None if args.no_window else open_window(args, application)
    except CribError:
        # With no window in which to offer the rest of a damaged file, the file's fault comes first.
        if session and session.opened.damage:
            raise CribError(session.opened.damage) from None
        raise
    # From the first deal on, a signal must wait for the match to be saved.
    on_ending_signal(application.end)
    sit_down(args, application.context, session)
    application.offer_rescued_match()
    if window:
        window.run()
    else:
        headless.run(application)
    return application.exit_status
