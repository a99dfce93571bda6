"""Expert's play: the best answer to the model, against every hand that the other side may hold.

The search follows all those hands at once to the end of the play. A node gathers the rows that we could not tell
apart, and we must choose one card for all of them; so the search never acts on a card before it is shown.
"""

from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import finish, pegging
from retro_crib.players.classic.board import (
    MARGIN,
    POINT,
    RACES,
    REACH,
    STAKES,
    Board,
    Outlook,
    Pegging,
    Race,
    prospects,
)
from retro_crib.players.classic.counting import FIRST_JACK, SCORES, hand_points, shifts
from retro_crib.players.classic.hands import RANKS, SIZE, number, rank_of
from retro_crib.players.classic.odds import (
    crib_odds,
    laid_by,
    nobs_chances,
    own_cards,
    pegged_so_far,
    perhaps,
    race_at_toss,
    their_choices,
    their_hands,
)
from retro_crib.players.classic.pegging import PEGS, Lays, Plays
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.rules.cards import DECK, without
from retro_crib.rules.counting import count_play, total
from retro_crib.rules.moves import GO
from retro_crib.rules.views import TOSSES, ClassicView

_NEGLIGIBLE = 0.01  # the least likely hands are left out, up to this chance in all
_MOST_ROWS = 6_000  # more are searched in parts, to spare memory
_SHAPE = PEGS, PEGS, SCORES + 1  # of the endings: our points in the play, theirs, and their hand


class _Ends(NamedTuple):
    """The ways in which the play ends, once our choices are made."""

    row: Array  # that each comes from
    ending: Array
    chance: Array

    def odds(self) -> Array:
        return np.bincount(self.ending, self.chance, np.prod(_SHAPE)).reshape(_SHAPE)


class _Show(NamedTuple):
    """What follows the play. The origin of a row is the index of their hand."""

    board: Board
    race: Race | None  # that is at its finish
    chances: Array  # [race, ending]
    worths: Array  # [ending]: the prospect, raised so as to be positive
    points: Array  # [origin]
    nobs: Array  # [origin]: the chance of one more

    def ends(self, origin: Array, we_peg: Array, they_peg: Array, chances: Array) -> _Ends:
        ending = (we_peg.astype(np.int32) * PEGS + they_peg) * _SHAPE[2] + self.points.take(origin)
        nobs = self.nobs.take(origin)
        rows = np.flatnonzero(nobs)
        more = chances.take(rows) * nobs.take(rows)
        fields = (np.arange(len(origin)), rows), (ending, ending.take(rows) + 1), (chances * (1 - nobs), more)
        return _Ends(*(np.concatenate(parts) for parts in fields))

    def figures(self, ends: _Ends) -> Array:
        odds = np.bincount(ends.ending, ends.chance)
        endings = np.flatnonzero(odds)
        we_peg, they_peg, shown = np.unravel_index(endings, _SHAPE)
        figures: Array = self.board.figures(self.chances[:, endings], we_peg, they_peg, -shown) @ odds[endings]
        return figures


def play_outlook(view: ClassicView) -> Outlook:
    kept, left, chances = their_hands(view)
    order = chances.argsort(kind="stable")
    likely = np.sort(order[chances[order].cumsum() > _NEGLIGIBLE])
    kept, left, chances = kept[likely], left[likely], chances[likely] / chances[likely].sum()
    show, origin, moves = _show(view, kept, left), np.arange(len(kept)), view.moves()
    alone = bool(view.piles[-1]) and view.piles[-1][-1][0]
    hand, pile = number(view.hand), pegging.pile_of(view.pile)

    def searched(after: Plays) -> tuple[Array, Array]:
        ends = _search(after, _heard(after), chances, origin, show)[1]
        return show.figures(ends), ends.odds().sum(2)

    if moves == [GO]:
        figures, odds = (part[None] for part in searched(pegging.after_go(hand, left, pile, we_laid_last=alone)))
    else:
        plays = Plays.of(hand, left, True, pile, alone)
        laid, by_rank = pegging.lays(plays), {}
        for rank in {rank_of(move.cards[0]) for move in moves}:  # one at a time, which keeps the arrays small
            by_rank[rank] = searched(
                pegging.advance(plays, laid.only(np.flatnonzero(laid.rank == rank)), show.board.needs)
            )
        figures, odds = (np.array([by_rank[rank_of(move.cards[0])][part] for move in moves]) for part in (0, 1))
        # A game that can be won with this card is not put off for the sake of more points.
        winning = [total(count_play(view.pile + move.cards)) >= show.board.needs[0] for move in moves]
        figures[winning, MARGIN] += (prospects(figures).max() - prospects(figures[winning])) / POINT + 0.01
    shifted = [show.ends(origin, ours, theirs, chances) for ours, theirs in np.array([(0, 0), (REACH, 0), (0, REACH)])]
    found = Outlook.of(figures, *(show.figures(ends)[:RACES] for ends in shifted))
    return found._replace(pegging=Pegging(odds, show.worths.reshape(_SHAPE) @ shifted[0].odds()[0, 0]))


