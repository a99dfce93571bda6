"""The cards of one deal, gathered from its lines before any of its moves is replayed."""

from collections.abc import Sequence
from typing import NamedTuple

from retro_crib.record.errors import RecordError
from retro_crib.record.lines import CARD_KEYWORDS, SEATS, Statement, parse_move, split_seat
from retro_crib.record.ranks_only import with_made_up_suits
from retro_crib.record.unseen import complete, parse_seen
from retro_crib.rules.cards import Card, Cards, check_distinct
from retro_crib.rules.errors import Illegal, Unreadable
from retro_crib.rules.moves import Move, parse_number
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import UNSTATED, Stated


class DealCards(NamedTuple):
    """What a deal's lines say of its pack."""

    stated: Stated
    given_at: dict[str, int]  # This maps "hand 1", "hand 2", "cut" and "die" to the index of the line that gives each.
    omitted_toss: Cards  # Seat 2 has to toss these, since the play begins before a line does so.
    moves: dict[int, Move]  # By line, these are the moves that are written without their cards or their suits.


def read_deal_cards(lines: Sequence[str], statements: list[Statement], settings: Settings) -> DealCards:
    """Gather the cards from a deal's statements, the first of which is its 'deal' line."""
    rewritten = with_made_up_suits(lines, statements, settings)
    if rewritten is None:
        return _read_suited_cards(lines, statements, settings)
    cards = _read_suited_cards(lines, rewritten, settings)
    moves = {}
    for written, (line, word, rest) in zip(statements, rewritten, strict=True):
        if word in SEATS and rest != written.rest and "?" not in rest:
            moves[line] = parse_move(rest)
    return cards._replace(stated=cards.stated._replace(suited=False), moves=moves | cards.moves)


def _read_suited_cards(lines: Sequence[str], statements: list[Statement], settings: Settings) -> DealCards:
    stated, given_at = _read_card_lines(lines, statements, settings)
    if not settings.seed:
        completed = complete(stated, statements, settings, "hand 2" in given_at)
        if completed:
            given_at.setdefault("hand 2", statements[0].line)
            return DealCards(completed.stated, given_at, completed.omitted_toss, completed.hidden_tosses)
    if "hand 2" in given_at and len(stated.hands[1]) < settings.hand_size:
        reason = "the game has a seed" if settings.seed else "this deal has no 'hand 1' line"
        cause = Illegal(f"'hand 2' must list all {settings.hand_size} cards, since {reason}")
        raise RecordError(given_at["hand 2"] + 1, cause)
    return DealCards(stated, given_at, (), {})


def _read_card_lines(
    lines: Sequence[str], statements: list[Statement], settings: Settings
) -> tuple[Stated, dict[str, int]]:
    stated = UNSTATED
    given_at: dict[str, int] = {}
    for line, word, rest in statements:
        if word not in CARD_KEYWORDS:
            continue
        part = f"hand {rest[0]}" if word == "hand" else word
        try:
            stated = _with_card_line(stated, word, rest, settings)
            check_distinct(stated.cards)
            if part in given_at:
                raise Illegal(f"this deal states '{part}' twice")
        except (Illegal, Unreadable) as error:
            raise RecordError(line + 1, error, lines[line]) from None
        given_at[part] = line
    return stated, given_at


def _with_card_line(stated: Stated, word: str, rest: str, settings: Settings) -> Stated:
    if word == "hand":
        seat, text = split_seat(rest)
        hand = _parse_hand(seat, text, settings.hand_size)
        return stated._replace(hands=replace_at(stated.hands, seat, hand))
    if word == "cut":
        return stated._replace(cut=Card.parse(rest))
    if not settings.has("cube"):
        raise Illegal("classic cribbage has no die")
    return stated._replace(die=parse_number(rest, 1, 6, "the die"))


def _parse_hand(seat: int, text: str, size: int) -> Cards:
    cards, unseen = parse_seen(text)
    if len(cards) + unseen > size:
        raise Illegal(f"a hand in this game has {size} cards, not {len(cards) + unseen}")
    if seat == 0 and len(cards) < size:
        raise Illegal(f"a hand in this game has {size} cards, not {len(cards)}; only seat 2's cards may be unknown")
    return cards
