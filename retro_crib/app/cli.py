"""The `retro-crib` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from threading import Thread
from typing import NoReturn

from retro_crib import __version__
from retro_crib.app import launch, logs
from retro_crib.app.terminal import complain, discard_output, is_closed_pipe, prepare_streams, show_without_console
from retro_crib.rules.errors import CribError, quoted

COMMANDS = (
    "play",
    "join",
    "score",
    "replay",
    "screen",
    "devices",
    "engine",
    "arena",
    "advise",
    "review",
    "puzzle",
    "register",
    "c64",
)
_WINDOW_COMMANDS = ("play", "join")


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CribError(f"{message} (see {self.prog} --help)")


def build_parser(names: Sequence[str] = COMMANDS) -> Parser:
    modules = {name: import_module(f"retro_crib.app.commands.{name}") for name in names}
    examples = ["retro-crib", "retro-crib sunday.crib", *(module.EXAMPLE for module in modules.values())]
    parser = Parser(
        prog="retro-crib",
        description="Play +CRIB+ and classic cribbage on a screen in the style of a Commodore 64.\n"
        "Give no command to open the title screen, or a file to go on with that match.\n"
        "Put --help after a command to see its flags.",
        epilog="examples:\n  " + "\n  ".join(examples),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"retro-crib {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, module in modules.items():
        command = commands.add_parser(
            name,
            help=module.SUMMARY,
            description=module.SUMMARY,
            epilog=f"example:\n  {module.EXAMPLE}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # A flag that is added later must not break a script that shortened another.
        )
        module.add_arguments(command)
        command.add_argument(
            "--verbose", action="store_true", help="log connections, devices and saves to standard error"
        )
        command.set_defaults(run=module.run)
    return parser


def with_command(words: list[str]) -> list[str]:
    """Return the arguments with their command first. It is `play` where none is named."""
    if words[:1] == ["--verbose"]:
        command, *rest = with_command(words[1:])
        return [command, "--verbose", *rest]
    first = words[0] if words else "--"
    if first in (*COMMANDS, "-h", "--help", "--version"):
        return words
    if first.isalpha() and not os.path.exists(first):
        guesses = get_close_matches(first.lower(), COMMANDS, 1)
        advice = f"; did you mean {guesses[0]}?" if guesses else " (see retro-crib --help)"
        raise CribError(f"{quoted(first)} is neither a command nor a file{advice}")
    return ["play", *words]


def _tidy_in_the_background() -> None:
    from retro_crib.app.storage.folders import folders
    from retro_crib.app.storage.housekeeping import tidy

    Thread(target=tidy, args=(folders(),), name="housekeeping", daemon=True).start()


def _run(words: list[str]) -> int:
    command = words[0]
    needed = [command] if command in COMMANDS else COMMANDS  # Importing the other commands would slow the launch.
    args = build_parser(needed).parse_args(words)
    with logs.logging_for_a_command(verbose=args.verbose):
        if command in _WINDOW_COMMANDS:
            _tidy_in_the_background()
        else:
            launch.finish()
        status: int = args.run(args)
    sys.stdout.flush()
    return status


def main(argv: Sequence[str] | None = None) -> int:
    launch.begin()
    prepare_streams()
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        words = with_command(words)
        return _run(words)
    except (CribError, OSError) as error:
        if is_closed_pipe(error):
            discard_output(sys.stdout)
            return 0
        complain(error)
        if words[0] in _WINDOW_COMMANDS:
            show_without_console(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        logs.log_crash(error)
        raise
    finally:
        launch.finish()
