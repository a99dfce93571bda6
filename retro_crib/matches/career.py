"""Every game that the player has played, in brief, and where that is found."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple
from unicodedata import normalize

BEST = 5  # how many feats are listed
Stopped = Callable[[], bool]


class BestHand(NamedTuple):
    """A hand or a crib in classic, and in the grid game a whole deal."""

    points: int
    note: str  # "hand" or "crib", or the other side's points, as in "to 22"
    cards: str  # of a whole deal, its best line


class Played(NamedTuple):
    """One game. The player has seat 0."""

    key: str  # the same in every copy of the game, however it goes on
    file: str
    game: str
    date: str
    level: int  # the lowest at which a move was made; 0 between two people
    names: tuple[str, str]
    helped: bool
    over: bool
    winner: int | None
    worth: int  # games, with lurches
    feats: tuple[BestHand, ...]
    sums: dict[str, list[int]]  # under names such as "dealer hand": each seat's points, and then each seat's deals
    loss: float | None = None  # the player's mean, once it has been rated


class Findings(NamedTuple):
    games: Sequence[Played] = ()  # each once, the earliest first
    unread: int = 0  # matches still to be read
    skipped: int = 0  # matches that are damaged, or have unknown cards


class CareerIndex:
    """This one has no matches behind it. `scan` and `rate` are slow, and raise CancelledError once `stopped`."""

    findings: Findings | None = None  # replaced whole, again and again, while they work

    def scan(self, stopped: Stopped) -> Findings:
        """Read the matches that are new or have changed."""
        self.findings = Findings()
        return self.findings

    def rate(self, games: Sequence[Played], stopped: Stopped) -> None:
        """Find the player's mean loss in each of these games."""


class Standing(NamedTuple):
    """Two people's games against each other. The figures are in the order of the names."""

    names: tuple[str, str]
    won: tuple[int, int]
    lurches: tuple[int, int]  # how many of those wins


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


def _pair(names: tuple[str, str]) -> frozenset[str]:
    return frozenset(map(_folded, names))


def _between_people(games: Iterable[Played], game: str) -> dict[frozenset[str], list[Played]]:
    pairs: dict[frozenset[str], list[Played]] = {}
    for each in games:
        if each.game == game and each.over and not each.level:
            pairs[_pair(each.names)] = met = pairs.pop(_pair(each.names), [])
            met.append(each)
    return pairs


def _standing(names: tuple[str, str], met: Iterable[Played]) -> Standing:
    won, lurches = [0, 0], [0, 0]
    for each in met:
        if each.winner is not None:
            side = each.winner if _folded(each.names[0]) == _folded(names[0]) else 1 - each.winner
            won[side] += 1
            lurches[side] += each.worth > 1
    return Standing(names, (won[0], won[1]), (lurches[0], lurches[1]))


def standing(games: Iterable[Played], game: str, names: tuple[str, str]) -> Standing:
    """Whichever seats they had, and in whatever case the names were typed."""
    return _standing(names, _between_people(games, game).get(_pair(names), ()))


def standings(games: Iterable[Played], game: str) -> list[Standing]:
    """Of every pair, those who met last first."""
    return [_standing(met[-1].names, met) for met in reversed(_between_people(games, game).values())]
