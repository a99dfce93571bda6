"""From lines of text to a match."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

from retro_crib.rules.cards import Card, check_distinct, parse_cards, plain
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.deal import Deal, put
from retro_crib.rules.errors import CribError, Illegal, OutOfTurn, Unreadable, quoted
from retro_crib.rules.match import Game, Match, Result
from retro_crib.rules.moves import Move, parse_number
from retro_crib.rules.record import PAUSED, VERSION, Record, Start, card_lines
from retro_crib.rules.settings import NAMES, Settings
from retro_crib.rules.shuffle import UNSTATED, Stated

_KEYWORD = re.compile(r"[\s:]*([^\s:]*)[\s:]*(.*)", re.DOTALL)
_SETTINGS = {name.replace("-", joint): name for name in NAMES for joint in ("-", "_", "")}
_CARD_LINES = ("hand", "cut", "die")
_parse_move = lru_cache(maxsize=8192)(Move.parse)


class RecordError(CribError):
    """A fault on one line of a record, counted from 1."""

    def __init__(self, line: int, cause: CribError) -> None:
        kind = "not legal" if isinstance(cause, Illegal) else "cannot be read"
        super().__init__(f"line {line}: {kind}: {cause}")
        self.line = line


@lru_cache(maxsize=8192)
def _split(line: str) -> tuple[str, str]:
    """A line's first word in lower case, and the rest up to any comment."""
    found = _KEYWORD.match(plain(line).partition("#")[0])
    assert found  # the pattern matches any text
    return found[1].lower(), found[2].strip()


@lru_cache(maxsize=16)
def _seat(word: str) -> int:
    return parse_number(word.rstrip(","), 1, 2, "a seat") - 1


def _counts(deal: Deal) -> int:
    return len(deal.piles) if isinstance(deal, ClassicDeal) else 0


@contextmanager
def _on_line(index: int) -> Iterator[None]:
    try:
        yield
    except (Illegal, Unreadable) as error:
        raise RecordError(index + 1, error) from None


class _Reader:
    def __init__(self, record: Record, each_game: Callable[[Game], None] | None = None) -> None:
        self.record = record
        self.each_game = each_game
        self.contradiction: RecordError | None = None  # between settings; the next line may still resolve it

    def read(self, first: int, end: int) -> None:
        """Read these lines a deal at a time, since a deal may state a card after moves that came before it."""
        block: list[tuple[int, str, str]] = []
        for index in range(first, end):
            word, rest = _split(line) if (line := self.record.lines[index]) else ("", "")
            if word == "deal":
                self._block(block)
                block = []
            if word:
                block.append((index, word, rest))
        self._block(block)

    def _block(self, block: list[tuple[int, str, str]]) -> None:
        for index, word, rest in block:
            self.record.paused = word == PAUSED
            try:
                self._line(index, word, rest, block)
            except (Illegal, Unreadable) as error:
                raise RecordError(index + 1, error) from None

    def _line(self, index: int, word: str, rest: str, block: list[tuple[int, str, str]]) -> None:
        if word[0].isdigit():
            self.check_settings()
            self._move(_seat(word), _parse_move(rest))
        elif word == "deal":
            self.check_settings()
            self._deal(index, _seat(rest), block)
        elif word in _SETTINGS:
            self._set(index, _SETTINGS[word], rest)
        elif word == "helped":
            self.record.match = self.record.match.helped()
        elif word in _CARD_LINES and self.record.match.game is None:
            raise OutOfTurn(f"a 'deal' line must come before '{word}'")
        elif word not in (PAUSED, *_CARD_LINES):
            raise Unreadable(f"{quoted(word)} is not a setting, 'deal', 'hand', 'cut', 'die' or a seat's number")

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
        if deal.turn is None or (move := deal.implied) is None:
            return False
        self._play(deal.turn, move)
        return True

    def finish_deal(self) -> None:
        while self.record.match.game and self._step():
            pass

    def _deal(self, index: int, dealer: int, block: list[tuple[int, str, str]]) -> None:
        self.finish_deal()
        record, before = self.record, self.record.match
        stated, named = UNSTATED, set()
        for line, word, rest in block:
            if word in _CARD_LINES:
                with _on_line(line):
                    name, stated = self._state(stated, word, rest)
                    if name in named:
                        raise Illegal(f"this deal states '{name}' twice")
                    named.add(name)
        record.match = before.dealt(dealer, stated)
        seeded = record.match.game and record.match.game.settings.seed
        record.unstated = () if seeded else tuple(name for name in card_lines(record.match.deal) if name not in named)
        if before.open_game is None:
            record.starts.append(Start(index, before.settings))
            if before.game and self.each_game:
                self.each_game(before.game)

    def _state(self, stated: Stated, name: str, rest: str) -> tuple[str, Stated]:
        settings = self.record.match.settings
        if name == "hand":
            word, rest = _split(rest)
            seat, cards = _seat(word), parse_cards(rest)
            if len(cards) != settings.hand_size:
                raise Illegal(f"a hand in this game has {settings.hand_size} cards, not {len(cards)}")
            name, stated = f"hand {seat + 1}", stated._replace(hands=put(stated.hands, seat, cards))
        elif name == "cut":
            stated = stated._replace(cut=Card.parse(rest.strip(",")))
        elif settings.has("cube"):
            stated = stated._replace(die=parse_number(rest, 1, 6, "the die"))
        else:
            raise Illegal("classic cribbage has no die")
        check_distinct((*stated.hands[0], *stated.hands[1], *([stated.cut] if stated.cut else [])))
        return name, stated

    def _move(self, seat: int, move: Move) -> None:
        """Make a move, after as many steps that were left out as it takes for it to be legal."""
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
            self._require([f"hand {seat + 1}", *(["cut"] if move.verb != "toss" else [])])
        match = self.record.match.play(seat, move)
        if self.record.unstated and match.deal.turn is None:
            self._require(["die"])
        self.record.match = match

    def _require(self, names: Sequence[str]) -> None:
        for name in names:
            if name in self.record.unstated:
                raise Illegal(f"this deal has no '{name}' line, and the game has no seed to take it from")


