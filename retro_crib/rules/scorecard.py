"""How a match stands after its finished games, and whether it has ended."""

from dataclasses import dataclass
from typing import NamedTuple

from retro_crib.rules.house_rules import CLUB, OPEN
from retro_crib.rules.stakes import CLUB_STAKES, OPEN_STAKES, Stakes, best_of_stakes

CLUB_GAMES = 9
CLUB_WIN = 2  # A win earns this many game points.
CLUB_SKUNK = 3
# For each kind of match that ends, this is the most games that it is meant to take. A draw is played again.
LENGTHS = {"best-of-3": 3, "best-of-5": 5, "best-of-7": 7, CLUB: CLUB_GAMES}


class Entry(NamedTuple):
    """One finished game."""

    scores: tuple[int, int]
    winner: int | None
    worth: int  # The win counts as this many games, with lurches.

    @property
    def margin(self) -> int:
        """By how much seat 0 won. It is negative for a loss."""
        return self.scores[0] - self.scores[1]


@dataclass(frozen=True)
class Scorecard:
    """Its pairs are by seat."""

    kind: str  # This is the setting `match`.
    entries: tuple[Entry, ...] = ()

    @property
    def has_end(self) -> bool:
        return self.kind != OPEN

    @property
    def is_club(self) -> bool:
        return self.kind == CLUB

    @property
    def length(self) -> int:
        return LENGTHS[self.kind]

    @property
    def games_to_win(self) -> int:
        """How many games win a best of 3, 5 or 7."""
        return self.length // 2 + 1

    def earned(self, entry: Entry, seat: int) -> int:
        """Return what a game gave a seat: game points on a club card, and otherwise games."""
        if entry.winner != seat:
            return 0
        if self.is_club:
            return CLUB_SKUNK if entry.worth > 1 else CLUB_WIN
        return entry.worth

    @property
    def points(self) -> tuple[int, int]:
        """All that each seat has earned."""
        first, second = (sum(self.earned(entry, seat) for entry in self.entries) for seat in (0, 1))
        return first, second

    @property
    def wins(self) -> tuple[int, int]:
        winners = [entry.winner for entry in self.entries]
        return winners.count(0), winners.count(1)

    def spread(self, seat: int) -> int:
        """Return the margins of the games that a seat won, less those of the games that it lost."""
        spread = sum(entry.margin for entry in self.entries)
        return spread if seat == 0 else -spread

    @property
    def leader(self) -> int | None:
        """The seat that is ahead. On a club card, wins and then the spread part equal game points."""
        if self.is_club:
            ranks: list[tuple[int, ...]] = [(self.points[seat], self.wins[seat], self.spread(seat)) for seat in (0, 1)]
        else:
            ranks = [(points,) for points in self.points]
        if ranks[0] == ranks[1]:
            return None
        return ranks.index(max(ranks))

    @property
    def over(self) -> bool:
        """A club card is always played out, even when the lead is safe."""
        if not self.has_end:
            return False
        if self.is_club:
            return len(self.entries) >= CLUB_GAMES
        return max(self.points) >= self.games_to_win

    @property
    def winner(self) -> int | None:
        return self.leader if self.over else None

    def stakes(self, seat: int) -> Stakes:
        """Return what the next game is worth to a seat."""
        if not self.has_end or self.over:
            return OPEN_STAKES
        if self.is_club:
            return CLUB_STAKES
        return best_of_stakes(self.games_to_win - self.points[seat], self.games_to_win - self.points[1 - seat])
