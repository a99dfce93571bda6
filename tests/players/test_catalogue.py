"""A third game needs one entry in the catalogue. In High Card each lays two of three cards, and scores their ranks."""

import subprocess
import sys
from dataclasses import dataclass

import pytest

from retro_crib.players import choose, coach
from retro_crib.players.advice import Option
from retro_crib.players.arena.protocol import answer
from retro_crib.players.catalogue import PLAYERS
from retro_crib.players.interface import GamePlayers, Judge, Thresholds
from retro_crib.rules.deal import Deal
from retro_crib.rules.errors import CribError
from retro_crib.rules.events import Event
from retro_crib.rules.games import GAMES, GameRules
from retro_crib.rules.match import Match
from retro_crib.rules.moves import Move
from retro_crib.rules.settings import Settings


@dataclass(frozen=True)
class HighView:
    game = "high"
    hand: tuple

    def moves(self):
        return [Move("play", (card,)) for card in self.hand]


class HighDeal(Deal):
    cut_shown = True

    @property
    def turn(self):
        seat = max((self.pone, self.dealer), key=self.held)
        return seat if self.held(seat) > 1 else None

    @property
    def ends_game(self):
        return self.turn is None

    def view(self, seat):
        return HighView(self.hands[seat])

    def _after(self, seat, move):
        scored = Event(seat, "play", move.cards[0].rank)
        return self._with(hands=self._take(seat, move.cards), events=(*self.events, scored))


def rank(view):
    moves = sorted(view.moves(), key=lambda move: -move.cards[0])
    return [Option(move, loss=moves[0].cards[0].rank - move.cards[0].rank, win=0.5) for move in moves]


LEVELS = {"1": lambda view: rank(view)[-1].move, "4": lambda view: rank(view)[0].move}
JUDGE = Judge(
    rank=rank,
    reason=lambda view, move: ("you score its rank",),
    thresholds=lambda view: Thresholds(1, 2, 3),
    half_marks=1,
    luck=lambda deal: 0,
)


@pytest.fixture
def match(monkeypatch):
    def begin(pack, dealer, rules, scores):
        return HighDeal(pack=pack, dealer=dealer, hands=pack.hands, start=scores)

    monkeypatch.setitem(GAMES, "high", GameRules("High Card", begin, lambda rules: 3, None, {"single": None}, ()))
    return Match(Settings.of("high").set("seed", "toy")).dealt(0)


def test_one_entry_gives_moves_hints_and_a_review(match, monkeypatch):
    monkeypatch.setitem(PLAYERS, "high", lambda: GamePlayers(LEVELS, JUDGE))
    assert coach.covers("high")
    view = match.deal.view(1)
    assert coach.rank(view)[0].move == choose(view, 4)
    assert coach.reason(view, choose(view, 4), mover=False) == "they score its rank"
    while (seat := match.deal.turn) is not None:
        match = match.play(seat, choose(match.deal.view(seat), (4, 1)[seat]))
    review = coach.review(match.game)
    assert len(review.verdicts) == 4
    assert review.loss[0] == 0 < review.loss[1]
    assert answer(b'{"game": "high"}') == {"error": "the engine protocol does not cover the game 'high'"}


def test_a_game_with_no_entry_or_no_judge_is_not_covered(match, monkeypatch):
    view = match.deal.view(0)
    assert not coach.covers("high")
    with pytest.raises(CribError, match="has no computer players"):
        choose(view, 4)
    monkeypatch.setitem(PLAYERS, "high", lambda: GamePlayers(LEVELS))
    assert not coach.covers("high")
    assert choose(view, 4) in view.moves()
    with pytest.raises(CribError, match="has no coach"):
        coach.rank(view)


def test_numpy_is_not_loaded_until_a_player_is_asked_for():
    program = "import sys, retro_crib.players.coach; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
