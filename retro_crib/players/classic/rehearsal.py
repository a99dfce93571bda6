"""Many deals at the finish of a race, played at once with both sides searching as Expert does.

The model of finish_play.py does not think about what the other side's cards have given away, and so it pegs worse than
Expert. Here a mover weighs a sample of the hands that the other side may hold, and searches against those. It never
sees the hand that it really faces.
"""

from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import finish_play, finish_toss, pegging, playouts, search
from retro_crib.players.classic.board import Race
from retro_crib.players.classic.evaluation import POINT_UTILITY
from retro_crib.players.classic.hands import COPIES, FOURS, HAND_RANKS, HAND_SIZES, RANKS, SIZE
from retro_crib.players.classic.inference import SURPRISE_AT_FINISH
from retro_crib.players.classic.odds import shifted_odds
from retro_crib.players.classic.pegging import CARDS_IN_PLAY, DEAL_LIMIT, Candidates, Positions
from retro_crib.players.classic.pegging_model import share_of_group
from retro_crib.players.classic.playouts import Deals
from retro_crib.players.classic.tables import TABLES, Array

# For each card of the play: how many guesses at the other hand all the deals may have between them.
_GUESSES = [1_300, 7_200, 7_200, 42_000, 42_000, 42_000, 42_000, 42_000]
_FEWEST_GUESSES = 60  # for one choice; with fewer, a search plans as if it could tell which hand it faces
_MOST_GUESSES = 400
_PER_POINT = 0.015  # the chance that a point of the model's worth stands for
_TIE_BREAK = 0.01  # the weight that the model keeps in a choice that is searched
_RIDGE_PENALTY = 2  # in cards: how strongly the regression draws a correction towards zero
_SAME_RESULT = 1e-3  # Chances that differ by less than this are not worth a search.
_OUR_TURN = 2  # the bit of `search.go_signal` that says whose turn it is


class Finish(NamedTuple):
    """A race as it stood when the cards were dealt, and what the show will make of it."""

    race: Race
    at_show: Array  # [our pegging and hand, their pegging and hand]: our chance, with the crib still to count

    @staticmethod
    def of(race: Race, our_extras: Array, their_extras: Array) -> "Finish":
        """Make one from the extras, which are the odds of what each side counts beyond its hand."""
        our_totals = shifted_odds(our_extras, DEAL_LIMIT)
        their_totals = shifted_odds(their_extras, DEAL_LIMIT)
        return Finish(race, our_totals @ race.at_show(DEAL_LIMIT) @ their_totals.T)

    def for_other_side(self) -> "Finish":
        return Finish(self.race.for_other_side(), 1 - self.at_show.T)

    def start(self, deals: Deals) -> Positions:
        return deals.start(dealer=self.race.dealer)

    def after(self, positions: Positions, ranks: Array) -> Positions:
        """Return the positions once each mover has laid a card of its rank."""
        return pegging.advance(positions, pegging.cards_of(positions, ranks), self.race.needs)

    def is_over(self, positions: Positions) -> Array:
        over: Array = (positions.we_pegged >= self.race.our_need) | (positions.they_pegged >= self.race.their_need)
        return over

    def results(self, ends: Positions, we_show: Array, they_show: Array) -> Array:
        """Return our chance at the end of each play."""
        chances = self.at_show[ends.we_pegged + we_show, ends.they_pegged + they_show]
        return np.where(self.is_over(ends), ends.we_pegged >= self.race.our_need, chances)


def by_model(finish: Finish, deals: Deals) -> Array:
    """Return each deal's result, when the model plays for both sides."""
    card_rolls = playouts.even_rolls(len(deals.our_hand))[-CARDS_IN_PLAY:]
    ends = playouts.by_model(finish.start(deals), deals, finish.race, finish.race.needs, card_rolls)
    return finish.results(ends, deals.we_show, deals.they_show)


