"""The `retro-crib` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from typing import NoReturn

from retro_crib import __version__
from retro_crib.app.terminal import complain, is_closed_pipe, prepare_streams, show_without_console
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
    "register",
    "c64",
)


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CribError(f"{message} (see {self.prog} --help)")


def build_parser(names: Sequence[str] = COMMANDS) -> Parser:
    modules = {name: import_module(f"retro_crib.app.commands.{name}") for name in names}
    examples = ["retro-crib", "retro-crib sunday.crib", *(module.EXAMPLE for module in modules.values())]
    parser = Parser(
        prog="retro-crib",
        description="+CRIB+ and classic cribbage on a Commodore 64 screen.\n"
        "With no command it opens the title screen; with a file it resumes that match.",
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
            allow_abbrev=False,  # a flag added later must not break a script that shortened another
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def with_command(words: list[str]) -> list[str]:
    """The arguments, with `play` put first where no command is named."""
    first = words[0] if words else "--"
    if first in (*COMMANDS, "-h", "--help", "--version"):
        return words
    if first.isalpha() and not os.path.exists(first):
        guess = "".join(f"; did you mean {name}?" for name in get_close_matches(first.lower(), COMMANDS, 1))
        raise CribError(f"{quoted(first)} is neither a command nor a file{guess or ' (see retro-crib --help)'}")
    return ["play", *words]


def main(argv: Sequence[str] | None = None) -> int:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the matrices are small, and more threads only spin
    prepare_streams()
    words = list(sys.argv[1:] if argv is None else argv)
    try:
        words = with_command(words)
        args = build_parser(words[:1] if words[0] in COMMANDS else COMMANDS).parse_args(words)
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except (CribError, OSError) as error:
        if is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        complain(error)
        if words[:1] in (["play"], ["join"]):
            show_without_console(error)
        return 2
    except KeyboardInterrupt:
        return 130
