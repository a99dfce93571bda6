"""Two moves side by side, and what the score makes of the difference: a lurch, or a race to peg out.

A function that words a reason returns no wording if that reason does not apply. With `for_better` it speaks for the
better move, and otherwise against the worse one.
"""

from typing import NamedTuple

from retro_crib.players.classic import optimism
from retro_crib.players.classic.board import DOUBLE_ESCAPE, DOUBLE_LURCH, ESCAPE, GAME, RACES, STAKES, Board, Race
from retro_crib.players.classic.evaluation import THEY_PEG_OUT, WE_PEG_OUT, Evaluation, utility
from retro_crib.players.classic.tables import Array
from retro_crib.players.wording import Wordings
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView

NOTABLE = 0.02  # the least difference in a chance that is worth naming


class Comparison(NamedTuple):
    view: ClassicView
    evaluation: Evaluation
    better: Move
    worse: Move

    @property
    def indices(self) -> list[int]:
        """Return the places of the two among the view's moves, the better first."""
        moves = self.view.moves()
        return [moves.index(self.better), moves.index(self.worse)]

    @property
    def figures(self) -> Array:
        """Return [figure, move], the better move first."""
        return self.evaluation.figures[self.indices].T

    @property
    def gains(self) -> Array:
        """Return [figure]: what the better move adds to it."""
        gains: Array = self.figures[:, 0] - self.figures[:, 1]
        return gains

    @property
    def utility_gain(self) -> float:
        better, worse = utility(self.figures.T)
        return float(better - worse)

    @property
    def deciding(self) -> int:
        """Return the index of the race in which the better move gains most."""
        gains = STAKES * self.gains[:RACES]
        return int(gains.argmax()) if gains.max() > self.utility_gain / 4 else GAME

    @property
    def deciding_race(self) -> Race:
        return Board.of(self.view).races[self.deciding]

    @property
    def lurch_name(self) -> str:
        return "double lurch" if self.deciding in (DOUBLE_LURCH, DOUBLE_ESCAPE) else "lurch"

    def percentages(self, figure: int) -> tuple[str, str]:
        """Return a figure that is a chance, for the better move and for the worse."""
        chances = self.figures[figure].clip(0, 1)
        better, worse = optimism.stated(self.view, chances) if figure == GAME else chances
        return f"{better:.0%}", f"{worse:.0%}"


def lurch_reason(pair: Comparison, *, for_better: bool, least: float = NOTABLE) -> Wordings:
    """This applies if a lurch decides, by at least the chance `least`."""
    if pair.deciding == GAME or pair.gains[pair.deciding] < least:
        return ()
    better, worse = pair.percentages(pair.deciding)
    lurch = pair.lurch_name
    if pair.deciding >= ESCAPE:
        if for_better:
            return f"escapes the {lurch} {better} of the time", f"escapes the {lurch} {better}"
        return f"escapes the {lurch} {worse}, not {better}", f"escapes a {lurch} {worse}, not {better}"
    if for_better:
        return f"wins by a {lurch} {better} of the time", f"wins by a {lurch} {better}"
    return (f"wins by a {lurch} {worse}, not {better}",)


def pegging_out_reason(pair: Comparison, *, for_better: bool, least: float = NOTABLE) -> Wordings:
    """This applies if one side's pegging out explains most of the difference."""
    ours = pair.gains[WE_PEG_OUT]
    theirs = -pair.gains[THEY_PEG_OUT]
    if max(ours, theirs) < max(least, pair.gains[GAME] / 2) or pair.gains[GAME] < least / 4:
        return ()
    if ours > theirs:
        better, worse = pair.percentages(WE_PEG_OUT)
        if for_better:
            return (f"you peg out {better} of the time",)
        return (f"you peg out {worse} of the time, not {better}",)
    better, worse = pair.percentages(THEY_PEG_OUT)
    if not for_better:
        return (f"they peg out {worse} of the time, not {better}",)
    if better == "0%":
        return ("stops them from pegging out",)
    return (f"they peg out {better} of the time, not {worse}",)


def winning_reason(pair: Comparison) -> Wordings:
    """This is the last resort against the worse move, when no one thing decides."""
    better, worse = pair.percentages(pair.deciding)
    if better == worse:
        return ("within a hair of the best",)
    if pair.deciding == GAME:
        aim = "wins"
    elif pair.deciding >= ESCAPE:
        aim = f"escapes the {pair.lurch_name}"
    else:
        aim = f"wins by a {pair.lurch_name}"
    return (f"{aim} {worse}, not {better}",)
