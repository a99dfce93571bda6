"""Duplicate play: two players meet on the same cards from both seats."""

import json
import time
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import NamedTuple

from retro_crib.players.arena.engines import Engine, Forfeit
from retro_crib.players.arena.protocol import write_request
from retro_crib.players.catalogue import judge_of, players_of
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError, quoted
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import View

COMMAND_PREFIX = "cmd:"  # A player whose name begins with this is another program.


@dataclass(frozen=True)
class Contest:
    settings: Settings  # each pair's seed is this seed and the pair's number
    names: tuple[str, str]
    one_deal: bool = False  # whether each game stops after its first deal
    timeout: float = 10.0
    records: bool = False
    without_luck: bool = False  # whether what the cards were worth is taken out of each outcome

    def check(self) -> None:
        known = players_of(self.settings.game).levels
        for name in self.names:
            if name not in known and not name.startswith(COMMAND_PREFIX):
                raise CribError(
                    f"{quoted(name)} is not a player; choose from {', '.join(known)} or {COMMAND_PREFIX}COMMAND"
                )


class Outcome(NamedTuple):
    """One game, as the first-named player sees it."""

    win: float  # a draw is a half
    margin: float
    deals: int
    record: str
    games: float = 0  # won less lost, with lurches


class Pair(NamedTuple):
    number: int
    games: tuple[Outcome, Outcome]
    seconds: tuple[list[float], list[float]]  # each player's thinking, on every move that had a choice


class Side:
    """A player in the arena, with its clock."""

    def __init__(self, name: str, contest: Contest, stack: ExitStack) -> None:
        self.name = name
        self.level = contest.settings.level
        self.seconds: list[float] = []
        self._player: Callable[[View], Move]
        self._clock: Callable[[], float]
        if name.startswith(COMMAND_PREFIX):
            try:
                engine = Engine(name.removeprefix(COMMAND_PREFIX), self.level, contest.timeout)
            except Forfeit as forfeit:
                raise Forfeit(f"{name} {forfeit}") from None
            stack.callback(engine.close)
            self._player = engine
            self._clock = time.perf_counter
        else:
            self._player = players_of(contest.settings.game).levels[name]
            self._clock = time.process_time

    def move(self, view: View) -> Move:
        began = self._clock()
        move = self._player(view)
        seconds = self._clock() - began
        legal = view.moves()
        if len(legal) > 1:
            self.seconds.append(seconds)
        if not move.among(legal):
            raise Forfeit(f"made an illegal move, {quoted(str(move))}")
        return move


def play_game(settings: Settings, sides: Sequence[Side], *, one_deal: bool = False) -> Record:
    record = Record.new(settings)
    record.lines += (f"# seat {seat + 1}: {' '.join(side.name.split())}" for seat, side in enumerate(sides))
    while not record.match.game or (record.match.open_game and not one_deal):
        record.deal()
        while (seat := record.match.deal.turn) is not None:
            side = sides[seat]
            view = record.match.deal.view(seat)
            try:
                record.play(seat, record.match.deal.implied or side.move(view))  # a computer claims what is due
            except Forfeit as forfeit:
                request = json.dumps(write_request(view, side.level))
                raise Forfeit(f"{side.name} {forfeit}; the request was {request}") from None
            record.settle()
    return record


def play_pairs(contest: Contest, numbers: Iterable[int]) -> Generator[Pair, None, None]:
    with ExitStack() as stack:
        first, second = (Side(name, contest, stack) for name in contest.names)
        for number in numbers:
            # The level is only for outside programs; a record must not name one that look-ahead rules out.
            settings = replace(contest.settings, seed=f"{contest.settings.seed}-{number}", level=1)
            first.seconds = []
            second.seconds = []
            in_seat_0 = _outcome(contest, play_game(settings, (first, second), one_deal=contest.one_deal), 0)
            in_seat_1 = _outcome(contest, play_game(settings, (second, first), one_deal=contest.one_deal), 1)
            yield Pair(number, (in_seat_0, in_seat_1), (first.seconds, second.seconds))


def _outcome(contest: Contest, record: Record, seat: int) -> Outcome:
    game = record.match.game
    assert game
    gains = [score - start for score, start in zip(game.deal.scores, contest.settings.start, strict=True)]
    win = 0.5 if game.winner is None else float(game.winner == seat)
    margin = float(gains[seat] - gains[1 - seat])
    games = (2 * win - 1) * game.worth
    if contest.without_luck:
        judge = judge_of(contest.settings.game)
        sign = -1 if seat else 1
        for deal in game.deals:
            in_wins, in_games = judge.luck_in_games(deal) if judge.luck_in_games else (0, 0)
            win -= sign * in_wins
            margin -= sign * judge.luck(deal)
            games -= sign * in_games
    return Outcome(win, margin, len(game.deals), record.text() if contest.records else "", games)
