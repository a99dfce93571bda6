"""Going through a game's moves beside the best ones, and trying the worst again."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from retro_crib.c64.palette import BLACK, DARK_GREY, PURPLE
from retro_crib.c64.screen import Box
from retro_crib.players import coach
from retro_crib.players.advice import loss_of
from retro_crib.players.coach import Verdict
from retro_crib.rules.match import Game, Match
from retro_crib.rules.moves import SIDE, Move
from retro_crib.rules.record import Record
from retro_crib.scenes.club import club as games
from retro_crib.scenes.grid import board as grid_board
from retro_crib.scenes.pieces import cards
from retro_crib.scenes.ui.dialogs import Question
from retro_crib.scenes.ui.host import OpenMatch
from retro_crib.scenes.ui.page import Act, Page, sentence
from retro_crib.scenes.ui.stage import Scene, Script, Stage

if TYPE_CHECKING:
    from retro_crib.scenes.table.table import Table

_WORST = 5


def worst(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The player's costliest moves."""
    return sorted((each for each in verdicts if each.seat == 0 and each.grade), key=lambda each: -each.loss)[:_WORST]


def told(move: Move) -> str:
    row, column = divmod(move.cell, SIDE)
    laid = cards.named(move.cards)
    return f"{laid} at {row + 1},{column + 1}" if move.verb == "place" else f"{move.verb} {laid}"


class Moves(Scene):
    """With `quiz`, the best move is kept back until the player has tried again."""

    def __init__(
        self, stage: Stage, sitting: OpenMatch, game: Game, verdicts: Sequence[Verdict], quiz: bool = False
    ) -> None:
        super().__init__(stage)
        self.settings, self.game, self.verdicts, self.quiz = sitting.record.match.settings, game, verdicts, quiz
        self.index, self.reason, self.hidden = 0, "", quiz
        self.focus = "Try" if quiz else "Next"
        self.turn(0)

    @property
    def verdict(self) -> Verdict:
        return self.verdicts[self.index]

    def turn(self, by: int) -> None:
        self.index, self.reason, self.hidden = (self.index + by) % len(self.verdicts), "", self.quiz
        self.run(self._explaining(self.verdict))

    def _explaining(self, verdict: Verdict) -> Script:
        self.reason = sentence(
            (yield from self.work(lambda: coach.reason(verdict.before.view(verdict.seat), verdict.move)))
        )

    def _table(self) -> "Table[Any]":
        game = replace(self.game, deals=(*self.game.deals[: self.verdict.deal], self.verdict.before))
        return games.table_for(self.stage, OpenMatch(Record(Match(self.settings, game), [])))

    def draw(self, page: Page) -> None:
        verdict, focus, page.focus = self.verdict, page.focus, ""
        self._table().paint(page)
        page.controls, page.focus = {}, focus
        title = (
            f"{'Mistake' if self.quiz else 'Move'} {self.index + 1} of {len(self.verdicts)}, deal {verdict.deal + 1}"
        )
        page.label(0, 0, title, BLACK, 40, "^")
        colour, best = cards.SEAT_COLOURS[verdict.seat], "?" if self.hidden else told(verdict.best)
        facts = {
            "Played": told(verdict.move),
            "Best ★": best,
            "Cost": f"{verdict.loss:.1f} {verdict.grade}",
            "Your chance": f"{verdict.win:.0%}",
        }
        turns: list[tuple[str, Act, str]] = [
            ("Back", partial(self.turn, -1), "b"),
            ("Next", partial(self.turn, 1), "n"),
        ]
        buttons = turns + [("Try", self.retry, "t")] * (verdict.seat == 0) + [("Close", self.close, "q")]
        if self.settings.game == "grid":
            page.window(Box(24, 4, 16, 20), f"{cards.whose(verdict.seat)} move", colour)
            for row, (name, value) in enumerate(facts.items()):
                page.write(25, 6 + 2 * row, name, DARK_GREY)
                page.write(26, 7 + 2 * row, value, BLACK)
            hand = sorted(verdict.before.view(verdict.seat).hand)
            for row in range(3 if len(hand) > 1 else 0):
                cards.spelled(page, 25, 15 + row, hand[5 * row :][:5])
            page.column(26, 19, *buttons)
            self._mark(page)
        else:
            page.window(Box(0, 1, 40, 8), f"{cards.whose(verdict.seat)} move", colour)
            held = {"It holds": cards.named(sorted(verdict.before.hands[1]))} if verdict.seat else {}
            for row, (name, value) in enumerate((held | facts).items(), 3):
                page.write(2, row, name, DARK_GREY)
                page.write(15, row, value, BLACK)
            page.label(0, 24, "", BLACK, 40)
            page.buttons(24, *buttons)
        reason = "Can you find a better move?" if self.hidden else self.reason
        page.label(0, 24 if self.settings.game == "grid" else 23, reason, BLACK, 40, "^")

    def _mark(self, page: Page) -> None:
        move, best = self.verdict.move, self.verdict.best
        if best.verb == "place" and not self.hidden:
            grid_board.star(page, best.cell)
        if move.verb == "place":
            cards.card(page, grid_board.cell_box(move.cell), move.cards[0])
            grid_board.frame(page, move.cell, PURPLE if self.settings.table != "purple" else BLACK)

    def retry(self) -> None:
        table = self._table()
        table.trial = lambda move: table.run(self._judging(table, move))
        self.stage.push(table)

    def _judging(self, table: "Table[Any]", move: Move) -> Script:
        view = self.verdict.before.view(0)
        loss, reason = yield from self.work(lambda: (loss_of(move, coach.rank(view)), coach.reason(view, move)))

        def done() -> None:
            self.hidden, self.focus = False, "Next"
            table.close()

        news = (
            f"That gives up {loss:.1f}; in the game you gave up {self.verdict.loss:.1f}."
            if loss >= 0.05
            else "That is the best move!"
        )
        answers = ("Done", done, "n"), ("Try again", None, "t")
        self.stage.push(Question(self.stage, sentence(told(move)), f"{news}\n\n{sentence(reason)}", *answers))
