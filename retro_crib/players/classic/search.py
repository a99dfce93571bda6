"""Expert's play: the best answer to the model, against every hand that the other side may hold.

The search follows all those hands at once to the end of the play. A node gathers the rows that we could not tell
apart, and we must choose one card for all of them; so the search never acts on a card before it is shown.
"""

from collections.abc import Callable

import numpy as np

from retro_crib.players.classic import board, pegging
from retro_crib.players.classic.counting import FIRST_JACK, hand_points
from retro_crib.players.classic.hands import RANKS, SIZE, number, rank_of
from retro_crib.players.classic.odds import SCORES, crib_odds, laid_by, nobs_chances, own_cards, perhaps, their_hands
from retro_crib.players.classic.pegging import Lays, Plays
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.cards import DECK, without
from retro_crib.rules.moves import GO
from retro_crib.rules.views import TOSSES, ClassicView

Ending = Callable[[Array, Array, Array], Array]

_PEGS = 48  # more than a side can peg
_NEGLIGIBLE = 0.01  # the least likely hands are left out, up to this chance in all
_MOST_ROWS = 6_000  # more are searched in parts, to spare memory


def play_prospects(view: ClassicView) -> tuple[Array, float]:
    """The prospect of each of the view's moves, and what a point adds to it."""
    kept, left, chances = their_hands(view)
    order = chances.argsort(kind="stable")
    likely = np.sort(order[chances[order].cumsum() > _NEGLIGIBLE])
    kept, left, chances = kept[likely], left[likely], chances[likely] / chances[likely].sum()
    ending, needs = _ending(view, kept, left), board.needs_of(view)
    origin, moves = np.arange(len(kept)), view.moves()
    ahead, behind = (chances @ ending(origin, *np.array(pegs)) for pegs in ((board.REACH, 0), (0, board.REACH)))
    alone = bool(view.piles[-1]) and view.piles[-1][-1][0]
    hand, pile, point = number(view.hand), pegging.pile_of(view.pile), (ahead - behind) / (2 * board.REACH)
    if moves == [GO]:
        after = pegging.after_go(hand, left, pile, we_laid_last=alone)
        return _search(after, _heard(after), chances, origin, needs, ending).sum(keepdims=True), point
    plays = Plays.of(hand, left, True, pile, alone)
    laid, worths = pegging.lays(plays), {}
    for rank in {rank_of(move.cards[0]) for move in moves}:  # one at a time, which keeps the arrays small
        after = pegging.advance(plays, laid.only(np.flatnonzero(laid.rank == rank)), needs)
        worths[rank] = _search(after, _heard(after), chances, origin, needs, ending).sum()
    return np.array([worths[rank_of(move.cards[0])] for move in moves]), point


def _ending(view: ClassicView, kept: Array, left: Array) -> Ending:
    """The prospect when the play is over: by the index of their hand, our points in the play, and theirs."""
    assert view.cut
    needs, shown, starter = board.needs_of(view), laid_by(view, me=False), view.cut
    gone = without(own_cards(view), (starter,)) + shown
    stand_ins = without(DECK, (*gone, starter))[::17]  # far apart in rank, for tosses that a request does not name
    tossed = (view.tossed + stand_ins)[:TOSSES]
    crib = crib_odds([tossed], (starter,), gone, view.dealer)[0, 0]
    flush = np.eye(SCORES)[0]
    if len({card.suit for card in shown}) <= 1:
        flush = perhaps(flush, 5 if shown and shown[0].suit == starter.suit else 4, TABLES["flushes"][len(shown)])
    size = _PEGS + 3 * SCORES
    mine = hand_points(view.hand + laid_by(view, me=True), starter)
    ours = _shifts(crib if view.dealer else np.ones(1), size)[mine : mine + _PEGS]
    theirs = _shifts(flush if view.dealer else np.convolve(flush, crib), size)[: _PEGS + SCORES]
    table = ours @ board.prospects(needs, view.dealer, size) @ theirs.T
    points = TABLES["rank_points"][kept, rank_of(starter)].astype(np.int32) + (FIRST_JACK + starter.suit in shown)
    nobs = nobs_chances(left, starter, gone)

    def ending(origin: Array, we_peg: Array, they_peg: Array) -> Array:
        cell = we_peg.astype(np.int32) * table.shape[1] + they_peg + points.take(origin)
        plain = table.take(cell)
        at_show: Array = plain + (table.take(cell + 1) - plain) * nobs.take(origin)
        if min(needs) > _PEGS:
            return at_show
        return np.where(we_peg >= needs[0], board.WON, np.where(they_peg >= needs[1], board.LOST, at_show))

    return ending


def _shifts(odds: Array, size: int) -> Array:
    """Row n holds the odds of n more points than these."""
    padded = np.concatenate([np.zeros(size), odds, np.zeros(size)])
    found: Array = padded.take(size + np.arange(size) - np.arange(size)[:, None])
    return found


def _heard(plays: Plays) -> Array:
    """What a go, or the lack of one, has told us since the last card: a number below 4."""
    heard: Array = 2 * plays.our_turn + (plays.pile == pegging.NEW_PILE)
    return heard


def _search(plays: Plays, node: Array, chances: Array, origin: Array, needs: tuple[int, int], ending: Ending) -> Array:
    """Each row's prospect, times its chance, when we choose best in every node."""
    if not plays.hand[0]:
        worths: Array = chances * ending(origin, plays.ours, plays.theirs)
        return worths
    if len(node) > _MOST_ROWS and node.min() < node.max():
        worths, lower = np.empty(len(node)), node < node.mean()
        for rows in (np.flatnonzero(lower), np.flatnonzero(~lower)):
            part = Plays(*(field.take(rows) for field in plays))
            worths[rows] = _search(part, node.take(rows), chances.take(rows), origin.take(rows), needs, ending)
        return worths
    laid = pegging.lays(plays)
    if len(laid.row) > len(plays.pile) and not plays.our_turn.all():
        shares = np.maximum(pegging.habits(plays, laid), plays.our_turn.take(laid.row))
        likely = np.flatnonzero(shares)
        laid = laid.only(likely)
        chances = chances.take(laid.row) * shares.take(likely)
    else:
        chances = chances.take(laid.row)
    after, choice = pegging.advance(plays, laid, needs), node.take(laid.row) * RANKS + laid.rank
    choosing = (SIZE.take(np.where(after.our_turn, after.hand, after.other)) > 1).any()
    nodes = _renumbered(4 * choice + _heard(after)) if choosing else np.zeros(len(choice), int)
    worths = _search(after, nodes, chances, origin.take(laid.row), needs, ending)
    return np.bincount(laid.row, worths * _chosen(plays, laid, choice, worths + chances), len(plays.pile))


def _renumbered(keys: Array) -> Array:
    """Each key's place among the different keys."""
    numbers: Array = (np.bincount(keys) > 0).cumsum().take(keys) - 1
    return numbers


def _chosen(plays: Plays, laid: Lays, choice: Array, worths: Array) -> Array | bool:
    """Whether each card is played: all of theirs, and the best of ours in each node. The worths are positive."""
    ours = (plays.our_turn & (SIZE.take(plays.hand) > 1)).take(laid.row)
    if not ours.any():
        return True
    node = choice // RANKS
    best = np.bincount(choice, worths, (node.max() + 1) * RANKS).reshape(-1, RANKS).argmax(1)
    chosen: Array = ~ours | (laid.rank == best.take(node))
    return chosen
