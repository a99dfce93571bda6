"""retro-crib score"""

import argparse
import json
import re
import sys
from codecs import BOM_UTF16_LE
from collections.abc import Callable, Iterator

from retro_crib.app.storage.files import LARGEST_RECORD
from retro_crib.app.storage.text import decode, split_lines
from retro_crib.app.terminal import complain
from retro_crib.rules.calls import aloud
from retro_crib.rules.cards import Cards, Written, parse_written, plain
from retro_crib.rules.counting import Items, count_hand, count_line, count_play, total
from retro_crib.rules.errors import CribError, Illegal, Unreadable

SUMMARY = "count a hand aloud"
EXAMPLE = "retro-crib score 5H 4H 6H 9S KH"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "cards", nargs="+", metavar="CARD", help="the starter last; suits are optional; - reads a hand a line"
    )
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--crib", action="store_true", help="count a crib")
    kinds.add_argument("--line", action="store_true", help="count a line of the grid, without knobs")
    kinds.add_argument("--play", action="store_true", help="count what the last card pegs in the play")
    parser.add_argument("--json", action="store_true", help="print one JSON object a hand")


def items_json(
    items: Items, names: Callable[[Cards], list[str]] = lambda cards: list(map(str, cards))
) -> list[dict[str, object]]:
    return [{"for": item.kind, "cards": names(item.cards), "points": item.points} for item in items]


def _count(text: str, hand: Written, args: argparse.Namespace) -> Items:
    cards = hand.cards
    if args.play and cards:
        return count_play(cards)
    if len(cards) != 5:
        needed = "at least one card" if args.play else "five cards" if args.line else "five cards, the starter last"
        raise Illegal(f"expected {needed}, but got {len(cards)}")
    if args.line:
        return count_line(cards)
    if _group_sizes(text) == [1, 4]:
        raise Unreadable("the first card is set apart as if it were the starter; write the starter last")
    items = count_hand(cards[:4], cards[4], crib=args.crib)
    return tuple(item for item in items if hand.suited or item.kind != "nobs")


def _group_sizes(text: str) -> list[int]:
    groups = re.split(r"[+|/()\[\]]", plain(text))
    try:
        return [size for group in groups if (size := len(parse_written(group).cards))]
    except Unreadable:  # the marks stand within a card, as in 5(H)
        return []


def _report(text: str, args: argparse.Namespace) -> str:
    hand = parse_written(text)
    items = _count(text, hand, args)
    uncounted = [] if hand.suited or args.play else ["flush"] if args.line else ["flush", "nobs"]
    if args.json:
        report = {"total": total(items), "items": items_json(items, hand.names)}
        return json.dumps(report | {"uncounted": uncounted} if uncounted else report)
    said = f"{' '.join(hand.names(hand.cards))}: {aloud(items)}. Total {total(items)}."
    if uncounted:
        said += f" Without suits, {'flush was' if args.line else 'flush and nobs were'} not counted."
    return said


def _typed_lines() -> Iterator[str]:
    """Standard input, a line at a time so that a program can wait for each answer."""
    while sys.stdin and (line := sys.stdin.buffer.readline(LARGEST_RECORD + 1)):
        # UTF-16, as PowerShell writes it, cannot be split into lines before it is decoded.
        if b"\0" in line or line.startswith(BOM_UTF16_LE):
            line += sys.stdin.buffer.read(LARGEST_RECORD + 1)
        if len(line) > LARGEST_RECORD:
            raise CribError(f"the input has a line that is longer than {LARGEST_RECORD // 10**6} MB")
        yield from split_lines(decode(line))


def run(args: argparse.Namespace) -> int:
    if args.cards != ["-"]:
        print(_report(" ".join(args.cards), args))
        return 0
    status = 0
    for number, line in enumerate(_typed_lines(), 1):
        try:
            if text := line.partition("#")[0].strip():
                print(_report(text, args), flush=True)
        except CribError as error:
            complain(f"line {number}: {error}")
            status = 2
    return status
