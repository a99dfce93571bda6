"""A third game needs one entry in each table, and no change to the package. In High Card each lays three cards."""

from dataclasses import dataclass
from functools import partial

from retro_crib.c64.palette import BLACK
from retro_crib.c64.screen import Box
from retro_crib.rules.deal import Deal
from retro_crib.rules.events import Event
from retro_crib.rules.games import GAMES, GameRules
from retro_crib.rules.moves import Move
from retro_crib.scenes.catalogue import CATALOGUE
from retro_crib.scenes.club.club import Entry
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.table.table import Table
from retro_crib.scenes.ui.page import Button, Control
from tools.verify.rig import Rig


@dataclass(frozen=True)
class HighView:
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
        page.write(1, 3, " ".join(f"{self.seats[s].name} {self.deal.scores[s]}" for s in self.seats.order), BLACK)
        for index, move in enumerate(self.view.moves()):
            cards.card(page, box := Box(2 + 4 * index, 10, 3, 4), move.cards[0])
            self.on_turn(page, Control(str(move), box, partial(self.attempt, move)))
        if self.game.over:
            page.buttons(20, Button("next", "Again", self.next_deal, "n"))

    def perform(self, seat, move):
        yield from self.pause(0.3)
        self.play(seat, move)

    def dealing(self):
        return self.pause(0.3)

    def ready(self):
        self.focus = ""


def test_a_third_game_is_played_saved_and_continued(tmp_path, monkeypatch):
    def begin(pack, dealer, rules, scores):
        return HighDeal(pack=pack, dealer=dealer, hands=pack.hands, start=scores)

    monkeypatch.setitem(GAMES, "high", GameRules("High Card", begin, lambda rules: 3, None, {"single": None}, ()))
    entry = Entry("Play High Card", HighTable, ("level",), choose=lambda view, level: view.moves()[0])
    rig = Rig(tmp_path, writes=True, catalogue={**CATALOGUE, "high": entry})
    rig.press("Play High Card")
    assert "High Card options" in rig.text
    rig.press("play", "keyboard")
    rig.press(str(rig.table.view.moves()[0]))
    rig.keys("q", "y", "c")
    assert (rig.scene, len(rig.table.view.hand)) == ("HighTable", 2)
    for move in rig.table.view.moves():
        rig.press(str(move))
    mine, theirs = (sum(card.rank for card in hand) for hand in rig.deal.pack.hands)
    assert f"You {mine} C64 {theirs}" in rig.text
    rig.press("next")
    assert rig.table.match.past[0].winner == int(theirs > mine)
    rig.keys("i")
    assert rig.scene == "Statistics"
