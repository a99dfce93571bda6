"""What the other side can do in reply to a card, and which of those replies tell two cards apart.

Ranks run from 0 here, as in hands.py.
"""

from typing import NamedTuple

import numpy as np

from retro_crib.players.classic import finish_play, pegging
from retro_crib.players.classic.hands import COPIES, PIPS, RANKS, hand_number, rank_of
from retro_crib.players.classic.inference import race_now, their_hands
from retro_crib.players.classic.reasons.comparison import Comparison
from retro_crib.players.classic.tables import TABLES, Array
from retro_crib.players.wording import any_of, listed, the_rank
from retro_crib.rules.cards import DECK, Card, Cards, without
from retro_crib.rules.counting import LIMIT, Item, count_play, pips, playable, total
from retro_crib.rules.moves import Move
from retro_crib.rules.views import ClassicView

_PAIR_NAMES = {2: "a pair", 6: "three of a kind", 12: "four of a kind"}  # by their points
SURE = 1 - 1e-6  # A greater chance is a certainty, but for rounding.
_RARE = 0.005  # A card that they hold less often than this is not named.


def _item_name(item: Item) -> str:
    if item.kind == "pair":
        return _PAIR_NAMES[item.points]
    return {"run": "a run", "thirty-one": "31"}.get(item.kind, item.kind)


def made_by(pile: Cards) -> str:
    """Name what the last card of a pile makes, such as "fifteen and a pair"."""
    return listed([_item_name(item) for item in count_play(pile)])


def named(ranks: Array) -> str:
    """Name a card of any of the ranks that are true in [rank]."""
    return any_of((np.flatnonzero(ranks) + 1).tolist())


class Replies(NamedTuple):
    """What follows from laying one card. Each array is indexed by the rank of their reply."""

    pile: Cards  # with our card
    our_hand: Cards  # without it
    risks: Array  # the chance that this is the best scoring reply that they hold
    reply_points: Array
    reply_chances: Array  # the chance that they lay it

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
        return Replies(pile, our_hand, risks, reply_points, reply_chances)

    @property
    def points(self) -> int:
        """Return what our card pegs."""
        return total(count_play(self.pile))

    @property
    def pair_risk(self) -> float:
        return float(self.risks[rank_of(self.pile[-1])])

    @property
    def go_chance(self) -> float:
        """Return the chance that they cannot play on it, short of 31."""
        if pips(self.pile) == LIMIT:
            return 0
        return max(1 - float(self.reply_chances.sum()), 0)

    @property
    def takes_go(self) -> bool:
        """Return whether our card surely pegs 1 for the go, since neither side can follow it."""
        return self.go_chance > SURE and not playable(self.our_hand, self.pile)

    def after(self, rank: int) -> Cards:
        """Return the pile with their reply, or no cards if that reply cannot be made."""
        reply = without(DECK[4 * rank : 4 * rank + 4], self.pile + self.our_hand)[:1]
        return self.pile + reply if playable(reply, self.pile) else ()

    def best_on(self, pile: Cards) -> Cards:
        """Return a pile with the card of ours that pegs most on it, or no cards if none pegs."""

        def points_for(card: Card) -> int:
            return total(count_play((*pile, card)))

        best = max(playable(self.our_hand, pile), key=points_for, default=None)
        return (*pile, best) if pile and best and points_for(best) else ()

    @property
    def answer_points(self) -> Array:
        """Return [rank]: the most that we peg on that reply."""
        answered = [self.best_on(self.after(rank)) for rank in range(RANKS)]
        return np.array([total(count_play(pile)) if pile else 0 for pile in answered])


def _when_held(pair: Comparison, ranks: Array) -> tuple[float, float]:
    """Return the chance that they hold a rank that is true in [rank], and the better card's gain from those deals."""
    outcomes = pair.evaluation.pegging
    assert outcomes
    better, worse = outcomes.by_hand[pair.indices]
    chances = outcomes.their_chances * (COPIES[outcomes.their_cards] @ ranks.astype(int) > 0)  # [their hand]
    return float(chances.sum()), float((better - worse) @ chances)


def is_telling(pair: Comparison, ranks: Array, share: float = 0) -> bool:
    """Return whether the better card gains more than its mean gain when they hold any of the ranks true in [rank].

    Only such cards may be named as a reply that matters. Those deals must also make up this share of the whole gain.
    """
    chance, gain = _when_held(pair, ranks)
    # If they are sure to hold one, the two gains are equal but for rounding.
    least_gain = 0.999 * max(chance, share) * pair.utility_gain
    return chance >= _RARE and gain > least_gain > 0


def threats(pair: Comparison, card: Replies, safer: Replies, share: float = 0) -> list[str]:
    """Word the replies that make a card worse than a safer one, the costliest first, such as "make 31 with a 4"."""
    by_name: dict[str, Array] = {}  # the ranks, by all that they make
    for rank in np.flatnonzero(card.reply_points).tolist():
        if pile := card.after(rank):
            by_name.setdefault(made_by(pile), np.zeros(RANKS, bool))[rank] = True
    if 2 * safer.pair_risk > card.pair_risk:
        by_name.pop("a pair", None)  # Either card can be paired.
    extra_costs = card.risks * (card.reply_points - safer.reply_points)
    telling = [name for name, ranks in by_name.items() if extra_costs @ ranks > 0 and is_telling(pair, ranks, share)]
    telling.sort(key=lambda name: -extra_costs @ by_name[name])
    pairs = "make a pair" if pair.for_better else f"pair {the_rank(card.pile[-1].rank)}"
    return [pairs if name == "a pair" else f"make {name} with {named(by_name[name])}" for name in telling]
