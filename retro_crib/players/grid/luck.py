"""What each turn of chance in a deal was worth to seat 0, in points. Unlike a player, this sees both seats' cards."""

from dataclasses import replace

import numpy as np

from retro_crib.players.grid.boards import Boards
from retro_crib.players.grid.crib import crib_mean_and_variance, crib_weight, die_factor, knees_and_crib
from retro_crib.players.grid.features import MARGIN
from retro_crib.players.grid.lines import SIGNS, Lines
from retro_crib.players.grid.network import forecast, forecasts_after
from retro_crib.players.grid.plan import hand_values
from retro_crib.players.grid.search import CELLS_TRIED, EXPERT, move_forecasts
from retro_crib.players.grid.tables import Array
from retro_crib.rules.cards import DECK, Cards, without
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.moves import Move
from retro_crib.rules.views import CENTRE, GridView

_SIGN = (1, -1)  # by seat: it turns that seat's points into seat 0's


def luck(deal: GridDeal) -> list[float]:
    """Return the luck of the cut, of each card turned up or each hand, and of the crib and the die."""
    lucks: list[float] = []
    moments = list(deal.history())
    last_card = None
    for moment in moments:
        if moment.turn is None:
            return [*lucks, _closing_luck(moment)]
        if moment.cut_shown and not lucks:
            lucks += _opening_luck(moments[0], moment)
        card = moment.hands[moment.turn][0]
        if not deal.look_ahead and card != last_card:
            lucks.append(_SIGN[moment.turn] * _card_luck(moment, moment.turn))
        last_card = card
    return lucks


def _all_tossed(deal: GridDeal) -> Cards:
    return deal.tossed[0] + deal.tossed[1]


def _before_card(deal: GridDeal, seat: int) -> tuple[GridView, Boards]:
    """Return a seat's view without its card, and its board with neither seat's tosses among the cards to come."""
    view = replace(deal.view(seat), hand=())
    unseen = Boards.of(replace(view, tossed=_all_tossed(deal))).unseen
    return view, Boards.of(view)._replace(unseen=unseen)


def _opening_luck(dealt: GridDeal, cut: GridDeal) -> list[float]:
    """Return how the deal stands once it is cut. Either seat might have dealt, so on average it stands level."""
    cuts = [cut.pack.cut]
    if not dealt.cut_shown:  # The tosses came first, so the cut is a turn of chance apart from the hands.
        cuts += without(DECK, (*dealt.hands[0], *dealt.hands[1], cut.pack.cut))

    def with_each_cut(view: GridView) -> Boards:
        uncut = Boards.of(replace(view, grid=(None,) * len(view.grid)))
        return uncut.after_placing(0, cuts, CENTRE)

    view = replace(cut.view(cut.pone), hand=())
    boards = with_each_cut(view)
    tossed = np.tile(np.array(_all_tossed(cut), int), (len(cuts), 1))
    pones_margins = die_factor(view) * forecast(boards)[:, MARGIN] + knees_and_crib(view, boards, tossed)[:, MARGIN]
    margins = _SIGN[cut.pone] * pones_margins  # [cut], with the real one first
    if cut.look_ahead:
        for seat in (0, 1):
            hands = np.tile(cut.hands[seat], (len(cuts), 1))
            margins += _SIGN[seat] * die_factor(view) * hand_values(with_each_cut(cut.view(seat)), hands)
    if dealt.cut_shown:
        return [float(margins[0])]

    # The hands are worth what their best tosses would have made of them.
    hands_luck = margins.mean()
    for seat in (0, 1):
        tosses = dealt.view(seat).moves()
        toss_margins = move_forecasts(dealt.view(seat), EXPERT)[:, MARGIN]
        made = Move("toss", cut.tossed[seat]).among(tosses)
        assert made
        hands_luck += _SIGN[seat] * (toss_margins.max() - toss_margins[tosses.index(made)])
    return [float(hands_luck), float(margins[0] - margins.mean())]


def _card_luck(deal: GridDeal, seat: int) -> float:
    """Return what the card turned up is worth to its seat, over the mean of all that might have come."""
    view, boards = _before_card(deal, seat)
    cards = np.flatnonzero(boards.unseen[0])
    by_move = die_factor(view) * forecasts_after(boards, cards[None], CELLS_TRIED)[0, ..., MARGIN]  # [card, move]

    def tossing_each(tossed: Cards) -> Array:
        cribs = np.array([(*tossed, card) for card in cards])
        means, _ = crib_mean_and_variance(boards.take(np.zeros_like(cards)), cribs)
        margins: Array = by_move[:, -1].mean() + crib_weight(view) * (means - means.mean())
        return margins

    if boards.tosses_left[0, 0]:
        # The last move is the toss. The seat chooses it knowing its own tosses, but it is worth what both seats' make.
        placing = by_move[:, :-1].max(1)
        margins = np.where(tossing_each(view.tossed) > placing, tossing_each(_all_tossed(deal)), placing)
    else:
        margins = by_move.max(1)
    turned_up = deal.hands[seat][0]
    return float(margins[cards == turned_up][0] - margins.mean())


def _closing_luck(deal: GridDeal) -> float:
    """Return what the crib's last cards, and a die rolled after the play, made of the full grid."""
    view, boards = _before_card(deal, 0)
    if deal.cube == "post":
        view = replace(view, die=None)
    expected_lines = die_factor(view) * float(SIGNS @ Lines.of(Boards.of(view)).points[:, 0])
    expected_rest = knees_and_crib(view, boards, np.array([_all_tossed(deal)], int))[0, MARGIN]
    margin = (deal.scores[0] - deal.start[0]) - (deal.scores[1] - deal.start[1])
    return float(margin - expected_lines - expected_rest)
