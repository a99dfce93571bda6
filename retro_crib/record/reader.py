"""From lines of text to a match."""

from collections.abc import Callable, Sequence

from retro_crib.record.lines import CARD_LINES, SEATS, SETTINGS, Line, header, parse_move, switch, words
from retro_crib.record.lines import RecordError as RecordError
from retro_crib.record.record import PAUSED, Record, Start, card_lines
from retro_crib.record.unseen import complete, parse_seen
from retro_crib.rules.cards import Card, Cards, check_distinct, without
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.deal import Deal
from retro_crib.rules.errors import CribError, Illegal, OutOfTurn, Unreadable, quoted
from retro_crib.rules.match import Game, Match, Result
from retro_crib.rules.moves import Move, parse_number
from retro_crib.rules.pairs import replace_at
from retro_crib.rules.shuffle import UNSTATED, Stated

_LONG_DEAL = 60  # lines
_ONLY_SEAT_2 = "only seat 2's cards may be unknown"


def _counts(deal: Deal) -> int:
    return len(deal.piles) if isinstance(deal, ClassicDeal) else 0


class _Reader:
    def __init__(self, record: Record, each_game: Callable[[Game], None] | None = None) -> None:
        self.record = record
        self.each_game = each_game
        self.contradiction: RecordError | None = None  # between settings; the next line may still resolve it
        self.toss: Cards = ()  # seat 2's, where the deal does not give it before the play
        self.tossed: Cards = ()  # those of them that were tossed without a line, which may still come
        self.masked: dict[int, Move] = {}

    def _fault(self, place: int, cause: CribError) -> RecordError:
        return RecordError(place + 1, cause, self.record.lines[place])

    def read(self, first: int, end: int) -> None:
        """Read these lines a deal at a time, since a deal may state a card after moves that came before it."""
        block: list[Line] = []
        names = self.record.match.settings.names
        for place in range(first, end):
            try:
                word, rest = words(self.record.lines[place], names)
            except Unreadable as error:
                raise self._fault(place, error) from None
            if word == "deal":
                self._block(block)
                block = []
            elif word == "name":
                names = replace_at(names, SEATS.index(rest[0]), rest[2:])
            if word:
                block.append(Line(place, word, rest))
        self._block(block)

    def _block(self, block: list[Line]) -> None:
        for line in block:
            try:
                self.record.paused = line.word == PAUSED and switch(PAUSED, line.rest)
                self._line(line, block)
            except (Illegal, Unreadable) as error:
                raise self._fault(line.place, error) from None

    def _line(self, line: Line, block: list[Line]) -> None:
        place, word, rest = line
        if word in SEATS:
            self.check_settings()
            if "?" in rest and place not in self.masked:
                raise Unreadable("'?' stands only for a card that seat 2 tossed, and that no line or seed gives")
            self._move(SEATS.index(word), self.masked.get(place) or parse_move(rest))
        elif word == "deal":
            self.check_settings()
            self._deal(place, SEATS.index(rest[0]), block)
        elif word in SETTINGS or word == "name":
            self._set(place, SETTINGS.get(word, word), rest)
        elif word == "helped" and rest in ("1", "2"):
            self.record.match = self.record.match.helped(seat=int(rest) - 1)
        elif word == "helped":
            self.record.match = self.record.match.helped(switch(word, rest))
        elif word in CARD_LINES and self.record.match.game is None:
            raise OutOfTurn(f"a 'deal' line must come before '{word}'")
        elif word not in (PAUSED, *CARD_LINES):
            raise Unreadable(
                f"{quoted(word)} is not a setting, 'deal', 'hand', 'cut', 'die' or a seat's number or name"
            )

    def _set(self, index: int, name: str, text: str) -> None:
        before = self.record.match
        self.record.match = before.set(name, text)
        if self.record.match.settings.game != before.settings.game:
            raise Illegal(f"the game is already {before.settings.game}")
        try:
            self.record.match.check()
        except Illegal as error:
            if not (self.contradiction and str(self.contradiction).endswith(str(error))):
                self.contradiction = RecordError(index + 1, error)
        else:
            self.contradiction = None

    def check_settings(self) -> None:
        if self.contradiction:
            raise self.contradiction

    def _step(self) -> bool:
        """Carry out one step that was left out, if there is one."""
        deal = self.record.match.deal
        if self.toss and deal.owed(1) and not deal.owed(0):
            self.tossed = without(self.toss, deal.tossed[1])
            self._play(1, Move("toss", self.tossed))
            return True
        if deal.turn is None or (move := deal.implied) is None:
            return False
        self._play(deal.turn, move)
        return True

    def finish_deal(self) -> None:
        while self.record.match.game and self._step():
            pass

    def _deal(self, place: int, dealer: int, block: list[Line]) -> None:
        self.finish_deal()
        record, before = self.record, self.record.match
        stated, named = self._cards(block)
        try:
            record.match = before.dealt(dealer, stated)
        except Illegal as refusal:
            if before.open_game and any(deal.crib_unknown for deal in before.open_game.deals):
                raise Illegal(f"{refusal}; if the game was over, an earlier crib needs its cards or a claim") from None
            raise
        seeded = record.match.game and record.match.game.settings.seed
        record.unstated = () if seeded else tuple(name for name in card_lines(record.match.deal) if name not in named)
        if stated.unknown:
            record.unknown.append(place)
        if before.open_game is None:
            record.starts.append(Start(place, before.settings))
            if before.game and self.each_game:
                self.each_game(before.game)

    def _cards(self, block: list[Line]) -> tuple[Stated, dict[str, int]]:
        """The cards of a deal, and the place of each line that gives some."""
        stated, named, settings = UNSTATED, {}, self.record.match.next_settings()
        for place, word, rest in block:
            if word in CARD_LINES:
                try:
                    name, stated = self._state(stated, word, rest)
                    if name in named:
                        raise Illegal(f"this deal states '{name}' twice")
                except (Illegal, Unreadable) as error:
                    raise self._fault(place, error) from None
                named[name] = place
        if "die" in named and settings.cube == "off":
            self.record.idle_dice.append(named["die"])
        completed = None if settings.seed else complete(stated, block, settings, "hand 2" in named)
        self.toss, self.tossed, self.masked = (), (), {}
        if completed:
            stated, self.toss, self.masked = completed
            named.setdefault("hand 2", block[0].place)
        if "hand 2" in named and len(stated.hands[1]) < settings.hand_size:
            why = "the game has a seed" if settings.seed else "this deal has no 'hand 1' line"
            raise self._fault(
                named["hand 2"], Illegal(f"'hand 2' must list all {settings.hand_size} cards, since {why}")
            )
        return stated, named

    def _state(self, stated: Stated, name: str, rest: str) -> tuple[str, Stated]:
        settings = self.record.match.settings
        if name == "hand":
            seat, (cards, unseen) = SEATS.index(rest[0]), parse_seen(rest[2:])
            if len(cards) + unseen > settings.hand_size:
                raise Illegal(f"a hand in this game has {settings.hand_size} cards, not {len(cards) + unseen}")
            if seat == 0 and len(cards) < settings.hand_size:
                raise Illegal(f"a hand in this game has {settings.hand_size} cards, not {len(cards)}; {_ONLY_SEAT_2}")
            name, stated = f"hand {seat + 1}", stated._replace(hands=replace_at(stated.hands, seat, cards))
        elif name == "cut":
            stated = stated._replace(cut=Card.parse(rest))
        elif settings.has("cube"):
            stated = stated._replace(die=parse_number(rest, 1, 6, "the die"))
        else:
            raise Illegal("classic cribbage has no die")
        check_distinct((*stated.hands[0], *stated.hands[1], *([stated.cut] if stated.cut else [])))
        return name, stated

    def _move(self, seat: int, move: Move) -> None:
        """Make a move, after as many steps that were left out as it takes for it to be legal."""
        if self.tossed and (seat, move.verb) == (1, "toss") and not without(move.cards, self.tossed):
            self.tossed = without(self.tossed, move.cards)  # it was written down when the crib showed it
            return None
        refusals: list[Illegal] = []
        while True:
            try:
                return self._play(seat, move)
            except Illegal as refusal:
                refusals.append(refusal)
            before = self.record.match.game and self.record.match.deal
            if not (before and self._step()):
                raise next((refusal for refusal in refusals if not isinstance(refusal, OutOfTurn)), refusals[-1])
            if _counts(before) != _counts(self.record.match.deal):
                refusals.clear()  # what was wrong with it in a count that has ended is not the cause

    def _play(self, seat: int, move: Move) -> None:
        if self.record.unstated:
            # Seat 2's moves give its cards, but only beside seat 1's hand.
            hands = ["hand 1", "hand 2"] if f"hand {seat + 1}" in self.record.unstated else []
            self._require([*hands, *(["cut"] if move.verb != "toss" else [])])
        match = self.record.match.play(seat, move)
        if self.record.unstated and match.deal.turn is None:
            self._require(["die"])
        self.record.match = match

    def _require(self, names: Sequence[str]) -> None:
        for name in names:
            if name in self.record.unstated:
                raise Illegal(f"this deal has no '{name}' line, and the game has no seed to take it from")


