"""The figures of the player's career in one kind of game, either with help or without."""

from collections import Counter
from statistics import fmean
from typing import NamedTuple

from retro_crib.matches.career import (
    BEST_HANDS,
    NO_LEVEL,
    BestHand,
    EndedMatch,
    Findings,
    PlayedGame,
    added_up,
    standings,
)
from retro_crib.matches.career_catalogue import career_of
from retro_crib.players import coach
from retro_crib.rules.house_rules import CLUB
from retro_crib.rules.settings import Settings

RUNS = 32  # The finished games are split into at most so many runs, and the rating's graph has a bar for each.
_RATED_IN_A_RUN = 3
_LATELY = 5  # The latest rating is that of so many games.


class DatedHand(NamedTuple):
    hand: BestHand
    date: str


class DatedMatch(NamedTuple):
    match: EndedMatch
    names: tuple[str, str]
    date: str  # This is the date of its last game.


def _ended_matches(findings: Findings, game: str) -> list[DatedMatch]:
    games = [each for each in findings.games if each.game == game]
    return [DatedMatch(each.ended, each.names, each.date) for each in games if each.ended]


def _against_the_computer(findings: Findings, game: str) -> list[PlayedGame]:
    return [each for each in findings.games if each.game == game and each.level != NO_LEVEL]


def only_helped_games_show(findings: Findings, game: str) -> bool:
    """Return whether the helped games have results to show, or at least hands, while the others have none."""
    games = _against_the_computer(findings, game)
    showing = [each for each in games if each.over] or [each for each in games if each.best_hands]
    return bool(showing) and all(each.helped for each in showing)


def _split(games: list[PlayedGame], parts: int) -> list[list[PlayedGame]]:
    return [games[part * len(games) // parts : (part + 1) * len(games) // parts] for part in range(parts)]


def _losses(games: list[PlayedGame]) -> list[float]:
    return [each.loss for each in games if each.loss is not None]


class CareerSummary:
    def __init__(self, findings: Findings, game: str, helped: bool) -> None:
        self.findings = findings
        self.game = game
        self.helped = helped
        self.career = career_of(game)
        self.has_lurches = Settings.of(game).has("lurch")
        self.pairs = standings(findings.games, game)

        all_games = _against_the_computer(findings, game)
        games = [each for each in all_games if each.helped == helped]
        self.kept_apart = [each for each in all_games if each.helped != helped]
        self.finished = [each for each in games if each.over]
        self.by_level_and_winner = Counter((each.level, each.winner) for each in self.finished)
        self.by_worth_and_winner = Counter((each.worth, each.winner) for each in self.finished)
        self.runs = _split(self.finished, min(len(self.finished), RUNS))
        self.sums = added_up(each.sums for each in games)

        ended = _ended_matches(findings, game)
        self.matches = [each for each in ended if each.match.level != NO_LEVEL and each.match.helped == helped]
        self.matches_of_people = [each for each in ended if each.match.level == NO_LEVEL]

        hands = [DatedHand(hand, each.date) for each in games for hand in each.best_hands]
        self.best_hands = sorted(hands, key=lambda dated: -dated.hand.points)[:BEST_HANDS]

    @property
    def has_coach(self) -> bool:
        """Whether the game can be rated. Asking loads the game's players."""
        return coach.covers(self.game)

    @property
    def best_club_card(self) -> EndedMatch | None:
        """The player's best card, by game points, then wins, then the spread."""
        cards = [each.match for each in self.matches if each.match.kind == CLUB]
        return max(cards, key=lambda card: (card.points[0], card.wins[0], card.spread), default=None)

    def matches_won_and_lost(self, kind: str) -> tuple[int, int]:
        winners = [each.match.winner for each in self.matches if each.match.kind == kind]
        return winners.count(0), winners.count(1)

    def whole_deals(self, role: str) -> int:
        """Return how many whole deals the player has had as dealer or as pone."""
        return max((sums.own_deals for name, sums in self.sums.items() if name.startswith(role)), default=0)

    def unrated(self) -> list[PlayedGame]:
        """Return the games that are still to be rated, the most wanted first.

        Those are the last few. Then each run, from the latest, is brought up to one rated game, then two, and so on.
        """
        if not self.has_coach:
            return []
        wanted = [each for each in reversed(self.finished[-_LATELY:]) if each.loss is None]
        runs = self.runs[::-1]
        waiting = [[each for each in run if each.loss is None and each not in wanted] for run in runs]
        for goal in range(1, _RATED_IN_A_RUN + 1):
            for run, still_waiting in zip(runs, waiting, strict=True):
                if still_waiting and len(run) - len(still_waiting) < goal:
                    wanted.append(still_waiting.pop())
        return wanted

    def run_ratings(self) -> list[int]:
        """Return each run's rating, or 0 while it has none."""
        return [coach.rating(self.game, fmean(losses))[0] if losses else 0 for losses in map(_losses, self.runs)]

    def latest_rating(self) -> tuple[int, str] | None:
        losses = _losses(self.finished)[-_LATELY:]
        return coach.rating(self.game, fmean(losses)) if losses else None
