"""Replaying the lines of a record to find its match."""

from collections.abc import Callable, Iterator, Sequence

from retro_crib.record.deal_cards import read_deal_cards
from retro_crib.record.errors import RecordError as RecordError
from retro_crib.record.header import read_header
from retro_crib.record.lines import (
    CARD_KEYWORDS,
    SEATS,
    SETTINGS,
    Statement,
    parse_move,
    parse_switch,
    split_seat,
    words,
)
from retro_crib.record.record import PAUSED, Record, Start, card_lines
from retro_crib.rules.cards import Cards, without
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.deal import Deal
from retro_crib.rules.errors import Illegal, OutOfTurn, Unreadable, quoted
from retro_crib.rules.match import Game, Match, Result
from retro_crib.rules.moves import Move
from retro_crib.rules.pairs import replace_at

_LINES_IN_A_LONG_DEAL = 60


def read(
    lines: list[str],
    each_game: Callable[[Game], None] | None = None,
    known: tuple[Sequence[Start], tuple[Result, ...]] | None = None,
) -> Record:
    """Replay a record's lines. `each_game` is called with every game but the last.

    `known` spares the replay of earlier games. It holds the starts of the first few games, and the results of all but
    the last of those.
    """
    if known:
        starts, results = known
        first_line, settings = starts[-1]
        record = Record(Match(settings, past=results), list(lines), list(starts[:-1]))
    else:
        first_line, settings = read_header(lines)
        record = Record(Match(settings), list(lines))
    reader = _Reader(record, each_game)
    reader.read(first_line, len(lines))
    reader.check_settings()
    if record.lines[-1] == PAUSED:
        record.lines.pop()
    if record.unknown or record.ranks_only:
        # A replay that began at a later game would not learn of the made-up cards, so none is allowed to.
        record.starts.clear()
    return record


def salvage(lines: list[str], bad_line: int) -> Record | None:
    """Return as much of a damaged record as can be read and played on, or None if that holds no deal."""
    while bad_line > 1:
        try:
            record = read(lines[: bad_line - 1])
        except RecordError as error:
            bad_line = min(error.line, bad_line - 1)
            continue
        if record.ranks_only:
            bad_line = record.ranks_only[0] + 1
            continue
        if not record.unknown:
            return record if record.match.game else None
        # The first deal with unknown cards is shortened line by line, until it does not need them.
        bad_line = min(record.unknown[0] + _LINES_IN_A_LONG_DEAL, bad_line - 1)
    return None


def game_of(record: Record, index: int) -> Game:
    """Replay one of a record's games alone."""
    if index == len(record.starts) - 1 and record.match.game:
        return record.match.game
    start = record.starts[index]
    # The earlier results decide what this game was worth.
    reader = _Reader(Record(Match(start.settings, past=record.match.past[:index]), record.lines))
    reader.read(start.line, record.starts[index + 1].line)
    reader.finish_deal()
    assert reader.record.match.game  # The first line that was read is a deal.
    return reader.record.match.game


def _statements_by_deal(lines: list[str], start: int, end: int, names: tuple[str, str]) -> Iterator[list[Statement]]:
    """Yield the statements before the first deal, and then those of each deal."""
    statements: list[Statement] = []
    for index in range(start, end):
        try:
            word, rest = words(lines[index], names)
        except Unreadable as error:
            raise RecordError(index + 1, error, lines[index]) from None
        if word == "deal":
            yield statements
            statements = []
        elif word == "name":
            seat, name = split_seat(rest)
            names = replace_at(names, seat, name)
        if word:
            statements.append(Statement(index, word, rest))
    yield statements


