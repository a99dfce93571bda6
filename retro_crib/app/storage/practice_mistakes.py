"""The index of the mistakes in the autosaves. It lies in the cache, and can be thrown away."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from retro_crib.app.storage import arrivals, checked_json
from retro_crib.app.storage.files import replay_up_to_damage, stamp_of
from retro_crib.app.storage.folders import Folders
from retro_crib.app.storage.friends import is_guests_copy
from retro_crib.matches.arrival import Arrival
from retro_crib.matches.career import Stopped
from retro_crib.matches.career_games import Checkpoint, checkpoint_for
from retro_crib.matches.seats import GUEST_SEAT, HOST_SEAT
from retro_crib.players import coach
from retro_crib.practice import mistakes
from retro_crib.practice.mistakes import Mistake
from retro_crib.practice.progress import Progress
from retro_crib.record.reader import game_of, read
from retro_crib.record.record import Record
from retro_crib.rules.errors import CribError
from retro_crib.rules.match import Game

FILE_NAME = "mistakes.json"
ENOUGH = 30  # Older games are not judged while this many mistakes are waiting.


class _Finished(NamedTuple):
    """A finished game of the player's own."""

    date: str
    file: str
    number: int
    cards_key: str
    game_key: str
    steps_from_file: int
    seat: int

    @property
    def name(self) -> str:
        return f"{self.game_key} {self.steps_from_file} {self.seat}"


class _Autosave(NamedTuple):
    stamps: object
    games: tuple[_Finished, ...] = ()
    # These are the cards of a game that is in play without the coach. It may be a finished game's second playing.
    barred_cards: str = ""


_LAYOUT = f"mistakes {_Autosave._fields} {_Finished._fields}"


class DiskMistakes:
    """`retro_crib.practice.keeping.Mistakes` describes its methods."""

    def __init__(self, folders: Folders, autosaves: Callable[[], list[Path]]) -> None:
        self._folder = folders.matches
        self._path = folders.cache / FILE_NAME
        self._list_autosaves = autosaves
        self._lock = Lock()  # A second search may begin before the first has seen that it is to stop.
        self._autosaves: dict[str, _Autosave] = {}
        self._costs: dict[str, dict[str, float]] = {}  # The keys are a game's name, and then a mistake's key.
        self.found: list[Mistake] = []

    def record_of(self, mistake: Mistake) -> Record:
        return replay_up_to_damage(self._folder / mistake.file, read)

    def search(self, progress: Progress, today: date, stopped: Stopped) -> None:
        checkpoint = checkpoint_for(stopped)
        with self._lock:
            if not self._autosaves:
                self._load()
            before = dict(self._autosaves), dict(self._costs)
            with suppress(CancelledError):
                self._read_autosaves(checkpoint)
                self._judge(progress, today, checkpoint)
            if (self._autosaves, self._costs) != before:
                checked_json.save(self._path, _LAYOUT, [self._autosaves, self._costs])

    def _load(self) -> None:
        autosaves, self._costs = checked_json.load(self._path, _LAYOUT) or ({}, {})
        for name, (stamps, games, barred_cards) in autosaves.items():
            self._autosaves[name] = _Autosave(
                checked_json.as_tuples(stamps), tuple(map(_Finished._make, games)), barred_cards
            )

    def _read_autosaves(self, checkpoint: Checkpoint) -> None:
        paths = {path.name: path for path in self._list_autosaves()}
        for name in self._autosaves.keys() - paths.keys():
            del self._autosaves[name]
            self.found = []
        for name, path in paths.items():
            stamps = stamp_of(path), stamp_of(arrivals.note_of(path))
            if name in self._autosaves and self._autosaves[name].stamps == stamps:
                continue
            self.found = []  # Until this match has been read, it may be one that bars some of them.
            checkpoint()
            try:
                self._autosaves[name] = replay_up_to_damage(path, partial(_read_autosave, path, stamps, checkpoint))
            except CribError:
                self._autosaves[name] = _Autosave(stamps)
            except OSError:
                self._autosaves[name] = _Autosave(None)  # No file has these stamps, so it will be tried again.

    def _judge(self, progress: Progress, today: date, checkpoint: Checkpoint) -> None:
        """Find the games' mistakes, from the latest game back, until enough are waiting.

        A game is always judged if one of its mistakes has been tried, so that this comes back, or if an older one was.
        """
        barred = {autosave.barred_cards for autosave in self._autosaves.values()}
        games = [game for autosave in self._autosaves.values() for game in autosave.games]
        games = sorted((game for game in games if game.cards_key not in barred), reverse=True)
        tried = set(map(mistakes.cards_key_in, progress.tries))
        replay = partial(read, each_game=lambda game: checkpoint())
        records: dict[str, Record] = {}
        self._publish(games)
        waiting = len(mistakes.waiting(self.found, progress, today))
        for place, game in enumerate(games):
            if game.name in self._costs:
                continue
            is_later_than_judged = any(older.name in self._costs for older in games[place:])
            if waiting >= ENOUGH and game.cards_key not in tried and not is_later_than_judged:
                continue
            with suppress(CribError, OSError, LookupError):  # The match has changed, as the next search will see.
                if game.file not in records:
                    records = {game.file: replay_up_to_damage(self._folder / game.file, replay)}
                replayed = game_of(records[game.file], game.number)
                if mistakes.game_key(replayed) == game.game_key:
                    self._costs[game.name] = mistakes.costs_in(replayed, game.seat, game.steps_from_file, checkpoint)
            self._publish(games)
            waiting = len(mistakes.waiting(self.found, progress, today))

    def _publish(self, games: list[_Finished]) -> None:
        found: dict[str, Mistake] = {}
        for game in games:
            for key, loss in self._costs.get(game.name, {}).items():
                found.setdefault(key, Mistake(key, game.file, game.number, loss, game.seat))
        self.found = list(found.values())


def _players_seat(path: Path, game: Game) -> int | None:
    """Return None where two people shared a screen, since nothing says which of them is the one who practises."""
    if game.settings.has_guest or not game.settings.two_people:
        return HOST_SEAT
    return GUEST_SEAT if is_guests_copy(path) else None


def _read_autosave(path: Path, stamps: object, checkpoint: Checkpoint, lines: list[str]) -> _Autosave:
    arrival = arrivals.load(path) or Arrival(0, 0)
    games: list[_Finished | None] = []

    def add(game: Game) -> None:
        checkpoint()
        number = len(games)
        seat = _players_seat(path, game)
        is_wanted = game.over and number >= arrival.game and coach.covers(game.settings.game)
        if seat is None or not is_wanted:
            games.append(None)
            return
        steps_from_file = arrival.steps if number == arrival.game else 0
        keys = mistakes.cards_key(game), mistakes.game_key(game)
        games.append(_Finished(game.settings.date, path.name, number, *keys, steps_from_file, seat))

    record = read(lines, add)
    record.check_known()
    match = record.match
    if match.game:
        add(match.game)
    barred_cards = mistakes.cards_key(match.open_game) if match.open_game and not match.has_coach else ""
    return _Autosave(stamps, tuple(filter(None, games)), barred_cards)
