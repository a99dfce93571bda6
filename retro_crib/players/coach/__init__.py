"""Hints, grades and reviews, from each game's judge. docs/internals/review.md defines the figures."""

from collections.abc import Callable
from statistics import median
from typing import NamedTuple

from retro_crib.players.advice import BoardPosition, Option, option_for
from retro_crib.players.catalogue import PLAYERS, judge_of
from retro_crib.players.coach.choices import Choice, choices_in, choices_in_deal, view_to_judge
from retro_crib.players.coach.findings import (
    GRADES,
    Losses,
    Rating,
    Review,
    TurningPoint,
    Verdict,
    for_both_seats,
    rating,
)
from retro_crib.players.coach.miscounts import Miscount, miscounts_in
from retro_crib.players.wording import Room, Wordings, choose_wording
from retro_crib.rules.deal import Deal
from retro_crib.rules.match import Game
from retro_crib.rules.moves import Move
from retro_crib.rules.views import View

__all__ = [
    "GRADES",
    "Losses",
    "Miscount",
    "Rating",
    "Review",
    "TurningPoint",
    "Verdict",
    "covers",
    "grade",
    "luck",
    "mean_loss",
    "position",
    "rank",
    "rating",
    "reason",
    "review",
    "turning_points",
    "view_to_judge",
    "wordings",
]

# It is told the steps that are done and their number, and may raise an error to abandon the work.
Progress = Callable[[int, int], None]


def _no_progress(done: int, steps: int) -> None:
    pass


def covers(game: str) -> bool:
    """Return whether a game has hints and reviews. Asking loads the game's players."""
    return game in PLAYERS and PLAYERS[game]().judge is not None


def rank(view: View) -> list[Option]:
    """Return every legal move, best first. The first is Expert's."""
    return list(judge_of(view.game).rank(view))


def reason(view: View, move: Move, *, mover: bool = True, room: Room | None = None) -> str:
    """Say why the best move is good or another is worse, to the mover or to the other seat.

    It is told in full, unless a screen says what `room` it has.
    """
    return choose_wording(wordings(view, move), mover=mover, room=room)


def wordings(view: View, move: Move) -> Wordings:
    """Return all the ways of giving the mover that reason, the fullest first."""
    return judge_of(view.game).reason(view, move)


def position(view: View) -> BoardPosition | None:
    """Say whether to play on or play off, and why, in a game that is raced on a board."""
    find_position = judge_of(view.game).position
    return find_position(view) if find_position else None


def grade(view: View, loss: float) -> str:
    """Return one of `GRADES`, or an empty string for a good move."""
    thresholds = judge_of(view.game).thresholds(view)
    earned = [word for word, least in zip(GRADES, thresholds, strict=True) if loss >= least]
    return earned[-1] if earned else ""


def luck(game_name: str, deal: Deal) -> float:
    """Return seat 0's luck in one deal, in points."""
    return float(judge_of(game_name).luck(deal))


def _can_judge(finding: Choice | Miscount) -> bool:
    """A record from a real table may not give all the second seat's cards. That seat is then not judged in the deal."""
    return finding.seat == 0 or not finding.before.pack.unknown


def _loss(view: View, move: Move) -> float:
    quick_loss = judge_of(view.game).loss
    return quick_loss(view, move) if quick_loss else option_for(move, rank(view)).loss


def mean_loss(
    game: Game,
    seat: int,
    progress: Progress = _no_progress,
    include: Callable[[Choice | Miscount], bool] = lambda finding: True,
) -> float | None:
    """Return the mean loss that a review would give a seat, but sooner. Return None if it has had no choice yet.

    Only the choices and miscounts that `include` accepts are counted.
    """

    def is_counted(finding: Choice | Miscount) -> bool:
        return finding.seat == seat and _can_judge(finding) and include(finding)

    choices = list(filter(is_counted, choices_in(game)))
    if not choices:
        return None
    move_losses = []
    for done, choice in enumerate(choices):
        progress(done, len(choices))
        move_losses.append(_loss(view_to_judge(choice.before, seat), choice.move))
    return Losses.of(move_losses, list(filter(is_counted, miscounts_in(game)))).mean


