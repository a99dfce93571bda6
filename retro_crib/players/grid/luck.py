"""What each turn of chance in a deal was worth, in points to the rows. Unlike a player, this sees both seats' cards."""

from dataclasses import replace

import numpy as np

from retro_crib.players.grid.crib import besides, cribs, share, stretch
from retro_crib.players.grid.lines import SIGNS, Array, Boards, Lines
from retro_crib.players.grid.network import MARGIN, forecast, replies
from retro_crib.players.grid.plan import kept
from retro_crib.players.grid.search import EXPERT, REPLIES, outlook
from retro_crib.rules.cards import DECK, Cards, without
from retro_crib.rules.grid import GridDeal
from retro_crib.rules.moves import Move
from retro_crib.rules.views import CENTRE, GridView

_SIGN = (1, -1)  # by seat


def luck(deal: GridDeal) -> list[float]:
    """The luck of the cut, of each card turned up or each hand, and of the crib and the die."""
    found: list[float] = []
    moments, last_card = list(deal.history()), None
    for moment in moments:
        if moment.turn is None:
            return [*found, _closing(moment)]
        if moment.cut_shown and not found:
            found += _opening(moments[0], moment)
        card = moment.hands[moment.turn][0]
        if not deal.look_ahead and card != last_card:
            found.append(_SIGN[moment.turn] * _turned_up(moment, moment.turn))
        last_card = card
    return found


def _tossed(deal: GridDeal, rows: int = 1) -> Array:
    return np.tile(np.array(deal.tossed[0] + deal.tossed[1], int), (rows, 1))


def _before_card(deal: GridDeal, seat: int) -> tuple[GridView, Boards]:
    view = replace(deal.view(seat), hand=())
    unseen = Boards.of(replace(view, tossed=deal.tossed[0] + deal.tossed[1])).unseen
    return view, Boards.of(view)._replace(unseen=unseen)


def _opening(dealt: GridDeal, deal: GridDeal) -> list[float]:
    """How the deal stands once it is cut. Either seat might have dealt, so on average that is level."""
    cuts = [deal.pack.cut]
    if not dealt.cut_shown:  # the tosses came first, so the cut is a turn of chance apart from the hands
        cuts += without(DECK, (*dealt.hands[0], *dealt.hands[1], deal.pack.cut))

    def boards(view: GridView) -> Boards:
        uncut = Boards.of(replace(view, grid=(None,) * len(view.grid)))
        return uncut.placed(0, cuts, CENTRE)

    view = replace(deal.view(deal.pone), hand=())
    margins = stretch(view) * forecast(boards(view))[:, MARGIN]
    margins = _SIGN[deal.pone] * (margins + besides(view, boards(view), _tossed(deal, len(cuts)))[:, MARGIN])
    if deal.look_ahead:
        for seat in (0, 1):
            held = np.tile(deal.hands[seat], (len(cuts), 1))
            margins += _SIGN[seat] * stretch(view) * kept(boards(deal.view(seat)), held)
    if dealt.cut_shown:
        return [float(margins[0])]
    # The hands are worth what their best tosses would have made of them.
    hands = margins.mean()
    for seat in (0, 1):
        tosses, worths = dealt.view(seat).moves(), outlook(dealt.view(seat), EXPERT)[:, MARGIN]
        made = Move("toss", deal.tossed[seat]).among(tosses)
        assert made
        hands += _SIGN[seat] * (worths.max() - worths[tosses.index(made)])
    return [float(hands), float(margins[0] - margins.mean())]


def _turned_up(deal: GridDeal, seat: int) -> float:
    view, boards = _before_card(deal, seat)
    cards = np.flatnonzero(boards.unseen[0])
    moves = stretch(view) * replies(boards, cards[None], REPLIES)[0, ..., MARGIN]
    margins = moves.max(1)
    if boards.tosses[
        0, 0
    ]:  # the last move is the toss: chosen by the seat's own tosses, but worth what both seats' make it

        def tossing(tossed: Cards) -> Array:
            crib = cribs(boards.take(np.zeros_like(cards)), np.array([(*tossed, card) for card in cards]))[0]
            worths: Array = moves[:, -1].mean() + share(view) * (crib - crib.mean())
            return worths

        placing = moves[:, :-1].max(1)
        margins = np.where(tossing(view.tossed) > placing, tossing(deal.tossed[0] + deal.tossed[1]), placing)
    return float(margins[cards == deal.hands[seat][0]][0] - margins.mean())


def _closing(deal: GridDeal) -> float:
    """What the crib's last cards and a die rolled afterwards made of the full grid."""
    view, boards = _before_card(deal, 0)
    view = replace(view, die=None) if deal.cube == "post" else view
    lines = stretch(view) * float(SIGNS @ Lines.of(Boards.of(view)).points[:, 0])
    margin = deal.scores[0] - deal.start[0] - deal.scores[1] + deal.start[1]
    return float(margin - lines - besides(view, boards, _tossed(deal))[0, MARGIN])
