"""The cards of a game that is played again. They wait in comments above the record's first deal."""

import re
from contextlib import suppress

from retro_crib.record.record import Record
from retro_crib.rules.cards import Card, check_distinct, parse_cards, spell
from retro_crib.rules.errors import CribError
from retro_crib.rules.shuffle import UNSTATED, Stated

_NOTE = re.compile(r"# same cards, deal (\d{1,4}): ([^/]+) / ([^/]+) / cut (\w+)(?: / die ([1-6]))?")


def lay_by(record: Record, packs: list[Stated]) -> None:
    for number, pack in enumerate(packs, 1):
        die = f" / die {pack.die}" if pack.die else ""
        record.lines.append(f"# same cards, deal {number}: {' / '.join(map(spell, pack.hands))} / cut {pack.cut}{die}")


def next_pack(record: Record) -> Stated:
    """What was laid by for the next deal, if that is in the first game and the cards still fit its rules."""
    match = record.match
    if match.finished:
        return UNSTATED
    number = len(match.game.deals) + 1 if match.game else 1
    for line in record.lines[: record.starts[0].line if record.starts else None]:
        if (note := _NOTE.fullmatch(line.strip())) and int(note[1]) == number:
            with suppress(CribError):  # it is then a comment like any other
                first, second, cut = parse_cards(note[2]), parse_cards(note[3]), Card.parse(note[4])
                check_distinct((*first, *second, cut))
                if len(first) == len(second) == match.next_settings().hand_size:
                    return Stated((first, second), cut, int(note[5]) if note[5] else None)
    return UNSTATED
