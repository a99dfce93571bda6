"""The player's career: every game that was played here, in brief, and the index that finds them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple
from unicodedata import normalize

BEST_HANDS = 5  # So many are listed.
NO_LEVEL = 0  # This is the level of a game between two people.
Stopped = Callable[[], bool]


class BestHand(NamedTuple):
    """A high score: a hand or a crib in classic, and a whole deal in the grid game."""

    points: int
    note: str  # It is "hand" or "crib", or the other side's points, as in "to 22".
    cards: str


class Sums(NamedTuple):
    """The points that each side made in one part of the deal, such as the dealer's crib, and in how many deals."""

    own_points: int = 0
    other_points: int = 0
    own_deals: int = 0
    other_deals: int = 0

    @property
    def own_mean(self) -> float | None:
        return self.own_points / self.own_deals if self.own_deals else None

    @property
    def other_mean(self) -> float | None:
        return self.other_points / self.other_deals if self.other_deals else None


def added_up(tables: Iterable[Mapping[str, Sums]]) -> dict[str, Sums]:
    """Add together the sums that have the same name."""
    by_name: dict[str, list[Sums]] = {}
    for table in tables:
        for name, sums in table.items():
            by_name.setdefault(name, []).append(sums)
    return {name: Sums(*map(sum, zip(*rows, strict=True))) for name, rows in by_name.items()}


class EndedMatch(NamedTuple):
    """A best of 3, 5 or 7, or a club card, that was played to its end. Its pairs are by seat."""

    kind: str
    winner: int
    points: tuple[int, int]  # These are game points on a club card, and otherwise games.
    wins: tuple[int, int]
    spread: int  # This is seat 0's.
    level: int  # The lowest level at which a move was made in any of its games, or NO_LEVEL.
    helped: bool  # Whether any of its games was.


class PlayedGame(NamedTuple):
    """One game. The player has seat 0."""

    key: str  # It is the same in every copy of the game, however that goes on.
    file: str
    game: str
    date: str
    level: int  # The lowest level at which a move was made, or NO_LEVEL.
    names: tuple[str, str]
    helped: bool
    over: bool
    winner: int | None
    worth: int  # How many games the win counts for, with lurches.
    best_hands: tuple[BestHand, ...]
    sums: dict[str, Sums]  # The names are a role and a part, as in "dealer hand".
    loss: float | None = None  # The player's mean loss, once the game has been rated.
    ended: EndedMatch | None = None  # The match that ended with this game.


class Findings(NamedTuple):
    games: Sequence[PlayedGame] = ()  # Each game comes once, and the earliest comes first.
    unread: int = 0  # So many matches are still to be read.
    skipped: int = 0  # So many have no deal that can be read, or have unknown cards.
    counted_in_part: int = 0  # So many are damaged, and count only as far as their bad line.


class CareerIndex:
    """Finds the games of the career. This base class finds none.

    `scan` and `rate` are slow, and raise CancelledError once `stopped` returns true.
    """

    findings: Findings | None = None  # Both methods keep replacing it while they work.

    def scan(self, stopped: Stopped) -> Findings:
        """Read the matches that are new or have changed."""
        self.findings = Findings()
        return self.findings

    def rate(self, games: Sequence[PlayedGame], stopped: Stopped) -> None:
        """Find the player's mean loss in each of these games."""


class Standing(NamedTuple):
    """Two people's games against each other. The figures are in the order of the names."""

    names: tuple[str, str]
    won: tuple[int, int]
    lurches: tuple[int, int]  # So many of those wins were lurches.


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


def _pair(names: tuple[str, str]) -> frozenset[str]:
    return frozenset(map(_folded, names))


def _games_by_pair(games: Iterable[PlayedGame], game: str) -> dict[frozenset[str], list[PlayedGame]]:
    """Group the finished games between two people. The pair that met last comes last."""
    by_pair: dict[frozenset[str], list[PlayedGame]] = {}
    for each in games:
        if each.game == game and each.over and each.level == NO_LEVEL:
            pair = _pair(each.names)
            meetings = by_pair.pop(pair, [])
            meetings.append(each)
            by_pair[pair] = meetings
    return by_pair


def _standing(names: tuple[str, str], meetings: Iterable[PlayedGame]) -> Standing:
    won = [0, 0]
    lurches = [0, 0]
    for each in meetings:
        if each.winner is None:
            continue
        same_seats = _folded(each.names[0]) == _folded(names[0])
        side = each.winner if same_seats else 1 - each.winner
        won[side] += 1
        if each.worth > 1:
            lurches[side] += 1
    return Standing(names, (won[0], won[1]), (lurches[0], lurches[1]))


def standing(games: Iterable[PlayedGame], game: str, names: tuple[str, str]) -> Standing:
    """Return two people's standing, whichever seats they had, and in whatever letter case their names were typed."""
    return _standing(names, _games_by_pair(games, game).get(_pair(names), ()))


def standings(games: Iterable[PlayedGame], game: str) -> list[Standing]:
    """Return every pair's standing, beginning with those who met last."""
    return [_standing(meetings[-1].names, meetings) for meetings in reversed(_games_by_pair(games, game).values())]
