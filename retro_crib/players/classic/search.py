"""Expert's play: the best answer to the model, against every hand that the other side may hold.

The search follows all those hands at once to the end of the play. A "node" gathers the positions that we could not
tell apart. We must choose one card for all of them, so the search never acts on a card before it is shown.
"""

from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import finish_play, pegging
from retro_crib.players.classic.board import Race
from retro_crib.players.classic.evaluation import (
    GAMES,
    MARGIN,
    POINT_UTILITY,
    SLOPE_POINTS,
    Evaluation,
    PeggingOdds,
    utility,
)
from retro_crib.players.classic.hands import RANKS, SIZE, hand_number, rank_of
from retro_crib.players.classic.inference import TheirHands, race_now, their_hands
from retro_crib.players.classic.pegging import Candidates, Positions
from retro_crib.players.classic.show import ENDING_SHAPE, Endings, Show
from retro_crib.players.classic.tables import Array
from retro_crib.rules.counting import count_play, total
from retro_crib.rules.moves import GO
from retro_crib.rules.views import ClassicView

_NEGLIGIBLE = 0.01  # The least likely hands are left out, up to this chance in all.
_FEW_CARDS = 2  # Once they hold no more than these, only the hands that a go has ruled out are left out.
_IMPOSSIBLE = 1e-6  # Those hands have less than this chance in all.
_JUST_AHEAD = 0.01  # in points: a card that wins at once is put this far ahead of any other
MOST_FINISHED_ROWS = 300  # More finished games than this are worth setting aside.
MOST_ROWS = 6_000  # More positions than this are searched in parts, to spare memory.


def evaluate_play(view: ClassicView) -> Evaluation:
    theirs = _likely_hands(view)
    show = Show.of(view, theirs)
    search = _Search(show, race_now(view))
    each_hand = np.arange(len(theirs.kept))
    our_hand = hand_number(view.hand)
    pile = pegging.pile_of(view.pile)
    we_laid_last = bool(view.piles[-1]) and view.piles[-1][-1][0]
    moves = view.moves()

    def search_from(positions: Positions) -> tuple[Array, Array, Array]:
        """Return [figure], the odds [our pegging, their pegging], and the utility against each of their hands."""
        weighted, endings = search.run(positions, go_signal(positions), theirs.chances, each_hand)
        move_figures = show.figures(endings)
        by_hand = weighted / theirs.chances - weighted.sum() + utility(move_figures)
        return move_figures, endings.odds().sum(2), by_hand

    if moves == [GO]:
        results = [search_from(pegging.after_go(our_hand, theirs.left, pile, we_laid_last=we_laid_last))]
    else:
        positions = Positions.of(our_hand, theirs.left, our_turn=True, pile=pile, other_said_go=we_laid_last)
        cards = pegging.candidates(positions)
        ranks = [rank_of(move.cards[0]) for move in moves]
        by_rank = {}
        for rank in set(ranks):  # one at a time, which keeps the arrays small
            of_rank = cards.take(np.flatnonzero(cards.rank == rank))
            by_rank[rank] = search_from(pegging.advance(positions, of_rank, show.board.needs))
        results = [by_rank[rank] for rank in ranks]
    figures, pegging_odds, by_hand = map(np.array, zip(*results, strict=True))

    if moves != [GO]:
        # A game that can be won with this card is not put off for the sake of more points.
        wins_now = [total(count_play(view.pile + move.cards)) >= show.board.needs[0] for move in moves]
        points_behind = (utility(figures).max() - utility(figures[wins_now])) / POINT_UTILITY
        figures[wins_now, MARGIN] += points_behind + _JUST_AHEAD

    def if_play_ended(we_peg: int, they_peg: int) -> Endings:
        return show.endings(each_hand, np.array(we_peg), np.array(they_peg), theirs.chances)

    now = if_play_ended(0, 0)
    if_ahead = show.figures(if_play_ended(SLOPE_POINTS, 0))[GAMES]
    if_behind = show.figures(if_play_ended(0, SLOPE_POINTS))[GAMES]
    evaluation = Evaluation.of(figures, show.means(theirs.chances), show.figures(now)[GAMES], if_ahead, if_behind)
    their_show_odds = now.odds()[0, 0]
    utilities = show.utilities.reshape(ENDING_SHAPE) @ their_show_odds
    return evaluation._replace(pegging=PeggingOdds(pegging_odds, utilities, theirs.left, theirs.chances, by_hand))


def _likely_hands(view: ClassicView) -> TheirHands:
    kept, left, chances = their_hands(view)
    # Near the end there are few hands, and a rare one may be all that tells two cards apart.
    left_out = _IMPOSSIBLE if SIZE[left[0]] <= _FEW_CARDS else _NEGLIGIBLE
    rarest_first = chances.argsort(kind="stable")
    likely = np.sort(rarest_first[chances[rarest_first].cumsum() > left_out])
    return TheirHands(kept[likely], left[likely], chances[likely] / chances[likely].sum())