def by_search(finish: Finish, deals: Deals, laid: list[int]) -> Array:
    """Return each deal's result, when both sides search after the ranks that have been `laid`."""
    positions = finish.start(deals)
    history = np.zeros((0, len(positions.pile)), int)  # [card, deal]: the rank laid
    signals = history  # [card, deal]: who was to move after it, and whether the count had ended
    for card in range(CARDS_IN_PLAY):
        if card < len(laid):
            ranks = np.full(len(positions.pile), laid[card])
        else:
            ranks = _next_ranks(finish, deals, positions, history, signals)
        positions = finish.after(positions, ranks)
        history = np.vstack([history, ranks])
        signals = np.vstack([signals, search.go_signal(positions)])
    return finish.results(positions, deals.we_show, deals.they_show)


def _next_ranks(finish: Finish, deals: Deals, positions: Positions, history: Array, signals: Array) -> Array:
    """Return the rank that each mover lays. Movers that know the same share one search."""
    cards = pegging.candidates(positions)
    is_first_of_row = np.diff(cards.row, prepend=-1) > 0
    ranks: Array = cards.rank[is_first_of_row].astype(int)  # Where the choice does not matter, the lowest card will do.
    matters = (np.bincount(cards.row) > 1) & _is_open(finish, deals, positions)
    for is_ours in (True, False):
        rows = np.flatnonzero(matters & (positions.our_turn == is_ours))
        if not rows.size:
            continue
        movers_finish = finish if is_ours else finish.for_other_side()
        movers_deals = (deals if is_ours else deals.for_other_side()).take(rows)
        movers_signals = signals[:, rows] if is_ours else signals[:, rows] ^ _OUR_TURN
        known = [movers_deals.our_hand, movers_deals.starter_rank, movers_deals.we_show, *history[:, rows]]
        _, first, same = np.unique([*known, *movers_signals], axis=1, return_index=True, return_inverse=True)
        choices = _Choices(movers_finish, movers_deals.take(first), history[:, rows[first]], movers_signals[:, first])
        ranks[rows] = choices.best_ranks()[same.ravel()]
    return ranks


def _is_open(finish: Finish, deals: Deals, positions: Positions) -> Array:
    """Return whether the result of each deal may still depend on the cards laid. If not, a search would be wasted."""
    count = len(positions.pile)
    if SIZE[positions.hand[0]] + SIZE[positions.other_hand[0]] >= CARDS_IN_PLAY - 1:
        return ~finish.is_over(positions)
    deal = np.arange(count)
    while positions.hand[0]:
        cards = pegging.candidates(positions)
        positions = pegging.advance(positions, cards, finish.race.needs)
        deal = deal.take(cards.row)
    results = finish.results(positions, deals.we_show.take(deal), deals.they_show.take(deal))
    firsts = np.searchsorted(deal, np.arange(count))
    is_open: Array = np.maximum.reduceat(results, firsts) > np.minimum.reduceat(results, firsts) + _SAME_RESULT
    return is_open


