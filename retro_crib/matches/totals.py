"""Where each seat's points came from, in one game or in a whole match."""

from collections.abc import Sequence

from retro_crib.rules.match import Result

Pair = tuple[int, int]  # Figures by seat.


def _added(pairs: Sequence[Pair]) -> Pair:
    return sum(first for first, _ in pairs), sum(second for _, second in pairs)


def _in_last_deals(results: Sequence[Result]) -> Pair:
    return _added([(result.in_last_deal(0), result.in_last_deal(1)) for result in results])


class Totals:
    """The score is the sum of the two figures, muggins, the head start, the deals cut short and the deal in play."""

    def __init__(self, results: Sequence[Result], last_is_over: bool) -> None:
        deals = [deal for result in results for deal in result.whole_deals]
        finished = results if last_is_over else results[:-1]
        self.games = len(results)
        self.whole_deals = len(deals)
        # For each of the two figures, this lists the points in each whole deal.
        self.by_deal = [[(first[figure], second[figure]) for first, second in deals] for figure in (0, 1)]
        self.figures = [_added(points) for points in self.by_deal]
        self.muggins = _added([(first[2], second[2]) for first, second in deals])
        self.head_start = _added([result.start for result in results])
        self.cut_short = _in_last_deals(finished)
        self.in_play = _in_last_deals(results[len(finished) :])
        self.score = _added([result.scores for result in results])

    def per_deal(self, seat: int) -> float:
        """Return a seat's mean in the whole deals, of which there must be one."""
        return _added([*self.figures, self.muggins])[seat] / self.whole_deals
