"""A third game needs one entry in each catalogue, and no other edit. In High Card each seat lays three cards."""

from dataclasses import dataclass
from functools import partial

import pytest

from retro_crib.c64.geometry import Box
from retro_crib.players.advice import Option
from retro_crib.players.catalogue import PLAYERS
from retro_crib.players.interface import GamePlayers, Judge, Thresholds
from retro_crib.rules.deal import Deal
from retro_crib.rules.events import Event
from retro_crib.rules.games import GAMES, GameRules
from retro_crib.rules.moves import Move
from retro_crib.scenes.career.career import Career
from retro_crib.scenes.catalogue import CATALOGUE
from retro_crib.scenes.context.context import GameEntry
from retro_crib.scenes.menus.title import Title
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.review.moves import Moves
from retro_crib.scenes.review.statistics import Statistics
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.controls import Button, Control
from tools.verify.rig import Rig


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
        return max((self.pone, self.dealer), key=self.held) if any(self.hands) else None

    @property
    def ends_game(self):
        return self.turn is None

    def view(self, seat):
        return HighView(self.hands[seat])

    def _after(self, seat, move):
        scored = Event(seat, "play", move.cards[0].rank)
        return self._with(hands=self._take(seat, move.cards), events=(*self.events, scored))


class HighTable(Table):
    def paint(self, page):
        page.write(8, 24, " ".join(f"{self.seats[s].name} {self.view.scores[s]}" for s in self.seats.order))
        for index, move in enumerate(self.view.own.moves()):
            box = Box(2 + 4 * index, 10, 3, 3)
            cards.card(page, cards.MEDIUM, cards.Laid(move.cards[0], box.x, box.y))
            self.offer_on_turn(page, Control(str(move), box, partial(self.attempt, move)))
        if self.cursor.scoreboard.over:
            page.buttons(20, Button("next", "Again", self.next_deal, "n"))

    def perform(self, step):
        yield from self.pause(0.3)
        self.follow()

    def dealing(self):
        return self.pause(0.3)

    def ready(self):
        self.focus = ""


JUDGE = Judge(
    rank=lambda view: [Option(move, place, 0.5) for place, move in enumerate(view.moves())],
    reason=lambda view, move: ("the first card is as good as any",),
    thresholds=lambda view: Thresholds(0.5, 1, 2),
    half_marks=1,
    luck=lambda deal: 0,
)


def rig_with_high_card(home, monkeypatch, judge=None):
    def begin(pack, dealer, rules, scores):
        return HighDeal(pack=pack, dealer=dealer, hands=pack.hands, start=scores)

    monkeypatch.setitem(GAMES, "high", GameRules("High Card", begin, lambda rules: 3, None, {"single": None}, ()))
    monkeypatch.setitem(PLAYERS, "high", lambda: GamePlayers({"1": lambda view: view.moves()[0]}, judge))
    catalogue = {**CATALOGUE, "high": GameEntry("Play High Card", HighTable, ("level",))}
    return Rig(home, writes=True, catalogue=catalogue)


def finish(rig):
    for move in reversed(rig.table.view.own.moves()):
        rig.press(str(move))


def test_it_is_on_the_title_with_a_key_of_its_own(tmp_path, monkeypatch):
    rig = rig_with_high_card(tmp_path, monkeypatch)
    keys = [control.key for control in rig.page.controls.values() if control.key]
    assert rig.scene is Title and len(keys) == len(set(keys))
    rig.keys(rig.control("Play High Card").key)
    assert "High Card options" in rig.text


def test_it_is_played_saved_and_continued(tmp_path, monkeypatch):
    rig = rig_with_high_card(tmp_path, monkeypatch)
    rig.press("Play High Card", "play")
    rig.press(str(rig.table.view.own.moves()[0]))
    rig.keys("q", "y", "c")
    assert rig.scene is HighTable and len(rig.table.view.hand) == 2
    finish(rig)
    mine, theirs = (sum(card.rank for card in hand) for hand in rig.deal.pack.hands)
    assert f"You {mine} Pip {theirs}" in rig.text
    rig.press("next")
    assert rig.match.past[0].winner == int(theirs > mine)
    rig.keys("r", "i")
    assert rig.scene is Statistics and not rig.offers("review")


def test_with_a_judge_it_gives_hints_and_is_reviewed(tmp_path, monkeypatch):
    rig = rig_with_high_card(tmp_path, monkeypatch, JUDGE).begin("high", seed=1)
    rig.keys("h")
    assert rig.game.helped
    finish(rig)
    rig.keys("r")
    rig.wait(1)
    rig.press("retry")
    assert rig.scene is Moves and "as good as any" not in rig.words
    rig.press("close", "moves")
    assert "as good as any" in rig.words


@pytest.mark.parametrize("judge", [None, JUDGE])
def test_a_finished_game_shows_in_the_record(tmp_path, monkeypatch, judge):
    rig = rig_with_high_card(tmp_path, monkeypatch, judge).begin("high", seed=1)
    finish(rig)
    won = rig.game.winner == 0
    rig.keys("q", "y", "r")
    rig.wait(1)
    assert rig.scene is Career and "High Card" in rig.text
    assert f"Won {int(won)} of 1" in rig.words
    for _ in range(6):
        rig.press("next")
        assert "High Card" in rig.text
