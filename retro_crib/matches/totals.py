"""Where each seat's points came from, in one game or in a whole match."""

from collections.abc import Sequence

from retro_crib.rules.match import CRIB, FIRST, MUGGINS, SECOND, DealFigures, Result

Pair = tuple[int, int]  # Figures by seat.


def _added(pairs: Sequence[Pair]) -> Pair:
    return sum(first for first, _ in pairs), sum(second for _, second in pairs)


def total_of(deals: Sequence[DealFigures], figure: int) -> Pair:
    return _added([(first[figure], second[figure]) for first, second in deals])


class Totals:
    """The score is the sum of the two figures, the cribs, muggins and the head start."""

    def __init__(self, results: Sequence[Result]) -> None:
        self.results = results
        deals = [deal for result in results for deal in result.deals]
        self._whole_deals = [deal for result in results for deal in result.whole_deals]
        self.games = len(results)
        self.whole_deals = len(self._whole_deals)
        self.first = total_of(deals, FIRST)
        self.second = total_of(deals, SECOND)
        self.cribs = total_of(deals, CRIB)
        self.muggins = total_of(deals, MUGGINS)
        self.head_start = _added([result.start for result in results])
        self.score = _added([result.scores for result in results])

    def per_deal(self, seat: int) -> float:
        """Return a seat's mean in the whole deals, of which there must be one."""
        return sum(sum(deal[seat]) for deal in self._whole_deals) / self.whole_deals
