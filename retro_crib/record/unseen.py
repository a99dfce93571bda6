"""Seat 2's cards in a game from a real table, where seat 1 wrote down only those that it saw.

The rules need a whole hand, so stand-ins fill it up. The pack lists them as `unknown`, and none is scored or shown.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from retro_crib.record.lines import SEATS, Line, parse_move, split
from retro_crib.rules.cards import DECK, Card, Cards, parse_cards, without
from retro_crib.rules.errors import CribError
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import Stated
from retro_crib.rules.views import TOSSES


class Completed(NamedTuple):
    stated: Stated
    toss: Cards  # for the reader to toss, if the play begins without them
    masked: dict[int, Move]  # by their place, the tosses that were written without their cards


def parse_seen(text: str) -> tuple[Cards, int]:
    """The cards named, and how many words of question marks stand for others."""
    words = text.replace(",", " ").split()
    named = [word for word in words if word.strip("?")]
    return parse_cards(" ".join(named)), len(words) - len(named)


def _moves(block: list[Line]) -> Iterator[tuple[Line, Move, int]]:
    """Each move, with the number of cards that it leaves unnamed."""
    for line in block:
        if line.word in SEATS:
            with suppress(CribError):  # the reader reports it when it gets there
                verb, rest = split(line.rest)
                if (line.word, verb) == ("2", "toss"):
                    cards, masked = parse_seen(rest)
                    yield line, Move("toss", cards), masked if cards else masked or 1
                else:
                    yield line, parse_move(line.rest), 0


def complete(stated: Stated, block: list[Line], settings: Settings, has_line: bool) -> Completed | None:
    """Seat 2's hand, from its line and the deal's moves. None if the deal can be read as it stands."""
    size, listed, moves = settings.hand_size, stated.hands[1], list(_moves(block))
    theirs = [(line, move, masked) for line, move, masked in moves if line.word == "2" and (move.cards or masked)]
    in_order = settings.has("look-ahead") and not settings.look_ahead  # the cards are turned up one by one
    tosses = TOSSES if settings.crib or not settings.has("crib") else 0
    opening = next((line.place for line, move, _ in moves if move.verb != "toss"), None)
    early = sum(len(move.cards) for line, move, _ in theirs if opening is not None and line.place < opening)
    # Beside a whole hand, a missing toss is taken for a slip until that seat moves.
    skipped = not in_order and opening is not None and early < tosses and bool(len(listed) < size or theirs)
    hidden = skipped or any(masked for _, _, masked in theirs)
    if not stated.hands[0] or not (hidden or (len(listed) < size and (has_line or theirs))):
        return None

    others = (*stated.hands[0], *([stated.cut] if stated.cut else []))
    known, laid, tossed = list(listed), list[Card](), list[Card]()
    for _, move, _ in theirs:
        group, room = (tossed, tosses) if move.verb == "toss" else (laid, size - tosses)
        for card in without(move.cards, others):  # any card that does not fit is refused at its own line
            if card not in laid + tossed and len(group) < room and (card in known or len(known) < size):
                group.append(card)
                known += [] if card in known else [card]

    # High cards are held, since they allow every go that any card would.
    stand_ins = without(DECK, (*others, *known))[::-1][: size - len(known)]
    loose = tuple(card for card in known if card not in laid + tossed)
    unnamed = tuple(sorted((*loose, *stand_ins))[: tosses - len(tossed)])
    unplaced = loose if hidden and unnamed and len(laid) < size - tosses else ()

    spare, masks, moved = list(unnamed), {}, list[Card]()
    for line, move, masked in theirs:
        if 0 < masked <= len(spare):
            masks[line.place] = move = Move("toss", (*move.cards, *(spare.pop() for _ in range(masked))))
        moved += move.cards
    whole = (*listed, *sorted(without((*known, *stand_ins), listed)))
    if in_order:
        whole = tuple(card for card in dict.fromkeys((*moved, *whole)) if card in whole)
    toss = tuple(card for card in whole if card in tossed or card in unnamed) if skipped else ()
    return Completed(stated._replace(hands=(stated.hands[0], whole), unknown=(*stand_ins, *unplaced)), toss, masks)
