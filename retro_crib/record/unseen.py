"""Seat 2's cards in a game from a real table, where seat 1 wrote down only those that it saw.

The rules need a whole hand, so stand-ins fill it up. The pack lists them as `unknown`, and none is scored or shown.
"""

import re
from typing import NamedTuple

from retro_crib.record.lines import SEATS, Statement, parse_move, split
from retro_crib.rules.cards import DECK, Card, Cards, parse_cards, without
from retro_crib.rules.errors import CribError
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import Stated
from retro_crib.rules.views import TOSSES

_QUESTION_MARKS = re.compile(r"(?<![^\s,-])\?+(?![^\s,-])")  # They stand alone between spaces, commas or hyphens.


class Completed(NamedTuple):
    """A deal's cards with seat 2's hand filled up, and the tosses that the reader needs to go with them."""

    stated: Stated
    omitted_toss: Cards  # Seat 2 has to toss these, since the play begins before a line does so.
    hidden_tosses: dict[int, Move]  # These replace the tosses that were written without their cards, by line.


class _WrittenMove(NamedTuple):
    line: int
    seat: int
    move: Move
    hidden: int  # The line leaves this many of the move's cards unnamed.


def remove_question_marks(text: str) -> tuple[str, int]:
    """Return the text without the question marks that stand for unseen cards, and how many cards they stood for."""
    if "?" not in text:
        return text, 0
    return _QUESTION_MARKS.subn(" ", text)


def parse_seen(text: str) -> tuple[Cards, int]:
    """Return the cards that are named, and how many others are written as question marks."""
    named, hidden = remove_question_marks(text)
    return parse_cards(" ".join(named.replace(",", " ").split())), hidden


def complete(stated: Stated, statements: list[Statement], settings: Settings, has_hand_line: bool) -> Completed | None:
    """Work out seat 2's hand from its 'hand' line and its moves. Return None if the deal can be read as it stands."""
    if not stated.hands[0]:
        return None
    moves = _written_moves(statements)
    own_moves = [written for written in moves if written.seat == 1 and (written.move.cards or written.hidden)]
    is_partial = len(stated.hands[1]) < settings.hand_size
    # Beside a whole hand, a missing toss is taken for a slip until seat 2 moves.
    omits_toss = (is_partial or bool(own_moves)) and _play_begins_before_toss(moves, settings)
    hides_toss = omits_toss or any(written.hidden for written in own_moves)
    needs_cards = is_partial and (has_hand_line or bool(own_moves))
    if not (hides_toss or needs_cards):
        return None

    hand = _Hand(stated, settings)
    for written in own_moves:
        hand.learn_from(written.move)
    hidden_tosses = _fill_hidden_tosses(own_moves, hand.unnamed_tosses())

    cards = hand.cards()
    if _is_turned_up_in_order(settings):
        moves_made = [hidden_tosses.get(written.line, written.move) for written in own_moves]
        cards = _in_order_of_moves(cards, moves_made)
    unknown = hand.stand_ins()
    if hides_toss:
        unknown += hand.tossed_or_held()
    omitted_toss: Cards = ()
    if omits_toss:
        crib_cards = (*hand.tossed, *hand.unnamed_tosses())
        omitted_toss = tuple(card for card in cards if card in crib_cards)
    return Completed(stated._replace(hands=(stated.hands[0], cards), unknown=unknown), omitted_toss, hidden_tosses)


class _Hand:
    """What a deal's lines tell of seat 2's hand."""

    def __init__(self, stated: Stated, settings: Settings) -> None:
        self.size = settings.hand_size
        self.toss_size = _toss_size(settings)
        self.listed = stated.hands[1]
        self.cards_elsewhere = without(stated.cards, self.listed)
        self.known = list(self.listed)
        self.played: list[Card] = []
        self.tossed: list[Card] = []

    def learn_from(self, move: Move) -> None:
        """Note the cards of a move. One that cannot be in the hand is passed over, and is refused at its own line."""
        if move.verb == "toss":
            group = self.tossed
            room = self.toss_size
        else:
            group = self.played
            room = self.size - self.toss_size
        for card in without(move.cards, self.cards_elsewhere):
            if card in self.played or card in self.tossed or len(group) >= room:
                continue
            if card not in self.known and len(self.known) < self.size:
                self.known.append(card)
            if card in self.known:
                group.append(card)

    def stand_ins(self) -> Cards:
        """Return the cards that fill up the hand. They are high, since those allow every go that any card would."""
        unseen = without(DECK, (*self.cards_elsewhere, *self.known))
        highest_first = unseen[::-1]
        return highest_first[: self.size - len(self.known)]

    def cards(self) -> Cards:
        """Return the whole hand, beginning with the cards that its line lists."""
        unlisted = without((*self.known, *self.stand_ins()), self.listed)
        return (*self.listed, *sorted(unlisted))

    def unnamed_tosses(self) -> Cards:
        """Choose the tossed cards that no line names. They are the lowest, so that the high cards are held."""
        candidates = sorted((*self._unmoved(), *self.stand_ins()))
        return tuple(candidates[: self.toss_size - len(self.tossed)])

    def tossed_or_held(self) -> Cards:
        """Return the known cards of which the lines do not tell whether they went to the crib."""
        has_cards_to_play = len(self.played) < self.size - self.toss_size
        if has_cards_to_play and self.unnamed_tosses():
            return self._unmoved()
        return ()

    def _unmoved(self) -> Cards:
        return without(tuple(self.known), (*self.played, *self.tossed))


def _toss_size(settings: Settings) -> int:
    is_without_crib = settings.has("crib") and not settings.crib
    return 0 if is_without_crib else TOSSES


def _is_turned_up_in_order(settings: Settings) -> bool:
    return settings.has("look-ahead") and not settings.look_ahead


def _written_moves(statements: list[Statement]) -> list[_WrittenMove]:
    moves = []
    for statement in statements:
        if statement.word in SEATS:
            try:
                moves.append(_written_move(statement))
            except CribError:
                continue  # The reader reports the fault when it comes to that line.
    return moves


def _written_move(statement: Statement) -> _WrittenMove:
    seat = SEATS.index(statement.word)
    verb, rest = split(statement.rest)
    if seat == 0 or verb != "toss":
        return _WrittenMove(statement.line, seat, parse_move(statement.rest), 0)
    cards, hidden = parse_seen(rest)
    if not cards and not hidden:
        hidden = 1  # A bare "2 toss" stands for one card.
    return _WrittenMove(statement.line, seat, Move("toss", cards), hidden)


def _play_begins_before_toss(moves: list[_WrittenMove], settings: Settings) -> bool:
    """Return whether seat 2 had to toss before the play, and the lines up to there do not name all those cards."""
    if _is_turned_up_in_order(settings):
        return False
    named = 0
    for written in moves:
        if written.move.verb != "toss":
            return named < _toss_size(settings)
        if written.seat == 1:
            named += len(written.move.cards)
    return False


def _fill_hidden_tosses(moves: list[_WrittenMove], cards: Cards) -> dict[int, Move]:
    """Share the cards out among the tosses that hide some, for as long as there are enough."""
    spare = list(cards)
    filled = {}
    for written in moves:
        if 0 < written.hidden <= len(spare):
            added = [spare.pop() for _ in range(written.hidden)]
            filled[written.line] = Move("toss", (*written.move.cards, *added))
    return filled


def _in_order_of_moves(hand: Cards, moves: list[Move]) -> Cards:
    moved = [card for move in moves for card in move.cards if card in hand]
    return tuple(dict.fromkeys((*moved, *hand)))