def _header(lines: list[str]) -> tuple[int, Settings]:
    """The index of the line after the version's, and the default settings of the record's game."""
    spoken = ((index, *words) for index, line in enumerate(lines) if (words := _split(line))[0])
    first, word, rest = next(spoken, (0, "", ""))
    with _on_line(first):
        if not word:
            raise Unreadable("the record is empty")
        if word != "retro-crib":
            raise Unreadable(f"a record begins with 'retro-crib {VERSION}', not {quoted(word)}")
        if (version := parse_number(rest, 1, 10**9, "the format's version")) > VERSION:
            raise Unreadable(f"format version {version} is newer than this program's {VERSION}; upgrade Retro Crib")
    index = first
    for index, word, rest in spoken:
        if word == "game":
            with _on_line(index):
                return first + 1, Settings.of(Settings().set("game", rest).game)
        if word == "deal":
            break
    raise RecordError(index + 1, Unreadable("'game grid' or 'game classic' is missing from the top"))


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
        (first, settings), starts, past = _header(lines), [], ()
    record = Record(Match(settings, None, past), list(lines), starts)
    reader = _Reader(record, each_game)
    reader.read(first, len(lines))
    reader.check_settings()
    if record.lines[-1] == PAUSED:
        record.lines.pop()
    return record


def salvage(lines: list[str], bad_line: int) -> Record | None:
    """As much of a damaged record as can be read, if that holds a deal."""
    while bad_line > 1:
        try:
            record = read(lines[: bad_line - 1])
        except RecordError as error:
            bad_line = min(error.line, bad_line - 1)
        else:
            return record if record.match.game else None
    return None


def game_of(record: Record, index: int) -> Game:
    """One of a record's games, replayed alone."""
    if index == len(record.starts) - 1 and record.match.game:
        return record.match.game
    start = record.starts[index]
    reader = _Reader(replace(record, match=Match(start.settings), starts=[]))
    reader.read(start.line, record.starts[index + 1].line)
    reader.finish_deal()
    assert reader.record.match.game  # the first line read was a deal
    return reader.record.match.game