class _Choices(NamedTuple):
    """Moments at which "we" are to lay a card. The other side's real hand serves only to replay what it has laid."""

    finish: Finish
    deals: Deals
    history: Array  # [card, choice]
    signals: Array  # [card, choice]

    def take(self, indices: Array) -> "_Choices":
        return _Choices(self.finish, self.deals.take(indices), self.history[:, indices], self.signals[:, indices])

    def best_ranks(self) -> Array:
        """Search as many of the choices as there is time for, and settle the others by what those have shown."""
        count = len(self.deals.our_hand)
        positions = self.finish.start(self.deals)
        for ranks in self.history:
            positions = self.finish.after(positions, ranks)
        cards = pegging.candidates(positions)
        keys, features = finish_play.network_inputs(positions, cards, self.finish.race, self.deals.we_show)
        by_model = _PER_POINT * finish_play.card_worths(finish_play.network_output(keys, features), features)

        allowance = _GUESSES[len(self.history)]
        searches = min(allowance // _FEWEST_GUESSES, count)
        searched = np.arange(searches) * count // searches
        their_laid = COPIES[self.deals.their_hand] - COPIES[positions.other_hand]
        found = np.full((count, RANKS), np.nan)
        guesses_each = min(allowance // searches, _MOST_GUESSES)
        found[searched] = self.take(searched)._search(their_laid[searched], guesses_each)
        worths = found[cards.row, cards.rank] + _TIE_BREAK * by_model
        if searches < count:
            histories = RANKS ** np.arange(len(self.history)) @ self.history  # one number for each history
            corrections = _corrections(cards, features, histories[cards.row], worths - by_model)
            worths = np.where(np.isnan(worths), by_model + corrections, worths)
        by_rank = np.full((count, RANKS), -np.inf)
        by_rank[cards.row, cards.rank] = worths
        best: Array = by_rank.argmax(1)
        return best

    def _their_hands(self, their_laid: Array) -> tuple[Array, Array, Array]:
        """Return each hand that holds the cards laid [choice, rank]: its choice, its number, and its weight."""
        keys = their_laid @ HAND_SIZES ** np.arange(RANKS)  # one number for each set of cards laid
        _, first, group = np.unique(keys, return_index=True, return_inverse=True)
        holds_them = np.array([(COPIES[FOURS][:, laid > 0] >= laid[laid > 0]).all(1) for laid in their_laid[first]])
        choice, place = np.nonzero(holds_them[group])
        hands = FOURS[place]
        weights = finish_toss.toss_habits(self.finish.race.for_other_side()).keeps[hands]
        seen = np.column_stack([HAND_RANKS[self.deals.our_hand], self.deals.starter_rank])  # [choice, card]
        for card in range(seen.shape[1]):
            left = 4 - (seen[:, :card] == seen[:, card, None]).sum(1)
            weights *= (1 - COPIES[hands, seen[choice, card]] / left.clip(1)[choice]).clip(0)
        return choice, hands, weights

    def _guesses(self, their_laid: Array) -> "_Guesses":
        """Return every hand that the other side may hold, weighed by how often the model would play it as they did."""
        finish = self.finish
        choice, hands, weights = self._their_hands(their_laid)
        deals = self.deals.take(choice)
        deals = deals._replace(their_hand=hands, they_show=TABLES["rank_points"][hands, deals.starter_rank])
        guesses = _Guesses(choice, weights, deals.they_show, finish.start(deals))
        for all_ranks, signals in zip(self.history, self.signals, strict=True):
            choice, weights, they_show, positions = guesses
            ranks = all_ranks.take(choice)
            if not positions.our_turn.all():
                weights = weights * (_chances_of_laying(ranks, positions, finish.race, they_show) + SURPRISE_AT_FINISH)
            positions = finish.after(positions, ranks)
            # A hand is ruled out if it would have said go when they did not, or the other way round.
            is_possible = (search.go_signal(positions) == signals.take(choice)) & (weights > 0)
            guesses = _Guesses(choice, weights, they_show, positions).take(np.flatnonzero(is_possible))
        return guesses._replace(weights=share_of_group(guesses.weights, guesses.choice))

    def _search(self, their_laid: Array, most_guesses: int) -> Array:
        """Return [choice, rank]: our mean chance after it, against a sample of the guesses."""
        count = len(their_laid)
        choice, weights, they_show, positions = self._guesses(their_laid).sample(most_guesses)
        cards = pegging.candidates(positions)
        we_show = self.deals.we_show.take(choice)
        values = _after_cards(self.finish, positions, cards, choice, weights.take(cards.row), we_show, they_show)
        return np.bincount(choice.take(cards.row) * RANKS + cards.rank, values, count * RANKS).reshape(count, RANKS)


def _chances_of_laying(ranks: Array, positions: Positions, race: Race, they_show: Array) -> Array:
    """Return how often the model would lay each position's rank. Positions that look alike to it are judged once."""
    seen = [*positions._replace(other_hand=SIZE.take(positions.other_hand)), they_show, ranks]
    keys = np.ravel_multi_index(seen, [int(field.max()) + 1 for field in seen])
    _, first, same = np.unique(keys, return_index=True, return_inverse=True)
    positions = positions.take(first)
    cards = pegging.candidates(positions)
    chances = finish_play.card_chances(positions, cards, race, they_show.take(first), guessing=True)
    return np.bincount(cards.row, chances * (cards.rank == ranks[first][cards.row])).take(same)


class _Guesses(NamedTuple):
    """Hands that the other side may hold. Each array has an entry for each guess, in the order of the choices."""

    choice: Array
    weights: Array  # Those of one choice add up to 1.
    they_show: Array
    positions: Positions

    def take(self, indices: Array) -> "_Guesses":
        *arrays, positions = self
        choice, weights, they_show = (array.take(indices) for array in arrays)
        return _Guesses(choice, weights, they_show, positions.take(indices))

    def sample(self, most: int) -> "_Guesses":
        """Return at most about so many for each choice. Each rare one that is drawn stands in for its neighbours."""
        chances = np.minimum(most * self.weights, 1)  # of being drawn
        drawn = np.flatnonzero(np.diff(np.floor(chances.cumsum() + 0.5), prepend=0))
        sample = self.take(drawn)
        return sample._replace(weights=share_of_group(sample.weights / chances.take(drawn), sample.choice))


def _corrections(cards: Candidates, features: Array, histories: Array, errors: Array) -> Array:
    """Return by how much a search would disagree with the model about each card.

    `errors` has that figure for the cards that were searched, and NaN for the rest. Many hands are choosing among the
    same ranks after the same history, so a regression on the rank laid and the ranks still held can fill in the rest.
    """
    is_rank = np.eye(RANKS, dtype=np.float32)[cards.rank]
    with_held = (is_rank[:, :, None] * COPIES[cards.hand_left][:, None, :]).reshape(len(is_rank), -1)
    terms = np.hstack([2 * is_rank, with_held, features])
    # Only the differences between the cards of one choice matter.
    firsts = np.flatnonzero(np.diff(cards.row, prepend=-1))
    terms -= (np.add.reduceat(terms, firsts) / np.bincount(cards.row)[:, None])[cards.row]

    corrections = np.zeros(len(terms))
    for history in np.unique(histories):
        is_alike = histories == history
        is_known = is_alike & ~np.isnan(errors)
        known = terms[is_known]
        # This is ridge regression in its dual form, which is quick when few cards are known.
        weights = np.linalg.solve(known @ known.T + _RIDGE_PENALTY * np.eye(len(known)), errors[is_known])
        corrections[is_alike] = terms[is_alike] @ (known.T @ weights)
    return corrections


def _after_cards(
    finish: Finish,
    positions: Positions,
    cards: Candidates,
    node: Array,
    chances: Array,
    we_show: Array,
    they_show: Array,
) -> Array:
    """Return each card's value times its chance."""
    after = pegging.advance(positions, cards, finish.race.needs)
    nodes = search.next_nodes(after, node.take(cards.row) * RANKS + cards.rank)
    return _values(finish, after, nodes, chances, we_show.take(cards.row), they_show.take(cards.row))


def _values(
    finish: Finish, positions: Positions, node: Array, chances: Array, we_show: Array, they_show: Array
) -> Array:
    """Return each position's value times its chance, if we choose best in every node."""
    is_over = finish.is_over(positions)
    if not positions.hand[0] or is_over.all():
        # The 1 keeps every value above the 0 of a rank that is not held.
        margin = positions.we_pegged - positions.they_pegged
        values: Array = chances * (1 + finish.results(positions, we_show, they_show) + POINT_UTILITY / 2 * margin)
        return values
    in_first_part = None
    if is_over.sum() > search.MOST_FINISHED_ROWS:
        in_first_part = is_over
    elif len(node) > search.MOST_ROWS and node.min() < node.max():
        in_first_part = node < node.mean()
    if in_first_part is not None:
        values = np.empty(len(node))
        for rows in (np.flatnonzero(in_first_part), np.flatnonzero(~in_first_part)):
            part = (field.take(rows) for field in (node - node[rows].min(), chances, we_show, they_show))
            values[rows] = _values(finish, positions.take(rows), *part)
        return values

    cards, chances = search.cards_to_follow(positions, chances, finish.race, they_show)
    values = _after_cards(finish, positions, cards, node, chances, we_show, they_show)
    if len(cards.row) == len(node):
        return values
    is_played = search.cards_played(positions, cards, node.take(cards.row) * RANKS + cards.rank, values)
    return np.bincount(cards.row, values if is_played is None else values * is_played, len(node))