def read(
    lines: list[str],
    each_game: Callable[[Game], None] | None = None,
    known: tuple[Sequence[Start], tuple[Result, ...]] | None = None,
) -> Record:
    """Replay a record's lines. `each_game` is given every game but the last.

    `known` spares the replay of earlier games: the starts of some games, and the results of all but the last of them.
    """
    if known:
        (*starts, (first, settings)), past = known
    else:
        (first, settings), starts, past = header(lines), [], ()
    record = Record(Match(settings, None, past), list(lines), starts)
    reader = _Reader(record, each_game)
    reader.read(first, len(lines))
    reader.check_settings()
    if record.lines[-1] == PAUSED:
        record.lines.pop()
    if record.unknown:
        record.starts.clear()  # whoever began at a later game would not learn of the stand-ins
    return record


def salvage(lines: list[str], bad_line: int) -> Record | None:
    """As much of a damaged record as can be read and played on, if that holds a deal."""
    while bad_line > 1:
        try:
            record = read(lines[: bad_line - 1])
        except RecordError as error:
            bad_line = min(error.line, bad_line - 1)
        else:
            if not record.unknown:
                return record if record.match.game else None
            bad_line = min(record.unknown[0] + _LONG_DEAL, bad_line - 1)
    return None


def game_of(record: Record, index: int) -> Game:
    """One of a record's games, replayed alone."""
    if index == len(record.starts) - 1 and record.match.game:
        return record.match.game
    start = record.starts[index]
    reader = _Reader(Record(Match(start.settings), record.lines))
    reader.read(start.line, record.starts[index + 1].line)
    reader.finish_deal()
    assert reader.record.match.game  # the first line read was a deal
    return reader.record.match.game
