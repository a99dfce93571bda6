"""The cards of a game that is played again. They wait in comments above the record's first deal."""

import re

from retro_crib.record.record import Record
from retro_crib.rules.cards import Card, check_distinct, parse_cards, spell
from retro_crib.rules.errors import CribError
from retro_crib.rules.shuffle import UNSTATED, Stated

_NOTE = re.compile(
    r"# same cards, deal (?P<deal>\d{1,4}): (?P<first>[^/]+) / (?P<second>[^/]+)"
    r" / cut (?P<cut>\w+)(?: / die (?P<die>[1-6]))?"
)


def note_packs(record: Record, packs: list[Stated]) -> None:
    """Write a comment for each pack, so that `next_pack` can deal them in turn."""
    for number, pack in enumerate(packs, 1):
        note = f"# same cards, deal {number}: {spell(pack.hands[0])} / {spell(pack.hands[1])} / cut {pack.cut}"
        if pack.die:
            note += f" / die {pack.die}"
        record.lines.append(note)


def next_pack(record: Record) -> Stated:
    """Return the cards that were noted for the next deal, if that is in the first game and they fit its rules."""
    match = record.match
    if match.finished:
        return UNSTATED
    number = len(match.game.deals) + 1 if match.game else 1
    first_deal_line = record.starts[0].line if record.starts else None
    for line in record.lines[:first_deal_line]:
        note = _NOTE.fullmatch(line.strip())
        if note is None or int(note["deal"]) != number:
            continue
        try:
            pack = _parse_note(note)
        except CribError:
            continue  # It is then a comment like any other.
        if len(pack.hands[0]) == len(pack.hands[1]) == match.next_settings().hand_size:
            return pack
    return UNSTATED


def _parse_note(note: re.Match[str]) -> Stated:
    hands = (parse_cards(note["first"]), parse_cards(note["second"]))
    die = int(note["die"]) if note["die"] else None
    pack = Stated(hands, Card.parse(note["cut"]), die)
    check_distinct(pack.cards)
    return pack