class _Reader:
    """Applies statements to a record's match, and makes the steps that they leave out."""

    def __init__(self, record: Record, each_game: Callable[[Game], None] | None = None) -> None:
        self.record = record
        self.each_game = each_game
        # Settings may contradict each other until the next deal or move, since a later line can still resolve that.
        self.contradiction: RecordError | None = None
        # These two are those of the present deal's `DealCards`.
        self.omitted_toss: Cards = ()
        self.moves: dict[int, Move] = {}
        # The reader has tossed these cards for seat 2, and a later line may still say so.
        self.tossed_without_line: Cards = ()

    def read(self, start: int, end: int) -> None:
        """Read lines a deal at a time, since a deal may state a card after moves that depend on it."""
        lines = self.record.lines
        for statements in _statements_by_deal(lines, start, end, self.record.match.settings.names):
            for statement in statements:
                try:
                    self._apply(statement, statements)
                except (Illegal, Unreadable) as error:
                    raise RecordError(statement.line + 1, error, lines[statement.line]) from None

    def check_settings(self) -> None:
        if self.contradiction:
            raise self.contradiction

    def finish_deal(self) -> None:
        """Make the steps that were left out at the end of a deal."""
        while self._make_omitted_step():
            pass

    def _apply(self, statement: Statement, deal_statements: list[Statement]) -> None:
        line, word, rest = statement
        record = self.record
        record.paused = False
        if word in SEATS:
            self.check_settings()
            self._move(SEATS.index(word), self._parse_move(line, rest))
        elif word == "deal":
            self.check_settings()
            self._deal(deal_statements)
        elif word in CARD_KEYWORDS:
            # Within a deal, such a line has already been read together with the 'deal' line.
            if record.match.game is None:
                raise OutOfTurn(f"a 'deal' line must come before '{word}'")
        elif word in SETTINGS:
            self._set(line, SETTINGS[word], rest)
        elif word == "name":
            self._set(line, word, rest)
        elif word == "helped" and rest in SEATS:
            record.match = record.match.helped(seat=SEATS.index(rest))
        elif word == "helped":
            record.match = record.match.helped(parse_switch(word, rest))
        elif word == PAUSED:
            record.paused = parse_switch(word, rest)
        else:
            raise Unreadable(
                f"{quoted(word)} is not a setting, 'deal', 'hand', 'cut', 'die' or a seat's number or name"
            )

    def _set(self, line: int, name: str, text: str) -> None:
        before = self.record.match
        self.record.match = before.set(name, text)
        if self.record.match.settings.game != before.settings.game:
            raise Illegal(f"the game is already {before.settings.game}")
        try:
            self.record.match.check()
        except Illegal as error:
            # The blame stays with the line that first caused this contradiction.
            is_already_noted = self.contradiction and str(self.contradiction).endswith(str(error))
            if not is_already_noted:
                self.contradiction = RecordError(line + 1, error)
        else:
            self.contradiction = None

    def _deal(self, statements: list[Statement]) -> None:
        self.finish_deal()
        record = self.record
        before = record.match
        line = statements[0].line
        dealer, _ = split_seat(statements[0].rest)
        settings = before.next_settings()
        cards = read_deal_cards(record.lines, statements, settings)
        try:
            record.match = before.dealt(dealer, cards.stated)
        except Illegal as refusal:
            raise Illegal(f"{refusal}{_why_game_may_be_over(before)}") from None

        self.omitted_toss = cards.omitted_toss
        self.moves = cards.moves
        self.tossed_without_line = ()
        if settings.seed:
            record.unstated = ()
        else:
            record.unstated = tuple(part for part in card_lines(record.match.deal) if part not in cards.given_at)
        if "die" in cards.given_at and settings.cube == "off":
            record.idle_dice.append(cards.given_at["die"])
        if cards.stated.unknown:
            record.unknown.append(line)
        if not cards.stated.suited:
            record.ranks_only.append(line)
        if before.open_game is None:
            record.starts.append(Start(line, before.settings))
            if before.game and self.each_game:
                self.each_game(before.game)

    def _parse_move(self, line: int, text: str) -> Move:
        if line in self.moves:
            return self.moves[line]
        if "?" in text:
            raise Unreadable("'?' stands only for a card that seat 2 tossed, and that no line or seed gives")
        return parse_move(text)

    def _move(self, seat: int, move: Move) -> None:
        """Make a move, after as many omitted steps as it takes for it to be legal."""
        if seat == 1 and move.verb == "toss" and set(move.cards) <= set(self.tossed_without_line):
            # This toss has been made already. It was only written down when the crib was shown.
            self.tossed_without_line = without(self.tossed_without_line, move.cards)
            return
        refusals: list[Illegal] = []
        while True:
            try:
                self._play(seat, move)
                return
            except Illegal as refusal:
                refusals.append(refusal)
            before = self.record.match
            if not self._make_omitted_step():
                raise _most_telling(refusals)
            if _pile_count(before.deal) != _pile_count(self.record.match.deal):
                refusals.clear()  # What was wrong with the move on a pile that has since ended is not the cause.

    def _make_omitted_step(self) -> bool:
        """Make one step that the record may leave out, and return whether there was one."""
        game = self.record.match.game
        if game is None:
            return False
        deal = game.deal
        if self.omitted_toss and deal.owed(1) and not deal.owed(0):
            self.tossed_without_line = without(self.omitted_toss, deal.tossed[1])
            self._play(1, Move("toss", self.tossed_without_line))
            return True
        seat = deal.turn
        if seat is None:
            return False
        move = deal.implied
        if move is None:
            return False
        self._play(seat, move)
        return True

    def _play(self, seat: int, move: Move) -> None:
        """Make a move, unless it depends on a part of the pack that is neither stated nor seeded."""
        unstated = self.record.unstated
        if unstated and f"hand {seat + 1}" in unstated:
            # Seat 2's moves can give its cards, but only beside seat 1's hand, so that is asked for first.
            self._require("hand 1")
            self._require("hand 2")
        if unstated and move.verb != "toss":
            self._require("cut")
        match = self.record.match.play(seat, move)
        if unstated and match.deal.turn is None:
            self._require("die")
        self.record.match = match

    def _require(self, part: str) -> None:
        if part in self.record.unstated:
            raise Illegal(f"this deal has no '{part}' line, and the game has no seed to take it from")


def _why_game_may_be_over(match: Match) -> str:
    """Return a remark for a refused deal, if points that could not be counted may have ended the game at the table."""
    deals = match.open_game.deals if match.open_game else ()
    if any(deal.crib_unknown for deal in deals):
        return "; if the game was over, an earlier crib needs its cards or a claim"
    if any(not deal.pack.suited for deal in deals):
        return "; if a flush or nobs ended the game, the deal that scored it needs its suits"
    return ""


def _pile_count(deal: Deal) -> int:
    return len(deal.piles) if isinstance(deal, ClassicDeal) else 0


def _most_telling(refusals: list[Illegal]) -> Illegal:
    """Choose the first refusal that is about the move itself, or else the last that is about its timing."""
    for refusal in refusals:
        if not isinstance(refusal, OutOfTurn):
            return refusal
    return refusals[-1]