def _show(view: ClassicView, kept: Array, left: Array) -> _Show:
    assert view.cut
    board, shown, starter = Board.of(view), laid_by(view, me=False), view.cut
    gone = without(own_cards(view), (starter,)) + shown
    stand_ins = without(DECK, (*gone, starter))[::17]  # far apart in rank, for tosses that a request does not name
    tossed = (view.tossed + stand_ins)[:TOSSES]
    crib = crib_odds([tossed], (starter,), gone, their_choices(view)[1])[0, 0]
    flush = np.eye(SCORES)[0]
    if len({card.suit for card in shown}) <= 1:
        flush = perhaps(flush, 5 if shown and shown[0].suit == starter.suit else 4, TABLES["flushes"][len(shown)])
    size = PEGS + 3 * SCORES
    mine = hand_points(view.hand + laid_by(view, me=True), starter)
    ours = shifts(crib if view.dealer else np.ones(1), size)[mine : mine + PEGS]
    theirs = shifts(flush if view.dealer else np.convolve(flush, crib), size)[: PEGS + SCORES]
    we_peg, they_peg, they_show = np.indices(_SHAPE, sparse=True)
    at_show = (ours @ board.at_show(size) @ theirs.T).take((they_peg + they_show)[0], 2)
    chances = board.settled(at_show, we_peg, they_peg).reshape(RACES, -1)
    worths = STAKES @ chances + POINT * (we_peg - they_peg - they_show).ravel() + 1
    points = TABLES["rank_points"][kept, rank_of(starter)].astype(np.int32) + (FIRST_JACK + starter.suit in shown)
    race = race_at_toss(view)
    race = race and race.after(*pegged_so_far(view)[-1])
    return _Show(board, race, chances, worths, points, nobs_chances(left, starter, gone))


def _heard(plays: Plays) -> Array:
    """What a go, or the lack of one, has told us since the last card: a number below 4."""
    heard: Array = 2 * plays.our_turn + (plays.pile == pegging.NEW_PILE)
    return heard


def _search(plays: Plays, node: Array, chances: Array, origin: Array, show: _Show) -> tuple[Array, _Ends]:
    """Each row's worth times its chance, and how the play ends, when we choose best in every node."""
    if not plays.hand[0]:
        ends = show.ends(origin, plays.ours, plays.theirs, chances)
        return np.bincount(ends.row, ends.chance * show.worths.take(ends.ending)), ends
    if len(node) > _MOST_ROWS and node.min() < node.max():
        worths, lower, parts = np.empty(len(node)), node < node.mean(), []
        for rows in (np.flatnonzero(lower), np.flatnonzero(~lower)):
            part = Plays(*(field.take(rows) for field in plays))
            worths[rows], ends = _search(part, node.take(rows), chances.take(rows), origin.take(rows), show)
            parts.append(ends._replace(row=rows.take(ends.row)))
        return worths, _Ends(*map(np.concatenate, zip(*parts, strict=True)))
    laid = pegging.lays(plays)
    if len(laid.row) > len(plays.pile) and not plays.our_turn.all():
        habits = finish.habits(plays, laid, show.race, show.points.take(origin), guessing=True)
        shares = np.maximum(habits, plays.our_turn.take(laid.row))
        likely = np.flatnonzero(shares)
        laid = laid.only(likely)
        chances = chances.take(laid.row) * shares.take(likely)
    else:
        chances = chances.take(laid.row)
    after, choice = pegging.advance(plays, laid, show.board.needs), node.take(laid.row) * RANKS + laid.rank
    choosing = (SIZE.take(np.where(after.our_turn, after.hand, after.other)) > 1).any()
    nodes = _renumbered(4 * choice + _heard(after)) if choosing else np.zeros(len(choice), int)
    worths, ends = _search(after, nodes, chances, origin.take(laid.row), show)
    if len(laid.row) == len(plays.pile):
        return worths, ends
    if (chosen := _chosen(plays, laid, choice, worths)) is not None:
        reached = np.flatnonzero(chosen.take(ends.row))
        worths, ends = worths * chosen, _Ends(*(field.take(reached) for field in ends))
    return np.bincount(laid.row, worths, len(plays.pile)), ends._replace(row=laid.row.take(ends.row))


def _renumbered(keys: Array) -> Array:
    """Each key's place among the different keys."""
    numbers: Array = (np.bincount(keys) > 0).cumsum().take(keys) - 1
    return numbers


def _chosen(plays: Plays, laid: Lays, choice: Array, worths: Array) -> Array | None:
    """Whether each card is played: all of theirs, and the best of ours in each node. None if we have no choice."""
    ours = (plays.our_turn & (SIZE.take(plays.hand) > 1)).take(laid.row)
    if not ours.any():
        return None
    node = choice // RANKS
    best = np.bincount(choice, worths, (node.max() + 1) * RANKS).reshape(-1, RANKS).argmax(1)
    chosen: Array = ~ours | (laid.rank == best.take(node))
    return chosen
