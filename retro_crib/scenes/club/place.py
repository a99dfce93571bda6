"""One match at two screens."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from retro_crib.matches.store import OpenMatch
from retro_crib.record.record import Record
from retro_crib.rules.match import Match
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.views import View


class Place(Record):
    """The record as far as one screen has seen it, since each player looks at a count for as long as they like.

    The screen that comes to a step first makes it in the real record, and the other finds it waiting.
    """

    def __init__(self, opened: OpenMatch, seat: int, other: "Place | None" = None) -> None:
        super().__init__(opened.record.match, opened.record.lines, opened.record.starts.copy())
        self.opened, self.seat, self.other = opened, seat, other or self
        self.other.other = self
        self.away = False  # whether its player has dropped out
        self.revised: Callable[[], None] = lambda: None  # called when the other screen has changed the settings
        self._unseen: deque[tuple[Move | None, Match]] = deque()
        self._wanted: Future[Move] = Future()

    def step(self, make: Callable[[], None], move: Move | None = None) -> None:
        """A move, or the next deal."""
        real = self.opened.record
        if not self._unseen:
            make()
            for place in self, self.other:
                place._unseen.append((move, real.match))
            self.other._answer()
        self.match = self._unseen.popleft()[1]
        self.starts = real.starts[: len(self.match.past) + 1]

    def play(self, seat: int, move: Move) -> None:
        self.step(partial(self.opened.record.play, seat, move), move)

    def their_move(self, _view: View) -> "Future[Move]":
        self._wanted = Future()
        self._answer()
        return self._wanted

    def _answer(self) -> None:
        if not self._wanted.done() and (move := self._unseen[0][0] if self._unseen else None):
            self._wanted.set_result(move)

    def change(self, settings: Settings) -> None:
        self.opened.record.change(settings)
        self._revise()
        self.other.revised()

    def note_help(self, seat: int | None = None) -> None:
        self.opened.record.note_help(seat)
        self._revise()

    def _revise(self) -> None:
        """The steps that have been made stay as they were made."""
        latest = self.opened.record.match
        for place in self, self.other:
            if place._unseen:
                *earlier, (last, _) = place._unseen
                steps = [(move, replace(match, settings=latest.settings)) for move, match in earlier]
                place._unseen = deque([*steps, (last, latest)])
            place.match = replace(place.match, settings=latest.settings) if place._unseen else latest