class _Search(NamedTuple):
    show: Show
    race: Race | None  # the one that is at its finish

    def run(self, positions: Positions, node: Array, chances: Array, their_hand: Array) -> tuple[Array, Endings]:
        """Return each position's utility times its chance, and the endings, if we choose best in every node.

        Each array has a row for each position. `their_hand` is an index into the hands that they may have kept.
        """
        our_need, their_need = self.show.board.needs
        is_over = (positions.we_pegged >= our_need) | (positions.they_pegged >= their_need)
        if not positions.hand[0] or is_over.all():
            endings = self.show.endings(their_hand, positions.we_pegged, positions.they_pegged, chances)
            return np.bincount(endings.row, endings.chance * self.show.utilities.take(endings.ending)), endings
        if is_over.sum() > MOST_FINISHED_ROWS:
            return self._run_in_two_parts(is_over, positions, node, chances, their_hand)
        if len(node) > MOST_ROWS and node.min() < node.max():
            return self._run_in_two_parts(node < node.mean(), positions, node, chances, their_hand)

        cards, chances = cards_to_follow(positions, chances, self.race, self.show.their_points.take(their_hand))
        after = pegging.advance(positions, cards, self.show.board.needs)
        node_and_rank = node.take(cards.row) * RANKS + cards.rank
        utilities, endings = self.run(after, next_nodes(after, node_and_rank), chances, their_hand.take(cards.row))
        if len(cards.row) == len(positions.pile):  # no position had a choice
            return utilities, endings

        is_played = cards_played(positions, cards, node_and_rank, utilities)
        if is_played is not None:
            utilities = utilities * is_played
            endings = endings.take(np.flatnonzero(is_played.take(endings.row)))
        by_position = np.bincount(cards.row, utilities, len(positions.pile))
        return by_position, endings._replace(row=cards.row.take(endings.row))

    def _run_in_two_parts(
        self, in_first_part: Array, positions: Positions, node: Array, chances: Array, their_hand: Array
    ) -> tuple[Array, Endings]:
        utilities = np.empty(len(node))
        parts = []
        for rows in (np.flatnonzero(in_first_part), np.flatnonzero(~in_first_part)):
            utilities[rows], endings = self.run(
                positions.take(rows), node.take(rows), chances.take(rows), their_hand.take(rows)
            )
            parts.append(endings._replace(row=rows.take(endings.row)))
        return utilities, Endings(*map(np.concatenate, zip(*parts, strict=True)))


def cards_to_follow(
    positions: Positions, chances: Array, race: Race | None, they_show: Array
) -> tuple[Candidates, Array]:
    """Return all of our cards and those that the model may lay for them, with the chance of reaching each."""
    cards = pegging.candidates(positions)
    if len(cards.row) == len(positions.pile) or positions.our_turn.all():
        return cards, chances.take(cards.row)
    by_model = finish_play.card_chances(positions, cards, race, they_show, guessing=True)
    shares = np.maximum(by_model, positions.our_turn.take(cards.row))
    followed = np.flatnonzero(shares)
    cards = cards.take(followed)
    return cards, chances.take(cards.row) * shares.take(followed)


def go_signal(positions: Positions) -> Array:
    """Return a number below 4 for what a go, or the lack of one, has told us since the last card."""
    signal: Array = 2 * positions.our_turn + (positions.pile == pegging.NEW_PILE)
    return signal


def next_nodes(after: Positions, node_and_rank: Array) -> Array:
    """Return the node of each position after a card, numbered from 0. Once we have no choice left, one node will do."""
    our_hand = np.where(after.our_turn, after.hand, after.other_hand)
    if not (SIZE.take(our_hand) > 1).any():
        return np.zeros(len(node_and_rank), int)
    keys = 4 * node_and_rank + go_signal(after)
    # This numbers the keys that occur, as `np.unique` would, but without a sort.
    nodes: Array = (np.bincount(keys) > 0).cumsum().take(keys) - 1
    return nodes


def cards_played(positions: Positions, cards: Candidates, node_and_rank: Array, utilities: Array) -> Array | None:
    """Return whether each card is played: all of theirs, and our best in each node. With no choice, return None."""
    is_our_choice = (positions.our_turn & (SIZE.take(positions.hand) > 1)).take(cards.row)
    if not is_our_choice.any():
        return None
    node = node_and_rank // RANKS
    totals = np.bincount(node_and_rank, utilities, (node.max() + 1) * RANKS).reshape(-1, RANKS)  # [node, rank]
    is_played: Array = ~is_our_choice | (cards.rank == totals.argmax(1).take(node))
    return is_played
