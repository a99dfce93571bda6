"""The figures of one game's record, with or without help."""

from collections import Counter
from statistics import fmean

from retro_crib.matches.career import BEST, Findings, Played, standings
from retro_crib.players import coach
from retro_crib.rules.settings import Settings

RUNS = 32  # the rating's graph has a bar for each run of games
_RATED = 3  # games in a run
_LATELY = 5  # rated games


class Book:
    def __init__(self, findings: Findings, game: str, helped: bool) -> None:
        self.findings, self.game, self.helped = findings, game, helped
        self.lurches = Settings.of(game).has("lurch")
        against = [each for each in findings.games if each.game == game and each.level]
        games = [each for each in against if each.helped == helped]
        self.apart = len(against) - len(games)
        self.finished = finished = [each for each in games if each.over]
        self.results = Counter((each.level, each.winner) for each in finished)
        self.worths = Counter((each.worth, each.winner) for each in finished)
        feats = [(feat, each.date) for each in games for feat in each.feats]
        self.feats = sorted(feats, key=lambda dated: -dated[0].points)[:BEST]
        self.pairs = standings(findings.games, game)
        count = min(len(finished), RUNS)
        self.runs = [finished[n * len(finished) // count : (n + 1) * len(finished) // count] for n in range(count)]
        sums: dict[str, list[list[int]]] = {}
        for each in games:
            for name, figures in each.sums.items():
                sums.setdefault(name, []).append(figures)
        self.sums = {name: [sum(column) for column in zip(*rows, strict=True)] for name, rows in sums.items()}

    def mean(self, name: str, seat: int) -> float | None:
        figures = self.sums.get(name)
        return figures[seat] / figures[2 + seat] if figures and figures[2 + seat] else None

    def deals(self, role: str) -> int:
        return max((figures[2] for name, figures in self.sums.items() if name.startswith(role)), default=0)

    def unrated(self) -> list[Played]:
        """The games still to be rated: the last few, then one for each bar, the latest first, and then more."""
        wanted = [each for each in reversed(self.finished[-_LATELY:]) if each.loss is None]
        waiting = [[each for each in run if each.loss is None and each not in wanted] for run in self.runs]
        for least in range(1, _RATED + 1):
            for run, left in zip(reversed(self.runs), reversed(waiting), strict=True):
                if left and len(run) - len(left) < least:
                    wanted.append(left.pop())
        return wanted

    def marks(self) -> list[int]:
        """Each run's rating, or 0 while it has none."""
        losses = ([each.loss for each in run if each.loss is not None] for run in self.runs)
        return [coach.rating(self.game, fmean(run))[0] if run else 0 for run in losses]

    def lately(self) -> tuple[int, str] | None:
        losses = [each.loss for each in self.finished if each.loss is not None]
        return coach.rating(self.game, fmean(losses[-_LATELY:])) if losses else None