def turning_points(deal: Deal, seat: int, count: int) -> list[TurningPoint]:
    """Return a seat's moves that mattered most: the costliest of its graded moves, and then the best of the others."""
    turnings = []
    for choice in choices_in_deal(deal):
        if choice.seat != seat or not _can_judge(choice):
            continue
        view = view_to_judge(choice.before, seat)
        options = rank(view)
        loss = option_for(choice.move, options).loss
        grade_earned = grade(view, loss)
        swing = -loss if grade_earned else median(option.loss for option in options) - loss
        best = options[0].move if loss else choice.move
        turnings.append(TurningPoint(view, choice.move, best, grade_earned, swing))
    costly = sorted((each for each in turnings if each.grade), key=lambda each: each.swing)
    good = sorted((each for each in turnings if not each.grade), key=lambda each: -each.swing)
    return [*costly, *good][:count]


class _Judged(NamedTuple):
    choice: Choice
    made: Option
    best: Option
    grade: str


def _judge(choice: Choice) -> _Judged:
    view = view_to_judge(choice.before, choice.seat)
    options = rank(view)
    made = option_for(choice.move, options)
    return _Judged(choice, made, options[0], grade(view, made.loss))


def _verdicts(moves: list[_Judged]) -> list[Verdict]:
    """Turn one deal's judged moves into verdicts. A seat's chance changes only at its own moves."""
    chances: dict[int, float] = {}  # by seat
    for move in moves:
        chances.setdefault(move.choice.seat, move.best.shown_win)
    verdicts = []
    for choice, made, best, grade_earned in moves:
        chances[choice.seat] = made.shown_win
        verdict = Verdict(
            deal=choice.deal,
            before=choice.before,
            seat=choice.seat,
            move=choice.move,
            best=best.move,
            loss=made.loss,
            win=1 - made.win if choice.seat else made.win,
            grade=grade_earned,
            converted=made.converted,
            chances=(chances.get(0), chances.get(1)),
        )
        verdicts.append(verdict)
    return verdicts


def _with_luck_and_skill(findings: Review, deal: Deal) -> Review:
    """Complete the review of one deal. Both figures need both hands, so a deal with unknown cards has neither."""
    if deal.pack.unknown:
        return findings
    deal_luck = luck(findings.game_name, deal)
    if deal.turn is None:
        margin = (deal.scores[0] - deal.start[0]) - (deal.scores[1] - deal.start[1])
        skill = margin - deal_luck
    else:
        skill = findings.losses(1).total - findings.losses(0).total
    return findings._replace(luck=for_both_seats(deal_luck), skill=for_both_seats(skill))


def review(game: Game, progress: Progress = _no_progress) -> Review:
    """Judge every choice and every claim. The result gives away both seats' cards, even in a deal still in play."""
    choices = list(filter(_can_judge, choices_in(game)))
    miscounts = list(filter(_can_judge, miscounts_in(game)))
    steps = len(choices) + len(game.deals)
    done = 0
    progress(done, steps)
    by_deal = []
    for index, deal in enumerate(game.deals):
        moves = []
        for choice in choices:
            if choice.deal == index:
                moves.append(_judge(choice))
                done += 1
                progress(done, steps)
        findings = Review(
            game.settings.game,
            verdicts=tuple(_verdicts(moves)),
            miscounts=tuple(miscount for miscount in miscounts if miscount.deal == index),
            luck=(0, 0),
            skill=(0, 0),
        )
        by_deal.append(_with_luck_and_skill(findings, deal))
        done += 1
        progress(done, steps)
    return Review.combined(game.settings.game, by_deal)
