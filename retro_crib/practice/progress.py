"""What the player's results add up to."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, timedelta
from enum import Enum

from retro_crib.practice.results import Counted, DaysDeal, DaysHand, DealBegun, Result, Retried, Tossed

TOSSES_LATELY = 30
_LATEST_ROUNDS = 5  # A weakness is found in this many rounds of counting.
_WEAKNESSES = 2


class Standing(Enum):
    """How far the player is with a mistake."""

    NEW = "it has not been tried again"
    OPEN = "it has been tried, and is to be asked again"
    FAILED_TODAY = "the latest try was today, and was wrong"
    RESTING = "it was got right after its answer had been shown today, so it waits for another day"
    MENDED = "it was got right at the first try of a day"


class Progress:
    """Where two copies of the game have both answered one day's question, the answer that was kept first counts."""

    def __init__(self, results: Iterable[Result] = ()) -> None:
        self.days: set[date] = set()  # Those on which anything was practised.
        self.rounds: list[Counted] = []
        self.tosses: list[Tossed | DaysHand] = []
        self.hands: dict[date, DaysHand] = {}
        self.deals: dict[date, DaysDeal] = {}
        self.begun: dict[date, tuple[int, ...]] = {}
        self.tries: dict[str, list[Retried]] = {}  # by mistake
        for result in sorted(results, key=lambda result: result.day):
            self._add(result)

    def _add(self, result: Result) -> None:
        self.days.add(result.day)
        match result:
            case Counted():
                self.rounds.append(result)
            case Tossed():
                self.tosses.append(result)
            case DaysHand() if result.day not in self.hands:
                self.hands[result.day] = result
                self.tosses.append(result)
            case DaysDeal():
                self.deals.setdefault(result.day, result)
            case DealBegun():
                self.begun[result.day] = max(self.begun.get(result.day, ()), result.cells, key=len)
            case Retried():
                self.tries.setdefault(result.mistake, []).append(result)

    def streak(self, today: date) -> int:
        """Count the days in a row. A run that reaches yesterday is not broken until today is over."""
        day = today if today in self.days else today - timedelta(1)
        return self._run_ending(day)

    @property
    def longest_streak(self) -> int:
        last_days = (day for day in self.days if day == date.max or day + timedelta(1) not in self.days)
        return max(map(self._run_ending, last_days), default=0)

    def _run_ending(self, day: date) -> int:
        length = 0
        while length < day.toordinal() and day - timedelta(length) in self.days:
            length += 1
        return length

    @property
    def best_round(self) -> int:
        return max((each.right for each in self.rounds), default=0)

    @property
    def share_of_good_tosses(self) -> float | None:
        latest = self.tosses[-TOSSES_LATELY:]
        return sum(toss.is_good for toss in latest) / len(latest) if latest else None

    @property
    def weaknesses(self) -> list[str]:
        """The kinds of combination that have been missed most of late."""
        missed = Counter(kind for each in self.rounds[-_LATEST_ROUNDS:] for kind in each.missed)
        return [kind for kind, _ in missed.most_common(_WEAKNESSES)]

    def standing(self, mistake: str, today: date) -> Standing:
        tries = self.tries.get(mistake)
        if not tries:
            return Standing.NEW
        if _is_mended(tries):
            return Standing.MENDED
        if tries[-1].day != today:
            return Standing.OPEN
        return Standing.RESTING if tries[-1].is_right else Standing.FAILED_TODAY

    @property
    def mended(self) -> int:
        return sum(map(_is_mended, self.tries.values()))


def _is_mended(tries: list[Retried]) -> bool:
    first_of_each_day = {each.day: each for each in reversed(tries)}
    return any(each.is_right for each in first_of_each_day.values())
