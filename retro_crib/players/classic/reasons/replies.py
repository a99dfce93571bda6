"""What may follow one card in the play: their reply, and our answer to that."""

from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import finish_play, pegging
from retro_crib.players.classic.hands import COPIES, PIPS, RANKS, hand_number, rank_of
from retro_crib.players.classic.inference import race_now, their_hands
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.players.wording import a_rank
from retro_crib.rules.cards import DECK, Cards, without
from retro_crib.rules.counting import LIMIT, Item, count_play, pips, playable, total
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView

_PAIR_NAMES = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}  # by their points
_TENS = slice(9, None)  # the ranks that count ten
_BELOW_TEN = slice(9)


def item_name(item: Item) -> str:
    if item.kind == "pair":
        return _PAIR_NAMES[item.points]
    return "a run" if item.kind == "run" else item.kind


def _with_reply(pile: Cards, rank: int, our_hand: Cards = ()) -> Cards:
    """Return the pile with one more card of a rank, if any is left."""
    return pile + without(DECK[4 * rank : 4 * rank + 4], pile + our_hand)[:1]


class Threat(NamedTuple):
    """A kind of scoring reply."""

    name: str
    points: int
    chance: float


class Replies(NamedTuple):
    """What follows from laying one card. Each array is indexed by the rank of their reply."""

    rank: int  # of our card, from 1
    pile: Cards  # with our card
    risks: Array  # the chance that this is the best scoring reply that they hold
    reply_points: Array
    reply_chances: Array  # the chance that they lay it
    answer_points: Array  # the most that we then peg

    @staticmethod
    def to(view: ClassicView, move: Move) -> "Replies":
        assert view.cut
        theirs = their_hands(view)
        pile = view.pile + move.cards
        our_hand = without(view.hand, move.cards)
        fits = PIPS[:RANKS] <= LIMIT - pips(pile)
        reply_points = TABLES["pile_points"][pegging.pile_of(pile)] * fits
        can_lay = (COPIES[theirs.left] > 0) & fits  # [their hand, rank]
        can_peg = can_lay * reply_points
        risks = np.bincount(can_peg.argmax(1), theirs.chances * can_peg.any(1), RANKS)

        can_reply = can_lay.any(1)
        race = race_now(view)
        if race:
            race = race.after(total(count_play(pile)), 0)
        positions = pegging.Positions.of(
            theirs.left[can_reply], hand_number(our_hand), our_turn=False, pile=pegging.pile_of(pile)
        )
        cards = pegging.candidates(positions)
        show_points = TABLES["rank_points"][theirs.kept[can_reply], rank_of(view.cut)]
        by_model = finish_play.card_chances(positions, cards, race, show_points)
        reply_chances = np.bincount(cards.rank, by_model * theirs.chances[can_reply][cards.row], RANKS)

        def best_answer(rank: int) -> int:
            if not reply_chances[rank]:
                return 0
            replied = _with_reply(pile, rank, our_hand)
            return max((total(count_play((*replied, card))) for card in playable(our_hand, replied)), default=0)

        answer_points = np.array([best_answer(rank) for rank in range(RANKS)])
        return Replies(move.cards[0].rank, pile, risks, reply_points, reply_chances, answer_points)

    @property
    def points(self) -> int:
        """Return what our card pegs."""
        return total(count_play(self.pile))

    @property
    def go_chance(self) -> float:
        """Return the chance that they must say go."""
        if pips(self.pile) == LIMIT:
            return 0
        return max(1 - float(self.reply_chances.sum()), 0)

    def chance_of_reply(self, least: int) -> float:
        """Return the chance that they hold a reply that pegs at least so many."""
        return float(self.risks[self.reply_points >= least].sum())

    def _scoring_ranks(self, least: int) -> dict[str, list[int]]:
        """Return the ranks that would peg at least so many in reply, by the name of what they make."""
        ranks: dict[str, list[int]] = {}
        for rank in np.flatnonzero((self.reply_points >= least) & (self.risks > 0)).tolist():
            made = max(count_play(_with_reply(self.pile, rank)), key=lambda item: item.points)
            ranks.setdefault(item_name(made), []).append(rank)
        return ranks

    def worst_threat(self, safer: "Replies", least: int = 1) -> Threat:
        """Return the kind of reply that costs most, beyond what it costs after a safer card."""
        ranks = self._scoring_ranks(least)
        safer_ranks = safer._scoring_ranks(least)

        def extra_cost(name: str) -> float:
            cost = (self.risks * self.reply_points)[ranks[name]].sum()
            safer_cost = (safer.risks * safer.reply_points)[safer_ranks.get(name, [])].sum()
            return float(cost - safer_cost)

        worst = max(ranks, key=extra_cost)
        likeliest = max(ranks[worst], key=self.risks.item)
        return Threat(worst, int(self.reply_points[likeliest]), float(self.risks[ranks[worst]].sum()))

    def trap(self) -> str:
        """Word the score that we most expect at our next turn, such as "6 if they pair it"."""
        expected = self.reply_chances * self.answer_points
        answers_to_tens = set(self.answer_points[_TENS][self.reply_chances[_TENS] > 0])
        if len(answers_to_tens) == 1 and expected[_TENS].sum() > expected[_BELOW_TEN].max():
            return f"{self.answer_points[_TENS].max()} if they play a ten"
        rank = int(expected.argmax()) + 1
        reply = "pair it" if rank == self.rank else f"play {a_rank(rank)}"
        return f"{self.answer_points[rank - 1]} if they {reply}"
