"""What a review finds. Every figure that a screen or a command shows of one is worked out here, and only here."""

from collections.abc import Sequence
from typing import NamedTuple

from retro_crib.players.catalogue import judge_of
from retro_crib.players.coach.choices import view_to_judge
from retro_crib.players.coach.miscounts import Miscount
from retro_crib.rules.deal import Deal
from retro_crib.rules.moves import Move
from retro_crib.rules.views import View

GRADES = ("doubtful", "mistake", "blunder")
_RATING_WORDS = ((90, "expert"), (70, "advanced"), (45, "intermediate"), (20, "beginner"), (0, "newcomer"))


class Rating(NamedTuple):
    marks: int
    word: str


def rating(game_name: str, mean_loss: float) -> Rating:
    """Return marks out of 100, and a word for them.

    >>> rating("grid", 0)
    Rating(marks=100, word='expert')
    """
    marks = round(100 * 0.5 ** (max(mean_loss, 0) / judge_of(game_name).half_marks))
    return Rating(marks, next(word for least, word in _RATING_WORDS if marks >= least))


class Verdict(NamedTuple):
    """One move that had a choice."""

    deal: int  # an index into the game's deals
    before: Deal
    seat: int
    move: Move
    best: Move
    loss: float
    win: float  # seat 0's chance after the move, as the mover could judge it; to follow one seat, use `chances`
    grade: str
    converted: bool  # whether the loss stands for a chance, and is not what the move costs in points
    # By seat, its chance of winning as it could itself judge it at its latest choice in this deal. Before its first
    # choice, this is the chance that its best move will give it. It is None if the seat has no verdict in the deal.
    chances: tuple[float | None, float | None]

    @property
    def view(self) -> View:
        """What the mover could see, to pass to the coach."""
        return view_to_judge(self.before, self.seat)

    @property
    def is_mistake(self) -> bool:
        return self.grade in ("mistake", "blunder")


class TurningPoint(NamedTuple):
    """A move that mattered."""

    view: View
    move: Move
    best: Move
    grade: str
    swing: float  # If the move is graded this is its loss, with a minus. If not, it is its gain over the median move.


class Losses(NamedTuple):
    """The points that one seat gave up."""

    moves: int  # how many of its moves had a choice
    in_moves: float
    not_pegged: int
    to_muggins: int

    @staticmethod
    def of(move_losses: Sequence[float], miscounts: Sequence[Miscount]) -> "Losses":
        return Losses(
            moves=len(move_losses),
            in_moves=sum(move_losses),
            not_pegged=sum(miscount.lost for miscount in miscounts),
            to_muggins=sum(miscount.given for miscount in miscounts),
        )

    @property
    def in_counting(self) -> int:
        return self.not_pegged + self.to_muggins

    @property
    def total(self) -> float:
        return self.in_moves + self.in_counting

    @property
    def mean(self) -> float:
        """The total over the number of moves. A right claim is not a move, so pegging by hand cannot dilute it."""
        return self.total / self.moves if self.moves else 0


class Review(NamedTuple):
    """Pairs are by seat. A seat's luck and its skill add up to its margin over the deals that are finished."""

    game_name: str
    verdicts: tuple[Verdict, ...]
    miscounts: tuple[Miscount, ...]
    luck: tuple[float, float]
    skill: tuple[float, float]

    @staticmethod
    def combined(game_name: str, reviews: Sequence["Review"]) -> "Review":
        """Return one review for the totals of several games. Its deals are still numbered within their own games."""
        return Review(
            game_name,
            verdicts=tuple(verdict for review in reviews for verdict in review.verdicts),
            miscounts=tuple(miscount for review in reviews for miscount in review.miscounts),
            luck=for_both_seats(sum(review.luck[0] for review in reviews)),
            skill=for_both_seats(sum(review.skill[0] for review in reviews)),
        )

    def miscounts_of(self, seat: int) -> list[Miscount]:
        return [miscount for miscount in self.miscounts if miscount.seat == seat]

    def losses(self, seat: int) -> Losses:
        move_losses = [verdict.loss for verdict in self.verdicts if verdict.seat == seat]
        return Losses.of(move_losses, self.miscounts_of(seat))

    @property
    def loss(self) -> tuple[float, float]:
        """Each seat's mean loss, with its miscounts."""
        return self.losses(0).mean, self.losses(1).mean

    def rating(self, seat: int) -> Rating | None:
        """Return None if the seat has had no choice."""
        losses = self.losses(seat)
        return rating(self.game_name, losses.mean) if losses.moves else None

    def luck_and_skill(self, seat: int, decimals: int) -> tuple[float, float]:
        """Round the two so that they still add up to their sum. Adding 0.0 turns -0.0 into 0.0."""
        luck = round(self.luck[seat], decimals)
        both = round(self.luck[seat] + self.skill[seat], decimals)
        return luck + 0.0, round(both - luck, decimals) + 0.0

    def mistakes(self, *seats: int) -> list[Verdict | Miscount]:
        """Return all the mistakes, blunders and costly miscounts of these seats, the costliest first."""
        findings: list[Verdict | Miscount] = [*self.verdicts, *self.miscounts]
        mistakes = [finding for finding in findings if finding.seat in seats and finding.is_mistake]
        return sorted(mistakes, key=lambda mistake: -mistake.loss)

    def mistake_count(self, seat: int) -> int:
        return len(self.mistakes(seat))

    def moves_to_retry(self, *seats: int) -> list[Verdict]:
        """Return those of the `mistakes` that are moves."""
        return [mistake for mistake in self.mistakes(*seats) if isinstance(mistake, Verdict)]

    def chances(self, seat: int) -> list[float]:
        """Return a seat's chance of winning after each verdict, always as that seat could judge it."""
        chances = (verdict.chances[seat] for verdict in self.verdicts)
        return [chance for chance in chances if chance is not None]

    def in_order(self) -> list[Verdict | Miscount]:
        """Return one game's verdicts and miscounts in the order in which they happened."""
        findings: list[Verdict | Miscount] = [*self.verdicts, *self.miscounts]
        return sorted(findings, key=lambda finding: (finding.deal, len(list(finding.before.history()))))


def for_both_seats(for_seat_0: float) -> tuple[float, float]:
    """Return a figure and its opposite. Negating a zero would give -0.0, which is printed with its sign."""
    return for_seat_0 + 0.0, 0.0 - for_seat_0
