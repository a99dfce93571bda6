"""Two moves side by side, and what the score makes of the difference: a lurch, or a race to peg out."""

from typing import NamedTuple

from retro_crib.players.classic import optimism
from retro_crib.players.classic.board import (
    DOUBLE_ESCAPE,
    DOUBLE_LURCH,
    ESCAPE,
    GAME,
    RACES,
    STAKES,
    THEY_PEG_OUT,
    WE_PEG_OUT,
    Board,
    Outlook,
    Race,
    prospects,
)
from retro_crib.players.classic.tables import Array
from retro_crib.players.wording import Wordings
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView

TELLING = 0.02  # the least difference in a chance that is worth naming


class Comparison(NamedTuple):
    view: ClassicView
    outlook: Outlook
    better: Move
    worse: Move

    @property
    def both(self) -> list[int]:
        """Their places among the view's moves, the better first."""
        return [self.view.moves().index(move) for move in (self.better, self.worse)]

    @property
    def figures(self) -> Array:
        """[figure, move]"""
        return self.outlook.figures[self.both].T

    @property
    def gains(self) -> Array:
        """What the better move adds to each figure."""
        gains: Array = self.figures @ [1, -1]
        return gains

    @property
    def lead(self) -> float:
        """And to the prospect."""
        return float(prospects(self.figures.T) @ [1, -1])

    @property
    def decider(self) -> int:
        """The race in which the better move gains most."""
        gains = STAKES * self.gains[:RACES]
        return int(gains.argmax()) if gains.max() > self.lead / 4 else GAME

    @property
    def race(self) -> Race:
        return Board.of(self.view).races[self.decider]

    @property
    def lurch(self) -> str:
        return "double lurch" if self.decider in (DOUBLE_LURCH, DOUBLE_ESCAPE) else "lurch"

    def odds(self, figure: int) -> tuple[str, str]:
        chances = self.figures[figure].clip(0, 1)
        better, worse = optimism.stated(self.view, chances) if figure == GAME else chances
        return f"{better:.0%}", f"{worse:.0%}"


def of_lurch(pair: Comparison, *, good: bool, least: float = TELLING) -> Wordings:
    """Nothing, unless a lurch decides by at least this chance."""
    if pair.decider == GAME or pair.gains[pair.decider] < least:
        return ()
    (better, worse), lurch = pair.odds(pair.decider), pair.lurch
    if pair.decider >= ESCAPE:
        if good:
            return f"escapes the {lurch} {better} of the time", f"escapes the {lurch} {better}"
        return f"escapes the {lurch} {worse}, not {better}", f"escapes a {lurch} {worse}, not {better}"
    if good:
        return f"wins by a {lurch} {better} of the time", f"wins by a {lurch} {better}"
    return (f"wins by a {lurch} {worse}, not {better}",)


def of_pegging_out(pair: Comparison, *, good: bool, least: float = TELLING) -> Wordings:
    """Nothing, unless one side's pegging out explains most of the difference."""
    ours, theirs = pair.gains[WE_PEG_OUT], -pair.gains[THEY_PEG_OUT]
    if max(ours, theirs) < max(least, pair.gains[GAME] / 2) or pair.gains[GAME] < least / 4:
        return ()
    who, (better, worse) = ("you", pair.odds(WE_PEG_OUT)) if ours > theirs else ("they", pair.odds(THEY_PEG_OUT))
    if good and who == "they":
        return (f"they peg out {better} of the time, not {worse}" if better != "0%" else "stops them from pegging out",)
    return (f"you peg out {better} of the time" if good else f"{who} peg out {worse} of the time, not {better}",)


def of_winning(pair: Comparison) -> Wordings:
    """The last resort for the worse move, when no one thing decides."""
    race = pair.decider
    aim = "wins" if race == GAME else f"escapes the {pair.lurch}" if race >= ESCAPE else f"wins by a {pair.lurch}"
    better, worse = pair.odds(race)
    return (f"{aim} {worse}, not {better}" if better != worse else "within a hair of the best",)
