"""Hints, grades and reviews for both games, from each one's Expert. docs/review.md defines the figures."""

from collections.abc import Callable
from statistics import fmean
from typing import NamedTuple

from retro_crib.players.advice import Option, option_for
from retro_crib.players.catalogue import PLAYERS, judge_of
from retro_crib.players.coach.choices import Choice, choices_in
from retro_crib.players.wording import choose_wording
from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Game
from retro_crib.rules.moves import Move
from retro_crib.rules.views import View

GRADES = ("doubtful", "mistake", "blunder")
_WORDS = ((90, "expert"), (70, "advanced"), (45, "intermediate"), (20, "beginner"), (0, "newcomer"))


class Verdict(NamedTuple):
    """One move that had a choice."""

    deal: int  # an index into the game's deals
    before: Deal
    seat: int
    move: Move
    best: Move
    loss: float
    win: float  # seat 0's chance after the move
    grade: str
    converted: bool = False  # whether the loss stands for a chance, and is not what the move costs in points


class Review(NamedTuple):
    """Pairs are by seat. A seat's luck and its skill add up to its margin over the deals that are finished."""

    verdicts: tuple[Verdict, ...]
    loss: tuple[float, float]  # the mean
    luck: tuple[float, float]
    skill: tuple[float, float]


def covers(game: str) -> bool:
    """Return whether a game has hints and reviews. Asking loads the game's players."""
    return game in PLAYERS and PLAYERS[game]().judge is not None


def rank(view: View) -> list[Option]:
    """Every legal move, best first. The first is Expert's."""
    return list(judge_of(view.game).rank(view))


def reason(view: View, move: Move, *, mover: bool = True) -> str:
    """At most 38 characters on why the best move is good, or why another is worse: for the mover, or the other seat."""
    return choose_wording(judge_of(view.game).reason(view, move), mover=mover)


def grade(view: View, loss: float) -> str:
    """One of `GRADES`, or nothing for a good move."""
    thresholds = judge_of(view.game).thresholds(view)
    earned = [word for word, least in zip(GRADES, thresholds, strict=True) if loss >= least]
    return earned[-1] if earned else ""


def rating(game_name: str, mean_loss: float) -> tuple[int, str]:
    """Marks out of 100, and a word for them.

    >>> rating("grid", 0)
    (100, 'expert')
    """
    marks = round(100 * 0.5 ** (max(mean_loss, 0) / judge_of(game_name).half_marks))
    return marks, next(word for least, word in _WORDS if marks >= least)


def _verdict(choice: Choice) -> Verdict:
    view = choice.before.view(choice.seat)
    options = rank(view)
    made = option_for(choice.move, options)
    win = 1 - made.win if choice.seat else made.win
    return Verdict(*choice, options[0].move, made.loss, win, grade(view, made.loss), made.converted)


def mean_loss(game: Game, seat: int) -> float | None:
    """None if the seat has had no choice yet."""
    losses = [_verdict(choice).loss for choice in choices_in(game) if choice.seat == seat]
    return fmean(losses) if losses else None


def luck(game_name: str, deal: Deal) -> float:
    """Seat 0's luck in one deal, in points."""
    return float(judge_of(game_name).luck(deal))


def review(game: Game, progress: Callable[[int, int], None] = lambda done, steps: None) -> Review:
    """`progress` is told the steps done and their number, and may raise an error to abandon the review."""
    choices = list(choices_in(game))
    steps = len(choices) + len(game.deals)
    verdicts: list[Verdict] = []
    total_luck = skill = 0.0
    progress(0, steps)
    for index, deal in enumerate(game.deals):
        lost = [0.0, 0.0]
        for choice in choices:
            if choice.deal == index:
                verdicts.append(_verdict(choice))
                lost[choice.seat] += verdicts[-1].loss
                progress(len(verdicts) + index, steps)
        deal_luck = luck(game.settings.game, deal)
        margin = deal.scores[0] - deal.start[0] - deal.scores[1] + deal.start[1]
        total_luck += deal_luck
        skill += margin - deal_luck if deal.turn is None else lost[1] - lost[0]
        progress(len(verdicts) + index + 1, steps)
    first, second = (fmean([verdict.loss for verdict in verdicts if verdict.seat == seat] or [0]) for seat in (0, 1))
    # Negating a zero would give -0.0, which is printed with its sign.
    return Review(tuple(verdicts), (first, second), (total_luck, 0 - total_luck), (skill, 0 - skill))
