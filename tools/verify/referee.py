"""Play random classic deals side by side with OpenSpiel's cribbage, and compare every choice and every point.

pip install -e ".[peers]"
python -m tools.verify.referee --deals 20000
"""

import argparse
import sys
from collections import Counter
from random import Random
from typing import Any

import pyspiel

from retro_crib.rules.cards import Card, Cards, parse_cards
from retro_crib.rules.classic import ClassicDeal
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings
from retro_crib.rules.shuffle import make_pack

ENDLESS = Settings("classic", 361)  # No single deal reaches this target, so neither side stops in the middle.


class Difference(Exception):
    """The two programs disagree."""


class Peer:
    """One deal of OpenSpiel's game, in which seat 0 deals."""

    def __init__(self, game: Any) -> None:  # noqa: ANN401 - pyspiel has no types
        self.state = game.new_initial_state()

    def deal(self, cards: Cards) -> None:
        for card in cards:
            self.state.apply_action_with_legality_check(13 * card.suit + card.rank - 1)

    def choices(self) -> dict[frozenset[Card], int]:
        """Map the cards of each legal action to its number. A pass has no cards."""
        choices = {}
        for action in self.state.legal_actions():
            _, _, cards = self.state.action_to_string(action).partition(" ")
            choices[frozenset(parse_cards(cards))] = action
        return choices

    def pass_while_stuck(self) -> None:
        while not self.state.is_chance_node():
            pass_action = self.choices().get(frozenset())
            if pass_action is None:
                break
            self.state.apply_action(pass_action)

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(map(round, self.state.returns()))


def agree(what: str, ours: object, theirs: object) -> None:
    if ours != theirs:
        raise Difference(f"{what}: ours {ours}, OpenSpiel's {theirs}")


def move_both(deal: ClassicDeal, peer: Peer, seat: int, rng: Random) -> ClassicDeal:
    moves: list[Move] = deal.view(seat).moves()
    choices = peer.choices()
    agree("the seat to move", seat, peer.state.current_player())
    agree("the legal moves", {frozenset(move.cards) for move in moves}, set(choices))
    move = rng.choice(moves)
    peer.state.apply_action(choices[frozenset(move.cards)])
    return deal.play(seat, move)


def referee(peer: Peer, seed: str) -> str:
    """Play one deal on both sides, and say how they compare."""
    rng = Random(seed)
    deal = ClassicDeal.begin(make_pack(seed, deal=1, dealer=0, size=6), dealer=0, rules=ENDLESS)
    try:
        peer.deal(deal.hands[0] + deal.hands[1])
        for seat in (0, 1):
            deal = move_both(deal, peer, seat, rng)
        peer.deal((deal.pack.cut,))
        while deal.turn is not None:
            if deal.forced:
                deal = deal.play(deal.turn, deal.forced)
            else:
                peer.pass_while_stuck()
                agree("the scores in the play", deal.scores, peer.scores)
                deal = move_both(deal, peer, deal.turn, rng)
        peer.pass_while_stuck()
        crib = deal.tossed[0] + deal.tossed[1]
        suits = {card.suit for card in crib}
        flush = 4 if len(suits) == 1 and deal.pack.cut.suit not in suits else 0
        agree("the scores after the show", (deal.scores[0] + flush, deal.scores[1]), peer.scores)
    except Difference as difference:
        moves = ", ".join(f"{now.last[0] + 1} {now.last[1]}" for now in deal.history() if now.last)
        print(f"seed {seed}: {difference}\n  cut {deal.pack.cut}, {moves}")
        return "differ in some other way"
    return "differ only by a four-card flush in the crib, which OpenSpiel counts" if flush else "agree"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deals", type=int, default=20_000)
    args = parser.parse_args()
    game = pyspiel.load_game("cribbage")
    verdicts = Counter(referee(Peer(game), str(seed)) for seed in range(args.deals))
    for verdict, deals in verdicts.most_common():
        print(f"{deals:,} deals {verdict}")
    return int("differ in some other way" in verdicts)


if __name__ == "__main__":
    sys.exit(main())
