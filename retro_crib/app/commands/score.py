"""retro-crib score"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from io import BufferedIOBase
from typing import cast

from retro_crib.app.storage.files import LARGEST_RECORD
from retro_crib.app.storage.text import decode, split_lines
from retro_crib.app.terminal import complain
from retro_crib.rules.calls import aloud
from retro_crib.rules.card_text import plain
from retro_crib.rules.cards import Written, card_names, parse_written, spell
from retro_crib.rules.counting import NEED_SUITS, Items, count_hand, count_line, count_play, total
from retro_crib.rules.errors import CribError, Illegal, Unreadable

SUMMARY = "count a hand, and print it as a player would call it"
EXAMPLE = "retro-crib score 5H 4H 6H 9S KH"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "cards",
        nargs="+",
        metavar="CARD",
        help="the cards, such as 5H or 10S, with the starter last. You may leave out the suits. "
        "Give - to read a hand from each line of standard input.",
    )
    kinds = parser.add_mutually_exclusive_group()
    kinds.add_argument("--crib", action="store_true", help="count a crib")
    kinds.add_argument("--line", action="store_true", help="count a line of +CRIB+, without his knobs")
    kinds.add_argument("--play", action="store_true", help="count what the last card pegs in the play")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each hand")


def run(args: argparse.Namespace) -> int:
    if args.cards != ["-"]:
        print(_report(" ".join(args.cards), args))
        return 0
    status = 0
    for number, line in enumerate(_input_lines(), 1):
        before_comment, _, _ = line.partition("#")
        text = before_comment.strip()
        if not text:
            continue
        try:
            print(_report(text, args), flush=True)
        except CribError as error:
            complain(f"line {number}: {error}")
            status = 2
    return status


def items_json(items: Items, suited: bool) -> list[dict[str, object]]:
    return [{"for": item.kind, "cards": card_names(item.cards, suited), "points": item.points} for item in items]


def _report(text: str, args: argparse.Namespace) -> str:
    hand = parse_written(text)
    items = _count(text, hand, args)
    uncounted = _uncounted(hand, args)
    if args.json:
        report: dict[str, object] = {"total": total(items), "items": items_json(items, hand.suited)}
        if uncounted:
            report["uncounted"] = uncounted
        return json.dumps(report)
    said = f"{spell(hand.cards, hand.suited)}: {aloud(items)}. Total {total(items)}."
    if uncounted:
        verb = "was" if len(uncounted) == 1 else "were"
        said += f" Without suits, {' and '.join(uncounted)} {verb} not counted."
    return said


def _count(text: str, hand: Written, args: argparse.Namespace) -> Items:
    cards = hand.cards
    if args.play:
        if not cards:
            raise Illegal("expected at least one card, but got 0")
        return count_play(cards)
    if len(cards) != 5:
        needed = "five cards" if args.line else "five cards, the starter last"
        raise Illegal(f"expected {needed}, but got {len(cards)}")
    if args.line:
        return count_line(cards)
    if _is_first_card_set_apart(text):
        raise Unreadable("the first card is set apart as if it were the starter; write the starter last")
    return count_hand(cards[:4], cards[4], crib=args.crib, suited=hand.suited)


def _uncounted(hand: Written, args: argparse.Namespace) -> list[str]:
    """List the combinations that could not be counted because no suits were written."""
    if hand.suited or args.play:
        return []
    if args.line:
        return ["flush"]
    return list(NEED_SUITS)


def _is_first_card_set_apart(text: str) -> bool:
    """Return whether brackets or a sign part the first card from the other four, as in (5S) 5H 5D JS KC."""
    groups = re.split(r"[+|/()\[\]]", plain(text))
    try:
        sizes = [len(parse_written(group).cards) for group in groups]
    except Unreadable:
        return False  # The marks stand within a card, as in 5(H).
    return [size for size in sizes if size] == [1, 4]


def _input_lines() -> Iterator[str]:
    """Yield the lines of standard input as they arrive, so that a program can wait for each answer.

    The bytes go to the decoder whenever they end in a newline. They are not split at the newlines within them,
    because that would tear the characters of a wide encoding apart.
    """
    stream = cast(BufferedIOBase, sys.stdin.buffer)
    pending = b""
    while chunk := stream.read1(LARGEST_RECORD + 1):
        pending += chunk
        if pending.endswith(b"\n") or len(pending) > LARGEST_RECORD:
            whole_lines, newline, pending = pending.rpartition(b"\n")
            if not newline:
                raise CribError(f"the input has a line that is longer than {LARGEST_RECORD // 10**6} MB")
            yield from split_lines(decode(whole_lines + newline))
    yield from split_lines(decode(pending))
